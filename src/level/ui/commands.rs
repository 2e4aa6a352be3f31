//! The menus of the level editor.

use super::tools::Tool;
use crate::commands::{Command, Menu};
use crate::level::Transform;
use crate::level::sides::Direction;
use crate::widgets::icons;

pub static NEW: Command = Command::new("level-new", icons::ICON_GRID_VIEW.codepoint, &[]);

pub static SELECT: Command = Command::new(
    "level-tool-select",
    icons::ICON_ARROW_SELECTOR_TOOL.codepoint,
    &["V"],
);
pub static BRUSH: Command = Command::new("level-tool-brush", icons::ICON_BRUSH.codepoint, &["B"]);
pub static ERASER: Command = Command::new(
    "level-tool-eraser",
    icons::ICON_INK_ERASER.codepoint,
    &["E"],
);
pub static RECTANGLE: Command = Command::new(
    "level-tool-rectangle",
    icons::ICON_RECTANGLE.codepoint,
    &["R"],
);
pub static FILL: Command = Command::new(
    "level-tool-fill",
    icons::ICON_FORMAT_COLOR_FILL.codepoint,
    &["G"],
);
pub static PICKER: Command =
    Command::new("level-tool-picker", icons::ICON_COLORIZE.codepoint, &["I"]);
pub static PLAYER: Command = Command::new("level-tool-player", icons::ICON_MOOD.codepoint, &["P"]);

pub static NEXT_TILE: Command = Command::new("level-next-tile", "", &["Period"]);
pub static PREVIOUS_TILE: Command = Command::new("level-previous-tile", "", &["Comma"]);
pub static SWITCH_LAYER: Command =
    Command::new("level-switch-layer", icons::ICON_LAYERS.codepoint, &["D"]);
pub static STACK: Command = Command::new("level-stack", icons::ICON_STACKS.codepoint, &["S"]);

pub static PAINT_HERE: Command = Command::new(
    "level-paint-here",
    icons::ICON_BRUSH.codepoint,
    &["Shift+B"],
);
pub static PICK_HERE: Command = Command::new(
    "level-pick-here",
    icons::ICON_COLORIZE.codepoint,
    &["Shift+I"],
);
pub static ADD_PLAYER: Command = Command::new(
    "level-add-player",
    icons::ICON_ADD_REACTION.codepoint,
    &["Shift+P"],
);
pub static DELETE: Command =
    Command::new("level-delete", icons::ICON_DELETE.codepoint, &["Delete"]);

pub static LEFT: Command = Command::new("level-left", "", &["ArrowLeft"]);
pub static RIGHT: Command = Command::new("level-right", "", &["ArrowRight"]);
pub static UP: Command = Command::new("level-up", "", &["ArrowUp"]);
pub static DOWN: Command = Command::new("level-down", "", &["ArrowDown"]);

pub static GRID: Command = Command::new("level-grid", icons::ICON_GRID_4X4.codepoint, &["Shift+G"]);
pub static WIRING: Command = Command::new(
    "level-wiring",
    icons::ICON_CONVERSION_PATH.codepoint,
    &["W"],
);
pub static ZOOM_IN: Command = Command::new(
    "level-zoom-in",
    icons::ICON_ZOOM_IN.codepoint,
    &["Plus", "Equals"],
);
pub static ZOOM_OUT: Command =
    Command::new("level-zoom-out", icons::ICON_ZOOM_OUT.codepoint, &["Minus"]);
pub static FRAME: Command = Command::new("level-frame", icons::ICON_FIT_SCREEN.codepoint, &["F"]);

