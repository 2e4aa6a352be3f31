//! A `.pez` or `.zip`: a chart with its song, pictures and anything else, all kept in memory.

mod archive;
pub mod info;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::archive::Archive;
use self::info::Info;
use super::model::{Chart, Meta};
use super::{convert, file};
pub use crate::audio::{SONG_EXTENSIONS, song_extension};
use crate::document::disk::Fingerprint;
use crate::document::{Place, Problem, Source};
use crate::tr;

pub const EXTRA_FILE: &str = "extra.json";

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum EntryChange {
    AsOpened,
    Removed,
    Put(Arc<Vec<u8>>),
}

/// Entries are named relative to the folder that holds the chart.
#[derive(Clone, Debug)]
pub struct Package {
    archive: Option<Arc<Archive>>,
    /// Entries added since; `None` removes one of the archive's.
    changes: BTreeMap<String, Option<Arc<Vec<u8>>>>,
    chart_entry: String,
    info: Info,
    /// As opened. The info files can differ from `META`, and follow only the fields that the user then changes.
    opened_meta: Meta,
    /// The chart's entry as opened, unless it had to be converted.
    opened_text: Option<Source>,
}

impl Package {
    pub(super) fn open(bytes: Arc<Vec<u8>>) -> Result<Chart, Problem> {
        let archive = Archive::open(bytes)?;
        let info = Info::of(|name| archive.read(name))?;
        let (name, source) = find_chart(&archive, &info)?;
        let mut chart = file::read(source.clone()).map_err(|problem| in_entry(&name, problem))?;
        let mut package = Self {
            changes: BTreeMap::new(),
            chart_entry: name.clone(),
            opened_meta: chart.meta.clone(),
            opened_text: chart.import.is_none().then_some(source),
            info,
            archive: None,
        };
        if chart.import.is_some() {
            // The older formats have no metadata of their own.
            package.info.fill(&mut chart.meta);
            if chart.meta.song.is_empty() {
                let is_song = |name: &&str| SONG_EXTENSIONS.iter().any(|extension| has_extension(name, extension));
                chart.meta.song = archive.names().find(is_song).unwrap_or_default().to_owned();
            }
            package.changes.insert(name.clone(), None);
            package.chart_entry = format!("{}.json", name.rsplit_once('.').map_or(&*name, |(stem, _)| stem));
        }
        package.archive = Some(Arc::new(archive));
        chart.package = Some(Arc::new(package));
        Ok(chart)
    }

    /// A package that has never been saved, holding these files and whichever chart it is written with.
    pub(super) fn new(meta: &Meta, files: impl IntoIterator<Item = (String, Arc<Vec<u8>>)>) -> Self {
        let changes: BTreeMap<_, _> = files.into_iter().map(|(name, bytes)| (name, Some(bytes))).collect();
        let is_plain = !meta.id.is_empty() && meta.id.bytes().all(|byte| byte.is_ascii_digit());
        let chart_entry = format!("{}.json", if is_plain { &meta.id } else { "chart" });
        Self {
            archive: None,
            changes,
            chart_entry,
            info: Info::default(),
            opened_meta: meta.clone(),
            opened_text: None,
        }
    }

    /// A new chart for a song, named by number as RPE does.
    pub(super) fn around_song(song: Arc<Vec<u8>>, extension: &str) -> Result<Chart, Problem> {
        let mut chart = convert::blank()?;
        chart.meta.id = (10_000_000 + Fingerprint::of(&song).value() % 90_000_000).to_string();
        chart.meta.song = format!("{}.{extension}", chart.meta.id);
        chart.package = Some(Arc::new(Self::new(&chart.meta, [(chart.meta.song.clone(), song)])));
        chart.import = Some(Arc::default());
        Ok(chart)
    }

    pub fn is_new(&self) -> bool {
        self.archive.is_none()
    }

