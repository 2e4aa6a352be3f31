//! The zip under a package. Nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{SONG_EXTENSIONS, has_extension};
use crate::document::{Place, Problem, disk};
use crate::tr;

const MAX_UNPACKED_BYTES: u64 = 2 << 30;
/// Where macOS puts resource forks when it zips a folder.
const MAC_FOLDER: &str = "__MACOSX/";

#[derive(Clone, Debug)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Debug)]
struct Entry {
    /// Below the top folder, if everything is in one.
    name: String,
    size: u64,
    escapes: bool,
}

#[derive(Debug)]
pub struct Archive {
    bytes: SharedBytes,
    zip: ZipArchive<Cursor<SharedBytes>>,
    /// By index in the zip.
    entries: Vec<Entry>,
    /// With its slash; empty if the files are at the top.
    top_folder: String,
}

/// RPE and Windows' own zip write the system's code page, which for charters is GBK; other tools write UTF-8.
pub fn text_of(bytes: &[u8]) -> String {
    std::str::from_utf8(bytes).map_or_else(|_| encoding_rs::GBK.decode(bytes).0.into_owned(), str::to_owned)
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::error("chart-package-damaged", Place::WholeFile, tr!("chart-package-damaged", cause = cause.to_string()))
}

fn too_large() -> Problem {
    Problem::error("chart-package-too-large", Place::WholeFile, tr!("chart-package-too-large"))
}

fn check_sizes(sizes: impl Iterator<Item = u64> + Clone) -> Result<(), Problem> {
    let is_within = sizes.clone().all(|size| size <= disk::MAX_FILE_BYTES) && sizes.sum::<u64>() <= MAX_UNPACKED_BYTES;
    is_within.then_some(()).ok_or_else(too_large)
}

impl Archive {
    pub fn open(bytes: Arc<Vec<u8>>) -> Result<Self, Problem> {
        let bytes = SharedBytes(bytes);
        let mut zip = ZipArchive::new(Cursor::new(bytes.clone())).map_err(damaged)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let name = text_of(file.name_raw()).replace('\\', "/");
            let has_drive = name.as_bytes().get(1) == Some(&b':');
            let escapes = name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..");
            entries.push(Entry { name, size: file.size(), escapes });
        }
        check_sizes(entries.iter().map(|entry| entry.size))?;
        let folders: Vec<&str> = (entries.iter().filter(|entry| !entry.escapes && !entry.name.starts_with(MAC_FOLDER)))
            .map(|entry| entry.name.find('/').map_or("", |slash| &entry.name[..=slash]))
            .collect();
        let top_folder = folders.first().filter(|first| folders.iter().all(|folder| folder == *first));
        let top_folder = top_folder.copied().unwrap_or_default().to_owned();
        for entry in entries.iter_mut().filter(|entry| !entry.escapes && entry.name.starts_with(&top_folder)) {
            entry.name.drain(..top_folder.len());
        }
        Ok(Self { bytes, zip, entries, top_folder })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.entries.iter().filter(|entry| !entry.escapes).map(|entry| entry.name.as_str());
        names.filter(|name| !(name.is_empty() || name.ends_with('/') || name.starts_with(MAC_FOLDER)))
    }

    pub fn escaping_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|entry| entry.escapes).map(|entry| entry.name.as_str())
    }

    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>, Problem>> {
        let index = self.entries.iter().position(|entry| !entry.escapes && !name.is_empty() && entry.name == name)?;
        Some(self.unpack(index).map_err(|cause| damaged(format!("{name}: {cause}"))))
    }

    fn unpack(&self, index: usize) -> std::io::Result<Vec<u8>> {
        let (mut bytes, size) = (Vec::new(), self.entries[index].size);
        // The stated size was checked against the limits, but it may be a lie.
        self.zip.clone().by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > size { Err(std::io::Error::other(tr!("chart-entry-overlong"))) } else { Ok(bytes) }
    }
}

/// The old entries in their order and without being packed again, then the new ones.
pub fn write(old: Option<&Archive>, changes: &BTreeMap<String, Option<Arc<Vec<u8>>>>) -> Result<Vec<u8>, Problem> {
    if let Some(old) = old.filter(|_| changes.is_empty()) {
        return Ok(old.bytes.0.to_vec());
    }
    let kept = old.iter().flat_map(|old| &old.entries).filter(|entry| !changes.contains_key(&entry.name));
    check_sizes(kept.map(|entry| entry.size).chain(changes.values().flatten().map(|bytes| bytes.len() as u64)))?;
    write_zip(old, changes.clone()).map_err(damaged)
}

fn write_zip(old: Option<&Archive>, mut changes: BTreeMap<String, Option<Arc<Vec<u8>>>>) -> std::io::Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let top_folder = old.map_or("", |old| &old.top_folder);
    let add = |writer: &mut ZipWriter<_>, name: &str, bytes: &[u8]| {
        // Sound and pictures are packed already; deflating them again only takes time.
        let is_packed = SONG_EXTENSIONS
            .iter()
            .chain(&["png", "jpg", "jpeg"])
            .any(|packed| *packed != "wav" && has_extension(name, packed));
        let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        writer.start_file(format!("{top_folder}{name}"), SimpleFileOptions::default().compression_method(method))?;
        writer.write_all(bytes)
    };
    if let Some(old) = old {
        let mut zip = old.zip.clone();
        for (index, entry) in old.entries.iter().enumerate() {
            match changes.get_mut(&entry.name).map(Option::take) {
                Some(Some(bytes)) => add(&mut writer, &entry.name, &bytes)?,
                Some(None) => {}
                None => {
                    let file = zip.by_index_raw(index)?;
                    let name = text_of(file.name_raw());
                    writer.raw_copy_file_rename(file, name)?;
                }
            }
        }
    }
    changes
        .iter()
        .filter_map(|(name, bytes)| Some((name, bytes.as_ref()?)))
        .try_for_each(|(name, bytes)| add(&mut writer, name, bytes))?;
    Ok(writer.finish()?.into_inner())
}
