//! Notices changes on disk. It watches folders, because a watch on a file dies when an editor saves
//! by renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::job::Waker;
use super::locking::lock;

pub struct FolderWatcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watches: BTreeMap<PathBuf, RecursiveMode>,
    /// Shared with the watcher's thread, which drops the news of any other folder.
    wanted: Arc<Mutex<BTreeSet<PathBuf>>>,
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
        let wanted = Arc::<Mutex<BTreeSet<PathBuf>>>::default();
        let folders = wanted.clone();
        let handler = move |mut event: notify::Result<Event>| {
            if let Ok(event) = &mut event
                && !event.need_rescan()
            {
                let folders = lock(&folders);
                event.paths.retain(|path| concerns(&folders, path));
                if event.paths.is_empty() {
                    return;
                }
            }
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
            watches: BTreeMap::new(),
            wanted,
        })
    }

    /// Watches exactly these folders from now on. One that cannot be watched is tried again at the
    /// next call.
    pub(crate) fn watch_only(&mut self, wanted: &BTreeSet<&Path>) {
        let mut known = lock(&self.wanted);
        if !known.iter().eq(wanted.iter().copied()) {
            *known = wanted.iter().map(|&folder| folder.to_owned()).collect();
        }
        drop(known);
        let watches = watches_for(wanted, cfg!(windows));
        let is_unwanted =
            |folder: &PathBuf, mode: &mut _| watches.get(folder.as_path()) != Some(mode);
        for (folder, _) in self.watches.extract_if(.., is_unwanted) {
            // It fails only if the folder is gone, and its watch with it.
            let _ = self.watcher.unwatch(&folder);
        }
        for (folder, mode) in watches {
            if !self.watches.contains_key(folder) && self.watcher.watch(folder, mode).is_ok() {
                self.watches.insert(folder.to_owned(), mode);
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
        self.watches
            .retain(|folder, _| !changes.paths.contains(folder));
        changes
    }
}

/// On Windows a watch keeps its folder open, and no folder above an open one can be renamed. So
/// there only the topmost folders are watched, each with all that is below it.
fn watches_for<'a>(
    wanted: &BTreeSet<&'a Path>,
    only_topmost: bool,
) -> BTreeMap<&'a Path, RecursiveMode> {
    let mut watches: BTreeMap<&Path, RecursiveMode> = BTreeMap::new();
    for &folder in wanted {
        // Paths sort by their parts, so what is below a folder comes straight after it.
        match watches.last_entry() {
            Some(mut above) if only_topmost && folder.starts_with(above.key()) => {
                above.insert(RecursiveMode::Recursive);
            }
            Some(_) | None => drop(watches.insert(folder, RecursiveMode::NonRecursive)),
        }
    }
    watches
}

/// Whether the path is an entry of one of the folders, or is one of them, or is above one.
fn concerns(folders: &BTreeSet<PathBuf>, path: &Path) -> bool {
    let next = folders.range(path.to_owned()..).next();
    next.is_some_and(|folder| folder.starts_with(path))
        || path.parent().is_some_and(|folder| folders.contains(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_folder_below_a_watched_one_is_held_open_on_windows() {
        let wanted = ["/game", "/game/art/hero", "/game-old", "/game/art"].map(Path::new);
        let watches = Vec::from_iter(watches_for(&wanted.into(), true));
        let expected = [
            (wanted[0], RecursiveMode::Recursive),
            (wanted[2], RecursiveMode::NonRecursive),
        ];
        assert_eq!(watches, expected);
    }

    #[test]
    fn news_of_folders_that_nobody_wants_is_dropped() {
        let folders = ["/game", "/game/art/hero"].map(PathBuf::from).into();
        for (path, is_kept) in [
            ("/game/a.lua", true),
            ("/game/art/hero/a.png", true),
            ("/game/art/hero", true),
            ("/game/art/a.png", false),
            ("/game/.git/index", false),
        ] {
            assert_eq!(concerns(&folders, Path::new(path)), is_kept, "{path}");
        }
    }
}
