//! Exports of single documents to another format.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::dialogs::Dialogs;
use super::dialogs::path_picker::Purpose;
use super::tab::{Services, Tab, TabId};
use super::workspace::Workspace;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::writing::{Batch, Replacing, WriteError};
use crate::document::{Format, Problem, Severity};
use crate::widgets::editor::Wanted;
use crate::{formats, tr};

struct Running {
    file_name: String,
    /// An error says why nothing was written.
    job: Job<Result<Exported, Vec<Problem>>>,
}

struct Exported {
    losses: Vec<String>,
    /// Why what the export replaced could not be kept.
    warning: Option<String>,
}

/// The exports that have yet to be reported, oldest first.
#[derive(Default)]
pub struct Exports(VecDeque<Running>);

impl Exports {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub(crate) fn background_work(&self) -> Option<String> {
        Some(tr!("exporting", name = &self.0.front()?.file_name))
    }

    /// Asks where to export the document in front.
    pub(crate) fn ask_where(format: &'static Format, workspace: &Workspace, dialogs: &mut Dialogs) {
        let Some(tab) = workspace.active() else {
            return;
        };
        let mut name = Path::new(&tab.title).with_extension(format.extension);
        if name == Path::new(&tab.title) && tab.path.is_some() {
            let mark = match format.id == format.extension {
                true => "export",
                false => format.id,
            };
            name.set_extension(format!("{mark}.{}", format.extension));
        }
        let wanted = Wanted::NewFile {
            name: file_name(&name),
            extension: format.extension,
        };
        dialogs.pick_path(Purpose::Export(tab.id, format), wanted, workspace);
    }

    /// The error says why the export may not go to that path.
    pub fn start(
        &mut self,
        id: TabId,
        target: &'static Format,
        path: PathBuf,
        workspace: &Workspace,
    ) -> Result<(), String> {
        let Some(tab) = workspace.tabs.get(&id) else {
            return Ok(());
        };
        let Some(document) = tab.document() else {
            return Ok(());
        };
        let file_name = file_name(&path);
        // A clean tab of the same format just follows its file.
        let would_clash = |other: &Tab| other.id == id || other.is_dirty();
        let open_there = workspace.tab_at(&path);
        if open_there.is_some_and(would_clash) || tab.imported_from.as_ref() == Some(&path) {
            return Err(tr!("export-over-open", file = file_name));
        }
        let snapshot = document.editor.document().snapshot();
        let format = document.format;
        let source = tab.source().map(Path::to_owned);
        let mut batch = Batch::new(&workspace.services.versions());
        // Unsaved work is in no file, so the command line could not make this result again.
        if let Some(source) = tab.path.as_ref().filter(|_| !tab.is_dirty()) {
            batch = batch.made_from(source);
        }
        let job = Job::spawn(&workspace.services.waker, move |_| {
            let (export, needed) =
                formats::convert_to(&*snapshot, format, target, source.as_deref(), &path)?;
            let failed = |error: WriteError| vec![error.into_problem_of(&path)];
            batch
                .add_shared(&path, export.bytes, Replacing::Chosen)
                .map_err(failed)?;
            batch.add_new_beside(&path, needed).map_err(failed)?;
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
        self.0.push_back(Running { file_name, job });
        Ok(())
    }

    /// Reports the oldest export if it has ended and no dialog is in the way.
    pub fn update(&mut self, services: &mut Services, dialogs: &mut Dialogs) {
        let Some(oldest) = self.0.front().filter(|_| !dialogs.is_open()) else {
            return;
        };
        let Some(outcome) = oldest.job.poll() else {
            return;
        };
        let file = &oldest.file_name;
        match outcome.unwrap_or_else(|crash| Err(vec![crash])) {
            Ok(Exported { losses, warning }) => {
                if losses.is_empty() {
                    services.toast(Severity::Note, tr!("exported", file = file));
                } else {
                    dialogs.report(tr!("exported-with-losses", file = file), losses);
                }
                if let Some(warning) = warning {
                    services.toast(Severity::Error, warning);
                }
            }
            Err(problems) => {
                let lines = problems.iter().map(Problem::to_string).collect();
                dialogs.report(tr!("export-failed", file = file), lines);
            }
        }
        self.0.pop_front();
    }
}
