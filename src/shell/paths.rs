//! Asking for a path, and what follows: opening, saving under a new name, exporting.

use std::path::{Path, PathBuf};

use super::App;
use super::dialogs::Dialog;
use super::dialogs::path_picker::{PathPicker, Purpose};
use super::mending;
use super::open_document::{Overwrite, SaveRequest};
use super::tab::TabId;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::writing::{Batch, Replacing, WriteError};
use crate::document::{Format, Problem, Severity, disk};
use crate::widgets::editor::{Request, Wanted};
use crate::{formats, tr};

pub struct Exporting {
    pub file_name: String,
    /// An error says why nothing was written.
    job: Job<Result<Exported, Vec<Problem>>>,
}

struct Exported {
    losses: Vec<String>,
    /// Why what the export replaced could not be kept.
    warning: Option<String>,
}

impl App {
    pub(super) fn pick_path(&mut self, purpose: Purpose, mut wanted: Wanted) {
        let beside_file = self
            .workspace
            .active()
            .and_then(|tab| tab.source()?.parent());
        let beside_recent = || self.session.recent_files.first()?.parent();
        let folder = beside_file
            .or(self.session.folder.as_deref())
            .or_else(beside_recent)
            .filter(|folder| folder.is_dir());
        let mut folder = folder
            .map(Path::to_owned)
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        if let Wanted::NewFile { name, .. } = &mut wanted {
            folder.push(&*name);
            *name = file_name(&folder);
            folder.pop();
        }
        self.dialog = Some(Dialog::Path(Box::new(PathPicker::new(
            purpose,
            wanted,
            &folder,
            &self.workspace.services,
        ))));
    }

    /// The dialog has already asked about replacing an existing file.
    pub(super) fn use_path(&mut self, purpose: &Purpose, path: PathBuf) {
        let outcome = match *purpose {
            Purpose::Open => return self.workspace.services.requests.push(Request::Open(path)),
            Purpose::Editor(id, command) => {
                let Some(tab) = self.workspace.tabs.get_mut(&id) else {
                    return;
                };
                return tab.with_editor(&mut self.workspace.services, |editor, host| {
                    editor.path_chosen(command, path, host)
                });
            }
            Purpose::NewProject(template) => self.create_project(template, &path),
            Purpose::ExportProject => return self.export_project(Some(path)),
            Purpose::SaveAs(id) => self.save_as(id, disk::resolve(&path)),
            Purpose::Export(id, format) => self.export(id, format, disk::resolve(&path)),
        };
        if let Err(refusal) = outcome {
            self.workspace.services.toast(Severity::Error, refusal);
        }
    }

    pub(super) fn ask_where_to_save(&mut self, id: TabId) {
        self.workspace.activate(id);
        let Some(tab) = self.workspace.active() else {
            return;
        };
        let Some(extension) = tab.document().map(|document| document.format.extension) else {
            return;
        };
        self.pick_path(
            Purpose::SaveAs(id),
            Wanted::NewFile {
                name: tab.title.clone(),
                extension,
            },
        );
    }

    fn save_as(&mut self, id: TabId, path: PathBuf) -> Result<(), String> {
        let file = file_name(&path);
        if self
            .workspace
            .tab_of(&path)
            .is_some_and(|other| other != id)
        {
            return Err(tr!("save-as-open-elsewhere", file = file));
        }
        let Some(tab) = self.workspace.tabs.get_mut(&id) else {
            return Ok(());
        };
        if tab.imported_from.as_ref() == Some(&path) {
            return Err(tr!("save-as-over-source", file = file));
        }
        let source = tab.source().map(Path::to_owned);
        let Some(document) = tab.document_mut() else {
            return Ok(());
        };
        if *document.format != mending::FORMAT && !formats::may_be_saved_as(document.format, &path)
        {
            return Err(tr!(
                "save-as-misnamed",
                file = file,
                extension = document.format.extension
            ));
        }
        document.save(
            SaveRequest {
                source,
                path,
                overwrite: Overwrite::Always,
            },
            &self.workspace.services,
        );
        Ok(())
    }

    pub(super) fn ask_where_to_export(&mut self, format: &'static Format) {
        let Some(tab) = self.workspace.active() else {
            return;
        };
        let mut name = Path::new(&tab.title).with_extension(format.extension);
        if name == Path::new(&tab.title) && tab.path.is_some() {
            name.set_extension(format!("{}.{}", format.id, format.extension));
        }
        self.pick_path(
            Purpose::Export(tab.id, format),
            Wanted::NewFile {
                name: file_name(&name),
                extension: format.extension,
            },
        );
    }

    fn export(&mut self, id: TabId, target: &'static Format, path: PathBuf) -> Result<(), String> {
        let Some(tab) = self.workspace.tabs.get(&id) else {
            return Ok(());
        };
        let Some(document) = tab.document() else {
            return Ok(());
        };
        let file_name = file_name(&path);
        // A clean tab of the same format just follows its file.
        let would_clash = |other: &super::tab::Tab| other.id == id || other.is_dirty();
        let open_there = self
            .workspace
            .tab_of(&path)
            .and_then(|other| self.workspace.tabs.get(&other));
        if open_there.is_some_and(would_clash) || tab.imported_from.as_ref() == Some(&path) {
            return Err(tr!("export-over-open", file = file_name));
        }
        let snapshot = document.editor.document().snapshot();
        let format = document.format;
        let source = tab.source().map(Path::to_owned);
        let mut batch = Batch::new(&self.workspace.services.versions());
        // Unsaved work is in no file, so the command line could not make this result again.
        if let Some(source) = tab.path.as_ref().filter(|_| !tab.is_dirty()) {
            batch = batch.made_from(source);
        }
        let job = Job::spawn(&self.workspace.services.waker, move |_| {
            let export = formats::convert(&*snapshot, format, target, source.as_deref())?;
            let failed = |error: WriteError| vec![error.into_problem_of(&path)];
            batch
                .add_file(&path, export.bytes, Replacing::Chosen)
                .map_err(failed)?;
            if target == format {
                batch
                    .add_companions(&*snapshot, source.as_deref(), &path, Replacing::Chosen)
                    .map_err(failed)?;
            }
            Ok(Exported {
                losses: export.losses,
                warning: batch.write().map_err(failed)?,
            })
        });
        self.exports.push(Exporting { file_name, job });
        Ok(())
    }

    pub(super) fn report_exports(&mut self) {
        let Some(Exporting {
            file_name: file,
            job,
        }) = self.exports.first().filter(|_| self.dialog.is_none())
        else {
            return;
        };
        match job
            .poll()
            .map(|outcome| outcome.unwrap_or_else(|crash| Err(vec![crash])))
        {
            None => return,
            Some(Ok(Exported { losses, warning })) => {
                if losses.is_empty() {
                    self.toasts
                        .add(Severity::Note, tr!("exported", file = file));
                } else {
                    self.dialog = Some(Dialog::Report(
                        tr!("exported-with-losses", file = file),
                        losses,
                    ));
                }
                if let Some(warning) = warning {
                    self.toasts.add(Severity::Error, warning);
                }
            }
            Some(Err(problems)) => {
                let lines = problems.iter().map(Problem::to_string).collect();
                self.dialog = Some(Dialog::Report(tr!("export-failed", file = file), lines));
            }
        }
        self.exports.remove(0);
    }
}
