//! Which panels open, in which editor, and what is remembered of them.

use egui::{Event, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use trowel::level::Cell;
use trowel::level::ui::LevelEditor;

use super::{EDITORS, level, open_sample};
use crate::support::{Scratch, Window};

const BRUSH_HINT: &str = "Shift+click draws a line";

fn has(window: &Window, label: &str) -> bool {
    window.harness.query_all_by_label(label).next().is_some()
}

fn has_bottom_panel(window: &Window) -> bool {
    has(window, "Hide Panel")
}

fn cell(window: &Window, x: i32, y: i32) -> Pos2 {
    let editor = window.editor::<LevelEditor>();
    editor.position_of(Cell::new(x, y)).unwrap()
}

fn pause(window: &mut Window) {
    window.settle();
    window.pass_time(2.0);
    window.frames(2);
}

fn restart(mut window: Window, scratch: &Scratch) -> Window {
    window.press("Ctrl+Q");
    window.settle();
    drop(window);
    Window::with_state_in(&scratch.path(".state"), &[])
}

#[test]
fn a_first_chart_has_wide_notes_beside_its_lanes_and_no_empty_panel() {
    let scratch = Scratch::default();
    let (kind, file) = EDITORS[2];
    let window = open_sample(&scratch, kind, file);
    assert!(!has_bottom_panel(&window));
    assert!(window.node("first-light.json tab").rect().left() < 8.0);
    assert!(window.node("Note field").rect().width() >= 300.0);
    assert!(window.node("Game screen").rect().width() >= 410.0);
}

#[test]
fn the_file_tree_opens_with_a_folder_or_from_its_switch() {
    let scratch = Scratch::default();
    scratch.write("work/b.json", level("b"));
    let file = scratch.write("work/a.json", level("a"));
    assert!(Window::open(&[&scratch.path("work"), &file]).shows("b.json"));

    let mut window = Window::open(&[&file]);
    assert!(!window.shows("b.json"));
    window.click("File Tree");
    window.settle();
    assert!(window.shows("b.json"));
}

#[test]
fn each_editor_keeps_its_own_panels_and_sizes_until_its_layout_is_reset() {
    let scratch = Scratch::default();
    let (kind, file) = EDITORS[2];
    let mut window = open_sample(&scratch, kind, file);
    let natural = window.node("Note field").rect();
    window.drag(
        natural.right_center(),
        natural.right_center() + vec2(70.0, 0.0),
    );
    let widened = window.node("Note field").rect().width();
    assert!(widened > natural.width() + 60.0);
    window.press("Ctrl+J");

    let other = scratch.write("a.json", level("a"));
    window.harness.state_mut().open(vec![other]);
    window.settle();
    assert!(!has_bottom_panel(&window) && has(&window, "Inspector"));
    window.press("Ctrl+Alt+B");

    let mut window = restart(window, &scratch);
    assert!(!has(&window, "Inspector"));
    window.click("first-light.json tab");
    assert!(has_bottom_panel(&window) && has(&window, "Inspector"));
    assert_eq!(window.node("Note field").rect().width(), widened);

    window.run_from_palette("Reset Layout");
    assert_eq!(window.node("Note field").rect(), natural);
    window.click("a.json tab");
    assert!(!has(&window, "Inspector"));
}

#[test]
fn plain_text_has_the_whole_window() {
    let scratch = Scratch::default();
    let window = Window::open(&[&scratch.write("notes.txt", "words")]);
    assert!(!has(&window, "Inspector") && !has_bottom_panel(&window));
}

#[test]
fn problems_open_at_a_pause_and_never_under_a_gesture_or_once_closed() {
    let scratch = Scratch::default();
    let file = scratch.write("a.json", level("a"));
    let mut window = Window::with_state_in(&scratch.path(".state"), &[&file]);
    pause(&mut window);
    assert!(!has_bottom_panel(&window));

    let goal = cell(&window, 2, 0);
    window.press("E");
    window.click_at(goal);
    window.settle();
    assert!(!window.app().problems().is_empty() && !has_bottom_panel(&window));
    let floor = cell(&window, 1, 0);
    window.begin_drag(goal, floor);
    window.pass_time(5.0);
    window.frames(2);
    assert!(!has_bottom_panel(&window));
    window.release_at(floor);
    pause(&mut window);
    assert!(has_bottom_panel(&window));
    assert!(cell(&window, 1, 0).distance(floor) < 1.0, "the map stays");

    window.press("Ctrl+Z");
    window.press("Ctrl+Z");
    pause(&mut window);
    assert!(window.shows("No problems found"));
    window.pass_time(5.0);
    assert!(!has_bottom_panel(&window));

    window.press("Ctrl+Y");
    window.save();
    let mut window = restart(window, &scratch);
    assert!(has_bottom_panel(&window), "a faulty file says so at once");
    window.click("Hide Panel");
    let mut window = restart(window, &scratch);
    pause(&mut window);
    assert!(!has_bottom_panel(&window));
    let counts = window.harness.get_by_label_contains(" error").rect();
    window.click_at(counts.center());
    assert!(has_bottom_panel(&window));
}

#[test]
fn the_console_opens_when_a_game_prints() {
    let scratch = Scratch::default();
    let code = "local M = {}\nfunction M:on_start() print('good morning') end\nreturn M\n";
    let mut window = Window::open(&[&scratch.write("game.lua", code)]);
    window.wait_until("the line shows", |window| window.shows("good morning"));
}

#[test]
fn the_one_layout_of_an_earlier_version_goes_to_every_editor() {
    let scratch = Scratch::default();
    scratch.write(
        "state/session.json",
        r#"{"version": 1, "panels": {"hides_files": false, "hides_side": false, "hides_bottom": false,
            "bottom_page": "history", "sizes": {"side-smilie": 500.0, "bottom": 200.0}}}"#,
    );
    let file = scratch.write("a.json", level("a"));
    let window = Window::with_state_in(&scratch.path("state"), &[&file]);
    assert!((window.node("Preview").rect().width() - 500.0).abs() <= 2.0);
    let top = window.node("Hide Panel").rect().top();
    assert!((top - 500.0).abs() <= 4.0, "{top}");
    assert!(!window.shows("No problems found"));
}

