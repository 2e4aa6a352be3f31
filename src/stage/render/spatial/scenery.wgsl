// The sky, what falls from it, and the editor's guides.

fn disc(way: vec3f, centre: vec3f, radius: f32) -> f32 {
    return 1.0 - smoothstep(radius * 0.88, radius, distance(way, centre));
}

fn starlight(way: vec3f) -> f32 {
    let scaled = way * 70.0;
    let chance = hash(floor(scaled));
    let star = normalize(floor(scaled) + 0.3 + 0.4 * chance) * 70.0;
    // Never smaller than a pixel, or they would flicker.
    let radius = max(0.1, 70.0 * 2.2 * length(frame.up) / frame.size.y);
    return (1.0 - smoothstep(0.0, radius, distance(scaled, star))) * step(0.93, fract(chance.x * 37.0)) * (0.35 + 0.65 * chance.y);
}

@fragment
fn sky(screen: Screen) -> @location(0) vec4f {
    let way = normalize(frame.forward + across(screen.uv));
    let risen = smoothstep(-0.01, 0.01, way.y);
    let radius = 0.028 * frame.sun_size + 1e-6;
    var colour = sky_gradient(way);
    colour += starlight(way) * frame.stars * smoothstep(0.02, 0.25, way.y);
    colour = mix(colour, vec3f(1.0, 0.93, 0.75) + frame.glow * 0.2, disc(way, frame.to_sun, radius) * risen);
    colour = mix(colour, vec3f(0.85, 0.88, 0.96), disc(way, -frame.to_sun, radius * 0.8) * risen * frame.night);

    // A layer that curves down to the horizon, and drifts with the wind.
    let at = (way.xz / (max(way.y, 0.0) + 0.3) * 0.26 - frame.wind * frame.seconds * 0.0006) / frame.cloud_scale;
    let detail = textureSampleLevel(noise, repeating, at * 3.7 + frame.seconds * 0.001, 0.0).r;
    let density = textureSampleLevel(noise, repeating, at, 0.0).r * 0.78 + detail * 0.22;
    let excess = density - mix(0.62, 0.3, frame.cloud_cover) + 0.3 * pow(frame.cloud_cover + 1e-4, 4.0);
    let thickness = smoothstep(0.05, 0.3 + 0.5 * frame.cloud_cover, excess);
    let cloud = frame.cloud * (1.04 - thickness * (0.16 + 0.3 * frame.cloud_darkness))
        + frame.glow * pow(max(dot(way, frame.to_sun), 0.0), 24.0) * (1.0 - thickness) * 0.5;
    let cover = smoothstep(0.0, 0.11, excess) * min(frame.cloud_cover * 20.0, 1.0);
    colour = mix(colour, mix(sky_gradient(way), cloud, smoothstep(0.0, 0.16, way.y)), cover);

    // The fog lies in a layer, which is longest through towards the horizon.
    let depth = frame.fog_density * 22.0 / max(way.y, 0.02);
    colour = mix(frame.fog, colour, exp(-depth * depth));
    return vec4f(colour + (dither(screen.pixel.xy) - 0.5) / 255.0, 1.0);
}

struct Speck {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) colour: vec4f,
}

// They fill a box that goes with the camera, but each keeps its place in the world.
@vertex
fn fall(@builtin(vertex_index) index: u32, @builtin(instance_index) number: u32) -> Speck {
    let is_rain = f32(number) < frame.raindrops;
    let chance = hash(vec3f(f32(number), 7.0, 3.0));
    let speed = select(1.1, 9.0, is_rain) * (0.8 + 0.4 * fract(chance.x * 91.0));
    let velocity = vec3f(frame.wind.x * 0.5, -speed, frame.wind.y * 0.5);
    let sway = sin(frame.seconds * vec3f(1.3, 0.0, 1.7) + chance * 40.0) * select(0.25, 0.0, is_rain);
    let room = vec3f(20.0, 14.0, 20.0);
    let middle = frame.eye + frame.forward * 8.0;
    let point = middle + (fract(chance + (velocity * frame.seconds + sway - middle) / room) - 0.5) * room;

    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let metres = max(distance(point, frame.eye), 0.1);
    let width = select(0.022, 0.005, is_rain);
    // What is thinner than a pixel is drawn fainter instead.
    let drawn = max(width, 2.0 * metres * length(frame.up) / frame.size.y);
    let along = select(normalize(frame.up) * drawn, velocity * 0.022, is_rain);
    let side = normalize(cross(along, to_eye(point)) + 1e-9) * drawn;
    let colour = min(frame.ambient * 1.3 + frame.light * 0.5 + select(0.2, 0.15, is_rain), vec3f(1.0));
    let alpha = select(1.0, 0.75, is_rain) * sqrt(width / drawn) * smoothstep(0.5, 1.5, metres);
    return Speck(frame.to_clip * vec4f(point + side * corner.x + along * corner.y, 1.0), corner, vec4f(colour, alpha));
}

@fragment
fn speck(own: Speck) -> @location(0) vec4f {
    return vec4f(own.colour.rgb, 1.0) * saturate(own.colour.a * min(1.6 - 1.6 * length(own.corner), 1.0));
}

// A little nearer than they are, so that they show on the surfaces that they outline.
fn guide_clip(point: vec3f) -> vec4f {
    return frame.to_clip * vec4f(point + to_eye(point) * distance(point, frame.eye) * 0.004, 1.0);
}

@vertex
fn guide_face(@location(0) point: vec3f, @location(1) colour: vec4f) -> Speck {
    return Speck(guide_clip(point), vec2f(), colour);
}

// Moves `own` along the line until it is behind the near plane.
fn in_front(own: vec4f, other: vec4f) -> vec4f {
    let outside = vec2f(own.z - own.w, other.z - other.w);
    return select(own, mix(own, other, outside.x / (outside.x - outside.y)), outside.x > 0.0 && outside.y < 0.0);
}

@vertex
fn guide_line(
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f, @location(1) colour: vec4f, @location(2) end: vec3f, @location(3) end_colour: vec4f,
) -> Speck {
    let ends = array(in_front(guide_clip(start), guide_clip(end)), in_front(guide_clip(end), guide_clip(start)));
    let along = normalize((ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * frame.size + 1e-9);
    let side = f32(index & 1u) * 2.0 - 1.0;
    let own = select(ends[0], ends[1], index > 1u);
    let offset = vec2f(-along.y, along.x) * side * 2.4 / frame.size * own.w;
    return Speck(own + vec4f(offset, 0.0, 0.0), vec2f(side, 0.0), select(colour, end_colour, index > 1u));
}
