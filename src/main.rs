use std::process::ExitCode;

use trowel::cli::Arguments;

fn main() -> ExitCode {
    let Arguments { paths, task } = Arguments::read();
    match task {
        Some(task) => task.run(),
        None => trowel::shell::run(paths),
    }
}
