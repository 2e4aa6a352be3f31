//! Asks before an edit raises the chart's `RPEVersion`.

use egui::{Context, Ui};

use crate::chart::editing::ChartState;
use crate::chart::editing::version::Raise;
use crate::tr;
use crate::widgets::dialog::{self, Outcome};

#[derive(Default)]
pub(crate) struct VersionDialog {
    has_waited: bool,
}

impl VersionDialog {
    pub(crate) fn show(&mut self, context: &Context, state: &mut ChartState) {
        let Some(question) = state.version_question() else {
            self.has_waited = false;
            return;
        };
        if !self.has_waited {
            // It waits a frame, or the Enter that ended a field would also answer it.
            self.has_waited = true;
            context.memory_mut(egui::Memory::stop_text_input);
            return context.request_repaint();
        }
        let played_version = state.chart().meta.played_version();
        let outcome = dialog::modal(context, "raise version", 380.0, |ui| {
            question_ui(ui, &question.raise, played_version)
        });
        match outcome {
            Outcome::StillOpen => return,
            Outcome::Chosen(()) => state.answer_version_question(true),
            Outcome::Cancelled => state.answer_version_question(false),
        }
        self.has_waited = false;
    }
}

fn question_ui(ui: &mut Ui, raise: &Raise, played_version: i32) -> Outcome<()> {
    dialog::title_ui(
        ui,
        &tr!("chart-raise-title", version = raise.version.to_string()),
    );
    ui.label(tr!("chart-raise-why", version = played_version.to_string()));
    for feature in &raise.features {
        ui.label(tr!(
            "chart-raise-feature",
            feature = feature.label(),
            version = feature.version().to_string()
        ));
    }
    if raise.kept_speeds > 0 {
        ui.label(tr!("chart-raise-speeds", count = raise.kept_speeds));
    }
    ui.weak(tr!("chart-raise-cost"));
    let buttons = [
        (tr!("chart-raise-yes"), Outcome::Chosen(())),
        (tr!("cancel"), Outcome::Cancelled),
    ];
    dialog::buttons_ui(ui, buttons)
}
