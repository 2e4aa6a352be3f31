//! The shell's own commands, and the registry that joins them with the editors'.

use super::{automation, kinds, project};
use crate::commands::{Command, Menu};
use crate::widgets::editor::{ClipboardCommand, EditorKind};
use crate::widgets::icons::*;

pub static NEW: Command = Command::new("new", ICON_NOTE_ADD.codepoint, &["Ctrl+N"]);
pub static OPEN: Command = Command::new("open", ICON_FILE_OPEN.codepoint, &["Ctrl+O"]);
pub static OPEN_FOLDER: Command = Command::new("open-folder", ICON_FOLDER_OPEN.codepoint, &[]);
pub static OPEN_BY_PATH: Command =
    Command::new("open-by-path", ICON_KEYBOARD.codepoint, &["Ctrl+Shift+O"]);
pub static SAVE: Command = Command::new("save", ICON_SAVE.codepoint, &["Ctrl+S"]);
pub static SAVE_AS: Command = Command::new("save-as", ICON_SAVE_AS.codepoint, &["Ctrl+Shift+S"]);
pub static SAVE_ALL: Command = Command::new("save-all", "", &["Ctrl+Alt+S"]);
pub static EARLIER_VERSIONS: Command =
    Command::new("earlier-versions", ICON_MANAGE_HISTORY.codepoint, &[]);
pub static CLOSE_TAB: Command = Command::new("close-tab", ICON_CLOSE.codepoint, &["Ctrl+W"]);
pub static CLOSE_OTHER_TABS: Command = Command::new("close-other-tabs", "", &[]);
pub static REOPEN_TAB: Command = Command::new("reopen-tab", "", &["Ctrl+Shift+T"]);
pub static SETTINGS: Command = Command::new("settings", ICON_SETTINGS.codepoint, &["Ctrl+Comma"]);
pub static QUIT: Command = Command::new("quit", "", &["Ctrl+Q"]);

pub static UNDO: Command = Command::new("undo", ICON_UNDO.codepoint, &["Ctrl+Z"]);
pub static REDO: Command = Command::new("redo", ICON_REDO.codepoint, &["Ctrl+Shift+Z", "Ctrl+Y"]);

pub static PALETTE: Command = Command::new(
    "palette",
    ICON_SEARCH.codepoint,
    &["Ctrl+P", "Ctrl+Shift+P", "F1"],
);
pub static SHOW_FILES: Command =
    Command::new("show-files", ICON_DOCK_TO_RIGHT.codepoint, &["Ctrl+B"]);
pub static SHOW_BOTTOM: Command =
    Command::new("show-bottom", ICON_DOCK_TO_BOTTOM.codepoint, &["Ctrl+J"]);
pub static SHOW_SIDE: Command =
    Command::new("show-side", ICON_DOCK_TO_LEFT.codepoint, &["Ctrl+Alt+B"]);
pub static SHOW_PROBLEMS: Command =
    Command::new("show-problems", ICON_WARNING.codepoint, &["Ctrl+Alt+P"]);
pub static SHOW_HISTORY: Command =
    Command::new("show-history", ICON_HISTORY.codepoint, &["Ctrl+Alt+H"]);
pub static NEXT_TAB: Command = Command::new("next-tab", "", &["Ctrl+Tab", "Ctrl+PageDown"]);
pub static PREVIOUS_TAB: Command =
    Command::new("previous-tab", "", &["Ctrl+Shift+Tab", "Ctrl+PageUp"]);
