//! Makes a solution shorter. It is cut into legs, each ending where something happens, and the legs
//! are left out, moved, reversed and handed to another player at random. A new order that the lower
//! bounds allow to be shorter is played, and kept if it still wins.

use fastrand::Rng;
use foldhash::HashMap;

use super::board::{Board, Spot};
use super::effort::Meter;
use super::outlook::{Distance, Distances};
use super::route::Route;
use super::walker::{Gait, Walker};
use crate::level::model::tiles::{DOORS, GEM, KEYS};
use crate::level::playback::Move;
use crate::level::playback::moves::Trace;

const MOST_LEGS_MOVED: usize = 6;

struct Leg<'a> {
    /// How things stand before it.
    before: Route<'a>,
    player: usize,
    moves: Vec<Move>,
    /// From where the last move is made, if what it sets off is not on the cell where it ends.
    last_from: Option<Spot>,
    end: Spot,
    has_gem: bool,
    is_event: bool,
}

/// An index into the legs, and the player who is to walk that leg.
type Turn = (usize, usize);

struct Shortener<'a> {
    board: &'a Board,
    walker: Walker<'a>,
    distances: Distances<'a>,
    /// By target.
    tables: HashMap<Spot, Vec<Distance>>,
    most_tables: usize,
    random: Rng,
    legs: Vec<Leg<'a>>,
}

/// `moves` must win on the board.
pub(super) fn shorten(
    board: &Board,
    mut moves: Vec<Move>,
    seed: u64,
    memory_bytes: usize,
    meter: &mut Meter,
) -> Vec<Move> {
    let mut shortener = Shortener {
        board,
        walker: Walker::new(board),
        distances: Distances::new(board),
        tables: HashMap::default(),
        most_tables: memory_bytes / 2 / (board.squares.len() * size_of::<Distance>()),
        random: Rng::with_seed(seed),
        legs: Vec::new(),
    };
    let mut failures = 0;
    let mut order = Vec::new();
    while !meter.is_spent() {
        if shortener.legs.is_empty() && !shortener.cut_into_legs(&moves, memory_bytes / 2, meter) {
            break;
        }
        failures += 1;
        if failures > 30 * shortener.legs.len().pow(2) {
            break;
        }
        let rerouted = shortener.propose(&mut order);
        if shortener.may_be_shorter(&order, rerouted, moves.len(), meter)
            && let Some(shorter) = shortener.play(&order, rerouted, moves.len(), meter)
        {
            moves = shorter;
            shortener.legs.clear();
            failures = 0;
        }
    }
    moves
}

impl<'a> Shortener<'a> {
    /// Returns whether they fit in the memory.
    fn cut_into_legs(&mut self, moves: &[Move], memory_bytes: usize, meter: &mut Meter) -> bool {
        let board = self.board;
        let mut route = Route::new(board);
        let mut before = route.continued();
        let mut trace = Trace::default();
        let mut bytes = 0;
        for (index, step) in moves.iter().enumerate() {
            let earlier = route.continued();
            route.play(step, &mut trace);
            let acts = |&cell: &_| {
                let id = board.puzzle.tile(&earlier.state, cell);
                let is_item = id == GEM || KEYS.contains(&id) || DOORS.contains(&id);
                is_item || board.wire_at(board.spot(cell)).is_some()
            };
            let has_gem = route.gems.count() < earlier.gems.count();
            let is_event =
                route.state.changes != earlier.state.changes && trace.cells.iter().any(acts);
            let is_last = moves
                .get(index + 1)
                .is_none_or(|next| next.player != step.player);
            meter.add(20 + route.state.changes.len() / 8);
            if has_gem || is_event || is_last {
                bytes += 8 * route.state.changes.len() + route.gems.memory_bytes();
                if bytes > memory_bytes || meter.is_spent() {
                    return false;
                }
                self.legs.push(Leg {
                    before: std::mem::replace(&mut before, route.continued()),
                    player: step.player,
                    moves: std::mem::take(&mut route.moves),
                    last_from: (is_event && trace.cells.len() > 1)
                        .then(|| earlier.spot_of(step.player)),
                    end: route.spot_of(step.player),
                    has_gem,
                    is_event,
                });
            }
        }
        true
    }

