//! The Playback menu: the playhead and everything that is heard.

use egui::{Context, RichText, Ui};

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

pub static MENU: Menu = Menu {
    title: "chart-playback-menu",
    sections: &[&[&PLAY, &TO_START, &STEP_BACK, &STEP_ON], &[&RELOAD_SONG], preview::COMMANDS],
};

#[derive(Default)]
pub struct Sound {
    is_connected: bool,
}

impl ChartEditor {
    pub(super) fn update_sound(&mut self, context: &Context, host: &mut Host) {
        if !std::mem::replace(&mut self.sound.is_connected, true) {
            self.player.connect(Output::of(host.environment));
        }
        self.player.follow(&self.document.model().meta, Assets::of(self.document.model(), host.path), host.waker);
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
        CommandState::enabled_if(*command != RELOAD_SONG || !self.chart().meta.song.is_empty())
    }

    pub(super) fn run_sound_command(&mut self, command: &Command, context: &Context, _: &mut Host) {
        match command {
            _ if *command == PLAY => self.play_or_pause(context.input(|input| input.time)),
            _ if *command == TO_START => self.go_to(self.player.start()),
            _ if *command == STEP_BACK => self.step(-1.0),
            _ if *command == STEP_ON => self.step(1.0),
            _ if *command == RELOAD_SONG => self.player.forget_song(),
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
