//! The Playback menu: the playhead and everything that is heard.

#[allow(dead_code)]
mod backdrop;

use egui::{Context, RichText, Ui};

use self::backdrop::Backdrop;
#[allow(unused_imports)]
pub use self::backdrop::{Direction, paint_backdrop};
use super::{ChartEditor, clock_text, preview};
use crate::audio::{Clock, Output};
use crate::chart::assets::Assets;
use crate::chart::model::Beat;
use crate::commands::{Command, CommandState, Menu};
use crate::widgets::controls::{self, command_buttons};
use crate::widgets::editor::Host;
use crate::widgets::icons;
use crate::widgets::theme::Theme;

/// How far playback runs past the end of the song and the chart.
const RUN_OUT_SECONDS: f64 = 2.0;

pub static PLAY: Command = Command::new("chart-play", icons::ICON_PLAY_ARROW.codepoint, &["Space"]);
pub static TO_START: Command = Command::new("chart-to-start", icons::ICON_SKIP_PREVIOUS.codepoint, &["Home"]);
pub static STEP_BACK: Command = Command::new("chart-step-back", icons::ICON_CHEVRON_LEFT.codepoint, &["ArrowLeft"]);
pub static STEP_ON: Command = Command::new("chart-step-on", icons::ICON_CHEVRON_RIGHT.codepoint, &["ArrowRight"]);
pub static RELOAD_SONG: Command = Command::new("chart-reload-song", icons::ICON_REFRESH.codepoint, &[]);
pub static SPECTROGRAM: Command = Command::new("chart-spectrogram", icons::ICON_GRAPHIC_EQ.codepoint, &[]);

pub static MENU: Menu = Menu {
    title: "chart-playback-menu",
    sections: &[&[&PLAY, &TO_START, &STEP_BACK, &STEP_ON], &[&SPECTROGRAM, &RELOAD_SONG], preview::COMMANDS],
};

#[derive(Default)]
pub struct Sound {
    is_connected: bool,
    backdrop: Backdrop,
    loop_range: Option<[f64; 2]>,
}

impl ChartEditor {
    /// The stretch that playback repeats, in chart seconds, the earlier first.
    pub fn loop_range(&self) -> Option<[f64; 2]> {
        self.sound.loop_range
    }

    /// The ends may come in either order. `None`, or a range too short to hear, stops looping.
    pub fn set_loop_range(&mut self, range: Option<[f64; 2]>) {
        self.sound.loop_range = range.map(|[a, b]| [a.min(b), a.max(b)]).filter(|[start, end]| end - start >= 0.05);
    }

    /// Moves the playhead as a drag does: while paused, a moment of the song sounds there. Fine to call every frame.
    pub fn scrub_to(&mut self, seconds: f64) {
        self.player.seek(seconds.max(self.player.start()));
    }

    pub(super) fn is_sound_busy(&self) -> bool {
        self.player.is_loading() || self.sound.backdrop.is_working()
    }

    pub(super) fn update_sound(&mut self, context: &Context, host: &mut Host) {
        if !std::mem::replace(&mut self.sound.is_connected, true) {
            self.player.connect(Output::of(host.environment));
        }
        self.player.follow(&self.document.model().meta, Assets::of(self.document.model(), host.path), host.waker);
        self.sound.backdrop.follow(self.player.transport.song(), host.waker);
        let before = self.player.seconds();
        self.player.transport.update(context.input(|input| input.time));
        if self.player.transport.is_playing() {
            // With no song there is no end to stop at while a chart is still being written.
            let end = self.player.song_end().map(|_| self.end_seconds() + RUN_OUT_SECONDS);
            if !host.is_active || end.is_some_and(|end| self.player.seconds() >= end) {
                self.player.transport.pause();
            }
            self.curves.follow_playhead(before, self.player.seconds());
            context.request_repaint();
        }
    }

    /// The start of the tool bar.
    pub(super) fn transport_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        command_buttons(ui, host, self, &[&TO_START]);
        let icon = if self.player.transport.is_playing() { icons::ICON_PAUSE.codepoint } else { PLAY.icon };
        if controls::command_icon_button(ui, &Command { icon, ..PLAY }, CommandState::Enabled).clicked() {
            host.run(&PLAY);
        }
        ui.label(RichText::new(clock_text(self.player.seconds())).monospace());
        if let Clock::Silent(silence) = self.player.transport.clock() {
            let icon = controls::icon(icons::ICON_VOLUME_OFF.codepoint).color(Theme::of(ui).text_weak);
            ui.label(icon).on_hover_text(silence.message());
        }
    }

    pub(super) fn sound_command_state(&self, command: &Command) -> CommandState {
        if *command == SPECTROGRAM {
            return CommandState::Toggle(self.sound.backdrop.shows_spectrogram);
        }
        CommandState::enabled_if(*command != RELOAD_SONG || !self.chart().meta.song.is_empty())
    }

    pub(super) fn run_sound_command(&mut self, command: &Command, context: &Context, _: &mut Host) {
        match command {
            _ if *command == PLAY => self.play_or_pause(context.input(|input| input.time)),
            _ if *command == TO_START => self.go_to(self.player.start()),
            _ if *command == STEP_BACK => self.step(-1.0),
            _ if *command == STEP_ON => self.step(1.0),
            _ if *command == RELOAD_SONG => self.player.forget_song(),
            _ if *command == SPECTROGRAM => self.sound.backdrop.shows_spectrogram ^= true,
            _ => {}
        }
    }

    fn play_or_pause(&mut self, now: f64) {
        if self.player.transport.is_playing() {
            return self.player.transport.pause();
        }
        if self.player.song_end().is_some() && self.player.seconds() >= self.end_seconds() {
            self.player.seek(self.player.start());
        }
        self.curves.axis.show(self.player.seconds());
        self.player.transport.play(now);
    }

    /// To the next line of the grid in this direction.
    fn step(&mut self, direction: f64) {
        let division = f64::from(self.division);
        let steps = (self.tempo().beat_at(self.player.seconds()) * division + direction * 0.501).round();
        self.go_to(self.tempo().seconds(Beat::nearest(steps / division, self.division)));
    }
}
