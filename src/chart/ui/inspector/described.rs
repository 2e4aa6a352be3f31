//! The row of any described field, whether it shows one object or several.

use egui::{Color32, Id, Sense, Ui, vec2};

use super::easing;
use super::fields::file_field;
use super::note::kind_name;
use crate::chart::editing::fields::{Choices, Datum, FieldKind, Scale};
use crate::chart::editing::files::FileUse;
use crate::chart::model::{Beat, Chart, Link, Rgb, WHITE};
use crate::chart::ui::commands::FileCommand;
use crate::chart::ui::labels::line_title;
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property::{column_width, tick};
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{property, typed};

/// What rows need to know besides their own values.
pub(crate) struct FieldRows<'a> {
    pub chart: &'a Chart,
    /// The lines being edited, which cannot be offered as their own fathers.
    pub lines: &'a [ObjectId],
}

impl FieldRows<'_> {
    /// With no `value`, the objects differ. With no `host`, a file can only be typed.
    pub(crate) fn row(
        &self,
        ui: &mut Ui,
        host: Option<&mut Host>,
        label: &str,
        kind: FieldKind,
        value: Option<&Datum>,
    ) -> Option<Action<Datum>> {
        let shown = || value.map_or_else(|| tr!("field-mixed"), spelling);
        match (kind, host) {
            (FieldKind::Number(scale), _) => number_row(ui, label, scale, value),
            (FieldKind::Beat | FieldKind::Length, _) => beats_row(ui, label, kind, &shown()),
            (FieldKind::Switch, _) => property::row(ui, label, |ui, label| {
                let is_on = value == Some(&Datum::Switch(true));
                tick(ui, label, is_on, value.is_none()).map(Datum::Switch)
            })
            .map(Action::Apply),
            (FieldKind::Choice(choices), _) => self.choice_row(ui, label, choices, value),
            (FieldKind::Colour { is_optional }, _) => property::row(ui, label, |ui, label| {
                colour_fields(ui, label, is_optional, value)
            }),
            (FieldKind::File(purpose), Some(host)) => {
                let command = if purpose == FileUse::Texture {
                    FileCommand::ChooseTexture
                } else {
                    FileCommand::ChooseHitSound
                };
                Some(file_field(ui, host, label, &shown(), command)?.map(Datum::Text))
            }
            (FieldKind::Text | FieldKind::File(_), _) if value.is_some() => {
                Some(property::text(ui, label, &shown())?.map(Datum::Text))
            }
            (FieldKind::Text | FieldKind::File(_), _) => property::row(ui, label, |ui, label| {
                let id = ui.scope_id().with("mixed text");
                let (response, text) = property::entry_field(ui, id, &shown());
                response.labelled_by(label);
                text.map(Datum::Text).map(Action::Apply)
            }),
        }
    }

    fn choice_row(
        &self,
        ui: &mut Ui,
        label: &str,
        choices: Choices,
        value: Option<&Datum>,
    ) -> Option<Action<Datum>> {
        // The options are only worked out while the list is open.
        let options = std::iter::once_with(|| choices.options(self.chart, self.lines)).flatten();
        let name = |value: &Option<Datum>| match value {
            Some(value) => self.option_name(choices, value),
            None => tr!("field-mixed"),
        };
        match property::choice(ui, label, &value.cloned(), options.map(Some), name)? {
            Action::Apply(chosen) => chosen.map(Action::Apply),
            _ => None,
        }
    }

    fn option_name(&self, choices: Choices, value: &Datum) -> String {
        let chart = self.chart;
        match (choices, value) {
            (Choices::Side, Datum::Switch(true)) => tr!("chart-note-front"),
            (Choices::Side, _) => tr!("chart-note-back"),
            (Choices::Easing, Datum::Number(number)) => easing::name(*number as i32),
            (Choices::HudElement, Datum::Text(element)) if element.is_empty() => tr!("chart-none"),
            (Choices::Father, &Datum::Link(Link::NO_FATHER)) => tr!("chart-none"),
            (Choices::Father, Datum::Link(Link::To(id))) => match chart.line_index(*id) {
                Some(index) => line_title(index, &chart.lines[index]),
                None => tr!("chart-none"),
            },
            (Choices::Group, Datum::Link(Link::To(id))) => {
                let group = chart.groups.iter().find(|group| group.id == *id);
                let group = group.or(chart.groups.first());
                group.map(|group| group.name.clone()).unwrap_or_default()
            }
            _ => spelling(value),
        }
    }
}

