//! The buttons, keys, doors, floating fields and teleporters that a level can be won without.
//!
//! The solver is asked about a copy of the level that lacks the thing. Whatever it answers counts
//! only if it also wins the real level, so each finding comes with a solution that anyone can play.

use std::cell::LazyCell;
use std::sync::Arc;

use super::solver::{Effort, Solver, Verdict};
use super::{Puzzle, Replay};
use crate::document::job::Cancellation;
use crate::level::model::tiles::{
    BUTTON, DEATH, DOORS, FLOATING, FLOOR, KEYS, NOTHING, TELEPORTER, Tile,
};
use crate::level::model::{Cell, Level};

/// Any further things are left undecided.
const MOST_THINGS: usize = 200;
const MOST_SEARCHES: usize = 64;

#[derive(Clone, Default)]
pub struct Needless {
    /// In reading order, each with a solution that does without it.
    pub things: Vec<(Cell, Arc<Replay>)>,
    /// How many things were shown to be neither needed nor needless.
    pub undecided: usize,
}

enum Answer {
    Needed,
    Needless(Arc<Replay>),
    Undecided,
}

impl Level {
    /// Whether the cell holds something that a designer expects the player to use. A teleporter with
    /// no action only marks where another one leads.
    pub(crate) fn has_thing_at(&self, cell: Cell) -> bool {
        match self.map.get(cell).top() {
            BUTTON | FLOATING => true,
            TELEPORTER => (self.data.get(cell)).is_some_and(|trigger| !trigger.actions.is_empty()),
            id => KEYS.contains(&id) || DOORS.contains(&id),
        }
    }

    fn things(&self) -> impl Iterator<Item = Cell> {
        let ids = DOORS.chain(KEYS).chain([TELEPORTER, FLOATING, BUTTON]);
        ids.flat_map(|id| self.cells_with(id))
            .filter(|&cell| self.has_thing_at(cell))
    }
}

/// `solutions` are those that are known already, the preferred one first.
pub fn find(puzzle: &Puzzle, solutions: Vec<Arc<Replay>>, cancellation: &Cancellation) -> Needless {
    let mut inquiry = Inquiry {
        puzzle,
        solutions,
        searches_left: Effort::glances_at(&puzzle.level, MOST_SEARCHES),
        cancellation,
    };
    let mut needless = Needless::default();
    let mut things = puzzle.level.things();
    for cell in things.by_ref().take(MOST_THINGS) {
        match inquiry.ask_about(cell) {
            Answer::Needed => {}
            Answer::Needless(solution) => needless.things.push((cell, solution)),
            Answer::Undecided => needless.undecided += 1,
        }
    }
    needless.undecided += things.count();
    needless.things.sort_by_key(|(cell, _)| (cell.y, cell.x));
    needless
}

struct Inquiry<'a> {
    puzzle: &'a Puzzle,
    solutions: Vec<Arc<Replay>>,
    searches_left: usize,
    cancellation: &'a Cancellation,
}

impl Inquiry<'_> {
    fn ask_about(&mut self, cell: Cell) -> Answer {
        let puzzle = self.puzzle;
        let with_tile = |id: i32| {
            let mut level = puzzle.level.clone();
            level.map.set(cell, Tile::Id(id), &mut Vec::new());
            level.data.set(cell, None, &mut Vec::new());
            Arc::new(Puzzle::new(level))
        };
        let id = puzzle.initial_tile(cell);
        // A key or a button can lie where every way passes, and still make no difference.
        let may_be_passed = id == BUTTON || KEYS.contains(&id);
        let as_floor = LazyCell::new(|| with_tile(FLOOR));
        let does_without = |solution: &Replay| {
            !solution.touched.contains(&cell)
                || may_be_passed && as_floor.replay(&as_floor.start(), &solution.moves).is_won()
        };
        if let Some(known) = self.solutions.iter().find(|known| does_without(known)) {
            return Answer::Needless(known.clone());
        }

        // A ride is halted by void as it is by a locked door, and is never halted by the others.
        let barrier = if id == FLOATING || DOORS.contains(&id) {
            NOTHING
        } else {
            DEATH
        };
        let mut answer = Answer::Needed;
        for stand_in in may_be_passed.then_some(FLOOR).into_iter().chain([barrier]) {
            if self.searches_left == 0 || self.cancellation.is_requested() {
                return Answer::Undecided;
            }
            self.searches_left -= 1;
            let mut solver =
                Solver::starting_at(with_tile(stand_in), puzzle.start(), Effort::GLANCE);
            solver.finish(self.cancellation);
            let report = solver.report();
            match report.verdict {
                // What cannot be won with floor here cannot be won by keeping off the cell either.
                Verdict::Unsolvable if stand_in == FLOOR => return Answer::Needed,
                Verdict::Unsolvable => {}
                Verdict::GaveUp => answer = Answer::Undecided,
                Verdict::Solved => {
                    let solution = Arc::new(puzzle.replay(&puzzle.start(), &report.moves));
                    if solution.is_won() && does_without(&solution) {
                        self.solutions.push(solution.clone());
                        return Answer::Needless(solution);
                    }
                }
            }
        }
        answer
    }
}
