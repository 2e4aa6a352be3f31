//! What can be done to the selected notes and events alike, and copying and pasting them.

use super::clip::Clip;
use super::events::MOST_NEW_EVENTS;
use super::passages::{Passage, PassageChange, reverse_picked, whole_chart};
use super::pasting::{NotPasted, Pasting};
use super::picked::{Picked, set_side, span_around, tidy};
use super::selection::{ListId, Objects, Selection};
use super::{ChartState, Refusal, View};
use crate::chart::edit::Edit;
use crate::chart::model::Beat;
use crate::tr;

/// How far a nudge moves a note sideways when there are no lanes to snap to, in chart units.
const FREE_NUDGE: f64 = 5.0;

impl ChartState {
    /// Selects whatever is in sight of the current line: its notes, the events of the current
    /// layer, or both. In the arrangement it gives the passage all lines, or selects the whole
    /// chart.
    pub fn select_all(&mut self) {
        if self.view == Some(View::Arrangement) {
            let span = self.selection().passage().map(|passage| passage.span);
            if let Some(span) = span.or_else(|| whole_chart(self)) {
                let lines = 0..self.chart().lines.len();
                self.select_passage(Passage::on_lines(self.chart(), lines, span));
            }
            return;
        }
        if self.view == Some(View::Notes) {
            self.close_effect();
        }
        let Some(played) = self.lane_owner() else {
            return;
        };
        let line = played.line.id();
        let mut all = Objects::default();
        if self.view != Some(View::Curves) {
            let notes = played.line.notes.iter();
            all.extend(ListId::Notes { line }, notes.map(|note| note.origin.id));
        }
        if self.view != Some(View::Notes) {
            for lane in self.lanes() {
                let ids = played.line.events(lane).iter().map(|event| event.origin.id);
                all.extend(ListId::Events { line, lane }, ids);
            }
        }
        self.select(all);
    }

    /// When the selected passage or the first selected object starts, and when it or the last ends.
    pub(crate) fn selected_seconds(&self) -> Option<[f64; 2]> {
        let beats = match self.selection().passage() {
            Some(Passage { span, .. }) => [span.start, span.end],
            None => {
                let (objects, chart) = (self.objects(), self.chart());
                span_around(
                    objects.notes(chart).map(|(_, note)| note),
                    objects.events(chart).map(|(.., event)| event),
                )?
            }
        };
        Some(beats.map(|beat| self.lane_tempo().seconds(beat)))
    }

    pub(crate) fn delete_objects(&mut self) {
        let label = tr!("chart-step-delete", count = self.edited_objects().count());
        self.apply(label, self.edited_objects().removal());
    }

    pub fn mirror(&mut self, label: String) -> Result<(), Refusal> {
        self.rearrange(label, Picked::mirror)
    }

    /// Puts the selected notes on the other side of their line.
    pub(crate) fn flip_side(&mut self, label: String) -> Result<(), Refusal> {
        self.rearrange(label, |picked| {
            picked.events.clear();
            for note in picked.notes_mut() {
                set_side(note, !note.is_in_front());
            }
        })
    }

    /// The copies carry on where the selection ends, in time with the music.
    pub fn repeat(&mut self, label: String, count: u32) -> Result<(), Refusal> {
        if self.edited_objects().count().saturating_mul(count as usize) > MOST_NEW_EVENTS {
            return Err(tr!("chart-passage-too-many", limit = MOST_NEW_EVENTS).into());
        }
        let step = self.grid.step();
        self.rearrange(label, |picked| {
            picked.drop_start_up_events();
            picked.repeat(count, picked.period(step));
        })
    }

    pub(crate) fn reverse(&mut self, label: String) -> Result<(), Refusal> {
        let mut picked = Picked::of(self.edited_objects(), self.chart());
        reverse_picked(&mut picked);
        self.check_room_for(&picked)?;
        self.put(label, picked);
        Ok(())
    }

    /// Moves the selected notes and events later, together.
    pub(crate) fn shift_in_time(&mut self, label: String, by: Beat) -> Result<(), Refusal> {
        self.rearrange(label, |picked| picked.shift(by))
    }

