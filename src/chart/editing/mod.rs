//! What the chart editor's panels share, and every operation on it. Nothing here draws.

pub mod clip;
pub mod events;
pub mod keyframe;
pub mod line_tree;
pub mod picked;
pub mod player;
mod score;
pub mod selection;
pub mod version;
