//! Builds what a game loads into a folder.

mod needs;
mod record;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use self::record::Record;
use super::asset_references::may_describe_chart;
use super::foreign::open_found;
use super::{check, is_document, list, references};
use crate::chart::{EXPORT_FORMATS, RPE};
use crate::dialogue::{COMPILED, SOURCE};
use crate::document::disk::{self, Fingerprint};
use crate::document::job::Cancellation;
use crate::document::project::MARK_FILE;
use crate::document::project::{self, Project};
use crate::document::versions::Versions;
use crate::document::writing::{Batch, Replacing};
use crate::document::{AnyDocument, Companion, Export, Format, Place, Problem, Severity};
use crate::script::{SCENE, edit_script};
use crate::stage::asset_root_of;
use crate::{formats, tr};

#[derive(Default)]
pub struct Report {
    pub written: Vec<PathBuf>,
    /// What an earlier export wrote and this one did not.
    pub removed: Vec<PathBuf>,
    /// By the file that they are about. A source with an error was not written.
    pub problems: Vec<(PathBuf, Problem)>,
}

fn error(code: &'static str, message: String) -> Problem {
    Problem::error(code, Place::WholeFile, message)
}

pub(crate) fn chart_format(project: &Project) -> Result<&'static Format, Problem> {
    let wanted = &project.settings.export.charts;
    let known = EXPORT_FORMATS
        .into_iter()
        .find(|format| format.id == wanted);
    known.ok_or_else(|| {
        error(
            "project-bad-value",
            tr!("project-bad-chart-format", name = wanted),
        )
    })
}

/// `versions` keeps any file that is replaced and was not an earlier export's.
pub fn export(
    project: &Project,
    folder: &Path,
    versions: Option<&Versions>,
    cancellation: &Cancellation,
) -> Result<Report, Problem> {
    let folder = disk::resolve(folder);
    let charts = chart_format(project)?;
    prepare_folder(project, &folder)?;
    let mut listing = list(project);
    let project_file = project.file.as_ref().unwrap_or(&project.root);
    let problems = check::of_whole(project, &listing)
        .into_iter()
        .map(|problem| (project_file.clone(), problem));
    let mut report = Report {
        problems: problems.collect(),
        ..Report::default()
    };
    if project.settings.exports_other_files() {
        needs::add_named(project, &mut listing.files, &mut report);
    } else if project.file.is_some()
        && project.settings.export.other_files.is_none()
        && (listing.files.iter()).any(|path| disk::path_has_extension(path, &[SCENE.extension]))
    {
        let message = tr!("project-export-no-game");
        let warning = Problem::warning("project-no-start-scene", Place::WholeFile, message);
        report.problems.push((project_file.clone(), warning));
    }
    let mut exporter = Exporter {
        project,
        charts,
        record: Record::read(project, &folder),
        folder,
        versions,
        report,
        sources: HashMap::new(),
        renamed: HashMap::new(),
        taken_along: HashSet::new(),
    };
    // Charts come before the files that belong to them. Code comes last, as it names the others by
    // what they have become.
    let mut sources = listing.files_in_order();
    sources.sort_by_cached_key(|path| {
        (
            is_code(path),
            !is_document(path) || may_describe_chart(path),
        )
    });
    for source in sources
        .into_iter()
        .take_while(|_| !cancellation.is_requested())
    {
        if let Err(errors) = exporter.export_file(source) {
            exporter
                .report
                .problems
                .extend(errors.into_iter().map(|problem| (source.clone(), problem)));
        }
    }
    let Exporter {
        mut record,
        mut report,
        ..
    } = exporter;
    // After only part of the project, an output that was not written may still have its source.
    if listing.is_whole() && !cancellation.is_requested() {
        record.remove_stale(&mut report);
    }
    if let Err(problem) = record.write() {
        report.problems.push((project_file.clone(), problem));
    }
    Ok(report)
}

/// Refuses a folder in which output would mix with the sources.
fn prepare_folder(project: &Project, folder: &Path) -> Result<(), Problem> {
    let mark = folder.join(MARK_FILE);
    let is_inside = folder.starts_with(&project.root);
    let holds_sources = !mark.exists()
        && folder
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some());
    if project.root.starts_with(folder) || is_inside && holds_sources {
        let message = tr!(
            "project-export-over-sources",
            folder = folder.display().to_string()
        );
        return Err(error("project-export-folder", message));
    }
    if is_inside && !mark.exists() {
        disk::require_within(folder, &mark)?;
        // A failure shows in the save.
        let _ = fs::create_dir_all(folder);
        disk::save(&mark, b"")?;
    }
    Ok(())
}

