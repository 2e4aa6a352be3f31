//! Edits to the whole lines that the carets are in.

use std::ops::{Range, RangeInclusive};

use ropey::Rope;

use super::buffer::Buffer;
use super::indentation::last_level;
use super::motion::Navigate;
use super::selections::Selection;
use super::shift::Shift;
use crate::document::operation::measured;
use crate::document::text::Splice;

type Block = RangeInclusive<usize>;

/// The selected lines in order, each once. Runs that are less than `distance` apart become one.
fn blocks(buffer: &Buffer, distance: usize) -> Vec<Block> {
    let selections = buffer.selections().all().iter();
    let mut blocks: Vec<Block> = selections
        .map(|selection| selection.lines(buffer.rope()))
        .collect();
    blocks.dedup_by(|later, earlier| {
        let is_joined = *later.start() < earlier.end() + distance;
        if is_joined {
            *earlier = *earlier.start()..=*later.end();
        }
        is_joined
    });
    blocks
}

fn selected_blocks(buffer: &Buffer) -> Vec<Block> {
    blocks(buffer, 1)
}

/// With neighbouring lines in one block, even if they have a caret each.
fn unbroken_blocks(buffer: &Buffer) -> Vec<Block> {
    blocks(buffer, 2)
}

/// Without the ending of the last line.
fn bytes_of(rope: &Rope, block: &Block) -> Range<usize> {
    rope.line_to_byte(*block.start())..rope.line_range(*block.end()).end
}

/// A blank line is left as it is, unless it is all that a caret has.
fn lines_with_text<'a>(rope: &'a Rope, block: &Block) -> impl Iterator<Item = usize> + use<'a> {
    let is_one_line = block.start() == block.end();
    let lines = measured(0.3, *block.start()..block.end() + 1);
    lines.filter(move |&line| is_one_line || !rope.is_blank(line))
}

/// A selection that began at the start of a line still does afterwards.
fn edit_line_starts(buffer: &mut Buffer, splices: Vec<Splice>) {
    let rope = buffer.rope();
    let shift = Shift::new(&splices);
    let selections = buffer.selections().map(|selection| {
        selection.map(|at| {
            if !selection.is_empty() && at == rope.line_to_byte(rope.byte_to_line(at)) {
                shift.before(at)
            } else {
                shift.after(at)
            }
        })
    });
    buffer.edit_and_select(splices, &selections, None);
}

pub fn indent(buffer: &mut Buffer) {
    let unit = buffer.indent_unit();
    let rope = buffer.rope();
    let blocks = selected_blocks(buffer);
    let lines = measured(0.3, &blocks).flat_map(|block| lines_with_text(rope, block));
    let starts = lines.map(|line| rope.line_to_byte(line));
    let splices = starts.map(|at| Splice::new(at..at, &unit)).collect();
    edit_line_starts(buffer, splices);
}

pub fn outdent(buffer: &mut Buffer) {
    let unit = buffer.indent_unit();
    let tab_columns = buffer.settings.indent_columns();
    let rope = buffer.rope();
    let lines = measured(0.3, selected_blocks(buffer));
    let lines = lines.flat_map(|block| measured(1.0, *block.start()..block.end() + 1));
    let splices = lines.map(|line| {
        let indentation = rope.indentation(line);
        let level = last_level(&rope.text(indentation.clone()), &unit, tab_columns);
        Splice::new(indentation.end - level..indentation.end, "")
    });
    let splices = splices.collect();
    edit_line_starts(buffer, splices);
}

