//! The Lines menu: adding, removing, reordering, grouping and hiding lines.

use super::LineList;
use crate::chart::editing::ChartState;
use crate::chart::editing::clip::Clipboard;
use crate::chart::editing::line_removal::removal_size;
use crate::chart::editing::visibility::{Switch, Visibility};
use crate::chart::ui::commands::StateCommand;
use crate::commands::CommandState;
use crate::document::operation::{Operable, Report};
use crate::tr;

crate::commands! {
    pub(crate) enum LineCommand {
        [
            Add = ("chart-add-line", [], ICON_PLAYLIST_ADD),
            Copy = ("chart-copy-line", [], ICON_CONTENT_COPY),
            Duplicate = ("chart-duplicate-line", ["Ctrl+Shift+D"], ICON_CONTROL_POINT_DUPLICATE),
            Delete = ("chart-delete-line", [], ICON_PLAYLIST_REMOVE),
            Raise = ("chart-raise-line", ["Alt+PageUp"], ICON_ARROW_UPWARD),
            Lower = ("chart-lower-line", ["Alt+PageDown"], ICON_ARROW_DOWNWARD),
        ],
        [
            Previous = ("chart-previous-line", ["PageUp"]),
            Next = ("chart-next-line", ["PageDown"]),
            Find = ("chart-find-line", ["Ctrl+Shift+F"], ICON_FILTER_LIST),
        ],
        [
            Hide = ("chart-hide-line", ["H"], ICON_VISIBILITY_OFF),
            Solo = ("chart-solo-line", ["Shift+H"], ICON_CENTER_FOCUS_STRONG),
            ShowAll = ("chart-show-all-lines", ["Alt+H"], ICON_VISIBILITY),
        ],
        [
            AddGroup = ("chart-add-group", [], ICON_CREATE_NEW_FOLDER),
            RenameGroup = ("chart-rename-group", [], ICON_EDIT),
            DeleteGroup = ("chart-delete-group", [], ICON_FOLDER_DELETE),
        ],
    }
}

crate::commands! {
    /// Only for the context menu of a group's row, which runs them on that group.
    pub(super) enum GroupCommand {
        [Hide = ("chart-hide-group", []), Solo = ("chart-solo-group", [])],
    }
}

impl StateCommand for LineCommand {
    fn state(self, state: &ChartState) -> CommandState {
        let Some(line) = state.line() else {
            return CommandState::enabled_if(matches!(self, Self::Add | Self::AddGroup));
        };
        let chart = state.chart();
        match self {
            Self::Hide => CommandState::Toggle(state.visibility.is_on(Switch::Hide, line.id)),
            Self::Solo => CommandState::Toggle(state.visibility.is_on(Switch::Solo, line.id)),
            Self::ShowAll => CommandState::enabled_if(!state.visibility.shows_all()),
            Self::Raise | Self::Previous => CommandState::enabled_if(line.index > 0),
            Self::Lower | Self::Next => {
                CommandState::enabled_if(line.index + 1 < chart.lines.len())
            }
            Self::RenameGroup => CommandState::enabled_if(!chart.groups.is_empty()),
            Self::DeleteGroup => CommandState::enabled_if(chart.groups.len() > 1),
            Self::Add
            | Self::Copy
            | Self::Duplicate
            | Self::Delete
            | Self::Find
            | Self::AddGroup => CommandState::Enabled,
        }
    }
}

impl LineList {
    pub(crate) fn run(
        &mut self,
        command: LineCommand,
        state: &mut ChartState,
        clipboard: &Clipboard,
    ) {
        let index = state.line().map_or(0, |line| line.index);
        let selected = state.selected_lines();
        let (label, size) = (command.command().label(), state.size_of_selected_lines());
        match command {
            LineCommand::Add => state.add_blank_lines(1),
            LineCommand::Copy => {
                let clipboard = clipboard.clone();
                state.operate(label, size, move |state| {
                    Report::copying(clipboard.write(state.copy_lines()))
                });
            }
            LineCommand::Duplicate => state.operate(label.clone(), size, move |state| {
                state.add_lines(label, &state.copy_lines(), false);
            }),
            LineCommand::Delete => {
                let size = removal_size(state);
                state.operate(label, size, |state| state.delete_lines().map(Some));
            }
            LineCommand::Raise => state.swap_lines(index.saturating_sub(1)),
            LineCommand::Lower => state.swap_lines(index),
            LineCommand::Previous => state.choose_line(index.saturating_sub(1)),
            LineCommand::Next => state.choose_line(index + 1),
            LineCommand::Find => self.wants_filter_focus = true,
            LineCommand::Hide => state.visibility.toggle(Switch::Hide, &selected),
            LineCommand::Solo => state.visibility.toggle(Switch::Solo, &selected),
            LineCommand::ShowAll => state.visibility = Visibility::default(),
            LineCommand::AddGroup => {
                let name = tr!("chart-group-name", number = state.chart().groups.len() + 1);
                self.ask_for_group_name(None, &name);
            }
            LineCommand::RenameGroup => {
                if let Some(group) = state.current_group() {
                    self.ask_for_group_name(Some(group.id), &group.name);
                }
            }
            LineCommand::DeleteGroup => {
                if let Some(id) = state.current_group().map(|group| group.id) {
                    state.delete_group(id);
                }
            }
        }
    }
}
