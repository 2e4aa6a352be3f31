//! Painted maps as tile layers, and the tilesets that they and sprites need.

use std::collections::BTreeSet;
use std::path::Path;

use glam::{IVec2, Vec2, Vec2Swizzles, ivec2};
use serde_json::{Value, json};

use super::{Exporter, Placed, components_of, number, property, refusal};
use crate::document::{Companion, Problem};
use crate::stage::files::relative_name;
use crate::stage::level::{MIRRORED_X, MIRRORED_Y, is_solid_name};
use crate::stage::scene::Blueprint;
use crate::stage::world::collision::{Collider, ColliderShape};
use crate::stage::world::tilemap::{EMPTY, FLIP_X, FLIP_Y, NUMBER, TileGrid, TileShape, Tilemap};
use crate::tr;

/// Tiled's own, for an infinite map.
const CHUNK_SIDE: i32 = 16;
const BUILT_IN_PREFIX: &str = "trowel:";

/// A picture cut into tiles.
pub(super) struct Tileset {
    /// Its `rows` are empty.
    cut: Tilemap,
    first_id: u32,
    pub json: Value,
}

/// As Tiled's `#AARRGGBB`.
fn spell_colour([red, green, blue, alpha]: [f32; 4]) -> String {
    let parts = [alpha, red, green, blue].map(|part| (part * 255.0).round() as u8);
    format!("#{:08x}", u32::from_be_bytes(parts))
}

fn with_flips(id: u32, flips_x: bool, flips_y: bool) -> u32 {
    id | if flips_x { MIRRORED_X } else { 0 } | if flips_y { MIRRORED_Y } else { 0 }
}

