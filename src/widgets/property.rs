//! The rows of an inspector. Each field shows a value of the model and returns what to do about it,
//! so that a drag or a run of typing is one undo step:
//!
//! ```ignore
//! if let Some(action) = property::number(ui, &tr!("speed"), note.speed, 0.05, ..) {
//!     document.perform(tr!("edit-speed"), action.map(|speed| Edit::SetSpeed { note: id, speed }));
//! }
//! ```

use std::cell::Cell;
use std::ops::{Bound, Range, RangeBounds, RangeInclusive};

use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Area, Context, DragValue, Event, Frame, Id, Key, Label, Layout, Order, Response,
    RichText, TextEdit, Ui, vec2,
};

use super::theme::{ROW_HEIGHT, Theme};
use super::{shortcut, typed};
use crate::document::{Action, Severity};
use crate::tr;

/// A label at the left and `content` in the rest of the width. `content` gets the label's id, for
/// `Response::labelled_by`.
pub fn row<R>(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui, Id) -> R) -> R {
    let row = |ui: &mut Ui| {
        let size = vec2((ui.available_width() * 0.34).clamp(64.0, 140.0), ROW_HEIGHT);
        let text = Label::new(RichText::new(label).color(Theme::of(ui).text_weak)).truncate();
        let cell = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(text).id
        });
        ui.spacing_mut().combo_width = ui.available_width();
        content(ui, cell.inner)
    };
    ui.push_id(label, |ui| ui.horizontal_top(row).inner).inner
}

pub fn read_only(ui: &mut Ui, label: &str, value: &str) {
    row(ui, label, |ui, _| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.add(Label::new(value).truncate());
            },
        );
    });
}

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
            number.to_string()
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

/// Why a field did not take what was typed into it.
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

pub fn toggle(ui: &mut Ui, label: &str, mut is_on: bool) -> Option<Action<bool>> {
    row(ui, label, |ui, label| {
        ui.add(egui::Checkbox::without_text(&mut is_on))
            .labelled_by(label)
            .changed()
    })
    .then_some(Action::Apply(is_on))
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> Option<Action<T>> {
    row(ui, label, |ui, label| {
        let mut chosen = None;
        let list = egui::ComboBox::from_id_salt("choice")
            .selected_text(name(value))
            .truncate()
            .show_ui(ui, |ui| {
                for option in options {
                    if ui
                        .selectable_label(option == *value, name(&option))
                        .clicked()
                        && option != *value
                    {
                        chosen = Some(Action::Apply(option));
                    }
                }
            });
        list.response.labelled_by(label);
        chosen
    })
}

pub fn text(ui: &mut Ui, label: &str, value: &str) -> Option<Action<String>> {
    row(ui, label, |ui, label| {
        let (response, action) = text_field(ui, ui.scope_id().with("text"), value, Lines::One);
        response.labelled_by(label);
        action
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    One,
    /// Enter ends the typing, and Shift+Enter breaks the line.
    Few,
    /// Source code, in which Enter breaks the line.
    Code,
}

const SHIFT_ENTER: egui::KeyboardShortcut =
    egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, Key::Enter);

/// What a focused field holds. It runs ahead of the model while an input method is composing.
#[derive(Clone, Default)]
struct Draft {
    text: String,
    /// The model's value when last seen; if that changes from outside, as on undo, the draft starts
    /// again.
    model_text: String,
    /// Names this visit to the field, whose typing is one undo step.
    run: u64,
}

/// A full-width field that changes the model as the user types. The caller gives the response an
/// accessible name.
pub fn text_field(
    ui: &mut Ui,
    id: Id,
    value: &str,
    lines: Lines,
) -> (Response, Option<Action<String>>) {
    let (response, draft) = draft_field(ui, id, value, lines);
    let is_ready = response.has_focus() || response.lost_focus();
    let action = (is_ready && draft.text != value && !shortcut::is_composing(ui))
        .then_some(Action::Merge(draft.run, draft.text));
    (response, action)
}

/// A one-line field for values that make sense only when complete, such as a name or a beat. Gives
/// the new text on Enter or on leaving the field; Escape drops it.
pub fn entry_field(ui: &mut Ui, id: Id, value: &str) -> (Response, Option<String>) {
    let (response, draft) = draft_field(ui, id, value, Lines::One);
    // Like a number, it is typed over. The click that gives the focus would place the caret, so
    // that must end first.
    let is_fresh =
        response.gained_focus() || ui.data_mut(|data| data.remove_temp::<bool>(id)).is_some();
    if is_fresh && ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(id, true));
    } else if is_fresh && draft.text == value && response.has_focus() {
        let selected = TextEdit::load_state(ui, id).and_then(|state| state.cursor.char_range());
        if selected.is_none_or(|range| range.is_empty()) {
            select_all(ui, id, value);
        }
    }
    let is_entered = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (
        response,
        (is_entered && draft.text != value).then_some(draft.text),
    )
}

/// An [`entry_field`] for a value with a notation of its own, such as a beat. `parse` is given the
/// text with full-width characters folded, and its error is shown under the field.
pub fn parsed_field<T>(
    ui: &mut Ui,
    id: Id,
    shown: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> (Response, Option<T>) {
    let (response, entered) = entry_field(ui, id, shown);
    let (value, refusal) = match entered.map(|text| parse(&typed::fold_width(&text))) {
        Some(Ok(value)) => (Some(value), None),
        Some(Err(reason)) => (None, Some(reason)),
        None => (None, None),
    };
    show_refusal(ui, &response, refusal);
    (response, value)
}

/// Selects these characters in the text field with this id. An empty range places the caret.
pub fn select(context: &Context, id: Id, characters: Range<usize>) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(characters.start),
        CCursor::new(characters.end),
    )));
    state.store(context, id);
}

/// Of the field with this id, which holds `text`.
pub fn select_all(context: &Context, id: Id, text: &str) {
    select(context, id, 0..text.chars().count());
}

/// Gives an [`entry_field`] the keys, with its text selected from the next frame.
pub fn begin_entry(field: &Response) {
    field.request_focus();
    field.ctx.data_mut(|data| data.insert_temp(field.id, true));
}

fn draft_field(ui: &mut Ui, id: Id, value: &str, lines: Lines) -> (Response, Draft) {
    let kept = ui.data_mut(|data| data.remove_temp::<Draft>(id));
    let run = kept.as_ref().map_or_else(
        || id.with(ui.ctx().cumulative_pass_nr()).value(),
        |draft| draft.run,
    );
    let text = kept
        .filter(|draft| draft.model_text == value)
        .map_or_else(|| value.to_owned(), |draft| draft.text);
    let mut draft = Draft {
        text,
        model_text: value.to_owned(),
        run,
    };
    let field = match lines {
        Lines::One => TextEdit::singleline(&mut draft.text),
        Lines::Few => TextEdit::multiline(&mut draft.text)
            .desired_rows(1)
            .return_key(SHIFT_ENTER),
        Lines::Code => TextEdit::multiline(&mut draft.text).desired_rows(1),
    };
    let response = ui.add(
        field
            .id(id)
            .margin(vec2(8.0, 4.0))
            .desired_width(ui.available_width()),
    );
    let is_plain_enter = |event: &Event| {
        shortcut::pressed(event)
            .is_some_and(|keys| keys.logical_key == Key::Enter && !keys.modifiers.shift)
    };
    let is_entered = ui.input(|input| input.events.iter().any(is_plain_enter));
    if lines == Lines::Few && is_entered && !shortcut::is_composing(ui) {
        response.surrender_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    (response, draft)
}
