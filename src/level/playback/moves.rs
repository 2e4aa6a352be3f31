//! One move, step by step.

use std::collections::HashSet;
use std::hash::BuildHasher;

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::switches::Switch;
use super::{Fact, GONE, Move, Puzzle, State, cell_at, index_of, key};
use crate::level::model::rules::{Apertures, Holograms, Keys, Rules, Troughs, Void};
use crate::level::model::sides::{CONVEYORS, Direction, TROUGHS};
use crate::level::model::tiles::{
    APERTURES, BUTTON, DEATH, DOORS, FLOATING, FLOOR, GEM, HOLOGRAM_OFF, HOLOGRAM_ON, KEYS, NOTHING,
};
use crate::level::model::wiring::{Effect, Group, RangeKind};
use crate::level::model::{Area, Cell};

/// Switches can be wired as a counter that rides on for longer than anyone would wait.
const MAX_FORCED_STEPS: usize = 1_000_000;
/// Ways through the teleports of one move.
const MAX_PICKS_TRIED: usize = 100_000;
/// Most rides are shorter than this, and a loop is caught just as well on a later round.
const STEPS_BEFORE_LOOKING_FOR_LOOPS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It is no move, and nothing has changed.
    Blocked,
    Played,
    Won,
    /// Holds the Fluent key of the cause.
    Lost(&'static str),
    /// A teleport offers these cells, and the move has no pick for it. The state is unusable.
    Choose(Vec<Cell>),
    /// Past [`MAX_FORCED_STEPS`], so nothing is known.
    Endless,
}

impl Outcome {
    /// The move was made, and every player lives.
    pub(super) fn is_survived(&self) -> bool {
        matches!(self, Self::Played | Self::Won)
    }
}

/// What else a move tells.
#[derive(Default)]
pub struct Trace {
    /// The cells that the player came to, in order.
    pub cells: Vec<Cell>,
    /// An unknown or malformed action was passed over.
    pub has_skipped: bool,
}

/// Whether players stand in one another's way. They always do, but the solver finds a lower bound
/// by supposing that they do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bodies {
    Solid,
    Ghosts,
}

/// Tries moves without changing the state that they are tried in.
#[derive(Default)]
pub(super) struct Trial {
    state: State,
    pub trace: Trace,
}

