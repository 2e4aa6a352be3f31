//! What the readers of Tiled and LDtk share: their files, their limits and their findings.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use glam::Vec2;
use serde::de::DeserializeOwned;

use super::{Level, Loaded};
use crate::document::json::Reader;
use crate::document::{Place, Problem};
use crate::stage::files::{Files, STAND_IN_TILES};
use crate::stage::world::animation::Sprite;
use crate::stage::world::tilemap::{
    FromLevel, MOST_TILES, TileAnimation, TileGrid, TileShape, Tilemap,
};
use crate::tr;

/// Over all layers, empty ones included.
pub(super) const MOST_CELLS: usize = 8192 * 8192;
/// More would only bury the first.
const MOST_PROBLEMS: usize = 200;

pub(super) fn damaged(place: Place, cause: String) -> Problem {
    Problem::error("map-damaged", place, cause)
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let mut parser = serde_json::Deserializer::from_str(text);
    serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        // The shared reader says what is wrong with the syntax in the user's language.
        if let Err(syntax) = Reader::new(text).skip() {
            return syntax.into_problem(text);
        }
        let lines_before = text
            .split_inclusive('\n')
            .take(error.inner().line().saturating_sub(1));
        let at = lines_before.map(str::len).sum::<usize>() + error.inner().column();
        let at = text.floor_char_boundary(at.saturating_sub(1));
        let cause = tr!("map-bad-value", key = error.path().to_string());
        damaged(Place::in_text(text, at..at), cause)
    })
}

/// The path of a file that the one at `path` names. As in the engine, even an absolute path is
/// appended to the folder.
fn beside(path: &str, relative: &str) -> String {
    format!("{path}/../{relative}")
}

/// The file may well exist, so to call it missing would mislead.
fn beyond_root(path: &str) -> Option<Problem> {
    let problem = || {
        Problem::error(
            "missing-file",
            Place::WholeFile,
            tr!("map-beyond-root", path = path),
        )
    };
    path.starts_with("../").then(problem)
}

/// Any case will do, and `-` or a space for `_`.
pub(super) fn shape_named(name: &str) -> Option<TileShape> {
    let name = name.to_ascii_lowercase().replace(['-', ' '], "_");
    match &*name {
        "empty" => Some(TileShape::None),
        "oneway" | "platform" => Some(TileShape::OneWay),
        _ => serde_json::from_value(name.into()).ok(),
    }
}

pub(super) struct Tileset {
    /// `None` if it is missing.
    pub picture: Option<String>,
    pub tile_size: Vec2,
    pub margin: f32,
    pub spacing: f32,
    pub columns: i32,
    pub shapes: BTreeMap<i32, TileShape>,
    pub animations: Arc<HashMap<i32, TileAnimation>>,
}

impl Tileset {
    pub fn tilemap(&self, cells: TileGrid) -> Tilemap {
        Tilemap {
            tileset: self.picture.as_deref().unwrap_or(STAND_IN_TILES).to_owned(),
            tile_size: self.tile_size,
            margin: self.margin,
            spacing: self.spacing,
            shapes: self.shapes.clone(),
            from_level: Some(FromLevel {
                cells: cells.into(),
                animations: self.animations.clone(),
                lattice: None,
                has_stand_ins: self.picture.is_none(),
            }),
            ..Tilemap::default()
        }
    }

    /// `source` is its left, top, width and height.
    pub fn sprite(&self, source: [f32; 4]) -> Sprite {
        Sprite {
            texture: self.picture.clone().unwrap_or_default(),
            source,
            ..Sprite::default()
        }
    }
}

pub(super) struct Reading<'a> {
    files: &'a mut Files,
    /// Of the level itself.
    pub path: String,
    asked: BTreeSet<String>,
    problems: Vec<Problem>,
    said: HashSet<String>,
    cell_count: usize,
    tile_count: usize,
    draw_layer_count: i32,
}

