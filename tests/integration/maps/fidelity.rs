//! Places where the stage once allowed, or refused, what the engine does not.

use serde_json::json;
use trowel::stage::input::{Buttons, InputEvent};

use super::{Folder, LEVEL, layer, map_with};
use crate::support::trowel;

#[test]
fn a_mapped_body_drops_through_a_plank_only_by_a_jump_while_down_is_held() {
    let folder = Folder::with(&map_with(&layer("walls", "0,0,0,0,5,5,5,5")));
    let mut game = folder.play(json!({"level": LEVEL, "actions": {"jump": "space", "down": "down"}, "axes": {"x": "left right"},
        "entities": [{"name": "hero", "transform": {"position": [20, 8]}, "collider": {},
                      "platformer": {"move_axis": "x", "jump_action": "jump", "drop_action": "down"}}]}));
    for (key, has_dropped) in [("down", "false"), ("space", "true")] {
        game.0.feed(InputEvent::Down(Buttons::named(key)));
        game.frames(10);
        assert_eq!(game.ask("njin.position(find('hero')).y > 9"), has_dropped);
    }
}

#[test]
fn a_parent_that_the_engine_cannot_have_is_a_warning() {
    let folder = Folder::with("");
    let scene = folder.write_scene(json!({"entities": [
        {"name": "car", "transform3d": {}}, {"name": "cart", "transform": {}},
        {"name": "wheel", "parent": "car", "transform3d": {}},
        {"name": "flag", "parent": "car", "transform": {}},
        {"name": "load", "parent": "cart", "transform": {}},
    ]}));
    let printed = trowel(&[&"check", &scene]).stdout;
    let [wheel, flag] = printed.lines().collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert!(wheel.contains("no parents in 3D") && flag.contains("destroys this entity"));
}

#[test]
fn the_option_keys_that_only_the_engine_draws_are_no_mistakes() {
    let folder = Folder::with("");
    let script = folder.write("main.lua", "return { on_render = function()
        njin.material3d_set{ world_uv = 1, pbr = true, metallic = 1, roughness = 1, clearcoat = 1, clearcoat_roughness = 1, anisotropy = 1,
            anisotropy_rotation = 1, transmission = 1, ior = 1, thickness = 1, attenuation_color = {1, 1, 1}, attenuation_distance = 1 }
        njin.light3d_set{ tonemap = 'aces', exposure = 2, hdr = true, auto_exposure = true, shadow_cascades = 2, lights_max = 64,
            source_shadows = 8, volume_density = 0.5, volume_color = {1, 1, 1}, volume_falloff = 1, volume_noise = 1 }
        njin.post3d_set{ bloom = 1, oit = true, aa = 'fxaa' }
        njin.model_anim_duration(1, nil)
        njin.spline_nearest(1)
    end }");
    assert_eq!(trowel(&[&"check", &script]).stdout, "");
    let script = folder.write("main.lua", "njin.draw_cube3d(vec2(1, 2)) return {}");
    assert!(!trowel(&[&"check", &script]).stdout.contains("raises"));
}

#[test]
fn the_light_gives_back_all_that_the_engine_does() {
    let game = Folder::with("").play(json!({}));
    let rest = "(function(l) return l.tonemap == 'aces', l.exposure, l.hdr, l.auto_exposure, l.shadow_cascades, l.lights_max, \
                l.source_shadows, l.volume_density end)(njin.light3d_get())";
    assert_eq!(game.ask(rest), "false, 1, false, false, 1, 16, 4, 0");
    game.ask("njin.light3d_set{ tonemap = 'aces', exposure = 2, hdr = true, lights_max = 64.5, volume_density = 0.5 }");
    game.ask("njin.light3d_set{ tonemap = 'other', auto_exposure = true, shadow_cascades = 3, source_shadows = 8 }");
    assert_eq!(game.ask(rest), "true, 2, true, true, 3, 64, 8, 0.5");
}

#[test]
fn what_the_engine_defaults_does_not_raise_and_a_vector_of_the_wrong_size_is_ignored() {
    let game = Folder::with("").play(json!({}));
    assert_eq!(
        game.ask("njin.model_anim_duration(njin.model_load('trowel:gardener.glb'), nil)"),
        "0"
    );
    game.ask("do line = njin.spline_create{ vec2(0, 0), vec2(8, 0) } end");
    assert_eq!(
        game.ask(
            "(njin.spline_nearest(line)) < 0.1, (njin.spline_nearest(line, vec3(8, 0, 0))) < 0.1"
        ),
        "true, true"
    );
    game.ask("njin.light3d_set{ direction = vec3(1, 2, 3) }");
    game.ask("njin.light3d_set{ direction = vec2(7, 7) }");
    assert_eq!(game.ask("njin.light3d_get().direction"), "vec3(1, 2, 3)");
    assert!(game.complaints().last().unwrap().contains("must be a vec3"));
}

#[test]
fn a_2d_lights_colour_keeps_the_parts_that_are_left_out() {
    let game = Folder::with("").play(json!({}));
    game.ask("do njin.lighting_set{ ambient = { r = 0.5 } } njin.light2d_set(0, { color = { 0, 0.5, 0 } }) njin.light2d_set(0, { color = { b = 0.25 } }) end");
    let drawing = game.0.drawing(Default::default());
    let lit = drawing.lit.as_ref().unwrap();
    assert_eq!(lit.lighting.ambient[..3], [0.5, 0.14, 0.24]);
    assert_eq!(lit.lights[0].1.color, [0.0, 0.5, 0.25, 1.0]);
}

#[test]
fn a_model_that_needs_an_extension_says_which_in_one_sentence() {
    for (extension, word) in [
        ("KHR_draco_mesh_compression", "Draco"),
        ("EXT_meshopt_compression", "EXT_meshopt_compression"),
    ] {
        let folder = Folder::with("");
        let model = json!({"asset": {"version": "2.0"}, "extensionsUsed": [extension], "extensionsRequired": [extension],
            "accessors": vec![json!({"componentType": 5126, "count": 3, "type": "VEC3"}); 30]});
        folder.write("m.gltf", model.to_string());
        let game = folder.play(json!({}));
        assert_eq!(game.ask("njin.model_load('m.gltf')"), "nil");
        let complaint = &game.complaints()[0];
        assert!(
            complaint.contains(word) && complaint.len() < 150,
            "{complaint}"
        );
    }
}

#[test]
fn a_bom_and_a_chunk_without_globals_run_here_with_a_warning() {
    let folder = Folder::with("");
    folder.write("marked.lua", "\u{feff}return 7");
    let game = folder.play(json!({}));
    assert_eq!(
        game.ask("load('return 1')(), load('return math.pi', nil, 't', _G)() > 3"),
        "1, true"
    );
    assert_eq!(game.complaints(), [""; 0]);
    assert_eq!(
        game.ask("load('seen = math.floor(2.5) return seen')(), seen"),
        "2, 2"
    );
    assert!(matches!(&game.complaints()[..], [only] if only.contains("sees no globals")));
    assert_eq!(game.ask("(require('marked'))"), "7");
    assert!(
        matches!(&game.complaints()[..], [only] if only.starts_with("marked.lua: This file starts with a byte order mark"))
    );
}
