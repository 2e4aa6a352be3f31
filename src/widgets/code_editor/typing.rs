//! The edits that keys make at every caret, in the file's own indentation and line ending.

use super::buffer::{Buffer, Change, Run};
use super::closers::Closer;
use super::indentation::last_level;
use super::motion::{Class, Navigate, class_of};
use super::selections::Selection;
use super::{lines, pairs};
use crate::document::text::Splice;

/// How far up the line of code above is looked for.
const BLANK_LINES_SKIPPED: usize = 500;
/// A line longer than this is not just the word that closes a block.
const CLOSER_BYTES: usize = 64;

pub fn type_text(buffer: &mut Buffer, text: &str) {
    let text = buffer.with_own_newlines(text);
    let sign = text.parse::<char>().ok();
    let continues_word = text.starts_with(|first| class_of(first) == Class::Word);
    let closed_before = lines_that_close(buffer);
    let mut stepped_over = std::mem::take(&mut buffer.closers.stepped_over).into_iter();
    buffer.change_each(Some(Run::Typing), |buffer, selection| {
        let taken = stepped_over.next().unwrap_or_default();
        if continues_word && !taken.is_empty() {
            return give_end_back(selection.caret, &text, &taken);
        }
        sign.and_then(|sign| pairs::typed(buffer, selection, sign))
            .unwrap_or_else(|| Change::replace(selection.range(), &text))
    });
    step_lines_in_or_out(buffer, &closed_before);
    step_over_ends(buffer);
}

/// `taken` is the blanks and the `end` that were stepped over.
fn give_end_back(caret: usize, typed: &str, taken: &str) -> Change {
    let blanks = taken.len() - taken.trim_start().len();
    Change {
        splices: vec![Splice::new(caret..caret, [typed, taken].concat())],
        selection: Selection::at(caret + typed.len()),
        closer: Some(Closer {
            opener: caret.saturating_sub(CLOSER_BYTES),
            start: caret + typed.len() + blanks,
        }),
    }
}

fn step_over_ends(buffer: &mut Buffer) {
    let mut selections = buffer.selections().all().iter();
    if !selections.any(|selection| pairs::end_to_step_over(buffer, selection.caret).is_some()) {
        return;
    }
    let mut taken = Vec::new();
    buffer.change_each(Some(Run::Typing), |buffer, Selection { caret, .. }| {
        let bytes = pairs::end_to_step_over(buffer, caret).unwrap_or(caret..caret);
        taken.push(buffer.rope().text(bytes.clone()).into_owned());
        Change::replace(bytes, "")
    });
    buffer.closers.stepped_over = taken;
}

/// For each caret, whether its line closes a block. `None` if it is too long to be just that.
fn lines_that_close(buffer: &Buffer) -> Vec<Option<bool>> {
    let rope = buffer.rope();
    let closes = |selection: &Selection| {
        let line = rope.byte_to_line(selection.caret);
        let code = rope.indentation(line).end..rope.line_range(line).end;
        (code.len() <= CLOSER_BYTES).then(|| buffer.syntax.closes_block(rope.text(code).trim()))
    };
    buffer.selections().all().iter().map(closes).collect()
}

/// A line steps out when typing makes it close a block (`end`), and back in when it goes on
/// (`ending`).
fn step_lines_in_or_out(buffer: &mut Buffer, closed_before: &[Option<bool>]) {
    let closes_now = lines_that_close(buffer);
    if closes_now == closed_before {
        return;
    }
    let selections = buffer.selections().clone();
    let mut splices = Vec::new();
    for ((selection, before), now) in selections.all().iter().zip(closed_before).zip(closes_now) {
        if let (Some(before), Some(closes)) = (*before, now)
            && closes != before
        {
            let line = buffer.rope().byte_to_line(selection.caret);
            splices.extend(step_line(buffer, line, closes));
        }
    }
    splices.dedup_by_key(|splice| splice.bytes.start);
    buffer.edit(splices, Some(Run::Typing));
}

/// `None` unless the line is at the very level that it would step away from.
fn step_line(buffer: &mut Buffer, line: usize, is_outwards: bool) -> Option<Splice> {
    let rope = buffer.rope().clone();
    let unit = buffer.indent_unit();
    let mut lines_above = (0..line).rev().take(BLANK_LINES_SKIPPED);
    let above = lines_above.find(|&above| !rope.is_blank(above))?;
    let opens = buffer
        .syntax
        .opens_block_at(&rope, rope.line_range(above).end);
    let inner = rope.text(rope.indentation(above)).into_owned() + if opens { &unit } else { "" };
    let outer = &inner[..inner.len() - last_level(&inner, &unit, buffer.settings.indent_columns())];
    let (from, to) = if is_outwards {
        (inner.as_str(), outer)
    } else {
        (outer, inner.as_str())
    };
    (rope.text(rope.indentation(line)) == from).then(|| Splice::new(rope.indentation(line), to))
}

