//! Typing on a card, a group or a note, in a field that lies over it.

use egui::{Event, Id, Key, Rect, Response, Ui, UiBuilder};

use super::graph::rect_of;
use super::{DialogueEditor, Selection, View, paint};
use crate::dialogue::Change;
use crate::dialogue::board::card::TEXT_INSET;
use crate::dialogue::model::symbols::{Kind, as_name};
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{self, Lines};
use crate::widgets::shortcut;

#[derive(Clone, Copy)]
pub(super) struct Typing {
    /// `None` for the selected group or note.
    on: Option<Selection>,
    has_begun: bool,
    selects_all: bool,
}

/// Gives the keyboard to a text field, with the caret after `value` or all of that selected.
pub(super) fn focus(ui: &Ui, id: Id, value: &str, selects_all: bool) {
    let end = value.chars().count();
    property::select(ui, id, if selects_all { 0..end } else { end..end });
    ui.memory_mut(|memory| memory.request_focus(id));
    // The letter of the shortcut that opened the field is not its first character.
    ui.input_mut(|input| {
        input
            .events
            .retain(|event| !matches!(event, Event::Text(_) | Event::Key { .. }))
    });
}

/// Enter ends typing; Shift+Enter is left for the field, where it breaks the line.
fn prose_field(ui: &mut Ui, id: Id, value: &str) -> (Response, Option<Action<String>>) {
    let is_plain_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none());
    let is_entered = !shortcut::is_composing(ui)
        && ui.input_mut(|input| {
            input
                .events
                .extract_if(.., |event| is_plain_enter(event))
                .count()
                > 0
        });
    let (response, action) = property::text_field(ui, id, value, Lines::Many);
    if is_entered {
        response.surrender_focus();
    }
    (response, action)
}

impl DialogueEditor {
    /// On a title, a text or an option. Any other row has its fields in the inspector.
    pub(super) fn begin_typing(&mut self, on: Selection, selects_all: bool) {
        self.select(Some(on));
        self.view = Some(View::Graph);
        self.graph.bring_into_view(on, true);
        if on.element.is_none()
            || self
                .selected_element()
                .is_some_and(|found| found.element.text().is_some())
        {
            self.graph.typing = Some(Typing {
                on: Some(on),
                has_begun: false,
                selects_all: selects_all || on.element.is_none(),
            });
        }
    }

    pub(super) fn begin_typing_on_patch(&mut self) {
        self.graph.typing = Some(Typing {
            on: None,
            has_begun: false,
            selects_all: true,
        });
    }

    /// The text to edit, and the world rectangle of its field.
    fn typed_on(&self, on: Option<Selection>) -> Option<(String, Rect)> {
        let Some(on) = on else {
            return self
                .selected_patch()
                .map(|(_, patch)| (patch.text.clone(), paint::patch_bounds(&patch).shrink(4.0)));
        };
        let placed = self.board.card(on.node)?;
        let (value, inset) = match on.element {
            None => (placed.card.node.name.clone(), 4.0),
            Some(id) => placed
                .card
                .row(id)
                .map(|row| (row.text.clone(), TEXT_INSET + row.indent - 8.0))?,
        };
        let world = rect_of(placed, on.element);
        Some((
            value,
            world
                .with_min_x(world.min.x + inset)
                .with_max_x(world.max.x - 4.0),
        ))
    }

    pub(super) fn typing_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        // The double click that asks for the field would, in the same frame, count as a click
        // outside it.
        if self.graph.typing.is_some_and(|typing| !typing.has_begun)
            && ui.input(|input| input.pointer.any_click())
        {
            return ui.request_repaint();
        }
        let Some(Typing {
            on,
            has_begun,
            selects_all,
        }) = self.graph.typing.take()
        else {
            return;
        };
        let Some((value, world)) = self.typed_on(on) else {
            return;
        };
        let id = ui.scope_id().with(("typing", on.map(Selection::id)));
        if !has_begun {
            focus(ui, id, &value, selects_all);
        }
        let mut field = ui.new_child(
            UiBuilder::new().max_rect(self.graph.camera.rect_to_screen(self.viewport(), world)),
        );
        match on {
            Some(Selection {
                node,
                element: None,
            }) => {
                if let (_, Some(name)) = property::entry_field(&mut field, id, &value) {
                    self.change(
                        &Change::Rename {
                            node,
                            name: as_name(&name, &Kind::Node),
                        },
                        None,
                        host,
                    );
                }
            }
            Some(Selection {
                node,
                element: Some(element),
            }) => {
                self.perform(prose_field(&mut field, id, &value).1, host, |text| {
                    Change::SetText {
                        node,
                        element,
                        text,
                    }
                });
            }
            None => {
                if let Some((index, patch)) = self.selected_patch() {
                    self.retitle_patch(index, &patch, prose_field(&mut field, id, &value).1);
                }
            }
        }
        ui.ctx()
            .accesskit_node_builder(id, |node| node.set_label(tr!("dialogue-card-field")));
        if self.graph.typing.is_none() && ui.memory(|memory| memory.has_focus(id)) {
            self.graph.typing = Some(Typing {
                on,
                has_begun: true,
                selects_all,
            });
        } else {
            ui.request_repaint();
        }
    }
}
