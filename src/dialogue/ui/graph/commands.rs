//! What the graph can be asked to do by name. All of it but adding a node needs the graph in view.

use egui::{Context, Popup};

use super::{GraphPanel, to_glam};
use crate::commands::CommandState;
use crate::dialogue::Direction;
use crate::dialogue::editing::{Approach, DialogueState, NewItem, NodePart, rows};
use crate::dialogue::model::outline::{Element, ItemKind, Target};
use crate::dialogue::ui::form::target_picker_id;
use crate::document::operation::Operable;

crate::commands! {
    pub(crate) enum AddCommand {
        [
            Node = ("dialogue-add-node", ["N"], ICON_ADD_BOX),
            Text = ("dialogue-add-text", ["T"], ICON_ADD_COMMENT),
            Line = ("dialogue-add-line", ["Shift+T"], ICON_SHORT_TEXT),
            Option = ("dialogue-add-option", ["O"], ICON_ALT_ROUTE),
            Nested = ("dialogue-add-nested", ["Shift+O"], ICON_SUBDIRECTORY_ARROW_RIGHT),
            Condition = ("dialogue-add-condition", ["I"], ICON_HELP),
            Assignment = ("dialogue-add-assignment", ["A"], ICON_EQUAL),
            Run = ("dialogue-add-run", ["U"], ICON_BOLT),
            Cue = ("dialogue-add-cue", ["K"], ICON_FLAG),
            Branch = ("dialogue-add-branch", [], ICON_CALL_SPLIT),
        ],
    }
}

crate::commands! {
    pub(crate) enum EditCommand {
        [
            Type = ("dialogue-edit", ["Enter", "F2"], ICON_EDIT),
            MoveUp = ("dialogue-move-up", ["Alt+ArrowUp"], ICON_ARROW_UPWARD),
            MoveDown = ("dialogue-move-down", ["Alt+ArrowDown"], ICON_ARROW_DOWNWARD),
            Unwrap = ("dialogue-unwrap", [], ICON_FORMAT_INDENT_DECREASE),
            Connect = ("dialogue-connect", ["C"], ICON_LINK),
            Disconnect = ("dialogue-disconnect", [], ICON_LINK_OFF),
            Duplicate = ("dialogue-duplicate", ["Ctrl+D"], ICON_CONTROL_POINT_DUPLICATE),
            Delete = ("dialogue-delete", ["Delete", "Backspace"], ICON_DELETE),
        ],
    }
}

crate::commands! {
    pub(crate) enum SelectCommand {
        [
            All = ("dialogue-select-all", ["Ctrl+A"], ICON_SELECT_ALL),
            Previous = ("dialogue-select-previous", ["ArrowUp"]),
            Next = ("dialogue-select-next", ["ArrowDown"]),
            ExtendUp = ("dialogue-extend-up", ["Shift+ArrowUp"]),
            ExtendDown = ("dialogue-extend-down", ["Shift+ArrowDown"]),
            Follow = ("dialogue-follow", ["ArrowRight"], ICON_ARROW_FORWARD),
            GoBack = ("dialogue-go-back", ["ArrowLeft"], ICON_ARROW_BACK),
        ],
    }
}

crate::commands! {
    pub(crate) enum CanvasCommand {
        [
            Frame = ("dialogue-frame", ["F"], ICON_FIT_SCREEN),
            FrameSelection = ("dialogue-frame-selection", ["Shift+F"], ICON_CENTER_FOCUS_STRONG),
            Arrange = ("dialogue-arrange", ["L"], ICON_AUTO_AWESOME_MOSAIC),
            Group = ("dialogue-group", ["Ctrl+G"], ICON_FILTER_NONE),
            AddNote = ("dialogue-add-note", ["Shift+N"], ICON_STICKY_NOTE_2),
        ],
    }
}

impl AddCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let is_possible = match self {
            Self::Node => return CommandState::Enabled,
            Self::Nested => state
                .selected_element()
                .is_some_and(|found| matches!(found.element, Element::Choice(_))),
            Self::Cue => state
                .selected_item()
                .is_some_and(|item| matches!(item.kind, ItemKind::Speech(_))),
            Self::Text
            | Self::Line
            | Self::Option
            | Self::Condition
            | Self::Assignment
            | Self::Run
            | Self::Branch => state.selected_node().is_some(),
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }
}

