//! Levels and the engine's exports in the window.

use glam::vec2;
use serde_json::json;
use trowel::script::ui::SceneEditor;
use trowel::script::ui::level::LevelViewer;

use super::{Folder, LEVEL, layer, map_with, objects, tiles_of};
use crate::support::{Window, read};

fn with_sign(text: &str) -> String {
    let sign = format!(
        r#"<object id="1" type="sign" x="40" y="16"><properties><property name="text" value="{text}"/></properties><point/></object>"#
    );
    map_with(&(layer("walls", "0,0,0,0,1,1,1,1") + &objects(&sign)))
}

#[test]
fn an_opened_level_shows_its_objects_and_offers_a_scene_that_plays_it() {
    let folder = Folder::with(&with_sign("Mind the gap"));
    let mut window = Window::open(&[&folder.path(LEVEL)]);
    window.settle();
    assert!(window.shows("walls") && !window.shows("Mind the gap"));
    let sign = window
        .editor::<LevelViewer>()
        .position_of(vec2(40.0, 16.0))
        .unwrap();
    window.click_at(sign);
    window.frames(2);
    assert!(window.shows("Mind the gap"));
    window.click("Make Platformer Scene");
    window.wait_until("the scene opens", |window| {
        window.app().editor::<SceneEditor>().is_some()
    });
    window.settle();
    assert!(window.text().contains(r#""level": "assets/one.tmx""#));
    assert!(folder.path("assets/scripts/sign.lua").exists());
    window.run_from_palette("Open Its Level");
    window.settle();
    assert_eq!(window.text(), read(&folder.path(LEVEL)));
}

#[test]
fn saving_a_level_in_another_program_reloads_it_in_the_running_game_with_or_without_its_tab() {
    let folder = Folder::with(&with_sign("first"));
    folder.write("sign.lua", "return { on_update = function(self) if self.said ~= self.text then print(self.text, self.said) self.said = self.text end end }");
    let scene = folder.write_scene(json!({"level": LEVEL, "entities": [{"name": "sign", "template": true, "script": {"path": "sign.lua"}}]}));
    for (files, text) in [
        (vec![scene.clone()], "second"),
        (vec![folder.path(LEVEL), scene], "third"),
    ] {
        let mut window = Window::open(&files.iter().map(|file| &**file).collect::<Vec<_>>());
        let has_said = |window: &mut Window, words: &str| {
            let session = window.editor::<SceneEditor>().session();
            session
                .console
                .iter()
                .any(|line| line.message.starts_with(words))
        };
        let before = if text == "second" { "first" } else { "second" };
        window.wait_until("the sign speaks", |window| has_said(window, before));
        folder.write(LEVEL, with_sign(text));
        window.wait_until("the same sign has its new text", |window| {
            has_said(window, &format!("{text}\t{before}"))
        });
    }
}

#[test]
fn a_damaged_level_opens_with_its_cause_and_follows_the_repair() {
    let folder = Folder::with("<map>\n<layer");
    let mut window = Window::open(&[&folder.path(LEVEL)]);
    window.settle();
    assert!(window.shows("This level does not load. line 2"));
    folder.write(LEVEL, with_sign("a"));
    window.wait_until("the level shows", |window| {
        window.shows("Make Top-Down Scene") && window.shows("walls")
    });
}

#[test]
fn a_scene_and_a_dialogue_are_exported_for_the_engine_from_the_palette() {
    let folder = Folder::with("");
    let scene = folder.write_scene(json!({"entities": [{"transform": {}, "tilemap": {"tileset": "trowel:tiles.png", "rows": ["1 2"]}}]}));
    let dialogue = folder.write("owl.mortar", "let n: Number\nnode Start { text: \"Hoo\" }");
    for (file, command, output) in [
        (scene, "Export as Tiled Map", "out.tmj"),
        (dialogue, "Export as njin Dialog", "out.json"),
    ] {
        let mut window = Window::open(&[&file]);
        window.run_from_palette(command);
        window.enter_path(&folder.path(output));
        window.settle();
        assert_eq!(
            window.shows("which the host must keep: n"),
            output == "out.json"
        );
    }
    let level = folder.load("out.tmj", "").unwrap();
    assert_eq!(
        (tiles_of(&level), level.problems),
        (vec!["0,0=1 1,0=2".to_owned()], vec![])
    );
    assert!(read(&folder.path("out.json")).contains("\"text\": \"Hoo\""));
}

#[test]
fn the_file_tree_of_a_script_in_the_engines_layout_starts_at_the_game() {
    let folder = Folder::with("");
    folder.write("beside_assets.lua", "return {}");
    let mut window = Window::open(&[&folder.write("assets/scripts/hero.lua", "return {}")]);
    window.press("Ctrl+B");
    window.wait_until("the tree shows", |window| window.shows("beside_assets.lua"));
}
