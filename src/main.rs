use std::process::ExitCode;

use clap::Parser;
use trowel::cli::Arguments;

fn main() -> ExitCode {
    let Arguments { paths, task } = Arguments::parse();
    match task {
        Some(task) => task.run(),
        None => trowel::shell::run(paths),
    }
}
