use trowel::stage::Setup;
use trowel::stage::draw::{Drawn, Figure, Space};
use trowel::stage::input::{Buttons, InputEvent};

use super::{Game, printed, raised, shown};

#[test]
fn vectors_do_arithmetic_part_by_part() {
    assert_eq!(
        shown("vec2(1, 2) + vec2(3, 4), vec2(1, 2) - vec2(3, 5), -vec2(1, 2.5)"),
        "vec2(4, 6) vec2(-2, -3) vec2(-1, -2.5)"
    );
    assert_eq!(
        shown("vec2(2, 3) * vec2(4, 5), vec2(2, 3) * 2, 2 * vec3(1, 2, 3)"),
        "vec2(8, 15) vec2(4, 6) vec3(2, 4, 6)"
    );
    assert_eq!(
        shown("vec2(8, 9) / vec2(2, 3), vec2(1, 3) / 2"),
        "vec2(4, 3) vec2(0.5, 1.5)"
    );
    assert_eq!(
        shown("vec2(1, 2) == vec2(1, 2), vec2(1, 2) == vec2(1, 3), njin.vec2 == vec2, vec2.new"),
        "true false true nil"
    );
    assert_eq!(
        shown("vec2(3, 4):length(), vec2(3, 4):normalized(), vec3():normalized()"),
        "5.0 vec2(0.6, 0.8) vec3(0, 0, 0)"
    );
    assert_eq!(
        shown("vec2(1, 2):dot(vec2(3, 4)), vec3(1, 0, 0):cross(vec3(0, 1, 0)), vec2().cross"),
        "11.0 vec3(0, 0, 1) nil"
    );
    assert_eq!(
        shown("vec3(1e6, 123456.7, 0.00001), vec2(1/0, 0.0001)"),
        "vec3(1e+06, 123457, 1e-05) vec2(inf, 0.0001)"
    );
}

#[test]
fn vectors_are_userdata_of_32_bit_floats() {
    assert_eq!(
        shown("type(vec2()), vec2(0.1).x, vec2(3).x, vec2('5', 1), vec2().z, vec2()[1]"),
        "userdata 0.10000000149012 3.0 vec2(0, 1) nil nil"
    );
    assert_eq!(
        printed("local a = vec3() local b = a b.z = 2 print(a)"),
        "vec3(0, 0, 2)"
    );
    for statement in [
        "vec2().w = 1",
        "vec2().x = '1'",
        "return vec2() .. ''",
        "return vec2() + 1",
        "return 1 / vec2()",
        "return vec2() == vec3()",
        "return vec2() * vec3()",
    ] {
        assert!(!raised(statement).is_empty());
    }
}

#[test]
fn required_arguments_are_strict_and_the_error_is_a_string_with_a_place() {
    let cases = [
        ("njin.position(nil)", "1, expected number, received nil"),
        (
            "njin.entity_valid(0.0)",
            "1, expected number, received number",
        ),
        (
            "njin.random_int(1, 3.0)",
            "2, expected number, received number",
        ),
        (
            "njin.set_rotation(0, '5')",
            "2, expected number, received string",
        ),
        (
            "njin.draw_text(5, vec2(), 10)",
            "1, expected string, received number",
        ),
        (
            "njin.set_position(0, {1, 2})",
            "2, expected userdata, received table",
        ),
        (
            "njin.set_position(0, vec3())",
            "2, expected userdata, received userdata",
        ),
        (
            "njin.draw_line(vec2(), vec2())",
            "3, expected number, received no value",
        ),
    ];
    for (statement, expected) in cases {
        let message = raised(statement);
        assert!(
            message.starts_with(&format!("scripts/game.lua:1: stack index {expected}: ")),
            "{message}"
        );
    }
    assert_eq!(
        shown("type(select(2, pcall(njin.position))), xpcall(njin.position, type)"),
        "string false string"
    );
    assert_eq!(shown("njin.entity_valid(0, 'surplus')"), "true");
}

#[test]
fn the_time_scale_changes_how_many_fixed_steps_run_and_not_their_length() {
    let mut game = Game::new(
        "local steps = 0
        function M:on_fixed_update(dt) steps = steps + 1 assert(dt == njin.delta() and math.abs(dt * 60 - 1) < 1e-6) end
        function M:on_update(dt)
          assert(dt == njin.delta())
          print(('%d %.1f %.1f %.1f'):format(steps, dt * 60, njin.elapsed() * 60, njin.time_scale()))
          steps, self.n = 0, (self.n or 0) + 1
          njin.set_time_scale(({2, 0.5, 0.5, -1, 100, 1, 1})[self.n])
        end",
    );
    let expected = [
        "1 1.0 1.0 1.0",
        "2 2.0 2.0 2.0",
        "0 0.5 3.0 0.5",
        "1 0.5 4.0 0.5",
        "0 0.0 5.0 0.0",
        "8 100.0 6.0 100.0",
        "1 1.0 7.0 1.0",
    ];
    assert_eq!(game.frames(7), expected);
}

