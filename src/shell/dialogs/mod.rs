//! The modal dialogs. One is open at a time, and each can be answered from the keyboard.

pub mod palette;
pub mod path_picker;
mod recovery;
mod unsaved;
mod versions;

use std::path::{Path, PathBuf};

use egui::{Context, ScrollArea, Ui};

use self::palette::{Choice, Palette};
use self::path_picker::{PathPicker, Purpose};
use self::versions::VersionBrowser;
use super::project::file_dialogs::{NameDialog, Naming, trash_ui};
use super::project::review::{Approved, Review};
use super::saving::Closing;
use super::settings::{Page, PathSetting, SettingsDialog};
use super::welcome;
use super::workspace::Workspace;
use crate::document::disk::file_name;
use crate::document::journal::Recovered;
use crate::project::index::Index;
use crate::settings::Settings;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::editor::Wanted;

pub enum Dialog {
    Palette(Palette),
    Path(Box<PathPicker>),
    Unsaved(Closing),
    Recovery(Vec<Recovered>),
    Versions(Box<VersionBrowser>),
    Name(Box<NameDialog>),
    Review(Box<Review>),
    Trash(PathBuf),
    /// Lines that the user should read before going on.
    Report {
        title: String,
        lines: Vec<String>,
    },
    Settings(Box<SettingsDialog>),
    About,
}

/// What the user has decided in a dialog, for another part of the window to carry out.
pub enum Answer {
    Palette(Choice),
    Paths(Purpose, Vec<PathBuf>),
    /// The dialog that asks for a path was cancelled.
    NoPath,
    PickForSetting(PathSetting),
    SaveAndClose(Closing),
    DiscardAndClose(Closing),
    Recover(Vec<Recovered>),
    Name(Naming, PathBuf),
    Review(Box<Approved>),
    Trash(PathBuf),
}

/// The dialog that is open, if any.
#[derive(Default)]
pub struct Dialogs(Option<Dialog>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_busy(&self) -> bool {
        match &self.0 {
            Some(Dialog::Path(picker)) => picker.is_listing(),
            Some(Dialog::Versions(browser)) => browser.is_busy(),
            Some(Dialog::Review(review)) => review.is_busy(),
            _ => false,
        }
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.0 = Some(dialog);
    }

    pub fn report(&mut self, title: String, lines: Vec<String>) {
        self.open(Dialog::Report { title, lines });
    }

    pub(crate) fn open_settings(&mut self, page: Page) {
        self.open(Dialog::Settings(Box::new(SettingsDialog::at(page))));
    }

    /// Asks for a path, starting in the folder that the user is most likely working in.
    pub(crate) fn pick_path(
        &mut self,
        purpose: Purpose,
        mut wanted: Wanted,
        workspace: &Workspace,
    ) {
        let session = &workspace.session;
        let beside_file = workspace.active().and_then(|tab| tab.source()?.parent());
        let mut folder = beside_file
            .or(session.folder.as_deref())
            .or_else(|| session.last_folder())
            .filter(|folder| folder.is_dir())
            .map(Path::to_owned)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        // The name may be a whole path, which then says where to start.
        if let Wanted::NewFile { name, .. } = &mut wanted {
            folder.push(&*name);
            *name = file_name(&folder);
            folder.pop();
        } else if let Wanted::FileIn(start, _) = &wanted {
            folder.clone_from(start);
        }
        let picker = PathPicker::new(purpose, wanted, &folder, &workspace.services);
        self.open(Dialog::Path(Box::new(picker)));
    }

    /// Lists the earlier versions of the file in front.
    pub(crate) fn browse_versions(&mut self, workspace: &mut Workspace) {
        if let Some((tab, services)) = workspace.active_mut()
            && let Some(path) = tab.source()
        {
            let browser = VersionBrowser::new(tab.id, path, services);
            self.open(Dialog::Versions(Box::new(browser)));
        }
    }

    pub fn show(
        &mut self,
        context: &Context,
        workspace: &mut Workspace,
        settings: &mut Settings,
        index: Option<&Index>,
    ) -> Option<Answer> {
        let outcome = match self.0.as_mut()? {
            Dialog::Palette(palette) => palette.show(context, index).map(Answer::Palette),
            Dialog::Path(picker) => match picker.show(context, &workspace.services.waker) {
                Outcome::StillOpen => Outcome::StillOpen,
                Outcome::Cancelled if matches!(picker.purpose(), Purpose::Setting(_)) => {
                    Outcome::Chosen(Answer::Paths(picker.purpose(), Vec::new()))
                }
                Outcome::Cancelled => Outcome::Chosen(Answer::NoPath),
                Outcome::Chosen(paths) => Outcome::Chosen(Answer::Paths(picker.purpose(), paths)),
            },
            Dialog::Unsaved(closing) => unsaved::show(context, closing, workspace),
            Dialog::Recovery(found) => recovery::show(context, found),
            Dialog::Versions(browser) => browser.show(context, workspace).unanswered(),
            Dialog::Name(dialog) => dialog
                .show(context)
                .map(|path| Answer::Name(dialog.naming(), path)),
            Dialog::Review(review) => review.show(context).map(Box::new).map(Answer::Review),
            Dialog::Trash(path) => trash_ui(context, path).map(|()| Answer::Trash(path.clone())),
            Dialog::Report { title, lines } => {
                modal(context, "report", 520.0, |ui| report_ui(ui, title, lines))
            }
            Dialog::Settings(dialog) => dialog
                .show(context, settings, &mut workspace.services)
                .map(Answer::PickForSetting),
            Dialog::About => modal(context, "about", 420.0, about_ui),
        };
        let answer = match outcome {
            Outcome::StillOpen => return None,
            Outcome::Cancelled => None,
            Outcome::Chosen(answer) => Some(answer),
        };
        self.0 = None;
        context.request_repaint();
        answer
    }
}

fn report_ui(ui: &mut Ui, title: &str, lines: &[String]) -> Outcome<Answer> {
    title_ui(ui, title);
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for line in lines {
            ui.horizontal_top(|ui| {
                ui.label("•");
                let text = egui::Label::new(controls::with_quotes(line));
                ui.add(text.wrap().selectable(true));
            });
        }
    });
    buttons_ui(ui, [(tr!("close"), Outcome::Cancelled)])
}

fn about_ui(ui: &mut Ui) -> Outcome<Answer> {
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
