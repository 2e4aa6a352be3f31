//! The preview over all the panels, for editors that have no way of their own to enlarge it.

use egui::{Area, Context, Id, Key, Order, Rect, Sense, UiBuilder};

use super::side::{self, Seat};
use crate::shell::games::Games;
use crate::shell::tab::TabId;
use crate::shell::workspace::Workspace;
use crate::widgets::theme::Theme;

/// The tab in front and the version of its document. A key that edits, or another tab, brings the
/// panels back, so that nothing changes unseen.
#[derive(Clone, Copy, PartialEq)]
pub struct Enlargement(TabId, u64);

impl Enlargement {
    pub fn of_front(workspace: &Workspace) -> Option<Self> {
        let version = workspace.active_document()?.editor.document().version();
        Some(Self(workspace.services.active_tab?, version))
    }
}

/// Covers `room`. The editor is still drawn beneath, since its dialogs and its play go on.
pub fn show(context: &Context, room: Rect, workspace: &mut Workspace, games: &mut Games) {
    Area::new(Id::unique("enlarged preview"))
        .order(Order::Middle)
        .fixed_pos(room.min)
        .constrain(false)
        .fade_in(false)
        .show(context, |ui| {
            ui.allocate_rect(room, Sense::hover());
            ui.painter().rect_filled(room, 0, Theme::of(ui).panel);
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
            side::preview_ui(ui, workspace, games, Seat::Enlarged);
        });
    if workspace.services.is_keyboard_free && context.input(|input| input.key_pressed(Key::Escape))
    {
        workspace.enlargement = None;
        context.request_repaint();
    }
}
