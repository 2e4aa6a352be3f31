//! Trowel's own small files. Each carries a format version, so that a later release can migrate it and an earlier
//! one can leave it alone.

use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::source::BOM;
use crate::tr;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}", tr!("file-not-found"))]
    Missing,
    #[error("{}", tr!("stored-newer", version = .0))]
    Newer(u32),
    #[error("{}", tr!("stored-damaged", cause = .0))]
    Damaged(String),
}

pub fn read<T: DeserializeOwned>(path: &Path, newest_version: u32) -> Result<T, ReadError> {
    let text = std::fs::read_to_string(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ReadError::Missing,
        _ => ReadError::Damaged(error.to_string()),
    })?;
    let damaged = |error: serde_json::Error| ReadError::Damaged(error.to_string());
    let Versioned { version, content } = serde_json::from_str(text.trim_start_matches(BOM)).map_err(damaged)?;
    if version > newest_version {
        return Err(ReadError::Newer(version));
    }
    serde_json::from_value(content).map_err(damaged)
}

pub fn write(path: &Path, version: u32, content: &impl Serialize) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    super::disk::replace(path, &serde_json::to_vec_pretty(&Versioned { version, content })?)
}
