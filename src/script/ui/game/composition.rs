//! The input method for a text field of the game. The game gets only the finished characters, so
//! the window shows those that are still being composed.

use egui::{Align2, Event, ImeEvent, Rect, TextStyle, Ui};

use crate::widgets::input_method;
use crate::widgets::theme::Theme;

#[derive(Default)]
pub(super) struct Composition {
    unfinished: String,
}

impl Composition {
    /// With no caret the input method is off, so that letters reach the game as keys.
    pub(super) fn show(&mut self, ui: &Ui, caret: Option<Rect>) {
        let Some(caret) = caret else {
            self.unfinished.clear();
            return;
        };
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Ime(ImeEvent::Preedit { text, .. }) => self.unfinished.clone_from(text),
                    Event::Ime(ImeEvent::Commit(_)) => self.unfinished.clear(),
                    _ => {}
                }
            }
        });
        input_method::place_candidates(ui, caret);
        if !self.unfinished.is_empty() {
            let (theme, painter) = (Theme::of(ui), ui.painter());
            let font = TextStyle::Body.resolve(ui.style());
            let text = painter.layout_no_wrap(self.unfinished.clone(), font, theme.text);
            let place = Align2::LEFT_CENTER.anchor_size(caret.right_center(), text.size());
            painter.rect_filled(place.expand(2.0), 2, theme.canvas);
            painter.galley(place.min, text, theme.text);
        }
    }
}
