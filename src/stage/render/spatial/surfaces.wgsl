// Shapes and models, and the shadows that they cast.

override DEFORMED: bool;
override TEXTURED: bool;
override CUT_OUT: bool;
override TRANSLUCENT: bool;

@group(1) @binding(0) var base_texture: texture_2d<f32>;
@group(1) @binding(1) var glow_texture: texture_2d<f32>;
@group(1) @binding(2) var texture_sampler: sampler;
@group(1) @binding(3) var<storage> morph_offsets: array<vec4f>;

const NO_JOINTS = 0xffffffffu;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Instance {
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) core_rounding: vec4f,
    @location(10) colour: vec4f,
    @location(11) emission_reflect: vec4f,
    @location(12) rim_cutoff: vec4f,
    @location(13) moved_unlit: vec4f,
    @location(14) specular_shininess: vec2f,
    @location(15) deforms: vec3u,
}

struct Placed {
    point: vec3f,
    normal: vec3f,
}

fn transformed(own: Placed, rows: mat3x4f) -> Placed {
    // Cofactors keep a normal upright under any scale. In a mirror image they turn it over, as happens to the faces.
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    let normal = own.normal * cofactors;
    return Placed(vec4f(own.point, 1.0) * rows, normal / max(length(normal), 1e-18));
}

fn place(vertex: Vertex, instance: Instance) -> Placed {
    var own = Placed(vertex.position * instance.core_rounding.xyz + vertex.normal * instance.core_rounding.w, vertex.normal);
    if DEFORMED {
        for (var index = instance.deforms.y; index < instance.deforms.z; index++) {
            let morph = deforms[index];
            let at = 2u * (u32(morph.y) + vertex.index);
            own = Placed(own.point + morph_offsets[at].xyz * morph.x, own.normal + morph_offsets[at + 1u].xyz * morph.x);
        }
        if instance.deforms.x != NO_JOINTS {
            var skin = mat3x4f();
            for (var index = 0; index < 4; index++) {
                let at = instance.deforms.x + 3u * vertex.joints[index];
                skin += mat3x4f(deforms[at], deforms[at + 1u], deforms[at + 2u]) * vertex.weights[index];
            }
            own = transformed(own, skin);
        }
    }
    return transformed(own, mat3x4f(instance.row_x, instance.row_y, instance.row_z));
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv_cutoff: vec3f,
}

@vertex
fn cast_shadow(vertex: Vertex, instance: Instance) -> Caster {
    return Caster(caster * vec4f(place(vertex, instance).point, 1.0), vec3f(vertex.uv, instance.rim_cutoff.w));
}

@fragment
fn cut_shadow(own: Caster) {
    if textureSample(base_texture, texture_sampler, own.uv_cutoff.xy).a < own.uv_cutoff.z {
        discard;
    }
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    @location(4) @interpolate(flat, either) emission_reflect: vec4f,
    @location(5) @interpolate(flat, either) rim_cutoff: vec4f,
    @location(6) @interpolate(flat, either) moved_unlit: vec4f,
    @location(7) @interpolate(flat, either) specular_shininess: vec2f,
}

@vertex
fn show_surface(vertex: Vertex, instance: Instance) -> Fragment {
    let own = place(vertex, instance);
    return Fragment(
        frame.to_clip * vec4f(own.point, 1.0), own.point, own.normal, vertex.uv, vertex.colour * instance.colour,
        instance.emission_reflect, instance.rim_cutoff, instance.moved_unlit, instance.specular_shininess,
    );
}

// The last two have a target only if an effect needs them.
struct Shaded {
    @location(0) colour: vec4f,
    @location(1) normal_reflect: vec4f,
    @location(2) motion: vec2f,
}

@fragment
fn shade_surface(own: Fragment, @builtin(front_facing) is_front: bool) -> Shaded {
    var base = own.colour;
    var emission = own.emission_reflect.rgb;
    if TEXTURED {
        base *= textureSample(base_texture, texture_sampler, own.uv);
        emission *= textureSample(glow_texture, texture_sampler, own.uv).rgb;
    }
    if CUT_OUT {
        if base.a < own.rim_cutoff.w {
            discard;
        }
    }
    let normal = normalize(select(-own.normal, own.normal, is_front) + 1e-9);
    let level = smoothstep(0.55, 0.95, normal.y);
    let wet = frame.wetness * (0.4 + 0.6 * level);
    let albedo = mix(base.rgb * (1.0 - 0.22 * wet), vec3f(0.93, 0.95, 1.0), frame.snow_cover * level);
    let light = light_at(own.point, normal, own.specular_shininess.y * (1.0 + 2.0 * wet));
    let grazing = 1.0 - saturate(dot(normal, to_eye(own.point)));
    let lit = albedo * light.diffuse + light.gloss * (own.specular_shininess.x + 0.5 * wet)
        + frame.horizon * wet * level * 0.25 * grazing * grazing;
    let surface = mix(lit, base.rgb, own.moved_unlit.w) + emission + own.rim_cutoff.rgb * grazing * grazing * grazing;
    let clear = clearness(own.point);
    let alpha = select(1.0, saturate(base.a), TRANSLUCENT);

    let earlier = frame.to_earlier_clip * vec4f(own.point - own.moved_unlit.xyz, 1.0);
    let motion = own.clip.xy / frame.size - frame.jitter * vec2f(0.5, -0.5) - to_uv(earlier);
    return Shaded(
        vec4f(mix(frame.fog, saturate(surface), clear), 1.0) * alpha,
        vec4f(normal * 0.5 + 0.5, max(own.emission_reflect.w, 0.4 * wet * level) * clear),
        select(vec2f(), motion, earlier.w > 0.0),
    );
}
