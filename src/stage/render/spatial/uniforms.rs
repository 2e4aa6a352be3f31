//! A pass's settings as `common.wgsl` reads them, and where its shadow maps look.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, uvec2, vec2};

use crate::stage::spatial::pass::{Lamp, LampKind, MOST_LAMPS, MOST_SHADOWED_LAMPS, Pass};
use crate::stage::spatial::sky::Sky;

/// The sun's two, then six for each lamp.
pub(crate) const MOST_SHADOW_VIEWS: usize = 2 + 6 * MOST_SHADOWED_LAMPS;
/// Of the sun's maps, as parts of the range of its shadows.
const CASCADES: [f32; 2] = [0.3, 1.0];
/// In metres towards the sun, of what still casts a shadow into the range.
const CASTER_REACH: f32 = 200.0;
/// How many specks there are in the heaviest weather.
const MOST_SPECKS: f32 = 5000.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LampUniform {
    position: Vec3,
    radius: f32,
    colour: Vec3,
    /// 0 for none.
    first_shadow: f32,
    direction: Vec3,
    is_spot: f32,
    /// Cosines, of the edge and of where it begins to fade.
    cone: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ShadowUniform {
    to_clip: Mat4,
    corner: Vec2,
    size: Vec2,
    texel: f32,
    margin: f32,
    atlas_texel: Vec2,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    to_clip: Mat4,
    to_earlier_clip: Mat4,
    depth_to_metres: Vec4,
    size: Vec2,
    jitter: Vec2,
    eye: Vec3,
    ortho_scale: f32,
    forward: Vec3,
    seconds: f32,
    right: Vec3,
    shadow_softness: f32,
    up: Vec3,
    lamp_count: f32,
    to_light: Vec3,
    wetness: f32,
    light: Vec3,
    snow_cover: f32,
    ambient: Vec3,
    has_sky: f32,
    fog: Vec3,
    fog_density: f32,
    to_sun: Vec3,
    sun_size: f32,
    zenith: Vec3,
    stars: f32,
    horizon: Vec3,
    night: f32,
    glow: Vec3,
    cloud_scale: f32,
    cloud: Vec3,
    cloud_cover: f32,
    wind: Vec2,
    cloud_darkness: f32,
    raindrops: f32,
    ssao: f32,
    ssao_radius: f32,
    ssr: f32,
    motion_blur: f32,
    shafts: f32,
    flare: f32,
    sharpen: f32,
    pub history_weight: f32,
    light_on_screen: Vec2,
    light_in_view: f32,
    pub is_still: f32,
    lamps: [LampUniform; MOST_LAMPS],
    shadows: [ShadowUniform; MOST_SHADOW_VIEWS],
}

/// One square of the shadow atlas.
pub struct ShadowView {
    pub to_clip: Mat4,
    /// In texels.
    pub corner: UVec2,
    pub side: u32,
    /// In metres; for a lamp, at a metre's distance.
    width: f32,
    /// Its place among the uniforms.
    slot: usize,
}

/// The sun's maps lie side by side, over rows of the smaller ones of lamps.
pub struct Shadows {
    pub views: Vec<ShadowView>,
    pub atlas: UVec2,
    /// For each lamp, the slot of its first view.
    first_slots: Vec<usize>,
}

fn rgb(colour: [f32; 4]) -> Vec3 {
    Vec4::from(colour).truncate().max(Vec3::ZERO)
}

fn look(from: Vec3, way: Vec3) -> Mat4 {
    view::look_to_mat4(
        from,
        way,
        if way.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y },
    )
}

fn half_cone(lamp: &Lamp) -> f32 {
    lamp.cone.clamp(0.1, 179.0).to_radians() / 2.0
}

