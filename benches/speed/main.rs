//! Every feature beside its peer or baseline, in one table: `cargo bench [-- NAME...]`.
//!
//! A name picks the cases whose names contain it. `TROWEL_SEED` gives other inputs, and
//! `TROWEL_CORPUS` the real chart. `docs/performance.md` has the figures.

mod chart;
mod command_line;
mod commands;
mod dialogue;
mod driver;
mod fast_paths;
mod frames;
mod heap;
mod import;
mod inputs;
mod level;
mod memory;
mod process;
mod project;
mod real_chart;
mod real_songs;
mod real_window;
mod row;
mod script;
mod solver;
mod sound;
mod spatial;
mod stage;
mod stage_shapes;
mod table;
mod video;
mod views;

use std::process::{Command, ExitCode, Stdio};

use fastrand::Rng;
use row::Row;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Usual,
    Large,
}

impl Size {
    pub fn pick<T>(self, usual: T, large: T) -> T {
        if self == Self::Usual { usual } else { large }
    }
}

pub struct Case {
    pub name: &'static str,
    /// What the usual input is and, unless there is only that, the large one.
    pub inputs: &'static [&'static str],
    /// Reports its rows, with the same names at either size.
    pub run: fn(&mut Rng, Size),
}

const SIZES: [Size; 2] = [Size::Usual, Size::Large];
const RUN_CASE: &str = "--case";

fn cases() -> impl Iterator<Item = &'static Case> {
    [
        real_chart::CASES,
        chart::CASES,
        import::CASES,
        video::CASES,
        level::CASES,
        solver::CASES,
        dialogue::CASES,
        script::CASES,
        commands::CASES,
        stage::CASES,
        stage_shapes::CASES,
        fast_paths::CASES,
        spatial::CASES,
        sound::CASES,
        real_songs::CASES,
        views::CASES,
        project::CASES,
        memory::CASES,
        real_window::CASES,
    ]
    .into_iter()
    .flatten()
}

/// In a process of its own, so that no case inherits the heap of another.
fn rows_of(case: &Case, size: usize) -> (Vec<Row>, bool) {
    let mut command = Command::new(std::env::current_exe().expect("its own path"));
    command
        .args([RUN_CASE, case.name, &size.to_string()])
        .stderr(Stdio::inherit());
    let output = command.output().expect("it can start itself");
    let rows = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map_while(Result::ok);
    (rows.collect(), output.status.success())
}

fn main() -> ExitCode {
    let seed = std::env::var("TROWEL_SEED")
        .ok()
        .and_then(|seed| seed.parse().ok())
        .unwrap_or(1);
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [flag, name, size] if flag == RUN_CASE => {
            let case = cases()
                .find(|case| case.name == name)
                .expect("the name of a case");
            (case.run)(
                &mut Rng::with_seed(seed),
                SIZES[size.parse::<usize>().expect("0 or 1")],
            );
            ExitCode::SUCCESS
        }
        [flag, command @ ..] if flag == command_line::MEASURE => command_line::measure(command),
        names => print_table(Vec::from_iter(
            names.iter().filter(|name| !name.starts_with('-')),
        )),
    }
}

/// Fails if a case cannot be run. A missed target is only reported, since a busy machine misses
/// any.
fn print_table(names: Vec<&String>) -> ExitCode {
    let is_wanted =
        |case: &&Case| names.is_empty() || names.iter().any(|name| case.name.contains(*name));
    if !cases().any(|case| is_wanted(&case)) {
        eprintln!(
            "No case has such a name. They are: {}",
            Vec::from_iter(cases().map(|case| case.name)).join(", ")
        );
        return ExitCode::FAILURE;
    }
    table::print_head();
    let mut code = ExitCode::SUCCESS;
    for case in cases().filter(is_wanted) {
        let (rows, ended_well): (Vec<_>, Vec<_>) = (0..case.inputs.len())
            .map(|size| rows_of(case, size))
            .unzip();
        table::print_case(case, &rows);
        if ended_well.contains(&false) {
            eprintln!("{} did not run to its end.", case.name);
            code = ExitCode::FAILURE;
        }
    }
    code
}
