//! Changes to a list of things that have ids, such as notes or players. The list may be of any size:
//! in a sorted one they cost the stretch that they touch.

use std::cmp::Ordering;
use std::mem;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::ObjectId;
use super::json::{ListChange, Tracked};

pub trait Identified: Clone {
    fn id(&self) -> ObjectId;
}

pub trait Ordered: Identified {
    /// The order that the file's own editor writes. By default all are equal, so that an item stays
    /// where it is and a new one goes last.
    fn usual_order(&self, _other: &Self) -> Ordering {
        Ordering::Equal
    }

    /// The order that an edit keeps `list` in.
    fn order_of(_list: &[Self]) -> fn(&Self, &Self) -> Ordering {
        Self::usual_order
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
    pub(crate) fn apply(mut self, list: &mut Vec<T>) -> Self {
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
#[serde(from = "Stored<T>")]
pub enum ListEdit<T> {
    /// Each item of `put` replaces the one with its id, or is added. If any is added or moved in
    /// the order, the whole list ends up sorted; otherwise nothing changes place.
    Change { remove: Vec<ObjectId>, put: Vec<T> },
    /// What undo uses, since it must also bring back an order that was not sorted.
    Splice(Splice<T>),
}

/// A [`ListEdit`] in a journal. Those of version 2 spell a level's with the last three variants.
#[derive(Deserialize)]
enum Stored<T> {
    Change {
        remove: Vec<ObjectId>,
        put: Vec<T>,
    },
    Splice(Splice<T>),
    #[serde(rename = "insert")]
    Insert {
        index: usize,
        item: T,
    },
    #[serde(rename = "set")]
    Set(T),
    #[serde(rename = "remove")]
    Remove(ObjectId),
}

impl<T> From<Stored<T>> for ListEdit<T> {
    fn from(stored: Stored<T>) -> Self {
        match stored {
            Stored::Change { remove, put } => Self::Change { remove, put },
            Stored::Splice(splice) => Self::Splice(splice),
            Stored::Insert { index, item } => Self::insert(index, item),
            Stored::Set(item) => Self::put(vec![item]),
            Stored::Remove(id) => Self::remove(vec![id]),
        }
    }
}

impl<T> ListEdit<T> {
    /// An `index` past the end puts it last.
    pub fn insert(index: usize, item: T) -> Self {
        Self::Splice(Splice {
            remove: Vec::new(),
            insert: vec![(index, item)],
        })
    }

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
}

impl<T: Ordered> ListEdit<T> {
    pub(crate) fn apply(self, list: &mut Vec<T>) -> Self {
        Self::Splice(match self {
            Self::Change { remove, put } => change(list, T::order_of(list), remove, put),
            Self::Splice(splice) => splice.apply(list),
        })
    }

    /// Has the effect of [`Self::apply`].
    pub(crate) fn apply_to<L: Clone + AsRef<[T]> + AsMut<Vec<T>>>(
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

fn change<T: Ordered>(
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
