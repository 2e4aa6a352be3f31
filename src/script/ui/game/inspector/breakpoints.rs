//! The breakpoints of the game's files, open or not, each with its condition.

use egui::Ui;

use crate::script::editing::GameState;
use crate::stage::debugger::Breakpoint;
use crate::tr;
use crate::widgets::{controls, icons, property};

pub(super) fn ui(ui: &mut Ui, state: &mut GameState) {
    let breakpoints = state.breakpoints();
    if !breakpoints.is_empty() {
        controls::section_heading(ui, &tr!("script-section-breakpoints"));
    }
    for breakpoint in &breakpoints {
        ui.push_id(&breakpoint.place.path, |ui| row_ui(ui, state, breakpoint));
    }
}

fn row_ui(ui: &mut Ui, state: &mut GameState, Breakpoint { place, condition }: &Breakpoint) {
    let label = if place.path == state.setting().path {
        tr!("script-breakpoint-if", line = place.line)
    } else {
        tr!("script-breakpoint-elsewhere-if", place = place.to_string())
    };
    property::row(ui, &label, |ui, label| {
        let [show, remove] = [icons::ICON_MY_LOCATION, icons::ICON_CLOSE];
        if controls::icon_clicked(ui, show.codepoint, &tr!("script-breakpoint-show")) {
            state.go_to(place.clone());
        }
        if controls::icon_clicked(ui, remove.codepoint, &tr!("script-breakpoint-remove")) {
            state.change_breakpoint(place, None);
        }
        let (response, typed) =
            property::entry_field(ui, ui.scope_id().with("condition"), condition);
        response
            .labelled_by(label)
            .on_hover_text(tr!("script-breakpoint-hint"));
        if let Some(typed) = typed {
            state.change_breakpoint(place, Some(typed.trim()));
        }
    });
}
