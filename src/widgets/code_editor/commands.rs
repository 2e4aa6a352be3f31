//! What the code editor can be asked to do by name.

use egui::{Context, Ui, ViewportCommand};

use super::CodeEditor;
use super::buffer::{Reveal, Selection};
use crate::commands::{Command, CommandState};
use crate::document::Action;
use crate::document::text::{Splice, Text};
use crate::widgets::{controls, icons, shortcut};

pub static FIND: Command = Command::new("code-find", icons::ICON_SEARCH.codepoint, &["Ctrl+F"]);
pub static REPLACE: Command = Command::new("code-replace", icons::ICON_FIND_REPLACE.codepoint, &["Ctrl+H"]);
pub static FIND_NEXT: Command = Command::new("code-find-next", icons::ICON_ARROW_DOWNWARD.codepoint, &["F3"]);
pub static FIND_PREVIOUS: Command =
    Command::new("code-find-previous", icons::ICON_ARROW_UPWARD.codepoint, &["Shift+F3"]);
pub static GO_TO_LINE: Command = Command::new("code-go-to-line", icons::ICON_NUMBERS.codepoint, &["Ctrl+G"]);
pub static GO_TO_BRACKET: Command = Command::new("code-go-to-bracket", icons::ICON_DATA_ARRAY.codepoint, &["Ctrl+M"]);
pub static TOGGLE_COMMENT: Command =
    Command::new("code-toggle-comment", icons::ICON_COMMENT.codepoint, &["Ctrl+Slash"]);
pub static INDENT: Command = Command::new("code-indent", icons::ICON_FORMAT_INDENT_INCREASE.codepoint, &[]);
pub static OUTDENT: Command = Command::new("code-outdent", icons::ICON_FORMAT_INDENT_DECREASE.codepoint, &[]);
pub static DUPLICATE_LINES: Command = Command::new("code-duplicate-lines", "", &["Ctrl+Shift+D"]);
pub static DELETE_LINES: Command = Command::new("code-delete-lines", "", &["Ctrl+Shift+K"]);
pub static MOVE_LINES_UP: Command = Command::new("code-move-lines-up", icons::ICON_MOVE_UP.codepoint, &["Alt+ArrowUp"]);
pub static MOVE_LINES_DOWN: Command =
    Command::new("code-move-lines-down", icons::ICON_MOVE_DOWN.codepoint, &["Alt+ArrowDown"]);
pub static GO_TO_DEFINITION: Command =
    Command::new("code-go-to-definition", icons::ICON_MY_LOCATION.codepoint, &["F12"]);
pub static OUTLINE: Command = Command::new("code-outline", icons::ICON_TOC.codepoint, &["Ctrl+Shift+L"]);
pub static FOLD: Command = Command::new("code-fold", icons::ICON_UNFOLD_LESS.codepoint, &["Ctrl+Period"]);
pub static FOLD_ALL: Command = Command::new("code-fold-all", icons::ICON_UNFOLD_LESS_DOUBLE.codepoint, &["Ctrl+K"]);
pub static CUT: Command = Command::new("code-cut", icons::ICON_CONTENT_CUT.codepoint, &["Ctrl+X"]);
pub static COPY: Command = Command::new("code-copy", icons::ICON_CONTENT_COPY.codepoint, &["Ctrl+C"]);
pub static PASTE: Command = Command::new("code-paste", icons::ICON_CONTENT_PASTE.codepoint, &["Ctrl+V"]);
pub static SELECT_ALL: Command = Command::new("code-select-all", icons::ICON_SELECT_ALL.codepoint, &["Ctrl+A"]);

/// A section for an editor's menu.
pub static NAVIGATION: &[&Command] = &[
    &FIND,
    &REPLACE,
    &FIND_NEXT,
    &FIND_PREVIOUS,
    &GO_TO_LINE,
    &GO_TO_BRACKET,
    &GO_TO_DEFINITION,
    &OUTLINE,
    &FOLD,
    &FOLD_ALL,
];
/// A section for an editor's menu.
pub static EDITING: &[&Command] =
    &[&TOGGLE_COMMENT, &INDENT, &OUTDENT, &DUPLICATE_LINES, &DELETE_LINES, &MOVE_LINES_UP, &MOVE_LINES_DOWN];
