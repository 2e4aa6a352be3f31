//! The modal dialogs. One is open at a time, and each can be answered from the keyboard.

pub mod palette;
pub mod path_picker;
mod recovery;
pub mod unsaved;
pub mod versions;

use egui::{Context, ScrollArea, Ui};

use self::palette::Palette;
use self::path_picker::PathPicker;
use self::versions::VersionBrowser;
use super::closing::Closing;
use super::project::file_dialogs::{NameDialog, trash_ui};
use super::project::review::Review;
use super::settings::SettingsDialog;
use super::{App, welcome};
use crate::document::Severity;
use crate::document::disk::file_name;
use crate::document::journal::Recovered;
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};

pub enum Dialog {
    Palette(Palette),
    Path(Box<PathPicker>),
    Unsaved(Closing),
    Recovery(Vec<Recovered>),
    Versions(Box<VersionBrowser>),
    Name(Box<NameDialog>),
    Review(Box<Review>),
    Trash(std::path::PathBuf),
    /// A title, and lines that the user should read before going on.
    Report(String, Vec<String>),
    Settings(Box<SettingsDialog>),
    About,
}

impl Dialog {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Path(picker) if picker.is_listing())
            || matches!(self, Self::Versions(browser) if browser.is_busy())
            || matches!(self, Self::Review(review) if review.is_busy())
    }
}

impl App {
    pub(super) fn dialog_ui(&mut self, context: &Context) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let is_still_open = match &mut dialog {
            Dialog::Palette(palette) => settle(
                palette.show(context, self.project.index.as_ref()),
                |choice| match choice {
                    palette::Choice::Request(request) => {
                        self.workspace.services.requests.push(request)
                    }
                    palette::Choice::Sample(kind) => self.workspace.open_sample(kind),
                    palette::Choice::Template(template) => self.ask_where_to_create(template),
                    palette::Choice::Script(name, code) => self.run_edit_script(name, code),
                },
            ),
            Dialog::Path(picker) => {
                let outcome = picker.show(context, &self.workspace.services.waker);
                if matches!(outcome, Outcome::Cancelled) {
                    self.cancel_saving();
                }
                settle(outcome, |paths| {
                    paths
                        .into_iter()
                        .for_each(|path| self.use_path(&picker.purpose, path))
                })
            }
            Dialog::Unsaved(closing) => {
                let unsaved = self.unsaved_among(&closing.tabs);
                let tabs: Vec<_> = unsaved
                    .iter()
                    .filter_map(|id| self.workspace.tabs.get(id))
                    .collect();
                settle(unsaved::show(context, &tabs), |answer| {
                    self.answer_unsaved(context, closing.clone(), answer)
                })
            }
            Dialog::Recovery(found) => {
                settle(recovery::show(context, found), |answer| match answer {
                    recovery::Answer::Recover => self.recover(std::mem::take(found)),
                    recovery::Answer::Discard => found.drain(..).for_each(Recovered::discard),
                })
            }
            Dialog::Versions(browser) => {
                self.workspace
                    .tabs
                    .get_mut(&browser.tab)
                    .is_some_and(|tab| {
                        let services = &mut self.workspace.services;
                        settle(
                            browser.show(context, tab, &services.waker),
                            |answer| match answer {
                                versions::Answer::Restore(version) => {
                                    tab.restore(version, services)
                                }
                                versions::Answer::Copied(Ok(copy)) => {
                                    services.toast(
                                        Severity::Note,
                                        tr!("versions-copied", file = file_name(&copy)),
                                    );
                                }
                                versions::Answer::Copied(Err(cause)) => {
                                    services.toast(Severity::Error, cause)
                                }
                            },
                        )
                    })
            }
            Dialog::Name(naming) => {
                settle(naming.show(context), |path| self.use_name(naming, path))
            }
            Dialog::Review(review) => settle(review.show(context), |changes_files| {
                self.carry_out(review, changes_files)
            }),
            Dialog::Trash(path) => settle(trash_ui(context, path), |()| self.trash(path.clone())),
            Dialog::Report(title, lines) => settle(
                modal(context, "report", 520.0, |ui| report_ui(ui, title, lines)),
                drop,
            ),
            Dialog::Settings(dialog) => settle(
                dialog.show(context, &mut self.settings, &self.workspace.services),
                drop,
            ),
            Dialog::About => settle(modal(context, "about", 420.0, about_ui), drop),
        };
        if is_still_open {
            self.dialog = Some(dialog);
        } else {
            context.request_repaint();
        }
    }
}

/// Returns whether the dialog stays open.
fn settle<T>(outcome: Outcome<T>, act: impl FnOnce(T)) -> bool {
    match outcome {
        Outcome::StillOpen => return true,
        Outcome::Cancelled => {}
        Outcome::Chosen(choice) => act(choice),
    }
    false
}

fn report_ui(ui: &mut Ui, title: &str, lines: &[String]) -> Outcome<()> {
    title_ui(ui, title);
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for line in lines {
            ui.add(egui::Label::new(format!("• {line}")).selectable(true));
        }
    });
    buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
}

fn about_ui(ui: &mut Ui) -> Outcome<()> {
    welcome::logo_ui(ui, 56.0);
    title_ui(ui, concat!("Trowel ", env!("CARGO_PKG_VERSION")));
    ui.label(tr!("welcome-tagline"));
    ui.weak(tr!("about-licences"));
    buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
}

/// For the one text field of a dialog, which takes the keys whenever nothing else does.
pub(super) fn keep_focus(ui: &Ui, field: &egui::Response, name: &str) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    ui.accesskit_node_builder(field.id, |node| node.set_label(name));
}
