//! One version on disk: a zip that holds `about.json`, `file` and perhaps `side`.
//!
//! If the file is itself a zip, as a chart package is, its large entries are cut out of `file` and
//! stored in `entries/` under a hash of their bytes. A song that stays the same is then stored once
//! for all versions. Format 1 is the same without the cutting.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::FORMAT_VERSION;
use crate::document::splicing::packed_range;
use crate::document::{Bytes, Contents, disk, stored};
use crate::tr;

const ENTRIES_FOLDER: &str = "entries";
/// A smaller entry would take a whole block of the disk and a write of its own, to save little.
const LEAST_SHARED_BYTES: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
struct About {
    /// The document's path. It is there only for a person who looks into the folder.
    path: String,
    #[serde(default)]
    cut_out: Vec<Cut>,
}

#[derive(Serialize, Deserialize)]
struct Cut {
    /// Where in `file` the entry goes back in.
    at: usize,
    hash: String,
}

fn hash_of<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> String {
    format!("{:032x}", disk::hashed(pieces).digest128())
}

fn entry_path(archive: &Path, hash: &str) -> PathBuf {
    archive.with_file_name(ENTRIES_FOLDER).join(hash)
}

/// Where the packed bytes of a zip's large entries lie, in order. Any other file has none.
fn large_entries(bytes: &Bytes) -> Vec<Range<usize>> {
    let first_piece = bytes.pieces().next().unwrap_or_default();
    if !first_piece.starts_with(b"PK") {
        return Vec::new();
    }
    let Ok(mut zip) = ZipArchive::new(bytes.reader()) else {
        return Vec::new();
    };
    let entry_count = zip.len();
    let range_of = |index| packed_range(&zip.by_index_raw(index).ok()?, bytes.len());
    let mut ranges: Vec<Range<usize>> = (0..entry_count).filter_map(range_of).collect();
    ranges.retain(|range| range.len() >= LEAST_SHARED_BYTES);
    ranges.sort_by_key(|range| range.start);
    // The entries of a damaged zip may overlap.
    ranges.dedup_by(|later, earlier| later.start < earlier.end);
    ranges
}

/// Stores `contents`, a version of the file at `path`.
pub fn write(archive: &Path, path: &Path, contents: &Contents) -> io::Result<()> {
    let bytes = contents.body.shared();
    let options = SimpleFileOptions::default().compression_level(Some(1));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut about = About {
        path: path.display().to_string(),
        cut_out: Vec::new(),
    };
    let mut done = 0;
    let mut kept = 0;
    zip.start_file("file", options)?;
    for range in large_entries(&bytes) {
        for piece in bytes.pieces_of(done..range.start) {
            zip.write_all(piece)?;
        }
        kept += range.start - done;
        done = range.end;
        about.cut_out.push(Cut {
            at: kept,
            hash: store_entry(archive, &bytes, range)?,
        });
    }
    for piece in bytes.pieces_of(done..bytes.len()) {
        zip.write_all(piece)?;
    }
    if let Some(side) = contents.side_bytes() {
        zip.start_file("side", options)?;
        zip.write_all(side)?;
    }
    zip.start_file("about.json", options)?;
    zip.write_all(&stored::to_bytes(FORMAT_VERSION, &about)?)?;
    disk::replace(archive, zip.finish()?.get_ref())
}

/// Gives the entry's hash.
fn store_entry(archive: &Path, zip: &Bytes, entry: Range<usize>) -> io::Result<String> {
    let hash = hash_of(zip.pieces_of(entry.clone()));
    let path = entry_path(archive, &hash);
    if !path
        .metadata()
        .is_ok_and(|stored| stored.len() == entry.len() as u64)
    {
        fs::create_dir_all(archive.with_file_name(ENTRIES_FOLDER))?;
        disk::replace_in_pieces(&path, zip.pieces_of(entry))?;
    }
    Ok(hash)
}

fn unpack(zip: &mut ZipArchive<File>, name: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zip.by_name(name)?
        .take(disk::MAX_FILE_BYTES)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn open(archive: &Path) -> io::Result<(ZipArchive<File>, About)> {
    let mut zip = ZipArchive::new(File::open(archive)?)?;
    let about = stored::parse(&unpack(&mut zip, "about.json")?, FORMAT_VERSION)
        .map_err(io::Error::other)?;
    Ok((zip, about))
}

/// The file and its side file.
pub fn read(archive: &Path) -> io::Result<(Vec<u8>, Option<Vec<u8>>)> {
    let (mut zip, about) = open(archive)?;
    let side = if zip.index_for_name("side").is_some() {
        Some(unpack(&mut zip, "side")?)
    } else {
        None
    };
    let rest = unpack(&mut zip, "file")?;
    let damaged = || io::Error::other(tr!("versions-entry-damaged"));
    let mut bytes = Vec::new();
    let mut done = 0;
    for Cut { at, hash } in about.cut_out {
        let entry = disk::read_bytes(&entry_path(archive, &hash))
            .ok()
            .filter(|entry| hash_of(std::iter::once(entry.as_slice())) == hash);
        bytes.extend_from_slice(rest.get(done..at).ok_or_else(damaged)?);
        bytes.extend_from_slice(&entry.ok_or_else(damaged)?);
        done = at;
    }
    bytes.extend_from_slice(&rest[done..]);
    Ok((bytes, side))
}

/// The files in `entries/` that a version needs.
pub(crate) fn shared_entries(archive: &Path) -> HashSet<PathBuf> {
    if !archive.with_file_name(ENTRIES_FOLDER).exists() {
        return HashSet::new();
    }
    let cuts = open(archive)
        .map(|(_, about)| about.cut_out)
        .unwrap_or_default();
    cuts.iter()
        .map(|cut| entry_path(archive, &cut.hash))
        .collect()
}

/// `folder` is that of one file's versions.
pub(crate) fn remove_entries_except(folder: &Path, needed: &HashSet<PathBuf>) -> io::Result<()> {
    let entries = fs::read_dir(folder.join(ENTRIES_FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.path())
        .filter(|entry| !needed.contains(entry))
        .try_for_each(|entry| disk::remove(&entry))
}
