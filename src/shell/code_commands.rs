//! Gives every code editor the same menus and shortcuts, whichever tab or panel it is in.

use egui::Context;

use super::automation::Automation;
use super::session::BottomPage;
use super::tab::TabId;
use super::workspace::Workspace;
use crate::commands::{Command, CommandState, Menu};
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::code_editor::commands::{self, AssistCommand, CodeCommand, Standing};
use crate::widgets::editor::Host;

/// Knows the editor that those commands are for: the one of the tab in front, or the console's.
#[derive(Default)]
pub struct CodeCommands {
    /// `None` while no code shows.
    standing: Option<Standing>,
    /// The console's editor has had the keyboard more recently than the tab's.
    is_console_meant: bool,
    /// The tab in front, once its code has been given the keyboard or turned out not to want it.
    greeted_tab: Option<TabId>,
}

impl CodeCommands {
    /// Once a frame, after the panels are drawn.
    pub fn update(
        &mut self,
        workspace: &mut Workspace,
        automation: &mut Automation,
        context: &Context,
    ) {
        self.focus_new_tab(workspace, context);
        let tab_editor = workspace
            .active_document_mut()
            .and_then(|open| open.editor.code_editor());
        let has_tab_focus = tab_editor.is_some_and(|editor| editor.has_focus());
        let shows_console = workspace.session.panels.shown_page() == Some(BottomPage::Automate);
        let is_console_meant =
            automation.has_focus(context) || self.is_console_meant && !has_tab_focus;
        self.is_console_meant = shows_console && is_console_meant;
        let mut standing = None;
        self.with_editor(workspace, automation, |editor, host| {
            editor.update(host);
            standing = Some(editor.standing());
        });
        if standing.is_some() != self.standing.is_some() {
            context.request_repaint();
        }
        self.standing = standing;
    }

    /// Lets the user type at once into code that has been opened or switched to. It waits while a
    /// dialog, a field or a game has the keyboard, whose keys must not end up in the text.
    fn focus_new_tab(&mut self, workspace: &mut Workspace, context: &Context) {
        let front = workspace.services.active_tab;
        if self.greeted_tab == front {
            return;
        }
        self.greeted_tab = None;
        let is_keyboard_free =
            workspace.services.is_keyboard_free && !context.egui_wants_keyboard_input();
        let Some(open) = workspace.active_document_mut() else {
            return;
        };
        let wants_keyboard = open.editor.shows_only_code();
        match open.editor.code_editor() {
            Some(code) if wants_keyboard && is_keyboard_free => {
                code.focus();
                context.request_repaint();
            }
            Some(code) if wants_keyboard && !code.has_focus() => return,
            _ => {}
        }
        self.greeted_tab = front;
    }

    fn with_editor(
        &self,
        workspace: &mut Workspace,
        automation: &mut Automation,
        use_editor: impl FnOnce(&mut CodeEditor, &mut Host),
    ) {
        workspace.with_active_editor(|editor, host| {
            if self.is_console_meant {
                use_editor(automation.code_editor(), host);
            } else if let Some(code) = editor.code_editor() {
                use_editor(code, host);
            }
        });
    }

    pub fn run(
        &self,
        command: CodeCommand,
        workspace: &mut Workspace,
        automation: &mut Automation,
    ) {
        self.with_editor(workspace, automation, |editor, _| editor.request(command));
    }

    pub fn menus(&self) -> &'static [Menu] {
        if self.standing.is_some() {
            &commands::MENUS
        } else {
            &[]
        }
    }

    pub fn state_of(&self, command: CodeCommand) -> CommandState {
        self.standing.map_or(CommandState::Disabled, |standing| {
            standing.state_of(command)
        })
    }

    pub fn is_busy(&self) -> bool {
        self.standing.is_some_and(|standing| standing.is_formatting)
    }

    /// The commands whose keys come before those of the tab's own commands, and those that come
    /// after. Without the keyboard, code is not edited at a caret that the user is not looking at.
    pub fn shortcuts(&self, context: &Context) -> [Vec<&'static Command>; 2] {
        let works_from_afar = |command: &&Command| {
            use CodeCommand::{Assist, Navigation};
            matches!(
                CodeCommand::of(command),
                Some(Navigation(_) | Assist(AssistCommand::Format))
            )
        };
        match self.standing {
            Some(standing) if standing.has_focus && context.egui_wants_keyboard_input() => {
                [commands::listed().collect(), Vec::new()]
            }
            Some(_) => [
                Vec::new(),
                commands::listed().filter(works_from_afar).collect(),
            ],
            None => Default::default(),
        }
    }
}
