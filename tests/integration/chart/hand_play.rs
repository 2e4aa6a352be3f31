//! Playing by hand in the window, with input that comes in as the system gives it.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase};
use glam::dvec2;
use serde_json::{Value, json};
use trowel::chart::editing::hand_play::Outcome;
use trowel::chart::judging::Judgement::{self, Miss, Perfect};
use trowel::chart::model::Chart;
use trowel::chart::ui::ChartEditor;

use super::sound::{RecordedWindow, starts};
use super::{chart_json, note};
use crate::support::{Scratch, Window};

const FRAME_SECONDS: f64 = 1.0 / 60.0;

fn at(kind: i32, beats: [i32; 2], x: i32) -> Value {
    let mut note = note(kind, beats);
    note["positionX"] = json!(x);
    note
}

fn open(scratch: &Scratch, notes: &[Value]) -> Window {
    let chart = chart_json(json!([{ "notes": notes }]));
    Window::open(&[&scratch.write("chart.json", chart.to_string())])
}

fn editor(window: &Window) -> &ChartEditor {
    window.editor()
}

fn is_playing(window: &Window) -> bool {
    editor(window).state().hand_play.run().is_some()
}

fn outcome(window: &Window) -> &Outcome {
    editor(window).state().hand_play.outcome().unwrap()
}

fn counts(window: &Window) -> [usize; 4] {
    Judgement::ALL.map(|judgement| outcome(window).tally.count(judgement))
}

fn go_on_to(window: &mut Window, seconds: f64) {
    let player = editor(window).player();
    let ahead = (seconds - player.seconds()) / player.transport.rate();
    assert!(ahead >= 0.0);
    window.pass_time(ahead);
}

/// The events arrive within one frame, whose middle is at this chart time.
fn play_at(window: &mut Window, seconds: f64, events: Vec<Event>) {
    let rate = editor(window).player().transport.rate();
    go_on_to(window, seconds - FRAME_SECONDS * rate / 2.0);
    window.frame_through_hook(events);
}

fn strokes(keys: &[Key]) -> Vec<Event> {
    let event = |key, pressed| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let presses = keys
        .iter()
        .flat_map(|&key| [event(key, true), Event::Text(key.name().to_lowercase())]);
    presses
        .chain(keys.iter().map(|&key| event(key, false)))
        .collect()
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(finger),
        phase,
        pos,
        force: None,
    }
}

#[test]
fn a_chord_is_judged_at_one_time_fires_no_shortcut_and_its_error_becomes_the_offset() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &[-450, -150, 150, 450].map(|x| at(1, [1, 1], x)));
    let before = window.text();
    window.press("Ctrl+F5");
    assert!(
        editor(&window).player().seconds() < -0.9,
        "there is time to get ready"
    );
    play_at(
        &mut window,
        1.03,
        strokes(&[Key::Q, Key::W, Key::Space, Key::F1]),
    );
    assert!(is_playing(&window) && !window.app().has_input_waiting());
    assert_eq!(editor(&window).scene().points, 1_000_000);
    assert!(window.shows("30 ms late"));

    go_on_to(&mut window, 2.1);
    window.frames(3);
    assert!(!is_playing(&window) && !editor(&window).player().transport.is_playing());
    assert_eq!(window.text(), before);
    let errors = &outcome(&window).errors;
    assert!(
        errors.len() == 4 && errors.iter().all(|error| (error - 0.03).abs() < 1e-4),
        "{errors:?}"
    );
    assert!(window.shows("1000000") && window.shows("All Perfect"));

    window.click("Set Offset to 30 ms");
    assert_eq!(window.model::<Chart>().meta.offset_ms, 30.0);
    window.run_from_palette("Show the Last Result");
    assert!(window.shows("All Perfect") && !window.shows("Set Offset"));
    window.press("Escape");
    window.press("Ctrl+Z");
    assert_eq!(window.text(), before);
}

#[test]
fn several_fingers_and_the_mouse_play_where_they_point() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        &[
            at(1, [1, 1], -400),
            at(1, [1, 1], -400),
            at(1, [1, 1], 400),
            at(1, [2, 2], 400),
            at(3, [3, 3], 0),
        ],
    );
    window.click("Play by Hand from the Playhead");
    let point = |window: &Window, x, y| editor(window).screen_point(dvec2(x, y)).unwrap();
    let [left, right, centre] = [-400.0, 400.0, 0.0].map(|x| point(&window, x, 0.0));
    // The window reports the first finger as the mouse too, which must not take a second note.
    let fingers = vec![
        touch(1, TouchPhase::Start, left),
        Event::PointerMoved(left),
        button(left, true),
        touch(2, TouchPhase::Start, right),
        touch(1, TouchPhase::End, left),
        button(left, false),
        touch(2, TouchPhase::End, right),
    ];
    play_at(&mut window, 1.0, fingers);
    play_at(
        &mut window,
        2.0,
        vec![button(right, true), button(right, false)],
    );
    play_at(&mut window, 2.95, vec![button(centre, true)]);
    let above = point(&window, 0.0, 100.0);
    window.frame_through_hook(vec![Event::PointerMoved(above)]);
    go_on_to(&mut window, 4.1);
    assert_eq!(counts(&window), [4, 0, 0, 1]);
    assert!(!window.document().is_dirty());
}

