//! Tiled and LDtk levels, read by the engine's rules.
//!
//! A reader gives a [`Level`], which knows nothing of any scene. [`placing`] then joins it to a
//! scene's templates, as the blueprints of its entities.

pub(super) mod hosting;
mod ldtk;
pub mod placing;
mod reading;
pub mod shelf;
mod tiled;

use std::collections::BTreeSet;

use glam::Vec2;
use serde_json::Value;

pub(crate) use self::ldtk::read_later_levels;
use self::reading::Reading;
pub(crate) use self::tiled::{MIRRORED_X, MIRRORED_Y};
use super::draw::Colour;
use super::files::Files;
use super::world::animation::Sprite;
use super::world::tilemap::Tilemap;
use super::world::{Transform, settings};
use crate::document::{Problem, disk};

pub(crate) const EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk"];
/// The field of `self` that tells a script about its object, named after the engine's component.
pub(crate) const OBJECT_FIELD: &str = "level_object";
/// A layer with one of these anywhere in its name is solid.
const SOLID_WORDS: [&str; 4] = ["collision", "collide", "solid", "wall"];

settings! {
    /// What the host would say as it loads a level.
    LevelOptions {
        /// Which level of an LDtk project. Empty for the first.
        name: String = String::new(),
        /// The scene that loads and owns it. With none it is there from the start, and stays.
        scene: String = String::new() => SCENE_NAME,
        /// If there are any, exactly the layers of these names are solid.
        solid_layers: Vec<String> = Vec::new() => list(&TEXT, r#""""#),
        /// The draw layer of the level's lowest.
        layer_base: i32 = 0,
    }
}

pub type Properties = serde_json::Map<String, Value>;

#[derive(Default)]
pub struct Level {
    /// In pixels, as the file declares it.
    pub size: Vec2,
    pub properties: Properties,
    /// The engine ignores it.
    pub background: Option<Colour>,
    /// Back to front.
    pub layers: Vec<Layer>,
    /// Of all the levels in an LDtk project.
    pub names: Vec<String>,
    /// What is missing, and what the engine would ignore.
    pub problems: Vec<Problem>,
}

pub struct Layer {
    pub name: String,
    /// Its property `solid`.
    pub solid: Option<bool>,
    pub content: Content,
}

pub enum Content {
    /// One for each tileset, and one more for each tile that lies on another in its cell.
    Tiles(Vec<Tiles>),
    Objects(Vec<Object>),
    /// With its top left at that point.
    Picture(Vec2, Sprite),
}

pub struct Tiles {
    pub origin: Vec2,
    pub map: Tilemap,
    /// Such tiles block nothing, even on a solid layer.
    pub is_only_looks: bool,
}

#[derive(Default)]
pub struct Object {
    /// The editor's own, by which an object is known again after a reload.
    pub id: String,
    pub name: String,
    pub type_name: String,
    pub transform: Transform,
    pub size: Vec2,
    /// Relative to its position, and not rotated.
    pub points: Vec<Vec2>,
    pub is_ellipse: bool,
    pub is_closed: bool,
    pub properties: Properties,
    pub sprite: Option<Sprite>,
}

/// What came of reading a level.
pub struct Loaded {
    pub level: Result<Level, Problem>,
    /// All that were asked for, found or not, by their paths in the asset root.
    pub files: BTreeSet<String>,
}

impl Level {
    /// `name` chooses among the levels of an LDtk project, and is empty for the first.
    pub fn load(files: &mut Files, path: &str, name: &str) -> Loaded {
        let mut reading = Reading::new(files, path);
        let level = if is_ldtk(path) {
            ldtk::read(&mut reading, name)
        } else {
            tiled::read(&mut reading)
        };
        reading.finish(level)
    }

    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    pub fn maps(&self) -> impl Iterator<Item = &Tilemap> {
        let all = self.layers.iter().flat_map(Layer::tiles);
        all.map(|tiles| &tiles.map)
    }
}

impl Layer {
    pub fn is_solid(&self, options: &LevelOptions) -> bool {
        if options.solid_layers.is_empty() {
            self.solid == Some(true) || is_solid_name(&self.name)
        } else {
            options.solid_layers.contains(&self.name)
        }
    }

    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            Content::Tiles(_) | Content::Picture(..) => &[],
        }
    }

    pub fn tiles(&self) -> &[Tiles] {
        match &self.content {
            Content::Tiles(tiles) => tiles,
            Content::Objects(_) | Content::Picture(..) => &[],
        }
    }
}

impl Object {
    /// What to call it in a list or a message.
    pub fn label(&self) -> &str {
        let names = [&self.name, &self.type_name];
        // An LDtk entity's name is its id, which tells a person nothing.
        let found = names
            .into_iter()
            .find(|name| !name.is_empty() && **name != self.id);
        found.unwrap_or(&self.id)
    }

    /// Whether it is a rectangle, an ellipse or a tile.
    pub fn has_area(&self) -> bool {
        self.points.is_empty() && self.size.min_element() > 0.0
    }
}

/// As in the engine, only the extension tells.
pub(crate) fn is_ldtk(path: &str) -> bool {
    disk::has_extension(path, &["ldtk"])
}

pub(crate) fn is_solid_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    SOLID_WORDS.iter().any(|word| name.contains(word))
}

/// A problem of the level at `path`, as a game or a scene that uses it reports it.
pub(crate) fn of_file(problem: Problem, path: &str) -> Problem {
    if problem.message.starts_with(path) {
        problem
    } else {
        problem.within(path)
    }
}
