//! The zip under a package. Nothing is ever unpacked to disk.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read, Write};
use std::sync::Arc;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::InfoKind;
use crate::document::bytes::BytesReader;
use crate::document::disk::has_extension;
use crate::document::splicing::{Splicer, packed_range};
use crate::document::{Bytes, Place, Problem, disk, encoding};
use crate::tr;

const MAX_UNPACKED_BYTES: u64 = 2 << 30;
/// Where macOS puts resource forks when it zips a folder.
const MAC_FOLDER: &str = "__MACOSX/";
/// The bit of an entry's flags which says that its name is in UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
/// Deflating these again only takes time.
const PACKED_EXTENSIONS: &[&str] = &[
    "mp3", "ogg", "flac", "aac", "png", "jpg", "jpeg", "webp", "mp4",
];
/// A smaller entry is copied in about the time that it takes to write it as a part of its own.
const LEAST_SPLICED_BYTES: u64 = 1 << 20;

/// The new content of entries, by name. `None` removes an entry.
pub type Changes = BTreeMap<String, Option<Arc<Vec<u8>>>>;

#[derive(Clone, Debug)]
struct Entry {
    raw_name: Vec<u8>,
    /// The zip does not say which encoding the name is in, and it matters.
    is_name_ambiguous: bool,
    /// The decoded name with `/` as its separator, and without the top folder if everything is in
    /// one.
    name: String,
    size: u64,
    packed_size: u64,
    checksum: u32,
    escapes: bool,
}

impl Entry {
    fn is_file(&self) -> bool {
        !(self.escapes
            || self.name.is_empty()
            || self.name.ends_with('/')
            || self.name.starts_with(MAC_FOLDER))
    }
}

#[derive(Clone, Debug)]
pub struct Archive {
    bytes: Bytes,
    zip: ZipArchive<BytesReader>,
    /// The entries in the zip's own order, so that an index serves for both.
    entries: Vec<Entry>,
    /// The folder that holds everything, with its slash. It is empty if the files are at the top.
    top_folder: String,
    /// Of the names and info files that are not marked as UTF-8. Windows writes those in the
    /// system's code page.
    pub encoding: &'static Encoding,
}

fn damaged(cause: impl ToString) -> Problem {
    Problem::error(
        "chart-package-damaged",
        Place::WholeFile,
        tr!("chart-package-damaged", cause = cause.to_string()),
    )
}

