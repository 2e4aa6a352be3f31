//! Keeps `extra.json` and the shaders in step with the files in a chart's folder or package.
//!
//! A file that another program changes is followed, unless that would lose an edit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::write;
use crate::chart::assets::Assets;
use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::model::{Chart, EXTRA_FILE, Extra};
use crate::document::disk::Fingerprint;
use crate::document::locking::lock;
use crate::document::{Companion, Problem, Source};

/// `extra.json` and every shader that it or the chart names, where they are there. Blocks.
pub(crate) fn files_around(
    chart: &Chart,
    assets: &Assets,
) -> BTreeMap<String, Result<Source, Problem>> {
    let read = |name: String| {
        let text = || assets.read(&name).and_then(Source::from_bytes);
        assets.has(&name).then(text).map(|text| (name, text))
    };
    let mut files = BTreeMap::from_iter(read(EXTRA_FILE.to_owned()));
    let text = files.get(EXTRA_FILE).and_then(|text| text.as_deref().ok());
    let there = Extra::read(text, chart);
    let effects = there.effects.iter().chain(&chart.extra.effects);
    let shaders: BTreeSet<String> = effects
        .filter_map(|effect| effect.shader_file())
        .chain(chart.extra_files.shaders.keys().cloned())
        .collect();
    files.extend(shaders.into_iter().filter_map(read));
    files
}

/// The files that a save of a loose chart must write into its folder. `chart` must be located
/// there.
pub fn companions(chart: &Chart) -> Vec<Companion> {
    let files = &chart.extra_files;
    let mut companions = Vec::new();
    for (name, text) in chart.extra_texts() {
        let seen = files.seen.get(&name);
        if seen == Some(&text) {
            continue;
        }
        let mut written = lock(&files.written);
        written.insert(name.clone(), Fingerprint::of(text.as_bytes()));
        companions.push(Companion {
            // A file that this chart has never had is somebody else's.
            is_update: seen.is_some(),
            bytes: text.as_bytes().to_vec(),
            name,
        });
    }
    companions
}

impl Chart {
    /// `extra.json` as it would be saved. `None` for a chart that needs none.
    pub fn extra_text(&self) -> Option<String> {
        // A file that was saved and whose effects were then undone must be emptied.
        let is_needed = self.extra.source.is_some()
            || !self.extra.effects.is_empty()
            || self.extra_files.seen.contains_key(EXTRA_FILE);
        is_needed.then(|| write::text(self))
    }

    /// That, and the shaders which were made or edited here, by file name.
    pub(in crate::chart) fn extra_texts(&self) -> BTreeMap<String, Source> {
        let mut texts = self.extra_files.shaders.clone();
        texts.extend(
            self.extra_text()
                .map(|text| (EXTRA_FILE.to_owned(), text.into())),
        );
        texts
    }

    /// Why `extra.json` cannot be read, and so cannot be edited.
    pub(crate) fn extra_fault(&self) -> Option<String> {
        let unread = self.surroundings.found.extra_files.get(EXTRA_FILE);
        let unread = unread.and_then(|text| text.as_ref().err());
        unread
            .map(Problem::to_string)
            .or_else(|| self.extra.fault.clone())
    }

    /// Follows the files that were last found around the chart.
    pub(in crate::chart) fn take_in_extra_files(&mut self) {
        let found = self.surroundings.found.clone();
        let names = found.extra_files.keys().chain(self.extra_files.seen.keys());
        let changed: BTreeSet<String> = names
            .filter(|name| found.extra_file(name) != self.extra_files.seen.get(*name))
            .cloned()
            .collect();
        for name in changed {
            let there = found.extra_file(&name);
            if there.is_some_and(|there| self.is_own_text(&name, there))
                || self.follow_file(&name, there)
            {
                self.extra_files.note_seen(&name, there);
            }
        }
    }

    fn is_own_text(&self, name: &str, text: &Source) -> bool {
        let written = lock(&self.extra_files.written);
        written.get(name) == Some(&Fingerprint::of(text.as_bytes()))
            || self.extra_texts().get(name) == Some(text)
    }

    /// Returns whether the chart could take another program's version of the file.
    fn follow_file(&mut self, name: &str, there: Option<&Source>) -> bool {
        if name != EXTRA_FILE {
            let files = &mut self.extra_files;
            let edited = files.shaders.get(name);
            let is_saved = edited.is_none() || edited == files.seen.get(name);
            if is_saved {
                files.shaders.remove(name);
            }
            return is_saved;
        }
        if !self.extra_files.is_edited {
            self.extra = Arc::new(Extra::read(there.map(|text| &**text), self));
        }
        !self.extra_files.is_edited
    }

    /// The files that another program has changed and the chart has not followed.
    pub(in crate::chart) fn extra_files_changed_outside(&self) -> Vec<OutsideChange> {
        let (found, seen) = (&self.surroundings.found, &self.extra_files.seen);
        let names = self.extra_files.shaders.keys().map(String::as_str);
        let change = |name: &str| {
            let text = found.extra_file(name).map(|text| text.to_string());
            OutsideChange {
                name: name.to_owned(),
                loses_edits: self.extra_texts().get(name) != seen.get(name),
                edit: Edit::Extra(match name {
                    EXTRA_FILE => ExtraEdit::Load(text),
                    _ => ExtraEdit::Shader {
                        file: name.to_owned(),
                        text,
                    },
                }),
            }
        };
        names
            .chain([EXTRA_FILE])
            .filter(|name| found.extra_file(name) != seen.get(*name))
            .map(change)
            .collect()
    }
}

pub(in crate::chart) struct OutsideChange {
    pub name: String,
    /// Takes the other program's version.
    pub edit: Edit,
    /// The chart has edits to that file which were never saved.
    pub loses_edits: bool,
}
