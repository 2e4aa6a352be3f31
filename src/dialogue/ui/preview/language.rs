//! The language that the preview plays.

use egui::{ComboBox, Ui};

use crate::dialogue::editing::DialogueState;
use crate::dialogue::ui::form::unseen_label;
use crate::tr;

/// Shows nothing unless there is more than one.
pub(super) fn picker_ui(ui: &mut Ui, state: &mut DialogueState) {
    let locales = &state.locales.all;
    if locales.len() < 2 {
        return;
    }
    let mut played = state.locales.played_index();
    let picker = ComboBox::from_id_salt("played language").selected_text(&locales[played]);
    let picker = picker
        .width(48.0)
        .show_index(ui, &mut played, locales.len(), |at| &locales[at]);
    let label = unseen_label(ui, &tr!("locale-play-in"));
    if picker
        .labelled_by(label)
        .on_hover_text(tr!("locale-play-in"))
        .changed()
    {
        state.play_in(played);
    }
}
