//! What the actions on a range do, and to which cells. A wide range costs what it holds of its own
//! kind of tile, not its area.

use std::sync::OnceLock;

use super::{Puzzle, cell_at, index_of};
use crate::level::model::rules::{RotateConveyors, RotateTroughs, Rules};
use crate::level::model::sides::{CONVEYORS, TROUGHS};
use crate::level::model::tiles::{HOLOGRAM_OFF, HOLOGRAM_ON};
use crate::level::model::wiring::{Effect, RangeKind};
use crate::level::model::{Area, Cell};

/// A range of up to this many cells is gone through cell by cell, which spares a large map the
/// index.
const MOST_CELLS_OF_A_NARROW_RANGE: usize = 64;

/// For each kind, the indices of the cells that can ever hold such a tile, in order.
#[derive(Default)]
pub(super) struct RangeIndex([OnceLock<Vec<i32>>; 3]);

impl RangeKind {
    /// What a range of this kind makes of a tile.
    pub(in crate::level) fn changed(self, id: i32, rules: Rules) -> i32 {
        let conveyor_quarters = match rules.rotate_c {
            RotateConveyors::Reverse => 2,
            RotateConveyors::Clockwise => 1,
        };
        let trough_quarters = match rules.rotate_t {
            RotateTroughs::Clockwise => 1,
            RotateTroughs::Anticlockwise => 3,
        };
        match self {
            Self::Conveyors => CONVEYORS.turned(id, |way| way.turned(conveyor_quarters)),
            Self::Troughs => TROUGHS.turned(id, |way| way.turned(trough_quarters)),
            Self::Holograms if id == HOLOGRAM_ON => HOLOGRAM_OFF,
            Self::Holograms if id == HOLOGRAM_OFF => HOLOGRAM_ON,
            Self::Holograms => id,
        }
    }
}

impl Puzzle {
    /// The cells of `area` that hold a tile of this kind, or that an action can give one.
    pub(super) fn cells_in_range(&self, kind: RangeKind, area: Area) -> Vec<Cell> {
        self.first_cells_in_range(kind, area, usize::MAX)
    }

    pub(in crate::level) fn has_cells_in_range(&self, kind: RangeKind, area: Area) -> bool {
        !self.first_cells_in_range(kind, area, 1).is_empty()
    }

    fn first_cells_in_range(&self, kind: RangeKind, area: Area, most: usize) -> Vec<Cell> {
        let area = area.intersection(self.level.map.area());
        if area.rows().len() * area.columns().len() <= MOST_CELLS_OF_A_NARROW_RANGE {
            let is_of_the_kind = |id| kind.changed(id, self.level.rules) != id;
            let is_indexed = |cell| {
                self.range_index(kind)
                    .binary_search(&index_of(cell))
                    .is_ok()
            };
            let may_hold_one = |&cell: &Cell| {
                is_of_the_kind(self.initial_tile(cell))
                    || self.replaced.contains(cell) && is_indexed(cell)
            };
            return area.cells().filter(may_hold_one).take(most).collect();
        }
        let mut cells = Vec::new();
        let mut rest = self.range_index(kind);
        let mut from = area.first;
        while cells.len() < most {
            rest = &rest[rest.partition_point(|&index| index < index_of(from))..];
            match rest.first().map(|&index| cell_at(index)) {
                Some(cell) if area.contains(cell) => {
                    cells.push(cell);
                    from = cell.offset(1, 0);
                }
                Some(cell) if cell.y <= area.last.y => {
                    from = Cell::new(area.first.x, cell.y + i32::from(cell.x > area.last.x));
                }
                _ => break,
            }
        }
        cells
    }

    fn range_index(&self, kind: RangeKind) -> &[i32] {
        self.ranges.0[kind as usize].get_or_init(|| {
            let level = &self.level;
            let is_of_the_kind = |id: &i32| kind.changed(*id, level.rules) != *id;
            let painted = (0..=HOLOGRAM_OFF)
                .filter(is_of_the_kind)
                .flat_map(|id| level.cells_with(id));
            let made = level.effects().filter_map(|effect| match effect {
                Effect::Replace { id, at, .. } if is_of_the_kind(id) && level.map.has(*at) => {
                    Some(*at)
                }
                _ => None,
            });
            let mut indices: Vec<i32> = painted.chain(made).map(index_of).collect();
            indices.sort_unstable();
            indices.dedup();
            indices
        })
    }
}
