//! The window's menus, and the registry that joins its commands with the editors'.

use super::automation::{Automation, AutomationCommand};
use super::code_commands::CodeCommands;
use super::kinds;
use super::panels::LayoutCommand;
use super::project::{ExportCommand, ProjectCommand, ProjectState, TreeCommand};
use super::settings::AppearanceCommand;
use super::tab::Tab;
use super::workspace::Workspace;
use crate::commands::{Command, CommandState, Menu};
use crate::settings::Settings;
use crate::widgets::code_editor::commands::CodeCommand;
use crate::widgets::editor::{ClipboardCommand, EditorKind};

crate::commands! {
    pub(super) enum FileCommand {
        [
            New = ("new", ["Ctrl+N"], ICON_NOTE_ADD),
            Open = ("open", ["Ctrl+O"], ICON_FILE_OPEN),
            OpenFolder = ("open-folder", [], ICON_FOLDER_OPEN),
            OpenByPath = ("open-by-path", ["Ctrl+Shift+O"], ICON_KEYBOARD),
        ],
        [
            Save = ("save", ["Ctrl+S"], ICON_SAVE),
            SaveAs = ("save-as", ["Ctrl+Shift+S"], ICON_SAVE_AS),
            SaveAll = ("save-all", ["Ctrl+Alt+S"]),
            EarlierVersions = ("earlier-versions", [], ICON_MANAGE_HISTORY),
        ],
        [
            CloseTab = ("close-tab", ["Ctrl+W"], ICON_CLOSE),
            CloseOtherTabs = ("close-other-tabs", []),
            ReopenTab = ("reopen-tab", ["Ctrl+Shift+T"]),
        ],
        [
            Settings = ("settings", ["Ctrl+Comma"], ICON_SETTINGS),
            Quit = ("quit", ["Ctrl+Q"]),
        ],
    }
}

crate::commands! {
    pub(super) enum HistoryCommand {
        [
            Undo = ("undo", ["Ctrl+Z"], ICON_UNDO),
            Redo = ("redo", ["Ctrl+Shift+Z", "Ctrl+Y"], ICON_REDO),
            Show = ("show-history", ["Ctrl+Alt+H"], ICON_HISTORY),
        ],
    }
}

crate::commands! {
    pub(super) enum PaletteCommand {
        [Show = ("palette", ["Ctrl+P", "Ctrl+Shift+P", "F1"], ICON_SEARCH)],
    }
}

crate::commands! {
    pub(super) enum HelpCommand {
        [
            Manual = ("manual", ["Ctrl+F1"], ICON_MENU_BOOK),
            Welcome = ("welcome", [], ICON_HOME),
            Shortcuts = ("shortcuts", ["Shift+F1"], ICON_KEYBOARD),
            About = ("about", [], ICON_INFO),
        ],
    }
}

crate::command_routes! {
    /// The commands that the window runs itself, whichever editor is in front.
    pub(super) enum ShellCommand {
        File(FileCommand),
        History(HistoryCommand),
        Clipboard(ClipboardCommand),
        Automation(AutomationCommand),
        Palette(PaletteCommand),
        Layout(LayoutCommand),
        Appearance(AppearanceCommand),
        Project(ProjectCommand),
        Tree(TreeCommand),
        Export(ExportCommand),
        Help(HelpCommand),
    }
}

impl ShellCommand {
    pub(super) fn is_undo_or_redo(self) -> bool {
        matches!(
            self,
            Self::History(HistoryCommand::Undo | HistoryCommand::Redo)
        )
    }
}

pub(super) static FILE_MENU: Menu = Menu {
    title: "menu-file",
    groups: &[FileCommand::SECTIONS],
};
static EDIT_MENU: Menu = Menu {
    title: "menu-edit",
    groups: &[
        HistoryCommand::SECTIONS,
        ClipboardCommand::SECTIONS,
        AutomationCommand::SECTIONS,
    ],
};
static VIEW_MENU: Menu = Menu {
    title: "menu-view",
    groups: &[
        PaletteCommand::SECTIONS,
        LayoutCommand::SECTIONS,
        AppearanceCommand::SECTIONS,
    ],
};
static PROJECT_MENU: Menu = Menu {
    title: "menu-project",
    groups: &[
        ProjectCommand::SECTIONS,
        TreeCommand::SECTIONS,
        ExportCommand::SECTIONS,
    ],
};
static HELP_MENU: Menu = Menu {
    title: "menu-help",
    groups: &[HelpCommand::SECTIONS],
};

