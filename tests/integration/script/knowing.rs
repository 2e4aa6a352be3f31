//! What the analysis knows of a game's own code, across its files.

use trowel::script::check::analysis::{Analysis, Fix, Occasion, Surroundings};
use trowel::script::model::Starter;
use trowel::stage::files::Files;
use trowel::stage::standard_names;

use crate::support::{Scratch, trowel};

pub const STATE: &str = "local State = { score = 0, lives = 3, enemies = {} }

--- Adds to the score.
---@param points integer How many.
---@return integer
function State.add(points)
  State.score = State.score + points
  return State.score
end

return State
";

const ACTOR: &str = "local Actor = {}
Actor.__index = Actor
function Actor:extend()
  local class = setmetatable({}, self)
  class.__index = class
  return class
end
function Actor:hurt(damage) self.health = self.health - damage end
return Actor
";

const ENEMY: &str = "local Actor = require('lib.actor')
local Enemy = Actor:extend()
function Enemy.new(options)
  local self = setmetatable({}, Enemy)
  self.health, self.home, self.score = options.health, vec2(), options.bounty
  return self
end
function Enemy:chase(target, speed) return target, speed, self.score end
return Enemy
";

const TYPES: &str = "---@alias Mood 'calm'|'angry'

---@class Weapon
---@field damage number
---@field mood Mood

---@class Bow: Weapon
---@field arrows integer

---@param bow Bow
---@param mood Mood
function arm(bow, mood) return bow, mood end
";

const HEAD: &str = "local State, Enemy = require('state'), require('enemy')\nlocal M = { parts = { State, Enemy } }\n";

fn game() -> Scratch {
    let scratch = Scratch::default();
    for (path, content) in [
        ("state.lua", STATE),
        ("lib/actor.lua", ACTOR),
        ("scripts/enemy.lua", ENEMY),
        ("types.lua", TYPES),
        ("sounds/jump.wav", ""),
        ("art/hero.png", ""),
        (
            "hero.gltf",
            r#"{"asset":{"version":"2.0"},"animations":[{"name":"Wave","channels":[],"samplers":[]}]}"#,
        ),
    ] {
        scratch.write(path, content);
    }
    scratch
}

/// The script is `main.lua`, and has just been edited at its `|`. Gives that byte too.
fn analyse(game: &Scratch, marked: &str) -> (Analysis, usize) {
    let edited_at = marked.find('|');
    let surroundings = Surroundings {
        scene: Starter::Platformer.scene("main.lua").scene().clone(),
        files: Files::new(Some(&game.path(""))),
        allows_io: false,
    };
    let occasion = Occasion {
        edited_at,
        ..Occasion::default()
    };
    let analysis = Analysis::on(
        occasion,
        &marked.replacen('|', "", 1),
        "main.lua",
        surroundings,
    );
    (
        analysis.unwrap_or_else(|| panic!("cannot read {marked}")),
        edited_at.unwrap_or(0),
    )
}

fn in_update(body: &str) -> String {
    format!(
        "{HEAD}function M:on_start() self.jumps = 0 end\nfunction M:on_update(dt)\n  {body}\n  print(dt)\nend\nreturn M\n"
    )
}

fn offers(game: &Scratch, marked: &str) -> Vec<String> {
    let (analysis, at) = analyse(game, marked);
    let offers = analysis.offers(&marked[..at], at).into_iter();
    offers.map(|offer| offer.word).collect()
}

