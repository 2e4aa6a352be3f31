//! Commands that are too large for one frame run in the background, and can be cancelled.

use std::sync::mpsc::{self, Sender};

use egui::{Event, Pos2, vec2};
use serde_json::json;
use trowel::chart::model::Chart;
use trowel::chart::ui::ChartEditor;
use trowel::dialogue::ui::DialogueEditor;
use trowel::document::operation::DocumentWork;
use trowel::document::{AnyDocument, Extent};
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;
use trowel::widgets::editor::Editor;

use super::input_order::Burst;
use super::{level, rename};
use crate::support::{Scratch, Window, read};

/// Each of these is just too much for one frame.
const NOTES: usize = 16_000;
const LEVEL_SIDE: usize = 1030;
const NODES: usize = 450;

/// Its notes lie at x = 100, one on each beat from the first on.
fn large_chart() -> String {
    let note = |beat: usize| json!({ "type": 1, "startTime": [beat, 0, 1], "endTime": [beat, 0, 1], "positionX": 100.0, "above": 1 });
    let line = json!({ "father": -1, "notes": Vec::from_iter((1..=NOTES).map(note)) });
    let tempo = json!({ "bpm": 120.0, "startTime": [0, 0, 1] });
    let meta = json!({ "RPEVersion": 170, "offset": 0 });
    json!({ "BPMList": [tempo], "META": meta, "judgeLineList": [line] }).to_string()
}

fn large_level() -> String {
    let map = vec![vec![1; LEVEL_SIDE]; LEVEL_SIDE];
    json!({ "levelname": "", "map": map, "players": [] }).to_string()
}

fn large_dialogue() -> String {
    let node = |index: usize| {
        format!(
            "node N{index} {{\n    text: \"{}\"\n}}\n",
            "Hi. ".repeat(25)
        )
    };
    (0..NODES).map(node).collect()
}

/// With everything selected.
fn open(scratch: &Scratch, name: &str, text: &str) -> Window {
    let path = scratch.write(name, text);
    let mut window = Window::with_state_in(&scratch.path(".state"), &[&path]);
    if window.app().editor::<ChartEditor>().is_some() {
        window.press("1");
    }
    window.press("Ctrl+A");
    window.settle();
    window
}

/// The beat and the place of the first note, and how many there are.
fn notes(window: &Window) -> Option<(f64, f64, usize)> {
    let notes = &window.model::<Chart>().lines[0].notes;
    let first = notes.first()?;
    Some((first.start_time.to_f64(), first.x, notes.len()))
}

/// Sends input that must start an operation. Its result is not taken before the next frame.
fn start(window: &mut Window, events: Vec<Event>) {
    window.frame_through_hook(events);
    for _ in 0..20 {
        if window.app().is_operating() {
            return;
        }
        window.frame_through_hook(Vec::new());
    }
    panic!("no operation has started");
}

fn keys(keys: &str) -> Vec<Event> {
    Burst::default().press(keys).0
}

fn cancel(window: &mut Window) {
    window.later_frame_through_hook(1.0, keys("Escape"));
    assert!(!window.app().is_operating());
    window.send_in_one_frame(Vec::new());
}

/// Starts an operation on the level in front, which does `work` once the sender is dropped.
fn start_held(
    window: &mut Window,
    work: impl FnOnce(&mut dyn AnyDocument) + Send + 'static,
) -> Sender<()> {
    let (sender, gate) = mpsc::channel();
    let work: DocumentWork = Box::new(move |document| {
        _ = gate.recv();
        work(document);
    });
    let editor: &mut LevelEditor = window.harness.state_mut().editor_mut().unwrap();
    let state = editor.operable().unwrap();
    state.operate_on_document("Slow work".to_owned(), Extent::Large, work);
    start(window, Vec::new());
    sender
}