    /// Fills in a new order. Returns a leg that is to be walked anew although it starts as before.
    fn propose(&mut self, order: &mut Vec<Turn>) -> Option<usize> {
        let (legs, random) = (&self.legs, &mut self.random);
        let players = self.board.player_count();
        order.clear();
        order.extend(legs.iter().map(|leg| leg.player).enumerate());
        let [first, other] = [(); 2].map(|()| random.usize(..legs.len()));
        let most = if random.bool() { 1 } else { MOST_LEGS_MOVED };
        let end = legs.len().min(first + random.usize(1..=most));
        let stretch = first.min(other)..=first.max(other);
        match random.u8(..16) {
            0 => return Some(first),
            1 => drop(order.drain(first..end)),
            2 => order.retain(|&(leg, _)| leg != first && leg != other),
            3 => order.retain(|&(leg, _)| legs[leg].has_gem || !stretch.contains(&leg)),
            4 if players > 1 => {
                for (_, player) in &mut order[first..] {
                    *player = (*player + 1) % players;
                }
            }
            4..8 => order[stretch].reverse(),
            _ => {
                let mut moved: Vec<Turn> = order.drain(first..end).collect();
                if random.bool() {
                    moved.reverse();
                }
                if players > 1 && random.bool() {
                    let taker = random.usize(..players);
                    for turn in &mut moved {
                        turn.1 = taker;
                    }
                }
                let at = other.min(order.len());
                order.splice(at..at, moved);
            }
        }
        None
    }

    fn may_be_shorter(
        &mut self,
        order: &[Turn],
        rerouted: Option<usize>,
        length: usize,
        meter: &mut Meter,
    ) -> bool {
        let board = self.board;
        let mut spots: Vec<Spot> = board
            .start
            .players
            .iter()
            .map(|&cell| board.spot(cell))
            .collect();
        let mut gem_legs = self.legs.iter().filter(|leg| leg.has_gem).count();
        let mut least = 0;
        meter.add(8 + self.legs.len() / 2);
        for &(index, player) in order {
            let leg = &self.legs[index];
            gem_legs -= usize::from(leg.has_gem);
            let from = std::mem::replace(&mut spots[player], leg.end);
            if from == leg.before.spot_of(leg.player) && rerouted != Some(index) {
                least += leg.moves.len();
                continue;
            }
            let target = leg.last_from.unwrap_or(leg.end);
            if self.tables.len() >= self.most_tables {
                self.tables.clear();
            }
            let table = self
                .tables
                .entry(target)
                .or_insert_with(|| self.distances.to([target], meter));
            least += table[from] as usize + usize::from(leg.last_from.is_some());
        }
        gem_legs == 0 && least < length
    }

    /// The moves of the order, if they win and are fewer than `length`.
    fn play(
        &mut self,
        order: &[Turn],
        rerouted: Option<usize>,
        length: usize,
        meter: &mut Meter,
    ) -> Option<Vec<Move>> {
        let is_as_before = |&(at, &(index, player)): &(usize, &Turn)| {
            at == index && player == self.legs[index].player && rerouted != Some(index)
        };
        let kept = order.iter().enumerate().take_while(is_as_before).count();
        let kept_moves = || self.legs[..kept].iter().flat_map(|leg| &leg.moves);
        let most_moves = length - 1 - kept_moves().count().min(length - 1);
        let mut route = self.legs.get(kept)?.before.continued();
        let gait = if self.random.bool() {
            Gait::Alone
        } else {
            Gait::Wearing
        };
        for &(index, player) in &order[kept..] {
            let leg = &self.legs[index];
            let is_only_for_gem = leg.has_gem && !leg.is_event;
            let starts_as_before = route.spot_of(player) == leg.before.spot_of(leg.player);
            if starts_as_before && rerouted != Some(index) {
                let mut again = route.continued();
                let moves = leg.moves.iter().map(|step| Move {
                    player,
                    ..step.clone()
                });
                if again.play_all(&moves.collect::<Vec<_>>(), meter)
                    && (again.is_won || again.spot_of(player) == leg.end)
                {
                    route.moves.append(&mut again.moves);
                    again.moves = route.moves;
                    route = again;
                    continue;
                }
            }
            let is_done = match leg.last_from {
                _ if is_only_for_gem && !route.gems.lies_on(&self.board.squares[leg.end]) => true,
                Some(from) => {
                    let last = Move {
                        player,
                        ..leg.moves.last()?.clone()
                    };
                    route.walk_to(&mut self.walker, (player, gait), from, meter)
                        && route.play_all(&[last], meter)
                }
                None if route.spot_of(player) == leg.end && !leg.has_gem && !leg.is_event => true,
                None => route.go_onto(&mut self.walker, (player, gait), leg.end, meter),
            };
            if !is_done || route.moves.len() > most_moves {
                return None;
            }
        }
        let rest = route
            .into_solution()
            .filter(|rest| rest.len() <= most_moves)?;
        Some(kept_moves().cloned().chain(rest).collect())
    }
}
