//! The Script and Game menus.

use crate::commands::{Command, Menu};
use crate::widgets::code_editor::commands::{LineCommand, NavigationCommand};
use crate::widgets::icons::*;

pub static NEW: Command = Command::new("script-new", ICON_CODE.codepoint, &[]);
pub static NEW_SCENE: Command = Command::new("scene-new", ICON_LANDSCAPE.codepoint, &[]);
pub static NEW_3D_SCENE: Command = Command::new("scene-new-3d", ICON_DEPLOYED_CODE.codepoint, &[]);
pub static PLAY: Command = Command::new("script-play", ICON_PLAY_ARROW.codepoint, &["F5"]);
pub static PAUSE: Command = Command::new("script-pause", ICON_PAUSE.codepoint, &["Shift+F5"]);
pub static STEP: Command = Command::new("script-step", ICON_SKIP_NEXT.codepoint, &["F7"]);
pub static RESTART: Command = Command::new("script-restart", ICON_REPLAY.codepoint, &["Ctrl+R"]);
pub static STEP_BACK: Command = Command::new(
    "script-step-back",
    ICON_SKIP_PREVIOUS.codepoint,
    &["Shift+F7"],
);
pub static REPLAY: Command = Command::new(
    "script-replay",
    ICON_FAST_REWIND.codepoint,
    &["Ctrl+Shift+R"],
);
pub static CAPTURE: Command = Command::new("script-capture", ICON_KEYBOARD.codepoint, &["F6"]);
pub static LARGE: Command = Command::new("script-large", ICON_FULLSCREEN.codepoint, &["F4"]);
pub static COLLIDERS: Command = Command::new("script-colliders", ICON_SELECT.codepoint, &[]);
pub static CAMERA: Command = Command::new("script-camera", ICON_VIDEOCAM.codepoint, &[]);
pub static NAVMESH: Command = Command::new("script-navmesh", ICON_POLYLINE.codepoint, &[]);
pub static PATHS: Command = Command::new("script-paths", ICON_ROUTE.codepoint, &[]);
pub static SAVE_STATE: Command = Command::new(
    "script-save-state",
    ICON_BOOKMARK_ADD.codepoint,
    &["Shift+F8"],
);
pub static LOAD_STATE: Command = Command::new("script-load-state", ICON_HISTORY.codepoint, &["F8"]);
pub static COPY_STATE: Command = Command::new("script-copy-state", ICON_DATA_OBJECT.codepoint, &[]);
pub static CLEAR_CONSOLE: Command =
    Command::new("script-clear-console", ICON_DELETE_SWEEP.codepoint, &[]);
pub static BREAKPOINT: Command = Command::new(
    "script-breakpoint",
    ICON_RADIO_BUTTON_CHECKED.codepoint,
    &["F9"],
);
pub static STEP_OVER: Command =
    Command::new("script-step-over", ICON_STEP_OVER.codepoint, &["F10"]);
pub static STEP_INTO: Command =
    Command::new("script-step-into", ICON_STEP_INTO.codepoint, &["F11"]);
pub static STEP_OUT: Command =
    Command::new("script-step-out", ICON_STEP_OUT.codepoint, &["Shift+F11"]);
pub static OPEN_SCENE: Command = Command::new("script-open-scene", ICON_LANDSCAPE.codepoint, &[]);
pub static SAVE_STAGE: Command = Command::new("script-save-stage", ICON_SAVE_AS.codepoint, &[]);
pub static CHOOSE_ROOT: Command =
    Command::new("script-choose-root", ICON_FOLDER_OPEN.codepoint, &[]);
pub static ALLOW_IO: Command = Command::new("script-allow-io", "", &[]);
pub static EXPORT_DEFINITIONS: Command =
    Command::new("script-export-definitions", ICON_FILE_EXPORT.codepoint, &[]);

pub static TRANSPORT: &[&Command] = &[&PLAY, &PAUSE, &STEP, &RESTART];
pub static STEPPING: &[&Command] = &[&STEP_OVER, &STEP_INTO, &STEP_OUT];
pub static VIEW: &[&Command] = &[&COLLIDERS, &CAMERA, &LARGE];

pub static NAVIGATION_OVERLAYS: &[&Command] = &[&NAVMESH, &PATHS];

pub static MENU: Menu = Menu {
    title: "script-menu",
    groups: &[
        NavigationCommand::SECTIONS,
        LineCommand::SECTIONS,
        &[&[&BREAKPOINT], STEPPING, &[&EXPORT_DEFINITIONS]],
    ],
};
pub static GAME_MENU: Menu = Menu {
    title: "script-game-menu",
    groups: &[&[
        TRANSPORT,
        &[&STEP_BACK, &REPLAY, &CAPTURE],
        VIEW,
        NAVIGATION_OVERLAYS,
        &[&SAVE_STATE, &LOAD_STATE, &COPY_STATE, &CLEAR_CONSOLE],
        &[&CHOOSE_ROOT, &ALLOW_IO],
    ]],
};