fn check_sizes(sizes: impl Iterator<Item = u64> + Clone) -> Result<(), Problem> {
    if sizes.clone().all(|size| size <= disk::MAX_FILE_BYTES)
        && sizes.sum::<u64>() <= MAX_UNPACKED_BYTES
    {
        Ok(())
    } else {
        Err(Problem::error(
            "chart-package-too-large",
            Place::WholeFile,
            tr!("chart-package-too-large"),
        ))
    }
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

impl Archive {
    pub fn open(bytes: Bytes) -> Result<Self, Problem> {
        let mut zip = ZipArchive::new(bytes.reader()).map_err(damaged)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            entries.push(Entry {
                raw_name: file.name_raw().to_vec(),
                is_name_ambiguous: !file.name_raw().is_ascii()
                    && file.flags().as_u16() & UTF8_FLAG == 0,
                name: String::new(),
                size: file.size(),
                packed_size: file.compressed_size(),
                checksum: file.crc32(),
                escapes: false,
            });
        }
        check_sizes(entries.iter().map(|entry| entry.size))?;
        let archive = Self {
            bytes,
            zip,
            entries,
            top_folder: String::new(),
            encoding: UTF_8,
        }
        .decoded_as(UTF_8);
        let encoding = encoding::detect(&archive.unmarked_text());
        Ok(archive.decoded_as(encoding))
    }

    /// All that one detection goes by. RPE writes its info file in UTF-8 whatever the names are in.
    fn unmarked_text(&self) -> Vec<u8> {
        let names = self
            .entries
            .iter()
            .filter(|entry| entry.is_name_ambiguous)
            .map(|entry| entry.raw_name.clone());
        let info_files = InfoKind::ALL
            .into_iter()
            .filter_map(|kind| self.read(kind.file_name())?.ok());
        let texts: Vec<Vec<u8>> = names
            .chain(info_files.filter(|bytes| str::from_utf8(bytes).is_err()))
            .collect();
        texts.join(&b'\n')
    }

    fn decoded_as(mut self, encoding: &'static Encoding) -> Self {
        self.encoding = encoding;
        for entry in &mut self.entries {
            let encoding = if entry.is_name_ambiguous {
                encoding
            } else {
                UTF_8
            };
            let name = encoding
                .decode_without_bom_handling(&entry.raw_name)
                .0
                .replace('\\', "/");
            let has_drive = name.as_bytes().get(1) == Some(&b':');
            entry.escapes =
                name.starts_with('/') || has_drive || name.split('/').any(|part| part == "..");
            entry.name = name;
        }
        let inside = self
            .entries
            .iter()
            .filter(|entry| !entry.escapes && !entry.name.starts_with(MAC_FOLDER));
        let folders: Vec<&str> = inside
            .map(|entry| {
                entry
                    .name
                    .find('/')
                    .map_or("", |slash| &entry.name[..=slash])
            })
            .collect();
        let top_folder = folders
            .first()
            .filter(|first| folders.iter().all(|folder| folder == *first));
        self.top_folder = top_folder.copied().unwrap_or_default().to_owned();
        for entry in &mut self.entries {
            if !entry.escapes && entry.name.starts_with(&self.top_folder) {
                entry.name.drain(..self.top_folder.len());
            }
        }
        self
    }

    /// A few short names are too little for any detector, but a chart spells out the names of its
    /// files. This gives the archive in the encoding in which most of those are there, if that is
    /// not the present one. The second set of names only breaks a tie.
    pub(crate) fn decoded_to_hold(&self, wanted: &[HashSet<String>; 2]) -> Option<Self> {
        let held = |archive: &Self| {
            wanted
                .each_ref()
                .map(|names| archive.names().filter(|name| names.contains(*name)).count())
        };
        let others = [EUC_KR, BIG5, SHIFT_JIS, GBK, UTF_8]
            .into_iter()
            .filter(|_| self.has_ambiguous_names());
        others
            .map(|encoding| self.clone().decoded_as(encoding))
            .max_by_key(held)
            .filter(|best| held(best) > held(self))
    }

    /// Phira reads such names as code page 437.
    pub(crate) fn has_ambiguous_names(&self) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.is_name_ambiguous && !entry.name.is_ascii() && entry.is_file())
    }

    /// Phira looks into a top folder only if that has an entry of its own, and nothing lies beside
    /// it.
    pub(crate) fn hides_files_from_phira(&self) -> bool {
        let top_entry = self
            .entries
            .iter()
            .find(|entry| entry.name.is_empty() && entry.raw_name.ends_with(b"/"));
        let holds_all = |top: &Entry| {
            self.entries
                .iter()
                .all(|entry| entry.raw_name.starts_with(&top.raw_name))
        };
        !self.top_folder.is_empty() && !top_entry.is_some_and(holds_all)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries
            .iter()
            .filter(|entry| entry.is_file())
            .map(|entry| entry.name.as_str())
    }

    pub(crate) fn escaping_names(&self) -> impl Iterator<Item = &str> {
        self.entries
            .iter()
            .filter(|entry| entry.escapes)
            .map(|entry| entry.name.as_str())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.entries
            .iter()
            .position(|entry| entry.name == name && entry.is_file())
    }

    pub fn checksum(&self, name: &str) -> Option<u32> {
        self.index_of(name)
            .map(|index| self.entries[index].checksum)
    }

    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>, Problem>> {
        let index = self.index_of(name)?;
        let size = self.entries[index].size;
        // The stated size was checked against the limits, but it may be a lie.
        let bytes = self.unpack(index, size + 1).and_then(|bytes| {
            if bytes.len() as u64 > size {
                Err(io::Error::other(tr!("chart-entry-overlong")))
            } else {
                Ok(bytes)
            }
        });
        Some(bytes.map_err(|cause| damaged(format!("{name}: {cause}"))))
    }

    /// The start of each file, which is empty if it cannot be unpacked.
    pub(crate) fn beginnings(
        &self,
        most_bytes: u64,
        is_wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = (&str, Vec<u8>)> {
        let files = self
            .entries
            .iter()
            .enumerate()
            .filter(move |(_, entry)| entry.is_file() && is_wanted(&entry.name));
        files.map(move |(index, entry)| {
            (
                entry.name.as_str(),
                self.unpack(index, most_bytes).unwrap_or_default(),
            )
        })
    }

    fn unpack(&self, index: usize, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.zip
            .clone()
            .by_index(index)?
            .take(most_bytes)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A new entry must spell the top folder as the others do.
    fn raw_name_for(&self, name: &str) -> Vec<u8> {
        let is_folder_ambiguous =
            !self.top_folder.is_ascii() && self.entries.iter().any(|entry| entry.is_name_ambiguous);
        encoding::encode(
            &format!("{}{name}", self.top_folder),
            if is_folder_ambiguous {
                self.encoding
            } else {
                UTF_8
            },
        )
    }
}

/// The old entries in their order and without being packed again, then the new ones. Names keep
/// their bytes, unless `is_for_phira` and Phira would not find the files: then they are written in
/// UTF-8, with no top folder.
pub fn write(
    old: Option<&Archive>,
    changes: &Changes,
    is_for_phira: bool,
) -> Result<Bytes, Problem> {
    let renames = is_for_phira
        && old.is_some_and(|old| old.has_ambiguous_names() || old.hides_files_from_phira());
    if let Some(old) = old.filter(|_| changes.is_empty() && !renames) {
        return Ok(old.bytes.clone());
    }
    let kept = old
        .iter()
        .flat_map(|old| &old.entries)
        .filter(|entry| !changes.contains_key(&entry.name));
    check_sizes(
        kept.map(|entry| entry.size)
            .chain(changes.values().flatten().map(|bytes| bytes.len() as u64)),
    )?;
    let added_bytes: usize = changes.values().flatten().map(|bytes| bytes.len()).sum();
    let copied_bytes: u64 = (old.iter().flat_map(|old| &old.entries))
        .map(|entry| entry.packed_size)
        .filter(|size| *size < LEAST_SPLICED_BYTES)
        .sum();
    let source = old.map_or_else(|| Vec::new().into(), |old| old.bytes.clone());
    Splicer::written(&source, copied_bytes + added_bytes as u64, |splicer| {
        write_zip(splicer, old, changes.clone(), renames)
    })
    .map_err(damaged)
}

fn write_zip(
    splicer: &Splicer,
    old: Option<&Archive>,
    mut changes: Changes,
    renames: bool,
) -> io::Result<()> {
    let mut writer = ZipWriter::new(splicer);
    let add = |writer: &mut ZipWriter<_>, name: &str, raw_name: &[u8], bytes: &[u8]| {
        let is_packed = has_extension(name, PACKED_EXTENSIONS);
        let method = if is_packed {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        let raw_name = if renames { name.as_bytes() } else { raw_name };
        writer.start_file_with_options(
            SimpleFileOptions::default()
                .compression_method(method)
                .name(raw_name),
        )?;
        writer.write_all(bytes)
    };
    if let Some(old) = old {
        let mut zip = ZipArchive::new(splicer.reader())?;
        for (index, entry) in old.entries.iter().enumerate() {
            match changes.get_mut(&entry.name).map(Option::take) {
                Some(Some(bytes)) => add(&mut writer, &entry.name, &entry.raw_name, &bytes)?,
                None if !renames || entry.is_file() => {
                    let file = zip.by_index_raw(index)?;
                    if entry.packed_size >= LEAST_SPLICED_BYTES
                        && let Some(packed) = packed_range(&file, old.bytes.len())
                    {
                        splicer.expect_copy_of(packed);
                    }
                    if renames {
                        writer.raw_copy_file_rename(file, &entry.name)?;
                    } else {
                        writer.raw_copy_file(file)?;
                    }
                }
                Some(None) | None => {}
            }
        }
    }
    for (name, bytes) in &changes {
        if let Some(bytes) = bytes {
            let raw_name =
                old.map_or_else(|| name.clone().into_bytes(), |old| old.raw_name_for(name));
            add(&mut writer, name, &raw_name, bytes)?;
        }
    }
    writer.finish()?;
    Ok(())
}
