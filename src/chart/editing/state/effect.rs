//! The effect whose variables the lanes show. Its events are never selected together with anything
//! of a line's.

use super::{ChartState, Page};
use crate::chart::editing::effects::OpenEffect;
use crate::chart::editing::selection::{ListId, Selection};
use crate::chart::model::{Beat, Effect, Lane};
use crate::chart::playback::{PlayedLine, TempoMap};
use crate::document::ObjectId;

impl ChartState {
    pub(crate) fn open_effect(&self) -> Option<&OpenEffect> {
        self.open_effect.as_ref()
    }

    pub(crate) fn effect(&self) -> Option<&Effect> {
        self.chart().extra.effect(self.open_effect.as_ref()?.id)
    }

    pub(crate) fn is_effect_selected(&self) -> bool {
        self.open_effect().is_some_and(|open| open.is_selected)
    }

    /// Whose events the lanes show: the open effect, or else the current line.
    pub(crate) fn lane_owner(&self) -> Option<&PlayedLine> {
        match &self.open_effect {
            Some(_) => self.played_effect(),
            None => self.played_line(),
        }
    }

    /// The line that stands for the open effect in playback.
    pub(in crate::chart::editing) fn played_effect(&self) -> Option<&PlayedLine> {
        let played = self.playback().effect(self.open_effect.as_ref()?.id)?;
        Some(&played.curves)
    }

    /// As [`Self::tempo`], for the lanes. `extra.json` may have a BPM of its own.
    pub(crate) fn lane_tempo(&self) -> &TempoMap {
        self.lane_owner()
            .map_or(self.tempo(), |played| &played.tempo)
    }

    /// As [`Self::snap`], for the lanes.
    pub(crate) fn snap_in_lanes(&self, seconds: f64) -> Beat {
        self.snap_by(self.lane_tempo(), seconds)
    }

    /// The lane of the current line that is current, or was until an effect was opened.
    pub(crate) fn lane_of_line(&self) -> Lane {
        self.open_effect()
            .map_or(self.lane, |open| open.lane_before)
    }

    /// Opens it, and selects it and nothing else.
    pub(crate) fn select_effect(&mut self, id: ObjectId) {
        self.selection = Selection::Nothing;
        self.selection_changed();
        if self.open_effect().is_none_or(|open| open.id != id) {
            let shows_code = self.open_effect().is_some_and(|open| open.shows_code);
            self.open_effect = Some(OpenEffect::new(id, self.lane_of_line()));
            self.show_code(shows_code);
            self.follow_effect();
        }
        if let Some(open) = &mut self.open_effect {
            open.is_selected = true;
        }
        self.page = Page::Line;
    }

    pub(crate) fn show_code(&mut self, shows_code: bool) {
        if let Some(open) = &mut self.open_effect {
            open.shows_code = shows_code;
        }
    }

    /// The lanes go back to the current line.
    pub(crate) fn close_effect(&mut self) {
        let Some(open) = self.open_effect.take() else {
            return;
        };
        self.lane = open.lane_before;
        self.change_selection(|objects| objects.retain_lists(|list| !list.is_of_effect()));
    }

    pub(super) fn follow_effect(&mut self) {
        let Some(open) = &mut self.open_effect else {
            return;
        };
        if !open.follow(self.live.document.model()) {
            self.close_effect();
        } else if !open.lanes().contains(&self.lane) {
            self.lane = open.lanes().first().copied().unwrap_or(open.lane_before);
        }
    }

    pub(super) fn follow_selection_with_effect(&mut self) {
        let Some(open) = &mut self.open_effect else {
            return;
        };
        open.is_selected &= self.selection.is_empty();
        let is_all_of_effect = self.selection.objects().lists().all(ListId::is_of_effect);
        if !is_all_of_effect || !self.selection.lines().is_empty() {
            self.close_effect();
        }
    }
}
