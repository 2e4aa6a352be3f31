use super::Game;

#[test]
fn a_closed_spline_has_the_check_length_and_passes_through_its_points() {
    let game = Game::new(
        "s = njin.spline_create({{-2, -1}, {x = 0, y = 1.2}, vec2(2, -1), {0, -2.5}}, {closed = true, owner = 0})",
    );
    assert!((game.number("njin.spline_length(s)") - 11.4937).abs() < 1e-4);
    assert_eq!(
        game.ask("s, njin.spline_point(s, 1), njin.spline_point(s, 6), njin.spline_point_at(s, 0)"),
        "1, vec2(0, 1.2), vec2(2, -1), vec2(-2, -1)"
    );
    assert_eq!(
        game.ask("njin.spline_valid(s), njin.entity_destroy(0), njin.spline_valid(s)"),
        "true, nil, false"
    );
    assert_eq!(
        game.ask("njin.spline_length(s)"),
        "raised: njin.spline_length: 1 is not a spline"
    );
    assert_eq!(
        game.ask("njin.spline_create({{1, 2}})"),
        "raised: njin.spline_create: a spline needs at least 2 points"
    );
    assert_eq!(
        game.ask("njin.spline_create({{1, 2}, {}}, {owner = 0})"),
        "raised: njin.spline_create: owner 0 is not an entity"
    );
}

#[test]
fn a_spline_is_walked_by_distance() {
    let mut game = Game::new(
        "s = njin.spline_create({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {10, 0, 0}}, {kind = 'bezier', steps = 1024})",
    );
    assert_eq!(
        game.ask(
            "njin.spline_point(s, 0.5), njin.spline_point_at(s, 5), njin.spline_tangent_at(s, 99)"
        ),
        "vec3(2.375, 0, 0), vec3(5, 0, 0), vec3(1, 0, 0)"
    );
    assert_eq!(
        game.ask("njin.spline_nearest(s, {4, 7, 0})"),
        "4, vec3(4, 0, 0)"
    );
    for (end, expected) in [
        ("stop", "10, 4, true"),
        ("loop", "2, 4, false"),
        ("ping_pong", "8, -4, false"),
    ] {
        game.run(&format!(
            "f = {{speed = 4, ['end'] = '{end}'}} njin.spline_follow(s, f, 3)"
        ));
        assert_eq!(game.ask("f.distance, f.speed, f.finished"), expected);
    }
    game.run("njin.spline_set_points(s, {{7, 7}, {8, 8}})");
    assert_eq!(
        game.ask("njin.spline_length(s), njin.spline_point_at(s, 3), njin.spline_destroy(s), njin.spline_valid(s)"),
        "0, vec3(7, 7, 0), nil, false"
    );
    game.reload("function M:on_render() njin.spline_draw_debug(njin.spline_create({{0, 0}, {5, 5}, {9, 0}})) end");
    game.frames(1);
    assert_eq!(game.0.drawing(Default::default()).shapes.len(), 2 * 16 + 3);
}
