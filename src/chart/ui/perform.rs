//! The one way in which panels change the chart.

use super::ChartEditor;
use crate::chart::edit::Edit;
use crate::document::Action;

impl ChartEditor {
    /// Whatever is drawn next shows the change.
    pub(super) fn perform(&mut self, label: String, action: Action<Edit>) {
        self.document.perform(label, action);
        self.catch_up();
    }
}
