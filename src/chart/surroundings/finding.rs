//! Which song, picture, credits and settings Phira gives a chart.

use std::sync::Arc;

use crate::audio::SONG_EXTENSIONS;
use crate::chart::assets::{self, Assets, Role, entry_name};
use crate::chart::extra;
use crate::chart::info::InfoFiles;
use crate::chart::model::{Chart, EXTRA_FILE, Field, Found, Info, InfoKind, Meta, PhiraSettings};
use crate::document::Problem;
use crate::document::disk::has_extension;

pub const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "webp"];

/// With all of these, `META` overrides the info file's credits, even with blanks.
const COMPLETE_META: [Field; 5] = [
    Field::Name,
    Field::Level,
    Field::Charter,
    Field::Song,
    Field::Background,
];

/// The name that Phira looks for when the info file gives none.
pub(super) fn default_name(field: Field) -> &'static str {
    if field == Field::Song {
        "song.mp3"
    } else {
        "background.png"
    }
}

struct Search<'a> {
    chart: &'a Chart,
    assets: &'a Assets,
    meta: Meta,
    is_meta_complete: bool,
    /// The files that lie directly in the folder or package.
    root: Arc<[String]>,
    /// The info file that Phira reads, whichever chart it is about.
    played: Info,
    found: Found,
}

impl Found {
    pub(super) fn around(chart: &Chart, assets: &Assets, chart_name: String) -> Self {
        let files = InfoFiles::read(assets);
        let played = files
            .as_ref()
            .map_err(Problem::clone)
            .and_then(InfoFiles::played);
        let info_problem = played.as_ref().err().cloned();
        let files = files.unwrap_or_default();
        let mut played = played.unwrap_or_default();

        let named_chart = played
            .text(Field::Chart)
            .map(entry_name)
            .filter(|name| assets.has(name));
        if named_chart.is_none()
            && files.leading() == Some(InfoKind::Table)
            && let Some(own_row) = files.naming(&chart_name)
        {
            // The last row, which is all that Phira reads, is about no chart that is here.
            played = Info {
                is_misspelt: true,
                ..own_row
            };
        }
        let first_in_package = chart
            .package
            .as_ref()
            .map(|package| package.first_chart().to_owned());
        let played_instead = first_in_package
            .or(named_chart)
            .filter(|name| *name != chart_name);
        let info = match played_instead {
            Some(_) => files.naming(&chart_name).unwrap_or_default(),
            None => played.clone(),
        };
        let found = Self {
            chart_name,
            info_file: files.leading(),
            info_problem,
            info,
            settings: played.settings.clone(),
            played_instead,
            extra_files: extra::files_around(chart, assets),
            ..Self::default()
        };
        let mut search = Search {
            chart,
            assets,
            meta: chart.stated_meta(),
            is_meta_complete: COMPLETE_META
                .iter()
                .all(|field| chart.surroundings.stated_fields.contains(field)),
            root: assets.root_names(),
            played,
            found,
        };
        search.find_all();
        search.found
    }
}

impl Search<'_> {
    fn find_all(&mut self) {
        let song = self.find_file(Field::Song, SONG_EXTENSIONS);
        let played_song = self.played.text(Field::Song).map(entry_name);
        let has_other_song = song
            .as_deref()
            .map(entry_name)
            .zip(played_song)
            .is_some_and(|(a, b)| a != b);
        if self.chart.package.is_none() && self.found.played_instead.is_some() && has_other_song {
            self.found.is_unrelated = true;
            self.found.settings = PhiraSettings::default();
            self.played = Info::default();
        }
        // A folder without the song is just where the chart happens to lie, and its pictures are
        // not the chart's.
        let may_guess = song.is_some() || self.chart.package.is_some();
        self.find_file(
            Field::Background,
            if may_guess { PICTURE_EXTENSIONS } else { &[] },
        );
        for field in Field::CREDITS {
            let is_stated =
                self.is_meta_complete && self.chart.surroundings.stated_fields.contains(&field);
            if let Some(text) = self.found.info.text(field).filter(|_| !is_stated) {
                self.stand_in(field, text.to_owned());
            }
        }
    }

    fn stand_in(&mut self, field: Field, text: String) {
        if text != self.meta.text(field) {
            self.found.stand_ins.insert(field, text);
        }
    }

    /// Phira takes the info file's, then `META`'s, then any with a fitting extension.
    fn find_file(&mut self, field: Field, extensions: &[&str]) -> Option<String> {
        let in_info = self.found.info.text(field);
        let in_meta = Some(self.meta.text(field)).filter(|name| !name.is_empty());
        // In a folder of several charts, a `song.mp3` may well be another's.
        let by_default =
            Some(default_name(field)).filter(|_| in_info.is_none() && !self.has_other_charts());
        let candidates = [in_info, by_default, in_meta, self.played.text(field)];
        let named = candidates
            .into_iter()
            .flatten()
            .find(|name| self.assets.has(name))
            .map(str::to_owned);
        let missing = in_meta.or(in_info).map(str::to_owned);
        // To Phira, a blank name in `META` is a file that exists.
        let is_left_blank = self.is_meta_complete && in_meta.is_none();
        let guessed = if named.is_some() || is_left_blank {
            None
        } else {
            self.guess(extensions)
        };
        if guessed.is_some() {
            self.found.guessed.insert(field, missing.clone());
        }
        let file = named.or(guessed);
        self.stand_in(field, file.clone().or(missing).unwrap_or_default());
        file
    }

    fn has_other_charts(&self) -> bool {
        let is_chart =
            |name: &&String| has_extension(name, &["json", "pec"]) && *name != EXTRA_FILE;
        self.root
            .iter()
            .filter(is_chart)
            .any(|name| *name != self.found.chart_name)
    }

    /// Of several, Phira takes whichever its device lists first.
    fn guess(&self, extensions: &[&str]) -> Option<String> {
        let fitting: Vec<&String> = self
            .root
            .iter()
            .filter(|name| has_extension(name, extensions))
            .collect();
        if fitting.len() < 2 {
            return fitting.first().map(|name| name.to_string());
        }
        let named = assets::named_by(self.chart);
        let is_used_by_a_line = |name: &str| {
            named
                .get(name)
                .is_some_and(|usage| matches!(usage.role, Role::Texture | Role::HitSound))
        };
        let unused: Vec<&String> = fitting
            .into_iter()
            .filter(|name| !is_used_by_a_line(name))
            .collect();
        let namesake = unused
            .iter()
            .find(|name| assets::stem(name) == assets::stem(&self.found.chart_name));
        // A folder may hold anything of the user's, and what is taken here is packed on export.
        let first = unused
            .first()
            .filter(|_| unused.len() == 1 || self.chart.package.is_some());
        namesake.or(first).map(|name| name.to_string())
    }
}
