use std::io::Cursor;

use base64::Engine;

use super::*;
use crate::stage::raised;
use crate::support::Scratch;

const GARDENER: &str = "m = njin.model_load('trowel:gardener.glb')";
const SQUARE: &str = "mtllib looks/square.mtl\r\nv -1 -1 0\r\nv 1 -1 0\r\nv 1 1 0\r\nv -1 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\nusemtl paint\r\nf 1/1 2/2 3/3 4/4\r\n";

/// One colour above the other.
fn png(top: [u8; 4], bottom: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_fn(8, 8, |_, y| if y < 4 { top } else { bottom }.into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A square of a metre on the bone `tip`. `slide` moves that bone to x = 2 in a second, `hop` to y
/// = 2 in a step and `ease` along a spline; the morph `wide`, which `swell` plays, doubles the
/// square's width.
fn rigged() -> (Value, Vec<u8>) {
    let lists: [(&str, &[f32]); 9] = [
        (
            "VEC3",
            &[
                -0.5, -0.5, 0.0, 0.5, -0.5, 0.0, -0.5, 0.5, 0.0, 0.5, 0.5, 0.0,
            ],
        ),
        ("VEC2", &[0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0]),
        ("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(4)),
        ("VEC3", &[-0.5, 0.0, 0.0, 0.5, 0.0, 0.0].repeat(2)),
        ("SCALAR", &[0.0, 1.0]),
        ("VEC3", &[0.0, 0.0, 0.0, 2.0, 0.0, 0.0]),
        ("VEC3", &[0.0, 2.0, 0.0, 0.0, 0.0, 0.0]),
        (
            "VEC3",
            &[&[0.0; 12][..], &[2.0, 0.0, 0.0], &[0.0; 3]].concat(),
        ),
        ("VEC4", &[0.0; 4]),
    ];
    let mut bytes = Vec::new();
    let mut accessors = Vec::new();
    for (kind, numbers) in lists {
        let count = numbers.len() / kind[3..].parse().unwrap_or(1);
        accessors.push(
            json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": kind, "count": count}),
        );
        bytes.extend(bytemuck::cast_slice(numbers));
    }
    accessors[0]["min"] = json!([-0.5, -0.5, 0]);
    accessors[0]["max"] = json!([0.5, 0.5, 0]);
    accessors[8]["componentType"] = json!(5121);
    accessors[8]["count"] = json!(4);
    let clip = |name, node, path, output, how| json!({"name": name, "samplers": [{"input": 4, "output": output, "interpolation": how}], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]});
    let attributes = json!({"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 2, "JOINTS_0": 8});
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "tip"}, {"mesh": 0, "skin": 0}, {"name": "root", "children": [0]}],
        "skins": [{"joints": [0, 2]}],
        "meshes": [{"primitives": [{"mode": 5, "attributes": attributes, "targets": [{"POSITION": 3}], "material": 0}], "extras": {"targetNames": ["wide"]}}],
        "materials": [{}],
        "animations": [
            clip("slide", 0, "translation", 5, "LINEAR"), clip("hop", 0, "translation", 6, "STEP"),
            clip("ease", 0, "translation", 7, "CUBICSPLINE"), clip("swell", 1, "weights", 4, "LINEAR"),
        ],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "rig%20data.bin", "byteLength": bytes.len()}],
    });
    (file, bytes)
}

/// Draws `m`, loaded from this path below `game/`, at `place` and in `pose`.
fn show(scratch: &Scratch, path: &str) -> Game {
    let before = format!("{FLAT} m, place = njin.model_load('{path}'), vec3()");
    let setup = Setup {
        asset_root: Some(scratch.path("game")),
        ..Setup::default()
    };
    Game::filmed(
        setup,
        json!([]),
        &pass(
            &before,
            FRONT,
            "if m and place then njin.draw_model(m, place, pose) end",
        ),
    )
}

fn show_rigged(change: impl FnOnce(&mut Value)) -> (Scratch, Game) {
    let scratch = Scratch::default();
    let (mut file, bytes) = rigged();
    change(&mut file);
    scratch.write("secret.bin", &bytes);
    scratch.write("game/art/rig data.bin", bytes);
    scratch.write("game/art/rig.gltf", file.to_string());
    let game = show(&scratch, "art/rig.gltf");
    (scratch, game)
}

