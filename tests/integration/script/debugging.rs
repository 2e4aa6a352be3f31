//! Restarts, errors, watches, hints and lasting breakpoints, in the real window.

use egui::{PointerButton, vec2};
use trowel::script::playback::session::Status;
use trowel::script::ui::SceneEditor;

use super::flows::{field, open, play_on, session};
use super::tools::{go_to, wait_for};
use crate::support::{Scratch, Window};

const GAME: &str = "local state = require 'state'
local M = { speed = 4 }
function M:on_start()
  self.lives = 3
end
function M:on_update()
  self.n, self.speed_now = (self.n or 0) + 1, self.speed
  if njin.key_pressed('space') then state.add(1) end
  self.score = state.score
end
return M
";
const STATE: &str = "local S = { score = 0, worth = 10 }
function S.add(count)
  S.score = S.score + count * S.worth
end
return S
";

fn open_game() -> (Scratch, Window) {
    let scratch = Scratch::default();
    scratch.write("state.lua", STATE);
    let (window, _) = open(&scratch, GAME);
    (scratch, window)
}

fn press_space_in_game(window: &mut Window) {
    for key in ["F6", "Space"] {
        window.press(key);
    }
}

#[track_caller]
fn wait_to_show(window: &mut Window, text: &str) {
    window.wait_until(text, |window| window.shows(text));
}

#[track_caller]
fn wait_for_stop(window: &mut Window) -> String {
    window.wait_until("it stops", |window| {
        session(window).status() == Status::AtBreakpoint
    });
    window.settle();
    session(window).stack[0].place.to_string()
}

/// For a row of the inspector, which may be out of view.
fn click_row(window: &mut Window, label: &str) {
    wait_to_show(window, label);
    window.node(label).scroll_to_me();
    window.frames(30);
    window.click(label);
}

#[test]
fn an_edit_of_on_start_offers_a_restart_that_comes_back_to_the_same_frame() {
    let (_scratch, mut window) = open_game();
    press_space_in_game(&mut window);
    wait_for(&mut window, "score", "10");
    window.press("Escape");
    window.press("Shift+F5");
    window.settle();
    let frame = field(&window, "n");
    assert!(!window.shows("Restart and Replay"));

    go_to(&mut window, "4:17");
    window.type_text("0");
    wait_to_show(&mut window, "“on_start” ran before you changed it");
    assert!(window.shows("needs a restart") && field(&window, "lives") == "3");
    window.click("Restart and Replay to This Frame");
    wait_for(&mut window, "lives", "30");
    window.settle();
    assert_eq!(field(&window, "n"), frame);
    assert_eq!(session(&window).status(), Status::Paused);
    assert!(field(&window, "score") == "10" && !window.shows("ran before"));

    go_to(&mut window, "4:17");
    window.type_text("1");
    wait_to_show(&mut window, "ran before");
    window.click("Play on as it is");
    assert!(!window.shows("ran before") && window.shows("needs a restart"));
}

#[test]
fn a_sound_that_on_start_missed_is_in_the_game_once_it_is_supplied() {
    let scratch = Scratch::default();
    let code =
        "return { on_start = function(self) self.sound = njin.sound_load('sounds/a.wav') end,
        on_update = function(self) self.jumped = self.jumped or njin.key_pressed('space') end }";
    let (mut window, _) = open(&scratch, code);
    press_space_in_game(&mut window);
    wait_for(&mut window, "jumped", "true");
    assert_eq!(field(&window, "sound"), "0");
    let coin = include_bytes!("../../../assets/samples/script/sounds/coin.wav");
    scratch.write("sounds/a.wav", coin);
    wait_for(&mut window, "sound", "1");
    assert_eq!(field(&window, "jumped"), "true");
    play_on(&mut window);
}

#[test]
fn the_game_stops_at_an_error_and_goes_on_with_the_mended_code() {
    let scratch = Scratch::default();
    let code = "return { on_update = function(self)\n  local foe = nil\n  self.hp = foe.hp\nend }";
    let (mut window, _) = open(&scratch, code);
    play_on(&mut window);
    window.click("Stop on Errors");
    assert_eq!(wait_for_stop(&mut window), "game.lua:3");
    assert!(window.shows("At an error") && window.shows("foe = nil"));
    go_to(&mut window, "2:18");
    window.type_text(" or { hp = 7 }");
    window.press("F5");
    wait_for(&mut window, "hp", "7");
}

#[test]
fn a_value_shows_under_the_pointer_while_playing_and_at_a_breakpoint() {
    let (_scratch, mut window) = open_game();
    let lives = go_to(&mut window, "4:10");
    window.move_to(lives + vec2(2.0, 0.0));
    wait_to_show(&mut window, "self.lives = 3");

    window.send(egui::Event::PointerGone);
    go_to(&mut window, "9:1");
    window.press("F9");
    wait_for_stop(&mut window);
    let state = go_to(&mut window, "9:18");
    window.move_to(state + vec2(2.0, 0.0));
    wait_to_show(&mut window, "state = {\n  score = 0\n  worth = 10");
}

