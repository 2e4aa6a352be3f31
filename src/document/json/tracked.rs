use std::ops::Deref;
use std::sync::Arc;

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
}

impl<T> Tracked<T> {
    pub fn new(value: T) -> Self {
        Self { value: Arc::new(value), bytes: None, is_edited: false }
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
        self.is_edited = true;
        Arc::make_mut(&mut self.value)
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
