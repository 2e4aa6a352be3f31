//! The content of a source file: Mortar or Lua.

use std::ops::Range;

use ropey::Rope;
use serde::{Deserialize, Serialize};

use super::operation::measured;
use super::source::{BOM, newline_of};
use super::{Place, Source};

/// Replaces a range of bytes, which must lie on character boundaries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self {
            bytes,
            text: text.into(),
        }
    }

    /// The smallest one that turns `old`, which begins at the byte `start`, into `new`. `None` if
    /// they are the same.
    pub(crate) fn between(old: &str, new: &str, start: usize) -> Option<Self> {
        fn shared_bytes(pairs: impl Iterator<Item = (char, char)>) -> usize {
            let shared = pairs.take_while(|(one, other)| one == other);
            shared.map(|(same, _)| same.len_utf8()).sum()
        }
        if old == new {
            return None;
        }
        let front = shared_bytes(old.chars().zip(new.chars()));
        let back = shared_bytes(old[front..].chars().rev().zip(new[front..].chars().rev()));
        let bytes = start + front..start + old.len() - back;
        Some(Self::new(bytes, &new[front..new.len() - back]))
    }
}

/// Line endings stay in the rope as they were read; a BOM is kept aside. Only LF ends a line. Cheap
/// to clone.
#[derive(Clone, Debug)]
pub struct Text {
    rope: Rope,
    has_bom: bool,
    newline: &'static str,
    last_change: Range<usize>,
}

impl Text {
    pub fn new(source: &Source) -> Self {
        Self {
            rope: Rope::from_str(source.without_bom()),
            has_bom: source.starts_with(BOM),
            newline: newline_of(source),
            last_change: 0..0,
        }
    }

    pub fn rope(&self) -> &Rope {
        &self.rope
    }

    pub(crate) fn has_bom(&self) -> bool {
        self.has_bom
    }

    /// What a new line in this file ends with.
    pub fn newline(&self) -> &'static str {
        self.newline
    }

    /// Where the latest splice left its text, so that the caret can follow an undo.
    pub(crate) fn last_change(&self) -> Range<usize> {
        self.last_change.clone()
    }

    /// Applies the splices in order, each to the result of the one before, and returns those that
    /// take them back.
    pub fn apply(&mut self, splices: Vec<Splice>) -> Vec<Splice> {
        // A lone splice is one turn of the caller's own loop.
        let portion = if splices.len() > 1 { 0.45 } else { 0.0 };
        let mut inverses: Vec<Splice> = measured(portion, splices)
            .map(|splice| self.splice(splice))
            .collect();
        inverses.reverse();
        inverses
    }

    fn splice(&mut self, Splice { bytes, text }: Splice) -> Splice {
        let characters = self.rope.byte_to_char(bytes.start)..self.rope.byte_to_char(bytes.end);
        let removed = self.rope.slice(characters.clone()).to_string();
        self.rope.remove(characters.clone());
        self.rope.insert(characters.start, &text);
        self.last_change = bytes.start..bytes.start + text.len();
        Splice::new(self.last_change(), removed)
    }

    /// The text for the file, BOM included.
    pub fn write(&self) -> String {
        std::iter::once(if self.has_bom { BOM } else { "" })
            .chain(self.rope.chunks())
            .collect()
    }

    pub fn is_blank(&self) -> bool {
        self.rope.chars().all(char::is_whitespace)
    }

    pub fn place(&self, bytes: Range<usize>) -> Place {
        let start = self
            .rope
            .byte_to_char(bytes.start.min(self.rope.len_bytes()));
        let line = self.rope.char_to_line(start);
        Place::Text {
            line: line + 1,
            column: start - self.rope.line_to_char(line) + 1,
            bytes,
        }
    }
}