#[test]
fn completion_knows_modules_classes_annotations_and_assets() {
    let game = game();
    assert_eq!(
        offers(&game, &in_update("State.|")),
        ["score", "lives", "enemies", "add"]
    );
    for (body, wanted, unwanted) in [
        ("self.|", "jumps entity", "score"),
        ("require('state').|", "lives", "jumps"),
        ("local e = Enemy.new{}\n  e:|", "chase hurt", "health add"),
        (
            "local e = Enemy.new{}\n  print(e.|)",
            "health home",
            "lives",
        ),
        ("Enemy.new{}.home:|", "normalized", "cross"),
        (
            "table.insert(State.enemies, Enemy.new{})\n  for _, e in ipairs(State.enemies) do\n    e:|\n  end",
            "chase",
            "add",
        ),
        (
            "if dt then\n    local inner = 1\n    |\n  end",
            "inner dt State njin",
            "io",
        ),
        ("do local gone end\n  |", "self", "gone"),
        ("local name = 'x'\n  name:|", "upper", "floor"),
        ("math.|", "floor pi", "upper"),
        ("os.|", "time", "remove"),
        ("njin.position(0).|", "x y", "z"),
        ("njin.platformer(0).|", "on_wall", "x"),
        (
            "---@type Bow\n  local bow\n  bow.|",
            "arrows damage",
            "score",
        ),
        ("arm({ arrows = 1, | })", "damage mood", "arrows print"),
        ("arm({}, '|')", "calm angry", "idle"),
        ("arm({ mood = '|' })", "calm", "idle"),
        ("Enemy.new{ | }", "health bounty", "home"),
        ("njin.ui_begin({ id = 'a,b',\n  | })", "navigable", "id"),
        ("njin.draw_sky3d { hour = 3, | }", "season", "hour"),
        ("njin.anim_play(f(1, 2), '|')", "run", "move"),
        ("njin.axis(\"|", "move", "run"),
        ("njin.sound_load('|')", "sounds/jump.wav", "art/hero.png"),
        (
            "njin.model_anim_find(njin.model_load('hero.gltf'), '|')",
            "Wave",
            "run",
        ),
        ("require('|')", "state enemy lib.actor", "main"),
        ("---@|", "param class", "print"),
        ("---@param bow |", "Bow number vec2", "print"),
    ] {
        let found = offers(&game, &in_update(body));
        let is_offered = |word: &str| found.iter().any(|offered| offered == word);
        assert!(
            wanted.split(' ').all(is_offered) && !unwanted.split(' ').any(is_offered),
            "{body}: {found:?}"
        );
    }
    let callbacks = offers(
        &game,
        &format!("{HEAD}function M:on_start() end\nfunction M:|\nreturn M"),
    );
    assert!(
        callbacks.contains(&"on_update(dt)".into()) && !callbacks.contains(&"on_start()".into())
    );
}

#[test]
fn every_name_of_the_sandbox_is_offered() {
    let game = Scratch::default();
    let deprecated = "atan2 cosh frexp ldexp log10 pow sinh tanh";
    let globals = offers(&game, "print(|)");
    for (name, members) in standard_names().iter().filter(|(name, _)| *name != "_G") {
        assert!(globals.contains(name), "{name}");
        let offered = offers(&game, &format!("print({name}.|)"));
        let missing: Vec<_> = members
            .iter()
            .filter(|member| {
                !offered.contains(member) && !deprecated.split(' ').any(|old| old == *member)
            })
            .collect();
        assert!(missing.is_empty(), "{name}: {missing:?}");
    }
}

#[test]
fn signatures_stress_the_argument_that_is_being_typed() {
    let game = game();
    for (body, code, stressed) in [
        (
            "State.add(|)",
            "State.add(points: integer) -> integer",
            "points: integer",
        ),
        (
            "Enemy.new{}:chase({ 1, 2 }, |",
            "Enemy:chase(target, speed)",
            "speed",
        ),
        (
            "print(('a'):rep(|))",
            "string.rep(text: string, count: integer",
            "count: integer",
        ),
        (
            "njin.draw_line(vec2(1, 2), -- a, (\n dt, |",
            "njin.draw_line(",
            "thickness: number",
        ),
    ] {
        let marked = in_update(body);
        let (analysis, at) = analyse(&game, &marked);
        let help = analysis.signature(&marked[..at], at).unwrap();
        assert!(
            help.code.starts_with(code) && help.code[help.emphasis.clone()] == *stressed,
            "{help:?}"
        );
    }
}

