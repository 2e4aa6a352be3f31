//! What the 3D stage is made of, apart from its entities: shapes, models, the sky, physics and
//! navigation.
//!
//! Metres, right-handed, +y up, degrees. Nothing here knows Lua or a graphics device.

pub mod character;
pub mod lens;
pub mod mesh;
pub mod model;
pub mod navigation;
pub mod pass;
pub mod physics;
pub mod shape;
pub mod sky;
mod transform;

pub use rapier3d::parry::bounding_volume::Aabb;

pub use self::transform::Transform3d;

/// Past this, or not finite, a number is refused: its square must still be one.
pub(crate) const LARGEST_NUMBER: f32 = 1e9;

pub(crate) fn is_usable(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= LARGEST_NUMBER)
}
