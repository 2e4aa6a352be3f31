//! Memory and CPU time as Linux reports them. Elsewhere there are no such figures.

use std::fs;
use std::path::Path;
use std::time::Duration;

pub const MEBIBYTE: f64 = (1 << 20) as f64;

fn status_number(process: &str, field: &str) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// The most that a process has had resident, in MiB.
pub fn peak_of(process: u32) -> Option<f64> {
    status_number(&process.to_string(), "VmHWM:").map(|kibibytes| f64::from(kibibytes) / 1024.0)
}

/// How far this process's resident memory rises.
pub struct PeakMemory(Option<f64>);

impl PeakMemory {
    pub fn from_now() -> Self {
        mimalloc::collect(true);
        Self(
            fs::write("/proc/self/clear_refs", "5")
                .ok()
                .and_then(|()| peak_of(std::process::id())),
        )
    }

    /// In MiB.
    pub fn added(&self) -> Option<f64> {
        Some((peak_of(std::process::id())? - self.0?).max(0.0))
    }
}

pub fn children_of(parent: u32) -> Vec<u32> {
    let names = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(|entry| entry.file_name().into_string());
    names
        .filter(|name| status_number(name, "PPid:") == Some(parent))
        .flat_map(|name| name.parse())
        .collect()
}

fn cpu_time_in(folder: &Path) -> Option<Duration> {
    fs::read_to_string(folder.join("schedstat"))
        .ok()?
        .split(' ')
        .next()?
        .parse()
        .ok()
        .map(Duration::from_nanos)
}

pub fn cpu_time_of_main_thread(process: u32) -> Duration {
    cpu_time_in(format!("/proc/{process}").as_ref()).unwrap_or_default()
}

/// Of the threads that it has now, and those of its children.
pub fn cpu_time_of(process: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let times = threads.filter_map(|thread| cpu_time_in(&thread.path()));
    times
        .chain(children_of(process).into_iter().map(cpu_time_of))
        .sum()
}

/// Of this process, and of all that it has started and waited for.
pub fn cpu_time_with_ended_children() -> Duration {
    const TICK: Duration = Duration::from_millis(10);
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let (_, after_name) = stat.rsplit_once(") ").unwrap_or_default();
    // User and system time, and then the same for the children.
    let times = after_name.split(' ').skip(11).take(4);
    TICK * times.flat_map(str::parse::<u32>).sum::<u32>()
}

/// In MiB.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "memory is measured through libc")]
pub fn peak_of_ended_children() -> Option<f64> {
    // SAFETY: `rusage` is all integers, and the pointer is to one.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0)
            .then(|| usage.ru_maxrss as f64 / 1024.0)
    }
}

#[cfg(not(target_os = "linux"))]
pub fn peak_of_ended_children() -> Option<f64> {
    None
}
