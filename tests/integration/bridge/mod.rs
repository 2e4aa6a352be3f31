//! The `trowel` Lua module.

mod showcase;
mod song;

use trowel::audio::{Capture, Output};
use trowel::script::model::Starter;
use trowel::stage::debugger::Scope;
use trowel::stage::scene::Scene;
use trowel::stage::{Setup, Stage};

use crate::chart::parcel::{Parcel, zip};
use crate::readers::seed;
use crate::support::Scratch;

const STORY: &str = r#"let gold: Number = 1
fn has(item: String) -> Bool
fn give(item: String, count: Number)
fn name() -> String
node Start {
    text: $"Hello {name()}, take it."
    with events: [ 3, give("key", 2) ]
    if has("key") { gold = 5 text: "You have it." } else { text: "You lack it." }
    choice: [ "Again" -> Start, "Unlock" when has("key") -> End ]
}
node End { text: "Bye." }"#;

struct Game(Stage, Scratch);

impl Game {
    fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::default();
        for (name, text) in files.iter() {
            scratch.write(&format!("root/{name}"), text);
        }
        let setup = Setup {
            asset_root: Some(scratch.path("root")),
            extension: trowel::bridge::extension(),
            ..Setup::default()
        };
        let mut stage = Stage::new(setup).unwrap();
        stage.set_draft("game.lua", Some("trowel = require('trowel') return {}"));
        stage.set_scene(Scene::clone(Starter::Platformer.scene("game.lua").scene()));
        Self(stage, scratch)
    }

    fn ask(&self, code: &str) -> String {
        self.0
            .probe()
            .evaluate(code, Scope::Entity(0))
            .unwrap_or_else(|cause| format!("raised: {cause}"))
            .replace('"', "")
    }

    #[track_caller]
    fn run(&self, code: &str) {
        assert_eq!(self.ask(&format!("do {code} end")), "");
    }

    fn change(&mut self, path: &str, text: &str) {
        self.0.set_draft(path, Some(text));
        assert!(self.0.is_behind(path) && self.0.reload(path));
    }
}

fn talking() -> Game {
    let game = Game::with(&[("a.mortar", STORY)]);
    game.run(
        "bag = {} talk = trowel.dialogue('a.mortar', { functions = {
        name = function() return '好' end,
        has = function(item) return bag[item] end,
        give = function(item, count) bag[item] = (bag[item] or 0) + count end } })",
    );
    game
}

#[test]
fn a_dialogues_functions_and_cues_call_lua_in_their_turn() {
    let game = talking();
    game.run("talk:update(0.06)");
    assert_eq!(
        game.ask("talk:page().text .. '|' .. talk:page().shown .. '|' .. tostring(bag.key)"),
        "Hello 好, take it.|He|nil"
    );
    game.run("talk:update(0.03) assert(bag.key == 2) talk:next() assert(not talk:page().is_typing) talk:next() talk:update(9)");
    assert_eq!(
        game.ask("talk:page().text .. talk:get('gold') .. talk:page().options[2].text"),
        "You have it.5Unlock"
    );

    game.run(
        "bag.key = nil assert(talk:choose(1)) talk:next() assert(bag.key == 2) bag.key = nil talk:next() talk:next()",
    );
    assert_eq!(
        game.ask("talk:page().text .. tostring(talk:page().options[2].enabled) .. tostring(talk:choose(2))"),
        "You lack it.falsefalse"
    );
    game.run("talk:choose(1) for _ = 1, 3 do talk:next() end assert(talk:choose(2)) talk:update(9) assert(talk:page().node == 'End') talk:next()");
    assert_eq!(game.ask("talk:page()"), "nil");
}

#[test]
fn an_edited_dialogue_keeps_its_place_and_fires_nothing_twice() {
    let mut game = talking();
    game.run("talk:next()");
    game.change("a.mortar", &STORY.replace("take it", "nimm das"));
    game.run("talk:update(1)");
    assert_eq!(
        game.ask("talk:page().shown .. bag.key"),
        "Hello 好, nimm das.2"
    );
}

