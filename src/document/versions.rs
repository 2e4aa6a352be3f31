//! Local history: what each save wrote, and what it replaced.
//!
//! Each document has a folder, named by a hash of its path. A version is a zip in it, named by its time and
//! fingerprint, that holds `about.json`, `file` and perhaps `side`.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::disk::{self, Fingerprint, Saved};
use super::{Contents, stored};

const FORMAT_VERSION: u32 = 1;
const MAX_VERSIONS_OF_A_FILE: usize = 50;
const MAX_BYTES_IN_ALL: u64 = 512 << 20;

/// For whoever looks into the folder.
#[derive(Serialize, Deserialize)]
struct About {
    path: String,
}

#[derive(Clone, Debug)]
pub struct Version {
    pub time: DateTime<Utc>,
    fingerprint: u64,
    archive: PathBuf,
}

/// All of it blocks.
#[derive(Clone)]
pub struct Versions {
    pub root: PathBuf,
    pub max_bytes: u64,
}

impl Versions {
    pub fn in_state_folder(state_folder: &Path) -> Self {
        Self { root: state_folder.join("versions"), max_bytes: MAX_BYTES_IN_ALL }
    }

    fn folder_of(&self, path: &Path) -> PathBuf {
        self.root.join(format!("{:016x}", Fingerprint::of(path.as_os_str().as_encoded_bytes()).value()))
    }

    /// Latest first.
    pub fn of(&self, path: &Path) -> Vec<Version> {
        list(&self.folder_of(path))
    }

    /// After a rename. If the new path has a history already, each stays as it is.
    pub fn follow(&self, from: &Path, to: &Path) {
        let _ = fs::rename(self.folder_of(from), self.folder_of(to));
    }

    /// `replaced_at` is when the file that the save replaced had been written.
    pub fn keep(&self, path: &Path, saved: &Saved, replaced_at: Option<DateTime<Utc>>) -> io::Result<()> {
        let now = Utc::now();
        if let Some(replaced) = &saved.replaced {
            self.add(path, replaced, replaced_at.map_or(now, |time| time.min(now)))?;
        }
        self.add(path, &saved.written, now)?;
        self.prune(path)
    }

    fn add(&self, path: &Path, contents: &Contents, time: DateTime<Utc>) -> io::Result<()> {
        let (fingerprint, latest) = (contents.fingerprint().value(), self.of(path).into_iter().next());
        if latest.as_ref().is_some_and(|latest| latest.fingerprint == fingerprint) {
            return Ok(());
        }
        let time = latest.map_or(time, |latest| time.max(latest.time + TimeDelta::milliseconds(1)));
        let about = stored::to_bytes(FORMAT_VERSION, &About { path: path.display().to_string() })?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let entries = [("about.json", &about[..]), ("file", contents.body.bytes())];
        for (name, bytes) in entries.into_iter().chain(contents.side_bytes().map(|side| ("side", side))) {
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
            zip.write_all(bytes)?;
        }
        let folder = self.folder_of(path);
        fs::create_dir_all(&folder)?;
        // The copies must be no more open to others than the most private of the files.
        #[cfg(unix)]
        fs::set_permissions(&self.root, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let name = format!("{}-{fingerprint:016x}.zip", time.timestamp_millis());
        disk::replace(&folder.join(name), zip.finish()?.get_ref())
    }

    /// The oldest go first. The last two of `path` stay, however large.
    fn prune(&self, path: &Path) -> io::Result<()> {
        let own = self.of(path);
        own.iter().skip(MAX_VERSIONS_OF_A_FILE).try_for_each(|version| disk::remove(&version.archive))?;
        let mut all: Vec<Version> = fs::read_dir(&self.root)?.flatten().flat_map(|own| list(&own.path())).collect();
        let is_spared = |version: &Version| own.iter().take(2).any(|own| own.archive == version.archive);
        all.sort_by_key(|version| std::cmp::Reverse((is_spared(version), version.time)));
        let mut bytes = 0;
        for version in all {
            bytes += fs::metadata(&version.archive).map_or(0, |metadata| metadata.len());
            if bytes > self.max_bytes && !is_spared(&version) {
                disk::remove(&version.archive)?;
                // This works only once it is empty.
                version.archive.parent().map(fs::remove_dir);
            }
        }
        Ok(())
    }
}

fn list(folder: &Path) -> Vec<Version> {
    let version = |archive: PathBuf| {
        let (millis, fingerprint) = archive.file_name()?.to_str()?.strip_suffix(".zip")?.rsplit_once('-')?;
        let time = DateTime::from_timestamp_millis(millis.parse().ok()?)?;
        Some(Version { time, fingerprint: u64::from_str_radix(fingerprint, 16).ok()?, archive })
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut versions: Vec<Version> = entries.filter_map(|entry| version(entry.path())).collect();
    versions.sort_by_key(|version| std::cmp::Reverse(version.time));
    versions
}

impl Version {
    pub fn has(&self, fingerprint: Fingerprint) -> bool {
        self.fingerprint == fingerprint.value()
    }

    /// The file and its side file.
    pub fn read(&self) -> io::Result<(Vec<u8>, Option<Vec<u8>>)> {
        let mut zip = ZipArchive::new(File::open(&self.archive)?)?;
        let has_side = zip.index_for_name("side").is_some();
        let mut entry = |name: &str| {
            let mut bytes = Vec::new();
            zip.by_name(name)?.take(disk::MAX_FILE_BYTES).read_to_end(&mut bytes).map(|_| bytes)
        };
        stored::parse::<About>(&entry("about.json")?, FORMAT_VERSION).map_err(io::Error::other)?;
        Ok((entry("file")?, has_side.then(|| entry("side")).transpose()?))
    }
}