/// The menu bar while a document of `kind` is in front.
fn menus(
    kind: Option<&EditorKind>,
    code_menus: &'static [Menu],
) -> impl Iterator<Item = &'static Menu> + use<> {
    let editor_menus = kind.map(|kind| kind.menus).unwrap_or_default();
    [&FILE_MENU, &EDIT_MENU, &VIEW_MENU, &PROJECT_MENU]
        .into_iter()
        .chain(code_menus)
        .chain(editor_menus.iter().copied())
        .chain([&HELP_MENU])
}

pub(super) fn with_menu(
    menu: &'static Menu,
) -> impl Iterator<Item = (&'static Menu, &'static Command)> {
    menu.commands().map(move |command| (menu, command))
}

/// Every command that can be given while a document of `kind` is in front, with the menu that it
/// belongs to. The code editor's are not among them, since they come and go with the code.
pub fn registry(
    kind: Option<&EditorKind>,
) -> impl Iterator<Item = (&'static Menu, &'static Command)> + use<> {
    let in_menus = menus(kind, &[]).flat_map(with_menu);
    kinds::new_commands()
        .map(|(_, command)| (&FILE_MENU, command))
        .chain(in_menus)
}

/// Tells the menus, the palette and the keyboard whether a command can be run now.
pub(super) struct CommandStates<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    pub project: &'a ProjectState,
    pub automation: &'a Automation,
    pub code: &'a CodeCommands,
}

impl CommandStates<'_> {
    /// The menu bar as it is now.
    pub fn menus(&self) -> impl Iterator<Item = &'static Menu> + use<> {
        menus(self.workspace.active_kind(), self.code.menus())
    }

    pub fn of(&self, command: &Command) -> CommandState {
        if let Some(command) = CodeCommand::of(command) {
            return self.code.state_of(command);
        }
        let pack = self.workspace.active().and_then(Tab::pack);
        if let Some(state) = pack.and_then(|pack| pack.command_state(command)) {
            return state;
        }
        if let Some(document) = self.workspace.active_document()
            && document.kind.has_command(command)
        {
            return document.editor.command_state(command);
        }
        ShellCommand::of(command).map_or(CommandState::Enabled, |command| self.of_shell(command))
    }

    fn of_shell(&self, command: ShellCommand) -> CommandState {
        let workspace = self.workspace;
        match command {
            ShellCommand::File(command) => command.state(workspace),
            ShellCommand::History(command) => command.state(workspace),
            ShellCommand::Clipboard(command) => clipboard_state(command, workspace),
            ShellCommand::Automation(command) => self.automation.command_state(command, workspace),
            ShellCommand::Layout(command) => command.state(workspace),
            ShellCommand::Appearance(command) => command.state(self.settings),
            ShellCommand::Project(command) => self.project.command_state(command, workspace),
            ShellCommand::Tree(command) => command.state(workspace),
            ShellCommand::Export(command) => self.project.export_state(command, workspace),
            ShellCommand::Palette(_) | ShellCommand::Help(_) => CommandState::Enabled,
        }
    }
}

impl FileCommand {
    fn state(self, workspace: &Workspace) -> CommandState {
        CommandState::enabled_if(match self {
            Self::Save | Self::SaveAs => workspace.active_document().is_some(),
            Self::SaveAll => workspace.tabs.values().any(Tab::is_dirty),
            Self::EarlierVersions => workspace.active().and_then(Tab::source).is_some(),
            Self::CloseOtherTabs => workspace.tabs.len() > 1,
            Self::ReopenTab => workspace.can_reopen_tab(),
            Self::New
            | Self::Open
            | Self::OpenFolder
            | Self::OpenByPath
            | Self::CloseTab
            | Self::Settings
            | Self::Quit => true,
        })
    }
}

impl HistoryCommand {
    fn state(self, workspace: &Workspace) -> CommandState {
        let history = workspace
            .active_document()
            .map(|open| open.editor.document());
        CommandState::enabled_if(match self {
            Self::Undo => history.is_some_and(|history| history.steps_done() > 0),
            Self::Redo => {
                history.is_some_and(|history| history.steps_done() < history.step_count())
            }
            Self::Show => true,
        })
    }
}

fn clipboard_state(command: ClipboardCommand, workspace: &Workspace) -> CommandState {
    CommandState::enabled_if(
        workspace
            .active_document()
            .is_some_and(|open| match command {
                ClipboardCommand::Cut | ClipboardCommand::Copy => open.editor.can_copy(),
                ClipboardCommand::Paste => true,
            }),
    )
}