impl Shadows {
    /// Without `is_fine` the sun has only its coarse map, which spares drawing everything once
    /// more.
    pub fn new(pass: &Pass, sun_side: u32, is_fine: bool) -> Self {
        let lens = &pass.lens;
        let mut views = Vec::new();
        let range = pass.sunlight.shadow_range.clamp(0.1, 1e5);
        for (slot, radius) in CASCADES
            .map(|part| part * range)
            .into_iter()
            .enumerate()
            .filter(|(slot, _)| pass.sunlight.shadows && (is_fine || *slot > 0))
        {
            let furthest = if lens.ortho_height.is_some() {
                f32::MAX
            } else {
                range
            };
            let middle = lens.position
                + lens.forward()
                    * lens
                        .position
                        .distance(lens.target)
                        .clamp(0.7 * radius, furthest);
            let turn = look(
                Vec3::ZERO,
                pass.sunlight.direction.normalize_or(Vec3::NEG_Y),
            );
            let texel = 2.0 * radius / sun_side as f32;
            // On whole texels, so that edges do not crawl as the camera moves.
            let Vec3 { x, y, z } = (turn.transform_point3(middle) / texel).round() * texel;
            let projection = directx::orthographic(
                x - radius,
                x + radius,
                y - radius,
                y + radius,
                -z - radius - CASTER_REACH,
                -z + 4.0 * radius,
            );
            views.push(ShadowView {
                to_clip: projection * turn,
                corner: uvec2(views.len() as u32 * sun_side, 0),
                side: sun_side,
                width: 2.0 * radius,
                slot,
            });
        }
        let side = sun_side / 4;
        let top = if views.is_empty() { 0 } else { sun_side };
        let mut count = 0;
        let mut first_slots = Vec::new();
        for (position, lamp) in &pass.lamps {
            first_slots.push(if lamp.shadows {
                CASCADES.len() + count as usize
            } else {
                0
            });
            let (ways, half_angle) = match lamp.kind {
                _ if !lamp.shadows => continue,
                LampKind::Spot => (
                    vec![lamp.direction.normalize_or(Vec3::NEG_Y)],
                    half_cone(lamp).min(1.3),
                ),
                LampKind::Point => (
                    [Vec3::AXES, Vec3::AXES.map(|axis| -axis)].concat(),
                    std::f32::consts::FRAC_PI_4,
                ),
            };
            // A little wider, for the samples at its edge.
            let angle = 2.0 * half_angle + 0.06;
            let far = lamp.radius.max(0.01);
            for way in ways {
                let to_clip = directx::perspective(angle, 1.0, (far * 0.01).min(0.2), far)
                    * look(*position, way);
                let corner = uvec2(count % 8 * side, top + count / 8 * side);
                let slot = CASCADES.len() + count as usize;
                views.push(ShadowView {
                    to_clip,
                    corner,
                    side,
                    width: 2.0 * (angle / 2.0).tan(),
                    slot,
                });
                count += 1;
            }
        }
        Self {
            atlas: views
                .iter()
                .map(|slot| slot.corner + slot.side)
                .fold(UVec2::ONE, UVec2::max),
            views,
            first_slots,
        }
    }
}

/// How many drops of rain and flakes of snow fall.
pub(crate) fn specks(sky: &Sky) -> [u32; 2] {
    [sky.weather.rain, sky.weather.snow].map(|part| (part.clamp(0.0, 2.0) * MOST_SPECKS) as u32)
}

