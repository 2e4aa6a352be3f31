//! What a game's C++ host would set up, as a scene file says it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec2;
use serde_json::Value;

use super::SCREEN_SIZE;
use super::draw::Colour;
use super::fields::{Field, Fields, Kind, Realm};
use super::level::LevelOptions;
use super::spatial::character::Character;
use super::spatial::navigation::{Agent, NavLink, Navmesh};
use super::spatial::pass::Lamp;
use super::spatial::physics::Body;
use super::spatial::shape::Shape;
use super::world::animation::{Animator, Sprite};
use super::world::bodies::{PathMover, Platformer, TopDown};
use super::world::camera::Camera;
use super::world::collision::Collider;
use super::world::light::{Light, Lighting};
use super::world::particles::Emitter;
use super::world::solids::{Camera3d, ModelLook};
use super::world::tilemap::Tilemap;
use super::world::{Transform, Transform3d, settings};

pub(crate) const MAX_SCREEN_SIDE: u32 = 8192;
/// `{"$entity": "player"}` stands for the entity of that name.
pub(crate) const REFERENCE_KEY: &str = "$entity";
/// These stand for the handle of that entity's navmesh or agent.
pub(crate) const NAVMESH_KEY: &str = "$navmesh";
pub(crate) const AGENT_KEY: &str = "$agent";
pub(crate) const REFERENCE_KEYS: [&str; 3] = [REFERENCE_KEY, NAVMESH_KEY, AGENT_KEY];

/// The key and the entity's name, if the value is a reference.
pub(crate) fn reference_in(value: &Value) -> Option<(&'static str, &str)> {
    REFERENCE_KEYS
        .into_iter()
        .find_map(|key| Some((key, value.get(key)?.as_str()?)))
}

/// At any depth of a value, each with the steps that lead to its name.
pub(crate) fn references_in(value: &Value) -> Vec<(Vec<String>, &str)> {
    fn below(step: String, inner: &Value) -> impl Iterator<Item = (Vec<String>, &str)> {
        references_in(inner)
            .into_iter()
            .map(move |(steps, name)| ([vec![step.clone()], steps].concat(), name))
    }
    match value {
        _ if let Some((key, name)) = reference_in(value) => vec![(vec![key.to_owned()], name)],
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| below(index.to_string(), item))
            .collect(),
        Value::Object(members) => members
            .iter()
            .flat_map(|(key, item)| below(key.clone(), item))
            .collect(),
        _ => Vec::new(),
    }
}

/// Whether a component of this key belongs to the 3D world.
pub(crate) fn is_3d(component: &str) -> bool {
    Field::find(Blueprint::FIELDS, component)
        .is_some_and(|field| matches!(field.kind, Kind::Component(_, Realm::Spatial)))
}

