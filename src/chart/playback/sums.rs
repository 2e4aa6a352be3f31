//! Running totals of a long list that is edited here and there.

use std::ops::Range;

/// An edit adds up its own blocks again, and then only the blocks' totals.
const BLOCK: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct RunningSums {
    terms: Vec<f64>,
    /// For each term, the sum of those before it in its block.
    within_block: Vec<f64>,
    /// For each block, the sum of all before it.
    before_block: Vec<f64>,
}

impl RunningSums {
    /// The sum of the terms before this one.
    pub fn before(&self, index: usize) -> f64 {
        self.before_block[index / BLOCK] + self.within_block[index]
    }

    pub fn splice(&mut self, old: Range<usize>, new: Vec<f64>) {
        let is_moving_the_rest = old.len() != new.len();
        self.terms.splice(old.clone(), new);
        let count = self.terms.len();
        self.within_block.resize(count, 0.0);
        let end = if is_moving_the_rest { count } else { old.end };
        let blocks = (self.within_block.chunks_mut(BLOCK)).zip(self.terms.chunks(BLOCK));
        for (sums, terms) in blocks.take(end.div_ceil(BLOCK)).skip(old.start / BLOCK) {
            let mut total = 0.0;
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum = total;
                total += term;
            }
        }
        self.before_block.clear();
        let mut total = 0.0;
        for first in (0..count).step_by(BLOCK) {
            self.before_block.push(total);
            let last = (first + BLOCK).min(count) - 1;
            total += self.within_block[last] + self.terms[last];
        }
    }
}
