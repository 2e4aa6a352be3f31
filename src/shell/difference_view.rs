//! Draws how two versions differ.

use egui::{Color32, Frame, Label, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use crate::document::difference::{Difference, Mark};
use crate::widgets::theme::{Hue, RADIUS, Theme};

const ROW_HEIGHT: f32 = 18.0;

/// `names` are those of the old and the new version.
pub fn show(ui: &mut Ui, difference: &Difference, [old, new]: [&str; 2], max_height: f32) {
    let theme = Theme::of(ui);
    let [red, green] = [Hue::Red, Hue::Green].map(|hue| theme.hue(hue));
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("− {old}")).small().color(red));
        ui.label(RichText::new(format!("+ {new}")).small().color(green));
    });
    let row_ui = |ui: &mut Ui, (mark, text): &(Mark, String)| {
        let code = |sign, colour| {
            RichText::new(format!("{sign} {text}"))
                .monospace()
                .color(colour)
        };
        let (text, tint) = match mark {
            Mark::Heading => (
                RichText::new(text).color(theme.text_strong),
                Color32::TRANSPARENT,
            ),
            Mark::Same => (code(' ', theme.text_weak), Color32::TRANSPARENT),
            Mark::OnlyOld => (code('−', theme.text), red),
            Mark::OnlyNew => (code('+', theme.text), green),
        };
        ui.horizontal(|ui| {
            let band =
                egui::Rect::from_x_y_ranges(ui.clip_rect().x_range(), ui.max_rect().y_range());
            ui.painter()
                .rect_filled(band, 0.0, tint.gamma_multiply(0.16));
            ui.add(
                Label::new(text)
                    .wrap_mode(TextWrapMode::Extend)
                    .selectable(true),
            );
        });
    };
    Frame::new()
        .fill(theme.canvas)
        .corner_radius(RADIUS)
        .inner_margin(4)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            let height = max_height.min((difference.rows.len() as f32 + 0.5) * ROW_HEIGHT);
            let area = ScrollArea::both()
                .id_salt("difference")
                .max_height(height)
                .min_scrolled_height(height);
            area.auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                difference.rows.len(),
                |ui, visible| {
                    for row in &difference.rows[visible] {
                        row_ui(ui, row);
                    }
                },
            );
        });
}
