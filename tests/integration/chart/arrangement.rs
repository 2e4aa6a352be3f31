//! The arrangement, passages on the rulers, pasting and patterns, driven through the window.

use egui::{Event, Modifiers, PointerButton, Pos2};
use serde_json::{Value, json};
use trowel::chart::model::{Chart, Lane, Property};
use trowel::chart::ui::ChartEditor;

use super::notes::{answer, enter, paste};
use super::{chart_json, event, note};
use crate::support::{Scratch, Window};

/// At 120 BPM. Each line has taps at beats 4 and 11 and moves between them, but for the last.
fn chart(line_count: usize) -> String {
    let layers = json!([{ "moveXEvents": [event([0, 1], json!([0, 0]), 1), event([4, 11], json!([0, 70]), 4)] }]);
    let line = json!({ "notes": [note(1, [4, 4]), note(1, [11, 11])], "eventLayers": layers });
    let mut lines = vec![line; line_count - 1];
    lines.push(json!({}));
    let mut chart = chart_json(Value::from(lines));
    chart["BPMList"][0]["bpm"] = json!(120);
    chart.to_string()
}

fn open(scratch: &Scratch, line_count: usize) -> Window {
    Window::open(&[&scratch.write("chart.json", chart(line_count))])
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn at(window: &Window, line: usize, beat: f64) -> Pos2 {
    editor(window).arrangement_point(Some(line), beat)
}

fn drag(window: &mut Window, (from_line, from): (usize, f64), (to_line, to): (usize, f64)) {
    window.drag(at(window, from_line, from), at(window, to_line, to));
}

fn hits(window: &Window, line: usize) -> Vec<f64> {
    let notes = window.model::<Chart>().lines[line].notes.iter();
    notes.map(|note| note.start_time.to_f64()).collect()
}

fn move_starts(window: &Window, line: usize) -> Vec<f64> {
    let events = window.model::<Chart>().lines[line].events(Lane::new(0, Property::MoveX));
    let moving = events.iter().filter(|event| event.start != event.end);
    moving.map(|event| event.start_time.to_f64()).collect()
}

/// The lines and the beats of the selected passage.
fn selected(window: &Window) -> Option<(Vec<usize>, String)> {
    let state = editor(window).state();
    let passage = state.selection().passage()?;
    Some((
        passage.line_indices(state.chart()),
        passage.span.to_string(),
    ))
}

/// Runs steps that are each one key press, click or drag, and says how many there were.
fn count(window: &mut Window, steps: &mut [&mut dyn FnMut(&mut Window)]) -> usize {
    for step in steps.iter_mut() {
        step(window);
    }
    steps.len()
}

#[test]
fn copying_a_selection_to_the_same_time_on_another_line_takes_three_presses() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 2);
    window.press("3");
    window.press("Ctrl+A");
    let clipboard = std::cell::RefCell::new(String::new());
    let presses = count(
        &mut window,
        &mut [
            &mut |window| *clipboard.borrow_mut() = window.clipboard_after(Event::Copy),
            &mut |window| window.press("PageDown"),
            &mut |window| {
                window.press("Shift+V");
                // The system answers the key with the clipboard's text.
                paste(window, &clipboard.borrow());
            },
        ],
    );
    assert!(presses <= 3);
    assert_eq!(
        (hits(&window, 1), move_starts(&window, 1)),
        (vec![4.0, 11.0], vec![4.0])
    );
}

#[test]
fn repeating_eight_bars_of_ten_lines_takes_three_presses_of_the_six_allowed() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 12);
    let before = window.text();
    let presses = count(
        &mut window,
        &mut [
            &mut |window| window.press("5"),
            &mut |window| drag(window, (0, 0.2), (9, 31.8)),
            &mut |window| window.press("Ctrl+D"),
        ],
    );
    assert!(presses <= 6);
    for line in 0..10 {
        assert_eq!(
            (hits(&window, line), move_starts(&window, line)),
            (vec![4.0, 11.0, 36.0, 43.0], vec![4.0, 36.0])
        );
    }
    assert_eq!(hits(&window, 10), [4.0, 11.0]);
    window.press("Ctrl+R");
    answer(&mut window, "2");
    assert_eq!(move_starts(&window, 9), [4.0, 36.0, 68.0, 100.0]);
    window.press("Ctrl+Z");
    window.press("Ctrl+Z");
    assert_eq!(window.text(), before);
    assert_eq!(selected(&window).unwrap().1, "0–32");
}

