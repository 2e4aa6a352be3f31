//! Inputs, made from a seed.

pub mod chart;
pub mod dialogue;
pub mod level;
pub mod script;
pub mod song;
