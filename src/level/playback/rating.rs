//! How a level stands beside the others of its pack: its verdict, length and difficulty.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::solver::{Effort, Report, Verdict, solve};
use super::{Move, Puzzle, lockouts};
use crate::document::job::Cancellation;
use crate::level::model::Level;
use crate::tr;

/// How many steps are tried for whether they lock a player out.
const MOST_SEARCHES: usize = 40;
/// One trap often has many ways in, so more than these make a level no harder.
const MOST_LOCKOUTS_COUNTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub verdict: Verdict,
    /// In moves, of the best solution found.
    pub length: Option<usize>,
    pub is_shortest: bool,
    /// `None` without a solution.
    pub difficulty: Option<Difficulty>,
    /// Only a pack looks for one.
    pub flaw: Option<Flaw>,
}

/// How a level has strayed from its intended solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    IntendedFails,
    Shortcut,
}

impl Rating {
    pub fn of(level: &Level, report: &Report, cancellation: &Cancellation) -> Self {
        let solution = (report.verdict == Verdict::Solved).then_some(&report.moves);
        Self {
            verdict: report.verdict,
            length: solution.map(Vec::len),
            is_shortest: report.is_shortest,
            difficulty: solution.map(|moves| Difficulty::of(level, moves, cancellation)),
            flaw: None,
        }
    }

    pub fn summary(&self) -> String {
        self.verdict
            .summary(self.length.unwrap_or(0), self.is_shortest)
    }
}

/// An estimate from the best solution found. The harder of two compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Difficulty {
    pub points: usize,
    /// How many buttons, keys, doors, floating fields and teleporters the solution uses.
    things: usize,
    lockouts: usize,
}

impl Difficulty {
    fn of(level: &Level, solution: &[Move], cancellation: &Cancellation) -> Self {
        let puzzle = Arc::new(Puzzle::new(level.clone()));
        let start = puzzle.start();
        let touched = puzzle.replay(&start, solution).touched.into_iter();
        let things = touched.filter(|&cell| level.has_thing_at(cell)).count();
        let lockouts = lockouts::along(&puzzle, &start, solution, MOST_SEARCHES, cancellation);
        let lockouts = lockouts.steps.len().min(MOST_LOCKOUTS_COUNTED);
        Self {
            points: solution.len() / 10 + 2 * (things + lockouts),
            things,
            lockouts,
        }
    }

    /// From 1 to 5.
    pub fn grade(self) -> u8 {
        1 + [5, 12, 25, 50].partition_point(|&least| least <= self.points) as u8
    }

    pub fn label(self) -> String {
        tr!(&format!("level-difficulty-{}", self.grade()))
    }

    pub fn explanation(self) -> String {
        tr!(
            "level-difficulty-explanation",
            points = self.points,
            things = self.things,
            lockouts = self.lockouts
        )
    }
}

pub fn rate(level: &Level, cancellation: &Cancellation) -> Rating {
    Rating::of(
        level,
        &solve(level, Effort::BRISK, cancellation),
        cancellation,
    )
}
