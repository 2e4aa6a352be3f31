//! Text sits on a grid, as in a terminal: a CJK character takes two columns and an accent none.

use std::collections::BTreeMap;

use ropey::Rope;
use unicode_width::UnicodeWidthChar;

use super::motion::Navigate;

pub(crate) const TAB_COLUMNS: usize = 4;
/// A long line remembers its column this often, so that no look-up walks further.
const STOP_BYTES: usize = 256;

/// The column after `text`, which starts at `column`.
pub fn advance(column: usize, text: &str) -> usize {
    text.chars().fold(column, step)
}

pub fn width(text: &str) -> usize {
    advance(0, text)
}

fn step(column: usize, character: char) -> usize {
    match character {
        ' '..='~' => column + 1,
        '\t' => (column / TAB_COLUMNS + 1) * TAB_COLUMNS,
        _ => column + character.width().unwrap_or(1),
    }
}

#[derive(Clone, Copy)]
struct Stop {
    byte: usize,
    column: usize,
}

/// The stops of each long line, as far along it as anyone has looked.
#[derive(Default)]
pub struct Columns(BTreeMap<usize, Vec<Stop>>);

impl Columns {
    /// The text has changed from `byte` on, which is in `line`.
    pub(crate) fn forget_from(&mut self, line: usize, byte: usize) {
        self.0.split_off(&(line + 1));
        if let Some(stops) = self.0.get_mut(&line) {
            stops.truncate(stops.partition_point(|stop| stop.byte < byte));
        }
    }

    /// The last stop of the line that `is_before` holds for, or else its start.
    fn stop(&mut self, rope: &Rope, line: usize, is_before: impl Fn(&Stop) -> bool) -> Stop {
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
                column: advance(last.column, &rope.text(last.byte..byte)),
            };
            stops.push(last);
        }
        stops[..stops.partition_point(is_before)]
            .last()
            .copied()
            .unwrap_or(start)
    }

    pub(crate) fn column_of(&mut self, rope: &Rope, byte: usize) -> usize {
        let stop = self.stop(rope, rope.byte_to_line(byte), |stop| stop.byte <= byte);
        advance(stop.column, &rope.text(stop.byte..byte))
    }

    /// The edge of a grapheme in the line that is nearest to `column`.
    pub(crate) fn byte_at(&mut self, rope: &Rope, line: usize, column: f64) -> usize {
        let bytes = rope.line_range(line);
        let mut here = self.stop(rope, line, |stop| stop.column as f64 <= column);
        for character in rope
            .text(here.byte..bytes.end.min(rope.snap(here.byte + 2 * STOP_BYTES)))
            .chars()
        {
            let next = Stop {
                byte: here.byte + character.len_utf8(),
                column: step(here.column, character),
            };
            if (here.column + next.column) as f64 / 2.0 >= column && next.column > here.column {
                break;
            }
            here = next;
        }
        if here.byte == bytes.start {
            here.byte
        } else {
            rope.next_grapheme(rope.previous_grapheme(here.byte))
        }
    }

    /// Exact for a short line. For the part of a long one that nobody has seen, a column for each
    /// byte.
    pub(crate) fn rough_width(&mut self, rope: &Rope, line: usize) -> usize {
        let bytes = rope.line_range(line);
        let known = self.0.get(&line).and_then(|stops| stops.last().copied());
        let known = known.unwrap_or(Stop {
            byte: bytes.start,
            column: 0,
        });
        match bytes.end - known.byte {
            ..=STOP_BYTES => self.column_of(rope, bytes.end),
            unseen => known.column + unseen,
        }
    }
}