#[test]
fn the_saved_state_keeps_a_talk_at_its_place_and_a_chart_at_its_time() {
    let mut game = talking();
    game.1.write("root/a.json", seed("level.json"));
    game.1.write("root/b.json", seed("rpe.json"));
    game.run(
        "self.save_id = 'hero' self.talks = { talk }
        self.level, self.chart = trowel.level('a.json'), trowel.chart('b.json')
        talk:next() talk:next() talk:next() assert(talk:choose(1)) talk:update(0.1)
        self.chart:update(0.5)",
    );
    let state = "self.talks[1]:page().shown .. self.talks[1]:get('gold') .. ' ' .. bag.key \
        .. ' ' .. self.chart:beat() .. ' ' .. self.level:version()";
    let before = game.ask(state);
    assert!(before.starts_with("Hell5 4 "), "{before}");
    let saved = game.0.save_state().unwrap().json;

    game.run("talk:next() talk:next() self.chart:update(1)");
    assert_eq!(game.0.load_state(&saved), 1);
    game.run("assert(self.talks[1] == talk and talk.functions.has) talk:update(0)");
    assert_eq!(game.ask(state), before);

    game.run("self.talks, self.level, self.chart = nil");
    assert_eq!(game.0.load_state(&saved), 1);
    game.run("self.talks[1].functions = talk.functions self.talks[1]:update(0)");
    assert_eq!(game.ask(state), before);
}

#[test]
fn a_level_fills_a_tilemap_and_an_edit_sets_only_its_own_cells() {
    let mut game = Game::with(&[("a.json", &seed("level.json"))]);
    game.run("level = trowel.level('a.json') level:tilemap(tilemap, { [10] = 3, [2] = 5, default = 0 }) njin.tile_set(tilemap, 0, 0, 7)");
    let tiles = "table.concat({ njin.tile_get(tilemap, 0, 0), njin.tile_get(tilemap, 4, 2), njin.tile_get(tilemap, 3, 2), level:version(), #level:find(2) }, ' ')";
    assert_eq!(game.ask(tiles), "7 3 0 1 1");
    game.change(
        "a.json",
        &seed("level.json").replace("1, 1, 10", "1, 2, 10"),
    );
    assert_eq!(game.ask(tiles), "7 3 5 2 2");
    game.change("a.json", "{ half written");
    assert_eq!(game.ask(tiles), "7 3 5 2 2");
    assert_eq!(game.ask("level:messages()[1].text .. level:players()[1].x .. level:get(1, 0, 'decoration') .. select(2, level:size())"), "Go083");
}

