//! Tiled and LDtk levels in a game, and what goes out to the engine.

mod dialog;
mod exporting;
mod fidelity;
mod ldtk;
mod playing;
mod project;
mod running;
mod tiled;
mod window;

use std::path::PathBuf;

use serde_json::{Value, json};
use trowel::document::Problem;
use trowel::stage::debugger::Scope;
use trowel::stage::files::Files;
use trowel::stage::level::Level;
use trowel::stage::{FIXED_STEP_SECONDS, Setup, Stage};

use crate::support::Scratch;

/// Eight tiles of 16 pixels across, and three down.
const PICTURE: &[u8] = include_bytes!("../../../assets/samples/script/art/tiles.png");

const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="../art/tiles.png" width="128" height="48"/>
 <tile id="2"><properties><property name="collision" value="Slope-R"/></properties></tile>
 <tile id="4" type="platform"/>
 <tile id="7"><properties><property name="shape" value="empty"/></properties></tile>
 <tile id="16"><animation><frame tileid="16" duration="100"/><frame tileid="17" duration="300"/></animation></tile>
</tileset>"#;

/// Four cells across and two down, with the external tileset.
fn map_with(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="sets/ground.tsx"/>
 {layers}
</map>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

/// A game's folder, laid out as the engine's are.
struct Folder(Scratch);

const LEVEL: &str = "assets/one.tmx";

impl Folder {
    fn with(map: &str) -> Self {
        let folder = Self(Scratch::default());
        folder.write("assets/art/tiles.png", PICTURE);
        folder.write("assets/sets/ground.tsx", TILESET);
        folder.write(LEVEL, map);
        folder
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        self.0.write(&format!("game/{path}"), content)
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path("game").join(path)
    }

    fn write_scene(&self, mut scene: Value) -> PathBuf {
        scene["trowel_scene"] = json!(1);
        self.write("main.scene", scene.to_string())
    }

    fn load(&self, path: &str, name: &str) -> Result<Level, Problem> {
        Level::load(&mut Files::new(Some(&self.path(""))), path, name).level
    }

    fn play(&self, scene: Value) -> Game {
        let setup = Setup {
            asset_root: Some(self.path("")),
            ..Setup::default()
        };
        let mut game = Game(Stage::new(setup).unwrap());
        game.set_scene(scene);
        game.frames(1);
        game
    }
}

struct Game(Stage);

impl Game {
    /// Adds the global functions `find` and `load_level`, and a script to ask through.
    fn set_scene(&mut self, mut scene: Value) {
        for name in ["find", "load_level"] {
            scene["host_functions"][name] =
                json!([format!("function(...) return host.{name}(...) end")]);
        }
        let mut entities = vec![json!({"script": {"path": "asking.lua"}})];
        entities.extend(scene["entities"].as_array().cloned().unwrap_or_default());
        scene["entities"] = entities.into();
        self.0.set_draft("asking.lua", Some("return {}"));
        self.0.set_scene(serde_json::from_value(scene).unwrap());
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.0.advance(FIXED_STEP_SECONDS);
        }
    }

    #[track_caller]
    fn ask(&self, code: &str) -> String {
        let answer = self.0.probe().evaluate(code, Scope::Entity(0));
        answer.unwrap().replace('\t', ", ")
    }

    /// What Trowel has advised since the last look, and any error of a script.
    fn complaints(&self) -> Vec<String> {
        let lines = self.0.log().take().into_iter();
        let complaints = lines.filter(|line| line.advice.is_some() || line.fault.is_some());
        complaints.map(|line| line.message).collect()
    }
}

/// Each tilemap's tiles in reading order, as `x,y=number` with any flips.
fn tiles_of(level: &Level) -> Vec<String> {
    let spell = |map: &trowel::stage::world::tilemap::Tilemap| {
        let mut cells: Vec<_> = map.cells().iter().collect();
        cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
        let words = cells.iter().map(|(cell, tile)| {
            let flips = ["", "x", "y", "xy"][(tile >> 29) as usize];
            format!("{},{}={}{flips}", cell.x, cell.y, tile & 0xffff)
        });
        words.collect::<Vec<_>>().join(" ")
    };
    level.maps().map(spell).collect()
}
