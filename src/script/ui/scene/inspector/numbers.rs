//! The widgets for fields that hold numbers. Each fills the rest of a row, and gives the new value
//! of the whole field.

use std::ops::RangeInclusive;

use egui::{Align2, Id, TextStyle, Ui, vec2};
use serde_json::{Value, json};

use crate::document::Action;
use crate::script::model::edits::short;
use crate::stage::fields::Step;
use crate::tr;
use crate::widgets::property;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

/// How many of a collider's 32 layers have a button. The rest are set in the file.
const SHOWN_BITS: u32 = 8;
/// The room for a unit, in points.
const UNIT_WIDTH: f32 = 32.0;
const GAP: f32 = 4.0;

/// What the user has made of a field.
pub(super) struct NewValue {
    pub whole: Value,
    /// The one part of a vector that has changed.
    pub part: Option<usize>,
}

impl From<Value> for NewValue {
    fn from(whole: Value) -> Self {
        Self { whole, part: None }
    }
}

/// Whether the selected entities differ in a field, or in this part of it.
pub(super) type IsMixed<'a> = &'a dyn Fn(Option<usize>) -> bool;

/// The number without the digits that widening it from 32 bits has added.
fn shortened(number: &Value) -> Value {
    match number.as_f64() {
        Some(wide) if number.is_f64() => short(wide as f32),
        _ => number.clone(),
    }
}

pub(super) fn real_ui(
    ui: &mut Ui,
    label: Id,
    value: &Value,
    unit: &str,
    step: Step,
    is_mixed: IsMixed,
) -> Option<Action<NewValue>> {
    parts_ui(ui, value, unit, is_mixed, |ui, width, part| {
        let shown = part.map(|part| part.as_f64().unwrap_or_default());
        let is_fine = match step {
            Step::Fine => true,
            Step::Coarse => false,
            Step::BySize => shown.is_some_and(|shown| shown.abs() < 4.0),
        };
        let speed = if is_fine { 0.01 } else { 0.5 };
        let action = property::mixed_number_field(ui, label, width, shown, speed, -1e9..=1e9)?;
        Some(action.map(|number| short(number as f32)))
    })
}

pub(super) fn whole_ui(
    ui: &mut Ui,
    label: Id,
    value: &Value,
    unit: &str,
    range: RangeInclusive<i64>,
    is_mixed: IsMixed,
) -> Option<Action<NewValue>> {
    parts_ui(ui, value, unit, is_mixed, |ui, width, part| {
        let shown = part.map(|part| part.as_i64().unwrap_or_default());
        let action = property::mixed_number_field(ui, label, width, shown, 0.1, range.clone())?;
        Some(action.map(Value::from))
    })
}

/// Draws `part_ui` for a number or for each part of a vector, and then the unit. The room for that
/// is kept even without one, so that the fields of all rows end at one edge. A mixed part is
/// given as `None`.
fn parts_ui(
    ui: &mut Ui,
    value: &Value,
    unit: &str,
    is_mixed: IsMixed,
    part_ui: impl Fn(&mut Ui, f32, Option<&Value>) -> Option<Action<Value>>,
) -> Option<Action<NewValue>> {
    let size = vec2((ui.available_width() - UNIT_WIDTH).max(0.0), ROW_HEIGHT);
    let unit_start = ui.cursor().min + vec2(size.x + GAP, ROW_HEIGHT / 2.0);
    let font = TextStyle::Small.resolve(ui.style());
    ui.painter().text(
        unit_start,
        Align2::LEFT_CENTER,
        unit,
        font,
        Theme::of(ui).text_weak,
    );
    let fields_ui = |ui: &mut Ui| {
        let Value::Array(parts) = value else {
            let width = ui.available_width();
            let shown = (!is_mixed(None)).then(|| shortened(value));
            return Some(part_ui(ui, width, shown.as_ref())?.map(NewValue::from));
        };
        let mut parts: Vec<Value> = parts.iter().map(shortened).collect();
        ui.spacing_mut().item_spacing.x = GAP;
        let action = property::columns(ui, parts.len(), |ui, index, width| {
            part_ui(ui, width, (!is_mixed(Some(index))).then(|| &parts[index]))
        })?;
        Some(action.map(|(index, number)| {
            parts[index] = number;
            NewValue {
                whole: parts.into(),
                part: Some(index),
            }
        }))
    };
    ui.allocate_ui(size, fields_ui).inner
}

pub(super) fn colour_ui(ui: &mut Ui, label: Id, value: &Value) -> Option<Action<Value>> {
    let byte_of = |index: usize| {
        (shortened(&value[index]).as_f64().unwrap_or_default() * 255.0).round() as u8
    };
    let mut bytes = [0, 1, 2, 3].map(byte_of);
    ui.spacing_mut().interact_size.x = (ui.available_width() - UNIT_WIDTH).max(0.0);
    let swatch = ui
        .color_edit_button_srgba_unmultiplied(&mut bytes)
        .labelled_by(label);
    if !swatch.changed() {
        return None;
    }
    let hundredths = bytes.map(|byte| (f64::from(byte) / 2.55).round() / 100.0);
    Some(Action::Merge(swatch.id.value(), json!(hundredths)))
}

pub(super) fn bits_ui(ui: &mut Ui, value: &Value) -> Option<Action<Value>> {
    let bits = value.as_u64().unwrap_or_default();
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 5.0;
    let mut action = None;
    for bit in 0..SHOWN_BITS {
        let mask = 1 << bit;
        if ui
            .selectable_label(bits & mask != 0, bit.to_string())
            .clicked()
        {
            action = Some(Action::Apply((bits ^ mask).into()));
        }
    }
    action
}

/// Follows a widget that cannot itself show that its value is mixed.
pub(super) fn mixed_mark_ui(ui: &mut Ui) {
    ui.weak("≠").on_hover_text(tr!("field-mixed"));
}
