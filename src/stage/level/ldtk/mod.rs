//! The levels of an LDtk project.

mod schema;

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec2, ivec2, vec2};

use super::reading::{Reading, Tileset, colour_of, damaged, from_json, shape_named};
use super::{Content, Layer, Level, Object, Properties, Tiles};
use crate::document::{Place, Problem};
use crate::stage::files::Files;
use crate::stage::world::Transform;
use crate::stage::world::tilemap::{FLIP_X, FLIP_Y, FromLevel, NUMBER, TileGrid, Tilemap};
use crate::tr;

const DEFAULT_GRID: f32 = 16.0;

fn project_of(reading: &mut Reading) -> Result<schema::Project, Problem> {
    let path = reading.path.clone();
    from_json(&reading.text(&path)?)
}

pub(super) fn read(reading: &mut Reading, name: &str) -> Result<Level, Problem> {
    let project = project_of(reading)?;
    let names: Vec<String> = (project.levels.iter())
        .map(|level| level.identifier.clone())
        .collect();
    let chosen = (project.levels.iter()).find(|level| name.is_empty() || level.identifier == name);
    let Some(chosen) = chosen else {
        let cause = match (names.is_empty(), project.worlds.is_empty()) {
            (false, _) => tr!("map-no-such-level", name = name, known = names.join(", ")),
            (true, false) => tr!("map-worlds"),
            (true, true) => tr!("map-not-a-project"),
        };
        return Err(damaged(Place::WholeFile, cause));
    };
    level_of(&project, chosen, reading).map(|level| Level { names, ..level })
}

/// Each level but the first, with its name. The project's file is parsed once for all of them.
pub(crate) fn read_later_levels(
    files: &mut Files,
    path: &str,
) -> Vec<(String, Result<Level, Problem>)> {
    let project = project_of(&mut Reading::new(files, path)).unwrap_or_default();
    let read_one = |stated: &schema::Level| {
        let mut reading = Reading::new(files, path);
        let level = level_of(&project, stated, &mut reading);
        (stated.identifier.clone(), reading.finish(level).level)
    };
    project.levels.iter().skip(1).map(read_one).collect()
}

fn level_of(
    schema::Project { defs, worlds, .. }: &schema::Project,
    stated: &schema::Level,
    reading: &mut Reading,
) -> Result<Level, Problem> {
    if !worlds.is_empty() {
        reading.warn_with(tr!("map-worlds"));
    }
    let mut external: Option<schema::Level> = None;
    if let (None, Some(relative)) = (&stated.layer_instances, &stated.external_rel_path) {
        let file = reading.path_beside(&reading.path, relative);
        external = Some(reading.other_file(&file, from_json)?);
    }
    let level = external.as_ref().unwrap_or(stated);
    let Some(layers) = &level.layer_instances else {
        return Err(damaged(
            Place::WholeFile,
            tr!("map-no-layers", name = &level.identifier),
        ));
    };
    if let Some(picture) = &level.bg_rel_path {
        reading.warn("map-background-picture", picture);
    }
    let tilesets = defs
        .tilesets
        .iter()
        .filter_map(|stated| Some((stated.uid as i64, tileset_of(stated, reading)?)));
    let mut reader = LevelReader {
        tilesets: tilesets.collect(),
        definitions: defs,
        reading,
    };
    let layers = layers.iter().rev().map(|layer| reader.layer(layer));
    Ok(Level {
        layers: layers.collect::<Result<_, _>>()?,
        size: vec2(level.px_wid, level.px_hei),
        properties: properties_of(&level.field_instances),
        background: colour_of(&level.background),
        ..Level::default()
    })
}

fn properties_of(fields: &[schema::Field]) -> Properties {
    fields
        .iter()
        .map(|field| (field.name.clone(), field.value.clone()))
        .collect()
}

