//! Moves that are being put together on a board, and played as they are added.

use super::board::{Board, Gems, Spot};
use super::effort::Meter;
use super::walker::{Gait, WORK_OF_A_MOVE, Walker};
use crate::level::model::tiles::GOAL;
use crate::level::playback::moves::Trace;
use crate::level::playback::{Move, Outcome, State};

#[derive(Clone)]
pub(super) struct Route<'a> {
    board: &'a Board,
    pub state: State,
    pub gems: Gems,
    pub moves: Vec<Move>,
    /// Moves that are added after the win are left out.
    pub is_won: bool,
}

impl<'a> Route<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            board,
            state: board.start.clone(),
            gems: Gems::all_of(board),
            moves: Vec::new(),
            is_won: false,
        }
    }

    /// The same moment, without the moves that led to it.
    pub fn continued(&self) -> Self {
        Self {
            state: self.state.clone(),
            gems: self.gems.clone(),
            moves: Vec::new(),
            ..*self
        }
    }

    pub fn spot_of(&self, player: usize) -> Spot {
        self.board.spot(self.state.players[player])
    }

    pub fn into_solution(self) -> Option<Vec<Move>> {
        self.is_won.then_some(self.moves)
    }

    /// Returns whether the move could be made and was survived. If not, the route is of no use.
    pub fn play(&mut self, step: &Move, trace: &mut Trace) -> bool {
        if self.is_won {
            return true;
        }
        let outcome = self.board.puzzle.play(&mut self.state, step, trace);
        if !outcome.is_survived() {
            return false;
        }
        for &cell in &trace.cells {
            self.gems
                .take_from(&self.board.squares[self.board.spot(cell)]);
        }
        self.is_won = outcome == Outcome::Won && self.gems.count() == 0;
        self.moves.push(step.clone());
        true
    }

    pub fn play_all(&mut self, moves: &[Move], meter: &mut Meter) -> bool {
        meter.add(2 * WORK_OF_A_MOVE * moves.len());
        let mut trace = Trace::default();
        moves.iter().all(|step| self.play(step, &mut trace))
    }

    /// Returns whether the player got there by walking.
    pub fn walk_to(
        &mut self,
        walker: &mut Walker,
        mover: (usize, Gait),
        target: Spot,
        meter: &mut Meter,
    ) -> bool {
        walker.look_at(&self.state, meter);
        let found = walker.walk(&self.state, mover, meter, |spot| spot == target, |_| {});
        found.is_some() && self.play_all(&walker.moves_to(target), meter)
    }

    /// Makes at least one move, by the shortest walk whose last move ends on `target`. That move
    /// may be any, such as one that opens a door.
    pub fn go_onto(
        &mut self,
        walker: &mut Walker,
        mover: (usize, Gait),
        target: Spot,
        meter: &mut Meter,
    ) -> bool {
        let (board, start) = (self.board, self.spot_of(mover.0));
        let last = std::cell::OnceCell::new();
        walker.look_at(&self.state, meter);
        let is_enough = |spot| spot == target && spot != start || last.get().is_some();
        walker.walk(&self.state, mover, meter, is_enough, |exit| {
            if board.spot(exit.state.players[mover.0]) == target {
                last.get_or_init(|| (exit.from, exit.step.clone()));
            }
        });
        let moves = match last.into_inner() {
            _ if target != start && walker.visit(target).is_some() => walker.moves_to(target),
            Some((from, step)) => [walker.moves_to(from), vec![step]].concat(),
            None => return false,
        };
        self.play_all(&moves, meter)
    }

    /// Walks to the nearest gem on a spot that `is_wanted`. Returns whether one was collected.
    pub fn walk_to_gem(
        &mut self,
        walker: &mut Walker,
        mover: (usize, Gait),
        is_wanted: impl Fn(Spot) -> bool,
        meter: &mut Meter,
    ) -> bool {
        let (board, start) = (self.board, self.spot_of(mover.0));
        let has_gem = |spot: Spot| {
            spot != start && self.gems.lies_on(&board.squares[spot]) && is_wanted(spot)
        };
        walker.look_at(&self.state, meter);
        let found = walker.walk(&self.state, mover, meter, has_gem, |_| {});
        found.is_some_and(|spot| {
            self.play_all(&walker.moves_to(spot), meter) && !self.gems.lies_on(&board.squares[spot])
        })
    }
}

/// Goes to the nearest gem until none is left and then to a goal, over any buttons in the way. Where
/// that wins it has cost one pass, however many switches it pressed.
pub(super) fn straight_ahead(board: &Board, meter: &mut Meter) -> Option<Vec<Move>> {
    let mut walker = Walker::new(board);
    let mut route = Route::new(board);
    for player in 0..board.player_count() {
        let mover = (player, Gait::Heedless);
        while route.walk_to_gem(&mut walker, mover, |_| true, meter) && !meter.is_spent() {}
        walker.look_at(&route.state, meter);
        let tiles = walker.tiles.clone();
        let is_goal = |spot: Spot| i32::from(tiles[spot]) == GOAL;
        let goal = walker.walk(&route.state, mover, meter, is_goal, |_| {})?;
        route.play_all(&walker.moves_to(goal), meter);
    }
    route.into_solution()
}
