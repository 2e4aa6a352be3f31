//! The Lines menu: adding, removing, reordering, grouping and hiding lines.

use std::collections::HashSet;

use egui::Context;

use super::ChartEditor;
use super::inspector::Page;
use super::prompt::Question;
use crate::chart::edit::Edit;
use crate::chart::editing::clip::Clip;
use crate::chart::editing::line_tree;
use crate::chart::model::{Group, Line, LineSettings, Link};
use crate::commands::{Command, CommandState, Menu};
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::icons;

pub static ADD_LINE: Command =
    Command::new("chart-add-line", icons::ICON_PLAYLIST_ADD.codepoint, &[]);
pub static COPY_LINE: Command =
    Command::new("chart-copy-line", icons::ICON_CONTENT_COPY.codepoint, &[]);
pub static DUPLICATE_LINE: Command = Command::new(
    "chart-duplicate-line",
    icons::ICON_CONTROL_POINT_DUPLICATE.codepoint,
    &["Ctrl+Shift+D"],
);
pub static DELETE_LINE: Command = Command::new(
    "chart-delete-line",
    icons::ICON_PLAYLIST_REMOVE.codepoint,
    &[],
);
pub static RAISE_LINE: Command = Command::new(
    "chart-raise-line",
    icons::ICON_ARROW_UPWARD.codepoint,
    &["Alt+PageUp"],
);
pub static LOWER_LINE: Command = Command::new(
    "chart-lower-line",
    icons::ICON_ARROW_DOWNWARD.codepoint,
    &["Alt+PageDown"],
);
static PREVIOUS_LINE: Command = Command::new("chart-previous-line", "", &["PageUp"]);
static NEXT_LINE: Command = Command::new("chart-next-line", "", &["PageDown"]);
static FIND_LINE: Command = Command::new(
    "chart-find-line",
    icons::ICON_FILTER_LIST.codepoint,
    &["Ctrl+Shift+F"],
);
pub static HIDE_LINE: Command = Command::new(
    "chart-hide-line",
    icons::ICON_VISIBILITY_OFF.codepoint,
    &["H"],
);
pub static SOLO_LINE: Command = Command::new(
    "chart-solo-line",
    icons::ICON_CENTER_FOCUS_STRONG.codepoint,
    &["Shift+H"],
);
pub static SHOW_ALL: Command = Command::new(
    "chart-show-all-lines",
    icons::ICON_VISIBILITY.codepoint,
    &["Alt+H"],
);
pub static ADD_GROUP: Command = Command::new(
    "chart-add-group",
    icons::ICON_CREATE_NEW_FOLDER.codepoint,
    &[],
);
pub static RENAME_GROUP: Command =
    Command::new("chart-rename-group", icons::ICON_EDIT.codepoint, &[]);
pub static DELETE_GROUP: Command = Command::new(
    "chart-delete-group",
    icons::ICON_FOLDER_DELETE.codepoint,
    &[],
);

pub static MENU: Menu = Menu {
    title: "chart-lines",
    groups: &[&[
        &[
            &ADD_LINE,
            &COPY_LINE,
            &DUPLICATE_LINE,
            &DELETE_LINE,
            &RAISE_LINE,
            &LOWER_LINE,
        ],
        &[&PREVIOUS_LINE, &NEXT_LINE, &FIND_LINE],
        &[&HIDE_LINE, &SOLO_LINE, &SHOW_ALL],
        &[&ADD_GROUP, &RENAME_GROUP, &DELETE_GROUP],
    ]],
};

/// Adds them all or, if all are there, takes them out.
pub(super) fn toggle_all(set: &mut HashSet<ObjectId>, lines: &[ObjectId]) {
    if lines.iter().all(|line| set.contains(line)) {
        set.retain(|line| !lines.contains(line));
    } else {
        set.extend(lines);
    }
}

impl ChartEditor {
    pub(super) fn line_command_state(&self, command: &Command) -> CommandState {
        let is = |commands: &[&Command]| commands.contains(&command);
        let Some((id, index)) = self.line else {
            return CommandState::enabled_if(is(&[&ADD_LINE, &ADD_GROUP]));
        };
        CommandState::enabled_if(match () {
            () if is(&[&HIDE_LINE]) => {
                return CommandState::Toggle(self.hidden_lines.contains(&id));
            }
            () if is(&[&SOLO_LINE]) => return CommandState::Toggle(self.solo_lines.contains(&id)),
            () if is(&[&SHOW_ALL]) => !(self.hidden_lines.is_empty() && self.solo_lines.is_empty()),
            () if is(&[&RAISE_LINE, &PREVIOUS_LINE]) => index > 0,
            () if is(&[&LOWER_LINE, &NEXT_LINE]) => index + 1 < self.chart().lines.len(),
            () if is(&[&RENAME_GROUP]) => !self.chart().groups.is_empty(),
            () if is(&[&DELETE_GROUP]) => self.chart().groups.len() > 1,
            () => true,
        })
    }