fn tileset_of(stated: &schema::Tileset, reading: &mut Reading) -> Option<Tileset> {
    let relative = stated.rel_path.as_ref()?;
    let grid = stated.tile_grid_size.unwrap_or(DEFAULT_GRID);
    let columns =
        ((stated.px_wid - 2.0 * stated.padding + stated.spacing) / (grid + stated.spacing)) as i32;
    let tagged = stated
        .enum_tags
        .iter()
        .flat_map(|tag| tag.tile_ids.iter().map(|id| (*id, &tag.enum_value_id)));
    let annotated = stated
        .custom_data
        .iter()
        .map(|custom| (custom.tile_id, &custom.data));
    let shapes = tagged
        .chain(annotated)
        .filter_map(|(id, word)| Some((id as i32, shape_named(word)?)));
    let path = reading.path.clone();
    let tileset = Tileset {
        picture: reading.picture(&path, relative, "map-missing-tiles", &stated.identifier),
        tile_size: Vec2::splat(grid),
        margin: stated.padding,
        spacing: stated.spacing,
        columns,
        shapes: shapes.collect(),
        animations: Default::default(),
    };
    (columns > 0).then_some(tileset)
}

struct LevelReader<'a, 'f> {
    reading: &'a mut Reading<'f>,
    /// The usable ones, by their ids.
    tilesets: HashMap<i64, Tileset>,
    definitions: &'a schema::Definitions,
}

impl schema::Layer {
    fn origin(&self) -> Vec2 {
        vec2(self.offset_x, self.offset_y)
    }

    fn cell_size(&self) -> Vec2 {
        Vec2::splat(self.grid.unwrap_or(DEFAULT_GRID))
    }
}

impl LevelReader<'_, '_> {
    fn layer(&mut self, layer: &schema::Layer) -> Result<Layer, Problem> {
        let draw_layer = self.reading.take_draw_layer();
        let definition = self
            .definitions
            .layers
            .iter()
            .find(|known| known.uid == layer.layer_def_uid);
        if definition
            .is_some_and(|known| known.parallax_factor_x != 0.0 || known.parallax_factor_y != 0.0)
        {
            self.reading.warn("map-parallax", &layer.name);
        }
        let content = match &*layer.kind {
            "Entities" => {
                let entities = layer.entity_instances.iter();
                Content::Objects(
                    entities
                        .map(|entity| self.object(entity, layer, draw_layer))
                        .collect(),
                )
            }
            "IntGrid" => {
                let values = self.values(layer, definition, draw_layer)?;
                let mut looks = self.tiles(&layer.auto_layer_tiles, layer, draw_layer)?;
                for tiles in &mut looks {
                    tiles.is_only_looks = true;
                }
                Content::Tiles(values.into_iter().chain(looks).collect())
            }
            "AutoLayer" => {
                Content::Tiles(self.tiles(&layer.auto_layer_tiles, layer, draw_layer)?)
            }
            _ => Content::Tiles(self.tiles(&layer.grid_tiles, layer, draw_layer)?),
        };
        Ok(Layer {
            name: layer.name.clone(),
            solid: None,
            content,
        })
    }

    /// The hidden tilemap of an IntGrid, whose tile numbers are the grid's values.
    fn values(
        &mut self,
        layer: &schema::Layer,
        definition: Option<&schema::LayerDefinition>,
        draw_layer: i32,
    ) -> Result<Option<Tiles>, Problem> {
        let columns = layer.columns as i32;
        let values = layer
            .int_grid_csv
            .iter()
            .zip(0..)
            .filter(|(value, _)| **value >= 1.0 && columns > 0);
        self.reading
            .spend(layer.int_grid_csv.len(), values.clone().count())?;
        let cells: TileGrid = values
            .map(|(value, index)| {
                (
                    ivec2(index % columns, index / columns),
                    *value as i32 & NUMBER,
                )
            })
            .collect();
        let named = definition.iter().flat_map(|known| &known.int_grid_values);
        let shapes: BTreeMap<_, _> = named
            .filter_map(|known| {
                Some((known.value as i32, shape_named(known.identifier.as_ref()?)?))
            })
            .collect();
        Ok((!cells.is_empty()).then(|| Tiles {
            origin: layer.origin(),
            map: Tilemap {
                tile_size: layer.cell_size(),
                layer: draw_layer,
                visible: false,
                shapes,
                from_level: Some(FromLevel {
                    cells: cells.into(),
                    ..FromLevel::default()
                }),
                ..Tilemap::default()
            },
            is_only_looks: false,
        }))
    }

