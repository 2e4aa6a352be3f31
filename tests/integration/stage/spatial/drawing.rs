use std::f32::consts::PI;
use std::time::Duration;

use serde_json::json;
use trowel::stage::Setup;
use trowel::stage::render::{Pace, Renderer};

use super::*;
use crate::stage::{class, raised};
use crate::support::{Scratch, trowel};

#[test]
fn each_primitive_covers_the_area_of_its_outline() {
    let cases = [
        (FRONT, "njin.draw_cube3d({0, 0, 0}, {4, 2, 1})", 8.0),
        (
            FRONT,
            "njin.draw_cube3d(vec3(), setmetatable({}, {__index = {x = 3}}))",
            3.0,
        ),
        (FRONT, "njin.draw_cube3d({x = 0, 50}, {x = 2, 9, 3})", 6.0),
        (FRONT, "njin.draw_sphere3d({0, 0, 0}, 2)", 4.0 * PI),
        (FRONT, "njin.draw_cylinder3d({-2, 0, 0}, {2, 0, 0}, 1)", 8.0),
        (
            FRONT,
            "njin.draw_capsule3d({-2, 0, 0}, {2, 0, 0}, 1)",
            8.0 + PI,
        ),
        (FRONT, "njin.draw_plane3d({0, 0, 0}, {4, 4})", 0.0),
        (ABOVE, "njin.draw_plane3d({0, 0, 0}, vec2(4, 2))", 8.0),
        (FRONT, "njin.draw_shape3d({radius = 1})", PI),
        (
            FRONT,
            "njin.draw_shape3d({kind = 'box', size = {4, 4, 4}, rounding = 1})",
            12.0 + PI,
        ),
        (
            FRONT,
            "njin.draw_shape3d({kind = 'box', size = {1, 2, 4}, rotation = {0, 90, 0}})",
            8.0,
        ),
        (
            FRONT,
            "njin.draw_shape3d({kind = 'capsule', radius = 1, height = 4})",
            4.0 + PI,
        ),
        (
            FRONT,
            "njin.draw_shape3d({kind = 'cylinder', radius = 2, height = 4, rounding = 1})",
            12.0 + PI,
        ),
        (
            ABOVE,
            "njin.draw_shape3d({kind = 'torus', radius = 2, thickness = 0.5})",
            4.0 * PI,
        ),
    ];
    for (camera, code, expected) in cases {
        let area = shot(FLAT, camera, code).area();
        assert!((area - expected).abs() <= expected * 0.03, "{code}: {area}");
    }
    assert!(
        raised("njin.draw_shape3d{kind = 'cone'}")
            .ends_with("njin.draw_shape3d: unknown kind 'cone'")
    );
}

#[test]
fn the_nearer_hides_the_further_and_perspective_shrinks_it() {
    let code = "njin.draw_cube3d({0, 0, -3.5}, {1, 1, 1}, {1, 0, 0}) njin.draw_cube3d({0, 0, -6.5}, {6, 6, 1}, {0, 1, 0})";
    let picture = shot(FLAT, "fovy = 90", code);
    assert_eq!(
        [0.4, 0.6, 1.4, 1.6].map(|x| picture.at(x, 0.0)),
        [RED, GREEN, GREEN, BLACK]
    );
    assert_eq!(shot(FLAT, "fovy = 90, near = 5", code).at(0.0, 0.0), GREEN);
    assert_eq!(shot(FLAT, "fovy = 90, far = 5", code).at(1.0, 0.0), BLACK);
    let veiled = shot(
        FLAT,
        FRONT,
        "njin.draw_cube3d({0, 0, 2}, nil, {1, 0, 0, 0.5}) njin.draw_cube3d(nil, nil, {0, 1, 0})",
    );
    assert!(matches!(veiled.at(0.0, 0.0), [126..=129, 126..=129, 0]));
}

#[test]
fn flat_drawing_and_menus_go_under_and_over_a_pass_in_the_order_of_the_calls() {
    let body = format!(
        "{FLAT} function M:on_render()
           njin.draw_rect(0, 0, 160, 120, 0, 0, 1)
           njin.begin_3d{{{FRONT}}} njin.draw_cube3d(nil, {{6, 1, 1}}, {{1, 0, 0}}) njin.end_3d()
           njin.draw_rect(70, 0, 60, 120, 0, 1, 0)
           njin.begin_3d{{{FRONT}}} njin.draw_cube3d({{1.5, 0, -5}}, {{2, 1, 1}}) njin.end_3d()
         end
         function M:on_ui() njin.draw_rect(110, 0, 20, 120, 0, 0, 0) end"
    );
    let picture = Game::filmed(Setup::default(), json!([]), &body).shot();
    assert_eq!(
        [-3.5, -2.0, 0.0, 1.0, 2.0].map(|x| picture.at(x, 0.0)),
        [[0, 0, 255], RED, GREEN, [255; 3], BLACK]
    );
}

