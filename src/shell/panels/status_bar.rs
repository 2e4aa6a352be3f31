//! The bar along the bottom: problems, the console, the editor's own status, background work and
//! the format.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::LayoutCommand;
use crate::document::Severity;
use crate::shell::open_document::OpenDocument;
use crate::shell::session::BottomPage;
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::fonts;
use crate::widgets::long_tasks::LongTasks;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0).weak()
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, background_work: Option<String>) {
    let mut clicked_page = None;
    let frame = Frame::new()
        .fill(Theme::of(ui).chrome)
        .inner_margin(Margin::symmetric(12, 0));
    let panel = Panel::bottom("status bar")
        .exact_size(ROW_HEIGHT)
        .resizable(false)
        .frame(frame);
    panel.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.spacing_mut().interact_size.y = 20.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            workspace.services.shared.get::<LongTasks>().ui(ui);
            let document = workspace.active_document();
            if let Some(document) = document {
                ui.label(small(document.format.name()));
            }
            if let Some(work) = background_work {
                ui.label(small(work));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                clicked_page = document.and_then(|document| document_ui(ui, document));
            });
        });
    });
    if let Some(page) = clicked_page {
        let is_shown = workspace.session.panels.shown_page() == Some(page);
        workspace.services.run(match page {
            _ if is_shown => LayoutCommand::ShowBottom,
            BottomPage::Console => LayoutCommand::ShowConsole,
            _ => LayoutCommand::ShowProblems,
        });
    }
}

/// Returns whether it was clicked.
fn console_button_ui(ui: &mut Ui, lines: usize) -> bool {
    let icon = RichText::new(LayoutCommand::ShowConsole.command().icon).font(fonts::icon(13.0));
    let response = ui.add(Button::new((icon.weak(), small(format!("{lines} ")))).frame(false));
    let name = tr!("panel-console");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    response.on_hover_text(name).clicked()
}

/// Returns the page of the bottom panel whose count was clicked.
fn document_ui(ui: &mut Ui, document: &OpenDocument) -> Option<BottomPage> {
    let theme = Theme::of(ui);
    let errors = document.count(Severity::Error);
    let warnings = document.count(Severity::Warning);
    let icon = |severity: Severity, count: usize| {
        let (icon, colour) = theme.severity(severity);
        RichText::new(icon)
            .font(fonts::icon(13.0))
            .color(if count > 0 { colour } else { theme.text_weak })
    };
    let counts = (
        icon(Severity::Error, errors),
        small(format!("{errors} ")),
        icon(Severity::Warning, warnings),
        small(format!("{warnings} ")),
    );
    let response = ui.add(Button::new(counts).frame(false));
    let summary = tr!("problem-counts", errors = errors, warnings = warnings);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &summary));
    let editor = &document.editor;
    let wants_console = editor.has_console() && console_button_ui(ui, editor.console_lines());
    for item in editor.status() {
        if ui.available_width() > 48.0 {
            ui.add(Label::new(small(item)).truncate());
        }
    }
    let wants_problems = response.on_hover_text(summary).clicked();
    (wants_problems.then_some(BottomPage::Problems))
        .or(wants_console.then_some(BottomPage::Console))
}
