//! The list of saved playthroughs.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::PlayCommand;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::model::side::SavedPlaythrough;
use crate::dialogue::ui::form;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::Theme;
use crate::widgets::{icons, property};

/// Returns the one that the user wants to play.
pub(super) fn show(
    ui: &mut Ui,
    state: &mut DialogueState,
    host: &mut Host,
) -> Option<Arc<SavedPlaythrough>> {
    let mut chosen = None;
    for (index, saved) in state.side().playthroughs.clone().iter().enumerate() {
        let row = |ui: &mut Ui| {
            if form::button(ui, icons::ICON_PLAY_ARROW, "dialogue-saved-load") {
                chosen = Some(saved.clone());
            }
            let label = form::unseen_label(ui, &tr!("dialogue-field-name"));
            let (response, name) = form::cell(ui, form::room(ui, 1), |ui| {
                property::entry_field(ui, label.with("field"), &saved.name)
            });
            let way = [std::slice::from_ref(&saved.start), &saved.choices].concat();
            response.labelled_by(label).on_hover_text(way.join(" › "));
            let is_deleted = form::button(ui, icons::ICON_DELETE, "dialogue-delete");
            if let Some(name) = name {
                state.rename_playthrough(index, name);
            } else if is_deleted {
                state.delete_playthrough(index);
            }
        };
        ui.push_id(index, |ui| ui.horizontal_top(row));
    }
    if ui.button(PlayCommand::Save.command().label()).clicked() {
        host.run(PlayCommand::Save);
    }
    ui.label(
        RichText::new(tr!("dialogue-saved-hint"))
            .small()
            .color(Theme::of(ui).text_weak),
    );
    chosen
}
