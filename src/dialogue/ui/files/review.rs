//! Shows what a table would change, with a tick for each line.

use egui::{Button, Context, Label, RichText, ScrollArea, Ui};

use crate::dialogue::locale::table::{Import, Offer};
use crate::dialogue::ui::look::remark;
use crate::document::Severity;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};
use crate::widgets::theme::{Hue, Theme};

/// Only so many entries are laid out at a time.
const PAGE_LENGTH: usize = 50;

pub(super) struct Review {
    pub import: Import,
    /// The indices of the offers, the doubtful ones first.
    order: Vec<usize>,
    page: usize,
}

impl Review {
    pub fn new(import: Import) -> Self {
        let mut order = Vec::from_iter(0..import.offers.len());
        order.sort_by_key(|&index| import.offers[index].is_ticked);
        Self {
            import,
            order,
            page: 0,
        }
    }

    pub fn show(&mut self, context: &Context) -> Outcome<()> {
        dialog::modal(context, "import lines", 640.0, |ui| {
            let count = self.import.ticked().count();
            let all = self.import.offers.len();
            dialog::title_ui(ui, &tr!("locale-import-title", count = count, all = all));
            self.bar_ui(ui);
            ScrollArea::vertical()
                .id_salt(self.page)
                .max_height(ui.content_rect().height() * 0.55)
                .auto_shrink([false, true])
                .show(ui, |ui| self.page_ui(ui));
            if self.import.noted() > 0 {
                ui.weak(tr!("locale-import-notes", count = self.import.noted()));
            }
            if count == 0 && self.import.noted() == 0 {
                return dialog::buttons_ui(ui, [(tr!("locale-import-close"), Outcome::Cancelled)]);
            }
            let apply = (
                tr!("locale-import-apply", count = count),
                Outcome::Chosen(()),
            );
            dialog::buttons_ui(ui, [apply, (tr!("cancel"), Outcome::Cancelled)])
        })
    }

    fn message_count(&self) -> usize {
        self.import.remarks.len() + self.import.left_out.len()
    }

    fn bar_ui(&mut self, ui: &mut Ui) {
        let pages = (self.message_count() + self.order.len()).div_ceil(PAGE_LENGTH);
        ui.horizontal(|ui| {
            for (key, is_ticked) in [("locale-tick-all", true), ("locale-tick-none", false)] {
                if self.order.len() > 1 && ui.button(tr!(key)).clicked() {
                    for offer in &mut self.import.offers {
                        offer.is_ticked = is_ticked;
                    }
                }
            }
            if pages > 1 {
                ui.add_space(12.0);
                if ui
                    .add_enabled(self.page > 0, Button::new(tr!("locale-page-back")))
                    .clicked()
                {
                    self.page -= 1;
                }
                ui.label(tr!("locale-page", page = self.page + 1, pages = pages));
                let next = Button::new(tr!("locale-page-next"));
                if ui.add_enabled(self.page + 1 < pages, next).clicked() {
                    self.page += 1;
                }
            }
        });
    }

    /// The messages come first, and the offers go on where those end.
    fn page_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let start = self.page * PAGE_LENGTH;
        let messages = self.import.remarks.iter().chain(&self.import.left_out);
        for message in messages.skip(start).take(PAGE_LENGTH) {
            remark(ui, Theme::of(ui).severity(Severity::Warning), message);
        }
        let [first, end] =
            [start, start + PAGE_LENGTH].map(|at| at.saturating_sub(self.message_count()));
        for &index in self.order.iter().take(end).skip(first) {
            ui.add_space(6.0);
            offer_ui(ui, &mut self.import.offers[index]);
        }
    }
}

fn offer_ui(ui: &mut Ui, offer: &mut Offer) {
    let theme = Theme::of(ui);
    let place = tr!(
        "locale-offer",
        file = &offer.file,
        id = &offer.id,
        row = offer.row
    );
    ui.checkbox(
        &mut offer.is_ticked,
        RichText::new(place).small().color(theme.text_weak),
    );
    ui.indent(&offer.id, |ui| {
        let mut line = |text: RichText| ui.add(Label::new(text).wrap());
        if offer.source != offer.old {
            line(RichText::new(&offer.source));
        }
        if !offer.old.is_empty() && offer.old != offer.new {
            line(
                RichText::new(&offer.old)
                    .strikethrough()
                    .color(theme.text_weak),
            );
        }
        let colour = if offer.is_ticked {
            theme.hue(Hue::Green)
        } else {
            theme.text_weak
        };
        line(RichText::new(&offer.new).color(colour));
        for doubt in &offer.doubts {
            remark(ui, theme.severity(Severity::Warning), doubt);
        }
        for note in &offer.remarks {
            remark(ui, theme.severity(Severity::Note), note);
        }
    });
}
