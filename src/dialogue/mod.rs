//! Mortar dialogue: source and compiled JSON behind one outline, with its edits, layout and
//! playback.
//!
//! Each part imports only those before it: [`model`], [`file`](mod@file), [`playback`], [`check`],
//! [`export`], [`locale`], [`format`](mod@format), `change`, [`board`], `spelling`, [`editing`],
//! [`ui`]. Any of them may name the two formats, which are declared here.

mod abilities;
pub mod board;
mod change;
pub mod check;
pub mod editing;
pub mod export;
pub mod file;
pub mod format;
pub mod locale;
pub mod model;
mod njin;
pub mod playback;
mod scripting;
mod spelling;
pub mod ui;

pub use self::change::{Change, CopiedRows, Dialogue, Direction, Restructuring};
use self::file::compiled::Compiled;
use self::file::source::{self, Script};
use self::format::WithSide;
pub use self::model::revise::Revision;
use crate::document::{Format, Signature};

pub static SOURCE: Format = Format {
    id: "mortar",
    extension: "mortar",
    signature: Signature::Text(source::looks_like_mortar),
    open: Format::open_as::<WithSide<Script>>,
    abilities: &abilities::OF_SOURCE,
};

pub(crate) static COMPILED: Format = Format {
    id: "mortared",
    extension: "mortared",
    signature: Signature::JsonKeys(&["metadata", "nodes"]),
    open: Format::open_as::<WithSide<Compiled>>,
    abilities: &abilities::OF_COMPILED,
};

/// Only ever written. Such a file opens as plain text.
pub static NJIN_DIALOG: Format = Format {
    id: "njin-dialog",
    extension: "json",
    signature: Signature::Text(|_| false),
    open: Format::open_as::<WithSide<Script>>,
    abilities: &abilities::OF_SOURCE,
};

pub(crate) static FORMATS: &[&Format] = &[&SOURCE, &COMPILED];
