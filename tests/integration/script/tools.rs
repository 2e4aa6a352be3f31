//! The code editor's help, the debugger, replay and stages, in the real window.

use egui::{Modifiers, Pos2, vec2};
use trowel::script::playback::session::Status;
use trowel::script::ui::{SceneEditor, ScriptEditor};

use super::flows::{colour, field, open, play_on, selected, session};
use crate::support::{Scratch, Window, read};

const GAME: &str = "local STEP = 1
local M = {}
function M:on_update()
  self.n = (self.n or 0) + 1
  if njin.key_pressed('space') then self.sum = (self.sum or 0) + STEP end
end
function M:on_render()
  njin.draw_rect(0, 0, 1280, 720, 0, 0, 1)
end
return M
";

pub fn go_to(window: &mut Window, place: &str) -> Pos2 {
    window.press("Ctrl+G");
    window.frames(2);
    window.type_text(place);
    window.press("Enter");
    window.frames(2);
    window
        .editor::<ScriptEditor>()
        .code()
        .caret_rect()
        .unwrap()
        .center()
}

#[track_caller]
pub fn wait_for(window: &mut Window, name: &str, value: &str) {
    window.wait_until(&format!("{name} is {value}"), |window| {
        field(window, name) == value
    });
}

#[test]
fn completion_signatures_definitions_the_outline_and_folding_work_from_the_keyboard() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    go_to(&mut window, "6:1");
    window.type_text("njin.key_rel");
    window.press("Tab");
    window.type_text("('esc");
    window.press("Enter");
    window.type_text("'");
    window.frames(2);
    assert!(
        window.text().contains("njin.key_released('escape'end")
            && window.shows("njin.key_released(key: Key) -> boolean")
    );
    window.type_text(") ");
    window.settle();
    go_to(&mut window, "5:67");
    window.press("F12");
    window.frames(2);
    assert!(selected(&window) == "STEP" && window.editor::<ScriptEditor>().code().caret() == 6);

    window.press("Ctrl+Shift+L");
    window.frames(3);
    window.press("ArrowDown");
    window.press("Enter");
    window.frames(3);
    assert!(window.shows("line 7, column 1"));
    let unfolded = go_to(&mut window, "7:1");
    go_to(&mut window, "4:3");
    for key in ["Ctrl+Period", "ArrowDown"] {
        window.press(key);
    }
    window.frames(2);
    assert_eq!(
        window.editor::<ScriptEditor>().code().status()[0],
        "line 7, column 23"
    );
    assert_eq!(go_to(&mut window, "7:1").y, unfolded.y - 60.0);
    go_to(&mut window, "5:1");
    assert_eq!(go_to(&mut window, "7:1"), unfolded);
}

#[test]
fn a_dragged_number_and_a_picked_colour_change_the_game_in_one_step_each() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    let zero = go_to(&mut window, "8:35") + vec2(4.0, 0.0);
    window.hold(Modifiers::COMMAND);
    window.begin_drag(zero, zero + vec2(30.0, 0.0));
    window.move_to(zero + vec2(13.0, 0.0));
    window.settle();
    assert_eq!(colour(&mut window), [255, 0, 255, 255]);
    window.release_at(zero + vec2(5.0, 0.0));
    window.hold(Modifiers::NONE);
    assert_eq!(
        (window.text(), window.document().step_count()),
        (GAME.replace("720, 0", "720, 1"), 1)
    );

    window.click("Colour in line 8");
    window.frames(3);
    let patch = window.node("Colour in line 8").rect();
    assert!(
        patch.right() < zero.x - 250.0,
        "the patch is in the gutter, where it covers no code"
    );
    window.drag(
        patch.left_bottom() + vec2(120.0, 150.0),
        patch.left_bottom() + vec2(140.0, 170.0),
    );
    window.press("Escape");
    window.settle();
    assert!(
        window.text().contains("720, 0.")
            && colour(&mut window)[1] > 0
            && window.document().step_count() == 2,
        "{}",
        window.text()
    );
}

#[test]
fn a_breakpoint_stops_the_game_for_stepping_and_the_console() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    go_to(&mut window, "4:1");
    window.press("F9");
    window.wait_until("it stops", |window| {
        session(window).status() == Status::AtBreakpoint
    });
    window.click("Console");
    window.click("Lua prompt");
    window.type_text("self.n, STEP = 1000, 7");
    window.press("Enter");
    window.wait_until("the variables follow", |window| window.shows("STEP = 7"));
    window.press("F10");
    window.wait_until("it has stepped", |window| {
        window.shows("game.lua:5")
            || session(window)
                .stack
                .first()
                .is_some_and(|call| call.place.line == 5)
    });
    window.click("Line 4, if");
    window.type_text("self.n == 1005");
    window.press("Enter");
    window.press("F5");
    window.wait_until("it stops again", |window| {
        session(window).status() == Status::AtBreakpoint
    });
    window.click("Lua prompt");
    window.type_text("self.n");
    window.press("Enter");
    window.wait_until("the console answers", |window| window.shows("= 1005"));
    window.click("Remove breakpoint");
    window.press("F5");
    play_on(&mut window);
}

