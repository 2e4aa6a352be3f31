//! The Events menu.

use super::StateCommand;
use crate::chart::editing::effects::OpenEffect;
use crate::chart::editing::placing::add_event;
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::ui::curves::Curves;
use crate::chart::ui::dialogs::{EventTool, EventToolDialog};
use crate::commands::CommandState;
use crate::document::operation::Operable;

crate::commands! {
    pub(crate) enum EventCommand {
        [
            Add = ("chart-add-event", ["A", "Insert"], ICON_ADD),
            TypeEnd = ("chart-type-end", ["Shift+Enter"], ICON_EDIT),
            LinkPath = ("chart-link-path", ["Y"], ICON_OPEN_WITH),
        ],
        [
            Split = ("chart-split-events", ["K"], ICON_CALL_SPLIT),
            Merge = ("chart-merge-events", ["J"], ICON_CALL_MERGE),
            Stick = ("chart-stick-events", ["U"], ICON_CONVERSION_PATH),
            Bake = ("chart-bake-events", ["Shift+K"], ICON_STAIRS),
            Simplify = ("chart-simplify-events", ["Shift+J"], ICON_COMPRESS),
            CloneToLines = ("chart-clone-events", ["Shift+U"], ICON_LIBRARY_ADD),
        ],
        [
            NextEasing = ("chart-next-easing", ["G"]),
            PreviousEasing = ("chart-previous-easing", ["Shift+G"]),
        ],
        [
            SelectLane = ("chart-select-lane", ["Shift+A"], ICON_SELECT_ALL),
            Previous = ("chart-previous-event", ["Comma"]),
            Next = ("chart-next-event", ["Period"]),
            PreviousLane = ("chart-previous-lane", ["ArrowUp"]),
            NextLane = ("chart-next-lane", ["ArrowDown"]),
        ],
        [
            NextLayer = ("chart-next-layer", ["L"], ICON_LAYERS),
            ClearLayer = ("chart-clear-layer", [], ICON_LAYERS_CLEAR),
            RemoveLayer = ("chart-remove-layer", []),
        ],
    }
}

impl StateCommand for EventCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let Some(played) = state.lane_owner() else {
            return CommandState::Disabled;
        };
        let mut lists = played
            .line
            .lists()
            .filter(|(lane, _)| lane.layer() == state.lane.layer());
        let is_for_lines = matches!(
            self,
            Self::ClearLayer | Self::RemoveLayer | Self::CloneToLines
        );
        let has_no_use =
            |open: &OpenEffect| is_for_lines || open.lanes().is_empty() && self != Self::NextLayer;
        if state.open_effect().is_some_and(has_no_use) {
            return CommandState::Disabled;
        }
        CommandState::enabled_if(match self {
            Self::LinkPath => return CommandState::Toggle(state.lane_options.links_x_and_y),
            Self::ClearLayer => lists.any(|(_, list)| !list.events.is_empty()),
            Self::RemoveLayer => lists.next().is_some(),
            Self::Merge | Self::Simplify => state.objects().count() > 1,
            Self::TypeEnd
            | Self::Stick
            | Self::Bake
            | Self::CloneToLines
            | Self::NextEasing
            | Self::PreviousEasing => !state.objects().is_empty(),
            Self::Add
            | Self::Split
            | Self::SelectLane
            | Self::Previous
            | Self::Next
            | Self::PreviousLane
            | Self::NextLane
            | Self::NextLayer => true,
        })
    }
}

impl EventCommand {
    /// Those that rewrite the selected events.
    pub(crate) const TOOLS: &[Self] = &[
        Self::Split,
        Self::Merge,
        Self::Stick,
        Self::Bake,
        Self::Simplify,
        Self::CloneToLines,
    ];

    pub(crate) fn run(
        self,
        state: &mut ChartState,
        curves: &mut Curves,
        dialog: &mut EventToolDialog,
    ) -> Result<(), Refusal> {
        state.show_curves();
        let title = self.command().label();
        let (selected, line) = (state.selection_size(), state.size_of_selected_lines());
        match self {
            Self::Add => {
                add_event(
                    state,
                    state.lane,
                    state.snap_in_lanes(state.player.seconds()),
                )?;
            }
            Self::TypeEnd => curves.type_end(state)?,
            Self::LinkPath => state.switch_path_link(),
            Self::Split => state.operate(title, selected, ChartState::split_events),
            Self::Merge => state.operate(title, selected, ChartState::merge_events),
            Self::Stick => state.operate(title, selected, ChartState::stick_events),
            Self::Bake => dialog.open(EventTool::Bake),
            Self::Simplify => dialog.open(EventTool::Simplify),
            Self::CloneToLines => dialog.open(EventTool::Clone),
            Self::NextEasing => state.operate(title, selected, |state| state.step_easing(1)),
            Self::PreviousEasing => state.operate(title, selected, |state| state.step_easing(-1)),
            Self::SelectLane => state.operate(title, line, |state| state.select_lane(state.lane)),
            Self::Previous => state.select_neighbour(-1),
            Self::Next => state.select_neighbour(1),
            Self::PreviousLane => state.step_lane(-1),
            Self::NextLane => state.step_lane(1),
            Self::NextLayer => state.choose_next_layer(),
            Self::ClearLayer => state.operate(title, line, ChartState::clear_layer),
            Self::RemoveLayer => state.operate(title, line, ChartState::remove_layer),
        }
        Ok(())
    }
}
