//! Sprites, animation, the camera, particles and lights.

use glam::{UVec2, vec2};
use serde_json::{Value, json};
use trowel::stage::Setup;
use trowel::stage::draw::{Art, Quad};
use trowel::stage::render::Renderer;

use super::Game;
use crate::support::Scratch;

const HERO: &str = "trowel:hero.png";

fn quads(game: &Game) -> Vec<Quad> {
    game.0.drawing(Default::default()).quads.clone()
}

fn animated(animator: Value) -> Game {
    Game::of(
        json!([{"transform": {"position": [50, 50]}, "sprite": {"texture": HERO}, "animator": animator}]),
    )
}

/// The column of the hero's picture that each of the next frames shows.
fn columns(game: &mut Game, count: usize) -> String {
    (0..count)
        .map(|_| {
            (
                game.frames(1),
                (quads(game)[0].uv[0].x * 5.0).round().to_string(),
            )
                .1
        })
        .collect()
}

#[test]
fn an_animator_with_no_start_shows_one_frame_before_any_time_passes() {
    let game = animated(json!({"clips": [{"name": "run", "from": 2, "to": 3}]}));
    let [from, to] = quads(&game)[0].uv.map(|corner| (corner.x * 5.0).round());
    assert_eq!(
        (from, to, &*game.ask("njin.anim_current(0)")),
        (0.0, 1.0, "\"\"")
    );
}

#[test]
fn sprites_are_drawn_by_layer_flipped_tinted_and_hidden() {
    let sprite = |layer: i32, texture: &str| json!({"transform": {"position": [50, 50], "scale": 2}, "sprite": {"texture": texture, "layer": layer}});
    let game = Game::of(json!([sprite(1, HERO), sprite(0, "lost.png")]));
    assert_eq!(game.advice(), "lost.png is not in the asset root\n");
    game.run(
        "njin.sprite_flip(0, false, true) njin.sprite_flip(0, true) njin.sprite_tint(0, 1, 0.5, 0)",
    );
    let [behind, hero] = quads(&game)[..] else {
        panic!()
    };
    assert_eq!(
        (behind.art, hero.corners[0], hero.colour),
        (Art::Missing, vec2(-30.0, 18.0), [1.0, 0.5, 0.0, 1.0])
    );
    assert!(hero.uv[0].cmpgt(hero.uv[1]).all());
    game.run("njin.sprite_visible(0, false)");
    assert_eq!(quads(&game).len(), 1);
}

#[test]
fn clips_play_in_their_direction_stop_and_restart_once_finished() {
    let clips = json!([{"name": "swing", "to": 2, "direction": "pingpong"}, {"name": "once", "from": 2, "to": 4, "direction": "reverse", "repeat": 1}]);
    let mut game = animated(json!({"fps": 60, "clips": clips}));
    assert_eq!(
        game.ask("njin.anim_current(0), njin.anim_current(5), njin.anim_play(0, 'fly'), njin.anim_play(0, 'swing')"),
        "\"\", nil, false, true"
    );
    assert_eq!(columns(&mut game, 6), "121012");
    game.run("njin.anim_play(0, 'swing') njin.anim_stop(0)");
    assert_eq!(columns(&mut game, 2), "22");
    game.run("njin.anim_resume(0)");
    assert_eq!(columns(&mut game, 1), "1");
    for _ in 0..2 {
        game.run("njin.anim_play(0, 'once')");
        assert_eq!(columns(&mut game, 4), "3222");
    }
}

#[test]
fn a_graph_follows_its_parameters_and_triggers() {
    let transitions = json!([
        {"to": "hurt", "when": "hit"}, {"from": "hurt", "to": "idle", "after_finish": true}, {"from": "idle", "to": "run", "when": "speed > 5 and not tired"},
    ]);
    let states = json!([{"name": "idle", "clip": "c"}, {"name": "run", "clip": "c"}, {"name": "hurt", "clip": "c", "repeat": 1}]);
    let mut game =
        animated(json!({"clips": [{"name": "c"}], "states": states, "transitions": transitions}));
    for (code, frames, state) in [
        (
            "njin.anim_set(0, 'speed', 6) njin.anim_set(0, 'tired', true)",
            1,
            "idle",
        ),
        ("njin.anim_set(0, 'tired', false)", 1, "run"),
        (
            "njin.anim_trigger(0, 'hit') njin.anim_set(0, 'speed', 0)",
            3,
            "hurt",
        ),
        ("", 6, "idle"),
    ] {
        game.run(code);
        game.frames(frames);
        assert_eq!(game.ask("njin.anim_current(0)"), format!("{state:?}"));
    }
}

