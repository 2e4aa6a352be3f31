//! Looks for any solution, however long.
//!
//! A position is a world and, for each player, the region that they can walk about in and come back
//! from. Every gem of that region counts as collected, so the search is only over the moves that
//! change something or cannot be taken back. For a lone player that loses nothing, and a search
//! that runs out of positions has proved that there is no solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use foldhash::HashMap;

use super::board::{Board, Gems, Spot};
use super::effort::{Meter, Work};
use super::interner::Interner;
use super::outlook::Outlook;
use super::route::Route;
use super::walker::{Gait, Walker};
use crate::level::playback::moves::Trace;
use crate::level::playback::{Move, State};

/// The first attempt's work. One that has taken a wrong turn early is better begun again.
const FIRST_ATTEMPT_WORK: Work = 1_000_000;

pub(super) enum Found {
    Solution(Vec<Move>),
    /// No position is left. With several players that proves nothing.
    Exhausted {
        is_proof: bool,
    },
    Nothing,
}

/// A way on from a position: a walk, and perhaps a move after it.
struct Lead {
    position: usize,
    player: usize,
    walk_to: Spot,
    then: Option<Move>,
    is_taken: bool,
}

struct Position {
    /// An index into the leads.
    came_by: Option<usize>,
    state: State,
    gems: Gems,
}

/// The leads that have yet to be followed, in three orders that take turns.
#[derive(Default)]
struct Agenda {
    helpful: BinaryHeap<Reverse<(usize, u32, usize)>>,
    all: BinaryHeap<Reverse<(usize, u32, usize)>>,
    /// Grouped by how far the position has come. Drawing a group at random leaves a dead end that
    /// looks close to a win, which the best-first orders would go through to its last corner.
    groups: Vec<Vec<usize>>,
    group_numbers: HashMap<(usize, bool), usize>,
    turn: usize,
}

impl Agenda {
    fn add(&mut self, lead: usize, estimate: usize, rank: u32, is_helpful: bool) {
        self.all.push(Reverse((estimate, rank, lead)));
        if is_helpful {
            self.helpful.push(Reverse((estimate, rank, lead)));
        }
        let group = *(self.group_numbers.entry((estimate, is_helpful))).or_insert_with(|| {
            self.groups.push(Vec::new());
            self.groups.len() - 1
        });
        self.groups[group].push(lead);
    }

    /// May give a lead that another order has given before.
    fn next(&mut self, random: &mut Rng) -> Option<usize> {
        self.turn += 1;
        let best = |heap: &mut BinaryHeap<_>| heap.pop().map(|Reverse((_, _, lead))| lead);
        let special = match self.turn % 8 {
            0 => None,
            4 if !self.groups.is_empty() => {
                let group = random.usize(..self.groups.len());
                let group = &mut self.groups[group];
                (!group.is_empty()).then(|| group.swap_remove(random.usize(..group.len())))
            }
            _ => best(&mut self.helpful),
        };
        special.or_else(|| best(&mut self.all))
    }
}

pub(super) struct Finder<'a> {
    board: &'a Board,
    gait: Gait,
    walker: Walker<'a>,
    outlook: Outlook<'a>,
    random: Rng,
    memory_bytes: usize,
    pub position_count: usize,
}

/// What one attempt keeps.
#[derive(Default)]
struct Attempt {
    positions: Vec<Position>,
    leads: Vec<Lead>,
    agenda: Agenda,
    /// A number for each world with its players' regions.
    places: Interner,
    /// For each place, the gems that were left on each earlier visit.
    visits: Vec<Vec<Gems>>,
    state_bytes: usize,
}

impl Attempt {
    fn memory_bytes(&self) -> usize {
        const BYTES_A_LEAD: usize = size_of::<Lead>() + 64;
        self.leads.capacity() * BYTES_A_LEAD + self.places.memory_bytes() + self.state_bytes
    }

    /// Whether the place has not been visited before with these gems left, or fewer.
    fn is_new(&mut self, state: &State, regions: &[(Spot, usize)], gems: &Gems) -> bool {
        let place = self.places.number_of(&(&state.changes, regions)) as usize;
        self.visits
            .resize(self.visits.len().max(place + 1), Vec::new());
        let earlier = &mut self.visits[place];
        let is_new = !earlier.iter().any(|left| left.is_within(gems));
        if is_new {
            earlier.retain(|left| !gems.is_within(left));
            earlier.push(gems.clone());
            self.state_bytes += 8 * state.changes.len() + gems.memory_bytes() * 2 + 256;
        }
        is_new
    }
}

