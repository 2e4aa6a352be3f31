//! The Passage menu: choosing a stretch of time, inserting and removing beats, and patterns.

use egui::Ui;

use super::{SelectionCommand, StateCommand, menu_items};
use crate::chart::editing::passages::{BAR, Span, select_span};
use crate::chart::editing::playhead::LoopEnd;
use crate::chart::editing::{ChartState, View};
use crate::chart::ui::dialogs::{BeatsDialog, PatternDialog};
use crate::commands::CommandState;
use crate::document::operation::Operable;
use crate::widgets::editor::{ClipboardCommand, Host};

crate::commands! {
    pub(crate) enum PassageCommand {
        [
            From = ("chart-passage-from", ["Shift+I"], ICON_FIRST_PAGE),
            To = ("chart-passage-to", ["Shift+O"], ICON_LAST_PAGE),
            OfLoop = ("chart-passage-of-loop", []),
            Loop = ("chart-passage-loop", ["Ctrl+Shift+L"], ICON_REPEAT),
            SelectContents = ("chart-passage-contents", [], ICON_HIGHLIGHT_ALT),
        ],
        [
            InsertBeats = ("chart-insert-beats", ["Ctrl+I"], ICON_KEYBOARD_TAB),
            RemoveBeats = ("chart-remove-beats", ["Ctrl+Shift+I"], ICON_BACKSPACE),
        ],
        [
            SavePattern = ("chart-save-pattern", ["Shift+P"], ICON_LIBRARY_ADD),
            Patterns = ("chart-patterns", ["Alt+P"], ICON_INTERESTS),
        ],
    }
}

impl StateCommand for PassageCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let has_line = state.line().is_some();
        CommandState::enabled_if(match self {
            Self::From | Self::To => has_line,
            Self::OfLoop => has_line && state.player.loop_range().is_some(),
            Self::Loop | Self::SelectContents => state.selection().passage().is_some(),
            Self::SavePattern => !state.selection().is_empty() && state.open_effect().is_none(),
            Self::InsertBeats | Self::RemoveBeats | Self::Patterns => true,
        })
    }
}

impl PassageCommand {
    pub(crate) fn run(
        self,
        state: &mut ChartState,
        host: &mut Host,
        beats: &mut BeatsDialog,
        patterns: &mut PatternDialog,
    ) {
        match self {
            Self::From => move_end(state, LoopEnd::Start),
            Self::To => move_end(state, LoopEnd::End),
            Self::OfLoop => {
                if let Some([start, end]) = state.player.loop_range()
                    && let Some(span) = Span::between(state.snap(start), state.snap(end))
                {
                    select_span(state, span);
                }
            }
            Self::Loop => state.player.set_loop_range(state.selected_seconds()),
            Self::SelectContents => {
                state.operate(
                    self.command().label(),
                    state.selection_size(),
                    select_contents,
                );
            }
            Self::InsertBeats => beats.ask_to_insert(state),
            Self::RemoveBeats => beats.ask_to_remove(state),
            Self::SavePattern => patterns.ask_to_save(state, host),
            Self::Patterns => patterns.open(host),
        }
    }
}

fn select_contents(state: &mut ChartState) {
    if let Some(passage) = state.selection().passage() {
        state.select(passage.objects(state.chart()));
    }
    if state.view == Some(View::Arrangement) {
        state.view = Some(View::Both);
    }
}

/// Puts one end of the passage on the grid at the playhead. The other stays where it is if that is
/// still on its side, and is a bar away otherwise.
fn move_end(state: &mut ChartState, moved: LoopEnd) {
    let here = state.snap(state.player.seconds());
    let span = state.selection().passage().map(|passage| passage.span);
    let other = match (moved, span) {
        (LoopEnd::Start, Some(span)) if here < span.end => span.end,
        (LoopEnd::End, Some(span)) if span.start < here => span.start,
        (LoopEnd::Start, _) => here + BAR,
        (LoopEnd::End, _) => here - BAR,
    };
    if let Some(span) = Span::between(here, other) {
        select_span(state, span);
    }
}

/// The context menu of the rulers and the arrangement.
pub(crate) fn passage_menu_ui(ui: &mut Ui, state: &ChartState, host: &mut Host) {
    use PassageCommand as Passage;
    if state.selection().passage().is_some() {
        let clipboard = [ClipboardCommand::Cut, ClipboardCommand::Copy];
        menu_items(ui, state, host, &clipboard);
        menu_items(ui, state, host, SelectionCommand::CHANGES);
        ui.separator();
        let uses = [Passage::Loop, Passage::SelectContents, Passage::SavePattern];
        menu_items(ui, state, host, &uses);
    } else {
        menu_items(ui, state, host, &[ClipboardCommand::Paste]);
        menu_items(ui, state, host, SelectionCommand::PASTES);
        menu_items(ui, state, host, &[Passage::Patterns]);
        ui.separator();
        menu_items(
            ui,
            state,
            host,
            &[Passage::From, Passage::To, Passage::OfLoop],
        );
    }
    ui.separator();
    menu_items(
        ui,
        state,
        host,
        &[Passage::InsertBeats, Passage::RemoveBeats],
    );
}