#[test]
fn watches_are_added_from_the_code_typed_edited_and_removed() {
    let (_scratch, mut window) = open_game();
    go_to(&mut window, "9:24");
    window.press("Shift+F9");
    wait_to_show(&mut window, "state.score = 0");
    press_space_in_game(&mut window);
    wait_to_show(&mut window, "state.score = 10");
    window.press("Escape");

    window.click("Add Watch");
    window.frames(2);
    window.type_text("self.lives * 2");
    window.press("Enter");
    click_row(&mut window, "self.lives * 2 = 6");
    window.frames(2);
    window.type_text("self.lives * 3");
    window.press("Enter");
    wait_to_show(&mut window, "self.lives * 3 = 9");
    let row = window.node("state.score = 10").rect();
    window.click_with(
        PointerButton::Secondary,
        row.left_center() + vec2(30.0, 0.0),
    );
    window.click("Remove Watch");
    window.settle();
    assert!(!window.shows("state.score =") && !window.shows("* 2 ="));
    assert_eq!(window.text(), GAME);
}

#[test]
fn a_default_and_a_modules_value_are_edited_in_the_inspector() {
    let (_scratch, mut window) = open_game();
    let set = |window: &mut Window, row, value| {
        click_row(window, row);
        window.frames(2);
        window.type_text(value);
        window.press("Enter");
    };
    set(&mut window, "speed = 4", "6");
    wait_for(&mut window, "speed_now", "6");
    assert_eq!(field(&window, "speed"), "", "it is still the class's");
    click_row(&mut window, "state");
    wait_to_show(&mut window, "worth = 10");
    set(&mut window, "worth = 10", "7");
    press_space_in_game(&mut window);
    wait_for(&mut window, "score", "7");
}

#[test]
fn breakpoints_and_watches_outlast_their_tab_the_window_and_an_outside_edit() {
    let scratch = Scratch::default();
    let (game, state) = (scratch.write("g/game.lua", GAME), scratch.path("state"));
    let module = scratch.write("g/state.lua", STATE);
    let mut window = Window::with_state_in(&state, &[&module]);
    go_to(&mut window, "3:6");
    for key in ["F9", "Shift+F9", "Ctrl+W"] {
        window.press(key);
    }
    window.settle();
    drop(window);

    scratch.write("g/state.lua", format!("-- Two more\n-- lines.\n{STATE}"));
    let mut window = Window::with_state_in(&state, &[&game]);
    wait_to_show(&mut window, "S.score = 0");
    assert!(window.shows("state.lua:3, if"));
    press_space_in_game(&mut window);
    window.wait_until("the module is opened at its line", |window| {
        window.app().document().is_some() && window.text().starts_with("-- Two more")
    });
    wait_to_show(&mut window, "Line 5, if");
    window.run_from_palette("Remove All Breakpoints");
    window.settle();
    assert!(!window.shows(", if"));
    assert_eq!(std::fs::read_dir(scratch.path("g")).unwrap().count(), 2);
}

#[test]
fn the_game_starts_in_the_chosen_scene_from_then_on() {
    let scratch = Scratch::default();
    let scene = r#"{"trowel_scene": 1, "scenes": ["menu", "cave"], "entities": []}"#;
    let mut window = Window::open(&[&scratch.write("a.scene", scene)]);
    let scene_of = |window: &Window| {
        let session = window.editor::<SceneEditor>().session();
        session.inspection.scene.clone()
    };
    window.wait_until("it runs", |window| scene_of(window) == "menu");
    click_row(&mut window, "Starts in");
    window.click("cave");
    window.wait_until("it is in the cave", |window| scene_of(window) == "cave");
    window.press("Ctrl+R");
    window.settle();
    assert!(scene_of(&window) == "cave" && !window.document().is_dirty());
    window.run_from_palette("Start in the Current Scene");
    window.wait_until("it is where the canvas is", |window| {
        scene_of(window) == "menu"
    });
}

#[test]
fn a_new_module_joins_the_scene_as_soon_as_one_of_its_scripts_requires_it() {
    let scratch = Scratch::default();
    let module = scratch.write("state.lua", STATE);
    let hero = scratch.write(
        "hero.lua",
        "\nreturn { on_start = function(self) self.who = 'hero' end }",
    );
    scratch.write(
        "main.scene",
        r#"{"trowel_scene": 1, "entities": [{"script": {"path": "hero.lua"}}]}"#,
    );
    let mut window = Window::open(&[&module, &hero]);
    window.settle();
    window.click("state.lua tab");
    window.settle();
    assert_eq!(field(&window, "who"), "");

    window.click("hero.lua tab");
    wait_for(&mut window, "who", "\"hero\"");
    go_to(&mut window, "1:1");
    window.type_text("require 'state'");
    window.wait_until("it is required", |window| {
        session(window).used_files.contains(&"state.lua".to_owned())
    });
    window.click("state.lua tab");
    wait_for(&mut window, "who", "\"hero\"");
}

#[test]
fn a_watch_that_is_added_at_a_breakpoint_comes_into_view() {
    let scratch = Scratch::default();
    let locals = (0..40).map(|number| format!("local v{number} = {number} "));
    let locals: String = locals.collect();
    let code = format!("return {{ on_update = function(self) {locals}\n  self.sum = v7\nend }}");
    let (mut window, _) = open(&scratch, &code);
    go_to(&mut window, "2:1");
    window.press("F9");
    wait_for_stop(&mut window);
    go_to(&mut window, "2:10");
    window.press("Shift+F9");
    wait_to_show(&mut window, "self.sum = ");
    window.frames(60);
    let (heading, stack) = (window.node("Watches").rect(), window.node("Stack").rect());
    let inspector = window.node("Inspector").rect();
    assert!(stack.top() < inspector.top() && inspector.top() < heading.top());
}
