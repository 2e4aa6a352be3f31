//! Tests of `audio`.

pub mod music;
mod songs;
mod stretching;
mod tempo;
mod transport;
