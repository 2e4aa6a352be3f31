//! `info.yml`, `info.txt` and `info.csv`, which tell a player what a chart's folder or package
//! holds.

mod table;
mod text;
mod yaml;

use std::collections::BTreeMap;

use encoding_rs::UTF_8;
use serde_json::{Map, Value};

pub(super) use self::yaml::from_yaml;
use super::assets::Assets;
use super::model::{Field, Info, InfoKind, PhiraSettings};
use crate::document::encoding::Decoded;
use crate::document::{Place, Problem};
use crate::tr;

const ASPECT_RATIO_KEY: &str = "aspectRatio";
const BACKGROUND_DIM_KEY: &str = "backgroundDim";
pub const FORMAT_KEY: &str = "format";

/// What `info.txt` and `info.csv` call a key of `info.yml`. The first name is the one that is
/// written.
fn plain_names(key: &str) -> &'static [&'static str] {
    match key {
        "name" => &["Name"],
        "path" => &["Path"],
        "music" => &["Song", "Music"],
        "illustration" => &["Picture", "Image"],
        "chart" => &["Chart"],
        "level" => &["Level"],
        "composer" => &["Composer", "Artist", "Musician"],
        "charter" => &["Charter", "Designer"],
        "illustrator" => &["Illustrator"],
        ASPECT_RATIO_KEY => &["AspectRatio"],
        BACKGROUND_DIM_KEY => &["BackgroundDim"],
        _ => &[],
    }
}

/// The key of `info.yml` that a name in the other two files stands for, in any letter case and
/// spacing.
fn key_named(name: &str) -> Option<&'static str> {
    let name = name.replace([' ', '_', '-'], "");
    let mut keys = Field::ALL
        .map(Field::key)
        .into_iter()
        .chain([ASPECT_RATIO_KEY, BACKGROUND_DIM_KEY]);
    keys.find(|key| {
        plain_names(key)
            .iter()
            .any(|known| known.eq_ignore_ascii_case(name.trim()))
    })
}

impl Info {
    /// Takes in one line of `info.txt` or one cell of `info.csv`.
    fn set_plain(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some(key) = key_named(name) else {
            return Ok(());
        };
        let field = Field::ALL.into_iter().find(|field| field.key() == key);
        let has_stray_space = value != value.trim() && field.is_none_or(Field::is_file);
        self.is_misspelt |= has_stray_space || !plain_names(key).contains(&name.trim());
        let value = value.trim();
        if let Some(field) = field {
            self.texts.insert(field, value.to_owned());
            return Ok(());
        }
        let number = value.parse().ok().filter(|number: &f64| number.is_finite());
        let number =
            number.ok_or_else(|| tr!("chart-info-not-number", key = name.trim(), value = value))?;
        if key == ASPECT_RATIO_KEY {
            self.settings.aspect_ratio = number;
        } else {
            self.settings.background_dim = number;
        }
        Ok(())
    }
}

/// What to write into the info files.
#[derive(Default)]
pub struct Update {
    pub texts: BTreeMap<Field, String>,
    /// By the keys of `info.yml`. A null removes its key.
    pub settings: Map<String, Value>,
}

/// Which chart an [`Update`] is about.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// The chart's file name, as the info files have it now.
    pub name: &'a str,
    /// It is, or is to become, the one that Phira plays. Any other is updated only where it is
    /// named.
    pub is_played: bool,
    /// The info files now give Phira a different chart, which keeps its row in a table.
    pub displaces_another: bool,
}

/// One change to `info.txt` or `info.csv`.
struct PlainChange {
    key: &'static str,
    value: String,
    /// Whether a file that lacks the key gains it.
    is_added: bool,
}

/// The info files of one folder or package, as they were read and as they are now.
#[derive(Default)]
pub struct InfoFiles {
    read: BTreeMap<InfoKind, Decoded>,
    files: BTreeMap<InfoKind, Decoded>,
}

