//! The text as rows and columns: a folded line has no row, and a wrapped one has several.
//!
//! Rows are found by walking from a byte, so nothing here reads more of the text than is asked for.
//! Their numbers serve only the scroll bar: a line that nobody has looked at counts as one row.

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;

use super::columns::{Grid, Stop, Stops};
use super::folding::Folds;
use super::motion::Navigate;
use super::right_to_left::{MOST_ROW_BYTES, runs_in};
use super::wrapping::Wrapping;

#[derive(Clone, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    /// Without any line ending.
    pub bytes: Range<usize>,
    /// The column of its first byte.
    pub indent: usize,
    /// Among the rows of its line.
    pub is_first: bool,
    pub is_last: bool,
}

impl Row {
    /// Whether a caret here is drawn in this row. One where a line wraps is in the later row.
    pub fn holds(&self, caret: usize) -> bool {
        self.bytes.contains(&caret) || self.is_last && caret == self.bytes.end
    }
}

#[derive(Clone, Default)]
pub struct Layout {
    rope: Rope,
    grid: Grid,
    stops: Stops,
    wrapping: Option<Wrapping>,
    pub folds: Folds,
}

impl Layout {
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// `wrap_width` is in columns, and `None` if lines do not wrap. Returns whether anything changed.
    pub fn arrange(&mut self, grid: Grid, wrap_width: Option<usize>) -> bool {
        let is_new = grid != self.grid || wrap_width != self.wrapping.as_ref().map(Wrapping::width);
        if is_new {
            self.grid = grid;
            self.stops = Stops::default();
            self.wrapping = wrap_width.map(|width| Wrapping::new(width, grid));
        }
        is_new
    }

    /// The text has become `rope`, which differs from this byte on.
    pub fn follow_change(&mut self, rope: &Rope, byte: usize, moved: impl Fn(usize) -> usize) {
        self.rope = rope.clone();
        let line = rope.byte_to_line(byte);
        self.stops.forget_from(line, byte);
        if let Some(wrapping) = &mut self.wrapping {
            wrapping.forget_from(line, byte);
        }
        self.folds.follow_change(rope, moved);
    }

    /// For a byte that is folded away, the row before the fold.
    pub fn row_at(&mut self, byte: usize) -> Row {
        self.row_and_index(byte).0
    }

    /// With how many rows of its line come before it.
    fn row_and_index(&mut self, byte: usize) -> (Row, usize) {
        let line = self.rope.byte_to_line(byte.min(self.rope.len_bytes()));
        let line = self.folds.hiding(line).map_or(line, |fold| fold.start - 1);
        if let Some(wrapping) = &mut self.wrapping {
            return wrapping.row_at(&self.rope, line, byte);
        }
        let whole_line = Row {
            line,
            bytes: self.rope.line_range(line),
            indent: 0,
            is_first: true,
            is_last: true,
        };
        (whole_line, 0)
    }

    pub fn row_after(&mut self, row: &Row) -> Option<Row> {
        if !row.is_last {
            return Some(self.row_at(row.bytes.end));
        }
        let line = self
            .folds
            .hiding(row.line + 1)
            .map_or(row.line + 1, |fold| fold.end);
        (line < self.rope.len_lines()).then(|| self.row_at(self.rope.line_to_byte(line)))
    }

    pub fn row_before(&mut self, row: &Row) -> Option<Row> {
        Some(self.row_at(row.bytes.start.checked_sub(1)?))
    }

    /// Goes down, or up for a negative count, as far as the text allows. Also returns how far.
    pub fn step(&mut self, mut row: Row, count: isize) -> (Row, isize) {
        let mut gone = 0;
        while gone != count {
            let next = if count < 0 {
                self.row_before(&row)
            } else {
                self.row_after(&row)
            };
            let Some(next) = next else { break };
            row = next;
            gone += count.signum();
        }
        (row, gone)
    }

