//! The Playback menu: the playhead and everything that is heard.

mod backdrop;
mod bar;
mod preferences;
mod tempo_dialog;

use egui::Context;

use self::backdrop::Backdrop;
pub use self::backdrop::{Direction, paint_backdrop};
use self::tempo_dialog::TempoDialog;
use super::ChartEditor;
use crate::audio::tempo::BEATS_PER_BAR;
use crate::audio::{Bus, Output};
use crate::chart::assets::Assets;
use crate::chart::model::Beat;
use crate::commands::{Command, CommandState, Menu};
use crate::widgets::editor::Host;
use crate::widgets::icons;

/// How far playback runs past the end of the song and the chart.
const RUN_OUT_SECONDS: f64 = 2.0;
const RATE_STEPS: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0];

pub static PLAY: Command = Command::new("chart-play", icons::ICON_PLAY_ARROW.codepoint, &["Space"]);
static PLAY_AND_RETURN: Command = Command::new(
    "chart-play-and-return",
    icons::ICON_REPLAY.codepoint,
    &["Shift+Space"],
);
pub static TO_START: Command = Command::new(
    "chart-to-start",
    icons::ICON_SKIP_PREVIOUS.codepoint,
    &["Home"],
);
static TO_END: Command = Command::new("chart-to-end", icons::ICON_SKIP_NEXT.codepoint, &["End"]);
pub static STEP_BACK: Command = Command::new(
    "chart-step-back",
    icons::ICON_CHEVRON_LEFT.codepoint,
    &["ArrowLeft"],
);
pub static STEP_ON: Command = Command::new(
    "chart-step-on",
    icons::ICON_CHEVRON_RIGHT.codepoint,
    &["ArrowRight"],
);
pub static LOOP: Command = Command::new("chart-loop", icons::ICON_REPEAT.codepoint, &["Ctrl+L"]);
pub static LOOP_FROM: Command =
    Command::new("chart-loop-from", icons::ICON_FIRST_PAGE.codepoint, &["I"]);
pub static LOOP_TO: Command =
    Command::new("chart-loop-to", icons::ICON_LAST_PAGE.codepoint, &["O"]);
static SLOWER: Command = Command::new("chart-slower", icons::ICON_FAST_REWIND.codepoint, &["F6"]);
static FASTER: Command = Command::new("chart-faster", icons::ICON_FAST_FORWARD.codepoint, &["F7"]);
static METRONOME: Command =
    Command::new("chart-metronome", icons::ICON_AVG_PACE.codepoint, &["F8"]);
static SOUND_SETTINGS: Command =
    Command::new("chart-sound-settings", icons::ICON_VOLUME_UP.codepoint, &[]);
static AUDIBLE_SCRUB: Command =
    Command::new("chart-audible-scrub", icons::ICON_HEARING.codepoint, &[]);
pub static SPECTROGRAM: Command =
    Command::new("chart-spectrogram", icons::ICON_GRAPHIC_EQ.codepoint, &[]);
pub static DETECT_TEMPO: Command =
    Command::new("chart-detect-tempo", icons::ICON_SPEED.codepoint, &[]);
pub static TAP_TEMPO: Command =
    Command::new("chart-tap-tempo", icons::ICON_TOUCH_APP.codepoint, &[]);
static RELOAD_SOUNDS: Command =
    Command::new("chart-reload-sounds", icons::ICON_REFRESH.codepoint, &[]);

pub static MENU: Menu = Menu {
    title: "chart-playback-menu",
    groups: &[&[
        &[
            &PLAY,
            &PLAY_AND_RETURN,
            &TO_START,
            &TO_END,
            &STEP_BACK,
            &STEP_ON,
        ],
        &[&LOOP, &LOOP_FROM, &LOOP_TO],
        &[
            &SLOWER,
            &FASTER,
            &METRONOME,
            &SOUND_SETTINGS,
            &AUDIBLE_SCRUB,
            &SPECTROGRAM,
        ],
        &[&DETECT_TEMPO, &TAP_TEMPO, &RELOAD_SOUNDS],
    ]],
};

#[derive(Default)]
pub struct Sound {
    is_connected: bool,
    backdrop: Backdrop,
    preferences: preferences::Kept,
    /// Where the playhead goes when playback stops, in chart seconds.
    return_to: Option<f64>,
    /// The loop that was switched off.
    last_loop: Option<[f64; 2]>,
    wants_popover: bool,
    wants_popover_focus: bool,
    tempo_dialog: Option<TempoDialog>,
    /// The chart has had no song so far, or its song has only a stand-in BPM.
    awaits_song: bool,
}