/// The value as it would be typed. It is empty for one that can only be picked.
pub(crate) fn spelling(value: &Datum) -> String {
    match value {
        Datum::Number(number) => typed::spell_number(*number),
        Datum::Beats(beats) => beats.to_string(),
        Datum::Text(text) => text.clone(),
        Datum::NoteKind(kind) => kind_name(kind),
        Datum::Link(Link::Index(index)) => index.to_string(),
        Datum::Link(Link::To(_)) | Datum::Switch(_) | Datum::Colour(_) => String::new(),
    }
}

fn number_row(
    ui: &mut Ui,
    label: &str,
    scale: Scale,
    value: Option<&Datum>,
) -> Option<Action<Datum>> {
    let number = match value {
        Some(Datum::Number(number)) => Some(*number),
        _ => None,
    };
    let [least, greatest] = scale.range;
    property::row(ui, label, |ui, label| {
        let width = ui.available_width();
        if !scale.is_whole {
            let range = least..=greatest;
            let action = property::mixed_number_field(ui, label, width, number, scale.speed, range);
            return Some(action?.map(Datum::Number));
        }
        let whole = number.map(|number| number as i32);
        let range = least as i32..=greatest as i32;
        let action = property::mixed_number_field(ui, label, width, whole, scale.speed, range);
        Some(action?.map(|whole| Datum::Number(whole.into())))
    })
}

fn beats_row(ui: &mut Ui, label: &str, kind: FieldKind, shown: &str) -> Option<Action<Datum>> {
    let parse = |text: &str| match Beat::parse(text) {
        Some(beats) if beats > Beat::ZERO => Ok(beats),
        _ if kind == FieldKind::Length => Err(tr!("chart-bad-length", text = text)),
        Some(beat) if beat == Beat::ZERO => Ok(beat),
        _ => Err(tr!("chart-bad-beat", text = text)),
    };
    property::row(ui, label, |ui, label| {
        let id = ui.scope_id().with("beats");
        let (response, beats) = property::parsed_field(ui, id, shown, parse);
        response
            .labelled_by(label)
            .on_hover_text(tr!("chart-beat-help"));
        beats.map(Datum::Beats).map(Action::Apply)
    })
}

fn colour_fields(
    ui: &mut Ui,
    label: Id,
    is_optional: bool,
    value: Option<&Datum>,
) -> Option<Action<Datum>> {
    let colour = match value {
        Some(Datum::Colour(colour)) => *colour,
        _ => None,
    };
    let mut asked = None;
    if is_optional && let Some(is_on) = tick(ui, label, colour.is_some(), value.is_none()) {
        asked = Some(Action::Apply(Datum::Colour(is_on.then_some(WHITE))));
    }
    let Some(colour) = colour else {
        return asked;
    };
    let [red, green, blue] = colour.map(|level| level.clamp(0, 255) as u8);
    let (swatch, _) = ui.allocate_exact_size(vec2(12.0, ROW_HEIGHT), Sense::hover());
    ui.painter()
        .rect_filled(swatch, 2, Color32::from_rgb(red, green, blue));
    let width = column_width(ui, 3);
    for channel in 0..3 {
        let with_level = |level| {
            let mut changed: Rgb = colour;
            changed[channel] = level;
            Datum::Colour(Some(changed))
        };
        let action = property::number_field(ui, label, width, colour[channel], 1.0, 0..=255);
        asked = action.map(|action| action.map(with_level)).or(asked);
    }
    asked
}
