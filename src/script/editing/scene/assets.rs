//! What a file becomes when it is dropped on a scene, and the scripts of entities.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use super::{SceneState, Selected};
use crate::document::disk;
use crate::document::json::Change;
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing};
use crate::script::model::edits::{in_entity, path, set, short, snapped, spelled};
use crate::stage::fields::FileKind;
use crate::stage::files::{path_within, plain_path};
use crate::stage::spatial::model;
use crate::stage::world::animation::Sheet;
use crate::tr;
use crate::widgets::editor::PICTURE_EXTENSIONS;

/// A larger JSON file is not looked into while the user is dragging it.
const MOST_JSON_BYTES: u64 = 2 << 20;
const NEW_SCRIPT: &str = "\
local M = {}

function M:on_start()
end

function M:on_update(dt)
end

return M
";

pub(crate) fn extensions_of(kind: FileKind) -> &'static [&'static str] {
    match kind {
        FileKind::Picture => PICTURE_EXTENSIONS,
        FileKind::Model => model::EXTENSIONS,
        FileKind::Json => &["json"],
        FileKind::Lua => &["lua"],
        FileKind::Level => crate::stage::level::EXTENSIONS,
    }
}

pub(crate) fn is_of_kind(file: &Path, kind: FileKind) -> bool {
    disk::path_has_extension(file, extensions_of(kind))
}

#[derive(Clone)]
pub(crate) enum AssetKind {
    Picture,
    Script,
    Model,
    Level,
    /// Aseprite's JSON.
    Sheet {
        picture: Option<String>,
        first_clip: String,
    },
    Language,
}

/// A file that a scene has a use for.
#[derive(Clone)]
pub(crate) struct Asset {
    /// As the game names it.
    path: String,
    pub kind: AssetKind,
}

/// What a file is dropped on.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// A point of the 2D world.
    World(Vec2),
    /// A point of the 3D world.
    Space(Vec3),
    Entity(usize),
    Settings,
}

/// What a drop would do.
pub(crate) struct Plan {
    /// Says so to the user.
    pub description: String,
    effect: Effect,
}

enum Effect {
    Add(Value),
    /// `entity` is selected afterwards.
    Change {
        changes: Vec<Change>,
        entity: Option<usize>,
    },
}

fn kind_of_json(file: &Path, path: &str) -> Option<AssetKind> {
    fn holds_only_texts(value: &Value) -> bool {
        value.is_string()
            || (value.as_object()).is_some_and(|members| members.values().all(holds_only_texts))
    }
    if file.metadata().ok()?.len() > MOST_JSON_BYTES {
        return None;
    }
    let source = disk::read_source(file).ok()?;
    let json: Value = serde_json::from_str(source.without_bom()).ok()?;
    let Some(sheet) = Sheet::parse(source.without_bom()).filter(|_| json["meta"].is_object())
    else {
        return (json.is_object() && holds_only_texts(&json)).then_some(AssetKind::Language);
    };
    let picture = json["meta"]["image"].as_str();
    Some(AssetKind::Sheet {
        picture: picture.map(|name| plain_path(&format!("{path}/../{name}"))),
        first_clip: sheet.clips.first()?.name.clone(),
    })
}

impl Asset {
    /// The components that make it a part of an entity, with the fields that it sets in them.
    fn components(&self) -> Value {
        let path = &self.path;
        match &self.kind {
            AssetKind::Picture => json!({"sprite": {"texture": path}}),
            AssetKind::Script => json!({"script": {"path": path}}),
            AssetKind::Model => json!({"model3d": {"model": path}}),
            AssetKind::Sheet {
                picture,
                first_clip,
            } => json!({
                "sprite": picture.as_ref().map_or(json!({}), |picture| json!({"texture": picture})),
                "animator": {"sheet": path, "start": first_clip},
            }),
            AssetKind::Level | AssetKind::Language => json!({}),
        }
    }

    /// Whether it belongs in the 3D world or the 2D one, unless it suits both.
    fn is_spatial(&self) -> Option<bool> {
        match self.kind {
            AssetKind::Model => Some(true),
            AssetKind::Picture | AssetKind::Sheet { .. } => Some(false),
            AssetKind::Script | AssetKind::Level | AssetKind::Language => None,
        }
    }
}

