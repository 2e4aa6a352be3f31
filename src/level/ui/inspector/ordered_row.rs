//! A row of a list whose entries can be moved up and removed.

use egui::Ui;

use crate::tr;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons};

pub(super) enum RowButton {
    Earlier,
    Remove,
}

/// `content` with buttons at its right that move the entry with this index up, and remove it.
pub(super) fn ordered_row(
    ui: &mut Ui,
    index: usize,
    remove_label: &str,
    content: impl FnOnce(&mut Ui),
) -> Option<RowButton> {
    let row = |ui: &mut Ui| {
        let buttons = if index > 0 { 2.0 } else { 1.0 };
        let size = egui::vec2(
            ui.available_width() - buttons * (ROW_HEIGHT + ui.spacing().item_spacing.x),
            ROW_HEIGHT,
        );
        ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_min_size(size);
            content(ui);
        });
        let is_earlier = index > 0
            && controls::icon_clicked(
                ui,
                icons::ICON_ARROW_UPWARD.codepoint,
                &tr!("level-earlier"),
            );
        let is_removed = controls::icon_clicked(ui, icons::ICON_DELETE.codepoint, remove_label);
        is_earlier
            .then_some(RowButton::Earlier)
            .or(is_removed.then_some(RowButton::Remove))
    };
    ui.horizontal_top(row).inner
}
