//! What the code editor can be asked to do by name.

use egui::{Context, Ui, ViewportCommand};

use super::CodeEditor;
use super::buffer::{Reveal, Selection};
use crate::commands::{Command, CommandState};
use crate::document::Action;
use crate::document::text::{Splice, Text};
use crate::widgets::{controls, shortcut};

crate::commands! {
    pub enum NavigationCommand {
        [
            Find = ("code-find", ["Ctrl+F"], ICON_SEARCH),
            Replace = ("code-replace", ["Ctrl+H"], ICON_FIND_REPLACE),
            FindNext = ("code-find-next", ["F3"], ICON_ARROW_DOWNWARD),
            FindPrevious = ("code-find-previous", ["Shift+F3"], ICON_ARROW_UPWARD),
            GoToLine = ("code-go-to-line", ["Ctrl+G"], ICON_NUMBERS),
            GoToBracket = ("code-go-to-bracket", ["Ctrl+M"], ICON_DATA_ARRAY),
            GoToDefinition = ("code-go-to-definition", ["F12"], ICON_MY_LOCATION),
            Outline = ("code-outline", ["Ctrl+Shift+L"], ICON_TOC),
            Fold = ("code-fold", ["Ctrl+Period"], ICON_UNFOLD_LESS),
            FoldAll = ("code-fold-all", ["Ctrl+K"], ICON_UNFOLD_LESS_DOUBLE),
        ],
    }
}

crate::commands! {
    pub enum LineCommand {
        [
            ToggleComment = ("code-toggle-comment", ["Ctrl+Slash"], ICON_COMMENT),
            Indent = ("code-indent", [], ICON_FORMAT_INDENT_INCREASE),
            Outdent = ("code-outdent", [], ICON_FORMAT_INDENT_DECREASE),
            DuplicateLines = ("code-duplicate-lines", ["Ctrl+Shift+D"]),
            DeleteLines = ("code-delete-lines", ["Ctrl+Shift+K"]),
            MoveLinesUp = ("code-move-lines-up", ["Alt+ArrowUp"], ICON_MOVE_UP),
            MoveLinesDown = ("code-move-lines-down", ["Alt+ArrowDown"], ICON_MOVE_DOWN),
        ],
    }
}

crate::commands! {
    /// Only for the context menu: these keys belong to whichever text field has focus.
    pub enum SelectionCommand {
        [
            Cut = ("code-cut", ["Ctrl+X"], ICON_CONTENT_CUT),
            Copy = ("code-copy", ["Ctrl+C"], ICON_CONTENT_COPY),
            Paste = ("code-paste", ["Ctrl+V"], ICON_CONTENT_PASTE),
            SelectAll = ("code-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
        ],
    }
}

crate::command_routes! {
    pub enum CodeCommand {
        Navigation(NavigationCommand),
        Lines(LineCommand),
        Selection(SelectionCommand),
    }
}

/// The command for a key that has reached the editor. Clipboard keys arrive as events of their own.
pub(super) fn for_key(
    context: &Context,
    key: egui::Key,
    modifiers: egui::Modifiers,
) -> Option<CodeCommand> {
    let rebindings = shortcut::rebindings(context);
    let is_pressed = |command: &&Command| {
        let mut shortcuts = shortcut::bound(&rebindings, command).into_iter();
        shortcuts.any(|shortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        })
    };
    let sections = NavigationCommand::SECTIONS
        .iter()
        .chain(LineCommand::SECTIONS);
    let mut commands = sections
        .copied()
        .flatten()
        .copied()
        .chain([SelectionCommand::SelectAll.command()]);
    commands.find(is_pressed).and_then(CodeCommand::of)
}

impl CodeEditor {
    #[must_use = "the document must perform these"]
    pub fn run_command(
        &mut self,
        command: CodeCommand,
        context: &Context,
        text: &Text,
        version: u64,
    ) -> Vec<Action<Vec<Splice>>> {
        self.sync(text, version);
        self.run(command, context);
        self.buffer.take_actions()
    }

    pub(super) fn run(&mut self, command: CodeCommand, context: &Context) {
        context.request_repaint();
        self.wants_focus = !self.bar_has_focus(context);
        match command {
            CodeCommand::Navigation(command) => self.navigate(command),
            CodeCommand::Lines(command) => self.change_lines(command),
            CodeCommand::Selection(command) => self.use_selection(command, context),
        }
    }

    fn navigate(&mut self, command: NavigationCommand) {
        match command {
            NavigationCommand::Find => self.open_find(false),
            NavigationCommand::Replace => self.open_find(true),
            NavigationCommand::FindNext => self.find_again(true),
            NavigationCommand::FindPrevious => self.find_again(false),
            NavigationCommand::GoToLine => self.open_go_to_line(),
            NavigationCommand::GoToBracket => {
                if let Some([_, partner]) = self.buffer.brackets() {
                    self.buffer.move_to(partner, false);
                    self.buffer.reveal = Some(Reveal::Centred);
                }
            }
            NavigationCommand::GoToDefinition => self.wants_definition = true,
            NavigationCommand::Outline => {
                self.wants_outline = true;
                self.wants_focus = false;
            }
            NavigationCommand::Fold => self.buffer.toggle_fold_around_caret(),
            NavigationCommand::FoldAll => self.buffer.toggle_all_folds(),
        }
    }

    fn change_lines(&mut self, command: LineCommand) {
        match command {
            LineCommand::ToggleComment => self.buffer.toggle_comment(),
            LineCommand::Indent => self.buffer.indent(),
            LineCommand::Outdent => self.buffer.outdent(),
            LineCommand::DuplicateLines => self.buffer.duplicate_lines(),
            LineCommand::DeleteLines => self.buffer.delete_lines(),
            LineCommand::MoveLinesUp => self.buffer.move_lines(true),
            LineCommand::MoveLinesDown => self.buffer.move_lines(false),
        }
    }

    fn use_selection(&mut self, command: SelectionCommand, context: &Context) {
        let buffer = &mut self.buffer;
        match command {
            SelectionCommand::Copy => context.copy_text(buffer.copy()),
            SelectionCommand::Cut => {
                context.copy_text(buffer.copy());
                buffer.replace(buffer.clipboard_range(), "", None);
            }
            SelectionCommand::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            SelectionCommand::SelectAll => {
                buffer.select(Selection::of(0..buffer.rope().len_bytes()));
                buffer.reveal = None;
            }
        }
    }

    pub(super) fn context_menu_ui(&mut self, ui: &mut Ui) {
        use LineCommand::{Indent, Outdent, ToggleComment};
        use NavigationCommand::{Find, Fold, GoToDefinition, GoToLine, Replace};
        use SelectionCommand::{Copy, Cut, Paste, SelectAll};
        let sections: [&[CodeCommand]; 3] = [
            &[Cut, Copy, Paste, SelectAll].map(CodeCommand::Selection),
            &[ToggleComment, Indent, Outdent].map(CodeCommand::Lines),
            &[GoToDefinition, Fold, Find, Replace, GoToLine].map(CodeCommand::Navigation),
        ];
        for (index, section) in sections.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in section {
                if controls::command_menu_item(ui, command.command(), CommandState::Enabled)
                    .clicked()
                {
                    self.run(command, ui);
                }
            }
        }
    }
}
