use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use crate::document::Severity;
use crate::shell::App;
use crate::shell::commands::SHOW_PROBLEMS;
use crate::shell::tab::Content;
use crate::tr;
use crate::widgets::editor::Request;
use crate::widgets::fonts;
use crate::widgets::theme::{ROW_HEIGHT, Theme};

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0).weak()
}

impl App {
    pub(super) fn status_bar_ui(&mut self, ui: &mut Ui) {
        let frame = Frame::new()
            .fill(Theme::of(ui).chrome)
            .inner_margin(Margin::symmetric(12, 0));
        Panel::bottom("status bar")
            .exact_size(ROW_HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 16.0;
                ui.spacing_mut().interact_size.y = 20.0;
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(document) = self.workspace.active_document() {
                        ui.label(small(document.format.name()));
                    }
                    if let Some(work) = self.background_work() {
                        ui.label(small(work));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        self.document_status_ui(ui)
                    });
                });
            });
    }

    fn background_work(&self) -> Option<String> {
        if let Some(name) = self.automation.running() {
            return Some(tr!("automate-running", name = name));
        }
        if let Some(export) = self.exports.first() {
            return Some(tr!("exporting", name = &export.file_name));
        }
        self.workspace
            .tabs
            .values()
            .find_map(|tab| match &tab.content {
                Content::Loading(_) => Some(tr!("opening", name = &tab.title)),
                Content::Document(document) if document.is_saving() => {
                    Some(tr!("saving", name = &tab.title))
                }
                _ => None,
            })
            .or_else(|| self.project.background_work())
    }

    fn document_status_ui(&mut self, ui: &mut Ui) {
        let Some(document) = self.workspace.active_document() else {
            return;
        };
        let theme = Theme::of(ui);
        let [errors, warnings] = [Severity::Error, Severity::Warning]
            .map(|severity| (severity, document.count(severity)));
        let tally = |(severity, count): (Severity, usize)| {
            let (icon, colour) = theme.severity(severity);
            let icon = RichText::new(icon)
                .font(fonts::icon(13.0))
                .color(if count > 0 { colour } else { theme.text_weak });
            (icon, small(format!("{count} ")))
        };
        let ((error_icon, error_count), (warning_icon, warning_count)) =
            (tally(errors), tally(warnings));
        let response = ui
            .add(Button::new((error_icon, error_count, warning_icon, warning_count)).frame(false));
        let summary = tr!("problem-counts", errors = errors.1, warnings = warnings.1);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &summary));
        for item in self.status() {
            if ui.available_width() > 48.0 {
                ui.add(Label::new(small(item)).truncate());
            }
        }
        if response.on_hover_text(summary).clicked() {
            self.workspace
                .services
                .requests
                .push(Request::Run(&SHOW_PROBLEMS));
        }
    }
}