#[test]
fn a_passage_is_resized_moved_and_copied_by_dragging_and_escape_drops_a_drag() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 3);
    window.press("5");
    drag(&mut window, (1, 4.0), (1, 8.0));
    drag(&mut window, (1, 8.0), (1, 12.0));
    assert_eq!(selected(&window), Some((vec![1], "4–12".to_owned())));

    window.begin_drag(at(&window, 1, 8.0), at(&window, 2, 16.0));
    window.press("Escape");
    window.release_at(at(&window, 2, 16.0));
    assert_eq!(window.document().step_count(), 0);

    drag(&mut window, (1, 8.0), (2, 16.0));
    assert_eq!(
        (hits(&window, 1), hits(&window, 2)),
        (vec![], vec![12.0, 19.0])
    );
    window.hold(Modifiers::COMMAND);
    drag(&mut window, (2, 16.0), (0, 12.0));
    window.hold(Modifiers::NONE);
    assert_eq!(
        (hits(&window, 0), hits(&window, 2)),
        (vec![4.0, 8.0, 15.0], vec![12.0, 19.0])
    );
    assert!(window.shows("That replaced 2 notes and events"));
    assert_eq!(window.document().step_count(), 2);

    window.hold(Modifiers::COMMAND);
    window.click_at(at(&window, 2, 30.0));
    window.hold(Modifiers::NONE);
    enter(&mut window, "To", "20");
    assert_eq!(selected(&window), Some((vec![0, 2], "8–20".to_owned())));
    window.click_with(PointerButton::Secondary, at(&window, 0, 14.0));
    window.click("Delete Selection");
    assert_eq!((hits(&window, 0), hits(&window, 2)), (vec![4.0], vec![]));
}

#[test]
fn the_rulers_select_with_alt_and_still_scrub_and_loop() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 3);
    let gestures = |window: &mut Window, [a, b, c]: [Pos2; 3]| {
        window.drag(a, b);
        for (modifiers, to) in [(Modifiers::SHIFT, b), (Modifiers::ALT, c)] {
            window.hold(modifiers);
            window.drag(a, to);
            window.hold(Modifiers::NONE);
        }
        let player = editor(window).player();
        (player.seconds().round(), player.loop_range())
    };
    window.press("2");
    let points = [2.0, 4.0, 6.0].map(|beat| editor(&window).ruler_point(beat));
    assert_eq!(gestures(&mut window, points), (2.0, Some([1.0, 2.0])));
    assert_eq!(selected(&window), Some((vec![0], "2–6".to_owned())));
    window.press("5");
    let points = [8.0, 12.0, 16.0].map(|beat| editor(&window).arrangement_point(None, beat));
    assert_eq!(gestures(&mut window, points), (6.0, Some([4.0, 6.0])));
    assert_eq!(selected(&window), Some((vec![0, 1, 2], "8–16".to_owned())));

    window.press("1");
    window.press("Home");
    let x = window.node("Beats of the note field").rect().center().x;
    let [from, to] = [1.0, 3.0].map(|beat| Pos2::new(x, editor(&window).field_point(0.0, beat).y));
    window.hold(Modifiers::ALT);
    window.drag(from, to);
    window.hold(Modifiers::NONE);
    window.press("Shift+I");
    assert_eq!(selected(&window), Some((vec![0, 1, 2], "0–3".to_owned())));
}

