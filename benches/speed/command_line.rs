//! Whole programs, from start to exit, in a folder of their own.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use crate::process::peak_of_ended_children;
use crate::row::{Row, Run};

pub const TROWEL: &str = env!("CARGO_BIN_EXE_trowel");
pub const MEASURE: &str = "--measure";
const RUNS: usize = 3;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().expect("it is in a folder"))
            .expect("room for the input");
        std::fs::write(&path, content).expect("room for the input");
        path
    }

    /// `None` if there is no such program.
    pub fn run(&self, program: &str, arguments: &[&str]) -> Option<Run> {
        let mut command = Command::new(std::env::current_exe().expect("its own path"));
        command
            .args([MEASURE, program])
            .args(arguments)
            .current_dir(self.path());
        // Tiled needs no display this way, and keeps its settings here.
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("XDG_CONFIG_HOME", self.path().join(".config"));
        command.env("TROWEL_HOME", self.path().join(".state"));
        let output = command.output().expect("it can start itself");
        assert!(
            output.status.success(),
            "{program} {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).expect("the figures")
    }

    /// Reports `trowel` with these arguments.
    pub fn time(&self, work: &str, arguments: &[&str]) {
        let runs = (0..RUNS).map(|_| self.run(TROWEL, arguments).expect("it has been built"));
        Row::of_runs(&format!("`{}`: {work}", arguments[0]), runs.collect()).report();
    }
}

/// Runs a program and prints its [`Run`]. Linux counts a parent's memory towards the peak of a
/// child, so this is done by a fresh process, which has next to none.
pub fn measure(command: &[String]) -> ExitCode {
    let began = Instant::now();
    let status = Command::new(&command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .status()
        .ok();
    let run = status.map(|_| Run {
        time: began.elapsed(),
        memory: peak_of_ended_children(),
    });
    println!("{}", serde_json::to_string(&run).expect("plain data"));
    // Generated content has errors for `check` to find.
    let is_fine = |code| code == Some(0) || code == Some(1) && command[1] == "check";
    if status.is_none_or(|status| is_fine(status.code())) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
