//! The tiles and the sheets of a scene at rest, for the editor's overlays and pickers.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::animation::Sheet;
use super::collision::{Bounds, ColliderShape};
use super::tilemap::{FLIP_X, TileShape};
use super::{Live, StaticScene};
use crate::stage::draw::Art;

/// A tile as a body meets it.
#[derive(Clone, Copy)]
pub struct TileOutline {
    /// Of its surface at the left and at the right, in tiles.
    pub heights: [f32; 2],
    pub is_one_way: bool,
    /// Whether no neighbour covers its top, right, bottom and left.
    pub open_sides: [bool; 4],
}

impl TileOutline {
    /// Of a tile with no neighbours.
    pub fn alone(shape: TileShape) -> Self {
        Self {
            heights: shape.heights(),
            is_one_way: shape == TileShape::OneWay,
            open_sides: [true; 4],
        }
    }
}

/// The picture of a sprite.
pub struct SpriteSheet {
    pub art: Art,
    pub size: Vec2,
    /// Its frames and tags, if the animator has them from Aseprite.
    pub described: Option<Arc<Sheet>>,
}

impl StaticScene {
    /// The box around the tiles of every map, a level's included.
    pub fn bounds_of_tiles(&self) -> Option<Bounds> {
        let bounds = (self.world.tilemaps.iter()).filter_map(|(entity, Live { spec, state })| {
            let origin = self.world.entities.transform(*entity)?.position;
            let cells = state.tiles.keys();
            cells
                .map(|cell| spec.bounds_of(origin, *cell))
                .reduce(Bounds::union)
        });
        bounds.reduce(Bounds::union)
    }

    /// Goes through the tiles in `area` that have a shape and a side of at least `least_side`: those
    /// of the maps that block, and of the entity at `also`. `visit` is told whether the tile blocks.
    pub fn visit_tile_outlines(
        &self,
        area: Bounds,
        least_side: f32,
        also: Option<usize>,
        mut visit: impl FnMut(Bounds, TileOutline, bool),
    ) {
        let also = also.and_then(|index| *self.entities.get(index)?);
        for (entity, map) in &self.world.tilemaps {
            let blocks = (self.world.colliders.get(entity))
                .is_some_and(|live| live.spec.shape == ColliderShape::Tiles && live.spec.enabled);
            let is_wanted = blocks || also == Some(*entity);
            let Some(origin) = (self.world.entities.transform(*entity))
                .filter(|_| is_wanted && map.spec.size().min_element() >= least_side)
                .map(|transform| transform.position)
            else {
                continue;
            };
            let heights_of = |tile: i32| {
                let [left, right] = map.spec.shape_of(tile).heights();
                if tile & FLIP_X == 0 {
                    [left, right]
                } else {
                    [right, left]
                }
            };
            map.visit(origin, area, |cell, tile| {
                let shape = map.spec.shape_of(tile);
                if shape == TileShape::None {
                    return;
                }
                let [above, right, below, left] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X]
                    .map(|step| {
                        let neighbour = map.tile(cell.saturating_add(step));
                        match map.spec.shape_of(neighbour) {
                            TileShape::OneWay => [0.0; 2],
                            _ => heights_of(neighbour),
                        }
                    });
                let heights = heights_of(tile);
                let outline = TileOutline {
                    heights,
                    open_sides: [
                        heights != [1.0; 2] || above == [0.0; 2],
                        right[0] < heights[1],
                        below != [1.0; 2],
                        left[1] < heights[0],
                    ],
                    ..TileOutline::alone(shape)
                };
                visit(map.spec.bounds_of(origin, cell), outline, blocks);
            });
        }
    }

    /// `None` unless the entity has a sprite whose picture could be read.
    pub fn sprite_sheet(&mut self, index: usize) -> Option<SpriteSheet> {
        let entity = (*self.entities.get(index)?)?;
        let world = &mut self.world;
        let art = world.sprites.get(&entity)?.state.art;
        let animator = world.animators.get(&entity);
        world.assets.has(art).then(|| SpriteSheet {
            art,
            size: world.assets.size_of(art),
            described: animator.and_then(|animator| world.assets.sheet(&animator.spec.sheet)),
        })
    }
}
