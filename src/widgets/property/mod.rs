//! The rows of an inspector. Each field shows a value of the model and returns what to do about it,
//! so that a drag or a run of typing is one undo step:
//!
//! ```ignore
//! if let Some(action) = property::number(ui, &tr!("speed"), note.speed, 0.05, ..) {
//!     document.perform(tr!("edit-speed"), action.map(|speed| Edit::SetSpeed { note: id, speed }));
//! }
//! ```

mod number;
mod refusal;
mod text;

use egui::{Align, Checkbox, ComboBox, Id, Label, Layout, RichText, Sense, Ui, UiBuilder, vec2};

pub use self::number::{drag_action, mixed_number_field, number, number_field};
pub use self::refusal::show_refusal;
pub use self::text::{
    Lines, begin_entry, entry, entry_field, parsed_field, select, select_all, styled_field, text,
    text_field,
};
use super::theme::{ROW_HEIGHT, Theme};
use super::{controls, icons};
use crate::document::Action;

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

pub(crate) fn read_only(ui: &mut Ui, label: &str, value: &str) {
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

pub(crate) fn toggle(ui: &mut Ui, label: &str, is_on: bool) -> Option<Action<bool>> {
    row(ui, label, |ui, label| tick(ui, label, is_on, false)).map(Action::Apply)
}

/// The box of [`toggle`] alone. `is_mixed` is for a selection whose members differ.
pub fn tick(ui: &mut Ui, label: Id, is_on: bool, is_mixed: bool) -> Option<bool> {
    let mut is_on = is_on && !is_mixed;
    ui.add(Checkbox::without_text(&mut is_on).indeterminate(is_mixed))
        .labelled_by(label)
        .changed()
        .then_some(is_on)
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> Option<Action<T>> {
    row(ui, label, |ui, label| {
        choice_field(ui, label, value, options, name)
    })
}

/// The list of [`choice`] alone, as wide as the style's `combo_width`.
pub(crate) fn choice_field<T: PartialEq>(
    ui: &mut Ui,
    label: Id,
    value: &T,
    options: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> String,
) -> Option<Action<T>> {
    let mut chosen = None;
    let list = ComboBox::from_id_salt(label)
        .selected_text(name(value))
        .truncate()
        .show_ui(ui, |ui| {
            for option in options {
                let is_current = option == *value;
                if ui.selectable_label(is_current, name(&option)).clicked() && !is_current {
                    chosen = Some(Action::Apply(option));
                }
            }
        });
    list.response.labelled_by(label);
    chosen
}

/// What the user did with a [`file_field`].
pub enum FileAnswer {
    Typed(String),
    Browse,
}

/// Fills the rest of a row with a file's name, and a button called `browse` for choosing the file.
pub(crate) fn file_field(ui: &mut Ui, label: Id, name: &str, browse: &str) -> Option<FileAnswer> {
    let size = vec2(width_before_button(ui), ROW_HEIGHT);
    let typed = ui.allocate_ui(size, |ui| entry(ui, label, name)).inner;
    if controls::icon_clicked(ui, icons::ICON_FOLDER_OPEN.codepoint, browse) {
        return Some(FileAnswer::Browse);
    }
    typed.map(FileAnswer::Typed)
}

/// The width of a field that has an icon button after it.
pub(crate) fn width_before_button(ui: &Ui) -> f32 {
    (ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x).max(40.0)
}

/// The width of each of `count` fields that share the rest of a row.
pub(crate) fn column_width(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count as f32 - gap)
        .floor()
        .max(8.0)
}

/// Shares the rest of a row among `count` fields, such as the parts of a vector. `field_ui` is
/// given the index and the width of each. Gives the index of the one that changed, with its value.
pub fn columns<T>(
    ui: &mut Ui,
    count: usize,
    mut field_ui: impl FnMut(&mut Ui, usize, f32) -> Option<Action<T>>,
) -> Option<Action<(usize, T)>> {
    let width = column_width(ui, count);
    let mut asked = None;
    for index in 0..count {
        // A field grows to fit all of a long number, so each is kept to its own column.
        let (rect, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
        let mut column = ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect));
        column.shrink_clip_rect(rect);
        if let Some(action) = field_ui(&mut column, index, width) {
            asked = Some(action.map(|value| (index, value)));
        }
    }
    asked
}
