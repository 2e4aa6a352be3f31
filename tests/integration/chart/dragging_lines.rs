//! What a drag of a line, or of a point of its path, writes.

use egui::{Modifiers, Pos2};
use glam::{DVec2, dvec2};
use serde_json::{Value as Json, json};
use trowel::chart::editing::keyframe::{Arrival, Keyframe};
use trowel::chart::model::{Beat, Chart, Lane, Property};
use trowel::chart::playback::Playback;
use trowel::chart::ui::ChartEditor;
use trowel::document::Model;

use super::{chart_json, event, parse};
use crate::support::{Scratch, Window};

const X: Property = Property::MoveX;
const Y: Property = Property::MoveY;

fn open(scratch: &Scratch, layer: Json) -> Window {
    let chart = chart_json(json!([{ "eventLayers": [layer] }]));
    let mut window = Window::open(&[&scratch.write("chart.json", chart.to_string())]);
    // Beside the notes, the lanes would show too few beats.
    window.press("2");
    window
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn point(window: &Window, x: f64, y: f64) -> Pos2 {
    editor(window).screen_point(dvec2(x, y)).unwrap()
}

fn spans(window: &Window, property: Property) -> Vec<[f64; 2]> {
    let events = window.model::<Chart>().lines[0].events(Lane::new(0, property));
    let spans = events
        .iter()
        .map(|event| [event.start_time, event.end_time].map(Beat::to_f64));
    spans.collect()
}

/// At 60 BPM.
fn place_at(window: &Window, beat: f64) -> DVec2 {
    Playback::new(window.model()).poses(beat, 1.0)[0].position
}

#[test]
fn a_key_on_a_lane_at_rest_changes_nothing_before_its_short_move_or_jump() {
    let resting = |beats| json!([event(beats, json!([10, 10]), 1)]);
    for events in [
        json!([]),
        resting([0, 1]),
        resting([0, 100]),
        resting([40, 41]),
    ] {
        let original = parse(chart_json(
            json!([{ "eventLayers": [{ "moveXEvents": events }] }]),
        ));
        let before = Playback::new(&original);
        for (arrival, halfway) in [(Arrival::Move, 50.0), (Arrival::Jump, 0.0)] {
            let mut chart = original.clone();
            let key = Keyframe::at(
                &before.lines()[0],
                Lane::new(0, X),
                Beat::whole(25),
                arrival,
            );
            let inverse = chart.apply(key.shifted(100.0));
            let after = Playback::new(&chart);
            let gains = [0.0, 12.0, 24.0, 24.5, 25.0, 39.0]
                .map(|beat| after.lines()[0].sum(X, beat) - before.lines()[0].sum(X, beat));
            assert_eq!(
                gains,
                [0.0, 0.0, 0.0, halfway, 100.0, 100.0],
                "{events} {arrival:?}"
            );
            assert_eq!(
                chart.lines[0].events(Lane::new(0, X))[0].start_time,
                Beat::ZERO
            );
            chart.apply(inverse);
            assert_eq!(chart.lines, original.lines);
        }
    }
}

#[test]
fn a_resting_line_is_dragged_in_a_beat_and_with_ctrl_at_once() {
    let scratch = Scratch::default();
    let start_up = json!([event([0, 1], json!([0, 0]), 1)]);
    let mut window = open(
        &scratch,
        json!({ "moveXEvents": start_up, "moveYEvents": start_up }),
    );
    let [from, to] = [point(&window, 0.0, 0.0), point(&window, 300.0, 200.0)];
    // At beat 0 the line gets a new place to start from, and does not drift back.
    window.drag(from, to);
    assert!(place_at(&window, 9.0).distance(dvec2(300.0, 200.0)) < 1.0);
    window.press("Ctrl+Z");

    window.click_at(editor(&window).ruler_point(5.0));
    for (modifiers, added) in [
        (Modifiers::NONE, [4.0, 5.0]),
        (Modifiers::COMMAND, [5.0, 6.0]),
    ] {
        window.hold(modifiers);
        window.drag(from, to);
        window.hold(Modifiers::NONE);
        assert_eq!(
            [spans(&window, X), spans(&window, Y)],
            [[[0.0, 1.0], added]; 2]
        );
        assert!(place_at(&window, 5.0).distance(dvec2(300.0, 200.0)) < 1.0);
        window.press("Ctrl+Z");
    }
}

#[test]
fn a_path_is_made_in_the_lanes_and_its_points_are_dragged_in_the_preview() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!({}));
    window.press("Y");
    let add_pair = |window: &mut Window, beats: [f64; 2]| {
        for beat in beats {
            window.move_to(editor(window).lane_point(X, beat, 0.0).unwrap());
            window.press("R");
        }
        window.press("Enter");
    };
    // Each new end lies where the line rests, and is dragged out from there.
    add_pair(&mut window, [1.0, 2.0]);
    window.drag(point(&window, 0.0, 0.0), point(&window, 300.0, 200.0));
    add_pair(&mut window, [3.0, 6.0]);
    window.drag(point(&window, 300.0, 200.0), point(&window, -400.0, 200.0));

    // The two moves share a point across the rest between them.
    let text = window.text();
    let [from, to] = [point(&window, 300.0, 200.0), point(&window, 300.0, -300.0)];
    window.begin_drag(from, to);
    window.frames(2);
    assert!(window.shows("Moving the point") && window.text() != text);
    window.press("Escape");
    window.release_at(to);
    assert_eq!(window.text(), text);
    window.drag(from, to);
    for (beat, x, y) in [
        (1.0, 0.0, 0.0),
        (2.0, 300.0, -300.0),
        (3.0, 300.0, -300.0),
        (6.0, -400.0, 200.0),
    ] {
        assert!(
            place_at(&window, beat).distance(dvec2(x, y)) < 2.0,
            "beat {beat}"
        );
    }
    assert_eq!(
        [spans(&window, X), spans(&window, Y)],
        [[[0.0, 1.0], [1.0, 2.0], [3.0, 6.0]]; 2]
    );
    assert_eq!(editor(&window).player().seconds(), 0.0);
}

#[test]
fn a_drag_of_a_line_that_adds_to_a_very_long_list_is_outlined_until_release() {
    let scratch = Scratch::default();
    let long: Json = (0..50_000)
        .map(|at| event([4 * at, 4 * at + 1], json!([0, 0]), 1))
        .collect();
    let mut window = open(&scratch, json!({ "moveXEvents": long }));
    window.click_at(editor(&window).ruler_point(3.0));
    let screen = window.node("Game screen").rect();
    let (version, picture) = (window.document().version(), window.pixels(screen));
    let [from, to] = [point(&window, 0.0, 0.0), point(&window, 300.0, 200.0)];
    window.begin_drag(from, to);
    assert!(window.document().version() == version && window.pixels(screen) != picture);
    window.press("Escape");
    window.release_at(to);
    assert_eq!(window.document().step_count(), 0);

    window.drag(from, to);
    assert_eq!(
        (spans(&window, X).len(), window.document().step_count()),
        (50_001, 1)
    );

    // That beat now has its events, so a second drag adds none and shows at once.
    window.begin_drag(to, from);
    assert!(editor(&window).scene().lines[0].pose.position.length() < 1.0);
}
