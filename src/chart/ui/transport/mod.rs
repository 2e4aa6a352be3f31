//! The transport: playing, looping, and how the chart is heard.

mod bar;
mod preferences;

use egui::Context;

use self::preferences::SharedPreferences;
use crate::audio::{Bus, Output};
use crate::chart::editing::ChartState;
use crate::chart::editing::playhead::LoopEnd;
use crate::commands::CommandState;
use crate::widgets::editor::Host;

const RATE_STEPS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0];

crate::commands! {
    pub(crate) enum TransportCommand {
        [
            Play = ("chart-play", ["Space"], ICON_PLAY_ARROW),
            PlayAndReturn = ("chart-play-and-return", ["Shift+Space"], ICON_REPLAY),
            ToStart = ("chart-to-start", ["Home"], ICON_SKIP_PREVIOUS),
            ToEnd = ("chart-to-end", ["End"], ICON_SKIP_NEXT),
            StepBack = ("chart-step-back", ["ArrowLeft"], ICON_CHEVRON_LEFT),
            StepOn = ("chart-step-on", ["ArrowRight"], ICON_CHEVRON_RIGHT),
        ],
        [
            Loop = ("chart-loop", ["Ctrl+L"], ICON_REPEAT),
            LoopFrom = ("chart-loop-from", ["I"], ICON_FIRST_PAGE),
            LoopTo = ("chart-loop-to", ["O"], ICON_LAST_PAGE),
        ],
        [
            Slower = ("chart-slower", ["F6"], ICON_FAST_REWIND),
            Faster = ("chart-faster", ["F7"], ICON_FAST_FORWARD),
            Metronome = ("chart-metronome", ["F8"], ICON_AVG_PACE),
            SoundSettings = ("chart-sound-settings", [], ICON_VOLUME_UP),
            AudibleScrub = ("chart-audible-scrub", [], ICON_HEARING),
            Spectrogram = ("chart-spectrogram", [], ICON_GRAPHIC_EQ),
        ],
    }
}

#[derive(Default)]
pub(crate) struct TransportBar {
    is_connected: bool,
    preferences: SharedPreferences,
    wants_popover: bool,
    wants_popover_focus: bool,
}

impl TransportBar {
    pub(crate) fn connect(&mut self, output: Output, state: &mut ChartState) {
        self.is_connected = true;
        state.player.transport.connect(output);
    }

    pub(crate) fn shows_spectrogram(&self) -> bool {
        self.preferences.wanted.shows_spectrogram
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.preferences.is_writing()
    }

    /// Once a frame: hands the user's preferences to the player, and advances the playhead.
    pub(crate) fn update(&mut self, context: &Context, state: &mut ChartState, host: &Host) {
        if !self.is_connected {
            self.connect(Output::of(host.environment), state);
        }
        state
            .player
            .transport
            .follow_settings(&host.environment.sound);
        self.preferences.update(context, host);
        let preferences = self.preferences.wanted;
        for bus in Bus::ALL {
            state
                .player
                .transport
                .set_volume(bus, preferences.volume(bus));
        }
        state.player.is_scrub_audible = preferences.is_scrub_audible;
        state.update_sounds(host.path, host.waker);
        state
            .player
            .transport
            .update(context.input(|input| input.time));
        if state.player.transport.is_playing() {
            if !host.is_active || state.has_played_out() {
                state.player.pause();
            }
            context.request_repaint();
        }
    }

    pub(crate) fn command_state(
        &self,
        command: TransportCommand,
        state: &ChartState,
    ) -> CommandState {
        let preferences = self.preferences.wanted;
        let rate = state.player.transport.rate();
        match command {
            TransportCommand::Loop => CommandState::Toggle(state.player.loop_range().is_some()),
            TransportCommand::Metronome => CommandState::Toggle(state.player.has_metronome),
            TransportCommand::AudibleScrub => CommandState::Toggle(preferences.is_scrub_audible),
            TransportCommand::Spectrogram => CommandState::Toggle(preferences.shows_spectrogram),
            TransportCommand::Slower => CommandState::enabled_if(slower_than(rate).is_some()),
            TransportCommand::Faster => CommandState::enabled_if(faster_than(rate).is_some()),
            TransportCommand::Play
            | TransportCommand::PlayAndReturn
            | TransportCommand::ToStart
            | TransportCommand::ToEnd
            | TransportCommand::StepBack
            | TransportCommand::StepOn
            | TransportCommand::LoopFrom
            | TransportCommand::LoopTo
            | TransportCommand::SoundSettings => CommandState::Enabled,
        }
    }

    pub(crate) fn run(
        &mut self,
        command: TransportCommand,
        state: &mut ChartState,
        context: &Context,
    ) {
        let now = context.input(|input| input.time);
        let rate = state.player.transport.rate();
        let preferences = &mut self.preferences.wanted;
        match command {
            TransportCommand::Play => state.play_or_pause(now),
            TransportCommand::PlayAndReturn => {
                state.play_or_pause(now);
                state.player.return_here_on_pause();
            }
            TransportCommand::ToStart => state.player.go_to(state.player.start()),
            TransportCommand::ToEnd => state.player.go_to(state.end_seconds()),
            TransportCommand::StepBack => state.step_playhead(-1.0),
            TransportCommand::StepOn => state.step_playhead(1.0),
            TransportCommand::Loop => state.switch_loop(),
            TransportCommand::LoopFrom => state.move_loop_end(LoopEnd::Start),
            TransportCommand::LoopTo => state.move_loop_end(LoopEnd::End),
            TransportCommand::Slower => state
                .player
                .transport
                .set_rate(slower_than(rate).unwrap_or(rate)),
            TransportCommand::Faster => state
                .player
                .transport
                .set_rate(faster_than(rate).unwrap_or(rate)),
            TransportCommand::Metronome => state.player.has_metronome ^= true,
            TransportCommand::SoundSettings => self.wants_popover = true,
            TransportCommand::AudibleScrub => preferences.is_scrub_audible ^= true,
            TransportCommand::Spectrogram => preferences.shows_spectrogram ^= true,
        }
        context.request_repaint();
    }
}

fn slower_than(rate: f64) -> Option<f64> {
    RATE_STEPS.into_iter().rfind(|step| *step < rate)
}

fn faster_than(rate: f64) -> Option<f64> {
    RATE_STEPS.into_iter().find(|step| *step > rate)
}
