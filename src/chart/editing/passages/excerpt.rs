//! What a passage holds, lifted out of its chart to be changed and laid down again.

use std::collections::BTreeMap;

use super::reversal::{reverse_event, reverse_note};
use super::strand::{Piece, Strand};
use super::{Passage, Span};
use crate::chart::editing::events::Cutter;
use crate::chart::editing::picked::{
    Picked, PickedEvents, PickedNotes, mirror_event, mirror_note, set_side,
};
use crate::chart::model::{Beat, Chart, Event, Lane, Note, Property};
use crate::document::ObjectId;
use crate::document::json::Origin;

#[derive(Clone)]
pub(in crate::chart::editing) struct Excerpt {
    pub span: Span,
    /// In the chart's order.
    pub(super) lines: Vec<ExcerptLine>,
}

#[derive(Clone)]
pub(super) struct ExcerptLine {
    source: ObjectId,
    pub notes: Vec<Note>,
    /// Each lane's pieces cover the span. A lane that has no events at any time is left out.
    pub lanes: BTreeMap<Lane, Vec<Piece>>,
}

impl Excerpt {
    pub fn of(chart: &Chart, passage: &Passage) -> Self {
        let (cutter, span) = (Cutter::of(chart), passage.span);
        let lift = |index: usize| {
            let line = &chart.lines[index];
            let notes = line.notes.iter();
            let lists = line.lists().filter(|(_, list)| !list.events.is_empty());
            let lanes = lists.map(|(lane, list)| {
                let strand = Strand::new(lane.property, &list.events, &cutter);
                (lane, strand.lift(span))
            });
            ExcerptLine {
                source: line.id(),
                notes: notes
                    .filter(|note| span.contains(note.start_time))
                    .cloned()
                    .collect(),
                lanes: lanes.collect(),
            }
        };
        let lines = passage.line_indices(chart).into_iter().map(lift).collect();
        Self { span, lines }
    }

    /// Its notes and events, on the lines that they came from. A lane that opens with a rest gets
    /// an event just before the span for that value, so that lifting the span again gives the same.
    pub(crate) fn into_picked(self) -> Picked {
        let mut picked = Picked::default();
        let start = self.span.start;
        for ExcerptLine {
            source: line,
            notes,
            lanes,
        } in self.lines
        {
            picked.notes.push(PickedNotes { line, notes });
            for (lane, pieces) in lanes {
                let opening = pieces.first().filter(|piece| piece.is_rest).map(|piece| {
                    let mut event = piece.event.clone();
                    [event.start_time, event.end_time] = [start - Beat::whole(1), start];
                    event
                });
                let events = pieces.into_iter().filter(|piece| !piece.is_rest);
                let events = opening.into_iter().chain(events.map(|piece| piece.event));
                picked.events.push(PickedEvents {
                    line,
                    lane,
                    events: events.collect(),
                });
            }
        }
        picked
    }

    /// How many notes and events laying it down may make.
    pub fn count(&self) -> usize {
        let count = |line: &ExcerptLine| {
            line.notes.len() + line.lanes.values().map(Vec::len).sum::<usize>()
        };
        self.lines.iter().map(count).sum()
    }

    pub fn shift(&mut self, by: Beat) {
        if by != Beat::ZERO {
            self.retime(|beat| beat + by);
        }
    }

    /// Its start stays where it is.
    pub fn stretch(&mut self, factor: Beat) {
        let start = self.span.start;
        self.retime(|beat| start + (beat - start) * factor);
    }

    pub fn mirror(&mut self) {
        self.notes_mut().for_each(mirror_note);
        for (property, event) in self.events_mut() {
            let before = [event.start.clone(), event.end.clone()];
            mirror_event(property, event);
            // Its link group would follow it, outside the passage too.
            if before != [event.start.clone(), event.end.clone()] {
                event.link_group = 0;
            }
        }
    }

    pub(crate) fn flip_side(&mut self) {
        for note in self.notes_mut() {
            set_side(note, !note.is_in_front());
        }
    }

    pub fn reverse(&mut self) {
        let span = self.span;
        for note in self.notes_mut() {
            reverse_note(note, span);
        }
        for pieces in self
            .lines
            .iter_mut()
            .flat_map(|line| line.lanes.values_mut())
        {
            // An event with no length only sets the value of the rest after it.
            pieces.retain(|piece| piece.event.start_time < piece.event.end_time);
            pieces.reverse();
        }
        for (property, event) in self.events_mut() {
            reverse_event(property, event, span);
        }
    }

    /// Makes its notes and events new objects.
    pub(crate) fn renew(
        &mut self,
        renew_note: impl Fn(&mut Note),
        renew_event: impl Fn(&mut Event),
    ) {
        self.notes_mut().for_each(renew_note);
        for (_, event) in self.events_mut() {
            renew_event(event);
        }
    }

    /// So many copies, one after another from where it ends.
    pub fn repeats(&self, count: u32) -> Self {
        let mut copy = self.clone();
        let mut next_copy = || {
            copy.shift(self.span.length());
            copy.renew_within_file();
            copy.clone()
        };
        let mut all = next_copy();
        for _ in 1..count {
            let next = next_copy();
            all.span.end = next.span.end;
            for (line, mut more) in all.lines.iter_mut().zip(next.lines) {
                line.notes.append(&mut more.notes);
                for (pieces, more) in line.lanes.values_mut().zip(more.lanes.values_mut()) {
                    pieces.append(more);
                }
            }
        }
        all
    }

    pub(crate) fn renew_within_file(&mut self) {
        self.renew(
            |note| note.origin = Origin::copied(note.origin),
            |event| event.origin = Origin::copied(event.origin),
        );
    }

    fn retime(&mut self, to: impl Fn(Beat) -> Beat) {
        let Span { start, end } = self.span;
        self.span = Span {
            start: to(start),
            end: to(end),
        };
        for note in self.notes_mut() {
            [note.start_time, note.end_time] = [note.start_time, note.end_time].map(&to);
        }
        for (_, event) in self.events_mut() {
            [event.start_time, event.end_time] = [event.start_time, event.end_time].map(&to);
        }
    }

    fn notes_mut(&mut self) -> impl Iterator<Item = &mut Note> {
        self.lines.iter_mut().flat_map(|line| &mut line.notes)
    }

    fn events_mut(&mut self) -> impl Iterator<Item = (Property, &mut Event)> {
        let lanes = self.lines.iter_mut().flat_map(|line| &mut line.lanes);
        lanes.flat_map(|(lane, pieces)| {
            let property = lane.property;
            pieces
                .iter_mut()
                .map(move |piece| (property, &mut piece.event))
        })
    }
}