#[test]
fn a_chart_gives_its_curves_and_each_beat_and_note_once() {
    let game = Game::with(&[("a.json", &seed("rpe.json"))]);
    game.run(
        "song, heard = trowel.chart('a.json'), {}
        function song.on_beat(beat) heard[#heard + 1] = beat end
        function song.on_note(note) heard[#heard + 1] = note.kind .. note.x end
        for _ = 1, 12 do song:update(0.25) end",
    );
    assert_eq!(
        game.ask("table.concat(heard, ' ')"),
        "0 1 hold-100.0 2 3 4 5"
    );
    assert_eq!(
        game.ask("('%.2f %.2f %.1f'):format(song:line('Việt', 0.4).x, song:line(2, 0.4).x, song:line(1).alpha)"),
        "78.93 78.93 0.5"
    );
}

#[test]
fn a_chart_plays_its_song_at_the_info_files_offset_from_a_folder_and_from_a_package() {
    let game = Game::with(&[("keep", "")]);
    let parcel = Parcel::playable().with("info.yml", "offset: 0.25\n");
    for (name, bytes) in &parcel.0 {
        game.1.write(&format!("root/loose/{name}"), bytes);
    }
    game.1.write("root/packed/chart.pez", zip(&parcel.0));
    // The second is how an exported game names a chart that has become a package.
    for (path, sound) in [("loose/chart.json", 1), ("packed/chart.json", 2)] {
        game.run(&format!("song = trowel.chart('{path}') song:play()"));
        assert_eq!(
            game.ask("song.seconds .. ' ' .. song.sound"),
            format!("-0.25 {sound}")
        );
    }
}

#[test]
fn an_mp3_is_heard_at_the_same_chart_time_as_in_the_chart_editor() {
    const RATE: u32 = 44_100;
    /// Where the tone begins in the chart editor and in Phira.
    const FIRST_LOUD_FRAME: f64 = 12_130.0;
    let (output, scratch) = (Capture::new(RATE), Scratch::default());
    let parcel = Parcel::playable().with("s.wav", include_bytes!("../audio/tone.mp3"));
    scratch.write("a.pez", zip(&parcel.0));
    let setup = Setup {
        asset_root: Some(scratch.path("")),
        extension: trowel::bridge::extension(),
        sound: Output::Capture(output.clone()),
        ..Setup::default()
    };
    let game = Game(Stage::new(setup).unwrap(), scratch);
    game.run("song = require('trowel').chart('a.pez') song:play()");
    let started_at: f64 = game.ask("song.seconds").parse().unwrap();
    let frames = output.render(15_000).unwrap();
    let heard = frames.iter().position(|frame| frame[0].abs() > 0.2);
    let heard_at = started_at * f64::from(RATE) + heard.unwrap() as f64;
    assert!((heard_at - FIRST_LOUD_FRAME).abs() < 90.0, "{heard_at}");
}

#[test]
fn a_package_whose_tab_is_open_still_has_its_song() {
    let mut game = Game::with(&[("keep", "")]);
    let parcel = Parcel::playable().with("info.yml", "offset: 0.25\n");
    game.1.write("root/a.pez", zip(&parcel.0));
    let chart = parcel.0.iter().find(|(name, _)| *name == "chart.json");
    let unsaved = String::from_utf8(chart.unwrap().1.clone()).unwrap();
    game.0.set_draft("a.pez", Some(&unsaved));
    game.run("song = trowel.chart('a.pez') song:play()");
    assert_eq!(game.ask("song.seconds .. ' ' .. song.sound"), "-0.25 1");
}

#[test]
fn a_chart_that_top_level_code_plays_goes_on_through_a_reload() {
    let (output, scratch) = (Capture::new(22_050), Scratch::default());
    let song = include_bytes!("../../../assets/samples/script/sounds/coin.wav");
    let parcel = Parcel::playable().with("s.wav", song);
    scratch.write("a.pez", zip(&parcel.0));
    let setup = Setup {
        asset_root: Some(scratch.path("")),
        extension: trowel::bridge::extension(),
        sound: Output::Capture(output.clone()),
        ..Setup::default()
    };
    let code = "song = require('trowel').chart('a.pez') song:play()
        function song.on_beat() heard = 'old' end return {}";
    let mut game = Game(Stage::new(setup).unwrap(), scratch);
    game.0.set_draft("game.lua", Some(code));
    (game.0).set_scene(Scene::clone(Starter::Empty.scene("game.lua").scene()));
    game.run("song:update(0.25)");
    game.change("game.lua", &code.replace("old", "new"));
    assert_eq!(game.ask("song.seconds"), "0.25");
    game.run("song:update(1)");
    assert_eq!(game.ask("heard"), "new");
    let frames = output.render(900).unwrap();
    assert!(frames[600..].iter().any(|frame| frame[0].abs() > 1e-3));
}

#[test]
fn a_mistake_is_an_error_and_nothing_outside_the_root_is_read() {
    let game = Game::with(&[
        ("a.json", &seed("level.json")),
        ("a.mortar", STORY),
        ("b.json", &seed("rpe.json")),
    ]);
    game.1.write("secret.json", seed("level.json"));
    for (code, cause) in [
        ("trowel.level('../secret.json')", "secret.json"),
        ("trowel.chart('a.json')", "another kind of file"),
        ("trowel.dialogue('a.mortar', { start = 'X' })", "X"),
        (
            "trowel.level('a.json'):tilemap(self.entity, {})",
            "no tilemap",
        ),
        ("trowel.chart('b.json'):line('x')", "no such line"),
        ("trowel.chart('b.json'):line(99)", "no such line 99"),
        (
            "trowel.dialogue('a.mortar', { functions = { name = function() error('mine') end } }):page()",
            "mine",
        ),
    ] {
        assert!(
            game.ask(code).starts_with("raised") && game.ask(code).contains(cause),
            "{code}: {}",
            game.ask(code)
        );
    }
    assert_eq!(
        game.ask("trowel.dialogue('a.mortar'):page().text"),
        "Hello , take it."
    );
    assert!(
        game.0
            .log()
            .take()
            .iter()
            .any(|line| line.to_string().contains("calls name, which is not among"))
    );
}

#[test]
fn no_object_of_the_module_hands_a_script_its_userdata() {
    let game = Game::with(&[
        ("a.mortar", STORY),
        ("level.json", &seed("level.json")),
        ("rpe.json", &seed("rpe.json")),
    ]);
    game.run("objects = { trowel.dialogue('a.mortar'), trowel.level('level.json'), trowel.chart('rpe.json') }");
    game.run("for _, object in ipairs(objects) do for key, value in next, object do assert(type(value) ~= 'userdata', key) end end");
    game.run("collectgarbage()");
    assert_eq!(game.ask("objects[2]:version() + objects[3]:version()"), "2");
}
