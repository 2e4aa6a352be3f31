//! A first scene around a level: a template for each type of object, and a script for each that
//! looks like a player, a coin, an enemy and so on.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use super::Whereabouts;
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing, WriteError};
use crate::stage::SCREEN_SIZE;
use crate::stage::files::{Files, scenes_in};
use crate::stage::level::{Level, LevelOptions, Object};
use crate::stage::scene::Scene;
use crate::stage::world::tilemap::EMPTY;

const KIT: &str = include_str!("../../../assets/stages/level/kit.json");
const TOUCH_MODULE: &str = "touch";
/// The side of a tile of Trowel's art, for which the kit's numbers are chosen.
const ART_SIDE: f32 = 16.0;
const ROWS_ON_SCREEN: f32 = 15.0;
/// How far a chain of `next` properties is followed for further types.
const MOST_LEVELS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Platformer,
    TopDown,
}

/// A part that an object can play. `id` is its key in the kit, and the name of its script.
struct Role {
    id: &'static str,
    /// A type with one of these words in it has this role.
    words: &'static [&'static str],
    script: &'static str,
}

macro_rules! role {
    ($id:literal, $words:expr) => {
        Role {
            id: $id,
            words: &$words,
            script: include_str!(concat!("../../../assets/stages/level/", $id, ".lua")),
        }
    };
}

const ROLES: [Role; 8] = [
    role!("checkpoint", ["checkpoint", "respawn", "savepoint"]),
    role!("walker", ["walker", "enemy", "slime", "monster", "mob"]),
    role!(
        "coin",
        ["coin", "gem", "pickup", "collectible", "item", "star"]
    ),
    role!(
        "hazard",
        ["hazard", "spike", "spikes", "lava", "trap", "water", "kill"]
    ),
    role!("exit", ["exit", "goal", "finish", "door", "portal"]),
    role!("sign", ["sign", "npc"]),
    Role {
        id: "platform",
        words: &["platform", "lift", "elevator"],
        script: "",
    },
    role!("player", ["player", "hero", "start", "spawn"]),
];

/// `PlayerStart` has the words `player` and `start`.
fn words_of(type_name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower = false;
    for letter in type_name.chars() {
        if follows_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() {
            letter.to_ascii_lowercase()
        } else {
            ' '
        });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn role_of(type_name: &str) -> Option<&'static Role> {
    let words = words_of(type_name);
    ROLES
        .iter()
        .find(|role| words.iter().any(|word| role.words.contains(&&**word)))
}

/// The scenes in the level's asset root that load it.
pub fn scenes_around(whereabouts: &Whereabouts) -> Vec<String> {
    let mut files = Files::new(Some(&whereabouts.root));
    let mut scenes = scenes_in(&whereabouts.root);
    scenes.retain(|path| {
        let scene = files
            .text(path)
            .ok()
            .and_then(|text| serde_json::from_str::<Scene>(&text).ok());
        scene.is_some_and(|scene| files.key(&scene.level) == whereabouts.path)
    });
    scenes
}

pub struct Scaffold {
    root: PathBuf,
    /// Each new file's path in the root, and its text. The first is the scene.
    pub files: Vec<(String, String)>,
}

impl Scaffold {
    /// `name` chooses among the levels of an LDtk project. A script that is there already is used
    /// as it is.
    pub fn plan(whereabouts: &Whereabouts, level: &Level, name: &str, genre: Genre) -> Self {
        let tile_side = level.maps().next().map_or(ART_SIDE, |map| map.size().y);
        let mut planner = Planner {
            kit: serde_json::from_str(KIT).expect("the kit is JSON"),
            files: Files::new(Some(&whereabouts.root)),
            scripts_folder: if whereabouts.path.starts_with("assets/") {
                "assets/scripts"
            } else {
                "scripts"
            },
            genre,
            scale: tile_side / ART_SIDE,
            scripts: BTreeMap::new(),
            entities: Vec::new(),
        };
        let later = planner.levels_after(level, &whereabouts.path);
        let mut types = HashSet::new();
        let mut player = None;
        for object in level.objects().chain(later.iter().flat_map(Level::objects)) {
            // The scene has a camera of its own, under that name.
            if ["", "camera"].contains(&&*object.type_name) || !types.insert(&object.type_name) {
                continue;
            }
            let role =
                role_of(&object.type_name).filter(|role| role.id != "player" || player.is_none());
            if role.is_some_and(|role| role.id == "player") {
                player = Some(object.type_name.clone());
            }
            planner.add_template(object, role, types.len());
        }
        let player = player.unwrap_or_else(|| planner.add_own_player(level));

        let mut scene = planner.kit["scene"].take();
        scene["level"] = whereabouts.path.clone().into();
        if let Some(members) = scene.as_object_mut().filter(|_| name.is_empty()) {
            members.shift_remove("level_options");
        } else {
            scene["level_options"]["name"] = name.into();
        }
        if let Some(colour) = level.background {
            scene["clear_color"] = colour
                .iter()
                .map(|part| (f64::from(*part) * 1000.0).round() / 1000.0)
                .collect();
        }
        scene["globals"]["player"] = json!({"$entity": player});
        let zoom = (SCREEN_SIZE.y as f32 / (ROWS_ON_SCREEN * tile_side))
            .round()
            .max(1.0);
        planner.entities.push(
            json!({"name": "camera", "transform": {"position": level.size / 2.0},
            "camera": {"zoom": zoom, "target": player, "deadzone": [24, 32]}}),
        );
        scene["entities"] = std::mem::take(&mut planner.entities).into();

        let file_name = whereabouts.path.rsplit('/').next().unwrap_or_default();
        let stem = file_name
            .rsplit_once('.')
            .map_or(file_name, |(stem, _)| stem);
        let numbered = (2..).map(|number| format!("{stem}-{number}.scene"));
        let mut paths = std::iter::once(format!("{stem}.scene")).chain(numbered);
        let path = paths
            .find(|path| !whereabouts.root.join(path).exists())
            .unwrap_or_default();
        let files = std::iter::once((path, lay_out(&scene, 0) + "\n")).chain(planner.scripts);
        Self {
            root: whereabouts.root.clone(),
            files: files.collect(),
        }
    }

