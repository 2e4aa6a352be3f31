//! What users of Tiled expect of the mouse and the keys, in the real window.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use serde_json::json;
use trowel::level::ui::LevelEditor;

use super::designing::{at, drag, json, open};
use super::level_text;
use crate::support::{Scratch, Window, read};

fn right_drag(window: &mut Window, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) {
    let (from, to) = (at(window, x, y), at(window, to_x, to_y));
    window.move_to(from);
    window.button(from, PointerButton::Secondary, true);
    window.move_to(from.lerp(to, 0.5));
    window.move_to(to);
    window.button(to, PointerButton::Secondary, false);
    window.frames(2);
}

fn click(window: &mut Window, x: i32, y: i32) {
    window.click_at(at(window, x, y));
}

fn space(pressed: bool) -> Event {
    Event::Key {
        key: Key::Space,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn set_space(window: &mut Window, pressed: bool) {
    window.send(space(pressed));
    window.frames(1);
}

#[test]
fn one_cell_is_dragged_and_turned_on_its_way_and_harms_nothing_until_it_is_put_down() {
    let (scratch, mut window) = open("[[1,5,2,3,10]]", "");
    window.press("V");
    click(&mut window, 1, 0);
    window.begin_drag(at(&window, 1, 0), at(&window, 2, 0));
    window.press("Z");
    window.move_to(at(&window, 3, 0));
    window.release_at(at(&window, 3, 0));
    assert_eq!(json(&window)["map"], json!([[1, 0, 2, 6, 10]]));
    assert!(window.shows("Floating"));

    window.save();
    assert_eq!(read(&scratch.path("a.json")), window.text());
    window.press("ArrowRight");
    assert_eq!(json(&window)["map"], json!([[1, 0, 2, 3, 6]]));
    assert!(window.document().is_dirty() && window.document().step_count() == 1);
    window.press("Enter");
    window.press("Escape");
    assert_eq!(json(&window)["map"], json!([[1, 0, 2, 3, 6]]));
    window.press("Ctrl+Z");
    assert_eq!(json(&window)["map"], json!([[1, 5, 2, 3, 10]]));
}

#[test]
fn a_floating_selection_comes_back_after_a_crash_as_one_step() {
    let scratch = Scratch::default();
    let original = level_text("[[1,2,3,3,10]]", "");
    let path = scratch.write("a.json", &original);
    let mut window = Window::with_state_in(&scratch.path("state"), &[&path]);
    window.press("V");
    click(&mut window, 1, 0);
    window.press("ArrowRight");
    window.press("ArrowRight");
    drop(window);
    let mut window = Window::restarted_with_recovery(&scratch.path("state"));
    window.press("Enter");
    window.settle();
    assert_eq!(json(&window)["map"], json!([[1, 0, 3, 2, 10]]));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), original);
}

#[test]
fn a_right_drag_captures_a_stamp_that_lasts_and_serves_other_levels() {
    let scratch = Scratch::default();
    let first = scratch.write("a.json", level_text("[[2,5],[0,0]]", ""));
    let second = scratch.write("b.json", level_text("[[1,1],[0,0]]", ""));
    let start = |path: &Path| Window::with_state_in(&scratch.path("state"), &[path]);
    let mut window = start(&first);
    right_drag(&mut window, [0, 0], [1, 0]);
    assert!(!window.shows("Add Player on Selected Cell"));
    window.press("X");
    click(&mut window, 0, 1);
    assert_eq!(json(&window)["map"], json!([[2, 5], [7, 2]]));
    assert_eq!(json(&window)["players"].as_array().unwrap().len(), 1);
    window.press("Ctrl+4");
    window.save();
    drop(window);

    let mut window = start(&second);
    window.click("Stamp 4: 2 × 1");
    click(&mut window, 0, 1);
    assert_eq!(json(&window)["map"], json!([[1, 1], [7, 2]]));
    let stamp = window.node("Stamp 4: 2 × 1").rect().center();
    window.click_with(PointerButton::Secondary, stamp);
    window.click("Forget Stamp");
    drop(window);
    assert!(!start(&second).shows("Stamp 4"));
}

