//! Finds the entities near a place without looking at the rest.
//!
//! There is a grid for each height and width that are powers of two. An entity is filed once, by
//! its top left corner, in the finest grid whose cells are as large as it is. It can then reach
//! only into the next cell to the right and the next below.

use std::collections::{BTreeMap, BTreeSet};

use super::Entity;
use super::collision::Bounds;

/// In pixels. Smaller cells would only be changed more often.
const SMALLEST_CELL: f64 = 32.0;

/// Its cells are two to these powers high and wide.
type Grid = [i32; 2];
/// Row, then column.
type Cell = [i64; 2];

#[derive(Clone, Copy, PartialEq)]
struct Place {
    /// `None` for what may be anywhere.
    grid: Option<Grid>,
    cell: Cell,
}

#[derive(Default)]
pub(super) struct Nearby {
    places: BTreeMap<Entity, Place>,
    /// None is empty.
    grids: BTreeMap<Option<Grid>, BTreeSet<(Cell, Entity)>>,
}

fn cell_at(point: glam::Vec2, grid: Grid) -> Cell {
    [(point.y, grid[0]), (point.x, grid[1])]
        .map(|(along, power)| (f64::from(along) / 2f64.powi(power)).floor() as i64)
}

impl Nearby {
    /// An entity with no bounds counts as near every place.
    pub fn put(&mut self, entity: Entity, bounds: Option<Bounds>) {
        let finite = bounds.filter(|area| area.min.is_finite() && area.max.is_finite());
        let place = finite.map_or(
            Place {
                grid: None,
                cell: [0; 2],
            },
            |Bounds { min, max }| {
                let size = max.as_dvec2() - min.as_dvec2();
                let grid =
                    [size.y, size.x].map(|side| side.max(SMALLEST_CELL).log2().ceil() as i32);
                Place {
                    grid: Some(grid),
                    cell: cell_at(min, grid),
                }
            },
        );
        if self.places.get(&entity) != Some(&place) {
            self.remove(entity);
            self.places.insert(entity, place);
            self.grids
                .entry(place.grid)
                .or_default()
                .insert((place.cell, entity));
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(Place { grid, cell }) = self.places.remove(&entity) {
            self.grids.entry(grid).or_default().remove(&(cell, entity));
            self.grids.retain(|_, filed| !filed.is_empty());
        }
    }

    /// All that overlap `area` and a few more, in ascending number.
    pub fn around(&self, area: Bounds) -> Vec<Entity> {
        let mut found = Vec::new();
        for (grid, filed) in &self.grids {
            let corners = grid.map(|grid| {
                (
                    cell_at(area.min, grid).map(|at| at.saturating_sub(1)),
                    cell_at(area.max, grid),
                )
            });
            match corners
                .filter(|([top, _], [bottom, _])| bottom.abs_diff(*top) < filed.len() as u64)
            {
                Some(([top, left], [bottom, right])) => {
                    for row in top..=bottom {
                        let from_left = filed.range(([row, left], Entity(i64::MIN))..);
                        found.extend(
                            from_left
                                .take_while(|(cell, _)| *cell <= [row, right])
                                .map(|(_, entity)| *entity),
                        );
                    }
                }
                None => found.extend(filed.iter().map(|(_, entity)| *entity)),
            }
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
