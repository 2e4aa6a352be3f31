// What is worked out from the finished depth and colour.

override PAINTS: bool;

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_2d<f32>;
@group(1) @binding(2) var normals: texture_2d<f32>;
@group(1) @binding(3) var motions: texture_2d<f32>;
@group(1) @binding(4) var history: texture_2d<f32>;
@group(1) @binding(5) var clamping: sampler;

const TAU = 6.2831853;

fn pixel_at(uv: vec2f) -> vec2i {
    return vec2i(clamp(uv * frame.size, vec2f(), frame.size - 1.0));
}

fn colour_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, clamping, uv, 0.0);
}

// 0 where nothing solid was drawn.
fn depth_at(uv: vec2f) -> f32 {
    return textureLoad(depths, pixel_at(uv), 0).r;
}

fn metres(depth: f32) -> f32 {
    return (frame.depth_to_metres.x * depth + frame.depth_to_metres.y) / (frame.depth_to_metres.z * depth + frame.depth_to_metres.w);
}

fn point_at(uv: vec2f) -> vec3f {
    let far = metres(depth_at(uv));
    let centre = (vec2f(pixel_at(uv)) + 0.5) / frame.size;
    return frame.eye + frame.forward * far + across(centre) * select(far, frame.ortho_scale, frame.ortho_scale > 0.0);
}

fn normal_at(uv: vec2f) -> vec3f {
    return normalize(textureLoad(normals, pixel_at(uv), 0).xyz - 0.5);
}

fn is_on_screen(uv: vec2f) -> bool {
    return all(uv == saturate(uv));
}

@fragment
fn occlusion(screen: Screen) -> @location(0) vec4f {
    let point = point_at(screen.uv);
    let normal = normal_at(screen.uv);
    let scale = select(dot(point - frame.eye, frame.forward), frame.ortho_scale, frame.ortho_scale > 0.0);
    let reach = 0.5 * frame.ssao_radius / (vec2f(length(frame.right), length(frame.up)) * scale);
    let turn = dither(screen.pixel.xy);
    var hidden = 0.0;
    for (var index = 0.0; index < 14.0; index += 1.0) {
        let angle = index * 2.4 + turn * TAU;
        let way = point_at(screen.uv + vec2f(cos(angle), sin(angle)) * reach * (index + fract(turn * 5.0)) / 14.0) - point;
        let far = length(way) + 1e-4;
        hidden += max(dot(normal, way) / far - 0.12, 0.0) * (1.0 - smoothstep(1.0, 2.0, far / frame.ssao_radius));
    }
    return vec4f(1.0 - saturate(hidden * 0.23) * frame.ssao * clearness(point) * f32(depth_at(screen.uv) > 0.0));
}

// Four samples average the sixteen turns of `occlusion`.
@fragment
fn darken(screen: Screen) -> @location(0) vec4f {
    let step = 1.0 / vec2f(textureDimensions(picture));
    let at = round(screen.uv / step) * step;
    let turned = step * vec2f(1.0, -1.0);
    let sum = colour_at(at + step) + colour_at(at - step) + colour_at(at + turned) + colour_at(at - turned);
    return vec4f(sum.rgb / 4.0, 1.0);
}

struct Stain {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) row_x: vec4f,
    @location(1) @interpolate(flat, either) row_y: vec4f,
    @location(2) @interpolate(flat, either) row_z: vec4f,
    @location(3) @interpolate(flat, either) colour: vec4f,
}

// The rows go from the decal's box to the world, and then back.
@vertex
fn decal_box(
    @location(0) corner: vec3f,
    @location(6) out_x: vec4f, @location(7) out_y: vec4f, @location(8) out_z: vec4f,
    @location(9) in_x: vec4f, @location(10) in_y: vec4f, @location(11) in_z: vec4f, @location(12) colour: vec4f,
) -> Stain {
    return Stain(frame.to_clip * vec4f(vec4f(corner, 1.0) * mat3x4f(out_x, out_y, out_z), 1.0), in_x, in_y, in_z, colour);
}

@fragment
fn decal(own: Stain) -> @location(0) vec4f {
    let uv = own.clip.xy / frame.size;
    let point = point_at(uv);
    let normal = normal_at(uv);
    let inside = vec4f(point, 1.0) * mat3x4f(own.row_x, own.row_y, own.row_z);
    let facing = smoothstep(0.05, 0.35, dot(normal, normalize(own.row_y.xyz)));
    let spot = (1.0 - smoothstep(0.55, 1.0, length(inside.xz))) * (1.0 - smoothstep(0.85, 1.0, abs(inside.y)));
    let alpha = saturate(own.colour.a) * spot * facing * f32(depth_at(uv) > 0.0);
    if PAINTS {
        let lit = saturate(own.colour.rgb * light_at(point, normal, 1.0).diffuse);
        return vec4f(mix(frame.fog, lit, clearness(point)), 1.0) * alpha;
    }
    return vec4f(mix(vec3f(1.0), own.colour.rgb, alpha * clearness(point)), 1.0);
}