    pub(super) fn run_line_command(&mut self, command: &Command, context: &Context) {
        let (index, chosen) = (self.line.map_or(0, |(_, index)| index), self.chosen_lines());
        match command {
            _ if *command == ADD_LINE => self.add_line(),
            _ if *command == COPY_LINE => {
                self.remember(Clip::of_lines(self.chart(), &chosen))
                    .into_iter()
                    .for_each(|text| context.copy_text(text));
            }
            _ if *command == DUPLICATE_LINE => {
                self.add_lines(
                    command.label(),
                    &Clip::of_lines(self.chart(), &chosen),
                    false,
                );
            }
            _ if *command == DELETE_LINE => self.delete_lines(),
            _ if *command == RAISE_LINE => self.swap_lines(index.saturating_sub(1)),
            _ if *command == LOWER_LINE => self.swap_lines(index),
            _ if *command == PREVIOUS_LINE => self.choose_line(index.saturating_sub(1)),
            _ if *command == NEXT_LINE => self.choose_line(index + 1),
            _ if *command == FIND_LINE => self.tree.wants_filter_focus = true,
            _ if *command == HIDE_LINE => toggle_all(&mut self.hidden_lines, &chosen),
            _ if *command == SOLO_LINE => toggle_all(&mut self.solo_lines, &chosen),
            _ if *command == SHOW_ALL => (self.hidden_lines, self.solo_lines) = Default::default(),
            _ if *command == ADD_GROUP => {
                self.ask(
                    Question::GroupName(None),
                    &tr!("chart-group-name", number = self.chart().groups.len() + 1),
                );
            }
            _ => self
                .current_group()
                .into_iter()
                .for_each(|group| self.run_on_group(command, &group)),
        }
    }

    pub(super) fn run_on_group(&mut self, command: &Command, group: &Group) {
        if *command == RENAME_GROUP {
            return self.ask(Question::GroupName(Some(group.id)), &group.name);
        }
        // Links to a group that is gone lead to the first.
        let groups = self
            .chart()
            .groups
            .iter()
            .filter(|other| other.id != group.id)
            .cloned()
            .collect();
        self.perform(
            tr!("chart-step-groups"),
            Action::Apply(Edit::Groups(groups)),
        );
    }

    pub(super) fn current_group(&self) -> Option<Group> {
        self.chart()
            .groups
            .get(line_tree::group_indices(self.chart())[self.line?.1])
            .cloned()
    }

    /// With no group, adds one.
    pub(super) fn name_group(&mut self, id: Option<ObjectId>, name: &str) {
        let mut groups = line_tree::groups_or_default(self.chart());
        match groups.iter_mut().find(|group| Some(group.id) == id) {
            Some(group) if group.name == name => return,
            Some(group) => group.name = name.to_owned(),
            None => groups.push(Group {
                id: ObjectId::fresh(),
                name: name.to_owned(),
            }),
        }
        self.perform(
            tr!("chart-step-groups"),
            Action::Apply(Edit::Groups(groups)),
        );
    }

    /// The current line and those marked with it, in the chart's order.
    pub(super) fn chosen_lines(&self) -> Vec<ObjectId> {
        let is_chosen = |id: &ObjectId| {
            self.tree.marked.contains(id) || self.line.is_some_and(|line| line.0 == *id)
        };
        self.chart()
            .lines
            .iter()
            .map(|line| line.id())
            .filter(is_chosen)
            .collect()
    }

    /// At the end, so that no other line's number changes.
    fn add_line(&mut self) {
        let group = self
            .current_group()
            .or_else(|| self.chart().groups.first().cloned());
        let group = group.map_or(Link::Index(0), |group| Link::To(group.id));
        let (index, line) = (
            self.chart().lines.len(),
            Line::new(LineSettings {
                group,
                ..LineSettings::default()
            }),
        );
        self.perform(
            tr!("chart-step-add-line"),
            Action::Apply(Edit::insert_lines(index, [line])),
        );
        self.choose_line(index);
        self.page = Page::Line;
    }

    pub(super) fn add_lines(&mut self, label: String, clip: &Clip, is_mirrored: bool) {
        let first = self.chart().lines.len();
        self.perform(
            label,
            Action::Apply(clip.lines_for(self.chart(), is_mirrored)),
        );
        self.choose_line(first);
        self.tree.marked = self
            .chart()
            .lines
            .iter()
            .skip(first)
            .map(|line| line.id())
            .collect();
        self.page = Page::Line;
    }

    pub(super) fn delete_lines(&mut self) {
        let lines = self.chosen_lines();
        self.tree.marked.clear();
        self.perform(
            tr!("chart-step-delete-line"),
            Action::Apply(Edit::remove_lines(lines)),
        );
    }

    /// The line at `upper` with the one after it.
    fn swap_lines(&mut self, upper: usize) {
        if let Some([first, second]) = self.chart().lines.get(upper..upper + 2) {
            self.perform(
                tr!("chart-step-move-line"),
                Action::Apply(Edit::OrderLines(vec![second.id(), first.id()])),
            );
            self.wants_line_in_view = true;
        }
    }
}
