//! The 3D canvas's camera, which turns about a point.

use egui::{Pos2, Rect};
use glam::{EulerRot, Quat, Vec2, Vec3, vec2};
use rapier3d::parry::query::Ray;

use crate::stage::spatial::Aabb;
use crate::stage::spatial::lens::Lens;
use crate::widgets::canvas::Navigation;

const FOVY: f32 = 45.0;
const DEGREES_A_POINT: f32 = 0.35;
/// The limits of the camera's distance from its target, in metres.
const NEAREST: f32 = 0.05;
const FARTHEST: f32 = 1e5;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Orbit {
    pub target: Vec3,
    /// In degrees about y.
    pub yaw: f32,
    /// In degrees down from level.
    pub pitch: f32,
    distance: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            target: Vec3::ZERO,
            yaw: 30.0,
            pitch: 30.0,
            distance: 12.0,
        }
    }
}

impl Orbit {
    pub(crate) fn lens(&self) -> Lens {
        let back = Quat::from_euler(
            EulerRot::YXZ,
            self.yaw.to_radians(),
            -self.pitch.to_radians(),
            0.0,
        ) * Vec3::Z;
        Lens {
            position: self.target + back * self.distance,
            target: self.target,
            fovy: FOVY,
            near: self.distance * 0.01,
            far: self.distance * 1000.0,
            ..Lens::default()
        }
    }

    pub fn turn(&mut self, points: egui::Vec2) {
        self.yaw -= points.x * DEGREES_A_POINT;
        self.pitch = (self.pitch + points.y * DEGREES_A_POINT).clamp(-89.0, 89.0);
    }

    pub(crate) fn navigate(
        &mut self,
        viewport: Rect,
        Navigation { pan, zoom, anchor }: Navigation,
    ) {
        let lens = self.lens();
        let before = self.distance;
        self.distance = (before / zoom).clamp(NEAREST, FARTHEST);
        let shift = (anchor - viewport.center()) * (1.0 - self.distance / before) - pan;
        let [right, up] = [lens.right(), lens.upward()];
        self.target +=
            (right * shift.x - up * shift.y) * lens.height_at(lens.target) / viewport.height();
    }

    pub fn frame(&mut self, viewport: Rect, bounds: Aabb) {
        let fitting = bounds.half_extents().length().max(1.0)
            / (FOVY.to_radians() / 2.0).sin()
            / viewport.aspect_ratio().min(1.0);
        self.target = bounds.center();
        self.distance = fitting.clamp(NEAREST, FARTHEST);
    }

    /// `None` behind the camera.
    pub(crate) fn to_screen(self, viewport: Rect, point: Vec3) -> Option<Pos2> {
        let clip = self.lens().to_clip(viewport.aspect_ratio()) * point.extend(1.0);
        (clip.w > self.lens().near).then(|| {
            viewport.center() + egui::vec2(clip.x, -clip.y) / clip.w * viewport.size() / 2.0
        })
    }

    pub fn ray(&self, viewport: Rect, at: Pos2) -> Ray {
        let part: Vec2 = <[f32; 2]>::from((at - viewport.center()) / viewport.size()).into();
        self.lens()
            .ray(part * vec2(2.0, -2.0), viewport.aspect_ratio())
    }
}