    fn tiles(
        &mut self,
        listed: &[schema::Tile],
        layer: &schema::Layer,
        draw_layer: i32,
    ) -> Result<Vec<Tiles>, Problem> {
        if listed.is_empty() {
            return Ok(Vec::new());
        }
        let id = layer
            .override_tileset_uid
            .filter(|id| *id != 0.0)
            .or(layer.tileset);
        let Some(tileset) = id.and_then(|id| self.tilesets.get(&(id as i64))) else {
            self.reading.warn("map-stray-tiles", &layer.name);
            return Ok(Vec::new());
        };
        self.reading.spend(0, listed.len())?;
        self.reading
            .warn_of_size(&layer.name, tileset.tile_size, layer.cell_size());
        if listed
            .iter()
            .any(|tile| tile.alpha.is_some_and(|alpha| alpha < 1.0))
        {
            self.reading.warn("map-tile-alpha", &layer.name);
        }
        let mut stack: Vec<TileGrid> = Vec::new();
        let mut heights: HashMap<IVec2, usize> = HashMap::new();
        for tile in listed {
            let cell = (tile.px / layer.cell_size()).floor().as_ivec2();
            let source =
                ((tile.src - tileset.margin) / (tileset.tile_size + tileset.spacing)).round();
            let number = (source.y * tileset.columns as f32 + source.x) as i32 & NUMBER;
            let flip = |flag: u8, bit: i32| if tile.flips as u8 & flag != 0 { bit } else { 0 };
            let height = heights.entry(cell).or_default();
            if *height == stack.len() {
                stack.push(TileGrid::default());
            }
            stack[*height].set(cell, number | flip(1, FLIP_X) | flip(2, FLIP_Y));
            *height += 1;
        }
        let mut all = Vec::new();
        for cells in stack {
            let map = Tilemap {
                layer: if all.is_empty() {
                    draw_layer
                } else {
                    self.reading.take_draw_layer()
                },
                tint: [1.0, 1.0, 1.0, layer.opacity.unwrap_or(1.0)],
                visible: layer.visible != Some(false),
                ..tileset.tilemap(cells)
            };
            all.push(Tiles {
                origin: layer.origin(),
                map,
                is_only_looks: false,
            });
        }
        Ok(all)
    }

    fn object(
        &mut self,
        entity: &schema::Entity,
        layer: &schema::Layer,
        draw_layer: i32,
    ) -> Object {
        let size = vec2(entity.width, entity.height);
        let to_centre = size * (0.5 - entity.pivot.unwrap_or(Vec2::splat(0.5)));
        let sprite = entity.tile.as_ref().and_then(|tile| {
            let Some(tileset) = self.tilesets.get(&(tile.tileset_uid as i64)) else {
                let has_no_file = |known: &schema::Tileset| {
                    known.uid == tile.tileset_uid && known.rel_path.is_none()
                };
                if self.definitions.tilesets.iter().any(has_no_file) {
                    self.reading.warn_with(tr!("map-ldtk-icons"));
                } else {
                    self.reading
                        .warn("map-object-stray-tile", &entity.type_name);
                }
                return None;
            };
            let mut sprite = tileset.sprite([tile.x, tile.y, tile.w, tile.h]);
            sprite.layer = draw_layer;
            sprite.visible = layer.visible != Some(false);
            Some(sprite)
        });
        Object {
            id: entity.iid.clone(),
            name: entity.iid.clone(),
            type_name: entity.type_name.clone(),
            transform: Transform::at(layer.origin() + entity.px + to_centre),
            size,
            properties: properties_of(&entity.field_instances),
            sprite,
            ..Object::default()
        }
    }
}
