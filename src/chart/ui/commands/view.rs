//! Choosing what the tab shows. These commands concern its layout, so no one panel runs them.

use super::StateCommand;
use crate::chart::editing::{ChartState, View};
use crate::commands::CommandState;

crate::commands! {
    pub(crate) enum ViewCommand {
        [
            Notes = ("chart-show-notes", ["1"]),
            Curves = ("chart-show-curves", ["2"]),
            Both = ("chart-show-both", ["3"]),
            Upright = ("chart-upright-lanes", ["4"], ICON_VIEW_WEEK),
            Arrangement = ("chart-show-arrangement", ["5"], ICON_VIEW_TIMELINE),
            NotesOrBoth = ("chart-notes-or-both", []),
            Frame = ("chart-frame", ["F"], ICON_FIT_SCREEN),
            ToSelectionStart = ("chart-to-selection-start", []),
            ToSelectionEnd = ("chart-to-selection-end", []),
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
            Self::Arrangement => shows(View::Arrangement),
            Self::Upright => CommandState::Toggle(state.has_upright_lanes()),
            Self::ToSelectionStart | Self::ToSelectionEnd => {
                CommandState::enabled_if(!state.objects().is_empty())
            }
            Self::NotesOrBoth | Self::Frame => CommandState::Enabled,
        }
    }
}
