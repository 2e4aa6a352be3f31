//! Changes to a list of events, notes or lines, of any size. In a sorted list they cost the stretch
//! that they touch.

use std::cmp::Ordering;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model::{Event, EventList, Line, Note};
use crate::document::ObjectId;
use crate::document::json::{ListChange, Tracked};

pub trait Identified: Clone {
    fn id(&self) -> ObjectId;
}

pub trait Timed: Identified {
    /// The order that RPE writes.
    fn usual_order(&self, other: &Self) -> Ordering;

    /// The order that an edit keeps `list` in.
    fn order_of(_list: &[Self]) -> fn(&Self, &Self) -> Ordering {
        Self::usual_order
    }
}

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

impl Timed for Event {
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

impl Timed for Note {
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

/// Removes items, then inserts others at exact places. Its inverse is another splice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice<T> {
    pub remove: Vec<ObjectId>,
    /// The items to insert, each with the index that it will have afterwards, in ascending order.
    pub insert: Vec<(usize, T)>,
}

impl<T: Identified> Splice<T> {
    pub(super) fn apply(mut self, list: &mut Vec<T>) -> Self {
        self.remove.sort_unstable();
        let mut inverse = Self {
            remove: self.insert.iter().map(|(_, item)| item.id()).collect(),
            insert: Vec::new(),
        };
        let before = mem::replace(list, Vec::with_capacity(list.len() + self.insert.len()));
        let mut inserts = self.insert.into_iter().peekable();
        for (index, item) in before.into_iter().enumerate() {
            if self.remove.binary_search(&item.id()).is_ok() {
                inverse.insert.push((index, item));
                continue;
            }
            while let Some((_, inserted)) = inserts.next_if(|(place, _)| *place <= list.len()) {
                list.push(inserted);
            }
            list.push(item);
        }
        list.extend(inserts.map(|(_, item)| item));
        inverse
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ListEdit<T> {
    /// Each item of `put` replaces the one with its id, or is added. If any is added or moved in
    /// time, the whole list ends up sorted; otherwise nothing changes place.
    Change { remove: Vec<ObjectId>, put: Vec<T> },
    /// What undo uses, since it must also bring back an order that was not sorted.
    Splice(Splice<T>),
}

impl<T: Timed> ListEdit<T> {
    pub fn put(items: Vec<T>) -> Self {
        Self::Change {
            remove: Vec::new(),
            put: items,
        }
    }

    pub fn remove(ids: Vec<ObjectId>) -> Self {
        Self::Change {
            remove: ids,
            put: Vec::new(),
        }
    }

    pub(super) fn apply(self, list: &mut Vec<T>) -> Self {
        Self::Splice(match self {
            Self::Change { remove, put } => change(list, T::order_of(list), remove, put),
            Self::Splice(splice) => splice.apply(list),
        })
    }

    /// Has the effect of [`Self::apply`].
    pub(super) fn apply_to<L: Clone + AsRef<[T]> + AsMut<Vec<T>>>(
        self,
        list: &mut Tracked<L>,
    ) -> Self {
        let is_sorted = |items: &[T]| items.is_sorted_by(|a, b| a.usual_order(b).is_le());
        let mut inverse = Self::remove(Vec::new());
        list.edit_list(|items, last| {
            if !last.is_sorted && !is_sorted(items) {
                inverse = self.apply(items);
                return ListChange {
                    range: 0..items.len(),
                    is_sorted: false,
                };
            }
            let stretch = self.stretch_of(items, last.range.start);
            let (start, mut part) = (stretch.start, items[stretch.clone()].to_vec());
            let mut splice = match self {
                Self::Change { remove, put } => change(&mut part, T::usual_order, remove, put),
                Self::Splice(mut splice) => {
                    for (index, _) in &mut splice.insert {
                        *index -= start;
                    }
                    splice.apply(&mut part)
                }
            };
            for (index, _) in &mut splice.insert {
                *index += start;
            }
            inverse = Self::Splice(splice);
            let range = start..start + part.len();
            items.splice(stretch, part);
            ListChange {
                is_sorted: is_sorted(
                    &items[start.saturating_sub(1)..items.len().min(range.end + 1)],
                ),
                range,
            }
        });
        inverse
    }

    /// The stretch of a sorted list outside which this edit changes nothing.
    fn stretch_of(&self, items: &[T], last_edited: usize) -> Range<usize> {
        let (mut ids, places): (Vec<ObjectId>, Vec<usize>) = match self {
            Self::Change { remove, put } => (
                remove
                    .iter()
                    .copied()
                    .chain(put.iter().map(T::id))
                    .collect(),
                [
                    put.iter().min_by(|a, b| a.usual_order(b)),
                    put.iter().max_by(|a, b| a.usual_order(b)),
                ]
                .into_iter()
                .flatten()
                .map(|new| items.partition_point(|item| item.usual_order(new).is_le()))
                .collect(),
            ),
            Self::Splice(splice) => (
                splice.remove.clone(),
                splice.insert.iter().map(|(index, _)| *index).collect(),
            ),
        };
        ids.sort_unstable();
        ids.dedup();
        // A drag names the same items every frame, so the search spreads out from where they last
        // were.
        let from = last_edited.min(items.len());
        let outwards = (0..from.max(items.len() - from))
            .flat_map(|step| [from + step, from.wrapping_sub(step + 1)]);
        let is_named = |&index: &usize| {
            items
                .get(index)
                .is_some_and(|item| ids.binary_search(&item.id()).is_ok())
        };
        let found: Vec<usize> = outwards.filter(is_named).take(ids.len()).collect();
        // A splice's places are in the list as it will be, where what is removed no longer takes up
        // room.
        let slack = if let Self::Splice(_) = self {
            found.len()
        } else {
            0
        };
        let start = found.iter().chain(&places).copied().min().unwrap_or(from);
        let ends = found
            .iter()
            .map(|index| index + 1)
            .chain(places.iter().map(|place| place.saturating_add(slack)));
        start.min(items.len())..ends.max().unwrap_or(from).min(items.len())
    }
}

fn change<T: Timed>(
    list: &mut Vec<T>,
    order: fn(&T, &T) -> Ordering,
    mut remove: Vec<ObjectId>,
    put: Vec<T>,
) -> Splice<T> {
    let is_sorted = |list: &[T]| list.is_sorted_by(|a, b| order(a, b).is_le());
    let mut inverse = Splice {
        remove: put.iter().map(T::id).collect(),
        insert: Vec::new(),
    };
    let mut slot_of: Vec<(ObjectId, usize)> = inverse.remove.iter().copied().zip(0..).collect();
    slot_of.sort_unstable();
    remove.sort_unstable();
    let mut waiting: Vec<Option<T>> = put.into_iter().map(Some).collect();
    let mut index = 0;
    list.retain_mut(|item| {
        index += 1;
        let slot = slot_of
            .binary_search_by_key(&item.id(), |(id, _)| *id)
            .ok()
            .map(|found| slot_of[found].1);
        if slot.is_none() && remove.binary_search(&item.id()).is_err() {
            return true;
        }
        inverse.insert.push((index - 1, item.clone()));
        let in_place = slot.and_then(|slot| waiting[slot].take_if(|new| order(new, item).is_eq()));
        in_place.map(|new| *item = new).is_some()
    });
    if waiting.iter().all(Option::is_none) {
        return inverse;
    }
    let unsorted = (!is_sorted(list)).then(|| list.clone());
    list.extend(waiting.into_iter().flatten());
    list.sort_by(order);
    // Sorting moved items that the edit did not name, so only the whole old list leads back.
    if let Some(mut before) = unsorted {
        inverse.apply(&mut before);
        return Splice {
            remove: list.iter().map(T::id).collect(),
            insert: before.into_iter().enumerate().collect(),
        };
    }
    inverse
}
