//! Scenes in place of the C++ host.

use std::time::Duration;

use serde_json::json;
use trowel::stage::Setup;

use super::{Game, SCRIPT};

#[test]
fn a_scene_gives_fields_references_globals_and_host_functions() {
    let script = json!({"path": SCRIPT, "save_id": "hero", "fields": {"foe": {"$entity": "boss"}, "home": {"$vec2": [1, 2]}, "hp": 3.0}});
    let scene = json!({
        "globals": {"config.difficulty": 2},
        "host_functions": {"game.echo": ["function(a, b)", "return b == nil and a * 2.0 end"]},
        "entities": [{"script": script}, {"name": "boss"}],
    });
    let mut game = Game::in_scene(
        scene,
        "M.speed = 5 function M:on_start() print(self.foe, self.home, self.hp, config.difficulty, game.echo(4, {}), host) end",
    );
    assert_eq!(game.frames(1), ["1 vec2(1, 2) 3 2 8 nil"]);
    game.run("host.set_field(0, 'hp', 9.0) host.set_global('a.b.c', 'deep') host.register('twice', function(n) return n * 2 end) state = host.save_state() self.hp = 0");
    assert_eq!(game.ask("host.load_state(state), host.field(0, 'hp'), host.field(0, 'speed'), host.get_global('a.b.c'), host.save_id(0)"), r#"1, 9, nil, "deep", "hero""#);
    assert_eq!(
        game.ask("host.run_string('x = 21'), host.call('twice', x)"),
        "true, true, 42"
    );
    assert_eq!(
        (game.ask("host.call('none')"), game.messages()),
        (
            "false, nil".into(),
            vec!["script: no function 'none'".into()]
        )
    );
    assert_eq!(game.ask(&format!("host.attach(host.find('boss'), '{SCRIPT}'), host.count(), host.detach(0), host.attached(0), host.attach(7, 'x.lua'), host.attach(0, 'x.lua')")), "true, 2, nil, false, false, false");
    assert!(game.messages()[0].starts_with("script: cannot read x.lua"));
}

#[test]
fn templates_are_spawned_with_their_children_and_edits_reach_the_running_game() {
    let scene = |speed: i32, offset: i32| {
        json!({"entities": [
            {"name": "hero", "transform": {"position": [speed, 0]}, "script": {"path": SCRIPT, "fields": {"speed": speed, "hp": 3}}},
            {"name": "bat", "template": true, "transform": {"rotation": 90}, "script": {"path": SCRIPT, "fields": {"speed": speed}}},
            {"name": "wing", "parent": "bat", "transform": {"position": [offset, 0]}},
        ]})
    };
    let mut game = Game::in_scene(scene(1, 5), "function M:on_start() print(self.entity) end");
    assert_eq!(
        game.ask("host.find('bat'), host.spawn('bat', vec2(10, 10))"),
        "nil, 1"
    );
    assert_eq!(
        (game.frames(1), game.ask("njin.position(2)")),
        (vec!["0".into(), "1".into()], "vec2(10, 15)".into())
    );
    game.run("self.hp = 1");
    game.0
        .set_scene(serde_json::from_value(scene(2, 7)).unwrap());
    assert!(game.frames(1).is_empty(), "nothing starts again");
    assert_eq!(
        game.ask("self.speed, self.hp, njin.position(0), host.field(1, 'speed'), njin.position(2)"),
        "2, 1, vec2(2, 0), 2, vec2(10, 17)"
    );
    assert_eq!(
        game.ask("njin.entity_destroy(1), njin.entity_valid(2)"),
        "nil, false"
    );
}

#[test]
fn calling_the_host_does_not_renew_a_scripts_time() {
    let scene = json!({"host_functions": {"again": ["function() host.load_state(host.save_state()) end"]}, "entities": [{"script": {"path": SCRIPT, "save_id": "a"}}]});
    let setup = Setup {
        time_limit: Duration::from_millis(300),
        ..Setup::default()
    };
    let mut game = Game::staged(
        setup,
        serde_json::from_value(scene).unwrap(),
        "function M:on_load() end function M:on_update() while true do again() end end",
    );
    game.frames(1);
    assert!(game.0.is_halted());
}

#[test]
fn loading_levels_without_end_does_not_renew_a_scripts_time() {
    let again = "function(n) assert(host.load_level('a.tmj', tostring(n))) host.load_level(n .. '.tmj') end";
    let scene =
        json!({"host_functions": {"again": [again]}, "entities": [{"script": {"path": SCRIPT}}]});
    let setup = Setup {
        time_limit: Duration::from_millis(300),
        ..Setup::default()
    };
    let mut game = Game::staged(
        setup,
        serde_json::from_value(scene).unwrap(),
        "function M:on_update() for n = 1, math.maxinteger do again(n) end end",
    );
    let map = r#"{"tilewidth": 16, "layers": []}"#;
    game.0.set_draft("a.tmj", Some(map));
    game.frames(1);
    assert!(game.0.is_halted());
}

#[test]
fn a_field_follows_its_entity_when_that_is_made_again() {
    let hud = json!({"name": "hud", "script": {"path": SCRIPT, "fields": {"foes": [{"$entity": "boss"}]}}});
    let mut game = Game::of(json!([hud, {"name": "boss"}]));
    let boss = json!({"name": "boss"});
    for entities in [
        json!([hud, {"name": "other"}]),
        json!([hud, {"name": "other"}, boss]),
    ] {
        game.0
            .set_scene(serde_json::from_value(json!({"entities": entities})).unwrap());
    }
    assert_eq!(
        game.ask("self.foes[1] == host.find('boss'), self.foes[1] == 1"),
        "true, false"
    );
}

#[test]
fn the_child_of_a_spawned_copy_stays_with_it_when_the_original_is_edited() {
    let entities = |x: f32| {
        let wheel = json!({"name": "wheel", "parent": "car", "transform": {"position": [x, 0]}});
        json!([{"script": {"path": SCRIPT}}, {"name": "car", "transform": {}}, wheel])
    };
    let mut game = Game::of(entities(1.0));
    game.run("copy = host.spawn('car', vec2(100, 0))");
    game.0
        .set_scene(serde_json::from_value(json!({"entities": entities(2.0)})).unwrap());
    assert_eq!(game.ask("njin.position(copy + 1).x"), "102");
}
