//! The solver. It finds some solution, shortens it, and then tries to prove it shortest. Each stage
//! leaves an answer that can be shown.
//!
//! | Stage | Job |
//! |---|---|
//! | `plain` | Settles small levels. Tests compare the other stages with it |
//! | `outlook` | Proves states dead |
//! | `finder` | Looks for any solution, on two threads that restart at different rates |
//! | `shortener` | Makes that solution shorter |
//! | `prover` | Proves it shortest. If that fails, the finder and the shortener try other seeds |
//!
//! Whatever a search finds is replayed by the playtest's rules before it is believed. Needless
//! things and lock-outs are further questions to the same solver, about a changed level or from
//! another state.

mod astar;
mod board;
mod bound;
mod effort;
mod finder;
mod interner;
mod landmarks;
mod outlook;
mod pair_tours;
mod plain;
mod prover;
mod repair;
mod route;
mod shortener;
mod walker;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use serde::{Deserialize, Serialize};

use self::astar::Ending;
use self::board::{Board, Gems};
use self::effort::Meter;
pub use self::effort::{DEFAULT_BUDGET_BYTES, Effort};
use self::finder::{Finder, Found};
use self::outlook::{Distances, FAR, Outlook};
pub use self::plain::Search;
use self::prover::Prover;
use self::walker::Walker;
use super::{Move, Puzzle, State};
use crate::document::job::Cancellation;
use crate::level::model::rules::Win;
use crate::level::model::wiring::Effect;
use crate::level::model::{Level, Region};
use crate::tr;

/// With more gems than this a proof is unlikely, and gets only a share of the work.
const MOST_GEMS_FOR_A_PROOF: usize = 22;
const SHARE_FOR_UNLIKELY_PROOF: u64 = 25;
/// What the plain search may take to see exactly which cells can be reached.
const SURVEY_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Solved,
    Unsolvable,
    GaveUp,
}

impl Verdict {
    pub(crate) fn summary(self, length: usize, is_shortest: bool) -> String {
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
    /// The shortest solution that was found.
    pub moves: Vec<Move>,
    /// It is proved that no solution has fewer moves.
    pub is_shortest: bool,
    pub state_count: usize,
    pub has_skipped_actions: bool,
    /// Holds every cell that a player can come to and live. `None` if nothing is known.
    pub reached: Option<Region>,
}

impl Report {
    pub(crate) fn summary(&self) -> String {
        self.verdict.summary(self.moves.len(), self.is_shortest)
    }
}

pub fn solve(level: &Level, effort: Effort, cancellation: &Cancellation) -> Report {
    let mut solver = Solver::new(level, effort);
    solver.finish(cancellation);
    solver.into_report()
}

pub struct Solver {
    puzzle: Arc<Puzzle>,
    start: State,
    effort: Effort,
    board: Option<Board>,
    report: Report,
}

/// Runs `work` for 0 on this thread and for 1 on another.
fn on_both_cores<T: Send>(work: impl Fn(u64) -> T + Sync) -> [T; 2] {
    std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, || work(1));
        let first = work(0);
        let second = match other {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => work(1),
        };
        [first, second]
    })
}

impl Solver {
    pub fn new(level: &Level, effort: Effort) -> Self {
        let puzzle = Puzzle::new(level.clone());
        let start = puzzle.start();
        Self::starting_at(Arc::new(puzzle), start, effort)
    }

    pub fn starting_at(puzzle: Arc<Puzzle>, start: State, effort: Effort) -> Self {
        Self {
            puzzle,
            start,
            effort,
            board: None,
            report: Report {
                verdict: Verdict::GaveUp,
                moves: Vec::new(),
                is_shortest: false,
                state_count: 0,
                has_skipped_actions: false,
                reached: None,
            },
        }
    }

    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn into_report(self) -> Report {
        self.report
    }

    /// Runs all three stages.
    pub fn finish(&mut self, cancellation: &Cancellation) {
        self.find(cancellation);
        self.shorten(cancellation);
        self.prove(cancellation);
    }

    /// Whether no later stage can change the answer.
    pub fn is_settled(&self) -> bool {
        self.report.is_shortest
            || self.report.verdict == Verdict::Unsolvable
            || self.board.is_none()
    }

