//! Folding, by indentation: a line hides those after it that are indented further.

use std::ops::Range;

use ropey::Rope;

use super::motion::Navigate;

#[derive(Default)]
pub struct Folds {
    /// A byte on each line whose block is folded.
    anchors: Vec<usize>,
    /// The lines that those hide, in order and apart.
    hidden: Vec<Range<usize>>,
}

/// `None` for a blank line.
fn depth(rope: &Rope, line: usize) -> Option<usize> {
    (!rope.is_blank(line)).then(|| rope.indentation(line).len())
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

/// The line itself if it opens a block, and otherwise the one that opens the block that it is in.
pub fn head_of_block(rope: &Rope, line: usize) -> Option<usize> {
    let line_depth = depth(rope, line).unwrap_or(usize::MAX);
    let holds_it = |above: &usize| depth(rope, *above).is_some_and(|depth| depth < line_depth);
    Some(line)
        .filter(|line| opens_block(rope, *line))
        .or_else(|| (0..line).rev().find(holds_it))
}

fn line_of(rope: &Rope, byte: usize) -> usize {
    rope.byte_to_line(byte.min(rope.len_bytes()))
}

/// The lines that a fold hides.
fn block(rope: &Rope, anchor: usize) -> Range<usize> {
    let line = line_of(rope, anchor);
    line + 1..inside(rope, line).last().unwrap_or(line) + 1
}

impl Folds {
    pub fn is_empty(&self) -> bool {
        self.hidden.is_empty()
    }

    /// The hidden lines that this one is among.
    pub fn hiding(&self, line: usize) -> Option<&Range<usize>> {
        let next = self.hidden.partition_point(|fold| fold.end <= line);
        self.hidden.get(next).filter(|fold| fold.contains(&line))
    }

    /// How many of the lines before this one show.
    pub(crate) fn shown_before(&self, line: usize) -> usize {
        let above = self.hidden.iter().take_while(|fold| fold.start < line);
        line - above
            .map(|fold| fold.end.min(line) - fold.start)
            .sum::<usize>()
    }

    /// The line that shows with this many showing before it. It may be past the last.
    pub(crate) fn nth_shown(&self, count: usize) -> usize {
        self.hidden.iter().fold(count, |line, fold| {
            if fold.start <= line {
                line.saturating_add(fold.len())
            } else {
                line
            }
        })
    }

    pub fn follow_change(&mut self, rope: &Rope, moved: impl Fn(usize) -> usize) {
        self.set(rope, self.anchors.iter().copied().map(moved).collect());
    }

    fn set(&mut self, rope: &Rope, mut anchors: Vec<usize>) {
        anchors.sort_unstable();
        let blocks = anchors
            .into_iter()
            .map(|anchor| (anchor, block(rope, anchor)));
        (self.anchors, self.hidden) = blocks.filter(|(_, lines)| !lines.is_empty()).unzip();
        self.hidden.dedup_by(|inner, outer| inner.start < outer.end);
    }

    pub fn toggle(&mut self, rope: &Rope, line: usize) {
        let (on_line, mut others): (Vec<usize>, _) = self
            .anchors
            .iter()
            .partition(|at| line_of(rope, **at) == line);
        if on_line.is_empty() {
            others.push(rope.indentation(line).end);
        }
        self.set(rope, others);
    }

    /// Folds the outermost blocks or, if any is folded, unfolds all.
    pub fn toggle_all(&mut self, rope: &Rope) {
        let folds = self.anchors.is_empty();
        let heads = (0..rope.len_lines())
            .filter(|line| folds && depth(rope, *line) == Some(0) && opens_block(rope, *line));
        self.set(rope, heads.map(|line| rope.line_to_byte(line)).collect());
    }

    /// Opens the blocks that hide any of these lines, which are in order.
    pub fn unfold(&mut self, rope: &Rope, lines: impl Iterator<Item = usize>) {
        if self.is_empty() {
            return;
        }
        let wanted: Vec<usize> = lines.filter(|&line| self.hiding(line).is_some()).collect();
        let stays = |anchor: &usize| {
            let lines = block(rope, *anchor);
            let next = wanted.get(wanted.partition_point(|&line| line < lines.start));
            next.is_none_or(|line| !lines.contains(line))
        };
        if !wanted.is_empty() {
            self.set(rope, self.anchors.iter().copied().filter(stays).collect());
        }
    }
}
