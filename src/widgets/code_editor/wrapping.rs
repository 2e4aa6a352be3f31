//! Breaking long lines into rows. A line is read only as far as somebody has looked.

use std::collections::BTreeMap;
use std::ops::Range;

use ropey::Rope;

use super::columns::Grid;
use super::layout::Row;
use super::motion::Navigate;

/// With more wrapped lines than this in memory, all are forgotten.
const LINES_KEPT: usize = 4096;
/// Chinese may break between any two characters, but not before or after these.
const NEVER_FIRST: &str = "，。、；：！？）】」』》〉”’…,.;:!?)]}\"'";
const NEVER_LAST: &str = "（【「『《〈“‘([{\"'";

#[derive(Clone)]
struct WrappedLine {
    /// The column at which the rows after the first begin.
    indent: usize,
    /// The first byte of each row found so far. Never empty.
    starts: Vec<usize>,
    /// How many bytes follow the last of those, or 0 once it is known to be the last.
    unread_bytes: usize,
}

#[derive(Clone)]
pub struct Wrapping {
    /// How many columns a row has.
    width: usize,
    grid: Grid,
    /// Only lines that take more than one row.
    lines: BTreeMap<usize, WrappedLine>,
}

impl Wrapping {
    pub fn new(width: usize, grid: Grid) -> Self {
        Self {
            width,
            grid,
            lines: BTreeMap::new(),
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The text has changed from `byte` on, which is in `line`.
    pub fn forget_from(&mut self, line: usize, byte: usize) {
        self.lines.split_off(&(line + 1));
        let Some(mut wrapped) = self.lines.remove(&line) else {
            return;
        };
        // A word that has shrunk may move up, so the rows just before it are read again.
        let kept = wrapped
            .starts
            .partition_point(|&start| start < byte)
            .saturating_sub(2);
        if kept > 1 {
            wrapped.starts.truncate(kept);
            wrapped.unread_bytes += byte - wrapped.starts[kept - 1];
            self.lines.insert(line, wrapped);
        }
    }

    /// The lines that are known to wrap, in order, each with how many rows it adds. That is an
    /// estimate for a line that has not been read to its end.
    pub fn added_rows(&self) -> impl Iterator<Item = (usize, usize)> {
        self.lines.iter().map(|(&line, wrapped)| {
            (
                line,
                wrapped.starts.len() - 1 + wrapped.unread_bytes / self.width,
            )
        })
    }

    /// The row of the line that has this byte, and how many rows of the line come before it.
    pub fn row_at(&mut self, rope: &Rope, line: usize, byte: usize) -> (Row, usize) {
        self.read_until(rope, line, |starts| {
            starts
                .partition_point(|&start| start <= byte)
                .saturating_sub(1)
        })
    }

    /// The last row, if the line has too few.
    pub fn nth_row(&mut self, rope: &Rope, line: usize, index: usize) -> Row {
        self.read_until(rope, line, |starts| index.min(starts.len() - 1))
            .0
    }

    /// `chosen` picks among the rows found so far. While it picks the last, whose end is not known,
    /// the line is read further.
    fn read_until(
        &mut self,
        rope: &Rope,
        line: usize,
        chosen: impl Fn(&[usize]) -> usize,
    ) -> (Row, usize) {
        let bytes = rope.line_range(line);
        let mut wrapped = self.lines.remove(&line).unwrap_or_else(|| {
            let depth = rope
                .bytes_at(bytes.start)
                .take_while(|byte| matches!(byte, b' ' | b'\t'));
            let columns = depth
                .take(self.width)
                .fold(0, |column, blank| self.grid.step(column, blank.into()));
            WrappedLine {
                indent: columns.min(self.width / 2),
                starts: vec![bytes.start],
                unread_bytes: bytes.len(),
            }
        });
        while wrapped.unread_bytes > 0 && chosen(&wrapped.starts) + 1 == wrapped.starts.len() {
            let last = wrapped.starts.len() - 1;
            let column = if last == 0 { 0 } else { wrapped.indent };
            let next = self.next_start(rope, wrapped.starts[last]..bytes.end, column);
            wrapped.starts.extend(next);
            wrapped.unread_bytes = next.map_or(0, |start| bytes.end - start);
        }
        let index = chosen(&wrapped.starts);
        let end = wrapped.starts.get(index + 1).copied();
        let row = Row {
            line,
            bytes: wrapped.starts[index]..end.unwrap_or(bytes.end),
            indent: if index == 0 { 0 } else { wrapped.indent },
            is_first: index == 0,
            is_last: end.is_none(),
        };
        if wrapped.starts.len() > 1 {
            if self.lines.len() >= LINES_KEPT {
                self.lines.clear();
            }
            self.lines.insert(line, wrapped);
        }
        (row, index)
    }

    /// Where the next row begins, if this text does not fit in one that starts at `column`.
    fn next_start(&self, rope: &Rope, bytes: Range<usize>, mut column: usize) -> Option<usize> {
        let mut at = bytes.start;
        let mut previous: Option<(char, bool)> = None;
        let mut has_text = false;
        let mut last_gap = None;
        for character in rope.byte_slice(bytes.clone()).chars() {
            let next_column = self.grid.step(column, character);
            // An accent stays with its letter.
            if next_column > column {
                let is_wide = next_column - column > 1 && character != '\t';
                if has_text
                    && previous.is_some_and(|previous| is_gap(previous, (character, is_wide)))
                {
                    last_gap = Some(at);
                }
                // A space may hang past the edge, so that no row begins with the one after a word.
                let room = self.width + usize::from(character == ' ');
                if next_column > room && at > bytes.start {
                    return last_gap.or(Some(at));
                }
                has_text |= !character.is_whitespace();
                previous = Some((character, is_wide));
            }
            column = next_column;
            at += character.len_utf8();
        }
        None
    }
}

/// Whether a row may end between two characters, each given with whether it is wide.
fn is_gap((left, is_left_wide): (char, bool), (right, is_right_wide): (char, bool)) -> bool {
    if right.is_whitespace() {
        false
    } else if is_left_wide || is_right_wide {
        !NEVER_FIRST.contains(right) && !NEVER_LAST.contains(left)
    } else {
        left.is_whitespace() || matches!(left, ',' | ';')
    }
}
