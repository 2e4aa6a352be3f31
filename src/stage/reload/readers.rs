//! Which code has read a file that is no script. Top-level code runs again when that file changes;
//! a callback cannot, and so may need a restart.

use std::collections::{BTreeSet, HashMap};

use crate::stage::Runtime;

/// A larger file is read straight from the disk, and not followed.
const MOST_FOLLOWED_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub(super) struct Readers {
    /// For each file, the scripts whose top-level code has read it.
    top_level: HashMap<String, BTreeSet<String>>,
    read_by_callbacks: BTreeSet<String>,
    /// The sounds, models and fonts that could not be loaded.
    missing: BTreeSet<String>,
    /// The game's own changes to these are no edits.
    written: BTreeSet<String>,
}

impl Runtime {
    fn note_read(&self, key: String) {
        let sources = &mut *self.sources.borrow_mut();
        if let Some(script) = sources.loading_now() {
            let readers = sources.readers.top_level.entry(key).or_default();
            readers.insert(script);
        } else {
            self.unapplied.borrow_mut().changed_files.remove(&key);
            sources.readers.read_by_callbacks.insert(key);
        }
    }

    /// A script has asked for a sound, a model or a font.
    pub(in crate::stage) fn note_load(&self, path: &str, is_loaded: bool) {
        let key = self.key(path);
        if is_loaded && self.sources.borrow().loading_now().is_none() {
            self.unapplied.borrow_mut().supplied_files.remove(&key);
        } else if !is_loaded && self.world.borrow().assets.files.is_used(&key) {
            (self.sources.borrow_mut().readers.missing).insert(key.clone());
            self.note_read(key);
        }
    }

    /// A script has been given a text of this language file.
    pub(in crate::stage) fn note_text(&self, language: &str, key: &str, text: Option<&String>) {
        if self.sources.borrow().loading_now().is_some() {
            self.note_read(self.key(language));
        } else if self.is_starting.get() {
            let texts = &mut self.unapplied.borrow_mut().texts_at_start;
            let entry = texts.entry((language.to_owned(), key.to_owned()));
            entry.or_insert_with(|| text.cloned());
        }
    }

    pub(in crate::stage) fn note_written(&self, path: &str) {
        let key = self.key(path);
        self.unapplied.borrow_mut().changed_files.remove(&key);
        self.sources.borrow_mut().readers.written.insert(key);
    }

    /// What `io` is to read in place of the disk, which is the unsaved text if there is one. `None`
    /// for a file that is not followed.
    pub(in crate::stage) fn read_for_io(&self, path: &str) -> Option<Vec<u8>> {
        let key = self.key(path);
        let on_disk = self.world.borrow().assets.files.on_disk(&key);
        let size = on_disk.and_then(|file| Some(file.metadata().ok()?.len()));
        if size > Some(MOST_FOLLOWED_BYTES) || self.sources.borrow().readers.written.contains(&key)
        {
            return None;
        }
        let bytes = self.world.borrow_mut().assets.files.bytes(path).ok();
        let text = self.world.borrow_mut().assets.files.text(path);
        if let Ok(text) = text {
            self.note_version(path, &text);
        }
        self.note_read(key);
        bytes
    }

    /// The scripts that must run again now that this file has changed, and missing ones may have
    /// come.
    pub(super) fn readers_after_change(&self, key: &str) -> BTreeSet<String> {
        let readers = &mut self.sources.borrow_mut().readers;
        let unapplied = &mut *self.unapplied.borrow_mut();
        let assets = &self.world.borrow().assets;
        let supplied = readers
            .missing
            .extract_if(.., |path| assets.is_loaded(path));
        let mut changed: Vec<String> = supplied.collect();
        for path in &changed {
            if readers.read_by_callbacks.remove(path) {
                unapplied.supplied_files.insert(path.clone());
            }
        }
        if !readers.written.contains(key) && !readers.missing.contains(key) {
            if readers.read_by_callbacks.contains(key) {
                unapplied.changed_files.insert(key.to_owned());
            }
            changed.push(key.to_owned());
        }
        let scripts = changed.iter().filter_map(|key| readers.top_level.get(key));
        scripts.flatten().cloned().collect()
    }
}