impl<'a> Finder<'a> {
    pub fn new(board: &'a Board, seed: u64, memory_bytes: usize) -> Self {
        Self {
            board,
            gait: if board.player_count() == 1 {
                Gait::Alone
            } else {
                Gait::Together
            },
            walker: Walker::new(board),
            outlook: Outlook::new(board),
            random: Rng::with_seed(seed),
            memory_bytes,
            position_count: 0,
        }
    }

    /// Makes attempts, each `growth` times as long as the last. It stops once it has worked more
    /// than a rival needed for an answer, and tells them when it has one.
    pub fn run(&mut self, growth: f64, meter: &mut Meter, rival_work: &AtomicU64) -> Found {
        let mut allowance = FIRST_ATTEMPT_WORK as f64;
        while !meter.is_spent() && meter.spent <= rival_work.load(Ordering::Relaxed) {
            let until = meter.spent.saturating_add(allowance as Work);
            let may_go_on = |spent: Work| spent <= until.min(rival_work.load(Ordering::Relaxed));
            match self.attempt(meter, may_go_on) {
                Found::Nothing => allowance *= growth,
                answer => {
                    rival_work.fetch_min(meter.spent, Ordering::Relaxed);
                    return answer;
                }
            }
        }
        Found::Nothing
    }

    fn attempt(&mut self, meter: &mut Meter, may_go_on: impl Fn(Work) -> bool) -> Found {
        let board = self.board;
        let mut attempt = Attempt::default();
        let mut trace = Trace::default();
        let mut position = Position {
            came_by: None,
            state: board.start.clone(),
            gems: Gems::all_of(board),
        };
        loop {
            if let Some(won) = self.expand(&mut attempt, position, meter) {
                return self
                    .moves_to(&attempt, &won, meter)
                    .map_or(Found::Nothing, Found::Solution);
            }
            if meter.is_spent()
                || !may_go_on(meter.spent)
                || attempt.memory_bytes() > self.memory_bytes
            {
                return Found::Nothing;
            }
            let index = loop {
                let Some(index) = attempt.agenda.next(&mut self.random) else {
                    let is_proof = self.gait == Gait::Alone && !self.walker.is_cut_short;
                    return Found::Exhausted { is_proof };
                };
                if !std::mem::replace(&mut attempt.leads[index].is_taken, true) {
                    break index;
                }
            };
            let lead = &attempt.leads[index];
            let before = &attempt.positions[lead.position];
            position = Position {
                came_by: Some(index),
                state: before.state.clone(),
                gems: before.gems.clone(),
            };
            position.state.players[lead.player] = board.cell(lead.walk_to);
            trace.cells = vec![board.cell(lead.walk_to)];
            if let Some(step) = &lead.then {
                board.puzzle.play(&mut position.state, step, &mut trace);
            }
            for &cell in &trace.cells {
                position.gems.take_from(&board.squares[board.spot(cell)]);
            }
        }
    }

