//! What a dialogue says, whichever format it is stored in, and Trowel's own data about it.

pub mod condition;
pub mod content;
pub mod names;
pub mod outline;
pub mod revise;
pub mod rows;
pub mod side;
pub(crate) mod speakers;
pub(super) mod strings;
pub mod symbols;
pub mod translating;
pub mod wording;

/// How deep blocks, option lists and parentheses may nest.
pub(crate) const MAX_DEPTH: usize = 64;
/// Operators in one condition. Each is a level of recursion in the compiler.
pub(crate) const MAX_OPERATORS: usize = 256;
