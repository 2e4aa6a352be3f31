//! The editors for njin Lua scripts and their scenes: the code or the scene in the tab, the running
//! game in the preview.

mod game;
pub mod highlight;
mod hints;
pub mod level;
mod points;
mod scene;
mod script;
mod tile_shapes;
mod world;

pub(crate) use self::game::GameCommand;
use self::game::{DefinitionsCommand, RootCommand, StageCommand, StepCommand, StopCommand};
pub use self::scene::SceneEditor;
use self::scene::commands::{
    AddCommand, ArrangeCommand, EntityCommand, HostCommand, NudgeCommand, RenameCommand,
    ToolCommand, ViewCommand,
};
pub use self::script::ScriptEditor;
use self::script::{BreakpointCommand, NameCommand, WatchCommand};
use super::editing::TabContext;
use super::{FORMATS, SCENE};
use crate::commands::Menu;
use crate::widgets::editor::{EditorKind, Host, Request};
use crate::widgets::icons;
use crate::widgets::theme::Hue;

crate::commands! {
    enum NewCommand {
        [
            Script = ("script-new", [], ICON_CODE),
            Scene = ("scene-new", [], ICON_LANDSCAPE),
            Scene3d = ("scene-new-3d", [], ICON_DEPLOYED_CODE),
        ],
    }
}

static SCRIPT_MENU: Menu = Menu {
    title: "script-menu",
    groups: &[
        NameCommand::SECTIONS,
        BreakpointCommand::SECTIONS,
        StopCommand::SECTIONS,
        WatchCommand::SECTIONS,
        StepCommand::SECTIONS,
        DefinitionsCommand::SECTIONS,
    ],
};

static GAME_MENU: Menu = Menu {
    title: "script-game-menu",
    groups: &[
        GameCommand::SECTIONS,
        StageCommand::SECTIONS,
        RootCommand::SECTIONS,
    ],
};

static SCENE_MENU: Menu = Menu {
    title: "scene-menu",
    groups: &[
        AddCommand::SECTIONS,
        RenameCommand::SECTIONS,
        EntityCommand::SECTIONS,
        ArrangeCommand::SECTIONS,
        NudgeCommand::SECTIONS,
        HostCommand::SECTIONS,
        level::SceneLevelCommand::SECTIONS,
    ],
};

static CANVAS_MENU: Menu = Menu {
    title: "scene-canvas-menu",
    groups: &[ToolCommand::SECTIONS, ViewCommand::SECTIONS],
};

macro_rules! samples {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../../assets/samples/script/", $path)))),*]
    };
}

pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "script-kind",
    summary: "script-summary",
    manual_page: "lua.md",
    sample_picture: include_bytes!("../../../assets/welcome/script.png"),
    icon: icons::ICON_CODE.codepoint,
    accent: Hue::Blue,
    new_command: NewCommand::Script.command(),
    new_from_file: None,
    menus: &[&SCRIPT_MENU, &GAME_MENU],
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
    is_in_subfolder: is_in_part_of_game,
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

/// A scene has the menus of a script and two more, and an icon and a page of its own.
pub static SCENE_KIND: EditorKind = EditorKind {
    formats: &[&SCENE],
    manual_page: "scenes.md",
    menus: &[&SCRIPT_MENU, &GAME_MENU, &SCENE_MENU, &CANVAS_MENU],
    icon: icons::ICON_LANDSCAPE.codepoint,
    ..KIND
};

/// Ways to begin a scene. Once it is open, it is of [`SCENE_KIND`].
pub(crate) static NEW_SCENES: [EditorKind; 2] = [
    EditorKind {
        formats: &[&SCENE],
        new_command: NewCommand::Scene.command(),
        blank: include_str!("../../../assets/stages/empty.scene"),
        ..KIND
    },
    EditorKind {
        formats: &[&SCENE],
        new_command: NewCommand::Scene3d.command(),
        blank: include_str!("../../../assets/stages/playground.scene"),
        ..KIND
    },
];

/// Lends a state what it needs of the window, and then opens the files that it has asked for.
fn with_tab<R>(host: &mut Host, use_tab: impl FnOnce(&mut TabContext) -> R) -> R {
    let mut tab = TabContext {
        games: host.shared.get(),
        environment: host.environment,
        waker: host.waker,
        path: host.path,
        files_to_open: Vec::new(),
    };
    let result = use_tab(&mut tab);
    host.requests
        .extend(tab.files_to_open.into_iter().map(Request::Open));
    result
}

/// The engine's games keep their files in `assets`, and name them from the folder above it.
fn is_in_part_of_game(path: &std::path::Path) -> bool {
    let is_in = |name| path.parent().is_some_and(|folder| folder.ends_with(name));
    let is_level = crate::script::level::is_level(path);
    let is_of_game = is_level
        || crate::document::disk::path_has_extension(path, &["lua", "scene"])
        || ["scripts", "maps", "levels"]
            .iter()
            .any(|name| path.ends_with(name));
    is_in("scripts")
        || is_in("assets") && is_of_game
        || is_level && (is_in("maps") || is_in("levels"))
}
