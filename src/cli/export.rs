use std::path::PathBuf;

use super::{Failure, describe, print};
use crate::document::Severity;
use crate::document::job::Cancellation;
use crate::document::project::{Project, file_in};
use crate::document::versions::Versions;
use crate::project::export::export;
use crate::{settings, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = tr!("help-export-project"))]
    project: PathBuf,
    #[arg(short, long, value_name = "DIR", help = tr!("help-export-output"))]
    output: Option<PathBuf>,
}

pub(super) fn run(
    Arguments {
        project: path,
        output,
    }: &Arguments,
) -> Result<(), Failure> {
    let refusal = |problem| Failure::of_file(&file_in(path).unwrap_or(path.clone()), &problem);
    let project = Project::open(path).map_err(refusal)?;
    let folder = output
        .clone()
        .map_or_else(|| project.path(&project.settings.export.folder), Ok)
        .map_err(refusal)?;
    let versions = settings::state_folder()
        .ok()
        .map(|state| Versions::in_state_folder(&state));
    let report = export(
        &project,
        &folder,
        versions.as_ref(),
        &Cancellation::default(),
    )
    .map_err(refusal)?;
    report
        .written
        .iter()
        .try_for_each(|path| print(&path.display().to_string()))?;
    for path in &report.removed {
        eprintln!("{}: {}", path.display(), tr!("project-export-removed"));
    }
    for (path, problem) in &report.problems {
        eprintln!("{}", describe(path, problem));
    }
    eprintln!(
        "{}",
        tr!(
            "project-exported",
            count = report.written.len(),
            folder = folder.display().to_string()
        )
    );
    if report
        .problems
        .iter()
        .any(|(_, problem)| problem.severity == Severity::Error)
    {
        Err(Failure::Content)
    } else {
        Ok(())
    }
}
