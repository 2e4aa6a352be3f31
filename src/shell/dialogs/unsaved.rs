//! Asks before unsaved work is closed.

use egui::{Context, ScrollArea};

use super::{Answer, Outcome, buttons_ui, modal, title_ui};
use crate::shell::saving::Closing;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::theme::Theme;

pub fn show(context: &Context, closing: &Closing, workspace: &Workspace) -> Outcome<Answer> {
    let tabs = workspace.unsaved_among(&closing.tabs);
    modal(context, "unsaved", 400.0, |ui| {
        title_ui(ui, &tr!("unsaved-title", count = tabs.len()));
        ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for tab in tabs.iter().filter_map(|id| workspace.tabs.get(id)) {
                ui.horizontal(|ui| {
                    let (icon, colour) = tab.icon(Theme::of(ui));
                    ui.label(controls::icon(icon).color(colour));
                    ui.add(egui::Label::new(&tab.title).truncate());
                });
            }
        });
        ui.weak(tr!("unsaved-advice"));
        let buttons = [
            (
                tr!("unsaved-save", count = tabs.len()),
                Outcome::Chosen(Answer::SaveAndClose(closing.clone())),
            ),
            (
                tr!("unsaved-discard"),
                Outcome::Chosen(Answer::DiscardAndClose(closing.clone())),
            ),
            (tr!("cancel"), Outcome::Cancelled),
        ];
        buttons_ui(ui, buttons)
    })
}
