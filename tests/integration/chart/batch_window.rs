//! Batch edits and several lines, in the window.

use egui::{Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use trowel::chart::model::{Chart, Lane, NoteKind, Property};
use trowel::chart::ui::{ChartEditor, KIND};

use super::{chart_json, event, note};
use crate::support::{Scratch, Window};

fn open(scratch: &Scratch, lines: Value) -> Window {
    Window::open(&[&scratch.write("a.json", chart_json(lines).to_string())])
}

fn with_taps(scratch: &Scratch) -> Window {
    let notes = Value::from_iter((1..5).map(|beat| note(1, [beat; 2])));
    let mut window = open(scratch, json!([{ "notes": notes }]));
    window.press("1");
    window
}

fn places(window: &Window) -> Vec<f64> {
    let notes = window.model::<Chart>().lines[0].notes.iter();
    notes.map(|note| note.x).collect()
}

fn angles(window: &Window) -> Vec<f64> {
    let poses = trowel::chart::playback::Playback::new(window.model()).poses(9.0, 1.0);
    poses.iter().map(|pose| pose.degrees).collect()
}

/// A key with no name, such as a digit, is typed.
fn strike(window: &mut Window, keys: &[&str]) {
    for key in keys {
        if key.starts_with(char::is_alphabetic) {
            window.press(key);
        } else {
            assert_eq!(key.len(), 1, "each character is a key press");
            window.type_text(key);
        }
        window.frames(2);
    }
}

fn type_into(window: &mut Window, field: &str, text: &str) {
    window.click(field);
    window.press("Ctrl+A");
    window.type_text(text);
}

#[test]
fn a_fan_of_twenty_new_lines_takes_twelve_key_presses() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", KIND.blank)]);
    let keys = [
        "Ctrl+Shift+N",
        "2",
        "0",
        "Enter",
        "B",
        "-",
        "5",
        "7",
        "Tab",
        "5",
        "7",
        "Enter",
    ];
    assert_eq!(keys.len(), 12);
    strike(&mut window, &keys);
    let fan = Vec::from_iter((0..20).map(|rib| f64::from(rib) * 6.0 - 57.0));
    assert_eq!(angles(&window)[1..], fan);
    assert_eq!(window.document().step_count(), 2);
    assert!(window.shows("Editing 20 lines together") && !window.shows("Batch edit of"));
}

#[test]
fn a_batch_shows_with_each_key_and_escape_drops_it_and_enter_makes_one_step() {
    let scratch = Scratch::default();
    let mut window = with_taps(&scratch);
    let original = window.text();
    strike(&mut window, &["Ctrl+A", "B", "5"]);
    assert_eq!(places(&window), [5.0; 4]);
    strike(&mut window, &["0", "Escape"]);
    assert_eq!(
        (window.text(), window.document().step_count()),
        (original.clone(), 0)
    );

    window.run_from_palette("Batch Edit");
    window.frames(3);
    window.click("Cycle");
    window.type_text("-200 x");
    window.press("Enter");
    assert!(window.shows("“x”") && window.document().step_count() == 0);
    type_into(&mut window, "List of values", "-200, 200");
    window.press("Enter");
    assert_eq!(places(&window), [-200.0, 200.0, -200.0, 200.0]);

    strike(&mut window, &["B"]);
    window.click("Scatter");
    let first_roll = places(&window);
    window.click("Roll Again");
    assert_ne!(places(&window), first_roll);
    window.click("Apply");
    assert_eq!(window.document().step_count(), 2);
    strike(&mut window, &["Ctrl+Z", "Ctrl+Z"]);
    assert_eq!(window.text(), original);
}

#[test]
fn every_second_note_is_selected_and_made_a_flick() {
    let scratch = Scratch::default();
    let mut window = with_taps(&scratch);
    let selected = |window: &Window| window.editor::<ChartEditor>().state().objects().count();
    strike(&mut window, &["Shift+B"]);
    assert_eq!(selected(&window), 4);
    strike(&mut window, &["Escape"]);
    assert_eq!(selected(&window), 0);
    strike(&mut window, &["Shift+B"]);
    type_into(&mut window, "One in every", "2");
    strike(&mut window, &["Enter", "B"]);
    for label in ["Field", "Kind", "Value", "Flick", "Apply"] {
        window.click(label);
    }
    let notes = window.model::<Chart>().lines[0].notes.iter();
    let (tap, flick) = (NoteKind::Tap, NoteKind::Flick);
    assert_eq!(
        Vec::from_iter(notes.map(|note| note.kind)),
        [flick, tap, flick, tap]
    );
}