settings! {
    Scene {
        screen: UVec2 = SCREEN_SIZE => WHOLE_PIXELS,
        pixelated: bool = false,
        clear_color: Colour = [1.0; 4] => COLOUR,
        fixed_hz: f32 = 60.0 => PER_SECOND,
        /// A Tiled map or an LDtk project. Each of its objects spawns the template of its type.
        level: String = String::new() => LEVEL_FILE,
        level_options: LevelOptions = LevelOptions::default(),
        lighting: Lighting = Lighting::default(),
        /// The names for `scene_set`. The game begins in the first.
        scenes: Vec<String> = Vec::new() => list(&TEXT, r#""new""#),
        /// Each action's name, and the names of its buttons separated by spaces.
        actions: BTreeMap<String, String> = BTreeMap::new() => table(&TEXT, r#""""#),
        /// Each with pairs of a negative and a positive key, between spaces.
        axes: BTreeMap<String, String> = BTreeMap::new() => table(&TEXT, r#""""#),
        /// Files. The first is the language of the game, and the fallback.
        languages: Vec<String> = Vec::new() => list(&JSON_FILE, r#""""#),
        run_at_start: Vec<String> = Vec::new() => list(&LUA_FILE, r#""""#),
        /// Values are written as in saved state. A name may have dots.
        globals: BTreeMap<String, Value> = BTreeMap::new() => LUA_VALUES,
        /// Each is the lines of a Lua function.
        host_functions: BTreeMap<String, Vec<String>> = BTreeMap::new() => LUA_FUNCTIONS,
        entities: Vec<Arc<Blueprint>> = Vec::new() => ENTITIES,
    }
}

settings! {
    Attachment {
        path: String = String::new() => LUA_FILE,
        save_id: String = String::new(),
        /// What `self` holds before `on_start`.
        fields: BTreeMap<String, Value> = BTreeMap::new() => LUA_VALUES,
    }
}

settings! {
    /// One entity.
    Blueprint {
        name: String = String::new(),
        /// The scene that makes and owns it. With none it is there from the start, and stays.
        scene: String = String::new() => SCENE_NAME,
        /// It is made only by `host.spawn`, with its children.
        template: bool = false,
        /// With a parent, the transforms are relative to that.
        parent: String = String::new() => ENTITY_NAME,
        transform: Option<Transform> = None,
        transform3d: Option<Transform3d> = None => in_3d::<Transform3d>(),
        script: Option<Attachment> = None => in_2d_or_3d::<Attachment>(),
        platformer: Option<Platformer> = None,
        topdown: Option<TopDown> = None,
        path_mover: Option<PathMover> = None,
        collider: Option<Collider> = None,
        sprite: Option<Sprite> = None,
        animator: Option<Arc<Animator>> = None,
        tilemap: Option<Tilemap> = None,
        emitter: Option<Emitter> = None,
        light: Option<Light> = None,
        camera: Option<Camera> = None,
        shape3d: Option<Shape> = None => in_3d::<Shape>(),
        model3d: Option<ModelLook> = None => in_3d::<ModelLook>(),
        light3d: Option<Lamp> = None => in_3d::<Lamp>(),
        camera3d: Option<Camera3d> = None => in_3d::<Camera3d>(),
        body3d: Option<Body> = None => in_3d::<Body>(),
        character3d: Option<Character> = None => in_3d::<Character>(),
        navmesh: Option<Navmesh> = None => in_3d::<Navmesh>(),
        nav_agent: Option<Agent> = None => in_3d::<Agent>(),
        nav_link: Option<NavLink> = None => in_3d::<NavLink>(),
    }
}

impl Blueprint {
    /// Whether it belongs on the 3D canvas or the 2D one, if that can be told.
    pub(crate) fn is_spatial(&self) -> Option<bool> {
        let is_spatial = self.transform3d.is_some() || self.navmesh.is_some();
        (self.needs_transform3d() || is_spatial != self.transform.is_some()).then_some(is_spatial)
    }

    /// Whether it has a component that works only with a 3D transform.
    pub(crate) fn needs_transform3d(&self) -> bool {
        let is_seen = self.shape3d.is_some()
            || self.model3d.is_some()
            || self.light3d.is_some()
            || self.camera3d.is_some();
        is_seen
            || self.body3d.is_some()
            || self.character3d.is_some()
            || self.nav_agent.is_some()
            || self.nav_link.is_some()
    }

    pub(crate) fn is_in(&self, scene: &str) -> bool {
        self.scene.is_empty() || self.scene == scene
    }
}

impl Scene {
    /// Each with the index of the entity that names it, if one does.
    pub fn named_files(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let of_entities = self
            .entities
            .iter()
            .enumerate()
            .flat_map(|(index, blueprint)| {
                let paths = [
                    blueprint.script.as_ref().map(|component| &component.path),
                    blueprint
                        .sprite
                        .as_ref()
                        .map(|component| &component.texture),
                    blueprint
                        .animator
                        .as_ref()
                        .map(|component| &component.sheet),
                    blueprint
                        .tilemap
                        .as_ref()
                        .map(|component| &component.tileset),
                    blueprint
                        .emitter
                        .as_ref()
                        .map(|component| &component.texture),
                    blueprint.model3d.as_ref().map(|component| &component.model),
                ];
                paths
                    .into_iter()
                    .flatten()
                    .map(move |path| (Some(index), path))
            });
        let all = self
            .run_at_start
            .iter()
            .chain(&self.languages)
            .chain([&self.level])
            .map(|path| (None, path))
            .chain(of_entities);
        all.filter(|(_, path)| !path.is_empty())
            .map(|(index, path)| (index, path.as_str()))
    }

    /// The path of the level that this one of the game's scenes has. Empty if it has none.
    pub(crate) fn level_in(&self, scene: &str) -> &str {
        let owner = &self.level_options.scene;
        if owner.is_empty() || owner == scene {
            &self.level
        } else {
            ""
        }
    }

    pub fn screen_size(&self) -> UVec2 {
        self.screen.clamp(UVec2::ONE, UVec2::splat(MAX_SCREEN_SIDE))
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Blueprint>> {
        self.entities
            .iter()
            .find(|blueprint| blueprint.name == name && !name.is_empty())
    }

    /// The Lua files that it runs or attaches.
    pub fn scripts(&self) -> impl Iterator<Item = &String> {
        self.run_at_start.iter().chain(
            self.entities
                .iter()
                .filter_map(|blueprint| Some(&blueprint.script.as_ref()?.path)),
        )
    }
}