/// Each line is an undo step of its own.
pub fn break_lines(buffer: &mut Buffer) {
    let unit = buffer.indent_unit();
    buffer.run = None;
    buffer.change_each(Some(Run::Typing), |buffer, selection| {
        break_line(buffer, selection, &unit)
    });
}

fn break_line(buffer: &mut Buffer, selection: Selection, unit: &str) -> Change {
    let rope = buffer.rope().clone();
    let selected = selection.range();
    let indentation = rope.indentation(rope.byte_to_line(selected.start));
    let kept_indentation = rope.text(indentation.start..indentation.end.min(selected.start));
    let outer = [buffer.text().newline(), &kept_indentation].concat();
    let opens = buffer.syntax.opens_block_at(&rope, selected.start);
    let mut text = [outer.as_str(), if opens { unit } else { "" }].concat();
    let caret = selected.start + text.len();

    let rest_end = rope.line_range(rope.byte_to_line(selected.end)).end;
    let rest = rope.text(selected.end..rest_end.min(rope.snap(selected.end + CLOSER_BYTES)));
    let mut closer = None;
    if opens
        && selection.is_empty()
        && let Some(end) = pairs::missing_end(buffer, selected.start)
    {
        text.extend([outer.as_str(), end]);
        closer = Some(Closer {
            opener: selected.start.saturating_sub(1),
            start: caret + outer.len(),
        });
    } else if opens && buffer.syntax.closes_block(rest.trim()) {
        // Between `{` and `}` the caret gets a line of its own.
        text.push_str(&outer);
    }
    let blanks = if selected.start > indentation.end {
        rest.len() - rest.trim_start_matches(' ').len()
    } else {
        0
    };
    Change {
        splices: vec![Splice::new(selected.start..selected.end + blanks, text)],
        selection: Selection::at(caret),
        closer,
    }
}

/// Deletes each selection, or else from its caret to the place that `target` gives for that.
pub fn delete_towards(buffer: &mut Buffer, target: impl Fn(&ropey::Rope, usize) -> usize) {
    buffer.change_each(Some(Run::Deleting), |buffer, selection| {
        let doomed = if selection.is_empty() {
            selection.moved_to(target(buffer.rope(), selection.caret), true)
        } else {
            selection
        };
        Change::replace(doomed.range(), "")
    });
}

/// Within indentation it takes a whole level, and within an empty pair both halves.
pub fn backspace(buffer: &mut Buffer) {
    let unit = buffer.indent_unit();
    let rope = buffer.rope().clone();
    buffer.change_each(Some(Run::Deleting), |buffer, selection| {
        let caret = selection.caret;
        let indentation = rope.indentation(rope.byte_to_line(caret));
        let doomed = if !selection.is_empty() {
            selection.range()
        } else if indentation.start < caret && caret <= indentation.end {
            let blanks = rope.text(indentation.start..caret);
            caret - last_level(&blanks, &unit, buffer.settings.indent_columns())..caret
        } else if pairs::is_in_empty_pair(buffer, caret) {
            caret - 1..caret + 1
        } else {
            rope.previous_grapheme(caret)..caret
        };
        Change::replace(doomed, "")
    });
}

/// Vietnamese input methods rewrite the letters just typed. The counts are of characters.
pub fn delete_surrounding(buffer: &mut Buffer, count_before: usize, count_after: usize) {
    buffer.change_each(Some(Run::Typing), |buffer, selection| {
        let rope = buffer.rope();
        let selected = selection.range();
        let start = rope
            .byte_to_char(selected.start)
            .saturating_sub(count_before);
        let end = rope.byte_to_char(selected.end).saturating_add(count_after);
        let byte = |character: usize| rope.snap(rope.char_to_byte(character.min(rope.len_chars())));
        Change::replace(byte(start)..byte(end), "")
    });
}

/// Indents whole lines if a selection spans or covers any, and otherwise types up to the next level.
pub fn tab(buffer: &mut Buffer) {
    let unit = buffer.indent_unit();
    let rope = buffer.rope().clone();
    let takes_lines = |selection: &Selection| {
        let selected = selection.range();
        let line = rope.line_range(rope.byte_to_line(selected.start));
        selected.end > line.end || (selected == line && !line.is_empty())
    };
    if buffer.selections().all().iter().any(takes_lines) {
        return lines::indent(buffer);
    }
    buffer.change_each(Some(Run::Typing), |buffer, selection| {
        let past_level = buffer.layout.column_of(selection.range().start) % unit.len();
        Change::replace(selection.range(), &unit[past_level..])
    });
}
