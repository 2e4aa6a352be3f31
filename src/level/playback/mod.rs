//! Playing a level by Trowel's rules, for the playtest and the solver alike. The game's own are not
//! published.

mod moves;
mod ranges;
mod replay;
mod switches;

pub mod lockouts;
pub mod needless;
pub mod rating;
pub mod session;
pub mod solver;

use std::sync::OnceLock;

pub use self::moves::Outcome;
use self::ranges::RangeIndex;
pub use self::replay::Replay;
use self::switches::Switches;
pub use super::model::Move;
use super::model::rules::Win;
use super::model::tiles::{self, Tile};
use super::model::wiring::{Effect, Group, Trigger};
use super::model::{Area, Cell, Level, MAX_SIDE, Player, Region};

/// What is known about a cell or a player besides its tile.
#[derive(Clone, Copy)]
enum Fact {
    Tile,
    /// Where the floating field from this cell now is.
    Field,
    /// Whether this switch, which an action may replace, can be pressed.
    Ready,
    /// Which switch was pressed last, in the group whose first switch is on this cell.
    Pressed,
    /// How many keys of each colour a player holds, ten bits each.
    Keys,
}

const FACT_BITS: u32 = 3;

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
    (index as u32) << FACT_BITS | fact as u32
}

#[inline]
fn is_about(key: u32, fact: Fact) -> bool {
    key % (1 << FACT_BITS) == fact as u32
}

#[inline]
fn cell_of(key: u32) -> Cell {
    cell_at((key >> FACT_BITS) as i32)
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

    /// Like `clone_from`, which when derived allocates anew.
    fn reset_to(&mut self, other: &Self) {
        self.players.clone_from(&other.players);
        self.changes.clone_from(&other.changes);
    }

    fn changed(&self, fact: Fact) -> impl Iterator<Item = (Cell, i32)> {
        self.changes
            .iter()
            .filter(move |change| is_about(change.0, fact))
            .map(|&(key, value)| (cell_of(key), value))
    }
}

/// A level made ready for play.
pub struct Puzzle {
    level: Level,
    switches: Switches,
    ranges: RangeIndex,
    /// The cells that a `replace` aims at.
    replaced: Region,
    /// Where the floating fields that some action names start.
    fields: Vec<Cell>,
    /// The map, and wherever a field can be moved to.
    bounds: Area,
    has_choices: bool,
    gem_count: OnceLock<usize>,
}

impl Puzzle {
    pub fn new(level: Level) -> Self {
        let mut fields = Vec::new();
        let mut replaced = Region::default();
        let mut bounds = level.map.area();
        let mut has_choices = false;
        for (_, trigger) in level.triggers_in(Area::LIMIT) {
            for effect in trigger.actions.iter().map(|action| &action.effect) {
                has_choices |= matches!(effect, Effect::Teleport { .. })
                    && effect.target().is_some_and(|area| area.first != area.last);
                if let Effect::Move { field, to } = *effect {
                    fields.extend(level.field(field));
                    bounds = bounds.union(Area::of_cell(Area::LIMIT.nearest(to)));
                }
                if let Effect::Replace { at, .. } = *effect {
                    replaced.insert(at);
                }
            }
        }
        Self {
            switches: Switches::new(&level, &replaced),
            ranges: RangeIndex::default(),
            level,
            replaced,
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

    /// Whether a move that ends like this wins.
    fn is_won(&self, state: &State) -> bool {
        let win = self.level.rules.win;
        let is_on_goal = |&cell: &Cell| self.tile(state, cell) == tiles::GOAL;
        let has_arrived = if win == Win::GemsAndOne {
            state.players.iter().any(is_on_goal)
        } else {
            state.players.iter().all(is_on_goal)
        };
        has_arrived && (win == Win::All || self.gems_left(state) == 0)
    }

    /// The level as it looks at this moment, without its players.
    pub fn scene(&self, state: &State) -> Level {
        let mut level = self.level.clone();
        for (cell, id) in state.changed(Fact::Tile) {
            level.map.set(cell, Tile::Id(id), &mut Vec::new());
        }
        for (cell, number, is_ready) in self.switches.changed(state) {
            let trigger = level.data.get(cell).map(|trigger| Trigger {
                group: Group::Switch { number, is_ready },
                ..trigger
            });
            level.data.set(cell, trigger, &mut Vec::new());
        }
        level.players.clear();
        level
    }

    /// A moment of `earlier` for this puzzle, which is that one after edits. A cell that was
    /// painted shows its new tile.
    fn adopt(&self, earlier: &Self, state: &mut State) {
        state.changes.retain(|&(key, _)| {
            let cell = cell_of(key);
            is_about(key, Fact::Keys)
                || is_about(key, Fact::Pressed)
                || self.initial_tile(cell) == earlier.initial_tile(cell)
        });
        self.switches.adopt(&earlier.switches, state);
    }
}
