//! Pictures of the panels.

use egui::Rect;
use serde_json::json;

use super::{chart_json, event, round_speed};
use crate::support::{Scratch, Window};

/// One line with a note of each kind and a few eased events.
fn open(scratch: &Scratch) -> Window {
    let note = |kind: i32, start: [i32; 3], end: [i32; 3], x: i32| json!({ "type": kind, "startTime": start, "endTime": end, "positionX": x, "above": 1 });
    let notes = [
        note(1, [0, 1, 2], [0, 1, 2], -405),
        note(4, [0, 3, 4], [0, 3, 4], -135),
        note(3, [1, 0, 1], [1, 0, 1], 135),
        note(2, [0, 1, 2], [1, 1, 2], 405),
    ];
    let layer = json!({
        "moveXEvents": [event([0, 2], json!([0, 100]), 4), event([3, 5], json!([100, -100]), 26)],
        "moveYEvents": [event([0, 1], json!([-200, -200]), 1)],
        "rotateEvents": [event([0, 4], json!([-5, 10]), 6)],
        "alphaEvents": [event([0, 1], json!([255, 255]), 1)],
        "speedEvents": [round_speed([0, 1], 3.0)],
    });
    let chart = chart_json(json!([{ "eventLayers": [layer], "notes": notes }]));
    Window::open(&[&scratch.write("chart.json", chart.to_string())])
}

#[test]
fn the_note_field_shows_each_kind_and_the_selected_note() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    window.press("3");
    window.press("N");
    window.press("Home");
    let area = window.node(&trowel::tr!("chart-note-field")).rect();
    window.assert_looks_like("chart-notes", area);
}

#[test]
fn the_lanes_show_curves_and_the_selected_event() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    window.press("2");
    window.press("Period");
    let [ruler, lanes] =
        ["chart-ruler", "chart-lanes"].map(|key| window.node(&trowel::tr!(key)).rect());
    let area = Rect::union(ruler, lanes).with_max_x(lanes.left() + 480.0);
    window.assert_looks_like("chart-lanes", area);
}

#[test]
fn the_preview_shows_the_line_its_notes_and_its_handles() {
    let scratch = Scratch::default();
    let mut window = open(&scratch);
    let area = window.node("Game screen").rect();
    window.assert_looks_like("chart-preview", area);
}
