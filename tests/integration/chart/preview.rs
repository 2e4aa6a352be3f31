use egui::{Modifiers, Pos2};
use glam::dvec2;
use serde_json::{Value, json};
use trowel::chart::editing::keyframe::{Arrival, Keyframe};
use trowel::chart::model::{Beat, Chart, Lane, Property};
use trowel::chart::playback::Playback;
use trowel::chart::playback::scene::{Look, Scene};
use trowel::chart::ui::{ChartEditor, KIND};
use trowel::document::Model;

use super::{chart_json, event, note, parse, round_speed};
use crate::support::{Scratch, Window};

fn steady(value: i32) -> Value {
    json!([event([0, 1], json!([value, value]), 1)])
}

/// Visible, at this height, with notes that fall 120 units a second.
fn line_at(y: i32, notes: Value) -> Value {
    json!({ "eventLayers": [{ "moveYEvents": steady(y), "alphaEvents": steady(255), "speedEvents": [round_speed([0, 1], 1.0)] }], "notes": notes })
}

fn scene(lines: &Value, seconds: f64) -> Scene {
    Scene::at(
        &Playback::new(&parse(chart_json(lines.clone()))),
        seconds,
        1.5,
    )
}

fn open(scratch: &Scratch, lines: Value) -> Window {
    Window::open(&[&scratch.write("chart.json", chart_json(lines).to_string())])
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn point(window: &Window, x: f64, y: f64) -> Pos2 {
    editor(window).screen_point(dvec2(x, y)).unwrap()
}

#[test]
fn combo_counts_real_notes_and_a_hold_at_its_end() {
    let mut fake = note(1, [1, 1]);
    fake["isFake"] = json!(1);
    let lines = json!([
        line_at(0, json!([note(1, [1, 1]), fake, note(2, [2, 4])])),
        line_at(0, json!([note(3, [3, 3])]))
    ]);
    let scores = [0.5, 1.0, 3.5, 4.0].map(|seconds| scene(&lines, seconds).score);
    assert_eq!(
        scores.map(|score| (score.combo, score.points())),
        [(0, 0), (1, 333_333), (2, 666_667), (3, 1_000_000)]
    );
    assert_eq!(scene(&lines, 1.1).hit_effects.len(), 1);
}

#[test]
fn a_note_is_highlighted_when_its_partner_is_on_another_line_and_off_the_screen() {
    let mut unseen = note(1, [2, 2]);
    unseen["speed"] = json!(100);
    let lines = json!([
        line_at(0, json!([note(1, [1, 1]), note(1, [2, 2])])),
        line_at(0, json!([unseen]))
    ]);
    assert_eq!(
        scene(&lines, 0.0)
            .notes
            .iter()
            .map(|note| note.is_multi_hit)
            .collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn a_hit_effect_stays_where_the_note_was_hit_and_a_hold_keeps_setting_them_off() {
    let layers = json!([{ "moveXEvents": [event([0, 10], json!([0, 1000]), 1)] }]);
    let lines = json!([{ "eventLayers": layers, "notes": [note(1, [1, 1]), note(2, [4, 6])] }]);
    let places = |seconds| -> Vec<f64> {
        scene(&lines, seconds)
            .hit_effects
            .iter()
            .map(|effect| effect.position.x.round())
            .collect()
    };
    assert_eq!(
        [0.9, 1.4, 1.6, 5.12, 6.6].map(places),
        [
            vec![],
            vec![100.0],
            vec![],
            vec![475.0, 490.0, 505.0],
            vec![]
        ]
    );
}

#[test]
fn paint_trails_the_anchor_back_to_the_last_wipe() {
    let brush = [
        event([0, 1], json!([5, 5]), 1),
        event([1, 2], json!([-1, -1]), 1),
        event([2, 3], json!([8, 8]), 1),
    ];
    let layers = json!([{ "moveXEvents": [event([0, 4], json!([0, 400]), 1)] }]);
    let lines = json!([{ "eventLayers": layers, "extended": { "paintEvents": brush } }]);
    let ends = |seconds| {
        let Look::Paint(dots) = &scene(&lines, seconds).lines[0].look else {
            panic!("the line does not paint")
        };
        dots.first()
            .zip(dots.last())
            .map(|(first, last)| [first.position.x, last.position.x, last.radius])
    };
    assert_eq!(
        [0.5, 1.5, 3.0].map(ends),
        [Some([0.0, 50.0, 5.0]), None, Some([200.0, 300.0, 8.0])]
    );
}

#[test]
fn a_huge_brush_leaves_few_dots_to_draw() {
    let lines = json!([{ "extended": { "paintEvents": steady(1_000_000) } }]);
    assert!(
        matches!(&scene(&lines, 1e300).lines[0].look, Look::Paint(dots) if (1..100).contains(&dots.len()))
    );
}

#[test]
fn a_key_changes_the_value_at_its_beat_wherever_that_lies_and_keeps_a_jump() {
    let events = [
        event([2, 4], json!([10, 20]), 9),
        event([4, 5], json!([20, 30]), 1),
        event([5, 6], json!([70, 80]), 1),
    ];
    let original = parse(chart_json(
        json!([{ "eventLayers": [{ "moveXEvents": events }] }]),
    ));
    let before = Playback::new(&original);
    for (layer, beat) in (0..2).flat_map(|layer| (0..9).map(move |beat| (layer, beat))) {
        let mut chart = original.clone();
        let lane = Lane::new(layer, Property::MoveX);
        chart.apply(
            Keyframe::at(&before.lines()[0], lane, Beat::whole(beat), Arrival::Move).shifted(100.0),
        );
        let after = Playback::new(&chart);
        let gain = |seconds| {
            (after.poses(seconds, 1.0)[0].position.x - before.poses(seconds, 1.0)[0].position.x)
                .round()
        };
        let is_jump = (layer, beat) == (0, 5);
        let gains = [gain(f64::from(beat) - 1e-6), gain(beat.into())];
        assert_eq!(
            gains,
            [if is_jump { 0.0 } else { 100.0 }, 100.0],
            "layer {layer}, beat {beat}"
        );
        assert!(
            chart.lines[0]
                .events(lane)
                .windows(2)
                .all(|pair| pair[0].end_time <= pair[1].start_time)
        );
    }
}

#[test]
fn every_control_acts_by_distance_and_incline_narrows_the_field() {
    let mut tap = note(1, [2, 2]);
    tap["positionX"] = json!(300);
    let mut line = line_at(0, json!([tap]));
    for (key, far) in [
        ("pos", 0.0),
        ("size", 3.0),
        ("skew", 41.0),
        ("y", 2.0),
        ("alpha", 0.0),
    ] {
        line[format!("{key}Control")] =
            json!([{ "x": 0, "easing": 1, key: 1.0 }, { "x": 480, "easing": 1, key: far }]);
    }
    line["extended"] = json!({ "inclineEvents": steady(30) });
    let note = &scene(&json!([line]), 0.0).notes[0];
    assert_eq!(
        (
            note.pose.position.round(),
            note.width.round(),
            note.skew.round(),
            (note.opacity * 100.0).round()
        ),
        (dvec2(75.0, 360.0), 356.0, 21.0, 50.0)
    );
}

#[test]
fn a_click_selects_a_note_or_a_line() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        json!([
            line_at(-300, json!([])),
            line_at(0, json!([note(1, [2, 2])]))
        ]),
    );
    window.click_at(point(&window, 40.0, 240.0));
    assert_eq!(editor(&window).state().objects().count(), 1);
    window.click_at(point(&window, 400.0, -300.0));
    window.press("Alt+I");
    let heights: Vec<f64> = editor(&window)
        .scene()
        .lines
        .iter()
        .map(|line| line.pose.position.y)
        .collect();
    assert_eq!(
        (heights, editor(&window).state().objects().count()),
        (vec![-290.0, 0.0], 0)
    );
}

#[test]
fn a_dragged_line_follows_the_pointer_under_a_turned_father_and_over_another_layer() {
    let eased = json!([event([0, 4], json!([0, 200]), 4)]);
    let child = json!({ "father": 1, "eventLayers": [{ "moveXEvents": eased }, { "moveXEvents": steady(50), "moveYEvents": steady(-70) }] });
    let father =
        json!({ "eventLayers": [{ "rotateEvents": steady(30), "moveXEvents": steady(-100) }] });
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([child, father]));
    for key in [
        "F10",
        "ArrowRight",
        "ArrowRight",
        "ArrowRight",
        "ArrowRight",
    ] {
        window.press(key);
    }
    let text = window.text();
    let position = |window: &Window| editor(window).scene().lines[0].pose.position;
    let start = position(&window);
    let goal = dvec2(300.0, 200.0);
    let [from, to] = [start, goal].map(|place| point(&window, place.x, place.y));

    window.begin_drag(from, to);
    assert!(
        position(&window).distance(goal) < 1.0,
        "{}",
        position(&window)
    );
    window.press("Escape");
    window.release_at(to);
    assert_eq!(
        (
            window.text(),
            position(&window),
            window.document().step_count()
        ),
        (text.clone(), start, 0)
    );

    window.drag(from, to);
    assert!(position(&window).distance(goal) < 1.0 && window.document().step_count() == 1);
    let events = window.model::<Chart>().lines[0].events(Lane::new(0, Property::MoveX));
    assert_eq!(
        (
            events.len(),
            events[0].start.number(),
            events[1].end.number()
        ),
        (2, 0.0, 200.0)
    );
    assert_eq!(
        (events[0].end_time.to_f64(), &events[0].end),
        (1.0, &events[1].start)
    );
    window.press("Ctrl+Z");
    assert_eq!(window.text(), text);
}

