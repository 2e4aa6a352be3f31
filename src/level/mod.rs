//! smilie# levels.

pub mod art;
mod cell;
mod check;
mod edit;
pub mod grid;
mod model;
mod paint;
pub mod tiles;
pub mod ui;
pub mod wiring;

pub use cell::{Area, Cell, MAX_SIDE};
pub use edit::{Edit, ListEdit};
pub use model::{Level, Message, Player};
pub use paint::{Brush, Layer, Shape};

use crate::document::{Format, Signature};

pub static SMILIE: Format = Format {
    id: "smilie",
    extension: "json",
    signature: Signature::JsonKeys(&["map", "levelname", "levelauthor"]),
    open: Format::open_as::<Level>,
};

pub static FORMATS: &[&Format] = &[&SMILIE];

pub const BLANK: &str = include_str!("../../assets/samples/level/blank.json");
pub const SAMPLE: &str = include_str!("../../assets/samples/level/solar-station.json");
