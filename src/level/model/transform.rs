//! Moving, flipping and turning, with every coordinate and direction carried along.

use serde::{Deserialize, Serialize};

use super::sides::{Direction, Family};
use super::tiles::Tile;
use super::wiring::Effect;
use super::{Area, Cell, Layer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transform {
    /// What becomes of a step to the right, and of a step down.
    axes: [Direction; 2],
    offset: Cell,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    pub const IDENTITY: Self = Self::with_axes(Direction::Right, Direction::Down);
    pub const FLIP_ACROSS: Self = Self::with_axes(Direction::Left, Direction::Down);
    pub const FLIP_DOWN: Self = Self::with_axes(Direction::Right, Direction::Up);
    pub const CLOCKWISE: Self = Self::with_axes(Direction::Down, Direction::Left);
    pub const ANTICLOCKWISE: Self = Self::with_axes(Direction::Up, Direction::Right);

    const fn with_axes(right: Direction, down: Direction) -> Self {
        Self {
            axes: [right, down],
            offset: Cell::new(0, 0),
        }
    }

    pub fn shifted(self, right: i32, down: i32) -> Self {
        Self {
            offset: self.offset.offset(right, down),
            ..self
        }
    }

    /// Shifted so that `area` ends up with this top left corner.
    pub fn placing(self, area: Area, corner: Cell) -> Self {
        let first = self.area(area).first;
        self.shifted(corner.x - first.x, corner.y - first.y)
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            axes: self.axes.map(|axis| next.direction(axis)),
            offset: next.cell(self.offset),
        }
    }

    pub fn inverse(self) -> Self {
        let source_of = |wanted| {
            Direction::ALL
                .into_iter()
                .find(|&way| self.direction(way) == wanted)
                .unwrap_or(wanted)
        };
        let turned_back = Self::with_axes(source_of(Direction::Right), source_of(Direction::Down));
        Self::IDENTITY
            .shifted(-self.offset.x, -self.offset.y)
            .then(turned_back)
    }

    /// Where it puts the cell (0, 0), if it neither turns nor flips.
    pub(crate) fn as_shift(self) -> Option<Cell> {
        (self.axes == Self::IDENTITY.axes).then_some(self.offset)
    }

    /// Whether it is a flip or a turn that leads no further than any within a level can. One from
    /// the clipboard may be anything.
    pub(crate) fn is_sound(self) -> bool {
        let reach = -4 * super::MAX_SIDE..=4 * super::MAX_SIDE;
        [1, 3]
            .map(|quarters| self.axes[0].turned(quarters))
            .contains(&self.axes[1])
            && reach.contains(&self.offset.x)
            && reach.contains(&self.offset.y)
    }

    pub fn is_mirroring(self) -> bool {
        self.axes[0].turned(1) != self.axes[1]
    }

    #[inline]
    pub fn cell(self, cell: Cell) -> Cell {
        let [across, down] = self.axes.map(|axis| axis.step(Cell::new(0, 0)));
        let along = |across: i32, down: i32| {
            cell.x
                .saturating_mul(across)
                .saturating_add(cell.y.saturating_mul(down))
        };
        self.offset
            .offset(along(across.x, down.x), along(across.y, down.y))
    }

    pub fn area(self, area: Area) -> Area {
        Area::between(self.cell(area.first), self.cell(area.last))
    }

    pub fn direction(self, direction: Direction) -> Direction {
        match direction {
            Direction::Right => self.axes[0],
            Direction::Down => self.axes[1],
            backwards => self.direction(backwards.opposite()).opposite(),
        }
    }

    pub fn id(self, layer: Layer, id: i32) -> i32 {
        Family::of(layer, id).map_or(id, |family| family.turned(id, |way| self.direction(way)))
    }

    pub fn tile(self, layer: Layer, tile: Tile) -> Tile {
        match tile {
            Tile::Id(id) => Tile::Id(self.id(layer, id)),
            Tile::Stack(ids) => Tile::Stack(ids.into_iter().map(|id| self.id(layer, id)).collect()),
            Tile::Null => Tile::Null,
            Tile::Outsized(outsized) => {
                let turned = |id: i64| i32::try_from(id).map_or(id, |id| self.id(layer, id).into());
                Tile::of_exact(outsized.exact.into_iter().map(turned), outsized.is_stack)
            }
        }
    }

    /// Makes an action follow its target.
    pub fn effect(self, effect: &mut Effect) {
        match effect {
            // A shift keeps the order of the corners. A flip or a turn goes by the last arm, which
            // puts the lesser first, as a game that loops from a to b needs.
            Effect::Range { a, b, .. } if self.as_shift().is_some() => {
                *a = self.cell(*a);
                *b = self.cell(*b);
            }
            // These two are map IDs, which may name a direction.
            Effect::Replace { only_if, id, at } => {
                *only_if = only_if.map(|id| self.id(Layer::Map, id));
                *id = self.id(Layer::Map, *id);
                *at = self.cell(*at);
            }
            other => {
                if let Some(target) = other.target() {
                    other.aim_at(self.area(target));
                }
            }
        }
    }
}
