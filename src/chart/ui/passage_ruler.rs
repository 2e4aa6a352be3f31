//! Selecting a passage on any of the rulers, and showing it there.

use egui::{Painter, Pos2, Rect, Response, StrokeKind, Ui};

use super::commands::passage_menu_ui;
use crate::chart::editing::ChartState;
use crate::chart::editing::passages::Span;
use crate::chart::model::Beat;
use crate::widgets::editor::Host;
use crate::widgets::theme::{Hue, Theme};

/// Not the accent, which the loop and the playhead have.
pub(crate) const PASSAGE_HUE: Hue = Hue::Blue;

#[derive(Default)]
pub(crate) struct PassageRuler {
    /// Where a drag began and where it is. Only its release selects, so Escape can drop it.
    dragged: Option<[Beat; 2]>,
}

impl PassageRuler {
    pub(crate) fn drop_drag(&mut self) {
        self.dragged = None;
    }

    /// Follows a drag with Alt, and gives its beats to `select`. Returns whether the ruler should
    /// leave the pointer alone.
    pub(crate) fn handle(
        &mut self,
        ruler: &Response,
        state: &mut ChartState,
        host: &mut Host,
        beat_at: impl Fn(&ChartState, Pos2) -> Beat,
        select: fn(&mut ChartState, Span),
    ) -> bool {
        ruler.context_menu(|ui| passage_menu_ui(ui, state, host));
        let (is_pressed, has_alt) = ruler
            .ctx
            .input(|input| (input.pointer.primary_pressed(), input.modifiers.alt));
        let is_down = ruler.is_pointer_button_down_on();
        if let Some(pointer) = ruler.interact_pointer_pos() {
            let beat = beat_at(state, pointer);
            if let Some([_, end]) = &mut self.dragged {
                *end = beat;
            } else if is_down && is_pressed && has_alt {
                self.dragged = Some([beat; 2]);
            }
        }
        let has_pointer = has_alt || self.dragged.is_some();
        if let Some([start, end]) = self.dragged.take_if(|_| !is_down) {
            match Span::between(start, end) {
                Some(span) => select(state, span),
                None => state.clear_selection(),
            }
        }
        has_pointer
    }

    /// What a drag would select.
    pub(crate) fn dragged_span(&self) -> Option<Span> {
        self.dragged
            .and_then(|[start, end]| Span::between(start, end))
    }

    /// Tints the passage that is being dragged out or is selected. `rect_of` is given its seconds.
    pub(crate) fn paint(
        &self,
        ui: &Ui,
        state: &ChartState,
        clip: Rect,
        rect_of: impl Fn([f64; 2]) -> Rect,
    ) {
        let selected = state.selection().passage().map(|passage| passage.span);
        if let Some(Span { start, end }) = self.dragged_span().or(selected) {
            let rect = rect_of([start, end].map(|beat| state.tempo().seconds(beat)));
            paint_passage(&ui.painter_at(clip), Theme::of(ui), rect);
        }
    }
}

pub(crate) fn paint_passage(painter: &Painter, theme: &Theme, rect: Rect) {
    let colour = theme.hue(PASSAGE_HUE);
    let rect = rect.intersect(painter.clip_rect().expand(4.0));
    if rect.is_positive() {
        let fill = colour.gamma_multiply(0.16);
        painter.rect(rect, 0, fill, (1.5, colour), StrokeKind::Inside);
    }
}
