//! The carets of an editor, each with the text that it has selected. Places are bytes.

use std::ops::{Range, RangeInclusive};

use ropey::Rope;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection {
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(caret: usize) -> Self {
        Self {
            anchor: caret,
            caret,
        }
    }

    pub fn of(bytes: Range<usize>) -> Self {
        Self {
            anchor: bytes.start,
            caret: bytes.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.caret
    }

    pub fn map(self, moved: impl Fn(usize) -> usize) -> Self {
        Self {
            anchor: moved(self.anchor),
            caret: moved(self.caret),
        }
    }

    /// With its caret moved. The anchor stays behind if the move `extends` the selection.
    pub fn moved_to(self, caret: usize, extends: bool) -> Self {
        let anchor = if extends { self.anchor } else { caret };
        Self { anchor, caret }
    }

    /// Other bytes, with the caret at the same end.
    pub fn stretched_over(self, bytes: Range<usize>) -> Self {
        if self.caret < self.anchor {
            Self::at(bytes.end).moved_to(bytes.start, true)
        } else {
            Self::of(bytes)
        }
    }

    /// A selection that ends at the start of a line leaves that line out.
    pub fn lines(self, rope: &Rope) -> RangeInclusive<usize> {
        let bytes = self.range();
        let last_byte = bytes.end.saturating_sub(1).max(bytes.start);
        rope.byte_to_line(bytes.start)..=rope.byte_to_line(last_byte)
    }
}

/// In the order of the text, apart from one another, and never none. The view follows the primary
/// one.
#[derive(Clone)]
pub struct Selections {
    all: Vec<Selection>,
    primary: usize,
}

impl From<Selection> for Selections {
    fn from(only: Selection) -> Self {
        Self {
            all: vec![only],
            primary: 0,
        }
    }
}

impl Selections {
    /// Joins those that overlap. `primary` is an index into `given`.
    pub fn new(mut given: Vec<Selection>, primary: usize) -> Self {
        let primary_start = given[primary].range().start;
        given.sort_by_key(|selection| selection.range().start);
        given.dedup_by(|later, earlier| {
            let (first, second) = (earlier.range(), later.range());
            let is_joined = second.start < first.end
                || second.start == first.end && (first.is_empty() || second.is_empty());
            if is_joined {
                let leader = if first.is_empty() { *later } else { *earlier };
                *earlier = leader.stretched_over(first.start..first.end.max(second.end));
            }
            is_joined
        });
        let primary = given.partition_point(|other| other.range().start <= primary_start) - 1;
        Self {
            all: given,
            primary,
        }
    }

    pub fn all(&self) -> &[Selection] {
        &self.all
    }

    pub fn primary(&self) -> Selection {
        self.all[self.primary]
    }

    pub fn primary_index(&self) -> usize {
        self.primary
    }

    pub fn are_several(&self) -> bool {
        self.all.len() > 1
    }

    pub fn map(&self, changed: impl FnMut(Selection) -> Selection) -> Self {
        let all = self.all.iter().copied().map(changed).collect();
        Self::new(all, self.primary)
    }

    /// With one more, which becomes the primary one.
    pub fn with(&self, added: Selection) -> Self {
        Self::new([&self.all[..], &[added]].concat(), self.all.len())
    }

    /// The only one cannot be taken away.
    pub fn without(&self, removed: Selection) -> Self {
        let mut rest = self.clone();
        if self.are_several()
            && let Some(index) = self.all.iter().position(|other| *other == removed)
        {
            rest.all.remove(index);
            if index <= self.primary {
                rest.primary = self.primary.checked_sub(1).unwrap_or(rest.all.len() - 1);
            }
        }
        rest
    }

    /// Those that lie in these bytes, or end or begin at an edge of them.
    pub fn touching(&self, bytes: Range<usize>) -> &[Selection] {
        let all = &self.all;
        let first = all.partition_point(|selection| selection.range().end < bytes.start);
        let end = all.partition_point(|selection| selection.range().start <= bytes.end);
        &all[first..end]
    }
}
