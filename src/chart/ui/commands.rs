//! The chart menu, and what each of its commands does.

use super::inspector::Page;
use super::{ChartEditor, files};
use crate::commands::{Command, CommandState, Menu};
use crate::document::Action;
use crate::tr;
use crate::widgets::icons;

pub static NEW: Command = Command::new("chart-new", icons::ICON_TIMELINE.codepoint, &[]);
pub static DELETE: Command = Command::new("chart-delete", icons::ICON_DELETE.codepoint, &["Delete", "Backspace"]);
pub static ADD_LINE: Command = Command::new("chart-add-line", icons::ICON_PLAYLIST_ADD.codepoint, &[]);
pub static DELETE_LINE: Command = Command::new("chart-delete-line", icons::ICON_PLAYLIST_REMOVE.codepoint, &[]);
pub static RAISE_LINE: Command = Command::new("chart-raise-line", icons::ICON_ARROW_UPWARD.codepoint, &[]);
pub static LOWER_LINE: Command = Command::new("chart-lower-line", icons::ICON_ARROW_DOWNWARD.codepoint, &[]);
pub static PREVIOUS_LINE: Command = Command::new("chart-previous-line", "", &["PageUp"]);
pub static NEXT_LINE: Command = Command::new("chart-next-line", "", &["PageDown"]);
pub static FRAME: Command = Command::new("chart-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);
pub static SETTINGS: Command = Command::new("chart-settings", icons::ICON_TUNE.codepoint, &[]);

pub static MENU: Menu = Menu {
    title: "chart-kind",
    sections: &[
        &[&DELETE, &FRAME],
        &[&ADD_LINE, &DELETE_LINE, &RAISE_LINE, &LOWER_LINE, &PREVIOUS_LINE, &NEXT_LINE],
        &[&SETTINGS],
        files::COMMANDS,
    ],
};

impl ChartEditor {
    pub(super) fn state_of(&self, command: &Command) -> CommandState {
        let is = |commands: &[&Command]| commands.contains(&command);
        let index = self.line.map(|(_, index)| index);
        CommandState::enabled_if(match () {
            () if is(&[&DELETE]) => !self.selection.is_empty(),
            () if is(&[&DELETE_LINE]) => index.is_some(),
            () if is(&[&RAISE_LINE, &PREVIOUS_LINE]) => index.is_some_and(|index| index > 0),
            () if is(&[&LOWER_LINE, &NEXT_LINE]) => index.is_some_and(|index| index + 1 < self.chart().lines.len()),
            () => true,
        })
    }

    pub(super) fn run(&mut self, command: &Command) {
        let index = self.line.map_or(0, |(_, index)| index);
        match command {
            _ if *command == FRAME => self.frame(),
            _ if *command == DELETE => self.delete_selection(),
            _ if *command == ADD_LINE => self.add_line(),
            _ if *command == DELETE_LINE => self.delete_line(),
            _ if *command == RAISE_LINE => self.swap_lines(index.saturating_sub(1)),
            _ if *command == LOWER_LINE => self.swap_lines(index),
            _ if *command == PREVIOUS_LINE => self.choose_line(index.saturating_sub(1)),
            _ if *command == NEXT_LINE => self.choose_line(index + 1),
            _ if *command == SETTINGS => self.page = Page::Chart,
            _ => {}
        }
    }

    pub(super) fn delete_selection(&mut self) {
        let label = tr!("chart-step-delete", count = self.selection.len());
        self.perform(label, Action::Apply(self.selection.removal()));
    }

    fn frame(&mut self) {
        let times = self.selection.events(self.chart()).map(|(.., event)| [event.start_time, event.end_time]);
        let selected = times.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let whole = [self.player.start(), self.end_seconds().max(4.0)];
        self.curves.axis.frame(selected.map_or(whole, |beats| beats.map(|beat| self.tempo().seconds(beat))));
    }
}
