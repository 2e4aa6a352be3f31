//! The question that is asked before another file is written over.

use std::path::Path;

use egui::Context;

use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};

/// Asks whether to replace a `.mortared` that somebody has edited.
pub(super) fn replace(context: &Context, compiled: &Path) -> Outcome<()> {
    dialog::modal(context, "replace compiled", 420.0, |ui| {
        dialog::title_ui(
            ui,
            &tr!("dialogue-replace-title", file = file_name(compiled)),
        );
        ui.label(tr!("dialogue-replace-text"));
        let keep = (tr!("dialogue-replace-keep"), Outcome::Cancelled);
        dialog::buttons_ui(ui, [keep, (tr!("dialogue-replace"), Outcome::Chosen(()))])
    })
}
