//! Export Project: saves the tabs, builds in the background, and reports.

use std::path::PathBuf;

use crate::document::job::Job;
use crate::document::project::Project;
use crate::document::{Problem, Severity};
use crate::project::export::{Report, export};
use crate::shell::App;
use crate::shell::dialogs::Dialog;
use crate::shell::open_document::OpenDocument;
use crate::shell::tab::TabId;
use crate::tr;

const MOST_REPORT_LINES: usize = 500;

pub enum Exporting {
    /// For the tabs to be saved. With no folder, it is that of the settings as they are then.
    Waiting(Option<PathBuf>),
    Running(PathBuf, Job<Result<Report, Problem>>),
}

impl App {
    /// What is exported is what the user has made, so their edits are saved first.
    pub(in crate::shell) fn export_project(&mut self, folder: Option<PathBuf>) {
        self.save_tabs(self.unsaved_in_project());
        self.project.export = Some(Exporting::Waiting(folder));
    }

    fn unsaved_in_project(&self) -> Vec<TabId> {
        let is_inside =
            |path: &PathBuf| self.tree_root().is_some_and(|root| path.starts_with(root));
        self.workspace
            .tabs
            .values()
            .filter(|tab| {
                tab.document().is_some_and(OpenDocument::has_edits)
                    && tab.path.as_ref().is_some_and(is_inside)
            })
            .map(|tab| tab.id)
            .collect()
    }

    fn start_export(&mut self, chosen: Option<PathBuf>) -> Option<Exporting> {
        if let Some(&unsaved) = self.unsaved_in_project().first() {
            self.workspace.activate(unsaved);
            self.toasts
                .add(Severity::Error, tr!("project-export-unsaved"));
            return None;
        }
        let project = self.read_project()?;
        let folder = chosen.map_or_else(|| project.path(&project.settings.export.folder), Ok);
        let folder = folder
            .map_err(|problem| self.toasts.add(Severity::Error, problem.message))
            .ok()?;
        let (target, versions) = (folder.clone(), self.workspace.services.versions());
        let job = Job::spawn(&self.workspace.services.waker, move |cancellation| {
            export(&project, &target, Some(&versions), cancellation)
        });
        Some(Exporting::Running(folder, job))
    }

    pub(super) fn update_export(&mut self) -> Option<()> {
        let is_saving =
            !self.save_queue.is_empty() || self.workspace.tabs.values().any(|tab| tab.is_saving());
        let (folder, job) = match self
            .project
            .export
            .take_if(|_| !is_saving && self.dialog.is_none())?
        {
            Exporting::Running(folder, job) => (folder, job),
            Exporting::Waiting(chosen) => {
                self.project.export = self.start_export(chosen);
                return None;
            }
        };
        match job.poll().map(Result::flatten) {
            None => self.project.export = Some(Exporting::Running(folder, job)),
            Some(Err(problem)) => self.toasts.add(Severity::Error, problem.message),
            Some(Ok(Report {
                written,
                removed,
                problems,
            })) => {
                let summary = tr!(
                    "project-exported",
                    count = written.len(),
                    folder = folder.display().to_string()
                );
                let project = Project {
                    root: self.tree_root()?.to_owned(),
                    ..Project::default()
                };
                let of_problems = problems.iter().map(|(path, problem)| {
                    format!(
                        "{}: {}: {problem}",
                        project.name_of(path),
                        problem.severity.label()
                    )
                });
                let of_removed = removed.iter().map(|path| {
                    format!(
                        "{}: {}",
                        project.name_of(path),
                        tr!("project-export-removed")
                    )
                });
                let lines: Vec<String> = of_problems
                    .chain(of_removed)
                    .take(MOST_REPORT_LINES)
                    .collect();
                if lines.is_empty() {
                    self.toasts.add(Severity::Note, summary);
                } else {
                    self.dialog = Some(Dialog::Report(summary, lines));
                }
            }
        }
        Some(())
    }
}
