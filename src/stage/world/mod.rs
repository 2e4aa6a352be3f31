//! Everything about the game that lives outside Lua. Numbers are 32-bit, as in the engine.
//!
//! Each component is a plain struct that a scene file can hold, in the file of the system that runs
//! it.

mod agents;
pub mod animation;
pub mod bodies;
pub mod camera;
mod clock;
pub mod collision;
mod entities;
pub mod lattice;
pub mod light;
mod map_look;
mod nearby;
pub(super) mod panels;
pub mod particles;
mod passes;
mod picture;
mod population;
mod queries;
mod random;
pub(super) mod scenes;
pub mod solids;
pub(super) mod spline;
mod static_art;
mod static_map;
mod static_scene;
mod static_scene3d;
mod tile_grid;
pub mod tilemap;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::Vec2;

pub use self::clock::{Clock, FIXED_STEP_SECONDS};
pub(super) use self::entities::{Components, Entities};
pub use self::entities::{Entity, Transform, heading};
pub(super) use self::passes::MOST_PASSES;
pub use self::picture::Overlays;
pub(crate) use self::population::MOST_GENERATIONS;
pub(super) use self::random::Random;
pub use self::static_art::SpriteSheet;
pub use self::static_map::{PicturedMaps, StaticMap, TileOutline};
pub use self::static_scene::StaticScene;
pub use self::static_scene3d::Look;
use super::assets::Assets;
use super::draw::DrawList;
use super::input::Input;
pub use super::spatial::Transform3d;

/// Declares a component whose fields each have a default, which a scene file may leave out.
///
/// Where a field's type does not say all about it, `=>` and a word from `fields::kinds` do: its
/// unit, that it is a colour or a file, or what it names.
macro_rules! settings {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr $(=> $kind:expr)?,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $crate::stage::fields::Fields for $name {
            const FIELDS: &'static [$crate::stage::fields::Field] = {
                #[allow(unused_imports, reason = "not every struct needs a word from these")]
                use $crate::stage::fields::{Described as _, kinds::*};
                &[$($crate::stage::fields::Field {
                    identifier: stringify!($field),
                    kind: $crate::stage::world::settings!(@kind $type $(, $kind)?),
                },)*]
            };
        }

        impl $crate::stage::fields::Described for $name {
            const KIND: $crate::stage::fields::Kind =
                $crate::stage::fields::Kind::Group(<Self as $crate::stage::fields::Fields>::FIELDS);
        }
    };
    (@kind $type:ty) => { <$type as $crate::stage::fields::Described>::KIND };
    (@kind $type:ty, $kind:expr) => { $kind };
}
pub(super) use settings;

/// A component as it was set up, and what running has made of it. A live edit changes only the
/// first.
#[derive(Clone, Default)]
pub(super) struct Live<S, T> {
    pub spec: S,
    pub state: T,
}

pub(super) type Store<S, T = ()> = BTreeMap<Entity, Live<S, T>>;

#[derive(Clone, Copy)]
struct Link {
    parent: Entity,
    local: Transform,
    local3d: Option<Transform3d>,
}

pub(super) struct World {
    pub clock: Clock,
    pub random: Random,
    pub entities: Entities,
    pub input: Input,
    pub drawing: DrawList,
    pub assets: Assets,
    pub scenes: scenes::Scenes,
    pub panels: panels::Panels,
    pub splines: spline::Splines,
    pub lighting: light::Lighting,
    /// The entities that the scene file names.
    pub names: HashMap<String, Entity>,
    /// The level's objects and layers, by their names and types. The first that lives counts.
    pub level_names: HashMap<String, Vec<Entity>>,
    links: BTreeMap<Entity, Link>,
    /// The same as parent and child, to find children by.
    families: BTreeSet<(Entity, Entity)>,
    pub sprites: Store<animation::Sprite, animation::Shown>,
    pub animators: Store<std::sync::Arc<animation::Animator>, animation::Playing>,
    colliders: Store<collision::Collider>,
    /// The colliders by place, brought up to date when it is asked.
    nearby: RefCell<nearby::Nearby>,
    pub platformers: Store<bodies::Platformer, bodies::Running>,
    pub topdowns: Store<bodies::TopDown, bodies::Roaming>,
    pub movers: Store<bodies::PathMover, bodies::Patrolling>,
    pub tilemaps: Store<tilemap::Tilemap, tilemap::Cells>,
    pub emitters: Store<particles::Emitter, particles::Swarm>,
    pub cameras: Store<camera::Camera, camera::Following>,
    pub lights: Store<light::Light>,
    pub solids: solids::Solids,
    pub studio: passes::Studio,
}