pub static NEXT_PANEL: Command = Command::new("next-panel", "", &["Shift+F6"]);
pub static SPLIT_RIGHT: Command = Command::new(
    "split-right",
    ICON_SPLITSCREEN_RIGHT.codepoint,
    &["Ctrl+Backslash"],
);
pub static SPLIT_DOWN: Command = Command::new("split-down", ICON_SPLITSCREEN_BOTTOM.codepoint, &[]);
pub static RESET_LAYOUT: Command = Command::new("reset-layout", "", &[]);
pub static THEME_DARK: Command = Command::new("theme-dark", ICON_DARK_MODE.codepoint, &[]);
pub static THEME_LIGHT: Command = Command::new("theme-light", ICON_LIGHT_MODE.codepoint, &[]);
pub static THEME_SYSTEM: Command = Command::new("theme-system", ICON_CONTRAST.codepoint, &[]);
pub static SCALE_UP: Command = Command::new(
    "scale-up",
    ICON_TEXT_INCREASE.codepoint,
    &["Ctrl+Plus", "Ctrl+Equals"],
);
pub static SCALE_DOWN: Command =
    Command::new("scale-down", ICON_TEXT_DECREASE.codepoint, &["Ctrl+Minus"]);
pub static SCALE_RESET: Command = Command::new("scale-reset", "", &["Ctrl+0"]);

pub static WELCOME: Command = Command::new("welcome", ICON_HOME.codepoint, &[]);
pub static SHORTCUTS: Command = Command::new("shortcuts", ICON_KEYBOARD.codepoint, &["Shift+F1"]);
pub static ABOUT: Command = Command::new("about", ICON_INFO.codepoint, &[]);

pub static FILE_MENU: Menu = Menu {
    title: "menu-file",
    groups: &[&[
        &[&NEW, &OPEN, &OPEN_FOLDER, &OPEN_BY_PATH],
        &[&SAVE, &SAVE_AS, &SAVE_ALL, &EARLIER_VERSIONS],
        &[&CLOSE_TAB, &CLOSE_OTHER_TABS, &REOPEN_TAB],
        &[&SETTINGS, &QUIT],
    ]],
};
static EDIT_MENU: Menu = Menu {
    title: "menu-edit",
    groups: &[&[
        &[&UNDO, &REDO, &SHOW_HISTORY],
        &[
            ClipboardCommand::Cut.command(),
            ClipboardCommand::Copy.command(),
            ClipboardCommand::Paste.command(),
        ],
        &[
            &automation::SHOW,
            &automation::RUN,
            &automation::CANCEL,
            &automation::KEEP,
        ],
    ]],
};
static VIEW_MENU: Menu = Menu {
    title: "menu-view",
    groups: &[&[
        &[&PALETTE],
        &[&SHOW_FILES, &SHOW_SIDE, &SHOW_BOTTOM, &SHOW_PROBLEMS],
        &[
            &NEXT_TAB,
            &PREVIOUS_TAB,
            &NEXT_PANEL,
            &SPLIT_RIGHT,
            &SPLIT_DOWN,
            &RESET_LAYOUT,
        ],
        &[&THEME_DARK, &THEME_LIGHT, &THEME_SYSTEM],
        &[&SCALE_UP, &SCALE_DOWN, &SCALE_RESET],
    ]],
};
static HELP_MENU: Menu = Menu {
    title: "menu-help",
    groups: &[&[&[&WELCOME, &SHORTCUTS, &ABOUT]]],
};

/// The menu bar while a document of `kind` is in front.
pub fn menus(kind: Option<&EditorKind>) -> impl Iterator<Item = &'static Menu> + use<> {
    let editor_menus = kind
        .map(|kind| kind.menus)
        .unwrap_or_default()
        .iter()
        .copied();
    [&FILE_MENU, &EDIT_MENU, &VIEW_MENU, &project::MENU]
        .into_iter()
        .chain(editor_menus)
        .chain([&HELP_MENU])
}

/// Every command that can be given while a document of `kind` is in front, with the menu that it
/// belongs to.
pub fn registry(
    kind: Option<&EditorKind>,
) -> impl Iterator<Item = (&'static Menu, &'static Command)> + use<> {
    let in_menus = menus(kind).flat_map(|menu| menu.commands().map(move |command| (menu, command)));
    kinds::new_commands()
        .map(|(_, command)| (&FILE_MENU, command))
        .chain(in_menus)
}