    /// Every entry but the chart.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let kept =
            self.archive.iter().flat_map(|archive| archive.names()).filter(|name| !self.changes.contains_key(*name));
        let added = self.changes.iter().filter(|(_, bytes)| bytes.is_some()).map(|(name, _)| name.as_str());
        kept.chain(added).filter(|name| *name != self.chart_entry)
    }

    /// Entries that would land outside the folder that a package is unpacked into. They are never read.
    pub fn escaping_names(&self) -> impl Iterator<Item = &str> {
        let names = self.archive.iter().flat_map(|archive| archive.escaping_names());
        names.filter(|name| !self.changes.contains_key(*name))
    }

    /// The entry that the chart means by `name`. Players take the song and picture from the info file, so a `META`
    /// that names others may be out of date.
    pub fn entry_for(&self, name: &str) -> Option<&str> {
        let named = |name: &str| self.names().find(|entry| *entry == name.trim_start_matches("./"));
        let stand_ins =
            [(&self.opened_meta.song, &self.info.music), (&self.opened_meta.background, &self.info.illustration)];
        named(&name.replace('\\', "/")).or_else(|| named(stand_ins.iter().find(|(own, _)| *own == name)?.1))
    }

    /// `None` if there is no such entry.
    pub fn read(&self, entry: &str) -> Option<Result<Vec<u8>, Problem>> {
        match self.changes.get(entry) {
            Some(changed) => changed.as_ref().map(|bytes| Ok(bytes.to_vec())),
            None => self.archive.as_ref()?.read(entry),
        }
    }

    /// What `info.yml` adds to the chart's own offset.
    pub fn offset_seconds(&self) -> f64 {
        self.info.offset
    }

    /// Returns the change that it replaces.
    pub(super) fn change(&mut self, name: String, change: EntryChange) -> EntryChange {
        let before = match change {
            EntryChange::AsOpened => self.changes.remove(&name),
            EntryChange::Removed => self.changes.insert(name, None),
            EntryChange::Put(bytes) => self.changes.insert(name, Some(bytes)),
        };
        before.map_or(EntryChange::AsOpened, |before| before.map_or(EntryChange::Removed, EntryChange::Put))
    }

    /// The zip, with `text` as its chart. If nothing has changed, these are the bytes that were opened.
    pub(super) fn write(&self, chart: &Chart, text: String) -> Result<Vec<u8>, Problem> {
        let mut changes = self.changes.clone();
        let was_converted = self.opened_text.is_none();
        for (name, bytes) in info::files_for(chart, self, was_converted)? {
            changes.insert(name.to_owned(), Some(Arc::new(bytes)));
        }
        if self.opened_text.as_deref() != Some(text.as_str()) {
            changes.insert(self.chart_entry.clone(), Some(Arc::new(text.into_bytes())));
        }
        archive::write(self.archive.as_deref(), &changes)
    }
}

fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

fn in_entry(name: &str, problem: Problem) -> Problem {
    Problem::error(problem.code, Place::WholeFile, tr!("chart-in-entry", name = name, cause = problem.to_string()))
}

/// The entry that the info file names or, failing that, the first that holds a chart.
fn find_chart(archive: &Archive, info: &Info) -> Result<(String, Source), Problem> {
    let text_of = |name: &str| {
        Some(archive.read(name)?.and_then(|bytes| Source::from_bytes(bytes).map_err(|problem| in_entry(name, problem))))
    };
    if let Some(source) = text_of(&info.chart) {
        return Ok((info.chart.clone(), source?));
    }
    let holds_chart =
        |source: &Source| source.contains("\"judgeLineList\"") || convert::pec::is_pec(source.without_bom());
    let mut candidates = archive.names().filter(|name| has_extension(name, "json") || has_extension(name, "pec"));
    let found = candidates.find_map(|name| Some((name.to_owned(), text_of(name)?.ok().filter(holds_chart)?)));
    found.ok_or_else(|| Problem::error("chart-package-empty", Place::WholeFile, tr!("chart-package-empty")))
}
