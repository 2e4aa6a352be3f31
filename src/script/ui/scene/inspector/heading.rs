//! A heading that folds its section, with a button at its right.

use egui::{Rect, Ui, vec2};

use crate::widgets::controls::{ListRow, icon_clicked};
use crate::widgets::icons;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

pub(super) struct Heading {
    pub is_open: bool,
    pub is_button_clicked: bool,
    pub rect: Rect,
}

/// A click on the button also opens the section.
pub(super) fn heading_ui(
    ui: &mut Ui,
    title: &str,
    is_open_at_first: bool,
    button_icon: &str,
    button_label: &str,
) -> Heading {
    let id = ui.scope_id().with("is open");
    let mut is_open = ui
        .data(|data| data.get_temp(id))
        .unwrap_or(is_open_at_first);
    let arrow = if is_open {
        icons::ICON_ARROW_DROP_DOWN
    } else {
        icons::ICON_ARROW_RIGHT
    };
    let row = ListRow {
        label: title,
        icon: Some((arrow.codepoint, Theme::of(ui).text_weak)),
        ..ListRow::default()
    };
    let size = vec2(
        ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x,
        ROW_HEIGHT,
    );
    let button = ui.horizontal(|ui| {
        is_open ^= ui.allocate_ui(size, |ui| row.show(ui)).inner.clicked();
        icon_clicked(ui, button_icon, button_label)
    });
    is_open |= button.inner;
    ui.data_mut(|data| data.insert_temp(id, is_open));
    Heading {
        is_open,
        is_button_clicked: button.inner,
        rect: button.response.rect,
    }
}