    /// The first stage: the verdict, with any solution.
    pub fn find(&mut self, cancellation: &Cancellation) {
        let Effort {
            memory_bytes,
            plain_bytes,
            ..
        } = self.effort;
        if plain_bytes > 0 {
            self.search_plainly(plain_bytes.min(memory_bytes), cancellation);
        }
        if self.report.is_shortest || self.report.verdict == Verdict::Unsolvable {
            return;
        }
        if self.start.players.is_empty() {
            self.report.verdict = Verdict::Unsolvable;
            return;
        }
        self.suggest(&self.puzzle.level.intended.clone());
        let Some(board) = Board::new(&self.puzzle, &self.start, &[], memory_bytes) else {
            return self.search_plainly(self.effort.fallback_bytes, cancellation);
        };
        if self.look_ahead(&board, cancellation) {
            self.search_for_any(&board, cancellation);
        } else {
            self.report.verdict = Verdict::Unsolvable;
        }
        self.board = Some(board);
        // The finder can miss a way for several players, which the search of the proof cannot.
        if self.report.verdict == Verdict::GaveUp {
            self.search_for_shortest(self.effort.proving, cancellation);
            self.board
                .take_if(|_| self.report.verdict == Verdict::GaveUp);
        }
    }

    fn search_plainly(&mut self, budget_bytes: usize, cancellation: &Cancellation) {
        let mut search = Search::starting_at(self.puzzle.clone(), self.start.clone(), budget_bytes);
        let earlier = std::mem::replace(&mut self.report, search.run(cancellation));
        self.suggest(&earlier.moves);
    }

    /// Finds out exactly which cells can be reached, if the level has few enough states. The other
    /// stages leave an estimate that errs on the side of more, or none.
    pub fn survey_reach(&mut self, cancellation: &Cancellation) {
        let mut search = Search::starting_at(self.puzzle.clone(), self.start.clone(), SURVEY_BYTES);
        search.run(cancellation);
        if let Some(reached) = search.run(cancellation).reached {
            self.report.reached = Some(reached);
        } else if self.report.reached.is_none()
            && let Some(board) =
                Board::new(&self.puzzle, &self.start, &[], self.effort.memory_bytes)
        {
            self.look_ahead(&board, cancellation);
        }
    }

    /// Returns whether there is any hope, and notes what is within reach.
    fn look_ahead(&mut self, board: &Board, cancellation: &Cancellation) -> bool {
        let meter = &mut Meter::new(u64::MAX, cancellation);
        let mut walker = Walker::new(board);
        let mut outlook = Outlook::new(board);
        walker.look_at(&board.start, meter);
        let hope = outlook.look(&board.start, &walker.tiles, &Gems::all_of(board), meter);
        let reached = || board.spots().filter(|&spot| outlook.is_reached(spot));
        let mut wires = reached().filter_map(|spot| board.wire_at(spot));
        self.report.has_skipped_actions |= wires.any(|wire| wire.has_unknown_action);
        // A floating field is within reach if one of the cells that it is moved to is.
        let fields = self
            .puzzle
            .level
            .effects()
            .filter_map(|effect| match *effect {
                Effect::Move { field, to }
                    if board.has(to) && outlook.is_reached(board.spot(to)) =>
                {
                    self.puzzle.level.field(field)
                }
                _ => None,
            });
        // The outlook leaves out the belts that only ever push a player back.
        let neighbours = reached().flat_map(|spot| board.around(spot));
        let belts = neighbours.filter(|&spot| board.ride_sides(spot) != 0);
        self.report.reached = Some(
            reached()
                .chain(belts)
                .map(|spot| board.cell(spot))
                .chain(fields)
                .collect(),
        );

        // Whoever collects a gem has to go on to a goal, unless another can do that for them.
        let to_goals = Distances::new(board).to_goals(meter);
        let can_stay = board.player_count() > 1 && self.puzzle.level.rules.win == Win::GemsAndOne;
        hope.is_some() && (can_stay || board.gems.iter().all(|&spot| to_goals[spot] != FAR))
    }

    fn search_for_any(&mut self, board: &Board, cancellation: &Cancellation) {
        let effort = self.effort;
        let meter = &mut Meter::new(effort.finding, cancellation);
        if let Some(moves) = route::straight_ahead(board, meter) {
            self.accept(&moves);
        }
        if self.report.verdict == Verdict::Solved {
            return;
        }
        // One thread starts afresh often, and the other digs deep. Whichever needs less work wins,
        // so the answer does not depend on which ran faster.
        let least_work = AtomicU64::new(u64::MAX);
        let results = on_both_cores(|seed| {
            let mut meter = Meter::new(effort.finding, cancellation);
            let mut finder = Finder::new(board, seed, effort.memory_bytes / 4);
            let found = finder.run(if seed == 0 { 1.1 } else { 4.0 }, &mut meter, &least_work);
            (found, meter.spent, finder.position_count)
        });
        let best = results
            .into_iter()
            .min_by_key(|(found, work, _)| (matches!(found, Found::Nothing), *work));
        if let Some((found, _, count)) = best {
            self.report.state_count += count;
            match found {
                Found::Solution(moves) => self.accept(&moves),
                Found::Exhausted { is_proof: true } => self.report.verdict = Verdict::Unsolvable,
                Found::Exhausted { is_proof: false } | Found::Nothing => {}
            }
        }
    }

