//! What the tests share: the corpus, the command line and a driven window.

mod confined;
mod window;

use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use trowel::document::versions::Versions;

#[cfg(unix)]
pub use confined::CAPPED;
pub use confined::confined;
pub use window::Window;

/// For a longer or another run of a test.
pub fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok()?.parse().ok()
}

/// The folder of real files that `$TROWEL_CORPUS` names. A test that calls this is marked
/// `#[ignore = "needs TROWEL_CORPUS"]`, and `./dev test` runs it when the variable is set.
pub fn corpus() -> PathBuf {
    let folder =
        PathBuf::from(std::env::var_os("TROWEL_CORPUS").expect("TROWEL_CORPUS is not set"));
    assert!(
        folder.is_dir(),
        "TROWEL_CORPUS names {}, which is no folder",
        folder.display()
    );
    folder
}

/// Every file below `folder` with this extension, in name order.
pub fn files_below(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<PathBuf> = paths
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .collect();
    assert!(
        !files.is_empty(),
        "no .{extension} file below {}",
        folder.display()
    );
    files
}

/// Only ends a test that would otherwise hang; no test measures time.
const PATIENCE: Duration = Duration::from_secs(120);

/// Tries until `attempt` gives a value.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A temporary folder.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    pub fn path(&self, name: &str) -> PathBuf {
        let name = name.replace('/', std::path::MAIN_SEPARATOR_STR);
        dunce::canonicalize(self.0.path()).unwrap().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// A store for earlier versions in this folder.
    pub fn versions(&self) -> Versions {
        Versions::in_state_folder(&self.path("state"))
    }

    /// A writable copy, since the corpus is read-only.
    pub fn copy(&self, original: &Path) -> PathBuf {
        self.write(
            original.file_name().unwrap().to_str().unwrap(),
            std::fs::read(original).unwrap(),
        )
    }
}

pub fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The one stretch in which two texts differ, as it reads in each.
pub fn difference<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let same_start = before
        .bytes()
        .zip(after.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let start = before.floor_char_boundary(same_start);
    let same_end = before[start..]
        .bytes()
        .rev()
        .zip(after[start..].bytes().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let stretch =
        |text: &str| -> Range<usize> { start..text.ceil_char_boundary(text.len() - same_end) };
    (&before[stretch(before)], &after[stretch(after)])
}

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

thread_local! {
    /// Each test has a thread of its own, and so a state folder of its own.
    static HOME: Scratch = Scratch::default();
}

/// The state folder of the commands that the calling test runs.
pub fn command_state_folder() -> PathBuf {
    HOME.with(|home| home.path("state"))
}

/// The real binary, in English, with no display, and kept out of the real state folder.
pub fn trowel_command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trowel"));
    command
        .env(trowel::i18n::LANGUAGE_VARIABLE, "en")
        .env("TROWEL_HOME", command_state_folder());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs [`trowel_command`] to its end.
pub fn trowel(arguments: &[&dyn AsRef<OsStr>]) -> Outcome {
    let output = trowel_command().args(arguments).output().unwrap();
    Outcome {
        code: output.status.code().expect("trowel was ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Has FFmpeg convert a file that the test has made. The options are split at spaces.
pub fn ffmpeg(input_options: &str, input: &Path, output_options: &str, output: &Path) {
    let ffmpeg = trowel::ffmpeg::Ffmpeg::find(None).unwrap();
    let outcome = Command::new(ffmpeg.program())
        .args(["-nostdin", "-loglevel", "error", "-y"])
        .args(input_options.split_whitespace())
        .arg("-i")
        .arg(input)
        .args(output_options.split_whitespace())
        .arg(output)
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&outcome.stderr);
    assert!(outcome.status.success(), "{errors}");
}
