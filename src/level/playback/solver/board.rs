//! A puzzle laid out for searching: its cells in one array, and all that each can ever become.
//!
//! A gem changes nothing about how a level plays, so the board's puzzle has floor in its place, and
//! the searches keep the gems that are left as a set. Only a gem that a `replace` aims at stays.

use foldhash::HashMap;

use crate::level::model::rules::{Apertures, Holograms, Void, Win};
use crate::level::model::sides::{CONVEYORS, Direction, Sides, TROUGHS};
use crate::level::model::tiles::{
    APERTURES, BUTTON, DEATH, DOORS, FLOATING, FLOOR, GEM, HOLOGRAM_ON, KEYS, NOTHING, Tile,
};
use crate::level::model::wiring::{Effect, Group, RangeKind};
use crate::level::model::{Area, Cell};
use crate::level::playback::switches::Switch;
use crate::level::playback::{Fact, GONE, Puzzle, State, cell_at, index_of, key};

/// An index into the board's squares.
pub(super) type Spot = usize;

pub(super) const ALL_SIDES: Sides = 0b1111;
/// What a square costs in the board and in the searches of both threads.
const BYTES_A_SQUARE: usize = 400;

/// Tile IDs, a bit each. An ID without a meaning counts as [`NOTHING`].
#[derive(Clone, Copy, Default)]
pub(super) struct Tiles(u32);

impl Tiles {
    fn add(&mut self, id: i32) {
        self.0 |= 1 << meaning_of(id);
    }

    pub fn has(self, id: i32) -> bool {
        self.0 >> id & 1 == 1
    }

    pub fn ids(self) -> impl Iterator<Item = i32> {
        members(self.0.into()).map(|id| id as i32)
    }
}

/// The positions of the bits that are set.
#[inline]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

pub(super) fn meaning_of(id: i32) -> i32 {
    if (NOTHING..=*DOORS.end()).contains(&id) {
        id
    } else {
        NOTHING
    }
}

#[derive(Clone, Default)]
pub(super) struct Square {
    /// As the level has it.
    pub tile: i32,
    pub may_be: Tiles,
    /// An index into the board's gems.
    pub gem: Option<u32>,
    /// An index into the board's wires.
    pub wire: Option<u32>,
    /// Indices into the board's patches: where a player may be taken from here without a step.
    pub jumps: Vec<u32>,
    /// An action can change it.
    pub is_wired_to: bool,
    /// A ride or a teleport can lead here, so a player who stands here can be in its way.
    pub is_arrival: bool,
    /// The sides towards which a ride from here may be halted.
    pub halting_sides: Sides,
    /// Those of them where a tile may halt it, and not only another player.
    pub walled_sides: Sides,
}

/// A cell that acts when it is entered.
pub(super) struct Wire {
    pub switch: Option<Switch>,
    /// Indices into the board's patches: the cells that it changes.
    pub changes: Vec<u32>,
    pub has_teleport: bool,
    pub has_unknown_action: bool,
}

pub(super) struct Board {
    pub puzzle: Puzzle,
    pub start: State,
    /// Two players who start on one cell can stay there together. No others ever share a cell.
    pub starts_overlapping: bool,
    /// With a margin of void on each side, so that every cell has four neighbours.
    width: usize,
    area: Area,
    pub squares: Vec<Square>,
    /// Those that have yet to be collected. There are none if the rules do not ask for them.
    pub gems: Vec<Spot>,
    pub wires: Vec<Wire>,
    /// Sets of cells. Actions with the same target share one.
    pub patches: Vec<Vec<Spot>>,
}

/// What tells one patch from another.
#[derive(PartialEq, Eq, Hash)]
enum PatchKey {
    Cell(Cell),
    Range(u8, Cell, Cell),
    Landing(Cell, Cell),
}