impl EditCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let selection = state.selection();
        let is_possible = match self {
            Self::Type => state.selected_node().is_some() || selection.patch().is_some(),
            Self::MoveUp => state.can_move_row(Direction::Up),
            Self::MoveDown => state.can_move_row(Direction::Down),
            Self::Unwrap => state
                .selected_item()
                .is_some_and(|item| matches!(item.kind, ItemKind::If { .. })),
            Self::Connect => state.selected_node().is_some(),
            Self::Disconnect => state
                .selected_exit()
                .is_some_and(|exit| exit.target != Target::End),
            Self::Duplicate => state.can_copy(),
            Self::Delete => state.can_copy() || selection.patch().is_some(),
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }

    pub fn run(self, state: &mut DialogueState, context: &Context) {
        let (title, size) = (self.command().label(), state.selection_size());
        match self {
            Self::Type => state.begin_typing_on_selection(),
            Self::MoveUp => state.move_row(Direction::Up),
            Self::MoveDown => state.move_row(Direction::Down),
            Self::Unwrap => state.unwrap_condition(),
            Self::Connect => {
                if let Some(exit) = state.selected_exit() {
                    state.select(NodePart::row(exit.node, exit.id));
                    Popup::open_id(context, target_picker_id(exit.id));
                }
            }
            Self::Disconnect => state.disconnect(),
            Self::Duplicate => state.operate(title, size, DialogueState::duplicate),
            Self::Delete => state.operate(title, size, DialogueState::delete_selection),
        }
    }
}

impl SelectCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let is_possible = match self {
            Self::All | Self::Previous | Self::Next => !state.board().cards.is_empty(),
            Self::ExtendUp | Self::ExtendDown => !state.selection().rows().is_empty(),
            Self::Follow | Self::GoBack => state.selected_node().is_some(),
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }

    pub fn run(self, state: &mut DialogueState) {
        match self {
            Self::All => state.select_all(),
            Self::Previous => state.select_neighbour(Direction::Up),
            Self::Next => state.select_neighbour(Direction::Down),
            Self::ExtendUp => rows::extend(state, Direction::Up),
            Self::ExtendDown => rows::extend(state, Direction::Down),
            Self::Follow => state.follow_exit(),
            Self::GoBack => state.go_back(),
        }
    }
}

impl CanvasCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let is_possible = match self {
            Self::Frame | Self::Arrange => !state.board().cards.is_empty(),
            Self::AddNote => !state.board().cards.is_empty() && state.focus().is_none(),
            Self::FrameSelection => state.selected_node().is_some(),
            Self::Group => state.selection().node_count() > 0 && state.focus().is_none(),
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }
}

impl GraphPanel {
    pub fn add(&self, command: AddCommand, state: &mut DialogueState) {
        let label = command.command().id;
        match command {
            AddCommand::Node => state.add_node(None, self.menu_spot.map(to_glam)),
            AddCommand::Text => state.add_text(String::new()),
            AddCommand::Line => state.add_item(label, NewItem::Line),
            AddCommand::Option => state.add_option(),
            AddCommand::Nested => state.nest_option(),
            AddCommand::Condition => state.add_condition(),
            AddCommand::Assignment => state.add_item(label, NewItem::Assignment),
            AddCommand::Run => state.add_item(label, NewItem::Run),
            AddCommand::Cue => state.add_cue(),
            AddCommand::Branch => state.add_item(label, NewItem::Branch),
        }
    }

    pub fn run(&mut self, command: CanvasCommand, state: &mut DialogueState, context: &Context) {
        match command {
            CanvasCommand::Frame => self.is_framing_all = true,
            CanvasCommand::FrameSelection => {
                if let Some(part) = state.selection().part() {
                    state.attention.bring_into_view(part, Approach::Read);
                }
            }
            CanvasCommand::Arrange => state.arrange_afresh(),
            CanvasCommand::Group => state.add_group(),
            CanvasCommand::AddNote => {
                let pointer = context
                    .pointer_latest_pos()
                    .filter(|at| self.viewport.contains(*at));
                let spot = self.menu_spot.or(pointer.map(|at| self.world_at(at)));
                state.add_note(spot.map_or(state.free_spot, to_glam));
            }
        }
    }
}
