//! The game's log, in the engine's shape.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use super::{Fault, FaultKind, SourceLine};
use crate::document::locking::lock;
use crate::tr;

/// The start of the engine's message about a reload, and its end if that failed.
pub(crate) const RELOADED: &str = "hot reload: ";
pub(crate) const RELOAD_FAILED: &str = " (failed, old functions kept)";

const MAX_MESSAGE_BYTES: usize = 1023;
/// Between two calls of [`Log::take`], which is to say in one frame.
const MAX_PENDING_LINES: usize = 100_000;
/// An error that quotes a counter is a new one every frame.
const MAX_REMEMBERED: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Info,
    Warn,
    Error,
}

/// What Trowel says where the engine would stay silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advice {
    /// One of the engine's quirks has bitten.
    Quirk,
    /// A file is missing or unusable.
    File,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    pub seconds: f64,
    pub level: Level,
    /// The call that wrote the line. The engine's own lines have none.
    pub caller: Option<SourceLine>,
    pub message: String,
    /// Set if the line reports that a script failed, which `njin.error` does not.
    pub fault: Option<Fault>,
    pub advice: Option<Advice>,
}

impl LogLine {
    pub fn new(seconds: f64, level: Level, message: &str) -> Self {
        Self {
            seconds,
            level,
            caller: None,
            message: cut(message),
            fault: None,
            advice: None,
        }
    }

    pub fn place(&self) -> Option<&SourceLine> {
        self.caller
            .as_ref()
            .or_else(|| self.fault.as_ref()?.stack.first())
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.level {
            Level::Info => "INFO",
            Level::Warn => "WARN",
            Level::Error => "ERROR",
        };
        write!(f, "[{:8.3}] {level:<5} ", self.seconds)?;
        if let Some(caller) = &self.caller {
            write!(f, "{caller}  ")?;
        }
        f.write_str(&self.message)
    }
}

#[derive(Default)]
struct Lines {
    seconds: f64,
    pending: Vec<LogLine>,
    dropped: usize,
    /// Hashes of what is said only once between reloads.
    said: HashSet<u64>,
    is_muted: bool,
}

/// A handle that threads share, so that the last words of a stuck script can still be read.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Lines>>);

impl Log {
    fn lines(&self) -> MutexGuard<'_, Lines> {
        lock(&self.0)
    }

    /// The lines written since the last call.
    pub fn take(&self) -> Vec<LogLine> {
        let mut lines = self.lines();
        let mut taken = std::mem::take(&mut lines.pending);
        if lines.dropped > 0 {
            let message = tr!(
                "script-log-flood",
                count = std::mem::take(&mut lines.dropped)
            );
            taken.push(LogLine::new(lines.seconds, Level::Warn, &message));
        }
        taken
    }

    pub(super) fn reset(&self) {
        *self.lines() = Lines::default();
    }

    /// Nothing is written meanwhile, but for the last words of a stuck script.
    pub(super) fn muted<R>(&self, work: impl FnOnce() -> R) -> R {
        self.lines().is_muted = true;
        let result = work();
        self.lines().is_muted = false;
        result
    }

    pub(super) fn set_time(&self, seconds: f64) {
        self.lines().seconds = seconds;
    }

    pub(super) fn write(&self, level: Level, caller: Option<SourceLine>, message: &str) {
        self.push(LogLine {
            caller,
            ..LogLine::new(0.0, level, message)
        });
    }

    /// Once between two reloads.
    pub(super) fn advise(&self, advice: Advice, caller: Option<SourceLine>, message: &str) {
        if self.is_first_time(message) {
            self.push(LogLine {
                caller,
                advice: Some(advice),
                ..LogLine::new(0.0, Level::Warn, message)
            });
        }
    }

    pub(super) fn report(&self, message: &str, mut fault: Fault) {
        fault.cause = cut(&fault.cause);
        self.push(LogLine {
            fault: Some(fault),
            ..LogLine::new(0.0, Level::Error, message)
        });
    }

    fn push(&self, line: LogLine) {
        let mut lines = self.lines();
        if lines.is_muted
            && line
                .fault
                .as_ref()
                .is_none_or(|fault| fault.kind != FaultKind::Stopped)
        {
            return;
        }
        if lines.pending.len() >= MAX_PENDING_LINES && line.fault.is_none() {
            lines.dropped += 1;
            return;
        }
        let seconds = lines.seconds;
        lines.pending.push(LogLine { seconds, ..line });
    }

    /// Whether `text` is new since the last [`Self::forget_said`].
    pub(super) fn is_first_time(&self, text: &str) -> bool {
        let Lines { said, is_muted, .. } = &mut *self.lines();
        if *is_muted {
            return false;
        }
        if said.len() >= MAX_REMEMBERED {
            said.clear();
        }
        said.insert(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }

    pub(super) fn forget_said(&self) {
        self.lines().said.clear();
    }
}

fn cut(message: &str) -> String {
    message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)].to_owned()
}
