//! Typing on a card, a comment, a group or a note, in a field that lies over it.

use egui::{Id, Rect, Ui, UiBuilder};

use super::paint;
use crate::dialogue::board::card::TEXT_INSET;
use crate::dialogue::editing::{DialogueState, NodePart, TypingOn, reshaping};
use crate::dialogue::ui::{form, prose};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::property::{self, Lines};

#[derive(Default)]
pub(super) struct CardField {
    /// What it lies over, for as long as it has the keyboard.
    on: Option<TypingOn>,
}

impl CardField {
    pub fn show(&mut self, ui: &mut Ui, camera: Camera, viewport: Rect, state: &mut DialogueState) {
        // The double click that asks for the field would, in the same frame, count as a click
        // outside it.
        if state.attention.typing.is_some() && ui.input(|input| input.pointer.any_click()) {
            return ui.request_repaint();
        }
        let request = state.attention.typing.take();
        let Some(on) = request.map(|request| request.on).or(self.on.take()) else {
            return;
        };
        let Some((text, world)) = text_and_place(on, state) else {
            return;
        };
        let id = match on {
            TypingOn::Part(part) => ui.scope_id().with(("typing", part.id())),
            TypingOn::Comment(part) => ui.scope_id().with(("comment", part.id())),
            TypingOn::SelectedPatch => ui.scope_id().with("typing"),
        };
        if let Some(request) = request {
            form::focus(ui, id, &text, request.selects_all);
        }
        let place = UiBuilder::new().max_rect(camera.rect_to_screen(viewport, world));
        field_ui(&mut ui.new_child(place), id, &text, on, state);
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_label(tr!("dialogue-card-field")));
        if ui.memory(|memory| memory.has_focus(id)) {
            self.on = Some(on);
        } else {
            ui.request_repaint();
        }
    }
}

fn field_ui(ui: &mut Ui, id: Id, text: &str, on: TypingOn, state: &mut DialogueState) {
    match on {
        TypingOn::Part(NodePart {
            node,
            element: None,
        }) => {
            if let (_, Some(name)) = property::entry_field(ui, id, text) {
                state.rename_node(node, &name);
            }
        }
        TypingOn::Part(NodePart {
            node,
            element: Some(element),
        }) => {
            let card = state.board().card(node).map(|placed| placed.card.clone());
            if let Some(found) = card.as_ref().and_then(|card| card.node.locate(element)) {
                prose::field(ui, id, node, found.element, state);
            }
        }
        TypingOn::Comment(part) => {
            if let (_, Some(typed)) = property::text_field(ui, id, text, Lines::Few) {
                reshaping::set_comment(state, part, typed);
            }
        }
        TypingOn::SelectedPatch => {
            if let (_, Some(typed)) = property::text_field(ui, id, text, Lines::Few) {
                state.set_patch_text(typed);
            }
        }
    }
}

/// The text to edit, and the world rectangle of its field.
fn text_and_place(on: TypingOn, state: &DialogueState) -> Option<(String, Rect)> {
    let (TypingOn::Part(part) | TypingOn::Comment(part)) = on else {
        let patch = state.selected_patch()?;
        return Some((patch.text.clone(), paint::patch_bounds(patch).shrink(4.0)));
    };
    let placed = state.shown_board().card(part.node)?;
    if let TypingOn::Comment(_) = on {
        let text = placed.card.node.comment_on(part.id()).unwrap_or_default();
        let about = paint::row_bounds(placed, part.element);
        let place = match placed.card.comment_row(part.id()) {
            Some(row) => paint::bounds_of_row(placed, row),
            None if part.element.is_none() => about.translate(egui::vec2(0.0, about.height())),
            None => about,
        };
        return Some((text.to_owned(), place.shrink2(egui::vec2(4.0, 0.0))));
    }
    let (text, inset) = match part.element {
        None => (placed.card.node.name.clone(), 4.0),
        Some(id) => {
            let row = placed.card.row(id)?;
            (row.text.clone(), TEXT_INSET + row.indent - 8.0)
        }
    };
    let row = paint::row_bounds(placed, part.element);
    Some((
        text,
        row.with_min_x(row.min.x + inset)
            .with_max_x(row.max.x - 4.0),
    ))
}
