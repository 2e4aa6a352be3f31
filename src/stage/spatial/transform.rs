use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::is_usable;
use crate::stage::world::settings;

settings! {
    #[derive(Copy)]
    Transform3d {
        position: Vec3 = Vec3::ZERO => METRES,
        /// Degrees, applied about z, then x, then y.
        rotation: Vec3 = Vec3::ZERO => ROTATION,
        scale: Vec3 = Vec3::ONE => FINE_FACTOR,
    }
}

impl Transform3d {
    pub fn orientation(self) -> Quat {
        let Vec3 { x, y, z } = self.rotation.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    pub(crate) fn with_orientation(self, orientation: Quat) -> Self {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        // The sum turns -0 into 0.
        Self {
            rotation: Vec3::new(x, y, z).map(f32::to_degrees) + 0.0,
            ..self
        }
    }

    pub(crate) fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }

    /// Where a child of this one is. It is never sheared.
    pub(crate) fn carry(self, child: Self) -> Self {
        let placed = Self {
            position: self.matrix().transform_point3(child.position),
            scale: self.scale * child.scale,
            ..child
        };
        if self.rotation == Vec3::ZERO {
            placed
        } else {
            placed.with_orientation(self.orientation() * child.orientation())
        }
    }

    pub(crate) fn is_usable(self) -> bool {
        [self.position, self.rotation, self.scale]
            .iter()
            .all(|part| is_usable(part.as_ref()))
    }
}
