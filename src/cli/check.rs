use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Failure, describe, print};
use crate::document::{Problem, Severity};
use crate::formats::{self, Opened};
use crate::tr;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print [{file, severity, code, message, place}]
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    file: String,
    severity: Severity,
    code: &'a str,
    message: &'a str,
    place: String,
}

#[derive(Default)]
struct Findings {
    problems: Vec<(PathBuf, Problem)>,
    files_checked: usize,
    files_unreadable: usize,
}

impl Findings {
    fn check_file(&mut self, path: &Path, was_named: bool) {
        let problems = match formats::open(path) {
            Ok(Opened { document, .. }) => {
                document.side_problem().cloned().into_iter().chain(document.snapshot().problems_alone(path)).collect()
            }
            // A game's folder holds other JSON too.
            Err(problem) if problem.code == "unknown-kind" && !was_named => return,
            Err(problem) => {
                self.files_unreadable += 1;
                vec![problem]
            }
        };
        self.files_checked += 1;
        self.problems.extend(problems.into_iter().map(|problem| (path.to_owned(), problem)));
    }

    fn check_folder(&mut self, folder: &Path) -> Result<(), Failure> {
        let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let path = entry.map_err(|error| Failure::Unusable(error.to_string()))?.into_path();
            if path.is_file() && formats::with_extension_of(&path).next().is_some() {
                self.check_file(&path, false);
            }
        }
        Ok(())
    }

    fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|(_, problem)| problem.severity == severity).count()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut findings = Findings::default();
    for path in &arguments.paths {
        if path.is_dir() {
            findings.check_folder(path)?;
        } else {
            findings.check_file(path, true);
        }
    }
    if arguments.json {
        let rows = findings.problems.iter().map(|(path, Problem { severity, code, message, place, .. })| Row {
            file: path.display().to_string(),
            severity: *severity,
            code,
            message,
            place: place.to_string(),
        });
        print(&format!("{:#}", serde_json::json!(rows.collect::<Vec<_>>())))?;
    } else {
        findings.problems.iter().try_for_each(|(path, problem)| print(&describe(path, problem)))?;
    }
    let (errors, warnings) = (findings.count(Severity::Error), findings.count(Severity::Warning));
    let summary = tr!("cli-check-summary", files = findings.files_checked, errors = errors, warnings = warnings);
    if findings.files_unreadable > 0 {
        return Err(Failure::Unusable(tr!(
            "cli-check-unreadable",
            summary = summary,
            count = findings.files_unreadable
        )));
    }
    eprintln!("{summary}");
    if errors > 0 { Err(Failure::Content) } else { Ok(()) }
}
