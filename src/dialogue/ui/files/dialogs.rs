//! The questions that are asked before another file is written over.

use std::path::Path;

use egui::{Context, RichText, ScrollArea, Ui};

use crate::dialogue::locale::import::Import;
use crate::dialogue::ui::look::remark;
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::theme::{Hue, Theme};

/// Only so many changes and notices of an import are laid out. A count stands for the rest.
const MAX_LISTED: usize = 300;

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

/// Shows what a table would change, and asks whether to go ahead.
pub(super) fn import(context: &Context, import: &Import) -> Outcome<()> {
    dialog::modal(context, "import lines", 620.0, |ui| {
        dialog::title_ui(
            ui,
            &tr!("locale-import-title", count = import.changes.len()),
        );
        ScrollArea::vertical()
            .max_height(ui.content_rect().height() * 0.6)
            .auto_shrink([false, true])
            .show(ui, |ui| changes_ui(ui, import));
        match import.file_count() {
            0 => dialog::buttons_ui(ui, [(tr!("locale-import-close"), Outcome::Cancelled)]),
            count => {
                let apply = (
                    tr!("locale-import-apply", count = count),
                    Outcome::Chosen(()),
                );
                dialog::buttons_ui(ui, [apply, (tr!("cancel"), Outcome::Cancelled)])
            }
        }
    })
}

fn changes_ui(ui: &mut Ui, import: &Import) {
    let theme = Theme::of(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    for notice in import.notices.iter().take(MAX_LISTED) {
        remark(ui, theme.severity(Severity::Warning), notice);
    }
    for change in import.changes.iter().take(MAX_LISTED) {
        ui.add_space(6.0);
        ui.label(
            RichText::new(format!("{}  {}", change.file, change.id))
                .small()
                .color(theme.text_weak),
        );
        if !change.old.is_empty() {
            ui.label(
                RichText::new(&change.old)
                    .strikethrough()
                    .color(theme.text_weak),
            );
        }
        ui.label(RichText::new(&change.new).color(theme.hue(Hue::Green)));
        for flag in &change.flags {
            remark(ui, theme.severity(Severity::Warning), flag);
        }
    }
    let rest = import.notices.len().saturating_sub(MAX_LISTED)
        + import.changes.len().saturating_sub(MAX_LISTED);
    if rest > 0 {
        ui.weak(tr!("locale-import-more", count = rest));
    }
}
