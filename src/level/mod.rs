//! smilie# levels.

mod abilities;
pub mod art;
mod cell;
mod check;
mod clip;
mod edit;
mod fixes;
pub mod grid;
mod model;
mod paint;
pub mod play;
mod region;
mod scripting;
pub mod sides;
pub mod tiles;
mod transform;
pub mod ui;
pub mod wiring;

pub use cell::{Area, Cell, MAX_SIDE};
pub use clip::{Clip, Taken};
pub use edit::{Edit, ListEdit};
pub use model::{Level, Message, Player};
pub use paint::{Brush, Layer, Shape};
pub use region::Region;
pub use transform::Transform;

use crate::document::{Format, Signature};

pub static SMILIE: Format = Format {
    id: "smilie",
    extension: "json",
    signature: Signature::JsonKeys(&["map", "levelname", "levelauthor"]),
    open: Format::open_as::<Level>,
    abilities: &abilities::ABILITIES,
};

pub static FORMATS: &[&Format] = &[&SMILIE];

pub const BLANK: &str = include_str!("../../assets/samples/level/blank.json");
macro_rules! samples {
    ($($name:literal),+) => {
        &[$(($name, include_bytes!(concat!("../../assets/samples/level/", $name)))),+]
    };
}

/// By file name. Between them they use every tile and action.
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
