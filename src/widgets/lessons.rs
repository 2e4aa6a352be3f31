//! Hints on a canvas, which go for good once the user has done what they teach.

use std::collections::BTreeSet;

use egui::{Context, Event, Id, Key, Rect, Response, Ui, UiBuilder};

use super::{controls, icons};
use crate::tr;

/// The Fluent keys of the hints that have gone.
pub(crate) type Learnt = BTreeSet<String>;

/// What shows that a hint has been understood.
#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Click,
    Drag,
    /// A click or a drag.
    WithShift,
    /// A click or a drag.
    WithAlt,
    RightDrag,
    AnyOf(&'static [Key]),
}

#[derive(Clone, Copy)]
pub(crate) struct Lesson {
    /// The Fluent key of the hint. It is stored in the session.
    pub key: &'static str,
    pub deed: Deed,
}

impl Lesson {
    pub(crate) fn is_learnt(self, context: &Context) -> bool {
        is_learnt(context, self.key)
    }

    /// Once a frame, with the canvas that the hint is about. A gesture counts for the hint that
    /// showed when it began, and only when it ends, so that nothing moves under it.
    pub(crate) fn watch(lesson: Option<Self>, ui: &Ui, canvas: &Response) {
        let id = canvas.id.with("lesson");
        if let Some(lesson) = lesson.filter(|_| canvas.contains_pointer()) {
            if lesson.is_begun(ui) {
                ui.data_mut(|data| data.insert_temp(id, lesson));
            } else if lesson.is_typed(ui) {
                learn(ui, lesson.key);
            }
        }
        if ui.input(|input| input.pointer.any_released())
            && let Some(begun) = ui.data(|data| data.get_temp::<Self>(id))
        {
            ui.data_mut(|data| data.remove::<Self>(id));
            let needs_drag = matches!(begun.deed, Deed::Drag | Deed::RightDrag);
            if canvas.drag_stopped() || !needs_drag && canvas.clicked() {
                learn(ui, begun.key);
            }
        }
    }

    fn is_begun(self, ui: &Ui) -> bool {
        ui.input(|input| {
            let is_pressed = input.pointer.primary_pressed();
            match self.deed {
                Deed::Click | Deed::Drag => is_pressed,
                Deed::WithShift => is_pressed && input.modifiers.shift,
                Deed::WithAlt => is_pressed && input.modifiers.alt,
                Deed::RightDrag => input.pointer.secondary_pressed(),
                Deed::AnyOf(_) => false,
            }
        })
    }

    fn is_typed(self, ui: &Ui) -> bool {
        let Deed::AnyOf(keys) = self.deed else {
            return false;
        };
        let is_taught = |event: &Event| {
            matches!(event, Event::Key { key, pressed: true, modifiers, .. }
                if keys.contains(key) && modifiers.is_none())
        };
        // The shell has already taken shortcuts out of the other events.
        !ui.text_edit_focused() && ui.input(|input| input.raw.events.iter().any(is_taught))
    }
}

/// A button in `rect` that puts a hint away at once.
pub(crate) fn dismiss_ui(ui: &mut Ui, rect: Rect, key: &str) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect));
    if controls::icon_clicked(ui, icons::ICON_CLOSE.codepoint, &tr!("hide-hint")) {
        learn(ui, key);
    }
}

pub(crate) fn is_learnt(context: &Context, key: &str) -> bool {
    with_learnt(context, |learnt| learnt.contains(key))
}

pub(crate) fn learn(context: &Context, key: &str) {
    if with_learnt(context, |learnt| learnt.insert(key.to_owned())) {
        context.request_repaint();
    }
}

/// Lends what the user has learnt in all editors. The shell restores it and stores it.
pub(crate) fn with_learnt<R>(context: &Context, use_learnt: impl FnOnce(&mut Learnt) -> R) -> R {
    context.data_mut(|data| use_learnt(data.get_temp_mut_or_default(Id::unique("learnt hints"))))
}
