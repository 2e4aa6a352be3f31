//! Keys and the mouse, sampled once a frame, and the actions and axes bound to them.

use std::collections::HashMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::scene::Scene;

pub(crate) const KEY_NAMES: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 up down left right home end page_up page_down insert delete \
    space enter tab escape backspace left_shift left_control left_alt right_shift right_control right_alt \
    comma period minus equal slash semicolon apostrophe grave \
    kp_0 kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 kp_enter kp_add kp_subtract";

static KEYS: std::sync::LazyLock<HashMap<&str, Buttons>> = std::sync::LazyLock::new(|| {
    KEY_NAMES
        .split(' ')
        .zip(MOUSE_BUTTON_COUNT..)
        .map(|(name, bit)| (name, Buttons(1 << bit)))
        .collect()
});

const MOUSE_BUTTON_COUNT: u32 = 3;

/// A set of keys and mouse buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(u128);

impl Buttons {
    pub const ALL: Self = Self(u128::MAX);

    /// Empty if njin has no key of that name.
    pub fn key(name: &str) -> Self {
        KEYS.get(name).copied().unwrap_or_default()
    }

    /// Any unknown name means the left button.
    pub fn mouse(name: &str) -> Self {
        Self(match name {
            "right" => 0b010,
            "middle" => 0b100,
            _ => 0b001,
        })
    }

    /// Keys, `mouse_left`, `mouse_right` and `mouse_middle`, between spaces. Unknown names are left
    /// out.
    pub fn named(names: &str) -> Self {
        let button = |name: &str| match name.strip_prefix("mouse_") {
            Some(side @ ("left" | "right" | "middle")) => Self::mouse(side),
            _ => Self::key(name),
        };
        names
            .split_whitespace()
            .map(button)
            .fold(Self::default(), Self::with)
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn has_key(self) -> bool {
        self.0 >> MOUSE_BUTTON_COUNT != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum InputEvent {
    Down(Buttons),
    Up(Buttons),
    /// In screen pixels.
    Pointer([f32; 2]),
    /// In notches, positive away from the user.
    Wheel(f32),
    Typed(char),
}

/// njin has no built-in names; a game's host defines them.
#[derive(Default)]
struct Bindings {
    actions: HashMap<String, Buttons>,
    /// Pairs of a negative and a positive key.
    axes: HashMap<String, Vec<[Buttons; 2]>>,
}

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Pressed,
    /// Down, but not since this frame.
    Held,
    Released,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    down: u128,
    pointer: Option<Vec2>,
    wheel: f32,
}

#[derive(Default)]
pub(super) struct Input {
    bindings: Bindings,
    upcoming: Sample,
    /// Went down since the last frame, and so shows for one frame even if it is up again.
    tapped: u128,
    current: Sample,
    previous: Sample,
    typing: String,
    typed: String,
    /// What the game's menus have taken.
    hidden: u128,
}

impl Input {
    pub(crate) fn bind(&mut self, scene: &Scene) {
        let pairs = |keys: &str| {
            keys.split_whitespace()
                .map(Buttons::named)
                .collect::<Vec<_>>()
                .as_chunks()
                .0
                .to_vec()
        };
        self.bindings = Bindings {
            actions: scene
                .actions
                .iter()
                .map(|(name, buttons)| (name.clone(), Buttons::named(buttons)))
                .collect(),
            axes: scene
                .axes
                .iter()
                .map(|(name, keys)| (name.clone(), pairs(keys)))
                .collect(),
        };
    }

    pub(crate) fn has_action(&self, name: &str) -> bool {
        self.bindings.actions.contains_key(name)
    }

    pub(crate) fn has_axis(&self, name: &str) -> bool {
        self.bindings.axes.contains_key(name)
    }

    pub fn hide(&mut self, buttons: Buttons) {
        self.hidden = buttons.0;
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn feed(&mut self, event: InputEvent) {
        match event {
            InputEvent::Down(Buttons(bits)) => {
                self.upcoming.down |= bits;
                self.tapped |= bits;
            }
            InputEvent::Up(Buttons(bits)) => self.upcoming.down &= !bits,
            InputEvent::Pointer(position) => self.upcoming.pointer = Some(position.into()),
            InputEvent::Typed(character) => self.typing.push(character),
            InputEvent::Wheel(notches) => self.upcoming.wheel += notches,
        }
    }

    pub fn sample(&mut self) {
        self.previous = self.current;
        self.typed = std::mem::take(&mut self.typing);
        self.current = Sample {
            down: self.upcoming.down | self.tapped,
            ..self.upcoming
        };
        self.tapped = 0;
        self.upcoming.wheel = 0.0;
    }

    pub(crate) fn is_any(&self, buttons: Buttons, phase: Phase) -> bool {
        let now = self.current.down;
        let before = self.previous.down;
        let in_phase = match phase {
            Phase::Pressed => now & !before,
            Phase::Held => now & before,
            Phase::Released => !now & before,
        };
        in_phase & buttons.0 & !self.hidden != 0
    }

    pub fn action(&self, name: &str) -> Buttons {
        self.bindings.actions.get(name).copied().unwrap_or_default()
    }

    pub fn axis(&self, name: &str) -> f32 {
        let weight =
            |buttons: Buttons| f32::from(self.current.down & buttons.0 & !self.hidden != 0);
        let pairs = self.bindings.axes.get(name).into_iter().flatten();
        let mut values = pairs.map(|&[negative, positive]| weight(positive) - weight(negative));
        values.find(|value| *value != 0.0).unwrap_or(0.0)
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.current.pointer
    }

    pub(crate) fn pointer_delta(&self) -> Vec2 {
        self.current
            .pointer
            .zip(self.previous.pointer)
            .map_or(Vec2::ZERO, |(to, from)| to - from)
    }

    pub fn wheel(&self) -> f32 {
        self.current.wheel
    }
}
