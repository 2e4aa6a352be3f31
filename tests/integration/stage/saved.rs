use serde_json::{Value, json};

use super::Game;

fn started(fields: &str) -> Game {
    let mut game = Game::new(&format!("function M:on_start() {fields} end"));
    assert_eq!(game.frames(1), [""; 0]);
    game
}

fn state(game: &Game) -> Value {
    serde_json::from_str(&game.0.save_state().unwrap().json).unwrap()
}

const EVERY_SHAPE: &str = "self.save_id = 'chest' self.whole, self.half, self.open = 2.0, 0.5, true
    self.at, self.up, self.list, self.empty = vec2(1, 0.1), vec3(0, 1, 0), {'a', {entity = 2}}, {}
    self.mixed = {[1] = 'x', [3] = 'y', ['#k'] = 1, ['$vec2'] = 2} self[7] = 'seven'";

#[test]
fn state_is_saved_in_the_engines_json() {
    let fields = json!({
        "save_id": "chest", "whole": 2, "half": 0.5, "open": true, "#7": "seven",
        "at": {"$vec2": [1, f64::from(0.1f32)]}, "up": {"$vec3": [0, 1, 0]}, "list": ["a", {"entity": 2}], "empty": {},
        "mixed": {"#1": "x", "#3": "y", "$#k": 1, "$$vec2": 2},
    });
    let expected = json!({"version": 1, "entities": {"chest": {"script": "scripts/game.lua", "self": fields}}});
    assert_eq!(state(&started(EVERY_SHAPE)), expected);
}

#[test]
fn loading_gives_the_same_state_back_keeps_other_fields_and_calls_on_load() {
    let saved = started(EVERY_SHAPE).0.save_state().unwrap().json;
    let mut game = Game::new(
        "function M:on_start() self.save_id, self.list, self.other = 'chest', {1, 2, 3}, 'kept' end
        function M:on_load() print(math.type(self.whole), self.at, #self.list, self.mixed['#k'], self.other) self.other = nil end",
    );
    assert_eq!(
        game.0.load_state(&saved),
        0,
        "the save_id is not there before on_start"
    );
    game.frames(1);
    assert_eq!(game.0.load_state(&saved), 1);
    assert_eq!(game.messages(), ["integer vec2(1, 0.1) 2 1 kept"]);
    assert_eq!(game.0.save_state().unwrap().json, saved);

    assert_eq!(game.0.load_state(&saved.replace("game.lua", "old.lua")), 1);
    assert!(game.messages()[0].contains("was saved by scripts/old.lua"));
    assert_eq!([game.0.load_state("{}"), game.0.load_state("{")], [0, 0]);
}

#[test]
fn what_json_cannot_hold_is_skipped_with_a_warning() {
    let game = started(
        "self.save_id, self.inv, self.me, self.nan, self.keys = 5, {1, 2, print}, self, 0/0, {[true] = 1}",
    );
    assert_eq!(
        state(&game)["entities"]["5"]["self"],
        json!({"save_id": 5, "inv": [1, 2, null], "keys": {}})
    );
    let warnings = game.messages();
    assert_eq!(warnings.len(), 4);
    assert!(warnings.contains(&"script_save_state: 5.inv[3] is a function: not saved".to_owned()));

    let game = started("self.save_id = 'a' local t = self for _ = 1, 99 do t.t = {} t = t.t end");
    state(&game);
    assert_eq!(
        game.messages(),
        [format!(
            "script_save_state: a{} is nested too deeply: not saved",
            ".t".repeat(64)
        )]
    );
}

#[test]
fn only_the_first_entity_with_a_save_id_of_its_own_is_saved() {
    assert_eq!(
        state(&started("M.save_id = 'class'"))["entities"],
        json!({})
    );
    let mut game = started("self.save_id, self.number = 'twin', self.entity");
    game.run("host.attach(njin.entity_create(), 'scripts/game.lua')");
    game.frames(1);
    assert_eq!(state(&game)["entities"]["twin"]["self"]["number"], 0);
    assert!(game.messages()[0].contains("twin is the save_id of an earlier entity"));
}

#[test]
fn a_few_tables_that_describe_an_immense_state_are_refused() {
    let game = started(
        "self.save_id = 'a' local t = {('x'):rep(1 << 20)} for _ = 1, 50 do t = {t, t} end self.t = t",
    );
    assert!(game.0.save_state().unwrap_err().contains("too large"));
}
