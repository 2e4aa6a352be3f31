//! The settings of the selected lines.

use egui::Ui;

use super::controls::controls_ui;
use super::described::FieldRows;
use super::form::Form;
use crate::chart::editing::fields::LINE_FIELDS;
use crate::chart::editing::{ChartState, CurrentLine, line_tree};
use crate::chart::model::Line;
use crate::chart::ui::labels::no_lines_ui;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::Host;

/// A change of a setting goes to every selected line.
pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState, host: &mut Host) {
    let Some(CurrentLine { id, index }) = state.line() else {
        return no_lines_ui(ui);
    };
    let chart = state.chart();
    let all = chart.lines.iter().map(|line| &**line);
    let lines: Vec<&Line> = all
        .filter(|line| state.is_line_selected(line.id()))
        .collect();
    let ids = state.selected_lines();
    controls::section_heading(ui, &heading(index, &lines));
    let shown = &chart.lines[index].settings;
    let rows = FieldRows { chart, lines: &ids };
    let asked = ui.push_id((id, ids.len()), |ui| {
        let mut form = Form::new(ui);
        for field in LINE_FIELDS.iter() {
            let is_mixed = field.is_mixed(shown, lines.iter().map(|line| &line.settings));
            let value = (field.get)(shown).filter(|_| !is_mixed);
            form.field(
                field.label,
                |ui, label| rows.row(ui, Some(host), label, field.kind, value.as_ref()),
                field.set,
            );
        }
        form.asked
    });
    if let Some((label, action)) = asked.inner {
        let action = action.map(|change| line_tree::change_settings(chart, &ids, change));
        state.perform(label, action);
    }
    // Controls are lists of keys, which have no one value for several lines.
    if ids.len() == 1
        && let Some((label, action)) = ui
            .push_id("controls", |ui| {
                controls_ui(ui, &state.chart().lines[index])
            })
            .inner
    {
        state.perform(label, action);
    }
}

fn heading(current: usize, lines: &[&Line]) -> String {
    let lists = lines.iter().flat_map(|line| line.lists());
    let events: usize = lists.map(|(_, list)| list.events.len()).sum();
    let notes: usize = lines.iter().map(|line| line.notes.len()).sum();
    match lines.len() {
        1 => tr!(
            "chart-line-heading",
            line = current,
            events = events,
            notes = notes
        ),
        count => tr!(
            "chart-lines-heading",
            count = count,
            events = events,
            notes = notes
        ),
    }
}