impl Board {
    /// `as_floor` are apertures that are taken never to wear. `None` if the board would not fit in
    /// the memory, or a player stands off it.
    pub fn new(
        real: &Puzzle,
        state: &State,
        as_floor: &[Cell],
        memory_bytes: usize,
    ) -> Option<Self> {
        let area = real.bounds.union(real.level.data.area());
        let [width, height] = area.size().map(|side| side as usize + 2);
        let is_on_it = |&cell: &Cell| area.contains(cell);
        if width * height * BYTES_A_SQUARE > memory_bytes || !state.players.iter().all(is_on_it) {
            return None;
        }
        let mut level = real.level.clone();
        let mut start = state.clone();
        let is_plain = |cell: &Cell| {
            !real.replaced.contains(*cell) && [GEM, FLOOR].contains(&real.tile(state, *cell))
        };
        let gems: Vec<Cell> = real.level.cells_with(GEM).filter(is_plain).collect();
        for &cell in gems.iter().chain(as_floor) {
            level.map.set(cell, Tile::Id(FLOOR), &mut Vec::new());
            start.set(key(Fact::Tile, index_of(cell)), FLOOR, FLOOR);
        }
        let start_cells: foldhash::HashSet<_> = state.players.iter().collect();
        let mut board = Self {
            starts_overlapping: start_cells.len() < state.players.len(),
            puzzle: Puzzle::new(level),
            start,
            width,
            area,
            squares: vec![Square::default(); width * height],
            gems: Vec::new(),
            wires: Vec::new(),
            patches: Vec::new(),
        };
        for cell in gems {
            if real.level.rules.win != Win::All && real.tile(state, cell) == GEM {
                board.add_gem(board.spot(cell));
            }
        }
        for spot in 0..board.squares.len() {
            let cell = board.cell(spot);
            let square = &mut board.squares[spot];
            square.tile = meaning_of(board.puzzle.tile(&State::default(), cell));
            square.may_be.add(board.puzzle.tile(&board.start, cell));
        }
        board.lay_wires(memory_bytes / 4 / size_of::<Spot>())?;
        board.add_wear();
        board.mark_rides();
        Some(board)
    }

    /// Makes a visit to this spot a condition of winning.
    pub fn add_gem(&mut self, spot: Spot) {
        self.squares[spot].gem = Some(self.gems.len() as u32);
        self.gems.push(spot);
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        (cell.y + 1) as usize * self.width + (cell.x + 1) as usize
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(
            (spot % self.width) as i32 - 1,
            (spot / self.width) as i32 - 1,
        )
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.area.contains(cell)
    }

