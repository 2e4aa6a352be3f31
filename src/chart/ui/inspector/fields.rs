//! Fields that more than one page has.

use std::ops::RangeInclusive;

use egui::{Checkbox, Id, Ui, vec2};

use crate::chart::model::Beat;
use crate::chart::ui::commands::FileCommand;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::theme::ROW_HEIGHT;
use crate::widgets::{controls, icons, property};

/// The width of each of `count` fields that share the rest of a row.
pub(crate) fn column_width(ui: &Ui, count: usize) -> f32 {
    ((ui.available_width() + ui.spacing().item_spacing.x) / count as f32
        - ui.spacing().item_spacing.x)
        .floor()
        .max(8.0)
}

/// The width of a field that has an icon button after it.
pub(crate) fn width_before_button(ui: &Ui) -> f32 {
    (ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x).max(40.0)
}

pub(crate) fn beat_field(ui: &mut Ui, label: Id, beat: Beat) -> Option<Beat> {
    checked_beat_field(ui, label, beat, |_| Ok(()))
}

/// The error of `check` tells the user why that beat will not do.
pub(crate) fn checked_beat_field(
    ui: &mut Ui,
    label: Id,
    beat: Beat,
    check: impl FnOnce(Beat) -> Result<(), String>,
) -> Option<Beat> {
    let id = ui.scope_id().with("beat");
    let (response, typed) = property::parsed_field(ui, id, &beat.to_string(), |text| {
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
        let size = vec2(width_before_button(ui), ROW_HEIGHT);
        let id = ui.scope_id().with("file");
        let (response, typed) = ui
            .allocate_ui(size, |ui| property::entry_field(ui, id, name))
            .inner;
        response.labelled_by(label);
        choose_file_button(ui, host, command);
        typed.map(Action::Apply)
    })
}

/// A browse button for beside a field.
pub(crate) fn choose_file_button(ui: &mut Ui, host: &mut Host, command: FileCommand) {
    if controls::icon_clicked(
        ui,
        icons::ICON_FOLDER_OPEN.codepoint,
        &command.command().label(),
    ) {
        host.run(command);
    }
}

pub(crate) fn tick(ui: &mut Ui, label: Id, is_on: bool, is_mixed: bool) -> Option<bool> {
    let mut is_on = is_on && !is_mixed;
    ui.add(Checkbox::without_text(&mut is_on).indeterminate(is_mixed))
        .labelled_by(label)
        .changed()
        .then_some(is_on)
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
    let width = column_width(ui, N);
    let mut asked = None;
    for (index, (value, is_mixed)) in values.into_iter().enumerate() {
        // A field grows to fit all of a long number, so each is kept to its own column.
        let (rect, _) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), egui::Sense::hover());
        let mut column = ui.new_child(
            egui::UiBuilder::new()
                .id_salt((index, is_mixed))
                .max_rect(rect),
        );
        column.shrink_clip_rect(rect);
        let shown = (!is_mixed).then_some(value);
        let action =
            property::mixed_number_field(&mut column, label, width, shown, speed, range.clone());
        asked = action
            .map(|action| action.map(|value| (index, value)))
            .or(asked);
    }
    asked
}