#[test]
fn an_aseprite_sheet_gives_clips_and_durations() {
    let scratch = Scratch::default();
    let frame = |x: i32, duration: i32| json!({"frame": {"x": x, "y": 0, "w": 16, "h": 16}, "duration": duration});
    let sheet = json!({"frames": {"z": frame(48, 40), "a": frame(16, 20)}, "meta": {"frameTags": [{"name": "go", "from": 0, "to": 1, "direction": "forward"}]}});
    let root = scratch
        .write("hero.json", format!("\u{feff}{sheet}"))
        .with_file_name("");
    let scene = json!({"entities": [{"transform": {}, "sprite": {"texture": HERO}, "animator": {"sheet": "hero.json", "start": "go"}}]});
    let mut game = Game::staged(
        Setup {
            asset_root: Some(root),
            ..Setup::default()
        },
        serde_json::from_value(scene).unwrap(),
        "",
    );
    assert_eq!(columns(&mut game, 5), "33133");
}

#[test]
fn the_camera_snaps_then_follows_within_its_dead_zone_and_bounds() {
    let mut game = Game::new("c = njin.camera_spawn(2, vec2(5, 5))");
    let centre = |game: &mut Game, code: &str| {
        game.run(code);
        game.frames(1);
        game.0.drawing(Default::default()).view.centre
    };
    assert_eq!(centre(&mut game, ""), vec2(5.0, 5.0));
    assert_eq!(
        centre(
            &mut game,
            "njin.camera_follow(c, 0, {offset = {0, -16}, deadzone = vec2(40, 40), smoothing = 0})"
        ),
        vec2(640.0, 360.0)
    );
    assert_eq!(
        centre(&mut game, "njin.set_position(0, vec2(700, 370))"),
        vec2(680.0, 360.0)
    );
    let eased = centre(
        &mut game,
        "njin.camera_follow(c, 0, {smoothing = 0.1, deadzone = vec2()})",
    )
    .x;
    assert!((eased - 680.0 - 20.0 * (1.0 - (-1.0f32 / 6.0).exp())).abs() < 0.001);
    assert_eq!(
        centre(
            &mut game,
            "njin.camera_follow(c, 0, {bounds = {x = 0, y = 0, w = 800, h = 100}})"
        ),
        vec2(480.0, 50.0)
    );
    assert_eq!(
        centre(&mut game, "njin.entity_destroy(0)"),
        vec2(480.0, 50.0)
    );
}

#[test]
fn bursts_add_up_and_a_spawned_copy_ends_itself() {
    let mut game = Game::of(
        json!([{"transform": {"position": [200, 200]}, "emitter": {"life": [0.5, 0.5], "max_particles": 6}}]),
    );
    game.run("njin.particles_burst(0, 2) njin.particles_burst(0, 3) njin.particles_burst(0, -9) copy = njin.particles_spawn(0, vec2(400, 400), 99)");
    game.frames(16);
    let shown = quads(&game);
    assert!(
        shown.len() == 11
            && (shown[0].colour[3] - 0.5).abs() < 0.001
            && (shown[0].corners[1].x - shown[0].corners[0].x - 4.0).abs() < 0.01
    );
    game.frames(20);
    assert_eq!(
        (
            quads(&game).len(),
            game.ask(
                "njin.entity_valid(copy), njin.entity_valid(0), njin.particles_spawn(9, vec2(), 1)"
            )
        ),
        (0, "false, true, nil".into())
    );
}

#[test]
fn a_light_brightens_the_world_but_not_behind_an_occluder_and_the_ui_stays_unlit() {
    let wall = json!({"transform": {"position": [130, 50]}, "collider": {"occluder": true}});
    let scene =
        json!({"screen": [200, 100], "entities": [{"script": {"path": super::SCRIPT}}, wall]});
    let mut game = Game::in_scene(
        scene,
        "function M:on_ui() njin.draw_rect(0, 0, 9, 9, 1, 0, 0) end",
    );
    game.run("njin.lighting_set{ambient = {0, 0, 0}} njin.light2d_set(0, {color = {r = 0, g = 1, b = 0}, intensity = 1}) njin.set_position(0, vec2(100, 50))");
    game.frames(1);
    let mut renderer = Renderer::default();
    let mut look = |game: &Game| {
        let mut picture = image::RgbaImage::new(200, 100);
        renderer
            .render(
                &game.0.drawing(Default::default()),
                UVec2::new(200, 100),
                &mut picture,
            )
            .unwrap();
        [(100, 50), (50, 50), (150, 50), (4, 4)].map(|at| picture[at].0)
    };
    let [near, far, shaded, ui] = look(&game);
    assert!(
        near[1] > far[1]
            && far[1] > 60
            && near[0] == 0
            && shaded == [0, 0, 0, 255]
            && ui == [255, 0, 0, 255]
    );
    game.run("njin.light2d_set(0, {kind = 'spot', cast_shadows = false})");
    assert!(matches!(
        look(&game),
        [_, [0, 0, 0, 255], [0, 60..=255, 0, 255], _]
    ));
    game.run("njin.lighting_set{enabled = false}");
    assert_eq!(look(&game)[2], [255; 4]);
    assert_eq!(
        game.ask("njin.light2d_set(9, {})"),
        "raised: njin.light2d_set: 9 is not an entity"
    );
}
