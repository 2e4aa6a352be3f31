//! How a level stands beside the others of its pack: its verdict, length and difficulty.

use serde::{Deserialize, Serialize};

use super::solver::{DEFAULT_BUDGET_BYTES, Search, Verdict};
use crate::document::job::Cancellation;
use crate::level::model::Level;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub verdict: Verdict,
    /// In moves, of the best solution found.
    pub length: Option<usize>,
    pub is_shortest: bool,
    /// `None` without a solution.
    pub difficulty: Option<Difficulty>,
}

impl Rating {
    pub fn summary(&self) -> String {
        self.verdict
            .summary(self.length.unwrap_or(0), self.is_shortest)
    }
}

/// An estimate from the best solution found. The harder of two compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Difficulty {
    pub points: usize,
}

impl Difficulty {
    /// From 1 to 5.
    pub fn grade(self) -> u8 {
        1 + [5, 12, 25, 50].partition_point(|&least| least <= self.points) as u8
    }

    pub fn label(self) -> String {
        tr!(&format!("level-difficulty-{}", self.grade()))
    }

    pub fn explanation(self) -> String {
        tr!("level-difficulty-explanation", points = self.points)
    }
}

pub fn rate(level: &Level, cancellation: &Cancellation) -> Rating {
    let report = Search::new(level.clone(), DEFAULT_BUDGET_BYTES).run(cancellation);
    let length = (report.verdict == Verdict::Solved).then_some(report.moves.len());
    Rating {
        verdict: report.verdict,
        length,
        is_shortest: length.is_some(),
        difficulty: length.map(|moves| Difficulty { points: moves / 10 }),
    }
}
