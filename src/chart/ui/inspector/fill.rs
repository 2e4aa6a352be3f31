//! The form that fills a curve between two selected notes.

use egui::{Key, Ui};

use super::easing;
use super::note::kind_name;
use crate::chart::editing::ChartState;
use crate::chart::editing::fill::{Fill, MOST_FILLED_NOTES, OpenFill};
use crate::chart::model::NoteKind;
use crate::document::Action;
use crate::tr;
use crate::widgets::editor::Host;
use crate::widgets::{controls, dialog, property};

pub(crate) fn page_ui(ui: &mut Ui, state: &mut ChartState, host: &Host) {
    let Some(open) = state.open_fill() else {
        return;
    };
    let count = open.notes().len();
    let heading = match open {
        OpenFill::Notes(_) => tr!("chart-fill-heading", count = count),
        OpenFill::TooMany => tr!("chart-fill-too-many", most = MOST_FILLED_NOTES),
    };
    controls::section_heading(ui, &heading);
    let is_pressed = |ui: &Ui, key| host.has_keyboard && dialog::is_pressed(ui, key);
    let mut is_accepted = false;
    let mut is_cancelled = false;
    ui.horizontal(|ui| {
        let accept = ui.add_enabled_ui(count > 0, |ui| {
            controls::primary_button(ui, &tr!("chart-fill-accept"))
        });
        is_accepted = accept.inner.clicked() || is_pressed(ui, Key::Enter);
        is_cancelled = ui.button(tr!("cancel")).clicked() || is_pressed(ui, Key::Escape);
    });
    let fill = settings_ui(ui, state.fill());
    if fill != state.fill() {
        state.start_fill(fill);
    }
    if is_accepted && count > 0 {
        state.accept_fill();
    } else if is_cancelled {
        state.close_fill();
    }
}

fn settings_ui(ui: &mut Ui, mut fill: Fill) -> Fill {
    let kind = property::choice(
        ui,
        &tr!("chart-note-kind"),
        &fill.kind,
        NoteKind::ALL,
        kind_name,
    );
    if let Some(Action::Apply(kind)) = kind {
        fill.kind = kind;
    }
    let label = tr!("chart-fill-density");
    let density = property::number(ui, &label, fill.notes_per_beat, 0.1, 1..=192);
    if let Some(Action::Apply(density) | Action::Preview(density)) = density {
        fill.notes_per_beat = density;
    }
    property::read_only(ui, &tr!("chart-easing"), &easing::name(fill.easing));
    if let Some(easing) = easing::picker(ui, Some(fill.easing)) {
        fill.easing = easing;
    }
    fill
}
