//! Bodies, collision and tilemaps.

use serde_json::{Value, json};

use super::Game;

/// Entity 0 stands at (40, 24), on rows of tiles that begin at y = 0. Entity 1 is their map.
fn on_tiles(body: Value, rows: &[&str]) -> Game {
    let shapes = json!({"1": "one_way", "2": "slope_r", "3": "slope_l", "4": "slope_r_low", "5": "slope_r_high", "6": "none"});
    let mut game = Game::of(json!([
        {"transform": {"position": [40, 24]}, "collider": {}, "platformer": body},
        {"transform": {}, "collider": {"shape": "tiles"}, "tilemap": {"rows": rows, "shapes": shapes}},
    ]));
    game.frames(3);
    game
}

const FLOOR: &[&str] = &["", "", "0 0 0 0 0 0 0 0 0 0 0 0"];

#[test]
fn jumps_meet_the_check_values() {
    for (is_held, peak, landing) in [(true, 42.5, 32), (false, 8.0, 14)] {
        let mut game = on_tiles(json!({}), FLOOR);
        game.run(&format!("njin.platformer_input(0, 0, true, {is_held})"));
        let mut highest = 0.0f32;
        let step = (1..100).find(|step| {
            game.frames(1);
            assert_eq!(game.ask("njin.platformer(0).jumped") == "true", *step == 1);
            highest = highest.max(24.0 - game.number("njin.position(0).y"));
            game.ask("njin.platformer(0).landed") == "true"
        });
        assert!(
            (highest - peak).abs() < 0.01 && step == Some(landing),
            "{highest} px, step {step:?}"
        );
    }
}

#[test]
fn running_speeds_up_stops_at_a_wall_and_faces_its_way() {
    let mut game = on_tiles(json!({}), &["", "0 . . . . . . . 0", FLOOR[2]]);
    game.run("njin.platformer_input(0, 5)");
    game.frames(1);
    assert_eq!(game.ask("njin.platformer(0).velocity"), "vec2(20, 0)");
    game.frames(9);
    assert_eq!(game.ask("njin.platformer(0).velocity"), "vec2(110, 0)");
    game.frames(60);
    assert_eq!(
        game.ask("njin.position(0), njin.platformer(0).velocity, njin.platformer(0).on_wall"),
        "vec2(120, 24), vec2(0, 0), 0"
    );
    game.run("njin.platformer_input(0, -1) njin.platformer_set_velocity(0, vec2(-1e6, 0))");
    game.frames(1);
    assert_eq!(
        game.ask("njin.position(0), njin.platformer(0).facing, njin.platformer(1)"),
        "vec2(24, 24), -1, nil"
    );
}

#[test]
fn slopes_carry_a_runner_up_and_down_without_leaving_the_ground() {
    for hill in [". . . . 2 0 0 3", ". . . . 4 5 0 5x 4x", ". . . . 2 2x"] {
        let mut game = on_tiles(json!({}), &["", hill, "0 0 0 0 0 0 0 0 0 0 0 0 0 0"]);
        game.run("njin.platformer_input(0, 1)");
        let mut highest = 24.0f32;
        let mut was_on_slope = false;
        for _ in 0..85 {
            game.frames(1);
            assert_eq!(
                game.ask("njin.platformer(0).grounded"),
                "true",
                "{hill} at {}",
                game.ask("njin.position(0)")
            );
            highest = highest.min(game.number("njin.position(0).y"));
            was_on_slope |= game.ask("njin.platformer(0).on_slope") == "true";
        }
        assert!(
            was_on_slope && highest < 9.0 && game.number("njin.position(0).x") > 185.0,
            "{hill}"
        );
        assert_eq!(game.ask("njin.position(0).y"), "24");
    }
    let mut game = on_tiles(json!({}), &["", ". . . . 3", FLOOR[2]]);
    game.run("njin.platformer_input(0, 1)");
    game.frames(40);
    assert_eq!(
        game.ask("njin.position(0)"),
        "vec2(56, 24)",
        "the high side is a wall"
    );
}

