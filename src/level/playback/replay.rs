//! Playing a list of moves, to see where they lead and what they use on the way.

use std::collections::HashSet;

use super::moves::Trace;
use super::{Fact, Move, Outcome, Puzzle, State, index_of};
use crate::level::model::Cell;
use crate::level::model::tiles::FLOATING;

#[derive(Clone, Debug)]
pub struct Replay {
    /// Those that were made. None is made after a win, a loss or a blocked one.
    pub moves: Vec<Move>,
    /// For each of them: where the player stood, and each cell that they came to.
    pub paths: Vec<Vec<Cell>>,
    /// Of the last move that was tried.
    pub outcome: Outcome,
    /// The cells that a player stood on or passed, and the starting cells of the floating fields
    /// that bore one.
    pub touched: HashSet<Cell>,
    pub end: State,
}

impl Replay {
    pub fn is_won(&self) -> bool {
        self.outcome == Outcome::Won
    }
}

impl Puzzle {
    pub fn replay(&self, start: &State, moves: &[Move]) -> Replay {
        let mut replay = Replay {
            moves: Vec::new(),
            paths: Vec::new(),
            outcome: Outcome::Played,
            touched: start.players.iter().copied().collect(),
            end: start.clone(),
        };
        let mut trace = Trace::default();
        for attempt in moves {
            let Some(&from) = replay.end.players.get(attempt.player) else {
                replay.outcome = Outcome::Blocked;
                break;
            };
            replay.outcome = self.play(&mut replay.end, attempt, &mut trace);
            if matches!(replay.outcome, Outcome::Blocked | Outcome::Choose(_)) {
                break;
            }
            replay.moves.push(attempt.clone());
            replay.paths.push([&[from], &trace.cells[..]].concat());
            replay.touched.extend(&trace.cells);
            replay.touched.extend(self.fields_stood_on(&replay.end));
            if replay.outcome != Outcome::Played {
                break;
            }
        }
        replay
    }

    /// Where the floating fields started that have been moved and now bear a player.
    pub(super) fn fields_stood_on(&self, state: &State) -> impl Iterator<Item = Cell> {
        let players = state.players.iter();
        let afloat = players.filter(move |&&cell| self.tile(state, cell) == FLOATING);
        afloat.filter_map(move |&cell| {
            let mut moved = state.changed(Fact::Field);
            moved
                .find(|&(_, place)| place == index_of(cell))
                .map(|(home, _)| home)
        })
    }
}
