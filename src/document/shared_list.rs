//! A long list whose clones share all that has not been edited since.

use std::fmt;
use std::iter::FlatMap;
use std::ops::{Index, Range};
use std::slice;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An edit copies about this many items, and a clone one pointer for so many.
const MOST_IN_CHUNK: usize = 128;

/// Background jobs hold earlier versions of a document while it is typed into. With a `Vec`, each
/// key would have to copy all of it.
#[derive(Clone)]
pub struct SharedList<T> {
    chunks: Vec<Chunk<T>>,
}

#[derive(Clone)]
struct Chunk<T> {
    /// The index of its first item.
    first: usize,
    /// Never empty.
    items: Arc<Vec<T>>,
}

impl<T> Chunk<T> {
    fn indices(&self) -> Range<usize> {
        self.first..self.first + self.items.len()
    }

    fn iter(&self) -> slice::Iter<'_, T> {
        self.items.iter()
    }
}

impl<T> SharedList<T> {
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| last.indices().end)
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The chunk that has this index. For one beyond the end, it is the last.
    fn chunk_at(&self, index: usize) -> usize {
        let after = self.chunks.partition_point(|chunk| chunk.first <= index);
        after.saturating_sub(1)
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        let chunk = self.chunks.get(self.chunk_at(index))?;
        chunk.items.get(index - chunk.first)
    }

    pub fn first(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn iter(&self) -> Iter<'_, T> {
        Iter {
            items: self.chunks.iter().flat_map(Chunk::iter as _),
            left: self.len(),
        }
    }

    /// Every index at which it may differ from `earlier`, a clone of the same length.
    pub fn touched_since(&self, earlier: &Self) -> impl Iterator<Item = usize> {
        let mut others = earlier.chunks.iter().peekable();
        let touched = self.chunks.iter().filter(move |chunk| {
            while others.next_if(|other| other.first < chunk.first).is_some() {}
            !others.peek().is_some_and(|other| {
                other.first == chunk.first && Arc::ptr_eq(&other.items, &chunk.items)
            })
        });
        touched.flat_map(Chunk::indices)
    }
}

impl<T: Clone> SharedList<T> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let chunks = self.chunks.iter_mut();
        chunks.flat_map(|chunk| Arc::make_mut(&mut chunk.items).iter_mut())
    }

    /// Puts `new` in the place of the items at `old`, and returns those.
    pub fn splice(&mut self, old: Range<usize>, new: impl IntoIterator<Item = T>) -> Vec<T> {
        let last = self.chunk_at(old.end.saturating_sub(1).max(old.start));
        let touched = self.chunk_at(old.start)..(last + 1).min(self.chunks.len());
        let mut first = self
            .chunks
            .get(touched.start)
            .map_or(0, |chunk| chunk.first);
        let taken = self.chunks.drain(touched.clone());
        let parts = taken.map(|chunk| Arc::unwrap_or_clone(chunk.items));
        let joined = parts.reduce(|mut items, more| {
            items.extend(more);
            items
        });
        let mut items = joined.unwrap_or_default();
        let removed = Vec::from_iter(items.splice(old.start - first..old.end - first, new));
        self.chunks
            .splice(touched.start..touched.start, chunks_of(items));
        for chunk in &mut self.chunks[touched.start..] {
            chunk.first = first;
            first += chunk.items.len();
        }
        removed
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&T) -> bool) {
        *self = self.iter().filter(|item| is_kept(item)).cloned().collect();
    }
}

/// Of even lengths, so that adding one item after another does not leave a trail of tiny chunks.
fn chunks_of<T>(mut items: Vec<T>) -> Vec<Chunk<T>> {
    let count = items.len().div_ceil(MOST_IN_CHUNK);
    let mut chunks = Vec::with_capacity(count);
    for left in (1..=count).rev() {
        let first = items.len() - items.len() / left;
        let part = match first {
            0 if count == 1 => std::mem::take(&mut items),
            _ => Vec::from_iter(items.drain(first..)),
        };
        chunks.push(Chunk {
            first,
            items: Arc::new(part),
        });
    }
    chunks.reverse();
    chunks
}

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self { chunks: Vec::new() }
    }
}

impl<T> From<Vec<T>> for SharedList<T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            chunks: chunks_of(items),
        }
    }
}

impl<T> FromIterator<T> for SharedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T> Index<usize> for SharedList<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        let chunk = &self.chunks[self.chunk_at(index)];
        &chunk.items[index - chunk.first]
    }
}

impl<T: PartialEq> PartialEq for SharedList<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.touched_since(other).all(|at| self[at] == other[at])
    }
}

impl<T: fmt::Debug> fmt::Debug for SharedList<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<T: Serialize> Serialize for SharedList<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SharedList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<T>::deserialize(deserializer).map(Self::from)
    }
}

impl<'a, T> IntoIterator for &'a SharedList<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

type Items<'a, T> =
    FlatMap<slice::Iter<'a, Chunk<T>>, slice::Iter<'a, T>, fn(&'a Chunk<T>) -> slice::Iter<'a, T>>;

#[derive(Clone)]
pub struct Iter<'a, T> {
    items: Items<'a, T>,
    left: usize,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        self.left = self.left.checked_sub(1)?;
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        self.items.next_back()
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
