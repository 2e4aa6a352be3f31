//! A reload takes what was edited, and keeps what the game has made of the rest.

use serde_json::json;
use trowel::script::model::SceneFile;
use trowel::stage::scene::Scene;
use trowel::stage::{Setup, Stage};

use super::Game;
use super::reloading::with_files;
use crate::support::{Scratch, read};

/// A game whose script has required one module, as the global `m`.
pub(super) struct Module {
    pub game: Game,
    code: String,
    _scratch: Scratch,
}

impl Module {
    #[track_caller]
    pub fn with_class(code: &str, class: &str) -> Self {
        let body = format!("m = require 'mod' {class}");
        let (_scratch, mut game) = with_files(&[("mod.lua", code)], &body);
        assert_eq!(game.frames(1), [""; 0]);
        let code = code.to_owned();
        Self {
            game,
            code,
            _scratch,
        }
    }

    #[track_caller]
    pub fn new(code: &str) -> Self {
        Self::with_class(code, "")
    }

    #[track_caller]
    pub fn play(&mut self, statements: &str) -> &mut Self {
        self.game.run(statements);
        self
    }

    #[track_caller]
    pub fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        assert!(self.code.contains(old), "`{old}` is not in the module");
        self.code = self.code.replacen(old, new, 1);
        let went_well = self.game.change("mod.lua", &self.code);
        let messages = self.game.messages();
        assert!(went_well, "{messages:?}");
        self
    }

    #[track_caller]
    pub fn gives(&mut self, expressions: &str, values: &str) -> &mut Self {
        assert_eq!(self.game.ask(expressions).replace('"', ""), values);
        self
    }
}

#[test]
fn tuning_a_number_keeps_the_score_and_the_tables_beside_it() {
    Module::new(
        "local S = { score = 0, speed = 100, enemies = {}, jump = { height = 3, used = 0 } }
        function S.add(points) S.score = S.score + points end
        return S",
    )
    .play("m.add(7) m.enemies[1] = 'bat' m.jump.used = 2 m.boss = true held, list = m, m.enemies")
    .edit("100", "101")
    .edit("101", "120")
    .edit("height = 3", "height = 4")
    .gives(
        "m.score, m.speed, m.enemies[1], m.boss",
        "7, 120, bat, true",
    )
    .gives("m.jump.height, m.jump.used", "4, 2")
    .gives("held == m, list == m.enemies", "true, true")
    .edit("+ points", "+ points * 10")
    .play("m.add(1)")
    .gives("m.score", "17");
}

#[test]
fn an_edit_wins_over_what_the_game_has_set_and_only_once() {
    Module::new("return { lives = 3, name = 'a' }")
        .play("m.lives = 1")
        .edit("3", "9")
        .gives("m.lives", "9")
        .play("m.lives = 8")
        .edit("'a'", "'b'")
        .gives("m.lives, m.name", "8, b");
}

#[test]
fn local_variables_and_globals_are_kept_and_edited_like_fields() {
    Module::new(
        "local STEP <const> = 1
        local count, limit = 0, 5
        total, bonus = 0, 2
        return { tick = function() count = count + STEP total = total + bonus return count, limit end }",
    )
    .play("m.tick() m.tick() old = m.tick")
    .edit("0, 5", "0, 6")
    .edit("= 1", "= 10")
    .edit("0, 2", "0, 100")
    .gives("m.tick()", "12, 6")
    .gives("total", "104")
    .gives("old()", "22, 6");
}

#[test]
fn fields_are_added_removed_and_pasted_back() {
    Module::new("return { a = 1, bag = {}, gone = function() end }")
        .play("m.bag[1] = 'rope'")
        .edit("a = 1,", "b = { 2 },")
        .edit(", gone = function() end", "")
        .gives("m.a, m.b[1], m.gone", "nil, 2, nil")
        .edit("bag = {}", "--[[here]]")
        .gives("m.bag", "nil")
        .edit("--[[here]]", "bag = {}")
        .gives("m.bag[1]", "rope");
}

