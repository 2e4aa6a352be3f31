//! The levels that a game has read, which are read again when any of their files changes.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Level, Loaded, is_ldtk};
use crate::document::Problem;
use crate::stage::files::Files;

/// With so many levels asked for, the reading of another counts as the script's own time.
const MOST_READ_FREELY: usize = 1000;

/// A level as the game has it.
#[derive(Clone, Default)]
pub struct Kept {
    /// A file that is broken now, perhaps half written, leaves the last that was sound.
    pub level: Option<Arc<Level>>,
    /// Why the latest reading failed, if it did.
    pub failure: Option<Problem>,
    files: BTreeSet<String>,
}

impl Kept {
    fn read(&mut self, files: &mut Files, (path, name): &(String, String)) {
        let Loaded { level, files } = Level::load(files, path, name);
        self.files = files;
        match level {
            Ok(level) => (self.level, self.failure) = (Some(level.into()), None),
            Err(problem) => self.failure = Some(problem),
        }
    }
}

/// By the path of the file and the name of the level in it.
#[derive(Clone, Default)]
pub(in crate::stage) struct LevelShelf(HashMap<(String, String), Kept>);

/// A Tiled map is one level, whatever name it is asked for by.
fn key_of(files: &Files, path: &str, name: &str) -> (String, String) {
    let name = if is_ldtk(path) { name } else { "" };
    (files.key(path), name.to_owned())
}

impl LevelShelf {
    /// Whether [`Self::get`] has a file to read, which takes its time once.
    pub fn is_unread(&self, files: &mut Files, path: &str, name: &str) -> bool {
        self.0.len() < MOST_READ_FREELY
            && !self.0.contains_key(&key_of(files, path, name))
            && files.exists(path)
    }

    pub fn get(&mut self, files: &mut Files, path: &str, name: &str) -> Kept {
        let entry = self.0.entry(key_of(files, path, name));
        let kept = entry.or_insert_with_key(|key| {
            let mut kept = Kept::default();
            kept.read(files, key);
            kept
        });
        kept.clone()
    }

    /// Returns whether a level uses the file, and could be read.
    pub fn reload(&mut self, files: &mut Files, changed: &str) -> bool {
        let mut has_read = false;
        for (key, kept) in self
            .0
            .iter_mut()
            .filter(|(_, kept)| kept.files.contains(changed))
        {
            kept.read(files, key);
            has_read |= kept.failure.is_none();
        }
        has_read
    }
}