impl<'a> Reading<'a> {
    pub fn new(files: &'a mut Files, path: &str) -> Self {
        Self {
            path: files.key(path),
            files,
            asked: BTreeSet::new(),
            problems: Vec::new(),
            said: HashSet::new(),
            cell_count: 0,
            tile_count: 0,
            draw_layer_count: 0,
        }
    }

    pub fn finish(self, level: Result<Level, Problem>) -> Loaded {
        let problems = self.problems;
        Loaded {
            level: level.map(|level| Level { problems, ..level }),
            files: self.asked,
        }
    }

    pub fn path_beside(&self, path: &str, relative: &str) -> String {
        self.files.key(&beside(path, relative))
    }

    pub fn text(&mut self, path: &str) -> Result<String, Problem> {
        self.asked.insert(path.to_owned());
        if let Some(problem) = beyond_root(path) {
            return Err(problem);
        }
        let code = if self.files.exists(path) {
            "unusable-file"
        } else {
            "missing-file"
        };
        let text = self.files.text(path);
        let text = text.map_err(|cause| Problem::error(code, Place::WholeFile, cause))?;
        if text.trim().is_empty() {
            return Err(Problem::empty_file());
        }
        Ok(text)
    }

    /// Reads a file that the level names. The error says which.
    pub fn other_file<T>(
        &mut self,
        path: &str,
        parse: impl FnOnce(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let read = self.text(path).and_then(|text| parse(&text));
        read.map_err(|problem| match problem.code {
            "missing-file" | "unusable-file" => problem,
            _ => problem.within(path),
        })
    }

    /// The path of a picture that the file at `path` names. If it is missing, the message with this
    /// key is reported.
    pub fn picture(
        &mut self,
        path: &str,
        relative: &str,
        key: &str,
        owner: &str,
    ) -> Option<String> {
        let picture = self.path_beside(path, relative);
        self.asked.insert(picture.clone());
        if self.files.exists(&picture) {
            return Some(picture);
        }
        let message = tr!(key, path = &picture, name = owner);
        let missing = Problem::error("missing-file", Place::WholeFile, message);
        self.report(beyond_root(&picture).unwrap_or(missing));
        None
    }

    /// Says each thing once.
    pub fn report(&mut self, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS && self.said.insert(problem.message.clone()) {
            self.problems.push(problem);
        }
    }

    /// `key` is that of a message about the layer, tileset or object called `name`.
    pub fn warn(&mut self, key: &str, name: &str) {
        self.warn_with(tr!(key, name = name));
    }

    pub fn warn_with(&mut self, message: String) {
        self.report(Problem::warning("map-ignored", Place::WholeFile, message));
    }

    pub fn warn_of_size(&mut self, name: &str, tile_size: Vec2, grid: Vec2) {
        if tile_size != grid {
            let spell = |size: Vec2| format!("{}×{}", size.x, size.y);
            self.warn_with(tr!(
                "map-tile-size",
                name = name,
                tiles = spell(tile_size),
                grid = spell(grid)
            ));
        }
    }

    /// Counts cells, and the tiles in them, against the limits.
    pub fn spend(&mut self, cells: usize, tiles: usize) -> Result<(), Problem> {
        self.cell_count += cells;
        self.tile_count += tiles;
        if self.cell_count > MOST_CELLS || self.tile_count > MOST_TILES {
            let message = tr!("map-too-large", cells = MOST_CELLS, tiles = MOST_TILES);
            return Err(Problem::error("map-too-large", Place::WholeFile, message));
        }
        Ok(())
    }

    pub fn take_draw_layer(&mut self) -> i32 {
        self.draw_layer_count += 1;
        self.draw_layer_count - 1
    }
}

/// Tiled's `#RRGGBB` or `#AARRGGBB`.
pub(super) fn colour_of(text: &str) -> Option<[f32; 4]> {
    let digits = text.trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    let [alpha, red, green, blue] = number.to_be_bytes().map(|part| f32::from(part) / 255.0);
    match digits.len() {
        6 => Some([red, green, blue, 1.0]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
