//! A 3D camera.

use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec2, Vec3};
use rapier3d::parry::query::Ray;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub position: Vec3,
    pub target: Vec3,
    pub up: Vec3,
    /// The vertical angle, in degrees.
    pub fovy: f32,
    pub near: f32,
    pub far: f32,
    /// With one there is no perspective, and the picture is this many metres high.
    pub ortho_height: Option<f32>,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            target: Vec3::NEG_Z,
            up: Vec3::Y,
            fovy: 60.0,
            near: 0.05,
            far: 1000.0,
            ortho_height: None,
        }
    }
}

impl Lens {
    pub fn forward(&self) -> Vec3 {
        (self.target - self.position).normalize_or(Vec3::NEG_Z)
    }

    /// Looking straight along `up` is allowed.
    pub fn right(&self) -> Vec3 {
        let across = |up: Vec3| self.forward().cross(up).try_normalize();
        across(self.up)
            .or_else(|| across(Vec3::Y))
            .unwrap_or(Vec3::X)
    }

    /// The direction that is up in the picture. `up` need not be square to the view, and this is.
    pub(crate) fn upward(&self) -> Vec3 {
        self.right().cross(self.forward())
    }

    /// From the middle of the picture to its right and its upper edge, a metre in front of the
    /// lens.
    pub fn spread(&self, aspect: f32) -> [Vec3; 2] {
        let half_height = (self.angle() / 2.0).tan();
        [
            self.right() * half_height * aspect,
            self.upward() * half_height,
        ]
    }

    fn angle(&self) -> f32 {
        self.fovy.clamp(0.1, 179.0).to_radians()
    }

    pub(crate) fn planes(&self) -> [f32; 2] {
        let near = self.near.max(1e-4);
        [near, self.far.max(near * 1.001)]
    }

    /// Depth runs from 1 at the near plane to 0 at the far one, which spreads its precision evenly.
    pub(crate) fn to_clip(self, aspect: f32) -> Mat4 {
        let [near, far] = self.planes();
        let projection = match self.ortho_height.map(|height| height.max(1e-4) / 2.0) {
            Some(half) => {
                directx::orthographic(-half * aspect, half * aspect, -half, half, far, near)
            }
            None => directx::perspective(self.angle(), aspect, far, near),
        };
        projection * view::look_to_mat4(self.position, self.forward(), self.upward())
    }

    /// How many metres high the picture is at that point.
    pub(crate) fn height_at(&self, point: Vec3) -> f32 {
        self.ortho_height
            .unwrap_or_else(|| 2.0 * (self.angle() / 2.0).tan() * point.distance(self.position))
    }

    /// Through a point of a picture in perspective, from -1 to 1 with +y up.
    pub fn ray(&self, point: Vec2, aspect: f32) -> Ray {
        let [right, up] = self.spread(aspect);
        Ray::new(
            self.position,
            (self.forward() + right * point.x + up * point.y).normalize(),
        )
    }
}
