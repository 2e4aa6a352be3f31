//! Local history: what each save wrote, and what any write replaced.
//!
//! Each file has a folder, named by a hash of its path, and limits of its own. The folder holds a
//! zip for each version ([`archive`]), named by its time and fingerprint, and `about.json`.

mod archive;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::Contents;
use super::disk::{self, Fingerprint};
use super::stored::{self, ReadError};

const FORMAT_VERSION: u32 = 2;
const MAX_VERSIONS_OF_A_FILE: usize = 50;
const MAX_BYTES_OF_A_FILE: u64 = 512 << 20;
/// These stay however large they are: what the last save wrote, and what it replaced.
const ALWAYS_KEPT: usize = 2;
const ABOUT_FILE: &str = "about.json";
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long after its last change the history of a file that has gone is dropped.
const DAYS_KEPT_WHEN_GONE: u32 = 90;

/// Which file a folder is for. Format 1 had no such file.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct About {
    path: String,
    /// The file that Trowel last generated this one from.
    made_from: Option<String>,
    /// What it generated, latest first. Version control may bring back an older one.
    made: Vec<Fingerprint>,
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
    pub max_bytes_of_a_file: u64,
}

impl Versions {
    pub fn in_state_folder(state_folder: &Path) -> Self {
        Self {
            root: state_folder.join("versions"),
            max_bytes_of_a_file: MAX_BYTES_OF_A_FILE,
        }
    }

    fn folder_of(&self, path: &Path) -> PathBuf {
        self.root.join(format!(
            "{:016x}",
            Fingerprint::of(path.as_os_str().as_encoded_bytes()).value()
        ))
    }

    /// Latest first.
    pub fn of(&self, path: &Path) -> Vec<Version> {
        list(&self.folder_of(path))
    }

    /// After a rename. If the new path has a history already, each stays as it is.
    pub fn follow(&self, from: &Path, to: &Path) {
        if fs::rename(self.folder_of(from), self.folder_of(to)).is_ok() {
            let _ = self.change_about(to, |_| {});
        }
    }

    /// Adds a version, unless it is the latest already. `time` is when the file came to hold
    /// `contents`.
    pub fn keep(&self, path: &Path, contents: &Contents, time: DateTime<Utc>) -> io::Result<()> {
        let _lock = self.lock()?;
        let fingerprint = contents.fingerprint();
        let latest = self.of(path).into_iter().next();
        if latest
            .as_ref()
            .is_some_and(|latest| latest.has(fingerprint))
        {
            return Ok(());
        }
        let time = latest.map_or(time, |latest| {
            time.max(latest.time + TimeDelta::milliseconds(1))
        });
        self.change_about(path, |_| {})?;
        let name = format!(
            "{}-{:016x}.zip",
            time.timestamp_millis(),
            fingerprint.value()
        );
        archive::write(&self.folder_of(path).join(name), path, contents)?;
        self.prune(path)?;
        self.sweep()
    }

    /// Notes that the file at `path` has just been generated from `source`.
    pub(crate) fn note_made_from(
        &self,
        path: &Path,
        source: &Path,
        made: Fingerprint,
    ) -> io::Result<()> {
        let _lock = self.lock()?;
        let source = Some(source.display().to_string());
        self.change_about(path, |about| {
            if about.made_from != source {
                about.made_from = source;
                about.made.clear();
            }
            about.made.retain(|earlier| *earlier != made);
            about.made.insert(0, made);
            about.made.truncate(MAX_VERSIONS_OF_A_FILE);
        })?;
        self.sweep()
    }

    /// Whether a file with this fingerprint was generated at `path` from `source`.
    pub(crate) fn was_made_from(
        &self,
        path: &Path,
        source: &Path,
        fingerprint: Fingerprint,
    ) -> bool {
        read_about(&self.folder_of(path)).is_ok_and(|about| {
            about.made_from == Some(source.display().to_string())
                && about.made.contains(&fingerprint)
        })
    }

    /// Makes the store, and keeps other windows and commands out of it until the result is dropped.
    /// Otherwise one could remove a shared entry that another's new version is about to name.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.root)?;
        // The copies must be no more open to others than the most private of the files.
        #[cfg(unix)]
        fs::set_permissions(
            &self.root,
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        let file = File::create(self.root.join("lock"))?;
        // Some network drives have no locks. Versions without one are better than none.
        let _ = file.lock();
        Ok(file)
    }

    fn change_about(&self, path: &Path, change: impl FnOnce(&mut About)) -> io::Result<()> {
        let folder = self.folder_of(path);
        let old = match read_about(&folder) {
            Err(newer @ ReadError::Newer(_)) => return Err(io::Error::other(newer)),
            other => other.unwrap_or_default(),
        };
        let mut about = About {
            path: path.display().to_string(),
            ..old.clone()
        };
        change(&mut about);
        if about == old {
            Ok(())
        } else {
            stored::write(&folder.join(ABOUT_FILE), FORMAT_VERSION, &about)
        }
    }

    /// Drops the oldest versions of this one file. An entry that versions share counts once.
    fn prune(&self, path: &Path) -> io::Result<()> {
        let mut needed = HashSet::new();
        let mut bytes = 0;
        let size_of = |file: &Path| file.metadata().map_or(0, |metadata| metadata.len());
        for (index, version) in self.of(path).into_iter().enumerate() {
            let mut entries = archive::shared_entries(&version.archive);
            entries.retain(|entry| !needed.contains(entry));
            bytes +=
                size_of(&version.archive) + entries.iter().map(|entry| size_of(entry)).sum::<u64>();
            if index < ALWAYS_KEPT
                || index < MAX_VERSIONS_OF_A_FILE && bytes <= self.max_bytes_of_a_file
            {
                needed.extend(entries);
            } else {
                disk::remove(&version.archive)?;
            }
        }
        archive::remove_entries_except(&self.folder_of(path), &needed)
    }

    /// Once a day, drops the histories of files that are gone and were last written long ago.
    /// Nothing else bounds the store as a whole, because one file's versions must never push out
    /// another's.
    fn sweep(&self) -> io::Result<()> {
        let age_of = |file: &Path| file.metadata().ok()?.modified().ok()?.elapsed().ok();
        let mark = self.root.join("swept");
        if age_of(&mark).is_some_and(|age| age < DAY) {
            return Ok(());
        }
        disk::replace(&mark, b"")?;
        for folder in fs::read_dir(&self.root)?
            .flatten()
            .map(|entry| entry.path())
        {
            let is_gone = |about: About| {
                let path = Path::new(&about.path);
                // A path that is not Unicode was not stored exactly, and would only seem to be
                // gone.
                self.folder_of(path) == folder && !path.exists()
            };
            let is_old = age_of(&folder).is_some_and(|age| age > DAY * DAYS_KEPT_WHEN_GONE);
            if is_old && read_about(&folder).is_ok_and(is_gone) {
                fs::remove_dir_all(&folder)?;
            }
        }
        Ok(())
    }
}

fn read_about(folder: &Path) -> Result<About, ReadError> {
    stored::read(&folder.join(ABOUT_FILE), FORMAT_VERSION)
}

fn list(folder: &Path) -> Vec<Version> {
    let version = |archive: PathBuf| {
        let (millis, fingerprint) = archive
            .file_name()?
            .to_str()?
            .strip_suffix(".zip")?
            .rsplit_once('-')?;
        let time = DateTime::from_timestamp_millis(millis.parse().ok()?)?;
        Some(Version {
            time,
            fingerprint: u64::from_str_radix(fingerprint, 16).ok()?,
            archive,
        })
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
        archive::read(&self.archive)
    }
}
