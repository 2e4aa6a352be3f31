//! `trowel.com`, which runs the `trowel.exe` beside it and passes on its exit code.
//!
//! A terminal does not wait for a windowed program. It does wait for this one, and prefers `.com`
//! to `.exe`.

use std::process::{self, Command};
use std::{env, io};

fn run() -> io::Result<i32> {
    let status = Command::new(env::current_exe()?.with_extension("exe")).args(env::args_os().skip(1)).status()?;
    Ok(status.code().unwrap_or(2))
}

fn main() {
    process::exit(run().unwrap_or_else(|error| {
        eprintln!("Could not start trowel.exe: {error}");
        2
    }))
}
