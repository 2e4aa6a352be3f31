//! The entries of a `.pez` or `.zip`, with the user's changes to them.
//! [`crate::chart::package`] opens and writes it.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::Chart;
use super::archive::{Archive, Changes};
use crate::document::Problem;
use crate::document::disk::Fingerprint;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum EntryChange {
    AsOpened,
    Removed,
    Put(Arc<Vec<u8>>),
}

/// Entries are named relative to the folder that holds the chart.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub(in crate::chart) archive: Option<Arc<Archive>>,
    pub(in crate::chart) changes: Changes,
    /// The entry that Phira played when the package was opened.
    pub(in crate::chart) first_chart: String,
    /// The entry that the user wants played instead.
    pub(in crate::chart) chosen_chart: Option<String>,
    /// Every chart in the archive.
    pub(in crate::chart) charts: Arc<[ChartEntry]>,
    /// Those that were open earlier, with their edits. They have no package of their own.
    pub(in crate::chart) set_aside: BTreeMap<String, Chart>,
    /// Its first chart had to be converted, so it is not saved over its source.
    pub(in crate::chart) is_import: bool,
}

/// A chart in the archive, which is parsed when it is first needed.
#[derive(Debug)]
pub(in crate::chart) struct ChartEntry {
    pub(in crate::chart) name: String,
    pub(in crate::chart) read: OnceLock<Result<Chart, Problem>>,
}

impl Package {
    pub(crate) fn is_new(&self) -> bool {
        self.archive.is_none()
    }

    pub(crate) fn is_import(&self) -> bool {
        self.is_import
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let kept = self
            .archive
            .iter()
            .flat_map(|archive| archive.names())
            .filter(|name| !self.changes.contains_key(*name));
        let added = self
            .changes
            .iter()
            .filter(|(_, bytes)| bytes.is_some())
            .map(|(name, _)| name.as_str());
        kept.chain(added)
    }

    /// Entries that would land outside the folder that a package is unpacked into. They are never
    /// read.
    pub(crate) fn escaping_names(&self) -> impl Iterator<Item = &str> {
        let names = self
            .archive
            .iter()
            .flat_map(|archive| archive.escaping_names());
        names.filter(|name| !self.changes.contains_key(*name))
    }

    /// Whether names are in a code page that the zip does not state, and that Phira reads as
    /// another.
    pub(crate) fn has_ambiguous_names(&self) -> bool {
        self.archive
            .as_ref()
            .is_some_and(|archive| archive.has_ambiguous_names())
    }

    /// Whether the files are in a top folder that Phira does not look into.
    pub(crate) fn hides_files_from_phira(&self) -> bool {
        self.archive
            .as_ref()
            .is_some_and(|archive| archive.hides_files_from_phira())
    }

    /// The encoding of those names and texts in the package that are not in UTF-8.
    pub fn encoding(&self) -> &'static Encoding {
        self.archive
            .as_ref()
            .map_or(UTF_8, |archive| archive.encoding)
    }

    /// `None` if there is no such entry.
    pub fn read(&self, entry: &str) -> Option<Result<Vec<u8>, Problem>> {
        match self.changes.get(entry) {
            Some(changed) => changed.as_ref().map(|bytes| Ok(bytes.to_vec())),
            None => self.archive.as_ref()?.read(entry),
        }
    }

    /// Differs for different content, and is quicker to get. `None` if there is no such entry.
    pub fn checksum(&self, entry: &str) -> Option<u64> {
        match self.changes.get(entry) {
            Some(changed) => changed.as_ref().map(|bytes| Fingerprint::of(bytes).value()),
            None => self.archive.as_ref()?.checksum(entry).map(u64::from),
        }
    }

    /// Returns the change that it replaces.
    pub(in crate::chart) fn change(&mut self, name: String, change: EntryChange) -> EntryChange {
        let before = match change {
            EntryChange::AsOpened => self.changes.remove(&name),
            EntryChange::Removed => self.changes.insert(name, None),
            EntryChange::Put(bytes) => self.changes.insert(name, Some(bytes)),
        };
        before.map_or(EntryChange::AsOpened, |before| {
            before.map_or(EntryChange::Removed, EntryChange::Put)
        })
    }

    /// Empty for a package that has never been saved.
    pub(crate) fn chart_names(&self) -> impl Iterator<Item = &str> {
        self.charts.iter().map(|entry| entry.name.as_str())
    }

    pub(crate) fn first_chart(&self) -> &str {
        &self.first_chart
    }

    /// The one that Phira will play once the package is saved.
    pub(crate) fn played_chart(&self) -> &str {
        self.chosen_chart.as_deref().unwrap_or(&self.first_chart)
    }

    /// Returns the choice that it replaces.
    pub(in crate::chart) fn choose_chart(&mut self, name: Option<String>) -> Option<String> {
        mem::replace(&mut self.chosen_chart, name)
    }
}
