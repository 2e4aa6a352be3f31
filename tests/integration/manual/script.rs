//! The first job of `docs/lua.md`, and the pictures of the pages on scripts and scenes.

use trowel::script::ui::{KIND, SceneEditor, ScriptEditor};

use super::open_sample;
use super::pictures::take_picture;
use crate::support::{Scratch, Window, trowel};

pub fn wait_for_frames(window: &mut Window) {
    let count = |window: &Window| {
        let app = window.app();
        let of_scene = app
            .game_editor::<SceneEditor>()
            .or(app.editor())
            .map(SceneEditor::session);
        of_scene
            .or(app.editor().map(ScriptEditor::session))
            .unwrap()
            .frame_count()
    };
    window.wait_until("the game has run for a second", |window| count(window) > 60);
}

#[test]
fn the_samples_can_be_pictured() {
    for (name, file) in [("lua", "scripts/runner.lua"), ("3d", "garden.scene")] {
        let scratch = Scratch::default();
        let mut window = open_sample(&scratch, &KIND, file);
        wait_for_frames(&mut window);
        take_picture(&mut window, name);
    }
}

#[test]
fn a_tiled_map_can_be_pictured() {
    let scratch = Scratch::default();
    for (name, bytes) in KIND.sample {
        scratch.write(&format!("sample/{name}"), bytes);
    }
    let scene = scratch.path("sample/cellar.scene");
    let map = scratch.path("sample/cellar.tmj");
    assert_eq!(trowel(&[&"convert", &scene, &map]).code, 0);
    take_picture(&mut Window::open(&[&map]), "njin-levels");
}
