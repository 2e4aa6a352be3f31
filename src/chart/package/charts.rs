//! The charts of a package, of which one is open at a time.

use std::mem;
use std::sync::{Arc, OnceLock};

use crate::audio::SONG_EXTENSIONS;
use crate::chart::assets::{Assets, entry_name, stem};
use crate::chart::convert::{self, pec};
use crate::chart::info::InfoFiles;
use crate::chart::model::archive::Archive;
use crate::chart::model::{Chart, ChartEntry, Field, Package};
use crate::chart::surroundings::PICTURE_EXTENSIONS;
use crate::document::disk::has_extension;
use crate::document::{Model, Place, Problem, Source};
use crate::tr;

/// What Phira plays when the info file names no chart that is there.
const DEFAULT_CHART: &str = "chart.json";
/// Every chart format shows what it is well within this.
const TELLING_BYTES: u64 = 64 << 10;

impl ChartEntry {
    /// By their content. The one that the info file names counts whatever it holds, so that its
    /// damage is reported.
    pub(super) fn all_in(archive: &Archive, named: Option<&str>) -> Vec<Self> {
        let beginnings = archive.beginnings(TELLING_BYTES, |name| !is_media(name));
        let charts =
            beginnings.filter(|(name, bytes)| Some(*name) == named || begins_a_chart(bytes));
        charts
            .map(|(name, _)| Self {
                name: name.to_owned(),
                read: OnceLock::new(),
            })
            .collect()
    }
}

fn is_media(name: &str) -> bool {
    has_extension(name, SONG_EXTENSIONS) || has_extension(name, PICTURE_EXTENSIONS)
}

fn begins_a_chart(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(TELLING_BYTES as usize)]);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    pec::is_pec(text)
        || text.starts_with('{')
            && ["\"BPMList\"", "\"judgeLineList\""]
                .iter()
                .any(|key| text.contains(key))
}

/// The one of these charts that Phira plays, given the one that the info file names. Failing all
/// else, the first.
pub(super) fn played_among<'a>(
    charts: impl Iterator<Item = &'a str>,
    named: Option<&str>,
) -> Option<&'a str> {
    let is_guessable = |name: &str| !name.contains('/') && has_extension(name, &["json", "pec"]);
    charts.min_by_key(|name| {
        (
            Some(*name) != named,
            *name != DEFAULT_CHART,
            !is_guessable(name),
        )
    })
}

/// The chart that Phira plays from a folder, if that holds one. Blocks.
pub fn played_in_folder(folder: &Assets) -> Option<String> {
    let info = InfoFiles::read(folder)
        .and_then(|files| files.played())
        .unwrap_or_default();
    if let Some(named) = info.text(Field::Chart).filter(|name| folder.has(name)) {
        return Some(entry_name(named));
    }
    let mut names = folder.root_names().to_vec();
    names.retain(|name| {
        !is_media(name) && folder.read(name).is_ok_and(|bytes| begins_a_chart(&bytes))
    });
    played_among(names.iter().map(String::as_str), None).map(str::to_owned)
}

pub(super) fn read(archive: &Archive, name: &str) -> Result<Chart, Problem> {
    let in_entry = |problem: Problem| {
        Problem::error(
            problem.code,
            Place::WholeFile,
            tr!("chart-in-entry", name = name, cause = problem.to_string()),
        )
    };
    let bytes = archive.read(name).unwrap_or(Ok(Vec::new()))?;
    let mut chart = Source::from_bytes(bytes)
        .and_then(convert::read_any)
        .map_err(in_entry)?;
    chart.surroundings.name = name.to_owned();
    Ok(chart)
}

impl Package {
    /// One of the charts as the archive has it. Only the first call for a chart blocks.
    pub(crate) fn read_chart(&self, name: &str) -> Result<&Chart, Problem> {
        let entry = self.charts.iter().find(|entry| entry.name == name);
        let Some((entry, archive)) = entry.zip(self.archive.as_ref()) else {
            let message = tr!(
                "chart-no-such-chart",
                name = name,
                charts = Vec::from_iter(self.chart_names()).join(", ")
            );
            return Err(Problem::error(
                "chart-no-such-chart",
                Place::WholeFile,
                message,
            ));
        };
        entry
            .read
            .get_or_init(|| read(archive, name))
            .as_ref()
            .map_err(Problem::clone)
    }

    /// Whether `text`, which is what one of the archive's charts has become, says something new.
    pub(super) fn is_edited(&self, chart: &Chart, text: &str) -> Result<bool, Problem> {
        if chart.import.is_none() {
            return Ok(text != chart.file.source());
        }
        Ok(text != self.read_chart(&chart.surroundings.name)?.write()?)
    }

    /// Only an untitled package drops the entry that a chart was converted from. One that is saved
    /// in place keeps it.
    pub(super) fn replaces_source(&self, chart: &Chart) -> bool {
        !self.is_new() && self.is_import && chart.surroundings.name == self.first_chart
    }

    /// A converted chart gets a name that says what it now is, and that no other entry has.
    pub(super) fn saved_name(&self, chart: &Chart) -> String {
        let name = &chart.surroundings.name;
        if self.is_new() {
            return self.first_chart.clone();
        }
        if chart.import.is_none() {
            return name.clone();
        }
        let is_taken = |wanted: &str| {
            self.names().any(|other| other == wanted)
                && !(wanted == name && self.replaces_source(chart))
        };
        let mut wanted = format!("{}.json", stem(name));
        while is_taken(&wanted) {
            wanted = format!("{}-rpe.json", stem(&wanted));
        }
        wanted
    }
}

impl Chart {
    /// Returns the name of the chart that was open. `None` if nothing changes.
    pub(in crate::chart) fn open_other_chart(&mut self, name: &str) -> Option<String> {
        let mut package = Package::clone(
            self.package
                .as_ref()
                .filter(|_| name != self.surroundings.name)?,
        );
        let was_open_before = package.set_aside.contains_key(name);
        let other = package
            .set_aside
            .remove(name)
            .or_else(|| package.read_chart(name).ok().cloned())?;
        let mut previous = mem::replace(self, other);
        let previous_name = previous.surroundings.name.clone();

        self.package = previous.package.take();
        self.media = previous.media.clone();
        self.extra = mem::take(&mut previous.extra);
        self.extra_files = mem::take(&mut previous.extra_files);
        if !was_open_before {
            self.take_in(self.look_around(None).into());
        }
        self.take_settings_from(&mut previous);
        self.other_bookmarks = mem::take(&mut previous.other_bookmarks);
        self.bookmarks = self.other_bookmarks.remove(name).unwrap_or_default();
        self.other_bookmarks
            .insert(previous_name.clone(), mem::take(&mut previous.bookmarks));

        package.set_aside.insert(previous_name.clone(), previous);
        self.package = Some(Arc::new(package));
        Some(previous_name)
    }

    /// Whether the package has other charts, which may need any of its files.
    pub(crate) fn may_share_files(&self) -> bool {
        self.package
            .as_ref()
            .is_some_and(|package| package.charts.len() > 1)
    }
}
