//! Choosing what times and notes snap to.

use super::StateCommand;
use crate::chart::editing::ChartState;
use crate::commands::CommandState;

/// The divisions of a beat that Finer and Coarser step through.
const DIVISIONS: &[u32] = &[1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/// Each is odd, so that one lane runs down the middle. With 0 there are none.
const LANE_COUNTS: &[u32] = &[0, 5, 7, 9, 11, 13, 17, 21, 31];

crate::commands! {
    pub(crate) enum GridCommand {
        [
            Finer = ("chart-grid-finer", ["CloseBracket", "Plus", "Equals"], ICON_DENSITY_SMALL),
            Coarser = ("chart-grid-coarser", ["OpenBracket", "Minus"], ICON_DENSITY_LARGE),
        ],
        [
            Beats = ("chart-grid-1", ["Alt+1"]),
            Halves = ("chart-grid-2", ["Alt+2"]),
            Thirds = ("chart-grid-3", ["Alt+3"]),
            Quarters = ("chart-grid-4", ["Alt+4"]),
            Sixths = ("chart-grid-6", ["Alt+6"]),
            Eighths = ("chart-grid-8", ["Alt+8"]),
            Twelfths = ("chart-grid-12", ["Alt+9"]),
            Sixteenths = ("chart-grid-16", ["Alt+0"]),
        ],
        [
            MoreLanes = ("chart-more-lanes", ["Alt+CloseBracket", "Alt+Plus", "Alt+Equals"]),
            FewerLanes = ("chart-fewer-lanes", ["Alt+OpenBracket", "Alt+Minus"]),
        ],
        [
            SnapToOnsets = ("chart-snap-to-onsets", ["Alt+M"], ICON_EARTHQUAKE),
        ],
    }
}

/// What a command changes. A step is `None` when there is no further preset that way.
enum Choice {
    Division(u32),
    DivisionStep(Option<u32>),
    LaneStep(Option<u32>),
    Onsets,
}

impl GridCommand {
    fn choice(self, state: &ChartState) -> Choice {
        let grid = state.grid;
        match self {
            Self::Finer => Choice::DivisionStep(next_above(DIVISIONS, grid.division)),
            Self::Coarser => Choice::DivisionStep(next_below(DIVISIONS, grid.division)),
            Self::Beats => Choice::Division(1),
            Self::Halves => Choice::Division(2),
            Self::Thirds => Choice::Division(3),
            Self::Quarters => Choice::Division(4),
            Self::Sixths => Choice::Division(6),
            Self::Eighths => Choice::Division(8),
            Self::Twelfths => Choice::Division(12),
            Self::Sixteenths => Choice::Division(16),
            Self::MoreLanes => Choice::LaneStep(next_above(LANE_COUNTS, grid.note_lanes)),
            Self::FewerLanes => Choice::LaneStep(next_below(LANE_COUNTS, grid.note_lanes)),
            Self::SnapToOnsets => Choice::Onsets,
        }
    }

    pub(crate) fn run(self, state: &mut ChartState) {
        match self.choice(state) {
            Choice::Division(division) | Choice::DivisionStep(Some(division)) => {
                state.grid.division = division;
            }
            Choice::LaneStep(Some(count)) => state.grid.note_lanes = count,
            Choice::Onsets => state.grid.snaps_to_onsets ^= true,
            Choice::DivisionStep(None) | Choice::LaneStep(None) => {}
        }
    }
}

impl StateCommand for GridCommand {
    fn state(self, state: &ChartState) -> CommandState {
        match self.choice(state) {
            Choice::Division(division) => CommandState::Toggle(state.grid.division == division),
            Choice::Onsets => CommandState::Toggle(state.grid.snaps_to_onsets),
            Choice::DivisionStep(next) | Choice::LaneStep(next) => {
                CommandState::enabled_if(next.is_some())
            }
        }
    }
}

fn next_above(presets: &[u32], value: u32) -> Option<u32> {
    presets.iter().copied().find(|preset| *preset > value)
}

fn next_below(presets: &[u32], value: u32) -> Option<u32> {
    presets.iter().copied().rfind(|preset| *preset < value)
}
