//! Files that a game names although the project's listing leaves them out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Report;
use crate::document::project::{Project, is_project_file};
use crate::document::{Place, Problem, disk};
use crate::project::asset_references::Syntax;
use crate::project::foreign::open_found;
use crate::project::listing::{excluded_paths, is_within};
use crate::project::references::{self, Base};
use crate::stage::asset_root_of;
use crate::tr;

/// Adds to `files` those that they name. Large art and music are often kept out of version control,
/// and so ignored, but the game does not run without them. What is hidden or excluded stays out,
/// with a warning.
pub(crate) fn add_named(project: &Project, files: &mut BTreeSet<PathBuf>, report: &mut Report) {
    let excluded = excluded_paths(project);
    let mut waiting: Vec<PathBuf> = files
        .iter()
        .filter(|path| !is_project_file(path))
        .cloned()
        .collect();
    while let Some(path) = waiting.pop() {
        for needed in named_by(project, &path) {
            if files.contains(&needed) || disk::require_within(&project.root, &needed).is_err() {
                continue;
            }
            let name = project.name_of(&needed);
            if is_within(&needed, &excluded) || name.split('/').any(|part| part.starts_with('.')) {
                let message = tr!("project-export-left-out", path = name);
                let warning =
                    Problem::warning("project-export-left-out", Place::WholeFile, message);
                report.problems.push((path.clone(), warning));
            } else {
                files.insert(needed.clone());
                waiting.push(needed);
            }
        }
    }
}

fn named_by(project: &Project, path: &Path) -> BTreeSet<PathBuf> {
    let mut named = BTreeSet::new();
    let asset_root = asset_root_of(path);
    let exists = |file: &Path| file.starts_with(&project.root) && file.is_file();
    let mut note = |base: Base, name: &mut String| {
        named.extend(references::resolve(base, name, path, exists, &asset_root));
    };
    // A file that does not open is reported when it is built.
    match (open_found(path), Syntax::of(path)) {
        (Ok(Some(opened)), _) => drop(references::visit(opened.document, &mut note)),
        (Ok(None), Some(syntax)) => {
            drop(syntax.visit(&disk::read_bytes(path).unwrap_or_default(), &mut note));
        }
        _ => {}
    }
    named
}
