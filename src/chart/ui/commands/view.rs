//! Choosing what the tab shows. The editor runs these itself, as they concern its layout.

use super::StateCommand;
use crate::chart::editing::{ChartState, View};
use crate::commands::CommandState;

crate::commands! {
    pub(crate) enum ViewCommand {
        [
            Notes = ("chart-show-notes", ["1"]),
            Curves = ("chart-show-curves", ["2"]),
            Both = ("chart-show-both", ["3"]),
            Frame = ("chart-frame", ["F"], ICON_FIT_SCREEN),
        ],
    }
}

impl StateCommand for ViewCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let shows = |view| CommandState::Toggle(state.view == Some(view));
        match self {
            Self::Notes => shows(View::Notes),
            Self::Curves => shows(View::Curves),
            Self::Both => shows(View::Both),
            Self::Frame => CommandState::Enabled,
        }
    }
}