#[test]
fn help_quotes_the_comment_and_the_type_from_another_file() {
    let game = game();
    for (body, code, text) in [
        (
            "State.a|dd(1)",
            "State.add(points: integer)",
            "Adds to the score.\nstate.lua, line 6",
        ),
        ("print(State.li|ves)", "lives: number", "state.lua, line 1"),
        ("local e|nemy = Enemy.new{}", "enemy: Enemy", "Line 5"),
        (
            "math.fl|oor(1)",
            "math.floor(x: number) -> integer",
            "Rounded down.",
        ),
    ] {
        let (analysis, at) = analyse(&game, &in_update(body));
        let help = analysis.help_at(at).unwrap();
        assert!(
            help.code.starts_with(code)
                && format!("{}\n{}", help.text, help.place)
                    .trim()
                    .starts_with(text),
            "{help:?}"
        );
    }
}

#[test]
fn references_tell_members_of_one_name_apart() {
    let game = game();
    for (body, expected) in [
        (
            "print(State.sc|ore, Enemy.new{}.score)",
            &[("main.lua", 1), ("state.lua", 4)][..],
        ),
        (
            "print(State.score, Enemy.new{}.sc|ore)",
            &[("main.lua", 1), ("scripts/enemy.lua", 2)],
        ),
        (
            "Enemy.new{}:hu|rt(1)",
            &[("main.lua", 1), ("lib/actor.lua", 1)],
        ),
        (
            "print(State.li|ves, game.lives(), game.lives())",
            &[("main.lua", 1), ("state.lua", 1)],
        ),
        (
            "print(State.lives, game.li|ves(), game.lives())",
            &[("main.lua", 2)],
        ),
        ("do local dt = d|t print(dt) end", &[("main.lua", 3)]),
        (
            "---@type Wea|pon\n  local _",
            &[("main.lua", 1), ("types.lua", 2)],
        ),
    ] {
        let (analysis, at) = analyse(&game, &in_update(body));
        let files = analysis.references_at(at);
        let found: Vec<_> = files
            .iter()
            .map(|file| (file.path.as_str(), file.bytes.len()))
            .collect();
        assert_eq!(found, expected, "{body}");
    }
}

#[test]
fn a_rename_that_would_change_what_the_code_means_is_refused() {
    let game = game();
    for (body, name, cause) in [
        ("print(State.sc|ore)", "lives", "already means"),
        ("print(State.sc|ore)", "end", "not a name"),
        ("print(State.sc|ore)", "x = os.exit() --", "not a name"),
        ("local a| = 1 print(a)", "dt", "already means"),
        (
            "local a| = 1 do local b = 2 print(a, b) end",
            "b",
            "already means",
        ),
        ("local a| = 1 print(a)", "print", "already means"),
        ("njin.del|ta()", "step", "gives delta its meaning"),
        ("self:on_st|art()", "begin", "gives on_start its meaning"),
        ("print(self.ent|ity)", "id", "entity"),
        ("print(tile|map)", "map", "The scene names"),
        (
            "print(State.sc|ore)\n  State.score = = 1",
            "points",
            "broken line",
        ),
    ] {
        let marked = in_update(body);
        let (analysis, _) = analyse(&game, &marked.replacen('|', "", 1));
        let refusal = analysis.rename(marked.find('|').unwrap(), name).err();
        assert!(
            refusal
                .as_ref()
                .is_some_and(|refusal| refusal.contains(cause)),
            "{body}: {refusal:?}"
        );
    }
    let (analysis, at) = analyse(
        &game,
        &in_update("function M.show(thing) print(State.sc|ore, thing.score) end"),
    );
    let doubts = analysis.rename(at, "points").unwrap().doubts;
    assert!(
        matches!(&doubts[..], [(path, doubt)] if path == "main.lua" && doubt.starts_with("Line 5")),
        "{doubts:?}"
    );
}