#[test]
fn an_item_put_into_a_list_leaves_the_others_their_state() {
    Module::new("return { { name = 'a', hp = 1 }, { name = 'b', hp = 2 } }")
        .play("m[1].hp, m[2].hp, second = 10, 20, m[2]")
        .edit("{ name = 'b'", "{ name = 'new', hp = 5 }, { name = 'b'")
        .gives(
            "m[1].hp, m[2].hp, m[3].hp, m[3] == second",
            "10, 5, 20, true",
        )
        .edit("{ name = 'a', hp = 1 }, ", "")
        .gives("#m, m[2].hp", "2, 20");
}

#[test]
fn chance_a_vector_and_a_value_from_the_game_are_no_edits() {
    Module::new(
        "return { seed = math.random(1e9), other = njin.random(), at = vec2(1, 2), born = njin.elapsed(), n = 1 }",
    )
    .play("seed, other, born = m.seed, m.other, m.born m.at.x = 50")
    .edit("n = 1", "n = 2")
    .gives("m.seed == seed, m.other == other, m.born == born", "true, true, true")
    .edit("1, 2", "1, 3")
    .gives("m.at.x == 50, m.at.y == 3", "true, true");
}

#[test]
fn objects_of_a_local_class_and_of_a_module_get_the_new_methods() {
    let class = "local A = {} A.__index = A function A:say() return 'local OLD' end
        local B = require 'mod'
        function M:on_start() self.a, self.b = setmetatable({}, A), setmetatable({}, B) end";
    let module = "local B = {} B.__index = B function B:say() return 'module OLD' end return B";
    let (_scratch, mut game) = with_files(&[("mod.lua", module)], class);
    game.frames(1);
    assert!(game.reload(&class.replace("OLD", "NEW")));
    assert!(game.change("mod.lua", &module.replace("OLD", "NEW")));
    assert_eq!(
        game.ask("self.a:say() .. ' / ' .. self.b:say()"),
        "\"local NEW / module NEW\""
    );
}

#[test]
fn a_class_made_by_a_library_inherits_the_new_methods_of_its_base() {
    Module::new(
        "local function class(base)
          local made = setmetatable({}, { __index = base }) made.__index = made return made
        end
        local Base = class()
        function Base:hurt() self.hp = self.hp - 1 return self.hp end
        local Bat = class(Base)
        return { bat = function() return setmetatable({ hp = 10 }, Bat) end }",
    )
    .play("bat = m.bat() bat:hurt()")
    .edit("- 1", "- 4")
    .gives("bat:hurt()", "5")
    .edit(
        "local Bat",
        "function Base:heal() return self.hp + 1 end local Bat",
    )
    .gives("bat:heal()", "6");
}

#[test]
fn closures_and_timers_that_the_game_made_get_the_new_code_and_keep_their_variables() {
    let mut module = Module::new(
        "local M = {}
        function M.counter() local n = 0 return function() n = n + 1 return n end end
        function M.start() njin.every(0.5, function() print('old') end) end
        return M",
    );
    module
        .play("count = m.counter() count() count() m.start()")
        .edit("n + 1", "n + 10")
        .edit("'old'", "'new'")
        .gives("count()", "12");
    assert_eq!(module.game.frames(31), ["new"]);
}

