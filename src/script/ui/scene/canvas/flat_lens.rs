//! Between the 2D world and the screen. A `Vec2` is in the world's pixels, and a `Pos2` is on the
//! screen.

use egui::{Pos2, Rect};
use glam::Vec2;

use crate::script::ui::points::{from_egui, rect_of, to_egui};
use crate::stage::world::collision::Bounds;
use crate::widgets::canvas::Camera;

#[derive(Clone, Copy)]
pub(super) struct FlatLens {
    pub camera: Camera,
    pub viewport: Rect,
}

impl FlatLens {
    pub fn position_of(self, point: Vec2) -> Pos2 {
        self.camera.to_screen(self.viewport, to_egui(point))
    }

    pub fn on_screen(self, bounds: Bounds) -> Rect {
        self.camera.rect_to_screen(self.viewport, rect_of(bounds))
    }

    /// A place outside the view counts as the nearest one in it.
    pub fn point_at(self, at: Pos2) -> Vec2 {
        from_egui(self.camera.to_world(self.viewport, self.viewport.clamp(at)))
    }

    pub fn visible(self) -> Bounds {
        Bounds::between(
            self.point_at(self.viewport.min),
            self.point_at(self.viewport.max),
        )
    }

    /// The length in the world of so many points on the screen.
    pub fn pixels_in(self, points: f32) -> f32 {
        points / self.camera.zoom
    }
}