impl SceneState {
    /// The path by which the game reaches this file.
    pub(crate) fn path_in_game(&self, file: &Path) -> Result<String, String> {
        let root = self.game.setting().root.as_ref();
        path_within(
            root.ok_or_else(|| tr!("scene-save-first"))?,
            &disk::resolve(file),
        )
        .ok_or_else(|| tr!("script-outside-root", path = file.display().to_string()))
    }

    /// Reads the file if its name does not tell what it is.
    pub(crate) fn asset_at(&self, file: &Path) -> Result<Asset, String> {
        let path = self.path_in_game(file)?;
        let by_name = [
            (FileKind::Picture, AssetKind::Picture),
            (FileKind::Lua, AssetKind::Script),
            (FileKind::Model, AssetKind::Model),
            (FileKind::Level, AssetKind::Level),
        ];
        let kind = (by_name.into_iter())
            .find_map(|(kind, asset)| is_of_kind(file, kind).then_some(asset))
            .or_else(|| is_of_kind(file, FileKind::Json).then(|| kind_of_json(file, &path))?)
            .filter(|_| file.is_file())
            .ok_or_else(|| tr!("scene-drop-no-use", name = disk::file_name(file)))?;
        Ok(Asset { path, kind })
    }

    pub(crate) fn plan_drop(&self, asset: &Asset, target: Target) -> Result<Plan, String> {
        let scene = self.scene();
        let setting = |message: &str, change: Change| Plan {
            description: tr!(message, path = &asset.path),
            effect: Effect::Change {
                changes: vec![change],
                entity: None,
            },
        };
        let listing = |message: &str, key: &str, listed: &[String]| {
            if listed.contains(&asset.path) {
                return Err(tr!("scene-drop-listed", path = &asset.path, name = key));
            }
            let item = Value::from(asset.path.as_str()).into();
            Ok(setting(message, self.file().append(path([key]), item)))
        };
        match (&asset.kind, target) {
            (AssetKind::Level, _) => Ok(setting(
                "scene-drop-level",
                set(path(["level"]), asset.path.as_str()),
            )),
            (AssetKind::Language, _) => {
                listing("scene-drop-language", "languages", &scene.languages)
            }
            (AssetKind::Script, Target::Settings) => {
                listing("scene-drop-run", "run_at_start", &scene.run_at_start)
            }
            (_, Target::Settings) => Err(tr!("scene-drop-needs-entity")),
            (_, Target::Entity(index)) => self.plan_giving(asset, index),
            (_, Target::World(_)) if asset.is_spatial() == Some(true) => {
                Ok(self.plan_adding(asset, "transform3d", spelled(Vec3::ZERO)))
            }
            (_, Target::World(point)) => {
                let position = point.round().to_array().map(|part| short(part + 0.0));
                Ok(self.plan_adding(asset, "transform", position.into()))
            }
            (_, Target::Space(_)) if asset.is_spatial() == Some(false) => {
                Err(tr!("scene-drop-only-2d"))
            }
            (_, Target::Space(point)) => {
                let position = spelled(point.map(|part| snapped(part, 0.1)));
                Ok(self.plan_adding(asset, "transform3d", position))
            }
        }
    }

    fn plan_adding(&self, asset: &Asset, transform: &str, position: Value) -> Plan {
        let stem = Path::new(&asset.path).file_stem().unwrap_or_default();
        let name = self.file().free_name(&stem.to_string_lossy());
        let mut entity = json!({"name": name, transform: {"position": position}});
        for (key, component) in asset.components().as_object().into_iter().flatten() {
            entity[key] = component.clone();
        }
        Plan {
            description: tr!("scene-drop-add", name = name),
            effect: Effect::Add(entity),
        }
    }

