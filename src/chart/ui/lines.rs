//! Adding, removing and reordering lines.

use super::ChartEditor;
use super::inspector::Page;
use crate::chart::edit::Edit;
use crate::chart::model::{Line, LineSettings, Link};
use crate::document::Action;
use crate::tr;

impl ChartEditor {
    /// At the end, so that no other line's number changes.
    pub(super) fn add_line(&mut self) {
        let (index, group) = (self.chart().lines.len(), self.chart().groups.first());
        let group = group.map_or(Link::Index(0), |group| Link::To(group.id));
        let line = Line::new(LineSettings { group, ..LineSettings::default() });
        self.perform(tr!("chart-step-add-line"), Action::Apply(Edit::insert_lines(index, [line])));
        self.choose_line(index);
        self.page = Page::Line;
    }

    pub(super) fn delete_line(&mut self) {
        if let Some((id, _)) = self.line {
            self.perform(tr!("chart-step-delete-line"), Action::Apply(Edit::remove_lines(vec![id])));
        }
    }

    /// The line at `upper` with the one after it.
    pub(super) fn swap_lines(&mut self, upper: usize) {
        if let Some([first, second]) = self.chart().lines.get(upper..upper + 2) {
            self.perform(tr!("chart-step-move-line"), Action::Apply(Edit::OrderLines(vec![second.id(), first.id()])));
            self.wants_line_in_view = true;
        }
    }
}