    /// Every spot but those of the margin.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.area.cells().map(|cell| self.spot(cell))
    }

    /// In the order of [`Direction::ALL`]. The spot must not be in the margin.
    #[inline]
    pub fn around(&self, spot: Spot) -> [Spot; 4] {
        [spot - self.width, spot + 1, spot + self.width, spot - 1]
    }

    pub fn player_count(&self) -> usize {
        self.start.players.len()
    }

    pub fn wire_at(&self, spot: Spot) -> Option<&Wire> {
        self.squares[spot]
            .wire
            .map(|wire| &self.wires[wire as usize])
    }

    pub fn wears(&self, id: i32) -> bool {
        APERTURES.contains(&id) && self.puzzle.level.rules.apertures != Apertures::Floor
    }

    fn is_solid(&self, id: i32) -> bool {
        id == HOLOGRAM_ON && self.puzzle.level.rules.holograms == Holograms::OnBlocks
    }

    /// Whether no player can step onto this tile and live. Actions on a void cell may save one.
    pub fn is_barred(&self, id: i32, has_actions: bool) -> bool {
        let may_be_saved = has_actions && self.puzzle.level.rules.void == Void::Loses;
        id == DEATH || self.is_solid(id) || self.puzzle.is_void(id) && !may_be_saved
    }

    /// `None` if the actions reach more than `most_cells` between them.
    fn lay_wires(&mut self, most_cells: usize) -> Option<()> {
        let level = self.puzzle.level.clone();
        let mut known: HashMap<PatchKey, u32> = HashMap::default();
        let mut cell_count = 0;
        let mut ranges = Vec::new();
        // For each floating field's starting cell: where it is moved to, and from which cell.
        let mut moves = std::collections::BTreeMap::<Spot, Vec<(Spot, Spot)>>::new();
        for (cell, trigger) in level.triggers_in(Area::LIMIT) {
            let spot = self.spot(cell);
            let mut wire = Wire {
                switch: match trigger.group {
                    Group::Switch { number, is_ready } => Some(Switch {
                        cell,
                        number,
                        is_ready_at_first: is_ready,
                    }),
                    Group::Absent | Group::Button => None,
                },
                changes: Vec::new(),
                has_teleport: false,
                has_unknown_action: false,
            };
            for effect in trigger.actions.iter().map(|action| &action.effect) {
                let Some(area) = effect.target() else {
                    wire.has_unknown_action = true;
                    continue;
                };
                let patch_key = match *effect {
                    Effect::Teleport { .. } => PatchKey::Landing(area.first, area.last),
                    Effect::Range { kind, .. } => {
                        PatchKey::Range(kind as u8, area.first, area.last)
                    }
                    Effect::Replace { id, at, .. } if level.map.has(at) => {
                        let at_spot = self.spot(at);
                        self.squares[at_spot].may_be.add(id);
                        PatchKey::Cell(at)
                    }
                    Effect::Move { field, to } if self.has(to) => {
                        let Some(home) = level.field(field) else {
                            continue;
                        };
                        let targets = moves.entry(self.spot(home)).or_default();
                        targets.push((self.spot(to), spot));
                        PatchKey::Cell(to)
                    }
                    _ => continue,
                };
                let patch = *known.entry(patch_key).or_insert_with(|| {
                    let cells = match *effect {
                        Effect::Range { kind, .. } => {
                            ranges.push((kind, self.patches.len()));
                            self.puzzle.cells_in_range(kind, area)
                        }
                        _ => area.intersection(self.area).cells().collect(),
                    };
                    cell_count += cells.len();
                    self.add_patch(cells.into_iter().map(|cell| self.spot(cell)).collect())
                });
                if matches!(effect, Effect::Teleport { .. }) {
                    wire.has_teleport = true;
                    self.squares[spot].jumps.push(patch);
                } else {
                    wire.changes.push(patch);
                }
                if cell_count > most_cells {
                    return None;
                }
            }
            if !trigger.actions.is_empty() || wire.switch.is_some() {
                self.squares[spot].wire = Some(self.wires.len() as u32);
                self.wires.push(wire);
            }
        }
        for (patch_key, patch) in known {
            for &spot in &self.patches[patch as usize] {
                match patch_key {
                    PatchKey::Landing(..) => self.squares[spot].is_arrival = true,
                    PatchKey::Cell(_) | PatchKey::Range(..) => {
                        self.squares[spot].is_wired_to = true;
                    }
                }
            }
        }
        for (home, targets) in moves {
            self.add_field(home, &targets);
        }
        for (kind, patch) in ranges {
            self.add_turns(kind, patch);
        }
        Some(())
    }

    fn add_patch(&mut self, spots: Vec<Spot>) -> u32 {
        self.patches.push(spots);
        self.patches.len() as u32 - 1
    }

    /// `moves` are where the field is moved to, each with the cell whose action does it.
    fn add_field(&mut self, home: Spot, moves: &[(Spot, Spot)]) {
        let moved_to = self.start.get(key(Fact::Field, index_of(self.cell(home))));
        let now = moved_to.filter(|&place| place != GONE && self.has(cell_at(place)));
        let mut places: Vec<Spot> = moves.iter().map(|&(to, _)| to).collect();
        places.push(home);
        places.extend(now.map(|place| self.spot(cell_at(place))));
        places.sort_unstable();
        places.dedup();
        // A lone player is carried only by what they set off as they come onto the field.
        let may_carry = |&&(_, button): &&(Spot, Spot)| {
            self.player_count() > 1
                || places.binary_search(&button).is_ok()
                || self.wire_at(button).is_some_and(|wire| wire.has_teleport)
        };
        let carried_to = moves.iter().filter(may_carry).map(|&(to, _)| to).collect();
        let patch = self.add_patch(carried_to);
        for place in places {
            let square = &mut self.squares[place];
            square.may_be.add(FLOATING);
            square.may_be.add(NOTHING);
            square.is_wired_to = true;
            square.jumps.push(patch);
        }
    }

    fn add_turns(&mut self, kind: RangeKind, patch: usize) {
        let rules = self.puzzle.level.rules;
        for &spot in &self.patches[patch] {
            let may_be = &mut self.squares[spot].may_be;
            for mut id in may_be.ids() {
                for _ in 0..3 {
                    id = kind.changed(id, rules);
                    may_be.add(id);
                }
            }
        }
    }

    /// Adds what players make of tiles by walking over them.
    fn add_wear(&mut self) {
        for spot in 0..self.squares.len() {
            let mut may_be = self.squares[spot].may_be;
            for id in may_be.ids() {
                if self.wears(id) {
                    for worn in (id..=*APERTURES.end()).chain([NOTHING]) {
                        may_be.add(worn);
                    }
                } else if id == GEM || KEYS.contains(&id) || DOORS.contains(&id) {
                    may_be.add(FLOOR);
                }
            }
            self.squares[spot].may_be = may_be;
        }
    }

    fn mark_rides(&mut self) {
        let blocks_void = self.puzzle.level.rules.void == Void::Blocks;
        for spot in self.spots().collect::<Vec<_>>() {
            let sides = self.ride_sides(spot);
            for (direction, next) in Direction::ALL.into_iter().zip(self.around(spot)) {
                if sides & direction.side() == 0 {
                    continue;
                }
                let halts = |id: i32| {
                    let is_closed = |open: Sides| open & direction.opposite().side() == 0;
                    self.puzzle.is_void(id) && blocks_void
                        || self.is_solid(id)
                        || DOORS.contains(&id)
                        || TROUGHS.sides_of(id).is_some_and(is_closed)
                };
                let is_walled = self.squares[next].may_be.ids().any(halts);
                if is_walled {
                    self.squares[spot].walled_sides |= direction.side();
                }
                if self.player_count() > 1 || is_walled {
                    self.squares[spot].halting_sides |= direction.side();
                }
                self.squares[next].is_arrival = true;
            }
        }
        for player in 0..self.player_count() {
            let spot = self.spot(self.start.players[player]);
            self.squares[spot].halting_sides = ALL_SIDES;
        }
    }

    /// The sides towards which a player may be forced on from here.
    pub fn ride_sides(&self, spot: Spot) -> Sides {
        let ids = self.squares[spot].may_be.ids();
        ids.filter_map(|id| CONVEYORS.sides_of(id).or(TROUGHS.sides_of(id)))
            .fold(0, |all, sides| all | sides)
    }

    /// Whether what happens here can depend on what another player has done meanwhile. Keys, doors
    /// and apertures are not counted: they are told by their tiles, and are plain once used up.
    pub fn is_unsettled(&self, spot: Spot) -> bool {
        let varies = |next: Spot| self.squares[next].may_be.0.count_ones() > 1;
        let square = &self.squares[spot];
        square.is_wired_to
            || self.ride_sides(spot) != 0 && self.around(spot).into_iter().any(varies)
    }

    /// The apertures that can only ever help by being floor. Others may help by wearing away, as
    /// when a ride is halted by the hole.
    pub fn harmless_apertures(&self) -> Vec<Cell> {
        let is_harmless = |&spot: &Spot| {
            let square = &self.squares[spot];
            let id = self.puzzle.tile(&self.start, self.cell(spot));
            self.wears(id) && !self.puzzle.is_void(id) && !square.is_wired_to && !square.is_arrival
        };
        let spots = self.spots().filter(is_harmless);
        spots.map(|spot| self.cell(spot)).collect()
    }

    /// Whether the wire on this spot would act now, as far as its own flag goes.
    pub fn is_armed(&self, state: &State, spot: Spot, wire: &Wire) -> bool {
        let square = &self.squares[spot];
        let is_lasting_switch = square.tile == BUTTON && !square.is_wired_to;
        wire.switch
            .is_none_or(|switch| !is_lasting_switch || self.puzzle.is_ready(state, switch))
    }
}

/// The gems that are left, by their indices on the board.
#[derive(Clone)]
pub(super) struct Gems(Vec<u64>);

impl Gems {
    pub fn all_of(board: &Board) -> Self {
        let count = board.gems.len();
        let word = |first: usize| u64::MAX >> (first + 64).saturating_sub(count);
        Self((0..count).step_by(64).map(word).collect())
    }

    #[inline]
    pub fn lies_on(&self, square: &Square) -> bool {
        (square.gem).is_some_and(|gem| self.0[gem as usize / 64] >> (gem % 64) & 1 == 1)
    }

    /// Returns whether there was one.
    #[inline]
    pub fn take_from(&mut self, square: &Square) -> bool {
        let was_there = self.lies_on(square);
        if let Some(gem) = square.gem {
            self.0[gem as usize / 64] &= !(1 << (gem % 64));
        }
        was_there
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .all(|(ours, theirs)| ours & !theirs == 0)
    }
}
