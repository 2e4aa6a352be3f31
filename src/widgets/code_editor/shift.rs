//! Where the places of a text are after it has changed.

use std::cell::LazyCell;

use ropey::Rope;
use ropey::iter::Chunks;

use super::line_map::LineMap;
use super::motion::Navigate;
use crate::document::text::Splice;

/// For splices that are in order, do not overlap, and all refer to the text before them.
pub struct Shift<'a> {
    splices: &'a [Splice],
    /// Where the text of each splice ends afterwards.
    new_ends: Vec<usize>,
}

impl<'a> Shift<'a> {
    pub fn new(splices: &'a [Splice]) -> Self {
        let (mut added, mut removed) = (0, 0);
        let new_end = |splice: &Splice| {
            added += splice.text.len();
            removed += splice.bytes.len();
            splice.bytes.end + added - removed
        };
        Self {
            splices,
            new_ends: splices.iter().map(new_end).collect(),
        }
    }

    /// A place within a replaced stretch, or one where text is inserted, goes to the end of the new
    /// text.
    pub fn after(&self, at: usize) -> usize {
        let is_earlier = |splice: &Splice| splice.bytes.start < at || splice.bytes.end == at;
        self.past(self.splices.partition_point(is_earlier), at)
    }

    /// Like [`Self::after`], but a place where text is inserted stays before it.
    pub fn before(&self, at: usize) -> usize {
        let is_earlier = |splice: &Splice| splice.bytes.start < at;
        self.past(self.splices.partition_point(is_earlier), at)
    }

    fn past(&self, splice_count: usize, at: usize) -> usize {
        splice_count.checked_sub(1).map_or(at, |last| {
            self.new_ends[last] + at.saturating_sub(self.splices[last].bytes.end)
        })
    }

    pub fn removes(&self, byte: usize) -> bool {
        let is_earlier = |splice: &Splice| splice.bytes.end <= byte;
        let next = self.splices.get(self.splices.partition_point(is_earlier));
        next.is_some_and(|splice| splice.bytes.contains(&byte))
    }
}

/// What two versions of a text have in common, where the splices between them are not known.
pub struct Overlap {
    /// How many bytes they share at their start.
    pub start: usize,
    /// How many they share at their end. These may be some of the same bytes.
    pub end: usize,
}

impl Overlap {
    /// `None` if the texts are the same.
    pub fn of(old: &Rope, new: &Rope) -> Option<Self> {
        let start = same_bytes(old.chunks(), new.chunks(), false);
        if start == old.len_bytes() && start == new.len_bytes() {
            return None;
        }
        let [old_chunks, new_chunks] = [old, new].map(|rope| {
            let (chunks, ..) = rope.chunks_at_byte(rope.len_bytes());
            chunks.reversed()
        });
        let end = same_bytes(old_chunks, new_chunks, true);
        Some(Self { start, end })
    }

    /// Takes a place in `old` to one in `new`. Within the stretch that differs it keeps its line,
    /// and its distance from the end of that line's indentation.
    pub fn shift<'a>(&self, old: &'a Rope, new: &'a Rope) -> impl Fn(usize) -> usize + use<'a> {
        let start = self.start;
        let same_end = self.end.min(old.len_bytes().min(new.len_bytes()) - start);
        let [old_end, new_end] = [old, new].map(|rope| rope.len_bytes() - same_end);
        let line_map = LazyCell::new(move || LineMap::between(old, new, start, [old_end, new_end]));
        move |at| {
            if at <= start {
                return new.snap(at);
            } else if at >= old_end {
                return new.snap(at - old_end + new_end);
            }
            let line = old.byte_to_line(at);
            let new_line = line_map.new_line(line).min(new.len_lines() - 1);
            let (from, to) = (old.indentation(line), new.indentation(new_line));
            let moved = match at.checked_sub(from.end) {
                Some(distance) => to.end + distance,
                None => (to.start + at - from.start).min(to.end),
            };
            new.snap(moved.min(new.line_range(new_line).end))
        }
    }
}

pub fn are_same(one: &Rope, other: &Rope) -> bool {
    let length = one.len_bytes();
    length == other.len_bytes() && same_bytes(one.chunks(), other.chunks(), false) == length
}

/// How many bytes two texts share at their start, or at their end if the chunks come `backwards`.
fn same_bytes<'a>(mut ours: Chunks<'a>, mut theirs: Chunks<'a>, backwards: bool) -> usize {
    let (mut a, mut b, mut count): (&[u8], &[u8], usize) = (&[], &[], 0);
    loop {
        for (bytes, chunks) in [(&mut a, &mut ours), (&mut b, &mut theirs)] {
            if bytes.is_empty() {
                let Some(chunk) = chunks.next() else {
                    return count;
                };
                *bytes = chunk.as_bytes();
            }
        }
        let length = a.len().min(b.len());
        let [(near_a, rest_a), (near_b, rest_b)] = [a, b].map(|bytes| {
            if backwards {
                (
                    &bytes[bytes.len() - length..],
                    &bytes[..bytes.len() - length],
                )
            } else {
                bytes.split_at(length)
            }
        });
        // Versions of a rope share most of their chunks.
        if !std::ptr::eq(near_a, near_b) && near_a != near_b {
            let matches = near_a.iter().zip(near_b).map(|(a, b)| a == b);
            let run = if backwards {
                matches.rev().position(|same| !same)
            } else {
                { matches }.position(|same| !same)
            };
            return count + run.unwrap_or(length);
        }
        a = rest_a;
        b = rest_b;
        count += length;
    }
}