#[test]
fn a_levels_layers_are_in_sight_at_720p_even_above_the_bottom_panel() {
    let scratch = Scratch::default();
    let mut window = Window::open(&[&scratch.write("a.json", level("a"))]);
    window.press("Ctrl+J");
    let locks = window.harness.query_all_by_label_contains("Lock ");
    let lowest = locks.map(|lock| lock.rect().bottom()).reduce(f32::max);
    assert!(lowest.unwrap() < window.node("Hide Panel").rect().top());
}

#[test]
fn a_hint_goes_for_good_once_its_deed_is_done_and_can_be_brought_back() {
    let scratch = Scratch::default();
    let file = scratch.write("a.json", level("a"));
    let mut window = Window::with_state_in(&scratch.path(".state"), &[&file]);
    window.press("B");
    let start = cell(&window, 0, 0);
    window.click_at(start);
    assert!(window.shows(BRUSH_HINT));
    window.hold(Modifiers::SHIFT);
    window.click_at(cell(&window, 1, 0));
    window.hold(Modifiers::NONE);
    assert!(!window.shows(BRUSH_HINT));
    assert!(cell(&window, 0, 0).distance(start) < 1.0, "the map stays");

    window.press("E");
    window.click("Hide This Hint");
    window.send(Event::PointerGone);
    assert!(!window.shows("Shift+click erases"));

    window.save();
    let mut window = restart(window, &scratch);
    window.press("B");
    assert!(!window.shows(BRUSH_HINT));
    window.run_from_palette("Show Hints Again");
    assert!(window.shows(BRUSH_HINT));
}
