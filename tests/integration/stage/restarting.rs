//! The changes that only a restart can apply, and where a game starts.

use std::time::{Duration, Instant};

use serde_json::json;
use trowel::audio::{Capture, Output};
use trowel::stage::{Setup, Stage};

use super::keeping::Module;
use super::reloading::with_files;
use super::{Game, SCRIPT, class};
use crate::support::{Scratch, trowel};

const COIN: &[u8] = include_bytes!("../../../assets/samples/script/sounds/coin.wav");
const GARDENER: &[u8] = include_bytes!("../../../assets/samples/script/models/gardener.glb");

fn reasons(game: &Game) -> String {
    let reasons = game.0.inspect(None).restart_reasons.into_iter();
    reasons.map(|reason| reason.message + "\n").collect()
}

#[test]
fn an_edit_of_what_on_start_ran_asks_for_a_restart_until_it_is_taken_back() {
    let body = "local function fill(self) self.hp = 3 end
        function M:on_start() fill(self) end
        function M:on_update() self.n = 1 end";
    let mut game = Game::new(body);
    game.frames(1);
    assert!(game.reload(&format!("\n\n{}", body.replace("n = 1", "n = 2"))));
    assert_eq!(reasons(&game), "");
    assert!(game.reload(&body.replace("hp = 3", "hp = 4")));
    assert!(reasons(&game).starts_with("`fill` ran before"));
    let place = game.0.inspect(None).restart_reasons.remove(0).place;
    assert_eq!(place.unwrap().to_string(), "game.lua:1");
    assert!(game.reload(body));
    assert_eq!(reasons(&game), "");
}

#[test]
fn a_tuned_value_asks_for_a_restart_only_if_on_start_read_it() {
    let class = "function M:on_start() self.hp = m.lives end
        function M:on_update() self.v = m.speed end";
    let mut module = Module::with_class("return { lives = 3, speed = 10 }", class);
    assert_eq!(reasons(&module.edit("10", "11").game), "");
    assert!(reasons(&module.edit("3", "4").game).starts_with("`lives` was read"));
    assert_eq!(reasons(&module.edit("4", "3").game), "");
}

#[test]
fn a_coroutine_in_old_code_asks_for_a_restart_until_it_ends() {
    let mut module = Module::new("return { walk = function() coroutine.yield(1) return 2 end }");
    module.play("walking = coroutine.wrap(m.walk) walking()");
    assert!(reasons(&module.edit("2", "3").game).contains("coroutine"));
    module.play("walking()").game.frames(61);
    assert_eq!(reasons(&module.game), "");
}

#[test]
fn an_edit_of_a_list_that_the_game_has_shortened_is_refused_and_said() {
    let mut module = Module::new("return { waves = { 1, 2, 3 } }");
    module.play("table.remove(m.waves, 1)").edit("2", "20");
    module.gives("m.waves", "{2, 3}");
    assert!(reasons(&module.game).contains("the list `waves` of mod.lua"));
}

#[test]
fn a_sound_or_model_that_top_level_code_missed_arrives_without_a_restart() {
    let body = "local sound, model = njin.sound_load('a.wav'), njin.model_load('a.glb')
        function M:has() return sound ~= 0, model ~= nil and model ~= 0 end";
    let (scratch, mut game) = with_files(&[], body);
    assert_eq!(game.ask("self:has()"), "false, false");
    for (name, bytes, has) in [
        ("a.wav", COIN, "true, false"),
        ("a.glb", GARDENER, "true, true"),
    ] {
        scratch.write(name, bytes);
        assert!(game.0.is_behind(name) && game.0.reload(name));
        assert_eq!((&*game.ask("self:has()"), &*reasons(&game)), (has, ""));
    }
}

#[test]
fn a_file_that_on_start_missed_can_be_replayed_unasked_only_in_an_untouched_game() {
    let body = "function M:on_start() self.sound = njin.sound_load('a.wav') end";
    let (scratch, mut game) = with_files(&[], body);
    game.frames(1);
    scratch.write("a.wav", COIN);
    game.0.reload("a.wav");
    let is_safe = |game: &Game| game.0.inspect(None).restart_reasons[0].is_safe_to_replay;
    assert!(reasons(&game).starts_with("a.wav is there now") && is_safe(&game));
    game.run("self.score = 5");
    assert!(!is_safe(&game));
}

