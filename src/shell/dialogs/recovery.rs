//! Asks what to do with the work that a crashed window left behind.

use egui::{Context, Label, RichText, ScrollArea};

use super::{Answer, Outcome, buttons_ui, modal, title_ui};
use crate::document::journal::Recovered;
use crate::tr;
use crate::widgets::theme::Theme;

enum Button {
    Recover,
    Discard,
}

/// Cancelling keeps the work for the next start.
pub fn show(context: &Context, found: &mut Vec<Recovered>) -> Outcome<Answer> {
    match ask(context, found) {
        Outcome::StillOpen => Outcome::StillOpen,
        Outcome::Cancelled => Outcome::Cancelled,
        Outcome::Chosen(Button::Recover) => Outcome::Chosen(Answer::Recover(std::mem::take(found))),
        Outcome::Chosen(Button::Discard) => {
            for recovered in found.drain(..) {
                recovered.discard();
            }
            Outcome::Cancelled
        }
    }
}

fn ask(context: &Context, found: &[Recovered]) -> Outcome<Button> {
    modal(context, "recovery", 460.0, |ui| {
        title_ui(ui, &tr!("recovery-title"));
        ui.label(tr!("recovery-advice"));
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for recovered in found {
                let (name, detail) = match &recovered.header {
                    Ok(header) => {
                        let path = header.path.as_ref().map(|path| path.display().to_string());
                        (
                            header.title.clone(),
                            path.unwrap_or_else(|| tr!("recovery-never-saved")),
                        )
                    }
                    Err(problem) => (recovered.folder.display().to_string(), problem.to_string()),
                };
                ui.add_space(8.0);
                ui.add(Label::new(RichText::new(name).color(Theme::of(ui).text_strong)).truncate());
                ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
            }
        });
        let buttons = [
            (tr!("recovery-recover"), Outcome::Chosen(Button::Recover)),
            (tr!("recovery-later"), Outcome::Cancelled),
            (tr!("recovery-discard"), Outcome::Chosen(Button::Discard)),
        ];
        buttons_ui(ui, buttons)
    })
}
