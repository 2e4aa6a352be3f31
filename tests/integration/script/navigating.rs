//! Completion, references, renaming and going back, in the real window.

use trowel::script::ui::ScriptEditor;
use trowel::widgets::editor::Editor;

use super::flows::{open, selected};
use super::knowing::STATE;
use super::tools::go_to;
use crate::support::{Scratch, Window, read};

const GAME: &str = "local State = require('state')
local M = {}
function M:on_start()
  local bonus = State.score

  self.score = State.add(bonus)
end
return M
";
const HUD: &str =
    "\u{feff}-- The score.\r\nreturn function() return require('state').score end\r\n";

fn open_game(scratch: &Scratch, code: &str) -> Window {
    scratch.write("state.lua", STATE);
    scratch.write("hud.lua", HUD);
    scratch.write("sounds/big jump.wav", "");
    let (mut window, _) = open(scratch, code);
    window.settle();
    window
}

fn press_and_settle(window: &mut Window, keys: &str) {
    window.press(keys);
    window.settle();
    window.frames(2);
}

fn type_and_settle(window: &mut Window, text: &str) {
    window.type_text(text);
    window.settle();
    window.frames(2);
}

fn lint_codes(window: &Window) -> Vec<&'static str> {
    let problems = window.editor::<ScriptEditor>().live_problems().iter();
    let lints = problems.filter(|problem| problem.code != "lua-syntax");
    lints.map(|problem| problem.code).collect()
}

#[test]
fn a_module_and_a_path_are_completed_from_a_few_of_their_letters() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "5:1");
    type_and_settle(&mut window, "State.");
    assert!(window.shows("enemies"));
    window.press("ArrowUp");
    window.frames(2);
    assert!(window.shows("Adds to the score."));
    type_and_settle(&mut window, "lvs");
    window.press("Tab");
    type_and_settle(&mut window, " = njin.sound_load('sounds/bj");
    window.press("Enter");
    let text = window.text();
    assert!(
        text.contains("\nState.lives = njin.sound_load('sounds/big jump.wav"),
        "{text}"
    );
}

#[test]
fn a_definition_in_another_file_is_visited_and_left_again() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "6:23");
    let caret = window.editor::<ScriptEditor>().code().caret();
    press_and_settle(&mut window, "F12");
    assert_eq!(
        (window.text(), selected(&window)),
        (STATE.into(), "add".into())
    );
    press_and_settle(&mut window, "Alt+ArrowLeft");
    assert_eq!(
        (
            window.text(),
            window.editor::<ScriptEditor>().code().caret()
        ),
        (GAME.into(), caret)
    );
    window.click("Go Forward");
    window.settle();
    assert_eq!(window.text(), STATE);
}

#[test]
fn references_are_listed_and_still_found_after_an_edit() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "4:24");
    press_and_settle(&mut window, "Shift+F12");
    assert!(window.shows("score: 6 places in 3 files"));
    window.click("hud.lua, line 2, column 43: return function() return require('state').score end");
    window.settle();
    assert_eq!(window.text(), HUD);
    press_and_settle(&mut window, "Ctrl+F12");
    window.press("Ctrl+Home");
    type_and_settle(&mut window, "  ");
    window.click("game.lua, line 4, column 23: local bonus = State.score");
    window.settle();
    assert_eq!(selected(&window), "score");
}

#[test]
fn a_local_is_renamed_as_one_undo_step_unless_the_name_is_taken() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "4:10");
    press_and_settle(&mut window, "F2");
    window.type_text("State");
    window.press("Enter");
    assert!(window.shows("State already means something else") && window.text() == GAME);
    window.type_text("ful");
    press_and_settle(&mut window, "Enter");
    assert_eq!(window.text(), GAME.replace("bonus", "Stateful"));
    window.press("Ctrl+Z");
    assert_eq!(window.text(), GAME);
}

#[test]
fn a_field_is_renamed_in_every_file_after_a_review() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "4:24");
    for answer in ["Escape", "Enter"] {
        assert_eq!(
            (window.text(), read(&scratch.path("hud.lua"))),
            (GAME.into(), HUD.into())
        );
        press_and_settle(&mut window, "F2");
        window.type_text("total");
        assert!(window.shows("Changes 6 places in 3 files."));
        press_and_settle(&mut window, "Enter");
        assert!(window.shows("Rename score to total"));
        press_and_settle(&mut window, answer);
        window.frames(3);
        assert!(window.editor::<ScriptEditor>().code().has_focus());
    }
    window.settle();
    assert_eq!(
        ["game.lua", "hud.lua", "state.lua"].map(|name| read(&scratch.path(name))),
        [
            GAME.replace("State.score", "State.total"),
            HUD.replace(".score", ".total"),
            STATE
                .replace(".score", ".total")
                .replace("score = 0", "total = 0"),
        ]
    );
}

#[test]
fn a_rename_changes_nothing_if_one_of_its_files_has_changed_meanwhile() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "4:24");
    press_and_settle(&mut window, "F2");
    window.type_text("total");
    scratch.write("hud.lua", "return 1");
    press_and_settle(&mut window, "Enter");
    assert!(window.shows("hud.lua: It has changed meanwhile"));
    press_and_settle(&mut window, "Enter");
    assert_eq!(
        (window.text(), read(&scratch.path("state.lua"))),
        (GAME.into(), STATE.into())
    );
}

#[test]
fn lints_outlast_a_broken_line_and_their_fixes_can_be_undone() {
    let scratch = Scratch::default();
    let sound = GAME.replace("\n\n", "\n  load('return math.pi', nil, \"t\", _G)\n\n");
    let faulty = format!(
        "\u{feff}{}",
        sound
            .replace("local bonus", "bonus")
            .replace(", nil, \"t\", _G", "")
    );
    let mut window = open_game(&scratch, &faulty);
    let all = ["lua-bom", "lua-stray-global", "lua-load-without-globals"];
    assert_eq!(lint_codes(&window), all);
    go_to(&mut window, "6:1");
    type_and_settle(&mut window, "if 1 > ");
    assert_eq!(lint_codes(&window), all);
    press_and_settle(&mut window, "Ctrl+Z");
    for fix in ["Remove the BOM", "Make it local", "Pass _G"] {
        window.click(fix);
        window.settle();
    }
    assert_eq!((window.text(), lint_codes(&window)), (sound, vec![]));
    for _ in 0..3 {
        window.press("Ctrl+Z");
    }
    assert_eq!(window.text(), faulty);
}

#[test]
fn callbacks_are_offered_after_several_lines_that_arrive_in_one_frame() {
    let scratch = Scratch::default();
    let mut window = open_game(&scratch, GAME);
    go_to(&mut window, "7:4");
    let space = egui::Event::Key {
        key: egui::Key::Space,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    let letters = "\n\nfunction M:on_r".chars();
    let texts = letters.map(|letter| egui::Event::Text(letter.into()));
    window.send_in_one_frame(std::iter::once(space).chain(texts).collect());
    window.settle();
    window.frames(2);
    window.press("Tab");
    assert!(window.text().contains("M:on_render()"), "{}", window.text());
}