#[test]
fn a_rename_tells_of_a_script_that_cannot_be_read() {
    let game = game();
    let doubts = || {
        let (analysis, at) = analyse(&game, &in_update("State.li|ves = 1"));
        analysis.rename(at, "tries").unwrap().doubts
    };
    assert!(doubts().is_empty());
    game.write("gbk.lua", b"print(require('state').lives) -- \xba\xc3\xff");
    assert!(matches!(&doubts()[..], [(_, doubt)] if doubt.contains("UTF-8")));
}

#[test]
fn a_rename_tells_of_a_level_whose_objects_may_set_the_field() {
    let game = game();
    game.write("one.tmx", r#"<property name="jumps" value="2"/>"#);
    let mut scene = (**Starter::Platformer.scene("main.lua").scene()).clone();
    scene.level = "one.tmx".into();
    let surroundings = Surroundings {
        scene: scene.into(),
        files: Files::new(Some(&game.path(""))),
        allows_io: false,
    };
    let code = in_update("self.other = 1");
    let analysis = Analysis::of(&code, "main.lua", surroundings).unwrap();
    let doubted = |name: &str| -> Vec<String> {
        let renaming = analysis
            .rename(code.find(name).unwrap(), "renamed")
            .unwrap();
        renaming.doubts.into_iter().map(|(path, _)| path).collect()
    };
    assert_eq!(doubted("jumps"), ["one.tmx"]);
    assert_eq!(doubted("other"), [""; 0]);
}

/// Each lint's code, what it marks, and the text of its fix.
fn lints(game: &Scratch, marked: &str) -> Vec<String> {
    let (analysis, _) = analyse(game, marked);
    let described = analysis.lints.iter().map(|lint| {
        let fix = match &lint.fix {
            Some(Fix::Spell(text)) => format!(" -> {text}"),
            Some(Fix::MakeLocal(_)) => " -> local".to_owned(),
            Some(Fix::PassGlobals(_, text)) => format!(" -> {text}"),
            _ => String::new(),
        };
        format!(
            "{} {}{fix}",
            lint.code,
            &analysis.code()[lint.bytes.clone()]
        )
    });
    described.collect()
}

#[test]
fn lints_see_across_files() {
    let game = game();
    for (body, expected) in [
        ("print(State.scroe)", "lua-unknown-field scroe -> score"),
        ("State.scroe = 1", "lua-unknown-field scroe -> score"),
        ("State.reset()", "lua-unknown-field reset"),
        ("Enemy.new{}:chsae()", "lua-unknown-field chsae -> chase"),
        ("local idle = 1", "lua-unused-local idle"),
        (
            "local function again() again() end",
            "lua-unused-local again",
        ),
        ("total = 1 print(total)", "lua-stray-global total -> local"),
        (
            "local speed = 1 sped = speed",
            "lua-stray-global sped -> speed",
        ),
        ("require('Enemy')", "lua-wrong-case 'Enemy' -> 'enemy'"),
        ("require('stat')", "lua-missing-module 'stat' -> 'state'"),
        ("require('trowel')", "lua-trowel-module 'trowel'"),
        (
            "njin.sound_load('jump.wav')",
            "lua-missing-file 'jump.wav' -> 'sounds/jump.wav'",
        ),
        (
            "njin.sound_load('Sounds/jump.wav')",
            "lua-wrong-case 'Sounds/jump.wav' -> 'sounds/jump.wav'",
        ),
        (
            "load('return math.pi')()",
            "lua-load-without-globals load -> , nil, \"t\", _G",
        ),
    ] {
        assert_eq!(lints(&game, &in_update(body)), [expected], "{body}");
    }
}

#[test]
fn common_ways_of_writing_lua_have_no_lints() {
    let game = game();
    game.write(
        "hud.lua",
        "return function() return require('state').best, level end",
    );
    for body in [
        "local unpack, run = table.unpack or unpack, loadstring or load print(unpack, run)",
        "if jit then print(jit.version) end",
        "State.best = 1 print(State.best)",
        "if State.boss then print(State.boss) end",
        "local _, _unused = 1, 2 local ok, result = pcall(print) print(result)",
        "for index, enemy in ipairs(State.enemies) do enemy:anything() end",
        "level = 1",
        "njin.sound_load('') require('')",
        "_G.shared = 1",
        "print(self.set_by_the_host, pcall(require, 'optional'))",
        "load('return 1')() load('return math.pi', nil, 't', _G)()",
        "njin.sound_load('sounds/jump.wav') require('lib.actor') require('math')",
        "local idle = 1 ---@diagnostic disable-line: unused-local",
    ] {
        assert_eq!(lints(&game, &in_update(body)), [""; 0], "{body}");
    }
}

#[test]
fn lints_stay_while_one_line_is_broken() {
    let game = game();
    for broken in [
        "State.|",
        "if used >|",
        "if used then|",
        "print(used,|",
        "local t = { used,|",
        "print('open, used|",
        "used = = 1",
        "for i = used, do|",
    ] {
        let body = format!("local used = State.scroe\n  {broken}\n  njin.draw_rectt(used)");
        let expected = [
            "lua-unknown-field scroe -> score",
            "lua-unknown-function draw_rectt -> draw_rect",
        ];
        for code in [in_update(&body), in_update(&body.replace('|', ""))] {
            // With no caret to go by, Lua reads a dot and the next line as one name.
            if code.contains('|') || broken != "State.|" {
                assert_eq!(lints(&game, &code), expected, "{code}");
            }
        }
    }
}

#[test]
fn every_way_of_cutting_a_line_short_is_survived() {
    let game = game();
    let whole = [STATE, "-- 跳跃\r\n", TYPES, ENEMY]
        .map(|code| code.replace('|', " ").replace("\nreturn ", "\n_ = "))
        .concat();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let at = whole.floor_char_boundary(random.usize(..whole.len()));
        let code = [&whole[..at], &whole[at + whole[at..].find('\n').unwrap()..]].concat();
        let surroundings = Surroundings {
            files: Files::new(Some(&game.path(""))),
            ..Default::default()
        };
        let occasion = Occasion {
            edited_at: Some(at),
            ..Occasion::default()
        };
        let analysis = Analysis::on(occasion, &code, "main.lua", surroundings);
        let analysis = analysis.unwrap_or_else(|| panic!("cannot read {code}"));
        analysis.offers(&code[..at], at);
        analysis.signature(&code[..at], at);
        analysis.help_at(at);
        assert!(
            analysis
                .lints
                .iter()
                .all(|lint| code.get(lint.bytes.clone()).is_some())
        );
        for file in analysis.references_at(at) {
            assert!(
                file.bytes
                    .iter()
                    .all(|bytes| file.code.get(bytes.clone()).is_some())
            );
        }
    }
}

