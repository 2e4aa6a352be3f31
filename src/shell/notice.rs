//! The bar above an editor that says what has happened to its file, and asks what to do.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::commands::FileCommand;
use super::difference_view;
use super::open_document::{Notice, Overwrite, SaveRequest};
use super::tab::{Content, Services, Tab};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::theme::Theme;

pub(crate) fn bar_ui<R>(
    ui: &mut Ui,
    name: &str,
    severity: Severity,
    message: &str,
    below: impl FnOnce(&mut Ui) -> R,
) -> R {
    let theme = Theme::of(ui);
    let (icon, colour) = theme.severity(severity);
    let frame = Frame::new()
        .fill(theme.panel.blend(colour.gamma_multiply(0.14)))
        .inner_margin(Margin::symmetric(12, 8));
    let content = |ui: &mut Ui| {
        ui.label(controls::icon(icon).color(colour));
        let column = |ui: &mut Ui| {
            let text = RichText::new(controls::with_quotes(message));
            ui.add(Label::new(text.color(theme.text_strong)).wrap());
            below(ui)
        };
        ui.with_layout(Layout::top_down(Align::Min), column).inner
    };
    Panel::top(name)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| ui.horizontal_top(content).inner)
        .inner
}

#[derive(Clone, Copy)]
enum Answer {
    Reload,
    Overwrite,
    OpenAsText,
    Follow,
    Save,
    SaveAs,
    Dismiss,
}

impl Answer {
    fn label(self) -> String {
        match self {
            Self::Reload => tr!("notice-reload"),
            Self::Overwrite => tr!("notice-overwrite"),
            Self::OpenAsText => tr!("notice-open-new"),
            Self::Follow => tr!("notice-follow"),
            Self::Save => FileCommand::Save.command().label(),
            Self::SaveAs => FileCommand::SaveAs.command().label(),
            Self::Dismiss => tr!("dismiss"),
        }
    }
}

pub fn show(ui: &mut Ui, tab: &mut Tab, services: &mut Services) {
    use Answer::*;
    use Severity::{Error, Warning};
    let Content::Document(document) = &mut tab.content else {
        return;
    };
    let mut difference = None;
    let (severity, message, answers): (_, _, &[Answer]) = match &document.notice {
        None => return,
        Some(Notice::Changed(change)) => {
            difference = change.difference.as_ref();
            if difference.is_none() {
                return;
            }
            (
                Warning,
                tr!("notice-conflict"),
                &[Reload, Overwrite, SaveAs],
            )
        }
        Some(Notice::Deleted) => (Warning, tr!("notice-deleted"), &[Save, SaveAs]),
        Some(Notice::Renamed { path, .. }) => {
            let is_beside = path.parent() == tab.path.as_ref().and_then(|old| old.parent());
            let name = if is_beside {
                file_name(path)
            } else {
                path.display().to_string()
            };
            (
                Warning,
                tr!("notice-renamed", name = name),
                &[Follow, SaveAs],
            )
        }
        Some(Notice::Unreadable(problem)) => {
            let answers: &[_] = if document.is_dirty() {
                &[Overwrite, SaveAs]
            } else {
                &[OpenAsText, Overwrite, SaveAs]
            };
            (
                Warning,
                tr!("notice-unreadable", cause = problem.to_string()),
                answers,
            )
        }
        Some(Notice::SaveFailed(problem)) => (
            Error,
            tr!("notice-save-failed", cause = problem.to_string()),
            &[Save, SaveAs, Dismiss],
        ),
    };
    let height = (ui.available_height() * 0.3).min(220.0);
    let chosen = bar_ui(ui, "notice", severity, &message, |ui| {
        match difference {
            Some(Ok(rows)) => difference_view::show(
                ui,
                rows,
                [&tr!("notice-this-tab"), &tr!("notice-on-disk")],
                height,
            ),
            Some(Err(problem)) => {
                ui.weak(problem.to_string());
            }
            None => {}
        }
        ui.horizontal_wrapped(|ui| {
            answers
                .iter()
                .filter(|answer| ui.button(answer.label()).clicked())
                .last()
        })
        .inner
    });
    match (chosen, tab.path.clone()) {
        (Some(Reload), _) => {
            document.take_disk_version();
            tab.update_recovery_header(services);
        }
        (Some(Overwrite), Some(path)) => document.save(
            SaveRequest::in_place(path, self::Overwrite::AsShown),
            services,
        ),
        (Some(OpenAsText), _) => tab.load_again(&services.waker),
        (Some(Follow), _) => {
            tab.path = document.follow_rename();
            tab.title = tab.path.as_deref().map(file_name).unwrap_or_default();
            tab.update_recovery_header(services);
        }
        (Some(Save), _) => services.run(FileCommand::Save),
        (Some(SaveAs), _) => services.run(FileCommand::SaveAs),
        (Some(Dismiss), _) => document.notice = None,
        _ => {}
    }
}
