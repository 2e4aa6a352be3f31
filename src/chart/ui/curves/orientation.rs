//! Which way the lanes lie.
//!
//! All of the lane code works on a *flat* plane, in which time runs along x and the lanes follow
//! one another along y. Only the pointer on its way in and shapes on their way out are turned.

use egui::{CursorIcon, Pos2, Rect, Vec2, pos2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Orientation {
    /// The flat plane is the window's own.
    #[default]
    Rightward,
    /// Time runs upwards, and the first lane is at the left.
    Upward,
}

impl Orientation {
    pub(crate) fn window_point(self, flat: Pos2) -> Pos2 {
        match self {
            Self::Rightward => flat,
            Self::Upward => pos2(flat.y, -flat.x),
        }
    }

    pub(crate) fn flat_point(self, window: Pos2) -> Pos2 {
        match self {
            Self::Rightward => window,
            Self::Upward => pos2(-window.y, window.x),
        }
    }

    pub(crate) fn window_rect(self, flat: Rect) -> Rect {
        Rect::from_two_pos(self.window_point(flat.min), self.window_point(flat.max))
    }

    pub(crate) fn flat_rect(self, window: Rect) -> Rect {
        Rect::from_two_pos(self.flat_point(window.min), self.flat_point(window.max))
    }

    /// The room that something which is not turned, such as a text, takes on the flat plane.
    pub(crate) fn flat_size(self, window: Vec2) -> Vec2 {
        match self {
            Self::Rightward => window,
            Self::Upward => window.yx(),
        }
    }

    /// The way along the flat y in which values rise, so that they do so upwards or to the right.
    pub(crate) fn value_sign(self) -> f32 {
        match self {
            Self::Rightward => -1.0,
            Self::Upward => 1.0,
        }
    }

    /// For a drag through time, or else through values.
    pub(crate) fn drag_cursor(self, is_in_time: bool) -> CursorIcon {
        if is_in_time == (self == Self::Rightward) {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::ResizeVertical
        }
    }
}