    /// The lines that show and are known to wrap, each with how many rows it adds.
    fn added_rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = self.wrapping.iter().flat_map(Wrapping::added_rows);
        all.filter(|&(line, _)| self.folds.hiding(line).is_none())
    }

    fn rows_before_line(&self, line: usize) -> usize {
        let above = self.added_rows().take_while(|&(wrapped, _)| wrapped < line);
        self.folds.shown_before(line) + above.map(|(_, rows)| rows).sum::<usize>()
    }

    pub fn row_count(&self) -> usize {
        self.rows_before_line(self.rope.len_lines())
    }

    /// Of the row that has this byte, from 0.
    pub fn row_number(&mut self, byte: usize) -> usize {
        let (row, index) = self.row_and_index(byte);
        self.rows_before_line(row.line) + index
    }

    pub fn row_numbered(&mut self, number: usize) -> Row {
        let (mut shown_lines, mut index) = (number, 0);
        for (line, added) in self.added_rows() {
            let Some(rows_into_line) = shown_lines.checked_sub(self.folds.shown_before(line))
            else {
                break;
            };
            shown_lines -= rows_into_line.min(added);
            if rows_into_line <= added {
                index = rows_into_line;
                break;
            }
        }
        let line = self
            .folds
            .nth_shown(shown_lines)
            .min(self.rope.len_lines() - 1);
        match &mut self.wrapping {
            Some(wrapping) if index > 0 => wrapping.nth_row(&self.rope, line, index),
            _ => self.row_at(self.rope.line_to_byte(line)),
        }
    }

    /// A place in the row to count columns from: the last that `is_before` holds for.
    fn stop_in(&mut self, row: &Row, is_before: impl Fn(&Stop) -> bool) -> Stop {
        if self.wrapping.is_some() {
            Stop {
                byte: row.bytes.start,
                column: row.indent,
            }
        } else {
            self.stops.last(&self.rope, self.grid, row.line, is_before)
        }
    }

    /// In the row that has the byte.
    pub fn column_of(&mut self, byte: usize) -> usize {
        let row = self.row_at(byte);
        let byte = byte.min(row.bytes.end);
        let stop = self.stop_in(&row, |stop| stop.byte <= byte);
        self.grid
            .advance(stop.column, &self.rope.text(stop.byte..byte))
    }

    /// The bytes and the columns of each run in the row that is [read from the
    /// right](super::right_to_left).
    pub fn runs_from_the_right(&self, row: &Row) -> Vec<(Range<usize>, Range<usize>)> {
        if row.bytes.len() > MOST_ROW_BYTES {
            return Vec::new();
        }
        let text = self.rope.text(row.bytes.clone());
        let (mut reached, mut column) = (0, row.indent);
        let in_row = |run: Range<usize>| {
            let first = self.grid.advance(column, &text[reached..run.start]);
            (reached, column) = (run.end, self.grid.advance(first, &text[run.clone()]));
            (
                row.bytes.start + run.start..row.bytes.start + run.end,
                first..column,
            )
        };
        runs_in(&text).into_iter().map(in_row).collect()
    }

    /// About where a caret is drawn. Inside a run that is read from the right, that is not its own
    /// column.
    pub fn shown_column_of(&mut self, byte: usize) -> usize {
        let (column, row) = (self.column_of(byte), self.row_at(byte));
        let mut runs = self.runs_from_the_right(&row).into_iter();
        runs.find(|(bytes, _)| bytes.start < byte && byte < bytes.end)
            .map_or(column, |(_, columns)| columns.start + columns.end - column)
    }

    pub fn text(&self, bytes: Range<usize>) -> Cow<'_, str> {
        self.rope.text(bytes)
    }

    /// The place nearest to `column` at which a caret is in this row.
    pub fn byte_at(&mut self, row: &Row, column: f64) -> usize {
        let byte = self.edge_at(row, column);
        if row.holds(byte) {
            byte
        } else {
            self.rope
                .previous_grapheme(row.bytes.end)
                .max(row.bytes.start)
        }
    }

    /// The edge of a grapheme that is nearest to `column`. It may be the end of a row that wraps.
    pub fn edge_at(&mut self, row: &Row, column: f64) -> usize {
        let stop = self.stop_in(row, |stop| stop.column as f64 <= column);
        let end = if self.wrapping.is_some() {
            row.bytes.end
        } else {
            row.bytes
                .end
                .min(self.rope.snap(stop.byte + Stops::REACH_BYTES))
        };
        self.grid
            .byte_at(&self.rope, stop, end, column)
            .min(row.bytes.end)
    }

    /// How far the view must scroll sideways to show the row, in columns.
    pub fn rough_width(&self, row: &Row) -> usize {
        if self.wrapping.is_some() {
            0
        } else {
            self.stops.rough_width(&self.rope, self.grid, row.line)
        }
    }
}
