//! The commands that reshape a story, and those that help to find the way in a long one.

use crate::commands::CommandState;
use crate::dialogue::editing::wayfinding::{self, Way};
use crate::dialogue::editing::{DialogueState, folding, reshaping};

crate::commands! {
    pub(crate) enum ShapeCommand {
        [
            Comment = ("dialogue-edit-comment", ["Slash"], ICON_COMMENT),
            Split = ("dialogue-split", ["S"], ICON_SPLITSCREEN),
            Merge = ("dialogue-merge", ["M"], ICON_MERGE),
            InsertNode = ("dialogue-insert-node", ["W"], ICON_COMMIT),
            Bypass = ("dialogue-bypass", ["Ctrl+Delete"], ICON_DELETE_SWEEP),
            Entry = ("dialogue-entry-node", ["E"], ICON_LOGIN),
        ],
    }
}

crate::commands! {
    pub(crate) enum WayCommand {
        [
            Back = ("dialogue-back", ["Alt+ArrowLeft"], ICON_CHEVRON_LEFT),
            Forward = ("dialogue-forward", ["Alt+ArrowRight"], ICON_CHEVRON_RIGHT),
            Focus = ("dialogue-focus", ["Z"], ICON_HUB),
            Fold = ("dialogue-fold", ["G"], ICON_UNFOLD_LESS),
            FoldAll = ("dialogue-fold-all", ["Shift+G"]),
            GroupChapters = ("dialogue-group-chapters", [], ICON_BOOKMARKS),
        ],
    }
}

impl ShapeCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let is_possible = match self {
            Self::Comment => state.is_source() && state.selected_node().is_some(),
            Self::Split => reshaping::can_split(state),
            Self::Merge => reshaping::pair_to_merge(state).is_some(),
            Self::InsertNode => reshaping::can_insert_node(state),
            Self::Bypass => reshaping::has_whole_nodes_selected(state),
            Self::Entry if is_graph_shown && state.selection().node_count() > 0 => {
                return CommandState::Toggle(reshaping::are_entries_selected(state));
            }
            Self::Entry => false,
        };
        CommandState::enabled_if(is_graph_shown && is_possible)
    }

    pub fn run(self, state: &mut DialogueState) {
        match self {
            Self::Comment => {
                if let Some(part) = state.selection().part() {
                    reshaping::begin_comment(state, part);
                }
            }
            Self::Split => reshaping::split(state),
            Self::Merge => reshaping::merge(state),
            Self::InsertNode => reshaping::insert_node(state),
            Self::Bypass => reshaping::bypass(state),
            Self::Entry => reshaping::toggle_entry(state),
        }
    }
}

impl WayCommand {
    pub fn state(self, state: &DialogueState, is_graph_shown: bool) -> CommandState {
        let shows_all = is_graph_shown && state.focus().is_none();
        CommandState::enabled_if(match self {
            Self::Back => wayfinding::can_travel(state, Way::Back),
            Self::Forward => wayfinding::can_travel(state, Way::Forward),
            Self::Focus if is_graph_shown && !shows_all => return CommandState::Toggle(true),
            Self::Focus => is_graph_shown && state.selected_node().is_some(),
            Self::Fold => shows_all && folding::group_at_selection(state).is_some(),
            Self::FoldAll => shows_all && folding::has_groups(state),
            Self::GroupChapters => is_graph_shown,
        })
    }

    pub fn run(self, state: &mut DialogueState) {
        match self {
            Self::Back => wayfinding::travel(state, Way::Back),
            Self::Forward => wayfinding::travel(state, Way::Forward),
            Self::Focus => wayfinding::toggle_focus(state),
            Self::Fold => {
                if let Some(group) = folding::group_at_selection(state) {
                    folding::toggle(state, group);
                }
            }
            Self::FoldAll => folding::toggle_all(state),
            Self::GroupChapters => folding::group_chapters(state),
        }
    }
}
