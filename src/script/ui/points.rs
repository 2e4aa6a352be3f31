//! Points of a 2D world in egui's types, in which a canvas's camera speaks of them.

use egui::{Pos2, Rect};
use glam::Vec2;

use crate::stage::world::collision::Bounds;

pub(super) fn to_egui(point: Vec2) -> Pos2 {
    point.to_array().into()
}

pub(super) fn from_egui(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

pub(super) fn rect_of(bounds: Bounds) -> Rect {
    Rect::from_min_max(to_egui(bounds.min), to_egui(bounds.max))
}
