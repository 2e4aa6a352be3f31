//! Commands that are too large for one frame run in the background, and can be cancelled.

use std::sync::mpsc::{self, Sender};

use egui::{Event, Pos2, vec2};
use serde_json::json;
use trowel::chart::model::Chart;
use trowel::chart::ui::ChartEditor;
use trowel::dialogue::ui::DialogueEditor;
use trowel::document::operation::DocumentWork;
use trowel::document::text::Splice;
use trowel::document::{AnyDocument, Document, Extent};
use trowel::level::Cell;
use trowel::level::model::{Brush, Edit, Layer, Level, Shape};
use trowel::level::ui::LevelEditor;
use trowel::script::model::SceneFile;
use trowel::script::ui::{SceneEditor, ScriptEditor};
use trowel::widgets::editor::Editor;

use super::input_order::Burst;
use super::{level, rename};
use crate::support::{Scratch, Window, read};

/// Each of these is just too much for one frame.
const NOTES: usize = 16_000;
const LEVEL_SIDE: usize = 1030;
const NODES: usize = 450;
const ENTITIES: usize = 450;
const LINES: usize = 4100;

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

/// Its entities stand in rows of 30, 40 pixels apart.
fn large_scene() -> String {
    let entity = |index: usize| {
        let position = [index % 30 * 40, index / 30 * 40];
        json!({ "name": format!("e{index}"), "transform": { "position": position } })
    };
    json!({ "trowel_scene": 1, "entities": Vec::from_iter((0..ENTITIES).map(entity)) }).to_string()
}

fn large_script() -> String {
    "do\n  print(1)\nend\n".repeat(LINES.div_ceil(3))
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
    start_held_in::<LevelEditor>(window, work)
}

fn start_held_in<E: Editor>(
    window: &mut Window,
    work: impl FnOnce(&mut dyn AnyDocument) + Send + 'static,
) -> Sender<()> {
    let (sender, gate) = mpsc::channel();
    let work: DocumentWork = Box::new(move |document| {
        _ = gate.recv();
        work(document);
    });
    let editor: &mut E = window.harness.state_mut().editor_mut().unwrap();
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
        ("crowd.scene", large_scene()),
        ("long.lua", large_script()),
        ("notes.txt", large_script()),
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

        window.send(Event::Cut);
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

/// Whether `work` runs to its end although it was cancelled before it began.
fn outlives_cancel<E: Editor>(
    window: &mut Window,
    work: impl FnOnce(&mut dyn AnyDocument) + Send + 'static,
) -> bool {
    let (sender, stages) = mpsc::channel();
    let gate = start_held_in::<E>(window, move |document| {
        _ = sender.send("began");
        work(document);
        _ = sender.send("ended");
    });
    cancel(window);
    drop(gate);
    assert_eq!(stages.recv(), Ok("began"));
    stages.recv().is_ok()
}

#[test]
fn the_thread_of_a_cancelled_operation_stops_in_a_level_and_in_a_dialogue() {
    let scratch = Scratch::default();
    let mut window = open_renamed(&scratch);
    let paint = |document: &mut dyn AnyDocument| {
        let document = (document as &mut dyn std::any::Any).downcast_mut::<Document<Level>>();
        let edit = Edit::Paint {
            brush: Brush::new(Layer::Map, 2),
            shape: Shape::Line(Cell::new(0, 0), Cell::new(50, 50)),
        };
        if let Some(document) = document {
            document.apply("Paint".to_owned(), edit);
        }
    };
    assert!(!outlives_cancel::<LevelEditor>(&mut window, paint));

    let mut window = open(&scratch, "story.mortar", "node A {\n}\n");
    let comment = |document: &mut dyn AnyDocument| {
        document.splice("Comment".to_owned(), vec![Splice::new(0..0, "// Hi\n")]);
    };
    assert!(!outlives_cancel::<DialogueEditor>(&mut window, comment));
}

#[test]
fn a_large_indent_keeps_the_selection_and_the_breakpoints_whether_cancelled_or_not() {
    let scratch = Scratch::default();
    let original = large_script();
    let mut window = open(&scratch, "long.lua", &original);
    for keys in ["Ctrl+Home", "ArrowDown", "F9", "Ctrl+A"] {
        window.press(keys);
    }
    let standing = |window: &Window| {
        let code = window.editor::<ScriptEditor>().code();
        (code.selection(), code.breakpoints())
    };
    let breakpoints = vec![(1, String::new())];
    start(&mut window, keys("Tab"));
    cancel(&mut window);
    assert!(window.text() == original);
    assert_eq!(standing(&window), (0..original.len(), breakpoints.clone()));

    window.send_in_one_frame(keys("Tab"));
    let indented = String::from_iter(original.lines().map(|line| format!("  {line}\n")));
    assert!(window.text() == indented);
    assert_eq!(standing(&window), (0..indented.len(), breakpoints.clone()));

    window.send_in_one_frame(keys("Ctrl+Z"));
    assert!(window.text() == original);
    assert_eq!(standing(&window), (0..original.len(), breakpoints));
}

#[test]
fn typing_at_thousands_of_carets_reaches_each_and_is_one_step() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "notes.txt", &large_script());
    start(&mut window, keys("Alt+Shift+I"));
    window.settle();
    window.type_text("a");
    window.type_text("b");
    assert!(window.text() == large_script().replace('\n', "ab\n"));
    assert_eq!(window.document().step_count(), 1);
}

