//! The chart menu, and what each of its commands does.

use super::inspector::Page;
use super::{ChartEditor, View, files, overview};
use crate::chart::editing::picked::Picked;
use crate::commands::{Command, CommandState, Menu};
use crate::document::Action;
use crate::tr;
use crate::widgets::icons;

pub static NEW: Command = Command::new("chart-new", icons::ICON_TIMELINE.codepoint, &[]);
pub static DELETE: Command = Command::new(
    "chart-delete",
    icons::ICON_DELETE.codepoint,
    &["Delete", "Backspace"],
);
pub static FRAME: Command = Command::new("chart-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);
pub static SETTINGS: Command = Command::new("chart-settings", icons::ICON_TUNE.codepoint, &[]);
static PHIRA_SETTINGS: Command = Command::new("chart-phira-settings", "", &[]);
static NOTES: Command = Command::new("chart-show-notes", "", &["1"]);
static CURVES: Command = Command::new("chart-show-curves", "", &["2"]);
static BOTH: Command = Command::new("chart-show-both", "", &["3"]);

/// With the key of each one's short name.
pub(super) static VIEWS: [(&Command, View, &str); 3] = [
    (&NOTES, View::Notes, "chart-view-notes"),
    (&CURVES, View::Curves, "chart-view-curves"),
    (&BOTH, View::Both, "chart-view-both"),
];

pub static MENU: Menu = Menu {
    title: "chart-kind",
    groups: &[&[
        &[&NOTES, &CURVES, &BOTH, &FRAME],
        overview::COMMANDS,
        &[&SETTINGS, &PHIRA_SETTINGS],
        files::COMMANDS,
    ]],
};

fn view_of(command: &Command) -> Option<View> {
    VIEWS
        .iter()
        .find(|(own, ..)| *own == command)
        .map(|(_, view, _)| *view)
}

impl ChartEditor {
    pub(super) fn state_of(&self, command: &Command) -> CommandState {
        view_of(command).map_or(CommandState::Enabled, |view| {
            CommandState::Toggle(self.view == Some(view))
        })
    }

    pub(super) fn run(&mut self, command: &Command) {
        match command {
            _ if *command == FRAME => self.frame(),
            _ if *command == SETTINGS => self.page = Page::Chart,
            _ if *command == PHIRA_SETTINGS => self.page = Page::Phira,
            _ => self.view = view_of(command).or(self.view),
        }
    }

    pub(super) fn delete_selection(&mut self) {
        let label = tr!("chart-step-delete", count = self.selection.len());
        self.perform(label, Action::Apply(self.selection.removal()));
    }

    fn frame(&mut self) {
        let selected = Picked::of(&self.selection, self.chart()).span();
        let selected = selected.map(|beats| beats.map(|beat| self.tempo().seconds(beat)));
        let has_notes = self.selection.note_count() > 0;
        // The note field starts at the playhead, so that has to move.
        match selected.filter(|_| has_notes) {
            Some([start, end]) => {
                self.go_to(start);
                self.field.fit(Some(end - start));
            }
            None => self.field.fit(None),
        }
        self.curves
            .axis
            .frame(selected.unwrap_or([self.player.start(), self.end_seconds().max(4.0)]));
    }
}
