//! Directions, and the tiles that have one: conveyors, troughs and holobeams.

use serde::{Deserialize, Serialize};

use super::{Cell, Layer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// A set of directions, a bit each.
pub type Sides = u8;

const U: Sides = 1;
const R: Sides = 2;
const D: Sides = 4;
const L: Sides = 8;

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[inline]
    pub fn side(self) -> Sides {
        1 << self as u8
    }

    #[inline]
    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        self.turned(2)
    }

    #[inline]
    pub fn step(self, from: Cell) -> Cell {
        let (right, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize];
        from.offset(right, down)
    }

    /// If the two are neighbours.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|direction| direction.step(from) == to)
    }

    /// The first of these sides.
    pub fn among(sides: Sides) -> Option<Self> {
        Self::ALL.get(sides.trailing_zeros() as usize).copied()
    }
}

/// Tiles with consecutive IDs that differ only in which way they point or join.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Family {
    first: i32,
    sides: &'static [Sides],
}

pub(crate) const CONVEYORS: Family = Family {
    first: 4,
    sides: &[U, R, D, L],
};
pub(crate) const TROUGHS: Family = Family {
    first: 12,
    sides: &[U | D, L | R, U | R, D | R, D | L, U | L],
};
pub(crate) const INNER_BEAMS: Family = Family {
    first: 2,
    sides: &[
        L | D,
        U | D | L,
        U | L,
        U | L | R,
        U | R,
        U | D | R,
        D | R,
        L | R | D,
    ],
};
pub(crate) const OUTER_BEAMS: Family = Family {
    first: 10,
    sides: &[U | R, D | R, D | L, U | L],
};

impl Family {
    pub fn of(layer: Layer, id: i32) -> Option<Self> {
        let families = if layer == Layer::Map {
            [CONVEYORS, TROUGHS]
        } else {
            [INNER_BEAMS, OUTER_BEAMS]
        };
        families
            .into_iter()
            .find(|family| family.sides_of(id).is_some())
    }

    #[inline]
    pub(crate) fn sides_of(self, id: i32) -> Option<Sides> {
        self.sides
            .get(id.wrapping_sub(self.first) as usize)
            .copied()
    }

    /// The member that has these sides and the fewest others.
    pub fn with(self, sides: Sides) -> Option<i32> {
        let fitting = self
            .sides
            .iter()
            .zip(self.first..)
            .filter(|(joined, _)| *joined & sides == sides);
        fitting
            .min_by_key(|(joined, _)| joined.count_ones())
            .map(|(_, id)| id)
    }

    /// The member whose sides are those of `id`, each changed by `turn`. Any other ID stays.
    pub fn turned(self, id: i32, turn: impl Fn(Direction) -> Direction) -> i32 {
        let turned = |sides: Sides| {
            Direction::ALL
                .into_iter()
                .filter(|direction| sides & direction.side() != 0)
                .map(|direction| turn(direction).side())
                .sum()
        };
        self.sides_of(id)
            .and_then(|sides| self.with(turned(sides)))
            .unwrap_or(id)
    }
}

impl super::Level {
    /// The tile for `cell` of a stroke that comes from `before` and goes on to `after`: a conveyor
    /// along it, or a trough or a holobeam that joins them. At an end of the stroke it joins a
    /// neighbour that is open towards it.
    pub(crate) fn path_tile(
        &self,
        layer: Layer,
        id: i32,
        [before, after]: [Option<Cell>; 2],
        cell: Cell,
    ) -> i32 {
        let [back, on] = [before, after].map(|other| Direction::between(cell, other?));
        let Some(family) = Family::of(layer, id) else {
            return id;
        };
        if family == CONVEYORS {
            return on
                .or(back.map(Direction::opposite))
                .and_then(|way| family.with(way.side()))
                .unwrap_or(id);
        }
        let is_open_to_it = |way: &Direction| {
            let neighbour = self.layer(layer).get(way.step(cell)).top();
            let sides = Family::of(layer, neighbour)
                .filter(|family| *family != CONVEYORS)
                .and_then(|family| family.sides_of(neighbour));
            sides.is_some_and(|sides| sides & way.opposite().side() != 0)
        };
        let mut sides: Sides = back
            .into_iter()
            .chain(on)
            .fold(0, |sides, way| sides | way.side());
        let straight_on = Direction::among(sides).map(Direction::opposite);
        let most = if family == TROUGHS { 2 } else { 3 };
        for way in straight_on
            .into_iter()
            .chain(Direction::ALL)
            .filter(is_open_to_it)
        {
            sides |= if sides.count_ones() < most {
                way.side()
            } else {
                0
            };
        }
        if sides.count_ones() == 1 {
            sides |= Direction::among(sides).map_or(0, |way| way.opposite().side());
        }
        // The outer holobeam has only corners.
        family
            .with(sides)
            .or(INNER_BEAMS.with(sides))
            .filter(|_| sides != 0)
            .unwrap_or(id)
    }
}
