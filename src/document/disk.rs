//! Reading files, resolving paths, and the atomic write that [`super::writing`] builds on.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::aside::{self, Aside, patiently};
use super::bytes::LEAST_BYTES_ON_DISK;
use super::writing::{Batch, Replacing};
use super::{Bytes, Place, Problem, Source, buffer, side_path, stillness};
use crate::tr;

pub const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_LINKS: u8 = 40;
/// Small pieces are gathered into writes of this size.
const WRITE_BYTES: usize = 512 << 10;
/// How much is handed to the drive at a time, while the rest is still being written.
const WRITE_BACK_BYTES: usize = 2 << 20;

/// Whether any change after `now` would give a file or a folder another time than `modified`. Some
/// disks are too coarse to tell two changes apart that come within two seconds.
pub(crate) fn is_time_settled(modified: SystemTime, now: SystemTime) -> bool {
    now.duration_since(modified)
        .is_ok_and(|age| age > Duration::from_secs(2))
}

/// A hash of a file's content. Time stamps miss quick edits and change without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes))
    }

    /// The same as [`Self::of`] gives for the pieces joined.
    pub(super) fn of_pieces<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Self {
        Self(hashed(pieces).digest())
    }

    /// The same as [`Self::of`] gives for all that `content` holds, which is never in memory whole.
    pub(super) fn of_stream(mut content: impl Read) -> io::Result<Self> {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        let mut piece = vec![0; 1 << 16];
        loop {
            match content.read(&mut piece)? {
                0 => return Ok(Self(hasher.digest())),
                count => hasher.update(&piece[..count]),
            }
        }
    }

    pub fn value(self) -> u64 {
        self.0
    }

    /// The fingerprint of a file together with its side file.
    pub(crate) fn with_side(self, side: Option<&[u8]>) -> Self {
        side.map_or(self, |side| {
            Self(xxhash_rust::xxh3::xxh3_64_with_seed(side, self.0))
        })
    }
}

pub(super) fn hashed<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> xxhash_rust::xxh3::Xxh3 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for piece in pieces {
        hasher.update(piece);
    }
    hasher
}

pub(super) fn whole_file(code: &'static str) -> Problem {
    Problem::error(code, Place::WholeFile, tr!(code))
}

pub(crate) fn require_size(bytes: u64) -> Result<(), Problem> {
    (bytes <= MAX_FILE_BYTES)
        .then_some(())
        .ok_or_else(|| whole_file("file-too-large"))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => whole_file("file-not-found"),
        _ => Problem::error(
            "file-unreadable",
            Place::WholeFile,
            tr!("file-unreadable", cause = error.to_string()),
        ),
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
    fs::File::open(path)
        .and_then(|mut file| file.read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(bytes)
}

/// As [`read_bytes`], but a large zip is kept out of memory if there is room for a copy of it. Any
/// other file is needed whole.
pub(crate) fn read_shared(path: &Path) -> Result<Bytes, Problem> {
    let on_disk = || {
        let sizes = LEAST_BYTES_ON_DISK..=MAX_FILE_BYTES;
        let metadata = fs::metadata(path).ok()?;
        if !metadata.is_file() || !sizes.contains(&metadata.len()) {
            return None;
        }
        let (mut file, mut signature) = (fs::File::open(path).ok()?, [0_u8; 4]);
        file.read_exact(&mut signature).ok()?;
        (&signature == b"PK\x03\x04").then(|| Bytes::copy_of(&file).ok())?
    };
    on_disk().map_or_else(|| read_bytes(path).map(Bytes::from), Ok)
}

/// The first `count` bytes of a regular file that has at least `least_file_bytes`.
pub(crate) fn read_beginning(path: &Path, count: usize, least_file_bytes: u64) -> Option<Vec<u8>> {
    let metadata = fs::metadata(path).ok()?;
    if !metadata.is_file() || !(least_file_bytes..=MAX_FILE_BYTES).contains(&metadata.len()) {
        return None;
    }
    let mut bytes = vec![0; count];
    fs::File::open(path).ok()?.read_exact(&mut bytes).ok()?;
    Some(bytes)
}

pub fn read_source(path: &Path) -> Result<Source, Problem> {
    Source::from_bytes(read_bytes(path)?)
}

/// The file's name as it is shown to the user.
pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// Whether the path's extension is one of these, in either letter case.
pub(crate) fn path_has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| {
        extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Whether the name ends in one of these extensions, in either letter case.
pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| {
        extensions
            .iter()
            .any(|known| end.eq_ignore_ascii_case(known))
    })
}

