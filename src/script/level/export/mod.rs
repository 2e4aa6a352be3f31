//! A scene's painted maps and placed entities as a Tiled map, which the engine can load.

mod objects;
mod tiles;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use self::objects::{is_plain_obstacle, obstacle};
use self::tiles::Tileset;
use crate::document::losses::Losses;
use crate::document::{Companion, Export, Place, PlacedExport, Problem, disk};
use crate::stage::assets::Assets;
use crate::stage::files::Files;
use crate::stage::roster::Roster;
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::tilemap::{MOST_TILES, Tilemap};
use crate::stage::world::{StaticScene, Transform};
use crate::tr;

/// An entity of the scene, and where in the world it is.
#[derive(Clone, Copy)]
struct Placed<'a> {
    /// Of its object. It is the entity's place in the scene, from 1.
    id: usize,
    entity: &'a Blueprint,
    at: Transform,
}

struct Exporter<'a> {
    scene: &'a Scene,
    assets: Assets,
    folder: PathBuf,
    grid: Vec2,
    ids: HashMap<&'a str, usize>,
    tilesets: Vec<Tileset>,
    next_tile_id: u32,
    companions: Vec<Companion>,
    losses: Losses,
}

/// `root` is the scene's asset root. An untitled scene has none.
pub fn to_tiled(scene: &Scene, root: Option<&Path>, destination: &Path) -> PlacedExport {
    let with_map = scene
        .entities
        .iter()
        .find(|entity| entity.tilemap.is_some() && !entity.scene.is_empty());
    let showing = with_map
        .map(|entity| &entity.scene)
        .or(scene.scenes.first())
        .cloned()
        .unwrap_or_default();
    let world = StaticScene::new(
        scene,
        &showing,
        Assets::new(Files::new(root), Default::default()),
    );
    let mut exporter = Exporter {
        scene,
        assets: world.assets().clone(),
        folder: disk::resolve(destination).with_file_name(""),
        grid: Vec2::ZERO,
        ids: HashMap::new(),
        tilesets: Vec::new(),
        next_tile_id: 1,
        companions: Vec::new(),
        losses: Losses::default(),
    };
    let placed = exporter.placed_in(&world, &showing);
    let map = exporter.map(&placed).map_err(|problem| vec![problem])?;
    let export = Export {
        bytes: format!("{map}\n").into_bytes().into(),
        losses: exporter.losses.into_sentences(),
    };
    Ok((export, exporter.companions))
}

fn refusal(code: &'static str, message: String) -> Problem {
    Problem::error(code, Place::WholeFile, message)
}

/// As the scene spells it, and not with the digits that a wider number would add.
fn number(value: f32) -> Value {
    match value.to_string().parse::<f64>() {
        Ok(wide) if wide.fract() == 0.0 && wide.abs() < 1e15 => (wide as i64).into(),
        Ok(wide) if wide.is_finite() => wide.into(),
        _ => 0.into(),
    }
}

fn property(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({"name": name, "type": kind, "value": value.into()})
}

/// The keys of what it has, in the scene file's words.
fn components_of(entity: &Blueprint) -> Vec<String> {
    let Ok(Value::Object(members)) = serde_json::to_value(entity) else {
        return Vec::new();
    };
    let components = members
        .into_iter()
        .filter(|(key, value)| value.is_object() && key != "transform");
    components.map(|(key, _)| key).collect()
}

impl<'a> Exporter<'a> {
    /// The entities that a level can hold. The rest are listed as lost.
    fn placed_in(&mut self, world: &StaticScene, showing: &str) -> Vec<Placed<'a>> {
        let scene = self.scene;
        let roster = Roster::of(scene);
        let mut placed = Vec::new();
        for (index, entity) in scene.entities.iter().enumerate() {
            let label = if entity.name.is_empty() {
                format!("#{}", index + 1)
            } else {
                entity.name.clone()
            };
            if roster.lineage(entity).any(|above| above.template) {
                self.losses.add("map-lost-templates", label);
            } else if !entity.is_in(showing) {
                self.losses.add("map-lost-scenes", &entity.scene);
            } else if let Some(at) = world.transform(index) {
                if !entity.parent.is_empty() {
                    self.losses.add("map-lost-parents", label);
                }
                if entity.tilemap.is_none() {
                    self.ids.entry(&entity.name).or_insert(index + 1);
                }
                placed.push(Placed {
                    id: index + 1,
                    entity,
                    at,
                });
            } else {
                self.losses.add("map-lost-unplaced", label);
            }
        }
        let settings = Scene {
            entities: Vec::new(),
            ..scene.clone()
        };
        let [stated, defaults] = [settings, Scene::default()].map(|settings| json!(settings));
        for (key, value) in stated.as_object().into_iter().flatten() {
            if defaults[key] != *value {
                self.losses.add("map-lost-settings", key);
            }
        }
        placed
    }

    fn map(&mut self, placed: &[Placed]) -> Result<Value, Problem> {
        let mut maps: Vec<_> = (placed.iter())
            .filter_map(|placed| {
                placed
                    .entity
                    .tilemap
                    .as_ref()
                    .map(|map| (*placed, map, map.cells()))
            })
            .collect();
        maps.sort_by_key(|(_, map, _)| map.layer);
        if placed.is_empty() {
            return Err(refusal(
                "map-nothing-to-export",
                tr!("map-nothing-to-export"),
            ));
        }
        self.grid = maps
            .first()
            .map_or(Tilemap::default().tile_size, |(_, map, _)| map.tile_size);
        let all_cells = || maps.iter().flat_map(|(.., cells)| cells.cells());
        let size = match all_cells().reduce(IVec2::max) {
            Some(last) => last.saturating_add(IVec2::ONE),
            None => (self.scene.screen_size().as_vec2() / self.grid)
                .ceil()
                .as_ivec2(),
        };
        let size = size.max(IVec2::ONE);
        // Cells keep their numbers, which scripts use.
        let is_infinite = all_cells().any(|cell| cell.min_element() < 0)
            || size.as_dvec2().element_product() > MOST_TILES as f64;
        let mut layers = Vec::new();
        for (placed, map, cells) in &maps {
            layers.push(self.tile_layer(*placed, map, cells, size, is_infinite)?);
        }
        let others = placed
            .iter()
            .copied()
            .filter(|placed| placed.entity.tilemap.is_none());
        let (obstacles, entities): (Vec<_>, Vec<_>) =
            others.partition(|placed| is_plain_obstacle(placed.entity));
        let obstacles: Vec<Value> = obstacles.into_iter().filter_map(obstacle).collect();
        let entities = entities
            .into_iter()
            .map(|placed| self.object(placed))
            .collect::<Result<Vec<_>, _>>()?;
        for (name, objects) in [("collision", obstacles), ("entities", entities)] {
            if !objects.is_empty() {
                layers.push(json!({"type": "objectgroup", "name": name, "visible": true, "opacity": 1, "x": 0, "y": 0,
                    "draworder": "topdown", "objects": objects}));
            }
        }
        for (layer, id) in layers.iter_mut().zip(1..) {
            layer["id"] = id.into();
        }
        Ok(json!({
            "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down",
            "width": size.x, "height": size.y, "tilewidth": number(self.grid.x), "tileheight": number(self.grid.y),
            "infinite": is_infinite, "nextlayerid": layers.len() + 1, "nextobjectid": self.scene.entities.len() + 1,
            "tilesets": self.tilesets.iter().map(|tileset| &tileset.json).collect::<Vec<_>>(),
            "layers": layers,
        }))
    }
}