    /// Adds the position and its leads, unless it is known or hopeless. Gives it back if it wins.
    fn expand(
        &mut self,
        attempt: &mut Attempt,
        mut position: Position,
        meter: &mut Meter,
    ) -> Option<Position> {
        let board = self.board;
        let is_won = |position: &Position| {
            position.gems.count() == 0 && board.puzzle.is_won(&position.state)
        };
        if position.came_by.is_some() && is_won(&position) {
            return Some(position);
        }
        self.position_count += 1;
        self.walker.look_at(&position.state, meter);
        // Each lead with the length of its walk, and the spot whose being helpful makes it so.
        let mut leads = Vec::new();
        let mut regions = Vec::new();
        for player in 0..board.player_count() {
            regions.push(self.roam(
                &mut position,
                attempt.positions.len(),
                player,
                &mut leads,
                meter,
            ));
        }
        let Position { state, gems, .. } = &position;
        if !attempt.is_new(state, &regions, gems) {
            return None;
        }
        let events = self.outlook.look(state, &self.walker.tiles, gems, meter)?;
        let is_astray = |&&cell: &&_| !self.walker.is_goal(board.spot(cell));
        let gems_left = gems.count();
        let astray = if gems_left == 0 {
            state.players.iter().filter(is_astray).count()
        } else {
            board.player_count()
        };
        let estimate = 2 * gems_left + events + astray;
        meter.add(8 * leads.len());
        for (lead, length, spots) in leads {
            let is_goal = lead.then.is_none() && self.walker.is_goal(lead.walk_to);
            let is_helpful = if is_goal {
                gems_left == 0
            } else {
                spots.iter().all(|&spot| self.outlook.is_helpful(spot))
            };
            let rank = if is_goal && is_helpful {
                0
            } else {
                length + self.random.u32(..16)
            };
            attempt
                .agenda
                .add(attempt.leads.len(), estimate, rank, is_helpful);
            attempt.leads.push(lead);
        }
        attempt.positions.push(position);
        None
    }

    /// Collects the gems of one player's region and lists the leads out of it. Returns what tells
    /// the region from others.
    fn roam(
        &mut self,
        position: &mut Position,
        number: usize,
        player: usize,
        leads: &mut Vec<(Lead, u32, [Spot; 2])>,
        meter: &mut Meter,
    ) -> (Spot, usize) {
        let board = self.board;
        let lead = |walk_to, then| Lead {
            position: number,
            player,
            walk_to,
            then,
            is_taken: false,
        };
        let walker = &mut self.walker;
        walker.walk(
            &position.state,
            (player, self.gait),
            meter,
            |_| false,
            |exit| {
                let entered = board.spot(exit.trace.cells[0]);
                leads.push((
                    lead(exit.from, Some(exit.step.clone())),
                    exit.length,
                    [entered, entered],
                ));
            },
        );
        let start = walker.reached[0];
        let region = walker.round_trips(meter);
        // The first spot is the start, whose gem can be had only by leaving and coming back.
        for &spot in &region[1..] {
            position.gems.take_from(&board.squares[spot]);
        }
        let may_step_aside = self.gait == Gait::Together;
        for &spot in &walker.reached[1..] {
            let length = walker.visit(spot).map_or(0, |visit| visit.length);
            let has_gem = !walker.leads_back(spot) && position.gems.lies_on(&board.squares[spot]);
            if has_gem || walker.is_goal(spot) || may_step_aside && length == 1 {
                leads.push((lead(spot, None), length, [spot, spot]));
            }
        }
        if may_step_aside && walker.is_goal(start) {
            return (start, 0);
        }
        (region.iter().copied().min().unwrap_or(start), region.len())
    }

    /// Plays the way to a position move by move, with the rounds that collect each region's gems.
    fn moves_to(&mut self, attempt: &Attempt, won: &Position, meter: &Meter) -> Option<Vec<Move>> {
        let board = self.board;
        let mut leads = Vec::new();
        let mut came_by = won.came_by;
        while let Some(lead) = came_by.map(|index| &attempt.leads[index]) {
            leads.push(lead);
            came_by = attempt.positions[lead.position].came_by;
        }
        let meter = &mut meter.without_limit();
        let walker = &mut self.walker;
        let mut route = Route::new(board);
        for lead in leads.into_iter().rev() {
            let position = &attempt.positions[lead.position];
            for player in 0..board.player_count() {
                let mover = (player, self.gait);
                walker.look_at(&route.state, meter);
                walker.walk(&route.state, mover, meter, |_| false, |_| {});
                let region = walker.round_trips(meter);
                let is_due = |&spot: &Spot| !position.gems.lies_on(&board.squares[spot]);
                let due: foldhash::HashSet<Spot> =
                    region[1..].iter().copied().filter(is_due).collect();
                while route.walk_to_gem(walker, mover, |spot| due.contains(&spot), meter) {}
                if self.gait == Gait::Together {
                    route.walk_to(walker, mover, region[0], meter);
                }
            }
            route.walk_to(walker, (lead.player, self.gait), lead.walk_to, meter);
            route.play_all(lead.then.as_slice(), meter);
        }
        route.into_solution()
    }
}
