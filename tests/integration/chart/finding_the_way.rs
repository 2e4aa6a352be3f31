//! The grid's keys, other lines' notes, the preview's guides, and coming back to where one was.

use egui::{Modifiers, Pos2, Rect, vec2};
use glam::dvec2;
use serde_json::json;
use trowel::chart::model::Chart;
use trowel::chart::ui::ChartEditor;

use super::{chart_json, event, note};
use crate::support::{Scratch, Window};

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn at(window: &Window, x: f64, beat: f64) -> Pos2 {
    editor(window).field_point(x, beat)
}

fn current_line(window: &Window) -> usize {
    use trowel::widgets::editor::Editor;
    let line = editor(window).selection_for_scripts()["line"].as_u64();
    line.unwrap() as usize - 1
}

/// Places a tap by key, and gives the beat and the place that it snapped to.
fn place(window: &mut Window, x: f64, beat: f64) -> (f64, f64) {
    window.move_to(at(window, x, beat));
    window.press("Q");
    let notes = &window.model::<Chart>().lines[current_line(window)].notes;
    let placed = notes.last().map(|note| (note.start_time.to_f64(), note.x));
    window.press("Ctrl+Z");
    placed.unwrap()
}

#[test]
fn keys_and_presets_change_what_notes_snap_to() {
    let scratch = Scratch::default();
    let chart = chart_json(json!([{}]));
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    window.press("1");
    assert_eq!(place(&mut window, 100.0, 0.36), (0.25, 135.0));
    window.press("OpenBracket");
    window.press("Alt+OpenBracket");
    assert_eq!(place(&mut window, 100.0, 0.36), (1.0 / 3.0, 168.75));
    window.press("Alt+8");
    assert_eq!(place(&mut window, 100.0, 0.36), (0.375, 168.75));
    window.click("Grid presets");
    window.click("Snap to 1/2 Beat");
    assert_eq!(place(&mut window, 100.0, 0.36), (0.5, 168.75));
}

#[test]
fn a_click_on_another_lines_note_goes_there_and_with_ctrl_adds_it() {
    let scratch = Scratch::default();
    let lines = json!([{}, { "notes": [note(1, [1, 1])] }, { "notes": [note(2, [0, 2])] }]);
    let chart = scratch.write("chart.json", chart_json(lines).to_string());
    let mut window = Window::open(&[&chart]);
    window.press("1");
    window.click_at(at(&window, 0.0, 0.5));
    assert_eq!(current_line(&window), 0, "only the head of a hold counts");
    window.click_at(at(&window, 0.0, 1.0));
    assert_eq!(current_line(&window), 1);

    window.hold(Modifiers::COMMAND);
    window.click_at(at(&window, 0.0, 0.0));
    window.hold(Modifiers::NONE);
    assert_eq!(current_line(&window), 1);
    window.press("Delete");
    let lines = &window.model::<Chart>().lines;
    assert!(lines.iter().all(|line| line.notes.is_empty()));
}

#[test]
fn the_preview_outlines_an_invisible_current_line_and_numbers_lines() {
    let scratch = Scratch::default();
    let at_height = |y: f64| {
        json!({ "eventLayers": [{
            "moveYEvents": [event([0, 1], json!([y, y]), 1)],
            "alphaEvents": [event([0, 1], json!([0, 0]), 1)],
        }] })
    };
    let chart = chart_json(json!([at_height(-200.0), at_height(150.0)]));
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    let around = |window: &mut Window, x, y| {
        let centre = editor(window).screen_point(dvec2(x, y)).unwrap();
        window.pixels(Rect::from_center_size(centre, vec2(30.0, 36.0)))
    };
    let outlined = around(&mut window, -400.0, -200.0);
    let bare = around(&mut window, -400.0, 150.0);
    assert!(outlined != bare);
    window.run_from_palette("Outline an Invisible");
    assert!(around(&mut window, -400.0, -200.0) == bare);

    assert!(around(&mut window, 0.0, 150.0) == bare);
    window.press("Shift+F9");
    assert!(around(&mut window, 0.0, 150.0) != bare);
}

#[test]
fn a_chart_opens_again_at_the_same_line_playhead_view_and_grid() {
    let scratch = Scratch::default();
    let state = Scratch::default();
    let mut chart = chart_json(json!([{}, {}, {}]));
    chart["META"]["offset"] = json!(250);
    let path = scratch.write("chart.json", chart.to_string());
    let mut window = Window::with_state_in(&state.path(""), &[&path]);
    for key in [
        "1",
        "PageDown",
        "PageDown",
        "Alt+3",
        "ArrowRight",
        "ArrowRight",
    ] {
        window.press(key);
    }
    let seconds = editor(&window).player().seconds();
    let is_as_left = |window: &mut Window| {
        assert_eq!(current_line(window), 2);
        assert!((editor(window).player().seconds() - seconds).abs() < 1e-6 && seconds > 0.3);
        assert!(!window.shows("Event lanes"));
        assert_eq!(place(window, 0.0, 1.3), (4.0 / 3.0, 0.0));
    };
    window.press("Ctrl+W");
    window.press("Ctrl+Shift+T");
    window.settle();
    is_as_left(&mut window);

    window.press("Ctrl+Q");
    drop(window);
    is_as_left(&mut Window::with_state_in(&state.path(""), &[]));
}