#[test]
fn a_held_sound_is_silent_and_then_goes_on_from_the_games_clock() {
    let (output, scratch) = (Capture::new(22_050), Scratch::default());
    scratch.write("a.wav", COIN);
    let setup = Setup {
        asset_root: Some(scratch.path("")),
        sound: Output::Capture(output.clone()),
        ..Setup::default()
    };
    let mut game = Game::with(setup, "njin.sound_play(njin.sound_load('a.wav'))");
    let is_heard = |game: &Game, is_held: bool, samples: usize| {
        game.0.probe().hold_sounds(is_held);
        let frames = output.render(samples).unwrap();
        frames[500..].iter().any(|frame| frame[0].abs() > 1e-3)
    };
    assert!(is_heard(&game, false, 700));
    assert!(!is_heard(&game, true, 44_100));
    assert!(is_heard(&game, false, 700), "the pause has not used it up");
    assert!(!is_heard(&game, true, 700));
    game.frames(120);
    assert!(!is_heard(&game, false, 700), "the game has passed its end");
}

/// Four seconds at 8 kHz whose level rises evenly, so that the level tells the position.
pub fn rising_song() -> Vec<u8> {
    let mut wav = b"RIFF".to_vec();
    wav.extend(64_036_u32.to_le_bytes());
    wav.extend(b"WAVEfmt ");
    // One channel of plain 16-bit samples.
    for field in [16_u32, 0x1_0001, 8000, 16_000, 0x10_0002] {
        wav.extend(field.to_le_bytes());
    }
    wav.extend(b"data");
    wav.extend(64_000_u32.to_le_bytes());
    wav.extend((0..32_000_i16).flat_map(i16::to_le_bytes));
    wav
}

#[test]
fn a_song_stays_with_the_games_clock_after_a_slow_frame_and_at_another_speed() {
    let (output, scratch) = (Capture::new(8000), Scratch::default());
    scratch.write("a.wav", rising_song());
    let setup = Setup {
        asset_root: Some(scratch.path("")),
        sound: Output::Capture(output.clone()),
        ..Setup::default()
    };
    let mut game = Game::with(setup, "njin.sound_play(njin.sound_load('a.wav'))");
    let began = Instant::now();
    let level_a_second_later = || output.render(8000).unwrap()[7999][0];
    let level_per_second = level_a_second_later();
    let assert_reaches = |seconds: f32| {
        let position = level_a_second_later() / level_per_second;
        assert!((position - seconds).abs() < 0.05, "{position}");
    };

    // The game has made only half of the second that has been heard.
    game.frames(30);
    game.0
        .probe()
        .pace_sounds(1.0, began + Duration::from_secs(1));
    assert_reaches(1.5);

    game.frames(60);
    game.0
        .probe()
        .pace_sounds(0.5, began + Duration::from_secs(2));
    assert_reaches(2.0);

    // A difference of one frame is left alone.
    game.frames(24);
    game.0
        .probe()
        .pace_sounds(0.5, began + Duration::from_millis(2830));
    assert_reaches(2.5);
}

fn two_scenes() -> serde_json::Value {
    json!({"trowel_scene": 1, "scenes": ["menu", "cave"], "entities": [
        {"scene": "menu", "script": {"path": SCRIPT, "fields": {"name": "title"}}},
        {"scene": "cave", "script": {"path": SCRIPT, "fields": {"name": "bat"}}},
    ]})
}

#[test]
fn a_game_starts_in_any_of_its_scenes_and_nothing_of_the_first_runs() {
    let code = class("function M:on_start() print(self.name) end");
    let mut stage = Stage::new(Setup::default()).unwrap();
    stage.set_draft(SCRIPT, Some(&code));
    stage.start_in("cave");
    stage.set_scene(serde_json::from_value(two_scenes()).unwrap());
    assert_eq!(Game(stage).frames(1), ["bat"]);

    let scratch = Scratch::default();
    scratch.write(SCRIPT, code);
    let scene = scratch.write("a.scene", two_scenes().to_string());
    let run = |name: &str| trowel(&[&"run", &scene, &"--frames", &"1", &"--start-in", &name]);
    assert!(run("cave").stdout.ends_with("  bat\n"));
    let refused = run("cav");
    assert!(refused.code == 2 && refused.stderr.contains("menu, cave"));
}
