//! Changes to a list of events, notes or lines, of any size, in one pass over the list.

use std::cmp::Ordering;
use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model::{Event, Line, Note};
use crate::document::ObjectId;

pub trait Identified: Clone {
    fn id(&self) -> ObjectId;
}

pub trait Timed: Identified {
    /// The order that an edit keeps `list` in.
    fn order_of(list: &[Self]) -> fn(&Self, &Self) -> Ordering;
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
    fn order_of(_: &[Self]) -> fn(&Self, &Self) -> Ordering {
        |a, b| a.start_time.cmp(&b.start_time)
    }
}

impl Identified for Note {
    fn id(&self) -> ObjectId {
        self.origin.id
    }
}

impl Timed for Note {
    /// RPE puts holds last. A list that another tool wrote by time alone stays that way.
    fn order_of(list: &[Self]) -> fn(&Self, &Self) -> Ordering {
        if list.is_sorted_by_key(Note::is_hold) || !list.is_sorted_by_key(|note| note.start_time) {
            |a, b| (a.is_hold(), a.start_time).cmp(&(b.is_hold(), b.start_time))
        } else {
            |a, b| a.start_time.cmp(&b.start_time)
        }
    }
}

/// Removes items, then inserts others at exact places. Its inverse is another splice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splice<T> {
    pub remove: Vec<ObjectId>,
    /// With the index that each will have afterwards, in ascending order.
    pub insert: Vec<(usize, T)>,
}

impl<T: Identified> Splice<T> {
    pub(super) fn apply(mut self, list: &mut Vec<T>) -> Self {
        self.remove.sort_unstable();
        let mut inverse = Self { remove: self.insert.iter().map(|(_, item)| item.id()).collect(), insert: Vec::new() };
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
    /// Each item of `put` replaces the one with its id, or is added. If any is added or moved in time, the whole
    /// list ends up sorted; otherwise nothing changes place.
    Change { remove: Vec<ObjectId>, put: Vec<T> },
    /// What undo uses, since it must also bring back an order that was not sorted.
    Splice(Splice<T>),
}

impl<T: Timed> ListEdit<T> {
    pub fn put(items: Vec<T>) -> Self {
        Self::Change { remove: Vec::new(), put: items }
    }

    pub fn remove(ids: Vec<ObjectId>) -> Self {
        Self::Change { remove: ids, put: Vec::new() }
    }

    pub(super) fn apply(self, list: &mut Vec<T>) -> Self {
        Self::Splice(match self {
            Self::Change { remove, put } => change(list, remove, put),
            Self::Splice(splice) => splice.apply(list),
        })
    }
}

fn change<T: Timed>(list: &mut Vec<T>, mut remove: Vec<ObjectId>, put: Vec<T>) -> Splice<T> {
    let order = T::order_of(list);
    let is_sorted = |list: &[T]| list.is_sorted_by(|a, b| order(a, b).is_le());
    let mut inverse = Splice { remove: put.iter().map(T::id).collect(), insert: Vec::new() };
    let mut slot_of: Vec<(ObjectId, usize)> = inverse.remove.iter().copied().zip(0..).collect();
    slot_of.sort_unstable();
    remove.sort_unstable();
    let mut waiting: Vec<Option<T>> = put.into_iter().map(Some).collect();
    let mut index = 0;
    list.retain_mut(|item| {
        index += 1;
        let slot = slot_of.binary_search_by_key(&item.id(), |(id, _)| *id).ok().map(|found| slot_of[found].1);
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
        return Splice { remove: list.iter().map(T::id).collect(), insert: before.into_iter().enumerate().collect() };
    }
    inverse
}
