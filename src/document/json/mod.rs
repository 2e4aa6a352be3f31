//! Lossless JSON: a compact typed model beside the source text that it was read from.
//!
//! A format reads what it understands ([`FromJson`]) and, on saving, describes it again
//! ([`ToJson`]). The writer walks the source alongside and copies everything that still says the
//! same, so spelling, key order, layout and unknown keys survive, and an edit followed by its
//! inverse gives the original bytes with no bookkeeping.
//!
//! An object with an [`Origin`] keeps its own bytes wherever it is moved or copied to. A new one
//! takes a sibling's layout, or else the file's [`Style`]. [`Tracked`] spares the writer the walk
//! over large untouched parts. A copy for another file takes its unknown keys along: see
//! [`Copying`].

mod file;
mod halves;
mod object;
mod parts;
mod reader;
mod run;
mod scan;
mod stencil;
mod style;
mod tracked;
mod tree;
mod unknown;
mod values;
mod writer;

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

pub use file::{JsonFile, closed_beginning};
pub use object::Field;
pub use reader::{JsonError, Reader, ValueKind};
pub use run::Run;
pub use stencil::{Hole, Stencil};
pub use style::Style;
pub use tracked::{ListChange, Tracked};
pub use tree::{Change, Node};
pub use unknown::{Copying, UnknownKeys};
pub use writer::{Old, Writer};

use self::unknown::Keys;
use super::ObjectId;

/// Whether `key` stands in quotes anywhere in the bytes. Nothing is parsed, so they may be broken or
/// only a part of a file, and the answer is good only for a guess.
pub(crate) fn mentions_key(bytes: &[u8], key: &str) -> bool {
    memchr::memmem::find(bytes, format!("\"{key}\"").as_bytes()).is_some()
}

pub trait FromJson: Sized {
    fn read(reader: &mut Reader) -> Result<Self, JsonError>;
}

pub trait ToJson {
    /// `old` is what the source has in this place, if anything.
    fn write(&self, out: &mut Writer, old: Option<Old>);

    /// The value's own bytes, if it carries them along; an array then keeps the spacing before it
    /// too.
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
/// All origins compare equal, so a derived `PartialEq` compares content; compare `id`s to test
/// identity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "StoredOrigin", into = "StoredOrigin")]
pub struct Origin {
    pub id: ObjectId,
    /// It ends at 0 for an object that was never in the source. Its start is then the number of the
    /// [`Keys`] that the object brought from another file, or 0. A field for those would make every
    /// note and event 8 bytes larger.
    bytes: Span,
}

/// An origin as journals and clipboards hold it.
#[derive(Serialize, Deserialize)]
struct StoredOrigin {
    id: ObjectId,
    bytes: Span,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unknown_keys: Option<Keys>,
}

impl From<Origin> for StoredOrigin {
    fn from(origin: Origin) -> Self {
        Self {
            id: origin.id,
            bytes: origin.span().unwrap_or(Span { start: 0, end: 0 }),
            unknown_keys: origin.keys(),
        }
    }
}

impl From<StoredOrigin> for Origin {
    fn from(
        StoredOrigin {
            id,
            bytes,
            unknown_keys,
        }: StoredOrigin,
    ) -> Self {
        if bytes.end > 0 {
            Self { id, bytes }
        } else {
            Self {
                id,
                ..Self::carrying(unknown_keys)
            }
        }
    }
}

impl Origin {
    pub fn fresh() -> Self {
        Self::carrying(None)
    }

    /// For the `ordinal`th object of a converted file, which has no bytes in any source.
    pub fn converted(ordinal: u64) -> Self {
        Self {
            id: ObjectId::loaded(ordinal),
            bytes: Span { start: 0, end: 0 },
        }
    }

    fn carrying(keys: Option<Keys>) -> Self {
        Self {
            id: ObjectId::fresh(),
            bytes: Span {
                start: keys.map_or(0, |Keys(number)| number.get()),
                end: 0,
            },
        }
    }

    fn keys(self) -> Option<Keys> {
        NonZeroU32::new(self.bytes.start)
            .filter(|_| self.span().is_none())
            .map(Keys)
    }

    /// Whether the object has neither bytes in the source nor keys from another file, so that the
    /// model says all of it.
    pub fn is_blank(self) -> bool {
        self.span().is_none() && self.keys().is_none()
    }

    /// For a copy within the same document: a new identity with the same bytes.
    pub fn copied(self) -> Self {
        Self {
            id: ObjectId::fresh(),
            ..self
        }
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
