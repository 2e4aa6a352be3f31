//! A pack: the levels of one folder, in the order of their file names.
//!
//! The game has no file that lists a pack, so the names are the only order that reaches it.

mod catalogue;
mod changes;
mod entry;
pub mod naming;
mod play_through;
mod ratings;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::catalogue::Catalogue;
pub use self::changes::{Change, Step};
pub use self::entry::{Content, ContentKey, Entry};
pub(crate) use self::play_through::{Handover, PlayThrough};
use super::model::Level;
use crate::document::{Model, Source, disk, file_order, json};

/// The folder's levels in order, damaged ones too. Subfolders are packs of their own.
pub fn levels_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = json_files_in(folder)?;
    paths.retain(|path| disk::read_bytes(path).is_ok_and(|bytes| is_level(&bytes)));
    Ok(paths)
}

fn json_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_listed = |path: &PathBuf| {
        disk::path_has_extension(path, &[super::SMILIE.extension])
            && !disk::file_name(path).starts_with('.')
            && path.is_file()
    };
    let entries = fs::read_dir(folder)?.flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_listed));
    paths.sort_by(|one, other| file_order::compare(one, other));
    Ok(paths)
}

/// Charts, settings and other programs' maps are JSON too, and may name a level or have a `map`.
fn is_level(bytes: &[u8]) -> bool {
    let has = |key: &str| json::mentions_key(bytes, key);
    if has("levelname") && has("levelauthor") {
        return true;
    }
    if !has("map") {
        return false;
    }
    let is_named = has("levelname") || has("levelauthor");
    let level = Source::from_bytes(bytes.to_vec()).and_then(Level::parse);
    level.map_or(is_named, |level| {
        level.map.width() > 0 && (is_named || !level.players.is_empty())
    })
}
