//! What a game's C++ host would set up, as a scene file says it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec2;
use serde_json::Value;

use super::SCREEN_SIZE;
use super::draw::Colour;
use super::world::animation::{Animator, Sprite};
use super::world::bodies::{PathMover, Platformer, TopDown};
use super::world::camera::Camera;
use super::world::collision::Collider;
use super::world::light::{Light, Lighting};
use super::world::particles::Emitter;
use super::world::tilemap::Tilemap;
use super::world::{Transform, Transform3d, settings};

pub const MAX_SCREEN_SIDE: u32 = 8192;
/// `{"$entity": "player"}` stands for the entity of that name.
pub const REFERENCE_KEY: &str = "$entity";

settings! {
    Scene {
        screen: UVec2 = SCREEN_SIZE,
        pixelated: bool = false,
        clear_color: Colour = [1.0; 4],
        fixed_hz: f32 = 60.0,
        lighting: Lighting = Lighting::default(),
        /// The names for `scene_set`. The game begins in the first.
        scenes: Vec<String> = Vec::new(),
        /// Each with its buttons, between spaces.
        actions: BTreeMap<String, String> = BTreeMap::new(),
        /// Each with pairs of a negative and a positive key, between spaces.
        axes: BTreeMap<String, String> = BTreeMap::new(),
        /// Files. The first is the language of the game, and the fallback.
        languages: Vec<String> = Vec::new(),
        run_at_start: Vec<String> = Vec::new(),
        /// Values are written as in saved state. A name may have dots.
        globals: BTreeMap<String, Value> = BTreeMap::new(),
        /// Each is the lines of a Lua function.
        host_functions: BTreeMap<String, Vec<String>> = BTreeMap::new(),
        entities: Vec<Arc<Blueprint>> = Vec::new(),
    }
}

settings! {
    Attachment {
        path: String = String::new(),
        save_id: String = String::new(),
        /// What `self` holds before `on_start`.
        fields: BTreeMap<String, Value> = BTreeMap::new(),
    }
}

settings! {
    /// One entity.
    Blueprint {
        name: String = String::new(),
        /// The scene that makes and owns it. With none it is there from the start, and stays.
        scene: String = String::new(),
        /// It is made only by `host.spawn`, with its children.
        template: bool = false,
        /// With a parent, `transform` is relative to that.
        parent: String = String::new(),
        transform: Option<Transform> = None,
        transform3d: Option<Transform3d> = None,
        script: Option<Attachment> = None,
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
    }
}

impl Blueprint {
    pub fn is_in(&self, scene: &str) -> bool {
        self.scene.is_empty() || self.scene == scene
    }
}

impl Scene {
    pub fn screen_size(&self) -> UVec2 {
        self.screen.clamp(UVec2::ONE, UVec2::splat(MAX_SCREEN_SIDE))
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Blueprint>> {
        self.entities.iter().find(|own| own.name == name && !name.is_empty())
    }

    /// The blueprint and its forebears, nearest first. A loop of parents ends after it has gone round.
    pub fn lineage<'a>(&'a self, blueprint: &'a Blueprint) -> impl Iterator<Item = &'a Blueprint> {
        let parent = |own: &&'a Blueprint| Some(&**self.named(Some(&own.parent).filter(|name| !name.is_empty())?)?);
        std::iter::successors(Some(blueprint), parent).take(self.entities.len().min(64) + 1)
    }

    /// The Lua files that it runs or attaches.
    pub fn scripts(&self) -> impl Iterator<Item = &String> {
        self.run_at_start.iter().chain(self.entities.iter().filter_map(|own| Some(&own.script.as_ref()?.path)))
    }
}