    /// Moves the selection later by this many steps of the grid.
    pub fn nudge_in_time(&mut self, label: String, steps: i32) -> Result<(), Refusal> {
        self.shift_in_time(label, self.grid.step() * Beat::whole(steps))
    }

    /// Moves the selected notes right by this many lanes. Events lie along a horizontal axis, so a
    /// selection of events alone moves through time.
    pub(crate) fn nudge_sideways(&mut self, label: String, steps: i32) -> Result<(), Refusal> {
        if self.objects().note_count() == 0 {
            return self.nudge_in_time(label, steps);
        }
        let by = self.grid.note_lane_gap().unwrap_or(FREE_NUDGE) * f64::from(steps);
        self.rearrange(label, |picked| {
            for note in picked.notes_mut() {
                note.x = tidy(note.x + by);
            }
        })
    }

    pub(crate) fn stretch(&mut self, factor: Beat) -> Result<(), Refusal> {
        self.rearrange(tr!("chart-step-stretch"), |picked| picked.stretch(factor))
    }

    /// Makes that line the current one.
    pub(crate) fn move_objects_to_line(&mut self, index: usize) -> Result<(), Refusal> {
        let mut picked = Picked::of(self.objects(), self.chart());
        picked.move_to(self.chart().lines[index].id());
        self.check_room_for(&picked)?;
        let removal = self.objects().removal();
        self.choose_line(index);
        self.select(picked.objects());
        let edit = Edit::Batch(vec![removal, picked.into_edit()]);
        self.apply(tr!("chart-step-move-to-line", line = index), edit);
        Ok(())
    }

    /// The selected objects, the marked lines or the selected passage.
    pub fn copy(&self) -> Option<Clip> {
        let chart = self.chart();
        match self.selection() {
            Selection::Nothing => None,
            // The events of an effect make a clip of another kind.
            Selection::Objects { .. } if self.open_effect().is_some() => None,
            Selection::Objects { objects, .. } => {
                Some(Clip::of_objects(chart, Picked::of(objects, chart)))
            }
            Selection::Lines(_) => Some(Clip::of_lines(chart, &self.selected_lines())),
            Selection::Passage(passage) => {
                Some(Clip::of_passage(chart, passage, self.line()?.index))
            }
        }
    }

    /// Deletes what [`Self::copy`] gives. For lines, it says what went.
    pub fn delete_copied(&mut self) -> Result<Option<String>, Refusal> {
        match self.selection() {
            Selection::Nothing => {}
            Selection::Objects { .. } => self.delete_objects(),
            Selection::Lines(_) => return self.delete_lines().map(Some),
            Selection::Passage(_) => _ = PassageChange::Delete.apply(self)?,
        }
        Ok(None)
    }

    /// The plain [`Pasting`], which starts at `beat` and replaces nothing.
    pub fn paste(&mut self, clip: &Clip, beat: Beat, is_mirrored: bool) -> Result<(), NotPasted> {
        let pasting = Pasting {
            beat: Some(beat),
            is_mirrored,
            replaces: false,
        };
        pasting.apply(clip, self)
    }

    /// Adds or replaces these objects, and selects them.
    pub(super) fn put(&mut self, label: String, picked: Picked) {
        self.select(picked.objects());
        self.apply(label, picked.into_edit());
    }

    fn rearrange(
        &mut self,
        label: String,
        change: impl FnOnce(&mut Picked),
    ) -> Result<(), Refusal> {
        let mut picked = Picked::of(self.edited_objects(), self.chart());
        let before = picked.span();
        change(&mut picked);
        let after = picked.span();
        if let (Some([old_start, _]), Some([start, _])) = (before, after)
            && start < old_start.min(Beat::ZERO)
        {
            return Err(tr!("chart-before-start").into());
        }
        // Events that stay where they were overlap no more than they did.
        if after != before || picked.objects() != *self.edited_objects() {
            self.check_room_for(&picked)?;
        }
        self.put(label, picked);
        Ok(())
    }

    pub(super) fn check_room_for(&self, picked: &Picked) -> Result<(), Refusal> {
        let Some((lane, beat)) = picked.first_overlap(self.chart()) else {
            return Ok(());
        };
        Err(Refusal::from(tr!(
            "chart-selection-overlaps",
            property = lane.property.label(),
            beat = beat.to_string()
        )))
    }
}