fn three_lines_together(scratch: &Scratch) -> Window {
    let line = |name, z, angle| {
        let turns = [event([0, 2], json!([angle, angle]), 1)];
        json!({ "Name": name, "zOrder": z, "eventLayers": [{ "rotateEvents": turns }] })
    };
    let lines = [
        line("a", 0, 0),
        line("b", 1, 20),
        line("c", 2, 40),
        line("d", 3, 60),
    ];
    let mut window = open(scratch, json!(lines));
    window.press("2");
    window.hold(Modifiers::SHIFT);
    window.click("2  c");
    window.hold(Modifiers::NONE);
    // Otherwise that click would count towards the next double click.
    window.pass_time(1.0);
    window
}

#[test]
fn a_setting_goes_to_every_selected_line_and_shows_as_mixed_until_then() {
    let scratch = Scratch::default();
    let mut window = three_lines_together(&scratch);
    let shows_mixed = |window: &Window| {
        let field = window
            .harness
            .get_by_role_and_label(egui::accesskit::Role::SpinButton, "Z order");
        field.value().is_some_and(|value| value == "Mixed")
    };
    assert!(window.shows("3 lines · 3 events") && shows_mixed(&window));
    type_into(&mut window, "Z order", "7");
    window.press("Enter");
    let lines = window.model::<Chart>().lines.iter();
    assert_eq!(
        Vec::from_iter(lines.map(|line| line.settings.z_order)),
        [7, 7, 7, 3]
    );
    assert!(window.document().step_count() == 1 && !shows_mixed(&window));
}

#[test]
fn events_are_added_dragged_and_deleted_on_all_selected_lines_until_that_is_switched_off() {
    let scratch = Scratch::default();
    let mut window = three_lines_together(&scratch);
    let point = |window: &Window, beat| {
        let editor = window.editor::<ChartEditor>();
        editor.lane_point(Property::Rotate, beat, 0.0).unwrap()
    };
    let counts = |window: &Window| {
        let lines = window.model::<Chart>().lines.iter();
        Vec::from_iter(lines.map(|line| line.events(Lane::new(0, Property::Rotate)).len()))
    };
    let gap = point(&window, 3.0);
    window.click_at(gap);
    window.click_at(gap);
    assert_eq!(counts(&window), [2, 2, 2, 1]);
    assert_eq!(angles(&window), [0.0, 20.0, 40.0, 60.0]);
    assert!(window.shows("matches on 3"));

    window.pass_time(1.0);
    let body = point(&window, 3.5);
    window.drag(body, body + vec2(0.0, -15.0));
    let raised = angles(&window);
    assert!(raised[0] > 0.0 && (raised[2] - raised[0] - 40.0).abs() < 1e-6 && raised[3] == 60.0);
    window.press("Delete");
    assert_eq!(
        (counts(&window), window.document().step_count()),
        (vec![1; 4], 3)
    );

    window.click("Edit Only the Current Line");
    assert!(!window.shows("lines together"));
    window.pass_time(1.0);
    let gap = point(&window, 3.0);
    window.click_at(gap);
    window.click_at(gap);
    assert_eq!(counts(&window), [2, 1, 1, 1]);
}

#[test]
fn an_event_that_is_placed_by_key_reaches_all_selected_lines_with_its_end_and_its_value() {
    let scratch = Scratch::default();
    let mut window = three_lines_together(&scratch);
    for beat in [3.0, 5.0] {
        let editor = window.editor::<ChartEditor>();
        window.move_to(editor.lane_point(Property::Rotate, beat, 0.0).unwrap());
        strike(&mut window, &["R"]);
    }
    strike(&mut window, &["9", "0", "Enter"]);
    assert_eq!(angles(&window), [90.0, 110.0, 130.0, 60.0]);
    let added = &window.model::<Chart>().lines[2].events(Lane::new(0, Property::Rotate))[1];
    assert_eq!((added.end_time.0, added.start.number()), ([5, 0, 1], 40.0));
}