    /// The second stage.
    pub fn shorten(&mut self, cancellation: &Cancellation) {
        let Some(board) = self.board.as_ref().filter(|_| !self.is_settled()) else {
            return;
        };
        let [first, second] = on_both_cores(|seed| {
            let meter = &mut Meter::new(self.effort.shortening, cancellation);
            shortener::shorten(
                board,
                self.report.moves.clone(),
                seed,
                self.effort.memory_bytes / 4,
                meter,
            )
        });
        self.accept(&first);
        self.accept(&second);
    }

    /// The third stage, which may also find a shorter solution.
    pub fn prove(&mut self, cancellation: &Cancellation) {
        if let Some(board) = self.board.as_ref().filter(|_| !self.is_settled()) {
            let is_likely = board.gems.len() <= MOST_GEMS_FOR_A_PROOF;
            let share = if is_likely {
                1
            } else {
                SHARE_FOR_UNLIKELY_PROOF
            };
            self.search_for_shortest(self.effort.proving / share, cancellation);
        }
        self.polish(cancellation);
    }

    /// Shortening keeps the plan of a solution, such as which doors it opens. So without a proof,
    /// solutions are found afresh and shortened in turn.
    fn polish(&mut self, cancellation: &Cancellation) {
        let Some(board) = self.board.as_ref().filter(|_| !self.is_settled()) else {
            return;
        };
        let memory_bytes = self.effort.memory_bytes / 4;
        let best_of_each = on_both_cores(|thread| {
            let meter = &mut Meter::new(self.effort.polishing, cancellation);
            let mut best = self.report.moves.clone();
            let mut seed = 2 + thread;
            while !meter.is_spent() {
                seed += 2;
                let mut finder = Finder::new(board, seed, memory_bytes);
                meter.add(20 * board.squares.len());
                let find = |meter: &mut Meter| finder.run(1.1, meter, &AtomicU64::new(u64::MAX));
                let moves = match meter.lend(self.effort.shortening, find) {
                    Found::Solution(moves) => moves,
                    Found::Exhausted { .. } | Found::Nothing => best.clone(),
                };
                let shorten =
                    |meter: &mut Meter| shortener::shorten(board, moves, seed, memory_bytes, meter);
                let moves = meter.lend(self.effort.shortening, shorten);
                if moves.len() < best.len() {
                    best = moves;
                }
            }
            best
        });
        for moves in best_of_each {
            self.accept(&moves);
        }
    }

    fn search_for_shortest(&mut self, work: u64, cancellation: &Cancellation) {
        let Some(board) = &self.board else {
            return;
        };
        let mut prover = Prover {
            real: &self.puzzle,
            start: &self.start,
            board,
            // The rest is for the boards, and for what the allocator keeps.
            memory_bytes: self.effort.memory_bytes / 4 * 3,
            state_count: 0,
        };
        let known = (self.report.verdict == Verdict::Solved).then_some(self.report.moves.len());
        let ending = prover.run(known, &mut Meter::new(work, cancellation));
        self.report.state_count += prover.state_count;
        match ending {
            Ending::Shortest(moves) => {
                self.accept(&moves);
                self.report.is_shortest = self.report.moves.len() == moves.len();
            }
            Ending::NoneShorter if known.is_some() => self.report.is_shortest = true,
            Ending::NoneShorter => self.report.verdict = Verdict::Unsolvable,
            Ending::GaveUp => {}
        }
    }

    /// Takes the moves as the solution if they win, played by the rules alone, and are the fewest so
    /// far. Returns whether they win.
    pub fn suggest(&mut self, moves: &[Move]) -> bool {
        let replay = self.puzzle.replay(&self.start, moves);
        let is_won = replay.is_won();
        let is_first = self.report.verdict != Verdict::Solved;
        if is_won && (is_first || replay.moves.len() < self.report.moves.len()) {
            self.report.verdict = Verdict::Solved;
            self.report.moves = replay.moves;
        }
        is_won
    }

    /// For what a search has found. A fault in one can thus cost an answer, but not give a false
    /// solution.
    fn accept(&mut self, moves: &[Move]) {
        let is_won = self.suggest(moves);
        debug_assert!(is_won, "a search found moves that do not win");
    }
}
