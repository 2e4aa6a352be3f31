//! Turns the solution of an easier level into one of a harder level with no more moves, which saves
//! the proof a search.

use std::hash::BuildHasher;

use foldhash::HashSet;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::board::{Board, Gems, Spot};
use super::effort::Meter;
use super::route::Route;
use super::walker::{Gait, Walker};
use crate::level::playback::Move;
use crate::level::playback::moves::{Bodies, Trace};

/// The orders of the moves multiply with each player, and all would be tried if none wins.
const MOST_DETOURS: usize = 50_000;

/// Moves of one player: a single one that changes something, or a walk to a gem at the farthest.
pub(super) struct Leg {
    moves: Vec<Move>,
    /// Where it ends, if it is a walk.
    walk_to: Option<Spot>,
}

/// The players may pass through each other.
pub(super) fn legs_of(board: &Board, moves: &[Move]) -> Vec<Leg> {
    let mut legs: Vec<Leg> = Vec::new();
    let (mut state, mut gems) = (board.start.clone(), Gems::all_of(board));
    let mut trace = Trace::default();
    let mut walking = None;
    for step in moves {
        let before = state.changes.clone();
        (board.puzzle).play_as(Bodies::Ghosts, &mut state, step, &mut trace);
        let count = gems.count();
        for &cell in &trace.cells {
            gems.take_from(&board.squares[board.spot(cell)]);
        }
        let is_walk = state.changes == before;
        let walk_to = is_walk.then(|| board.spot(state.players[step.player]));
        match legs.last_mut() {
            Some(leg) if is_walk && walking == Some(step.player) => {
                leg.moves.push(step.clone());
                leg.walk_to = walk_to;
            }
            _ => legs.push(Leg {
                moves: vec![step.clone()],
                walk_to,
            }),
        }
        walking = (is_walk && gems.count() == count).then_some(step.player);
    }
    legs
}

/// The legs as a solution of this board. A walk goes around apertures and the other players
/// wherever that is no longer.
pub(super) fn rerouted(board: &Board, legs: &[Leg], meter: &mut Meter) -> Option<Vec<Move>> {
    let mut walker = Walker::new(board);
    let mut route = Route::new(board);
    for leg in legs {
        let mut other = route.continued();
        let mover = (leg.moves[0].player, Gait::Alone);
        let is_as_short = (leg.walk_to)
            .is_some_and(|spot| other.walk_to(&mut walker, mover, spot, meter))
            && other.moves.len() == leg.moves.len();
        let moves = if is_as_short {
            &other.moves
        } else {
            &leg.moves
        };
        if !route.play_all(moves, meter) {
            return None;
        }
    }
    route.into_solution()
}

/// A moment in the search for an order of the moves.
#[derive(Clone)]
struct Moment<'a> {
    /// With only the latest moves.
    route: Route<'a>,
    earlier_count: usize,
    /// How many moves of each part have been made. A part is what one player was to do.
    made: Vec<usize>,
    /// Two players have taken over each other's parts.
    is_swapped: bool,
}

/// The moves as a solution of the real board. Each player's part keeps its order, but where one is
/// in the way of another, they take turns differently or take over each other's parts.
pub(super) fn interleaved(board: &Board, moves: &[Move], meter: &mut Meter) -> Option<Vec<Move>> {
    let mut parts: Vec<Vec<usize>> = vec![Vec::new(); board.player_count()];
    for (index, step) in moves.iter().enumerate() {
        parts[step.player].push(index);
    }
    let mut trace = Trace::default();
    let mut play = |moment: &mut Moment, index: usize, is_swapped: bool| {
        let mut step = moves[index].clone();
        moment.made[step.player] += 1;
        step.player ^= usize::from(is_swapped);
        moment.route.play(&step, &mut trace)
    };
    let most_seen = moves.len() * parts.len() + MOST_DETOURS;
    let mut seen = HashSet::default();
    let mut waiting = vec![Moment {
        route: Route::new(board),
        earlier_count: 0,
        made: vec![0; parts.len()],
        is_swapped: false,
    }];
    let mut order: Vec<Move> = Vec::new();
    while let Some(mut moment) = waiting.pop().filter(|_| seen.len() <= most_seen) {
        order.truncate(moment.earlier_count);
        order.append(&mut moment.route.moves);
        moment.earlier_count = order.len();
        if moment.route.is_won {
            return Some(order);
        }
        let mut next: Vec<&[usize]> = (parts.iter().zip(&moment.made))
            .map(|(part, &made)| &part[made..])
            .filter(|rest| !rest.is_empty())
            .collect();
        next.sort_unstable();
        for rest in next.into_iter().rev() {
            meter.add(50);
            let mut then = moment.clone();
            let mut is_played = play(&mut then, rest[0], moment.is_swapped);
            // Instead of being walked through, the other goes on ahead and is stood in for.
            if !is_played && parts.len() == 2 && rest.len() > 1 {
                then = moment.clone();
                then.is_swapped = !moment.is_swapped;
                is_played = play(&mut then, rest[1], !moment.is_swapped)
                    && play(&mut then, rest[0], moment.is_swapped);
            }
            let key = (&then.made, then.is_swapped, &then.route.state);
            if is_played && seen.insert(Xxh3DefaultBuilder.hash_one(key)) {
                waiting.push(then);
            }
        }
    }
    None
}