// How far a point lies behind what the picture shows there, in metres.
fn hidden_by(point: vec3f) -> f32 {
    return dot(point - frame.eye, frame.forward) - metres(depth_at(to_uv(frame.to_clip * vec4f(point, 1.0))));
}

@fragment
fn reflections(screen: Screen) -> @location(0) vec4f {
    let own = colour_at(screen.uv);
    let strength = textureLoad(normals, pixel_at(screen.uv), 0).a * frame.ssr;
    if strength < 0.01 {
        return own;
    }
    let normal = normal_at(screen.uv);
    let surface = point_at(screen.uv);
    let way = reflect(-to_eye(surface), normal);
    let size = dot(surface - frame.eye, frame.forward);
    let start = surface + normal * size * 0.004;
    var span = vec2f(0.0, size * 0.012);
    var seen = vec4f(sky_gradient(way), frame.has_sky);
    for (var index = 0; index < 30; index++) {
        let clip = frame.to_clip * vec4f(start + way * span.y, 1.0);
        if clip.w <= 0.0 || clip.z > clip.w {
            break;
        }
        let behind = hidden_by(start + way * span.y);
        if behind > 0.0 && behind < (span.y - span.x) * 2.0 + size * 0.02 {
            for (var halving = 0; halving < 4; halving++) {
                let middle = (span.x + span.y) / 2.0;
                span = select(vec2f(middle, span.y), vec2f(span.x, middle), hidden_by(start + way * middle) > 0.0);
            }
            let uv = to_uv(frame.to_clip * vec4f(start + way * span.y, 1.0));
            let margin = saturate(min(uv, 1.0 - uv) * 12.0);
            seen = mix(seen, vec4f(colour_at(uv).rgb, 1.0), margin.x * margin.y * f32(depth_at(uv) > 0.0));
            break;
        }
        span = vec2f(span.y, span.y * 1.12 + size * 0.01);
    }
    let grazing = 1.0 - saturate(dot(normal, way));
    return vec4f(mix(own.rgb, seen.rgb, strength * seen.a * (0.65 + 0.35 * grazing)), own.a);
}

struct Sunward {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    // The part of the sun that nothing hides.
    @location(1) seen: f32,
}

@vertex
fn find_sun(@builtin(vertex_index) index: u32) -> Sunward {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    var seen = 0.0;
    for (var step = 0.0; step < 16.0; step += 1.0) {
        let offset = vec2f(cos(step * 2.4), sin(step * 2.4)) * sqrt(step / 16.0) * 0.025 * frame.size.y / frame.size;
        seen += f32(depth_at(frame.light_on_screen + offset) == 0.0 && is_on_screen(frame.light_on_screen + offset)) / 16.0;
    }
    return Sunward(vec4f(to_ndc(uv), 0.0, 1.0), uv, seen);
}

// Light streams from the open sky about the sun, between whatever stands before it.
@fragment
fn shafts(screen: Screen) -> @location(0) vec4f {
    let shape = frame.size / frame.size.y;
    var open = 0.0;
    for (var step = dither(screen.pixel.xy); step < 24.0; step += 1.0) {
        let uv = mix(screen.uv, frame.light_on_screen, step / 24.0);
        let near = max(1.0 - length((uv - frame.light_on_screen) * shape) / 0.45, 0.0);
        open += f32(depth_at(uv) == 0.0) * near / 24.0;
    }
    let reach = max(1.0 - length((screen.uv - frame.light_on_screen) * shape) / 1.5, 0.0);
    return vec4f(frame.light * open * reach * frame.shafts * frame.light_in_view * 1.1, 0.0);
}

