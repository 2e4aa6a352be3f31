//! One lane's events, cut apart and put together again so that they play the same.
//!
//! Between events a lane keeps the value that the last one ended on, so what plays in a stretch
//! depends on events outside it. A stretch is therefore lifted out with its gaps filled by *rests*.
//! When it is laid down again, a rest becomes a short constant event only where the lane would
//! otherwise keep another value.

use std::collections::HashMap;
use std::ops::Range;

use super::Span;
use crate::chart::editing::events::Cutter;
use crate::chart::model::{Beat, Event, Property, Value};
use crate::chart::playback::is_neutral_until_it_starts;
use crate::document::ObjectId;
use crate::document::list_edit::{Identified, ListEdit};

/// A rest that becomes an event lasts no longer than this, which leaves room to write after it.
const LONGEST_REST: Beat = Beat::whole(1);

#[derive(Clone)]
pub(super) struct Piece {
    pub event: Event,
    pub is_rest: bool,
}

impl Piece {
    /// What a lane with no events plays.
    pub(super) fn neutral(property: Property, span: Span) -> Self {
        Held::neutral(property).rest(span)
    }
}

/// What a lane keeps while no event plays.
#[derive(PartialEq)]
struct Held {
    value: Value,
    font: String,
}

impl Held {
    fn neutral(property: Property) -> Self {
        Self {
            value: property.neutral(),
            font: String::new(),
        }
    }

    fn of(event: &Event, value: &Value) -> Self {
        Self {
            value: value.clone(),
            font: event.details().font.clone(),
        }
    }

    fn after(event: &Event) -> Self {
        Self::of(event, &event.end)
    }

    fn rest(&self, span: Span) -> Piece {
        let mut event = Event::new(span.start, span.end, self.value.clone(), self.value.clone());
        event.change_details(|details| details.font.clone_from(&self.font));
        Piece {
            event,
            is_rest: true,
        }
    }
}

pub(super) struct Strand<'a> {
    property: Property,
    cutter: &'a Cutter,
    /// By start.
    events: Vec<Event>,
}

impl<'a> Strand<'a> {
    pub(super) fn new(property: Property, events: &[Event], cutter: &'a Cutter) -> Self {
        let mut events = events.to_vec();
        if !events.is_sorted_by_key(|event| event.start_time) {
            events.sort_by_key(|event| event.start_time);
        }
        Self {
            property,
            cutter,
            events,
        }
    }

    pub(super) fn into_events(self) -> Vec<Event> {
        self.events
    }

    /// What plays in `span`, as pieces that cover it without a gap.
    pub(super) fn lift(mut self, span: Span) -> Vec<Piece> {
        let runs_in = self
            .events
            .iter()
            .any(|event| event.start_time < span.start && span.start < event.end_time);
        let inside = self.isolate(span);
        let mut held = self.held_before(inside.start);
        let mut pieces = Vec::new();
        let mut reached = span.start;
        for mut event in self.events.drain(inside) {
            // The end of a constant event that began earlier says no more than a rest does.
            if runs_in && reached == span.start && is_constant_at(&event, &held) {
                continue;
            }
            if let Some(gap) = gap(reached, event.start_time) {
                pieces.push(held.rest(gap));
            }
            self.cutter.drop_unplayed_easing(self.property, &mut event);
            reached = event.end_time.max(event.start_time);
            held = Held::after(&event);
            pieces.push(Piece {
                event,
                is_rest: false,
            });
        }
        pieces.extend(gap(reached, span.end).map(|gap| held.rest(gap)));
        pieces
    }

    /// Puts `pieces` in the place of what plays in `span`, and moves all that follows to `new_end`.
    /// With no pieces, the lane keeps the value that it had before the span.
    pub(super) fn splice(&mut self, span: Span, pieces: Vec<Piece>, new_end: Beat) {
        let shift = new_end - span.end;
        self.untangle(span);
        if self.resize_constant(span, &pieces, shift) {
            return;
        }
        let old_first = self.events.first().cloned();
        let opening = self.held_before(0);
        let inside = self.isolate(span);
        let mut held = self.held_before(inside.start);
        let held_after = self.held_before(inside.end);
        let mut later = self.events.split_off(inside.end);
        self.events.truncate(inside.start);
        shift_events(&mut later, shift);
        let resumes = later
            .first()
            .map_or(new_end + LONGEST_REST, |next| next.start_time);
        let closing = gap(new_end, resumes).map(|gap| held_after.rest(gap));
        for Piece { mut event, is_rest } in pieces.into_iter().chain(closing) {
            if is_rest {
                // Between its events a GIF runs on by itself, so no event can stand for that.
                if self.property == Property::Gif || is_constant_at(&event, &held) {
                    continue;
                }
                event.end_time = event.end_time.min(event.start_time + LONGEST_REST);
            }
            held = Held::after(&event);
            self.events.push(event);
        }
        self.events.append(&mut later);
        self.keep_opening(&opening, old_first.as_ref());
    }

    /// Puts `events` in the place of what plays in `span`, and adds nothing of its own.
    pub(super) fn overwrite(&mut self, span: Span, events: Vec<Event>) {
        let inside = self.isolate(span);
        self.events.splice(inside, events);
    }

    /// Cuts the events at both ends of `span`, and gives the places of those between. The part of
    /// an event that stays outside keeps its identity.
    fn isolate(&mut self, span: Span) -> Range<usize> {
        self.untangle(span);
        for (beat, is_start) in [(span.start, true), (span.end, false)] {
            let Some(index) = self.index_from(beat).checked_sub(1) else {
                continue;
            };
            let event = &self.events[index];
            if beat < event.end_time {
                let [mut before, mut after] = self.cutter.cut(self.property, event, beat);
                let outside = if is_start { &mut before } else { &mut after };
                outside[0].origin = event.origin;
                self.events
                    .splice(index..=index, before.into_iter().chain(after));
            }
        }
        self.index_from(span.start)..self.index_from(span.end)
    }

