use trowel::stage::scene::Scene;

use super::*;
use crate::support::Scratch;

fn body(position: [f32; 3], body: Value) -> Value {
    json!({"transform3d": {"position": position}, "body3d": body})
}

#[test]
fn every_shape_falls_and_comes_to_rest_on_the_ground() {
    let falling = |x: f32, shape: &str| {
        body(
            [x, 3.0, 0.0],
            json!({"shape": shape, "motion": "dynamic", "height": 2}),
        )
    };
    let mut game = Game::of(json!([
        falling(0.0, "box"),
        falling(2.0, "sphere"),
        falling(4.0, "capsule"),
        falling(6.0, "cylinder"),
        ground()
    ]));
    game.frames(30);
    game.expect_near("njin.body_velocity(0)", [0.0, -4.85, 0.0], 0.1);
    game.frames(45);
    for (entity, height) in [0.5, 0.5, 1.0, 1.0].into_iter().enumerate() {
        game.expect_near(
            &format!("njin.position3d({entity})"),
            [entity as f32 * 2.0, height, 0.0],
            0.03,
        );
    }
}

#[test]
fn velocities_and_impulses_move_only_dynamic_bodies() {
    let mut game = Game::of(json!([
        body([0.0, 50.0, 0.0], json!({"motion": "dynamic", "mass": 4})),
        ground(),
        {}
    ]));
    game.run("njin.body_set_velocity(0, vec3(1, 0, 0)) njin.body_impulse(0, vec3(0, 0, 8)) njin.body_impulse(1, vec3(9, 0, 0))");
    game.run("njin.body_impulse(0, vec3(0/0)) njin.set_position3d(0, vec3(9, 9, 9))");
    assert_eq!(
        game.ask("njin.body_velocity(0), njin.body_velocity(1), njin.body_velocity(2)"),
        "vec3(1, 0, 2), vec3(0, 0, 0), vec3(0, 0, 0)"
    );
    assert!(
        matches!(game.advice(), advice if advice.contains("no dynamic body3d") && advice.contains("not finite"))
    );
    game.frames(30);
    game.expect_near("njin.position3d(0)", [0.5, 48.77, 1.0], 0.06);
}

#[test]
fn a_kinematic_body_follows_its_transform_and_a_bouncy_one_bounces() {
    let ball = json!({"shape": "sphere", "motion": "dynamic", "restitution": 0.9});
    let lift = body([0.0, 0.0, 0.0], json!({"motion": "kinematic"}));
    let mut game = Game::of(json!([
        lift,
        body([0.0, 1.0, 0.0], json!({"motion": "dynamic"})),
        body([5.0, 2.0, 0.0], ball),
        ground()
    ]));
    for step in 1..=50 {
        game.run(&format!("njin.set_position3d(0, vec3(0, {step} / 50, 0))"));
        game.frames(1);
    }
    game.expect_near("njin.position3d(1)", [0.0, 2.0, 0.0], 0.05);
    assert!(game.number("njin.position3d(2).y") > 1.2);
    game.run("njin.set_position3d(0, vec3(0/0))");
    game.0.advance(0.02);
    assert!(
        game.advice()
            .contains("entity 0 has a number that is not finite")
    );
}

#[test]
fn rays_hit_bodies_from_the_start_but_not_sensors_characters_or_what_has_gone() {
    let scratch = Scratch::default();
    scratch.write("roof.obj", "v -1 0 1\nv 1 0 1\nv 0 0 -1\nf 1 2 3\n");
    let entities = json!([
        ground(),
        body([0.0, 4.0, 0.0], json!({"sensor": true})),
        {"transform3d": {}, "character3d": {}},
        {"transform3d": {"position": [5, 2, 0], "scale": [3, 3, 3]}, "model3d": {"model": "roof.obj"}, "body3d": {"shape": "mesh"}},
    ]);
    let mut game = Game::filmed(
        Setup {
            asset_root: Some(scratch.path("")),
            ..Setup::default()
        },
        entities,
        "",
    );
    let cast = |game: &Game, x: f32| {
        game.ask(&format!("(function(hit) return hit.point, hit.normal, hit.distance, hit.entity, hit.body > 0 end)(njin.raycast3d(vec3({x}, 10, 0), vec3(0, -5, 0)))"))
    };
    for _ in 0..2 {
        assert_eq!(
            cast(&game, 0.0),
            "vec3(0, 0, 0), vec3(0, 1, 0), 10, 0, true"
        );
        assert_eq!(cast(&game, 6.0), "vec3(6, 2, 0), vec3(0, 1, 0), 8, 3, true");
        game.frames(2);
    }
    assert_eq!(
        game.ask("njin.raycast3d(vec3(0, 10, 0), vec3(0, -1, 0), 9), njin.raycast3d(vec3(0, 10, 0), vec3())"),
        "nil, nil"
    );
    scratch.write("roof.obj", "v -1 1 1\nv 1 1 1\nv 0 1 -1\nf 1 2 3\n");
    game.0.reload("roof.obj");
    game.frames(1);
    assert_eq!(cast(&game, 6.0), "vec3(6, 5, 0), vec3(0, 1, 0), 5, 3, true");
    game.run("njin.entity_destroy(3)");
    assert_eq!(
        cast(&game, 6.0),
        "vec3(6, 0, 0), vec3(0, 1, 0), 10, 0, true"
    );
}

