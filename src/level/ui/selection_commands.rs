//! The commands that act on the selection.

use crate::commands::CommandState;
use crate::document::operation::Operable;
use crate::level::editing::{Combine, LevelState, Selection};
use crate::level::model::{Region, Transform};

crate::commands! {
    pub(super) enum SelectionCommand {
        [
            SelectAll = ("level-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
            Deselect = ("level-deselect", ["Ctrl+D", "Ctrl+Shift+A"], ICON_DESELECT),
            /// Enter does this too, and Escape the next. Both keys have other uses besides.
            PutDown = ("level-put-down", [], ICON_VERTICAL_ALIGN_BOTTOM),
            PutBack = ("level-put-back", [], ICON_SETTINGS_BACKUP_RESTORE),
        ],
        [
            PaintHere = ("level-paint-here", ["Shift+B"], ICON_BRUSH),
            PickHere = ("level-pick-here", ["Shift+I"], ICON_COLORIZE),
            AddPlayer = ("level-add-player", ["Shift+P"], ICON_ADD_REACTION),
            AddMessage = ("level-add-message", ["Shift+M"], ICON_ADD_COMMENT),
            Delete = ("level-delete", ["Delete"], ICON_DELETE),
        ],
        [
            FlipAcross = ("level-flip-across", ["X"], ICON_SWAP_HORIZ),
            FlipDown = ("level-flip-down", ["Y"], ICON_SWAP_VERT),
            TurnClockwise = ("level-turn-clockwise", ["Z"], ICON_ROTATE_RIGHT),
            TurnAnticlockwise = ("level-turn-anticlockwise", ["Shift+Z"], ICON_ROTATE_LEFT),
        ],
        [
            FlipLevelAcross = ("level-flip-level-across", []),
            FlipLevelDown = ("level-flip-level-down", []),
            TurnLevel = ("level-turn-level", []),
        ],
    }
}

impl SelectionCommand {
    pub(super) fn state(self, state: &LevelState) -> CommandState {
        match self {
            Self::Deselect
            | Self::PaintHere
            | Self::PickHere
            | Self::AddPlayer
            | Self::AddMessage
            | Self::Delete => CommandState::enabled_if(state.has_selection()),
            Self::PutDown | Self::PutBack => CommandState::enabled_if(state.is_floating()),
            Self::SelectAll
            | Self::FlipLevelAcross
            | Self::FlipLevelDown
            | Self::TurnLevel
            | Self::FlipAcross
            | Self::FlipDown
            | Self::TurnClockwise
            | Self::TurnAnticlockwise => CommandState::Enabled,
        }
    }

    pub(super) fn run(self, state: &mut LevelState) {
        let size = self.size(state);
        state.operate(self.command().label(), size, move |state| {
            self.carry_out(state);
        });
    }

    fn size(self, state: &LevelState) -> usize {
        match self {
            Self::SelectAll
            | Self::Deselect
            | Self::PutDown
            | Self::PickHere
            | Self::AddPlayer
            | Self::AddMessage => 0,
            Self::PutBack | Self::Delete => state.selection_size(),
            Self::PaintHere => state.selection_size().max(state.stamp_size()),
            Self::FlipAcross | Self::FlipDown | Self::TurnClockwise | Self::TurnAnticlockwise
                if state.has_selection() || !state.tool().selects() =>
            {
                state.selection_size()
            }
            Self::FlipAcross
            | Self::FlipDown
            | Self::TurnClockwise
            | Self::TurnAnticlockwise
            | Self::FlipLevelAcross
            | Self::FlipLevelDown
            | Self::TurnLevel => state.whole_size(),
        }
    }

    fn carry_out(self, state: &mut LevelState) {
        let step = self.command().id;
        match self {
            Self::SelectAll => {
                state.select_region(Region::rectangle(state.level().extent()), Combine::Replace);
            }
            Self::Deselect => state.select(Selection::Nothing),
            Self::PutDown => state.put_down(),
            Self::PutBack => state.put_back(),
            Self::PaintHere => state.paint_selection(),
            Self::PickHere => {
                if let Some(cell) = state.first_selected_cell() {
                    state.pick_tile(cell);
                }
            }
            Self::AddPlayer => state.add_player_at_selection(),
            Self::AddMessage => state.add_message_at_selection(),
            Self::Delete => state.delete_selection(),
            Self::FlipAcross => state.reorient(step, Transform::FLIP_ACROSS),
            Self::FlipDown => state.reorient(step, Transform::FLIP_DOWN),
            Self::TurnClockwise => state.reorient(step, Transform::CLOCKWISE),
            Self::TurnAnticlockwise => state.reorient(step, Transform::ANTICLOCKWISE),
            Self::FlipLevelAcross => state.reorient_level(step, Transform::FLIP_ACROSS),
            Self::FlipLevelDown => state.reorient_level(step, Transform::FLIP_DOWN),
            Self::TurnLevel => state.reorient_level(step, Transform::CLOCKWISE),
        }
    }
}
