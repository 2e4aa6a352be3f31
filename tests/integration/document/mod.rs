//! The document core, through a small format made for these tests.

mod disk;
mod history;
mod json;
mod merging;
mod recovery;
mod shelf;
mod versions;
mod writing;
