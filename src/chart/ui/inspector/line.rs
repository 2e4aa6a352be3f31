//! The settings of the current line.

use egui::Ui;

use super::controls::controls_ui;
use super::fields::{file_field, number_row};
use super::form::{Form, changed};
use crate::chart::edit::Edit;
use crate::chart::editing::{ChartState, CurrentLine};
use crate::chart::model::{LineSettings, Link};
use crate::chart::ui::commands::FileCommand;
use crate::chart::ui::labels::{line_title, no_lines_ui};
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;
use crate::widgets::property::{choice, number, text, toggle};

pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    let Some(CurrentLine { id, index }) = state.line() else {
        return no_lines_ui(ui);
    };
    let line = &state.chart().lines[index];
    let events: usize = line.lists().map(|(_, list)| list.events.len()).sum();
    controls::section_heading(
        ui,
        &tr!(
            "chart-line-heading",
            line = index,
            events = events,
            notes = line.notes.len()
        ),
    );
    let fields = |ui: &mut Ui| {
        let mut form = Form::new(ui);
        line_fields(&mut form, state, host, index);
        form.asked
    };
    if let Some((label, action)) = ui.push_id(id, fields).inner {
        let action = action.map(|change| Edit::LineSettings {
            line: id,
            settings: changed(&line.settings, &change).into(),
        });
        state.perform(label, action);
    }
    if let Some((label, action)) = ui
        .push_id("controls", |ui| {
            controls_ui(ui, &state.chart().lines[index])
        })
        .inner
    {
        state.perform(label, action);
    }
}

fn line_fields(form: &mut Form<LineSettings>, state: &ChartState, host: &mut Host, index: usize) {
    let chart = state.chart();
    let ancestry = state.playback().ancestry();
    let line = &chart.lines[index].settings;
    let name_of = |link: &Link| match *link {
        Link::NO_FATHER => tr!("chart-none"),
        Link::Index(index) => index.to_string(),
        Link::To(id) => chart
            .line_index(id)
            .map(|index| line_title(index, &chart.lines[index]))
            .unwrap_or_else(|| tr!("chart-none")),
    };
    let group_name = |link: &Link| match *link {
        Link::Index(index) => index.to_string(),
        Link::To(id) => {
            let group = chart
                .groups
                .iter()
                .find(|group| group.id == id)
                .or(chart.groups.first());
            group.map(|group| group.name.clone()).unwrap_or_default()
        }
    };
    let groups = chart.groups.iter().map(|group| Link::To(group.id));
    let fathers = (0..chart.lines.len()).filter(|&other| !ancestry.descends_from(other, index));
    let fathers = [Link::NO_FATHER]
        .into_iter()
        .chain(fathers.map(|other| Link::To(chart.lines[other].id())));
    let elements = [None]
        .into_iter()
        .chain(LineSettings::HUD_ELEMENTS.map(|element| Some(element.to_owned())));
    let element_name =
        |element: &Option<String>| element.clone().unwrap_or_else(|| tr!("chart-none"));

    form.field(
        "chart-name",
        |ui, label| text(ui, label, &line.name),
        |line, name| line.name = name,
    );
    form.field(
        "chart-group",
        |ui, label| choice(ui, label, &line.group, groups, group_name),
        |line, to| line.group = to,
    );
    form.field(
        "chart-father",
        |ui, label| choice(ui, label, &line.father, fathers, name_of),
        |line, to| line.father = to,
    );
    form.field(
        "chart-turns-with-father",
        |ui, label| toggle(ui, label, line.rotates_with_father),
        |line, is_on| line.rotates_with_father = is_on,
    );
    form.field(
        "chart-cover",
        |ui, label| toggle(ui, label, line.cover == 1),
        |line, is_on| line.cover = is_on.into(),
    );
    form.field(
        "chart-z-order",
        |ui, label| number(ui, label, line.z_order, 0.1, ..),
        |line, z| line.z_order = z,
    );
    form.field(
        "chart-texture",
        |ui, label| file_field(ui, host, label, &line.texture, FileCommand::ChooseTexture),
        // Clearing it brings back the plain line.
        |line, path| {
            line.texture = if path.trim().is_empty() {
                LineSettings::PLAIN_TEXTURE.to_owned()
            } else {
                path
            }
        },
    );
    form.field(
        "chart-is-gif",
        |ui, label| toggle(ui, label, line.is_gif),
        |line, is_on| line.is_gif = is_on,
    );
    form.field(
        "chart-anchor",
        |ui, label| {
            number_row(
                ui,
                label,
                line.anchor.map(|at| (at, false)),
                0.01,
                -100.0..=100.0,
            )
        },
        |line, (axis, at)| line.anchor[axis] = at,
    );
    form.field(
        "chart-attached-ui",
        |ui, label| choice(ui, label, &line.attached_ui, elements, element_name),
        |line, element| line.attached_ui = element,
    );
    form.field(
        "chart-bpm-factor",
        |ui, label| number(ui, label, line.bpm_factor, 0.01, 0.01..),
        |line, by| line.bpm_factor = by,
    );
}
