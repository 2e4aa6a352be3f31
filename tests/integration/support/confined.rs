//! Runs a test under limits that would harm the others.

use std::process::Command;

const MARK: &str = "TROWEL_TEST_IS_CONFINED";

/// 1 GB of memory and 120 s of processor time: far more than a sound run needs, and far less than a
/// runaway takes.
#[cfg(unix)]
pub const CAPPED: &str = "ulimit -d 1048576; ulimit -t 120; exec";

/// Runs the calling test again in a process of its own, started by `sh -c "LAUNCHER PROGRAM..."`,
/// and `test` in that. Windows has no such limits, and only starts the process.
pub fn confined(launcher: &str, test: impl FnOnce()) {
    if std::env::var_os(MARK).is_some() {
        return test();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let program = std::env::current_exe().unwrap();
    let mut command = Command::new(if cfg!(unix) {
        "sh".as_ref()
    } else {
        program.as_os_str()
    });
    if cfg!(unix) {
        command
            .args(["-c", &format!("{launcher} \"$0\" \"$@\"")])
            .arg(&program);
    }
    command.args(["--exact", "--nocapture", "--include-ignored", &name]);
    let output = command.env(MARK, "1").output().unwrap();
    let [out, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let last: Vec<&str> = errors.lines().rev().take(12).collect();
    assert!(
        output.status.success() && out.contains("1 passed"),
        "{}, latest first:\n{}",
        output.status,
        last.join("\n")
    );
}
