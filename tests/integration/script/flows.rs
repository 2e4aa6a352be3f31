use std::path::PathBuf;

use egui::{Event, ImeEvent, Key, Modifiers, Rect, Vec2, vec2};
use trowel::document::{Place, Severity};
use trowel::script::playback::session::{Session, Status};
use trowel::script::ui::ScriptEditor;
use trowel::widgets::editor::Editor;

use crate::support::{Scratch, Window, difference, read};

const GAME: &str = "local RED = 0\r
local M = {}\r
function M:on_start() self.save_id, self.ticks, self.jumps, self.token = 'game', 0, 0, njin.random() end\r
function M:on_update()\r
  self.ticks, self.axis, self.mouse = self.ticks + 1, njin.axis('move'), njin.mouse_pos().x // 320\r
  if njin.action_pressed('jump') then self.jumps = self.jumps + 1 end\r
end\r
function M:on_render() njin.draw_rect(0, 0, 1280, 720, RED, 0, 1) end\r
return M\r
";
const BLUE: [u8; 4] = [0, 0, 255, 255];
const PINK: [u8; 4] = [255, 0, 255, 255];

pub fn open(scratch: &Scratch, code: &str) -> (Window, PathBuf) {
    let path = scratch.write("game.lua", code);
    let mut window = Window::open(&[&path]);
    window.wait_until("the game starts", |window| {
        session(window).status() != Status::Starting
    });
    (window, path)
}

pub fn session(window: &Window) -> std::cell::Ref<'_, Session> {
    window.editor::<ScriptEditor>().session()
}

pub fn field(window: &Window, name: &str) -> String {
    let session = session(window);
    let fields = session
        .inspection
        .chosen
        .iter()
        .flat_map(|entity| &entity.fields);
    fields
        .filter(|field| field.name == name)
        .map(|field| field.value.clone())
        .collect()
}

pub fn colour(window: &mut Window) -> [u8; 4] {
    window.pixels(Rect::from_center_size(
        window.node("Game").rect().center(),
        Vec2::splat(2.0),
    ))[(0, 0)]
        .0
}

pub fn play_on(window: &mut Window) {
    let target = session(window).frame_count() + 5;
    window.wait_until("the game moves on", |window| {
        session(window).frame_count() >= target
    });
}

fn click_end_of_first_line(window: &mut Window) {
    window.click_at(window.node("Lua code").rect().right_top() + vec2(-60.0, 12.0));
}

fn problem_lines(window: &Window) -> Vec<(&'static str, usize)> {
    let line = |place: &Place| {
        if let Place::Text { line, .. } = place {
            *line
        } else {
            0
        }
    };
    window
        .editor::<ScriptEditor>()
        .live_problems()
        .iter()
        .filter(|problem| problem.severity == Severity::Error)
        .map(|problem| (problem.code, line(&problem.place)))
        .collect()
}

pub fn selected(window: &Window) -> String {
    window.text()[window.editor::<ScriptEditor>().code().selection()].to_owned()
}

#[test]
fn typing_changes_the_running_game_and_undo_and_save_give_the_file_back() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, GAME);
    let token = field(&window, "token");
    assert_eq!(colour(&mut window), BLUE);

    click_end_of_first_line(&mut window);
    window.type_text("1");
    window.settle();
    assert_eq!((colour(&mut window), read(&path).as_str()), (PINK, GAME));
    window.save();
    assert_eq!(difference(GAME, &read(&path)), ("", "1"));

    window.press("Ctrl+Z");
    window.save();
    assert_eq!((colour(&mut window), read(&path).as_str()), (BLUE, GAME));
    assert!(
        window.shows(&format!("token = {token}")),
        "self is kept, and the inspector shows it"
    );
}

#[test]
fn a_save_from_another_editor_reloads_the_game_and_keeps_self() {
    let scratch = Scratch::default();
    let (mut window, path) = open(&scratch, GAME);
    let token = field(&window, "token");
    let changed = GAME.replace("RED = 0", "RED = 1").replace(
        "return M",
        "function M:on_reload() self.seen = true end return M",
    );
    std::fs::rename(scratch.write("game.tmp", changed), &path).unwrap();
    window.wait_until("on_reload has run", |window| {
        field(window, "seen") == "true"
    });
    assert_eq!(
        (colour(&mut window), field(&window, "token")),
        (PINK, token)
    );
}

