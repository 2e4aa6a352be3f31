//! Re:PhiEdit charts.
//!
//! [`model`] is the content and [`edit`] the only way to change it. [`playback`] turns it into
//! seconds, poses and things to draw, and is what both the lanes and the preview read.

mod abilities;
pub mod assets;
pub mod check;
mod convert;
pub mod edit;
pub mod editing;
mod export;
pub mod extra;
mod file;
mod format;
pub mod info;
pub mod judging;
mod media;
pub mod model;
pub mod package;
pub mod pictures;
pub mod playback;
pub mod resource_pack;
mod scripting;
pub mod shader;
pub mod surroundings;
pub mod ui;
pub mod video;

pub use self::convert::mending;
use crate::audio;
use crate::document::{Format, Signature};

pub static RPE: Format = Format {
    id: "rpe",
    extension: "json",
    signature: Signature::JsonKeys(&["BPMList", "judgeLineList"]),
    open: Format::open_as::<model::Chart>,
    abilities: &abilities::ABILITIES,
};

pub static PEZ: Format = Format {
    id: "pez",
    extension: "pez",
    signature: Signature::Binary {
        test: package::is_zip,
        extensions: &["pez", "zip"],
    },
    open: Format::open_as::<model::Chart>,
    abilities: &abilities::ABILITIES,
};

/// Imported and exported, never saved.
pub static OFFICIAL: Format = Format {
    id: "phigros",
    extension: "json",
    signature: Signature::JsonKeys(&["formatVersion", "judgeLineList"]),
    open: Format::open_as::<model::Chart>,
    abilities: &abilities::ABILITIES,
};

/// Trowel imports this format and never writes it.
static PEC: Format = Format {
    id: "pec",
    extension: "pec",
    signature: Signature::Text(convert::pec::is_pec),
    open: Format::open_as::<model::Chart>,
    abilities: &abilities::ABILITIES,
};

/// Opens as a new package around it. With no extension of its own, a song is not listed or checked
/// as a document.
static SONG: Format = Format {
    id: "song",
    extension: "",
    signature: Signature::Binary {
        test: |bytes| audio::song_extension(bytes).is_some(),
        extensions: audio::SONG_EXTENSIONS,
    },
    open: Format::open_as::<model::Chart>,
    abilities: &abilities::ABILITIES,
};

pub(crate) static FORMATS: &[&Format] = &[&RPE, &PEZ, &OFFICIAL, &PEC, &SONG];

/// What a project may export its charts as, the default first.
pub(crate) static EXPORT_FORMATS: [&Format; 3] = [&PEZ, &RPE, &OFFICIAL];
