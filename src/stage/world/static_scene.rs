//! A scene as it stands before anything runs, for its editor.

use std::sync::Arc;

use glam::Vec2;

use super::collision::Bounds;
use super::picture::bounds_of;
use super::{Entity, Overlays, PicturedMaps, StaticMap, Transform, World};
use crate::stage::assets::Assets;
use crate::stage::draw::{Art, DrawList, View};
use crate::stage::level::{Level, placing};
use crate::stage::scene::{Blueprint, Scene};

pub struct StaticScene {
    pub(super) world: World,
    /// One for each of the scene's blueprints, if it is shown.
    pub(super) entities: Vec<Option<Entity>>,
    /// Of the game's screen. The world's own is the canvas.
    pub(super) aspect: f32,
    level: Option<Arc<Level>>,
    maps: Vec<Arc<StaticMap>>,
}

impl StaticScene {
    /// Shows the entities that no scene owns, and those of the one named.
    pub fn new(scene: &Scene, showing: &str, assets: Assets) -> Self {
        let mut world = World::new(0, assets);
        world.set_up(&Scene::default(), scene);
        let make = |blueprint: &Blueprint| {
            let entity = blueprint
                .is_in(showing)
                .then(|| world.entities.create(false))
                .flatten()?;
            world.build(entity, &Blueprint::default(), blueprint);
            if !blueprint.name.is_empty() {
                world.names.entry(blueprint.name.clone()).or_insert(entity);
            }
            Some(entity)
        };
        let entities: Vec<_> = scene
            .entities
            .iter()
            .map(|blueprint| &**blueprint)
            .map(make)
            .collect();
        let level = Some(scene.level_in(showing))
            .filter(|path| !path.is_empty())
            .and_then(|path| world.assets.level(path, &scene.level_options.name).level);
        if let Some(level) = &level {
            let placed = placing::place(level, scene);
            for blueprint in &placed.blueprints {
                let Some(entity) = world.entities.create(false) else {
                    break;
                };
                world.build(entity, &Blueprint::default(), blueprint);
                world.link(entity, world.named(&blueprint.parent), blueprint);
                world.names.insert(blueprint.name.clone(), entity);
            }
            world.level_names = placed.entities_by_name(&world);
        }
        for (blueprint, entity) in scene
            .entities
            .iter()
            .zip(&entities)
            .filter(|(blueprint, _)| !blueprint.parent.is_empty())
        {
            for &entity in entity.iter() {
                world.link(entity, world.named(&blueprint.parent), blueprint);
            }
        }
        world.carry_children();
        world.animate(0.0);
        Self {
            aspect: world.screen().x / world.screen().y,
            maps: StaticMap::all_in(&world),
            world,
            entities,
            level,
        }
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    /// The box that the level declares.
    pub fn level_bounds(&self) -> Option<Bounds> {
        Some(Bounds::between(Vec2::ZERO, self.level()?.size))
    }

    /// For tiles that are animated.
    pub(crate) fn set_time(&mut self, seconds: f64) {
        self.world.clock.elapsed = seconds;
    }

    pub fn assets(&self) -> &Assets {
        &self.world.assets
    }

    /// In the world, which for a child is not what the file says.
    pub fn transform(&self, index: usize) -> Option<Transform> {
        self.world.entities.transform((*self.entities.get(index)?)?)
    }

    /// The box around what can be seen of the entity, if anything can.
    pub fn bounds(&self, index: usize) -> Option<Bounds> {
        let world = &self.world;
        let transform = self.transform(index)?;
        let entity = self.entities[index]?;
        if world.tilemaps.contains_key(&entity) {
            return Some(self.map(index)?.bounds);
        }
        let sprite = world
            .sprites
            .get(&entity)
            .map(|sprite| bounds_of(world.sprite_quad(sprite, transform).corners));
        sprite.or_else(|| Some(world.colliders.get(&entity)?.spec.bounds(transform)))
    }

    /// Those that have tiles, a level's included.
    pub fn maps(&self) -> &[Arc<StaticMap>] {
        &self.maps
    }

    pub fn map(&self, index: usize) -> Option<&Arc<StaticMap>> {
        let entity = (*self.entities.get(index)?)?;
        self.maps.iter().find(|map| map.entity == entity)
    }

    /// The picture of a tilemap's tiles, and its size.
    pub fn tileset(&self, index: usize) -> Option<(Art, Vec2)> {
        let art = self
            .world
            .tilemaps
            .get(&(*self.entities.get(index)?)?)?
            .state
            .art;
        self.world
            .assets
            .has(art)
            .then(|| (art, self.world.assets.size_of(art)))
    }

    /// Unlit, for a canvas of this size. A caller that gives `pictured` outlines tiles itself.
    pub fn draw(
        &mut self,
        view: View,
        size: Vec2,
        overlays: Overlays,
        pictured: Option<&PicturedMaps>,
    ) -> &DrawList {
        self.world.drawing.screen = size.as_uvec2();
        self.world.lighting.enabled = false;
        self.world.compose_with(view, overlays, pictured);
        &self.world.drawing
    }
}
