//! The Selection menu: what can be done to notes, events and passages alike.

use egui::Context;

use super::{StateCommand, effects, report};
use crate::chart::editing::passages::PassageChange;
use crate::chart::editing::{ChartState, Refusal, View};
use crate::chart::model::Beat;
use crate::chart::ui::dialogs::{ArrangeDialog, PasteKind, Paster};
use crate::commands::CommandState;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::editor::Host;

crate::commands! {
    pub(crate) enum SelectionCommand {
        [
            All = ("chart-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
            None = ("chart-select-none", ["Ctrl+Shift+A"], ICON_DESELECT),
        ],
        [
            PasteInPlace = ("chart-paste-in-place", ["Shift+V"], ICON_CONTENT_PASTE_GO),
            PasteToReplace = ("chart-paste-to-replace", ["Alt+Shift+V"]),
            PasteMirrored = ("chart-paste-mirrored", ["Alt+V"], ICON_CONTENT_PASTE),
        ],
        [
            Duplicate = ("chart-duplicate", ["Ctrl+D"], ICON_CONTROL_POINT_DUPLICATE),
            Repeat = ("chart-repeat", ["Ctrl+R"], ICON_DYNAMIC_FEED),
            Delete = ("chart-delete", ["Delete", "Backspace"], ICON_DELETE),
            Mirror = ("chart-mirror", ["X"], ICON_FLIP),
            FlipSide = ("chart-flip-side", ["Shift+X"], ICON_SWAP_VERT),
            Reverse = ("chart-reverse", ["Alt+X"], ICON_FAST_REWIND),
            Stretch = ("chart-stretch", ["Ctrl+T"], ICON_EXPAND),
            MoveToLine = ("chart-move-to-line", ["Ctrl+M"], ICON_MOVE_DOWN),
        ],
        [
            NudgeLater = ("chart-nudge-later", ["Alt+ArrowUp"]),
            NudgeEarlier = ("chart-nudge-earlier", ["Alt+ArrowDown"]),
            NudgeLeft = ("chart-nudge-left", ["Alt+ArrowLeft"]),
            NudgeRight = ("chart-nudge-right", ["Alt+ArrowRight"]),
        ],
    }
}

impl StateCommand for SelectionCommand {
    fn state(self, state: &ChartState) -> CommandState {
        if effects::selection_action(self, state).is_some() {
            return CommandState::Enabled;
        }
        let has_passage = state.selection().passage().is_some();
        let has_content = has_passage || !state.objects().is_empty();
        CommandState::enabled_if(match self {
            Self::All | Self::PasteInPlace | Self::PasteToReplace | Self::PasteMirrored => {
                state.line().is_some()
            }
            Self::FlipSide => has_passage || state.objects().note_count() > 0,
            Self::MoveToLine => {
                has_content && state.open_effect().is_none() && state.chart().lines.len() > 1
            }
            Self::None
            | Self::Duplicate
            | Self::Repeat
            | Self::Delete
            | Self::Mirror
            | Self::Reverse
            | Self::Stretch
            | Self::NudgeLater
            | Self::NudgeEarlier
            | Self::NudgeLeft
            | Self::NudgeRight => has_content,
        })
    }
}

impl SelectionCommand {
    /// Those that a context menu offers for a selection.
    pub(crate) const CHANGES: &[Self] = &[
        Self::Duplicate,
        Self::Repeat,
        Self::Delete,
        Self::Mirror,
        Self::FlipSide,
        Self::Reverse,
        Self::Stretch,
        Self::MoveToLine,
    ];
    /// The kinds of paste other than the plain one.
    pub(crate) const PASTES: &[Self] = &[
        Self::PasteInPlace,
        Self::PasteToReplace,
        Self::PasteMirrored,
    ];

    pub(crate) fn run(
        self,
        state: &mut ChartState,
        context: &Context,
        host: &mut Host,
        dialog: &mut ArrangeDialog,
        paster: &mut Paster,
    ) {
        if let Some(action) = effects::selection_action(self, state) {
            return report(host, action(state));
        }
        let label = self.command().label();
        let step = state.grid.step();
        let [later, earlier] = [step, Beat::ZERO - step].map(PassageChange::later_by);
        match self {
            Self::All if state.view == Some(View::Arrangement) => state.select_all(),
            Self::All => {
                state.operate(
                    label,
                    state.size_of_selected_lines(),
                    ChartState::select_all,
                );
            }
            Self::None => state.clear_selection(),
            Self::PasteInPlace => paster.ask_for(PasteKind::InPlace, context),
            Self::PasteToReplace => paster.ask_for(PasteKind::Replacing, context),
            Self::PasteMirrored => paster.ask_for(PasteKind::Mirrored, context),
            Self::Repeat => dialog.ask_for_repeats(),
            Self::Stretch => dialog.ask_for_factor(),
            Self::MoveToLine => dialog.ask_for_line(),
            Self::Duplicate => {
                change_selection(state, label, PassageChange::Repeat(1), |state, label| {
                    state.repeat(label, 1)
                });
            }
            Self::Delete => change_selection(state, label, PassageChange::Delete, |state, _| {
                state.delete_objects();
                Ok(())
            }),
            Self::Mirror => {
                change_selection(state, label, PassageChange::Mirror, ChartState::mirror);
            }
            Self::FlipSide => {
                change_selection(state, label, PassageChange::FlipSide, ChartState::flip_side);
            }
            Self::Reverse => {
                change_selection(state, label, PassageChange::Reverse, ChartState::reverse);
            }
            Self::NudgeLater => {
                change_selection(state, label, later, |state, label| {
                    state.nudge_in_time(label, 1)
                });
            }
            Self::NudgeEarlier => {
                change_selection(state, label, earlier, |state, label| {
                    state.nudge_in_time(label, -1)
                });
            }
            Self::NudgeLeft => {
                change_selection(state, label, earlier, |state, label| {
                    state.nudge_sideways(label, -1)
                });
            }
            Self::NudgeRight => {
                change_selection(state, label, later, |state, label| {
                    state.nudge_sideways(label, 1)
                });
            }
        }
    }
}

/// Does `of_passage` if a passage is selected. Otherwise it does `of_objects`, which gets `label`
/// for its undo step.
pub(crate) fn change_selection(
    state: &mut ChartState,
    label: String,
    of_passage: PassageChange,
    of_objects: impl FnOnce(&mut ChartState, String) -> Result<(), Refusal> + Send + 'static,
) {
    if state.selection().passage().is_some() {
        change_passage(state, label, of_passage);
    } else {
        let size = size_of_change(state, of_passage);
        state.operate(label.clone(), size, move |state| of_objects(state, label));
    }
}

/// Tells the user what it has replaced, since that may be out of sight.
pub(crate) fn change_passage(state: &mut ChartState, title: String, change: PassageChange) {
    let size = size_of_change(state, change);
    state.operate(title, size, move |state| {
        let words =
            |count: usize| (count > 0).then(|| tr!("chart-passage-replaced", count = count));
        change.apply(state).map(words)
    });
}

fn size_of_change(state: &ChartState, change: PassageChange) -> usize {
    let copies = match change {
        PassageChange::Repeat(count) => count as usize,
        _ => 1,
    };
    state.selection_size().saturating_mul(copies)
}
