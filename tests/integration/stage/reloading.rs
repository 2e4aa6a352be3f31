//! What reloads here and not in njin.

use trowel::stage::{FaultKind, Setup};

use super::Game;
use crate::support::Scratch;

pub(super) fn with_files(files: &[(&str, &str)], body: &str) -> (Scratch, Game) {
    let scratch = Scratch::default();
    for (name, text) in files.iter() {
        scratch.write(name, text);
    }
    let game = Game::with(
        Setup {
            asset_root: Some(scratch.path("")),
            ..Setup::default()
        },
        body,
    );
    (scratch, game)
}

#[test]
fn a_changed_module_reaches_all_that_required_it_and_a_broken_one_changes_nothing() {
    let files = [
        ("speed.lua", "return function() return 1 end"),
        (
            "ai.lua",
            "local speed = require 'speed' return { think = function() return speed() end }",
        ),
        ("other.lua", "print('other')"),
    ];
    let (_scratch, mut game) = with_files(
        &files,
        "local ai = require 'ai' require 'other' function M:on_start() self.ai = ai end function M:on_update() print(ai.think(), self.ai.think()) end",
    );
    assert_eq!(game.frames(1), ["other", "1 1"]);
    for speed in [2, 3] {
        assert!(game.change(
            "speed.lua",
            &format!("return function() return {speed} end")
        ));
        assert_eq!(game.frames(1)[3..], [format!("{speed} {speed}")]);
    }
    for (code, kind) in [
        ("\nreturn +", FaultKind::Syntax),
        ("\nerror('no')", FaultKind::Runtime),
    ] {
        assert!(!game.change("speed.lua", code));
        let fault = game.lines().remove(0).fault.unwrap();
        assert_eq!(
            (fault.kind, fault.stack[0].to_string(), game.frames(1)),
            (kind, "speed.lua:2".into(), vec!["3 3".into()])
        );
    }
}

#[test]
fn top_level_timers_do_not_pile_up() {
    let body = "require 'beat' njin.every(0.5, function() print('class') end)";
    let beat = "njin.every(0.5, function() print('module') end)";
    let (_scratch, mut game) = with_files(&[("beat.lua", beat)], body);
    for _ in 0..3 {
        assert!(
            game.reload(body)
                && game.change("beat.lua", beat)
                && !game.reload(&format!("{body} error()"))
        );
    }
    game.messages();
    assert_eq!(game.frames(31), ["module", "class"]);
}

#[test]
fn a_class_that_lacked_a_module_starts_when_that_appears() {
    let (scratch, mut game) = with_files(
        &[],
        "require 'late' function M:on_start() print('started') end",
    );
    assert!(
        game.frames(1)[0].contains("module 'late' not found") && !game.0.is_behind("unused.lua")
    );
    scratch.write("late.lua", "");
    assert!(game.0.is_behind("late.lua") && game.0.reload("late.lua"));
    assert_eq!(game.frames(1).last().unwrap(), "started");
    assert!(!game.0.is_behind("late.lua"));
}

#[test]
fn a_picture_takes_the_place_of_its_placeholder_and_then_of_its_earlier_self() {
    let scratch = Scratch::default();
    let scene = serde_json::from_str(
        r#"{"entities": [{"transform": {}, "sprite": {"texture": "./a.png"}}]}"#,
    )
    .unwrap();
    let mut game = Game::staged(
        Setup {
            asset_root: Some(scratch.path("")),
            ..Setup::default()
        },
        scene,
        "",
    );
    let width = |game: &Game| game.0.drawing(Default::default()).quads[0].corners[1].x * 2.0;
    assert_eq!(width(&game), 16.0);
    for side in [4, 6] {
        image::RgbaImage::new(side, side)
            .save(scratch.path("a.png"))
            .unwrap();
        game.0.reload("a.png");
        assert_eq!(width(&game), side as f32);
    }
    scratch.write("a.png", "half written");
    game.0.reload("a.png");
    assert_eq!(width(&game), 6.0);
}
