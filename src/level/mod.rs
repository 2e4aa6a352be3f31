//! smilie# levels.

mod abilities;
pub mod check;
pub mod editing;
mod file;
mod format;
pub mod model;
pub mod pack;
pub mod playback;
mod scripting;
pub mod ui;

pub use self::model::{
    Area, Brush, Cell, Clip, Edit, Layer, Level, MAX_SIDE, Message, Player, Region, Shape, Taken,
    Transform,
};
use crate::document::{Format, Signature};

pub(crate) static SMILIE: Format = Format {
    id: "smilie",
    extension: "json",
    signature: Signature::JsonKeys(&["map", "levelname", "levelauthor"]),
    open: Format::open_as::<Level>,
    abilities: &abilities::ABILITIES,
};

pub(crate) static FORMATS: &[&Format] = &[&SMILIE];

pub const BLANK: &str = include_str!("../../assets/samples/level/blank.json");
macro_rules! samples {
    ($($name:literal),+) => {
        &[$(($name, include_bytes!(concat!("../../assets/samples/level/", $name)))),+]
    };
}

/// Each sample with its file name. Between them they use every tile and action.
pub const SAMPLES: &[(&str, &[u8])] = samples![
    "solar-station.json",
    "first-steps.json",
    "baggage-claim.json",
    "plumbing.json",
    "thin-ice.json",
    "locksmith.json",
    "light-bridge.json",
    "two-of-us.json"
];
pub const SAMPLE: &str = include_str!("../../assets/samples/level/solar-station.json");
