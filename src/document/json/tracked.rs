use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::{FromJson, JsonError, Old, Reader, Span, ToJson, Writer};

/// A large part of a model, such as a list of events or a row of tiles. Clones share it until one is edited, and
/// while it is unedited, saving copies its bytes without looking inside.
///
/// Its text must depend on nothing outside it: a part that writes an index into another list cannot be tracked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tracked<T> {
    value: Arc<T>,
    bytes: Option<Span>,
    is_edited: bool,
    #[serde(skip, default = "Option::default")]
    past: Option<Past<T>>,
}

/// How a list differs from its last version that something else held.
#[derive(Clone, Debug)]
struct Past<T> {
    /// Once nothing else holds that version, it is cheaper to patch it than to copy the list again.
    version: Arc<Mutex<Option<Arc<T>>>>,
    /// How many items at the start and at the end are the same in both.
    same: [usize; 2],
    last_edit: ListChange,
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
        Self { value: Arc::new(value), bytes: None, is_edited: false, past: None }
    }

    pub fn read_with(
        reader: &mut Reader,
        read: impl FnOnce(&mut Reader) -> Result<T, JsonError>,
    ) -> Result<Self, JsonError> {
        let (value, span) = reader.spanned(read)?;
        Ok(Self { bytes: Some(span), ..Self::new(value) })
    }

    pub fn edit(&mut self) -> &mut T
    where
        T: Clone,
    {
        (self.is_edited, self.past) = (true, None);
        Arc::make_mut(&mut self.value)
    }

    /// Like [`Self::edit`], for a list that is edited every frame while a cache holds a clone of it: after the first
    /// time, that costs what changed rather than a copy. `change` is told what the edit before it said.
    pub fn edit_list<I: Clone>(&mut self, change: impl FnOnce(&mut Vec<I>, ListChange) -> ListChange)
    where
        T: Clone + AsRef<[I]> + AsMut<Vec<I>>,
    {
        let mut past = self.past.take();
        let last_edit = past.as_ref().map(|past| past.last_edit.clone()).unwrap_or_default();
        if Arc::get_mut(&mut self.value).is_none() {
            let items = T::as_ref(&self.value);
            let patched = past.and_then(|Past { version, same: [front, back], .. }| {
                let mut spare = Arc::into_inner(version.lock().ok()?.take()?)?;
                let stale = front..spare.as_ref().len() - back;
                spare.as_mut().splice(stale, items[front..items.len() - back].iter().cloned());
                Some(spare)
            });
            let own = Arc::new(patched.unwrap_or_else(|| T::clone(&self.value)));
            let version = Arc::new(Mutex::new(Some(std::mem::replace(&mut self.value, own))));
            past = Some(Past { version, same: [usize::MAX; 2], last_edit: last_edit.clone() });
        }
        let items = self.edit().as_mut();
        let last_edit = change(items, last_edit);
        let [front, back] = [last_edit.range.start, items.len() - last_edit.range.end];
        let (version, same) = past.map(|past| (past.version, past.same)).unwrap_or_default();
        self.past = Some(Past { version, same: [same[0].min(front), same[1].min(back)], last_edit });
    }

    /// How many items at the start and at the end this list has in common with an earlier clone, if that is known.
    pub fn same_ends_as(&self, earlier: &Self) -> Option<[usize; 2]> {
        let past = self.past.as_ref()?;
        Arc::ptr_eq(past.version.lock().ok()?.as_ref()?, &earlier.value).then_some(past.same)
    }

    /// True if neither was edited since one was cloned from the other: a cache that keeps a clone is still good.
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
        match self.bytes {
            Some(span) if !self.is_edited => out.copy(span),
            Some(span) => self.value.write(out, Some(Old::own(span))),
            None => self.value.write(out, old),
        }
    }

    fn span(&self) -> Option<Span> {
        self.bytes
    }
}
