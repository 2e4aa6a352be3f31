//! Short messages in the corner. Errors stay until they are dismissed.

use egui::{Align2, Area, Context, Frame, Id, Label, Order, vec2};

use crate::document::Severity;
use crate::tr;
use crate::widgets::theme::Theme;
use crate::widgets::{controls, icons};

const LIFETIME_SECONDS: f64 = 6.0;
const MAX_SHOWN: usize = 4;

struct Toast {
    severity: Severity,
    message: String,
    /// In seconds on the window's clock. It is set when the toast first shows, unless that is an
    /// error.
    expires: Option<f64>,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn add(&mut self, severity: Severity, message: String) {
        self.0.retain(|toast| toast.message != message);
        self.0.push(Toast {
            severity,
            message,
            expires: None,
        });
    }

    pub fn show(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        for toast in &mut self.0 {
            if toast.severity != Severity::Error {
                toast.expires.get_or_insert(now + LIFETIME_SECONDS);
            }
        }
        self.0
            .retain(|toast| toast.expires.is_none_or(|expires| expires > now));
        if let Some(next) = self
            .0
            .iter()
            .filter_map(|toast| toast.expires)
            .reduce(f64::min)
        {
            context.request_repaint_after_secs((next - now) as f32);
        }
        if self.0.is_empty() {
            return;
        }
        let mut dismissed = None;
        let area = Area::new(Id::unique("toasts"))
            .order(Order::Foreground)
            .anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -36.0));
        area.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            for (index, toast) in self
                .0
                .iter()
                .enumerate()
                .skip(self.0.len().saturating_sub(MAX_SHOWN))
            {
                Frame::popup(ui.style()).inner_margin(8).show(ui, |ui| {
                    ui.horizontal_top(|ui| {
                        let (icon, colour) = Theme::of(ui).severity(toast.severity);
                        ui.add_sized([24.0, 24.0], Label::new(controls::icon(icon).color(colour)));
                        ui.vertical(|ui| {
                            ui.set_width(280.0);
                            ui.add_space(4.0);
                            ui.add(Label::new(&toast.message).wrap());
                        });
                        if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("dismiss"))
                        {
                            dismissed = Some(index);
                        }
                    });
                });
            }
        });
        if let Some(index) = dismissed {
            self.0.remove(index);
        }
    }
}
