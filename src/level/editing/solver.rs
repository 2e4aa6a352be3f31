//! Runs the solver in the background after each edit, and keeps what it found.

use crate::document::job::{Cancellation, Job, Waker};
use crate::document::{AnyDocument, Document, ObjectId, Place, Problem};
use crate::level::model::tiles::{BUTTON, GEM, KEYS};
use crate::level::model::{Cell, Layer, Level};
use crate::level::playback::solver::{DEFAULT_BUDGET_BYTES, Report, Search, Verdict};
use crate::tr;

const MOST_POINTED_OUT: usize = 200;

pub(crate) struct Findings {
    pub report: Report,
    /// The gems, keys and buttons that no player can get to.
    pub out_of_reach: Vec<Cell>,
    problems: Vec<Problem>,
    /// Differs between any two findings, so that a picture of them can be cached.
    pub id: ObjectId,
}

impl Findings {
    fn new(report: Report, level: &Level) -> Self {
        let mut out_of_reach = Vec::new();
        if let Some(reached) = &report.reached {
            let wanted = [GEM, BUTTON]
                .into_iter()
                .chain(KEYS)
                .flat_map(|id| level.cells_with(id));
            out_of_reach.extend(
                wanted
                    .filter(|&cell| !reached.contains(cell))
                    .take(MOST_POINTED_OUT),
            );
        }
        let mut problems = Vec::new();
        if report.verdict == Verdict::Unsolvable && !level.players.is_empty() {
            problems.push(Problem::warning(
                "level-no-solution",
                Place::WholeFile,
                tr!("level-no-solution"),
            ));
        }
        for &cell in &out_of_reach {
            let name = Layer::Map.name_of(level.map.get(cell).top());
            problems.push(Problem::note(
                "level-out-of-reach",
                cell.place(),
                tr!("level-out-of-reach", name = name),
            ));
        }
        Self {
            report,
            out_of_reach,
            problems,
            id: ObjectId::fresh(),
        }
    }
}

struct Round {
    findings: Findings,
    /// The search, if it has a solution but has yet to see every state. A second round then finds
    /// what is out of reach.
    unfinished: Option<Search>,
}

fn run_round(level: &Level, unfinished: Option<Search>, cancellation: &Cancellation) -> Round {
    let is_first = unfinished.is_none();
    let mut search = unfinished.unwrap_or_else(|| Search::new(level.clone(), DEFAULT_BUDGET_BYTES));
    let report = search.run(cancellation);
    let goes_on = is_first && report.verdict == Verdict::Solved && report.reached.is_none();
    Round {
        findings: Findings::new(report, level),
        unfinished: goes_on.then_some(search),
    }
}

#[derive(Default)]
pub(crate) struct BackgroundSolver {
    /// The version of the document that the job and the findings are for.
    version: Option<u64>,
    job: Option<Job<Round>>,
    findings: Option<Findings>,
    pub is_off: bool,
    /// Whether the solution is drawn on the map.
    pub shows_solution: bool,
}

impl BackgroundSolver {
    pub fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()
    }

    pub fn report(&self) -> Option<&Report> {
        self.findings.as_ref().map(|findings| &findings.report)
    }

    pub fn problems(&self) -> &[Problem] {
        self.findings
            .as_ref()
            .map_or(&[], |findings| &findings.problems)
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.report()
            .is_some_and(|report| report.verdict == Verdict::Solved)
    }

    pub(super) fn update(&mut self, document: &Document<Level>, waker: &Waker, may_start: bool) {
        let version = Some(document.version());
        if self.version != version || self.is_off {
            self.version = None;
            self.job = None;
            self.findings = None;
        }
        let mut unfinished = None;
        if let Some(Ok(round)) = Job::take_finished(&mut self.job) {
            self.findings = Some(round.findings);
            unfinished = round.unfinished;
        }
        let is_due =
            self.version.is_none() && !self.is_off && may_start && !document.is_mid_gesture();
        if is_due || unfinished.is_some() {
            let level = document.model().clone();
            self.version = version;
            self.job = Some(Job::spawn(waker, move |cancellation| {
                run_round(&level, unfinished, cancellation)
            }));
        }
    }
}
