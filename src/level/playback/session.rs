//! A playtest: the moves so far, which can be taken back, on a level that may be edited meanwhile.

use std::sync::Arc;

use super::moves::Trace;
use super::{Move, Outcome, Puzzle, State};
use crate::level::model::{Cell, Level};

pub struct Session {
    puzzle: Arc<Puzzle>,
    /// The first is the start.
    states: Vec<State>,
    moves: Vec<Move>,
    /// Of the latest move. After a win or a loss no other can be made.
    outcome: Outcome,
    /// A move that waits for the player to pick where a teleport leads, and the cells to pick from.
    choosing: Option<(Move, Vec<Cell>)>,
}

impl Session {
    /// `from` is where the first player starts, in place of their own cell.
    pub fn new(level: Level, from: Option<Cell>) -> Self {
        let puzzle = Puzzle::new(level);
        let mut start = puzzle.start();
        for (cell, from) in start.players.iter_mut().zip(from) {
            *cell = from;
        }
        Self {
            puzzle: Arc::new(puzzle),
            states: vec![start],
            moves: Vec::new(),
            outcome: Outcome::Played,
            choosing: None,
        }
    }

    pub(crate) fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    pub fn state(&self) -> &State {
        &self.states[self.moves.len()]
    }

    /// The start, and then the state after each move.
    pub(crate) fn states(&self) -> &[State] {
        &self.states
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn is_won(&self) -> bool {
        self.outcome == Outcome::Won
    }

    pub fn choices(&self) -> &[Cell] {
        self.choosing.as_ref().map_or(&[], |(_, cells)| cells)
    }

    pub(crate) fn is_from_the_start(&self) -> bool {
        self.states[0] == self.puzzle.start()
    }

    /// Returns where the player stood and each cell that they came to, if the move was made.
    pub fn play(&mut self, attempt: Move) -> Option<Vec<Cell>> {
        let mut state = self.state().clone();
        let mut trace = Trace::default();
        let from = *state
            .players
            .get(attempt.player)
            .filter(|_| self.outcome == Outcome::Played)?;
        self.choosing = None;
        match self.puzzle.play(&mut state, &attempt, &mut trace) {
            Outcome::Blocked => return None,
            Outcome::Choose(cells) => {
                self.choosing = Some((attempt, cells));
                return None;
            }
            outcome => self.outcome = outcome,
        }
        self.states.push(state);
        self.moves.push(attempt);
        Some([&[from], &trace.cells[..]].concat())
    }

    /// Answers the teleport that waits.
    pub fn pick(&mut self, cell: Cell) -> Option<Vec<Cell>> {
        let (mut attempt, _) = self.choosing.take_if(|(_, cells)| cells.contains(&cell))?;
        attempt.picks.push(cell);
        self.play(attempt)
    }

    pub fn undo(&mut self) {
        if self.choosing.take().is_none() {
            self.rewind(self.moves.len().saturating_sub(1));
        }
    }

    pub(crate) fn rewind(&mut self, moves_kept: usize) {
        self.moves.truncate(moves_kept);
        self.states.truncate(self.moves.len() + 1);
        self.outcome = Outcome::Played;
        self.choosing = None;
    }

    /// Takes up an edit, and plays on from where the players are. If they have been moved, play
    /// starts again.
    pub fn follow(&mut self, level: Level) {
        let puzzle = Puzzle::new(level);
        if puzzle.level.players != self.puzzle.level.players {
            *self = Self::new(puzzle.level, None);
            return;
        }
        for state in &mut self.states {
            puzzle.adopt(&self.puzzle, state);
        }
        self.puzzle = Arc::new(puzzle);
        self.choosing = None;
    }
}
