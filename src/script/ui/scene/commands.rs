//! The Scene menu. Commands that need only the state are run here.

use egui::Ui;
use glam::Vec2;

use crate::commands::{Command, CommandState};
use crate::document::operation::Operable;
use crate::script::editing::SceneState;
use crate::script::editing::scene::{EditedScene, Tool};
use crate::stage::world::tilemap::{FLIP_X, FLIP_Y};
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Host, Request, Wanted};

crate::commands! {
    /// Run by the tool bar, which has the menu of presets.
    pub(crate) enum AddCommand {
        [Add = ("scene-add", ["A"], ICON_ADD)],
    }
}

crate::commands! {
    /// Run by the list of entities.
    pub(crate) enum RenameCommand {
        [Rename = ("scene-rename", ["N"], ICON_DRIVE_FILE_RENAME_OUTLINE)],
    }
}

crate::commands! {
    pub(crate) enum EntityCommand {
        [
            Duplicate = ("scene-duplicate", ["Ctrl+D"], ICON_CONTENT_COPY),
            Delete = ("scene-delete", ["Delete", "Backspace"], ICON_DELETE),
            OpenScript = ("scene-open-script", ["O"], ICON_CODE),
            NewScript = ("scene-new-script", ["Shift+O"], ICON_NOTE_ADD),
        ],
    }
}

crate::commands! {
    pub(crate) enum ArrangeCommand {
        [
            SelectAll = ("scene-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
            Group = ("scene-group", ["P"], ICON_ACCOUNT_TREE),
            LeaveParent = ("scene-leave-parent", ["Shift+P"], ICON_FORMAT_INDENT_DECREASE),
            MoveUp = ("scene-move-up", ["Ctrl+ArrowUp"], ICON_MOVE_UP),
            MoveDown = ("scene-move-down", ["Ctrl+ArrowDown"], ICON_MOVE_DOWN),
        ],
    }
}

crate::commands! {
    pub(crate) enum HostCommand {
        [
            New = ("scene-new-host-function", [], ICON_FUNCTION),
            Delete = ("scene-delete-host-function", [], ICON_DELETE),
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
            Line = ("scene-tool-line", ["L"], ICON_PEN_SIZE_2),
            Rectangle = ("scene-tool-rectangle", ["U"], ICON_RECTANGLE),
            Ellipse = ("scene-tool-ellipse", ["Shift+U"], ICON_CIRCLE),
            Fill = ("scene-tool-fill", ["G"], ICON_FORMAT_COLOR_FILL),
            Pick = ("scene-tool-pick", ["I"], ICON_COLORIZE),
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
            TileShapes = ("scene-tile-shapes", ["T"], ICON_SIGNAL_CELLULAR_NULL),
            Spatial = ("scene-spatial", ["3"], ICON_DEPLOYED_CODE),
        ],
    }
}

/// The context menu of the selected entities.
pub(super) fn entity_menu_ui(ui: &mut Ui, state: &SceneState, host: &mut Host) {
    use ClipboardCommand::{Copy, Cut, Paste};
    let has_entity = CommandState::enabled_if(state.selected().is_some());
    controls::menu_items_for(ui, host, &[RenameCommand::Rename], |_| has_entity);
    controls::menu_items_for(ui, host, EntityCommand::IN_ORDER, |command| {
        command.state(state)
    });
    ui.separator();
    controls::menu_items_for(ui, host, &[Cut, Copy, Paste], |command| match command {
        Cut | Copy => has_entity,
        Paste => CommandState::Enabled,
    });
    ui.separator();
    controls::menu_items_for(ui, host, ArrangeCommand::IN_ORDER, |command| {
        command.state(state)
    });
}

/// Runs a command whose work grows with the selection.
fn on_selection(
    scene: &mut EditedScene,
    command: impl Into<&'static Command>,
    work: impl FnOnce(&mut EditedScene) + Send + 'static,
) {
    let command: &Command = command.into();
    scene.operate(command.label(), scene.selection_size(), work);
}

impl EntityCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        let Some(selected) = state.selected() else {
            return CommandState::Disabled;
        };
        match self {
            Self::Duplicate | Self::Delete | Self::NewScript => CommandState::Enabled,
            Self::OpenScript => CommandState::enabled_if(selected.entity.script.is_some()),
        }
    }

    pub(super) fn run(self, state: &mut SceneState, host: &mut Host) {
        let request = match self {
            Self::Duplicate => return on_selection(state, self, EditedScene::duplicate_selected),
            Self::Delete => return on_selection(state, self, EditedScene::delete_selected),
            Self::OpenScript => (state.selected_script()).map(|file| file.map(Request::Open)),
            Self::NewScript => Some(state.place_for_script().map(|file| {
                let wanted = Wanted::NewFile {
                    name: file.display().to_string(),
                    extension: "lua",
                };
                Request::Path(self.command(), wanted)
            })),
        };
        match request {
            Some(Ok(request)) => host.requests.push(request),
            Some(Err(cause)) => state.refuse(cause),
            None => {}
        }
    }
}

