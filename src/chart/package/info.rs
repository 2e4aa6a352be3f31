//! `info.txt` and `info.yml`, which tell a player what is in a package.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::archive::text_of;
use super::{Package, in_entry};
use crate::chart::model::{Chart, Meta};
use crate::document::{Place, Problem};

pub const TEXT_FILE: &str = "info.txt";
pub const YAML_FILE: &str = "info.yml";
/// Without it Phira plays every speed event as linear.
const EASED_SPEED_KEY: &str = "useRpe170Speed";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Info {
    pub chart: String,
    pub music: String,
    pub illustration: String,
    name: String,
    level: String,
    composer: String,
    charter: String,
    illustrator: String,
    /// In seconds.
    pub offset: f64,
    #[serde(rename = "useRpe170Speed")]
    pub plays_eased_speed: bool,
}

/// Each value that the info files share with `META`: its key in `info.txt`, its key in `info.yml`, and the value.
fn shared_fields<'a>(meta: &'a Meta, chart_entry: &'a str) -> [(&'static str, &'static str, &'a str); 9] {
    [
        ("Name", "name", &meta.name),
        ("Path", "", &meta.id),
        ("Song", "music", &meta.song),
        ("Picture", "illustration", &meta.background),
        ("Chart", "chart", chart_entry),
        ("Level", "level", &meta.level),
        ("Composer", "composer", &meta.composer),
        ("Charter", "charter", &meta.charter),
        ("", "illustrator", &meta.illustrator),
    ]
}

impl Info {
    /// From `info.yml` or else `info.txt`, as Phira looks for them.
    pub fn of(read: impl Fn(&str) -> Option<Result<Vec<u8>, Problem>>) -> Result<Self, Problem> {
        if let Some(yaml) = read(YAML_FILE) {
            return Self::from_yaml(&text_of(&yaml?));
        }
        let text = read(TEXT_FILE).transpose()?.map(|bytes| text_of(&bytes)).unwrap_or_default();
        let value = |key: &str| {
            let value =
                text.trim_start_matches('\u{feff}').lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
            value.unwrap_or_default().trim().to_owned()
        };
        Ok(Self {
            chart: value("Chart"),
            music: value("Song"),
            illustration: value("Picture"),
            name: value("Name"),
            level: value("Level"),
            composer: value("Composer"),
            charter: value("Charter"),
            ..Self::default()
        })
    }

    fn from_yaml(yaml: &str) -> Result<Self, Problem> {
        // Through JSON's types, so that `level: 13` and `name: null` are read rather than refused.
        let mut fields = yaml_fields(yaml)?;
        fields.retain(|_, value| !value.is_null());
        for (_, value) in fields
            .iter_mut()
            .filter(|(key, value)| !["offset", EASED_SPEED_KEY].contains(&key.as_str()) && !value.is_string())
        {
            *value = value.to_string().into();
        }
        serde_json::from_value(fields.into()).map_err(unreadable_yaml)
    }

    pub fn fill(&self, meta: &mut Meta) {
        let Self { music, illustration, name, level, composer, charter, illustrator, .. } = self.clone();
        *meta =
            Meta { song: music, background: illustration, name, level, composer, charter, illustrator, ..meta.clone() };
    }
}

