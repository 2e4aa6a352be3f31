//! The tilesets of a map, and what a global tile id means.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, ivec2, vec2};
use serde_json::Value;

use super::{parse, properties_of, schema};
use crate::stage::level::reading::{Reading, Tileset, shape_named};
use crate::stage::world::animation::Sprite;
use crate::stage::world::tilemap::{FLIP_X, FLIP_Y, NUMBER, TileAnimation, TileShape};
use crate::tr;

pub(crate) const MIRRORED_X: u32 = 1 << 31;
pub(crate) const MIRRORED_Y: u32 = 1 << 30;
/// The diagonal flip, and the turn of a hexagon.
pub(super) const TURNED: u32 = 0b11 << 28;
const DEFAULT_FRAME_MILLISECONDS: f64 = 100.0;

struct Entry {
    first_id: u32,
    /// `None` if the engine cannot use it.
    tileset: Option<Tileset>,
    /// The tiles that have a class or a property which is not about their shape.
    described_tiles: Vec<i32>,
}

/// In the order of their first ids.
pub(super) struct Tilesets(Vec<Entry>);

impl Tilesets {
    /// `grid` is the size of the map's cells, which on a square map its tiles should have too.
    pub fn read(
        listed: Vec<schema::Tileset>,
        grid: Vec2,
        is_square: bool,
        reading: &mut Reading,
    ) -> Self {
        let mut entries = Vec::new();
        for mut stated in listed {
            let mut entry = Entry {
                first_id: stated.firstgid.unwrap_or(1.0) as u32,
                tileset: None,
                described_tiles: Vec::new(),
            };
            let mut path = reading.path.clone();
            if let Some(source) = &stated.source {
                path = reading.path_beside(&path, source);
                match reading.other_file(&path, |text| parse(text, "tileset")) {
                    Ok(external) => stated = external,
                    Err(problem) => {
                        reading.report(problem);
                        entries.push(entry);
                        continue;
                    }
                }
            }
            entry.tileset = tileset_of(&stated, &path, grid, reading);
            if let Some(tileset) = entry.tileset.as_ref().filter(|_| is_square) {
                reading.warn_of_size(&stated.name, tileset.tile_size, grid);
            }
            let described = stated.tiles.iter().filter(|tile| is_described(tile));
            entry.described_tiles = described.map(|tile| tile.id as i32).collect();
            entry.described_tiles.sort_unstable();
            entries.push(entry);
        }
        entries.sort_by_key(|entry| entry.first_id);
        Self(entries)
    }

    /// The index of the usable tileset that holds this id, and the tile's number with its flips.
    pub fn find(&self, id: u32) -> Option<(usize, i32)> {
        let plain = id & !(MIRRORED_X | MIRRORED_Y | TURNED);
        let index = self
            .0
            .partition_point(|entry| entry.first_id <= plain)
            .checked_sub(1)?;
        let entry = &self.0[index];
        let flip = |mirrored: u32, bit: i32| if id & mirrored != 0 { bit } else { 0 };
        let tile =
            (plain - entry.first_id) as i32 | flip(MIRRORED_X, FLIP_X) | flip(MIRRORED_Y, FLIP_Y);
        entry.tileset.as_ref().map(|_| (index, tile))
    }

    pub fn get(&self, index: usize) -> Option<&Tileset> {
        self.0.get(index)?.tileset.as_ref()
    }

    /// Whether Tiled would let an object with this tile inherit a class or properties.
    pub fn is_described(&self, id: u32) -> bool {
        self.find(id).is_some_and(|(index, tile)| {
            self.0[index]
                .described_tiles
                .binary_search(&(tile & NUMBER))
                .is_ok()
        })
    }

    pub fn sprite(&self, id: u32) -> Option<Sprite> {
        let (index, tile) = self.find(id)?;
        let tileset = self.get(index)?;
        let (number, columns) = (tile & NUMBER, tileset.columns.max(1));
        let size = tileset.tile_size;
        let cell = ivec2(number % columns, number / columns).as_vec2();
        let corner = cell * (size + tileset.spacing) + tileset.margin;
        Some(Sprite {
            flip_x: tile & FLIP_X != 0,
            flip_y: tile & FLIP_Y != 0,
            ..tileset.sprite([corner.x, corner.y, size.x, size.y])
        })
    }
}

fn class_of(tile: &schema::Tile) -> &str {
    if tile.r#type.is_empty() {
        &tile.class
    } else {
        &tile.r#type
    }
}

fn is_described(tile: &schema::Tile) -> bool {
    let class = class_of(tile);
    let is_own = |property: &schema::Property| !["collision", "shape"].contains(&&*property.name);
    !class.is_empty() && shape_named(class).is_none() || tile.properties.iter().any(is_own)
}

fn tileset_of(
    stated: &schema::Tileset,
    path: &str,
    grid: Vec2,
    reading: &mut Reading,
) -> Option<Tileset> {
    let name = &stated.name;
    let Some(image) = &stated.image else {
        if !stated.tiles.is_empty() {
            reading.warn("map-image-collection", name);
        }
        return None;
    };
    for (is_used, key) in [
        (
            stated.tileoffset.x != 0.0 || stated.tileoffset.y != 0.0,
            "map-tile-offset",
        ),
        (
            !stated.transparentcolor.is_empty(),
            "map-transparent-colour",
        ),
        (
            stated.tiles.iter().any(|tile| tile.objectgroup.is_some()),
            "map-collision-editor",
        ),
    ] {
        if is_used {
            reading.warn(key, name);
        }
    }
    let mut shapes = BTreeMap::new();
    let mut animations = HashMap::new();
    for tile in stated.tiles.iter().filter(|tile| tile.id >= 0.0) {
        if let Some(shape) = shape_of(tile, name, reading) {
            shapes.insert(tile.id as i32, shape);
        }
        if !tile.animation.is_empty() {
            let frames = tile.animation.iter().map(|frame| {
                let milliseconds = frame.duration.unwrap_or(DEFAULT_FRAME_MILLISECONDS);
                (frame.tileid as i32, milliseconds as u32)
            });
            animations.insert(tile.id as i32, TileAnimation::new(frames));
        }
    }
    let tile_size = vec2(
        stated.tilewidth.unwrap_or(grid.x),
        stated.tileheight.unwrap_or(grid.y),
    );
    let fitting =
        (stated.imagewidth - 2.0 * stated.margin + stated.spacing) / (tile_size.x + stated.spacing);
    Some(Tileset {
        picture: reading.picture(path, image, "map-missing-tiles", name),
        tile_size,
        margin: stated.margin,
        spacing: stated.spacing,
        columns: if stated.columns >= 1.0 {
            stated.columns
        } else {
            fitting
        } as i32,
        shapes,
        animations: animations.into(),
    })
}

fn shape_of(tile: &schema::Tile, tileset: &str, reading: &mut Reading) -> Option<TileShape> {
    let properties = properties_of(&tile.properties);
    let stated = ["collision", "shape"]
        .into_iter()
        .find_map(|key| properties.get(key).and_then(Value::as_str));
    let Some(word) = stated else {
        return shape_named(class_of(tile));
    };
    let shape = shape_named(word);
    if shape.is_none() && !word.is_empty() {
        reading.warn_with(tr!(
            "map-unknown-shape",
            name = tileset,
            tile = tile.id,
            shape = word
        ));
    }
    shape
}
