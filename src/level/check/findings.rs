//! What the solver has found out about a level, and the problems that follow from it.

use std::sync::Arc;

use crate::document::{Place, Problem};
use crate::level::model::tiles::{APERTURES, BUTTON, GEM, KEYS};
use crate::level::model::wiring::{Group, RangeKind};
use crate::level::model::{Area, Cell, Layer, Level};
use crate::level::playback::needless::Needless;
use crate::level::playback::rating::Flaw;
use crate::level::playback::solver::{Report, Verdict};
use crate::level::playback::{Outcome, Replay};
use crate::tr;

/// How many of the things that a shortcut skips its message names.
const MOST_NAMED: usize = 3;
/// In cells. A way that keeps further than this from a cell has left out that part of the map.
const NEARBY: i32 = 2;

#[derive(Clone)]
pub struct Findings {
    pub report: Report,
    /// The shortest solution that was found.
    pub best: Option<Arc<Replay>>,
    /// The recorded moves as they play now, whether or not they win.
    pub intended: Option<Arc<Replay>>,
    /// `None` until they have been looked for.
    pub needless: Option<Needless>,
    pub shortcut: Option<Shortcut>,
    /// The gems, keys and buttons that no player can get to.
    pub out_of_reach: Vec<Cell>,
}

/// A solution that is shorter than the intended one, and leaves out a part of it.
#[derive(Clone)]
pub struct Shortcut {
    pub solution: Arc<Replay>,
    /// Never empty. Buttons, keys and the like come first.
    pub skipped: Vec<Cell>,
}

impl Shortcut {
    /// The shortest of `solutions` that is one.
    pub(super) fn among<'a>(
        solutions: impl Iterator<Item = &'a Arc<Replay>>,
        intended: &Replay,
        level: &Level,
    ) -> Option<Self> {
        let mut shorter: Vec<_> = solutions
            .filter(|solution| intended.is_won() && solution.moves.len() < intended.moves.len())
            .collect();
        shorter.sort_by_key(|solution| solution.moves.len());
        shorter.into_iter().find_map(|solution| {
            let skipped = skipped_by(solution, intended, level);
            (!skipped.is_empty()).then(|| Self {
                solution: solution.clone(),
                skipped,
            })
        })
    }
}

/// Nobody plays a level in the fewest moves, so plain floor counts only where the shorter way saves a
/// quarter of the moves and comes nowhere near.
fn skipped_by(shorter: &Replay, intended: &Replay, level: &Level) -> Vec<Cell> {
    let mut unused: Vec<Cell> = intended
        .touched
        .difference(&shorter.touched)
        .copied()
        .collect();
    unused.sort_by_key(|&cell| (!level.has_thing_at(cell), cell.y, cell.x));
    let is_machine = |&cell: &Cell| {
        let id = level.map.get(cell).top();
        level.has_thing_at(cell) || APERTURES.contains(&id) || RangeKind::acting_on(id).is_some()
    };
    let machines: Vec<Cell> = unused.iter().copied().filter(is_machine).collect();
    if !machines.is_empty() || 4 * shorter.moves.len() > 3 * intended.moves.len() {
        return machines;
    }
    let is_far = |cell: &Cell| {
        let around = Area::between(cell.offset(-NEARBY, -NEARBY), cell.offset(NEARBY, NEARBY));
        let mut near = around.intersection(Area::LIMIT).cells();
        !near.any(|near| shorter.touched.contains(&near))
    };
    unused.into_iter().filter(is_far).take(1).collect()
}

pub(super) fn out_of_reach(report: &Report, level: &Level) -> Vec<Cell> {
    let Some(reached) = report
        .reached
        .as_ref()
        .filter(|_| !level.players.is_empty())
    else {
        return Vec::new();
    };
    let ids = [GEM, BUTTON].into_iter().chain(KEYS);
    ids.flat_map(|id| level.cells_with(id))
        .filter(|&cell| !reached.contains(cell))
        .take(super::MOST_OF_A_KIND)
        .collect()
}

/// What the map has on this cell. A button and a switch share an ID, and are told apart.
pub(in crate::level) fn name_at(level: &Level, cell: Cell) -> String {
    let group = level.data.get(cell).map(|trigger| trigger.group);
    match (level.map.get(cell).top(), group) {
        (BUTTON, Some(Group::Switch { .. })) => tr!("level-group-switch"),
        (BUTTON, _) => tr!("level-group-button"),
        (id, _) => Layer::Map.name_of(id),
    }
}

impl Findings {
    fn broken_intended(&self) -> Option<&Arc<Replay>> {
        self.intended.as_ref().filter(|moves| !moves.is_won())
    }

    pub(super) fn flaw(&self) -> Option<Flaw> {
        match self.broken_intended() {
            Some(_) => Some(Flaw::IntendedFails),
            None => self.shortcut.as_ref().map(|_| Flaw::Shortcut),
        }
    }

    pub fn problems(&self, level: &Level) -> Vec<Problem> {
        let name_at = |cell: Cell| name_at(level, cell);
        let mut problems = Vec::new();
        if self.report.verdict == Verdict::Unsolvable && !level.players.is_empty() {
            problems.push(no_solution());
        }
        let broken = self.broken_intended();
        problems.extend(broken.map(|intended| failure_of(intended, level)));
        if let Some(Shortcut { solution, skipped }) = &self.shortcut {
            let name = |&cell: &Cell| format!("{} ({}, {})", name_at(cell), cell.x, cell.y);
            let mut names: Vec<String> = skipped.iter().take(MOST_NAMED).map(name).collect();
            names.extend((skipped.len() > MOST_NAMED).then(|| "…".to_owned()));
            let message = tr!(
                "level-shortcut",
                count = solution.moves.len(),
                intended = self.intended.as_ref().map_or(0, |way| way.moves.len()),
                skipped = names.join(", ")
            );
            problems.push(Problem::warning(
                "level-shortcut",
                skipped[0].place(),
                message,
            ));
        }
        for &cell in &self.out_of_reach {
            let message = tr!("level-out-of-reach", name = name_at(cell));
            problems.push(Problem::note("level-out-of-reach", cell.place(), message));
        }
        for (cell, solution) in self.needless.iter().flat_map(|needless| &needless.things) {
            let message = tr!(
                "level-needless",
                name = name_at(*cell),
                count = solution.moves.len()
            );
            problems.push(Problem::note("level-needless", cell.place(), message));
        }
        problems
    }
}

pub(super) fn no_solution() -> Problem {
    Problem::warning(
        "level-unsolvable",
        Place::WholeFile,
        tr!("level-no-solution"),
    )
}

/// At the cell where the intended solution goes wrong.
fn failure_of(intended: &Replay, level: &Level) -> Problem {
    let made = intended.moves.len();
    let (number, cause) = match intended.outcome {
        Outcome::Blocked | Outcome::Choose(_) => (made + 1, tr!("level-intended-blocked")),
        Outcome::Lost(cause) => (made, tr!(cause)),
        Outcome::Endless => (made, tr!("level-lost-loop")),
        Outcome::Played | Outcome::Won => (made, tr!("level-intended-falls-short")),
    };
    let mover = level.intended.get(number.saturating_sub(1));
    let cell = mover.and_then(|step| intended.end.players.get(step.player));
    Problem::warning(
        "level-intended-fails",
        cell.map_or(Place::WholeFile, |cell| cell.place()),
        tr!("level-intended-fails", number = number, cause = cause),
    )
}