#[test]
fn a_pass_out_of_place_is_ignored_and_one_left_open_is_closed() {
    let body = format!(
        "{FLAT} function M:on_update() njin.begin_3d{{}} njin.draw_sphere3d(nil, 9) njin.end_3d() end
         function M:on_render() njin.begin_3d{{{FRONT}}} njin.begin_3d{{}} njin.draw_cube3d() end"
    );
    let mut game = Game::filmed(Setup::default(), json!([]), &body);
    let warnings = game.frames(1);
    assert!(
        ["only on_render", "open already", "without end_3d"]
            .iter()
            .zip(&warnings)
            .all(|(part, range)| range.contains(part))
    );
    assert_eq!(
        (warnings.len(), game.shot_with(Default::default()).area()),
        (3, 1.0)
    );
}

#[test]
fn materials_shine_glow_and_last_until_the_next() {
    let ball = |material: &str| {
        let light = "njin.light3d_set{direction = {0, 0, -1}, color = {0.5, 0.5, 0.5}, ambient = {0, 0, 0}}";
        let picture = shot(
            light,
            FRONT,
            &format!("{material} njin.draw_sphere3d(nil, 2, {{0.4, 0.4, 0.4}})"),
        );
        [0.0, 1.9].map(|x| picture.level(x, 0.0))
    };
    let [middle, edge] = ball("njin.material3d_set{specular = 0}");
    assert!(
        (49..=52).contains(&middle) && (8..=20).contains(&edge),
        "{middle} {edge}"
    );
    assert!((ball("")[0] - middle - 32).abs() <= 2);
    assert_eq!(ball("njin.material3d_set{unlit = true}"), [102; 2]);
    assert_eq!(
        ball("njin.material3d_set{unlit = true} njin.material3d_set()"),
        ball("")
    );
    assert_eq!(
        ball("njin.material3d_set{specular = 0, emission = {1, 1, 1}}"),
        [middle, edge]
    );
    assert!(
        (ball("njin.material3d_set{specular = 0, emission = {1, 1, 1, 0.4}}")[0] - middle - 102)
            .abs()
            <= 1
    );
    let rimmed = ball("njin.material3d_set{specular = 0, rim = {1, 1, 1, 1}, metallic = 1}");
    assert!(rimmed[0] == middle && rimmed[1] > edge + 50);
}

#[test]
fn components_are_drawn_in_every_pass_or_else_by_the_scenes_camera() {
    let look = json!({"kind": "box", "color": [1, 0, 0, 1], "material": {"unlit": true}});
    let entities = json!([
        {"name": "arm", "transform3d": {"position": [1, 0, 0], "rotation": [0, 0, 90], "scale": [2, 2, 2]}},
        {"name": "hand", "parent": "arm", "transform3d": {"position": [1, 0, 0], "scale": [0.5, 0.5, 0.5]}, "shape3d": look},
        {"transform3d": {"position": [0, 0, 9]}, "camera3d": {"target": "hand", "sky": false, "shadows": false}},
    ]);
    let picture = |body: &str| Game::filmed(Setup::default(), entities.clone(), body).shot();
    let scripted = picture(&pass("", FRONT, ""));
    assert_eq!((scripted.at(1.0, 2.0), scripted.area()), (RED, 1.0));
    assert_eq!(
        picture(&pass("", &format!("{FRONT}, entities = false"), "")).area(),
        0.0
    );
    assert_eq!(picture("").at(0.0, 0.0), RED);
}

#[test]
fn a_3d_spline_is_drawn_for_debugging() {
    let picture = shot(
        "local s = njin.spline_create{{-3, 1, 0}, {3, 1, 0}}",
        FRONT,
        "njin.spline_draw_debug(s, {0, 1, 0})",
    );
    assert!(picture.at(0.0, 1.0)[1] > 100 && picture.at(0.0, 0.0) == BLACK);
}

