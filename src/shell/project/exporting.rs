//! Export Project: saves the tabs, builds in the background, and reports.

use std::path::{Path, PathBuf};

use super::opening::{bare_project, read_project};
use crate::commands::CommandState;
use crate::document::disk::file_name;
use crate::document::job::Job;
use crate::document::{Problem, Severity};
use crate::project::export::{Report, export};
use crate::shell::dialogs::Dialogs;
use crate::shell::dialogs::path_picker::Purpose;
use crate::shell::open_document::OpenDocument;
use crate::shell::saving::SaveQueue;
use crate::shell::tab::{Tab, TabId};
use crate::shell::workspace::Workspace;
use crate::tr;
use crate::widgets::editor::Wanted;

const MOST_REPORT_LINES: usize = 500;

crate::commands! {
    pub enum ExportCommand {
        [
            Export = ("project-export", [], ICON_OUTPUT),
            ExportTo = ("project-export-to", []),
            Stop = ("project-stop-export", []),
        ],
    }
}

enum Stage {
    /// The tabs are being saved. With no folder, the export goes to that of the settings as they
    /// are afterwards.
    Waiting { folder: Option<PathBuf> },
    Running {
        folder: PathBuf,
        job: Job<Result<Report, Problem>>,
    },
}

#[derive(Default)]
pub struct ProjectExport(Option<Stage>);

impl ProjectExport {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn background_work(&self) -> Option<String> {
        match self.0.as_ref()? {
            Stage::Running { folder, .. } => Some(tr!("exporting", name = file_name(folder))),
            Stage::Waiting { .. } => None,
        }
    }

    pub(crate) fn command_state(
        &self,
        command: ExportCommand,
        workspace: &Workspace,
    ) -> CommandState {
        CommandState::enabled_if(match command {
            ExportCommand::Export | ExportCommand::ExportTo => {
                workspace.tree_root().is_some() && !self.is_busy()
            }
            ExportCommand::Stop => self.is_busy(),
        })
    }

    pub fn run(
        &mut self,
        command: ExportCommand,
        workspace: &Workspace,
        saves: &mut SaveQueue,
        dialogs: &mut Dialogs,
    ) {
        match command {
            ExportCommand::Export => self.begin(None, workspace, saves),
            ExportCommand::ExportTo => {
                dialogs.pick_path(Purpose::ExportProject, Wanted::Folder, workspace);
            }
            ExportCommand::Stop => self.0 = None,
        }
    }

    /// What is exported is what the user has made, so their edits are saved first.
    pub fn begin(&mut self, folder: Option<PathBuf>, workspace: &Workspace, saves: &mut SaveQueue) {
        saves.add(unsaved_in_project(workspace));
        self.0 = Some(Stage::Waiting { folder });
    }

    /// Call this only while nothing is being saved and no dialog is open.
    pub fn update(&mut self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        match self.0.take() {
            None => {}
            Some(Stage::Waiting { folder }) => self.0 = start(folder, workspace),
            Some(Stage::Running { folder, job }) => match job.poll().map(Result::flatten) {
                None => self.0 = Some(Stage::Running { folder, job }),
                Some(Err(problem)) => workspace.services.toast(Severity::Error, problem.message),
                Some(Ok(report)) => show_report(&report, &folder, workspace, dialogs),
            },
        }
    }
}

fn unsaved_in_project(workspace: &Workspace) -> Vec<TabId> {
    let is_unsaved = |tab: &&Tab| {
        tab.document().is_some_and(OpenDocument::has_edits)
            && workspace.tree_root().is_some_and(|root| tab.is_below(root))
    };
    workspace
        .tabs
        .values()
        .filter(is_unsaved)
        .map(|tab| tab.id)
        .collect()
}

/// Tells the user why, if the export cannot start.
fn start(chosen: Option<PathBuf>, workspace: &mut Workspace) -> Option<Stage> {
    if let Some(&unsaved) = unsaved_in_project(workspace).first() {
        workspace.activate(unsaved);
        workspace
            .services
            .toast(Severity::Error, tr!("project-export-unsaved"));
        return None;
    }
    let project = read_project(workspace)?;
    let folder = match chosen.map_or_else(|| project.path(&project.settings.export.folder), Ok) {
        Ok(folder) => folder,
        Err(problem) => {
            workspace.services.toast(Severity::Error, problem.message);
            return None;
        }
    };
    let target = folder.clone();
    let versions = workspace.services.versions();
    let job = Job::spawn(&workspace.services.waker, move |cancellation| {
        export(&project, &target, Some(&versions), cancellation)
    });
    Some(Stage::Running { folder, job })
}

fn show_report(report: &Report, folder: &Path, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    let folder = folder.display().to_string();
    let summary = tr!(
        "project-exported",
        count = report.written.len(),
        folder = folder
    );
    let project = bare_project(workspace);
    let of_problems = report.problems.iter().map(|(path, problem)| {
        let severity = problem.severity.label();
        format!("{}: {severity}: {problem}", project.name_of(path))
    });
    let removed = tr!("project-export-removed");
    let of_removed = report
        .removed
        .iter()
        .map(|path| format!("{}: {removed}", project.name_of(path)));
    let lines: Vec<String> = of_problems
        .chain(of_removed)
        .take(MOST_REPORT_LINES)
        .collect();
    if lines.is_empty() {
        workspace.services.toast(Severity::Note, summary);
    } else {
        dialogs.report(summary, lines);
    }
}
