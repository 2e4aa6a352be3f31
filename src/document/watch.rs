//! Notices changes on disk. It watches folders, because a watch on a file dies when an editor saves
//! by renaming.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::job::Waker;

pub struct FolderWatcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub struct Changes {
    paths: BTreeSet<PathBuf>,
    /// The system lost events, so anything may have changed.
    is_incomplete: bool,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.is_incomplete
    }

    /// `None` if the system has lost events.
    pub(crate) fn into_paths(self) -> Option<BTreeSet<PathBuf>> {
        Some(self.paths).filter(|_| !self.is_incomplete)
    }

    pub(crate) fn touch_file(&self, file: &Path) -> bool {
        self.is_incomplete || self.paths.iter().any(|changed| file.starts_with(changed))
    }

    /// Where `file` would now be if it, or a folder above it, had been renamed to one of the other
    /// paths.
    pub(crate) fn other_names_for(&self, file: &Path) -> impl Iterator<Item = PathBuf> {
        let below = self
            .paths
            .iter()
            .rev()
            .find_map(|changed| file.strip_prefix(changed).ok());
        self.paths
            .iter()
            .map(move |other| other.iter().chain(below.into_iter().flatten()).collect())
    }

    pub(crate) fn touch_entries_of(&self, folder: &Path) -> bool {
        self.is_incomplete
            || self
                .paths
                .iter()
                .any(|changed| changed.parent() == Some(folder))
    }
}

impl FolderWatcher {
    pub fn new(waker: Waker) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let handler = move |event| {
            if sender.send(event).is_ok() {
                waker.wake();
            }
        };
        // Without the mask, reading a file would count as a change to it.
        let watcher = RecommendedWatcher::new(
            handler,
            Config::default().with_event_kinds(EventKindMask::CORE),
        )?;
        Ok(Self {
            watcher,
            events,
            folders: BTreeSet::new(),
        })
    }

    /// Watches exactly these folders from now on. One that cannot be watched is tried again at the
    /// next call.
    pub(crate) fn watch_only(&mut self, wanted: &BTreeSet<&Path>) {
        for folder in self
            .folders
            .extract_if(.., |folder| !wanted.contains(folder.as_path()))
        {
            // It fails only if the folder is gone, and its watch with it.
            let _ = self.watcher.unwatch(&folder);
        }
        for &folder in wanted {
            if !self.folders.contains(folder)
                && self
                    .watcher
                    .watch(folder, RecursiveMode::NonRecursive)
                    .is_ok()
            {
                self.folders.insert(folder.to_owned());
            }
        }
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        let mut changes = Changes::default();
        for event in self.events.try_iter() {
            match event {
                Ok(event) if !event.need_rescan() => changes.paths.extend(event.paths),
                _ => changes.is_incomplete = true,
            }
        }
        // A folder that was removed or replaced needs a new watch.
        self.folders
            .retain(|folder| !changes.paths.contains(folder));
        changes
    }
}