#[test]
fn a_drag_that_ramps_from_the_previous_event_says_so_while_it_lasts() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([line_at(0, json!([]))]));
    for _ in 0..8 {
        window.press("ArrowRight");
    }
    let from = point(&window, 0.0, 0.0);
    let to = from + egui::vec2(0.0, 40.0);
    window.begin_drag(from, to);
    window.frames(2);
    assert!(window.shows("gradually, from beat 1 to beat 2"));
    window.release_at(to);
    assert!(!window.shows("gradually") && window.document().step_count() == 1);
}

#[test]
fn a_drag_in_the_lanes_is_on_the_screen_in_the_same_frame() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([line_at(0, json!([]))]));
    let handle = editor(&window)
        .lane_point(Property::MoveY, 0.0, 0.0)
        .unwrap();
    window.begin_drag(handle, handle + egui::vec2(0.0, 10.0));
    let screen = window.node("Game screen").rect();
    let before = window.pixels(screen);
    window.move_to(handle + egui::vec2(0.0, 30.0));
    let at_once = window.pixels(screen);
    window.frames(1);
    assert!(at_once != before && at_once == window.pixels(screen));
}

#[test]
fn the_handle_turns_the_line_in_steps_with_shift() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([line_at(0, json!([]))]));
    let anchor = point(&window, 0.0, 0.0);
    window.hold(Modifiers::SHIFT);
    window.drag(
        anchor + egui::vec2(0.0, -44.0),
        anchor + egui::vec2(60.0, -4.0),
    );
    assert_eq!(
        (
            editor(&window).scene().lines[0].pose.degrees,
            window.document().step_count()
        ),
        (90.0, 1)
    );
}

#[test]
fn the_large_preview_covers_the_window_until_escape() {
    let scratch = Scratch::default();
    let paths: Vec<_> = KIND
        .sample
        .iter()
        .map(|(name, bytes)| scratch.write(name, bytes))
        .collect();
    let mut window = Window::open(&[&paths[0]]);
    let small = window.node("Game screen").rect();
    window.click("Position in the song");
    assert!(editor(&window).player().seconds() > 10.0);
    window.press("F9");
    window.click("Enlarge Preview");
    assert!(window.node("Game screen").rect().height() > 650.0);
    window.press("Escape");
    assert_eq!(window.node("Game screen").rect(), small);
}

#[test]
fn keys_make_no_unseen_edits_under_the_large_preview() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, json!([line_at(0, json!([note(1, [1, 1])]))]));
    window.press("N");
    window.press("F11");
    for key in ["Q", "W", "X", "Delete", "A", "Ctrl+D", "Ctrl+Shift+D"] {
        window.press(key);
    }
    window.send(egui::Event::Cut);
    assert_eq!(window.document().step_count(), 0);

    // Pushing the line shows on the screen itself.
    window.press("Alt+L");
    window.press("F11");
    window.press("W");
    assert_eq!(window.document().step_count(), 2);
}
