//! The editors for njin Lua scripts and their scenes: the code or the scene in the tab, the running
//! game in the preview.

mod code;
pub mod commands;
mod console;
mod errands;
mod game;
pub mod highlight;
mod inspector;
mod keys;
mod scene;
mod stage_section;
mod viewport;

pub use self::code::ScriptEditor;
pub use self::scene::SceneEditor;
use super::{FORMATS, SCENE};
use crate::widgets::editor::EditorKind;
use crate::widgets::icons;
use crate::widgets::theme::Hue;

macro_rules! samples {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../../assets/samples/script/", $path)))),*]
    };
}

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "script-kind",
    summary: "script-summary",
    icon: icons::ICON_CODE.codepoint,
    accent: Hue::Blue,
    new_command: &commands::NEW,
    new_from_file: None,
    menus: &[
        &commands::MENU,
        &commands::GAME_MENU,
        &scene::commands::MENU,
    ],
    blank: include_str!("../../../assets/samples/script/blank.lua"),
    sample: samples![
        "scripts/runner.lua",
        "scripts/coin.lua",
        "scripts/meadow_hud.lua",
        "scripts/explorer.lua",
        "scripts/slime.lua",
        "scripts/torch.lua",
        "scripts/cellar_menu.lua",
        "scripts/sounds.lua",
        "scripts/gardener.lua",
        "garden.scene",
        "models/gardener.glb",
        "meadow.scene",
        "cellar.scene",
        "fireflies.lua",
        "art/hero.png",
        "art/tiles.png",
        "sounds/jump.wav",
        "sounds/coin.wav",
        "sounds/hurt.wav",
        "lang/en.json",
        "lang/vi.json",
    ],
    side_fraction: 0.36,
    is_in_subfolder: |file| {
        file.parent()
            .is_some_and(|folder| folder.ends_with("scripts"))
    },
    create: |document| match document.into_typed() {
        Ok(script) => Box::new(ScriptEditor::new(script)),
        Err(other) => Box::new(SceneEditor::new(
            other
                .into_typed()
                .ok()
                .expect("the shell gives us a script or a scene"),
        )),
    },
};

/// Ways to begin a scene. Once it is open, it is of [`KIND`].
pub static NEW_SCENES: [EditorKind; 2] = [
    EditorKind {
        formats: &[&SCENE],
        new_command: &commands::NEW_SCENE,
        blank: include_str!("../../../assets/stages/empty.scene"),
        ..KIND
    },
    EditorKind {
        formats: &[&SCENE],
        new_command: &commands::NEW_3D_SCENE,
        blank: include_str!("../../../assets/stages/playground.scene"),
        ..KIND
    },
];