/// One spelling for one file: absolute and with links followed, as far as the path exists.
pub fn resolve(path: &Path) -> PathBuf {
    stillness::once("resolved", path, || {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        follow_links(&absolute, &mut (0..MAX_LINKS))
    })
}

/// The one spelling of a path that exists. On Windows that begins with the drive's letter however
/// long it is, so that a file's path always begins with its folder's.
pub(crate) fn canonical(path: &Path) -> io::Result<PathBuf> {
    let canonical = dunce::canonicalize(path)?;
    let on_drive = canonical
        .to_str()
        .and_then(|text| text.strip_prefix(r"\\?\"))
        .filter(|rest| rest.get(1..3) == Some(r":\") && windows_allows(&rest[3..]));
    Ok(on_drive.map_or_else(|| canonical.clone(), PathBuf::from))
}

/// Whether Windows can give files and folders all the names in this relative path.
pub fn windows_allows(relative_path: &str) -> bool {
    let is_device = |name: &str| {
        let stem = name.split('.').next().unwrap_or_default();
        match stem.trim_end().to_ascii_uppercase().as_bytes() {
            b"CON" | b"PRN" | b"AUX" | b"NUL" => true,
            [b'C', b'O', b'M', number] | [b'L', b'P', b'T', number] => number.is_ascii_digit(),
            _ => false,
        }
    };
    let is_forbidden = |sign: char| sign.is_control() || "<>:\"|?*".contains(sign);
    let mut names = relative_path.split(['/', '\\']);
    names.all(|name| {
        let ends_badly = name.ends_with(['.', ' ']) && !matches!(name, "." | "..");
        !(ends_badly || name.contains(is_forbidden) || is_device(name))
    })
}

/// Also those that lead to nothing yet, since that is where a new file would land.
fn follow_links(path: &Path, links_left: &mut Range<u8>) -> PathBuf {
    canonical(path).unwrap_or_else(|_| {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else {
            return path.to_owned();
        };
        let folder = follow_links(folder, links_left);
        let target = fs::read_link(folder.join(name))
            .ok()
            .filter(|_| links_left.next().is_some());
        target.map_or(folder.join(name), |target| {
            follow_links(&folder.join(target), links_left)
        })
    })
}

/// For a path that the user did not choose: a downloaded folder could aim a link at any file of
/// theirs.
pub(crate) fn require_within(folder: &Path, path: &Path) -> Result<(), Problem> {
    resolve_within(folder, path)
        .map(drop)
        .ok_or_else(|| whole_file("file-leads-outside"))
}

fn resolve_within(folder: &Path, path: &Path) -> Option<PathBuf> {
    let path = resolve(path);
    // What a resolved path begins with is resolved too, and most folders are given that way.
    let is_below =
        folder.is_absolute() && path.starts_with(folder) || path.starts_with(resolve(folder));
    (is_below && path.components().all(|part| part != Component::ParentDir)).then_some(path)
}

/// Tested before anything is looked up, as looking up a network path already contacts its host.
fn leading_down(folder: &Path, name: &str) -> Option<PathBuf> {
    let named = PathBuf::from(name.replace('\\', "/"));
    let leads_down = named
        .components()
        .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    leads_down.then(|| folder.join(named))
}

/// Where a name in somebody else's file leads, unless that is outside `folder`. It may be spelt as
/// on Windows.
pub fn named_within(folder: &Path, name: &str) -> Option<PathBuf> {
    resolve_within(folder, &leading_down(folder, name)?)
}

/// As [`named_within`], if a file is there. That is asked first, since following the links of a
/// path takes a look at each of its folders.
pub(crate) fn file_within(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = leading_down(folder, name)?;
    stillness::once("is file", &path, || path.is_file()).then(|| resolve_within(folder, &path))?
}

/// The side file of the document at `path`, if it has one that can be read.
pub fn read_side(path: &Path) -> Option<Vec<u8>> {
    read_bytes(&side_path(path)).ok()
}

pub(super) fn not_written(path: &Path, error: io::Error) -> Problem {
    let folder = path.parent().unwrap_or(path).display().to_string();
    let of_folder = |code| Problem::error(code, Place::WholeFile, tr!(code, folder = &folder));
    match error.kind() {
        io::ErrorKind::NotFound => of_folder("save-folder-gone"),
        _ if aside::is_held_elsewhere(&error) && path.exists() => whole_file("save-in-use"),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            of_folder("save-folder-read-only")
        }
        _ => Problem::error(
            "save-failed",
            Place::WholeFile,
            tr!("save-failed", cause = error.to_string()),
        ),
    }
}

/// Writes one file and keeps no earlier version, so it is only for a path that holds nothing of the
/// user's.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let mut batch = Batch::without_history();
    let written = batch
        .add_file(path, bytes.to_vec(), Replacing::Chosen)
        .and_then(|()| batch.commit());
    written
        .map(drop)
        .map_err(|error| error.into_problem_of(path))
}

/// A file that is already gone is fine.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    patiently(|| fs::remove_file(path)).or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

/// An atomic write with no questions asked, for Trowel's own files.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_in_pieces(path, [bytes])
}

/// The same as [`replace`] does with the pieces joined.
pub(super) fn replace_in_pieces<'a>(
    path: &Path,
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> io::Result<()> {
    write_aside(path, pieces)?.commit()
}

/// Does all of an atomic write but the rename.
pub(super) fn write_aside<'a>(
    path: &Path,
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> io::Result<Aside> {
    fill_aside(path, |file| {
        let mut file = BufWriter::with_capacity(WRITE_BYTES, file);
        let mut waiting_bytes = 0;
        for piece in pieces
            .into_iter()
            .flat_map(|piece| piece.chunks(WRITE_BACK_BYTES))
        {
            file.write_all(piece)?;
            waiting_bytes += piece.len();
            if waiting_bytes >= WRITE_BACK_BYTES {
                aside::start_writing_back(file.get_ref());
                waiting_bytes = 0;
            }
        }
        file.flush()
    })
}

/// The same as [`write_aside`], for the rest of another file.
pub(super) fn copy_aside(path: &Path, mut content: &fs::File) -> io::Result<Aside> {
    fill_aside(path, |file| io::copy(&mut content, file).map(drop))
}

fn fill_aside(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<Aside> {
    let mut aside = Aside::of(path)?;
    fill(aside.file())?;
    #[cfg(unix)]
    copy_attributes(path, aside.file())?;
    aside.file().sync_data()?;
    Ok(aside)
}

/// A rename puts another file in the old one's place, so tags, labels and access lists have to be
/// carried over.
#[cfg(unix)]
fn copy_attributes(from: &Path, to: &fs::File) -> io::Result<()> {
    use xattr::FileExt;
    /// The kernel's signatures of the old content, and the privileges that it drops whenever a file
    /// is written.
    const OF_OLD_CONTENT: [&str; 3] = ["security.ima", "security.evm", "security.capability"];
    // There may be no file yet, or the drive may have no attributes.
    let Ok(names) = xattr::list(from) else {
        return Ok(());
    };
    for name in names.filter(|name| !OF_OLD_CONTENT.iter().any(|skipped| name == skipped)) {
        let Ok(Some(value)) = xattr::get(from, &name) else {
            continue;
        };
        // The system reserves some attributes for itself, which must not make a file impossible to
        // save.
        if let Err(error) = to.set_xattr(&name, &value)
            && matches!(
                error.kind(),
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
            )
        {
            return Err(error);
        }
    }
    Ok(())
}
