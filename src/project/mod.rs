//! Work on all the files of a project or a folder: listing, searching, checking, moving and exporting.
//!
//! The project file itself is in `document::project`, since any editor may need its settings.

pub mod check;
mod definitions;
pub mod export;
pub mod index;
pub mod moving;
pub mod named_files;
pub mod plan;
mod references;
pub mod search;
pub mod templates;
mod texts;

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::document::disk;
use crate::document::project::Project;

const MOST_FILES: usize = 100_000;

#[derive(Default)]
pub struct Listing {
    /// In order.
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// Why it is not the whole.
    pub gaps: Vec<String>,
}

/// Leaves out what is hidden, excluded or exported, side files, and links that lead out of the folder.
pub fn list(project: &Project) -> Listing {
    let excluded: Vec<PathBuf> = project.settings.exclude.iter().filter_map(|name| project.path(name).ok()).collect();
    let is_wanted = |entry: &DirEntry| {
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_output = entry.file_type().is_dir() && path.join(export::MARK_FILE).exists();
        let leads_out = entry.path_is_symlink() && disk::require_within(&project.root, path).is_err();
        entry.depth() == 0
            || !(is_hidden || is_output || leads_out || is_side_file(path) || excluded.iter().any(|own| own == path))
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(&project.root).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            _ if listing.files.len() + listing.folders.len() == MOST_FILES => {
                listing.gaps.push(crate::tr!("project-too-many-files", limit = MOST_FILES));
                break;
            }
            Ok(entry) if entry.file_type().is_dir() => listing.folders.push(entry.into_path()),
            Ok(entry) if entry.file_type().is_file() || entry.path().is_file() => listing.files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => listing.gaps.push(error.to_string()),
        }
    }
    listing
}

pub fn is_side_file(path: &Path) -> bool {
    path.extension().is_some_and(|own| own == "trowel-data")
}

/// Whether its name says that it may be a document.
pub fn is_document(path: &Path) -> bool {
    crate::formats::with_extension_of(path).next().is_some()
}
