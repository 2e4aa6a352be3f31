//! Renames or moves a file or a folder, with the references to it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::plan::{Drafts, Plan};
use super::{is_document, list, references};
use crate::document::job::Cancellation;
use crate::document::project::{Project, is_project_file};
use crate::document::{disk, side_path};
use crate::stage::asset_root_of;
use crate::tr;

#[derive(Clone)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

impl Move {
    /// Why it cannot be made.
    pub fn refusal(&self) -> Option<String> {
        // Where letter case means nothing, the new spelling of a name exists already.
        let is_respelt =
            self.to != self.from && !self.to.is_symlink() && disk::resolve(&self.to) == disk::resolve(&self.from);
        if [self.to.clone(), side_path(&self.to)].iter().any(|path| path.symlink_metadata().is_ok()) && !is_respelt {
            return Some(tr!("files-name-taken"));
        }
        self.to.starts_with(&self.from).then(|| tr!("files-into-itself"))
    }

    pub fn applied_to(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.from).map_or(path.to_owned(), |below| self.to.iter().chain(below).collect())
    }

    /// The changes keep the paths that their files have before the move.
    pub fn plan(&self, project: &Project, mut drafts: Drafts, cancellation: &Cancellation) -> Plan {
        let (listing, mut plan) = (list(project), Plan::default());
        let files: HashSet<&Path> = listing.files.iter().map(PathBuf::as_path).collect();
        let stem = self.from.file_stem().filter(|_| files.contains(&*self.from) && !self.from.ends_with("init.lua"));
        for path in listing.files.iter().filter(|path| is_document(path)).take_while(|_| !cancellation.is_requested()) {
            // Most files need not be parsed: they do not hold the name, even as JSON's escapes.
            let may_name_it = stem.zip(disk::read_bytes(path).ok()).is_none_or(|(stem, bytes)| {
                [stem.as_encoded_bytes(), b"\\u"].iter().any(|word| memchr::memmem::find(&bytes, word).is_some())
            });
            if may_name_it || *path == self.from || drafts.contains_key(path) {
                self.plan_file(path, &files, &mut drafts, &mut plan);
            }
        }
        plan
    }

    fn plan_file(&self, path: &Path, files: &HashSet<&Path>, drafts: &mut Drafts, plan: &mut Plan) {
        let (root, moved) = (asset_root_of(path), self.applied_to(path));
        let new_root = if Project::around(path).is_some() { self.applied_to(&root) } else { asset_root_of(&moved) };
        // Elsewhere a word such as "art" is just a word.
        let exists =
            |own: &Path| files.contains(own) || is_project_file(path) && own.starts_with(&self.from) && own.is_dir();
        let will_exist = |own: &Path| {
            exists(&Self { from: self.to.clone(), to: self.from.clone() }.applied_to(own))
                && !own.starts_with(&self.from)
        };
        let mut remarks = Vec::new();
        plan.rewrite(path, drafts, |document, changes| {
            Ok(references::visit(document, &mut |base, name| {
                let Some(target) =
                    references::resolve(base, name, path, exists, &root).map(|own| self.applied_to(&own))
                else {
                    return;
                };
                if references::resolve(base, name, &moved, will_exist, &new_root).as_ref() == Some(&target) {
                    return;
                }
                match references::name_for(base, &target, &moved, &new_root) {
                    Some(new) => changes.push([std::mem::replace(name, new.clone()), new]),
                    None => remarks.push((path.to_owned(), tr!("files-out-of-reach", name = name.as_str()))),
                }
            }))
        });
        remarks.dedup();
        plan.remarks.extend(remarks);
    }

    /// Moves the file and its side file. It replaces nothing.
    pub fn make(&self) -> io::Result<()> {
        self.refusal().map_or(Ok(()), |refusal| Err(io::Error::other(refusal)))?;
        self.to.parent().map(fs::create_dir_all).transpose()?;
        fs::rename(&self.from, &self.to)?;
        if side_path(&self.from).exists() {
            fs::rename(side_path(&self.from), side_path(&self.to))
                .inspect_err(|_| drop(fs::rename(&self.to, &self.from)))?;
        }
        Ok(())
    }
}

/// With its side file.
pub fn send_to_trash(path: &Path) -> Result<(), String> {
    let both = [path.to_owned(), side_path(path)];
    trash::delete_all(both.iter().filter(|own| own.symlink_metadata().is_ok())).map_err(|error| error.to_string())
}
