//! A summary of a track's values at every scale, so that drawing it costs its width on the screen and
//! not its number of events.

use std::ops::Range;

use super::track::{Segment, union};

/// Four blocks of one level make one of the next.
const LEVEL_BITS: usize = 2;
const FAN_OUT: usize = 1 << LEVEL_BITS;

#[derive(Clone)]
pub(super) struct Envelope {
    /// The least and greatest end value of each segment, then of each block of those, and so on.
    values: Vec<Vec<[f64; 2]>>,
    /// When each block takes over. The segments say that themselves, so the finest level is empty.
    starts: Vec<Vec<f64>>,
}

/// Segments in a row that are drawn as one bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crowd {
    /// The index after its last segment.
    pub end: usize,
    /// When the segment with that index takes over.
    pub until: f64,
    /// The least and greatest end value.
    pub values: [f64; 2],
}

impl Envelope {
    /// `finest` has the values of each of `segments`.
    pub fn new(finest: Vec<[f64; 2]>, segments: &[Segment]) -> Self {
        let mut envelope = Self {
            values: vec![finest],
            starts: vec![Vec::new()],
        };
        envelope.summarise(0..segments.len(), segments);
        envelope
    }

    /// After the segments `old` have made way for some with the values `fresh`.
    pub fn splice(&mut self, old: Range<usize>, fresh: Vec<[f64; 2]>, segments: &[Segment]) {
        let is_moving_the_rest = old.len() != fresh.len();
        self.values[0].splice(old.clone(), fresh);
        let end = if is_moving_the_rest {
            segments.len()
        } else {
            old.end
        };
        // The last block may have lost segments, and so changes even if none is new.
        self.summarise(old.start.saturating_sub(1)..end, segments);
    }

    /// Works out again the blocks that lie over the `changed` segments.
    fn summarise(&mut self, mut changed: Range<usize>, segments: &[Segment]) {
        let mut level = 0;
        while self.values[level].len() > 1 {
            level += 1;
            if level == self.values.len() {
                self.values.push(Vec::new());
                self.starts.push(Vec::new());
                changed = 0..self.values[level - 1].len();
            }
            let (finer, coarser) = self.values.split_at_mut(level);
            let (finer, values) = (&finer[level - 1], &mut coarser[0]);
            let starts = &mut self.starts[level];
            values.resize(finer.len().div_ceil(FAN_OUT), [0.0; 2]);
            starts.resize(values.len(), 0.0);
            changed = changed.start / FAN_OUT..changed.end.div_ceil(FAN_OUT);
            for (block, parts) in changed
                .clone()
                .zip(finer.chunks(FAN_OUT).skip(changed.start))
            {
                values[block] = parts.iter().copied().reduce(union).unwrap_or_default();
                starts[block] = segments[block << (level * LEVEL_BITS)].takes_over;
            }
        }
        self.values.truncate(level + 1);
        self.starts.truncate(level + 1);
    }

    pub fn extent(&self, indices: Range<usize>) -> Option<[f64; 2]> {
        let Range { mut start, mut end } = indices;
        let mut extent = None;
        for level in &self.values {
            let (inner_start, inner_end) = (start.div_ceil(FAN_OUT), end / FAN_OUT);
            if inner_start >= inner_end {
                let rest = level.get(start..end)?.iter().copied();
                return rest.chain(extent).reduce(union);
            }
            let edges = level[start..inner_start * FAN_OUT]
                .iter()
                .chain(&level[inner_end * FAN_OUT..end]);
            extent = edges.copied().chain(extent).reduce(union);
            start = inner_start;
            end = inner_end;
        }
        extent
    }

    /// See [`super::Track::crowd`]. It takes ever larger blocks and never goes back to smaller ones,
    /// so the next crowd begins at a large block too, and a view from afar reads only coarse levels.
    pub fn crowd(&self, first: usize, span: [f64; 2], segments: &[Segment]) -> Option<Crowd> {
        let [mut reached, limit] = span;
        let longest_block = (limit - reached) / 2.0;
        let end_of = |level: usize, block: usize| match level {
            0 => segments.get(block + 1).map(|next| next.takes_over),
            _ => self.starts.get(level)?.get(block + 1).copied(),
        };
        let (mut level, mut block, mut values) = (0, first, None);
        loop {
            let is_short = |end: f64| end <= limit && end - reached <= longest_block;
            if block.is_multiple_of(FAN_OUT)
                && end_of(level + 1, block / FAN_OUT).is_some_and(is_short)
            {
                (level, block) = (level + 1, block / FAN_OUT);
            } else if let Some(end) = end_of(level, block).filter(|end| *end <= limit) {
                let taken = self.values[level][block];
                values = Some(values.map_or(taken, |values| union(values, taken)));
                (reached, block) = (end, block + 1);
            } else {
                return values.map(|values| Crowd {
                    end: block << (level * LEVEL_BITS),
                    until: reached,
                    values,
                });
            }
        }
    }
}
