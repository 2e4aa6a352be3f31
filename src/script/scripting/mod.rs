//! Scripts and scenes as an edit script sees them.

pub mod scene;
pub mod text;
