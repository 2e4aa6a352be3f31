//! 2D lights. The renderer does the lighting.

use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::settings;
use crate::stage::draw::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    Point,
    Spot,
    Directional,
}

settings! {
    Light {
        kind: LightKind = LightKind::Point => one_of::<LightKind>(),
        color: Colour = [1.0; 4] => COLOUR,
        /// In kelvin; 0 for no tint.
        temperature: f32 = 0.0 => KELVIN,
        intensity: f32 = 6.0,
        radius: f32 = 200.0 => PIXELS,
        /// The distance at which it is half as bright.
        size: f32 = 32.0 => PIXELS,
        angle: f32 = 0.0 => ROTATION,
        cone: f32 = 60.0 => DEGREES,
        softness: f32 = 0.3,
        height: f32 = 40.0 => PIXELS,
        elevation: f32 = 45.0 => DEGREES,
        cast_shadows: bool = true,
        enabled: bool = true,
    }
}

settings! {
    Lighting {
        enabled: bool = false,
        ambient: Colour = [0.12, 0.14, 0.24, 1.0] => COLOUR,
        exposure: f32 = 1.0,
    }
}

impl Light {
    /// The light's colour in sRGB, tinted by its temperature.
    pub fn tint(&self) -> Vec3 {
        let colour = Vec3::from_slice(&self.color);
        if self.temperature <= 0.0 {
            return colour;
        }
        // Planck's law at a red, a green and a blue wavelength, against daylight as white.
        let glow = |kelvin: f32| {
            vec3(0.61, 0.55, 0.465)
                .map(|micrometres| 1.0 / (14388.0 / (micrometres * kelvin)).exp_m1())
        };
        let linear = glow(self.temperature.clamp(1000.0, 40_000.0)) / glow(6500.0);
        colour * (linear / linear.max_element()).powf(1.0 / 2.2)
    }
}
