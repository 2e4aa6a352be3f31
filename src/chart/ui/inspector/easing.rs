//! The names of the easings, and a picker of their thumbnails.

use egui::{Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2};

use crate::chart::playback::{Curve, EASINGS, easing_index};
use crate::easing::Easing;
use crate::tr;
use crate::widgets::theme::{self, RADIUS, Theme};

const GAP: f32 = 2.0;

pub(crate) fn name(number: i32) -> String {
    let (key, family) = match EASINGS[easing_index(number)] {
        Easing::Linear => return tr!("chart-easing-linear", number = number),
        Easing::In(family) => ("chart-easing-in", family),
        Easing::Out(family) => ("chart-easing-out", family),
        Easing::InOut(family) => ("chart-easing-in-out", family),
    };
    tr!(
        key,
        number = number,
        family = tr!(&format!("chart-easing-{family:?}").to_lowercase())
    )
}

/// A thumbnail of every easing, in RPE's order. Gives the number of the one that was clicked.
pub(crate) fn picker(ui: &mut Ui, current: Option<i32>) -> Option<i32> {
    let theme = Theme::of(ui);
    let side = ((ui.available_width() + GAP) / 10.0 - GAP)
        .floor()
        .clamp(24.0, 40.0);
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for number in 1..=EASINGS.len() as i32 {
            let is_current =
                current.is_some_and(|current| easing_index(current) == easing_index(number));
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
            response
                .widget_info(|| WidgetInfo::selected(Role::Button, true, is_current, name(number)));
            let (fill, colour) = match (is_current, response.hovered()) {
                (true, _) => (ui.visuals().selection.bg_fill, theme::accent(ui)),
                (false, true) => (theme.hover, theme.text_strong),
                (false, false) => (theme.control, theme.text),
            };
            let outline = if is_current || response.has_focus() {
                ui.visuals().selection.stroke
            } else {
                Stroke::NONE
            };
            ui.painter()
                .rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
            let plot = rect.shrink2(Vec2::new(0.16, 0.24) * side);
            let point = |step: u8| {
                let progress = f32::from(step) / 44.0;
                pos2(
                    plot.left() + plot.width() * progress,
                    plot.bottom()
                        - plot.height() * Curve::numbered(number).at(progress.into()) as f32,
                )
            };
            ui.painter()
                .line((0..=44).map(point).collect(), Stroke::new(1.25, colour));
            if response
                .on_hover_ui(|ui| {
                    ui.label(name(number));
                })
                .clicked()
                && current != Some(number)
            {
                chosen = Some(number);
            }
        }
    });
    chosen
}
