//! Finding the song's tempo, and reading the chart's sounds again.

use egui::Context;

use super::StateCommand;
use crate::chart::editing::ChartState;
use crate::chart::ui::dialogs::TempoFinder;
use crate::commands::CommandState;

crate::commands! {
    pub(crate) enum SongCommand {
        [
            DetectTempo = ("chart-detect-tempo", [], ICON_SPEED),
            TapTempo = ("chart-tap-tempo", [], ICON_TOUCH_APP),
            ReloadSounds = ("chart-reload-sounds", [], ICON_REFRESH),
        ],
    }
}

impl StateCommand for SongCommand {
    fn state(self, state: &ChartState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::DetectTempo => !state.chart().meta.song.is_empty(),
            Self::TapTempo | Self::ReloadSounds => true,
        })
    }
}

impl SongCommand {
    pub(crate) fn run(self, state: &mut ChartState, context: &Context, finder: &mut TempoFinder) {
        match self {
            Self::DetectTempo => finder.start_detecting(state),
            Self::TapTempo => finder.start_tapping(state),
            Self::ReloadSounds => state.player.forget_sounds(),
        }
        context.request_repaint();
    }
}