#[test]
fn a_one_way_tile_is_dropped_through_and_jumped_onto_and_elsewhere_a_drop_jumps() {
    let mut game = on_tiles(json!({}), &["", "", "1 1 1 1 1", "", "0 0 0 0 0"]);
    for height in ["56", "24"] {
        game.run("njin.platformer_input(0, 0, false, true, true)");
        game.frames(45);
        assert_eq!(game.ask("njin.position(0).y"), height);
    }
}

#[test]
fn coyote_time_air_jumps_and_wall_jumps_work() {
    for (wait, air_jumps, jumps) in [(4, 0, "true"), (7, 0, "false"), (7, 1, "true")] {
        let mut game = on_tiles(json!({"air_jumps": air_jumps}), FLOOR);
        game.run("njin.set_position(0, vec2(-50, 0))");
        game.frames(wait);
        game.run("njin.platformer_input(0, 0, true)");
        game.frames(1);
        assert_eq!(game.ask("njin.platformer(0).jumped"), jumps);
    }
    let mut game = on_tiles(
        json!({"wall_slide_speed": 20, "wall_jump": [100, 200]}),
        &[". . . 0"; 9],
    );
    game.run("njin.platformer_input(0, 1)");
    game.frames(9);
    assert_eq!(
        game.ask("njin.platformer(0).on_wall, njin.platformer(0).velocity"),
        "1, vec2(0, 20)"
    );
    game.run("njin.platformer_input(0, 1, true)");
    game.frames(1);
    assert_eq!(
        game.ask("njin.platformer(0).velocity, njin.platformer(0).facing"),
        "vec2(-100, -183.333), -1"
    );
}

#[test]
fn a_moving_platform_carries_its_rider_there_and_back_and_an_action_map_steers() {
    let lift = json!({"transform": {}, "collider": {}, "path_mover": {"points": [[0, 0], [30, -40]], "speed": 50, "wait": 0.5}});
    let rider = json!({"transform": {"position": [0, -16]}, "collider": {}, "platformer": {"move_axis": "move"}});
    let mut game = Game::in_scene(
        json!({"axes": {"move": "a d"}, "entities": [rider, lift]}),
        "",
    );
    for (frames, place) in [(100, "vec2(30, -56)"), (90, "vec2(0, -16)")] {
        game.frames(frames);
        assert!(
            game.number(&format!("(njin.position(0) - {place}):length()")) < 0.01,
            "{}",
            game.ask("njin.position(0)")
        );
    }
    game.tap("a");
    assert_eq!(game.ask("njin.platformer(0).facing"), "-1");
}

#[test]
fn a_top_down_body_walks_dashes_once_and_slides_along_a_wall() {
    let wall = json!({"transform": {"position": [208, 0]}, "collider": {"size": [16, 9000]}});
    let mut game = Game::of(
        json!([{"transform": {}, "collider": {"shape": "circle"}, "topdown": {"dash_speed": 300}}, wall]),
    );
    assert_eq!(
        game.ask("njin.topdown(0), njin.topdown(1)"),
        "{dashing = false, facing = vec2(0, 1), moving = false, velocity = vec2(0, 0)}, nil"
    );
    game.run("njin.topdown_input(0, vec2(3, 4))");
    game.frames(10);
    assert_eq!(
        game.ask("njin.topdown(0)"),
        "{dashing = false, facing = vec2(0.6, 0.8), moving = true, velocity = vec2(54, 72)}"
    );
    for (frames, expected) in [
        (8, "true, vec2(300, 0)"),
        (1, "false, vec2(90, 0)"),
        (1, "false, vec2(90, 0)"),
    ] {
        game.run("njin.topdown_input(0, vec2(1, 0), true)");
        game.frames(frames);
        assert_eq!(
            game.ask("njin.topdown(0).dashing, njin.topdown(0).velocity"),
            expected
        );
    }
    game.run("njin.topdown_set_velocity(0, vec2(1e5, 5e4))");
    game.frames(1);
    assert_eq!(
        game.ask("njin.position(0).x, njin.topdown(0).velocity.x, njin.topdown(0).velocity.y > 0"),
        "192, 0, true"
    );
}

