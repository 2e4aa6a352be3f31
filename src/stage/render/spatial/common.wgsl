// What every 3D shader shares. The structs are those of `uniforms.rs`. Colours are sRGB throughout.

struct Lamp {
    position: vec3f, radius: f32,
    colour: vec3f, first_shadow: f32,
    direction: vec3f, is_spot: f32,
    cone_outer: f32, cone_inner: f32, unused: vec2f,
}

struct ShadowView {
    to_clip: mat4x4f,
    corner: vec2f, size: vec2f,
    // In metres; for a lamp, at a metre's distance.
    texel: f32, margin: f32, atlas_texel: vec2f,
}

struct Frame {
    to_clip: mat4x4f,
    to_earlier_clip: mat4x4f,
    depth_to_metres: vec4f,
    size: vec2f, jitter: vec2f,
    eye: vec3f, ortho_scale: f32,
    forward: vec3f, seconds: f32,
    right: vec3f, shadow_softness: f32,
    up: vec3f, lamp_count: f32,
    to_light: vec3f, wetness: f32,
    light: vec3f, snow_cover: f32,
    ambient: vec3f, has_sky: f32,
    fog: vec3f, fog_density: f32,
    to_sun: vec3f, sun_size: f32,
    zenith: vec3f, stars: f32,
    horizon: vec3f, night: f32,
    glow: vec3f, cloud_scale: f32,
    cloud: vec3f, cloud_cover: f32,
    wind: vec2f, cloud_darkness: f32, raindrops: f32,
    ssao: f32, ssao_radius: f32, ssr: f32, motion_blur: f32,
    shafts: f32, flare: f32, sharpen: f32, history_weight: f32,
    light_on_screen: vec2f, light_in_view: f32, is_still: f32,
    lamps: array<Lamp, 16>,
    shadows: array<ShadowView, 26>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> caster: mat4x4f;
@group(0) @binding(2) var<storage> deforms: array<vec4f>;
@group(0) @binding(3) var shadow_atlas: texture_depth_2d;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;
@group(0) @binding(5) var noise: texture_2d<f32>;
@group(0) @binding(6) var repeating: sampler;

// A software renderer runs both sides of a branch, so what a pass does not use is compiled out.
override SUN_SHADOWS: bool;
override LAMPS: bool;
override LAMP_SHADOWS: bool;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

// One triangle over everything, on the far plane.
@vertex
fn whole_screen(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4f(to_ndc(uv), 0.0, 1.0), uv);
}

fn to_ndc(uv: vec2f) -> vec2f {
    return (uv - 0.5) * vec2f(2.0, -2.0);
}

fn to_uv(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
}

fn across(uv: vec2f) -> vec3f {
    let ndc = to_ndc(uv) - frame.jitter;
    return frame.right * ndc.x + frame.up * ndc.y;
}

fn to_eye(point: vec3f) -> vec3f {
    return normalize(select(frame.eye - point, -frame.forward, frame.ortho_scale > 0.0));
}

