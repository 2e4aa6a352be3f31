//! Tests of `audio`.

mod songs;
mod transport;
