//! Changing the selection, and what depends on it.

use std::collections::BTreeSet;

use super::{ChartState, KeptSelection, Page, line_at};
use crate::chart::editing::passages::Passage;
use crate::chart::editing::path;
use crate::chart::editing::selection::{Objects, Selection};
use crate::document::ObjectId;

impl ChartState {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The selected notes and events.
    pub fn objects(&self) -> &Objects {
        self.selection.objects()
    }

    /// What a change of the selected objects acts on: those, and the matching events of the other
    /// lines that are edited together.
    pub fn edited_objects(&self) -> &Objects {
        let reached = self.reach.as_ref().map(|reach| &reach.objects);
        reached.unwrap_or(self.objects())
    }

    /// How many other lines have an event that matches a selected one. `None` if none is selected.
    pub(crate) fn matched_line_count(&self) -> Option<usize> {
        self.reach.as_ref().map(|reach| reach.matched_lines)
    }

    /// Differs whenever the selection or the objects in it may have changed, other than by the drag
    /// under way. What is worked out from them can be kept until then.
    pub(crate) fn selection_stamp(&self) -> u64 {
        self.selection_stamp
    }

    /// Selects these and nothing else, except that lines which are edited together stay so.
    pub(crate) fn select(&mut self, objects: Objects) {
        self.selection = Selection::of_lines(self.selection.lines_together());
        self.change_selection(|selected| *selected = objects);
        self.page = Page::Selection;
    }

    /// Adds notes and events to the selection, or takes them out of it. While X and Y are linked,
    /// an event brings its [twin](path).
    pub fn change_selection(&mut self, change: impl FnOnce(&mut Objects)) {
        self.selection.change_objects(change);
        if self.lane_options.links_x_and_y {
            let chart = self.live.document.model();
            self.selection
                .change_objects(|objects| path::select_twins(objects, chart));
        }
        self.selection_changed();
        if !self.objects().is_empty() {
            self.page = Page::Selection;
        }
    }

    /// Marked lines stay marked.
    pub(crate) fn deselect_objects(&mut self) {
        self.change_selection(|objects| *objects = Objects::default());
    }

    /// Lines that are edited together stay so.
    pub(crate) fn clear_selection(&mut self) {
        if let Some(open) = &mut self.open_effect {
            open.is_selected = false;
        }
        self.selection = Selection::of_lines(self.selection.lines_together());
        self.selection_changed();
    }

    /// Goes back to editing the current line alone. Its selected objects stay selected.
    pub(crate) fn unmark_lines(&mut self) {
        let objects = self.objects().clone();
        self.selection = Selection::Nothing;
        self.change_selection(|selected| *selected = objects);
    }

    pub(crate) fn keep_selection(&self) -> KeptSelection {
        KeptSelection {
            selection: self.selection.clone(),
            line: self.line,
            page: self.page,
        }
    }

    /// The chart must not have changed since it was kept.
    pub(crate) fn restore_selection(&mut self, kept: &KeptSelection) {
        self.selection = kept.selection.clone();
        self.line = kept.line;
        self.page = kept.page;
        self.selection_changed();
    }

    /// Selects these lines, the current one, and nothing else.
    pub fn mark_lines(&mut self, mut lines: BTreeSet<ObjectId>) {
        if !lines.is_empty() {
            lines.extend(self.line.map(|line| line.id));
        }
        self.selection = Selection::of_lines(lines);
        self.selection_changed();
        self.page = Page::Line;
    }

    /// Selects this and nothing else. Its first line becomes current, unless another of them is.
    pub fn select_passage(&mut self, passage: Passage) {
        let indices = passage.line_indices(self.chart());
        let Some(&first) = indices.first() else {
            return self.clear_selection();
        };
        if !self.line.is_some_and(|line| indices.contains(&line.index)) {
            self.line = line_at(self.chart(), first);
        }
        self.selection = Selection::Passage(Passage::on_lines(self.chart(), indices, passage.span));
        self.selection_changed();
        if self.page == Page::Selection {
            self.page = Page::Line;
        }
    }

    pub(super) fn selection_changed(&mut self) {
        self.selection_stamp += 1;
        self.follow_selection_with_effect();
        if self.companion_count() > 0 {
            // The lanes do not show the companions' events, so those are only reached by matching.
            let mut companions = self.selection.lines_together();
            companions.retain(|id| self.line.is_none_or(|current| current.id != *id));
            self.selection
                .change_objects(|objects| objects.forget_events_of(|id| companions.contains(&id)));
        }
        let together = self.together();
        self.reach = together.and_then(|together| together.reach(self.objects(), self.chart()));
        if self.open_fill.is_some() {
            self.start_fill(self.fill);
        }
    }
}
