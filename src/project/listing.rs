//! Which files belong to a project.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::is_side_file;
use crate::document::project::{OUTPUT_MARKS, Project, is_generated_folder};
use crate::document::{disk, file_order};
use crate::tr;

/// The limit counts files and folders together.
pub const MOST_FILES: usize = 100_000;
const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<PathBuf>,
    pub folders: BTreeSet<PathBuf>,
    /// Why some folders could not be read.
    pub gaps: Vec<String>,
    /// Whether it stopped at [`MOST_FILES`].
    pub is_cut: bool,
}

impl Listing {
    /// The files as they are shown to the user.
    pub(crate) fn files_in_order(&self) -> Vec<&PathBuf> {
        let mut files = Vec::from_iter(&self.files);
        files.sort_by(|one, other| file_order::compare(one, other));
        files
    }

    pub fn count(&self) -> usize {
        self.files.len() + self.folders.len()
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.gaps.is_empty() && !self.is_cut
    }
}

/// What to say wherever a cut listing is used.
pub(crate) fn cut_warning() -> String {
    tr!("project-too-many-files", limit = MOST_FILES)
}

/// Leaves out what is hidden, ignored, excluded or built, side files, and links that lead out of
/// the folder.
pub fn list(project: &Project) -> Listing {
    list_parts(project, &[project.root.clone()].into())
}

/// What [`list`] gives at or below `parts`. It reads only those and the folders on the way to them.
pub(crate) fn list_parts(project: &Project, parts: &BTreeSet<PathBuf>) -> Listing {
    let on_the_way: BTreeSet<PathBuf> = parts
        .iter()
        .flat_map(|part| part.ancestors())
        .map(Path::to_owned)
        .collect();
    let excluded = excluded_paths(project);
    let root = project.root.clone();
    let wanted_parts = parts.clone();
    let walk = WalkBuilder::new(&project.root)
        // Only the project's own ignore files count, so that it has the same files on every
        // machine.
        .parents(false)
        .git_global(false)
        .git_exclude(false)
        .require_git(false)
        .filter_entry(move |entry| {
            let path = entry.path();
            (on_the_way.contains(path) || is_within(path, &wanted_parts))
                && !excluded.contains(path)
                && is_content(entry, &root)
        })
        .build();
    let mut listing = Listing::default();
    for entry in walk {
        match entry {
            Ok(entry) if !is_within(entry.path(), parts) => {}
            _ if listing.count() == MOST_FILES => {
                listing.is_cut = true;
                break;
            }
            Ok(entry) if is_folder(&entry) => drop(listing.folders.insert(entry.into_path())),
            Ok(entry) if is_file(&entry) => drop(listing.files.insert(entry.into_path())),
            Ok(_) => {}
            Err(error) => listing.gaps.push(error.to_string()),
        }
    }
    listing
}

/// The part of a project to list again after a change to `path`.
pub(crate) fn part_affected_by(path: &Path) -> PathBuf {
    let decides_for_folder = IGNORE_FILES
        .iter()
        .chain(&OUTPUT_MARKS)
        .any(|name| path.ends_with(name));
    match path.parent() {
        Some(folder) if decides_for_folder => folder.to_owned(),
        _ if is_side_file(path) => path.with_extension(""),
        _ => path.to_owned(),
    }
}

pub(crate) fn excluded_paths(project: &Project) -> BTreeSet<PathBuf> {
    project
        .settings
        .exclude
        .iter()
        .filter_map(|name| project.path(name).ok())
        .collect()
}

/// Whether `path` is one of `parts` or lies below one.
pub(crate) fn is_within(path: &Path, parts: &BTreeSet<PathBuf>) -> bool {
    match parts.first() {
        // A whole project is one part, and each of its files is asked about.
        Some(only) if parts.len() == 1 => path.starts_with(only),
        Some(_) | None => path.ancestors().any(|above| parts.contains(above)),
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// Whether the entry is a file, or a link to one.
fn is_file(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file()
}

fn is_content(entry: &DirEntry, root: &Path) -> bool {
    let path = entry.path();
    // The walker would let an ignore file's `!` bring a hidden file back.
    if entry.file_name().as_encoded_bytes().starts_with(b".") {
        return false;
    }
    if is_folder(entry) {
        return !is_generated_folder(path);
    }
    let leads_out = entry.path_is_symlink() && disk::require_within(root, path).is_err();
    !leads_out && !is_side_file(path)
}