    /// Gives the scene's file. Nothing is replaced.
    pub fn write(self, versions: &Versions) -> Result<PathBuf, String> {
        let scene = self.root.join(&self.files[0].0);
        let failed = |error: WriteError| error.into_problem_of(&scene).message;
        let mut batch = Batch::new(versions).making_folders();
        for (path, text) in self.files {
            let file = self.root.join(path);
            crate::document::disk::require_within(&self.root, &file)
                .map_err(|problem| problem.message)?;
            batch
                .add_file(&file, text.into_bytes(), Replacing::Nothing)
                .map_err(failed)?;
        }
        batch.write().map_err(failed)?;
        Ok(scene)
    }
}

struct Planner {
    kit: Value,
    files: Files,
    scripts_folder: &'static str,
    genre: Genre,
    /// Of the level's tiles against Trowel's.
    scale: f32,
    /// The new ones, by their paths.
    scripts: BTreeMap<String, String>,
    entities: Vec<Value>,
}

impl Planner {
    fn levels_after(&mut self, first: &Level, first_path: &str) -> Vec<Level> {
        let mut paths = vec![first_path.to_owned()];
        let mut levels: Vec<Level> = Vec::new();
        while let Some(next) = levels
            .last()
            .unwrap_or(first)
            .properties
            .get("next")
            .and_then(Value::as_str)
        {
            let path = self
                .files
                .key(&format!("{}/../{next}", paths[levels.len()]));
            if next.is_empty() || paths.contains(&path) || levels.len() == MOST_LEVELS {
                break;
            }
            let Ok(level) = Level::load(&mut self.files, &path, "").level else {
                break;
            };
            paths.push(path);
            levels.push(level);
        }
        levels
    }

    /// Gives its path.
    fn add_script(&mut self, name: &str, text: &str) -> String {
        let path = format!("{}/{name}.lua", self.scripts_folder);
        if self.files.exists(&path) {
            return path;
        }
        let required = format!("require(\"{TOUCH_MODULE}\")");
        if text.contains(&required) {
            self.add_script(
                TOUCH_MODULE,
                include_str!("../../../assets/stages/level/touch.lua"),
            );
        }
        // `require` looks in `scripts` by itself, but not in the one below `assets`.
        let text = match self.scripts_folder {
            "scripts" => text.to_owned(),
            folder => text.replace(
                &required,
                &format!("require(\"{}.{TOUCH_MODULE}\")", folder.replace('/', ".")),
            ),
        };
        self.scripts.insert(path.clone(), text);
        path
    }

    /// `number` counts the templates, which stand in a row above the level.
    fn add_template(&mut self, object: &Object, role: Option<&Role>, number: usize) {
        let mut entity = json!({"name": object.type_name, "template": true,
            "transform": {"position": Vec2::new(4.0 * number as f32 - 2.0, -2.0) * ART_SIDE * self.scale}});
        self.dress(&mut entity, object, role);
        self.entities.push(entity);
        if role.is_some_and(|role| role.id == "platform") && object.sprite.is_none() {
            for (side, x) in [("left", -ART_SIDE), ("right", ART_SIDE)] {
                self.entities.push(json!({"name": format!("{}_{side}", object.type_name), "parent": object.type_name,
                    "transform": {"position": [x, 0]}, "sprite": self.kit["roles"]["platform"]["sprite"]}));
            }
        }
    }

