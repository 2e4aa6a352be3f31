//! The kept stamps. They belong to the user and not to a level, and last from one run to the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::stamps::Copied;
use crate::document::job::{Job, Waker};
use crate::document::{disk, stored};

const VERSION: u32 = 1;
/// One for each number key.
pub(crate) const STAMP_SLOTS: usize = 9;
/// A stamp of more cells is written and read in the background, so as not to hold up the window.
const MOST_SMALL_CELLS: i32 = 128 * 128;

fn is_large(stamp: &Copied) -> bool {
    let [width, height] = stamp.size();
    width * height > MOST_SMALL_CELLS
}

/// It does not go through [`stored`], which takes a line and a tree's node for each cell.
#[derive(Serialize, Deserialize)]
struct LargeStamp {
    version: u32,
    stamp: Arc<Copied>,
}

/// The files of one slot, of which it has one at most.
struct SlotFiles {
    small: PathBuf,
    large: PathBuf,
}

impl SlotFiles {
    fn read_small(&self) -> Option<Arc<Copied>> {
        let stamp: Copied = stored::read(&self.small, VERSION).ok()?;
        stamp.is_sound().then(|| stamp.into())
    }

    fn read_large(&self) -> Option<Arc<Copied>> {
        let bytes = fs::read(&self.large).ok()?;
        let LargeStamp { version, stamp } = serde_json::from_slice(&bytes).ok()?;
        (version <= VERSION && stamp.is_sound()).then_some(stamp)
    }

    fn write(&self, stamp: Option<Arc<Copied>>) -> Result<(), String> {
        let at = |path: &Path, outcome: io::Result<()>| {
            outcome.map_err(|error| format!("{}: {error}", path.display()))
        };
        let remove = |path: &Path| at(path, disk::remove(path));
        match stamp {
            Some(stamp) if is_large(&stamp) => {
                at(&self.large, self.write_large(stamp)).and_then(|()| remove(&self.small))
            }
            Some(stamp) => at(&self.small, stored::write(&self.small, VERSION, &stamp))
                .and_then(|()| remove(&self.large)),
            None => remove(&self.large).and_then(|()| remove(&self.small)),
        }
    }

    fn write_large(&self, stamp: Arc<Copied>) -> io::Result<()> {
        let version = VERSION;
        let bytes = serde_json::to_vec(&LargeStamp { version, stamp })?;
        self.large.parent().map(fs::create_dir_all).transpose()?;
        disk::replace(&self.large, &bytes)
    }
}

#[derive(Default)]
struct Slot {
    stamp: Option<Arc<Copied>>,
    reading: Option<Job<Option<Arc<Copied>>>>,
    writing: Option<Job<Result<(), String>>>,
}

impl Drop for Slot {
    /// Quitting waits until the stamp is stored.
    fn drop(&mut self) {
        let _ = self.writing.take().map(Job::wait);
    }
}

/// Each stamp has a file of its own, so that two windows do not write over each other's.
#[derive(Default)]
pub(crate) struct StampShelf {
    /// `None` until the stamps have been read.
    home: Option<(PathBuf, Waker)>,
    slots: [Slot; STAMP_SLOTS],
}

impl StampShelf {
    /// Reads the stamps the first time. A file that cannot be read leaves its slot empty.
    pub(crate) fn opened(&mut self, state_folder: &Path, waker: &Waker) -> &mut Self {
        if self.home.is_none() {
            self.home = Some((state_folder.join("level-stamps"), waker.clone()));
            for slot in 0..STAMP_SLOTS {
                self.read(slot);
            }
        }
        for slot in &mut self.slots {
            if let Some(Ok(stamp)) = Job::take_finished(&mut slot.reading) {
                slot.stamp = stamp;
            }
        }
        self
    }

    fn read(&mut self, slot: usize) {
        let Some((files, waker)) = self.files_of(slot) else {
            return;
        };
        let slot = &mut self.slots[slot];
        slot.stamp = files.read_small();
        if slot.stamp.is_none() && files.large.exists() {
            slot.reading = Some(Job::spawn(&waker, move |_| files.read_large()));
        }
    }

    fn files_of(&self, slot: usize) -> Option<(SlotFiles, Waker)> {
        let (folder, waker) = self.home.as_ref()?;
        let [small, large] =
            ["", "-large"].map(|kind| folder.join(format!("{}{kind}.json", slot + 1)));
        Some((SlotFiles { small, large }, waker.clone()))
    }

    pub(crate) fn stamp(&self, slot: usize) -> Option<&Arc<Copied>> {
        self.slots[slot].stamp.as_ref()
    }

    /// A slot whose file another window or a newer Trowel has written is not free.
    pub(crate) fn free_slot(&self) -> Option<usize> {
        let has_file = |slot| {
            let files = self.files_of(slot);
            files.is_some_and(|(files, _)| files.small.exists() || files.large.exists())
        };
        (0..STAMP_SLOTS).find(|&slot| self.stamp(slot).is_none() && !has_file(slot))
    }

    /// Fills or empties a slot. The error says why the change will not outlast this run.
    pub(crate) fn set(&mut self, slot: usize, stamp: Option<Arc<Copied>>) -> Result<(), String> {
        let files = self.files_of(slot);
        let slot = &mut self.slots[slot];
        slot.stamp.clone_from(&stamp);
        slot.reading = None;
        let Some((files, waker)) = files else {
            return Ok(());
        };
        let earlier = slot.writing.take();
        if earlier.is_none() && !stamp.as_deref().is_some_and(is_large) {
            return files.write(stamp);
        }
        slot.writing = Some(Job::spawn(&waker, move |_| {
            // Whatever became of the earlier stamp, this one takes its place.
            let _ = earlier.map(Job::wait);
            files.write(stamp)
        }));
        Ok(())
    }

    /// Why a stamp that was being written in the background will not outlast this run.
    pub(crate) fn take_failure(&mut self) -> Option<String> {
        let mut slots = self.slots.iter_mut();
        slots.find_map(|slot| match Job::take_finished(&mut slot.writing)? {
            Ok(written) => written.err(),
            Err(crash) => Some(crash.message),
        })
    }
}