impl Trial {
    /// Shows `visit` each way in which a step that is not blocked can end, in the order of the
    /// picks. `visit` returns whether to go on, and so does this.
    pub fn each_ending(
        &mut self,
        puzzle: &Puzzle,
        from: &State,
        (player, direction): (usize, Direction),
        bodies: Bodies,
        mut visit: impl FnMut(&Move, Outcome, &State, &Trace) -> bool,
    ) -> bool {
        let mut next = Some(Move::new(player, direction));
        let mut waiting = Vec::new();
        let mut tried = 0;
        while let Some(attempt) = next.take().or_else(|| waiting.pop()) {
            self.state.reset_to(from);
            tried += 1;
            match puzzle.play_as(bodies, &mut self.state, &attempt, &mut self.trace) {
                Outcome::Blocked => {}
                Outcome::Choose(cells) if tried + waiting.len() + cells.len() < MAX_PICKS_TRIED => {
                    waiting.extend(cells.into_iter().rev().map(|cell| Move {
                        picks: [&attempt.picks[..], &[cell]].concat(),
                        ..attempt
                    }));
                }
                outcome => {
                    if !visit(&attempt, outcome, &self.state, &self.trace) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// The same for every player in turn, and each direction.
    pub fn each_move(
        &mut self,
        puzzle: &Puzzle,
        from: &State,
        mut visit: impl FnMut(&Move, Outcome, &State, &Trace) -> bool,
    ) -> bool {
        (0..from.players.len())
            .flat_map(|player| Direction::ALL.map(|way| (player, way)))
            .all(|step| self.each_ending(puzzle, from, step, Bodies::Solid, &mut visit))
    }
}

struct Turn<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    bodies: Bodies,
    state: &'a mut State,
    player: usize,
    picks: &'a [Cell],
    trace: &'a mut Trace,
}

impl Puzzle {
    pub(super) fn play(&self, state: &mut State, attempt: &Move, trace: &mut Trace) -> Outcome {
        self.play_as(Bodies::Solid, state, attempt, trace)
    }

    pub(super) fn play_as(
        &self,
        bodies: Bodies,
        state: &mut State,
        Move {
            player,
            direction,
            picks,
        }: &Move,
        trace: &mut Trace,
    ) -> Outcome {
        trace.cells.clear();
        let mut turn = Turn {
            puzzle: self,
            rules: self.level.rules,
            bodies,
            state,
            player: *player,
            picks,
            trace,
        };
        turn.run(*direction).unwrap_or_else(|ending| ending)
    }

    pub fn is_void(&self, id: i32) -> bool {
        match id {
            HOLOGRAM_OFF => self.level.rules.holograms == Holograms::OnIsFloor,
            _ if id == *APERTURES.end() => self.level.rules.apertures == Apertures::TwoVisits,
            _ => !(FLOOR..=*DOORS.end()).contains(&id),
        }
    }
}

impl Turn<'_> {
    #[inline]
    fn tile(&self, cell: Cell) -> i32 {
        self.puzzle.tile(self.state, cell)
    }

    fn set_tile(&mut self, cell: Cell, id: i32) {
        self.state.set(
            key(Fact::Tile, index_of(cell)),
            id,
            self.puzzle.initial_tile(cell),
        );
    }

    fn here(&self) -> Cell {
        self.state.players[self.player]
    }

    fn run(&mut self, mut direction: Direction) -> Result<Outcome, Outcome> {
        let mut seen = None;
        for step in 0.. {
            let from = self.here();
            let to = direction.step(self.here());
            let tiles = [from, to].map(|cell| self.tile(cell));
            if self.is_blocked(tiles, to, direction) {
                if step == 0 {
                    return Ok(Outcome::Blocked);
                }
                break;
            }
            self.go(to, tiles)?;
            let has_teleported = self.act(to)?;
            let mut own_tile = NOTHING;
            for (player, &cell) in self.state.players.iter().enumerate() {
                match self.tile(cell) {
                    DEATH => return Err(Outcome::Lost("level-lost-death")),
                    id if self.puzzle.is_void(id) => return Err(Outcome::Lost("level-lost-fall")),
                    id if player == self.player => own_tile = id,
                    _ => {}
                }
            }
            let came_by = direction.opposite().side();
            let slides =
                self.rules.troughs == Troughs::Slide && !has_teleported && self.here() == to;
            let other_end = TROUGHS
                .sides_of(own_tile)
                .filter(|sides| slides && sides & came_by != 0)
                .map(|sides| sides & !came_by);
            let Some(forced) = CONVEYORS
                .sides_of(own_tile)
                .or(other_end)
                .and_then(Direction::among)
            else {
                break;
            };
            direction = forced;
            if step == MAX_FORCED_STEPS {
                return Err(Outcome::Endless);
            }
            // Where a ride offers choices, each extra round would multiply them.
            if (step >= STEPS_BEFORE_LOOKING_FOR_LOOPS || self.puzzle.has_choices)
                && !seen
                    .get_or_insert_with(HashSet::new)
                    .insert(Xxh3DefaultBuilder.hash_one((&*self.state, direction)))
            {
                return Err(Outcome::Lost("level-lost-loop"));
            }
        }
        Ok(if self.puzzle.is_won(self.state) {
            Outcome::Won
        } else {
            Outcome::Played
        })
    }

    fn is_solid(&self, id: i32, cell: Cell) -> bool {
        id == HOLOGRAM_ON && self.rules.holograms == Holograms::OnBlocks
            || match self.bodies {
                Bodies::Solid => self.state.players.contains(&cell),
                Bodies::Ghosts => self.here() == cell,
            }
    }

    fn is_blocked(&self, [left, entered]: [i32; 2], to: Cell, direction: Direction) -> bool {
        let is_closed = |id, way: Direction| {
            TROUGHS
                .sides_of(id)
                .is_some_and(|sides| sides & way.side() == 0)
        };
        let is_locked = DOORS.contains(&entered)
            && self.puzzle.keys(self.state, self.player)[(entered - DOORS.start()) as usize] == 0;
        self.puzzle.is_void(entered) && self.rules.void == Void::Blocks
            || self.is_solid(entered, to)
            || is_locked
            || is_closed(left, direction)
            || is_closed(entered, direction.opposite())
    }

    /// Leaves the player's cell, whose tile is `left`, and arrives at `to`, whose tile is
    /// `entered`.
    fn go(&mut self, to: Cell, [left, entered]: [i32; 2]) -> Result<(), Outcome> {
        if APERTURES.contains(&left) && self.rules.apertures != Apertures::Floor {
            self.set_tile(
                self.here(),
                if left == *APERTURES.end() {
                    NOTHING
                } else {
                    left + 1
                },
            );
        }
        self.state.players[self.player] = to;
        self.trace.cells.push(to);
        let can_take_key =
            || self.rules.keys == Keys::Many || self.puzzle.keys(self.state, self.player) == [0; 3];
        match entered {
            DEATH => return Err(Outcome::Lost("level-lost-death")),
            GEM => {}
            _ if KEYS.contains(&entered) && can_take_key() => {
                self.add_key(entered - KEYS.start(), 1);
            }
            _ if DOORS.contains(&entered) => self.add_key(entered - DOORS.start(), -1),
            _ => return Ok(()),
        }
        self.set_tile(to, FLOOR);
        Ok(())
    }

    fn add_key(&mut self, colour: i32, count: i32) {
        let mut keys = self.puzzle.keys(self.state, self.player);
        keys[colour as usize] = (keys[colour as usize] + count).min(1023);
        self.state.set(
            key(Fact::Keys, self.player as i32),
            keys[0] | keys[1] << 10 | keys[2] << 20,
            self.puzzle.initial_keys(self.player),
        );
    }

    /// Returns whether the player was teleported.
    #[inline]
    fn act(&mut self, cell: Cell) -> Result<bool, Outcome> {
        let data = &self.puzzle.level.data;
        let Some(Some(trigger)) = data.spilled_at(cell) else {
            return Ok(false);
        };
        if let Group::Switch { number, is_ready } = trigger.group
            && self.tile(cell) == BUTTON
        {
            let switch = Switch {
                cell,
                number,
                is_ready_at_first: is_ready,
            };
            if !self.puzzle.is_ready(self.state, switch) {
                return Ok(false);
            }
            self.puzzle.press(self.state, switch);
        }
        let mut has_teleported = false;
        for effect in trigger.actions.iter().map(|action| &action.effect) {
            match (effect, effect.target()) {
                (&Effect::Move { field, to }, _) => {
                    if let Some(home) = self.puzzle.level.field(field) {
                        self.move_field(home, to);
                    }
                }
                (Effect::Teleport { .. }, Some(area)) => has_teleported |= self.teleport(area)?,
                (&Effect::Range { kind, .. }, Some(area)) => self.change_range(kind, area),
                (&Effect::Replace { only_if, id, at }, _) => self.replace(at, only_if, id),
                _ => self.trace.has_skipped = true,
            }
        }
        Ok(has_teleported)
    }

    fn field_place(&self, home: Cell) -> i32 {
        self.state
            .get(key(Fact::Field, index_of(home)))
            .unwrap_or(index_of(home))
    }

    fn move_field(&mut self, home: Cell, to: Cell) {
        let place = self.field_place(home);
        if place != GONE && Area::LIMIT.contains(to) && self.tile(to) == NOTHING {
            self.set_tile(cell_at(place), NOTHING);
            self.set_tile(to, FLOATING);
            self.state.set(
                key(Fact::Field, index_of(home)),
                index_of(to),
                index_of(home),
            );
            self.trace
                .cells
                .extend((self.here() == cell_at(place)).then_some(to));
            for standing in self
                .state
                .players
                .iter_mut()
                .filter(|standing| **standing == cell_at(place))
            {
                *standing = to;
            }
        }
    }

    fn teleport(&mut self, area: Area) -> Result<bool, Outcome> {
        let is_free = |&cell: &Cell| {
            let id = self.tile(cell);
            !self.puzzle.is_void(id) && !DOORS.contains(&id) && !self.is_solid(id, cell)
        };
        let free: Vec<Cell> = area
            .intersection(self.puzzle.bounds)
            .cells()
            .filter(is_free)
            .collect();
        let to = match (&free[..], self.picks.split_first()) {
            ([], _) => return Ok(false),
            (&[only], _) => only,
            (_, Some((&pick, rest))) if free.contains(&pick) => {
                self.picks = rest;
                pick
            }
            _ => return Err(Outcome::Choose(free)),
        };
        self.go(to, [self.here(), to].map(|cell| self.tile(cell)))
            .map(|()| true)
    }

    fn change_range(&mut self, kind: RangeKind, area: Area) {
        let puzzle = self.puzzle;
        for cell in puzzle.cells_in_range(kind, area) {
            let id = self.tile(cell);
            let changed = kind.changed(id, self.rules);
            if changed != id {
                self.set_tile(cell, changed);
            }
        }
    }

    fn replace(&mut self, at: Cell, only_if: Option<i32>, id: i32) {
        if self.puzzle.level.map.has(at) && only_if.is_none_or(|wanted| wanted == self.tile(at)) {
            if let Some(&home) = self
                .puzzle
                .fields
                .iter()
                .find(|&&home| self.field_place(home) == index_of(at))
            {
                self.state
                    .set(key(Fact::Field, index_of(home)), GONE, index_of(home));
            }
            self.set_tile(at, id);
        }
    }
}