impl Frame {
    /// `aspect` is that of the screen, which `size` has only roughly.
    pub fn new(pass: &Pass, shadows: &Shadows, size: UVec2, aspect: f32) -> Self {
        let Pass {
            lens,
            sunlight,
            effects,
            ..
        } = pass;
        let [right, up] = lens.spread(aspect);
        let [near, far] = lens.planes();
        let to_clip = lens.to_clip(aspect);
        let to_light = -sunlight.direction.normalize_or(Vec3::NEG_Y);
        let facing = to_light.dot(lens.forward());
        let light_ndc = vec2(
            to_light.dot(right) / right.length_squared(),
            to_light.dot(up) / up.length_squared(),
        ) / facing.max(0.01);
        let mut frame = Self {
            to_clip,
            to_earlier_clip: pass.earlier_lens.to_clip(aspect),
            depth_to_metres: lens
                .ortho_height
                .map_or([0.0, near * far, far - near, near], |_| {
                    [near - far, far, 0.0, 1.0]
                })
                .into(),
            size: size.as_vec2(),
            eye: lens.position,
            ortho_scale: lens
                .ortho_height
                .map_or(0.0, |height| height.max(1e-4) / 2.0 / up.length()),
            forward: lens.forward(),
            seconds: pass.seconds,
            right,
            up,
            shadow_softness: sunlight.shadow_softness.clamp(0.0, 6.0),
            lamp_count: pass.lamps.len() as f32,
            to_light,
            light: rgb(sunlight.color),
            ambient: rgb(sunlight.ambient),
            fog: rgb(sunlight.fog_color),
            fog_density: sunlight.fog().max(0.0),
            ssao: effects.ssao.clamp(0.0, 1.0),
            ssao_radius: effects.ssao_radius.max(0.01),
            ssr: effects.ssr.clamp(0.0, 1.0),
            motion_blur: effects.motion_blur.clamp(0.0, 1.0),
            shafts: effects.shafts.clamp(0.0, 2.0),
            flare: effects.flare.clamp(0.0, 2.0),
            sharpen: effects.taa_sharpen.clamp(0.0, 1.0),
            light_on_screen: light_ndc * vec2(0.5, -0.5) + 0.5,
            light_in_view: if facing > 0.0 {
                (2.2 - light_ndc.abs().max_element()).clamp(0.0, 1.0)
            } else {
                0.0
            },
            ..Self::zeroed()
        };
        if let Some(sky) = &pass.sky {
            frame.set_sky(sky);
        }
        for ((uniform, (position, lamp)), first_slot) in frame
            .lamps
            .iter_mut()
            .zip(&pass.lamps)
            .zip(&shadows.first_slots)
        {
            let is_spot = lamp.kind == LampKind::Spot;
            let inner = half_cone(lamp) * (1.0 - lamp.softness.clamp(0.0, 1.0));
            *uniform = LampUniform {
                position: *position,
                radius: lamp.radius.max(1e-3),
                colour: rgb(lamp.color) * lamp.intensity.max(0.0),
                first_shadow: *first_slot as f32,
                direction: lamp.direction.normalize_or(Vec3::NEG_Y),
                is_spot: is_spot.into(),
                cone: if is_spot {
                    [half_cone(lamp).cos() - 1e-4, inner.cos(), 0.0, 0.0]
                } else {
                    [-3.0, -2.0, 0.0, 0.0]
                }
                .into(),
            };
        }
        for &ShadowView {
            to_clip,
            corner,
            side,
            width,
            slot,
        } in &shadows.views
        {
            let atlas_texel = shadows.atlas.as_vec2().recip();
            let side = side as f32;
            let corner = corner.as_vec2() * atlas_texel;
            let margin = (1.0 + frame.shadow_softness) / side;
            frame.shadows[slot] = ShadowUniform {
                to_clip,
                corner,
                size: side * atlas_texel,
                texel: width / side,
                margin,
                atlas_texel,
            };
        }
        if shadows.views.iter().all(|view| view.slot > 0) {
            frame.shadows[0] = frame.shadows[1];
        }
        frame
    }

    fn set_sky(&mut self, sky: &Sky) {
        let daylight = sky.daylight();
        let weather = sky.weather;
        self.has_sky = 1.0;
        self.to_sun = sky.to_sun();
        self.sun_size = sky.sun_size.max(0.0);
        self.zenith = daylight.zenith;
        self.horizon = daylight.horizon;
        self.glow = daylight.glow;
        self.night = daylight.night;
        self.stars = daylight.night * f32::from(sky.stars);
        self.cloud = daylight.cloud;
        self.cloud_scale = sky.cloud_scale.max(0.01);
        self.wind = weather.wind;
        [self.cloud_cover, self.cloud_darkness, self.wetness] =
            [weather.clouds, weather.cloud_darkness, weather.wetness]
                .map(|part| part.clamp(0.0, 1.0));
        self.snow_cover = weather.snow.clamp(0.0, 1.0) * 0.85 * f32::from(weather.cover_auto);
        self.raindrops = specks(sky)[0] as f32;
    }

    /// Shifted by a part of a pixel, which differs from one `sample` to the next.
    pub(crate) fn jittered(mut self, sample: u64) -> Self {
        const PLACES: [[f32; 2]; 8] = [
            [1.0, 3.0],
            [5.0, 1.0],
            [7.0, 5.0],
            [3.0, 7.0],
            [0.0, 6.0],
            [2.0, 0.0],
            [6.0, 2.0],
            [4.0, 4.0],
        ];
        self.jitter =
            (Vec2::from(PLACES[sample as usize % PLACES.len()]) - 3.5) / 8.0 * 2.0 / self.size;
        self.to_clip = Mat4::from_translation(self.jitter.extend(0.0)) * self.to_clip;
        self
    }
}
