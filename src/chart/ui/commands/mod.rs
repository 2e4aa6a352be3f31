//! The commands that belong to no one panel, and which any panel may offer in a bar or a menu.

pub(super) mod effects;
mod events;
mod files;
mod grid;
mod passages;
mod playhead;
mod selection;
mod song;
mod view;

use egui::Ui;

pub(crate) use self::effects::EffectCommand;
pub(crate) use self::events::EventCommand;
pub(crate) use self::files::{FileChooser, FileCommand, NewCommand};
pub(crate) use self::grid::GridCommand;
pub(crate) use self::passages::{PassageCommand, passage_menu_ui};
pub(crate) use self::playhead::PlayheadCommand;
pub(crate) use self::selection::{SelectionCommand, change_passage, change_selection};
pub(crate) use self::song::SongCommand;
pub(crate) use self::view::ViewCommand;
use crate::chart::editing::{ChartState, Refusal};
use crate::commands::{Command, CommandState};
use crate::document::Severity;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host};

/// A command for which the shared state alone says whether it is enabled or on.
pub(crate) trait StateCommand: Copy + Into<&'static Command> {
    fn state(self, state: &ChartState) -> CommandState;
}

impl StateCommand for ClipboardCommand {
    fn state(self, state: &ChartState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::Cut | Self::Copy => !state.selection().is_empty() || state.is_effect_selected(),
            Self::Paste => true,
        })
    }
}

pub(crate) fn buttons(
    ui: &mut Ui,
    state: &ChartState,
    host: &mut Host,
    commands: &[impl StateCommand],
) {
    controls::buttons_for(ui, host, commands, |command| command.state(state));
}

pub(crate) fn menu_items(
    ui: &mut Ui,
    state: &ChartState,
    host: &mut Host,
    commands: &[impl StateCommand],
) {
    controls::menu_items_for(ui, host, commands, |command| command.state(state));
}

/// Tells the user why an operation changed nothing, if it did not.
pub(crate) fn report(host: &mut Host, result: Result<(), Refusal>) {
    if let Err(refusal) = result {
        host.toast(Severity::Note, refusal.reason);
    }
}
