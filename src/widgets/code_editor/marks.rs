//! Problems, kept at their place in the text while the next check is under way.

use std::ops::Range;

use ropey::Rope;

use super::motion::Navigate;
use crate::document::{Place, Problem};

/// A check that finds the same problems again cannot be told from one that has not finished. After
/// this long without an edit it is taken to have finished.
const SETTLE_SECONDS: f64 = 1.5;

/// Each frame compares those that are marked, and each check places them again.
pub(crate) const MOST_MARKED: usize = 500;

#[derive(Clone, Default)]
pub struct Marks {
    has_just_shifted: bool,
    settles_at: Option<f64>,
    problems: Vec<Problem>,
    /// The bytes of each problem that has a place in the text, with its index. The most severe come
    /// first.
    places: Vec<(Range<usize>, usize)>,
}

impl Marks {
    /// Returns in how many seconds it wants to be called again.
    pub fn update(&mut self, problems: &[Problem], rope: &Rope, now: f64) -> Option<f32> {
        let problems = &problems[..problems.len().min(MOST_MARKED)];
        if std::mem::take(&mut self.has_just_shifted) {
            self.settles_at = Some(now + SETTLE_SECONDS);
        }
        if self.problems != problems || self.settles_at.is_some_and(|time| time <= now) {
            self.problems = problems.to_vec();
            self.settles_at = None;
            self.place(rope);
        }
        self.settles_at.map(|time| (time - now) as f32)
    }

    /// Puts every problem back where it says that it is.
    pub fn place(&mut self, rope: &Rope) {
        let place = |(index, problem): (usize, &Problem)| {
            let Place::Text { line, bytes, .. } = &problem.place else {
                return None;
            };
            let line = line.saturating_sub(1).min(rope.len_lines() - 1);
            let start = rope.snap(bytes.start);
            // A problem from an older text, or from a running script, is surer of its line than of
            // its bytes.
            let is_on_its_line = rope.byte_to_line(start) == line;
            let whole_line = || rope.indentation(line).end..rope.line_range(line).end;
            Some((
                if is_on_its_line {
                    start..rope.snap(bytes.end).max(start)
                } else {
                    whole_line()
                },
                index,
            ))
        };
        self.places = self.problems.iter().enumerate().filter_map(place).collect();
        self.places
            .sort_by_key(|&(_, index)| self.problems[index].severity);
    }

    pub fn shift(&mut self, moved: impl Fn(usize) -> usize) {
        for (bytes, _) in &mut self.places {
            let shifted = moved(bytes.start)..moved(bytes.end);
            self.has_just_shifted |= shifted != *bytes;
            *bytes = shifted;
        }
    }

    /// The problems that lie in or touch these bytes, the most severe first.
    pub fn touching(&self, bytes: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Problem)> {
        let places = self
            .places
            .iter()
            .filter(move |(place, _)| place.start <= bytes.end && bytes.start <= place.end);
        places.map(|(place, index)| (place.clone(), &self.problems[*index]))
    }
}
