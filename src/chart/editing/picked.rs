//! Notes and events lifted out of a chart, to be moved, mirrored or copied and then put back.

use super::selection::{ListId, Selection};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Note, NoteKind, Property, Value};
use crate::chart::playback::Curve;
use crate::document::ObjectId;
use crate::document::json::Origin;

/// A fill of more notes than this is a slip of the hand.
pub const MOST_FILLED_NOTES: usize = 10_000;

/// By the line, and the lane, that each list will be put into.
#[derive(Clone, Debug, Default)]
pub struct Picked {
    pub notes: Vec<(ObjectId, Vec<Note>)>,
    pub events: Vec<(ObjectId, Lane, Vec<Event>)>,
}

impl Picked {
    pub fn notes_of(selection: &Selection, chart: &Chart) -> Self {
        let mut picked = Self::default();
        for (line, note) in selection.notes(chart) {
            match picked.notes.last_mut() {
                Some((last, notes)) if *last == line => notes.push(note.clone()),
                _ => picked.notes.push((line, vec![note.clone()])),
            }
        }
        picked
    }

    pub fn of(selection: &Selection, chart: &Chart) -> Self {
        let mut picked = Self::notes_of(selection, chart);
        for (line, lane, event) in selection.events(chart) {
            match picked.events.last_mut() {
                Some((last, last_lane, events)) if (*last, *last_lane) == (line, lane) => {
                    events.push(event.clone())
                }
                _ => picked.events.push((line, lane, vec![event.clone()])),
            }
        }
        picked
    }

    pub fn all_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().flat_map(|(_, notes)| notes)
    }

    pub fn notes_mut(&mut self) -> impl Iterator<Item = &mut Note> {
        self.notes.iter_mut().flat_map(|(_, notes)| notes)
    }

    pub fn events_mut(&mut self) -> impl Iterator<Item = (Lane, &mut Event)> {
        self.events
            .iter_mut()
            .flat_map(|(_, lane, events)| events.iter_mut().map(|event| (*lane, event)))
    }

    /// The first start and the last end.
    pub fn span(&self) -> Option<[Beat; 2]> {
        let events = self
            .events
            .iter()
            .flat_map(|(.., events)| events)
            .map(|event| [event.start_time, event.end_time]);
        let notes = self.all_notes().map(|note| [note.start_time, end_of(note)]);
        notes
            .chain(events)
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// How much later a copy must come to carry on where these end. A last note takes up one
    /// `step`.
    pub fn period(&self, step: Beat) -> Beat {
        let Some([start, end]) = self.span() else {
            return step;
        };
        let ends_on_a_hit = start == end || self.all_notes().any(|note| note.start_time == end);
        end - start + if ends_on_a_hit { step } else { Beat::ZERO }
    }

    fn retime(&mut self, to: impl Fn(Beat) -> Beat) {
        // A time that stays keeps its spelling.
        let retime =
            |time: &mut Beat| *time = Some(to(*time)).filter(|new| new != time).unwrap_or(*time);
        self.notes_mut()
            .flat_map(|note| [&mut note.start_time, &mut note.end_time])
            .for_each(retime);
        self.events_mut()
            .flat_map(|(_, event)| [&mut event.start_time, &mut event.end_time])
            .for_each(retime);
    }

    pub fn shift(&mut self, by: Beat) {
        self.retime(|time| time + by);
    }

    /// About the first start.
    pub fn stretch(&mut self, factor: Beat) {
        if let Some([start, _]) = self.span() {
            self.retime(|time| start + (time - start) * factor);
        }
    }

    /// Left for right: where notes lie on their line, and how a line moves and turns.
    pub fn mirror(&mut self) {
        self.notes_mut().for_each(mirror_note);
        self.events_mut()
            .for_each(|(lane, event)| mirror_event(lane.property, event));
    }

    /// Makes them new objects.
    pub fn renew(&mut self, origin: impl Fn(Origin) -> Origin) {
        self.notes_mut()
            .for_each(|note| note.origin = origin(note.origin));
        self.events_mut()
            .for_each(|(_, event)| event.origin = origin(event.origin));
    }

    pub fn move_to(&mut self, line: ObjectId) {
        self.notes.iter_mut().for_each(|(own, _)| *own = line);
        self.events.iter_mut().for_each(|(own, ..)| *own = line);
    }

    /// Where one of these events would run into one that is in the chart and is not among them.
    pub fn first_overlap(&self, chart: &Chart) -> Option<(Lane, Beat)> {
        let own = self.selection();
        self.events.iter().find_map(|&(line, lane, ref events)| {
            let others = chart.line(line)?.events(lane).iter();
            let others = others
                .filter(|event| !own.contains(ListId::Events { line, lane }, event.origin.id));
            let mut all: Vec<_> = others
                .map(|event| (event, false))
                .chain(events.iter().map(|event| (event, true)))
                .collect();
            all.sort_by_key(|(event, _)| (event.start_time, event.end_time));
            let mut ends: [Option<Beat>; 2] = [None; 2];
            all.into_iter().find_map(|(event, is_own)| {
                ends[usize::from(is_own)] = ends[usize::from(is_own)].max(Some(event.end_time));
                (ends[usize::from(!is_own)] > Some(event.start_time))
                    .then_some((lane, event.start_time))
            })
        })
    }

    pub fn selection(&self) -> Selection {
        let mut selection = Selection::default();
        for &(line, ref notes) in &self.notes {
            selection.extend(
                ListId::Notes { line },
                notes.iter().map(|note| note.origin.id),
            );
        }
        for &(line, lane, ref events) in &self.events {
            selection.extend(
                ListId::Events { line, lane },
                events.iter().map(|event| event.origin.id),
            );
        }
        selection
    }

    pub fn into_edit(self) -> Edit {
        let notes = self
            .notes
            .into_iter()
            .map(|(line, notes)| Edit::put_notes(line, notes));
        let events = self
            .events
            .into_iter()
            .map(|(line, lane, events)| Edit::put_events(line, lane, events));
        Edit::Batch(notes.chain(events).collect())
    }
}

