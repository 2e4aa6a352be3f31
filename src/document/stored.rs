//! Trowel's own small files. Each carries a format version, so that a later release can migrate it
//! and an earlier one can leave it alone.

use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::source::BOM;
use crate::settings::{self, Settings};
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
    read_with_version(path, newest_version).map(|(_, content)| content)
}

/// What the window last stored, for the command line. Settings that cannot be read count as the
/// defaults, as they do in the window.
pub(crate) fn settings_of_this_user() -> Settings {
    let stored =
        |folder: PathBuf| read(&folder.join(Settings::FILE_NAME), Settings::FORMAT_VERSION).ok();
    settings::state_folder()
        .ok()
        .and_then(stored)
        .unwrap_or_default()
}

/// Also gives the format version that the file has.
pub(crate) fn read_with_version<T: DeserializeOwned>(
    path: &Path,
    newest_version: u32,
) -> Result<(u32, T), ReadError> {
    match std::fs::read(path) {
        Ok(bytes) => parse_with_version(&bytes, newest_version),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(ReadError::Missing),
        Err(error) => Err(ReadError::Damaged(error.to_string())),
    }
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest_version: u32) -> Result<T, ReadError> {
    parse_with_version(bytes, newest_version).map(|(_, content)| content)
}

fn parse_with_version<T: DeserializeOwned>(
    bytes: &[u8],
    newest_version: u32,
) -> Result<(u32, T), ReadError> {
    let damaged = |error: serde_json::Error| ReadError::Damaged(error.to_string());
    let json = bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes);
    let mut value = serde_json::from_slice(json).map_err(damaged)?;
    respell_whole_numbers(&mut value);
    let Versioned { version, content } = serde_json::from_value(value).map_err(damaged)?;
    if version > newest_version {
        return Err(ReadError::Newer(version));
    }
    Ok((version, serde_json::from_value(content).map_err(damaged)?))
}

/// Another tool may have written `1` as `1.0` or `1e0`.
fn respell_whole_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell_whole_numbers),
        Value::Object(fields) => fields.values_mut().for_each(respell_whole_numbers),
        _ => {
            if let Some(whole) = value
                .as_f64()
                .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            {
                *value = (whole as i64).into();
            }
        }
    }
}

/// `content` is a struct, whose fields follow `version`.
pub(crate) fn to_bytes(version: u32, content: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&Versioned { version, content })?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub fn write(path: &Path, version: u32, content: &impl Serialize) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    super::disk::replace(path, &to_bytes(version, content)?)
}