    fn plan_giving(&self, asset: &Asset, index: usize) -> Result<Plan, String> {
        let entity = &self.scene().entities[index];
        let mut changes = Vec::new();
        match (asset.is_spatial(), entity.is_spatial()) {
            (Some(false), Some(true)) => return Err(tr!("scene-drop-only-2d")),
            (Some(true), Some(false)) => return Err(tr!("scene-drop-only-3d")),
            (Some(is_spatial), _) => {
                let key = if is_spatial {
                    "transform3d"
                } else {
                    "transform"
                };
                if !self.has_component(index, key) {
                    changes.push(set(in_entity(index, [key]), json!({})));
                }
            }
            (None, _) => {}
        }
        let picture = &asset.path;
        let components = match asset.kind {
            AssetKind::Picture if entity.tilemap.is_some() => {
                json!({"tilemap": {"tileset": picture}})
            }
            AssetKind::Picture if entity.emitter.is_some() && entity.sprite.is_none() => {
                json!({"emitter": {"texture": picture}})
            }
            _ => asset.components(),
        };
        let mut field = String::new();
        for (component, fields) in components.as_object().into_iter().flatten() {
            if !self.has_component(index, component) {
                changes.push(set(in_entity(index, [component]), json!({})));
            }
            for (key, value) in fields.as_object().into_iter().flatten() {
                if *value == asset.path {
                    field = format!("{component}.{key}");
                }
                changes.push(set(in_entity(index, [component, key]), value.clone()));
            }
        }
        Ok(Plan {
            description: tr!("scene-drop-give", name = &entity.name, field = field),
            effect: Effect::Change {
                changes,
                entity: Some(index),
            },
        })
    }

    pub(crate) fn carry_out(&mut self, plan: Plan) {
        match plan.effect {
            Effect::Add(entity) => {
                // A picture is often a sheet, whose frame is the next thing to choose.
                self.entry_to_show = entity.get("sprite").map(|_| "sprite".to_owned());
                self.add_entity(entity);
            }
            Effect::Change { changes, entity } => {
                let changes = self.with_consequences(changes);
                self.apply(tr!("scene-step-file"), changes);
                self.select(entity);
            }
        }
    }

    /// The file of the selected entity's script, or else why it cannot be opened.
    pub(crate) fn selected_script(&self) -> Option<Result<PathBuf, String>> {
        let Selected { entity, .. } = self.selected()?;
        let path = &entity.script.as_ref()?.path;
        Some(self.game.setting().file_at(path).ok_or_else(|| {
            if path.is_empty() {
                tr!("scene-script-unnamed", name = &entity.name)
            } else {
                tr!("scene-script-missing", path = path)
            }
        }))
    }

    /// Where a new script for the selected entity should be: where it looks for one in vain, or
    /// else under its own name.
    pub(crate) fn place_for_script(&self) -> Result<PathBuf, String> {
        let root = self.game.setting().root.as_ref();
        let (root, Selected { entity, .. }) =
            (root.zip(self.selected())).ok_or_else(|| tr!("scene-save-first"))?;
        let missing = (entity.script.as_ref())
            .map(|script| plain_path(&script.path))
            .filter(|path| !path.is_empty() && self.game.setting().file_at(path).is_none())
            .map(|path| root.join(path));
        if let Some(file) = missing.filter(|file| self.path_in_game(file).is_ok()) {
            return Ok(file);
        }
        let stem = (entity.name).replace(|letter: char| !letter.is_alphanumeric(), "_");
        let name = format!("{}.lua", if stem.is_empty() { "script" } else { &stem });
        let folder = Some(root.join("scripts")).filter(|folder| folder.is_dir());
        Ok(folder.as_ref().unwrap_or(root).join(name))
    }

    /// Gives the selected entities the script in this file, which is made unless it exists.
    pub(crate) fn attach_script(&mut self, file: &Path, versions: &Versions) -> Result<(), String> {
        let name = self.path_in_game(file)?;
        if !file.exists() {
            let mut batch = Batch::new(versions).making_folders();
            batch
                .add_file(file, NEW_SCRIPT.into(), Replacing::Nothing)
                .and_then(|()| batch.write())
                .map_err(|error| error.to_string())?;
        }
        let entities = &self.scene().entities;
        let changes = (self.selected_indices().into_iter())
            .filter(|index| (entities[*index].script.as_ref()).is_none_or(|old| old.path != name))
            .map(|index| set(in_entity(index, ["script", "path"]), name.as_str()))
            .collect();
        self.apply_to_each(tr!("scene-step-file"), changes);
        Ok(())
    }
}
