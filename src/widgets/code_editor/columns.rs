//! Text sits on a grid, as in a terminal: a CJK character takes two columns and an accent none.

use std::collections::BTreeMap;

use ropey::Rope;
use unicode_width::UnicodeWidthChar;

use super::motion::Navigate;

/// A long line remembers its column this often, so that no look-up walks further.
const STOP_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    /// A tab stops at each multiple of this.
    pub tab_columns: usize,
}

impl Default for Grid {
    fn default() -> Self {
        Self { tab_columns: 4 }
    }
}

impl Grid {
    /// The column after `text`, which starts at `column`.
    pub fn advance(self, column: usize, text: &str) -> usize {
        text.chars()
            .fold(column, |column, character| self.step(column, character))
    }

    pub fn step(self, column: usize, character: char) -> usize {
        match character {
            ' '..='~' => column + 1,
            '\t' => (column / self.tab_columns + 1) * self.tab_columns,
            _ => column + character.width().unwrap_or(1),
        }
    }

    /// The edge of a grapheme that is nearest to `column`, from a known place up to the byte `end`.
    pub fn byte_at(self, rope: &Rope, from: Stop, end: usize, column: f64) -> usize {
        let mut here = from;
        for character in rope.text(from.byte..end).chars() {
            let next = Stop {
                byte: here.byte + character.len_utf8(),
                column: self.step(here.column, character),
            };
            if (here.column + next.column) as f64 / 2.0 >= column && next.column > here.column {
                break;
            }
            here = next;
        }
        if here.byte == from.byte {
            here.byte
        } else {
            rope.next_grapheme(rope.previous_grapheme(here.byte))
        }
    }
}

/// A place whose column is known.
#[derive(Clone, Copy)]
pub struct Stop {
    pub byte: usize,
    pub column: usize,
}

/// The stops of each long line that does not wrap, as far along it as anyone has looked.
#[derive(Clone, Default)]
pub struct Stops(BTreeMap<usize, Vec<Stop>>);

impl Stops {
    /// The text has changed from `byte` on, which is in `line`.
    pub(crate) fn forget_from(&mut self, line: usize, byte: usize) {
        self.0.split_off(&(line + 1));
        if let Some(stops) = self.0.get_mut(&line) {
            stops.truncate(stops.partition_point(|stop| stop.byte < byte));
        }
    }

    /// The last stop of the line that `is_before` holds for, or else its start. The next one is less
    /// than [`Self::REACH_BYTES`] away.
    pub fn last(
        &mut self,
        rope: &Rope,
        grid: Grid,
        line: usize,
        is_before: impl Fn(&Stop) -> bool,
    ) -> Stop {
        let bytes = rope.line_range(line);
        let start = Stop {
            byte: bytes.start,
            column: 0,
        };
        if bytes.len() <= STOP_BYTES {
            return start;
        }
        let stops = self.0.entry(line).or_default();
        let mut last = stops.last().copied().unwrap_or(start);
        while is_before(&last) && last.byte + STOP_BYTES < bytes.end {
            let byte = rope.snap(last.byte + STOP_BYTES);
            last = Stop {
                byte,
                column: grid.advance(last.column, &rope.text(last.byte..byte)),
            };
            stops.push(last);
        }
        stops[..stops.partition_point(is_before)]
            .last()
            .copied()
            .unwrap_or(start)
    }

    pub const REACH_BYTES: usize = 2 * STOP_BYTES;

    /// Exact for a short line. For the part of a long one that nobody has seen, a column for each
    /// byte.
    pub(crate) fn rough_width(&self, rope: &Rope, grid: Grid, line: usize) -> usize {
        let bytes = rope.line_range(line);
        let known = self.0.get(&line).and_then(|stops| stops.last().copied());
        let known = known.unwrap_or(Stop {
            byte: bytes.start,
            column: 0,
        });
        match bytes.end - known.byte {
            ..=STOP_BYTES => grid.advance(known.column, &rope.text(known.byte..bytes.end)),
            unseen => known.column + unseen,
        }
    }
}
