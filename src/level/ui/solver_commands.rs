//! The commands that ask the solver.

use crate::commands::CommandState;
use crate::level::editing::{LevelState, Way};

crate::commands! {
    pub(super) enum SolverCommand {
        [
            Solve = ("level-solve", [], ICON_PSYCHOLOGY),
            ShowSolution = ("level-show-solution", ["K"], ICON_FOOTPRINT),
            ShowWithout = ("level-show-without", [], ICON_ALT_ROUTE),
            Step = ("level-solution-step", ["J"], ICON_SKIP_NEXT),
            Hint = ("level-hint", ["Shift+J"], ICON_LIGHTBULB),
        ],
        [
            ShowLockouts = ("level-show-lockouts", ["Shift+K"], ICON_DO_NOT_STEP),
            BackToWinnable = ("level-back-to-winnable", ["Shift+Backspace"], ICON_FAST_REWIND),
        ],
        [
            Record = ("level-record", ["Shift+R"], ICON_RADIO_BUTTON_CHECKED),
            ForgetIntended = ("level-forget-intended", [], ICON_DELETE),
        ],
    }
}

/// The solution that does without what is on the selected cell.
fn way_without_selected(state: &LevelState) -> Option<Way> {
    let way = Way::Without(state.selected_cell()?);
    state.solver.replay_of(way).map(|_| way)
}

impl SolverCommand {
    pub(super) fn state(self, state: &LevelState) -> CommandState {
        let solver = &state.solver;
        match self {
            Self::Solve => CommandState::Toggle(!solver.is_off),
            Self::ShowSolution => CommandState::Toggle(solver.shows_solution),
            Self::ShowWithout => CommandState::enabled_if(way_without_selected(state).is_some()),
            Self::Step | Self::Hint => CommandState::enabled_if(
                state.is_playing() && !solver.is_off || solver.replay_of(solver.way()).is_some(),
            ),
            Self::ShowLockouts => CommandState::Toggle(solver.shows_lockouts),
            Self::BackToWinnable => {
                let fatal = state
                    .playtest()
                    .and_then(|playtest| playtest.forecast.fatal_move());
                CommandState::enabled_if(fatal.is_some())
            }
            Self::Record => CommandState::Toggle(state.is_recording()),
            Self::ForgetIntended => CommandState::enabled_if(!state.level().intended.is_empty()),
        }
    }

    pub(super) fn run(self, state: &mut LevelState) {
        match self {
            Self::Solve => state.solver.is_off ^= true,
            Self::ShowSolution => state.solver.toggle_solution(),
            Self::ShowWithout => {
                if let Some(way) = way_without_selected(state) {
                    state.solver.show(way);
                }
            }
            Self::Step => state.step_through_solution(),
            Self::Hint => state.ask_for_hint(),
            Self::ShowLockouts => state.solver.shows_lockouts ^= true,
            Self::BackToWinnable => state.go_back_to_winnable(),
            Self::Record => state.toggle_recording(),
            Self::ForgetIntended => state.forget_intended(),
        }
    }
}
