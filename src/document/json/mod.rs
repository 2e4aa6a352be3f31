//! Lossless JSON: a compact typed model beside the source text that it was read from.
//!
//! A format reads what it understands ([`FromJson`]) and, on saving, describes it again ([`ToJson`]). The writer
//! walks the source alongside and copies everything that still says the same, so spelling, key order, layout and
//! unknown keys survive, and an edit followed by its inverse gives the original bytes with no bookkeeping.
//!
//! An object with an [`Origin`] keeps its own bytes wherever it is moved or copied to. A new one takes a sibling's
//! layout, or else the file's [`Style`]. [`Tracked`] spares the writer the walk over large untouched parts.

mod file;
mod halves;
mod object;
mod reader;
mod scan;
mod style;
mod tracked;
mod tree;
mod values;
mod writer;

use serde::{Deserialize, Serialize};

pub use file::JsonFile;
pub use object::Field;
pub use reader::{JsonError, Reader, ValueKind};
pub use style::Style;
pub use tracked::{ListChange, Tracked};
pub use tree::{Change, Node};
pub use writer::{Old, Writer};

use super::ObjectId;

pub trait FromJson: Sized {
    fn read(reader: &mut Reader) -> Result<Self, JsonError>;
}

pub trait ToJson {
    /// `old` is what the source has in this place, if anything.
    fn write(&self, out: &mut Writer, old: Option<Old>);

    /// The value's own bytes, if it carries them along; an array then keeps the spacing before it too.
    fn span(&self) -> Option<Span> {
        None
    }
}

/// The bytes of one value in the source. Files are at most 1 GB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An object's identity and its bytes in the source.
///
/// All origins compare equal, so a derived `PartialEq` compares content; compare `id`s to test identity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub id: ObjectId,
    /// Empty for an object that was never in the source.
    bytes: Span,
}

impl Origin {
    pub fn fresh() -> Self {
        Self { id: ObjectId::fresh(), bytes: Span { start: 0, end: 0 } }
    }

    /// For a copy within the same document: a new identity with the same bytes.
    pub fn copied(self) -> Self {
        Self { id: ObjectId::fresh(), ..self }
    }

    pub fn span(self) -> Option<Span> {
        (self.bytes.end > 0).then_some(self.bytes)
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
