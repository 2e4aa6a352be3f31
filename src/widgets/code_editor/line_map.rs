//! Where the lines of a text went when an undo or another program changed it.

use std::time::{Duration, Instant};

use ropey::Rope;
use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

/// The map is made within a frame. If it takes longer than this, lines are matched more roughly.
const TIME_ALLOWED: Duration = Duration::from_millis(20);

pub struct LineMap {
    /// The runs count from this line, before which nothing has changed.
    first: usize,
    runs: Vec<DiffOp>,
}

impl LineMap {
    /// The texts differ only from the byte `start` to the `ends`, one in each.
    pub fn between(old: &Rope, new: &Rope, start: usize, ends: [usize; 2]) -> Self {
        let first = old.byte_to_line(start);
        let lines = |rope: &Rope, end| -> Vec<String> {
            rope.lines_at(first)
                .take(rope.byte_to_line(end) + 1 - first)
                // A line is still the same one when only its spacing has changed.
                .map(|line| line.chars().filter(|sign| !sign.is_whitespace()).collect())
                .collect()
        };
        let old = lines(old, ends[0]);
        let new = lines(new, ends[1]);
        let deadline = Instant::now() + TIME_ALLOWED;
        Self {
            first,
            runs: capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(deadline)),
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