impl ArrangeCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        CommandState::enabled_if(match self {
            Self::SelectAll => !state.scene().entities.is_empty(),
            Self::Group => state.selected().is_some(),
            Self::LeaveParent => state.slot_outside_parent().is_some(),
            Self::MoveUp => state.slot_beside(true).is_some(),
            Self::MoveDown => state.slot_beside(false).is_some(),
        })
    }

    pub(super) fn run(self, state: &mut EditedScene) {
        match self {
            Self::SelectAll => state.select_all(),
            Self::Group => on_selection(state, self, EditedScene::group_selected),
            Self::LeaveParent => state.arrange_selected(state.slot_outside_parent()),
            Self::MoveUp => state.arrange_selected(state.slot_beside(true)),
            Self::MoveDown => state.arrange_selected(state.slot_beside(false)),
        }
    }
}

impl HostCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        match self {
            Self::New => CommandState::Enabled,
            Self::Delete => CommandState::enabled_if(state.host_function().is_some()),
        }
    }

    pub(super) fn run(self, state: &mut SceneState) {
        match self {
            Self::New => state.add_host_function(),
            Self::Delete => state.remove_host_function(),
        }
    }
}

/// What a [`ToolCommand`] does.
enum ToolEffect {
    TakeUp(Tool),
    /// The bit of a tile that it turns over.
    Flip(i32),
}

impl ToolCommand {
    pub(super) const FOR_TILES: &[Self] = &[
        Self::Paint,
        Self::Erase,
        Self::Line,
        Self::Rectangle,
        Self::Ellipse,
        Self::Fill,
        Self::Pick,
        Self::FlipX,
        Self::FlipY,
    ];

    fn effect(self) -> ToolEffect {
        ToolEffect::TakeUp(match self {
            Self::Select => Tool::Select,
            Self::Turn => Tool::Turn,
            Self::Scale => Tool::Scale,
            Self::Paint => Tool::Paint,
            Self::Erase => Tool::Erase,
            Self::Line => Tool::Line,
            Self::Rectangle => Tool::Rectangle,
            Self::Ellipse => Tool::Ellipse,
            Self::Fill => Tool::Fill,
            Self::Pick => Tool::Pick,
            Self::FlipX => return ToolEffect::Flip(FLIP_X),
            Self::FlipY => return ToolEffect::Flip(FLIP_Y),
        })
    }

    pub(super) fn state(self, state: &SceneState) -> CommandState {
        let has_map = || state.map_to_paint().is_some();
        let (is_enabled, is_on) = match self.effect() {
            ToolEffect::TakeUp(tool) if tool.is_for_tiles() => (has_map(), state.tool() == tool),
            ToolEffect::TakeUp(tool) => (
                tool == Tool::Select || state.is_spatial(),
                state.tool() == tool,
            ),
            ToolEffect::Flip(bit) => {
                let first = state.stamp().tiles().next();
                (has_map(), first.is_some_and(|tile| tile & bit != 0))
            }
        };
        if is_enabled {
            CommandState::Toggle(is_on)
        } else {
            CommandState::Disabled
        }
    }

    pub(super) fn run(self, state: &mut SceneState) {
        match self.effect() {
            ToolEffect::TakeUp(tool) => state.choose_tool(tool),
            ToolEffect::Flip(bit) => state.flip_stamp(bit),
        }
    }
}

impl NudgeCommand {
    pub(super) fn run(self, state: &mut SceneState) {
        let direction = match self {
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
        };
        on_selection(state, self, move |scene| scene.nudge(direction));
    }
}

impl ViewCommand {
    pub(super) fn state(self, state: &SceneState) -> CommandState {
        match self {
            Self::Frame => CommandState::Enabled,
            Self::TileShapes if state.is_spatial() => CommandState::Disabled,
            Self::TileShapes => CommandState::Toggle(state.shows_tile_shapes()),
            Self::Spatial => CommandState::Toggle(state.is_spatial()),
        }
    }
}
