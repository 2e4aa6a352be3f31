//! Playing a level by Trowel's rules, for the playtest and the solver alike. The game's own are not
//! published.

mod moves;

pub mod rating;
pub mod session;
pub mod solver;

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::Serialize;

pub use self::moves::Outcome;
use super::model::sides::Direction;
use super::model::tiles::{self, Tile};
use super::model::wiring::{Effect, Group, Trigger};
use super::model::{Area, Cell, Level, MAX_SIDE, Player};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// An index into `players`.
    pub player: usize,
    pub direction: Direction,
    /// Where the player lands, for each teleport on the way that leaves a choice.
    pub picks: Vec<Cell>,
}

/// What is known about a cell or a player besides its tile.
#[derive(Clone, Copy)]
enum Fact {
    Tile,
    /// Where the floating field from this cell now is.
    Field,
    /// Whether this switch can be pressed.
    Ready,
    /// How many keys of each colour a player holds, ten bits each.
    Keys,
}

/// A floating field that has been overwritten.
const GONE: i32 = -1;

/// A moment of play, as its differences from the level. Equal moments are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub players: Vec<Cell>,
    /// What has changed in the level, sorted by [`key`].
    changes: Vec<(u32, i32)>,
}

/// The cell must be one that a layer can hold.
#[inline]
fn index_of(cell: Cell) -> i32 {
    cell.y * MAX_SIDE + cell.x
}

fn cell_at(index: i32) -> Cell {
    Cell::new(index % MAX_SIDE, index / MAX_SIDE)
}

#[inline]
fn key(fact: Fact, index: i32) -> u32 {
    (index as u32) << 2 | fact as u32
}

impl State {
    #[inline]
    fn get(&self, key: u32) -> Option<i32> {
        self.changes
            .binary_search_by_key(&key, |change| change.0)
            .ok()
            .map(|at| self.changes[at].1)
    }

    fn set(&mut self, key: u32, value: i32, initial: i32) {
        match self.changes.binary_search_by_key(&key, |change| change.0) {
            Ok(at) if value == initial => drop(self.changes.remove(at)),
            Ok(at) => self.changes[at].1 = value,
            Err(_) if value == initial => {}
            Err(at) => self.changes.insert(at, (key, value)),
        }
    }

    fn changed(&self, fact: Fact) -> impl Iterator<Item = (Cell, i32)> {
        self.changes
            .iter()
            .filter(move |change| change.0 & 3 == fact as u32)
            .map(|&(key, value)| (cell_at((key >> 2) as i32), value))
    }
}

/// A level made ready for play.
pub struct Puzzle {
    level: Level,
    /// The cells of the switches of each group.
    groups: HashMap<i32, Vec<Cell>>,
    /// Where the floating fields that some action names start.
    fields: Vec<Cell>,
    /// The map, and wherever a field can be moved to.
    bounds: Area,
    has_choices: bool,
    gem_count: OnceLock<usize>,
}

impl Puzzle {
    pub fn new(level: Level) -> Self {
        let (mut groups, mut fields, mut bounds, mut has_choices) = (
            HashMap::<_, Vec<_>>::new(),
            Vec::new(),
            level.map.area(),
            false,
        );
        for (cell, trigger) in level.triggers_in(Area::LIMIT) {
            if let Group::Switch { number, .. } = trigger.group {
                groups.entry(number).or_default().push(cell);
            }
            for effect in trigger.actions.iter().map(|action| &action.effect) {
                has_choices |= matches!(effect, Effect::Teleport { .. })
                    && effect.target().is_some_and(|area| area.first != area.last);
                if let Effect::Move { field, to } = *effect {
                    fields.extend(level.field(field));
                    bounds = bounds.union(Area::of_cell(Area::LIMIT.nearest(to)));
                }
            }
        }
        Self {
            level,
            groups,
            fields,
            bounds,
            has_choices,
            gem_count: OnceLock::new(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn start(&self) -> State {
        State {
            players: self.level.players.iter().map(Player::cell).collect(),
            changes: Vec::new(),
        }
    }

    #[inline]
    fn initial_tile(&self, cell: Cell) -> i32 {
        match self.level.map.codes(cell.y as usize).get(cell.x as usize) {
            Some(&code) if i32::from(code) < tiles::PLAIN_CODES => code.into(),
            Some(_) => self.level.map.get(cell).top(),
            None => tiles::NOTHING,
        }
    }

    #[inline]
    pub fn tile(&self, state: &State, cell: Cell) -> i32 {
        match Area::LIMIT.contains(cell) {
            true => state
                .get(key(Fact::Tile, index_of(cell)))
                .unwrap_or_else(|| self.initial_tile(cell)),
            false => tiles::NOTHING,
        }
    }

    fn initial_keys(&self, player: usize) -> i32 {
        self.level.players[player]
            .key()
            .map_or(0, |colour| 1 << (10 * colour))
    }

    /// How many red, green and blue keys a player holds.
    pub fn keys(&self, state: &State, player: usize) -> [i32; 3] {
        let packed = state
            .get(key(Fact::Keys, player as i32))
            .unwrap_or_else(|| self.initial_keys(player));
        [0, 10, 20].map(|shift| packed >> shift & 1023)
    }

    pub(crate) fn gems_left(&self, state: &State) -> usize {
        let in_row = |y| memchr::memchr_iter(tiles::GEM as u8, self.level.map.codes(y)).count();
        let at_first = *self
            .gem_count
            .get_or_init(|| (0..self.level.map.height()).map(in_row).sum());
        let change = |(cell, now): (Cell, i32)| {
            isize::from(now == tiles::GEM) - isize::from(self.initial_tile(cell) == tiles::GEM)
        };
        at_first.saturating_add_signed(state.changed(Fact::Tile).map(change).sum())
    }

    /// The level as it looks at this moment, without its players.
    pub fn scene(&self, state: &State) -> Level {
        let mut level = self.level.clone();
        for (cell, id) in state.changed(Fact::Tile) {
            level.map.set(cell, Tile::Id(id), &mut Vec::new());
        }
        for (cell, is_ready) in state.changed(Fact::Ready) {
            if let Some(
                trigger @ Trigger {
                    group: Group::Switch { number, .. },
                    ..
                },
            ) = level.data.get(cell)
            {
                level.data.set(
                    cell,
                    Some(Trigger {
                        group: Group::Switch {
                            number,
                            is_ready: is_ready != 0,
                        },
                        ..trigger
                    }),
                    &mut Vec::new(),
                );
            }
        }
        level.players.clear();
        level
    }

    /// A moment of `earlier` for this puzzle, which is that one after edits. A cell that was
    /// painted shows its new tile.
    fn adopt(&self, earlier: &Self, state: &mut State) {
        state.changes.retain(|&(key, _)| {
            let cell = cell_at((key >> 2) as i32);
            key & 3 == Fact::Keys as u32 || self.initial_tile(cell) == earlier.initial_tile(cell)
        });
    }
}