#[test]
fn shift_and_a_click_draw_a_line_from_the_cell_painted_last() {
    let (_scratch, mut window) = open("[[0,0,0,0],[0,0,0,0],[0,0,0,0]]", "");
    click(&mut window, 0, 0);
    window.hold(Modifiers::SHIFT);
    click(&mut window, 3, 0);
    click(&mut window, 1, 2);
    assert_eq!(
        json(&window)["map"],
        json!([[1, 1, 1, 1], [0, 0, 1, 0], [0, 1, 0, 0]])
    );
    assert_eq!(window.document().steps_done(), 3);
}

#[test]
fn the_turning_keys_act_on_the_brush_and_never_on_the_level_behind_it() {
    let (_scratch, mut window) = open("[[1,2,10]]", "");
    window.press("Z");
    assert!(window.shows("nothing to turn"));
    window.click("Conveyor up (4)");
    for (key, id) in [("Z", 5), ("X", 7), ("Shift+Z", 6), ("Y", 4)] {
        window.press(key);
        assert_eq!(window.editor::<LevelEditor>().brush().id, id);
    }
    assert_eq!(window.document().step_count(), 0);
    window.run_from_palette("flip whole level left");
    assert_eq!(json(&window)["map"], json!([[10, 2, 1]]));
}

#[test]
fn holding_space_pans_and_only_a_tap_plays() {
    let (_scratch, mut window) = open("[[1,0,10]]", "");
    let is_playing = |window: &Window| window.editor::<LevelEditor>().session().is_some();
    let before = at(&window, 1, 0);
    set_space(&mut window, true);
    window.drag(before, before + vec2(80.0, 40.0));
    // The key's last repeat can share a frame with its release.
    window.send_in_one_frame(vec![space(true), space(false)]);
    window.frames(2);
    assert!(at(&window, 1, 0).distance(before + vec2(80.0, 40.0)) < 1.0);
    assert!(!is_playing(&window) && window.document().step_count() == 0);
    set_space(&mut window, true);
    set_space(&mut window, false);
    assert!(is_playing(&window));
}

#[test]
fn backspace_deletes_the_selection_except_in_play() {
    let (_scratch, mut window) = open("[[1,2,3,10]]", "");
    window.press("V");
    click(&mut window, 1, 0);
    window.press("Backspace");
    window.press("Space");
    click(&mut window, 2, 0);
    window.press("Backspace");
    assert_eq!(json(&window)["map"], json!([[1, 0, 3, 10]]));
}

#[test]
fn the_first_painted_switch_does_not_join_a_stamped_group() {
    let data = r#""data":[[null,{"actions":[],"group":[1,true]}]],"#;
    let (_scratch, mut window) = open("[[1,9,1,1],[1,1,1,1]]", data);
    right_drag(&mut window, [1, 0], [2, 0]);
    click(&mut window, 1, 1);
    window.click("Switch that can be pressed");
    click(&mut window, 3, 1);
    let groups = [1, 3].map(|x| json(&window)["data"][1][x]["group"][0].take());
    assert_eq!(groups, [json!(2), json!(3)]);
}

#[test]
fn switches_are_painted_from_the_palette_in_their_groups() {
    let (_scratch, mut window) = open("[[1,1,1,1,1]]", "");
    window.click("Switch that can be pressed");
    drag(&mut window, [1, 0], [4, 0]);
    window.click("Switch that waits its turn");
    click(&mut window, 2, 0);
    window.click("Start a new group");
    click(&mut window, 3, 0);
    window.click("Button or switch (9)");
    click(&mut window, 4, 0);
    assert_eq!(
        [1, 2, 3, 4].map(|x| json(&window)["data"][0][x]["group"].take()),
        [
            json!([1, true]),
            json!([1, false]),
            json!([2, false]),
            json!(null)
        ]
    );
}