/// Comments each block out at its common indentation, unless all the lines are comments already.
pub fn toggle_comment(buffer: &mut Buffer) {
    let rope = buffer.rope();
    let sign = buffer.syntax.rules().line_comment;
    let blocks = unbroken_blocks(buffer);
    let is_comment = |line| {
        let code = rope.bytes_at(rope.indentation(line).end);
        code.take(sign.len()).eq(sign.bytes())
    };
    let are_all_comments =
        measured(0.1, &blocks).all(|block| lines_with_text(rope, block).all(is_comment));
    let mut splices = Vec::new();
    for block in measured(0.3, &blocks) {
        let indentations = || lines_with_text(rope, block).map(|line| rope.indentation(line));
        let depth = indentations().map(|bytes| bytes.len()).min().unwrap_or(0);
        splices.extend(indentations().map(|indentation| {
            if are_all_comments {
                let end = indentation.end + sign.len();
                let space = usize::from(rope.get_byte(end) == Some(b' '));
                Splice::new(indentation.end..end + space, "")
            } else {
                let at = indentation.start + depth;
                Splice::new(at..at, format!("{sign} "))
            }
        }));
    }
    edit_line_starts(buffer, splices);
}

pub fn duplicate(buffer: &mut Buffer) {
    let rope = buffer.rope();
    let copy_above = |block: &Block| {
        let bytes = bytes_of(rope, block);
        let copy = rope.text(bytes.clone()).into_owned() + buffer.text().newline();
        Splice::new(bytes.start..bytes.start, copy)
    };
    let splices = selected_blocks(buffer).iter().map(copy_above).collect();
    buffer.edit(splices, None);
}

pub fn delete(buffer: &mut Buffer) {
    let rope = buffer.rope();
    let mut reached = 0;
    let removal = |block: &Block| {
        let bytes = bytes_of(rope, block);
        let with_an_ending = if bytes.end < rope.len_bytes() {
            bytes.start..rope.next_grapheme(bytes.end)
        } else {
            rope.previous_grapheme(bytes.start).max(reached)..bytes.end
        };
        reached = with_an_ending.end;
        Splice::new(with_an_ending, "")
    };
    let splices = unbroken_blocks(buffer).iter().map(removal).collect();
    buffer.edit(splices, None);
}

/// Two stretches of lines, with one line ending between them, that change places.
struct Swap {
    first: Range<usize>,
    second: Range<usize>,
}

impl Swap {
    /// How far the first goes down, and the second up, in bytes.
    fn distances(&self) -> [usize; 2] {
        [
            self.second.end - self.first.end,
            self.second.start - self.first.start,
        ]
    }

    /// The swap that has this place in it, or else the next.
    fn near(swaps: &[Self], at: usize) -> Option<&Self> {
        swaps.get(swaps.partition_point(|swap| swap.second.end < at))
    }

    fn moved(swaps: &[Self], at: usize) -> usize {
        match Self::near(swaps, at) {
            Some(swap) if at >= swap.second.start => at - swap.distances()[1],
            Some(swap) if at >= swap.first.start => at + swap.distances()[0],
            _ => at,
        }
    }
}

/// Swaps each block with the line above or below it. If one cannot move, none does.
pub fn move_by_one(buffer: &mut Buffer, upwards: bool) {
    let rope = buffer.rope().clone();
    let swap_of = |block: &Block| {
        let bytes = bytes_of(&rope, block);
        if upwards {
            let first = rope.line_range(block.start().checked_sub(1)?);
            Some(Swap {
                first,
                second: bytes,
            })
        } else {
            let below = Some(block.end() + 1).filter(|&line| line < rope.len_lines())?;
            Some(Swap {
                first: bytes,
                second: rope.line_range(below),
            })
        }
    };
    let swaps: Option<Vec<Swap>> = unbroken_blocks(buffer).iter().map(swap_of).collect();
    let Some(swaps) = swaps else { return };
    let splice = |Swap { first, second }: &Swap| {
        let swapped = [second.clone(), first.end..second.start, first.clone()];
        Splice::new(
            first.start..second.end,
            swapped.map(|bytes| rope.text(bytes)).concat(),
        )
    };
    let splices: Vec<Splice> = swaps.iter().map(splice).collect();
    // A selection may end at the start of the next line, so both its ends go as far as its start.
    let selections = buffer.selections().map(|selection: Selection| {
        let start = selection.range().start;
        selection.map(|at| at - start + Swap::moved(&swaps, start))
    });
    buffer.rearrange(&splices, |at| Swap::moved(&swaps, at), &selections, None);
}
