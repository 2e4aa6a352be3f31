//! Tests of `audio`.

pub mod band;
pub mod music;
mod onsets;
mod songs;
mod stretching;
mod tempo;
mod transport;