impl World {
    pub fn new(seed: u64, assets: Assets) -> Self {
        Self {
            clock: Clock::new(),
            random: Random::new(seed),
            entities: Entities::default(),
            input: Input::default(),
            drawing: DrawList::default(),
            assets,
            scenes: Default::default(),
            panels: Default::default(),
            splines: Default::default(),
            lighting: Default::default(),
            names: HashMap::new(),
            level_names: HashMap::new(),
            links: BTreeMap::new(),
            families: BTreeSet::new(),
            sprites: Store::new(),
            animators: Store::new(),
            colliders: Store::new(),
            nearby: RefCell::default(),
            platformers: Store::new(),
            topdowns: Store::new(),
            movers: Store::new(),
            tilemaps: Store::new(),
            emitters: Store::new(),
            cameras: Store::new(),
            lights: Store::new(),
            solids: Default::default(),
            studio: Default::default(),
        }
    }

    pub fn screen(&self) -> Vec2 {
        self.drawing.screen.as_vec2()
    }

    pub fn create(&mut self) -> Option<Entity> {
        self.entities.create(!self.scenes.current.is_empty())
    }

    /// Returns its children, which must go too.
    pub fn destroy(&mut self, entity: Entity) -> Vec<Entity> {
        self.entities.destroy(entity);
        self.unlink(entity);
        self.sprites.remove(&entity);
        self.animators.remove(&entity);
        self.colliders.remove(&entity);
        self.nearby.get_mut().remove(entity);
        self.platformers.remove(&entity);
        self.topdowns.remove(&entity);
        self.movers.remove(&entity);
        self.tilemaps.remove(&entity);
        self.emitters.remove(&entity);
        self.cameras.remove(&entity);
        self.lights.remove(&entity);
        self.solids.remove(entity);
        self.splines.remove_owned_by(entity);
        self.children_of(entity).collect()
    }

    fn children_of(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.families
            .range((parent, Entity(i64::MIN))..=(parent, Entity(i64::MAX)))
            .map(|(_, child)| *child)
    }

    fn unlink(&mut self, child: Entity) {
        if let Some(link) = self.links.remove(&child) {
            self.families.remove(&(link.parent, child));
        }
    }

    fn newest<'a, S, T>(&self, store: &'a Store<S, T>) -> Option<(&'a Entity, &'a Live<S, T>)> {
        store.iter().max_by_key(|(entity, _)| {
            self.entities
                .get(**entity)
                .map(|components| components.serial)
        })
    }

    pub fn named(&self, name: &str) -> Option<Entity> {
        let of_level = self.level_names.get(name).into_iter().flatten();
        let mut all = self.names.get(name).into_iter().chain(of_level).copied();
        all.find(|&entity| self.entities.get(entity).is_some())
    }

    pub(crate) fn parent_of(&self, entity: Entity) -> Option<Entity> {
        self.links.get(&entity).map(|link| link.parent)
    }

    pub(crate) fn clear_drawing(&mut self) {
        self.drawing.clear_shapes();
        self.studio.debug_lines.lines.clear();
    }

    /// The engine's `pre_update`. Returns the seconds of the frame and of a fixed step.
    pub(crate) fn take_input(&mut self, real_seconds: f32) -> (f32, f32) {
        self.clear_drawing();
        self.input.sample();
        self.panels.begin_frame(&mut self.input, real_seconds);
        self.steer_bodies();
        (self.clock.delta, self.clock.fixed_step)
    }

    /// Shows an edit while no time passes.
    pub(crate) fn settle_at_rest(&mut self) {
        self.carry_children();
        self.follow_models();
        self.panels.draw_again();
    }

    /// The engine's `post_update`. Returns the one-shot emitters that have run empty.
    pub fn settle(&mut self, seconds: f32) -> Vec<Entity> {
        self.carry_children();
        self.follow_with_cameras(seconds);
        self.animate(seconds);
        self.follow_models();
        self.play_models(seconds);
        self.move_agents(seconds);
        self.studio.age(seconds);
        self.move_particles(seconds)
    }
}
