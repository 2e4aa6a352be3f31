//! A resource pack's `info.yml`.

use serde::{Deserialize, Deserializer};

use crate::chart::info::from_yaml;
use crate::tr;

const MOST_EFFECT_FRAMES: u64 = 10_240;
/// Each effect that still shows is worked out again for every frame.
const LONGEST_EFFECT_SECONDS: f64 = 10.0;
const GREATEST_EFFECT_SCALE: f64 = 100.0;

/// The keys that must be there. Phira refuses a pack that lacks one.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PackInfo {
    #[serde(deserialize_with = "text_or_blank")]
    pub name: String,
    #[serde(deserialize_with = "text_or_blank")]
    pub author: String,
    /// The columns and rows of frames in `hit_fx.png`.
    #[serde(rename = "hitFx")]
    pub effect_grid: [u32; 2],
    /// How many rows of pixels the tail has at the top of `hold.png`, and the head at its bottom.
    #[serde(rename = "holdAtlas")]
    pub hold_caps: [u32; 2],
    /// The same for `hold_mh.png`.
    #[serde(rename = "holdAtlasMH")]
    pub multi_hit_hold_caps: [u32; 2],
}

/// YAML reads a key with nothing after it as null, which is no reason to refuse a pack.
fn text_or_blank<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// The keys that have defaults.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct PackStyle {
    #[serde(rename = "hitFxDuration")]
    pub effect_seconds: f64,
    #[serde(rename = "hitFxScale")]
    pub effect_scale: f64,
    /// An effect is turned as its note was.
    #[serde(rename = "hitFxRotate")]
    pub turns_effects: bool,
    #[serde(rename = "hitFxTinted")]
    pub tints_effects: bool,
    #[serde(rename = "hideParticles")]
    pub hides_particles: bool,
    /// A hold's head stays once it is hit.
    #[serde(rename = "holdKeepHead")]
    pub keeps_hold_head: bool,
    /// A hold's body is tiled, and not stretched.
    #[serde(rename = "holdRepeat")]
    pub repeats_hold_body: bool,
    /// A hold's head and tail are centred on its ends, and do not lie outside them.
    #[serde(rename = "holdCompact")]
    pub centres_hold_caps: bool,
    #[serde(rename = "colorPerfect")]
    pub perfect_colour: PackColour,
    #[serde(rename = "colorGood")]
    pub good_colour: PackColour,
}

impl Default for PackStyle {
    fn default() -> Self {
        Self {
            effect_seconds: 0.5,
            effect_scale: 1.0,
            turns_effects: false,
            tints_effects: true,
            hides_particles: false,
            keeps_hold_head: false,
            repeats_hold_body: false,
            centres_hold_caps: false,
            perfect_colour: PackColour(0xe1ff_ec9f),
            good_colour: PackColour(0xebb4_e1ff),
        }
    }
}

/// `0xAARRGGBB`, or `0xRRGGBB` for an opaque colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct PackColour(u32);

impl PackColour {
    /// Alpha is not premultiplied.
    pub fn rgba(self) -> [u8; 4] {
        let [alpha, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue, if alpha == 0 { u8::MAX } else { alpha }]
    }
}

/// The error names the key that is wrong.
pub(super) fn parse(yaml: &str) -> Result<(PackInfo, PackStyle), String> {
    let info: Option<PackInfo> = from_yaml(yaml)?;
    let info = info.ok_or_else(|| tr!("file-empty"))?;
    let style: PackStyle = from_yaml(yaml)?;
    let [columns, rows] = info.effect_grid.map(u64::from);
    if !(1..=MOST_EFFECT_FRAMES).contains(&(columns * rows)) {
        return Err(tr!("pack-bad-grid", most = MOST_EFFECT_FRAMES));
    }
    for (key, value, most) in [
        (
            "hitFxDuration",
            style.effect_seconds,
            LONGEST_EFFECT_SECONDS,
        ),
        ("hitFxScale", style.effect_scale, GREATEST_EFFECT_SCALE),
    ] {
        if !(0.0..=most).contains(&value) {
            return Err(tr!("pack-bad-number", key = key, most = most));
        }
    }
    Ok((info, style))
}
