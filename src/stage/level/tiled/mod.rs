//! Tiled's maps, in XML or JSON.
//!
//! The `tiled` crate would not serve: it reads no `.tmj`, and applies the object templates that the
//! engine ignores.

mod cells;
mod objects;
mod schema;
mod tilesets;
mod xml;

use glam::{Vec2, vec2};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::tilesets::Tilesets;
pub(crate) use self::tilesets::{MIRRORED_X, MIRRORED_Y};
use super::reading::{Reading, colour_of, damaged, from_json};
use super::{Content, Layer, Level, Properties, Tiles};
use crate::document::{Place, Problem};
use crate::stage::world::animation::Sprite;
use crate::stage::world::lattice::Lattice;
use crate::tr;

const DEFAULT_TILE_SIDE: f32 = 16.0;

/// The content decides between XML and JSON. `root` names the outermost element of XML.
fn parse<T: DeserializeOwned>(text: &str, root: &str) -> Result<T, Problem> {
    if !text.trim_start().starts_with('<') {
        return from_json(text);
    }
    serde_path_to_error::deserialize(xml::as_json(text, root)?).map_err(|error| {
        damaged(
            Place::WholeFile,
            tr!("map-bad-value", key = error.path().to_string()),
        )
    })
}

fn properties_of(listed: &[schema::Property]) -> Properties {
    let pairs = listed
        .iter()
        .map(|property| (property.name.clone(), property.value.clone()));
    pairs.collect()
}

pub(super) fn read(reading: &mut Reading) -> Result<Level, Problem> {
    let path = reading.path.clone();
    let mut map: schema::Map = parse(&reading.text(&path)?, "map")?;
    let (Some(layers), Some(tile_width)) = (map.layers.take(), map.tilewidth) else {
        return Err(damaged(Place::WholeFile, tr!("map-not-a-map")));
    };
    let grid = vec2(tile_width, map.tileheight.unwrap_or(DEFAULT_TILE_SIDE));
    if grid.min_element() <= 0.0 {
        return Err(damaged(
            Place::WholeFile,
            tr!("map-bad-value", key = "tilewidth, tileheight"),
        ));
    }
    let lattice = lattice_of(&map, grid)?;
    if !["", "right-down"].contains(&&*map.renderorder) {
        reading.warn("map-render-order", &map.renderorder);
    }
    let tilesets = std::mem::take(&mut map.tilesets);
    let mut reader = MapReader {
        tilesets: Tilesets::read(tilesets, grid, lattice.is_none(), reading),
        reading,
        lattice,
        row_count: map.height,
        layers: Vec::new(),
    };
    let outermost = Inherited {
        offset: Vec2::ZERO,
        opacity: 1.0,
        is_visible: true,
    };
    reader.add_layers(&layers, outermost)?;
    let cell_counts = vec2(map.width, map.height);
    Ok(Level {
        size: lattice.map_or(cell_counts * grid, |lattice| lattice.size_of(cell_counts)),
        properties: properties_of(&map.properties),
        background: colour_of(&map.backgroundcolor),
        layers: reader.layers,
        ..Level::default()
    })
}

/// `None` for a square map.
fn lattice_of(map: &schema::Map, cell: Vec2) -> Result<Option<Lattice>, Problem> {
    let staggered = |side| Lattice::Staggered {
        cell,
        axis: usize::from(map.staggeraxis != "x"),
        shifts_even: map.staggerindex == "even",
        side,
    };
    Ok(match &*map.orientation {
        "" | "orthogonal" => None,
        "isometric" => Some(Lattice::Isometric { cell }),
        "staggered" => Some(staggered(0.0)),
        "hexagonal" => Some(staggered(map.hexsidelength.max(0.0))),
        other => {
            return Err(damaged(
                Place::WholeFile,
                tr!("map-orientation", name = other),
            ));
        }
    })
}

/// What a group hands down to its layers.
#[derive(Clone, Copy)]
struct Inherited {
    offset: Vec2,
    opacity: f32,
    is_visible: bool,
}

struct MapReader<'a, 'f> {
    reading: &'a mut Reading<'f>,
    tilesets: Tilesets,
    lattice: Option<Lattice>,
    row_count: f32,
    layers: Vec<Layer>,
}