    /// For a level that has no player. Gives the name.
    fn add_own_player(&mut self, level: &Level) -> String {
        let mut entity =
            json!({"name": "player", "transform": {"position": standing_place(level)}});
        self.dress(&mut entity, &Object::default(), role_of("player"));
        self.entities.push(entity);
        "player".to_owned()
    }

    /// Gives the entity its script, and the kit's components for its role.
    fn dress(&mut self, entity: &mut Value, object: &Object, role: Option<&Role>) {
        let own_script = format!(
            "{}/{}.lua",
            self.scripts_folder,
            object.type_name.to_lowercase()
        );
        if self.files.exists(&own_script) {
            entity["script"] = json!({"path": own_script});
        } else if let Some(role) = role.filter(|role| !role.script.is_empty()) {
            entity["script"] = json!({"path": self.add_script(role.id, role.script)});
        }
        let id = role.map_or("other", |role| role.id);
        // The level's own tile shows it, and an area is too large for one of Trowel's.
        let shows_itself =
            object.sprite.is_some() || object.has_area() && ["hazard", "other"].contains(&id);
        let other_body = if self.genre == Genre::Platformer {
            "topdown"
        } else {
            "platformer"
        };
        for (key, component) in self.kit["roles"][id].as_object().into_iter().flatten() {
            let is_look = key == "sprite" || key == "animator";
            if key != other_body && !(is_look && shows_itself && id != "player") {
                entity[key] = component.clone();
            }
        }
        if object.sprite.is_none() && self.scale != 1.0 {
            entity["transform"]["scale"] = self.scale.into();
        }
        for body in ["platformer", "topdown"] {
            if let Some(body) = entity.get_mut(body).filter(|_| self.scale != 1.0) {
                scale_numbers(body, self.scale.into());
            }
        }
        // The kit is for a point at the feet. Any other object is placed by its middle.
        for (key, field) in [("sprite", "origin"), ("collider", "offset")] {
            if let Some(Value::Object(component)) =
                entity.get_mut(key).filter(|_| object.has_area())
            {
                component.shift_remove(field);
            }
        }
    }
}

fn scale_numbers(value: &mut Value, factor: f64) {
    match value {
        Value::Number(number) => *value = (number.as_f64().unwrap_or_default() * factor).into(),
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| scale_numbers(item, factor)),
        Value::Object(members) => members
            .values_mut()
            .for_each(|member| scale_numbers(member, factor)),
        _ => {}
    }
}

/// On the solid tile nearest the middle that has room above it, or else in the middle.
fn standing_place(level: &Level) -> Vec2 {
    let middle = level.size / 2.0;
    let solid = level
        .layers
        .iter()
        .filter(|layer| layer.is_solid(&LevelOptions::default()));
    let mut places = Vec::new();
    for tiles in solid
        .flat_map(|layer| layer.tiles())
        .filter(|tiles| !tiles.is_only_looks)
    {
        let cells = tiles.map.cells();
        let has_room = |cell: &IVec2| {
            (1..=2).all(|up| cell.y >= up && cells.get(cell.with_y(cell.y - up)) == EMPTY)
        };
        let boxes = cells
            .cells()
            .filter(has_room)
            .map(|cell| tiles.map.bounds_of(tiles.origin, cell));
        places.extend(boxes.map(|bounds| bounds.centre().with_y(bounds.min.y)));
    }
    let rank = |place: &Vec2| {
        (
            place.distance(middle) as i64,
            place.x as i64,
            place.y as i64,
        )
    };
    places.into_iter().min_by_key(rank).unwrap_or(middle)
}

/// Whatever fits on a line stays on one, as in a scene that is written by hand.
fn lay_out(value: &Value, depth: usize) -> String {
    const MOST_COLUMNS: usize = 100;
    let (open, close, parts): (_, _, Vec<String>) = match value {
        Value::Array(items) => (
            '[',
            ']',
            items.iter().map(|item| lay_out(item, depth + 1)).collect(),
        ),
        Value::Object(members) => {
            let member = |(key, member): (&String, _)| {
                format!("{}: {}", json!(key), lay_out(member, depth + 1))
            };
            ('{', '}', members.iter().map(member).collect())
        }
        Value::Number(number) => return number.as_f64().unwrap_or_default().to_string(),
        _ => return value.to_string(),
    };
    let line = parts.join(", ");
    if line.len() <= MOST_COLUMNS && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let indent = "  ".repeat(depth);
    format!(
        "{open}\n{indent}  {}\n{indent}{close}",
        parts.join(&format!(",\n{indent}  "))
    )
}
