//! Running scripts: where a game runs, the unsaved texts that it reads, and its stage process.

pub(crate) mod debugging;
pub(crate) mod drafts;
pub(crate) mod game;
pub mod session;
pub mod setting;
