// `lighting.rs` fills in these structs.

struct Light {
    position: vec2f, radius: f32, size: f32,
    colour: vec3f, kind: f32,
    heading: vec2f, outer_cosine: f32, inner_cosine: f32,
    height: f32, elevation: f32, casts_shadows: f32, unused: f32,
}

struct Frame {
    // The world at the picture's top left, and its size in one pixel.
    corner: vec2f, pixel: f32, exposure: f32,
    ambient: vec4f,
    light_count: f32, occluder_count: f32, unused: vec2f,
    lights: array<Light, 64>,
    occluders: array<vec4f, 256>,
}

const SPOT = 1.0;
const DIRECTIONAL = 2.0;
// How long a directional light's shadows are at an elevation of 45 degrees.
const SHADOW_PIXELS = 48.0;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var world: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// An occluder that holds either end casts no shadow, so that walls are lit and a lamp may hang in one.
fn is_shaded(point: vec2f, to_light: vec2f) -> bool {
    let inverse = 1.0 / select(to_light, vec2f(1e-6), abs(to_light) < vec2f(1e-6));
    for (var index = 0; index < i32(frame.occluder_count); index++) {
        let a = (frame.occluders[index].xy - point) * inverse;
        let b = (frame.occluders[index].zw - point) * inverse;
        let enter = max(min(a.x, b.x), min(a.y, b.y));
        let leave = min(max(a.x, b.x), max(a.y, b.y));
        if enter > 0.0 && enter < leave && leave < 1.0 {
            return true;
        }
    }
    return false;
}

@fragment
fn shine(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = frame.corner + pixel.xy * frame.pixel;
    var received = frame.ambient.rgb;
    for (var index = 0; index < i32(frame.light_count); index++) {
        let light = frame.lights[index];
        var to_light = light.position - point;
        let far = length(to_light);
        let fade = saturate(1.0 - pow(far / light.radius, 4.0));
        var strength = fade * fade / (1.0 + pow(far / light.size, 2.0)) * light.height / length(vec2f(far, light.height));
        if light.kind == SPOT {
            strength *= smoothstep(light.outer_cosine, light.inner_cosine, dot(-to_light / max(far, 1e-3), light.heading));
        } else if light.kind == DIRECTIONAL {
            strength = max(sin(light.elevation), 0.0);
            to_light = -light.heading * SHADOW_PIXELS / max(tan(light.elevation), 0.05);
        }
        if strength > 0.0 && !(light.casts_shadows > 0.0 && is_shaded(point, to_light)) {
            received += light.colour * strength;
        }
    }
    let lit = pow(textureLoad(world, vec2i(pixel.xy), 0).rgb, vec3f(2.2)) * received * frame.exposure;
    return vec4f(pow(1.0 - exp(-1.5 * max(lit, vec3f(0.0))), vec3f(1.0 / 2.2)), 1.0);
}
