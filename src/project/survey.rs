//! Keeps a project's listing in step with the disk, by listing again only the parts that have
//! changed.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::is_document;
use super::listing::{Listing, MOST_FILES, list_parts, part_affected_by};
use crate::document::job::Waker;
use crate::document::project::Project;
use crate::document::watch::FolderWatcher;
use crate::document::{lines_path, side_path};

/// The length and time of a file and of its side files.
type Stamp = [Option<(u64, SystemTime)>; 3];

/// What an update has found. Each list is in order.
#[derive(Debug, Default, PartialEq)]
pub struct Difference {
    pub added: Vec<PathBuf>,
    /// The documents that have changed. Other files are not listed here.
    pub changed: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    /// Whether the settings have changed, or how complete the listing is.
    pub is_of_whole: bool,
}

pub struct Survey {
    project: Project,
    watcher: Option<FolderWatcher>,
    listing: Listing,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// To be listed whatever the watcher says, since what came into a folder before it was watched
    /// sent no event.
    new_folders: BTreeSet<PathBuf>,
}

impl Survey {
    /// Reads nothing until the first update. `waker` is told whenever another is due.
    pub fn new(project: Project, waker: Waker) -> Self {
        Self {
            new_folders: [project.root.clone()].into(),
            project,
            watcher: FolderWatcher::new(waker).ok(),
            listing: Listing::default(),
            stamps: BTreeMap::new(),
        }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    /// If so, another update is due soon.
    pub fn has_new_folders(&self) -> bool {
        !self.new_folders.is_empty()
    }

    pub fn update(&mut self) -> Difference {
        let root = self.project.root.clone();
        let changes = self
            .watcher
            .as_mut()
            .and_then(|watcher| watcher.take_changes().into_paths());
        let project = Project::open(&root).unwrap_or(Project {
            root: root.clone(),
            ..Project::default()
        });
        let has_new_settings = project != self.project;
        self.project = project;

        let mut parts = std::mem::take(&mut self.new_folders);
        match changes {
            Some(paths) if !has_new_settings => {
                parts.extend(paths.iter().map(|path| part_affected_by(path)));
            }
            _ => parts.extend([root.clone()]),
        }
        let mut found = list_parts(&self.project, &parts);
        if !parts.contains(&root) && self.needs_whole(&parts, &found) {
            parts = [root.clone()].into();
            found = list_parts(&self.project, &parts);
        }
        let mut difference = Difference {
            is_of_whole: has_new_settings,
            ..Difference::default()
        };
        if parts.contains(&root) {
            difference.is_of_whole |=
                found.gaps != self.listing.gaps || found.is_cut != self.listing.is_cut;
            self.listing.gaps = found.gaps;
            self.listing.is_cut = found.is_cut;
        }
        self.take_folders(&parts, found.folders);
        self.take_files(&parts, found.files, &mut difference);
        difference
    }

    /// What a listing lacks is known only of the whole, so a change that may bear on that takes a
    /// whole new one.
    fn needs_whole(&self, parts: &BTreeSet<PathBuf>, found: &Listing) -> bool {
        let known =
            within(&self.listing.files, parts).len() + within(&self.listing.folders, parts).len();
        let is_over_limit = self.listing.count() - known + found.count() > MOST_FILES;
        let may_fill_gap =
            !self.listing.is_whole() && (found.count() != known || !found.folders.is_empty());
        is_over_limit || may_fill_gap || !found.is_whole()
    }

    fn take_folders(&mut self, parts: &BTreeSet<PathBuf>, found: BTreeSet<PathBuf>) {
        let known = within(&self.listing.folders, parts);
        if known.is_empty() && found.is_empty() {
            return;
        }
        self.new_folders = found.difference(&known).cloned().collect();
        self.listing
            .folders
            .retain(|folder| !known.contains(folder));
        self.listing.folders.extend(found);
        if let Some(watcher) = &mut self.watcher {
            watcher.watch_only(&self.listing.folders.iter().map(PathBuf::as_path).collect());
        }
    }

    fn take_files(
        &mut self,
        parts: &BTreeSet<PathBuf>,
        found: BTreeSet<PathBuf>,
        difference: &mut Difference,
    ) {
        difference.removed = within(&self.listing.files, parts)
            .difference(&found)
            .cloned()
            .collect();
        for path in &difference.removed {
            self.listing.files.remove(path);
            self.stamps.remove(path);
        }
        for path in found {
            let mut has_changed = false;
            if is_document(&path) {
                let stamp = stamp_of(&path);
                has_changed = self.stamps.insert(path.clone(), stamp) != Some(stamp);
            }
            if self.listing.files.insert(path.clone()) {
                difference.added.push(path);
            } else if has_changed {
                difference.changed.push(path);
            }
        }
    }
}

/// Those of `paths` that are at or below one of `parts`.
fn within(paths: &BTreeSet<PathBuf>, parts: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    let mut last_part: Option<&Path> = None;
    for part in parts {
        // Paths sort by their components, so all that is below a part follows it directly.
        if last_part.is_some_and(|last| part.starts_with(last)) {
            continue;
        }
        let from_part = paths.range::<Path, _>((Bound::Included(part.as_path()), Bound::Unbounded));
        found.extend(from_part.take_while(|path| path.starts_with(part)).cloned());
        last_part = Some(part);
    }
    found
}

fn stamp_of(path: &Path) -> Stamp {
    [path, &side_path(path), &lines_path(path)].map(|file| {
        let metadata = file.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    })
}