fn is_code(path: &Path) -> bool {
    formats::with_extension_of(path).any(|format| crate::script::FORMATS.contains(&format))
}

struct Built {
    /// `None` if it keeps its name.
    extension: Option<&'static str>,
    export: Export,
    /// The files that go with a loose chart: its song, its info files and the like.
    companions: Vec<Companion>,
}

impl Built {
    fn verbatim(bytes: Vec<u8>) -> Self {
        Self {
            extension: None,
            export: Export {
                bytes: bytes.into(),
                losses: Vec::new(),
            },
            companions: Vec::new(),
        }
    }
}

struct Exporter<'a> {
    project: &'a Project,
    charts: &'static Format,
    folder: PathBuf,
    versions: Option<&'a Versions>,
    record: Record,
    report: Report,
    /// The source of each file that has been written, by the path of that file.
    sources: HashMap<PathBuf, PathBuf>,
    /// Each source whose output has another extension, with its own path under that extension.
    renamed: HashMap<PathBuf, PathBuf>,
    /// The sources that have been exported as a part of a chart.
    taken_along: HashSet<PathBuf>,
}

impl Exporter<'_> {
    fn export_file(&mut self, source: &Path) -> Result<(), Vec<Problem>> {
        let Some(Built {
            extension,
            export,
            companions,
        }) = self.build(source)?
        else {
            return Ok(());
        };
        let renamed = extension.map_or(source.to_owned(), |extension| {
            source.with_extension(extension)
        });
        self.take_along(source, &renamed, companions)
            .map_err(|problem| vec![problem])?;
        self.write(source, &self.target_of(&renamed), export.bytes.into_vec())
            .map_err(|problem| vec![problem])?;
        if renamed != source {
            self.renamed.insert(source.to_owned(), renamed);
        }
        for loss in export.losses {
            let note = Problem::note("project-export-loss", Place::WholeFile, loss);
            self.report.problems.push((source.to_owned(), note));
        }
        Ok(())
    }

    fn target_of(&self, source: &Path) -> PathBuf {
        self.folder
            .join(source.strip_prefix(&self.project.root).unwrap_or(source))
    }

    /// A chart that stays loose plays rightly only among its companions. In the other formats it
    /// holds what its info files say, and a copy of them beside it would be applied a second time.
    fn take_along(
        &mut self,
        chart: &Path,
        renamed: &Path,
        companions: Vec<Companion>,
    ) -> Result<(), Problem> {
        for Companion { name, bytes, .. } in companions {
            let source = chart.with_file_name(name);
            if *self.charts == RPE && self.taken_along.insert(source.clone()) {
                // A companion's info file names this chart alone, and the one on disk may serve
                // several.
                let bytes = if renamed == chart {
                    disk::read_bytes(&source).unwrap_or(bytes)
                } else {
                    bytes
                };
                self.write(&source, &self.target_of(&source), bytes)?;
            } else if may_describe_chart(&source) {
                self.taken_along.insert(source);
            }
        }
        Ok(())
    }

    fn write(&mut self, source: &Path, target: &Path, bytes: Vec<u8>) -> Result<(), Problem> {
        if let Some(other) = self.sources.insert(target.to_owned(), source.to_owned()) {
            let message = tr!("project-export-clash", other = self.project.name_of(&other));
            return Err(error("project-export-clash", message));
        }
        disk::require_within(&self.folder, target)?;
        let fingerprint = Fingerprint::of(&bytes);
        // An export can be made again, and whatever else is in its place may be somebody's work.
        let is_output =
            disk::read_bytes(target).is_ok_and(|old| self.record.is_untouched_output(target, &old));
        let versions = self.versions.filter(|_| !is_output);
        let mut batch = versions
            .map_or_else(Batch::without_history, Batch::new)
            .making_folders();
        let written = batch
            .add_file(target, bytes, Replacing::Chosen)
            .and_then(|()| batch.write())
            .map(|not_kept| not_kept.filter(|_| !is_output));
        if let Some(warning) = written.map_err(|error| error.into_problem_of(target))? {
            let warning = Problem::warning("versions-not-kept", Place::WholeFile, warning);
            self.report.problems.push((target.to_owned(), warning));
        }
        self.record.add(target, fingerprint);
        self.report.written.push(target.to_owned());
        Ok(())
    }

    /// `None` for a file that is no deliverable.
    fn build(&mut self, source: &Path) -> Result<Option<Built>, Vec<Problem>> {
        if self.is_left_out(source) {
            return Ok(None);
        }
        let opened = match open_found(source).map_err(|problem| vec![problem])? {
            Some(opened) if *opened.format == edit_script::FORMAT => return Ok(None),
            Some(opened) => opened,
            None if self.project.settings.exports_other_files() => {
                return Ok(Some(Built::verbatim(
                    disk::read_bytes(source).map_err(|problem| vec![problem])?,
                )));
            }
            None => return Ok(None),
        };
        let mut errors = check::of_document(&*opened.document, source);
        if opened.format.abilities.warns_on_export {
            let warnings = errors.extract_if(.., |problem| problem.severity == Severity::Warning);
            let of_source = warnings.map(|warning| (source.to_owned(), warning));
            self.report.problems.extend(of_source);
        }
        errors.retain(|problem| problem.severity == Severity::Error);
        if !errors.is_empty() {
            return Err(errors);
        }
        if project::is_project_file(source) {
            return Ok(Some(Built::verbatim(self.game_project_file())));
        }
        let format = opened.document.imported_as().unwrap_or(opened.format);
        let target = (format.abilities.exported_as)(&self.project.settings).unwrap_or(format);
        let document = if is_code(source) {
            self.with_new_names(opened.document, source)
        } else {
            opened.document
        };
        let snapshot = document.snapshot();
        let export = formats::convert(&*snapshot, format, target, Some(source))?;
        let destination = self.target_of(source).with_extension(target.extension);
        let companions = snapshot
            .companions_at(Some(source), &destination)
            .map_err(|problem| vec![problem])?;
        let keeps_name = disk::path_has_extension(source, &[target.extension]);
        Ok(Some(Built {
            extension: Some(target.extension).filter(|_| !keeps_name),
            export,
            companions,
        }))
    }

    fn is_left_out(&self, source: &Path) -> bool {
        let settings = &self.project.settings;
        let is_other_language =
            check::language_of(self.project, source).is_some_and(|(_, language)| {
                !settings.locales.is_empty()
                    && !settings.locales.iter().any(|locale| locale == language)
            });
        let is_compiled_beside = source
            .extension()
            .is_some_and(|extension| extension == COMPILED.extension)
            && source.with_extension(SOURCE.extension).exists();
        if project::is_project_file(source) {
            let is_game = settings.exports_other_files() && !settings.start_scene.is_empty();
            return !is_game || self.project.file.as_deref() != Some(source);
        }
        let is_of_game = is_code(source) || crate::script::level::is_level(source);
        let is_unwanted_code = is_of_game && !settings.exports_other_files();
        is_other_language
            || is_compiled_beside
            || is_unwanted_code
            || self.taken_along.contains(source)
    }

    /// Says where the exported game starts and where its paths begin, so that it runs from its own
    /// files.
    fn game_project_file(&self) -> Vec<u8> {
        let settings = &self.project.settings;
        let file = json!({
            project::FORMAT_KEY: project::FORMAT_VERSION,
            "start_scene": settings.start_scene,
            "asset_root": settings.asset_root,
            "rules": settings.rules,
        });
        format!("{file:#}\n").into_bytes()
    }

    /// A script or a scene, naming each compiled dialogue and packed chart in place of its source.
    fn with_new_names(&self, document: Box<dyn AnyDocument>, path: &Path) -> Box<dyn AnyDocument> {
        let asset_root = asset_root_of(path);
        references::visit(document, &mut |base, name| {
            let source = references::resolve(
                base,
                name,
                path,
                |file| self.renamed.contains_key(file),
                &asset_root,
            );
            let output = source.and_then(|source| {
                references::name_for(base, &self.renamed[&source], path, &asset_root)
            });
            if let Some(output) = output {
                *name = output;
            }
        })
    }
}
