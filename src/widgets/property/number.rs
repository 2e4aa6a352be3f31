//! The one field for numbers, which is dragged or typed into.

use std::cell::Cell;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use egui::emath::Numeric;
use egui::{DragValue, Id, Key, Response, Ui, vec2};

use super::refusal::show_refusal;
use super::row;
use crate::document::Action;
use crate::tr;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::typed;

/// `speed` is the change for each point that the pointer is dragged. A value outside `range` is
/// shown as it is.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: N,
    speed: f64,
    range: impl RangeBounds<N>,
) -> Option<Action<N>> {
    row(ui, label, |ui, label| {
        number_field(ui, label, ui.available_width(), value, speed, range)
    })
}

/// The field of [`number`] alone, for rows that hold several. It takes what [`typed::number`]
/// reads, and says why if it refuses.
pub fn number_field<N: Numeric>(
    ui: &mut Ui,
    label: Id,
    width: f32,
    value: N,
    speed: f64,
    range: impl RangeBounds<N>,
) -> Option<Action<N>> {
    mixed_number_field(ui, label, width, Some(value), speed, range)
}

/// A [`number_field`] for a selection. `value` is `None` where its members differ: the field then
/// says "Mixed", and can be typed into but not dragged.
pub fn mixed_number_field<N: Numeric>(
    ui: &mut Ui,
    label: Id,
    width: f32,
    value: Option<N>,
    speed: f64,
    range: impl RangeBounds<N>,
) -> Option<Action<N>> {
    /// Stands for a mixed value. It is outside every range, so whatever is typed is a change.
    const MIXED: f64 = -1e300;
    let shown = value.map_or(MIXED, N::to_f64);
    let mut edited = shown;
    // Exact, because leaving the field reads its text back and would otherwise round the value.
    let spell = |number: f64| {
        if value.is_none() && number == MIXED {
            tr!("field-mixed")
        } else {
            typed::spell_number(number)
        }
    };
    let refusal = Cell::new(None);
    let read = |text: &str| match typed::number(text) {
        Ok(number) => Some(number),
        Err(reason) => {
            refusal.set((text != spell(shown)).then_some(reason));
            None
        }
    };
    let get_or_set = |new: Option<f64>| {
        if let Some(new) = new {
            edited = N::from_f64(new).to_f64();
        }
        edited
    };
    let mut field = DragValue::from_get_set(get_or_set);
    if N::INTEGRAL {
        field = field.max_decimals(0);
    }
    let field = field
        .speed(if value.is_some() { speed } else { 0.0 })
        .range(limits(range))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .custom_formatter(|number, _| spell(number))
        .custom_parser(read);
    let response = ui
        .add_sized(vec2(width, ROW_HEIGHT), field)
        .labelled_by(label);
    show_refusal(ui, &response, refusal.take());
    let is_changed = edited != shown && edited.is_finite();
    drag_action(ui, &response, is_changed.then(|| N::from_f64(edited)))
}

fn limits<N: Numeric>(range: impl RangeBounds<N>) -> RangeInclusive<f64> {
    let limit = |bound: Bound<&N>, open: N| match bound {
        Bound::Included(limit) | Bound::Excluded(limit) => limit.to_f64(),
        Bound::Unbounded => open.to_f64().clamp(-1e15, 1e15),
    };
    limit(range.start_bound(), N::MIN)..=limit(range.end_bound(), N::MAX)
}

/// What a draggable widget asks for this frame, given its new value if it has one.
pub fn drag_action<T>(ui: &Ui, response: &Response, changed: Option<T>) -> Option<Action<T>> {
    if response.drag_stopped() {
        return Some(if ui.input(|input| input.key_pressed(Key::Escape)) {
            Action::Cancel
        } else {
            Action::Commit
        });
    }
    changed.map(if response.dragged() {
        Action::Preview
    } else {
        Action::Apply
    })
}