#[test]
fn a_cut_passage_is_pasted_where_one_clicks_and_asks_before_it_replaces() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 3);
    window.press("5");
    drag(&mut window, (0, 4.0), (0, 12.0));
    let text = window.clipboard_after(Event::Cut);
    window.click_at(at(&window, 1, 8.0));
    paste(&mut window, &text);
    assert!(window.shows("already have 2 notes and events in beats 8–16"));
    window.press("Escape");
    assert_eq!(
        (hits(&window, 0), hits(&window, 1)),
        (vec![], vec![4.0, 11.0])
    );
    paste(&mut window, &text);
    window.press("Enter");
    assert_eq!(hits(&window, 1), [4.0, 8.0, 15.0]);
    window.press("ArrowRight");
    window.press("Alt+Shift+V");
    paste(&mut window, &text);
    assert_eq!(hits(&window, 1), [4.0, 8.0, 8.25, 15.25]);
}

#[test]
fn inserted_and_removed_beats_take_the_bookmarks_and_the_loop_along() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 2);
    window.press("5");
    window.click_at(at(&window, 0, 8.0));
    window.press("Ctrl+L");
    window.press("Ctrl+K");
    answer(&mut window, "Drop");
    let places = |window: &Window| {
        let bookmark = window.model::<Chart>().bookmarks[0].beat.to_f64();
        (
            hits(window, 0),
            bookmark,
            editor(window).player().loop_range(),
        )
    };
    window.press("Ctrl+I");
    answer(&mut window, "8");
    assert_eq!(places(&window), (vec![4.0, 19.0], 16.0, Some([8.0, 10.0])));
    drag(&mut window, (1, 2.0), (1, 6.0));
    window.press("Ctrl+Shift+I");
    window.frames(2);
    window.press("Enter");
    assert_eq!(places(&window), (vec![15.0], 12.0, Some([6.0, 8.0])));
    window.press("Ctrl+Z");
    assert_eq!(selected(&window), Some((vec![1], "2–6".to_owned())));
    window.press("Ctrl+Z");
    assert_eq!(places(&window), (vec![4.0, 11.0], 8.0, Some([4.0, 6.0])));
}

#[test]
fn a_pattern_is_saved_renamed_inserted_in_another_chart_and_deleted() {
    let scratch = Scratch::default();
    let state = scratch.path("state");
    let mut window = Window::with_state_in(&state, &[&scratch.write("first.json", chart(3))]);
    window.press("5");
    drag(&mut window, (0, 4.0), (1, 12.0));
    for name in ["Sweep", "Other"] {
        window.press("Shift+P");
        answer(&mut window, name);
    }
    drop(window);

    let mut window = Window::with_state_in(&state, &[&scratch.write("second.json", chart(1))]);
    window.press("Alt+P");
    window.frames(2);
    window.click("Rename “Sweep”");
    answer(&mut window, "Other");
    assert!(window.shows("There is already a pattern named"));
    answer(&mut window, " sweep");
    window.frames(2);
    window.click("Delete “Other”");
    window.click("Delete Pattern");
    window.frames(2);
    assert!(!window.shows("Rename “Other”") && window.shows("Rename “Other sweep”"));
    answer(&mut window, "SWE");
    for line in 0..2 {
        assert_eq!(
            (hits(&window, line), move_starts(&window, line)),
            (vec![0.0, 7.0], vec![0.0])
        );
    }
}

#[test]
fn the_first_beat_of_notes_takes_the_selected_events_along() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 2);
    window.press("5");
    drag(&mut window, (0, 4.0), (0, 12.0));
    window.run_from_palette("Select Its Notes and Events");
    window.node("First beat").scroll_to_me();
    window.frames(30);
    enter(&mut window, "First beat", "8");
    assert_eq!(
        (hits(&window, 0), move_starts(&window, 0)),
        (vec![8.0, 15.0], vec![8.0])
    );
    assert_eq!(window.document().step_count(), 1);
}

#[test]
fn the_wheel_scrolls_many_rows_and_the_current_line_is_kept_in_view() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, 60);
    window.press("5");
    let top = at(&window, 0, 4.0);
    window.move_to(top);
    window.send(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -240.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    });
    window.frames(30);
    assert!(at(&window, 10, 4.0).distance(top) < 1.0);
    window.press("ArrowDown");
    window.frames(30);
    assert!((at(&window, 1, 4.0).y - top.y).abs() < 8.0);
}
