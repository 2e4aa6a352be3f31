//! A chart as a document: what ties its model to its files, its checks and its exports.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::assets::Assets;
use super::edit::Edit;
use super::model::{Bookmark, Chart, Package};
use super::{PEZ, RPE, check, convert, extra, file, surroundings};
use crate::audio;
use crate::document::stored::{self, ReadError};
use crate::document::{Bytes, Companion, Export, Format, Model, Problem, Source};

const SIDE_FILE_VERSION: u32 = 2;
/// Still written for as long as only the chart that opens first has bookmarks.
const ONE_CHART_SIDE_FILE_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SideFile {
    /// Those of the chart that opens first.
    bookmarks: Vec<Bookmark>,
    /// By entry, for a package of several charts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    charts: BTreeMap<String, Vec<Bookmark>>,
}

impl Chart {
    /// The same as [`Model::write`] gives, of which little is in memory.
    pub(super) fn shared_text(&self) -> Result<Bytes, Problem> {
        if self.is_spelt_for_phira {
            Ok(self.write()?.into_bytes().into())
        } else {
            Ok(self.file.write_shared(self))
        }
    }
}

impl Model for Chart {
    type Edit = Edit;

    fn parse(source: Source) -> Result<Self, Problem> {
        convert::read_any(source)
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        edit.apply(self)
    }

    fn completed(&self, edit: Edit) -> Edit {
        extra::completed(self, edit)
    }

    fn write(&self) -> Result<String, Problem> {
        let text = self.file.write(self);
        Ok(if self.is_spelt_for_phira {
            file::phira::mended(&text)
        } else {
            text
        })
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        check::problems(&self.located(path), path)
    }

    fn parse_binary(bytes: Bytes) -> Result<Self, Problem> {
        match audio::song_extension(&bytes) {
            Some(extension) => Package::around_song(bytes.to_vec().into(), extension),
            None => Package::open(bytes),
        }
    }

    fn write_for_scripts(&self) -> Result<String, Problem> {
        let mut chart = self.clone();
        chart.state_what_plays();
        chart.write()
    }

    fn write_bytes(&self) -> Result<Vec<u8>, Problem> {
        self.write_shared().map(Bytes::into_vec)
    }

    fn write_shared(&self) -> Result<Bytes, Problem> {
        match &self.package {
            Some(package) => package.write(self),
            None => self.shared_text(),
        }
    }

    fn imported_as(&self) -> Option<&'static Format> {
        match &self.package {
            Some(package) => package.is_import().then_some(&PEZ),
            None => self.import.as_ref().map(|_| &RPE),
        }
    }

    fn locate(&mut self, path: &Path) {
        // An import takes in its folder by an edit.
        if self.import.is_none() || self.surroundings.source.is_some() {
            *self = self.located(Some(path));
        }
    }

    /// What a chart that was just made from the file `source` takes from that file's name and
    /// folder.
    fn import_step(&self, source: &Path) -> Option<Edit> {
        let mut meta = self.meta.clone();
        if self.is_new_from_song() {
            meta.name = source.file_stem()?.to_string_lossy().into_owned();
            let seconds = self
                .media
                .song_seconds(&Assets::of(self, None), &meta.song)
                .ok();
            meta.duration_seconds = seconds.map(|seconds| (seconds * 1000.0).round() / 1000.0);
            return Some(Edit::Meta(meta.into()));
        }
        if self.package.is_some() || self.import.is_none() {
            return None;
        }
        let found = self.look_around(Some(source));
        for (field, text) in &found.stand_ins {
            meta.set_text(*field, text.clone());
        }
        // A journal is JSON, which cannot hold other paths.
        let source = std::path::absolute(source)
            .ok()
            .filter(|source| source.to_str().is_some());
        let has_found_any = meta != self.meta || found.settings != self.phira;
        has_found_any.then(|| Edit::Batch(vec![Edit::Source(source), Edit::Meta(meta.into())]))
    }

    fn companions(
        &self,
        source: Option<&Path>,
        destination: &Path,
    ) -> Result<Vec<Companion>, Problem> {
        surroundings::companions(self, source, destination)
    }

    fn export(&self, target: &Format, path: Option<&Path>) -> Option<Result<Export, Vec<Problem>>> {
        super::export::export(self, target, path)
    }

    fn read_side(&mut self, bytes: &[u8]) -> Option<Result<(), ReadError>> {
        Some(stored::parse(bytes, SIDE_FILE_VERSION).map(
            |SideFile {
                 bookmarks,
                 mut charts,
             }| {
                self.bookmarks = charts.remove(&self.surroundings.name).unwrap_or(bookmarks);
                self.other_bookmarks = charts;
                for bookmarks in self
                    .other_bookmarks
                    .values_mut()
                    .chain([&mut self.bookmarks])
                {
                    bookmarks.sort_by_key(|bookmark| bookmark.beat);
                }
            },
        ))
    }

    fn write_side(&self) -> Option<Vec<u8>> {
        let mut charts = self.other_bookmarks.clone();
        charts.insert(self.surroundings.name.clone(), self.bookmarks.clone());
        let played = self
            .package
            .as_ref()
            .map_or(self.surroundings.name.as_str(), |package| {
                package.played_chart()
            });
        let bookmarks = charts.remove(played).unwrap_or_default();
        charts.retain(|_, bookmarks| !bookmarks.is_empty());
        let version = if charts.is_empty() {
            ONE_CHART_SIDE_FILE_VERSION
        } else {
            SIDE_FILE_VERSION
        };
        if bookmarks.is_empty() && charts.is_empty() {
            return None;
        }
        stored::to_bytes(version, &SideFile { bookmarks, charts }).ok()
    }
}
