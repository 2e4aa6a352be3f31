use std::path::{Path, PathBuf};

use serde::Serialize;

use super::chart_choice::ChartChoice;
use super::{Failure, describe, print};
use crate::document::project::{Project, file_in, is_project_file};
use crate::document::stillness::Stillness;
use crate::document::{Problem, Severity};
use crate::formats::{self, Opened};
use crate::project::{self, check};
use crate::tr;

/// Standard output would otherwise take a call to the system for each line.
const LINES_AT_A_TIME: usize = 500;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!("help-check-json"))]
    json: bool,
    #[command(flatten)]
    chart: ChartChoice,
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
    stillness: Stillness,
}

impl Findings {
    fn check_named(&mut self, path: &Path) {
        self.check(path, formats::open(path));
    }

    fn check(&mut self, path: &Path, opened: Result<Opened, Problem>) {
        let problems_of = |opened: Opened| check::of_document(&*opened.document, path);
        let checked = self.stillness.assume(|| opened.map(problems_of));
        self.add(path, checked);
    }

    /// `checked` is `Err` if the file could not be read.
    fn add(&mut self, path: &Path, checked: Result<Vec<Problem>, Problem>) {
        let problems = match checked {
            Ok(problems) => problems,
            Err(problem) => {
                self.files_unreadable += 1;
                vec![problem]
            }
        };
        self.files_checked += 1;
        self.problems.extend(
            problems
                .into_iter()
                .map(|problem| (path.to_owned(), problem)),
        );
    }

    /// Files are named from `path` as it was typed.
    fn check_project(&mut self, path: &Path) {
        let folder = if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let project = match Project::open(path) {
            Ok(project) => project,
            Err(_) => return self.check_named(&file_in(path).unwrap_or(path.to_owned())),
        };
        let (listing, as_typed) = (project::list(&project), |file: &Path| {
            folder.join(project.name_of(file))
        });
        let own_file = project.file.as_deref().map_or(folder.to_owned(), as_typed);
        self.problems.extend(
            check::of_whole(&project, &listing)
                .into_iter()
                .map(|problem| (own_file.clone(), problem)),
        );
        let files = listing.files_in_order();
        for (file, checked) in files.iter().zip(check::of_files(&files, &self.stillness)) {
            if let Some(checked) = checked {
                self.add(&as_typed(file), checked);
            }
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|(_, problem)| problem.severity == severity)
            .count()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut findings = Findings::default();
    for path in &arguments.paths {
        if arguments.chart.is_made() {
            let (file, opened) = arguments.chart.try_open(path);
            findings.check(&file, opened);
        } else if path.is_dir() || is_project_file(path) {
            findings.check_project(path);
        } else {
            findings.check_named(path);
        }
    }
    if arguments.json {
        let rows = findings.problems.iter().map(
            |(
                path,
                Problem {
                    severity,
                    code,
                    message,
                    place,
                    ..
                },
            )| Row {
                file: path.display().to_string(),
                severity: *severity,
                code,
                message,
                place: place.to_string(),
            },
        );
        print(&format!(
            "{:#}",
            serde_json::json!(rows.collect::<Vec<_>>())
        ))?;
    } else {
        for some in findings.problems.chunks(LINES_AT_A_TIME) {
            let lines = some.iter().map(|(path, problem)| describe(path, problem));
            print(&Vec::from_iter(lines).join("\n"))?;
        }
    }
    let (errors, warnings) = (
        findings.count(Severity::Error),
        findings.count(Severity::Warning),
    );
    let summary = tr!(
        "cli-check-summary",
        files = findings.files_checked,
        errors = errors,
        warnings = warnings
    );
    if findings.files_unreadable > 0 {
        return Err(Failure::Unusable(tr!(
            "cli-check-unreadable",
            summary = summary,
            count = findings.files_unreadable
        )));
    }
    eprintln!("{summary}");
    if errors > 0 {
        Err(Failure::Content)
    } else {
        Ok(())
    }
}
