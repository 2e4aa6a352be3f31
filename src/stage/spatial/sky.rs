//! The sun's course, the weather, and the light and colours that they give.

use glam::{FloatExt, Quat, Vec2, Vec3, vec2, vec3};

const AXIAL_TILT_DEGREES: f32 = 23.44;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    pub clouds: f32,
    pub cloud_darkness: f32,
    pub fog: f32,
    pub rain: f32,
    pub snow: f32,
    /// In metres a second, along x and z.
    pub wind: Vec2,
    pub wetness: f32,
    /// Snow settles on what faces up.
    pub cover_auto: bool,
}

const fn weather(
    [clouds, cloud_darkness, fog, rain, snow]: [f32; 5],
    wind: Vec2,
    wetness: f32,
) -> Weather {
    Weather {
        clouds,
        cloud_darkness,
        fog,
        rain,
        snow,
        wind,
        wetness,
        cover_auto: true,
    }
}

pub(crate) const WEATHERS: [(&str, Weather); 5] = [
    (
        "clear",
        weather([0.25, 0.0, 0.0, 0.0, 0.0], vec2(2.0, 0.6), 0.0),
    ),
    (
        "overcast",
        weather([0.92, 0.35, 0.004, 0.0, 0.0], vec2(4.0, 1.0), 0.0),
    ),
    (
        "rain",
        weather([1.0, 0.65, 0.009, 1.0, 0.0], vec2(5.0, 1.5), 1.0),
    ),
    (
        "snow",
        weather([0.95, 0.2, 0.012, 0.0, 1.0], vec2(1.5, 0.5), 0.2),
    ),
    (
        "fog",
        weather([0.6, 0.15, 0.03, 0.0, 0.0], vec2(0.6, 0.2), 0.3),
    ),
];

impl Weather {
    pub fn named(name: &str) -> Option<Self> {
        WEATHERS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, weather)| *weather)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    pub hour: f32,
    pub latitude: f32,
    /// From -1 in winter to 1 in summer.
    pub season: f32,
    pub north: f32,
    pub weather: Weather,
    pub cloud_scale: f32,
    pub stars: bool,
    pub sun_size: f32,
}

impl Default for Sky {
    fn default() -> Self {
        let weather = Weather {
            clouds: 0.3,
            ..WEATHERS[0].1
        };
        Self {
            hour: 10.0,
            latitude: 35.0,
            season: 0.0,
            north: 0.0,
            weather,
            cloud_scale: 1.0,
            stars: true,
            sun_size: 1.0,
        }
    }
}

/// Colours are sRGB.
pub struct Daylight {
    /// The direction to the sun, or at night to the moon.
    pub to_light: Vec3,
    pub light: Vec3,
    pub ambient: Vec3,
    pub zenith: Vec3,
    /// The fog has it too, so that far things melt into the sky.
    pub horizon: Vec3,
    /// The colour of the sky around the sun.
    pub glow: Vec3,
    pub cloud: Vec3,
    /// From 0 by day to 1.
    pub night: f32,
}

fn rise(value: f32, from: f32, to: f32) -> f32 {
    let part = f32::inverse_lerp(from, to, value).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

impl Sky {
    pub(crate) fn to_sun(self) -> Vec3 {
        let (hour_sin, hour_cos) = ((self.hour - 12.0) * 15.0).to_radians().sin_cos();
        let (tilt_sin, tilt_cos) = (self.season.clamp(-1.0, 1.0) * AXIAL_TILT_DEGREES)
            .to_radians()
            .sin_cos();
        let (north_sin, north_cos) = self.latitude.clamp(-89.0, 89.0).to_radians().sin_cos();
        let height = north_cos * tilt_cos * hour_cos + north_sin * tilt_sin;
        let south = north_sin * tilt_cos * hour_cos - north_cos * tilt_sin;
        Quat::from_rotation_y(self.north.to_radians()) * vec3(-tilt_cos * hour_sin, height, south)
    }

    pub(crate) fn daylight(&self) -> Daylight {
        let to_sun = self.to_sun();
        let weather = &self.weather;
        let day = rise(to_sun.y, -0.2, 0.2);
        let dusk = 1.0 - rise((to_sun.y - 0.02).abs(), 0.0, 0.3);
        let overcast = rise(weather.clouds, 0.45, 1.0);
        let gloom = 1.0 - 0.6 * weather.cloud_darkness.clamp(0.0, 1.0);
        let grey = vec3(0.06, 0.07, 0.11).lerp(vec3(0.8, 0.82, 0.86), day) * gloom;
        let veil = overcast.max(rise(weather.fog, 0.0, 0.03));
        let sunshine = vec3(1.0, 0.56, 0.3).lerp(vec3(1.0, 0.96, 0.88), rise(to_sun.y, 0.0, 0.45));
        let light = match to_sun.y >= 0.0 {
            true => sunshine * rise(to_sun.y, 0.0, 0.08) * 0.68,
            false => vec3(0.17, 0.22, 0.36) * rise(-to_sun.y, 0.0, 0.2),
        };
        let ambient = vec3(0.16, 0.19, 0.31)
            .lerp(vec3(0.47, 0.5, 0.57), day)
            .lerp(vec3(0.62, 0.5, 0.52), dusk * 0.55);
        let horizon = vec3(0.06, 0.08, 0.15)
            .lerp(vec3(0.72, 0.83, 0.94), day)
            .lerp(vec3(0.9, 0.6, 0.46), dusk * 0.6);
        Daylight {
            to_light: if to_sun.y >= 0.0 { to_sun } else { -to_sun },
            light: light * (1.0 - 0.75 * veil) * gloom,
            ambient: ambient + grey * 0.24 * veil * gloom,
            zenith: vec3(0.01, 0.02, 0.07)
                .lerp(vec3(0.2, 0.44, 0.84), day)
                .lerp(grey * 0.9, veil * 0.9),
            horizon: horizon.lerp(grey, veil * 0.92),
            glow: sunshine * rise(to_sun.y, -0.2, 0.0) * (1.0 - 0.85 * veil) * (0.35 + 0.65 * dusk),
            cloud: vec3(0.11, 0.13, 0.2)
                .lerp(Vec3::ONE, day)
                .lerp(vec3(1.0, 0.68, 0.55), dusk * 0.6)
                .lerp(grey, veil * 0.8),
            night: 1.0 - rise(to_sun.y, -0.25, 0.0),
        }
    }
}