pub static WAND: Command = Command::new(
    "level-tool-wand",
    icons::ICON_AUTO_FIX_HIGH.codepoint,
    &["A"],
);
pub static SELECT_ALIKE: Command = Command::new(
    "level-tool-select-alike",
    icons::ICON_SELECT.codepoint,
    &["Shift+A"],
);
pub static SELECT_ISLAND: Command = Command::new(
    "level-tool-select-island",
    icons::ICON_LANDSCAPE.codepoint,
    &["Q"],
);
pub static PATH: Command = Command::new("level-tool-path", icons::ICON_ROUTE.codepoint, &["T"]);
pub static LINE: Command =
    Command::new("level-tool-line", icons::ICON_PEN_SIZE_2.codepoint, &["L"]);
pub static ELLIPSE: Command =
    Command::new("level-tool-ellipse", icons::ICON_CIRCLE.codepoint, &["O"]);
pub static REPLACE: Command = Command::new(
    "level-tool-replace",
    icons::ICON_FIND_REPLACE.codepoint,
    &["H"],
);
pub static WIRE: Command = Command::new("level-tool-wire", icons::ICON_CABLE.codepoint, &["C"]);
pub static MESSAGE: Command = Command::new(
    "level-tool-message",
    icons::ICON_CHAT_BUBBLE.codepoint,
    &["M"],
);
pub static ADD_MESSAGE: Command = Command::new(
    "level-add-message",
    icons::ICON_ADD_COMMENT.codepoint,
    &["Shift+M"],
);
pub static SELECT_ALL: Command = Command::new(
    "level-select-all",
    icons::ICON_SELECT_ALL.codepoint,
    &["Ctrl+A"],
);
pub static DESELECT: Command = Command::new(
    "level-deselect",
    icons::ICON_DESELECT.codepoint,
    &["Ctrl+D"],
);
pub static FLIP_ACROSS: Command = Command::new(
    "level-flip-across",
    icons::ICON_SWAP_HORIZ.codepoint,
    &["X"],
);
pub static FLIP_DOWN: Command =
    Command::new("level-flip-down", icons::ICON_SWAP_VERT.codepoint, &["Y"]);
pub static TURN_CLOCKWISE: Command = Command::new(
    "level-turn-clockwise",
    icons::ICON_ROTATE_RIGHT.codepoint,
    &["Z"],
);
pub static TURN_ANTICLOCKWISE: Command = Command::new(
    "level-turn-anticlockwise",
    icons::ICON_ROTATE_LEFT.codepoint,
    &["Shift+Z"],
);
pub static KEEP_STAMP: Command = Command::new(
    "level-keep-stamp",
    icons::ICON_APPROVAL.codepoint,
    &["Shift+S"],
);
pub static PLAY: Command = Command::new("level-play", icons::ICON_PLAY_ARROW.codepoint, &["Space"]);
pub static PLAY_HERE: Command = Command::new(
    "level-play-here",
    icons::ICON_PLAY_CIRCLE.codepoint,
    &["Shift+Space"],
);
pub static UNDO_MOVE: Command = Command::new(
    "level-undo-move",
    icons::ICON_UNDO.codepoint,
    &["Backspace"],
);
pub static RESTART: Command =
    Command::new("level-restart", icons::ICON_REPLAY.codepoint, &["Home"]);
pub static NEXT_PLAYER: Command = Command::new(
    "level-next-player",
    icons::ICON_SWITCH_ACCOUNT.codepoint,
    &["N"],
);
pub static CONFIRM: Command =
    Command::new("level-confirm", icons::ICON_CHECK.codepoint, &["Enter"]);
pub static SOLVE: Command = Command::new("level-solve", icons::ICON_PSYCHOLOGY.codepoint, &[]);
pub static SHOW_SOLUTION: Command = Command::new(
    "level-show-solution",
    icons::ICON_FOOTPRINT.codepoint,
    &["K"],
);
pub static SOLUTION_STEP: Command = Command::new(
    "level-solution-step",
    icons::ICON_SKIP_NEXT.codepoint,
    &["J"],
);
pub static TILE_IMAGES: Command =
    Command::new("level-tile-images", icons::ICON_IMAGE.codepoint, &[]);