impl InfoFiles {
    pub fn read(assets: &Assets) -> Result<Self, Problem> {
        let mut files = BTreeMap::new();
        for kind in InfoKind::ALL
            .into_iter()
            .filter(|kind| assets.has(kind.file_name()))
        {
            files.insert(kind, assets.read_text(kind.file_name())?);
        }
        Ok(Self {
            read: files.clone(),
            files,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn has(&self, kind: InfoKind) -> bool {
        self.files.contains_key(&kind)
    }

    /// The one that Phira reads.
    pub(crate) fn leading(&self) -> Option<InfoKind> {
        self.files.keys().next().copied()
    }

    /// What Phira reads.
    pub fn played(&self) -> Result<Info, Problem> {
        self.leading()
            .map_or(Ok(Info::default()), |kind| self.parse(kind, None))
    }

    /// What any of the files says of a chart that it names. A table can name several.
    pub(crate) fn naming(&self, chart: &str) -> Option<Info> {
        self.files
            .keys()
            .find_map(|kind| self.naming_in(*kind, chart))
    }

    fn naming_in(&self, kind: InfoKind, chart: &str) -> Option<Info> {
        self.parse(kind, Some(chart))
            .ok()
            .filter(|info| info.text(Field::Chart) == Some(chart))
    }

    fn parse(&self, kind: InfoKind, chart: Option<&str>) -> Result<Info, Problem> {
        let text = &self.files[&kind].text;
        let info = match kind {
            InfoKind::Yaml => yaml::parse(text),
            InfoKind::Text => text::parse(text),
            InfoKind::Table => table::parse(text, chart),
        };
        info.map_err(|cause| unreadable(kind, cause))
    }

    /// An `info.txt` as RPE writes it. It would hide an `info.csv`, so there must be none.
    pub(crate) fn add_text_file(&mut self, texts: &BTreeMap<Field, String>) {
        let mut text = "#\n".to_owned();
        for (field, value) in texts {
            if !value.is_empty() || !(field.is_file() || *field == Field::Illustrator) {
                text::set(
                    &mut text,
                    &PlainChange {
                        key: field.key(),
                        value: one_line(value),
                        is_added: true,
                    },
                );
            }
        }
        self.files.insert(InfoKind::Text, Decoded::utf8(text));
    }

    /// An `info.yml` hides the other two, so it starts with all that they told Phira.
    pub(crate) fn add_yaml_file(&mut self, played_chart: &str) -> Result<(), Problem> {
        let mut info = self.played()?;
        info.texts.insert(Field::Chart, played_chart.to_owned());
        info.settings.difficulty = info
            .text(Field::Level)
            .and_then(PhiraSettings::difficulty_in);
        let mut values = yaml_texts(&info.texts);
        values.extend(info.settings.changes_from(&PhiraSettings::default()));
        let mut yaml = String::new();
        yaml::update(&mut yaml, &values).map_err(|cause| unreadable(InfoKind::Yaml, cause))?;
        self.files.insert(InfoKind::Yaml, Decoded::utf8(yaml));
        Ok(())
    }

    /// Touches only the lines whose values change.
    pub fn update(&mut self, target: Target, update: &Update) -> Result<(), Problem> {
        let no_texts = BTreeMap::new();
        for kind in InfoKind::ALL {
            let is_about_target =
                self.has(kind) && (target.is_played || self.naming_in(kind, target.name).is_some());
            let texts = if is_about_target {
                &update.texts
            } else {
                &no_texts
            };
            let Some(file) = self.files.get_mut(&kind) else {
                continue;
            };
            match kind {
                InfoKind::Yaml => {
                    let mut values = yaml_texts(texts);
                    values.extend(update.settings.clone());
                    let outcome = yaml::update(&mut file.text, &values);
                    // The texts are in `META` too, so a broken file need not stop them being saved.
                    if !update.settings.is_empty() {
                        outcome.map_err(|cause| unreadable(kind, cause))?;
                    }
                }
                InfoKind::Text => {
                    for change in plain_changes(texts, &update.settings) {
                        text::set(&mut file.text, &change);
                    }
                }
                InfoKind::Table => table::update(
                    &mut file.text,
                    target,
                    &plain_changes(texts, &update.settings),
                ),
            }
        }
        Ok(())
    }

    /// Makes Phira read what Trowel reads.
    pub fn respell(&mut self, played_chart: &str) -> Result<(), Problem> {
        if let Some(file) = self.files.get_mut(&InfoKind::Yaml) {
            yaml::drop_blank_keys(&mut file.text);
        } else if self.played().is_ok_and(|info| info.is_misspelt) {
            self.add_yaml_file(played_chart)?;
        }
        // Phira guesses each file's encoding from that file alone, which goes wrong on a short one.
        for file in self
            .files
            .values_mut()
            .filter(|file| file.encoding != UTF_8)
        {
            *file = Decoded::utf8(std::mem::take(&mut file.text));
        }
        Ok(())
    }

    /// The name and the new bytes of each file that differs from how it was read.
    pub fn changed(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        let changed = self
            .files
            .iter()
            .filter(|(kind, file)| self.read.get(kind) != Some(file));
        changed.map(|(kind, file)| (kind.file_name(), file.to_bytes()))
    }
}

fn unreadable(kind: InfoKind, cause: String) -> Problem {
    let message = tr!(
        "chart-info-unreadable",
        name = kind.file_name(),
        cause = cause
    );
    Problem::error("chart-info-unreadable", Place::WholeFile, message)
}

/// A line break in a name would start a key of its own.
fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

fn yaml_texts(texts: &BTreeMap<Field, String>) -> Map<String, Value> {
    // The `id` of `info.yml` is Phira's number for an uploaded chart, and not RPE's.
    let shared = texts.iter().filter(|(field, _)| **field != Field::Id);
    let value = |text: &str| {
        if text.is_empty() {
            Value::Null
        } else {
            text.into()
        }
    };
    shared
        .map(|(field, text)| (field.key().to_owned(), value(text)))
        .collect()
}

fn plain_changes(
    texts: &BTreeMap<Field, String>,
    settings: &Map<String, Value>,
) -> Vec<PlainChange> {
    let texts = texts.iter().map(|(field, text)| PlainChange {
        key: field.key(),
        value: one_line(text),
        is_added: !text.is_empty() && *field != Field::Id,
    });
    let numbers = [ASPECT_RATIO_KEY, BACKGROUND_DIM_KEY]
        .into_iter()
        .filter_map(|key| {
            Some(PlainChange {
                key,
                value: settings.get(key)?.to_string(),
                is_added: false,
            })
        });
    texts.chain(numbers).collect()
}

/// Adds a line to the end of a text, with the line ending that the text has.
fn push_line(text: &mut String, line: &str) {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str(newline);
    }
    text.extend([line, newline]);
}