#[test]
fn random_numbers_keep_to_their_ranges_and_follow_the_seed() {
    let code = "local seen, low, high = {}, 9, 0
        for _ = 1, 500 do
          local fraction, ranged = njin.random(), njin.random_range(2, 4)
          assert(fraction >= 0 and fraction < 1 and fraction * 2^24 % 1 == 0 and ranged >= 2 and ranged < 4)
          low, high, seen[njin.random_int(1, 3)] = math.min(low, ranged), math.max(high, ranged), true
        end
        print(#seen, seen[0], low < 2.1, high > 3.9, njin.random_int(5, 2), math.type(njin.random_int(math.mininteger, math.maxinteger)))";
    assert_eq!(printed(code), "3 nil true true 5 integer");
    let drawn = |seed| {
        Game::with(
            Setup {
                seed,
                ..Setup::default()
            },
            "print(njin.random()) print(math.random())",
        )
        .messages()
    };
    assert_eq!(drawn(7), drawn(7));
    assert!(
        drawn(7)
            .iter()
            .zip(drawn(8))
            .all(|(first, second)| *first != second)
    );
}

#[test]
fn a_reused_entity_slot_gets_a_new_number() {
    let code = "local e = njin.entity_create() njin.entity_destroy(e) njin.entity_destroy(e)
        local f = njin.entity_create()
        print(e, f, njin.entity_create(), njin.entity_valid(e), njin.entity_valid(f), njin.entity_valid(-1))";
    assert_eq!(printed(code), "1 1048577 2 false true false");
}

#[test]
fn a_setter_adds_the_transform_and_a_getter_gives_a_copy() {
    let code = "local e = njin.entity_create()
        print(njin.position(0), njin.position(e), njin.rotation(e), njin.scale(e), njin.position3d(e), njin.scale3d(e))
        njin.set_rotation(e, 90) njin.position(e).x = 5 print(njin.position(e), njin.rotation(e), njin.rotation3d(e))
        njin.set_position(e, vec2(1, 2)) njin.set_scale(e, 3) print(njin.position(e), njin.scale(e))
        njin.set_position3d(e, vec3(1, 2, 3)) print(njin.position3d(e), njin.rotation3d(e), njin.scale3d(e))
        njin.set_rotation3d(e, vec3(4)) njin.set_scale3d(e, vec3(5)) print(njin.rotation3d(e), njin.scale3d(e))
        njin.set_position(99, vec2()) print(njin.position(99))";
    let expected = [
        "vec2(640, 360) nil 0.0 1.0 nil nil",
        "vec2(0, 0) 90.0 nil",
        "vec2(1, 2) 3.0",
        "vec3(1, 2, 3) vec3(0, 0, 0) vec3(1, 1, 1)",
        "vec3(4, 0, 0) vec3(5, 0, 0)",
        "nil",
    ];
    assert_eq!(Game::new(code).messages(), expected);
}

#[test]
fn a_button_is_pressed_then_held_then_released_and_a_tap_is_not_lost() {
    let cases = [
        ("key", "space", Buttons::key("space")),
        ("action", "jump", Buttons::key("z")),
        ("mouse", "right", Buttons::mouse("right")),
        ("mouse", "other", Buttons::mouse("left")),
    ];
    for (family, name, button) in cases {
        let mut game = Game::new(&format!(
            "function M:on_update() print(njin.{family}_pressed('{name}'), njin.{family}_held('{name}'), njin.{family}_released('{name}')) end"
        ));
        game.0.feed(InputEvent::Down(Buttons::key("q")));
        assert_eq!(game.frames(1), ["false false false"]);
        game.0.feed(InputEvent::Down(button));
        assert_eq!(game.frames(2), ["true false false", "false true false"]);
        game.0.feed(InputEvent::Up(button));
        assert_eq!(game.frames(2), ["false false true", "false false false"]);
        game.0.feed(InputEvent::Down(button));
        game.0.feed(InputEvent::Up(button));
        assert_eq!(game.frames(2), ["true false false", "false false true"]);
    }
    assert_eq!(
        shown("njin.key_held('Space'), njin.action_held('none'), njin.axis('none')"),
        "false false 0.0"
    );
}

#[test]
fn an_axis_moves_on_the_frame_of_the_press_and_opposite_keys_cancel() {
    let mut game =
        Game::new("function M:on_update() print(njin.axis('move'), njin.axis('move_y')) end");
    for (key, expected) in [
        ("left", "-1.0 0.0"),
        ("right", "0.0 0.0"),
        ("d", "1.0 0.0"),
        ("s", "1.0 1.0"),
    ] {
        game.0.feed(InputEvent::Down(Buttons::key(key)));
        assert_eq!(game.frames(1), [expected]);
    }
}

#[test]
fn the_mouse_reports_its_place_and_what_changed_in_the_frame() {
    let mut game = Game::new(
        "function M:on_update() print(njin.mouse_pos(), njin.mouse_delta(), njin.mouse_wheel()) end",
    );
    game.0.feed(InputEvent::Pointer([10.0, 20.0]));
    assert_eq!(game.frames(1), ["vec2(10, 20) vec2(0, 0) 0.0"]);
    for event in [
        InputEvent::Pointer([13.0, 19.0]),
        InputEvent::Wheel(1.0),
        InputEvent::Wheel(1.0),
    ] {
        game.0.feed(event);
    }
    assert_eq!(
        game.frames(2),
        [
            "vec2(13, 19) vec2(3, -1) 2.0",
            "vec2(13, 19) vec2(0, 0) 0.0"
        ]
    );
}

#[test]
fn log_lines_have_the_engines_shape() {
    let mut game = Game::new(
        "function M:on_start()\nnjin.log('a', 1, nil)\nnjin.warn(vec2())\nnjin.error('b')\nprint(('好'):rep(999)) end",
    );
    game.0.advance(0.5);
    let lines = game.lines();
    let texts: Vec<String> = lines.iter().map(ToString::to_string).collect();
    let expected = [
        "[   0.500] INFO  game.lua:2  a\t1\tnil",
        "[   0.500] WARN  game.lua:3  vec2(0, 0)",
        "[   0.500] ERROR game.lua:4  b",
    ];
    assert_eq!(texts[..3], expected);
    assert_eq!(lines[3].message.len(), 1023);
    assert!(lines.iter().all(|line| line.fault.is_none()));
}

#[test]
fn drawing_keeps_its_order_and_a_colour_of_the_wrong_type_is_white() {
    let mut game = Game::new(
        "function M:on_ui() njin.draw_text('hi', vec2(1, 2), 20, 0, 0, 0, 0.5) end
        function M:on_render()
          njin.draw_rect(1, 2, 3, 4, {1, 0, 0}) njin.draw_circle(vec2(5, 6), 7, 0.5) njin.draw_line(vec2(), vec2(8, 9), 2, 0, 1, 0)
        end
        function M:on_update() njin.draw_rect(0, 0, 9, 9) end",
    );
    game.0.advance(0.01);
    game.0.advance(0.01);
    let advice = "njin.draw_rect: this shows nothing here; draw in on_render or on_ui\n\
        njin.draw_rect: njin ignores argument 5: this must be a number\n";
    assert_eq!(game.advice(), advice);
    let expected = [
        (
            Figure::Rect {
                top_left: [1.0, 2.0].into(),
                size: [3.0, 4.0].into(),
            },
            [1.0; 4],
            Space::World,
        ),
        (
            Figure::Circle {
                centre: [5.0, 6.0].into(),
                radius: 7.0,
            },
            [0.5, 1.0, 1.0, 1.0],
            Space::World,
        ),
        (
            Figure::Line {
                from: [0.0; 2].into(),
                to: [8.0, 9.0].into(),
                thickness: 2.0,
            },
            [0.0, 1.0, 0.0, 1.0],
            Space::World,
        ),
        (
            Figure::Text {
                text: "hi".into(),
                top_left: [1.0, 2.0].into(),
                line_height: 20.0,
                font: 0,
            },
            [0.0, 0.0, 0.0, 0.5],
            Space::Screen,
        ),
    ];
    assert_eq!(
        game.0.drawing(Default::default()).shapes,
        expected.map(|(figure, colour, space)| Drawn {
            figure,
            colour,
            space
        })
    );
}

#[test]
fn every_njin_name_is_bound() {
    assert_eq!(
        printed("local n = 0 for _ in pairs(njin) do n = n + 1 end print(n, njin.nonsense)"),
        "174 nil"
    );
    let game = Game::new("");
    for name in trowel::stage::reference::njin()
        .functions
        .iter()
        .map(|function| function.name)
    {
        assert_eq!(game.ask(&format!("njin.{name} ~= nil")), "true", "{name}");
    }
}

#[test]
#[ignore = "needs TROWEL_CORPUS"]
fn every_function_that_the_engine_lists_is_bound() {
    let game = Game::new("");
    let listed =
        crate::support::read(&crate::support::corpus().join("../formats/njin-functions.txt"));
    for name in listed.lines().filter_map(|line| line.split('\t').nth(1)) {
        assert_eq!(game.ask(&format!("njin.{name} ~= nil")), "true", "{name}");
    }
}

#[test]
fn keys_buttons_and_actions_share_their_phases_and_an_unknown_name_is_pointed_out() {
    let mut game = Game::new(
        "function M:on_update() print(njin.action_pressed('fire'), njin.mouse_held(), njin.key_released('x'), njin.mouse_released(), njin.action_released('fire')) end",
    );
    game.0
        .feed(InputEvent::Down(Buttons::named("x mouse_left")));
    assert_eq!(
        game.frames(2),
        [
            "true false false false false",
            "false true false false false"
        ]
    );
    game.0.feed(InputEvent::Up(Buttons::ALL));
    assert_eq!(game.frames(1), ["false false true true true"]);
    assert_eq!(
        game.ask("njin.vec2(1), njin.vec3(1), njin.key_held('Space')"),
        "vec2(1, 0), vec3(1, 0, 0), false"
    );
    assert!(game.advice().contains("no key named \"Space\""));
}
