//! The document core, through a small format made for these tests.

mod disk;
mod history;
mod json;
mod merging;
mod recovery;
mod shared_lists;
mod shelf;
mod versions;
mod writing;
