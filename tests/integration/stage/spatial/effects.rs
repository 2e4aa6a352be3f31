use super::*;

/// Without the effect, and with it.
fn pair(before: &str, effect: &str, camera: &str, inside: &str) -> [Shot; 2] {
    ["njin.post3d_off()", "njin.post3d_set{bloom = 1}"].map(|after| {
        let mut game = film(
            &format!("{before} njin.post3d_set{{{effect}}} {after}"),
            camera,
            inside,
        );
        game.frames(2);
        game.shot()
    })
}

#[test]
fn ssao_darkens_corners_and_leaves_open_ground() {
    for effect in ["ssao = 1", "ssao = 1, ssao_half = false"] {
        let camera = "position = {0, 6, 6}, target = {0, 0, 0}, ortho = true, ortho_height = 6";
        let [off, on] = pair(
            FLAT,
            effect,
            camera,
            "njin.draw_plane3d(nil, {30, 30}) njin.draw_cube3d({0, 2, -0.5}, {9, 4, 1})",
        );
        assert!(
            off.level(0.0, 0.0) == 255 && on.level(0.0, -0.05) < 215,
            "{}",
            on.level(0.0, -0.05)
        );
        assert_eq!([on.level(0.0, -2.0), on.level(0.0, 1.5)], [255; 2]);
    }
}

#[test]
fn ssr_mirrors_things_in_what_reflects() {
    let scene = |reflect: f32| {
        let code = format!(
            "njin.draw_cube3d({{0, 1, 0}}, {{2, 2, 2}}, {{1, 0, 0}})
             njin.material3d_set{{reflect = {reflect}}} njin.draw_plane3d(nil, {{30, 30}}, {{0, 0, 0.2}})"
        );
        pair(
            FLAT,
            "ssr = 1",
            "position = {0, 2, 7}, target = {0, 0, 1}",
            &code,
        )
    };
    let [off, on] = scene(1.0);
    let [_, matt] = scene(0.0);
    assert!(
        on.at(0.0, -0.6)[0] > 150
            && [off.at(0.0, -0.6), on.at(2.0, -0.6), matt.at(0.0, -0.6)] == [[0, 0, 51]; 3]
    );
}

#[test]
fn motion_blur_smears_along_the_motion_of_a_thing_or_of_the_camera() {
    let moving = "x = (x or -1.5) + 0.5 njin.draw_cube3d({x, 0, 0}, {2, 2, 1})";
    let panning = "position = {njin.elapsed() * 30 - 1.5, 0, 9}, target = {njin.elapsed() * 30 - 1.5, 0, 0}, ortho = true, ortho_height = 6";
    for (camera, code) in [
        (FRONT, moving),
        (panning, "njin.draw_cube3d(nil, {2, 2, 1})"),
    ] {
        let [off, on] = pair(FLAT, "motion_blur = 1", camera, code);
        assert!(
            off.level(0.9, 0.0) == 255
                && (100..230).contains(&on.level(0.9, 0.0))
                && on.level(0.0, 0.9) == 255
        );
    }
    let [off, on] = pair(FLAT, "motion_blur = 1", FRONT, "njin.draw_cube3d()");
    assert_eq!(on.differences(&off), 0);
}

/// A little to the right of the middle of the picture, and above it.
const LOW_SUN: &str = "njin.light3d_set{direction = {-0.3, -0.2, 1}, ambient = {0, 0, 0}}";

#[test]
fn shafts_stream_from_the_sun_past_what_stands_before_it() {
    let wall = "njin.draw_cube3d({0, -5, -5}, {30, 10, 0.1})";
    let [off, on] = pair(
        LOW_SUN,
        "shafts = 1",
        "",
        &format!("{wall} njin.draw_cube3d({{0.5, 0, -5}}, {{2, 3, 0.1}})"),
    );
    assert!(off.level(2.5, -0.5) == 0 && on.level(2.5, -0.5) > on.level(0.5, -0.5) + 40);
    let [off, on] = pair(LOW_SUN, "shafts = 1", "target = {0, 0, 1}", "");
    assert_eq!(on.differences(&off), 0);
}

#[test]
fn flare_has_a_glare_and_ghosts_unless_the_sun_is_hidden() {
    let [off, on] = pair(LOW_SUN, "flare = 1", "", "");
    assert!(
        off.area() == 0.0
            && on.level(1.56, 1.04) > 150
            && on.level(-1.2, -0.8) > on.level(1.2, -0.8) + 8
    );
    let [off, on] = pair(LOW_SUN, "flare = 1", "", "njin.draw_cube3d({1.5, 1, -5})");
    assert_eq!(on.differences(&off), 0);
}

#[test]
fn taa_finds_the_true_cover_of_an_edge_and_leaves_no_trail() {
    let mut game = film(
        &format!("{FLAT} x = 0.025 njin.post3d_set{{taa = true, taa_sharpen = 0}}"),
        FRONT,
        "njin.draw_cube3d({x, 0, 0}, {2, 9, 1})",
    );
    for _ in 0..10 {
        let picture = game.shot();
        assert!(
            matches!(
                [0.92, 1.02, 1.12].map(|x| picture.level(x, 0.0)),
                [255, 90..=165, 0]
            ),
            "{}",
            picture.level(1.02, 0.0)
        );
    }
    game.run("x = 2.5");
    assert_eq!(game.shot().level(0.0, 0.0), 0);
}

#[test]
fn decals_stain_or_paint_what_is_in_their_box_until_they_go() {
    let mut game = film(FLAT, ABOVE, "njin.draw_plane3d(nil, {7, 4}, {1, 1, 0})");
    game.run(
        "stain = njin.decal3d_add{position = {-2, 0, 0}, color = {0, 1, 1}}
         njin.decal3d_add{color = {0, 0, 1}, paint = true, lifetime = 1, fade = 0.5}
         njin.decal3d_add{position = {2, 0, 0}, color = {1, 0, 0}, size = {1, 1, 9}}
         njin.decal3d_add{position = {1, 1, 0}, color = {0, 0, 0}}
         njin.decal3d_add{position = {-1, 0, 0}, color = {0, 0, 0}, normal = {1, 0, 0}}",
    );
    let row = |game: &mut Game| {
        Some(game.shot())
            .map(|shot| [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| shot.at(x, 0.0)))
            .unwrap()
    };
    let yellow = [255, 255, 0];
    assert_eq!(
        (row(&mut game), game.shot().at(2.0, 2.2)),
        ([GREEN, yellow, [0, 0, 255], yellow, RED], BLACK)
    );
    game.run("njin.decal3d_remove(stain) njin.decal3d_remove(99)");
    game.frames(42);
    assert!(matches!(
        row(&mut game),
        [[255, 255, 0], _, [110..=145, _, 110..=145], _, RED]
    ));
    game.run("njin.decal3d_clear()");
    assert_eq!(row(&mut game), [yellow; 5]);
    game.run("njin.decal3d_add{color = {0, 0, 0}} for _ = 1, 256 do njin.decal3d_add{position = {0, 50, 0}} end");
    assert_eq!(
        (
            row(&mut game),
            &*game.ask("njin.decal3d_add{position = {0/0}}")
        ),
        ([yellow; 5], "nil")
    );
}
