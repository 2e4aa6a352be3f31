//! Fields that more than one page has.

use std::ops::RangeInclusive;

use egui::{Id, Ui};

use crate::chart::model::{Beat, Uniform, UniformKind, Value};
use crate::chart::ui::commands::FileCommand;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::property;
use crate::widgets::property::FileAnswer;

pub(crate) fn beat_field(ui: &mut Ui, label: Id, beat: Beat) -> Option<Beat> {
    checked_beat_field(ui, label, Some(beat), |_| Ok(()))
}

/// `beat` is `None` where the selected objects differ. The error of `check` tells the user why
/// the typed beat will not do.
pub(crate) fn checked_beat_field(
    ui: &mut Ui,
    label: Id,
    beat: Option<Beat>,
    check: impl FnOnce(Beat) -> Result<(), String>,
) -> Option<Beat> {
    let id = ui.scope_id().with("beat");
    let shown = beat.map_or_else(|| tr!("field-mixed"), |beat| beat.to_string());
    let (response, typed) = property::parsed_field(ui, id, &shown, |text| {
        let beat = Beat::parse(text).filter(|beat| *beat >= Beat::ZERO);
        let beat = beat.ok_or_else(|| tr!("chart-bad-beat", text = text))?;
        check(beat)?;
        Ok(beat)
    });
    response
        .labelled_by(label)
        .on_hover_text(tr!("chart-beat-help"));
    typed
}

/// A name to type, and a button that runs `command` to choose the file.
pub(crate) fn file_field(
    ui: &mut Ui,
    host: &mut Host,
    label: &str,
    name: &str,
    command: FileCommand,
) -> Option<Action<String>> {
    property::row(ui, label, |ui, label| {
        match property::file_field(ui, label, name, &command.command().label())? {
            FileAnswer::Typed(name) => Some(Action::Apply(name)),
            FileAnswer::Browse => {
                host.run(command);
                None
            }
        }
    })
}

/// Numbers, each with whether it is mixed. Gives the index of the one that changed with its value.
pub(crate) fn number_row<const N: usize>(
    ui: &mut Ui,
    label: &str,
    values: [(f64, bool); N],
    speed: f64,
    range: RangeInclusive<f64>,
) -> Option<Action<(usize, f64)>> {
    property::row(ui, label, |ui, label| {
        number_columns(ui, label, values, speed, range)
    })
}

pub(crate) fn number_columns<const N: usize>(
    ui: &mut Ui,
    label: Id,
    values: [(f64, bool); N],
    speed: f64,
    range: RangeInclusive<f64>,
) -> Option<Action<(usize, f64)>> {
    property::columns(ui, N, |ui, index, width| {
        let (value, is_mixed) = values[index];
        let shown = (!is_mixed).then_some(value);
        let field = |ui: &mut Ui| {
            property::mixed_number_field(ui, label, width, shown, speed, range.clone())
        };
        ui.push_id(is_mixed, field).inner
    })
}

/// The number, pair or colour of an effect's variable.
pub(crate) fn variable_field(
    ui: &mut Ui,
    label: Id,
    uniform: Uniform,
    value: &Value,
    is_mixed: bool,
) -> Option<Action<Value>> {
    const ANY_NUMBER: RangeInclusive<f64> = -1e9..=1e9;
    let channels = value.channels();
    let shown = channels.map(|channel| (channel, is_mixed));
    // A shader's numbers are of any size, so a drag changes one by a share of itself.
    let speed = 10_f64.powf(channels[0].abs().max(0.1).log10().floor() - 2.0);
    let typed = match uniform.kind {
        UniformKind::Number => number_columns(ui, label, [shown[0]], speed, ANY_NUMBER),
        UniformKind::Pair => number_columns(ui, label, [shown[0], shown[1]], speed, ANY_NUMBER),
        UniformKind::Colour => {
            let mut levels = channels.map(|level| level as u8);
            let swatch = ui
                .color_edit_button_srgba_unmultiplied(&mut levels)
                .labelled_by(label);
            let [red, green, blue, alpha] = levels;
            ui.horizontal(|ui| ui.label(format!("{red} {green} {blue} {alpha}")));
            // A run of picks is one undo step.
            let picked = uniform.kind.value(levels.map(f64::from));
            return swatch
                .changed()
                .then(|| Action::Merge(swatch.id.value(), picked));
        }
    };
    Some(typed?.map(|(index, number)| {
        let mut channels = channels;
        channels[index] = number;
        uniform.kind.value(channels)
    }))
}
