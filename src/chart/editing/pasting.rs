//! Putting a clip into the chart.

use super::clip::{Clip, PassageShape};
use super::passages::{Draft, Passage, Span};
use super::{ChartState, Refusal, View};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Line};
use crate::document::{Action, Model};
use crate::tr;

/// Where and how a clip is pasted. Notes and events go to the current line, and whole lines go
/// after the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pasting {
    /// Where it starts. `None` is the beat that it was copied from.
    pub beat: Option<Beat>,
    pub is_mirrored: bool,
    /// It takes the place of the notes and events that it lands on.
    pub replaces: bool,
}

#[derive(Debug)]
pub enum NotPasted {
    /// It would be pasted if it were allowed to replace.
    InTheWay(Refusal),
    Refused(Refusal),
}

impl From<Refusal> for NotPasted {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// A paste that has found something in its way.
pub(crate) struct BlockedPaste {
    pub clip: Clip,
    pub pasting: Pasting,
    pub reason: String,
}

impl Pasting {
    /// Like [`Self::apply`], but leaves a [`BlockedPaste`] in the state if something is in the way.
    pub(crate) fn apply_or_ask(self, clip: Clip, state: &mut ChartState) -> Result<(), Refusal> {
        match self.apply(&clip, state) {
            Ok(()) => {}
            Err(NotPasted::Refused(refusal)) => return Err(refusal),
            Err(NotPasted::InTheWay(Refusal { reason })) => {
                state.blocked_paste = Some(BlockedPaste {
                    clip,
                    pasting: self,
                    reason,
                });
            }
        }
        Ok(())
    }

    /// Selects what it pastes.
    pub fn apply(self, clip: &Clip, state: &mut ChartState) -> Result<(), NotPasted> {
        if clip.has_whole_lines {
            state.add_lines(tr!("chart-step-paste"), clip, self.is_mirrored);
            return Ok(());
        }
        match &clip.passage {
            Some(shape) => self.paste_passage(clip, shape, state),
            None => self.paste_objects(clip, state),
        }
    }

    fn shift_from(self, start: Beat) -> Beat {
        self.beat
            .map_or(Beat::ZERO, |beat| beat.max(Beat::ZERO) - start)
    }

    fn paste_objects(self, clip: &Clip, state: &mut ChartState) -> Result<(), NotPasted> {
        let line = state
            .line()
            .ok_or_else(|| Refusal::from(tr!("chart-no-lines")))?;
        let mut picked = clip.objects_for(state.chart(), line.index, state.lane_of_line().layer());
        let Some([start, _]) = picked.span() else {
            return Ok(());
        };
        picked.shift(self.shift_from(start));
        if self.is_mirrored {
            picked.mirror();
            for (_, event) in picked.events_mut() {
                event.link_group = 0;
            }
        }
        if !picked.notes.is_empty() && state.view != Some(View::Arrangement) {
            state.show_notes();
        }
        if self.replaces {
            let objects = picked.objects();
            if let Some(edit) = Draft::edit(state.chart(), |draft| draft.overwrite(picked)) {
                state.select(objects);
                state.apply(tr!("chart-step-paste"), edit);
            }
        } else if let Some((lane, beat)) = picked.first_overlap(state.chart()) {
            let (property, beat) = (lane.property.label(), beat.to_string());
            let reason = tr!("chart-paste-overlaps", property = property, beat = beat);
            return Err(NotPasted::InTheWay(reason.into()));
        } else {
            state.put(tr!("chart-step-paste"), picked);
        }
        Ok(())
    }

    /// The chart gets new lines where it has too few.
    fn paste_passage(
        self,
        clip: &Clip,
        shape: &PassageShape,
        state: &mut ChartState,
    ) -> Result<(), NotPasted> {
        let shift = self.shift_from(shape.span.start);
        let span = Span::checked(shape.span.shifted(shift))?;
        let line_count = state.chart().lines.len();
        let current = state.line().map_or(0, |line| line.index);
        let lines = shape.lines_around(current, line_count);
        if !self.replaces {
            let target = Passage::on_lines(state.chart(), lines.iter().copied(), span);
            let count = target.count_in_the_way(state.chart(), None);
            if count > 0 {
                let reason = tr!("chart-paste-covers", count = count, span = span.to_string());
                return Err(NotPasted::InTheWay(reason.into()));
            }
        }
        let mut excerpt = clip.excerpt_for(state.chart(), shape.span);
        excerpt.shift(shift);
        if self.is_mirrored {
            excerpt.mirror();
        }
        let missing = lines.iter().filter(|index| **index >= line_count);
        let new_lines: Vec<_> = missing
            .map(|_| Line::new(state.new_line_settings()))
            .collect();
        let mut edits = Vec::new();
        let mut chart = state.chart().clone();
        if !new_lines.is_empty() {
            let edit = Edit::insert_lines(line_count, new_lines);
            chart.apply(edit.clone());
            edits.push(edit);
        }
        edits.extend(Draft::edit(&chart, |draft| draft.lay(excerpt, &lines)));
        let pasted = Passage::on_lines(&chart, lines, span);
        // While this copy lives, the edit would have to copy every list that it touches.
        drop(chart);
        if !edits.is_empty() {
            state
                .perform_on_named_lines(tr!("chart-step-paste"), Action::Apply(Edit::Batch(edits)));
        }
        state.select_passage(pasted);
        Ok(())
    }
}
