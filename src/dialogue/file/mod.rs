//! Reading, writing and editing the stored forms: Mortar source, compiled JSON and the side file.

pub mod compiled;
pub mod compiler;
pub mod decompile;
pub(super) mod editable;
mod misreadings;
mod nearby;
pub mod printer;
mod refusals;
pub(super) mod side;
pub mod source;