#[test]
fn check_reports_the_same_from_the_command_line_whatever_the_line_ends() {
    let game = game();
    let code = in_update("require('Enemy') print(State.scroe)\n  if dt >");
    let check = |content: String| trowel(&[&"check", &game.write("main.lua", content), &"--json"]);
    let plain = check(code.clone());
    let codes = |json: &str| -> Vec<String> {
        let problems: Vec<serde_json::Value> = serde_json::from_str(json).unwrap();
        let mut codes: Vec<_> = problems
            .iter()
            .map(|problem| problem["code"].as_str().unwrap().to_owned())
            .collect();
        codes.sort();
        codes
    };
    assert_eq!(plain.code, 1);
    assert_eq!(
        codes(&plain.stdout),
        ["lua-syntax", "lua-unknown-field", "lua-wrong-case"]
    );
    let windows = check(format!("\u{feff}{}", code.replace('\n', "\r\n")));
    assert_eq!(
        codes(&windows.stdout),
        [
            "lua-bom",
            "lua-syntax",
            "lua-unknown-field",
            "lua-wrong-case"
        ]
    );
}

#[test]
fn after_a_colon_methods_come_before_a_constructor() {
    let offered = offers(&game(), &in_update("Enemy.new{}:|"));
    assert_eq!(offered, ["chase", "extend", "hurt", "new"]);
}