#[test]
fn numbers_that_are_not_finite_are_named_and_spoil_nothing_else() {
    let before = format!(
        "{FLAT} local bad = 0/0 njin.light3d_set{{ambient = {{bad}}, fog_density = 1/0}} njin.post3d_set{{ssao = bad}}"
    );
    let mut game = film(
        &before,
        &format!("{FRONT}, far = 1/0"),
        "njin.draw_cube3d({bad}, {9, 9, 9}) njin.draw_sphere3d(nil, 1e30) njin.light3d_add{radius = bad}
         njin.draw_capsule3d({0, 9, 0}, {0, 9, 0}, 0) njin.draw_cube3d(nil, nil, {1, 0, 0})",
    );
    game.0.advance(0.01);
    let advice = game.advice();
    let picture = game.shot_with(Default::default());
    for name in [
        "light3d_set",
        "post3d_set",
        "begin_3d",
        "draw_cube3d",
        "draw_sphere3d",
        "light3d_add",
    ] {
        assert!(
            advice.contains(&format!("njin.{name}: a number is not finite")),
            "{name}: {advice}"
        );
    }
    assert_eq!((picture.at(0.0, 0.0), picture.area()), (RED, 1.0));
}

#[test]
fn drawing_without_end_is_an_error() {
    for code in [
        "njin.draw_sphere3d(nil, 9)",
        "njin.end_3d() njin.begin_3d{}",
    ] {
        let messages = film("", FRONT, &format!("while true do {code} end")).frames(1);
        assert!(messages[0].contains("limit"), "{messages:?}");
    }
}

#[test]
fn a_lost_device_is_named_and_the_next_picture_gets_a_new_one() {
    let mut game = film(FLAT, FRONT, "njin.draw_cube3d(nil, {99, 99, 1}, {1, 0, 0})");
    let mut renderer = Renderer::default();
    game.frames(1);
    let render = |renderer: &mut Renderer| {
        let mut pixel = [0; 4];
        renderer
            .render(&game.0.drawing(Default::default()), UVec2::ONE, &mut pixel)
            .map(|()| pixel)
            .map_err(|error| error.to_string())
    };
    assert_eq!(render(&mut renderer), Ok([255, 0, 0, 255]));
    renderer.device().unwrap().destroy();
    assert_eq!(
        render(&mut renderer),
        Err("The picture could not be drawn: the graphics device was lost.".to_owned())
    );
    assert_eq!(render(&mut renderer), Ok([255, 0, 0, 255]));
}

#[test]
fn slow_frames_lower_the_resolution_and_quick_ones_bring_it_back() {
    let mut pace = Pace::default();
    let pixels = 1280 * 720;
    let mut scale_after = |frames: usize, full_milliseconds: f32| {
        for _ in 0..frames {
            let scale = pace.scale(pixels);
            pace.note(
                scale,
                Duration::from_secs_f32(full_milliseconds / 1000.0 * scale * scale),
            );
        }
        pace.scale(pixels)
    };
    assert_eq!(
        [
            (2, 500.0),
            (1, 5.0),
            (5, 100.0),
            (500, 100.0),
            (9, 9000.0),
            (500, 5.0)
        ]
        .map(|(frames, cost)| scale_after(frames, cost)),
        [1.0, 1.0, 0.5, 0.5, 0.3, 1.0]
    );
}

#[test]
fn run_draws_3d_with_no_display() {
    let scratch = Scratch::default();
    let script = scratch.write(
        "game.lua",
        class(&pass(FLAT, FRONT, "njin.draw_cube3d(nil, nil, {1, 0, 0})")),
    );
    let outcome = trowel(&[
        &"run",
        &script,
        &"--frames",
        &"1",
        &"--screenshot",
        &scratch.path("shot.png"),
    ]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    let picture = image::open(scratch.path("shot.png")).unwrap().into_rgb8();
    assert_eq!(
        [picture[(640, 360)].0, picture[(500, 360)].0],
        [RED, [38, 43, 69]]
    );
}

#[test]
fn the_fast_path_for_cubes_draws_what_the_usual_one_does() {
    let cubes = "
        njin.draw_cube3d(wrap{-2, 1, 0}, wrap{1, 2, 1}, wrap{1, 0, 0})
        njin.draw_cube3d(wrap{x = 2, 9, -1}, wrap{y = 0.5}, wrap{r = 0, g = 1, b = 0, a = 0.5})
        njin.draw_cube3d(wrap{}, vec3(0.5, 1.5, 1), wrap{})";
    let [fast, usual] = ["t", "setmetatable(t, {})"].map(|wrapped| {
        // The fast path leaves a table with a metatable to the usual function.
        shot(
            &format!("{FLAT} local function wrap(t) return {wrapped} end"),
            FRONT,
            cubes,
        )
    });
    assert_eq!(fast.at(-2.0, 1.0), RED);
    assert!(fast.0 == usual.0);
}
