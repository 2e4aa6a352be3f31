//! Ways to start, stop and slow the playhead with one key each, as RPE has them.

use egui::Context;

use super::StateCommand;
use crate::chart::editing::ChartState;
use crate::commands::CommandState;

crate::commands! {
    pub(crate) enum PlayheadCommand {
        [
            PlayFromStart = ("chart-play-from-start", []),
            StopAndGoBack = ("chart-stop-and-go-back", [], ICON_STOP),
            StopHere = ("chart-stop-here", [], ICON_PAUSE),
        ],
        [
            FullSpeed = ("chart-full-speed", []),
            ThreeQuarterSpeed = ("chart-three-quarter-speed", []),
            HalfSpeed = ("chart-half-speed", []),
        ],
    }
}

impl StateCommand for PlayheadCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let transport = &state.player.transport;
        match self.rate() {
            Some(rate) => CommandState::Toggle(transport.rate() == rate),
            None => CommandState::enabled_if(self == Self::PlayFromStart || transport.is_playing()),
        }
    }
}

impl PlayheadCommand {
    fn rate(self) -> Option<f64> {
        match self {
            Self::FullSpeed => Some(1.0),
            Self::ThreeQuarterSpeed => Some(0.75),
            Self::HalfSpeed => Some(0.5),
            Self::PlayFromStart | Self::StopAndGoBack | Self::StopHere => None,
        }
    }

    pub(crate) fn run(self, state: &mut ChartState, context: &Context) {
        let player = &mut state.player;
        match self {
            Self::PlayFromStart => {
                player.pause_here();
                player.go_to(player.start());
                state.play_or_pause(context.input(|input| input.time));
            }
            Self::StopAndGoBack => {
                player.pause_here();
                player.go_to(player.played_from);
            }
            Self::StopHere => player.pause_here(),
            Self::FullSpeed | Self::ThreeQuarterSpeed | Self::HalfSpeed => {
                player.transport.set_rate(self.rate().unwrap_or(1.0));
            }
        }
        context.request_repaint();
    }
}