pub static OUR_TILES: Command =
    Command::new("level-our-tiles", icons::ICON_HIDE_IMAGE.codepoint, &[]);

pub static SELECTING_TOOLS: &[&Command] = &[&SELECT, &WAND, &SELECT_ALIKE, &SELECT_ISLAND];
pub static PAINTING_TOOLS: &[&Command] = &[
    &BRUSH, &PATH, &ERASER, &LINE, &RECTANGLE, &ELLIPSE, &FILL, &REPLACE, &PICKER,
];
pub static PLACING_TOOLS: &[&Command] = &[&WIRE, &PLAYER, &MESSAGE];
pub static ON_SELECTION: &[&Command] =
    &[&PAINT_HERE, &PICK_HERE, &ADD_PLAYER, &ADD_MESSAGE, &DELETE];
pub static REORIENTING: &[&Command] = &[
    &FLIP_ACROSS,
    &FLIP_DOWN,
    &TURN_CLOCKWISE,
    &TURN_ANTICLOCKWISE,
];
pub static IN_PLAY: &[&Command] = &[&UNDO_MOVE, &RESTART, &NEXT_PLAYER, &CONFIRM];
pub static VIEW: &[&Command] = &[&GRID, &WIRING, &ZOOM_OUT, &ZOOM_IN, &FRAME];

pub static TOOL_MENU: Menu = Menu {
    title: "level-tool-menu",
    groups: &[&[
        SELECTING_TOOLS,
        PAINTING_TOOLS,
        PLACING_TOOLS,
        &[&PREVIOUS_TILE, &NEXT_TILE, &SWITCH_LAYER, &STACK],
    ]],
};

pub static MENU: Menu = Menu {
    title: "level-menu",
    groups: &[&[
        &[&SELECT_ALL, &DESELECT, &KEEP_STAMP],
        ON_SELECTION,
        REORIENTING,
        VIEW,
        &[&TILE_IMAGES, &OUR_TILES],
    ]],
};

pub static PLAY_MENU: Menu = Menu {
    title: "level-play-menu",
    groups: &[&[
        &[&PLAY, &PLAY_HERE],
        &[&LEFT, &RIGHT, &UP, &DOWN],
        IN_PLAY,
        &[&SOLVE, &SHOW_SOLUTION, &SOLUTION_STEP],
    ]],
};

fn value_for<T>(
    command: &Command,
    table: impl IntoIterator<Item = (&'static Command, T)>,
) -> Option<T> {
    table
        .into_iter()
        .find(|(own, _)| *own == command)
        .map(|(_, value)| value)
}

fn tools() -> impl Iterator<Item = (&'static Command, Tool)> {
    use Tool::*;
    let selecting = SELECTING_TOOLS
        .iter()
        .zip([Select, Wand, SelectAlike, SelectIsland]);
    let painting = PAINTING_TOOLS.iter().zip([
        Brush, Path, Eraser, Line, Rectangle, Ellipse, Fill, Replace, Picker,
    ]);
    selecting
        .chain(painting)
        .chain(PLACING_TOOLS.iter().zip([Wire, Player, Message]))
        .map(|(own, tool)| (*own, tool))
}

pub fn tool_of(command: &Command) -> Option<Tool> {
    value_for(command, tools())
}

pub fn command_of(tool: Tool) -> Option<&'static Command> {
    tools()
        .find(|(_, own)| *own == tool)
        .map(|(command, _)| command)
}

pub fn direction_of(command: &Command) -> Option<Direction> {
    value_for(
        command,
        [&UP, &RIGHT, &DOWN, &LEFT].into_iter().zip(Direction::ALL),
    )
}

pub fn orientation_of(command: &Command) -> Option<Transform> {
    let orientations = [
        Transform::FLIP_ACROSS,
        Transform::FLIP_DOWN,
        Transform::CLOCKWISE,
        Transform::ANTICLOCKWISE,
    ];
    value_for(command, REORIENTING.iter().copied().zip(orientations))
}
