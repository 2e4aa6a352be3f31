//! Named clips that are kept for any chart, in one file of the state folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::clip::{Clip, ClipSize};
use crate::document::stored::{self, ReadError};
use crate::tr;

const FILE_NAME: &str = "chart-patterns.json";
const VERSION: u32 = 1;
/// The file is read and written whole while the user waits.
const MOST_MEGABYTES: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    pub name: String,
    /// So that a list of patterns need not read their clips.
    pub size: ClipSize,
    /// As the clipboard would hold it.
    clip: String,
}

impl Pattern {
    pub fn clip(&self) -> Result<Clip, Refusal> {
        let damaged = || tr!("chart-pattern-damaged", name = self.name.as_str()).into();
        Clip::from_text(&self.clip).ok_or_else(damaged)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct PatternFile {
    /// By name.
    patterns: Vec<Pattern>,
}

/// Every change reads the file afresh, since another window may have changed it. A file that cannot
/// be read is never written over.
pub struct Patterns {
    path: PathBuf,
}

impl Patterns {
    pub fn in_state_folder(folder: &Path) -> Self {
        Self {
            path: folder.join(FILE_NAME),
        }
    }

    /// By name.
    pub fn list(&self) -> Result<Vec<Pattern>, Refusal> {
        match stored::read::<PatternFile>(&self.path, VERSION) {
            Ok(file) => Ok(file.patterns),
            Err(ReadError::Missing) => Ok(Vec::new()),
            Err(error) => Err(self.failure("chart-patterns-unreadable", &error)),
        }
    }

    /// The name must be free.
    pub fn save(&self, name: &str, clip: &Clip) -> Result<(), Refusal> {
        let pattern = Pattern {
            name: name.to_owned(),
            size: clip.size(),
            clip: clip
                .to_text()
                .ok_or_else(|| tr!("chart-pattern-damaged", name = name))?,
        };
        let mut patterns = self.list()?;
        check_name_is_free(&patterns, name)?;
        patterns.push(pattern);
        let bytes: usize = patterns.iter().map(|pattern| pattern.clip.len()).sum();
        if bytes > MOST_MEGABYTES << 20 {
            return Err(tr!("chart-patterns-full", megabytes = MOST_MEGABYTES).into());
        }
        self.write(patterns)
    }

    pub fn rename(&self, name: &str, new_name: &str) -> Result<(), Refusal> {
        let mut patterns = self.list()?;
        if name != new_name {
            check_name_is_free(&patterns, new_name)?;
        }
        if let Some(pattern) = patterns.iter_mut().find(|pattern| pattern.name == name) {
            new_name.clone_into(&mut pattern.name);
        }
        self.write(patterns)
    }

    pub fn delete(&self, name: &str) -> Result<(), Refusal> {
        let mut patterns = self.list()?;
        patterns.retain(|pattern| pattern.name != name);
        self.write(patterns)
    }

    fn write(&self, mut patterns: Vec<Pattern>) -> Result<(), Refusal> {
        patterns.sort_by_cached_key(|pattern| pattern.name.to_lowercase());
        stored::write(&self.path, VERSION, &PatternFile { patterns })
            .map_err(|error| self.failure("chart-patterns-unwritable", &error))
    }

    fn failure(&self, key: &str, cause: &dyn std::error::Error) -> Refusal {
        let path = self.path.display().to_string();
        tr!(key, path = path, cause = cause.to_string()).into()
    }
}

pub(crate) fn check_name_is_free(patterns: &[Pattern], name: &str) -> Result<(), Refusal> {
    if patterns.iter().any(|pattern| pattern.name == name) {
        return Err(tr!("chart-pattern-name-taken", name = name).into());
    }
    Ok(())
}