#[test]
fn what_top_level_code_registers_or_makes_is_not_doubled() {
    let events = "local E = { all = {} }
        function E.on(listener) E.all[#E.all + 1] = listener end
        function E.fire() for _, listener in ipairs(E.all) do listener() end end
        return E";
    let class = "events = require 'events' events.on(function() print('one') end)
        made = njin.entity_create() print('loaded')";
    let (_scratch, mut game) = with_files(&[("events.lua", events)], class);
    let made = game.ask("made");
    game.messages();
    assert!(game.reload(&class.replace("one", "two")));
    assert_eq!(game.messages()[..1], ["loaded"]);
    assert!(game.change("events.lua", &format!("-- a comment\n{events}")));
    game.messages();
    game.run("events.fire()");
    assert_eq!(game.messages(), ["two"]);
    assert_eq!(game.ask("made"), made);
}

#[test]
fn a_value_worked_out_from_another_module_follows_it() {
    let files = [
        ("tune.lua", "return { speed = 2 }"),
        (
            "hero.lua",
            "local tune = require 'tune' return { dash = tune.speed * 3, hp = 5 }",
        ),
    ];
    let (_scratch, mut game) = with_files(&files, "hero = require 'hero'");
    game.run("hero.hp = 1");
    assert!(game.change("tune.lua", "return { speed = 4 }"));
    assert_eq!(game.ask("hero.dash, hero.hp"), "12, 1");
}

#[test]
fn code_that_fails_halfway_leaves_no_trace() {
    let mut module = Module::new("shared = { n = 0 } return { a = 1 }");
    module.play("shared.n, m.a = 5, 6");
    let broken = "shared = { n = 0 } string.extra, leaked = 1, 2 njin.after(0, print) error('no')";
    assert!(!module.game.change("mod.lua", broken));
    module.game.messages();
    assert_eq!(module.game.frames(2), [""; 0]);
    module
        .gives("shared.n, m.a, string.extra, leaked", "5, 6, nil, nil")
        .edit("a = 1", "a = 1, b = 2")
        .gives("shared.n, m.a, m.b", "5, 6, 2");
}

#[test]
fn the_metamethods_of_a_game_have_no_say_in_a_reload() {
    Module::new(
        "local function refuse() error('a metamethod has run') end
        local Odd = { __eq = refuse, __index = refuse, __newindex = refuse, __pairs = refuse, __len = refuse }
        origin = setmetatable({ x = 1, y = 1 }, Odd)
        string.odd = setmetatable({}, Odd)
        return { [origin] = 5 }",
    )
    .play("held, origin.y = origin, 9")
    .edit("x = 1", "x = 2")
    .gives("rawequal(held, origin), origin.x, origin.y, m[origin]", "true, 2, 9, 5");
}

#[test]
fn a_module_that_is_cut_whole_and_pasted_back_has_its_state() {
    let code = "local S = { score = 0 } function S.get() return S.score end return S";
    Module::new(code)
        .play("m.score = 7")
        .edit(code, "--")
        .edit("--", code)
        .gives("m.score, m.get()", "7, 7");
}

#[test]
fn a_comment_in_each_script_changes_nothing_in_the_sample_games() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/samples/script");
    for name in ["meadow.scene", "cellar.scene"] {
        let play = |is_edited: bool| {
            let setup = Setup {
                asset_root: Some(root.clone()),
                ..Setup::default()
            };
            let mut game = Game(Stage::new(setup).unwrap());
            let scene = SceneFile::open(&root.join(name)).unwrap();
            game.0.set_scene(Scene::clone(scene.scene()));
            game.tap("enter");
            game.tap("space");
            game.frames(10);
            let used = game.0.used_files().clone();
            let scripts = Vec::from_iter(used.iter().filter(|path| root.join(path).is_file()));
            let scripts = Vec::from_iter(scripts.into_iter().filter(|it| it.ends_with(".lua")));
            assert!(scripts.len() > 2);
            for path in scripts.into_iter().filter(|_| is_edited) {
                let code = format!("-- A comment.\n{}", read(&root.join(path)));
                assert!(game.change(path, &code), "{:?}", game.messages());
            }
            game.frames(20);
            let inspection = game.0.inspect(None);
            let quads = format!("{:?}", game.0.drawing(Default::default()).quads);
            (inspection, quads)
        };
        assert_eq!(play(true), play(false), "{name}");
    }
}

#[test]
fn edits_and_play_in_any_order_leave_each_value_as_it_was_last_set() {
    const PLACES: [&str; 6] = [
        "m.a",
        "m.deep.b",
        "m.list[1]",
        "m.list[2].c",
        "m.own.d",
        "g",
    ];
    let source = |values: [i32; 6], step: i32| {
        let [a, b, first, c, d, global] = values;
        format!(
            "local own = {{ d = {d} }} g = {global}
            return {{ a = {a}, deep = {{ b = {b} }}, list = {{ {first}, {{ c = {c} }} }}, own = own,
              step = function() return {step} end }}"
        )
    };
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut written, mut live) = ([0; 6], [0; 6]);
        let mut module = Module::new(&source(written, 0));
        for step in 1..25 {
            let (index, value) = (random.usize(..6), random.i32(0..4));
            if random.bool() {
                module.play(&format!("{} = {value}", PLACES[index]));
                live[index] = value;
            } else {
                if std::mem::replace(&mut written[index], value) != value {
                    live[index] = value;
                }
                assert!(module.game.change("mod.lua", &source(written, step)));
                module.gives("m.step()", &step.to_string());
            }
            let expected = live.map(|value| value.to_string()).join(", ");
            module.gives(&PLACES.join(", "), &expected);
        }
    }
}