/// Only for the context menu: these keys belong to whichever text field has focus.
static CLIPBOARD: &[&Command] = &[&CUT, &COPY, &PASTE, &SELECT_ALL];

fn all() -> impl Iterator<Item = &'static Command> {
    NAVIGATION.iter().chain(EDITING).chain(CLIPBOARD).copied()
}

/// The command for a key that has reached the editor. Clipboard keys arrive as events of their own.
pub(super) fn for_key(context: &Context, key: egui::Key, modifiers: egui::Modifiers) -> Option<&'static Command> {
    let rebindings = shortcut::rebindings(context);
    all().filter(|command| ![&CUT, &COPY, &PASTE].contains(command)).find(|command| {
        let mut shortcuts = shortcut::bound(&rebindings, command).into_iter();
        shortcuts.any(|shortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers))
    })
}

impl CodeEditor {
    /// `None` for a command that is not the code editor's.
    pub fn command_state(&self, command: &Command) -> Option<CommandState> {
        all().any(|own| own == command).then_some(CommandState::Enabled)
    }

    /// Does nothing for a command that is not the code editor's.
    #[must_use = "the document must perform these"]
    pub fn run_command(
        &mut self,
        command: &Command,
        context: &Context,
        text: &Text,
        version: u64,
    ) -> Vec<Action<Vec<Splice>>> {
        self.sync(text, version);
        self.run(command, context);
        self.buffer.take_actions()
    }

    pub(super) fn run(&mut self, command: &Command, context: &Context) {
        if self.command_state(command).is_none() {
            return;
        }
        context.request_repaint();
        self.wants_focus = !self.bar_has_focus(context);
        let buffer = &mut self.buffer;
        match command {
            _ if command == &FIND => self.open_find(false),
            _ if command == &REPLACE => self.open_find(true),
            _ if command == &FIND_NEXT => self.find_again(true),
            _ if command == &FIND_PREVIOUS => self.find_again(false),
            _ if command == &GO_TO_LINE => self.open_go_to_line(),
            _ if command == &GO_TO_BRACKET => {
                if let Some([_, partner]) = buffer.brackets() {
                    buffer.move_to(partner, false);
                    buffer.reveal = Some(Reveal::Centred);
                }
            }
            _ if command == &GO_TO_DEFINITION => self.wants_definition = true,
            _ if command == &OUTLINE => (self.wants_outline, self.wants_focus) = (true, false),
            _ if command == &FOLD => buffer.toggle_fold_around_caret(),
            _ if command == &FOLD_ALL => buffer.toggle_all_folds(),
            _ if command == &TOGGLE_COMMENT => buffer.toggle_comment(),
            _ if command == &INDENT => buffer.indent(),
            _ if command == &OUTDENT => buffer.outdent(),
            _ if command == &DUPLICATE_LINES => buffer.duplicate_lines(),
            _ if command == &DELETE_LINES => buffer.delete_lines(),
            _ if command == &MOVE_LINES_UP => buffer.move_lines(true),
            _ if command == &MOVE_LINES_DOWN => buffer.move_lines(false),
            _ if command == &COPY => context.copy_text(buffer.copy()),
            _ if command == &CUT => {
                self.run(&COPY, context);
                self.buffer.replace(self.buffer.clipboard_range(), "", None);
            }
            _ if command == &PASTE => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            _ if command == &SELECT_ALL => {
                buffer.select(Selection::of(0..buffer.rope().len_bytes()));
                buffer.reveal = None;
            }
            _ => {}
        }
    }

    pub(super) fn context_menu_ui(&mut self, ui: &mut Ui) {
        let sections = [
            CLIPBOARD,
            &[&TOGGLE_COMMENT, &INDENT, &OUTDENT],
            &[&GO_TO_DEFINITION, &FOLD, &FIND, &REPLACE, &GO_TO_LINE],
        ];
        for (index, section) in sections.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for command in section {
                if controls::command_menu_item(ui, command, CommandState::Enabled).clicked() {
                    self.run(command, ui);
                }
            }
        }
    }
}
