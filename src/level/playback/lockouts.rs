//! The steps that a player survives, but after which the level can no longer be won.
//!
//! A player walks outwards from some moment of play, to each cell by the nearest way. A step that
//! can be taken back by stepping back is harmless, and the solver is asked about every other one.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::moves::{Bodies, Trace, Trial};
use super::solver::{Effort, Solver, Verdict};
use super::{Fact, Move, Outcome, Puzzle, Replay, State, cell_of, is_about};
use crate::document::job::Cancellation;
use crate::level::model::Cell;
use crate::level::model::sides::Direction;
use crate::level::model::tiles::{FLOOR, GEM};

const MOST_POSITIONS: usize = 20_000;
const MOST_FOUND: usize = 100;

#[derive(Clone)]
pub struct Lockout {
    /// Where the player stands before the step.
    pub from: Cell,
    pub direction: Direction,
    /// A way there, which ends with the step.
    pub way: Arc<Replay>,
}

#[derive(Clone, Default)]
pub struct Lockouts {
    pub steps: Vec<Lockout>,
    /// A search gave up, or there were more steps than could be looked at.
    pub is_partial: bool,
}

/// Sets out from `start`, and again after each of `moves` that cannot be taken back. The level must
/// be winnable at each of those moments.
pub fn along(
    puzzle: &Arc<Puzzle>,
    start: &State,
    moves: &[Move],
    most_searches: usize,
    cancellation: &Cancellation,
) -> Lockouts {
    let mut survey = Survey {
        puzzle,
        start,
        verdicts: HashMap::new(),
        searches_left: Effort::glances_at(&puzzle.level, most_searches),
        positions_left: MOST_POSITIONS,
        lockouts: Lockouts::default(),
        cancellation,
    };
    let mut state = start.clone();
    let mut is_new_world = true;
    for made in 0..moves.len().max(1) {
        for player in (0..state.players.len()).filter(|_| is_new_world) {
            survey.walk_from(&state, &moves[..made], player);
        }
        if survey.is_over() {
            survey.lockouts.is_partial = true;
            break;
        }
        if let Some(step) = moves.get(made) {
            let before = state.clone();
            puzzle.play(&mut state, step, &mut Trace::default());
            is_new_world = !puzzle.can_step_back(&before, &state, step);
        }
    }
    survey.lockouts
}

impl Puzzle {
    /// Whether the opposite step leads back to `before`, but for any gems that have been collected.
    fn can_step_back(&self, before: &State, after: &State, step: &Move) -> bool {
        let mut back = after.clone();
        let opposite = Move::new(step.player, step.direction.opposite());
        let matters = |&&(key, value): &&(u32, i32)| {
            !is_about(key, Fact::Tile) || (self.initial_tile(cell_of(key)), value) != (GEM, FLOOR)
        };
        self.play(&mut back, &opposite, &mut Trace::default())
            .is_survived()
            && back.players == before.players
            && (back.changes.iter().filter(matters)).eq(before.changes.iter().filter(matters))
    }
}

struct Survey<'a> {
    puzzle: &'a Arc<Puzzle>,
    start: &'a State,
    verdicts: HashMap<State, Verdict>,
    searches_left: usize,
    positions_left: usize,
    lockouts: Lockouts,
    cancellation: &'a Cancellation,
}

/// A state, with the index of the position before it and the move from there.
type Position = (State, Option<(usize, Move)>);

impl Survey<'_> {
    fn is_over(&self) -> bool {
        self.positions_left == 0
            || self.lockouts.steps.len() >= MOST_FOUND
            || self.cancellation.is_requested()
    }

    /// `way_there` leads from the start to `state`.
    fn walk_from(&mut self, state: &State, way_there: &[Move], player: usize) {
        let puzzle = self.puzzle;
        let mut positions: Vec<Position> = vec![(state.clone(), None)];
        let mut seen = HashSet::from([state.players[player]]);
        let mut trial = Trial::default();
        let mut next = 0;
        while let Some((before, _)) = positions.get(next).cloned() {
            if self.is_over() {
                return;
            }
            self.positions_left -= 1;
            let from = before.players[player];
            for direction in Direction::ALL {
                let is_it = |known: &Lockout| (known.from, known.direction) == (from, direction);
                let is_known = self.lockouts.steps.iter().any(is_it);
                let visit = |step: &Move, outcome, after: &State, _: &Trace| {
                    let is_new_cell = !seen.contains(&after.players[player]);
                    let verdict = match outcome {
                        Outcome::Played if puzzle.can_step_back(&before, after, step) => {
                            Verdict::Solved
                        }
                        Outcome::Played if is_new_cell || !is_known => self.verdict_on(after),
                        _ => return true,
                    };
                    if verdict == Verdict::Solved && is_new_cell {
                        seen.insert(after.players[player]);
                        positions.push((after.clone(), Some((next, step.clone()))));
                    } else if verdict == Verdict::Unsolvable && !is_known {
                        let walked = moves_to(&positions, next);
                        let moves = [way_there, &walked, std::slice::from_ref(step)].concat();
                        self.lockouts.steps.push(Lockout {
                            from,
                            direction,
                            way: Arc::new(puzzle.replay(self.start, &moves)),
                        });
                        return false;
                    }
                    true
                };
                trial.each_ending(puzzle, &before, (player, direction), Bodies::Solid, visit);
            }
            next += 1;
        }
    }

    fn verdict_on(&mut self, state: &State) -> Verdict {
        let mut verdict = self.verdicts.get(state).copied();
        if verdict.is_none() && self.searches_left > 0 {
            self.searches_left -= 1;
            let mut solver =
                Solver::starting_at(self.puzzle.clone(), state.clone(), Effort::GLANCE);
            solver.find(self.cancellation);
            verdict = Some(solver.report().verdict);
            self.verdicts.insert(state.clone(), solver.report().verdict);
        }
        let verdict = verdict.unwrap_or(Verdict::GaveUp);
        self.lockouts.is_partial |= verdict == Verdict::GaveUp;
        verdict
    }
}

fn moves_to(positions: &[Position], mut index: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    while let Some((earlier, step)) = &positions[index].1 {
        moves.push(step.clone());
        index = *earlier;
    }
    moves.reverse();
    moves
}
