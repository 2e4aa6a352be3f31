use super::*;

/// With the globals `mesh` and, for the entities named so, the agents `a` and `b`.
fn scene(others: &[Value]) -> Value {
    let entities = [others, &[ground(), json!({"name": "mesh", "navmesh": {}})]].concat();
    let globals = json!({"mesh": {"$navmesh": "mesh"}, "a": {"$agent": "a"}, "b": {"$agent": "b"}});
    json!({"screen": SIZE, "clear_color": [0, 0, 0, 1], "globals": globals, "entities": entities})
}

fn field(others: &[Value]) -> Game {
    Game::in_scene(scene(others), "")
}

fn agent(name: &str, x: f32) -> Value {
    json!({"name": name, "transform3d": {"position": [x, 0, 0]}, "nav_agent": {}})
}

fn wall() -> Value {
    block([0.0, 1.0, 1.0], [1.0, 2.0, 8.0])
}

impl Game {
    fn path(&self, from: [f32; 3], to: [f32; 3], filter: u8) -> Vec<Vec3> {
        let spelled = |[x, y, z]: [f32; 3]| format!("vec3({x}, {y}, {z})");
        self.run(&format!(
            "path = njin.nav3d_path(mesh, {}, {}, {filter}) or {{}}",
            spelled(from),
            spelled(to)
        ));
        (1..=self.number("#path") as usize)
            .map(|index| self.vector(&format!("path[{index}]")))
            .collect()
    }

    /// Of the way from x = -5 to x = 5.
    fn crossing(&self, filter: u8) -> f32 {
        self.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0], filter)
            .array_windows()
            .map(|[from, to]| from.distance(*to))
            .sum()
    }

    /// Returns where agent `a` has been.
    fn walk_until_arrived(&mut self) -> Vec<Vec3> {
        let mut trail = Vec::new();
        while self.ask("njin.nav3d_arrived(a)") == "false" {
            assert!(
                self.frames(3).is_empty() && trail.len() < 300,
                "stuck at {:?}",
                trail.last()
            );
            trail.push(self.vector("njin.nav3d_position(a)"));
        }
        trail
    }
}

#[test]
fn on_open_ground_every_path_is_one_straight_line_on_the_surface() {
    let game = field(&[]);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let [from, to] =
            [(); 2].map(|()| Vec3::new(random.f32() * 18.0 - 9.0, 0.0, random.f32() * 18.0 - 9.0));
        let path = game.path(from.with_y(2.0).into(), to.into(), 0);
        assert!(
            path.len() == 2 && path[0].abs_diff_eq(from, 0.01) && path[1].abs_diff_eq(to, 0.01),
            "{from} {to} {path:?}"
        );
    }
    assert!(
        game.path([0.0; 3], [13.0, 0.0, 0.0], 0).is_empty()
            && game.path([0.0, 5.0, 0.0], [0.0; 3], 0).is_empty()
    );
    assert_eq!(
        game.ask("mesh, njin.nav3d_path(9, vec3(), vec3())"),
        "1, nil"
    );
}

#[test]
fn a_path_goes_round_a_wall_by_the_nearer_end_and_stops_short_of_what_it_cannot_reach() {
    let game = field(&[wall(), block([7.0, 1.0, 7.0], [3.0, 2.0, 3.0])]);
    let path = game.path([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0], 0);
    assert!(
        path[1..path.len() - 1]
            .iter()
            .all(|corner| (-3.8..-3.0).contains(&corner.z)),
        "{path:?}"
    );
    assert!((12.0..12.9).contains(&game.crossing(0)));
    let end = *game
        .path([-5.0, 0.0, 0.0], [7.0, 2.0, 7.0], 0)
        .last()
        .unwrap();
    assert!(
        end.y < 0.1 && end.distance(Vec3::new(7.0, 0.0, 7.0)) < 2.4,
        "{end}"
    );
}