#[test]
fn a_character_has_no_gravity_climbs_steps_slides_along_walls_and_pushes() {
    let crate_ = body([-2.0, 0.5, 0.0], json!({"motion": "dynamic"}));
    let character = json!({"transform3d": {"position": [0, 1, 0]}, "character3d": {}});
    let mut game = Game::of(json!([
        character,
        crate_,
        ground(),
        block([3.0, 0.1, 0.0], [4.0, 0.2, 9.0]),
        block([4.0, 1.0, 0.0], [1.0, 2.0, 9.0])
    ]));
    let mut walk = |velocity: &str, frames| {
        game.run(&format!("njin.character_move(0, vec3({velocity}))"));
        game.frames(frames);
        assert_eq!(
            game.ask("njin.character_position(0) == njin.position3d(0)"),
            "true"
        );
        (
            game.vector("njin.character_position(0)"),
            game.ask("njin.character_grounded(0)") == "true",
            game.number("njin.position3d(1).x"),
        )
    };
    let is_at = |(feet, is_grounded, _): (Vec3, bool, f32), place: [f32; 3], on_ground| {
        assert!(
            feet.abs_diff_eq(place.into(), 0.06) && is_grounded == on_ground,
            "{feet} {is_grounded}"
        );
    };
    is_at(walk("0, 0, 0", 5), [0.0, 1.0, 0.0], false);
    is_at(walk("0, -5, 0", 20), [0.0, 0.0, 0.0], true);
    is_at(walk("4, -1, 0", 70), [3.2, 0.2, 0.0], true);
    is_at(walk("2, -1, 2", 15), [3.2, 0.2, 0.5], true);
    is_at(walk("2, -1, -2", 15), [3.2, 0.2, 0.0], true);
    assert!(walk("-4, -1, 0", 100).2 < -2.5);
    assert_eq!(
        game.ask("njin.character_position(1), njin.character_grounded(1)"),
        "vec3(0, 0, 0), false"
    );
}

#[test]
fn a_character_keeps_its_height_and_its_speed_on_wide_ground() {
    for (side, falling) in [(20.0, 0.2), (20.0, 9.0), (400.0, 0.2), (400.0, 9.0)] {
        let mut game = Game::of(
            json!([{"transform3d": {}, "character3d": {}}, block([0.0, -0.5, 0.0], [side, 1.0, side])]),
        );
        let mut expected = Vec3::ZERO;
        for turn in 0..24 {
            let velocity =
                glam::Quat::from_rotation_y(turn as f32 * 2.4) * Vec3::X * (turn % 4) as f32;
            game.run(&format!(
                "njin.character_move(0, vec3({}, -{falling}, {}))",
                velocity.x, velocity.z
            ));
            for _ in 0..6 {
                game.frames(1);
                let feet = game.vector("njin.character_position(0)");
                expected += velocity / 60.0;
                assert!(
                    feet.y.abs() < 0.012 && feet.distance(expected) < 0.02,
                    "{side} {falling} {turn}: {feet} {expected}"
                );
                assert_eq!(game.ask("njin.character_grounded(0)"), "true");
                expected = feet.with_y(0.0);
            }
        }
    }
}

#[test]
fn a_character_rides_a_moving_platform_and_jumps_off_it() {
    let platform = body(
        [0.0, -0.5, 0.0],
        json!({"motion": "kinematic", "size": [4, 1, 4]}),
    );
    let mut game = Game::of(json!([{"transform3d": {}, "character3d": {}}, platform]));
    game.run("njin.character_move(0, vec3(0, -1, 0))");
    for step in 1..=60 {
        game.run(&format!(
            "njin.set_position3d(1, vec3({step} / 30, {step} / 60 - 0.5, 0))"
        ));
        game.frames(1);
    }
    game.expect_near("njin.character_position(0)", [2.0, 1.0, 0.0], 0.15);
    game.run("njin.character_move(0, vec3(0, 2, 0))");
    game.frames(15);
    assert!(
        game.number("njin.character_position(0).y") > 1.45
            && game.ask("njin.character_grounded(0)") == "false"
    );
}