#[test]
fn a_model_tells_of_its_clips_bones_and_morphs() {
    let game = Game::new(GARDENER);
    assert_eq!(
        game.ask(
            "m, njin.model_load('trowel:gardener.glb'), njin.model_valid(m), njin.model_valid(7), njin.model_valid(0)"
        ),
        "1, 1, true, false, false"
    );
    assert_eq!(
        game.ask("njin.model_anim_count(m), njin.model_morph_count(m), njin.model_bone_count(m)"),
        "3, 2, 12"
    );
    assert_eq!(game.ask("njin.model_anim_find(m, 'walk'), njin.model_anim_find(m, 'fly'), njin.model_bone_find(m, 'head'), njin.model_bone_find(m, 'tail')"), "1, nil, 2, nil");
    assert_eq!(
        game.ask("njin.model_anim_name(m, 0) == 'idle', #njin.model_anim_name(m, -1)"),
        "true, 0"
    );
    assert_eq!(
        game.ask(
            "njin.model_anim_duration(m, 'idle'), njin.model_anim_duration(m, 0), njin.model_anim_duration(m, 'fly')"
        ),
        "4, 4, 0"
    );
    game.expect_near(
        "njin.model_bone_position(m, 'hand.R', {position = {5, 0, 0}, rotation = {0, 90, 0}, scale = 2})",
        [5.0, 1.32, 0.66],
        1e-4,
    );
    assert!(game.number("njin.model_bone_position(m, 11, vec3(), {anim = 'wave'}).y") > 1.3);
    assert_eq!(
        game.ask(
            "njin.model_bone_position(m, 'tail', vec3()), njin.model_bone_position(m, 12, vec3())"
        ),
        "nil, nil"
    );
    assert!(
        raised("njin.model_anim_count(3)")
            .ends_with("njin.model_anim_count: 3 is not a loaded model")
    );
}

#[test]
fn a_skin_follows_its_clips_blends_and_morphs() {
    let (_scratch, mut game) = show_rigged(|_| {});
    let cases = [
        ("anim = 'fly'", [0.0, 0.0], 1.0),
        ("anim = 'slide', time = 0.5", [1.0, 0.0], 1.0),
        ("anim = 0, time = 3.75", [1.5, 0.0], 1.0),
        ("anim = 0, time = 3.75, loop = false", [2.0, 0.0], 1.0),
        ("anim = 'hop', time = 0.9", [0.0, 2.0], 1.0),
        ("anim = 'ease', time = 0.25", [0.3125, 0.0], 1.0),
        (
            "anim = 'slide', time = 0.5, blend_anim = 'hop', blend = 0.5",
            [0.5, 1.0],
            1.0,
        ),
        (
            "blend_anim = 'slide', blend_time = 9, blend_loop = false, blend = 1",
            [2.0, 0.0],
            1.0,
        ),
        ("morphs = {wide = 1}", [0.0, 0.0], 2.0),
        (
            "anim = 'swell', time = 0.5, morphs = {wide = 1.5}",
            [0.0, 0.0],
            3.0,
        ),
    ];
    for (pose, [x, y], area) in cases {
        game.run(&format!("pose = {{{pose}}}"));
        game.expect_near(
            "njin.model_bone_position(m, 'tip', place, pose)",
            [x, y, 0.0],
            1e-5,
        );
        let picture = game.shot();
        assert!(
            [-0.4, 0.4]
                .iter()
                .all(|side| picture.level(x + side, y + side) == 255)
                && (picture.area() - area).abs() < 0.06,
            "{pose}"
        );
    }
    game.run("place, pose = {position = {-2, 0, 0}, scale = {-2, 1, 1}}, {tint = {1, 0, 0}}");
    assert_eq!([-2.9, -0.9].map(|x| game.shot().at(x, 0.0)), [RED, BLACK]);
    game.run("place = {1, 2, 3}");
    assert_eq!(game.shot().at(0.0, 0.0), RED);
}

#[test]
fn the_model_component_plays_by_itself() {
    let (_scratch, mut game) = show_rigged(|_| {});
    game.run("place = nil njin.model3d_set(0, {model = m, anim = 'slide', speed = 0.5, tint = {0, 1, 0}})");
    game.frames(59);
    assert_eq!(
        [0.6, 1.4, 0.4].map(|x| game.shot().at(x + 0.02, 0.0)),
        [GREEN, GREEN, BLACK]
    );
    game.run("njin.model3d_set(0, {anim = 1, visible = false, loop = false}) c = njin.model3d(0)");
    assert_eq!(
        game.ask("c.model, c.anim, ('%.2f'):format(c.time) == '0.52', c.loop, c.speed, c.visible, njin.position3d(0)"),
        "1, 1, true, false, 0.5, false, vec3(0, 0, 0)"
    );
    assert_eq!(
        (
            game.shot().area(),
            &*game.ask("njin.model3d(njin.entity_create())")
        ),
        (0.0, "nil")
    );
    assert!(
        game.ask("njin.model3d_set(77, {})")
            .contains("njin.model3d_set: 77 is not an entity")
    );
}

