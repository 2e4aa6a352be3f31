//! Finds the colliders near a place without looking at the rest.
//!
//! There is a grid for each height and width that are powers of two. An entity is filed once, by
//! its top left corner, in the finest grid whose cells are as large as it is. It can then reach
//! only into the next cell to the right and the next below.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use glam::{DVec2, I64Vec2};

use super::Entity;
use super::collision::{Bounds, Collider};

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

/// All that a query needs to know of an entity, so that it need look nowhere else.
pub(super) struct Filed {
    pub entity: Entity,
    pub bounds: Bounds,
    pub collider: Collider,
}

struct Grid {
    cells_per_pixel: DVec2,
    /// Nothing in it has been wider or higher than this.
    largest: DVec2,
    /// None is empty.
    cells: HashMap<Cell, Vec<Filed>>,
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
            largest: DVec2::ZERO,
            cells: HashMap::default(),
        }
    }

    fn cell_at(&self, point: DVec2) -> Cell {
        (point * self.cells_per_pixel).floor().as_i64vec2()
    }

    /// Costs the cells in the area or those that are taken, whichever are fewer.
    fn visit_overlapping(&self, area: Bounds, visit: &mut impl FnMut(&Filed)) {
        let mut look_into = |all: &[Filed]| {
            for filed in all.iter().filter(|filed| filed.bounds.overlaps(area)) {
                visit(filed);
            }
        };
        let first = self.cell_at(area.min.as_dvec2() - self.largest);
        let last = self.cell_at(area.max.as_dvec2());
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
    /// For an entity that counts as near every place.
    pub fn put_anywhere(&mut self, entity: Entity) {
        self.remove(entity);
        self.anywhere.insert(entity);
    }

    pub fn put(&mut self, new: Filed) {
        let entity = new.entity;
        let (min, max) = (new.bounds.min.as_dvec2(), new.bounds.max.as_dvec2());
        if !min.is_finite() || !max.is_finite() {
            return self.put_anywhere(entity);
        }
        let size = max - min;
        let powers = [size.x, size.y].map(|side| side.max(SMALLEST_CELL).log2().ceil() as i32);
        if let Some(place) = self.places.get(&entity)
            && let Some(grid) = self.grids.get_mut(&powers)
            && (place.grid, place.cell) == (powers, grid.cell_at(min))
            && let Some(filed) = grid.cells.get_mut(&place.cell)
        {
            filed[place.index] = new;
            grid.largest = grid.largest.max(size);
            return;
        }
        self.remove(entity);
        let grid = (self.grids.entry(powers)).or_insert_with(|| Grid::new(powers));
        grid.largest = grid.largest.max(size);
        let cell = grid.cell_at(min);
        // Most cells hold only one.
        let filed = (grid.cells.entry(cell)).or_insert_with(|| Vec::with_capacity(1));
        let place = Place {
            grid: powers,
            cell,
            index: filed.len(),
        };
        filed.push(new);
        self.places.insert(entity, place);
    }

    pub fn remove(&mut self, entity: Entity) {
        self.anywhere.remove(&entity);
        if let Some(place) = self.places.remove(&entity)
            && let Some(grid) = self.grids.get_mut(&place.grid)
            && let Some(filed) = grid.cells.get_mut(&place.cell)
        {
            filed.swap_remove(place.index);
            if let Some(moved) = filed.get(place.index) {
                self.places.insert(moved.entity, place);
            } else if filed.is_empty() {
                grid.cells.remove(&place.cell);
            }
            if grid.cells.is_empty() {
                self.grids.remove(&place.grid);
            }
        }
    }

    /// Goes through those that overlap `area`, in no order, except for [`Self::anywhere`].
    pub fn visit_overlapping(&self, area: Bounds, mut visit: impl FnMut(&Filed)) {
        for grid in self.grids.values() {
            grid.visit_overlapping(area, &mut visit);
        }
    }

    pub fn anywhere(&self) -> impl Iterator<Item = Entity> {
        self.anywhere.iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::{Bounds, Entity, Filed, Nearby};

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
                Some(placed) => nearby.put(Filed {
                    entity: Entity(index as i64),
                    bounds: placed,
                    collider: Default::default(),
                }),
                None => nearby.remove(Entity(index as i64)),
            }
            let overlaps = |entity: &Entity| {
                all[entity.0 as usize].is_some_and(|placed| placed.overlaps(area))
            };
            let mut found: Vec<Entity> = nearby.anywhere().collect();
            nearby.visit_overlapping(area, |filed| found.push(filed.entity));
            found.sort();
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
