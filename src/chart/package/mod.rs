//! Opens and writes a `.pez` or `.zip`: one or more charts with their song, pictures and anything
//! else.

mod charts;

use std::sync::Arc;

use self::charts::played_among;
pub use self::charts::played_in_folder;
use super::assets::{self, Assets, entry_name};
use super::convert;
use super::info::InfoFiles;
pub use super::model::archive::is_zip;
use super::model::archive::{self, Archive};
use super::model::{Chart, ChartEntry, Field, Meta, Package};
use super::surroundings::{Placement, update_info};
use crate::document::disk::Fingerprint;
use crate::document::{Bytes, Model, Place, Problem};
use crate::tr;

impl Package {
    pub(super) fn open(bytes: Bytes) -> Result<Chart, Problem> {
        let archive = Arc::new(Archive::open(bytes)?);
        let chart = Self::open_first_chart(archive.clone())?;
        let stated = Chart {
            meta: chart.stated_meta(),
            ..chart.clone()
        };
        let in_chart = assets::named_by(&stated)
            .into_keys()
            .map(entry_name)
            .collect();
        let in_info = chart
            .surroundings
            .found
            .info
            .texts
            .values()
            .map(|name| entry_name(name))
            .collect();
        archive
            .decoded_to_hold(&[in_chart, in_info])
            .map_or(Ok(chart), |archive| Self::open_first_chart(archive.into()))
    }

    fn open_first_chart(archive: Arc<Archive>) -> Result<Chart, Problem> {
        let mut package = Self {
            archive: Some(archive.clone()),
            ..Self::default()
        };
        let info = InfoFiles::read(&Assets::Package(package.clone().into()))?
            .played()
            .unwrap_or_default();
        let named = info.text(Field::Chart).map(entry_name);
        package.charts = ChartEntry::all_in(&archive, named.as_deref()).into();
        let first = played_among(package.chart_names(), named.as_deref());
        let empty = || {
            Problem::error(
                "chart-package-empty",
                Place::WholeFile,
                tr!("chart-package-empty"),
            )
        };
        package.first_chart = first.ok_or_else(empty)?.to_owned();
        let mut chart = charts::read(&archive, &package.first_chart)?;
        package.is_import = chart.import.is_some();
        chart.package = Some(Arc::new(package));
        chart.take_in(chart.look_around(None).into());
        Ok(chart)
    }

    /// A package that has never been saved, holding these files and whichever chart it is written
    /// with.
    pub(super) fn new(
        meta: &Meta,
        files: impl IntoIterator<Item = (String, Arc<Vec<u8>>)>,
    ) -> Self {
        let is_plain = !meta.id.is_empty() && meta.id.bytes().all(|byte| byte.is_ascii_digit());
        Self {
            changes: files
                .into_iter()
                .map(|(name, bytes)| (name, Some(bytes)))
                .collect(),
            first_chart: format!("{}.json", if is_plain { &meta.id } else { "chart" }),
            is_import: true,
            ..Self::default()
        }
    }

    /// A new chart for a song, named by number as RPE does.
    pub(super) fn around_song(song: Arc<Vec<u8>>, extension: &str) -> Result<Chart, Problem> {
        let mut chart = convert::blank()?;
        chart.meta.id = (10_000_000 + Fingerprint::of(&song).value() % 90_000_000).to_string();
        chart.meta.song = format!("{}.{extension}", chart.meta.id);
        let package = Self::new(&chart.meta, [(chart.meta.song.clone(), song)]);
        chart.surroundings.name.clone_from(&package.first_chart);
        chart.package = Some(Arc::new(package));
        chart.import = Some(Arc::default());
        Ok(chart)
    }

    /// The zip, with `open` and the charts that were open before it. If nothing has changed, these
    /// are the bytes that were opened.
    pub(super) fn write(&self, open: &Chart) -> Result<Bytes, Problem> {
        let assets = Assets::of(open, None);
        let mut changes = self.changes.clone();
        let mut info = InfoFiles::read(&assets)?;
        let charts = || self.set_aside.values().chain([open]);
        let played =
            charts().find(|chart| self.is_new() || chart.surroundings.name == self.played_chart());
        let played = &played.map_or(self.played_chart().to_owned(), |chart| {
            self.saved_name(chart)
        });
        for chart in charts() {
            let name = &self.saved_name(chart);
            let is_converted = chart.import.is_some();
            if self.replaces_source(chart) {
                changes.insert(chart.surroundings.name.clone(), None);
            }
            let is_introduced =
                self.is_new() || name == played && (is_converted || *name != self.first_chart);
            update_info(
                &mut info,
                chart,
                &assets,
                Placement {
                    name,
                    played,
                    is_introduced,
                },
            )?;
            let text = chart.write()?;
            if self.is_new()
                || self.replaces_source(chart)
                || is_converted && name == played
                || self.is_edited(chart, &text)?
            {
                changes.insert(name.clone(), Some(Arc::new(text.into_bytes())));
            }
        }
        changes.extend(
            info.changed()
                .map(|(name, bytes)| (name.to_owned(), Some(Arc::new(bytes)))),
        );
        for (name, text) in open.extra_texts() {
            if self.read(&name).and_then(Result::ok).as_deref() != Some(text.as_bytes()) {
                changes.insert(name, Some(Arc::new(text.as_bytes().to_vec())));
            }
        }
        archive::write(
            self.archive.as_deref(),
            &changes,
            charts().any(|chart| chart.is_spelt_for_phira),
        )
    }
}
