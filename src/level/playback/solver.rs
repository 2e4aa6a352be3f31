//! Breadth-first search. A state is its players' cells and the number of its world: all that has
//! changed in the level. Many states share a world, and most moves leave it as it is, so most cost
//! neither a copy nor a hash of it.

use hashbrown::HashTable;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::moves::Trace;
use super::{Move, Outcome, Puzzle, State, cell_at, index_of};
use crate::document::job::Cancellation;
use crate::level::model::sides::Direction;
use crate::level::model::{Area, Cell, Level, Region};
use crate::tr;

pub const DEFAULT_BUDGET_BYTES: usize = 256 << 20;
/// Moves tried between looks at the cancellation.
const MOVES_BETWEEN_LOOKS: usize = 256;
/// Ways through the teleports of one move.
const MAX_PICKS_TRIED: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Solved,
    Unsolvable,
    GaveUp,
}

impl Verdict {
    pub(super) fn summary(self, length: usize, is_shortest: bool) -> String {
        match self {
            Self::Solved if is_shortest => tr!("level-solved", count = length),
            Self::Solved => tr!("level-solved-at-most", count = length),
            Self::Unsolvable => tr!("level-unsolvable"),
            Self::GaveUp => tr!("level-gave-up"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// A shortest solution.
    pub moves: Vec<Move>,
    /// For each move: where the player stands, and each cell that they come to.
    pub paths: Vec<Vec<Cell>>,
    pub state_count: usize,
    pub has_skipped_actions: bool,
    /// Every cell that a player can come to and live. Only once all states have been seen.
    pub reached: Option<Region>,
}

impl Report {
    pub(crate) fn summary(&self) -> String {
        self.verdict.summary(self.moves.len(), true)
    }
}

/// Byte strings, each kept once and known by its number.
#[derive(Default)]
struct Worlds {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    numbers: HashTable<u32>,
}

impl Worlds {
    fn get<'a>(bytes: &'a [u8], ends: &[u32], number: u32) -> &'a [u8] {
        &bytes[number
            .checked_sub(1)
            .map_or(0, |before| ends[before as usize] as usize)
            ..ends[number as usize] as usize]
    }

    fn number_of(&mut self, changes: &[(u32, i32)]) -> u32 {
        let start = self.bytes.len();
        self.bytes = postcard::to_extend(changes, std::mem::take(&mut self.bytes))
            .expect("a vector takes any bytes");
        let Self {
            bytes,
            ends,
            numbers,
        } = self;
        let hash = xxh3_64(&bytes[start..]);
        if let Some(&known) = numbers.find(hash, |&number| {
            Self::get(bytes, ends, number) == &bytes[start..]
        }) {
            bytes.truncate(start);
            return known;
        }
        ends.push(bytes.len() as u32);
        *numbers
            .insert_unique(hash, ends.len() as u32 - 1, |&number| {
                xxh3_64(Self::get(bytes, ends, number))
            })
            .get()
    }

    fn changes(&self, number: u32) -> Vec<(u32, i32)> {
        postcard::from_bytes(Self::get(&self.bytes, &self.ends, number))
            .expect("it was written here")
    }
}

pub struct Search {
    puzzle: Puzzle,
    budget_bytes: usize,
    worlds: Worlds,
    /// For each state, in the order found: its parent, its world, and a cell for each player.
    records: Vec<u32>,
    stride: usize,
    numbers: HashTable<u32>,
    /// The first state whose moves have not all been tried.
    next: usize,
    /// The last move of a shortest solution, and the state that it is made in.
    winning: Option<(usize, Move)>,
    is_cut_short: bool,
    reached: Region,
    trace: Trace,
}

/// Tries each move in order: by player, by direction, then by pick. `visit` returns whether to go
/// on, and so does this.
fn each_move(
    puzzle: &Puzzle,
    from: &State,
    state: &mut State,
    trace: &mut Trace,
    mut visit: impl FnMut(&Move, Outcome, &State, &Trace) -> bool,
) -> bool {
    let mut is_spent = true;
    for (player, direction) in
        (0..from.players.len()).flat_map(|player| Direction::ALL.map(|way| (player, way)))
    {
        let mut next = Some(Move {
            player,
            direction,
            picks: Vec::new(),
        });
        let mut waiting = Vec::new();
        let mut tried = 0;
        while let Some(attempt) = next.take().or_else(|| waiting.pop()) {
            if is_spent {
                state.players.clone_from(&from.players);
                state.changes.clone_from(&from.changes);
            }
            let outcome = puzzle.play(state, &attempt, trace);
            is_spent = outcome != Outcome::Blocked;
            tried += 1;
            match outcome {
                Outcome::Blocked => {}
                Outcome::Choose(cells) if tried + waiting.len() + cells.len() < MAX_PICKS_TRIED => {
                    waiting.extend(cells.into_iter().rev().map(|cell| Move {
                        picks: [&attempt.picks[..], &[cell]].concat(),
                        ..attempt
                    }));
                }
                outcome => {
                    if !visit(&attempt, outcome, state, trace) {
                        return false;
                    }
                }
            }
        }
    }
    true
}

#[inline]
fn hash_of(record: &[u32]) -> u64 {
    let mixed = record.iter().fold(0, |hash: u64, &word| {
        (hash.rotate_left(26) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    mixed ^ mixed >> 32
}

impl Search {
    /// The budget counts what is allocated for states, with room for the next growth.
    pub fn new(level: Level, budget_bytes: usize) -> Self {
        let puzzle = Puzzle::new(level);
        let mut worlds = Worlds::default();
        let start = puzzle.start();
        let cells = start
            .players
            .iter()
            .map(|&cell| index_of(Area::LIMIT.nearest(cell)) as u32);
        let records: Vec<u32> = [0, worlds.number_of(&[])]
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
        let reached = start.players.into_iter().collect();
        // Offsets are 32 bits.
        let budget_bytes = budget_bytes.min(u32::MAX as usize);
        Self {
            puzzle,
            budget_bytes,
            worlds,
            records,
            stride,
            numbers,
            next: 0,
            winning: None,
            is_cut_short: false,
            reached,
            trace: Trace::default(),
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let words = self.records.capacity() + self.worlds.ends.capacity();
        self.worlds.bytes.capacity()
            + 4 * words
            + self.numbers.allocation_size()
            + self.worlds.numbers.allocation_size()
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
            changes: self.worlds.changes(record[1]),
        };
        if number == 0 {
            self.puzzle.start()
        } else {
            state()
        }
    }

    /// Searches until a solution is found. Called again, it goes on until all states have been
    /// seen.
    pub fn run(&mut self, cancellation: &Cancellation) -> Report {
        let was_solved = self.winning.is_some();
        let mut from = self.puzzle.start();
        let mut from_world = 0;
        let mut scratch = State::default();
        let mut tried = 0;
        while self.next < self.state_count() && was_solved == self.winning.is_some() {
            if self.next > 0 {
                let record = self.record(self.next);
                for (cell, &index) in from.players.iter_mut().zip(&record[2..]) {
                    *cell = cell_at(index as i32);
                }
                if std::mem::replace(&mut from_world, record[1]) != record[1] {
                    from.changes = self.worlds.changes(from_world);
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
                trace,
                ..
            } = self;
            let is_finished = !is_spent
                && each_move(
                    puzzle,
                    &from,
                    &mut scratch,
                    trace,
                    |attempt, outcome, state, trace| {
                        if matches!(outcome, Outcome::Played | Outcome::Won) {
                            for &cell in trace.cells.iter().chain(&state.players) {
                                reached.insert(cell);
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
                    },
                );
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
        let mut trace = Trace::default();
        if let Some((last, winning)) = self.winning.clone() {
            steps.push((self.state(last), winning));
            // Only parents are stored, so each move is found again by trying those of its parent.
            let mut child = last;
            while child > 0 {
                let wanted = self.state(child);
                let parent = self.record(child)[0] as usize;
                let from = self.state(parent);
                each_move(
                    &self.puzzle,
                    &from,
                    &mut State::default(),
                    &mut trace,
                    |attempt, outcome, state, _| {
                        let is_it = outcome == Outcome::Played && *state == wanted;
                        steps.extend(is_it.then(|| (from.clone(), attempt.clone())));
                        !is_it
                    },
                );
                child = parent;
            }
        }
        let with_path = |(mut state, attempt): (State, Move)| {
            let start = state.players[attempt.player];
            self.puzzle.play(&mut state, &attempt, &mut trace);
            (attempt, [&[start], &trace.cells[..]].concat())
        };
        let (moves, paths) = steps.into_iter().rev().map(with_path).unzip();
        Report {
            verdict: match self.winning {
                Some(_) => Verdict::Solved,
                None if is_complete => Verdict::Unsolvable,
                None => Verdict::GaveUp,
            },
            moves,
            paths,
            state_count: self.state_count(),
            has_skipped_actions: self.trace.has_skipped,
            reached: is_complete.then(|| self.reached.clone()),
        }
    }
}
