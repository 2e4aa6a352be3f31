//! Ends typing before a command of the window runs, and resumes it afterwards.
//!
//! Some fields hand over their text only on losing the focus. Commands run after the panels are
//! drawn, so taking the focus away first lets a save include what was being typed.

use egui::{Context, Id, TextEdit};

use super::automation::AutomationCommand;
use super::commands::{FileCommand, ShellCommand};
use super::kinds;
use super::panels::LayoutCommand;
use super::tab::TabId;
use super::workspace::Workspace;
use crate::commands::Command;

struct Interrupted {
    widget: Id,
    /// The tab that was in front.
    tab: Option<TabId>,
}

#[derive(Default)]
pub struct InterruptedFocus(Option<Interrupted>);

impl InterruptedFocus {
    /// Takes the focus away if `command` calls for that. An editor's commands never do.
    pub fn before(&mut self, command: &Command, context: &Context, workspace: &Workspace) {
        let Some(widget) = context.memory(|memory| memory.focused()) else {
            return;
        };
        let interrupts = match ShellCommand::of(command) {
            // These need only what was typed, so a button or a game may keep the focus.
            Some(
                ShellCommand::File(FileCommand::Save | FileCommand::SaveAll)
                | ShellCommand::Automation(AutomationCommand::Run),
            ) => TextEdit::load_state(context, widget).is_some(),
            Some(ShellCommand::Layout(LayoutCommand::NextPanel)) => false,
            Some(other) => !other.is_undo_or_redo(),
            None => kinds::new_commands().any(|(_, new)| new == command),
        };
        if interrupts {
            context.memory_mut(|memory| memory.surrender_focus(widget));
            let tab = workspace.services.active_tab;
            self.0 = Some(Interrupted { widget, tab });
        }
    }

    /// Does nothing if the widget is gone, or if another tab has come forward.
    pub(crate) fn give_back(&mut self, context: &Context, workspace: &Workspace) {
        if let Some(Interrupted { widget, tab }) = self.0.take()
            && tab == workspace.services.active_tab
            && context.read_response(widget).is_some()
        {
            context.memory_mut(|memory| memory.request_focus(widget));
        }
    }
}