// A glare with rays, and ghosts on the line through the middle of the lens.
@fragment
fn flare(screen: Sunward) -> @location(0) vec4f {
    let shape = frame.size / frame.size.y;
    let sun = (frame.light_on_screen - 0.5) * shape;
    let at = (screen.uv - 0.5) * shape;
    let away = at - sun;
    let far = length(away) + 1e-5;
    let rays = pow(abs(cos(atan2(away.y, away.x + 1e-6) * 3.0 + 0.4)) + 1e-4, 30.0);
    var sum = vec3f(0.5 * exp(-far * 9.0) + 0.35 * rays * exp(-far * 7.0));
    sum += vec3f(0.4, 0.55, 1.0) * 0.4 * exp(-abs(away.y) * 130.0 - abs(away.x) * 2.5);
    for (var ghost = 0.0; ghost < 5.0; ghost += 1.0) {
        let radius = 0.025 + 0.09 * fract(ghost * 0.618 + 0.2);
        let part = distance(at, sun * (0.5 - 0.42 * ghost)) / radius;
        let hue = 0.6 + 0.4 * cos(ghost * 1.7 + vec3f(0.0, 2.1, 4.2));
        sum += hue * (1.0 - smoothstep(0.85, 1.0, part)) * (0.1 + 0.1 * part * part);
    }
    return vec4f(sum * frame.light * frame.flare * frame.light_in_view * screen.seen, 0.0);
}

// How far what is here has come across the picture since the frame before.
fn motion_at(uv: vec2f) -> vec2f {
    let earlier = frame.to_earlier_clip * vec4f(frame.forward + across(uv), 0.0);
    let of_sky = select(vec2f(), uv - frame.jitter * vec2f(0.5, -0.5) - to_uv(earlier), earlier.w > 0.0);
    return select(of_sky, textureLoad(motions, pixel_at(uv), 0).xy, depth_at(uv) > 0.0);
}

@fragment
fn motion_blur(screen: Screen) -> @location(0) vec4f {
    let turn = dither(screen.pixel.xy);
    var motion = motion_at(screen.uv);
    // What moves nearby smears over this too, if it is fast enough to reach it.
    for (var step = 0.0; step < 8.0; step += 1.0) {
        let offset = vec2f(cos(step * TAU / 8.0), sin(step * TAU / 8.0)) * (0.004 + 0.03 * turn) * frame.size.y / frame.size;
        let other = textureLoad(motions, pixel_at(screen.uv + offset), 0).xy;
        let reaches = length(other) * frame.motion_blur > length(offset) && length(other) > length(motion) * 2.0;
        motion = select(motion, other, reaches);
    }
    motion *= frame.motion_blur * min(1.0, 0.12 / (length(motion) + 1e-6));
    var sum = vec4f();
    for (var step = turn; step < 10.0; step += 1.0) {
        sum += colour_at(screen.uv + motion * (step / 10.0 - 0.5));
    }
    return sum / 10.0;
}

fn around(uv: vec2f, offset: vec2f) -> array<vec4f, 4> {
    let turned = vec2f(-offset.y, offset.x) / frame.size;
    return array(colour_at(uv - offset / frame.size), colour_at(uv - turned), colour_at(uv + turned), colour_at(uv + offset / frame.size));
}

// The past counts only as far as it is like the present, or moving things would leave trails.
@fragment
fn accumulate(screen: Screen) -> @location(0) vec4f {
    let own = colour_at(screen.uv);
    let near = around(screen.uv, vec2f(1.0));
    let earlier = screen.uv - motion_at(screen.uv) * (1.0 - frame.is_still);
    let past = textureSampleLevel(history, clamping, earlier, 0.0);
    let least = min(own, min(min(near[0], near[1]), min(near[2], near[3])));
    let most = max(own, max(max(near[0], near[1]), max(near[2], near[3])));
    return mix(own, mix(clamp(past, least, most), past, frame.is_still), frame.history_weight * f32(is_on_screen(earlier)));
}

@fragment
fn sharpen(screen: Screen) -> @location(0) vec4f {
    let own = colour_at(screen.uv);
    let near = around(screen.uv, vec2f(1.0, 0.0));
    return own + (own - (near[0] + near[1] + near[2] + near[3]) / 4.0) * frame.sharpen;
}

// Without TAA, stairs are softened by averaging along the edge that they lie on.
@fragment
fn soften(screen: Screen) -> @location(0) vec4f {
    let near = around(screen.uv, vec2f(0.5));
    let levels = vec4f(0.3, 0.6, 0.1, 0.5) * mat4x4f(near[0], near[1], near[2], near[3]);
    let slope = vec2f(levels.y + levels.w - levels.x - levels.z, levels.z + levels.w - levels.x - levels.y);
    let along = clamp(vec2f(-slope.y, slope.x) / (min(abs(slope.x), abs(slope.y)) + 0.06), vec2f(-3.0), vec2f(3.0)) / frame.size;
    return (colour_at(screen.uv + along * 0.3) + colour_at(screen.uv - along * 0.3)) / 2.0;
}

@fragment
fn copy(screen: Screen) -> @location(0) vec4f {
    return colour_at(screen.uv);
}