#[test]
fn a_wire_does_not_hide_the_state_of_its_switch() {
    let switch = |actions: &str| format!(r#"{{"actions":[{actions}],"group":[1,true]}}"#);
    let wire = r#"{"type":"hologram","data":{"ax":3,"ay":0,"bx":3,"by":0}}"#;
    let data = format!(r#""data":[[null,{}],[null,{}]],"#, switch(wire), switch(""));
    let (_scratch, mut window) = open("[[1,9,1,22],[1,9,1,10]]", &data);
    let [wired, bare] = [0, 1].map(|y| {
        let knob = at(&window, 1, y).lerp(at(&window, 2, y), 0.14);
        window.pixels(egui::Rect::from_center_size(knob, vec2(4.0, 4.0)))
    });
    assert!(wired == bare);
}

#[test]
fn the_hint_covers_no_row_and_the_eraser_names_its_layer() {
    let rows = json!(vec![vec![1; 8]; 30]).to_string();
    let (_scratch, mut window) = open(&rows, r#""decoration":[[1]],"#);
    window.press("E");
    window.click("Erases Decoration");
    click(&mut window, 0, 0);
    assert_eq!(json(&window)["decoration"], json!([[0]]));
    for key in ["C", "Space"] {
        window.press(key);
        let foot = at(&window, 0, 29).lerp(at(&window, 0, 30), 0.5);
        assert!(window.node("Level map").rect().contains(foot));
    }
}

#[test]
fn a_large_stamp_lasts_until_another_takes_its_place() {
    let scratch = Scratch::default();
    let large = scratch.write(
        "a.json",
        level_text(&json!(vec![vec![2; 130]; 130]).to_string(), ""),
    );
    let small = scratch.write("b.json", level_text("[[1,1]]", ""));
    let start = |path: &Path| Window::with_state_in(&scratch.path("state"), &[path]);
    let keep_all_of = |path: &Path| {
        let mut window = start(path);
        window.press("Ctrl+A");
        window.press("Ctrl+2");
    };
    keep_all_of(&small);
    keep_all_of(&large);
    start(&small).wait_until("it is read", |window| window.shows("Stamp 2: 130 × 130"));
    keep_all_of(&small);
    assert!(start(&small).shows("Stamp 2: 2 × 1"));
    assert!(!scratch.path("state/level-stamps/2-large.json").exists());
}

#[test]
fn a_new_stamp_leaves_the_file_of_another_window_or_a_newer_release_alone() {
    let scratch = Scratch::default();
    let newer = scratch.write("state/level-stamps/1.json", r#"{"version": 99}"#);
    let level = scratch.write("a.json", level_text("[[1,2,10]]", ""));
    let mut window = Window::with_state_in(&scratch.path("state"), &[&level]);
    window.press("Ctrl+A");
    window.press("Shift+S");
    assert_eq!(read(&newer), r#"{"version": 99}"#);
    assert!(scratch.path("state/level-stamps/2.json").exists());
}

#[test]
fn a_fill_that_begins_in_the_selection_stays_inside_it() {
    let (_scratch, mut window) = open("[[1,1,1,1,1,1]]", "");
    window.press("V");
    drag(&mut window, [2, 0], [3, 0]);
    window.click("Gem (2)");
    let mut fill = |keys: &[&str], x: i32| {
        for key in keys {
            window.press(key);
        }
        click(&mut window, x, 0);
        let map = json(&window)["map"][0].take();
        window.press("Ctrl+Z");
        map
    };
    assert_eq!(fill(&["G"], 2), json!([1, 1, 2, 2, 1, 1]));
    assert_eq!(fill(&["H"], 3), json!([1, 1, 2, 2, 1, 1]));
    assert_eq!(fill(&["G"], 4), json!([2, 2, 2, 2, 2, 2]));
    assert_eq!(fill(&["Ctrl+Shift+A"], 2), json!([2, 2, 2, 2, 2, 2]));
}

/// The middle half of a cell.
fn middle_of(window: &mut Window, x: i32, y: i32) -> image::RgbaImage {
    let centre = at(window, x, y);
    let side = centre.distance(at(window, x + 1, y)) / 2.0;
    window.pixels(egui::Rect::from_center_size(centre, vec2(side, side)))
}

#[test]
fn neither_a_wire_nor_the_brush_in_play_makes_a_cell_look_like_another() {
    let wire = r#"{"type":"hologram","data":{"ax":2,"ay":0,"bx":3,"by":0}}"#;
    let data = format!(r#""data":[[null,{{"actions":[{wire}],"group":null}}]],"#);
    let (_scratch, mut window) = open("[[1,9,22,22,1],[1,1,1,1,10]]", &data);
    let wired = middle_of(&mut window, 3, 0);
    window.press("W");
    assert!(wired == middle_of(&mut window, 3, 0));

    window.click("Gem (2)");
    window.press("Space");
    window.frames(5);
    let floor = middle_of(&mut window, 2, 1);
    window.move_to(at(&window, 2, 1));
    window.frames(2);
    assert!(floor == middle_of(&mut window, 2, 1));
}
