//! The names and coinages of one project, which all its dialogues and languages share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::dialogue::locale::language_folder;
use crate::document::disk;
use crate::document::project::Project;
use crate::document::stored::{self, ReadError};
use crate::tr;

const VERSION: u32 = 1;
const FILE_NAME: &str = "word-list.trowel-data";

#[derive(Serialize, Deserialize)]
struct File {
    words: BTreeSet<String>,
}

/// The project's folder, or else that of the language folders, or else the dialogue's own.
fn folder_for(dialogue: &Path) -> PathBuf {
    let inner = language_folder(dialogue).unwrap_or(dialogue);
    let above = || inner.parent().unwrap_or(inner).to_owned();
    Project::around(dialogue).map_or_else(above, |project| project.root)
}

fn failure(cause: String) -> String {
    tr!("dialogue-spelling-fault", file = FILE_NAME, cause = cause)
}

pub(super) fn read(dialogue: &Path) -> Result<BTreeSet<String>, String> {
    match stored::read(&folder_for(dialogue).join(FILE_NAME), VERSION) {
        Ok(File { words }) => Ok(words),
        Err(ReadError::Missing) => Ok(BTreeSet::new()),
        Err(error) => Err(failure(error.to_string())),
    }
}

/// Adds a word or takes it out. A list that cannot be read is left as it is.
pub(crate) fn set(dialogue: &Path, word: &str, is_listed: bool) -> Result<(), String> {
    let mut words = read(dialogue)?;
    if is_listed {
        words.insert(word.to_owned());
    } else {
        words.remove(word);
    }
    let folder = folder_for(dialogue);
    let path = folder.join(FILE_NAME);
    disk::require_within(&folder, &path).map_err(|problem| failure(problem.message))?;
    stored::write(&path, VERSION, &File { words }).map_err(|error| failure(error.to_string()))
}