impl MapReader<'_, '_> {
    fn add_layers(&mut self, listed: &[schema::Layer], above: Inherited) -> Result<(), Problem> {
        for layer in listed {
            let inherited = Inherited {
                offset: above.offset + vec2(layer.offsetx, layer.offsety),
                opacity: above.opacity * layer.opacity.unwrap_or(1.0),
                is_visible: above.is_visible && layer.visible != Some(false),
            };
            self.warn_of_ignored(layer, inherited);
            let content = match &*layer.r#type {
                "group" => {
                    self.add_layers(&layer.layers, inherited)?;
                    None
                }
                "tilelayer" => Some(self.tiles(layer, inherited)?),
                "objectgroup" => {
                    let draw_layer = self.reading.take_draw_layer();
                    let objects = layer.objects.iter();
                    let placed =
                        objects.filter_map(|object| self.object(object, inherited, draw_layer));
                    Some(Content::Objects(placed.collect()))
                }
                "imagelayer" => self.picture(layer, inherited),
                _ => None,
            };
            self.layers.extend(content.map(|content| {
                Layer {
                    name: layer.name.clone(),
                    solid: properties_of(&layer.properties)
                        .get("solid")
                        .and_then(Value::as_bool),
                    content,
                }
            }));
        }
        Ok(())
    }

    fn warn_of_ignored(&mut self, layer: &schema::Layer, inherited: Inherited) {
        let has_tiles = layer.r#type == "tilelayer";
        let has_parallax = [layer.parallaxx, layer.parallaxy]
            .into_iter()
            .flatten()
            .any(|factor| factor != 1.0);
        let has_faded_objects =
            inherited.opacity < 1.0 && layer.objects.iter().any(|object| object.gid != 0.0);
        for (is_used, key) in [
            (has_parallax, "map-parallax"),
            (layer.repeatx || layer.repeaty, "map-repeat"),
            (!has_tiles && !layer.tintcolor.is_empty(), "map-tint"),
            (has_faded_objects, "map-object-opacity"),
        ] {
            if is_used {
                self.reading.warn(key, &layer.name);
            }
        }
        let can_be_solid = has_tiles || layer.r#type == "objectgroup";
        for schema::Property { name, value } in &layer.properties {
            if !(can_be_solid && name == "solid" && value.is_boolean()) {
                self.reading.warn_with(tr!(
                    "map-layer-property",
                    name = &layer.name,
                    property = name
                ));
            }
        }
    }

    fn tiles(&mut self, layer: &schema::Layer, inherited: Inherited) -> Result<Content, Problem> {
        let draw_layer = self.reading.take_draw_layer();
        let mut tint = colour_of(&layer.tintcolor).unwrap_or([1.0; 4]);
        tint[3] *= inherited.opacity;
        let mut origin = inherited.offset;
        if let Some(Lattice::Isometric { cell }) = self.lattice {
            // The first cell is in the middle of the map's top edge.
            origin.x += (self.row_count - 1.0) * cell.x / 2.0;
        }
        let mut all = Vec::new();
        for (index, cells) in cells::read(layer, &self.tilesets, self.reading)? {
            let Some(tileset) = self.tilesets.get(index) else {
                continue;
            };
            let mut map = tileset.tilemap(cells);
            map.layer = draw_layer;
            map.tint = tint;
            map.visible = inherited.is_visible;
            if let Some(from_level) = &mut map.from_level {
                from_level.lattice = self.lattice;
            }
            all.push(Tiles {
                origin,
                map,
                is_only_looks: false,
            });
        }
        Ok(Content::Tiles(all))
    }

    fn picture(&mut self, layer: &schema::Layer, inherited: Inherited) -> Option<Content> {
        let draw_layer = self.reading.take_draw_layer();
        if layer.image.is_empty() {
            return None;
        }
        let path = self.reading.path.clone();
        let sprite = Sprite {
            texture: self.reading.picture(
                &path,
                &layer.image,
                "map-missing-picture",
                &layer.name,
            )?,
            origin: Vec2::ZERO,
            tint: [1.0, 1.0, 1.0, inherited.opacity],
            layer: draw_layer,
            visible: inherited.is_visible,
            ..Sprite::default()
        };
        Some(Content::Picture(inherited.offset, sprite))
    }
}
