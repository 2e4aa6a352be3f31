//! Which views share the tab.

use crate::dialogue::editing::{Attention, View};
use crate::dialogue::model::outline::Outline;

crate::commands! {
    pub(super) enum ViewCommand {
        [
            Graph = ("dialogue-show-graph", ["Ctrl+1"], ICON_ACCOUNT_TREE),
            Definitions = ("dialogue-show-definitions", ["Ctrl+2"], ICON_TABLE_ROWS),
            Languages = ("dialogue-show-languages", ["Ctrl+3"], ICON_TRANSLATE),
            Source = ("dialogue-show-source", ["Ctrl+E"], ICON_CODE),
            Search = ("dialogue-search", ["Ctrl+F"], ICON_SEARCH),
            FindUses = ("dialogue-find-uses", ["Shift+F12"], ICON_MANAGE_SEARCH),
        ],
    }
}

pub(super) struct Layout {
    view: View,
    /// Beside the view, or as the view. It is always true in the latter case.
    is_source_shown: bool,
}

impl Layout {
    /// A file that has only definitions opens on their tables.
    pub(crate) fn suiting(outline: &Outline) -> Self {
        let has_only_definitions = outline.nodes.is_empty() && !outline.definitions.is_empty();
        let view = if has_only_definitions {
            View::Definitions
        } else {
            View::Graph
        };
        Self {
            view,
            is_source_shown: false,
        }
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub fn shows(&self, view: View) -> bool {
        self.view == view || view == View::Source && self.is_source_shown
    }

    pub(crate) fn has_source_beside(&self) -> bool {
        self.is_source_shown && self.view != View::Source
    }

    pub(crate) fn attend(&mut self, attention: &mut Attention) {
        if let Some(view) = attention.view.take() {
            self.switch_to(view);
        }
    }

    /// Turning the graph off leaves the source, if there is any, to fill the tab. Turning another
    /// view off brings the graph back.
    pub(crate) fn toggle(&mut self, view: View, has_source: bool) {
        if self.view != view {
            self.switch_to(view);
        } else if view == View::Graph && has_source {
            self.switch_to(View::Source);
        } else {
            self.switch_to(View::Graph);
        }
    }

    pub(crate) fn show_source(&mut self) {
        self.is_source_shown = true;
    }

    pub(crate) fn toggle_source(&mut self) {
        self.is_source_shown = !self.is_source_shown;
        if self.view == View::Source {
            self.view = View::Graph;
        }
    }

    fn switch_to(&mut self, view: View) {
        self.view = view;
        self.is_source_shown |= view == View::Source;
    }
}