#[test]
fn reloads_do_not_pile_up_in_memory() {
    let mut module = Module::new("local n = 0 return { f = function() return n + 0 end }");
    let mut kilobytes_after = |rounds: std::ops::Range<usize>| {
        for round in rounds {
            module.edit(&format!("+ {round} "), &format!("+ {} ", round + 1));
            module.game.frames(1);
        }
        module.play("for _ = 1, 4 do collectgarbage() end");
        module.game.number("collectgarbage('count')")
    };
    let before = kilobytes_after(0..20);
    let grown = kilobytes_after(20..120) - before;
    assert!(grown < 20.0, "{grown} kB");
}

#[test]
fn live_copies_of_a_template_take_its_edit_and_stay_where_they_are() {
    let scene = |position: i32, scale: i32, speed: i32| {
        json!({"entities": [
            {"script": {"path": super::SCRIPT}},
            {"name": "bat", "template": true,
             "transform": {"position": [position, 0], "scale": scale},
             "script": {"path": super::SCRIPT, "fields": {"speed": speed, "hp": 3}}},
        ]})
    };
    let mut game = Game::in_scene(scene(0, 1, 1), "");
    game.run("bat = host.spawn('bat', vec2(40, 50)) njin.set_rotation(bat, 90)");
    game.run("host.set_field(bat, 'hp', 1)");
    for edited in [scene(0, 2, 1), scene(7, 2, 5)] {
        game.0.set_scene(serde_json::from_value(edited).unwrap());
        game.run("assert(njin.position(bat) == vec2(40, 50))");
        game.run("assert(njin.scale(bat) == 2 and njin.rotation(bat) == 90)");
    }
    assert_eq!(
        game.ask("host.field(bat, 'speed'), host.field(bat, 'hp')"),
        "5, 1"
    );
}

#[test]
fn a_data_file_that_top_level_code_reads_is_reloaded_like_a_module() {
    let scratch = Scratch::default();
    scratch.write("speed.txt", "3");
    let setup = Setup {
        asset_root: Some(scratch.path("")),
        allows_io: true,
        ..Setup::default()
    };
    let mut game = Game::with(setup, "M.speed, M.hp = io.open('speed.txt'):read('n'), 5");
    game.run("M.hp = 1");
    assert!(game.change("speed.txt", "4"));
    assert_eq!(game.ask("self.speed, self.hp"), "4, 1");
}

#[test]
fn a_renamed_field_keeps_its_value_unless_it_is_given_another() {
    Module::new("return { score = 0, lives = 0, bag = { coins = 1 } }")
        .play("m.score, m.lives, m.bag.coins, held = 6, 2, 9, m.bag")
        .edit("score", "point")
        .edit("point", "points")
        .edit("bag", "purse")
        .gives("m.points, m.score, m.point, m.lives", "6, nil, nil, 2")
        .gives("m.purse == held, m.purse.coins, m.bag", "true, 9, nil")
        .edit("points", "score")
        .gives("m.score, m.points", "6, nil")
        .edit("score = 0", "time = 60")
        .gives("m.time", "60");
}

#[test]
fn a_variable_keeps_its_value_when_it_is_renamed_or_made_global_and_leaves_no_global_behind() {
    let code =
        |name: &str| format!("{name} = 0 return function() {name} = {name} + 1 return {name} end");
    let (count, total, sum) = (code("count"), code("total"), code("sum"));
    Module::new(&format!("local {count}"))
        .gives("m(), m()", "1, 2")
        .edit(&count, &total)
        .gives("m()", "3")
        .edit("local ", "--[[global]]")
        .gives("m(), total", "4, 4")
        .edit(&total, &sum)
        .gives("m(), sum, total", "5, 5, nil")
        .edit("--[[global]]", "local ")
        .gives("m(), sum", "6, nil");
}
