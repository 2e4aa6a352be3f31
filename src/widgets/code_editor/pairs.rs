//! When typing closes a bracket, a quote or a block, and when it steps over such a closer.

use std::ops::Range;

use ropey::Rope;

use super::buffer::{Buffer, Change};
use super::closers::Closer;
use super::motion::{Class, Navigate, class_of};
use super::selections::Selection;
use super::syntax::Blocks;
use crate::document::text::Splice;

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];
/// A pair is closed only before a blank or one of these, since before anything else the user is
/// more likely putting it around what follows.
const SIGNS_AFTER_PAIR: &str = ")]},;:";
/// How far below its opening a block's end is looked for.
const BLOCK_REACH_LINES: usize = 300;

fn closer_of(buffer: &Buffer, opener: char) -> Option<char> {
    let bracket = BRACKETS.iter().find(|(opening, _)| *opening == opener);
    let quote = buffer
        .syntax
        .rules()
        .quotes
        .contains(opener)
        .then_some(opener);
    bracket.map(|&(_, closing)| closing).or(quote)
}

/// What typing `sign` does at a caret, if that is more than to insert it.
pub fn typed(buffer: &mut Buffer, selection: Selection, sign: char) -> Option<Change> {
    if !buffer.settings.closes_pairs {
        return None;
    }
    if !selection.is_empty() {
        return Some(surround(selection, sign, closer_of(buffer, sign)?));
    }
    step_over(buffer, selection.caret, sign).or_else(|| open(buffer, selection.caret, sign))
}

fn surround(selection: Selection, opener: char, closer: char) -> Change {
    let Range { start, end } = selection.range();
    Change {
        splices: vec![
            Splice::new(start..start, opener),
            Splice::new(end..end, closer),
        ],
        selection: selection.map(|at| at + 1),
        closer: Some(Closer {
            opener: start,
            start: end + 1,
        }),
    }
}

/// The first place from `at` on that is neither a blank nor a line ending.
fn past_blanks(rope: &Rope, at: usize) -> usize {
    at + rope
        .bytes_at(at)
        .take_while(u8::is_ascii_whitespace)
        .count()
}

/// A bracket that Enter has moved down is also stepped over, from an empty line above it.
fn step_over(buffer: &Buffer, caret: usize, sign: char) -> Option<Change> {
    let rope = buffer.rope();
    let is_bracket = BRACKETS.iter().any(|&(_, closing)| closing == sign);
    let is_quote = buffer.syntax.rules().quotes.contains(sign);
    let is_escaped = || rope.before(caret).take_while(|&sign| sign == '\\').count() % 2 == 1;
    if !(is_bracket || is_quote && !is_escaped()) {
        return None;
    }
    let begins_line = rope.indentation(rope.byte_to_line(caret)).end >= caret;
    let closer = if is_bracket && begins_line {
        past_blanks(rope, caret)
    } else {
        caret
    };
    (buffer.closers.starts_at(closer) && rope.after(closer).next() == Some(sign))
        .then(|| Change::replace(caret..closer + 1, sign))
}

fn open(buffer: &mut Buffer, caret: usize, opener: char) -> Option<Change> {
    let closer = closer_of(buffer, opener)?;
    let previous = buffer.rope().before(caret).next();
    let next = buffer.rope().after(caret).next();
    let has_room = next.is_none_or(|next| next.is_whitespace() || SIGNS_AFTER_PAIR.contains(next));
    // Such a quote is an apostrophe, or the third of three.
    let is_lone_quote = closer == opener
        && previous.is_some_and(|previous| previous == opener || class_of(previous) == Class::Word);
    (has_room && !is_lone_quote && buffer.would_be_code(caret)).then(|| Change {
        splices: vec![Splice::new(caret..caret, format!("{opener}{closer}"))],
        selection: Selection::at(caret + 1),
        closer: Some(Closer {
            opener: caret,
            start: caret + 1,
        }),
    })
}

/// Whether the caret is between an opener and its closer, both of which Backspace then takes.
pub fn is_in_empty_pair(buffer: &mut Buffer, caret: usize) -> bool {
    let opener = buffer.rope().before(caret).next();
    let closer = opener.and_then(|opener| closer_of(buffer, opener));
    buffer.settings.closes_pairs
        && closer.is_some()
        && closer == buffer.rope().after(caret).next()
        && buffer.would_be_code(caret - 1)
}

/// If the caret's line has just become `end`, and only blanks part it from an `end` that the editor
/// typed: those blanks and that word.
pub fn end_to_step_over(buffer: &Buffer, caret: usize) -> Option<Range<usize>> {
    let end = buffer.syntax.rules().blocks?.end;
    let rope = buffer.rope();
    let is_end_at = |at: usize| rope.bytes_at(at).take(end.len()).eq(end.bytes());
    let code = rope.indentation(rope.byte_to_line(caret)).end;
    if code + end.len() != caret || !is_end_at(code) {
        return None;
    }
    let closer = past_blanks(rope, caret);
    (buffer.closers.starts_at(closer) && is_end_at(closer)).then(|| caret..closer + end.len())
}

/// The word that Enter at this place should add, because the line opens a block that nothing ends.
pub fn missing_end(buffer: &mut Buffer, at: usize) -> Option<&'static str> {
    let blocks = buffer.syntax.rules().blocks?;
    let rope = buffer.rope().clone();
    let line = rope.byte_to_line(at);
    let before = rope.before(at).find(|sign| !sign.is_whitespace());
    let mut rest = rope
        .after(at)
        .take_while(|&sign| class_of(sign) != Class::LineEnd);
    let is_candidate = buffer.settings.closes_pairs
        && !before.is_some_and(|sign| "([{".contains(sign))
        && rest.all(|sign| sign.is_whitespace() || SIGNS_AFTER_PAIR.contains(sign));
    if !is_candidate {
        return None;
    }
    let steps = buffer.syntax.block_steps(&rope, line).into_iter();
    let opened = steps.fold(0, usize::saturating_add_signed);
    let Blocks { end, .. } = blocks;
    (opened > 0 && !is_ended_below(buffer, &rope, line)).then_some(end)
}

/// Indentation tells this block's `end` from that of the block around it.
fn is_ended_below(buffer: &mut Buffer, rope: &Rope, opening: usize) -> bool {
    let depth = rope.indentation(opening).len();
    let below = (opening + 1..rope.len_lines()).take(BLOCK_REACH_LINES);
    let mut open_blocks = 1;
    for (index, line) in below.filter(|&line| !rope.is_blank(line)).enumerate() {
        let line_depth = rope.indentation(line).len();
        if line_depth < depth {
            return false;
        } else if index == 0 && line_depth > depth {
            return true;
        }
        for step in buffer.syntax.block_steps(rope, line) {
            open_blocks += step;
            if open_blocks == 0 {
                return true;
            }
        }
    }
    false
}
