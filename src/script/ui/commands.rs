//! The Script menu.

use crate::commands::{Command, Menu};
use crate::widgets::code_editor::commands::{EDITING, NAVIGATION};
use crate::widgets::icons;

pub static NEW: Command = Command::new("script-new", icons::ICON_CODE.codepoint, &[]);
pub static PLAY: Command = Command::new("script-play", icons::ICON_PLAY_ARROW.codepoint, &["F5"]);
pub static PAUSE: Command = Command::new("script-pause", icons::ICON_PAUSE.codepoint, &["Shift+F5"]);
pub static STEP: Command = Command::new("script-step", icons::ICON_SKIP_NEXT.codepoint, &["F7"]);
pub static RESTART: Command = Command::new("script-restart", icons::ICON_REPLAY.codepoint, &["Ctrl+R"]);
pub static CAPTURE: Command = Command::new("script-capture", icons::ICON_KEYBOARD.codepoint, &["F6"]);
pub static SAVE_STATE: Command = Command::new("script-save-state", icons::ICON_BOOKMARK_ADD.codepoint, &["Shift+F8"]);
pub static LOAD_STATE: Command = Command::new("script-load-state", icons::ICON_HISTORY.codepoint, &["F8"]);
pub static COPY_STATE: Command = Command::new("script-copy-state", icons::ICON_DATA_OBJECT.codepoint, &[]);
pub static CLEAR_CONSOLE: Command = Command::new("script-clear-console", icons::ICON_DELETE_SWEEP.codepoint, &[]);

pub static TRANSPORT: &[&Command] = &[&PLAY, &PAUSE, &STEP, &RESTART];

pub static MENU: Menu = Menu {
    title: "script-menu",
    sections: &[TRANSPORT, &[&CAPTURE, &SAVE_STATE, &LOAD_STATE, &COPY_STATE, &CLEAR_CONSOLE], NAVIGATION, EDITING],
};
