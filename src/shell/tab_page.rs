//! What fills a tab: an editor, or a page that says why there is none.

use egui::{Label, RichText, Ui, UiBuilder};

use super::commands::FileCommand;
use super::project::TreeCommand;
use super::session::Session;
use super::tab::{Content, Services, Tab};
use super::{notice, welcome};
use crate::document::Severity;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};
use crate::widgets::theme::{self, Theme};
use crate::widgets::{controls, fonts, icons};

/// Gives the kind whose sample was asked for on the welcome page.
pub fn show(
    ui: &mut Ui,
    tab: &mut Tab,
    services: &mut Services,
    session: &Session,
) -> Option<&'static EditorKind> {
    match &mut tab.content {
        Content::Welcome => return welcome::show(ui, services, session),
        Content::Loading(loading) if loading.glimpse.is_some() => main_part(ui, tab, services),
        Content::Loading(_) => {
            controls::empty_state(
                ui,
                icons::ICON_HOURGLASS_TOP.codepoint,
                &tr!("opening", name = &tab.title),
            );
        }
        Content::Failed(problem) => {
            let cause = problem.to_string();
            failure_ui(ui, tab, cause, services);
        }
        Content::Media(media) => {
            let has_keyboard = services.is_keyboard_free && services.active_tab == Some(tab.id);
            media.show(ui, tab.path.as_deref()?, services, has_keyboard);
        }
        Content::Pack(pack) => pack.show(ui, tab.id, services),
        Content::Document(_) => {
            notice::show(ui, tab, services);
            main_part(ui, tab, services);
        }
    }
    None
}

fn main_part(ui: &mut Ui, tab: &mut Tab, services: &mut Services) {
    editor_part(ui, tab, services, "main", |editor, ui, host| {
        editor.main_ui(ui, host);
    });
}

/// Draws one of an editor's panels in its accent, with widget ids that stay the same wherever the
/// tab is docked.
pub(crate) fn editor_part(
    ui: &mut Ui,
    tab: &mut Tab,
    services: &mut Services,
    part: &str,
    draw: impl FnOnce(&mut dyn Editor, &mut Ui, &mut Host),
) {
    let Some(accent) = tab.drawn_kind().map(|kind| kind.accent) else {
        return;
    };
    let id = egui::Id::unique((tab.id, part));
    ui.scope_builder(UiBuilder::new().scope_id(id), |ui| {
        theme::in_accent(ui, accent, |ui| {
            if tab.glimpse().is_some() {
                ui.disable();
                tab.with_glimpse(services, |editor, host| draw(editor, ui, host));
            } else {
                tab.with_editor(services, |editor, host| draw(editor, ui, host));
            }
        });
    });
}

fn failure_ui(ui: &mut Ui, tab: &mut Tab, cause: String, services: &mut Services) {
    let path = tab
        .path
        .as_ref()
        .map(|path| path.display().to_string())
        .unwrap_or_default();
    error_page_ui(
        ui,
        &tr!("cannot-open", name = &tab.title),
        &[cause, path, tr!("cannot-open-advice")],
        |ui| {
            if ui.button(tr!("try-again")).clicked() {
                tab.notice_disk_change(&services.waker);
            }
            for command in [
                FileCommand::EarlierVersions.command(),
                TreeCommand::OpenExternally.command(),
                FileCommand::CloseTab.command(),
            ] {
                if ui.button(command.label()).clicked() {
                    services.run(command);
                }
            }
        },
    );
}

/// The first of the lines is the cause.
pub(crate) fn error_page_ui(
    ui: &mut Ui,
    title: &str,
    lines: &[String],
    buttons: impl FnOnce(&mut Ui),
) {
    let theme = Theme::of(ui);
    let column = ui.max_rect().shrink2(egui::vec2(
        ((ui.max_rect().width() - 520.0) / 2.0).max(16.0),
        0.0,
    ));
    ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.add_space((column.height() / 2.0 - 120.0).max(8.0));
        let (icon, colour) = theme.severity(Severity::Error);
        ui.label(RichText::new(icon).font(fonts::icon(32.0)).color(colour));
        ui.label(RichText::new(title).heading().color(theme.text_strong));
        for (index, line) in lines.iter().enumerate() {
            let colour = if index == 0 {
                theme.text
            } else {
                theme.text_weak
            };
            ui.add(Label::new(RichText::new(line).color(colour)).selectable(true));
        }
        ui.add_space(4.0);
        ui.horizontal_wrapped(buttons);
    });
}
