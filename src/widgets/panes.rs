//! Panels whose border can be dragged. One that the user has not resized follows the window; the
//! sizes of the others are kept from one start to the next.

use std::collections::BTreeMap;

use egui::containers::panel::PanelState;
use egui::{Context, Frame, Id, InnerResponse, Panel, Rangef, Ui, UiBuilder};

/// In points, by `layout/name`.
pub(crate) type Sizes = BTreeMap<String, f32>;

#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

pub(crate) struct Pane<'a> {
    pub edge: Edge,
    /// The layout that it is a part of. An editor's is named by the id of its main format.
    pub layout: &'a str,
    /// Stored in the session, with the layout's.
    pub name: &'a str,
    pub natural_size: f32,
    pub range: Rangef,
    pub frame: Frame,
}

impl Pane<'_> {
    pub(crate) fn show<R>(
        self,
        ui: &mut Ui,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> InnerResponse<R> {
        let key = key_of(self.layout, self.name);
        let (panel, axis) = match self.edge {
            Edge::Left => (Panel::left(self.name), 0),
            Edge::Right => (Panel::right(self.name), 0),
            Edge::Top => (Panel::top(self.name), 1),
            Edge::Bottom => (Panel::bottom(self.name), 1),
        };
        let range = Rangef::new(self.range.min, self.range.max.max(self.range.min));
        let kept_size = with_sizes(ui, |sizes| sizes.get(&key).copied());
        let size = range.clamp(kept_size.unwrap_or(self.natural_size).round());
        // egui would otherwise go on with the size of the first frame.
        let id = ui.scope_id().with(self.name);
        ui.data_mut(|data| data.remove::<PanelState>(id));
        let has_room = size <= ui.available_size()[axis];
        let panel = panel.resizable(true).default_size(size).size_range(range);
        let shown = panel.frame(self.frame).show(ui, |ui| {
            // The content goes in a child that takes no room of its own, so that it can never push
            // the border.
            let builder = UiBuilder::new().max_rect(ui.max_rect());
            let result = content(&mut ui.new_child(builder));
            ui.take_available_space();
            result
        });
        let shown_size = shown.response.rect.size()[axis];
        if has_room && (shown_size - size).abs() > 2.0 {
            with_sizes(ui, |sizes| sizes.insert(key, shown_size.round()));
        }
        shown
    }
}

pub(crate) fn key_of(layout: &str, name: &str) -> String {
    format!("{layout}/{name}")
}

/// Lends the sizes of all the window's panes. The shell restores them and stores them.
pub(crate) fn with_sizes<R>(context: &Context, use_sizes: impl FnOnce(&mut Sizes) -> R) -> R {
    context.data_mut(|data| use_sizes(data.get_temp_mut_or_default(Id::unique("pane sizes"))))
}

/// Gives the panes of this layout their natural sizes again.
pub(crate) fn reset(context: &Context, layout: &str) {
    let prefix = key_of(layout, "");
    with_sizes(context, |sizes| {
        sizes.retain(|key, _| !key.starts_with(&prefix));
    });
}
