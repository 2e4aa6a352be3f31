//! What is known of a pack, kept up to date in the background, and which level is selected.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::entry::{Content, Entry, read_all};
use super::ratings::Ratings;
use crate::document::job::{Job, Waker};
use crate::document::{Problem, file_order};
use crate::level::model::Level;
use crate::level::playback::rating::Rating;

pub struct Catalogue {
    folder: PathBuf,
    entries: Vec<Entry>,
    /// Why the folder could not be listed.
    failure: Option<String>,
    reading: Option<Job<io::Result<Vec<Entry>>>>,
    is_stale: bool,
    ratings: Ratings,
    selected: usize,
    /// A file to select once it has been read.
    awaited: Option<PathBuf>,
}

fn contents(entries: &[Entry]) -> Vec<&Content> {
    let readable = entries.iter().map(|entry| entry.content.as_ref());
    readable.flatten().collect()
}

impl Catalogue {
    pub fn new(folder: PathBuf, state_folder: &Path) -> Self {
        Self {
            ratings: Ratings::of(&folder, state_folder),
            folder,
            entries: Vec::new(),
            failure: None,
            reading: None,
            is_stale: true,
            selected: 0,
            awaited: None,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        let entries = self.entries.iter();
        entries.map(|entry| entry.path.clone()).collect()
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// `None` while it is being worked out. The error says why there will be none.
    pub fn rating<'a>(&'a self, entry: &'a Entry) -> Option<Result<&'a Rating, &'a Problem>> {
        match &entry.content {
            Ok(content) => self.ratings.get(content.key).map(Result::as_ref),
            Err(problem) => Some(Err(problem)),
        }
    }

    /// `None` only in an empty pack.
    pub fn selected(&self) -> Option<usize> {
        (self.selected < self.entries.len()).then_some(self.selected)
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.entries.len().saturating_sub(1));
    }

    /// Reads the folder again, and then selects this file.
    pub(crate) fn select_when_read(&mut self, path: PathBuf) {
        self.awaited = Some(path);
        self.reading = None;
        self.is_stale = true;
    }

    /// A file or an open tab of the folder has changed.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.is_stale || self.reading.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_reading() || self.ratings.is_working()
    }

    /// Shows a rename at once, with the selection still on its level. The folder itself may move.
    pub(crate) fn follow_move(&mut self, from: &Path, to: &Path) {
        // Renumbering moves every level in turn, so a move must not go through all the others.
        let is_moved = |entry: &Entry| entry.path.as_os_str() == from.as_os_str();
        let mut selected = self.selected_path();
        if let Some(index) = self.entries.iter().position(is_moved) {
            let mut entry = self.entries.remove(index);
            if index == self.selected {
                selected = Some(to.to_owned());
            }
            entry.path = to.to_owned();
            let is_before = |other: &Entry| file_order::compare(&other.path, to).is_lt();
            let place = self.entries.partition_point(is_before);
            self.entries.insert(place, entry);
        } else if self.folder.starts_with(from) {
            let paths = self.entries.iter_mut().map(|entry| &mut entry.path);
            for path in paths.chain([&mut self.folder]).chain(&mut selected) {
                if let Ok(below) = path.strip_prefix(from) {
                    *path = to.iter().chain(below).collect();
                }
            }
        }
        self.select_path(selected);
        self.reading = None;
        self.is_stale = true;
    }

    fn selected_path(&self) -> Option<PathBuf> {
        Some(self.entries.get(self.selected)?.path.clone())
    }

    /// If the file has gone, the level that took its place is selected.
    fn select_path(&mut self, path: Option<PathBuf>) {
        let is_wanted = |entry: &Entry| Some(&entry.path) == path.as_ref();
        let index = self.entries.iter().position(is_wanted);
        self.select(index.unwrap_or(self.selected));
    }

    /// Once a frame while the pack is in view. `drafts` gives the levels that have unsaved edits.
    pub fn update(&mut self, waker: &Waker, drafts: impl FnOnce() -> HashMap<PathBuf, Level>) {
        if let Some(read) = Job::take_finished(&mut self.reading) {
            let read = read.map_err(|crash| crash.message);
            let read = read.and_then(|read| read.map_err(|error| error.to_string()));
            let selected = self.awaited.take().or_else(|| self.selected_path());
            self.failure = read.as_ref().err().cloned();
            self.entries = read.unwrap_or_default();
            self.select_path(selected);
            self.ratings.keep_to(&contents(&self.entries));
        }
        if self.reading.is_none() && std::mem::take(&mut self.is_stale) {
            let (folder, drafts) = (self.folder.clone(), drafts());
            self.reading = Some(Job::spawn(waker, move |cancellation| {
                read_all(&folder, drafts, cancellation)
            }));
        }
        if self.ratings.poll() {
            self.ratings.work_on(&contents(&self.entries), waker);
        }
    }
}