    /// Trims the events that overlap one another in or across `span`. Others are left as they are.
    fn untangle(&mut self, span: Span) {
        let mut first = 0;
        while let Some(leader) = self.events.get(first)
            && leader.start_time < span.end
        {
            let mut latest_end = leader.end_time;
            let mut next = first + 1;
            while let Some(follower) = self.events.get(next)
                && follower.start_time < latest_end
            {
                latest_end = latest_end.max(follower.end_time);
                next += 1;
            }
            if next > first + 1 && span.start < latest_end {
                let tangle = self.events[first..next].to_vec();
                let trimmed = self.cutter.untangle(self.property, tangle);
                let count = trimmed.len();
                self.events.splice(first..next, trimmed);
                next = first + count;
            }
            first = next;
        }
    }

    /// Where one constant event covers `span` and is to go on doing so, it only changes its length.
    /// Returns whether that was the case.
    fn resize_constant(&mut self, span: Span, pieces: &[Piece], shift: Beat) -> bool {
        let after = self.index_from(span.end);
        let (earlier, later) = self.events.split_at_mut(after);
        let Some(event) = earlier.last_mut() else {
            return false;
        };
        let held = Held::after(event);
        let says_the_same = |piece: &Piece| piece.is_rest && is_constant_at(&piece.event, &held);
        let fits = event.start == event.end
            && event.start_time < span.start
            && span.end < event.end_time
            && pieces.iter().all(says_the_same);
        if fits && shift != Beat::ZERO {
            event.end_time = event.end_time + shift;
            shift_events(later, shift);
        }
        fits
    }

    /// Players differ on what a lane does before its first event, so a lane whose first event has
    /// changed begins at beat 0, with the value that it began with before.
    fn keep_opening(&mut self, opening: &Held, old_first: Option<&Event>) {
        let is_needed = match (old_first, self.events.first()) {
            (None, None) => false,
            // A line with no such events at all looks different from one where they are neutral.
            (Some(_), None) if matches!(self.property, Property::Text | Property::Colour) => true,
            _ if is_neutral_until_it_starts(self.property) => false,
            (Some(old), None) => {
                old.start_time <= Beat::ZERO || opening.value != self.property.neutral()
            }
            (None, Some(_)) => true,
            (Some(old), Some(new)) => {
                old.id() != new.id() || old.start != new.start || old.start_time <= Beat::ZERO
            }
        };
        let until = self
            .events
            .first()
            .map_or(LONGEST_REST, |first| first.start_time.min(LONGEST_REST));
        if is_needed && let Some(span) = gap(Beat::ZERO, until) {
            self.events.insert(0, opening.rest(span).event);
        }
    }

    /// The place of the first event that starts at `beat` or later.
    fn index_from(&self, beat: Beat) -> usize {
        self.events.partition_point(|event| event.start_time < beat)
    }

    /// What is kept until the event at `index` starts.
    fn held_before(&self, index: usize) -> Held {
        match (self.events[..index].last(), self.events.first()) {
            (Some(previous), _) => Held::after(previous),
            (None, Some(first)) if !is_neutral_until_it_starts(self.property) => {
                Held::of(first, &first.start)
            }
            (None, _) => Held::neutral(self.property),
        }
    }
}

fn gap(start: Beat, end: Beat) -> Option<Span> {
    (start < end).then_some(Span { start, end })
}

fn is_constant_at(event: &Event, held: &Held) -> bool {
    event.start == event.end && Held::after(event) == *held
}

fn shift_events(events: &mut [Event], by: Beat) {
    // Adding nothing would still respell a fraction that was not reduced.
    if by != Beat::ZERO {
        for event in events {
            event.start_time = event.start_time + by;
            event.end_time = event.end_time + by;
        }
    }
}

/// The change that makes `new`, which is by start, of `old`. `None` if they say the same.
pub(super) fn difference(old: &[Event], new: &[Event]) -> Option<ListEdit<Event>> {
    let is_same = |(a, b): &(&Event, &Event)| a.id() == b.id() && a == b;
    let front = old.iter().zip(new).take_while(is_same).count();
    let (old_rest, new_rest) = (&old[front..], &new[front..]);
    let from_the_end = old_rest.iter().rev().zip(new_rest.iter().rev());
    let back = from_the_end.take_while(is_same).count();
    let before = &old_rest[..old_rest.len() - back];
    let after = &new_rest[..new_rest.len() - back];
    if before == after {
        return None;
    }
    let mut unclaimed: HashMap<ObjectId, &Event> =
        before.iter().map(|event| (event.id(), event)).collect();
    let mut put = Vec::new();
    for (index, event) in after.iter().enumerate() {
        // An edit puts an event after those that start with it. For a jump that the next event
        // hides at once, that would be the wrong way round.
        let next = new_rest.get(index + 1);
        let is_hidden = next.is_some_and(|next| next.start_time == event.start_time)
            && event.end_time <= event.start_time
            && front + index > 0;
        let is_unchanged = unclaimed.get(&event.id()) == Some(&event);
        if is_unchanged || !is_hidden {
            unclaimed.remove(&event.id());
        }
        if !is_unchanged && !is_hidden {
            put.push(event.clone());
        }
    }
    let remove = before.iter().map(Event::id);
    let remove = remove.filter(|id| unclaimed.contains_key(id)).collect();
    Some(ListEdit::Change { remove, put })
}
