//! `extra.json`, which holds a chart's shader effects and videos. Phira refuses the whole chart
//! over any fault in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::Value;

use super::assets::{Assets, entry_name};
use super::model::{Beat, Tempo};
use crate::document::{Place, Problem, Source, stored};
use crate::tr;

pub const EXTRA_FILE: &str = "extra.json";
pub const BUILT_IN_EFFECTS: [&str; 10] = [
    "chromatic",
    "circleBlur",
    "fisheye",
    "glitch",
    "grayscale",
    "noise",
    "pixel",
    "radialBlur",
    "shockwave",
    "vignette",
];

#[derive(Deserialize)]
pub struct Extra {
    /// It alone times this file.
    #[serde(rename = "bpm", deserialize_with = "tempos")]
    pub tempos: Vec<Tempo>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub videos: Vec<Video>,
    /// The file as Phira needs it, if that is not how it is spelt.
    #[serde(skip)]
    pub respelt: Option<String>,
}

/// A beat whose fraction is not negative.
#[derive(Deserialize)]
struct Time(i32, u32, u32);

#[derive(Deserialize)]
#[expect(
    dead_code,
    reason = "the other fields are read only to find their faults"
)]
pub struct Effect {
    /// The name of a built-in effect, or `/` and a file's name.
    pub shader: String,
    start: Time,
    end: Time,
    #[serde(default)]
    vars: BTreeMap<String, Variable>,
    #[serde(default)]
    global: bool,
}

#[derive(Deserialize)]
#[expect(
    dead_code,
    reason = "the other fields are read only to find their faults"
)]
pub struct Video {
    pub path: String,
    pub attach: Option<Attachment>,
    time: Option<Time>,
    scale: Option<Scale>,
    alpha: Option<Variable>,
    dim: Option<Variable>,
}

#[derive(Deserialize)]
pub struct Attachment {
    pub line: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Scale {
    CropCenter,
    Inside,
    Fit,
}

/// A number, a pair or a colour, or a list of events of one of these.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Variable;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(dead_code, reason = "the fields are read only to find their faults")]
struct VariableEvent<T> {
    start: T,
    end: T,
    start_time: Time,
    end_time: Time,
    easing_type: i32,
    #[serde(default)]
    easing_left: f64,
    #[serde(default)]
    easing_right: f64,
}

impl TryFrom<Value> for Variable {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        fn check<T: DeserializeOwned>(value: &Value) -> Result<(), String> {
            if value[0].is_object() {
                typed::<Vec<VariableEvent<T>>>(value).map(drop)
            } else {
                typed::<T>(value).map(drop)
            }
        }
        let sample = value[0].get("start").unwrap_or(&value);
        match sample.as_array().map(Vec::len) {
            Some(0) => Err(tr!("chart-extra-empty-variable")),
            Some(2) => check::<[f64; 2]>(&value),
            Some(4) => check::<[u8; 4]>(&value),
            _ if value.is_null() => Ok(()),
            _ => check::<f64>(&value),
        }
        .map(|()| Self)
    }
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| error.to_string().trim_start_matches(".: ").to_owned())
}

/// A number, or a list of `{time, bpm}`.
fn tempos<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Tempo>, D::Error> {
    #[derive(Deserialize)]
    struct Entry {
        time: Time,
        bpm: f64,
    }
    let value = Value::deserialize(deserializer)?;
    if let Some(bpm) = value.as_f64() {
        return Ok(vec![Tempo::new(Beat::ZERO, bpm)]);
    }
    let entries: Vec<Entry> = typed(&value).map_err(D::Error::custom)?;
    if entries.is_empty() {
        return Err(D::Error::custom(tr!("chart-no-bpm")));
    }
    let tempo =
        |Entry {
             time: Time(whole, numerator, denominator),
             bpm,
         }| { Tempo::new(Beat([whole, numerator as i32, denominator as i32]), bpm) };
    Ok(entries.into_iter().map(tempo).collect())
}

impl Extra {
    /// `None` if there is no such file.
    pub fn read(assets: &Assets) -> Option<Result<Self, Problem>> {
        let unreadable = |cause: String| {
            Problem::error(
                "chart-extra-unreadable",
                Place::WholeFile,
                tr!("chart-extra-unreadable", cause = cause),
            )
        };
        assets
            .has(EXTRA_FILE)
            .then(|| Self::parse(assets.read(EXTRA_FILE)?).map_err(unreadable))
    }

    fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let source = Source::from_bytes(bytes).map_err(|problem| problem.to_string())?;
        let as_spelt: Value =
            serde_json::from_str(source.without_bom()).map_err(|error| error.to_string())?;
        let mut plain = as_spelt.clone();
        stored::respell_whole_numbers(&mut plain);
        let mut has_backslash = false;
        for (list, key) in [("effects", "shader"), ("videos", "path")] {
            for item in plain
                .get_mut(list)
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten()
            {
                if let Some(Value::String(name)) = item.get_mut(key) {
                    has_backslash |= name.contains('\\');
                    *name = name.replace('\\', "/");
                }
            }
        }
        let mut extra: Self = typed(&plain)?;
        if has_backslash
            || source.len() != source.without_bom().len()
            || typed::<Self>(&as_spelt).is_err()
        {
            extra.respelt = Some(format!("{plain:#}\n"));
        }
        Ok(extra)
    }

    pub fn shader_files(&self) -> impl Iterator<Item = String> {
        self.effects
            .iter()
            .filter_map(|effect| effect.shader.strip_prefix('/'))
            .map(entry_name)
    }

    pub fn video_files(&self) -> impl Iterator<Item = String> {
        self.videos
            .iter()
            .map(|video| entry_name(video.path.trim_start_matches('/')))
    }
}
