//! The kept stamps. They belong to the user and not to a level, and last from one run to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stamps::Copied;
use crate::document::{disk, stored};
use crate::tr;

const VERSION: u32 = 1;
/// One for each number key.
pub(crate) const STAMP_SLOTS: usize = 9;
/// A stamp of more cells lasts only until Trowel is closed, since writing it would hold up the
/// window.
const MOST_STORED_CELLS: i32 = 128 * 128;

/// Each stamp has a file of its own, so that two windows do not write over each other's.
#[derive(Default)]
pub(crate) struct StampShelf {
    /// `None` until the stamps have been read.
    folder: Option<PathBuf>,
    slots: [Option<Arc<Copied>>; STAMP_SLOTS],
}

impl StampShelf {
    /// Reads the stamps the first time. A file that cannot be read leaves its slot empty.
    pub(crate) fn opened(&mut self, state_folder: &Path) -> &mut Self {
        if self.folder.is_none() {
            self.folder = Some(state_folder.join("level-stamps"));
            self.slots = std::array::from_fn(|slot| {
                let copied: Copied = stored::read(&self.path_of(slot)?, VERSION).ok()?;
                copied.is_sound().then(|| copied.into())
            });
        }
        self
    }

    fn path_of(&self, slot: usize) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.json", slot + 1)))
    }

    pub(crate) fn stamp(&self, slot: usize) -> Option<&Arc<Copied>> {
        self.slots[slot].as_ref()
    }

    /// A slot whose file another window or a newer Trowel has written is not free.
    pub(crate) fn free_slot(&self) -> Option<usize> {
        let has_file = |slot| self.path_of(slot).is_some_and(|path| path.exists());
        (0..STAMP_SLOTS).find(|&slot| self.slots[slot].is_none() && !has_file(slot))
    }

    /// Fills or empties a slot. The error says why the change will not outlast this run.
    pub(crate) fn set(&mut self, slot: usize, stamp: Option<Arc<Copied>>) -> Result<(), String> {
        self.slots[slot] = stamp;
        let Some(path) = self.path_of(slot) else {
            return Ok(());
        };
        let is_small = |stamp: &&Arc<Copied>| {
            let [width, height] = stamp.size();
            width * height <= MOST_STORED_CELLS
        };
        let written = match self.stamp(slot).filter(is_small) {
            Some(stamp) => stored::write(&path, VERSION, stamp),
            None => disk::remove(&path),
        };
        written.map_err(|error| format!("{}: {error}", path.display()))?;
        match self.stamp(slot) {
            Some(stamp) if !is_small(&stamp) => {
                Err(tr!("level-stamp-not-stored", limit = MOST_STORED_CELLS))
            }
            _ => Ok(()),
        }
    }
}
