//! The subcommands: thin, over the same code as the window, and with no need of a display.

mod chart_choice;
mod check;
mod convert;
mod edit;
mod export;
mod lines;
mod output;
mod play;
mod render;
mod run;
mod sample;
mod solve;
mod tempo;
mod video;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::document::job::{Job, Waker};
use crate::document::{Place, Problem, Severity};
use crate::formats::{self, Opened};
use crate::i18n::Language;
use crate::tr;

#[derive(Parser)]
#[command(name = "trowel", version, about = tr!("help-trowel"), args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[arg(help = tr!("help-trowel-paths"))]
    pub paths: Vec<PathBuf>,
    #[arg(long, help = tr!("help-trowel-new-window"))]
    pub new_window: bool,
    #[command(subcommand)]
    pub task: Option<Task>,
}

impl Arguments {
    /// Those of this process. Help and messages are in the system's language from here on.
    pub fn read() -> Self {
        Language::of_system().make_current();
        Self::parse()
    }
}

#[derive(Subcommand)]
pub enum Task {
    #[command(about = tr!("help-check"))]
    Check(check::Arguments),
    #[command(about = tr!("help-convert"))]
    Convert(convert::Arguments),
    #[command(about = tr!("help-play"))]
    Play(play::Arguments),
    #[command(about = tr!("help-solve"))]
    Solve(solve::Arguments),
    #[command(about = tr!("help-render"))]
    Render(render::Arguments),
    #[command(about = tr!("help-sample"))]
    Sample(sample::Arguments),
    #[command(about = tr!("help-tempo"))]
    Tempo(tempo::Arguments),
    #[command(about = tr!("help-run"))]
    Run(run::Arguments),
    #[command(about = tr!("help-edit"))]
    Edit(edit::Arguments),
    #[command(about = tr!("help-export"))]
    Export(export::Arguments),
    #[command(subcommand, about = tr!("help-lines"))]
    Lines(lines::Task),
    /// The process that the window runs edit scripts in
    #[command(hide = true)]
    EditProcess,
    /// The process that the window formats Lua in
    #[command(hide = true)]
    FormatProcess,
    /// The process that the window runs scripts in
    #[command(hide = true)]
    Stage,
}

/// Why a subcommand did not succeed.
enum Failure {
    /// The content has errors, or a script raised. What is wrong has been printed.
    Content,
    /// Bad usage or an unreadable file, with the message to print.
    Unusable(String),
}

impl Failure {
    fn of_file(path: &Path, problem: &Problem) -> Self {
        Self::Unusable(describe(path, problem))
    }

    fn unusable(cause: impl ToString) -> Self {
        Self::Unusable(cause.to_string())
    }
}

fn open(path: &Path) -> Result<Opened, Failure> {
    formats::open(path).map_err(|problem| Failure::of_file(path, &problem))
}

/// One line that terminals and other editors can follow to the place.
fn describe(path: &Path, problem: &Problem) -> String {
    let place = match &problem.place {
        Place::WholeFile => String::new(),
        Place::Text { line, column, .. } => format!(":{line}:{column}"),
        other => format!(": {other}"),
    };
    format!(
        "{}{place}: {}: {} [{}]",
        path.display(),
        problem.severity.label(),
        problem.message,
        problem.code
    )
}

/// Prints why things are missing from a result that is written all the same.
fn warn_of(path: &Path, gaps: impl IntoIterator<Item = Problem>) {
    for gap in gaps {
        let warning = Problem {
            severity: Severity::Warning,
            ..gap
        };
        eprintln!("{}", describe(path, &warning));
    }
}

/// Prints the problems and fails, if there are any.
fn refuse_over(path: &Path, problems: &[Problem]) -> Result<(), Failure> {
    for problem in problems.iter() {
        eprintln!("{}", describe(path, problem));
    }
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Failure::Content)
    }
}

/// Writes a line of results. A reader that has seen enough, such as `head`, is no failure.
fn print(line: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Unusable(tr!(
            "cli-output-failed",
            cause = error.to_string()
        ))),
        _ => Ok(()),
    }
}

impl Task {
    pub fn run(self) -> ExitCode {
        // As a job, for the same deep stack and the same guard against panics that the window's
        // work has.
        let job = Job::spawn(&Waker::none(), move |_| match self {
            Self::Check(arguments) => check::run(&arguments),
            Self::Convert(arguments) => convert::run(&arguments),
            Self::Play(arguments) => play::run(&arguments),
            Self::Solve(arguments) => solve::run(&arguments),
            Self::Render(arguments) => render::run(&arguments),
            Self::Sample(arguments) => sample::run(&arguments),
            Self::Tempo(arguments) => tempo::run(&arguments),
            Self::Run(arguments) => run::run(&arguments),
            Self::Edit(arguments) => edit::run(&arguments),
            Self::Export(arguments) => export::run(&arguments),
            Self::Lines(task) => lines::run(&task),
            Self::EditProcess => edit::serve_window(),
            Self::FormatProcess => crate::script::formatting::serve().map_err(Failure::unusable),
            Self::Stage => run::serve_window(),
        });
        match job
            .wait()
            .unwrap_or_else(|crash| Err(Failure::Unusable(crash.message)))
        {
            Ok(()) => ExitCode::SUCCESS,
            Err(Failure::Content) => ExitCode::from(1),
            Err(Failure::Unusable(message)) => {
                eprintln!("{message}");
                ExitCode::from(2)
            }
        }
    }
}
