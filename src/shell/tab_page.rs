//! What fills a tab: an editor with any notice about its file, or a page that says why there is none.

use std::path::PathBuf;

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, UiBuilder};

use super::commands::{CLOSE_TAB, SAVE, SAVE_AS};
use super::open_document::{Notice, Overwrite};
use super::tab::{Content, Services, Tab};
use super::welcome;
use crate::document::{Problem, Severity};
use crate::tr;
use crate::widgets::editor::{Editor, Host, Request};
use crate::widgets::theme::{self, Theme};
use crate::widgets::{controls, fonts, icons};

pub fn show(ui: &mut Ui, tab: &mut Tab, services: &mut Services, recent_files: &[PathBuf]) -> Option<welcome::Choice> {
    ui.painter().rect_filled(ui.max_rect(), 0.0, Theme::of(ui).canvas);
    match &tab.content {
        Content::Welcome => return welcome::show(ui, services, recent_files),
        Content::Loading(_) => {
            controls::empty_state(ui, icons::ICON_HOURGLASS_TOP.codepoint, &tr!("opening", name = &tab.title));
        }
        Content::Failed(problem) => {
            if failure_ui(ui, tab, problem, services) {
                tab.notice_disk_change(&services.waker);
            }
        }
        Content::Document(_) => {
            notice_ui(ui, tab, services);
            editor_part(ui, tab, services, "main", |editor, ui, host| editor.main_ui(ui, host));
        }
    }
    None
}

/// Draws one of an editor's panels in its accent, with widget ids that stay the same wherever the tab is docked.
pub fn editor_part(
    ui: &mut Ui,
    tab: &mut Tab,
    services: &mut Services,
    part: &str,
    draw: impl FnOnce(&mut dyn Editor, &mut Ui, &mut Host),
) {
    let Some(accent) = tab.document().map(|document| document.kind.accent) else { return };
    let id = egui::Id::unique((tab.id, part));
    ui.scope_builder(UiBuilder::new().scope_id(id), |ui| {
        theme::set_accent(ui.style_mut(), accent);
        tab.with_editor(services, |editor, host| draw(editor, ui, host));
    });
}

/// Returns whether to try again.
fn failure_ui(ui: &mut Ui, tab: &Tab, problem: &Problem, services: &mut Services) -> bool {
    let theme = Theme::of(ui);
    let column = ui.max_rect().shrink2(egui::vec2(((ui.max_rect().width() - 520.0) / 2.0).max(16.0), 0.0));
    let page = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.add_space((column.height() / 2.0 - 120.0).max(8.0));
        let (icon, colour) = theme.severity(Severity::Error);
        ui.label(RichText::new(icon).font(fonts::icon(32.0)).color(colour));
        ui.label(RichText::new(tr!("cannot-open", name = &tab.title)).heading().color(theme.text_strong));
        let path = tab.path.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        ui.add(Label::new(RichText::new(path).weak()).selectable(true));
        ui.add(Label::new(problem.to_string()).selectable(true));
        ui.weak(tr!("cannot-open-advice"));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let retries = ui.button(tr!("try-again")).clicked();
            if ui.button(CLOSE_TAB.label()).clicked() {
                services.requests.push(Request::Run(&CLOSE_TAB));
            }
            retries
        })
        .inner
    };
    ui.scope_builder(UiBuilder::new().max_rect(column), page).inner
}

#[derive(Clone, Copy)]
enum Answer {
    Reload,
    Overwrite,
    Save,
    SaveAs,
    Dismiss,
}

impl Answer {
    fn label(self) -> String {
        match self {
            Self::Reload => tr!("notice-reload"),
            Self::Overwrite => tr!("notice-overwrite"),
            Self::Save => SAVE.label(),
            Self::SaveAs => SAVE_AS.label(),
            Self::Dismiss => tr!("dismiss"),
        }
    }
}

fn notice_ui(ui: &mut Ui, tab: &mut Tab, services: &mut Services) {
    use Answer::*;
    let Content::Document(document) = &mut tab.content else { return };
    let (severity, message, answers): (_, _, &[Answer]) = match &document.notice {
        None => return,
        Some(Notice::Conflict(_)) => (Severity::Warning, tr!("notice-conflict"), &[Reload, Overwrite, SaveAs]),
        Some(Notice::Deleted) => (Severity::Warning, tr!("notice-deleted"), &[Save, SaveAs]),
        Some(Notice::Unreadable(problem)) => {
            (Severity::Warning, tr!("notice-unreadable", cause = problem.to_string()), &[Overwrite, SaveAs])
        }
        Some(Notice::SaveFailed(problem)) => {
            (Severity::Error, tr!("notice-save-failed", cause = problem.to_string()), &[SaveAs, Dismiss])
        }
    };
    let theme = Theme::of(ui);
    let (icon, colour) = theme.severity(severity);
    let frame =
        Frame::new().fill(theme.panel.blend(colour.gamma_multiply(0.14))).inner_margin(Margin::symmetric(12, 8));
    let mut chosen = None;
    Panel::top("notice").resizable(false).frame(frame).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.label(controls::icon(icon).color(colour));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(message).color(theme.text_strong)).wrap());
                ui.horizontal_wrapped(|ui| {
                    chosen = answers.iter().filter(|answer| ui.button(answer.label()).clicked()).last();
                });
            });
        });
    });
    match (chosen, tab.path.clone()) {
        (Some(Reload), _) => {
            document.take_disk_version();
            tab.update_recovery_header(services);
        }
        (Some(Overwrite), Some(path)) => document.save(path, self::Overwrite::Always, &services.waker),
        (Some(Save), _) => services.requests.push(Request::Run(&SAVE)),
        (Some(SaveAs), _) => services.requests.push(Request::Run(&SAVE_AS)),
        (Some(Dismiss), _) => document.notice = None,
        _ => {}
    }
}
