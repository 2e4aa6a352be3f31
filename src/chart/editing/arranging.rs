//! What can be done to the selected notes and events alike, and copying and pasting them.

use super::clip::Clip;
use super::picked::{Picked, set_side, tidy};
use super::selection::{ListId, Objects, Selection};
use super::{ChartState, Refusal, View};
use crate::chart::edit::Edit;
use crate::chart::model::Beat;
use crate::document::json::Origin;
use crate::tr;

/// How far a nudge moves a note sideways when there are no lanes to snap to, in chart units.
const FREE_NUDGE: f64 = 5.0;

impl ChartState {
    /// Selects whatever is in sight of the current line: its notes, the events of the current
    /// layer, or both.
    pub fn select_all(&mut self) {
        let Some(played) = self.played_line() else {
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

    /// When the first selected object starts and the last one ends.
    pub(crate) fn selected_seconds(&self) -> Option<[f64; 2]> {
        let beats = Picked::of(self.objects(), self.chart()).span()?;
        Some(beats.map(|beat| self.tempo().seconds(beat)))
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

    /// The copies carry on where the selection ends.
    pub(crate) fn duplicate(&mut self, label: String) -> Result<(), Refusal> {
        let step = self.grid.step();
        self.rearrange(label, |picked| {
            picked.shift(picked.period(step));
            picked.renew(Origin::copied);
        })
    }

    /// Moves the selection later by this many steps of the grid.
    pub fn nudge_in_time(&mut self, label: String, steps: i32) -> Result<(), Refusal> {
        let by = self.grid.step() * Beat::whole(steps);
        self.rearrange(label, |picked| picked.shift(by))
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

    /// The selected objects or the marked lines.
    pub fn copy(&self) -> Option<Clip> {
        let chart = self.chart();
        match self.selection() {
            Selection::Nothing => None,
            Selection::Objects { objects, .. } => {
                Some(Clip::of_objects(chart, Picked::of(objects, chart)))
            }
            Selection::Lines(_) => Some(Clip::of_lines(chart, &self.selected_lines())),
        }
    }

    /// Deletes what [`Self::copy`] gives. For lines, it says what went.
    pub fn delete_copied(&mut self) -> Result<Option<String>, Refusal> {
        match self.selection() {
            Selection::Nothing => {}
            Selection::Objects { .. } => self.delete_objects(),
            Selection::Lines(_) => return self.delete_lines().map(Some),
        }
        Ok(None)
    }

    /// Notes and events start at `beat` of the current line. Whole lines go after the last.
    pub fn paste(&mut self, clip: &Clip, beat: Beat, is_mirrored: bool) -> Result<(), Refusal> {
        let label = tr!("chart-step-paste");
        if clip.has_whole_lines {
            self.add_lines(label, clip, is_mirrored);
            return Ok(());
        }
        let line = self.line().ok_or_else(|| tr!("chart-no-lines"))?;
        let mut picked = clip.objects_for(self.chart(), line.index, self.lane.layer());
        let Some([start, _]) = picked.span() else {
            return Ok(());
        };
        picked.shift(beat.max(Beat::ZERO) - start);
        if is_mirrored {
            picked.mirror();
            for (_, event) in picked.events_mut() {
                event.link_group = 0;
            }
        }
        if !picked.notes.is_empty() {
            self.show_notes();
        }
        self.check_room_for(&picked)?;
        self.put(label, picked);
        Ok(())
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

    fn check_room_for(&self, picked: &Picked) -> Result<(), Refusal> {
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