#[test]
fn a_loop_is_played_round_after_round_at_the_chosen_speed_until_escape() {
    let scratch = Scratch::default();
    let notes = [0, 1, 4].map(|beat| note(1, [beat; 2]));
    let mut window = open(&scratch, &notes);
    for keys in ["Ctrl+L", "F6", "F6", "Shift+F5"] {
        window.press(keys);
    }
    for _round in 0..2 {
        play_at(&mut window, -0.02, strokes(&[Key::J]));
        play_at(&mut window, 0.98, strokes(&[Key::K]));
        go_on_to(&mut window, 1.6);
        assert!(is_playing(&window) && editor(&window).player().seconds() < -0.9);
    }
    window.press("Escape");
    window.frames(2);
    assert_eq!(counts(&window), [2, 0, 0, 0]);
    assert!(window.shows("The last of 2 rounds") && window.shows("40 ms early"));
    assert!(window.shows("Set Offset to -20 ms"));
    let player = editor(&window).player();
    assert_eq!(player.seconds(), 0.0);
    assert_eq!(player.transport.looped(), Some([0.0, 4.0]));

    window.click("Play Again");
    assert!(is_playing(&window));
    window.click("Stop (Esc)");
    assert!(!is_playing(&window) && !window.shows("Play Again"));
}

#[test]
fn the_field_marks_each_note_until_it_is_given_another_time_or_the_marks_are_cleared() {
    let scratch = Scratch::default();
    let mut window = open(
        &scratch,
        &[note(1, [1, 1]), note(1, [2, 2]), note(1, [9, 9])],
    );
    window.press("1");
    window.press("F5");
    play_at(&mut window, 1.06, strokes(&[Key::J]));
    go_on_to(&mut window, 3.0);
    window.press("Escape");
    window.frames(2);
    assert!(window.shows("Stopped after 2 of 3 notes"));
    window.click("Close");

    let marks = |window: &Window| {
        let playback = trowel::chart::playback::Playback::new(window.model());
        let notes = &playback.lines()[0].notes;
        let mark_of = |timed| outcome(window).mark_of(notes.note(timed).origin.id, timed);
        let marks = notes.timed().iter().map(mark_of);
        marks.map(|mark| Some(mark?.judgement)).collect::<Vec<_>>()
    };
    assert_eq!(marks(&window), [Some(Perfect), Some(Miss), None]);
    let struck =
        egui::Rect::from_center_size(editor(&window).field_point(0.0, 1.06), egui::vec2(4.0, 2.0));
    window.send(Event::PointerGone);
    let marked = window.pixels(struck);
    assert!(
        marked
            .pixels()
            .any(|pixel| pixel[1] > pixel[0].saturating_add(60)),
        "a green stroke"
    );

    window.click_at(editor(&window).field_point(0.0, 1.0));
    window.press("Alt+ArrowUp");
    assert_eq!(marks(&window), [None, Some(Miss), None]);
    window.run_from_palette("Clear the Timing Marks");
    assert!(editor(&window).state().hand_play.outcome().is_none());
}

#[test]
fn keys_that_wait_behind_the_one_which_starts_the_play_are_play_too() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &[note(1, [1, 1])]);
    let mut start = strokes(&[Key::F5]);
    start.retain(|event| !matches!(event, Event::Text(_)));
    let early = std::iter::repeat_n(strokes(&[Key::Q]), 20).flatten();
    let frames = window.send_in_one_frame(start.into_iter().chain(early).collect());
    assert!(frames < 5 && is_playing(&window) && !window.document().is_dirty());
}

#[test]
fn with_no_note_ahead_there_is_nothing_to_play() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, &[]);
    window.press("F5");
    assert!(!is_playing(&window) && window.shows("There is no note to play there"));
}

#[test]
fn a_note_sounds_when_it_is_hit_and_not_by_itself() {
    let chart = chart_json(json!([{ "notes": [note(1, [1, 1]), note(1, [2, 2])] }]));
    let mut recorded = RecordedWindow::open(chart, &[]);
    recorded.window.press("F5");
    let mut heard = Vec::new();
    let mut struck_at = None;
    for _ in 0..35 {
        heard.extend(recorded.hear(0.101));
        recorded.window.pass_time(0.101);
        if struck_at.is_none() && recorded.editor().player().seconds() > 0.9 {
            recorded.window.frame_through_hook(strokes(&[Key::J]));
            struck_at = Some(heard.len());
        }
    }
    assert!(recorded.editor().player().seconds() > 2.1);
    assert_eq!(starts(&heard), [struck_at.unwrap()]);
}
