//! Changes several files, or none of them.
//!
//! The new contents are first written aside, which is where a full disk or a protected folder
//! shows. Then they are renamed into place one by one. If one of those steps fails, the earlier
//! ones are taken back.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::early_look::EarlyLook;
use super::{Cause, WriteError};
use crate::document::aside::{Aside, patiently};
use crate::document::{Bytes, Place, Problem, disk};
use crate::tr;

/// Each file that is written aside holds two descriptors open, and macOS gives a process 256. In a
/// larger batch the first files are written only when their turn comes.
const MOST_WRITTEN_ASIDE: usize = 32;

/// What was at a path when the change was planned.
#[derive(Clone)]
pub enum Found {
    Nothing,
    Bytes(Bytes),
    Unreadable,
}

impl Found {
    pub fn at(path: &Path) -> Self {
        match disk::read_shared(path) {
            Ok(bytes) => Self::Bytes(bytes),
            Err(_) if path.exists() => Self::Unreadable,
            Err(_) => Self::Nothing,
        }
    }

    pub fn exists(&self) -> bool {
        !matches!(self, Self::Nothing)
    }

    pub fn bytes(&self) -> Option<&Bytes> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Nothing | Self::Unreadable => None,
        }
    }

    fn is_still_at(&self, path: &Path) -> bool {
        match self {
            Self::Nothing => !path.exists(),
            Self::Bytes(bytes) => bytes.are_at(path),
            Self::Unreadable => path.exists(),
        }
    }
}

pub enum Action {
    Put(Bytes),
    Remove,
    MoveTo(PathBuf),
}

pub struct Change {
    /// A symbolic link here is replaced, not followed. That suits a side file, which a downloaded
    /// folder could aim at any file of the user's. Other paths have been resolved.
    pub path: PathBuf,
    pub found: Found,
    pub action: Action,
    pub makes_folder: bool,
}

impl Change {
    pub fn new(path: &Path, found: Found, action: Action) -> Self {
        Self {
            path: path.to_owned(),
            found,
            action,
            makes_folder: false,
        }
    }

    fn make(&self, written_aside: Option<Aside>) -> Result<(), Problem> {
        let outcome = match (&self.action, written_aside) {
            (Action::Put(_), Some(file)) => file.commit(),
            (Action::Put(bytes), None) => {
                disk::write_aside(&self.path, bytes.pieces()).and_then(Aside::commit)
            }
            (Action::Remove, _) => disk::remove(&self.path),
            (Action::MoveTo(other), _) => patiently(|| fs::rename(&self.path, other)),
        };
        outcome.map_err(|error| disk::not_written(&self.path, error))
    }

    /// This may be the change that failed, so it looks at what is there first.
    fn take_back(&self) -> io::Result<()> {
        match (&self.action, &self.found) {
            (Action::MoveTo(other), _) if other.symlink_metadata().is_ok() => {
                patiently(|| fs::rename(other, &self.path))
            }
            (_, found) if found.is_still_at(&self.path) => Ok(()),
            (_, Found::Bytes(old)) => disk::replace_in_pieces(&self.path, old.pieces()),
            (_, Found::Nothing) => disk::remove(&self.path),
            (_, Found::Unreadable) => Ok(()),
        }
    }
}

pub(crate) fn require_file_or_nothing(path: &Path) -> Result<(), Problem> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_dir() => Err(disk::whole_file("file-is-folder")),
        Ok(metadata) if !metadata.is_file() && !metadata.is_symlink() => {
            Err(disk::whole_file("file-not-regular"))
        }
        _ => Ok(()),
    }
}

/// A rename needs only the folder to be writable, and would get past the file's own protection.
pub(crate) fn require_writable(path: &Path) -> Result<(), Problem> {
    let metadata = path.symlink_metadata();
    if metadata.is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(disk::whole_file("save-read-only"));
    }
    Ok(())
}

/// Folders that were made for the files. Those that are still empty go again when this is dropped.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make_for(&mut self, file: &Path) -> io::Result<()> {
        let missing: Vec<&Path> = file
            .ancestors()
            .skip(1)
            .take_while(|folder| !folder.exists())
            .collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir(folder)?;
            self.0.push(folder.to_owned());
        }
        Ok(())
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in self.0.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Gives the large files that were replaced, still open. Unix frees a file's blocks when the last
/// user lets go of it, and a save need not wait for that.
pub(crate) fn carry_out(changes: &[Change]) -> Result<Vec<File>, WriteError> {
    let mut folders = NewFolders::default();
    let mut written_aside = Vec::new();
    let early_looks = Vec::from_iter(
        changes
            .iter()
            .map(|change| EarlyLook::start(&change.path, change.found.bytes()?)),
    );
    for (index, change) in changes.iter().enumerate() {
        let has_room = changes.len() - index <= MOST_WRITTEN_ASIDE;
        let prepared = prepare(change, has_room, &mut folders);
        written_aside.push(prepared.map_err(|problem| WriteError::at(&change.path, problem))?);
    }
    // The slow part is over, which leaves another program next to no time to save unseen.
    let mut replaced = Vec::new();
    for (change, early_look) in changes.iter().zip(early_looks) {
        match early_look.and_then(|look| look.if_untouched_since(&change.path)) {
            Some(file) => replaced.extend(cfg!(unix).then_some(file)),
            None if change.found.is_still_at(&change.path) => {}
            None => return Err(WriteError::at(&change.path, Cause::ChangedOnDisk)),
        }
    }
    for (index, (change, file)) in changes.iter().zip(written_aside).enumerate() {
        if let Err(problem) = change.make(file) {
            let has_moved_nothing = matches!(change.action, Action::MoveTo(_));
            let begun = if has_moved_nothing {
                &changes[..index]
            } else {
                &changes[..=index]
            };
            return Err(WriteError::at(
                &change.path,
                take_back(begun).err().unwrap_or(problem),
            ));
        }
    }
    Ok(replaced)
}

fn prepare(
    change: &Change,
    has_room: bool,
    folders: &mut NewFolders,
) -> Result<Option<Aside>, Problem> {
    require_file_or_nothing(&change.path)?;
    let Action::Put(bytes) = &change.action else {
        return Ok(None);
    };
    disk::require_size(bytes.len() as u64)?;
    require_writable(&change.path)?;
    let failed = |error| disk::not_written(&change.path, error);
    if change.makes_folder {
        folders.make_for(&change.path).map_err(failed)?;
    }
    if !has_room {
        return Ok(None);
    }
    disk::write_aside(&change.path, bytes.pieces())
        .map(Some)
        .map_err(failed)
}

/// The error names the files that stay changed.
fn take_back(changes: &[Change]) -> Result<(), Problem> {
    let stuck = changes
        .iter()
        .rev()
        .filter(|change| change.take_back().is_err());
    let names: Vec<String> = stuck
        .map(|change| change.path.display().to_string())
        .collect();
    if names.is_empty() {
        return Ok(());
    }
    Err(Problem::error(
        "save-half-done",
        Place::WholeFile,
        tr!("save-half-done", files = names.join(", ")),
    ))
}