#[test]
fn a_text_that_the_game_lacks_is_a_warning_as_is_a_scene_without_languages() {
    let scratch = Scratch::default();
    scratch.write("lang/en.json", r#"{"hud": {"score": "Score: {0}"}}"#);
    let script = scratch.write(
        "main.lua",
        "print(njin.tr('hud.score'), njin.trf('hud.scor', 1))\nreturn {}",
    );
    let check = |languages: &str| {
        let scene = format!(
            r#"{{"trowel_scene": 1, "languages": [{languages}], "run_at_start": ["main.lua"]}}"#
        );
        scratch.write("main.scene", scene);
        trowel(&[&"check", &script]).stdout
    };
    assert_eq!(check("").matches("The stage has no languages").count(), 2);
    let said = check(r#""lang/en.json""#);
    assert_eq!(said.matches("lua-unknown-text").count(), 1, "{said}");
    assert!(
        said.contains(r#"lang/en.json has no text for "hud.scor""#),
        "{said}"
    );
}

#[test]
fn self_offers_the_properties_of_the_objects_that_run_the_script() {
    let game = game();
    let level = |property: &str| {
        let object = |id: u32, kind: &str, name: &str| {
            format!(
                r#"<object id="{id}" type="{kind}" x="0" y="0"><properties><property name="{name}" value="1"/></properties></object>"#
            )
        };
        let objects = object(1, "bat", property) + &object(2, "coin", "worth");
        format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16"><objectgroup name="things">{objects}</objectgroup></map>"#
        )
    };
    let scene = r#"{"level": "one.tmx", "entities": [{"name": "bat", "template": true, "script": {"path": "main.lua"}}]}"#;
    let code = in_update("print(self.jumps)");
    let at = code.find("jumps)").unwrap();
    for property in ["speed", "wingspan"] {
        game.write("one.tmx", level(property));
        let surroundings = Surroundings {
            scene: std::sync::Arc::new(serde_json::from_str(scene).unwrap()),
            files: Files::new(Some(&game.path(""))),
            allows_io: false,
        };
        crate::support::eventually(property, || {
            let analysis = Analysis::of(&code, "main.lua", surroundings.clone())?;
            let offers = analysis.offers(&code[..at], at);
            let has = |word: &str| offers.iter().any(|offer| offer.word == word);
            (has(property) && has("level_object") && !has("worth")).then_some(())
        });
    }
}

#[test]
fn a_local_has_its_members_before_the_analysis_has_seen_it() {
    let (analysis, at) = analyse(&game(), &in_update("|"));
    let before = &analysis.code()[..at];
    let offers_chase = |typed: &str| {
        let offers = analysis.offers(&format!("{before}{typed}"), at);
        offers.iter().any(|offer| offer.word == "chase")
    };
    for typed in [
        "local foe = Enemy.new{ health = 3 } foe:",
        "local kind = require 'enemy' local foe = kind.new({})\nif dt then print(foe:",
        "local foe = State local foe = (Enemy.new{}) do local foe = State end foe:",
    ] {
        assert!(offers_chase(typed), "{typed}");
    }
    for typed in [
        "do local foe = Enemy.new{} end foe:",
        "local foe = foe foe:",
        "local foe = foe:",
    ] {
        assert!(!offers_chase(typed), "{typed}");
    }
}
