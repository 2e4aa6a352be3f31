//! Folding, by indentation: a line hides those after it that are indented further.

use std::ops::Range;

use ropey::{Rope, RopeSlice};

use super::motion::Navigate;

/// Looking a line up takes about as long as walking over this much text.
const WALKED_BYTES: usize = 256;

#[derive(Clone, Default)]
pub struct Folds {
    /// A byte on each line whose block is folded.
    anchors: Vec<usize>,
    /// The lines of each of those blocks.
    blocks: Vec<Range<usize>>,
    /// The lines that those hide, in order and apart.
    hidden: Vec<Range<usize>>,
}

/// `None` for a blank line.
fn depth(rope: &Rope, line: usize) -> Option<usize> {
    depth_of(rope.get_line(line)?)
}

fn depth_of(line: RopeSlice) -> Option<usize> {
    let bytes = line.bytes().enumerate();
    let mut rest = bytes.skip_while(|(_, byte)| matches!(byte, b' ' | b'\t'));
    match rest.next()? {
        (_, b'\n') => None,
        (_, b'\r') if matches!(rest.next(), Some((_, b'\n'))) => None,
        (depth, _) => Some(depth),
    }
}

/// Whether the next line that has text is indented further.
pub fn opens_block(rope: &Rope, line: usize) -> bool {
    let next = || (line + 1..rope.len_lines()).find_map(|next| depth(rope, next));
    depth(rope, line).is_some_and(|head| next().is_some_and(|next| next > head))
}

/// The line itself if it opens a block, and otherwise the one that opens the block that it is in.
pub fn head_of_block(rope: &Rope, line: usize) -> Option<usize> {
    let line_depth = depth(rope, line).unwrap_or(usize::MAX);
    let holds_it = |above: &usize| depth(rope, *above).is_some_and(|depth| depth < line_depth);
    Some(line)
        .filter(|line| opens_block(rope, *line))
        .or_else(|| (0..line).rev().find(holds_it))
}

/// The lines that each fold hides. The anchors are in order and within the text. With everything
/// folded this runs after each key, so it reads each line at most once.
fn blocks_at(rope: &Rope, anchors: &[usize]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::with_capacity(anchors.len());
    while let Some(&anchor) = anchors.get(blocks.len()) {
        let first = rope.byte_to_line(anchor);
        let mut reached = rope.line_to_byte(first);
        // The index of each block that has yet to end, with the depth of its head.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (line, text) in (first..).zip(rope.lines_at(first)) {
            reached += text.len_bytes();
            let depth = depth_of(text);
            if let Some(depth) = depth {
                open.retain(|&(_, head)| head < depth);
                for &(index, _) in &open {
                    blocks[index].end = line + 1;
                }
            }
            while anchors.get(blocks.len()).is_some_and(|&at| at < reached) {
                open.extend(depth.map(|depth| (blocks.len(), depth)));
                blocks.push(line + 1..line + 1);
            }
            let next = anchors.get(blocks.len());
            if open.is_empty() && next.is_none_or(|&at| at > reached + WALKED_BYTES) {
                break;
            }
        }
    }
    blocks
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
        anchors.retain(|&anchor| anchor < rope.len_bytes());
        anchors.sort_unstable();
        let blocks = blocks_at(rope, &anchors);
        let folds = anchors.into_iter().zip(blocks);
        (self.anchors, self.blocks) = folds.filter(|(_, lines)| !lines.is_empty()).unzip();
        self.hidden.clone_from(&self.blocks);
        self.hidden.dedup_by(|inner, outer| inner.start < outer.end);
    }

    fn anchors_where(&self, is_kept: impl Fn(&Range<usize>) -> bool) -> Vec<usize> {
        let folds = self.anchors.iter().zip(&self.blocks);
        let kept = folds.filter(|(_, lines)| is_kept(lines));
        kept.map(|(&anchor, _)| anchor).collect()
    }

    pub fn toggle(&mut self, rope: &Rope, line: usize) {
        let mut others = self.anchors_where(|lines| lines.start != line + 1);
        if others.len() == self.anchors.len() {
            others.push(rope.indentation(line).end);
        }
        self.set(rope, others);
    }

    /// Folds the outermost blocks or, if any is folded, unfolds all.
    pub fn toggle_all(&mut self, rope: &Rope) {
        let (mut heads, mut start) = (Vec::new(), 0);
        if self.anchors.is_empty() {
            for line in rope.lines() {
                heads.extend((depth_of(line) == Some(0)).then_some(start));
                start += line.len_bytes();
            }
        }
        self.set(rope, heads);
    }

    /// Opens the blocks that hide any of these lines, which are in order.
    pub fn unfold(&mut self, rope: &Rope, lines: impl Iterator<Item = usize>) {
        if self.is_empty() {
            return;
        }
        let wanted: Vec<usize> = lines.filter(|&line| self.hiding(line).is_some()).collect();
        let stays = |lines: &Range<usize>| {
            let next = wanted.get(wanted.partition_point(|&line| line < lines.start));
            next.is_none_or(|line| !lines.contains(line))
        };
        if !wanted.is_empty() {
            self.set(rope, self.anchors_where(stays));
        }
    }
}
