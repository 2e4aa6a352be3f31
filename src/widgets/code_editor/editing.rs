//! The edits that keys and commands make, in the file's own indentation and line ending.

use std::ops::Range;

use ropey::Rope;

use super::buffer::{Buffer, Run, Selection};
use super::columns::TAB_COLUMNS;
use super::motion::Navigate;
use crate::document::text::Splice;

/// How many lines are looked at to learn the file's indentation, or to find the line of code above.
const LINES_SURVEYED: usize = 500;
/// A line longer than this is not just the word that closes a block.
const CLOSER_BYTES: usize = 64;

/// A tab, or the number of spaces by which lines most often step in.
fn detect_indent_unit(rope: &Rope) -> Option<String> {
    // Index 0 counts steps by tab, the others steps by that many spaces.
    let mut votes = [0; 9];
    let mut previous = 0;
    for line in 0..rope.len_lines().min(LINES_SURVEYED) {
        let indentation = rope.indentation(line);
        if indentation.end < rope.line_range(line).end {
            match indentation.len().saturating_sub(previous) {
                1.. if rope.byte(indentation.start) == b'\t' => votes[0] += 1,
                step @ 2..=8 => votes[step] += 1,
                _ => {}
            }
            previous = indentation.len();
        }
    }
    let commonest = (0..votes.len())
        .rev()
        .filter(|&step| votes[step] > 0)
        .max_by_key(|&step| votes[step])?;
    Some(if commonest == 0 {
        "\t".to_owned()
    } else {
        " ".repeat(commonest)
    })
}

/// How many bytes to take off the end of `indentation` to reach the level before.
fn last_level(indentation: &str, unit: &str) -> usize {
    let spaces = indentation.len() - indentation.trim_end_matches(' ').len();
    let width = if unit == "\t" {
        TAB_COLUMNS
    } else {
        unit.len()
    };
    if spaces == 0 {
        indentation.len().min(1)
    } else {
        (spaces - 1) % width + 1
    }
}

impl Buffer {
    fn indent_unit(&mut self) -> String {
        self.indent_unit = self
            .indent_unit
            .take()
            .or_else(|| detect_indent_unit(self.rope()));
        self.indent_unit
            .clone()
            .unwrap_or_else(|| " ".repeat(TAB_COLUMNS))
    }

    fn with_own_newlines(&self, text: &str) -> String {
        text.replace("\r\n", "\n")
            .replace(['\r', '\n'], self.text().newline())
    }

