//! Proves a solution shortest, or finds the one that is.
//!
//! Apertures and a second player multiply the states far more than they change the answer. So the
//! search is first run on an easier level, in which apertures never wear and players pass through
//! each other. No solution is shorter than the shortest of that level. If that one also wins the
//! real level it is the answer. Otherwise whatever it ran into is made real, and unless it can be
//! mended at no cost, the search is run again.

use std::collections::HashSet;

use foldhash::HashMap;

use super::astar::{AStar, Ending};
use super::board::Board;
use super::bound::{Bound, MOST_STOPS};
use super::effort::Meter;
use super::landmarks::{Landmark, landmarks};
use super::repair::{Leg, interleaved, legs_of, rerouted};
use super::walker::Gait;
use crate::level::model::Cell;
use crate::level::model::rules::{Apertures, Win};
use crate::level::model::tiles::APERTURES;
use crate::level::playback::moves::{Bodies, Trace};
use crate::level::playback::{Move, Puzzle, State};

/// A set of gems is one word.
const MOST_GEMS: usize = 64;
/// More would leave the bound too few stops for the gems.
const MOST_LANDMARKS: usize = 12;
/// Small tables are made at once and settle most levels, so they get a share of the work first.
const FIRST_STOPS: usize = 12;
const FIRST_SHARE: u64 = 30;

pub(super) struct Prover<'a> {
    pub real: &'a Puzzle,
    pub start: &'a State,
    pub board: &'a Board,
    pub memory_bytes: usize,
    pub state_count: usize,
}

/// In what the level that is searched is easier than the real one.
struct Easing {
    lasting_apertures: Vec<Cell>,
    gait: Gait,
}

impl Prover<'_> {
    pub fn run(&mut self, known_length: Option<usize>, meter: &mut Meter) -> Ending {
        let board = self.board;
        if board.gems.len() > MOST_GEMS {
            return Ending::GaveUp;
        }
        let known_length = known_length.map_or(u32::MAX, |length| length as u32);
        // If the players start as they should end, a move to nowhere in particular may win.
        let is_ordinary = !board.puzzle.is_won(&board.start) || !board.gems.is_empty();
        let mut easing = Easing {
            lasting_apertures: board.harmless_apertures(),
            gait: match board.player_count() {
                1 => Gait::Alone,
                2 if is_ordinary => Gait::Ghostly,
                _ => Gait::Stepwise,
            },
        };
        let landmarks = &self.landmarks(meter);
        let limit = meter.limit;
        if board.gems.len() + landmarks.len() > FIRST_STOPS {
            let first = |meter: &mut Meter| {
                self.refine(&mut easing, landmarks, FIRST_STOPS, known_length, meter)
            };
            let ending = meter.lend(limit / FIRST_SHARE, first);
            if !matches!(ending, Ending::GaveUp) {
                return ending;
            }
        }
        // The tables may take a fifth of the work.
        let affordable = (limit / 5 / MOST_STOPS as u64).max(1).ilog2() as usize;
        self.refine(
            &mut easing,
            landmarks,
            affordable.min(MOST_STOPS),
            known_length,
            meter,
        )
    }

    /// Only the bound for two players who both have to arrive makes use of them.
    fn landmarks(&self, meter: &mut Meter) -> Vec<Landmark> {
        let board = self.board;
        if board.player_count() != 2 || self.real.level.rules.win == Win::GemsAndOne {
            return Vec::new();
        }
        let mut found = meter.lend(meter.limit / 10, |meter| landmarks(board, meter));
        found.truncate(MOST_LANDMARKS.min(MOST_GEMS - board.gems.len()));
        found
    }

    fn refine(
        &mut self,
        easing: &mut Easing,
        landmarks: &[Landmark],
        most_stops: usize,
        known_length: u32,
        meter: &mut Meter,
    ) -> Ending {
        let bound = Bound::new(
            self.board,
            landmarks,
            most_stops,
            self.memory_bytes / 3 * 2,
            meter,
        );
        // Of the latest solution, which is as short as any can be.
        let mut legs: Option<Vec<Leg>> = None;
        while !meter.is_spent() {
            let Some(mut easier) = Board::new(
                self.real,
                self.start,
                &easing.lasting_apertures,
                self.memory_bytes,
            ) else {
                break;
            };
            for landmark in landmarks {
                easier.add_gem(landmark.spot);
            }
            meter.add(20 * easier.squares.len());
            let ending = match legs.and_then(|legs| rerouted(&easier, &legs, meter)) {
                Some(moves) => Ending::Shortest(moves),
                None => {
                    let mut search = AStar::new(&easier, easing.gait);
                    let ending = search.run(&bound, known_length, self.memory_bytes, meter);
                    self.state_count += search.state_count();
                    ending
                }
            };
            let Ending::Shortest(moves) = ending else {
                return ending;
            };
            if let Some(moves) = interleaved(self.board, &moves, meter) {
                return Ending::Shortest(moves);
            }
            legs = Some(legs_of(&easier, &moves));
            let worn_out = self.worn_out(&easier, &moves);
            let count = easing.lasting_apertures.len();
            easing
                .lasting_apertures
                .retain(|cell| !worn_out.contains(cell));
            if easing.lasting_apertures.len() == count {
                match easing.gait {
                    Gait::Ghostly => easing.gait = Gait::Stepwise,
                    _ if count > 0 => easing.lasting_apertures.clear(),
                    _ => break,
                }
            }
        }
        Ending::GaveUp
    }

    /// The apertures that the moves, played on the easier board, visit more often than they bear.
    fn worn_out(&self, easier: &Board, moves: &[Move]) -> HashSet<Cell> {
        let mut state = easier.start.clone();
        let mut trace = Trace::default();
        let mut visits: HashMap<Cell, i32> = state.players.iter().map(|&cell| (cell, 1)).collect();
        for step in moves {
            easier
                .puzzle
                .play_as(Bodies::Ghosts, &mut state, step, &mut trace);
            for &cell in &trace.cells {
                *visits.entry(cell).or_default() += 1;
            }
        }
        let red_bears = i32::from(self.real.level.rules.apertures == Apertures::ThreeVisits);
        let is_worn_out = |&(cell, count): &(Cell, i32)| {
            let id = self.real.tile(self.start, cell);
            APERTURES.contains(&id) && count > APERTURES.end() - id + red_bears
        };
        visits
            .into_iter()
            .filter(is_worn_out)
            .map(|(cell, _)| cell)
            .collect()
    }
}
