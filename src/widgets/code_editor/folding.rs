//! Folding, by indentation: a line hides those after it that are indented further.

use std::ops::Range;
use std::rc::Rc;

use ropey::Rope;

use super::buffer::Buffer;
use super::motion::Navigate;

/// The folded lines, in order and apart. A row is a line that shows.
#[derive(Clone, Default)]
pub struct Hidden(Rc<[Range<usize>]>);

impl Hidden {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn row_of(&self, line: usize) -> usize {
        line - self
            .0
            .iter()
            .take_while(|fold| fold.start <= line)
            .map(|fold| fold.end.min(line + 1) - fold.start)
            .sum::<usize>()
    }

    pub(crate) fn line_in(&self, row: usize) -> usize {
        self.0.iter().fold(row, |line, fold| {
            if fold.start <= line {
                line.saturating_add(fold.len())
            } else {
                line
            }
        })
    }

    pub(crate) fn begins_at(&self, line: usize) -> bool {
        self.0
            .binary_search_by_key(&line, |fold| fold.start)
            .is_ok()
    }
}

#[derive(Default)]
pub struct Folds {
    /// A byte on each line whose block is folded.
    pub anchors: Vec<usize>,
    /// The hidden lines, and the buffer's revision that they were worked out for.
    hidden: Option<(u64, Hidden)>,
}

/// `None` for a blank line.
fn depth(rope: &Rope, line: usize) -> Option<usize> {
    let indentation = rope.indentation(line);
    (indentation.end < rope.line_range(line).end).then_some(indentation.len())
}

/// The lines after this one that have text, as long as they are indented further.
fn inside(rope: &Rope, line: usize) -> impl Iterator<Item = usize> {
    let head_depth = depth(rope, line).unwrap_or(usize::MAX);
    let with_text =
        (line + 1..rope.len_lines()).filter_map(|next| Some((next, depth(rope, next)?)));
    with_text
        .take_while(move |(_, depth)| *depth > head_depth)
        .map(|(next, _)| next)
}

pub fn opens_block(rope: &Rope, line: usize) -> bool {
    depth(rope, line).is_some() && inside(rope, line).next().is_some()
}

fn block(rope: &Rope, line: usize) -> Range<usize> {
    line + 1..inside(rope, line).last().unwrap_or(line) + 1
}

impl Buffer {
    fn line_of(&self, byte: usize) -> usize {
        self.rope().byte_to_line(byte.min(self.rope().len_bytes()))
    }

    pub fn hidden(&mut self) -> Hidden {
        if let Some((_, hidden)) = self
            .folds
            .hidden
            .as_ref()
            .filter(|(revision, _)| *revision == self.revision)
        {
            return hidden.clone();
        }
        self.folds.anchors.sort_unstable();
        let mut blocks: Vec<_> = self
            .folds
            .anchors
            .iter()
            .map(|at| block(self.rope(), self.line_of(*at)))
            .collect();
        let mut is_block = blocks.iter().map(|lines| !lines.is_empty());
        self.folds.anchors.retain(|_| is_block.next() == Some(true));
        blocks.retain(|lines| !lines.is_empty());
        blocks.dedup_by(|inner, outer| inner.start < outer.end);
        let hidden = Hidden(blocks.into());
        self.folds.hidden = Some((self.revision, hidden.clone()));
        hidden
    }

    fn set_anchors(&mut self, anchors: Vec<usize>) {
        self.folds = Folds {
            anchors,
            hidden: None,
        };
    }

    /// A caret that would be hidden moves up to the line that stays.
    fn lift_caret(&mut self) {
        let hidden = self.hidden();
        let line = self.line_of(self.selection.caret);
        let shown = hidden.line_in(hidden.row_of(line));
        if shown != line {
            self.move_to(self.rope().line_range(shown).end, false);
            self.reveal = None;
        }
    }

    pub(crate) fn toggle_fold(&mut self, line: usize) {
        let (on_line, mut others): (Vec<usize>, _) = self
            .folds
            .anchors
            .iter()
            .partition(|at| self.line_of(**at) == line);
        if on_line.is_empty() {
            others.push(self.rope().indentation(line).end);
        }
        self.set_anchors(others);
        self.lift_caret();
    }

    pub(crate) fn toggle_fold_around_caret(&mut self) {
        let rope = self.rope();
        let line = self.line_of(self.selection.caret);
        let caret_depth = depth(rope, line).unwrap_or(usize::MAX);
        let holds_it = |above: &usize| depth(rope, *above).is_some_and(|depth| depth < caret_depth);
        let head = Some(line)
            .filter(|line| opens_block(rope, *line))
            .or_else(|| (0..line).rev().find(holds_it));
        if let Some(line) = head {
            self.toggle_fold(line);
        }
    }

    /// Folds the outermost blocks or, if any is folded, unfolds all.
    pub(crate) fn toggle_all_folds(&mut self) {
        let rope = self.rope();
        let folds = self.folds.anchors.is_empty();
        let heads = (0..rope.len_lines())
            .filter(|line| folds && depth(rope, *line) == Some(0) && opens_block(rope, *line));
        self.set_anchors(heads.map(|line| rope.line_to_byte(line)).collect());
        self.lift_caret();
    }

    /// Opens the blocks that hide this line.
    pub(crate) fn unfold(&mut self, line: usize) {
        let hidden = self.hidden();
        if hidden.line_in(hidden.row_of(line)) != line {
            let stays = |at: &usize| !block(self.rope(), self.line_of(*at)).contains(&line);
            self.set_anchors(self.folds.anchors.iter().copied().filter(stays).collect());
        }
    }
}