/// A level named "a" on disk and "b" in the window.
fn open_renamed(scratch: &Scratch) -> Window {
    let path = scratch.write("a.json", level("a"));
    let mut window = Window::with_state_in(&scratch.path(".state"), &[&path]);
    rename(&mut window, "b");
    window.press("Enter");
    window.settle();
    window
}

fn let_the_card_appear(window: &mut Window) {
    for _ in 0..3 {
        window.later_frame_through_hook(0.5, Vec::new());
    }
}

#[test]
fn in_each_editor_a_large_cut_its_undo_and_its_redo_can_be_cancelled_or_finished() {
    for (name, original) in [
        ("chart.json", large_chart()),
        ("level.json", large_level()),
        ("story.mortar", large_dialogue()),
    ] {
        let scratch = Scratch::default();
        let mut window = open(&scratch, name, &original);
        let status = window.app().status();
        start(&mut window, vec![Event::Cut]);
        cancel(&mut window);
        assert!(window.shows("Cancelled. Nothing was changed."), "{name}");
        assert_eq!(window.document().step_count(), 0, "{name}");
        assert_eq!(window.app().status(), status, "{name} keeps its selection");
        assert!(window.text() == original && !window.document().is_dirty());

        window.clipboard_after(Event::Cut);
        window.settle();
        let emptied = window.text();
        assert!(
            emptied != original && window.document().is_dirty(),
            "{name}"
        );
        for (shortcut, before, after) in [
            ("Ctrl+Z", &emptied, &original),
            ("Ctrl+Shift+Z", &original, &emptied),
        ] {
            start(&mut window, keys(shortcut));
            cancel(&mut window);
            assert!(window.text() == *before, "{name}: {shortcut} cancelled");
            window.send_in_one_frame(keys(shortcut));
            assert!(window.text() == *after, "{name}: {shortcut}");
        }
    }
}

#[test]
fn keys_and_a_save_that_follow_a_large_command_act_on_its_result_in_order() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "chart.json", &large_chart());
    start(&mut window, keys("X"));
    assert_eq!(notes(&window), Some((1.0, 100.0, NOTES)));
    let burst = Burst::default().press("Delete").press("Ctrl+Z");
    window.send_in_one_frame(burst.press("Ctrl+S").0);
    assert_eq!(notes(&window), Some((1.0, -100.0, NOTES)));
    let document = window.document();
    assert_eq!((document.steps_done(), document.step_count()), (1, 2));
    assert!(!document.is_dirty() && read(&scratch.path("chart.json")) == window.text());
}

#[test]
fn a_large_paste_is_selected_and_comes_back_after_a_crash() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "chart.json", &large_chart());
    let copied = window.clipboard_after(Event::Cut);
    assert_eq!(notes(&window), None);
    window.send_in_one_frame(vec![Event::Paste(copied)]);
    assert_eq!(notes(&window), Some((0.0, 100.0, NOTES)));
    let state = window.editor::<ChartEditor>().state();
    assert_eq!(state.objects().count(), NOTES);
    let pasted = window.text();
    drop(window);

    let mut window = Window::restarted_with_recovery(&scratch.path(".state"));
    window.click("Recover");
    window.settle();
    assert!(window.text() == pasted);
    window.press("Ctrl+Z");
    assert_eq!(notes(&window), None);
}

#[test]
fn the_end_of_a_large_drag_of_notes_can_be_cancelled_or_finished() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "chart.json", &large_chart());
    let [from, to] = [1.0, 2.0].map(|beat| window.editor::<ChartEditor>().field_point(100.0, beat));
    let drag = || Burst::default().drag(from, to).0;
    start(&mut window, drag());
    cancel(&mut window);
    assert_eq!(notes(&window), Some((1.0, 100.0, NOTES)));
    assert_eq!(window.document().step_count(), 0);
    window.drag(from, to);
    assert_eq!(notes(&window), Some((2.0, 100.0, NOTES)));
    assert_eq!(window.document().step_count(), 1);
}