/// The info files that must be written anew for `chart`. Only the lines of changed fields are touched.
pub(super) fn files_for(
    chart: &Chart,
    package: &Package,
    is_new_chart: bool,
) -> Result<Vec<(&'static str, Vec<u8>)>, Problem> {
    let existing = |name| package.read(name).transpose().map(|bytes| bytes.map(|bytes| text_of(&bytes)));
    let (mut text, mut yaml) = (existing(TEXT_FILE)?, existing(YAML_FILE)?);
    let as_opened = (text.clone(), yaml.clone());
    let is_text_new = is_new_chart && text.is_none() && (yaml.is_none() || package.is_new());
    if is_text_new {
        text = Some("#\n".to_owned());
    }
    let before = shared_fields(&package.opened_meta, if is_new_chart { "" } else { &package.chart_entry });
    for ((text_key, yaml_key, now), (.., before)) in
        shared_fields(&chart.meta, &package.chart_entry).into_iter().zip(before)
    {
        if let Some(text) = text.as_mut().filter(|_| !text_key.is_empty() && (is_text_new || now != before)) {
            // A line break in a name would start a key of its own.
            set_line(text, text_key, &now.replace(['\r', '\n'], " "));
        }
        if let Some(yaml) = yaml.as_mut().filter(|_| !yaml_key.is_empty() && now != before) {
            set_yaml(yaml, yaml_key, now.into());
        }
    }
    if package.is_new() && yaml.is_none() && chart.has_eased_speed() {
        yaml = Some(yaml_with_eased_speed(chart, package));
    }
    yaml.as_deref().map(Info::from_yaml).transpose()?;
    let files = [(TEXT_FILE, text, as_opened.0), (YAML_FILE, yaml, as_opened.1)];
    Ok(files
        .into_iter()
        .filter(|(_, now, before)| now != before)
        .filter_map(|(name, now, _)| Some((name, now?.into_bytes())))
        .collect())
}

/// The package's `info.yml`, or a new one, with Phira told to play eased speed.
pub fn yaml_with_eased_speed(chart: &Chart, package: &Package) -> String {
    let existing = package.read(YAML_FILE).and_then(Result::ok).map(|bytes| text_of(&bytes));
    let mut yaml = existing.unwrap_or_else(|| {
        let fields = shared_fields(&chart.meta, &package.chart_entry)
            .into_iter()
            .filter(|(_, key, value)| !key.is_empty() && !value.is_empty());
        let line = |(_, key, value): (_, &str, &str)| {
            let entry = package.entry_for(value).filter(|_| ["music", "illustration"].contains(&key));
            format!("{key}: {}\n", as_yaml(&entry.unwrap_or(value).into()))
        };
        fields.map(line).collect()
    });
    set_yaml(&mut yaml, EASED_SPEED_KEY, true.into());
    yaml
}

/// JSON is YAML too, once the characters that YAML forbids or takes for line breaks are escaped.
fn as_yaml(value: &Value) -> String {
    let spell = |own: char| match own {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", own as u32)
        }
        _ => own.to_string(),
    };
    format!("{value:#}").chars().map(spell).collect()
}

fn unreadable_yaml(cause: impl ToString) -> Problem {
    in_entry(YAML_FILE, Problem::error("chart-info-unreadable", Place::WholeFile, cause.to_string()))
}

fn yaml_fields(yaml: &str) -> Result<Map<String, Value>, Problem> {
    let document: Value = serde_saphyr::from_str(yaml).map_err(unreadable_yaml)?;
    Ok(document.as_object().cloned().unwrap_or_default())
}

/// A file that is not a key to a line, such as one in braces, is written anew with the same values.
fn set_yaml(yaml: &mut String, key: &str, value: Value) {
    let mut wanted = yaml_fields(yaml).unwrap_or_default();
    set_line(yaml, key, &as_yaml(&value));
    wanted.insert(key.to_owned(), value);
    if yaml_fields(yaml).as_ref() != Ok(&wanted) {
        *yaml = as_yaml(&wanted.into()) + "\n";
    }
}

/// Replaces the value of a top-level `key:`, with any indented lines that continue it, or adds the line.
fn set_line(text: &mut String, key: &str, value: &str) {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut start, mut found) = (0, None::<std::ops::Range<usize>>);
    for line in text.split_inclusive('\n') {
        let (content, end) = (line.trim_start_matches('\u{feff}'), start + line.trim_end_matches(['\r', '\n']).len());
        match &mut found {
            Some(range) if line.starts_with([' ', '\t']) => range.end = end,
            Some(_) if line.trim().is_empty() => {}
            Some(_) => break,
            None if content.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')) => {
                found = Some(start + line.len() - content.len()..end);
            }
            None => {}
        }
        start += line.len();
    }
    match found {
        Some(range) => text.replace_range(range, &format!("{key}: {value}")),
        None => {
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
            text.push_str(&format!("{gap}{key}: {value}{newline}"));
        }
    }
}
