//! Which part of which picture each tile of a map shows.

use glam::{IVec2, Vec2};

use super::collision::Bounds;
use super::picture::{Cutter, corners_of};
use super::tilemap::{Cells, FLIP_X, FLIP_Y, NUMBER, TileShape, Tilemap};
use super::{Entity, Live, World};
use crate::stage::draw::Quad;

/// The tile of Trowel's own tileset that looks as one of this shape behaves.
fn stand_in_for(shape: TileShape, above: TileShape, blocks: bool) -> i32 {
    const GRASS: i32 = 0;
    const EARTH: i32 = 1;
    const FLOWERS: i32 = 7;
    const LAWN: i32 = 10;
    match shape {
        TileShape::None => FLOWERS,
        TileShape::Solid if !blocks => LAWN,
        TileShape::Solid if matches!(above, TileShape::None | TileShape::OneWay) => GRASS,
        TileShape::Solid => EARTH,
        TileShape::SlopeR => 2,
        TileShape::SlopeL => 3,
        TileShape::OneWay => 4,
        TileShape::SlopeRLow => 5,
        TileShape::SlopeRHigh => 6,
        TileShape::SlopeLLow => 5 | FLIP_X,
        TileShape::SlopeLHigh => 6 | FLIP_X,
    }
}

/// What drawing a map needs to know of the rest of the world.
#[derive(Clone, Copy)]
pub(super) struct MapLook {
    pub origin: Vec2,
    pub tileset: Cutter,
    has_collider: bool,
    /// The time, for tiles that are animated.
    seconds: f64,
}

impl World {
    /// The entity must have a tilemap.
    pub(super) fn look_of_map(&self, entity: Entity, origin: Vec2) -> MapLook {
        MapLook {
            origin,
            tileset: self.cutter(self.tilemaps[&entity].state.art),
            has_collider: self.colliders.contains_key(&entity),
            seconds: self.clock.elapsed,
        }
    }
}

impl MapLook {
    /// Goes back to front through the tiles that may reach into `area`.
    pub fn visit_quads(
        self,
        map: &Live<Tilemap, Cells>,
        area: Bounds,
        mut visit: impl FnMut(Quad),
    ) {
        map.visit(self.origin, area, |cell, tile| {
            let corners = corners_of(map.spec.bounds_of(self.origin, cell));
            let (source, tile) = self.of_tile(map, cell, tile);
            let flips = [tile & FLIP_X != 0, tile & FLIP_Y != 0];
            visit(self.tileset.quad(corners, source, flips, map.spec.tint));
        });
    }

    /// The part of the tileset that shows a tile now, and a tile with the flips for that.
    fn of_tile(self, map: &Live<Tilemap, Cells>, cell: IVec2, tile: i32) -> ([f32; 4], i32) {
        let spec = &map.spec;
        let mut shown = tile;
        match &spec.from_level {
            Some(level) if level.has_stand_ins => {
                let above = spec.shape_of(map.tile(cell.saturating_sub(IVec2::Y)));
                let stand_in = stand_in_for(spec.shape_of(tile), above, self.has_collider);
                let source = Tilemap::default().source_of(stand_in, self.tileset.size);
                // As in collision, only the flip across changes a shape.
                return (source, (stand_in ^ tile) & FLIP_X);
            }
            Some(level) if let Some(animation) = level.animations.get(&(tile & NUMBER)) => {
                shown = animation.number_at(self.seconds).unwrap_or(tile);
            }
            _ => {}
        }
        (spec.source_of(shown, self.tileset.size), tile)
    }
}
