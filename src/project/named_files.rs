//! The files that one document names, and which of them it would lose by being written elsewhere.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::references::{self, Base};
use crate::document::project::is_project_file;
use crate::document::{AnyDocument, disk};
use crate::stage::asset_root_of;

/// Looks names up as a document at one path would.
struct Surroundings {
    document: PathBuf,
    asset_root: PathBuf,
}

impl Surroundings {
    fn of(document: &Path) -> Self {
        Self {
            document: disk::resolve(document),
            asset_root: asset_root_of(document),
        }
    }

    fn file_named(&self, base: Base, name: &str) -> Option<PathBuf> {
        // Any string of a script comes here, and merely looking up a network path would contact its
        // host.
        if name.starts_with(['/', '\\']) {
            return None;
        }
        // Only a project file names folders. Elsewhere a word such as "art" is just a word.
        let exists =
            |path: &Path| path.is_file() || is_project_file(&self.document) && path.is_dir();
        references::resolve(base, name, &self.document, exists, &self.asset_root)
            .map(|file| disk::resolve(&file))
    }
}

/// Whether `document`, which is at `path`, names `file`.
pub fn names(document: &dyn AnyDocument, path: &Path, file: &Path) -> bool {
    let surroundings = Surroundings::of(path);
    let file = Some(disk::resolve(file));
    let mut is_named = false;
    references::visit(document.fork(), &mut |base, name| {
        is_named |= surroundings.file_named(base, name) == file;
    });
    is_named
}

/// The names that led to a file while `document` was at `source`, and lead to none now that it is
/// at `destination`.
pub(crate) fn left_behind(
    document: &dyn AnyDocument,
    source: &Path,
    destination: &Path,
) -> Vec<String> {
    let before = Surroundings::of(source);
    let after = Surroundings::of(destination);
    if before.document.parent() == after.document.parent() {
        return Vec::new();
    }
    let mut lost = BTreeSet::new();
    references::visit(document.fork(), &mut |base, name| {
        if before.file_named(base, name).is_some() && after.file_named(base, name).is_none() {
            lost.insert(name.clone());
        }
    });
    lost.into_iter().collect()
}
