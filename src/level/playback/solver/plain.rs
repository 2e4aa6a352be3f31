//! Plain breadth-first search, which settles small levels and those too large for a board. A state is
//! its players' cells and the number of its world: all that has changed in the level. Many states
//! share a world, and most moves leave it as it is, so most cost neither a copy nor a hash of it.

use std::sync::Arc;

use hashbrown::HashTable;

use super::interner::{Interner, hash_of};
use super::{Report, Verdict};
use crate::document::job::Cancellation;
use crate::level::model::{Area, Level, Region};
use crate::level::playback::moves::Trial;
use crate::level::playback::{Move, Outcome, Puzzle, State, cell_at, index_of};

/// Moves tried between looks at the cancellation.
const MOVES_BETWEEN_LOOKS: usize = 256;

pub struct Search {
    puzzle: Arc<Puzzle>,
    start: State,
    budget_bytes: usize,
    worlds: Interner,
    /// For each state, in the order found: its parent, its world, and a cell for each player.
    records: Vec<u32>,
    stride: usize,
    numbers: HashTable<u32>,
    /// The first state whose moves have not all been tried.
    next: usize,
    /// The last move of a shortest solution, and the state that it is made in.
    winning: Option<(usize, Move)>,
    /// A move was too long to follow, or had too many picks.
    is_cut_short: bool,
    is_cut_before_winning: bool,
    reached: Region,
    trial: Trial,
}

impl Search {
    /// The budget counts what is allocated for states, with room for the next growth.
    pub fn new(level: Level, budget_bytes: usize) -> Self {
        let puzzle = Puzzle::new(level);
        let start = puzzle.start();
        Self::starting_at(Arc::new(puzzle), start, budget_bytes)
    }

    pub fn starting_at(puzzle: Arc<Puzzle>, start: State, budget_bytes: usize) -> Self {
        let mut worlds = Interner::default();
        let cells = start
            .players
            .iter()
            .map(|&cell| index_of(Area::LIMIT.nearest(cell)) as u32);
        let records: Vec<u32> = [0, worlds.number_of(&start.changes)]
            .into_iter()
            .chain(cells)
            .collect();
        let mut numbers = HashTable::new();
        // A player who starts off every map has no cell to be stored as, and is known only as the
        // first state.
        if start.players.iter().all(|&cell| Area::LIMIT.contains(cell)) {
            numbers.insert_unique(hash_of(&records[1..]), 0, |_| 0);
        }
        let stride = records.len();
        let reached = start.players.iter().copied().collect();
        // Offsets are 32 bits.
        let budget_bytes = budget_bytes.min(u32::MAX as usize);
        Self {
            puzzle,
            start,
            budget_bytes,
            worlds,
            records,
            stride,
            numbers,
            next: 0,
            winning: None,
            is_cut_short: false,
            is_cut_before_winning: false,
            reached,
            trial: Trial::default(),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.worlds.memory_bytes() + 4 * self.records.capacity() + self.numbers.allocation_size()
    }

    fn state_count(&self) -> usize {
        self.records.len() / self.stride
    }

    fn record(&self, number: usize) -> &[u32] {
        &self.records[number * self.stride..][..self.stride]
    }

    fn state(&self, number: usize) -> State {
        let record = self.record(number);
        let state = || State {
            players: record[2..]
                .iter()
                .map(|&index| cell_at(index as i32))
                .collect(),
            changes: self.worlds.get(record[1]),
        };
        if number == 0 {
            self.start.clone()
        } else {
            state()
        }
    }

    /// Searches until a solution is found. Called again, it goes on until all states have been
    /// seen.
    pub fn run(&mut self, cancellation: &Cancellation) -> Report {
        let was_solved = self.winning.is_some();
        let mut from = self.start.clone();
        let mut from_world = 0;
        let mut tried = 0;
        while self.next < self.state_count() && was_solved == self.winning.is_some() {
            if self.next > 0 {
                let record = self.record(self.next);
                for (cell, &index) in from.players.iter_mut().zip(&record[2..]) {
                    *cell = cell_at(index as i32);
                }
                if std::mem::replace(&mut from_world, record[1]) != record[1] {
                    from.changes = self.worlds.get(from_world);
                }
            }
            let is_spent = self.memory_bytes() > self.budget_bytes / 2;
            let Self {
                puzzle,
                worlds,
                records,
                stride,
                numbers,
                next,
                winning,
                is_cut_short,
                reached,
                trial,
                ..
            } = self;
            let is_finished =
                !is_spent
                    && trial.each_move(puzzle, &from, |attempt, outcome, state, trace| {
                        if outcome.is_survived() {
                            for &cell in trace.cells.iter().chain(&state.players) {
                                reached.insert(cell);
                            }
                            for home in puzzle.fields_stood_on(state) {
                                reached.insert(home);
                            }
                        }
                        match outcome {
                            Outcome::Played => {
                                let start = records.len();
                                let world = if state.changes == from.changes {
                                    from_world
                                } else {
                                    worlds.number_of(&state.changes)
                                };
                                records.extend([*next as u32, world].into_iter().chain(
                                    state.players.iter().map(|&cell| index_of(cell) as u32),
                                ));
                                let of = |number: u32| {
                                    &records[number as usize * *stride + 1..][..*stride - 1]
                                };
                                let new = &records[start + 1..];
                                let hash = hash_of(&records[start + 1..]);
                                match numbers.find(hash, |&known| of(known).iter().eq(new)) {
                                    Some(_) => records.truncate(start),
                                    None => drop(numbers.insert_unique(
                                        hash,
                                        (start / *stride) as u32,
                                        |&known| hash_of(of(known)),
                                    )),
                                }
                            }
                            Outcome::Won => {
                                winning.get_or_insert_with(|| (*next, attempt.clone()));
                            }
                            Outcome::Endless | Outcome::Choose(_) => *is_cut_short = true,
                            Outcome::Lost(_) | Outcome::Blocked => {}
                        }
                        tried += 1;
                        tried % MOVES_BETWEEN_LOOKS != 0 || !cancellation.is_requested()
                    });
            if !was_solved {
                self.is_cut_before_winning = self.is_cut_short;
            }
            if !is_finished {
                break;
            }
            self.next += 1;
        }
        self.report()
    }

    fn report(&self) -> Report {
        let is_complete = self.next == self.state_count() && !self.is_cut_short;
        let mut steps = Vec::new();
        let mut trial = Trial::default();
        if let Some((last, winning)) = self.winning.clone() {
            steps.push(winning);
            // Only parents are stored, so each move is found again by trying those of its parent.
            let mut child = last;
            while child > 0 {
                let wanted = self.state(child);
                let parent = self.record(child)[0] as usize;
                let from = self.state(parent);
                trial.each_move(&self.puzzle, &from, |attempt, outcome, state, _| {
                    let is_it = outcome == Outcome::Played && *state == wanted;
                    steps.extend(is_it.then(|| attempt.clone()));
                    !is_it
                });
                child = parent;
            }
        }
        steps.reverse();
        Report {
            verdict: match self.winning {
                Some(_) => Verdict::Solved,
                None if is_complete => Verdict::Unsolvable,
                None => Verdict::GaveUp,
            },
            moves: steps,
            is_shortest: self.winning.is_some() && !self.is_cut_before_winning,
            state_count: self.state_count(),
            has_skipped_actions: self.trial.trace.has_skipped,
            reached: is_complete.then(|| self.reached.clone()),
        }
    }
}
