//! The one field for text, in its two manners: changing the model as the user types, or once the
//! text is complete.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Event, Id, Key, Response, TextEdit, Ui, vec2};

use super::refusal::show_refusal;
use super::row;
use crate::document::Action;
use crate::widgets::{shortcut, typed};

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
    let (response, draft) = draft_field(ui, id, value, lines, None);
    as_typed(ui, response, draft, value)
}

/// Lays out a field's text, given the width to wrap at.
pub type Layouter<'a> =
    dyn FnMut(&Ui, &dyn egui::TextBuffer, f32) -> std::sync::Arc<egui::Galley> + 'a;

/// A [`text_field`] of a few lines, whose text has colours of its own.
pub fn styled_field(
    ui: &mut Ui,
    id: Id,
    value: &str,
    layouter: &mut Layouter,
) -> (Response, Option<Action<String>>) {
    let (response, draft) = draft_field(ui, id, value, Lines::Few, Some(layouter));
    as_typed(ui, response, draft, value)
}

fn as_typed(
    ui: &Ui,
    response: Response,
    draft: Draft,
    value: &str,
) -> (Response, Option<Action<String>>) {
    let is_ready = response.has_focus() || response.lost_focus();
    let action = (is_ready && draft.text != value && !shortcut::is_composing(ui))
        .then_some(Action::Merge(draft.run, draft.text));
    (response, action)
}

/// A one-line field for values that make sense only when complete, such as a name or a beat. Gives
/// the new text on Enter or on leaving the field; Escape drops it.
pub fn entry_field(ui: &mut Ui, id: Id, value: &str) -> (Response, Option<String>) {
    let (response, draft) = draft_field(ui, id, value, Lines::One, None);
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

/// An [`entry_field`] that has `label` beside it.
pub fn entry(ui: &mut Ui, label: Id, value: &str) -> Option<String> {
    let (response, typed) = entry_field(ui, ui.scope_id().with(label), value);
    response.labelled_by(label);
    typed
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

fn draft_field(
    ui: &mut Ui,
    id: Id,
    value: &str,
    lines: Lines,
    layouter: Option<&mut Layouter>,
) -> (Response, Draft) {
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
    let mut field = match lines {
        Lines::One => TextEdit::singleline(&mut draft.text),
        Lines::Few => TextEdit::multiline(&mut draft.text)
            .desired_rows(1)
            .return_key(SHIFT_ENTER),
        Lines::Code => TextEdit::multiline(&mut draft.text).desired_rows(1),
    };
    if let Some(layouter) = layouter {
        field = field.layouter(layouter);
    }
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
