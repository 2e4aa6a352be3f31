use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::{FIRST_RELEASED_VERSION, FORMAT_VERSION, HEADER_FILE, Header, RECORDS_FILE};
use crate::document::{Body, Contents, Place, Problem, Source, stored};
use crate::tr;

/// Unsaved work that a window left behind. While this value lives, no other window offers it.
pub struct Recovered {
    pub folder: PathBuf,
    pub header: Result<Header, Problem>,
    lock: File,
    records: Vec<u8>,
}

impl Recovered {
    /// Also clears away the journals of crashed windows that had nothing unsaved.
    pub fn find_all(root: &Path) -> Vec<Self> {
        let folders = fs::read_dir(root).into_iter().flatten().flatten();
        let mut found: Vec<Self> = folders
            .filter_map(|entry| Self::claim(entry.path()))
            .collect();
        found.sort_by(|a, b| a.folder.cmp(&b.folder));
        found
    }

    pub(super) fn claim(folder: PathBuf) -> Option<Self> {
        let mut lock = File::open(folder.join(RECORDS_FILE)).ok()?;
        lock.try_lock().ok()?;
        let header = match read_header(&folder) {
            Err(stored::ReadError::Missing) => {
                drop(lock);
                let _ = fs::remove_dir_all(&folder);
                return None;
            }
            header => header.map_err(|error| {
                Problem::error("recovery-unreadable", Place::WholeFile, error.to_string())
            }),
        };
        let mut records = Vec::new();
        let header = io::Read::read_to_end(&mut lock, &mut records)
            .map_err(damaged)
            .and(header);
        Some(Self {
            folder,
            header,
            lock,
            records,
        })
    }

    pub fn base(&self, index: usize) -> Result<Contents, Problem> {
        let read = |part: &str| fs::read(self.folder.join(format!("{index}.{part}")));
        let body = match read("binary") {
            Ok(bytes) => Body::Binary(bytes.into()),
            Err(_) => Body::Text(Source::from_bytes(read("text").map_err(damaged)?)?),
        };
        Ok(Contents {
            body,
            side: read("side").ok().map(Into::into),
        })
    }

    /// A last line that the crash cut short is left out.
    pub(in crate::document) fn records<R: DeserializeOwned>(
        &self,
    ) -> impl Iterator<Item = Result<R, Problem>> {
        let lines = self
            .records
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| line.ends_with(b"\n"));
        lines.map(|line| serde_json::from_slice(line).map_err(damaged))
    }

    pub fn discard(self) {
        drop(self.lock);
        // If this fails the work is offered once more, which loses nothing.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn read_header(folder: &Path) -> Result<Header, stored::ReadError> {
    let (version, header) = stored::read_with_version(&folder.join(HEADER_FILE), FORMAT_VERSION)?;
    if version < FIRST_RELEASED_VERSION {
        return Err(stored::ReadError::Damaged(tr!(
            "stored-unreleased",
            version = version
        )));
    }
    Ok(header)
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::error(
        "recovery-unreadable",
        Place::WholeFile,
        tr!("stored-damaged", cause = cause.to_string()),
    )
}
