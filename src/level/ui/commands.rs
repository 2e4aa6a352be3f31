//! The Level menu.

use super::tools::Tool;
use crate::commands::{Command, Menu};
use crate::widgets::icons;

pub static NEW: Command = Command::new("level-new", icons::ICON_GRID_VIEW.codepoint, &[]);

pub static SELECT: Command = Command::new("level-tool-select", icons::ICON_ARROW_SELECTOR_TOOL.codepoint, &["V"]);
pub static BRUSH: Command = Command::new("level-tool-brush", icons::ICON_BRUSH.codepoint, &["B"]);
pub static ERASER: Command = Command::new("level-tool-eraser", icons::ICON_INK_ERASER.codepoint, &["E"]);
pub static RECTANGLE: Command = Command::new("level-tool-rectangle", icons::ICON_RECTANGLE.codepoint, &["R"]);
pub static FILL: Command = Command::new("level-tool-fill", icons::ICON_FORMAT_COLOR_FILL.codepoint, &["G"]);
pub static PICKER: Command = Command::new("level-tool-picker", icons::ICON_COLORIZE.codepoint, &["I"]);
pub static PLAYER: Command = Command::new("level-tool-player", icons::ICON_MOOD.codepoint, &["P"]);

pub static NEXT_TILE: Command = Command::new("level-next-tile", "", &["Period"]);
pub static PREVIOUS_TILE: Command = Command::new("level-previous-tile", "", &["Comma"]);
pub static SWITCH_LAYER: Command = Command::new("level-switch-layer", icons::ICON_LAYERS.codepoint, &["D"]);
pub static STACK: Command = Command::new("level-stack", icons::ICON_STACKS.codepoint, &["S"]);

pub static PAINT_HERE: Command = Command::new("level-paint-here", icons::ICON_BRUSH.codepoint, &["Shift+B"]);
pub static PICK_HERE: Command = Command::new("level-pick-here", icons::ICON_COLORIZE.codepoint, &["Shift+I"]);
pub static ADD_PLAYER: Command = Command::new("level-add-player", icons::ICON_ADD_REACTION.codepoint, &["Shift+P"]);
pub static DELETE: Command = Command::new("level-delete", icons::ICON_DELETE.codepoint, &["Delete", "Backspace"]);

pub static LEFT: Command = Command::new("level-left", "", &["ArrowLeft"]);
pub static RIGHT: Command = Command::new("level-right", "", &["ArrowRight"]);
pub static UP: Command = Command::new("level-up", "", &["ArrowUp"]);
pub static DOWN: Command = Command::new("level-down", "", &["ArrowDown"]);

pub static GRID: Command = Command::new("level-grid", icons::ICON_GRID_4X4.codepoint, &["Shift+G"]);
pub static WIRING: Command = Command::new("level-wiring", icons::ICON_CABLE.codepoint, &["W"]);
pub static ZOOM_IN: Command = Command::new("level-zoom-in", icons::ICON_ZOOM_IN.codepoint, &["Plus", "Equals"]);
pub static ZOOM_OUT: Command = Command::new("level-zoom-out", icons::ICON_ZOOM_OUT.codepoint, &["Minus"]);
pub static FRAME: Command = Command::new("level-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);

pub static TOOLS: &[&Command] = &[&SELECT, &BRUSH, &ERASER, &RECTANGLE, &FILL, &PICKER, &PLAYER];
pub static ON_SELECTION: &[&Command] = &[&PAINT_HERE, &PICK_HERE, &ADD_PLAYER, &DELETE];
pub static VIEW: &[&Command] = &[&GRID, &WIRING, &ZOOM_OUT, &ZOOM_IN, &FRAME];

pub static MENU: Menu = Menu {
    title: "level-menu",
    sections: &[
        TOOLS,
        &[&PREVIOUS_TILE, &NEXT_TILE, &SWITCH_LAYER, &STACK],
        ON_SELECTION,
        &[&LEFT, &RIGHT, &UP, &DOWN],
        VIEW,
    ],
};

pub fn tool_of(command: &Command) -> Option<Tool> {
    let tools = [
        (&SELECT, Tool::Select),
        (&BRUSH, Tool::Brush),
        (&ERASER, Tool::Eraser),
        (&RECTANGLE, Tool::Rectangle),
        (&FILL, Tool::Fill),
        (&PICKER, Tool::Picker),
        (&PLAYER, Tool::Player),
    ];
    tools.into_iter().find(|(candidate, _)| *candidate == command).map(|(_, tool)| tool)
}

/// In cells to the right and down.
pub fn step_of(command: &Command) -> Option<(i32, i32)> {
    let steps = [(&LEFT, (-1, 0)), (&RIGHT, (1, 0)), (&UP, (0, -1)), (&DOWN, (0, 1))];
    steps.into_iter().find(|(candidate, _)| *candidate == command).map(|(_, step)| step)
}
