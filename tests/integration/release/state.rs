//! The small files of the state folder.

use std::path::{Path, PathBuf};

use egui_kittest::kittest::Queryable;
use serde_json::Value;
use trowel::script::model::Starter;
use trowel::script::playback::setting::{Choice, Preferences};

use super::{GAME_FOLDER, assert_same, copy_folder, releases};
use crate::support::{Scratch, Window, read};

/// Copies the release's documents to `game`, and one file of its state folder, pointed at them, to
/// `state`.
fn install(release: &Path, name: &str, scratch: &Scratch) -> PathBuf {
    let game = copy_folder(&release.join("documents"), scratch, "game");
    let game = game.to_str().unwrap().replace('\\', "/");
    scratch.write(
        &format!("state/{name}"),
        read(&release.join("state").join(name)).replace(GAME_FOLDER, &game),
    )
}

fn json_in(path: &Path) -> Value {
    read(path).parse().unwrap()
}

#[test]
fn settings_take_effect_and_outlast_a_change_to_one_of_them() {
    for release in releases() {
        let scratch = Scratch::default();
        let file = install(&release, "settings.json", &scratch);
        // The language is one for the whole process, which the other tests share.
        let mut released = json_in(&file);
        released["language"] = "en".into();
        scratch.write("state/settings.json", released.to_string());

        let mut window = Window::with_state_in(&scratch.path("state"), &[]);
        assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
        assert!((window.harness.ctx.zoom_factor() - 1.2).abs() < 1e-6);
        window.press("Ctrl+Plus");
        window.wait_until("the settings are written", |_| {
            json_in(&file)["scale_steps"] == 3
        });
        for key in ["theme", "language", "sound", "shortcuts"] {
            assert_same(&json_in(&file)[key], &released[key], key);
        }
    }
}

#[test]
fn the_session_brings_back_tabs_splits_panels_and_recent_files() {
    for release in releases() {
        let scratch = Scratch::default();
        let file = install(&release, "session.json", &scratch);
        let released = json_in(&file);
        let mut window = Window::with_state_in(&scratch.path("state"), &[]);
        assert!(window.text().contains("levelname"));
        let [story, compiled, level] = [
            "story.mortar tab",
            "compiled.mortared tab",
            "level.json tab",
        ]
        .map(|tab| window.node(tab).rect());
        assert!(
            story.left() < compiled.left()
                && compiled.left() < level.left()
                && story.top() == level.top()
        );
        assert!(window.harness.query_by_label("Inspector").is_none());
        assert!(window.harness.query_by_label("Hide Panel").is_none());

        window.press("Ctrl+B");
        window.wait_until("the session is written", |_| {
            json_in(&file)["editor_layouts"]["layouts"]["smilie"]["files"] == true
        });
        let tree_width = window.node("story.mortar tab").rect().left() - story.left();
        assert!((tree_width - 250.0).abs() <= 2.0, "{tree_width}");
        let session = json_in(&file);
        let spelt_alike = |value: &Value| {
            value
                .to_string()
                .replace("\\\\", "/")
                .parse::<Value>()
                .unwrap()
        };
        for key in ["folder", "layout", "active_file", "recent_projects"] {
            assert_same(&spelt_alike(&session[key]), &released[key], key);
        }
        // The files of the tabs have joined them.
        let recent = spelt_alike(&session["recent_files"]);
        let mut earlier = released["recent_files"].as_array().unwrap().iter();
        assert!(
            earlier.all(|file| recent.as_array().unwrap().contains(file)),
            "{recent}"
        );
    }
}

#[test]
fn each_script_keeps_its_root_its_stage_and_its_leave_to_use_io() {
    let in_game = |name: &str| PathBuf::from(format!("{GAME_FOLDER}/{name}"));
    for release in releases() {
        let preferences = Preferences::read(&release.join("state"));
        assert_eq!(
            preferences.roots,
            [(in_game("assets"), GAME_FOLDER.into())].into()
        );
        assert_eq!(preferences.roots_with_io, [GAME_FOLDER.into()].into());
        assert_eq!(preferences.stages[&in_game("fitting.lua")], Choice::Fitting);
        assert_eq!(
            preferences.stages[&in_game("mover.lua")],
            Choice::Scene("yard.scene".into())
        );
        let starters = [
            Starter::Platformer,
            Starter::TopDown,
            Starter::Spatial,
            Starter::Playground,
            Starter::Empty,
        ];
        for (index, starter) in starters.into_iter().enumerate() {
            assert_eq!(
                preferences.stages[&in_game(&format!("starter-{index}.lua"))],
                Choice::Starter(starter)
            );
        }
    }
}

#[test]
fn a_chart_sounds_as_the_user_left_it() {
    for release in releases() {
        let scratch = Scratch::default();
        let file = install(&release, "sound.json", &scratch);
        let mut window =
            Window::with_state_in(&scratch.path("state"), &[&scratch.path("game/package.pez")]);
        window.click("Speed and Volume…");
        assert!(
            ["40%", "90%", "15%"]
                .iter()
                .all(|volume| window.shows(volume))
        );
        window.click("Show Spectrogram");
        window.wait_until("the spectrogram is off", |_| {
            json_in(&file)["shows_spectrogram"] == false
        });
        assert_eq!(json_in(&file)["is_scrub_audible"], false);
    }
}

#[test]
fn a_level_looks_for_its_tiles_in_the_folder_that_the_user_chose() {
    for release in releases() {
        let scratch = Scratch::default();
        install(&release, "level-tiles.json", &scratch);
        let mut window =
            Window::with_state_in(&scratch.path("state"), &[&scratch.path("game/level.json")]);
        window.wait_until("the folder is read", |window| {
            window.shows("game/tiles has no pictures")
        });
    }
}
