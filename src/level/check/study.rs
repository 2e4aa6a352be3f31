//! Puts the solver's questions about a level in order, the quickest first, so that the window has
//! something to show after each.

use std::sync::Arc;

use super::findings::{Findings, Shortcut, no_solution, out_of_reach};
use crate::document::job::Cancellation;
use crate::document::{Place, Problem};
use crate::level::model::sides::Direction;
use crate::level::model::tiles::{BUTTON, FLOOR, GEM, GOAL, KEYS};
use crate::level::model::{Area, Cell, Level, Move, Region};
use crate::level::playback::Puzzle;
use crate::level::playback::needless::{self, Needless};
use crate::level::playback::rating::Flaw;
use crate::level::playback::solver::{Effort, Solver, Verdict};
use crate::tr;

#[derive(Clone, Copy)]
pub enum Stage {
    Find,
    Shorten,
    Needless,
    Reach,
    Prove,
}

impl Stage {
    pub const ALL: [Self; 5] = [
        Self::Find,
        Self::Shorten,
        Self::Needless,
        Self::Reach,
        Self::Prove,
    ];
}

pub struct Study {
    puzzle: Arc<Puzzle>,
    solver: Solver,
    needless: Option<Needless>,
}

impl Study {
    pub fn new(level: Level, effort: Effort) -> Self {
        let puzzle = Arc::new(Puzzle::new(level));
        Self {
            solver: Solver::starting_at(puzzle.clone(), puzzle.start(), effort),
            puzzle,
            needless: None,
        }
    }

    pub fn level(&self) -> &Level {
        self.puzzle.level()
    }

    /// The stages must be run in order, though any but the first may be left out.
    pub fn run(&mut self, stage: Stage, cancellation: &Cancellation) {
        match stage {
            Stage::Find => self.solver.find(cancellation),
            Stage::Shorten => self.solver.shorten(cancellation),
            Stage::Needless => {
                let Findings { best, intended, .. } = self.findings();
                self.needless = best.map(|best| {
                    let known = [best]
                        .into_iter()
                        .chain(intended.filter(|way| way.is_won()));
                    needless::find(&self.puzzle, known.collect(), cancellation)
                });
                for (_, solution) in self.needless.iter().flat_map(|found| &found.things) {
                    self.solver.suggest(&solution.moves);
                }
            }
            Stage::Reach => self.solver.survey_reach(cancellation),
            Stage::Prove => self.solver.prove(cancellation),
        }
    }

    pub fn findings(&self) -> Findings {
        let (level, report) = (self.level(), self.solver.report());
        let replay = |moves: &[Move]| Arc::new(self.puzzle.replay(&self.puzzle.start(), moves));
        let best = (report.verdict == Verdict::Solved).then(|| replay(&report.moves));
        let intended = (!level.intended.is_empty()).then(|| replay(&level.intended));
        let things = self.needless.iter().flat_map(|needless| &needless.things);
        let solutions = best.iter().chain(things.map(|(_, solution)| solution));
        let out_of_reach = out_of_reach(report, level);
        // That a thing which nobody can get to is not needed goes without saying.
        let mut needless = self.needless.clone();
        if let Some(Needless { things, .. }) = &mut needless {
            things.retain(|(cell, _)| !out_of_reach.contains(cell));
        }
        Findings {
            shortcut: (intended.as_ref()).and_then(|way| Shortcut::among(solutions, way, level)),
            out_of_reach,
            needless,
            report: report.clone(),
            best,
            intended,
        }
    }
}

fn brisk_findings(level: &Level, cancellation: &Cancellation) -> Findings {
    let mut study = Study::new(level.clone(), Effort::BRISK);
    for stage in [Stage::Find, Stage::Shorten, Stage::Needless] {
        study.run(stage, cancellation);
    }
    // A shorter solution changes no problem unless there is an intended one to compare it with.
    if !level.intended.is_empty() {
        study.run(Stage::Prove, cancellation);
    }
    study.findings()
}

/// What `check` would warn of in the intended solution, if the level has one.
pub(in crate::level) fn flaw_of(level: &Level, cancellation: &Cancellation) -> Option<Flaw> {
    if level.intended.is_empty() {
        return None;
    }
    brisk_findings(level, cancellation).flaw()
}

/// Whether a level has no goal yet, nothing wired, and all that can be collected beside the plain floor
/// that its one player starts on. A search would go through every state, and find only that.
fn lacks_only_a_goal(level: &Level) -> bool {
    let is_floor = |cell: Cell| {
        let code = level.map.codes(cell.y as usize).get(cell.x as usize);
        code.is_some_and(|&code| i32::from(code) == FLOOR)
    };
    let [player] = &level.players[..] else {
        return false;
    };
    let (area, start) = (level.map.area(), player.cell());
    let is_goal = |cell: Cell| level.map.get(cell).top() == GOAL;
    if level.cells_with(GOAL).next().is_some()
        || level.cells_with(BUTTON).next().is_some()
        || level.triggers_in(Area::LIMIT).next().is_some()
        || !level.intended.is_empty()
        || !(area.contains(start) && is_floor(start))
        || super::map_stacks(level).any(is_goal)
    {
        return false;
    }
    let floor = Region::flood_through(area, start, is_floor);
    let mut things = KEYS.chain([GEM]).flat_map(|id| level.cells_with(id));
    things.all(|cell| (Direction::ALL.iter()).any(|way| floor.contains(way.step(cell))))
}

/// For `check`, export and a project's list of problems, where no editor runs the solver.
pub(in crate::level) fn problems_of_playing(level: &Level) -> Vec<Problem> {
    if lacks_only_a_goal(level) {
        return vec![no_solution()];
    }
    let findings = brisk_findings(level, &Cancellation::default());
    let mut problems = findings.problems(level);
    if findings.report.verdict == Verdict::GaveUp {
        let message = tr!("level-undecided");
        problems.push(Problem::note("level-undecided", Place::WholeFile, message));
    }
    problems
}
