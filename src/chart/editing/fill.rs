//! Filling the time between two notes with more.

use super::picked::{set_side, tidy};
use super::selection::Objects;
use crate::chart::model::{Beat, Chart, Event, Note, NoteKind};
use crate::chart::playback::Curve;
use crate::document::json::Origin;

/// A fill of more notes than this is a slip of the hand.
pub(crate) const MOST_FILLED_NOTES: usize = 10_000;

/// What a fill proposes, until it is accepted or cancelled.
#[derive(Clone)]
pub enum OpenFill {
    /// By time.
    Notes(Vec<Note>),
    TooMany,
}

impl OpenFill {
    /// `None` unless exactly two notes are selected.
    pub(super) fn between(selected: &Objects, chart: &Chart, fill: Fill) -> Option<Self> {
        if selected.note_count() != 2 {
            return None;
        }
        let mut notes = selected.notes(chart).map(|(_, note)| note);
        let filled = fill.between(notes.next()?, notes.next()?);
        Some(filled.map_or(Self::TooMany, Self::Notes))
    }

    pub fn notes(&self) -> &[Note] {
        match self {
            Self::Notes(notes) => notes,
            Self::TooMany => &[],
        }
    }
}

/// A run of notes along a curve from one note to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    pub kind: NoteKind,
    /// RPE's number for the curve.
    pub easing: i32,
    pub notes_per_beat: u32,
}

impl Default for Fill {
    fn default() -> Self {
        Self {
            kind: NoteKind::Drag,
            easing: Event::LINEAR,
            notes_per_beat: 8,
        }
    }
}

impl Fill {
    /// The notes strictly between the two, otherwise like the earlier. `None` if there would be too
    /// many.
    fn between(self, a: &Note, b: &Note) -> Option<Vec<Note>> {
        let (first, last) = if a.start_time <= b.start_time {
            (a, b)
        } else {
            (b, a)
        };
        let length = last.start_time - first.start_time;
        let curve = Curve::numbered(self.easing);
        let offset = |step: i128| Beat::ratio(step, self.notes_per_beat.max(1).into());
        if offset(MOST_FILLED_NOTES as i128 + 1) < length {
            return None;
        }
        let note = |step: i128| {
            let x =
                first.x + (last.x - first.x) * curve.at(offset(step).to_f64() / length.to_f64());
            let start_time = first.start_time + offset(step);
            let end_time = first.start_time
                + offset(step + i128::from(self.kind == NoteKind::Hold)).min(length);
            let origin = Origin::fresh();
            let kind = self.kind;
            let mut note = Note {
                origin,
                kind,
                start_time,
                end_time,
                x: tidy(x),
                ..first.clone()
            };
            set_side(&mut note, first.is_in_front());
            note
        };
        Some(
            (1..)
                .take_while(|step| offset(*step) < length)
                .map(note)
                .collect(),
        )
    }
}
