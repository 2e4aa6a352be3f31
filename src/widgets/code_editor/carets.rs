//! Moving all the carets, and making more of them.

use std::ops::Range;

use super::buffer::{Buffer, Reveal};
use super::layout::Row;
use super::motion::{Class, Navigate, class_of};
use super::selections::{Selection, Selections};
use crate::document::query::Query;

/// Moves each caret to the place that `target` gives for it.
pub fn move_each(buffer: &mut Buffer, extends: bool, target: impl Fn(Selection) -> usize) {
    let selections = buffer.selections();
    buffer.select(selections.map(|selection| selection.moved_to(target(selection), extends)));
}

/// For each caret, the column that it was in when it began to move up or down.
fn goal_columns(buffer: &mut Buffer) -> Vec<usize> {
    let selections = buffer.selections().clone();
    if buffer.goal_columns.len() == selections.all().len() {
        return buffer.goal_columns.clone();
    }
    let column = |selection: &Selection| buffer.layout.column_of(selection.caret);
    selections.all().iter().map(column).collect()
}

/// The place in a row further down, or up for a negative count. `None` past an end of the text.
fn place_rows_away(buffer: &mut Buffer, byte: usize, rows: isize, column: usize) -> Option<usize> {
    let layout = &mut buffer.layout;
    let from = layout.row_at(byte);
    let (row, rows_gone) = layout.step(from, rows);
    (rows_gone == rows).then(|| layout.byte_at(&row, column as f64))
}

pub fn move_by_rows(buffer: &mut Buffer, rows: isize, extends: bool) {
    let columns = goal_columns(buffer);
    let end = if rows < 0 {
        0
    } else {
        buffer.rope().len_bytes()
    };
    let mut next_columns = columns.iter().copied();
    let moved = buffer.selections().clone().map(|selection| {
        let column = next_columns.next().unwrap_or_default();
        let caret = place_rows_away(buffer, selection.caret, rows, column);
        selection.moved_to(caret.unwrap_or(end), extends)
    });
    buffer.select(moved);
    buffer.goal_columns = columns;
}

/// Adds a caret in the row above the first, or below the last.
pub fn add_in_next_row(buffer: &mut Buffer, upwards: bool) {
    let mut columns = goal_columns(buffer);
    let (outermost, rows) = if upwards {
        (0, -1)
    } else {
        (columns.len() - 1, 1)
    };
    let (from, column) = (
        buffer.selections().all()[outermost].caret,
        columns[outermost],
    );
    if let Some(caret) = place_rows_away(buffer, from, rows, column) {
        buffer.select(buffer.selections().with(Selection::at(caret)));
        columns.insert(outermost, column);
        buffer.goal_columns = columns;
    }
}

/// Puts a caret at the end of each selected line.
pub fn add_at_line_ends(buffer: &mut Buffer) {
    let rope = buffer.rope();
    let lines = buffer
        .selections()
        .all()
        .iter()
        .flat_map(|selection| selection.lines(rope));
    let carets: Vec<_> = lines
        .map(|line| Selection::at(rope.line_range(line).end))
        .collect();
    let last = carets.len() - 1;
    buffer.select(Selections::new(carets, last));
}

/// Selects the rectangle between two corners, each a row and a column. Rows that end before it are
/// left out.
pub fn select_rectangle(buffer: &mut Buffer, from: (Row, f64), to: (Row, f64)) {
    let ((mut row, from_column), (last_row, to_column)) = (from, to);
    let direction = if last_row.bytes.start < row.bytes.start {
        -1
    } else {
        1
    };
    let layout = &mut buffer.layout;
    let mut selections = Vec::new();
    loop {
        selections.push(Selection {
            anchor: layout.byte_at(&row, from_column),
            caret: layout.byte_at(&row, to_column),
        });
        let is_last = row.bytes.start.cmp(&last_row.bytes.start) as isize != -direction;
        let (next, rows_gone) = layout.step(row, direction);
        if is_last || rows_gone == 0 {
            break;
        }
        row = next;
    }
    if !selections.iter().all(|selection| selection.is_empty()) {
        selections.retain(|selection| !selection.is_empty());
    }
    let last = selections.len() - 1;
    buffer.select(Selections::new(selections, last));
}

/// Selecting the other places that have the selected text.
#[derive(Clone, Default)]
pub struct Occurrences {
    /// The word that the search began with, if it began at a bare caret. It is then not looked for
    /// inside longer words.
    whole_word: Option<String>,
}

impl Occurrences {
    /// With nothing selected, it selects the word at each caret.
    pub fn select_next(&mut self, buffer: &mut Buffer) {
        if buffer.selection().is_empty() {
            return self.select_words(buffer);
        }
        let found = self.find(buffer);
        let selections = buffer.selections();
        let (earlier, later) = found.split_at(
            found.partition_point(|bytes| bytes.start < selections.primary().range().end),
        );
        let is_free = |bytes: &&Range<usize>| {
            let mut neighbours = selections.touching((*bytes).clone()).iter();
            neighbours
                .all(|other| other.range().end <= bytes.start || bytes.end <= other.range().start)
        };
        if let Some(next) = later.iter().chain(earlier).find(is_free) {
            buffer.select(selections.with(Selection::of(next.clone())));
            buffer.reveal = Some(Reveal::Centred);
        }
    }

    pub fn select_all(&mut self, buffer: &mut Buffer) {
        if buffer.selection().is_empty() {
            self.select_words(buffer);
        }
        let occurrences = self.clone();
        buffer.operate(buffer.size_of_search(), move |buffer| {
            select_ranges(buffer, &occurrences.find(buffer));
        });
    }

    fn select_words(&mut self, buffer: &mut Buffer) {
        let rope = buffer.rope().clone();
        let words = buffer.selections().map(|selection| {
            let word = rope.word_at(selection.caret);
            let is_word = rope.after(word.start).next().map(class_of) == Some(Class::Word);
            if is_word && selection.is_empty() {
                Selection::of(word)
            } else {
                selection
            }
        });
        self.whole_word = Some(rope.text(words.primary().range()).into_owned());
        buffer.select(words);
    }

    fn find(&self, buffer: &Buffer) -> Vec<Range<usize>> {
        let text = buffer.rope().text(buffer.selection().range()).into_owned();
        let query = Query {
            is_whole_word: self.whole_word.as_ref() == Some(&text),
            text,
            matches_case: true,
            is_pattern: false,
        };
        let (false, Ok(pattern)) = (query.text.is_empty(), query.compile()) else {
            return Vec::new();
        };
        let whole = buffer.rope().to_string();
        pattern
            .find_iter(&whole)
            .map(|found| found.range())
            .collect()
    }
}

/// The first of them from the selection on becomes the primary one, so that the view stays.
pub fn select_ranges(buffer: &mut Buffer, ranges: &[Range<usize>]) {
    let Some(last) = ranges.len().checked_sub(1) else {
        return;
    };
    let start = buffer.selection().range().start;
    let primary = ranges
        .partition_point(|bytes| bytes.start < start)
        .min(last);
    let all = ranges.iter().cloned().map(Selection::of).collect();
    buffer.select(Selections::new(all, primary));
}
