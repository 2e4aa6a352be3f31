//! What a chart's info file tells Phira beyond the names and credits in `META`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The defaults are Phira's, and the serialised names are the keys of `info.yml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PhiraSettings {
    /// Phira takes it from the digits that end the level's name, where there are any.
    pub difficulty: Option<f64>,
    /// The part of the song that Phira's menu plays.
    #[serde(rename = "previewStart")]
    pub preview_start_seconds: f64,
    #[serde(rename = "previewEnd")]
    pub preview_end_seconds: Option<f64>,
    /// Width over height: the widest that the play area gets, or with `forces_aspect_ratio` its
    /// only shape.
    pub aspect_ratio: f64,
    #[serde(rename = "forceAspectRatio")]
    pub forces_aspect_ratio: bool,
    /// The opacity of the black that covers the background, from 0 to 1.
    pub background_dim: f64,
    /// How far a plain line reaches each way, in half widths of the screen.
    pub line_length: f64,
    /// Added to the chart's own offset.
    #[serde(rename = "offset")]
    pub offset_seconds: f64,
    /// Whether a cover line hides a hold by its tail rather than by its head.
    #[serde(rename = "holdPartialCover")]
    pub covers_holds_by_tail: bool,
    /// Whether a note's size scales its height as well as its width.
    #[serde(rename = "noteUniformScale")]
    pub scales_notes_uniformly: bool,
    /// Whether speed events follow their easings. Unset, Phira plays them as linear, and an export
    /// sets it.
    #[serde(rename = "useRpe170Speed")]
    pub eases_speed: Option<bool>,
    /// Whether parts of the HUD that hang on a line scale as in RPE. Unset, Phira's import turns it
    /// on.
    #[serde(rename = "useAttachUiFix")]
    pub fixes_attached_ui: Option<bool>,
    pub tags: Vec<String>,
    pub intro: String,
    /// Shown while the chart loads, in place of one of Phira's own.
    pub tip: Option<String>,
}

impl Default for PhiraSettings {
    fn default() -> Self {
        Self {
            difficulty: None,
            preview_start_seconds: 0.0,
            preview_end_seconds: None,
            aspect_ratio: 16.0 / 9.0,
            forces_aspect_ratio: false,
            background_dim: 0.6,
            line_length: 6.0,
            offset_seconds: 0.0,
            covers_holds_by_tail: false,
            scales_notes_uniformly: false,
            eases_speed: None,
            fixes_attached_ui: None,
            tags: Vec::new(),
            intro: String::new(),
            tip: None,
        }
    }
}

impl PhiraSettings {
    pub(crate) const DEFAULT_DIFFICULTY: f64 = 10.0;

    /// The difficulty that Phira takes from a level's name, such as 13 from "IN Lv.13".
    pub(crate) fn difficulty_in(level: &str) -> Option<f64> {
        let digits = &level[level
            .trim_end_matches(|letter: char| letter.is_ascii_digit())
            .len()..];
        digits.parse::<u32>().ok().map(f64::from)
    }

    /// Every setting, under its key in `info.yml`.
    pub fn values(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(values)) => values,
            _ => Map::new(),
        }
    }

    /// Those of [`Self::values`] that differ from `earlier`.
    pub(crate) fn changes_from(&self, earlier: &Self) -> Map<String, Value> {
        let earlier = earlier.values();
        self.values()
            .into_iter()
            .filter(|(key, value)| earlier.get(key) != Some(value))
            .collect()
    }
}
