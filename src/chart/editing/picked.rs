//! Notes and events lifted out of a chart, to be moved, mirrored or copied and then put back.

use super::passages::{BAR, is_start_up};
use super::selection::{ListId, Objects};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Note, NoteKind, Property, Value};

use crate::document::ObjectId;
use crate::document::json::Origin;

/// Copies of notes and events, by the list that each will be put into.
#[derive(Clone, Debug, Default)]
pub struct Picked {
    pub notes: Vec<PickedNotes>,
    pub events: Vec<PickedEvents>,
}

#[derive(Clone, Debug)]
pub struct PickedNotes {
    pub line: ObjectId,
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub struct PickedEvents {
    pub line: ObjectId,
    pub lane: Lane,
    pub events: Vec<Event>,
}

impl Picked {
    pub fn of(objects: &Objects, chart: &Chart) -> Self {
        Self {
            notes: Self::notes_of(objects, chart).notes,
            events: Self::events_of(objects, chart).events,
        }
    }

    pub(crate) fn notes_of(objects: &Objects, chart: &Chart) -> Self {
        let mut picked = Self::default();
        for (line, note) in objects.notes(chart) {
            match picked.notes.last_mut() {
                Some(list) if list.line == line => list.notes.push(note.clone()),
                _ => picked.notes.push(PickedNotes {
                    line,
                    notes: vec![note.clone()],
                }),
            }
        }
        picked
    }

    pub(crate) fn events_of(objects: &Objects, chart: &Chart) -> Self {
        let mut picked = Self::default();
        for (line, lane, event) in objects.events(chart) {
            match picked.events.last_mut() {
                Some(list) if list.line == line && list.lane == lane => {
                    list.events.push(event.clone());
                }
                _ => picked.events.push(PickedEvents {
                    line,
                    lane,
                    events: vec![event.clone()],
                }),
            }
        }
        picked
    }

    pub fn count(&self) -> usize {
        let notes = self.notes.iter().map(|list| list.notes.len());
        let events = self.events.iter().map(|list| list.events.len());
        notes.chain(events).sum()
    }

    pub(crate) fn all_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().flat_map(|list| &list.notes)
    }

    pub(crate) fn notes_mut(&mut self) -> impl Iterator<Item = &mut Note> {
        self.notes.iter_mut().flat_map(|list| &mut list.notes)
    }

    pub(crate) fn all_events(&self) -> impl Iterator<Item = (ObjectId, Lane, &Event)> {
        self.events.iter().flat_map(|list| {
            list.events
                .iter()
                .map(|event| (list.line, list.lane, event))
        })
    }

    pub(crate) fn events_mut(&mut self) -> impl Iterator<Item = (Lane, &mut Event)> {
        self.events.iter_mut().flat_map(|list| {
            let lane = list.lane;
            list.events.iter_mut().map(move |event| (lane, event))
        })
    }

    pub(crate) fn sort_by_start(&mut self) {
        for list in &mut self.notes {
            list.notes.sort_by_key(|note| note.start_time);
        }
        for list in &mut self.events {
            list.events.sort_by_key(|event| event.start_time);
        }
    }

    /// The first start and the last end.
    pub fn span(&self) -> Option<[Beat; 2]> {
        span_around(self.all_notes(), self.all_events().map(|(.., event)| event))
    }

    /// How much later a copy must come to carry on in time with the music: half a beat, one, two or
    /// whole bars, whichever first leaves room. What takes no time comes again after one `step`.
    pub(crate) fn period(&self, step: Beat) -> Beat {
        let Some([start, end]) = self.span().filter(|[start, end]| start < end) else {
            return step;
        };
        let length = end - start;
        let ends_on_a_hit = self.all_notes().any(|note| note.start_time == end);
        let leaves_room = |period: &Beat| *period > length || *period == length && !ends_on_a_hit;
        let bars = Beat::nearest((length.to_f64() / BAR.to_f64()).floor(), 1) * BAR;
        let is_on_grid = |period: &Beat| (period.to_f64() / step.to_f64() + 1e-9).fract() < 1e-6;
        let parts_of_a_beat = [step, Beat::ratio(1, 2)].into_iter().filter(is_on_grid);
        parts_of_a_beat
            .chain([Beat::whole(1), Beat::whole(2), bars])
            .find(leaves_room)
            .unwrap_or(bars + BAR)
    }

    /// Leaves out the events that only give a line its first values, unless there is nothing else.
    pub(crate) fn drop_start_up_events(&mut self) {
        let start_ups = self.all_events().filter(|(.., event)| is_start_up(event));
        if start_ups.count() < self.count() {
            for list in &mut self.events {
                list.events.retain(|event| !is_start_up(event));
            }
            self.events.retain(|list| !list.events.is_empty());
        }
    }

    /// Makes them so many copies, the first a `period` after them and each a `period` after the
    /// last.
    pub fn repeat(&mut self, count: u32, period: Beat) {
        self.shift(period);
        self.renew(Origin::copied);
        let mut copy = self.clone();
        for _ in 1..count {
            copy.shift(period);
            copy.renew(Origin::copied);
            self.append(copy.clone());
        }
    }