impl ChartEditor {
    /// The stretch that playback repeats, in chart seconds, the earlier first.
    pub fn loop_range(&self) -> Option<[f64; 2]> {
        self.player.loop_range()
    }

    /// The ends may come in either order. `None`, or a range too short to hear, stops looping.
    pub fn set_loop_range(&mut self, range: Option<[f64; 2]>) {
        self.sound.last_loop = self.loop_range().or(self.sound.last_loop);
        self.player.set_loop_range(range);
    }

    /// Moves the playhead as a drag does: a moment of the song sounds there. Playback waits for as
    /// long as this is called every frame.
    pub fn scrub_to(&mut self, seconds: f64) {
        let song_seconds = self.player.song_seconds(seconds.max(self.player.start()));
        self.player
            .transport
            .scrub(song_seconds, self.sound.preferences.wanted.is_scrub_audible);
    }

    /// Where the sound goes in place of the machine's own device.
    pub fn send_sound_to(&mut self, output: Output) {
        self.sound.is_connected = true;
        self.player.transport.connect(output);
    }

    pub(super) fn is_sound_busy(&self) -> bool {
        self.player.is_busy()
            || self.sound.backdrop.is_working()
            || self.sound.preferences.is_writing()
            || self
                .sound
                .tempo_dialog
                .as_ref()
                .is_some_and(TempoDialog::is_working)
    }

    pub(super) fn update_sound(&mut self, context: &Context, host: &mut Host) {
        if !self.sound.is_connected {
            self.send_sound_to(Output::of(host.environment));
            self.sound.awaits_song =
                self.chart().meta.song.is_empty() || self.chart().is_new_from_song();
        }
        self.player
            .transport
            .follow_settings(&host.environment.sound);
        self.sound.preferences.update(context, host);
        let (preferences, chart) = (self.sound.preferences.wanted, self.document.model());
        Bus::ALL.into_iter().for_each(|bus| {
            self.player
                .transport
                .set_volume(bus, preferences.volume(bus))
        });
        self.player.follow(
            chart,
            &self.playback,
            Assets::of(chart, host.path),
            host.waker,
        );
        self.sound.backdrop.follow(
            self.player
                .transport
                .song()
                .filter(|_| preferences.shows_spectrogram),
            host.waker,
        );
        self.advance_playhead(context, host);
        if self.player.transport.song().is_some() && std::mem::take(&mut self.sound.awaits_song) {
            let chart = self.chart();
            if chart.tempos.len() == 1 && chart.lines.iter().all(|line| line.notes.is_empty()) {
                self.open_tempo_dialog(true);
            }
        }
        self.update_tempo_dialog(context, host);
    }

    fn advance_playhead(&mut self, context: &Context, host: &Host) {
        let before = self.player.seconds();
        self.player
            .transport
            .update(context.input(|input| input.time));
        if !self.player.transport.is_playing() {
            return;
        }
        let seconds = self.player.seconds();
        if seconds < before {
            self.show_playhead();
        } else {
            self.curves.follow_playhead(before, seconds);
        }
        // With no song there is no end to stop at while a chart is still being written.
        let end = self
            .player
            .song_end()
            .map(|_| self.end_seconds() + RUN_OUT_SECONDS);
        let is_looping = self.loop_range().is_some_and(|[_, end]| seconds < end);
        if !host.is_active || !is_looping && end.is_some_and(|end| seconds >= end) {
            self.pause();
        }
        context.request_repaint();
    }

    pub(super) fn sound_command_state(&self, command: &Command) -> CommandState {
        let (preferences, rate) = (self.sound.preferences.wanted, self.player.transport.rate());
        match command {
            _ if *command == LOOP => CommandState::Toggle(self.loop_range().is_some()),
            _ if *command == METRONOME => CommandState::Toggle(self.player.has_metronome),
            _ if *command == AUDIBLE_SCRUB => CommandState::Toggle(preferences.is_scrub_audible),
            _ if *command == SPECTROGRAM => CommandState::Toggle(preferences.shows_spectrogram),
            _ if *command == SLOWER => CommandState::enabled_if(rate > RATE_STEPS[0]),
            _ if *command == FASTER => {
                CommandState::enabled_if(rate < RATE_STEPS[RATE_STEPS.len() - 1])
            }
            _ if *command == DETECT_TEMPO => {
                CommandState::enabled_if(!self.chart().meta.song.is_empty())
            }
            _ => CommandState::Enabled,
        }
    }