impl Exporter<'_> {
    /// How the map names a picture. One of Trowel's own is written beside it.
    fn picture_name(&mut self, path: &str) -> Result<String, Problem> {
        let Some(built_in) = path.strip_prefix(BUILT_IN_PREFIX) else {
            let file = self.assets.files.on_disk(&self.assets.files.key(path));
            let name = file.and_then(|file| relative_name(&self.folder, &file));
            return name.ok_or_else(|| {
                refusal(
                    "map-picture-out-of-reach",
                    tr!("map-picture-out-of-reach", path = path),
                )
            });
        };
        let name = format!("trowel-{built_in}");
        let is_there = self.folder.join(&name).exists()
            || self.companions.iter().any(|file| file.name == name);
        if !is_there && let Ok(bytes) = self.assets.files.bytes(path) {
            self.companions.push(Companion {
                name: name.clone(),
                bytes,
                is_update: false,
            });
        }
        Ok(name)
    }

    /// The id of the first tile of a tileset that is cut like this map's, and has its shapes.
    fn first_id_for(&mut self, map: &Tilemap, highest_number: i32) -> Result<u32, Problem> {
        let cut = Tilemap {
            tileset: map.tileset.clone(),
            tile_size: map.tile_size,
            margin: map.margin,
            spacing: map.spacing,
            shapes: map.shapes.clone(),
            ..Tilemap::default()
        };
        let missing = || {
            refusal(
                "missing-file",
                tr!("map-export-needs-picture", path = &map.tileset),
            )
        };
        let picture = self.assets.picture_size(&map.tileset).ok_or_else(missing)?;
        let counts = cut.grid_in(picture);
        if highest_number >= counts.element_product() {
            let message = tr!(
                "map-export-bad-tile",
                tile = highest_number,
                path = &map.tileset
            );
            return Err(refusal("map-export-bad-tile", message));
        }
        if let Some(known) = self.tilesets.iter().find(|known| known.cut == cut) {
            return Ok(known.first_id);
        }
        if [cut.tile_size.x, cut.tile_size.y, cut.margin, cut.spacing]
            .iter()
            .any(|side| side.fract() != 0.0)
            || cut.tile_size.min_element() <= 0.0
        {
            return Err(refusal(
                "map-export-fractional",
                tr!("map-export-fractional", path = &map.tileset),
            ));
        }
        let shaped = cut.shapes.iter().filter(|(id, shape)| {
            **shape != TileShape::Solid && (0..counts.element_product()).contains(id)
        });
        let tiles = shaped.map(|(id, shape)| json!({"id": id, "properties": [property("collision", "string", json!(shape))]}));
        let image = self.picture_name(&map.tileset)?;
        let first_id = self.next_tile_id;
        let json = json!({
            "firstgid": first_id, "name": Path::new(&image).file_stem().and_then(|stem| stem.to_str()), "image": image,
            "imagewidth": number(picture.x), "imageheight": number(picture.y),
            "tilewidth": number(cut.tile_size.x), "tileheight": number(cut.tile_size.y),
            "margin": number(cut.margin), "spacing": number(cut.spacing),
            "columns": counts.x, "tilecount": counts.element_product(), "tiles": tiles.collect::<Value>(),
        });
        self.next_tile_id += counts.element_product() as u32;
        self.tilesets.push(Tileset {
            cut,
            first_id,
            json,
        });
        Ok(first_id)
    }

    pub(super) fn tile_layer(
        &mut self,
        placed: Placed,
        map: &Tilemap,
        cells: &TileGrid,
        size: IVec2,
        is_infinite: bool,
    ) -> Result<Value, Problem> {
        let Placed { id, entity, at } = placed;
        let highest_number = cells.iter().map(|(_, tile)| tile & NUMBER).max();
        let first_id = highest_number
            .map(|highest| self.first_id_for(map, highest))
            .transpose()?
            .unwrap_or_default();
        let ids_in = |first: IVec2, size: IVec2| {
            let cells_in_rows =
                (0..size.y).flat_map(|y| (0..size.x).map(move |x| first + ivec2(x, y)));
            let id_of = |tile: i32| {
                if tile == EMPTY {
                    return 0;
                }
                with_flips(
                    first_id + (tile & NUMBER) as u32,
                    tile & FLIP_X != 0,
                    tile & FLIP_Y != 0,
                )
            };
            cells_in_rows
                .map(|cell| id_of(cells.get(cell)))
                .collect::<Value>()
        };
        let collider = entity
            .collider
            .as_ref()
            .filter(|collider| collider.shape == ColliderShape::Tiles && collider.enabled);
        let is_solid = collider.is_some_and(|collider| !collider.trigger);
        let mut name = entity.name.clone();
        if !is_solid && is_solid_name(&name) {
            self.losses.add(
                "map-lost-layer-names",
                std::mem::replace(&mut name, format!("layer {id}")),
            );
        }
        if map.tile_size != self.grid {
            self.losses.add("map-lost-tile-size", &entity.name);
        }
        let is_plain = collider.is_some_and(|collider| {
            *collider
                == Collider {
                    shape: ColliderShape::Tiles,
                    ..Collider::default()
                }
        });
        for component in components_of(entity) {
            if component != "tilemap" && !(component == "collider" && is_plain) {
                self.losses
                    .add("map-lost-of-maps", format!("{} ({component})", entity.name));
            }
        }
        let mut layer = json!({
            "type": "tilelayer", "name": name, "visible": map.visible, "opacity": number(map.tint[3]), "x": 0, "y": 0,
            "offsetx": number(at.position.x), "offsety": number(at.position.y), "width": size.x, "height": size.y,
        });
        if map.tint[..3] != [1.0; 3] {
            layer["tintcolor"] = spell_colour([map.tint[0], map.tint[1], map.tint[2], 1.0]).into();
        }
        if is_solid {
            layer["properties"] = json!([property("solid", "bool", true)]);
        }
        if is_infinite {
            let side = IVec2::splat(CHUNK_SIDE);
            let corners: BTreeSet<[i32; 2]> = cells
                .cells()
                .map(|cell| (cell.div_euclid(side) * side).yx().into())
                .collect();
            let chunk = |[y, x]: [i32; 2]| json!({"x": x, "y": y, "width": side.x, "height": side.y, "data": ids_in(ivec2(x, y), side)});
            layer["chunks"] = corners.into_iter().map(chunk).collect();
        } else {
            layer["data"] = ids_in(IVec2::ZERO, size);
        }
        Ok(layer)
    }

    /// The global id of the tile that shows its sprite, if that is one cell of the map's grid.
    pub(super) fn tile_showing(&mut self, entity: &Blueprint) -> Result<Option<u32>, Problem> {
        let Some(sprite) = entity
            .sprite
            .as_ref()
            .filter(|sprite| sprite.origin == Vec2::splat(0.5))
        else {
            return Ok(None);
        };
        let Some(picture) = self.assets.picture_size(&sprite.texture) else {
            return Ok(None);
        };
        let is_same = |cut: &&Tilemap| {
            cut.tileset == sprite.texture
                && cut.tile_size == self.grid
                && cut.margin == 0.0
                && cut.spacing == 0.0
        };
        let known = self
            .tilesets
            .iter()
            .map(|tileset| &tileset.cut)
            .find(is_same)
            .cloned();
        let cut = known.unwrap_or(Tilemap {
            tileset: sprite.texture.clone(),
            tile_size: self.grid,
            ..Tilemap::default()
        });
        let counts = cut.grid_in(picture);
        let tile = match &entity.animator {
            Some(animator) if animator.sheet.is_empty() && animator.frame_size == self.grid => {
                let clip = animator
                    .clips
                    .iter()
                    .find(|clip| clip.name == animator.start);
                Some(clip.map_or(0, |clip| clip.from as i32))
            }
            Some(_) => None,
            None => {
                let source = if sprite.source[2] > 0.0 {
                    sprite.source
                } else {
                    [0.0, 0.0, picture.x, picture.y]
                };
                let cell = Vec2::from_slice(&source) / self.grid;
                Some((cell.y * counts.x as f32 + cell.x) as i32)
                    .filter(|tile| *tile >= 0 && cut.source_of(*tile, picture) == source)
            }
        };
        let Some(tile) = tile.filter(|tile| (0..counts.element_product()).contains(tile)) else {
            return Ok(None);
        };
        let first_id = self.first_id_for(&cut, tile)?;
        Ok(Some(with_flips(
            first_id + tile as u32,
            sprite.flip_x,
            sprite.flip_y,
        )))
    }
}
