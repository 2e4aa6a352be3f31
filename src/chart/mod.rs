//! Re:PhiEdit charts.
//!
//! [`model`] is the content and [`edit`] the only way to change it. [`playback`] turns it into seconds, poses and
//! things to draw, and is what both the lanes and the preview read.

pub mod assets;
pub mod check;
pub mod edit;
pub mod events;
mod file;
pub mod keyframe;
pub mod list_edit;
pub mod model;
pub mod pictures;
pub mod playback;
pub mod player;
mod score;
pub mod selection;
pub mod ui;
pub mod version;

use crate::document::{Format, Signature};

pub static RPE: Format = Format {
    id: "rpe",
    extension: "json",
    signature: Signature::JsonKeys(&["BPMList", "judgeLineList"]),
    open: Format::open_as::<model::Chart>,
};

/// Recognised so that it can be refused by name.
static PEC: Format = Format {
    id: "pec",
    extension: "pec",
    signature: Signature::Text(file::is_pec),
    open: Format::open_as::<model::Chart>,
};

pub static FORMATS: &[&Format] = &[&RPE, &PEC];
