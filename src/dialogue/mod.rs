//! Mortar dialogue: source and compiled JSON behind one outline, with its edits, layout and
//! playback.

mod abilities;
pub mod board;
pub mod card;
mod change;
pub mod check;
mod clipboard;
pub mod compiled;
pub mod compiler;
pub mod condition;
pub mod decompile;
pub mod export;
pub mod layout;
pub mod locale;
pub mod outline;
mod planning;
pub mod play;
pub mod printer;
pub mod revise;
pub mod script;
mod scripting;
pub mod side;
pub mod symbols;
pub mod ui;
pub mod wording;

pub use change::{Change, Dialogue, Direction, Revision, check_name};

use crate::document::{Format, Signature};

pub static SOURCE: Format = Format {
    id: "mortar",
    extension: "mortar",
    signature: Signature::Text(script::looks_like_mortar),
    open: Format::open_as::<side::WithSide<script::Script>>,
    abilities: &abilities::OF_SOURCE,
};

pub static COMPILED: Format = Format {
    id: "mortared",
    extension: "mortared",
    signature: Signature::JsonKeys(&["metadata", "nodes"]),
    open: Format::open_as::<side::WithSide<compiled::Compiled>>,
    abilities: &abilities::OF_COMPILED,
};

pub static FORMATS: &[&Format] = &[&SOURCE, &COMPILED];

/// How deep blocks, option lists and parentheses may nest.
pub const MAX_DEPTH: usize = 64;
/// Operators in one condition. Each is a level of recursion in the compiler.
pub const MAX_OPERATORS: usize = 256;
