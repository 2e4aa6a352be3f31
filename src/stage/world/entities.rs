//! Entities and their transforms.

use std::cell::RefCell;
use std::collections::BTreeSet;

use glam::Vec2;

use super::settings;
use crate::stage::spatial::Transform3d;

/// As scripts see it: a slot in the low 20 bits, and above them how often that slot has been
/// reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub i64);

const SLOT_BITS: u32 = 20;
const SLOT_MASK: i64 = (1 << SLOT_BITS) - 1;
/// The last of the 12-bit versions is the engine's mark for a dead slot.
const VERSION_COUNT: i64 = (1 << 12) - 1;

impl Entity {
    fn slot(self) -> usize {
        (self.0 & SLOT_MASK) as usize
    }
}

settings! {
    #[derive(Copy)]
    Transform {
        position: Vec2 = Vec2::ZERO => POSITION,
        /// Degrees clockwise.
        rotation: f32 = 0.0 => ROTATION,
        scale: f32 = 1.0 => FACTOR,
    }
}

impl Transform {
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    pub(crate) fn to_world(self, local: Vec2) -> Vec2 {
        let scaled = local * self.scale;
        self.position
            + if self.rotation == 0.0 {
                scaled
            } else {
                heading(self.rotation).rotate(scaled)
            }
    }

    pub(crate) fn to_local(self, world: Vec2) -> Vec2 {
        heading(-self.rotation).rotate(world - self.position) / self.scale
    }

    /// Where a child of this one is.
    pub(crate) fn carry(self, child: Self) -> Self {
        let rotation = self.rotation + child.rotation;
        let scale = self.scale * child.scale;
        Self {
            position: self.to_world(child.position),
            rotation,
            scale,
        }
    }
}

/// The unit vector at this many degrees clockwise from the right.
pub fn heading(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

/// What most entities have. The rest is in the stores of the world.
#[derive(Default)]
pub struct Components {
    pub transform: Option<Transform>,
    pub transform3d: Option<Transform3d>,
    /// Grows with each entity made, which its number does not.
    pub serial: u64,
    /// It goes when the game leaves the present scene.
    pub is_scene_owned: bool,
    is_watched: bool,
}

#[derive(Default)]
pub struct Entities {
    slots: Vec<Option<(Entity, Components)>>,
    /// The numbers that freed slots will have next.
    reusable: Vec<Entity>,
    created: u64,
    /// The watched entities that may have changed since they were last taken.
    touched: RefCell<BTreeSet<Entity>>,
}

impl Entities {
    /// `None` when every slot is taken.
    pub fn create(&mut self, is_scene_owned: bool) -> Option<Entity> {
        let entity = self
            .reusable
            .pop()
            .unwrap_or(Entity(self.slots.len() as i64));
        if entity.0 == SLOT_MASK {
            return None;
        }
        self.slots
            .resize_with(self.slots.len().max(entity.slot() + 1), || None);
        self.created += 1;
        let components = Components {
            serial: self.created,
            is_scene_owned,
            ..Components::default()
        };
        self.slots[entity.slot()] = Some((entity, components));
        Some(entity)
    }

    pub fn destroy(&mut self, entity: Entity) {
        if self.get(entity).is_some() {
            self.slots[entity.slot()] = None;
            self.touched.get_mut().remove(&entity);
            let version = ((entity.0 >> SLOT_BITS) + 1) % VERSION_COUNT;
            self.reusable
                .push(Entity(version << SLOT_BITS | entity.0 & SLOT_MASK));
        }
    }

    pub fn get(&self, entity: Entity) -> Option<&Components> {
        let (holder, components) = self.slots.get(entity.slot())?.as_ref()?;
        (*holder == entity).then_some(components)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Components> {
        let (_, components) = self
            .slots
            .get_mut(entity.slot())?
            .as_mut()
            .filter(|(holder, _)| *holder == entity)?;
        if components.is_watched {
            self.touched.get_mut().insert(entity);
        }
        Some(components)
    }

    /// Makes [`Self::take_touched`] give this entity, now and after each change to it.
    pub fn watch(&mut self, entity: Entity) {
        if let Some(components) = self.get_mut(entity) {
            components.is_watched = true;
            self.touched.get_mut().insert(entity);
        }
    }

    pub(crate) fn take_touched(&self) -> BTreeSet<Entity> {
        self.touched.take()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Entity, Components)> {
        self.slots.iter().flatten()
    }

    pub fn transform(&self, entity: Entity) -> Option<Transform> {
        self.get(entity)?.transform
    }

    pub(crate) fn transform_mut(&mut self, entity: Entity) -> Option<&mut Transform> {
        self.get_mut(entity)?.transform.as_mut()
    }
}
