//! How a [list edit](crate::document::list_edit) names and orders lines, events and notes.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{Event, EventList, Line, Note};
use crate::document::ObjectId;
use crate::document::list_edit::{Identified, Ordered};

impl Identified for Arc<Line> {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Identified for Event {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Ordered for Event {
    fn usual_order(&self, other: &Self) -> Ordering {
        self.start_time.cmp(&other.start_time)
    }
}

impl AsRef<[Event]> for EventList {
    fn as_ref(&self) -> &[Event] {
        &self.events
    }
}

impl AsMut<Vec<Event>> for EventList {
    fn as_mut(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }
}

impl Identified for Note {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Ordered for Note {
    fn usual_order(&self, other: &Self) -> Ordering {
        (self.is_hold(), self.start_time).cmp(&(other.is_hold(), other.start_time))
    }

    /// RPE puts holds last. A list that another tool wrote by time alone stays that way.
    fn order_of(list: &[Self]) -> fn(&Self, &Self) -> Ordering {
        if list.is_sorted_by_key(Note::is_hold) || !list.is_sorted_by_key(|note| note.start_time) {
            Self::usual_order
        } else {
            |a, b| a.start_time.cmp(&b.start_time)
        }
    }
}
