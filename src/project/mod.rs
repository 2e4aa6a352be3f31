//! Work on all the files of a project or a folder: listing, searching, checking, moving and
//! exporting.
//!
//! The project file itself is in `document::project`, since any editor may need its settings.

pub mod check;
pub mod export;
pub mod foreign;
pub mod index;
pub mod listing;
pub mod moving;
pub mod named_files;
pub mod plan;
mod references;
pub mod rewriting;
pub mod search;
pub mod survey;
pub mod templates;
mod ties;

use std::path::Path;

pub use self::listing::{Listing, list};
pub use crate::document::asset_references;

pub fn is_side_file(path: &Path) -> bool {
    (crate::document::side_paths(&path.with_extension("")).iter()).any(|side| side == path)
}

/// Whether its name says that it may be a document.
pub(crate) fn is_document(path: &Path) -> bool {
    crate::formats::with_extension_of(path).next().is_some()
}
