//! Large operations on a chart. Their size is the number of notes and events that they go through.

use std::mem::swap;

use super::ChartState;
use crate::chart::editing::Refusal;
use crate::chart::editing::selection::Selection;
use crate::document::AnyDocument;
use crate::document::operation::{Agenda, Operable, Report};

impl From<Result<(), Refusal>> for Report {
    fn from(result: Result<(), Refusal>) -> Self {
        result.map(|()| None::<String>).into()
    }
}

/// For an operation that may have something to say of what it did.
impl From<Result<Option<String>, Refusal>> for Report {
    fn from(result: Result<Option<String>, Refusal>) -> Self {
        Self::noting(result.unwrap_or_else(|refusal| Some(refusal.reason)))
    }
}

impl ChartState {
    /// The size of an operation on the selection.
    pub(crate) fn selection_size(&self) -> usize {
        match self.selection() {
            Selection::Nothing => 0,
            Selection::Objects { .. } => self.edited_objects().count(),
            Selection::Lines(_) | Selection::Passage(_) => self.size_of_selected_lines(),
        }
    }

    /// The size of an operation on all that the current line and the marked ones hold.
    pub(crate) fn size_of_selected_lines(&self) -> usize {
        let lines = self.chart().lines.iter();
        lines
            .filter(|line| self.is_line_selected(line.id()))
            .map(|line| line.object_count())
            .sum()
    }
}

impl Operable for ChartState {
    const MOST_AT_ONCE: usize = 15_000;

    fn agenda(&mut self) -> &mut Agenda<Self> {
        &mut self.agenda
    }

    fn any_document(&mut self) -> &mut dyn AnyDocument {
        self.document_mut()
    }

    fn whole_size(&self) -> usize {
        self.chart().object_count()
    }

    fn working_copy(&self) -> Self {
        Self {
            checked_version: self.checked_version,
            open_chart: self.open_chart.clone(),
            selection: self.selection.clone(),
            selection_stamp: self.selection_stamp,
            reach: self.reach.clone(),
            line: self.line,
            fill: self.fill,
            open_fill: self.open_fill.clone(),
            trail: self.trail.clone(),
            open_effect: self.open_effect.clone(),
            video_seconds: self.video_seconds.clone(),
            player: self.player.working_copy(),
            lane: self.lane,
            lane_options: self.lane_options,
            grid: self.grid,
            visibility: self.visibility.clone(),
            view: self.view,
            page: self.page,
            ..Self::around(self.live.working_copy())
        }
    }

    fn finish_work(&mut self) {
        self.catch_up();
        self.live.complete_playback();
    }

    fn take_over(&mut self, copy: &mut Self) {
        self.live.take_over(&mut copy.live);
        self.player.take_over(&copy.player);
        swap(&mut self.open_chart, &mut copy.open_chart);
        swap(&mut self.selection, &mut copy.selection);
        swap(&mut self.reach, &mut copy.reach);
        swap(&mut self.open_fill, &mut copy.open_fill);
        swap(&mut self.trail, &mut copy.trail);
        swap(&mut self.open_effect, &mut copy.open_effect);
        swap(&mut self.visibility, &mut copy.visibility);
        swap(&mut self.blocked_paste, &mut copy.blocked_paste);
        self.checked_version = copy.checked_version;
        self.selection_stamp = copy.selection_stamp;
        self.line = copy.line;
        self.lane = copy.lane;
        self.view = copy.view;
        self.page = copy.page;
    }
}