    pub(super) fn run_sound_command(&mut self, command: &Command, context: &Context) {
        let (now, rate) = (
            context.input(|input| input.time),
            self.player.transport.rate(),
        );
        match command {
            _ if *command == PLAY => self.play_or_pause(now),
            _ if *command == PLAY_AND_RETURN => {
                self.play_or_pause(now);
                self.sound.return_to = self
                    .player
                    .transport
                    .is_playing()
                    .then(|| self.player.seconds());
            }
            _ if *command == TO_START => self.go_to(self.player.start()),
            _ if *command == TO_END => self.go_to(self.end_seconds()),
            _ if *command == STEP_BACK => self.step(-1.0),
            _ if *command == STEP_ON => self.step(1.0),
            _ if *command == LOOP => self.switch_loop(),
            _ if *command == LOOP_FROM => self.move_loop_end(0),
            _ if *command == LOOP_TO => self.move_loop_end(1),
            _ if *command == SLOWER => {
                self.player.transport.set_rate(
                    RATE_STEPS
                        .into_iter()
                        .rfind(|step| *step < rate)
                        .unwrap_or(rate),
                );
            }
            _ if *command == FASTER => {
                self.player.transport.set_rate(
                    RATE_STEPS
                        .into_iter()
                        .find(|step| *step > rate)
                        .unwrap_or(rate),
                );
            }
            _ if *command == METRONOME => self.player.has_metronome ^= true,
            _ if *command == SOUND_SETTINGS => self.sound.wants_popover = true,
            _ if *command == AUDIBLE_SCRUB => {
                self.sound.preferences.wanted.is_scrub_audible ^= true
            }
            _ if *command == SPECTROGRAM => self.sound.preferences.wanted.shows_spectrogram ^= true,
            _ if *command == DETECT_TEMPO => self.open_tempo_dialog(true),
            _ if *command == TAP_TEMPO => self.open_tempo_dialog(false),
            _ if *command == RELOAD_SOUNDS => self.player.forget_sounds(),
            _ => {}
        }
        context.request_repaint();
    }

    fn pause(&mut self) {
        self.player.transport.pause();
        if let Some(seconds) = self.sound.return_to.take() {
            self.go_to(seconds);
        }
    }

    fn play_or_pause(&mut self, now: f64) {
        if self.player.transport.is_playing() {
            return self.pause();
        }
        let seconds = self.player.seconds();
        match self.loop_range() {
            Some([start, end]) if seconds >= end - 1e-6 => self.player.seek(start),
            None if self.player.song_end().is_some() && seconds >= self.end_seconds() - 1e-6 => {
                self.player.seek(self.player.start());
            }
            _ => {}
        }
        self.show_playhead();
        self.player.transport.play(now);
    }

    /// To the next line of the grid in this direction.
    fn step(&mut self, direction: f64) {
        let division = f64::from(self.division);
        let steps =
            (self.tempo().beat_at(self.player.seconds()) * division + direction * 0.501).round();
        self.scrub_to(
            self.tempo()
                .seconds(Beat::nearest(steps / division, self.division)),
        );
        self.show_playhead();
    }

    /// On again, it is the last loop if the playhead is still at it, or else the bar at the
    /// playhead.
    fn switch_loop(&mut self) {
        let (seconds, bar_beats) = (self.player.seconds(), BEATS_PER_BAR as f64);
        let first = ((self.tempo().beat_at(seconds) + 1e-6) / bar_beats)
            .floor()
            .max(0.0)
            * bar_beats;
        let bar = [first, first + bar_beats].map(|beat| self.tempo().seconds_at(beat));
        let last = self
            .sound
            .last_loop
            .filter(|[start, end]| (start - 1e-6..=end + 1e-6).contains(&seconds));
        self.set_loop_range(self.loop_range().is_none().then(|| last.unwrap_or(bar)));
    }

    /// Puts the start (0) or the end (1) on the grid at the playhead. The other stays if it is
    /// still on its side.
    fn move_loop_end(&mut self, moved: usize) {
        let (beat, side) = (
            self.snap(self.player.seconds()),
            if moved == 0 { 1.0 } else { -1.0 },
        );
        let here = self.tempo().seconds(beat);
        let kept = self
            .loop_range()
            .map(|range| range[1 - moved])
            .filter(|other| (other - here) * side > 1e-6);
        // While playing, a new loop stays open until its end is set too.
        let is_open = moved == 0 && self.player.transport.is_playing() && self.end_seconds() > here;
        let a_bar_away = self
            .tempo()
            .seconds_at(beat.to_f64() + side * BEATS_PER_BAR as f64)
            .max(self.player.start());
        self.set_loop_range(Some([
            here,
            kept.unwrap_or(if is_open {
                self.end_seconds()
            } else {
                a_bar_away
            }),
        ]));
        // The grid line may be just behind, and then playback would never meet it.
        if let Some([start, end]) = self.loop_range()
            && self.player.transport.is_playing()
            && self.player.seconds() >= end - 0.05
        {
            self.player.seek(start);
        }
    }
}
