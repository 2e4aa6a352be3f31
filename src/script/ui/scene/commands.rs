//! The Scene menu. Commands that need only the state are run here.

use glam::Vec2;

use crate::commands::CommandState;
use crate::script::editing::SceneState;
use crate::script::editing::scene::Tool;
use crate::stage::world::tilemap::{FLIP_X, FLIP_Y};
use crate::widgets::editor::{Host, Request};

crate::commands! {
    /// Run by the tool bar, which has the menu of presets.
    pub(crate) enum AddCommand {
        [Add = ("scene-add", ["A"], ICON_ADD)],
    }
}

crate::commands! {
    pub(crate) enum EntityCommand {
        [
            Duplicate = ("scene-duplicate", ["Ctrl+D"], ICON_CONTENT_COPY),
            Delete = ("scene-delete", ["Delete"], ICON_DELETE),
            OpenScript = ("scene-open-script", ["O"], ICON_CODE),
        ],
    }
}

crate::commands! {
    pub(crate) enum ToolCommand {
        [Select = ("scene-tool-select", ["V"], ICON_ARROW_SELECTOR_TOOL)],
        [
            Turn = ("scene-tool-turn", ["R"], ICON_3D_ROTATION),
            Scale = ("scene-tool-scale", ["S"], ICON_OPEN_IN_FULL),
        ],
        [
            Paint = ("scene-tool-paint", ["B"], ICON_BRUSH),
            Erase = ("scene-tool-erase", ["E"], ICON_INK_ERASER),
            FlipX = ("scene-flip-x", ["X"], ICON_SWAP_HORIZ),
            FlipY = ("scene-flip-y", ["Y"], ICON_SWAP_VERT),
        ],
    }
}

crate::commands! {
    pub(crate) enum NudgeCommand {
        [
            Left = ("scene-left", ["ArrowLeft"]),
            Right = ("scene-right", ["ArrowRight"]),
            Up = ("scene-up", ["ArrowUp"]),
            Down = ("scene-down", ["ArrowDown"]),
        ],
    }
}

crate::commands! {
    /// Run by the canvas.
    pub(crate) enum ViewCommand {
        [
            Frame = ("scene-frame", ["F"], ICON_FIT_SCREEN),
            Spatial = ("scene-spatial", ["3"], ICON_DEPLOYED_CODE),
        ],
    }
}

impl EntityCommand {
    pub(super) const ALL: &[Self] = &[Self::Duplicate, Self::Delete, Self::OpenScript];

    pub(super) fn state(self, state: &SceneState) -> CommandState {
        let Some(selected) = state.selected() else {
            return CommandState::Disabled;
        };
        match self {
            Self::Duplicate | Self::Delete => CommandState::Enabled,
            Self::OpenScript => CommandState::enabled_if(selected.entity.script.is_some()),
        }
    }

    pub(super) fn run(self, state: &mut SceneState, host: &mut Host) {
        match self {
            Self::Duplicate => state.duplicate_selected(),
            Self::Delete => state.delete_selected(),
            Self::OpenScript => host
                .requests
                .extend(state.selected_script().map(Request::Open)),
        }
    }
}

impl ToolCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        let has_map = || {
            state
                .scene()
                .entities
                .iter()
                .any(|entity| entity.tilemap.is_some())
        };
        let (is_enabled, is_on) = match self {
            Self::Select => (true, state.tool() == Tool::Select),
            Self::Turn => (state.is_spatial(), state.tool() == Tool::Turn),
            Self::Scale => (state.is_spatial(), state.tool() == Tool::Scale),
            Self::Paint => (has_map(), state.tool() == Tool::Paint),
            Self::Erase => (has_map(), state.tool() == Tool::Erase),
            Self::FlipX => (has_map(), state.tile() & FLIP_X != 0),
            Self::FlipY => (has_map(), state.tile() & FLIP_Y != 0),
        };
        if is_enabled {
            CommandState::Toggle(is_on)
        } else {
            CommandState::Disabled
        }
    }

    pub(super) fn run(self, state: &mut SceneState) {
        match self {
            Self::Select => state.choose_tool(Tool::Select),
            Self::Turn => state.choose_tool(Tool::Turn),
            Self::Scale => state.choose_tool(Tool::Scale),
            Self::Paint => state.choose_tool(Tool::Paint),
            Self::Erase => state.choose_tool(Tool::Erase),
            Self::FlipX => state.flip_tile(FLIP_X),
            Self::FlipY => state.flip_tile(FLIP_Y),
        }
    }
}

impl NudgeCommand {
    pub(super) fn run(self, state: &mut SceneState) {
        state.nudge(match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
        });
    }
}

impl ViewCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        match self {
            Self::Frame => CommandState::Enabled,
            Self::Spatial => CommandState::Toggle(state.is_spatial()),
        }
    }
}
