//! Space has two jobs: a drag pans while it is held, and a tap starts or ends play.

use egui::{Context, Key};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum SpaceKey {
    #[default]
    Up,
    /// It is down, and will count as a tap if it is let go before anything else happens.
    MayBeTap,
    Held,
    /// It came up in this frame, which may also hold its last repeat.
    JustLetGo,
}

impl SpaceKey {
    /// For when Play is asked for. Returns whether this key asked, so that play has to wait and see.
    pub(crate) fn delays_play(&mut self, context: &Context) -> bool {
        let is_down = context.input(|input| input.key_down(Key::Space));
        if is_down {
            // A key that is kept down repeats.
            *self = match *self {
                Self::Up | Self::JustLetGo => Self::MayBeTap,
                Self::MayBeTap | Self::Held => Self::Held,
            };
        }
        is_down || *self == Self::JustLetGo
    }

    /// Once a frame. Returns whether a tap has just ended.
    pub(crate) fn take_tap(&mut self, context: &Context) -> bool {
        if context.input(|input| input.key_down(Key::Space)) {
            return false;
        }
        let next = match *self {
            Self::MayBeTap | Self::Held => Self::JustLetGo,
            Self::Up | Self::JustLetGo => Self::Up,
        };
        std::mem::replace(self, next) == Self::MayBeTap
    }

    /// Keeps its release from counting as a tap. Returns whether it would have.
    pub(crate) fn hold(&mut self) -> bool {
        let was_tap = *self == Self::MayBeTap;
        if was_tap {
            *self = Self::Held;
        }
        was_tap
    }
}
