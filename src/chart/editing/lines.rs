//! Adding, removing, reordering and grouping lines, and finding what is on them.

use std::collections::BTreeSet;

use super::clip::Clip;
use super::line_removal::LineRemoval;
use super::passages::Passage;
use super::{ChartState, Page, Refusal, line_tree};
use crate::chart::edit::Edit;
use crate::chart::model::{Group, Line, LineSettings, Link};
use crate::chart::playback::Playback;
use crate::document::ObjectId;
use crate::tr;

impl ChartState {
    /// Whether commands on lines act on this one: it is current, or marked.
    pub(crate) fn is_line_selected(&self, id: ObjectId) -> bool {
        self.line().is_some_and(|line| line.id == id) || self.selection().has_line(id)
    }

    /// In the chart's order.
    pub(crate) fn selected_lines(&self) -> Vec<ObjectId> {
        let ids = self.chart().lines.iter().map(|line| line.id());
        ids.filter(|id| self.is_line_selected(*id)).collect()
    }

    pub(crate) fn toggle_line_mark(&mut self, id: ObjectId) {
        let mut marked = self.selection().lines().clone();
        if !marked.remove(&id) {
            marked.insert(id);
        } else if self.selection().passage().is_none()
            && self.line().is_some_and(|current| current.id == id)
        {
            // The current line is always selected, so another must take its place.
            let mut lines = self.chart().lines.iter();
            if let Some(next) = lines.position(|line| marked.contains(&line.id())) {
                self.choose_line(next);
            }
        }
        self.mark_lines_keeping_time(marked);
    }

    /// A selected passage goes to these lines.
    pub(crate) fn mark_lines_keeping_time(&mut self, lines: BTreeSet<ObjectId>) {
        match self.selection().passage() {
            Some(&Passage { span, .. }) => self.select_passage(Passage { lines, span }),
            None => self.mark_lines(lines),
        }
    }

    /// Selects the line, note or event with this id, and brings it into sight. Anything else is
    /// taken to belong to the chart as a whole.
    pub(crate) fn reveal(&mut self, id: ObjectId) {
        if let Some(start) = self.playback().effect(id).map(|played| played.start) {
            self.select_effect(id);
            self.show_curves();
            self.show_code(true);
            return self.player.go_to(start);
        }
        self.page = Page::Chart;
        for (index, line) in self.chart().lines.clone().into_iter().enumerate() {
            let note = line.notes.iter().find(|note| note.origin.id == id);
            let event = line.lists().find_map(|(lane, list)| {
                let event = list.events.iter().find(|event| event.origin.id == id)?;
                Some((lane, event))
            });
            if line.id() != id && event.is_none() && note.is_none() {
                continue;
            }
            self.choose_line(index);
            self.page = Page::Line;
            if let Some((lane, event)) = event {
                self.select_event(line.id(), lane, id);
                self.show_curves();
                self.go_to_beat(event.start_time);
            } else if let Some(note) = note {
                self.select_note(line.id(), id);
                self.show_notes();
                self.go_to_beat(note.start_time);
            }
            return;
        }
    }

    /// Those of a new line, in the group of the current one.
    pub(super) fn new_line_settings(&self) -> LineSettings {
        let group = self.current_group().or(self.chart().groups.first());
        LineSettings {
            group: group.map_or(Link::Index(0), |group| Link::To(group.id)),
            ..LineSettings::for_new_line(&self.chart().meta)
        }
    }

    /// They go at the end, so that no other line's number changes. Several are selected together.
    pub fn add_blank_lines(&mut self, count: usize) {
        let settings = self.new_line_settings();
        let lines: Vec<Line> = (0..count).map(|_| Line::new(settings.clone())).collect();
        let ids = lines.iter().map(Line::id).collect();
        let first = self.chart().lines.len();
        let label = tr!("chart-step-add-line", count = count);
        self.apply(label, Edit::insert_lines(first, lines));
        self.choose_line(first);
        self.page = Page::Line;
        if count > 1 {
            self.mark_lines(ids);
        }
    }

    /// Adds copies of the clip's lines at the end, and marks them.
    pub(crate) fn add_lines(&mut self, label: String, clip: &Clip, is_mirrored: bool) {
        let first = self.chart().lines.len();
        self.apply(label, clip.lines_for(self.chart(), is_mirrored));
        self.choose_line(first);
        let added = self.chart().lines.iter().skip(first);
        self.mark_lines(added.map(|line| line.id()).collect());
    }

    pub(crate) fn copy_lines(&self) -> Clip {
        Clip::of_lines(self.chart(), &self.selected_lines())
    }

    /// Their children stay where they are on screen. It gives the words that say what went.
    pub fn delete_lines(&mut self) -> Result<String, Refusal> {
        let (chart, lines) = (self.chart(), self.selected_lines());
        let removal = if self.playback().is_complete_for(chart) {
            LineRemoval::of(chart, self.playback(), &lines)?
        } else {
            LineRemoval::of(chart, &Playback::new(chart), &lines)?
        };
        self.mark_lines(BTreeSet::new());
        self.apply(
            tr!("chart-step-delete-line", count = lines.len()),
            removal.edit,
        );
        Ok(removal.account)
    }

    /// Swaps the line at `upper` with the one after it.
    pub(crate) fn swap_lines(&mut self, upper: usize) {
        if let Some([first, second]) = self.chart().lines.get(upper..upper + 2) {
            let edit = Edit::OrderLines(vec![second.id(), first.id()]);
            self.apply(tr!("chart-step-move-line"), edit);
        }
    }

    /// Puts the selected lines before or after the one at `target`, in its group.
    pub(crate) fn move_lines_beside(&mut self, target: usize, is_after: bool) {
        let edit = line_tree::move_beside(self.chart(), &self.selected_lines(), target, is_after);
        self.apply(tr!("chart-step-move-line"), edit);
    }

    /// Makes the line at `father` the father of the selected lines.
    pub(crate) fn hang_lines_on(&mut self, father: usize) -> Result<(), Refusal> {
        let edit = line_tree::hang_on(self.chart(), &self.selected_lines(), father)
            .ok_or_else(|| tr!("chart-own-father"))?;
        self.apply(tr!("chart-step-move-line"), edit);
        Ok(())
    }

    pub(crate) fn move_lines_to_group(&mut self, group: ObjectId) {
        let edit = line_tree::change_settings(self.chart(), &self.selected_lines(), |line| {
            line.group = Link::To(group);
        });
        self.apply(tr!("chart-step-move-line"), edit);
    }

    /// The group of the current line.
    pub(crate) fn current_group(&self) -> Option<&Group> {
        let index = line_tree::group_indices(self.chart())[self.line()?.index];
        self.chart().groups.get(index)
    }

    /// With no `id`, adds a group of that name.
    pub(crate) fn name_group(&mut self, id: Option<ObjectId>, name: &str) {
        let mut groups = line_tree::groups_or_default(self.chart());
        match groups.iter_mut().find(|group| Some(group.id) == id) {
            Some(group) if group.name == name => return,
            Some(group) => group.name = name.to_owned(),
            None => groups.push(Group {
                id: ObjectId::fresh(),
                name: name.to_owned(),
            }),
        }
        self.apply(tr!("chart-step-groups"), Edit::Groups(groups));
    }

    /// Its lines join the first group, to which every link to a missing group leads.
    pub(crate) fn delete_group(&mut self, id: ObjectId) {
        let mut groups = self.chart().groups.clone();
        groups.retain(|group| group.id != id);
        self.apply(tr!("chart-step-groups"), Edit::Groups(groups));
    }
}