#[test]
fn a_ramp_of_an_events_end_value_runs_across_its_matches_on_the_selected_lines() {
    let scratch = Scratch::default();
    let mut window = three_lines_together(&scratch);
    strike(&mut window, &["Ctrl+A", "B"]);
    for label in ["Field", "Rotation · End value", "Ramp"] {
        window.click(label);
    }
    strike(&mut window, &["9", "Tab", "3", "Enter"]);
    assert_eq!(angles(&window), [9.0, 6.0, 3.0, 60.0]);
}

#[test]
fn turning_the_line_in_the_preview_turns_all_selected_lines_as_far() {
    let scratch = Scratch::default();
    let mut window = three_lines_together(&scratch);
    window.click_at(window.editor::<ChartEditor>().ruler_point(4.0));
    window.press("Alt+O");
    let turned = angles(&window);
    assert!(turned[0] > 0.0);
    assert_eq!(turned[1..], [turned[0] + 20.0, turned[0] + 40.0, 60.0]);
}

#[test]
fn a_long_name_leaves_room_for_the_note_count_and_deleting_says_what_went() {
    let scratch = Scratch::default();
    let name = "A name that is far too long for the list";
    let row_end = |count: usize| {
        let notes = vec![note(1, [1, 1]); count];
        let mut window = open(&scratch, json!([{ "Name": name, "notes": notes }]));
        let row = window.node(&format!("0  {name}")).rect();
        (window.pixels(row.with_min_x(row.right() - 24.0)), window)
    };
    let ((three, _), (eight, mut window)) = (row_end(3), row_end(8));
    assert!(three != eight);
    window.click("Delete Line");
    assert!(window.shows("Deleted line 0 with 8 notes and 0 events."));
}

#[test]
fn a_batch_that_was_only_being_tried_does_not_come_back_after_a_crash() {
    let scratch = Scratch::default();
    let chart = chart_json(json!([{ "notes": [note(1, [1, 1])] }]));
    let path = scratch.write("a.json", chart.to_string());
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[&path]);
    window.press("1");
    strike(&mut window, &["Ctrl+A", "B", "5", "Enter", "B", "7"]);
    assert_eq!(places(&window), [12.0]);
    for _ in 0..3 {
        window.pass_time(2.0);
    }
    drop(window);

    let mut window = Window::restarted_with_recovery(&state);
    window.click("Recover");
    window.settle();
    assert_eq!(places(&window), [5.0]);
}

#[test]
fn the_matches_on_other_lines_are_counted_and_their_end_shows_as_mixed() {
    let scratch = Scratch::default();
    let lines = [("a", 2), ("b", 3)].map(|(name, end)| {
        let turns = [event([0, end], json!([0, 0]), 1)];
        json!({ "Name": name, "eventLayers": [{ "rotateEvents": turns }] })
    });
    let mut window = open(&scratch, json!(lines));
    window.press("2");
    window.hold(Modifiers::SHIFT);
    window.click("1  b");
    window.hold(Modifiers::NONE);
    window.press("Ctrl+A");
    assert!(window.shows("2 selected"));
    assert_eq!(window.node("End beat").value().as_deref(), Some("Mixed"));
    type_into(&mut window, "End beat", "2");
    window.press("Enter");
    let events = window.model::<Chart>().lines[1].events(Lane::new(0, Property::Rotate));
    assert_eq!(events[0].end_time.to_f64(), 2.0);
}

#[test]
fn a_dialog_has_the_accent_of_its_editor() {
    let scratch = Scratch::default();
    let mut window = with_taps(&scratch);
    window.press("Ctrl+I");
    window.pass_time(1.0);
    let cancel = window.node("Cancel").rect();
    let default_button = cancel.right_center() + vec2(12.0, 0.0);
    let [red, _, blue, _] =
        window.screenshot()[(default_button.x as u32, default_button.y as u32)].0;
    assert!(red > blue + 20, "it is pink, not blue: {red}, {blue}");
}
