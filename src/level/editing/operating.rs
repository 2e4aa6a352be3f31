//! Large operations on a level. Their size is the number of cells that they go through.

use std::mem::swap;

use super::LevelState;
use crate::document::AnyDocument;
use crate::document::operation::{Agenda, Operable};
use crate::level::model::Area;

pub(crate) fn cell_count(area: Area) -> usize {
    let [width, height] = area.size().map(|side| side.max(0) as usize);
    width.saturating_mul(height)
}

impl LevelState {
    /// The size of an operation on the selection.
    pub(crate) fn selection_size(&self) -> usize {
        let region = self.selection.region();
        region.map_or(0, |region| cell_count(region.bounds))
    }

    /// The size of putting down or turning the stamp in hand.
    pub(crate) fn stamp_size(&self) -> usize {
        self.stamp_in_hand()
            .map_or(0, |stamp| cell_count(stamp.clip.bounds))
    }
}

impl Operable for LevelState {
    const MOST_AT_ONCE: usize = 1 << 20;

    fn agenda(&mut self) -> &mut Agenda<Self> {
        &mut self.agenda
    }

    fn any_document(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn whole_size(&self) -> usize {
        cell_count(self.level().extent())
    }

    fn working_copy(&self) -> Self {
        Self {
            layers: self.layers.clone(),
            selection: self.selection.clone(),
            floating: self.floating.clone(),
            is_opaque: self.is_opaque,
            tool: self.tool,
            tool_before_stamp: self.tool_before_stamp,
            brush: self.brush,
            switch_is_ready: self.switch_is_ready,
            has_chosen_a_switch: self.has_chosen_a_switch,
            is_brush_latest: self.is_brush_latest,
            last_painted: self.last_painted,
            stamps: self.stamps.clone(),
            hovered: self.hovered,
            ..Self::with_switch_group(self.document.working_copy(), self.switch_group)
        }
    }

    fn finish_work(&mut self) {
        self.forget_missing_player();
        self.follow_undo_of_floating();
    }

    fn take_over(&mut self, copy: &mut Self) {
        self.document.take_over(&mut copy.document);
        swap(&mut self.selection, &mut copy.selection);
        swap(&mut self.floating, &mut copy.floating);
        swap(&mut self.stamps, &mut copy.stamps);
        self.is_opaque = copy.is_opaque;
        self.tool = copy.tool;
        self.tool_before_stamp = copy.tool_before_stamp;
        self.brush = copy.brush;
        self.switch_is_ready = copy.switch_is_ready;
        self.switch_group = copy.switch_group;
        self.has_chosen_a_switch = copy.has_chosen_a_switch;
        self.is_brush_latest = copy.is_brush_latest;
        self.last_painted = copy.last_painted;
        self.message_to_type = copy.message_to_type;
        self.view_requests.append(&mut copy.view_requests);
        self.notices.append(&mut copy.notices);
    }
}
