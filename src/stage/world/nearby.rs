//! Finds the entities near a place without looking at the rest.
//!
//! There is a grid for each height and width that are powers of two. An entity is filed once, by
//! its top left corner, in the finest grid whose cells are as large as it is. It can then reach
//! only into the next cell to the right and the next below.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use glam::{DVec2, I64Vec2, Vec2};

use super::Entity;
use super::collision::Bounds;

/// In pixels. With smaller cells, a query would look into many that are empty.
const SMALLEST_CELL: f64 = 64.0;

/// Its cells are two to these powers wide and high.
type Powers = [i32; 2];
type Cell = I64Vec2;

#[derive(Clone, Copy)]
struct Place {
    grid: Powers,
    cell: Cell,
    /// Among the entities of the cell.
    index: usize,
}

struct Grid {
    cells_per_pixel: DVec2,
    /// None is empty.
    cells: HashMap<Cell, Vec<(Entity, Bounds)>>,
}

#[derive(Default)]
pub(super) struct Nearby {
    places: HashMap<Entity, Place>,
    /// None is empty.
    grids: BTreeMap<Powers, Grid>,
    /// Those that have no bounds, or none that a grid can hold.
    anywhere: BTreeSet<Entity>,
}

impl Grid {
    fn new(powers: Powers) -> Self {
        Self {
            cells_per_pixel: powers.map(|power| 0.5f64.powi(power)).into(),
            cells: HashMap::default(),
        }
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        (point.as_dvec2() * self.cells_per_pixel).floor().as_i64vec2()
    }

    /// Costs the cells in the area or those that are taken, whichever are fewer.
    fn find_overlapping(&self, area: Bounds, found: &mut Vec<Entity>) {
        let mut look_into = |filed: &[(Entity, Bounds)]| {
            let overlapping = filed.iter().filter(|(_, bounds)| bounds.overlaps(area));
            found.extend(overlapping.map(|(entity, _)| *entity));
        };
        let first = self.cell_at(area.min).saturating_sub(Cell::ONE);
        let last = self.cell_at(area.max);
        let size = (last.saturating_sub(first).as_dvec2() + 1.0).max(DVec2::ONE);
        if size.element_product() > self.cells.len() as f64 {
            for filed in self.cells.values() {
                look_into(filed);
            }
            return;
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                if let Some(filed) = self.cells.get(&Cell::new(x, y)) {
                    look_into(filed);
                }
            }
        }
    }
}

impl Nearby {
    /// An entity with no bounds counts as near every place.
    pub fn put(&mut self, entity: Entity, bounds: Option<Bounds>) {
        let Some(bounds) = bounds.filter(|area| area.min.is_finite() && area.max.is_finite())
        else {
            self.remove(entity);
            self.anywhere.insert(entity);
            return;
        };
        let size = bounds.max.as_dvec2() - bounds.min.as_dvec2();
        let powers = [size.x, size.y].map(|side| side.max(SMALLEST_CELL).log2().ceil() as i32);
        if let Some(place) = self.places.get(&entity)
            && let Some(grid) = self.grids.get_mut(&powers)
            && (place.grid, place.cell) == (powers, grid.cell_at(bounds.min))
            && let Some(filed) = grid.cells.get_mut(&place.cell)
        {
            filed[place.index].1 = bounds;
            return;
        }
        self.remove(entity);
        let grid = (self.grids.entry(powers)).or_insert_with(|| Grid::new(powers));
        let cell = grid.cell_at(bounds.min);
        let filed = grid.cells.entry(cell).or_default();
        let place = Place {
            grid: powers,
            cell,
            index: filed.len(),
        };
        filed.push((entity, bounds));
        self.places.insert(entity, place);
    }

    pub fn remove(&mut self, entity: Entity) {
        self.anywhere.remove(&entity);
        if let Some(place) = self.places.remove(&entity)
            && let Some(grid) = self.grids.get_mut(&place.grid)
            && let Some(filed) = grid.cells.get_mut(&place.cell)
        {
            filed.swap_remove(place.index);
            if let Some((moved, _)) = filed.get(place.index) {
                self.places.insert(*moved, place);
            } else if filed.is_empty() {
                grid.cells.remove(&place.cell);
            }
            if grid.cells.is_empty() {
                self.grids.remove(&place.grid);
            }
        }
    }

    /// All that overlap `area` or may be anywhere, in ascending number.
    pub fn around(&self, area: Bounds) -> Vec<Entity> {
        let mut found: Vec<Entity> = self.anywhere.iter().copied().collect();
        for grid in self.grids.values() {
            grid.find_overlapping(area, &mut found);
        }
        found.sort_unstable();
        found
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::{Bounds, Entity, Nearby};

    #[test]
    fn whatever_overlaps_an_area_is_found_after_any_moves() {
        let random = &mut fastrand::Rng::with_seed(1);
        let bounds = |random: &mut fastrand::Rng| {
            let mut number = |reach: f32| match random.u8(..60) {
                0 => [f32::NAN, f32::INFINITY, f32::MIN, 1e30, 0.0][random.usize(..5)],
                1..20 => random.i8(-4..4) as f32 * 32.0,
                _ => (random.f32() * 2.0 - 1.0).powi(3) * reach,
            };
            let corner = vec2(number(2000.0), number(2000.0));
            Bounds::between(corner, corner + vec2(number(300.0), number(300.0)))
        };
        let mut nearby = Nearby::default();
        let mut all = [None; 300];
        for _ in 0..3000 {
            let index = random.usize(..all.len());
            let placed = bounds(random);
            let area = bounds(random);
            all[index] = (random.u8(..9) > 0).then_some(placed);
            match all[index] {
                Some(placed) => nearby.put(Entity(index as i64), Some(placed)),
                None => nearby.remove(Entity(index as i64)),
            }
            let overlaps = |entity: &Entity| {
                all[entity.0 as usize].is_some_and(|placed| placed.overlaps(area))
            };
            let found = nearby.around(area);
            assert!(found.iter().all(|entity| all[entity.0 as usize].is_some()));
            assert!(
                found
                    .into_iter()
                    .filter(overlaps)
                    .eq((0..300).map(Entity).filter(overlaps)),
                "{area:?}"
            );
        }
    }
}