#[test]
fn no_path_among_scattered_blocks_cuts_through_one() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut spot = || Vec3::new(random.f32() * 18.0 - 9.0, 0.0, random.f32() * 18.0 - 9.0);
    let centres: Vec<Vec3> = (0..25).map(|_| spot()).collect();
    let game = field(
        &centres
            .iter()
            .map(|centre| block(centre.with_y(0.5).into(), [1.0; 3]))
            .collect::<Vec<_>>(),
    );
    let clearance = |at: Vec3| {
        centres
            .iter()
            .map(|centre| (*centre - at).abs().max_element() - 0.5)
            .fold(f32::MAX, f32::min)
    };
    for (from, to) in (0..60)
        .map(|_| (spot(), spot()))
        .filter(|(from, to)| clearance(*from).min(clearance(*to)) > 0.8)
    {
        let path = game.path(from.into(), to.into(), 0);
        let legs = || path.array_windows().map(|[a, b]| (*a, *b));
        assert!(
            legs()
                .all(|(a, b)| (0..100).all(|step| clearance(a.lerp(b, step as f32 / 100.0)) > 0.1)),
            "{path:?}"
        );
        assert!(
            path[path.len() - 1].distance(to) < 0.02
                && legs().map(|(a, b)| a.distance(b)).sum::<f32>() < from.distance(to) * 1.2 + 3.0,
            "{path:?}"
        );
    }
}

#[test]
fn areas_count_at_once_through_the_filters_that_name_them() {
    let game = field(&[]);
    game.run("mud = njin.nav3d_add_area(mesh, vec3(), vec3(6, 2, 2), 90, 3)");
    game.run("njin.nav3d_set_filter(mesh, 1, {cost = {[3] = 20}}) njin.nav3d_set_filter(mesh, 2, {exclude = {3}}) njin.nav3d_set_filter(mesh, 3, {cost = {[3] = 1.1}})");
    assert!(matches!(
        [0, 1, 2, 3].map(|filter| game.crossing(filter)),
        [..10.05, 11.7..12.5, 11.7..12.5, ..10.05]
    ));
    game.run("bridge = njin.nav3d_add_area(mesh, vec3(), vec3(4, 2, 1), 0, 0)");
    assert!(game.crossing(2) < 10.05);
    game.run("njin.nav3d_remove_area(mesh, bridge)");
    assert!(game.crossing(2) > 11.7);
    game.run("njin.nav3d_set_filter(mesh, 2, {})");
    assert!(game.crossing(2) < 10.05);
    assert_eq!(game.ask("njin.nav3d_add_area(mesh, vec3(), vec3(1, 1, 1), 0, 16), njin.nav3d_add_area(mesh, vec3(), vec3(0/0), 0, 1)"), "0, 0");
}

#[test]
fn obstacles_block_over_the_next_frames_and_can_move_and_go() {
    let mut game = field(&[]);
    let mut crossing_after = |code: &str| {
        game.run(code);
        game.frames(3);
        game.crossing(0)
    };
    assert!((12.0..12.9).contains(&crossing_after(
        "gate = njin.nav3d_add_obstacle(mesh, {position = vec3(0, 1, 0), size = vec3(1, 2, 6)})"
    )));
    assert!(
        crossing_after("assert(njin.nav3d_move_obstacle(mesh, gate, vec3(0, 1, 1.5), 90))") < 10.05
    );
    assert!((11.0..11.5).contains(&crossing_after(
        "post = njin.nav3d_add_obstacle(mesh, {radius = 2})"
    )));
    assert!(crossing_after("njin.nav3d_remove_obstacle(mesh, post)") < 10.05);
    assert_eq!(
        game.ask("njin.nav3d_move_obstacle(mesh, post, vec3()), njin.nav3d_add_obstacle(7, {})"),
        "false, 0"
    );
}

#[test]
fn an_agent_walks_to_its_target_and_stops_when_told() {
    let mut game = field(&[agent("a", -5.0), wall()]);
    assert_eq!(
        game.ask(
            "njin.nav3d_arrived(a), njin.nav3d_set_target(a, vec3(50, 0, 0)), njin.nav3d_set_target(a, vec3(5, 1, 0))"
        ),
        "false, false, true"
    );
    game.frames(40);
    assert!((game.number("njin.nav3d_velocity(a):length()") - 3.5).abs() < 0.01);
    game.run("njin.nav3d_stop(a)");
    game.frames(30);
    assert_eq!(
        game.ask("njin.nav3d_velocity(a), njin.nav3d_arrived(a), njin.position3d(0)"),
        "vec3(0, 0, 0), false, vec3(-5, 0, 0)"
    );
    game.run("njin.nav3d_set_target(a, vec3(5, 0, 0))");
    assert!(
        game.walk_until_arrived()
            .iter()
            .all(|at| at.x.abs() > 0.6 || at.z < -3.1)
    );
    game.frames(60);
    game.expect_near("njin.nav3d_position(a)", [5.0, 0.0, 0.0], 0.05);
    assert_eq!(
        game.ask("njin.nav3d_position(9), njin.nav3d_arrived(9)"),
        "vec3(0, 0, 0), false"
    );
}

