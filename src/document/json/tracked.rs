use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{FromJson, JsonError, Old, Reader, Span, ToJson, Writer};

/// A large part of a model, such as a list of events or a row of tiles. Clones share it until one
/// is edited, and while it is unedited, saving copies its bytes without looking inside.
///
/// Its text must depend on nothing outside it: a part that writes an index into another list cannot
/// be tracked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tracked<T> {
    value: Arc<T>,
    bytes: Option<Span>,
    is_edited: bool,
    /// The latest first.
    #[serde(skip, default = "Vec::new")]
    pasts: Vec<Past<T>>,
    #[serde(skip)]
    last_edit: ListChange,
}

/// Other threads, such as that of the sound, let go of a version a frame or two late.
const MOST_PASTS: usize = 3;

/// An earlier version of a list, which something else held when the list was edited.
#[derive(Clone, Debug)]
struct Past<T> {
    /// Once nothing else holds it, it is cheaper to patch than the list is to copy. Any clone may
    /// take it for that.
    version: Arc<Mutex<Option<Arc<T>>>>,
    /// How many items at the start and at the end are still the same.
    same: [usize; 2],
}

impl<T> Past<T> {
    fn take_if_free(&self) -> Option<T> {
        Arc::into_inner(
            self.version
                .lock()
                .ok()?
                .take_if(|version| Arc::strong_count(version) == 1)?,
        )
    }

    fn is(&self, value: &Arc<T>) -> bool {
        self.version.lock().is_ok_and(|version| {
            version
                .as_ref()
                .is_some_and(|version| Arc::ptr_eq(version, value))
        })
    }
}

/// What an edit says of the list that it leaves.
#[derive(Clone, Debug, Default)]
pub struct ListChange {
    /// The items outside this range are as they were.
    pub range: Range<usize>,
    /// `false` if that is not known.
    pub is_sorted: bool,
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self {
            value: Arc::new(value),
            bytes: None,
            is_edited: false,
            pasts: Vec::new(),
            last_edit: ListChange::default(),
        }
    }

    pub fn read_with(
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader) -> Result<T, JsonError>,
    ) -> Result<Self, JsonError> {
        let (value, span) = reader.spanned(read)?;
        Ok(Self {
            bytes: Some(span),
            ..Self::new(value)
        })
    }

    pub fn edit(&mut self) -> &mut T
    where
        T: Clone,
    {
        self.is_edited = true;
        self.pasts = Vec::new();
        self.last_edit = ListChange::default();
        Arc::make_mut(&mut self.value)
    }

    /// Like [`Self::edit`], for a list that is edited every frame while a cache holds a clone of
    /// it: after the first time, that costs what changed rather than a copy. `change` is told what
    /// the edit before it said.
    pub fn edit_list<I: Clone>(
        &mut self,
        change: impl FnOnce(&mut Vec<I>, ListChange) -> ListChange,
    ) where
        T: Clone + AsRef<[I]> + AsMut<Vec<I>>,
    {
        let (mut pasts, last_edit) = (std::mem::take(&mut self.pasts), self.last_edit.clone());
        if Arc::get_mut(&mut self.value).is_none() {
            let items = T::as_ref(&self.value);
            let free = (0..pasts.len())
                .find_map(|index| Some((pasts[index].take_if_free()?, pasts.remove(index).same)));
            let patched = free.map(|(mut spare, [front, back])| {
                let stale = front..spare.as_ref().len() - back;
                spare
                    .as_mut()
                    .splice(stale, items[front..items.len() - back].iter().cloned());
                spare
            });
            let unshared = Arc::new(patched.unwrap_or_else(|| T::clone(&self.value)));
            let version = Arc::new(Mutex::new(Some(std::mem::replace(
                &mut self.value,
                unshared,
            ))));
            pasts.insert(
                0,
                Past {
                    version,
                    same: [usize::MAX; 2],
                },
            );
            pasts.truncate(MOST_PASTS);
        }
        let items = self.edit().as_mut();
        let last_edit = change(items, last_edit);
        for Past {
            same: [front, back],
            ..
        } in &mut pasts
        {
            *front = last_edit.range.start.min(*front);
            *back = (items.len() - last_edit.range.end).min(*back);
        }
        self.pasts = pasts;
        self.last_edit = last_edit;
    }

    /// How many items at the start and at the end this list has in common with an earlier clone, if
    /// that is known.
    pub fn same_ends_as(&self, earlier: &Self) -> Option<[usize; 2]> {
        self.pasts
            .iter()
            .find(|past| past.is(&earlier.value))
            .map(|past| past.same)
    }

    /// True if neither was edited since one was cloned from the other: a cache that keeps a clone
    /// is still good.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.value, &other.value)
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Tracked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.value == other.value
    }
}

impl<T: FromJson> FromJson for Tracked<T> {
    fn read(reader: &mut Reader) -> Result<Self, JsonError> {
        Self::read_with(reader, T::read)
    }
}

impl<T: ToJson> ToJson for Tracked<T> {
    fn write(&self, out: &mut Writer, old: Option<Old>) {
        if self.is_edited || !out.keep_unedited(self.bytes) {
            let in_source = out.file.own(self.bytes).map(Old::of_itself);
            self.value.write(out, in_source.or(old));
        }
    }

    fn span(&self) -> Option<Span> {
        self.bytes
    }
}