fn hash(cell: vec3f) -> vec3f {
    var bits = vec3u(vec3i(cell)) * vec3u(2654435761u, 2246822519u, 3266489917u);
    bits = (bits.x ^ (bits.y >> 3u) ^ bits.y ^ (bits.z >> 7u) ^ bits.z) * vec3u(374761393u, 668265263u, 1597334677u);
    bits = (bits ^ (bits >> vec3u(15u))) * 2246822519u;
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

// Sixteen steps from 0 to 1, spread evenly over each square of four pixels a side.
fn dither(pixel: vec2f) -> f32 {
    let cell = vec2u(pixel) & vec2u(3u);
    let mixed = cell.x ^ cell.y;
    return (f32((mixed & 1u) * 8u + (cell.y & 1u) * 4u + (mixed & 2u) + (cell.y >> 1u)) + 0.5) / 16.0;
}

fn sky_gradient(way: vec3f) -> vec3f {
    let height = max(way.y, 0.0);
    let low = (1.0 - height) * (1.0 - height);
    let facing = max(dot(way, frame.to_sun), 0.0);
    let halo = 0.22 * pow(facing, 6.0) + 0.6 * pow(facing, 90.0);
    return mix(frame.zenith, frame.horizon, low * low) + frame.glow * halo * smoothstep(-0.12, 0.04, way.y);
}

// What the fog leaves of a surface's colour.
fn clearness(point: vec3f) -> f32 {
    let depth = frame.fog_density * distance(point, frame.eye);
    return exp(-depth * depth);
}

fn unshadowed(clip: vec4f, corner: vec2f, view: ShadowView) -> f32 {
    let at = corner + clamp(to_uv(clip), vec2f(view.margin), vec2f(1.0 - view.margin)) * view.size;
    let spread = view.atlas_texel * frame.shadow_softness;
    let depth = clip.z / clip.w;
    return 0.25 * (textureSampleCompareLevel(shadow_atlas, shadow_sampler, at + spread * vec2f(0.8, 0.3), depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, at + spread * vec2f(-0.3, 0.8), depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, at + spread * vec2f(-0.8, -0.3), depth)
        + textureSampleCompareLevel(shadow_atlas, shadow_sampler, at + spread * vec2f(0.3, -0.8), depth));
}

// The sun has a fine map about the middle of the view, and a coarse one around that.
fn sunlit(point: vec3f, normal: vec3f) -> f32 {
    let lift = normal * (0.8 + frame.shadow_softness);
    let fine = frame.shadows[0].to_clip * vec4f(point + lift * frame.shadows[0].texel, 1.0);
    let coarse = frame.shadows[1].to_clip * vec4f(point + lift * frame.shadows[1].texel, 1.0);
    let is_fine = max(abs(fine.x), abs(fine.y)) < 0.97 && fine.z < 1.0;
    let corner = select(frame.shadows[1].corner, frame.shadows[0].corner, is_fine);
    let lit = unshadowed(select(coarse, fine, is_fine), corner, frame.shadows[0]);
    let beyond = smoothstep(0.85, 1.0, max(max(abs(coarse.x), abs(coarse.y)), step(1.0, coarse.z)));
    return mix(lit, 1.0, beyond);
}

fn lamplit(lamp: Lamp, point: vec3f, normal: vec3f) -> f32 {
    let away = point - lamp.position;
    let size = abs(away);
    // A point light has a map for each of +x, +y, +z, -x, -y and -z.
    let axis = select(select(2, 1, size.y >= size.z), 0, size.x >= max(size.y, size.z));
    let face = select(axis + 3 * i32(away[axis] < 0.0), 0, lamp.is_spot > 0.0);
    let view = frame.shadows[i32(lamp.first_shadow) + face];
    let lift = normal * view.texel * length(away) * (0.8 + frame.shadow_softness);
    return unshadowed(view.to_clip * vec4f(point + lift, 1.0), view.corner, view);
}

struct Light {
    diffuse: vec3f,
    gloss: vec3f,
}

fn light_from(way: vec3f, colour: vec3f, normal: vec3f, view: vec3f, shininess: f32) -> Light {
    let facing = max(dot(normal, way), 0.0);
    let gloss = pow(max(dot(normal, normalize(way + view + 1e-6)), 1e-4), shininess);
    return Light(colour * facing, colour * gloss * min(facing * 8.0, 1.0));
}

// Lambert, Blinn-Phong and the ambient light.
fn light_at(point: vec3f, normal: vec3f, shininess: f32) -> Light {
    let view = to_eye(point);
    var sunshine = frame.light;
    if SUN_SHADOWS {
        sunshine *= sunlit(point, normal);
    }
    var sum = light_from(frame.to_light, sunshine, normal, view, shininess);
    // Under a sky, more comes from above than from below, which gives shape to what lies in shadow.
    sum.diffuse += frame.ambient * (1.0 + frame.has_sky * (0.14 * normal.y + 0.05 * normal.z - 0.04));
    if LAMPS {
        for (var index = 0; index < i32(frame.lamp_count); index++) {
            let lamp = frame.lamps[index];
            let metres = max(distance(lamp.position, point), 1e-4);
            let way = (lamp.position - point) / metres;
            let left = max(1.0 - metres / lamp.radius, 0.0);
            var strength = left * left * smoothstep(lamp.cone_outer, lamp.cone_inner, dot(-way, lamp.direction));
            if LAMP_SHADOWS {
                if lamp.first_shadow > 0.0 && strength > 0.0 {
                    strength *= lamplit(lamp, point, normal);
                }
            }
            let own = light_from(way, lamp.colour * strength, normal, view, shininess);
            sum = Light(sum.diffuse + own.diffuse, sum.gloss + own.gloss);
        }
    }
    return sum;
}