#[test]
fn a_character_takes_a_step_up_to_its_height_at_any_pace() {
    for (height, speed) in [0.05, 0.15, 0.29, 0.36]
        .into_iter()
        .flat_map(|height| [0.5, 2.0, 7.0].map(|speed| (height, speed)))
    {
        let step = block([3.5, height / 2.0, 0.0], [6.0, height, 9.0]);
        let mut game = Game::of(json!([{"transform3d": {}, "character3d": {}}, step, ground()]));
        game.run(&format!("njin.character_move(0, vec3({speed}, -3, 0))"));
        game.frames((60.0 / speed) as usize + 1);
        let expected = if height < 0.3 {
            [1.05, height, 0.0]
        } else {
            [0.19, 0.0, 0.0]
        };
        let feet = game.vector("njin.character_position(0)");
        assert!(
            (feet - Vec3::from(expected))
                .abs()
                .cmple(Vec3::new(0.15, 0.01, 0.01))
                .all(),
            "{height} {speed}: {feet}"
        );
    }
}

#[test]
fn a_character_walks_up_only_slopes_within_its_limit() {
    for (degrees, climbs) in [(30, true), (65, false)] {
        let ramp = json!({"transform3d": {"position": [2, 0, 0], "rotation": [0, 0, degrees]}, "body3d": {"size": [20, 0.1, 9]}});
        let mut game = Game::of(json!([{"transform3d": {}, "character3d": {}}, ramp, ground()]));
        game.run("njin.character_move(0, vec3(4, -1, 0))");
        game.frames(90);
        assert_eq!(
            game.number("njin.character_position(0).y") > 0.8,
            climbs,
            "{degrees}"
        );
    }
}

#[test]
fn edits_and_spawned_copies_reach_the_physics() {
    let scene = |height: f32| {
        let template = json!({"name": "ball", "template": true, "transform3d": {}, "body3d": {"shape": "sphere", "motion": "dynamic"}});
        let floor = json!({"parent": "root", "transform3d": {}, "body3d": {"size": [9, 2, 9]}});
        json!({"entities": [{"name": "root", "transform3d": {"position": [0, height, 0]}}, floor, template]})
    };
    let mut game = Game::in_scene(scene(-1.0), "");
    game.0
        .set_scene(serde_json::from_value(scene(2.0)).unwrap());
    game.run("ball = host.spawn('ball', vec3(1, 4, 0))");
    game.frames(40);
    game.expect_near("njin.position3d(ball)", [1.0, 3.5, 0.0], 0.03);
}

#[test]
fn no_number_in_a_component_stops_the_game() {
    let parts = json!({"transform3d": {}, "shape3d": {}, "light3d": {"shadows": true}, "camera3d": {}, "nav_link": {}});
    let walker = json!({"name": "walker", "transform3d": {}, "character3d": {}, "nav_agent": {}, "model3d": {"model": "trowel:gardener.glb"}});
    let ball = body(
        [1.0, 0.5, 1.0],
        json!({"motion": "dynamic", "shape": "capsule"}),
    );
    let floor = json!({"transform3d": {"position": [3, -0.5, 3]}, "body3d": {"size": [3, 1, 3]}, "navmesh": {}});
    let plain: Scene =
        serde_json::from_value(json!({"screen": SIZE, "entities": [parts, walker, ball, floor]}))
            .unwrap();
    let mut game = Game::staged(Setup::default(), plain.clone(), "");
    let spelled = serde_json::to_value(&plain).unwrap();
    let mut waiting = vec!["/entities".to_owned()];
    let mut tried = 0;
    while let Some(place) = waiting.pop() {
        match spelled.pointer(&place).unwrap() {
            Value::Object(members) => {
                waiting.extend(members.keys().map(|key| format!("{place}/{key}")));
            }
            Value::Array(items) => {
                waiting.extend((0..items.len()).map(|index| format!("{place}/{index}")));
            }
            Value::Number(number) if number.is_f64() => {
                for extreme in [0.0, -1.0, 9e5, 1e300] {
                    let mut scene = spelled.clone();
                    *scene.pointer_mut(&place).unwrap() = extreme.into();
                    game.0.set_scene(serde_json::from_value(scene).unwrap());
                    game.run("njin.nav3d_set_target(1, vec3(3, 0, 3))");
                    for _ in 0..2 {
                        game.0.advance(0.02);
                    }
                    assert!(
                        !game.advice().contains("physics has failed"),
                        "{place} {extreme}"
                    );
                    assert!(
                        game.vector("njin.nav3d_position(1)").is_finite(),
                        "{place} {extreme}"
                    );
                    tried += 1;
                }
            }
            _ => {}
        }
    }
    assert!(tried > 300 && game.shot().area() > 0.0);
}
