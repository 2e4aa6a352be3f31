//! `info.yml`, which is Phira's own.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Info, push_line};
use crate::chart::model::{Field, PhiraSettings};

/// The keys that hold text. They are read by type, so that `name: Off` and `charter: 007` stay as
/// they are spelt.
#[derive(Default, Deserialize, serde::Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Texts {
    name: Option<String>,
    level: Option<String>,
    charter: Option<String>,
    composer: Option<String>,
    illustrator: Option<String>,
    chart: Option<String>,
    music: Option<String>,
    illustration: Option<String>,
    unlock_video: Option<String>,
    intro: Option<String>,
    tip: Option<String>,
    tags: Option<Vec<String>>,
}

/// The other keys whose values Phira can refuse.
#[derive(Deserialize)]
struct Others {
    format: Option<Format>,
    #[serde(rename = "id")]
    _id: Option<i32>,
    #[serde(rename = "uploader")]
    _uploader: Option<i32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Rpe,
    Pec,
    Pgr,
    Pbc,
}

pub(in crate::chart) fn from_yaml<T: DeserializeOwned + Default>(yaml: &str) -> Result<T, String> {
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let read: Result<Option<T>, _> = serde_saphyr::from_str_with_options(yaml, options);
    read.map(Option::unwrap_or_default)
        .map_err(|error| error.to_string())
}

/// Every key that has a value.
fn values_of(yaml: &str) -> Result<Map<String, Value>, String> {
    let mut values: Map<String, Value> = from_yaml(yaml)?;
    if let Ok(Value::Object(texts)) = serde_json::to_value(from_yaml::<Texts>(yaml)?) {
        values.extend(texts.into_iter().filter(|(_, text)| !text.is_null()));
    }
    values.retain(|_, value| !value.is_null());
    Ok(values)
}

pub fn parse(yaml: &str) -> Result<Info, String> {
    let values = Value::Object(values_of(yaml)?);
    let settings: PhiraSettings =
        serde_path_to_error::deserialize(&values).map_err(|error| error.to_string())?;
    let others: Others =
        serde_path_to_error::deserialize(&values).map_err(|error| error.to_string())?;
    let text = |key: &str| values[key].as_str().map(str::to_owned);
    let fields = Field::ALL.into_iter().filter(|field| *field != Field::Id);
    Ok(Info {
        texts: fields
            .filter_map(|field| Some((field, text(field.key())?)))
            .collect(),
        settings,
        format: others
            .format
            .map(|format| format!("{format:?}").to_lowercase()),
        unlock_video: text("unlockVideo"),
        is_misspelt: !blank_keys(yaml).is_empty(),
    })
}

/// Settings that stand in the file with no value, where Phira needs a number or a switch.
fn blank_keys(yaml: &str) -> Vec<String> {
    let defaults = PhiraSettings::default().values();
    let needs_value = |key: &str| {
        defaults
            .get(key)
            .is_some_and(|value| value.is_number() || value.is_boolean())
    };
    let values: Map<String, Value> = from_yaml(yaml).unwrap_or_default();
    let blanks = values
        .into_iter()
        .filter(|(key, value)| value.is_null() && (needs_value(key) || key == "difficulty"));
    blanks.map(|(key, _)| key).collect()
}

pub(crate) fn drop_blank_keys(yaml: &mut String) {
    for key in blank_keys(yaml) {
        set_line(yaml, &key, None);
    }
}

/// A null removes its key. A file that is not a key to a line, such as one in braces, is written
/// anew.
pub fn update(yaml: &mut String, changes: &Map<String, Value>) -> Result<(), String> {
    if changes.is_empty() {
        return Ok(());
    }
    let mut wanted = values_of(yaml)?;
    for (key, value) in changes {
        let value = Some(value).filter(|value| !value.is_null());
        let old = match value {
            Some(value) => wanted.insert(key.clone(), value.clone()),
            None => wanted.shift_remove(key),
        };
        if old.as_ref() != value {
            set_line(yaml, key, value);
        }
    }
    if values_of(yaml).as_ref() != Ok(&wanted) {
        yaml.clear();
        for (key, value) in &wanted {
            let is_word =
                key.chars().all(|letter| letter.is_ascii_alphanumeric()) && !key.is_empty();
            let key = if is_word {
                key.clone()
            } else {
                as_yaml(&key.as_str().into())
            };
            push_line(yaml, &format!("{key}: {}", as_yaml(value)));
        }
    }
    Ok(())
}

/// JSON is YAML too, once the characters that YAML forbids or takes for line breaks are escaped.
fn as_yaml(value: &Value) -> String {
    let spell = |letter: char| match letter {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", letter as u32)
        }
        _ => letter.to_string(),
    };
    value.to_string().chars().map(spell).collect()
}

/// A top-level `key:`, with the indented lines and list items that continue it, up to the last line
/// ending.
fn lines_of(yaml: &str, key: &str) -> Option<Range<usize>> {
    let mut found: Option<Range<usize>> = None;
    let mut start = 0;
    for line in yaml.split_inclusive('\n') {
        let end = start + line.trim_end_matches(['\r', '\n']).len();
        match &mut found {
            Some(range) if line.starts_with([' ', '\t']) || line.starts_with("- ") => {
                range.end = end;
            }
            Some(_) if line.trim().is_empty() => {}
            Some(_) => break,
            None if line
                .strip_prefix(key)
                .is_some_and(|rest| rest.starts_with(':')) =>
            {
                found = Some(start..end);
            }
            None => {}
        }
        start += line.len();
    }
    found
}

fn set_line(yaml: &mut String, key: &str, value: Option<&Value>) {
    let line = value.map(|value| format!("{key}: {}", as_yaml(value)));
    match (lines_of(yaml, key), line) {
        (Some(range), Some(line)) => yaml.replace_range(range, &line),
        (Some(range), None) => {
            let end = yaml[range.end..]
                .find('\n')
                .map_or(yaml.len(), |newline| range.end + newline + 1);
            yaml.replace_range(range.start..end, "");
        }
        (None, Some(line)) => push_line(yaml, &line),
        (None, None) => {}
    }
}
