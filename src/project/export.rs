//! Builds what a game loads into a folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::{check, is_document, list};
use crate::chart::{OFFICIAL, PEZ, RPE};
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::job::Cancellation;
use crate::document::project::{self, Project};
use crate::document::{Export, Format, Place, Problem, Severity, disk};
use crate::script::edit_script;
use crate::{formats, tr};

/// Says that a folder holds output, which may be replaced and is no part of the project.
pub const MARK_FILE: &str = ".trowel-export";
pub static CHART_FORMATS: [&Format; 3] = [&PEZ, &RPE, &OFFICIAL];

#[derive(Default)]
pub struct Report {
    pub written: Vec<PathBuf>,
    /// By source. One with an error was not written.
    pub problems: Vec<(PathBuf, Problem)>,
}

fn error(code: &'static str, message: String) -> Problem {
    Problem::error(code, Place::WholeFile, message)
}

pub fn chart_format(project: &Project) -> Result<&'static Format, Problem> {
    let wanted = &project.settings.export.charts;
    let known = CHART_FORMATS.into_iter().find(|format| format.id == wanted);
    known.ok_or_else(|| error("project-bad-value", tr!("project-bad-chart-format", name = wanted)))
}

pub fn export(project: &Project, folder: &Path, cancellation: &Cancellation) -> Result<Report, Problem> {
    let (folder, charts) = (disk::resolve(folder), chart_format(project)?);
    let has_own_files = !folder.join(MARK_FILE).exists() && folder.read_dir().is_ok_and(|mut own| own.next().is_some());
    if project.root.starts_with(&folder) || folder.starts_with(&project.root) && has_own_files {
        return Err(error(
            "project-export-folder",
            tr!("project-export-over-sources", folder = folder.display().to_string()),
        ));
    }
    let listing = list(project);
    let own_file = project.file.clone().unwrap_or(project.root.clone());
    let whole = check::of_whole(project, &listing).into_iter().map(|problem| (own_file.clone(), problem));
    let (mut report, mut sources) = (Report { problems: whole.collect(), ..Report::default() }, HashMap::new());
    if folder.starts_with(&project.root) {
        write(&folder, &folder.join(MARK_FILE), b"")?;
    }
    for source in listing.files.iter().take_while(|_| !cancellation.is_requested()) {
        let written = build(project, source, charts).and_then(|built| {
            let Some((extension, Export { bytes, losses })) = built else { return Ok(None) };
            let mut target = folder.join(source.strip_prefix(&project.root).unwrap_or(source));
            extension.map(|extension| target.set_extension(extension));
            if let Some(other) = sources.insert(target.clone(), source) {
                return Err(vec![error(
                    "project-export-clash",
                    tr!("project-export-clash", other = project.name_of(other)),
                )]);
            }
            write(&folder, &target, &bytes).map_err(|problem| vec![problem])?;
            report.written.push(target);
            Ok(Some(losses))
        });
        let note = |loss| Problem::note("project-export-loss", Place::WholeFile, loss);
        let problems = written.map_or_else(|errors| errors, |losses| losses.into_iter().flatten().map(note).collect());
        report.problems.extend(problems.into_iter().map(|problem| (source.clone(), problem)));
    }
    Ok(report)
}

fn write(folder: &Path, target: &Path, bytes: &[u8]) -> Result<(), Problem> {
    disk::require_within(folder, target)?;
    // A failure shows in the save.
    let _ = target.parent().map(fs::create_dir_all);
    if disk::read_bytes(target).is_ok_and(|old| old == bytes) { Ok(()) } else { disk::save(target, bytes) }
}

/// With its new extension, if it has one. `None` for a file that is no deliverable.
fn build(
    project: &Project,
    source: &Path,
    charts: &'static Format,
) -> Result<Option<(Option<&'static str>, Export)>, Vec<Problem>> {
    let locales = &project.settings.locales;
    let is_other_language = check::language_folder(project, source)
        .is_some_and(|(_, name)| !locales.is_empty() && !locales.iter().any(|own| own == name));
    let is_compiled_beside = source.extension().is_some_and(|own| own == COMPILED.extension)
        && source.with_extension(SOURCE.extension).exists();
    let is_code = formats::with_extension_of(source).any(|format| crate::script::FORMATS.contains(&format));
    let copies = project.settings.export.other_files;
    if is_other_language || is_compiled_beside || project::is_project_file(source) || is_code && !copies {
        return Ok(None);
    }
    let opened = match is_document(source).then(|| formats::open(source)) {
        Some(Err(problem)) if problem.code != "unknown-kind" => return Err(vec![problem]),
        Some(Ok(opened)) if *opened.format == edit_script::FORMAT => return Ok(None),
        Some(Ok(opened)) => opened,
        _ if copies => {
            let bytes = disk::read_bytes(source).map_err(|problem| vec![problem])?;
            return Ok(Some((None, Export { bytes, losses: Vec::new() })));
        }
        _ => return Ok(None),
    };
    let mut errors = check::of_document(&*opened.document, source);
    errors.retain(|problem| problem.severity == Severity::Error);
    let own = opened.document.imported_as().unwrap_or(opened.format);
    let target = if CHART_FORMATS.contains(&own) {
        charts
    } else if *own == SOURCE {
        &COMPILED
    } else {
        own
    };
    let export = errors
        .is_empty()
        .then(|| formats::convert(&*opened.document.snapshot(), own, target, Some(source)))
        .ok_or(errors)??;
    Ok(Some((Some(target.extension), export)))
}