#[test]
fn commenting_out_a_long_story_in_its_source_takes_its_cards_away() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "story.mortar", &large_dialogue());
    window.press("Ctrl+E");
    let source = window.node("Mortar source").rect().center();
    window.click_at(source);
    window.press("Ctrl+A");
    start(&mut window, keys("Ctrl+Slash"));
    window.settle();
    assert!(window.text().lines().all(|line| line.starts_with("// ")));
    assert!(
        window
            .editor::<DialogueEditor>()
            .state()
            .board()
            .cards
            .is_empty()
    );
}

#[test]
fn a_rename_in_a_long_story_can_be_cancelled_or_finished() {
    let scratch = Scratch::default();
    let original = large_dialogue() + "node Last {\n} -> N0\n";
    let mut window = open(&scratch, "story.mortar", &original);
    let begin_renaming = |window: &mut Window| {
        window.press("F2");
        window.press("Ctrl+A");
        window.type_text("First");
        start(window, keys("Enter"));
    };
    window.press("Escape");
    window.press("ArrowDown");
    begin_renaming(&mut window);
    cancel(&mut window);
    assert!(window.text() == original);
    begin_renaming(&mut window);
    window.settle();
    assert!(window.text() == original.replace("N0", "First"));
}

#[test]
fn a_large_scene_is_dragged_grouped_and_duplicated_in_one_step_each() {
    let scratch = Scratch::default();
    let mut window = open(&scratch, "crowd.scene", &large_scene());
    let scene = |window: &Window| window.model::<SceneFile>().scene().clone();
    let editor = window.editor::<SceneEditor>();
    let [from, to] = [40.0, 80.0].map(|x| editor.position_of(glam::vec2(x, 40.0)).unwrap());
    start(&mut window, Burst::default().drag(from, to).0);
    window.settle();
    let moved = scene(&window).entities[0].transform.unwrap().position;
    assert!(moved.distance(glam::vec2(40.0, 0.0)) < 2.0, "{moved}");
    for shortcut in ["P", "Ctrl+D"] {
        start(&mut window, keys(shortcut));
        window.settle();
    }
    let entities = &scene(&window).entities;
    let count_below = |name: &str| {
        entities
            .iter()
            .filter(|entity| entity.parent == name)
            .count()
    };
    assert_eq!(
        ["", "group", "group2"].map(count_below),
        [2, ENTITIES, ENTITIES]
    );
    assert_eq!(window.document().step_count(), 3);
}

#[test]
fn the_fill_of_a_large_tilemap_is_made_on_release_and_can_be_cancelled() {
    let scratch = Scratch::default();
    let map = json!({ "tileset": "trowel:tiles.png", "rows": vec!["3 ".repeat(410); 410] });
    let entities = [json!({ "transform": {}, "tilemap": map })];
    let original = json!({ "trowel_scene": 1, "entities": entities }).to_string();
    let mut window = open(&scratch, "map.scene", &original);
    window.press("G");
    let editor = window.editor::<SceneEditor>();
    let middle = editor.position_of(glam::Vec2::splat(3200.0)).unwrap();
    start(&mut window, Burst::default().click(middle).0);
    cancel(&mut window);
    assert!(window.text() == original);
    window.click_at(middle);
    assert!(!window.text().contains('3') && window.document().step_count() == 1);
}
