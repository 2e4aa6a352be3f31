//! The fields of the selected notes.

use egui::Ui;

use super::described::FieldRows;
use super::fields::beat_field;
use super::form::{Form, changed};
use crate::chart::editing::fields::{FieldKind, NOTE_FIELDS};
use crate::chart::editing::{Change, ChartState};
use crate::chart::model::{Beat, Note, NoteKind};
use crate::document::Action;
use crate::document::operation::Operable;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::{controls, icons, property};

pub(crate) fn kind_name(kind: &NoteKind) -> String {
    match kind {
        NoteKind::Unknown(number) => tr!("chart-note-unknown", number = *number),
        known => tr!(&format!("chart-note-{known:?}").to_lowercase()),
    }
}

/// What the selected notes have in common.
#[derive(Clone)]
pub(crate) struct NoteSummary {
    /// The note whose values are shown: a hold, if any is selected.
    shown: Note,
    first_start: Beat,
    /// For each of [`NOTE_FIELDS`], whether the notes differ in it.
    mixed: Vec<bool>,
}

impl NoteSummary {
    pub(crate) fn of(notes: &[&Note]) -> Option<Self> {
        let shown = *notes.iter().find(|note| note.is_hold()).or(notes.first())?;
        let fields = NOTE_FIELDS.iter();
        Some(Self {
            shown: shown.clone(),
            first_start: notes.iter().map(|note| note.start_time).min()?,
            mixed: fields
                .map(|field| field.is_mixed(shown, notes.iter().copied()))
                .collect(),
        })
    }
}

/// A change goes to every selected note.
pub(crate) fn page_ui(
    ui: &mut Ui,
    state: &mut ChartState,
    host: &mut Host,
    summary: Option<&NoteSummary>,
) {
    let Some(summary) = summary else {
        return controls::empty_state(ui, icons::ICON_TOUCH_APP.codepoint, &tr!("chart-no-note"));
    };
    let count = state.objects().note_count();
    controls::section_heading(ui, &tr!("chart-note-heading", count = count));
    if count == 2 && ui.button(tr!("chart-fill")).clicked() {
        state.show_notes();
        state.start_fill(state.fill());
    }
    let shown = state.note_as_dragged(&summary.shown);
    let rows = FieldRows {
        chart: state.chart(),
        lines: &[],
    };
    // Text that is half typed belongs to these notes, not to the next ones selected.
    let asked = ui.push_id((shown.origin.id, count), |ui| {
        let mut form = Form::new(ui);
        for (field, &is_mixed) in NOTE_FIELDS.iter().zip(&summary.mixed) {
            if is_mixed && field.kind == FieldKind::Beat {
                first_beat_field(&mut form, summary.first_start);
            } else if let Some(value) = (field.get)(&shown) {
                let value = (!is_mixed).then_some(&value);
                form.field(
                    field.label,
                    |ui, label| rows.row(ui, Some(host), label, field.kind, value),
                    field.set,
                );
            }
        }
        form.asked
    });
    if let Some((label, action)) = asked.inner {
        // Events that are selected with the notes stay in time with them.
        if let Action::Apply(change) = &action
            && state.objects().count() > count
            && let by = changed(&shown, change).start_time - shown.start_time
            && by != Beat::ZERO
        {
            let size = state.selection_size();
            return state.operate(label.clone(), size, move |state| {
                state.shift_in_time(label, by)
            });
        }
        state.change_selected(label, action.map(Change::notes));
    }
}

/// Notes at several times keep their rhythm.
fn first_beat_field(form: &mut Form<Note>, first: Beat) {
    form.field(
        "chart-note-first-beat",
        |ui, label| {
            property::row(ui, label, |ui, label| beat_field(ui, label, first)).map(Action::Apply)
        },
        move |note, to: Beat| {
            note.start_time = note.start_time + (to - first);
            note.end_time = note.end_time + (to - first);
        },
    );
}