#[test]
fn an_error_shows_at_its_line_while_the_old_code_runs_on() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    click_end_of_first_line(&mut window);
    window.type_text("1 +");
    window.settle();
    assert_eq!(problem_lines(&window), [("lua-syntax", 2)]);
    window.wait_until("the panel opens", |window| window.shows("Problems (1)"));

    window.type_text(" missing");
    window.settle();
    assert_eq!(problem_lines(&window), [("lua-runtime", 1)]);
    assert!(window.shows(
        "line 1, column 1: attempt to perform arithmetic on a nil value (global 'missing')"
    ));
    play_on(&mut window);
    assert_eq!(colour(&mut window), BLUE);

    for _ in 0.." + missing".len() {
        window.press("Backspace");
    }
    window.settle();
    assert_eq!(
        (problem_lines(&window), colour(&mut window)),
        (Vec::new(), PINK)
    );
}

#[test]
fn nothing_reloads_while_an_input_method_is_composing() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    click_end_of_first_line(&mut window);
    window.type_text("1 --");
    window.send(Event::Ime(ImeEvent::Preedit {
        text: "hao".into(),
        active_range_chars: None,
    }));
    window.frames(40);
    play_on(&mut window);
    assert_eq!(colour(&mut window), BLUE);
    window.send(Event::Ime(ImeEvent::Commit("好".into())));
    window.settle();
    assert_eq!(colour(&mut window), PINK);
}

#[test]
fn keys_reach_the_game_only_between_a_click_on_it_and_escape() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    window.press("Space");
    let game = window.node("Game").rect();
    window.click_at(game.lerp_inside(vec2(0.9, 0.5)));
    assert!(window.shows("Keys go to the game"));
    window.press("Space");
    let key = Key::ArrowLeft;
    let modifiers = Modifiers::NONE;
    window.send(Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.wait_until("the arrow is held", |window| field(window, "axis") == "-1");
    assert_eq!(
        [field(&window, "jumps"), field(&window, "mouse")],
        ["1", "3"]
    );

    window.press("Escape");
    window.wait_until("the arrow is let go", |window| field(window, "axis") == "0");
    assert!(window.editor::<ScriptEditor>().code().has_focus() && window.text() == GAME);
    window.press("F6");
    assert!(window.shows("Keys go to the game"));
    window.press("F6");
    assert!(!window.shows("Keys go to the game"));
}

#[test]
fn the_game_pauses_steps_restarts_and_goes_back_to_a_saved_state() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    let ticks_after = |window: &mut Window, button| {
        window.click(button);
        window.settle();
        field(window, "ticks").parse::<u64>().unwrap()
    };
    play_on(&mut window);
    let paused = ticks_after(&mut window, "Pause");
    assert_eq!(ticks_after(&mut window, "Save Game State"), paused);
    window.wait_until("the state is saved", |window| {
        session(window).saved_state().is_some()
    });
    assert_eq!(ticks_after(&mut window, "Step One Frame"), paused + 1);
    assert_eq!(ticks_after(&mut window, "Restart"), 1);
    assert_eq!(ticks_after(&mut window, "Load Game State"), paused);
    window.click("Play");
    play_on(&mut window);
}

#[test]
fn a_hidden_tab_rests() {
    let scratch = Scratch::default();
    let (mut window, _) = open(&scratch, GAME);
    let before = session(&window).frame_count();
    window.run_from_palette("New Script");
    // The window's own frames up to here and in coming back, each of which may have asked for one
    // of the game's.
    let frames_in_view = 16;
    window.wait_until("the other game has run a while", |window| {
        session(window).frame_count() > 40
    });
    window.press("Ctrl+Tab");
    assert_eq!(window.text(), GAME);
    assert!(session(&window).frame_count() <= before + frames_in_view);
}

#[test]
fn a_console_line_leads_to_its_place_even_in_a_module() {
    let scratch = Scratch::default();
    scratch.write("helper.lua", "\n\nprint('from the module')\nreturn {}");
    let (mut window, _) = open(
        &scratch,
        "require 'helper'\n  print('from the class')\nreturn {}",
    );
    window.click("Console");
    window.click("from the class");
    assert_eq!(selected(&window), "print('from the class')");
    window.click("from the module");
    window.settle();
    assert_eq!(selected(&window), "print('from the module')");
}

#[test]
fn a_script_that_cannot_be_interrupted_is_reported_and_mending_it_resumes_the_preview() {
    let scratch = Scratch::default();
    let stuck = GAME.replace(
        "on_update()",
        "on_update() local _ = RED == 0 and ('a'):rep(99):find(('a*'):rep(30) .. 'b')",
    );
    let (mut window, _) = open(&scratch, &stuck);
    assert_eq!(
        (session(&window).status(), problem_lines(&window)),
        (Status::Stopped, vec![("lua-time-limit", 4)])
    );
    click_end_of_first_line(&mut window);
    window.type_text("1");
    window.settle();
    assert_eq!(
        (problem_lines(&window), colour(&mut window)),
        (Vec::new(), PINK)
    );
}