#[test]
fn a_field_of_self_is_edited_in_the_inspector() {
    let scratch = Scratch::default();
    let (mut window, _) = open(
        &scratch,
        "return { on_start = function(self) self.bag = { 'rope' } end, on_update = function(self) self.first = self.bag[1] end }",
    );
    wait_for(&mut window, "first", "\"rope\"");
    window.click("bag = {…} #1");
    window.click("[1] = \"rope\"");
    window.frames(2);
    window.type_text("6 * 7");
    window.press("Enter");
    wait_for(&mut window, "first", "42");
}

#[test]
fn the_same_input_plays_out_under_new_code() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    window.press("F6");
    for sum in ["1", "2"] {
        window.press("Space");
        wait_for(&mut window, "sum", sum);
    }
    play_on(&mut window);
    window.press("Escape");
    window.press("Shift+F7");
    window.settle();
    let [frame, length] = session(&window).tape_position();
    go_to(&mut window, "1:15");
    window.type_text("0");
    window.settle();
    assert_eq!(
        (field(&window, "sum"), field(&window, "n"), frame + 1),
        ("20".into(), frame.to_string(), length)
    );

    let tape = window.node("Recorded input").rect();
    window.click_at(tape.left_center());
    window.settle();
    assert_eq!([field(&window, "sum"), field(&window, "n")], ["", "1"]);
    window.press("F5");
    wait_for(&mut window, "sum", "20");
}

#[test]
fn modules_reload_from_disk_and_from_their_own_tab() {
    let scratch = Scratch::default();
    scratch.write("lib/tune.lua", "return 1");
    let (mut window, _) = open(
        &scratch,
        "local tune = require 'lib.tune'\nreturn { on_update = function(self) self.tune = tune end }",
    );
    wait_for(&mut window, "tune", "1");
    scratch.write("lib/tune.lua", "return 2");
    wait_for(&mut window, "tune", "2");
    window.run_from_palette("Open by Path");
    window.enter_path(&scratch.path("lib/tune.lua"));
    go_to(&mut window, "1:9");
    window.type_text("5");
    window.settle();
    window.press("Ctrl+Tab");
    wait_for(&mut window, "tune", "25");
}

#[test]
fn a_stand_in_is_one_click_and_the_stage_becomes_a_scene_that_shares_the_game() {
    let scratch = Scratch::default();
    let (mut window, _) = open(
        &scratch,
        "return { on_update = function(self) self.score = game.score() self.on = njin.platformer(self.entity).grounded self.lives = lives end }",
    );
    window.wait_until("the fix is offered", |window| {
        window.shows("Add a stand-in for game.score")
    });
    window.click("Add a stand-in for game.score");
    wait_for(&mut window, "score", "0");
    window.run_from_palette("Save Stage as Scene");
    window.enter_path(&scratch.path("game.scene"));
    assert!(read(&scratch.path("game.scene")).contains("\"game.score\""));
    window.wait_until("it runs there", |window| {
        window.editor::<SceneEditor>().session().frame_count() > 30
    });
    window.press("Ctrl+Tab");
    assert!(session(&window).frame_count() > 30);
    window.settle();
    window.click("Add a stand-in for lives");
    window.settle();
    assert!(window.document().is_dirty() && window.text().contains("\"lives\": 1"));
    window.press("Ctrl+Tab");
    wait_for(&mut window, "lives", "1");
}

#[test]
fn io_is_allowed_for_a_root_without_touching_it() {
    let scratch = Scratch::default();
    let (mut window, _) = open(
        &scratch,
        "return { on_start = function(self) self.io = type(io) end }",
    );
    wait_for(&mut window, "io", "\"nil\"");
    window.run_from_palette("Allow File Access");
    wait_for(&mut window, "io", "\"table\"");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn keys_meant_for_the_game_never_reach_the_code_at_a_breakpoint() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    go_to(&mut window, "4:1");
    for key in ["F6", "F9"] {
        window.press(key);
    }
    window.wait_until("it stops", |window| {
        session(window).status() == Status::AtBreakpoint
    });
    window.frames(3);
    window.type_text(" ");
    for key in ["F9", "F5"] {
        window.press(key);
    }
    window.frames(2);
    window.press("Space");
    wait_for(&mut window, "sum", "1");
    assert_eq!(window.text(), GAME);
}

#[test]
fn a_definition_asked_for_behind_the_game_is_sought_in_the_text_as_it_is_by_then() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, "return {}\n");
    go_to(&mut window, "2:1");
    window.type_text("-- a line that is much longer than all the rest");
    for keys in ["F4", "F12", "Ctrl+Z", "F4"] {
        window.press(keys);
    }
    window.settle();
    assert_eq!(
        (
            window.text().as_str(),
            window.editor::<ScriptEditor>().code().caret()
        ),
        ("return {}\n", 10)
    );
}