    /// Leaves the caret after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, text: &str, run: Option<Run>) {
        let text = self.with_own_newlines(text);
        let caret = bytes.start + text.len();
        self.edit(vec![Splice::new(bytes, text)], run);
        self.place(Selection::at(caret));
    }

    /// The text of the caret's line without its indentation, if that is short.
    fn short_code(&self) -> Option<String> {
        let line = self.rope().byte_to_line(self.selection.caret);
        let code = self.rope().indentation(line).end..self.rope().line_range(line).end;
        (code.len() <= CLOSER_BYTES).then(|| self.rope().text(code).trim().to_owned())
    }

    /// A line steps out when typing makes it close a block (`end`), and back in when it goes on
    /// (`ending`).
    pub fn type_text(&mut self, text: &str) {
        let closes = |buffer: &Self| {
            buffer
                .short_code()
                .map(|code| buffer.syntax.closes_block(&code))
        };
        let closed_before = closes(self);
        self.replace(self.selection.range(), text, Some(Run::Typing));
        let (Some(closed_before), Some(closes)) = (closed_before, closes(self)) else {
            return;
        };
        if closes == closed_before {
            return;
        }
        let rope = self.rope().clone();
        let unit = self.indent_unit();
        let line = rope.byte_to_line(self.selection.caret);
        let has_code = |&line: &usize| rope.indentation(line).end < rope.line_range(line).end;
        let Some(above) = (0..line).rev().take(LINES_SURVEYED).find(has_code) else {
            return;
        };
        let opens = self
            .syntax
            .opens_block_at(&rope, rope.line_range(above).end);
        let inner =
            rope.text(rope.indentation(above)).into_owned() + if opens { &unit } else { "" };
        let outer = &inner[..inner.len() - last_level(&inner, &unit)];
        let (from, to) = if closes {
            (inner.as_str(), outer)
        } else {
            (outer, inner.as_str())
        };
        if rope.text(rope.indentation(line)) == from {
            self.edit(
                vec![Splice::new(rope.indentation(line), to)],
                Some(Run::Typing),
            );
        }
    }

    pub(crate) fn break_line(&mut self) {
        let rope = self.rope().clone();
        let unit = self.indent_unit();
        let selected = self.selection.range();
        let indentation = rope.indentation(rope.byte_to_line(selected.start));
        let outer = format!(
            "\n{}",
            rope.text(indentation.start..indentation.end.min(selected.start))
        );
        let opens = self.syntax.opens_block_at(&rope, selected.start);
        let rest_end = rope.line_range(rope.byte_to_line(selected.end)).end;
        let rest = rope.text(selected.end..rest_end.min(rope.snap(selected.end + CLOSER_BYTES)));
        let inner = self.with_own_newlines(&format!("{outer}{}", if opens { &unit } else { "" }));
        // Between `{` and `}` the caret gets a line of its own.
        let closer = if opens && self.syntax.closes_block(rest.trim()) {
            outer.as_str()
        } else {
            ""
        };
        let blanks = if selected.start > indentation.end {
            rest.len() - rest.trim_start_matches(' ').len()
        } else {
            0
        };
        let splice = Splice::new(
            selected.start..selected.end + blanks,
            inner.clone() + &self.with_own_newlines(closer),
        );
        self.run = None;
        self.edit(vec![splice], Some(Run::Typing));
        self.place(Selection::at(selected.start + inner.len()));
    }

    /// Deletes the selection, or else from the caret to `target`.
    pub(crate) fn delete_towards(&mut self, target: usize) {
        let selection = self.selection;
        let doomed = if selection.range().is_empty() {
            Selection {
                caret: target,
                ..selection
            }
        } else {
            selection
        };
        self.replace(doomed.range(), "", Some(Run::Deleting));
    }

    /// Within indentation it takes a whole level.
    pub fn backspace(&mut self) {
        let rope = self.rope().clone();
        let caret = self.selection.caret;
        let indentation = rope.indentation(rope.byte_to_line(caret));
        let target = if indentation.start < caret && caret <= indentation.end {
            caret - last_level(&rope.text(indentation.start..caret), &self.indent_unit())
        } else {
            rope.previous_grapheme(caret)
        };
        self.delete_towards(target);
    }

    /// Indents whole lines if the selection spans or covers any, and otherwise types up to the next
    /// level.
    pub fn tab(&mut self) {
        let unit = self.indent_unit();
        let selected = self.selection.range();
        let line = self.rope().line_range(*self.selected_lines().start());
        if selected.end > line.end || (selected == line && !line.is_empty()) {
            return self.indent();
        }
        let past_level = self.column_of(selected.start) % unit.len();
        self.replace(selected, &unit[past_level..], Some(Run::Typing));
    }

    /// One splice for each selected line that `change` gives one for.
    fn edit_lines(&mut self, change: impl Fn(&Rope, usize) -> Option<Splice>) {
        let rope = self.rope().clone();
        let before = self.selection;
        let start = before.range().start;
        let covers_first_line =
            !before.range().is_empty() && start == rope.line_to_byte(rope.byte_to_line(start));
        self.edit(
            self.selected_lines()
                .filter_map(|line| change(&rope, line))
                .collect(),
            None,
        );
        if covers_first_line {
            let Selection { anchor, caret } = &mut self.selection;
            *if before.anchor == start {
                anchor
            } else {
                caret
            } = start;
        }
    }

    pub fn indent(&mut self) {
        let unit = self.indent_unit();
        let is_one_line = self.selected_lines().count() == 1;
        self.edit_lines(|rope, line| {
            let bytes = rope.line_range(line);
            (is_one_line || !bytes.is_empty()).then(|| Splice::new(bytes.start..bytes.start, &unit))
        });
    }

    pub(crate) fn outdent(&mut self) {
        let unit = self.indent_unit();
        self.edit_lines(|rope, line| {
            let indentation = rope.indentation(line);
            Some(Splice::new(
                indentation.end - last_level(&rope.text(indentation.clone()), &unit)
                    ..indentation.end,
                "",
            ))
        });
    }

    /// Comments the lines out at their common indentation, unless all of them are comments already.
    pub(crate) fn toggle_comment(&mut self) {
        let rope = self.rope().clone();
        let sign = self.syntax.line_comment();
        let is_one_line = self.selected_lines().count() == 1;
        let counts =
            |&line: &usize| is_one_line || rope.indentation(line).end < rope.line_range(line).end;
        let is_comment = |line| {
            rope.bytes_at(rope.indentation(line).end)
                .take(sign.len())
                .eq(sign.bytes())
        };
        let are_all_comments = self.selected_lines().filter(counts).all(is_comment);
        let depth = self
            .selected_lines()
            .filter(counts)
            .map(|line| rope.indentation(line).len())
            .min()
            .unwrap_or(0);
        self.edit_lines(|rope, line| {
            let indentation = rope.indentation(line);
            counts(&line).then(|| {
                if are_all_comments {
                    let end = indentation.end + sign.len();
                    Splice::new(
                        indentation.end..end + usize::from(rope.get_byte(end) == Some(b' ')),
                        "",
                    )
                } else {
                    Splice::new(
                        indentation.start + depth..indentation.start + depth,
                        format!("{sign} "),
                    )
                }
            })
        });
    }

    /// The selected lines, without the ending of the last.
    fn selected_block(&self) -> Range<usize> {
        let lines = self.selected_lines();
        self.rope().line_to_byte(*lines.start())..self.rope().line_range(*lines.end()).end
    }

    pub(crate) fn duplicate_lines(&mut self) {
        let block = self.selected_block();
        let copy = self.rope().text(block.clone()).into_owned() + self.text().newline();
        self.edit(vec![Splice::new(block.start..block.start, copy)], None);
    }

    pub fn delete_lines(&mut self) {
        let rope = self.rope();
        let block = self.selected_block();
        let with_an_ending = if block.end < rope.len_bytes() {
            block.start..rope.next_grapheme(block.end)
        } else {
            rope.previous_grapheme(block.start)..block.end
        };
        self.replace(with_an_ending, "", None);
    }

    /// Swaps the selected lines with the one above or below.
    pub(crate) fn move_lines(&mut self, upwards: bool) {
        let rope = self.rope().clone();
        let lines = self.selected_lines();
        let block = self.selected_block();
        let neighbour = if upwards {
            lines.start().checked_sub(1)
        } else {
            Some(lines.end() + 1)
        };
        let Some(neighbour) = neighbour.filter(|&line| line < rope.len_lines()) else {
            return;
        };
        let neighbour = rope.line_range(neighbour);
        let (first, second) = if upwards {
            (neighbour, block.clone())
        } else {
            (block.clone(), neighbour)
        };
        let swapped = [second.clone(), first.end..second.start, first.clone()]
            .map(|bytes| rope.text(bytes))
            .concat();
        let new_start = if upwards {
            first.start
        } else {
            second.end - block.len()
        };
        let selection = self.selection.map(|at| at - block.start + new_start);
        self.edit(vec![Splice::new(first.start..second.end, swapped)], None);
        self.place(selection);
    }

    pub fn copy(&mut self) -> String {
        let text = self.rope().text(self.clipboard_range()).into_owned();
        self.copied_line =
            (self.selection.range().is_empty() && text.ends_with('\n')).then(|| text.clone());
        text
    }

    /// A line that was copied with nothing selected goes above the caret's line, not into the
    /// middle of it.
    pub fn paste(&mut self, text: &str) {
        let text = self.with_own_newlines(text);
        let selected = self.selection.range();
        if selected.is_empty() && self.copied_line.as_ref() == Some(&text) {
            let start = self.selected_block().start;
            self.edit(vec![Splice::new(start..start, text)], None);
        } else {
            self.replace(selected, &text, None);
        }
    }

    /// The selection, or with none the caret's line.
    pub(crate) fn clipboard_range(&self) -> Range<usize> {
        let selected = self.selection.range();
        if selected.is_empty() {
            self.rope().whole_line(*self.selected_lines().start())
        } else {
            selected
        }
    }
}