fn among_colliders() -> Game {
    let at = |x: i32, y: i32, collider: Value| json!({"transform": {"position": [x, y]}, "collider": collider});
    Game::of(json!([
        at(0, 0, json!({})),
        at(30, 0, json!({"trigger": true})),
        at(60, 0, json!({"layer": 2, "mask": 2})),
        at(100, 0, json!({"shape": "circle", "radius": 10})),
        {"transform": {"position": [0, 100]}, "collider": {"shape": "tiles"},
         "tilemap": {"rows": ["0 1 2 6 0 0"], "shapes": {"1": "one_way", "2": "slope_r", "6": "none"}}},
        at(0, 0, json!({"enabled": false})),
    ]))
}

#[test]
fn collision_move_sweeps_past_triggers_and_other_layers() {
    let game = among_colliders();
    let expected = "{grounded = true, hit_x = true, hit_y = true, moved = vec2(82, 92), on_slope = false, other_x = 3, other_y = 4}";
    assert_eq!(game.ask("njin.collision_move(0, vec2(1e4, 1e4))"), expected);
    assert_eq!(
        game.ask("njin.collision_move(5, vec2(500, 0)).moved, njin.collision_move(99, vec2())"),
        "vec2(500, 0), nil"
    );
    assert_eq!(
        game.ask("njin.collision_move(njin.entity_create(), vec2(1, 1)).moved"),
        "vec2(0, 0)"
    );
    assert!(game.messages()[0].contains("needs a transform"));
    game.run("njin.collision_move(0, vec2(0/0, 1/0)) njin.overlap_rect(-1/0, 0, 1/0, 1e30) njin.raycast2d(vec2(), vec2(1e38, 1e38))");
}

#[test]
fn overlaps_and_rays_follow_the_shapes() {
    let game = among_colliders();
    assert_eq!(
        game.ask("njin.overlap_rect(-5, -5, 200, 200), njin.overlap_rect(90, -10, 2, 2)"),
        "{0, 1, 2, 3, 4}, {}"
    );
    assert_eq!(
        game.ask(
            "njin.overlap_point(vec2(30, 0)), njin.overlap_point(vec2(33, 101)), njin.overlap_point(vec2(50, 101))"
        ),
        "{1}, {4}, {}"
    );
    let hit = |distance, entity, normal, point| {
        format!(
            "{{distance = {distance}, entity = {entity}, normal = vec2({normal}), point = vec2({point})}}"
        )
    };
    for (ray, expected) in [
        ("vec2(), vec2(900, 0), 0", hit(52, 2, "-1, 0", "52, 0")),
        ("vec2(), vec2(50, 0), 0", "nil".to_owned()),
        ("vec2(), vec2(50, 0)", hit(0, 0, "-1, 0", "0, 0")),
        (
            "vec2(100, -500), vec2(100, 0)",
            hit(490, 3, "0, -1", "100, -10"),
        ),
        (
            "vec2(20, 90), vec2(20, 200)",
            hit(10, 4, "0, -1", "20, 100"),
        ),
        ("vec2(20, 200), vec2(20, 90)", "nil".to_owned()),
        (
            "vec2(40, 90), vec2(40, 200)",
            hit(18, 4, "-0.707107, -0.707107", "40, 108"),
        ),
    ] {
        assert_eq!(
            game.ask(&format!("njin.raycast2d({ray})")),
            expected,
            "{ray}"
        );
    }
}

#[test]
fn tiles_are_read_and_written_on_an_unbounded_grid() {
    let game = among_colliders();
    game.run("njin.tile_set(4, -3, -9, 7 | 1 << 29) njin.tile_set(4, 0, 0, -5)");
    assert_eq!(game.ask("njin.tile_get(4, -3, -9) == 7 | 1 << 29, njin.tile_get(4, 0, 0), njin.tile_get(4, 2, 0), njin.tile_get(0, 0, 0)"), "true, -1, 2, -1");
    assert_eq!(
        (
            game.ask("njin.tile_cell(4, vec2(-1, 133))"),
            game.ask("njin.tile_cell(0, vec2(99, 99))")
        ),
        ("-1, 2".into(), "0, 0".into())
    );
    assert_eq!(
        game.ask("njin.tile_solid(4, vec2(17, 101)), njin.tile_solid(4, vec2(49, 101)), njin.tile_solid(0, vec2())"),
        "true, false, false"
    );
}
