//! The Scene menu.

use crate::commands::{Command, Menu};
use crate::script::ui::commands::{OPEN_SCENE, SAVE_STAGE};
use crate::widgets::icons::*;

pub static SELECT: Command = Command::new(
    "scene-tool-select",
    ICON_ARROW_SELECTOR_TOOL.codepoint,
    &["V"],
);
pub static TURN: Command = Command::new("scene-tool-turn", ICON_3D_ROTATION.codepoint, &["R"]);
pub static SCALE: Command = Command::new("scene-tool-scale", ICON_OPEN_IN_FULL.codepoint, &["S"]);
pub static SPATIAL: Command = Command::new("scene-spatial", ICON_DEPLOYED_CODE.codepoint, &["3"]);
pub static PAINT: Command = Command::new("scene-tool-paint", ICON_BRUSH.codepoint, &["B"]);
pub static ERASE: Command = Command::new("scene-tool-erase", ICON_INK_ERASER.codepoint, &["E"]);
pub static FLIP_X: Command = Command::new("scene-flip-x", ICON_SWAP_HORIZ.codepoint, &["X"]);
pub static FLIP_Y: Command = Command::new("scene-flip-y", ICON_SWAP_VERT.codepoint, &["Y"]);
pub static ADD: Command = Command::new("scene-add", ICON_ADD.codepoint, &["A"]);
pub static DUPLICATE: Command =
    Command::new("scene-duplicate", ICON_CONTENT_COPY.codepoint, &["Ctrl+D"]);
pub static DELETE: Command = Command::new("scene-delete", ICON_DELETE.codepoint, &["Delete"]);
pub static OPEN_SCRIPT: Command = Command::new("scene-open-script", ICON_CODE.codepoint, &["O"]);
pub static FRAME: Command = Command::new("scene-frame", ICON_FIT_SCREEN.codepoint, &["F"]);
pub static LEFT: Command = Command::new("scene-left", "", &["ArrowLeft"]);
pub static RIGHT: Command = Command::new("scene-right", "", &["ArrowRight"]);
pub static UP: Command = Command::new("scene-up", "", &["ArrowUp"]);
pub static DOWN: Command = Command::new("scene-down", "", &["ArrowDown"]);
/// Only asks for a path.
pub static BROWSE: Command = Command::new("scene-browse", ICON_FOLDER_OPEN.codepoint, &[]);

pub static TILING: &[&Command] = &[&PAINT, &ERASE, &FLIP_X, &FLIP_Y];
pub static SHAPING: &[&Command] = &[&TURN, &SCALE];
pub static ON_ENTITY: &[&Command] = &[&DUPLICATE, &DELETE, &OPEN_SCRIPT];
pub static NUDGES: &[&Command] = &[&LEFT, &RIGHT, &UP, &DOWN];

pub static MENU: Menu = Menu {
    title: "scene-menu",
    groups: &[&[
        &[&OPEN_SCENE, &SAVE_STAGE],
        &[&ADD],
        ON_ENTITY,
        &[&SELECT],
        SHAPING,
        TILING,
        NUDGES,
        &[&FRAME, &SPATIAL],
    ]],
};