    /// `other` must have the same lists.
    fn append(&mut self, other: Self) {
        for (list, mut more) in self.notes.iter_mut().zip(other.notes) {
            list.notes.append(&mut more.notes);
        }
        for (list, mut more) in self.events.iter_mut().zip(other.events) {
            list.events.append(&mut more.events);
        }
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

    /// The first start stays where it is.
    pub fn stretch(&mut self, factor: Beat) {
        if let Some([start, _]) = self.span() {
            self.retime(|time| start + (time - start) * factor);
        }
    }

    /// Left for right: where notes lie on their line, and how a line moves and turns.
    pub fn mirror(&mut self) {
        self.notes_mut().for_each(mirror_note);
        for (lane, event) in self.events_mut() {
            mirror_event(lane.property, event);
        }
    }

    /// Makes them new objects.
    pub(crate) fn renew(&mut self, origin: impl Fn(Origin) -> Origin) {
        for note in self.notes_mut() {
            note.origin = origin(note.origin);
        }
        for (_, event) in self.events_mut() {
            event.origin = origin(event.origin);
        }
    }

    pub fn move_to(&mut self, line: ObjectId) {
        for list in &mut self.notes {
            list.line = line;
        }
        for list in &mut self.events {
            list.line = line;
        }
    }

    /// Where one of these events would run into one that is in the chart and is not among them.
    pub(crate) fn first_overlap(&self, chart: &Chart) -> Option<(Lane, Beat)> {
        let picked = self.objects();
        self.events.iter().find_map(
            |&PickedEvents {
                 line,
                 lane,
                 ref events,
             }| {
                let others = chart.events(line, lane).iter();
                let others = others.filter(|event| {
                    !picked.contains(ListId::Events { line, lane }, event.origin.id)
                });
                let mut all = Vec::from_iter(others.map(|event| (event, false)));
                if all.is_empty() {
                    return None;
                }
                all.extend(events.iter().map(|event| (event, true)));
                all.sort_by_key(|(event, _)| (event.start_time, event.end_time));
                // The latest end so far among the other events, and among the picked ones.
                let mut ends: [Option<Beat>; 2] = [None; 2];
                all.into_iter().find_map(|(event, is_picked)| {
                    let side = usize::from(is_picked);
                    ends[side] = ends[side].max(Some(event.end_time));
                    (ends[1 - side] > Some(event.start_time)).then_some((lane, event.start_time))
                })
            },
        )
    }

    /// Their ids, with which to select them.
    pub fn objects(&self) -> Objects {
        let mut objects = Objects::default();
        for &PickedNotes { line, ref notes } in &self.notes {
            let ids = notes.iter().map(|note| note.origin.id);
            objects.extend(ListId::Notes { line }, ids);
        }
        for &PickedEvents {
            line,
            lane,
            ref events,
        } in &self.events
        {
            let ids = events.iter().map(|event| event.origin.id);
            objects.extend(ListId::Events { line, lane }, ids);
        }
        objects
    }

    pub(crate) fn into_edit(self) -> Edit {
        let notes = self
            .notes
            .into_iter()
            .map(|list| Edit::put_notes(list.line, list.notes));
        let events = self
            .events
            .into_iter()
            .map(|list| Edit::put_events(list.line, list.lane, list.events));
        Edit::Batch(notes.chain(events).collect())
    }
}

/// The first start and the last end.
pub(super) fn span_around<'a>(
    notes: impl Iterator<Item = &'a Note>,
    events: impl Iterator<Item = &'a Event>,
) -> Option<[Beat; 2]> {
    let notes = notes.map(|note| [note.start_time, end_of(note)]);
    notes
        .chain(events.map(|event| [event.start_time, event.end_time]))
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

pub(crate) fn mirror_note(note: &mut Note) {
    // Negating 0 would write `-0.0`.
    note.x = 0.0 - note.x;
}

pub(crate) fn mirror_event(property: Property, event: &mut Event) {
    if matches!(property, Property::MoveX | Property::Rotate) {
        for value in [&mut event.start, &mut event.end] {
            *value = Value::Number(0.0 - value.number());
        }
    }
}

/// Only a hold lasts, whatever the file says of the rest.
pub(crate) fn end_of(note: &Note) -> Beat {
    if note.is_hold() {
        note.end_time.max(note.start_time)
    } else {
        note.start_time
    }
}

/// For the back of the line, RPE writes 0 on a hold and 2 on any other note.
pub(crate) fn set_side(note: &mut Note, is_in_front: bool) {
    note.above = match (is_in_front, note.is_hold()) {
        (true, _) => 1,
        (false, true) => 0,
        (false, false) => 2,
    };
}

/// A note that becomes a hold lasts a beat.
pub(crate) fn set_kind(note: &mut Note, kind: NoteKind) {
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

/// A place along a line without the noise of arithmetic.
pub(crate) fn tidy(x: f64) -> f64 {
    (x.clamp(-1e12, 1e12) * 1e3).round() / 1e3 + 0.0
}