#[test]
fn a_large_fill_is_one_step_whether_the_button_comes_up_before_its_end_or_after() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "level.json", &large_level());
    window.press("Ctrl+D");
    window.press("G");
    let middle = window
        .editor::<LevelEditor>()
        .position_of(Cell::new(500, 500));
    let middle: Pos2 = middle.unwrap();
    window.press("Period");
    window.send_in_one_frame(Burst::default().click(middle).0);
    let filled = window.text();
    window.press("Period");
    window.drag(middle, middle + vec2(8.0, 0.0));
    let document = window.document();
    assert!(!document.is_mid_gesture() && document.step_count() == 2);
    start(&mut window, keys("Ctrl+Z"));
    window.settle();
    assert!(window.text() == filled && filled != large_level());
}

#[test]
fn many_pasted_nodes_get_cards_and_are_selected() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "story.mortar", &large_dialogue());
    let copied = window.clipboard_after(Event::Copy);
    start(&mut window, vec![Event::Paste(copied)]);
    window.settle();
    let state = window.editor::<DialogueEditor>().state();
    assert_eq!(state.board().cards.len(), 2 * NODES);
    window.press("Delete");
    assert_eq!(window.text().matches("node ").count(), NODES);
    assert!(window.text().starts_with(&large_dialogue()));
}

#[test]
fn the_card_appears_only_after_a_moment_and_its_button_cancels_along_with_the_keys_typed_since() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    let _gate = start_held(&mut window, |document| document.undo());
    window.frame_through_hook(keys("Escape"));
    window.frame_through_hook(keys("Ctrl+Z"));
    assert!(window.app().is_operating() && !window.shows("Slow work"));
    let_the_card_appear(&mut window);
    assert!(window.shows("Slow work"));
    let button = window.node("Cancel").rect().center();
    window.frame_through_hook(Burst::default().click(button).0);
    assert!(!window.app().is_operating());
    window.send_in_one_frame(Vec::new());
    assert!(!window.shows("Slow work"));
    assert_eq!(window.text(), level("b"));
}

#[test]
fn a_held_key_does_not_repeat_its_command_for_as_long_as_an_operation_takes() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    rename(&mut window, "c");
    window.press("Enter");
    let gate = start_held(&mut window, |_| {});
    let mut events = keys("Ctrl+Z");
    events.insert(1, events[1].clone());
    window.frame_through_hook(events);
    drop(gate);
    window.send_in_one_frame(Vec::new());
    assert_eq!(window.text(), level("b"));
}

#[test]
fn an_operation_that_panics_changes_nothing_and_the_editor_goes_on() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    drop(start_held(&mut window, |document| {
        document.undo();
        panic!("on purpose");
    }));
    window.settle();
    assert!(window.shows("nothing was changed"));
    assert_eq!(window.text(), level("b"));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), level("a"));
}

#[test]
fn quitting_waits_for_an_operation_and_then_asks_about_its_result() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    window.save();
    let gate = start_held(&mut window, |document| document.undo());
    let context = window.harness.ctx.clone();
    window.harness.state_mut().ask_to_quit(&context);
    let_the_card_appear(&mut window);
    assert!(!window.app().is_quitting());
    drop(gate);
    window.send_in_one_frame(Vec::new());
    assert!(!window.app().is_quitting() && window.shows("Don't Save"));
    assert_eq!(window.text(), level("a"));
}

#[test]
fn an_outside_change_during_an_operation_meets_its_result() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    window.save();
    let gate = start_held(&mut window, |document| document.undo());
    scratch.write("a.json", level("theirs"));
    window.frame_through_hook(vec![Event::WindowFocused(true)]);
    let_the_card_appear(&mut window);
    assert_eq!(window.text(), level("b"));
    drop(gate);
    window.send_in_one_frame(Vec::new());
    window.wait_until("the change is noticed", |window| {
        window.shows("Another program has changed this file")
    });
    assert_eq!(window.text(), level("a"));
}