#[test]
fn textures_are_drawn_the_right_way_up_with_their_holes() {
    let uri = format!(
        "data:image/png;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(png([255, 0, 0, 255], [0, 255, 0, 0]))
    );
    for (mode, below) in [("OPAQUE", GREEN), ("MASK", BLACK), ("BLEND", BLACK)] {
        let (_scratch, mut game) = show_rigged(|file| {
            file["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": mode});
            file["textures"] = json!([{"source": 0}]);
            file["images"] = json!([{"uri": uri}]);
        });
        assert_eq!(
            [0.25, -0.25].map(|y| game.shot().at(0.0, y)),
            [RED, below],
            "{mode}"
        );
    }
    let robot = shot(
        &format!("{FLAT} {GARDENER}"),
        FRONT,
        "njin.draw_model(m, {position = {0, -2, 0}, scale = 2})",
    );
    assert_eq!(robot.at(0.0, -0.45), [58, 118, 148]);
}

#[test]
fn an_obj_reloads_when_it_its_materials_or_its_texture_change() {
    let scratch = Scratch::default();
    scratch.write("game/square.obj", format!("\u{feff}{SQUARE}"));
    scratch.write(
        "game/looks/square.mtl",
        "newmtl paint\nKd 1 1 1\nmap_Kd -s 1 1 1 paint.png\n",
    );
    let mut game = show(&scratch, "square.obj");
    assert!(
        game.advice()
            .contains("square.obj: looks/paint.png is not in the asset root")
    );
    let mut after = |path: &str, content: &[u8]| {
        scratch.write(&format!("game/{path}"), content);
        assert!(game.0.is_behind(path));
        game.0.reload(path);
        game.lines();
        Some(game.shot())
            .map(|shot| (shot.at(0.0, 0.5), shot.at(0.0, -0.5), shot.area().round()))
            .unwrap()
    };
    assert_eq!(
        after("looks/paint.png", &png([255, 0, 0, 255], [0, 255, 0, 255])),
        (RED, GREEN, 4.0)
    );
    assert_eq!(
        after("looks/square.mtl", b"newmtl paint\nKd 0 1 0\n"),
        (GREEN, GREEN, 4.0)
    );
    assert_eq!(
        after("square.obj", SQUARE.replace("v 1 ", "v 2 ").as_bytes()).2,
        6.0
    );
    assert_eq!(after("square.obj", b"f 1 2 9").2, 6.0);
}

#[test]
fn a_bad_model_is_a_named_problem() {
    let cases = [
        (
            "/buffers/0/uri",
            json!("../../secret.bin"),
            "secret.bin is not in the asset root",
        ),
        (
            "/accessors/0/count",
            json!(4_000_000_000u64),
            "more than the limit",
        ),
        ("/accessors/0/count", json!(4000), "do not fit together"),
        ("/accessors/5/count", json!(1), "do not fit together"),
        ("/nodes/2/children", json!([0, 2]), "do not fit together"),
        ("/skins/0/joints", json!([]), "do not fit together"),
        ("/nodes/0", json!({"scale": [1e30, 1, 1]}), "not finite"),
        ("/nodes/1/mesh", json!(9), "out of bounds"),
    ];
    for (place, value, expected) in cases {
        let (_scratch, game) = show_rigged(|file| *file.pointer_mut(place).unwrap() = value);
        let advice = game.advice();
        assert!(
            advice.starts_with("art/rig.gltf cannot be used") && advice.contains(expected),
            "{place}: {advice}"
        );
        assert_eq!(game.ask("m"), "nil");
    }
    let scratch = Scratch::default();
    scratch.write("secret.mtl", "newmtl paint\nKd 1 0 0\n");
    for library in [
        "../secret.mtl".to_owned(),
        scratch.path("secret.mtl").display().to_string(),
    ] {
        scratch.write(
            "game/square.obj",
            SQUARE.replace("looks/square.mtl", &library),
        );
        let mut game = show(&scratch, "square.obj");
        assert!(
            game.advice()
                .contains("secret.mtl is not in the asset root")
                && game.shot().level(0.0, 0.0) == 255
        );
    }
    assert!(
        show(&scratch, "none.glb")
            .advice()
            .contains("none.glb is not in the asset root")
    );
}

#[test]
fn a_model_with_damaged_bytes_is_refused_or_can_be_posed() {
    let scratch = Scratch::default();
    let (file, bytes) = rigged();
    let mut random = fastrand::Rng::with_seed(3);
    let text = file.to_string().into_bytes();
    let mut loaded = 0;
    let digits: Vec<usize> = (0..text.len())
        .filter(|at| text[*at].is_ascii_digit())
        .collect();
    scratch.write("game/rig data.bin", bytes);
    for _ in 0..150 {
        let mut damaged = text.clone();
        damaged[*random.choice(&digits).unwrap()] = random.u8(b'0'..=b'9');
        scratch.write("game/rig.gltf", damaged);
        let mut game = show(&scratch, "rig.gltf");
        loaded += usize::from(game.ask("m") == "1");
        for clip in 0..4 {
            game.run(&format!("pose = {{anim = {clip}, time = 0.5}}"));
            assert!(
                game.frames(1)
                    .iter()
                    .all(|line| line.starts_with("model_load"))
            );
        }
    }
    assert!((20..130).contains(&loaded), "{loaded}");
}
