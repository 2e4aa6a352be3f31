//! A script's failure, with its place worked out from what Lua says.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::sandbox::MEMORY_LIMIT_MB;
use crate::tr;

/// Lua keeps a path of up to this many bytes in its messages, and only the end of a longer one.
const SHORT_PATH_BYTES: usize = 59;
const TRACEBACK_HEADING: &str = "\nstack traceback:";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    /// As the stage was given it; that of a module is relative to the asset root.
    pub path: String,
    /// From 1.
    pub line: usize,
}

/// As the log shows it, with only the file's name.
impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}",
            self.path.rsplit(['/', '\\']).next().unwrap_or_default(),
            self.line
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FaultKind {
    Syntax,
    Runtime,
    /// Ran out of time.
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The message without its place or traceback.
    pub cause: String,
    /// Innermost first. Empty if no line is to blame.
    pub stack: Vec<SourceLine>,
}

impl Fault {
    /// Finds the places that `text` names in these files, and spells out those paths in it that Lua
    /// cut short.
    pub(super) fn read(kind: FaultKind, text: &mut String, paths: &[String]) -> Self {
        for path in paths.iter().filter(|path| path.len() > SHORT_PATH_BYTES) {
            let tail =
                String::from_utf8_lossy(&path.as_bytes()[path.len() - (SHORT_PATH_BYTES - 3)..]);
            *text = text.replace(&format!("...{tail}:"), &format!("{path}:"));
        }
        let (message, traceback) = text.split_once(TRACEBACK_HEADING).unwrap_or((text, ""));
        let mut stack = Vec::new();
        let mut cause = message;
        // An error that passed through `require` or a coroutine has gained a place at its front
        // each time.
        while let Some((place, rest)) = split_place(cause, paths) {
            stack.insert(0, place);
            cause = rest;
        }
        stack.extend(
            traceback
                .lines()
                .filter_map(|frame| Some(split_place(frame.trim_start(), paths)?.0)),
        );
        stack.dedup();
        Self {
            kind,
            cause: cause.to_owned(),
            stack,
        }
    }
}

fn split_place<'a>(text: &'a str, paths: &[String]) -> Option<(SourceLine, &'a str)> {
    paths.iter().find_map(|path| {
        let (line, rest) = text
            .strip_prefix(path.as_str())?
            .strip_prefix(':')?
            .split_once(':')?;
        Some((
            SourceLine {
                path: path.clone(),
                line: line.parse().ok()?,
            },
            rest.trim_start(),
        ))
    })
}

/// The error as Lua itself would word it, without a traceback if it came from one of our functions.
pub(super) fn message_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.clone()
        }
        mlua::Error::MemoryError(_) => tr!("script-memory-limit", megabytes = MEMORY_LIMIT_MB),
        mlua::Error::CallbackError { cause, .. } => message_of(cause),
        other => other.to_string(),
    }
}

pub(super) fn message_with_traceback(error: &mlua::Error) -> String {
    let message = message_of(error);
    match error {
        mlua::Error::CallbackError { traceback, .. } if !message.contains(TRACEBACK_HEADING) => {
            format!("{message}\n{traceback}")
        }
        _ => message,
    }
}
