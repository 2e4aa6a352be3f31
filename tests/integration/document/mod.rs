//! The document core, through a small format made for these tests.

mod disk;
mod history;
mod json;
mod recovery;
mod shelf;
