//! Everything about the game that lives outside Lua. Numbers are 32-bit, as in the engine.

use super::draw::DrawList;
use super::input::Input;

pub const FIXED_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_FIXED_STEPS: usize = 8;

pub(super) struct World {
    pub clock: Clock,
    pub random: Random,
    pub entities: Entities,
    pub input: Input,
    pub drawing: DrawList,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            clock: Clock { time_scale: 1.0, ..Clock::default() },
            random: Random::new(seed),
            entities: Entities::default(),
            input: Input::default(),
            drawing: DrawList::default(),
        }
    }
}

#[derive(Default)]
pub(super) struct Clock {
    /// Real seconds, whatever the scale.
    pub elapsed: f64,
    /// Scaled seconds of the frame, or of the fixed step during one.
    pub delta: f32,
    pub time_scale: f32,
    pub frame_count: u64,
    /// Scaled seconds that no fixed step has used yet.
    backlog: f32,
}

impl Clock {
    /// Returns how many fixed steps the frame has.
    pub fn begin_frame(&mut self, real_seconds: f32) -> usize {
        self.frame_count += 1;
        self.elapsed += f64::from(real_seconds);
        self.delta = real_seconds * self.time_scale;
        self.backlog += self.delta;
        for steps in 0..MAX_FIXED_STEPS {
            if self.backlog < FIXED_STEP_SECONDS {
                return steps;
            }
            self.backlog -= FIXED_STEP_SECONDS;
        }
        self.backlog = 0.0;
        MAX_FIXED_STEPS
    }
}

/// PCG32, the engine's generator.
pub(super) struct Random(u64);

impl Random {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    const INCREMENT: u64 = 1_442_695_040_888_963_407;

    fn new(seed: u64) -> Self {
        let mut random = Self(seed.wrapping_add(Self::INCREMENT));
        random.bits();
        random
    }

    fn bits(&mut self) -> u32 {
        let state = self.0;
        self.0 = state.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// In [0, 1), with 24 bits.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.fraction();
        // Rounding can reach the open end.
        if low < high { value.min(high.next_down()) } else { value }
    }

    /// Both ends included.
    pub fn integer(&mut self, low: i64, high: i64) -> i64 {
        if high <= low {
            return low;
        }
        let bits = u128::from(self.bits()) << 32 | u128::from(self.bits());
        low.wrapping_add_unsigned((bits % (u128::from(high.abs_diff(low)) + 1)) as u64)
    }
}

/// As scripts see it: a slot in the low 20 bits, and above them how often that slot has been reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Clone, Copy)]
pub(super) struct Transform {
    pub position: [f32; 2],
    /// Degrees clockwise.
    pub rotation: f32,
    pub scale: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: [0.0; 2], rotation: 0.0, scale: 1.0 }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Transform3d {
    pub position: [f32; 3],
    pub rotation: [f32; 3],
    pub scale: [f32; 3],
}

impl Default for Transform3d {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0; 3], scale: [1.0; 3] }
    }
}

#[derive(Default)]
pub(super) struct Components {
    pub transform: Option<Transform>,
    pub transform3d: Option<Transform3d>,
}

#[derive(Default)]
pub(super) struct Entities {
    slots: Vec<Option<(Entity, Components)>>,
    /// The numbers that freed slots will have next.
    reusable: Vec<Entity>,
}

impl Entities {
    /// `None` when every slot is taken.
    pub fn create(&mut self) -> Option<Entity> {
        let entity = self.reusable.pop().unwrap_or(Entity(self.slots.len() as i64));
        if entity.0 == SLOT_MASK {
            return None;
        }
        self.slots.resize_with(self.slots.len().max(entity.slot() + 1), || None);
        self.slots[entity.slot()] = Some((entity, Components::default()));
        Some(entity)
    }

    pub fn destroy(&mut self, entity: Entity) {
        if self.get(entity).is_some() {
            self.slots[entity.slot()] = None;
            let version = ((entity.0 >> SLOT_BITS) + 1) % VERSION_COUNT;
            self.reusable.push(Entity(version << SLOT_BITS | entity.0 & SLOT_MASK));
        }
    }

    pub fn get(&self, entity: Entity) -> Option<&Components> {
        let (holder, components) = self.slots.get(entity.slot())?.as_ref()?;
        (*holder == entity).then_some(components)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Components> {
        let (holder, components) = self.slots.get_mut(entity.slot())?.as_mut()?;
        (*holder == entity).then_some(components)
    }
}
