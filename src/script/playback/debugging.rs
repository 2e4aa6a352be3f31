//! Breakpoints and watches. They outlast their tabs and the window, in the user's state folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ropey::Rope;
use serde::{Deserialize, Serialize};

use crate::document::stored::{self, ReadError};

const FILE_NAME: &str = "debugging.json";
const FORMAT_VERSION: u32 = 1;
/// Enough to know a line by.
const MOST_CODE_CHARACTERS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptBreakpoint {
    /// From 1.
    pub line: usize,
    /// What that line said, by which it is found again in a file that has changed meanwhile.
    code: String,
    /// A Lua expression, or empty.
    pub condition: String,
}

fn code_in(text: &Rope, line: usize) -> String {
    let characters = text.get_line(line.wrapping_sub(1)).map(|line| line.chars());
    let printed = (characters.into_iter().flatten()).filter(|sign| !sign.is_whitespace());
    printed.take(MOST_CODE_CHARACTERS).collect()
}

impl KeptBreakpoint {
    pub fn new(text: &Rope, line: usize, condition: String) -> Self {
        Self {
            line,
            code: code_in(text, line),
            condition,
        }
    }

    /// The nearest line of `text` that has its code, or else the line that it had. From 1.
    pub fn line_in(&self, text: &Rope) -> usize {
        let old_line = self.line.clamp(1, text.len_lines());
        let by_distance = (0..text.len_lines())
            .flat_map(|distance| [old_line + distance, old_line.saturating_sub(distance)]);
        let mut lines = by_distance.filter(|line| (1..=text.len_lines()).contains(line));
        let found = lines.find(|line| code_in(text, *line) == self.code);
        found.unwrap_or(old_line)
    }
}

/// What the user has set in one file.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    pub breakpoints: Vec<KeptBreakpoint>,
    /// Lua expressions.
    pub watches: Vec<String>,
}

impl Marks {
    fn differ_only_in_place(&self, other: &Self) -> bool {
        let [conditions, other_conditions] =
            [self, other].map(|marks| marks.breakpoints.iter().map(|kept| &kept.condition));
        self.watches == other.watches && conditions.eq(other_conditions)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    stops_on_errors: bool,
    /// An untitled document has a relative path here, and is never written.
    files: BTreeMap<PathBuf, Marks>,
}

/// One for the window.
#[derive(Default)]
pub struct Debugging {
    /// Where it is stored. `None` until that has been read.
    storage: Option<PathBuf>,
    content: Stored,
    /// The files whose marks have changed since they were written.
    unwritten: BTreeSet<PathBuf>,
    version: u64,
    failure: Option<String>,
}

impl Debugging {
    pub(crate) fn read_once(&mut self, state_folder: &Path) {
        if self.storage.is_none() {
            let storage = self.storage.insert(state_folder.join(FILE_NAME));
            self.content = stored::read(storage, FORMAT_VERSION).unwrap_or_default();
            self.content.files.retain(|file, _| file.is_file());
            self.version += 1;
        }
    }

    /// Grows with each change to any marks.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn stops_on_errors(&self) -> bool {
        self.content.stops_on_errors
    }

    pub(crate) fn set_stops_on_errors(&mut self, stops: bool) {
        self.content.stops_on_errors = stops;
        self.write();
    }

    pub(crate) fn files(&self) -> &BTreeMap<PathBuf, Marks> {
        &self.content.files
    }

    /// Typing moves breakpoints all the time, so a mere move waits for [`Self::write_moves`].
    pub(crate) fn change(&mut self, file: &Path, change: impl FnOnce(&mut Marks)) {
        let old = self.content.files.get(file).cloned().unwrap_or_default();
        let mut new = old.clone();
        change(&mut new);
        if new == old {
            return;
        }
        let is_move = new.differ_only_in_place(&old);
        if new == Marks::default() {
            self.content.files.remove(file);
        } else {
            self.content.files.insert(file.to_owned(), new);
        }
        self.version += 1;
        if file.is_absolute() && file.to_str().is_some() {
            self.unwritten.insert(file.to_owned());
        }
        if !is_move {
            self.write_moves();
        }
    }

    /// For a document that has got another name.
    pub(crate) fn rename(&mut self, old: &Path, new: &Path) {
        let mut moved = Marks::default();
        self.change(old, |marks| moved = std::mem::take(marks));
        self.change(new, |marks| *marks = moved);
    }

    pub(crate) fn write_moves(&mut self) {
        if !self.unwritten.is_empty() {
            self.write();
        }
    }

    /// Keeps what another window has written of other files, and the file of a later release.
    fn write(&mut self) {
        let Some(storage) = &self.storage else {
            return;
        };
        let mut on_disk: Stored = match stored::read(storage, FORMAT_VERSION) {
            Err(newer @ ReadError::Newer(_)) => {
                self.failure = Some(newer.to_string());
                return;
            }
            other => other.unwrap_or_default(),
        };
        on_disk.stops_on_errors = self.content.stops_on_errors;
        for file in std::mem::take(&mut self.unwritten) {
            match self.content.files.get(&file) {
                Some(marks) => on_disk.files.insert(file, marks.clone()),
                None => on_disk.files.remove(&file),
            };
        }
        let written = stored::write(storage, FORMAT_VERSION, &on_disk);
        self.failure = written.err().map(|error| error.to_string());
    }

    /// Why the last change could not be stored.
    pub(crate) fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }
}
