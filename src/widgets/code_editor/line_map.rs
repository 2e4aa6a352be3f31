//! Where the lines of a text went when an undo or another program changed it.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use ropey::Rope;
use similar::DiffOp;

use super::motion::Navigate;
use crate::document::alignment::align;

/// The map is made within a frame. If it takes longer than this, lines are matched more roughly.
const TIME_ALLOWED: Duration = Duration::from_millis(20);

/// In a longer stretch that has kept its number of lines, each line is taken to be where it was.
const MOST_COMPARED_IN_PLACE: usize = 10_000;

pub struct LineMap {
    /// The runs count from this line, before which nothing has changed.
    first: usize,
    runs: Vec<DiffOp>,
}

/// A number for each line. A line is still the same one when only its spacing has changed.
fn fingerprints(rope: &Rope, lines: RangeInclusive<usize>) -> Vec<u64> {
    let bytes = rope.line_to_byte(*lines.start())..rope.line_range(*lines.end()).end;
    let (mut all, mut current) = (Vec::new(), 0u64);
    for chunk in rope.byte_slice(bytes).chunks() {
        for byte in chunk.bytes() {
            if byte == b'\n' {
                all.push(std::mem::take(&mut current));
            } else if !byte.is_ascii_whitespace() {
                current = current.wrapping_mul(257).wrapping_add(byte.into());
            }
        }
    }
    all.push(current);
    all
}

impl LineMap {
    /// The texts differ only from the byte `start` to the `ends`, one in each.
    pub fn between(old: &Rope, new: &Rope, start: usize, ends: [usize; 2]) -> Self {
        let first = old.byte_to_line(start);
        let deadline = Instant::now() + TIME_ALLOWED;
        let last_lines = [old.byte_to_line(ends[0]), new.byte_to_line(ends[1])];
        if last_lines[0] == last_lines[1] && last_lines[0] - first > MOST_COMPARED_IN_PLACE {
            return Self {
                first,
                runs: Vec::new(),
            };
        }
        let old = fingerprints(old, first..=last_lines[0]);
        let new = fingerprints(new, first..=last_lines[1]);
        Self {
            first,
            runs: align(&old, &new, Some(deadline)),
        }
    }

    pub(crate) fn new_line(&self, old_line: usize) -> usize {
        let Some(line) = old_line.checked_sub(self.first) else {
            return old_line;
        };
        let is_earlier = |run: &DiffOp| run.old_range().end <= line;
        let run = self.runs.get(self.runs.partition_point(is_earlier));
        self.first
            + match (run, self.runs.last()) {
                (Some(run), _) => {
                    run.new_range().start
                        + (line - run.old_range().start)
                            .min(run.new_range().len().saturating_sub(1))
                }
                (None, Some(last)) => {
                    (line + last.new_range().end).saturating_sub(last.old_range().end)
                }
                (None, None) => line,
            }
    }
}
