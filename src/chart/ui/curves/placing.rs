//! Writing an event from the keyboard: one press where it starts, one where it ends, and then its
//! end value is typed.

use egui::{Rect, Ui};

use super::Curves;
use super::entry::Entry;
use crate::chart::editing::placing::{OpenEvent, is_taken};
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::model::{Beat, Lane};
use crate::tr;

impl Curves {
    /// Starts an event at the pointer, or ends the one that is open. `None` if the pointer is not
    /// in a lane.
    pub(crate) fn place_by_key(&mut self, state: &mut ChartState) -> Option<Result<(), Refusal>> {
        let cell = self.pointed(state)?;
        let seconds = self.axis.seconds(self.pointer?.x);
        self.open_event.take_if(|event| !event.is_open(state));
        if self.open_event.is_some() {
            self.close_event(state, seconds);
            return Some(Ok(()));
        }
        // The nearest line of the grid is meant, unless the next event starts there.
        let nearest = state.snap_in_lanes(seconds);
        let is_free = !is_taken(state.lane_owner()?, cell.lane, nearest);
        let start = if is_free { nearest } else { cell.beat };
        let added = OpenEvent::add(state, cell.lane, start);
        Some(added.map(|event| self.open_event = Some(event)))
    }

    pub(super) fn close_event(&mut self, state: &mut ChartState, seconds: f64) {
        if let Some(event) = self.open_event.take() {
            state.lane = event.lane();
            let run = event.run();
            event.close_at(state.snap_in_lanes(seconds), state);
            self.entry = Entry::of_new_event(state, run);
        }
    }

    /// Leaves an event that was just placed at the length that it has.
    pub(crate) fn leave_event(&mut self) {
        self.open_event = None;
    }

    /// Opens the fields for the selected events of the current lane.
    pub(crate) fn type_end(&mut self, state: &ChartState) -> Result<(), Refusal> {
        let nothing = || {
            tr!(
                "chart-entry-nothing",
                property = state.lane.property.label()
            )
        };
        self.entry = Some(Entry::of_selection(state).ok_or_else(nothing)?);
        Ok(())
    }

    /// The lane of the open event, and the beats that it would cover if it ended at the pointer.
    pub(super) fn proposal(&self, state: &ChartState) -> Option<(Lane, [Beat; 2])> {
        let event = self.open_event.as_ref()?;
        let beat = state.snap_in_lanes(self.axis.seconds(self.pointer?.x));
        Some((event.lane(), event.span_to(beat)))
    }

    /// Comes before the pointer is handled, so that a click elsewhere acts on what was typed.
    pub(super) fn end_lapsed_placing(&mut self, ui: &Ui, state: &mut ChartState) {
        self.open_event.take_if(|event| !event.is_open(state));
        if let Some(entry) = self.entry.take_if(|entry| entry.is_left(ui)) {
            entry.close(state);
        }
    }

    /// `room` is where the lanes are in the window.
    pub(super) fn entry_ui(&mut self, ui: &mut Ui, state: &mut ChartState, room: Rect) {
        let Some(mut entry) = self.entry.take() else {
            return;
        };
        let seconds = state.lane_tempo().seconds(entry.event.end_time);
        let end = self.point(entry.lane.property, seconds, entry.event.end.number());
        if entry.ui(
            ui,
            state,
            end.unwrap_or(room.center()),
            self.orientation,
            room,
        ) {
            self.entry = Some(entry);
        } else {
            entry.close(state);
            ui.request_repaint();
        }
    }
}