pub fn mirror_note(note: &mut Note) {
    // Negating 0 would write `-0.0`.
    note.x = 0.0 - note.x;
}

pub fn mirror_event(property: Property, event: &mut Event) {
    if matches!(property, Property::MoveX | Property::Rotate) {
        [event.start, event.end] =
            [&event.start, &event.end].map(|value| Value::Number(0.0 - value.number()));
    }
}

/// Only a hold lasts, whatever the file says of the rest.
pub fn end_of(note: &Note) -> Beat {
    if note.is_hold() {
        note.end_time.max(note.start_time)
    } else {
        note.start_time
    }
}

/// Spells the back as RPE does.
pub fn set_side(note: &mut Note, is_in_front: bool) {
    note.above = match (is_in_front, note.is_hold()) {
        (true, _) => 1,
        (false, true) => 0,
        (false, false) => 2,
    };
}

/// A note that becomes a hold lasts a beat.
pub fn set_kind(note: &mut Note, kind: NoteKind) {
    let was_hold = note.is_hold();
    note.kind = kind;
    if was_hold != note.is_hold() {
        note.end_time = if was_hold {
            note.start_time
        } else {
            note.start_time + Beat::whole(1)
        };
        set_side(note, note.is_in_front());
    }
}

/// A run of notes along a curve from one note to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    pub kind: NoteKind,
    /// RPE's number.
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
    pub fn between(self, a: &Note, b: &Note) -> Option<Vec<Note>> {
        let (first, last) = if a.start_time <= b.start_time {
            (a, b)
        } else {
            (b, a)
        };
        let (length, curve) = (
            last.start_time - first.start_time,
            Curve::numbered(self.easing),
        );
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
            let (origin, kind) = (Origin::fresh(), self.kind);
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

/// A place along a line without the noise of arithmetic.
pub fn tidy(x: f64) -> f64 {
    (x.clamp(-1e12, 1e12) * 1e3).round() / 1e3 + 0.0
}
