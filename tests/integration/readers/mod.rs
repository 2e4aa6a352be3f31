//! Every reader, on files as people save them and as nobody should.
//!
//! The fuzzer shares these seeds and properties: a reader refuses a file or gives back its bytes,
//! whatever it exports opens again, and checking and playing it neither panic nor hang.

mod exercise;
mod findings;
#[cfg(unix)]
mod limits;
mod ordinary;
#[cfg(unix)]
mod untrusted;

use std::path::Path;

use crate::support::read;

/// Small files that use most of their format, each with its fuzz target.
const SEEDS: [(&str, &str); 14] = [
    ("rpe.json", "chart"),
    ("official.json", "chart"),
    ("chart.pec", "pec"),
    ("info.txt", "package"),
    ("info.yml", "package"),
    ("level.json", "level"),
    ("yard.scene", "level"),
    ("story.mortar", "mortar"),
    ("story.mortared", "mortared"),
    ("lines.csv", "table"),
    ("mover.lua", "lua"),
    ("map.tmx", "tiled"),
    ("map.tmj", "tiled"),
    ("world.ldtk", "ldtk"),
];

pub fn seed(name: &str) -> String {
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/integration/readers/seeds")
            .join(name),
    )
}

/// With the stack that the app's own readers have.
fn exercise(
    reader: &'static str,
    bytes: impl Into<Vec<u8>>,
) -> Result<(), trowel::document::Problem> {
    use trowel::document::job::{Job, Waker};
    let bytes = bytes.into();
    Job::spawn(&Waker::none(), move |_| exercise::exercise(reader, &bytes)).wait()
}
