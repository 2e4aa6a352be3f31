//! Keys and the mouse, sampled once a frame, and the actions and axes bound to them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

const KEY_NAMES: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 up down left right home end page_up page_down insert delete \
    space enter tab escape backspace left_shift left_control left_alt right_shift right_control right_alt \
    comma period minus equal slash semicolon apostrophe grave \
    kp_0 kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 kp_enter kp_add kp_subtract";

static KEYS: std::sync::LazyLock<HashMap<&str, Buttons>> = std::sync::LazyLock::new(|| {
    KEY_NAMES.split(' ').zip(MOUSE_BUTTON_COUNT..).map(|(name, bit)| (name, Buttons(1 << bit))).collect()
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

    fn any_of(keys: &[&str]) -> Self {
        Self(keys.iter().fold(0, |bits, name| bits | Self::key(name).0))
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
}

/// njin has no built-in names; a game's host defines them.
struct Bindings {
    actions: HashMap<String, Buttons>,
    /// Pairs of a negative and a positive key.
    axes: HashMap<String, Vec<[Buttons; 2]>>,
}

impl Default for Bindings {
    /// The names that scripts commonly use, for one that runs without a host.
    fn default() -> Self {
        let shoot = Buttons(Buttons::any_of(&["x", "j"]).0 | Buttons::mouse("left").0);
        let actions = [
            ("left", Buttons::any_of(&["left", "a"])),
            ("right", Buttons::any_of(&["right", "d"])),
            ("up", Buttons::any_of(&["up", "w"])),
            ("down", Buttons::any_of(&["down", "s"])),
            ("drop", Buttons::any_of(&["down", "s"])),
            ("jump", Buttons::any_of(&["space", "z"])),
            ("dash", Buttons::any_of(&["left_shift", "c"])),
            ("fire", shoot),
            ("attack", shoot),
            ("interact", Buttons::any_of(&["e", "enter"])),
            ("pause", Buttons::key("p")),
        ];
        let (across, down) = ([["left", "right"], ["a", "d"]], [["up", "down"], ["w", "s"]]);
        let axes = [("move", across), ("move_x", across), ("horizontal", across), ("move_y", down), ("vertical", down)];
        Self {
            actions: actions.map(|(name, buttons)| (name.to_owned(), buttons)).into(),
            axes: axes.map(|(name, pairs)| (name.to_owned(), pairs.map(|pair| pair.map(Buttons::key)).into())).into(),
        }
    }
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
    pointer: Option<[f32; 2]>,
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
}

impl Input {
    pub fn feed(&mut self, event: InputEvent) {
        match event {
            InputEvent::Down(Buttons(bits)) => {
                self.upcoming.down |= bits;
                self.tapped |= bits;
            }
            InputEvent::Up(Buttons(bits)) => self.upcoming.down &= !bits,
            InputEvent::Pointer(position) => self.upcoming.pointer = Some(position),
            InputEvent::Wheel(notches) => self.upcoming.wheel += notches,
        }
    }

    pub fn sample(&mut self) {
        self.previous = self.current;
        self.current = Sample { down: self.upcoming.down | self.tapped, ..self.upcoming };
        (self.tapped, self.upcoming.wheel) = (0, 0.0);
    }

    pub fn is_any(&self, buttons: Buttons, phase: Phase) -> bool {
        let (now, before) = (self.current.down, self.previous.down);
        let in_phase = match phase {
            Phase::Pressed => now & !before,
            Phase::Held => now & before,
            Phase::Released => !now & before,
        };
        in_phase & buttons.0 != 0
    }

    pub fn action(&self, name: &str) -> Buttons {
        self.bindings.actions.get(name).copied().unwrap_or_default()
    }

    pub fn axis(&self, name: &str) -> f32 {
        let weight = |buttons: Buttons| f32::from(self.current.down & buttons.0 != 0);
        let pairs = self.bindings.axes.get(name).into_iter().flatten();
        let mut values = pairs.map(|&[negative, positive]| weight(positive) - weight(negative));
        values.find(|value| *value != 0.0).unwrap_or(0.0)
    }

    pub fn pointer(&self) -> [f32; 2] {
        self.current.pointer.unwrap_or_default()
    }

    pub fn pointer_delta(&self) -> [f32; 2] {
        let moved = self.current.pointer.zip(self.previous.pointer);
        moved.map_or([0.0; 2], |(to, from)| [to[0] - from[0], to[1] - from[1]])
    }

    pub fn wheel(&self) -> f32 {
        self.current.wheel
    }
}