#[test]
fn an_agent_plans_again_for_a_new_filter_and_for_an_edit_of_the_scene() {
    let mut game = field(&[agent("a", -5.0)]);
    game.run("njin.nav3d_add_area(mesh, vec3(), vec3(2, 2, 6), 0, 1) njin.nav3d_set_filter(mesh, 4, {exclude = {1}}) njin.nav3d_set_target(a, vec3(5, 0, 0))");
    game.frames(10);
    game.run("njin.nav3d_agent_filter(a, 4)");
    assert!(
        game.walk_until_arrived()
            .iter()
            .all(|at| at.x.abs() > 0.8 || at.z.abs() > 2.7)
    );
    game.run("njin.nav3d_agent_filter(a, 0) njin.nav3d_set_target(a, vec3(-5, 0, 0))");
    game.frames(10);
    game.0
        .set_scene(serde_json::from_value(scene(&[agent("a", -5.0), wall()])).unwrap());
    assert!(game.walk_until_arrived().iter().any(|at| at.z < -3.0));
}

#[test]
fn agents_that_meet_head_on_pass_each_other() {
    let mut game = field(&[agent("a", -4.0), agent("b", 4.0)]);
    game.run("njin.nav3d_set_target(a, vec3(4, 0, 0)) njin.nav3d_set_target(b, vec3(-4, 0, 0))");
    for _ in 0..200 {
        game.frames(1);
        assert!(game.number("(njin.nav3d_position(a) - njin.nav3d_position(b)):length()") > 0.75);
    }
    assert_eq!(
        game.ask("njin.nav3d_arrived(a), njin.nav3d_arrived(b)"),
        "true, true"
    );
}

#[test]
fn an_agent_takes_its_character_over_a_link() {
    let mut walker = agent("a", -5.0);
    walker["character3d"] = json!({});
    let link = json!({"transform3d": {"position": [1, 0, 0]}, "nav_link": {"to": [3, 1.5, 0], "two_way": false}});
    let mut game = field(&[walker, link, block([5.0, 0.75, 0.0], [5.0, 1.5, 5.0])]);
    game.run("njin.nav3d_set_target(a, vec3(6, 1.5, 1))");
    game.walk_until_arrived();
    game.frames(40);
    game.expect_near("njin.position3d(0)", [6.0, 1.5, 1.0], 0.08);
    assert!(
        game.path([6.0, 1.5, 1.0], [-5.0, 0.0, 0.0], 0)
            .iter()
            .all(|corner| corner.y > 1.0)
    );
}

#[test]
fn ground_too_large_to_bake_is_a_named_problem() {
    let game = field(&[block([0.0; 3], [1e6, 1.0, 1e6])]);
    assert!(
        game.advice().contains("too large to bake") && game.path([0.0; 3], [0.0; 3], 0).is_empty()
    );
}

#[test]
fn overlays_show_colliders_the_navmesh_and_paths() {
    let scripted = json!({"script": {"path": SCRIPT}});
    let mut game = Game::in_scene(
        scene(&[agent("a", -3.0), block([0.0, 0.5, 2.0], [1.0; 3]), scripted]),
        &pass("", ABOVE, ""),
    );
    game.run("njin.nav3d_set_target(a, vec3(3, 0, 0))");
    assert_eq!(game.shot().count(|pixel| pixel != BLACK), 0);
    let off = Overlays::default();
    let [colliders, navmesh, paths] = [
        Overlays {
            colliders: true,
            ..off
        },
        Overlays {
            navmesh: true,
            ..off
        },
        Overlays { paths: true, ..off },
    ]
    .map(|overlays| game.shot_with(overlays));
    assert!(colliders.at(0.5, -2.0)[1] > 100 && colliders.at(2.0, 0.0) == BLACK);
    assert!(navmesh.at(2.0, 1.0)[2] > 60 && navmesh.at(0.7, -2.0) == BLACK);
    assert!(paths.at(2.0, 0.0)[0] > 100 && paths.at(2.0, 1.0) == BLACK);
}
