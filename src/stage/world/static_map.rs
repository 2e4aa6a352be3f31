//! The tilemaps of a scene at rest. Each stands alone, so that another thread can draw it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use image::RgbaImage;

use super::collision::{Bounds, ColliderShape};
use super::map_look::MapLook;
use super::tilemap::{Cells, FLIP_X, TileShape, Tilemap};
use super::{Entity, Live, World};
use crate::stage::draw::{Art, Quad};

/// The maps that are not drawn tile by tile, each with the picture that takes its place if that is
/// ready.
pub type PicturedMaps = BTreeMap<Entity, Option<Quad>>;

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

pub struct StaticMap {
    pub entity: Entity,
    /// The box around its tiles.
    pub bounds: Bounds,
    /// Whether bodies collide with its tiles.
    pub blocks: bool,
    map: Live<Tilemap, Cells>,
    look: MapLook,
    tileset: Option<Arc<RgbaImage>>,
}

impl StaticMap {
    /// Those that have tiles.
    pub(super) fn all_in(world: &World) -> Vec<Arc<Self>> {
        let images = world.assets.images();
        let of = |(&entity, map): (&Entity, &Live<Tilemap, Cells>)| {
            let origin = world.entities.transform(entity)?.position;
            let look = world.look_of_map(entity, origin);
            Some(Arc::new(Self {
                entity,
                bounds: map.bounds(origin)?,
                blocks: (world.colliders.get(&entity)).is_some_and(|live| {
                    live.spec.shape == ColliderShape::Tiles && live.spec.enabled
                }),
                map: map.clone(),
                look,
                tileset: match look.tileset.art {
                    Art::Image(index) => images.get(index).cloned().flatten(),
                    _ => None,
                },
            }))
        };
        world.tilemaps.iter().filter_map(of).collect()
    }

    pub fn spec(&self) -> &Tilemap {
        &self.map.spec
    }

    /// What its quads are cut from, with the pixels if they are a file's.
    pub fn tileset(&self) -> (Art, Option<&RgbaImage>) {
        (self.look.tileset.art, self.tileset.as_deref())
    }

    /// About how many tiles lie in `area`, at most.
    pub fn count_in(&self, area: Bounds) -> usize {
        let shared = self.bounds.max.min(area.max) - self.bounds.min.max(area.min);
        let cell =
            (self.spec().lattice()).map_or(self.spec().size(), |lattice| lattice.cell_size());
        let cells = (shared.max(Vec2::ZERO) / cell).element_product();
        (cells as usize).min(self.map.state.tiles.len())
    }

    /// Goes back to front through the tiles that may reach into `area`.
    pub fn visit_quads(&self, area: Bounds, visit: impl FnMut(Quad)) {
        self.look.visit_quads(&self.map, area, visit);
    }

    /// Goes through the tiles in `area` that have an edge which a body can meet.
    pub fn visit_outlines(&self, area: Bounds, mut visit: impl FnMut(Bounds, TileOutline)) {
        let (map, origin) = (&self.map, self.look.origin);
        let heights_of = |tile: i32, shape: TileShape| {
            let [left, right] = shape.heights();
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
            let [above, right, below, left] =
                [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].map(|step| {
                    let neighbour = map.tile(cell.saturating_add(step));
                    match map.spec.shape_of(neighbour) {
                        TileShape::OneWay => [0.0; 2],
                        shape => heights_of(neighbour, shape),
                    }
                });
            let heights = heights_of(tile, shape);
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
            if outline.is_one_way || outline.open_sides.contains(&true) {
                visit(map.spec.bounds_of(origin, cell), outline);
            }
        });
    }
}
