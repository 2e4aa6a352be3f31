//! What the code editor can be asked to do by name.

use egui::{Context, Key, Modifiers, Ui};

use crate::commands::{Command, CommandState, Menu};
use crate::widgets::{controls, shortcut};

crate::commands! {
    pub enum NavigationCommand {
        [
            Find = ("code-find", ["Ctrl+F"], ICON_SEARCH),
            Replace = ("code-replace", ["Ctrl+H"], ICON_FIND_REPLACE),
            FindNext = ("code-find-next", ["F3"], ICON_ARROW_DOWNWARD),
            FindPrevious = ("code-find-previous", ["Shift+F3"], ICON_ARROW_UPWARD),
        ],
        [
            GoToLine = ("code-go-to-line", ["Ctrl+G"], ICON_NUMBERS),
            GoToBracket = ("code-go-to-bracket", ["Ctrl+M"], ICON_DATA_ARRAY),
            GoToDefinition = ("code-go-to-definition", ["F12"], ICON_MY_LOCATION),
            Outline = ("code-outline", ["Ctrl+Shift+L"], ICON_TOC),
        ],
        [
            Fold = ("code-fold", ["Ctrl+Period"], ICON_UNFOLD_LESS),
            FoldAll = ("code-fold-all", ["Ctrl+K"], ICON_UNFOLD_LESS_DOUBLE),
            Wrap = ("code-wrap", ["Alt+Z"], ICON_WRAP_TEXT),
        ],
    }
}

crate::commands! {
    pub enum AssistCommand {
        [
            // Ctrl+Space switches between Chinese and English on Windows.
            Complete = ("code-complete", ["Ctrl+Space", "Alt+Slash"], ICON_LIST),
            Format = ("code-format", ["Alt+Shift+F"], ICON_FORMAT_ALIGN_LEFT),
        ],
    }
}

crate::commands! {
    pub enum CaretCommand {
        [
            AddNext = ("code-select-next", ["Ctrl+D"], ICON_PLAYLIST_ADD),
            AddAll = ("code-select-occurrences", ["Ctrl+F2"], ICON_DONE_ALL),
            AddAbove = ("code-caret-above", ["Ctrl+Alt+ArrowUp"], ICON_KEYBOARD_DOUBLE_ARROW_UP),
            AddBelow = ("code-caret-below", ["Ctrl+Alt+ArrowDown"], ICON_KEYBOARD_DOUBLE_ARROW_DOWN),
            AddAtLineEnds = ("code-carets-at-line-ends", ["Alt+Shift+I"]),
            RemoveLast = ("code-remove-caret", ["Ctrl+U"]),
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
        Assist(AssistCommand),
        Carets(CaretCommand),
        Lines(LineCommand),
        Selection(SelectionCommand),
    }
}

/// The window shows these while the tab in front has code in view.
pub static MENUS: [Menu; 2] = [
    Menu {
        title: "code-menu",
        groups: &[NavigationCommand::SECTIONS, AssistCommand::SECTIONS],
    },
    Menu {
        title: "code-text-menu",
        groups: &[CaretCommand::SECTIONS, LineCommand::SECTIONS],
    },
];

/// The commands of [`MENUS`].
pub fn listed() -> impl Iterator<Item = &'static Command> {
    MENUS.iter().flat_map(Menu::commands)
}

/// What menus and shortcuts need to know of an editor.
#[derive(Clone, Copy)]
pub struct Standing {
    pub has_focus: bool,
    pub is_formatting: bool,
    pub(super) can_format: bool,
    pub(super) has_definitions: bool,
    pub(super) has_several_carets: bool,
    pub(super) wraps: bool,
}

impl Standing {
    pub fn state_of(self, command: CodeCommand) -> CommandState {
        let is_enabled = if command == CodeCommand::Navigation(NavigationCommand::Wrap) {
            return CommandState::Toggle(self.wraps);
        } else if command == CodeCommand::Assist(AssistCommand::Format) {
            self.can_format
        } else if command == CodeCommand::Carets(CaretCommand::RemoveLast) {
            self.has_several_carets
        } else {
            use NavigationCommand::{GoToDefinition, Outline};
            self.has_definitions
                || !matches!(command, CodeCommand::Navigation(GoToDefinition | Outline))
        };
        CommandState::enabled_if(is_enabled)
    }
}

/// The command for a key that has reached the editor. Clipboard keys arrive as events of their own.
pub(super) fn for_key(context: &Context, key: Key, modifiers: Modifiers) -> Option<CodeCommand> {
    let rebindings = shortcut::rebindings(context);
    let is_pressed = |command: &&Command| {
        let mut shortcuts = shortcut::bound(&rebindings, command).into_iter();
        shortcuts.any(|shortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        })
    };
    let commands = listed().chain([SelectionCommand::SelectAll.command()]);
    // Of two commands with the same keys, the one that the user gave them to is meant.
    let is_default = |command: &&Command| !rebindings.contains_key(command.id);
    let meant = commands.filter(is_pressed).min_by_key(is_default);
    meant.and_then(CodeCommand::of)
}

/// Gives the command that was chosen. `of_owner` are further ones, which the editor does not run.
pub(super) fn context_menu_ui(
    ui: &mut Ui,
    standing: Standing,
    of_owner: &[&'static Command],
) -> Option<&'static Command> {
    use NavigationCommand::{Find, Fold, GoToDefinition, Replace, Wrap};
    let sections: [&[&'static Command]; 4] = [
        SelectionCommand::SECTIONS[0],
        &[&[GoToDefinition.command()], of_owner].concat(),
        &[
            CaretCommand::AddAll.command(),
            LineCommand::ToggleComment.command(),
            AssistCommand::Format.command(),
        ],
        &[Find, Replace, Fold, Wrap].map(NavigationCommand::command),
    ];
    let state_of = |command: &Command| {
        CodeCommand::of(command).map_or(CommandState::Enabled, |code| standing.state_of(code))
    };
    let mut chosen = None;
    for (index, section) in sections.into_iter().enumerate() {
        let mut offered = section
            .iter()
            .filter(|command| state_of(command).is_enabled())
            .peekable();
        if index > 0 && offered.peek().is_some() {
            ui.separator();
        }
        for &command in offered {
            if controls::command_menu_item(ui, command, state_of(command)).clicked() {
                chosen = Some(command);
            }
        }
    }
    chosen
}
