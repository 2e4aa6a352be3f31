//! The commands of a playtest.

use crate::commands::CommandState;
use crate::level::editing::{LevelState, Playtest};
use crate::level::model::sides::Direction;

crate::commands! {
    pub(super) enum PlayCommand {
        [
            Play = ("level-play", ["Space"], ICON_PLAY_ARROW),
            PlayHere = ("level-play-here", ["Shift+Space"], ICON_PLAY_CIRCLE),
        ],
        [
            Left = ("level-left", ["ArrowLeft"]),
            Right = ("level-right", ["ArrowRight"]),
            Up = ("level-up", ["ArrowUp"]),
            Down = ("level-down", ["ArrowDown"]),
        ],
        [
            UndoMove = ("level-undo-move", ["Backspace"], ICON_UNDO),
            Restart = ("level-restart", ["Home"], ICON_REPLAY),
            NextPlayer = ("level-next-player", ["N"], ICON_SWITCH_ACCOUNT),
            Confirm = ("level-confirm", ["Enter"], ICON_CHECK),
        ],
    }
}

impl PlayCommand {
    pub(super) fn state(self, state: &LevelState) -> CommandState {
        match self {
            Self::Play => CommandState::Toggle(state.is_playing()),
            Self::PlayHere | Self::Left | Self::Right | Self::Up | Self::Down => {
                CommandState::Enabled
            }
            Self::UndoMove | Self::Restart | Self::NextPlayer | Self::Confirm => {
                CommandState::enabled_if(state.is_playing())
            }
        }
    }

    pub(super) fn run(self, state: &mut LevelState) {
        match self {
            Self::Play if state.is_playing() => state.stop_playing(),
            Self::Play => state.begin_playing(None),
            Self::PlayHere => state.begin_playing(state.hovered.or(state.selected_cell())),
            Self::Left => press_arrow(state, Direction::Left),
            Self::Right => press_arrow(state, Direction::Right),
            Self::Up => press_arrow(state, Direction::Up),
            Self::Down => press_arrow(state, Direction::Down),
            Self::UndoMove => if_playing(state, Playtest::undo_move),
            Self::Restart => if_playing(state, Playtest::restart),
            Self::NextPlayer => if_playing(state, Playtest::control_next_player),
            Self::Confirm => if_playing(state, Playtest::confirm),
        }
    }
}

/// Outside a playtest, the arrow keys move the selection.
fn press_arrow(state: &mut LevelState, direction: Direction) {
    if state.is_playing() {
        state.steer(direction);
    } else {
        state.nudge_selection(direction);
    }
}

fn if_playing(state: &mut LevelState, act: fn(&mut Playtest)) {
    if let Some(playtest) = state.playtest_mut() {
        act(playtest);
    }
}
