//! Timers, tweens, scenes and sound.

use serde_json::json;
use trowel::audio::{Capture, Output};
use trowel::stage::Setup;

use super::Game;

#[test]
fn timers_fire_in_order_once_a_frame_and_carry_their_overshoot() {
    let mut game = Game::new("");
    game.run("njin.every(0.025, function() print('a') end, 3) njin.after(0.1, function() print('b') njin.after(0, function() print('c') end) end)");
    game.run("njin.cancel(njin.after(0, print)) njin.tween_cancel(1) njin.after(0, nil) njin.entity_destroy(0)");
    let fired: Vec<String> = (0..8).map(|_| game.frames(1).concat()).collect();
    assert_eq!(fired, ["", "a", "a", "", "a", "b", "c", ""]);
    assert_eq!(game.ask("njin.every(1, print, 0)"), "0");
    game.run("n = 0 njin.every(0.001, function() n = n + 1 error('again') end, 3.0)");
    assert!(
        game.advice()
            .contains("njin.every: njin ignores argument 3")
    );
    let log = game.frames(9);
    assert!(log.len() == 1 && log[0].starts_with("script (njin.every: ") && game.ask("n") == "9");
}

#[test]
fn tweens_ease_replace_one_another_and_end_exactly() {
    let mut game = Game::of(json!([{"transform": {}}, {"transform": {}}]));
    game.run(
        "njin.tween_move(0, vec2(9, 9), 1) njin.tween_move(0, vec2(100, 0), 1) njin.tween_scale(0, 3, 1, 'linear')",
    );
    game.run("njin.tween_rotate(0, 720, 1, 'in_quad') njin.tween_value(1, 2, 0.5, function(v) last = v end, 'out_back') id = njin.tween_scale(1, 3, 1, 'linear')");
    game.frames(30);
    assert_eq!(
        game.ask("njin.position(0), njin.scale(0), njin.rotation(0), last"),
        "vec2(75, 0), 2, 180, 2"
    );
    game.run("njin.tween_cancel(id) njin.cancel(2)");
    game.frames(40);
    assert_eq!(
        game.ask("njin.position(0), njin.scale(0), njin.scale(1), njin.tween_move(9, vec2(), 1)"),
        "vec2(100, 0), 3, 2, 0"
    );
    assert_eq!(game.messages(), ["njin.tween_move: 9 is not an entity"]);
}

#[test]
fn a_scene_switch_ends_what_the_scene_owns_and_a_fade_takes_its_time() {
    let entities = json!([{"name": "kept"}, {"name": "hero", "scene": "a", "script": {"path": super::SCRIPT}}, {"name": "boss", "scene": "b"}]);
    let scene = json!({"scenes": ["a", "b"], "globals": {"boss": {"$entity": "boss"}}, "entities": entities});
    let mut game = Game::in_scene(scene, "function M:on_destroy() print('gone') end");
    game.run("made, camera = njin.entity_create(), njin.camera_spawn() njin.after(0.1, function() print('late') end)");
    assert_eq!(
        game.ask("njin.scene_set('c'), njin.scene_set('b'), boss"),
        "false, true, nil"
    );
    assert_eq!(game.frames(20), ["gone", "scene: a -> b"]);
    assert_eq!(
        game.ask("njin.entity_valid(0), njin.entity_valid(made), njin.entity_valid(camera), njin.entity_valid(boss)"),
        "true, false, true, true"
    );
    game.run("njin.set_time_scale(0) njin.scene_fade('a')");
    assert!(game.frames(20).is_empty() && game.0.drawing(Default::default()).darkness > 0.9);
    assert_eq!(game.frames(1), ["scene: b -> a"]);
    game.frames(22);
    assert_eq!(game.0.drawing(Default::default()).darkness, 0.0);
}

#[test]
fn sounds_overlap_stop_fade_with_distance_and_pan() {
    let output = Capture::new(22_050);
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples/script");
    let game = Game::with(
        Setup {
            asset_root: Some(root.into()),
            sound: Output::Capture(output.clone()),
            ..Setup::default()
        },
        "",
    );
    assert_eq!(game.ask("njin.sound_load('sounds/coin.wav'), njin.sound_load('sounds/coin.wav'), njin.sound_load('no.wav'), njin.sound_load('meadow.scene')"), "1, 2, 0, 0");
    assert_eq!(game.messages().len(), 2);
    let heard = |code: &str| {
        game.run(code);
        let frames = output.render(6000).unwrap();
        [0, 1].map(|side| {
            frames[500..]
                .iter()
                .fold(0.0f32, |most, frame| most.max(frame[side].abs()))
        })
    };
    let [full, _] = heard("njin.sound_play(1) njin.sound_play(99)");
    let relative = |code: &str| heard(code).map(|level| (level / full * 10.0).round() / 10.0);
    assert_eq!(relative("njin.sound_play(1) njin.sound_play(1)"), [2.0; 2]);
    assert_eq!(
        relative("njin.sound_play(1) njin.sound_play(1) njin.sound_play(2) njin.sound_stop(1)"),
        [1.0; 2]
    );
    assert_eq!(relative("njin.sound_play_at(1, vec2(640, 1060))"), [0.5; 2]);
    assert_eq!(relative("njin.sound_play_at(1, vec2(640, 2000))"), [0.0; 2]);
    assert!(matches!(
        relative("njin.sound_play_at(1, vec2(0, 360))"),
        [0.3..2.0, 0.0]
    ));
    assert_eq!(
        relative("njin.set_position3d(0, vec3(0, 0, -5)) njin.sound_play3d(1, 0)"),
        [0.2; 2]
    );
}

#[test]
fn a_3d_sound_is_heard_from_the_camera_and_follows_its_entity() {
    let output = Capture::new(22_050);
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples/script");
    let mut game = Game::with(
        Setup {
            asset_root: Some(root.into()),
            sound: Output::Capture(output.clone()),
            ..Setup::default()
        },
        "function M:on_render() njin.begin_3d{position = {100, 0, 0}, target = {100, 0, 1}} njin.end_3d() end",
    );
    let mut sides_after = |code: &str| {
        game.run(code);
        game.frames(1);
        output.render(900).unwrap()[600..]
            .iter()
            .fold([false; 2], |heard, frame| {
                [0, 1].map(|side| heard[side] || frame[side].abs() > 1e-3)
            })
    };
    assert_eq!(
        sides_after("njin.sound_play3d(njin.sound_load('sounds/coin.wav'), vec3(200, 0, 0))"),
        [false; 2]
    );
    assert_eq!(
        sides_after("njin.set_position3d(0, vec3(102, 0, 0)) njin.sound_play3d(1, 0)"),
        [true, false]
    );
    assert_eq!(
        sides_after("njin.set_position3d(0, vec3(98, 0, 0))"),
        [false, true]
    );
    assert_eq!(
        sides_after("njin.set_position3d(0, vec3(50, 0, 0))"),
        [false; 2]
    );
}
