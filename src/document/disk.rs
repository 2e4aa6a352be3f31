//! Reading and atomically writing users' files.

use std::fs;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use super::{Contents, Place, Problem, Source, buffer, side_path};
use crate::tr;

pub const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_LINKS: u8 = 40;

/// A hash of a file's content. Time stamps miss quick edits and change without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }

    pub fn value(self) -> u64 {
        self.0
    }

    /// Of a file together with its side file.
    pub fn with_side(self, side: Option<&[u8]>) -> Self {
        side.map_or(self, |side| Self(xxhash_rust::xxh3::xxh3_64_with_seed(side, self.0)))
    }
}

fn whole_file(code: &'static str) -> Problem {
    Problem::error(code, Place::WholeFile, tr!(code))
}

pub(super) fn require_size(bytes: u64) -> Result<(), Problem> {
    (bytes <= MAX_FILE_BYTES).then_some(()).ok_or_else(|| whole_file("file-too-large"))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => whole_file("file-not-found"),
        _ => Problem::error("file-unreadable", Place::WholeFile, tr!("file-unreadable", cause = error.to_string())),
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return Err(whole_file("file-is-folder"));
    }
    if !metadata.is_file() {
        return Err(whole_file("file-not-regular"));
    }
    require_size(metadata.len())?;
    let mut bytes = buffer::with_capacity(metadata.len() as usize);
    fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

pub fn read_source(path: &Path) -> Result<Source, Problem> {
    Source::from_bytes(read_bytes(path)?)
}

/// As it is shown to the user.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// One spelling for one file: absolute and with links followed, as far as the path exists.
pub fn resolve(path: &Path) -> PathBuf {
    follow_links(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut (0..MAX_LINKS))
}

/// Also those that lead to nothing yet, since that is where a new file would land.
fn follow_links(path: &Path, links_left: &mut Range<u8>) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return path.to_owned() };
        let folder = follow_links(folder, links_left);
        let target = fs::read_link(folder.join(name)).ok().filter(|_| links_left.next().is_some());
        target.map_or(folder.join(name), |target| follow_links(&folder.join(target), links_left))
    })
}

/// For a path that the user did not choose: a downloaded folder could aim a link at any file of theirs.
pub fn require_within(folder: &Path, path: &Path) -> Result<(), Problem> {
    let path = resolve(path);
    let is_within = path.starts_with(resolve(folder)) && path.components().all(|part| part != Component::ParentDir);
    is_within.then_some(()).ok_or_else(|| whole_file("file-leads-outside"))
}

/// Where a name in somebody else's file leads, unless that is outside `folder`. It may be spelt as on Windows.
pub fn named_within(folder: &Path, name: &str) -> Option<PathBuf> {
    let named = PathBuf::from(name.replace('\\', "/"));
    // Before anything is looked up, as looking up a network path already contacts its host.
    let leads_down = named.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let path = folder.join(named);
    (leads_down && require_within(folder, &path).is_ok()).then(|| resolve(&path))
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The user can choose to overwrite it.
    #[error("{}", tr!("save-changed-on-disk"))]
    ChangedOnDisk,
    #[error(transparent)]
    Failed(#[from] Problem),
}

/// The side file of the document at `path`, if it has one that can be read.
pub fn read_side(path: &Path) -> Option<Vec<u8>> {
    read_bytes(&side_path(path)).ok()
}

fn not_written(error: io::Error) -> Problem {
    Problem::error("save-failed", Place::WholeFile, tr!("save-failed", cause = error.to_string()))
}

/// Leaves the file wholly old or wholly new.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    prepare(path, bytes)?.commit().map_err(not_written)
}

/// Does all of a save but the rename.
fn prepare(path: &Path, bytes: &[u8]) -> Result<AtomicWriteFile, Problem> {
    require_size(bytes.len() as u64)?;
    // The rename would replace a symbolic link rather than the file that it points to.
    let path = resolve(path);
    let folder = path.parent().unwrap_or(&path);
    let of_folder = |code| Problem::error(code, Place::WholeFile, tr!(code, folder = folder.display().to_string()));
    match fs::metadata(&path) {
        Ok(metadata) if metadata.is_dir() => Err(whole_file("file-is-folder")),
        Ok(metadata) if !metadata.is_file() => Err(whole_file("file-not-regular")),
        // A rename needs only the folder to be writable, and would get past the file's own protection.
        Ok(metadata) if metadata.permissions().readonly() => Err(whole_file("save-read-only")),
        _ => write_aside(&path, bytes).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => of_folder("save-folder-gone"),
            io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => of_folder("save-folder-read-only"),
            _ => not_written(error),
        }),
    }
}

pub struct Saved {
    pub fingerprint: Fingerprint,
    pub written: Contents,
    pub replaced: Option<Contents>,
}

/// Saves whichever of the two files has changed. An old side file that `is_ours` does not accept is never destroyed.
pub(super) fn save_with_side(
    path: &Path,
    bytes: Vec<u8>,
    side: Option<Vec<u8>>,
    is_ours: impl FnOnce(&[u8]) -> bool,
    expected: Option<Fingerprint>,
) -> Result<Saved, SaveError> {
    // The slow part comes before the comparison, which leaves another program next to no time to save unseen.
    let prepared = prepare(path, &bytes);
    let old_side = read_side(path);
    let replaced = read_bytes(path).ok().map(|old| Contents::of_bytes(old, old_side.clone()));
    if expected.is_some() && replaced.as_ref().map(Contents::fingerprint) != expected && path.exists() {
        return Err(SaveError::ChangedOnDisk);
    }
    if replaced.as_ref().is_none_or(|old| old.body.bytes() != bytes) {
        prepared?.commit().map_err(not_written)?;
    }
    let side_path = side_path(path);
    let is_foreign = old_side.as_deref().is_some_and(|old_side| !is_ours(old_side));
    let side_now = match side {
        None if is_foreign || old_side.is_none() => old_side,
        None => remove(&side_path).map(|()| None).map_err(not_written)?,
        Some(side) => {
            if is_foreign {
                fs::rename(&side_path, side_path.with_added_extension("unreadable")).map_err(not_written)?;
            }
            if old_side.as_ref() != Some(&side) {
                // Not through a link: a downloaded folder could aim one at any file of the user's.
                replace(&side_path, &side).map_err(not_written)?;
            }
            Some(side)
        }
    };
    let written = Contents::of_bytes(bytes, side_now);
    Ok(Saved { fingerprint: written.fingerprint(), written, replaced })
}

/// A file that is already gone is fine.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// An atomic write with no questions asked, for Trowel's own files.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_aside(path, bytes)?.commit()
}

fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.sync_data()?;
    Ok(file)
}
