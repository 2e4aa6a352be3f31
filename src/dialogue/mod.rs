//! Mortar dialogue.

pub mod ui;

use crate::document::Format;

pub static FORMATS: &[&Format] = &[];
