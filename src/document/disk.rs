//! Reading and atomically writing users' files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use super::{Place, Problem, Source};
use crate::tr;

pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// A hash of a file's content. Time stamps miss quick edits and change without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }
}

fn whole_file(code: &'static str) -> Problem {
    Problem::error(code, Place::WholeFile, tr!(code))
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
    if metadata.len() > MAX_FILE_BYTES {
        return Err(whole_file("file-too-large"));
    }
    fs::read(path).map_err(unreadable)
}

pub fn read_source(path: &Path) -> Result<Source, Problem> {
    Source::from_bytes(read_bytes(path)?)
}

/// One spelling for one file: absolute and with links followed, as far as the path exists.
pub fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The user can choose to overwrite it.
    #[error("{}", tr!("save-changed-on-disk"))]
    ChangedOnDisk,
    #[error(transparent)]
    Failed(#[from] Problem),
}

/// Leaves the file wholly old or wholly new. With `expected`, refuses to replace a file that holds anything else.
pub fn save(path: &Path, bytes: &[u8], expected: Option<Fingerprint>) -> Result<Fingerprint, SaveError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(whole_file("file-too-large").into());
    }
    // The rename would replace a symbolic link rather than the file that it points to.
    let path = resolve(path);
    if let Ok(metadata) = fs::metadata(&path) {
        if metadata.is_dir() {
            return Err(whole_file("file-is-folder").into());
        }
        if !metadata.is_file() {
            return Err(whole_file("file-not-regular").into());
        }
        // A rename needs only the folder to be writable, and would get past the file's own protection.
        if metadata.permissions().readonly() {
            return Err(whole_file("save-read-only").into());
        }
        if let Some(expected) = expected
            && !read_bytes(&path).is_ok_and(|on_disk| Fingerprint::of(&on_disk) == expected)
        {
            return Err(SaveError::ChangedOnDisk);
        }
    }
    replace(&path, bytes).map_err(|error| {
        Problem::error("save-failed", Place::WholeFile, tr!("save-failed", cause = error.to_string()))
    })?;
    Ok(Fingerprint::of(bytes))
}

/// An atomic write with no questions asked, for Trowel's own files.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
