use std::process::ExitCode;

use clap::Parser;
use trowel::cli::Arguments;

fn main() -> ExitCode {
    Arguments::parse().task.map_or(ExitCode::SUCCESS, |task| task.run())
}
