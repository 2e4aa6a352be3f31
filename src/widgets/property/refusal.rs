//! Says under a field why it did not take what was typed.

use egui::{Area, Event, Frame, Id, Label, Order, Response, RichText, Ui, vec2};

use crate::document::Severity;
use crate::widgets::theme::Theme;

#[derive(Clone)]
struct Refusal {
    field: Id,
    reason: String,
}

/// Call this every frame, with a reason in the frame in which `field` refuses its text. The reason
/// stays under the field until the next key press or click.
pub fn show_refusal(ui: &Ui, field: &Response, new_reason: Option<String>) {
    let id = Id::unique("refusal");
    let refusal = match new_reason {
        Some(reason) => {
            let refusal = Refusal {
                field: field.id,
                reason,
            };
            ui.data_mut(|data| data.insert_temp(id, refusal.clone()));
            refusal
        }
        None => {
            let Some(refusal) = ui.data(|data| data.get_temp::<Refusal>(id)) else {
                return;
            };
            let is_press = |event: &Event| {
                matches!(
                    event,
                    Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
                )
            };
            if refusal.field != field.id {
                return;
            }
            if ui.input(|input| input.raw.events.iter().any(is_press)) {
                ui.data_mut(|data| data.remove::<Refusal>(id));
                return;
            }
            refusal
        }
    };
    let colour = Theme::of(ui).severity_colour(Severity::Warning);
    Area::new(id)
        .order(Order::Tooltip)
        .interactable(false)
        .fixed_pos(field.rect.left_bottom() + vec2(0.0, 4.0))
        .show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_max_width(240.0);
                let reason = RichText::new(refusal.reason).color(colour);
                ui.add(Label::new(reason).selectable(false).wrap());
            });
        });
}
