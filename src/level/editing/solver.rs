//! Runs the solver in the background after each edit, and keeps what it found.

use std::sync::Arc;

use crate::document::job::{Job, Waker};
use crate::document::{AnyDocument, Document, ObjectId, Place, Problem};
use crate::level::check::findings::Findings;
use crate::level::check::study::{Stage, Study};
use crate::level::model::sides::Direction;
use crate::level::model::{Cell, Level};
use crate::level::playback::lockouts::{self, Lockouts};
use crate::level::playback::solver::{Effort, Report};
use crate::level::playback::{Puzzle, Replay};
use crate::tr;

/// How many steps are tried for whether they lock a player out.
const MOST_LOCKOUT_SEARCHES: usize = 300;

/// A list of moves that can be drawn on the map and stepped through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Way {
    #[default]
    Best,
    Intended,
    Shortcut,
    /// A solution that does without the thing on this cell.
    Without(Cell),
    /// To the step from this cell that locks a player out.
    Lockout(Cell, Direction),
}

impl Way {
    /// The way that shows what a problem says.
    pub fn behind(problem: &Problem) -> Option<Self> {
        match (problem.code, &problem.place) {
            ("level-needless", &Place::Cell { x, y }) => {
                Some(Self::Without(Cell::new(x as i32, y as i32)))
            }
            ("level-shortcut", _) => Some(Self::Shortcut),
            ("level-intended-fails", _) => Some(Self::Intended),
            _ => None,
        }
    }
}

/// What is known after some of the stages.
struct Round {
    findings: Findings,
    problems: Vec<Problem>,
    stages_done: usize,
    /// Differs between any two rounds, so that a picture of one can be cached.
    id: ObjectId,
}

#[derive(Default)]
pub(crate) struct BackgroundSolver {
    /// The version of the document that the jobs and their results are for.
    version: Option<u64>,
    job: Option<Job<(Round, Study)>>,
    round: Option<Round>,
    lockout_job: Option<Job<Lockouts>>,
    lockouts: Option<Lockouts>,
    /// An edit sets it back to the best solution.
    way: Way,
    pub is_off: bool,
    /// Whether the chosen way is drawn on the map.
    pub shows_solution: bool,
    pub shows_lockouts: bool,
}

impl BackgroundSolver {
    pub fn findings(&self) -> Option<&Findings> {
        self.round.as_ref().map(|round| &round.findings)
    }

    pub fn findings_id(&self) -> Option<ObjectId> {
        self.round.as_ref().map(|round| round.id)
    }

    pub fn report(&self) -> Option<&Report> {
        self.findings().map(|findings| &findings.report)
    }

    pub fn problems(&self) -> &[Problem] {
        self.round.as_ref().map_or(&[], |round| &round.problems)
    }

    /// Those near the best solution. They are looked for only while they are shown.
    pub fn lockouts(&self) -> Option<&Lockouts> {
        self.lockouts.as_ref().filter(|_| self.shows_lockouts)
    }

    pub fn way(&self) -> Way {
        self.way
    }

    /// `None` if the level has no such way, or none has been found yet.
    pub fn replay_of(&self, way: Way) -> Option<&Arc<Replay>> {
        let findings = self.findings()?;
        match way {
            Way::Best => findings.best.as_ref(),
            Way::Intended => findings.intended.as_ref(),
            Way::Shortcut => Some(&findings.shortcut.as_ref()?.solution),
            Way::Without(cell) => {
                let things = &findings.needless.as_ref()?.things;
                Some(&things.iter().find(|(thing, _)| *thing == cell)?.1)
            }
            Way::Lockout(from, direction) => {
                let mut steps = self.lockouts.as_ref()?.steps.iter();
                Some(
                    &steps
                        .find(|step| (step.from, step.direction) == (from, direction))?
                        .way,
                )
            }
        }
    }

    pub fn show(&mut self, way: Way) {
        self.way = way;
        self.shows_solution = true;
    }

    /// Once it is hidden, the next move is the best solution's again.
    pub fn toggle_solution(&mut self) {
        self.shows_solution ^= true;
        self.way = Way::Best;
    }

    pub(super) fn update(&mut self, document: &Document<Level>, waker: &Waker, may_start: bool) {
        let version = Some(document.version());
        if self.version != version || self.is_off {
            *self = Self {
                is_off: self.is_off,
                shows_solution: self.shows_solution,
                shows_lockouts: self.shows_lockouts,
                ..Self::default()
            };
        }
        if let Some(Ok((round, study))) = Job::take_finished(&mut self.job) {
            self.run_stage(round.stages_done, waker, || study);
            self.round = Some(round);
        }
        if self.version.is_none() && !self.is_off && may_start && !document.is_mid_gesture() {
            self.version = version;
            let level = document.model().clone();
            self.run_stage(0, waker, || Study::new(level, Effort::FULL));
        }
        self.update_lockouts(document.model(), waker);
    }

    fn run_stage(
        &mut self,
        index: usize,
        waker: &Waker,
        study: impl FnOnce() -> Study + Send + 'static,
    ) {
        let Some(&stage) = Stage::ALL.get(index) else {
            return;
        };
        self.job = Some(Job::spawn(waker, move |cancellation| {
            let mut study = study();
            study.run(stage, cancellation);
            let findings = study.findings();
            let mut problems = findings.problems(study.level());
            for problem in &mut problems {
                problem.fix = Way::behind(problem).map(|_| tr!("level-show-way"));
            }
            let round = Round {
                findings,
                problems,
                stages_done: index + 1,
                id: ObjectId::fresh(),
            };
            (round, study)
        }));
    }

    fn update_lockouts(&mut self, level: &Level, waker: &Waker) {
        if let Some(result) = Job::take_finished(&mut self.lockout_job) {
            self.lockouts = Some(result.unwrap_or_default());
        }
        let is_shortened = |round: &&Round| round.stages_done > Stage::Shorten as usize;
        let round = self.round.as_ref().filter(is_shortened);
        if !self.shows_lockouts {
            self.lockout_job = None;
        } else if self.lockouts.is_none()
            && self.lockout_job.is_none()
            && let Some(best) = round.and_then(|round| round.findings.best.clone())
        {
            let level = level.clone();
            self.lockout_job = Some(Job::spawn(waker, move |cancellation| {
                let puzzle = Arc::new(Puzzle::new(level));
                let start = puzzle.start();
                lockouts::along(
                    &puzzle,
                    &start,
                    &best.moves,
                    MOST_LOCKOUT_SEARCHES,
                    cancellation,
                )
            }));
        }
    }
}
