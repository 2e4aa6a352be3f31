//! The chart as a player would see it.

mod screen;

use egui::{Context, Ui};

pub use self::screen::{colour_of, note_hue};
use super::ChartEditor;
use crate::chart::playback::scene::{SCREEN, Scene};
use crate::commands::{Command, CommandState};
use crate::widgets::editor::Host;

pub static COMMANDS: &[&Command] = &[];

impl ChartEditor {
    /// What the preview shows.
    pub fn scene(&self) -> Scene {
        Scene::at(&self.playback, self.player.seconds(), SCREEN.x / SCREEN.y)
    }

    pub(super) fn screen_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        screen::show(ui, &self.scene(), self.line.map(|(id, _)| id));
    }

    pub(super) fn preview_command_state(&self, _: &Command) -> CommandState {
        CommandState::Enabled
    }

    pub(super) fn run_preview_command(&mut self, _: &Command, _: &Context, _: &mut Host) {}
}
