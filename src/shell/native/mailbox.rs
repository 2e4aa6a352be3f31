//! Hands double-clicked files to the Trowel that is running already.
//!
//! The channel is a folder that only this user can enter. The window that holds the lock in it
//! takes the letters that other processes drop there. A letter belongs to whichever process removes
//! it, so its files open exactly once, even if the window answers just as the sender gives up.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use crate::document::disk::{self, Fingerprint};
use crate::document::job::Waker;
use crate::document::watch::FolderWatcher;

const LETTER_EXTENSION: &str = "letter";
/// The running Trowel may itself be starting, as when several files are opened at once.
const PATIENCE: Duration = Duration::from_secs(15);
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Taken,
    /// The caller has to open the files itself.
    NobodyThere,
}

pub struct Mailbox {
    folder: PathBuf,
    lock: File,
    is_claimed: bool,
    watcher: Option<FolderWatcher>,
    /// Letters may have come before the watcher could tell of them.
    is_unread: bool,
}

impl Mailbox {
    pub fn in_state_folder(state_folder: &Path) -> io::Result<Self> {
        // A window on another screen, such as that of a remote login, is of no use to this user.
        let screen = ["DISPLAY", "WAYLAND_DISPLAY", "SESSIONNAME"]
            .map(|name| env::var(name).unwrap_or_default())
            .join("\n");
        let name = format!("{:016x}", Fingerprint::of(screen.as_bytes()).value());
        let all = state_folder.join("mailboxes");
        fs::create_dir_all(&all)?;
        // On Windows, the folder takes over the access list of the user's profile.
        #[cfg(unix)]
        fs::set_permissions(&all, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let folder = all.join(name);
        fs::create_dir_all(&folder)?;
        Ok(Self {
            lock: File::create(folder.join("lock"))?,
            folder: disk::resolve(&folder),
            is_claimed: false,
            watcher: None,
            is_unread: false,
        })
    }

    /// Makes this the window that takes letters, unless another is. Returns whether it is.
    pub fn claim(&mut self) -> bool {
        if !self.is_claimed && self.lock.try_lock().is_ok() {
            self.is_claimed = true;
            self.is_unread = true;
        }
        self.is_claimed
    }

    pub fn listen(&mut self, waker: Waker) {
        self.watcher = FolderWatcher::new(waker).ok();
        if let Some(watcher) = &mut self.watcher {
            watcher.watch_only(&[self.folder.as_path()].into());
        }
        self.is_unread = true;
        self.claim();
    }

    /// Waits until a window has taken the paths, or plainly will not.
    pub fn send(&mut self, paths: &[PathBuf]) -> Delivery {
        if self.claim() {
            return Delivery::NobodyThere;
        }
        let Ok(letter) = self.post(paths) else {
            return Delivery::NobodyThere;
        };
        let deadline = Instant::now() + PATIENCE;
        while letter.exists() && !self.claim() && Instant::now() < deadline {
            thread::sleep(LOOK_AGAIN_AFTER);
        }
        match fs::remove_file(letter) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Delivery::Taken,
            Ok(()) | Err(_) => Delivery::NobodyThere,
        }
    }

    fn post(&self, paths: &[PathBuf]) -> io::Result<PathBuf> {
        let absolute = |path| Ok(std::path::absolute(path)?.into_os_string());
        let paths: Vec<OsString> = paths.iter().map(absolute).collect::<io::Result<_>>()?;
        let name = format!("{}.{LETTER_EXTENSION}", std::process::id());
        let letter = self.folder.join(name);
        disk::replace(&letter, &serde_json::to_vec(&paths)?)?;
        Ok(letter)
    }

    /// The paths in the letters that have come since the last call.
    pub fn take_paths(&mut self) -> Vec<PathBuf> {
        let changes = self.watcher.as_mut().map(FolderWatcher::take_changes);
        self.is_unread |= changes.is_some_and(|changes| !changes.is_empty());
        if !self.is_claimed || !std::mem::take(&mut self.is_unread) {
            return Vec::new();
        }
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut letters: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        letters.retain(|file| disk::path_has_extension(file, &[LETTER_EXTENSION]));
        letters.sort();
        let take = |letter: &PathBuf| {
            let bytes = fs::read(letter).ok()?;
            fs::remove_file(letter).ok()?;
            serde_json::from_slice::<Vec<OsString>>(&bytes).ok()
        };
        let paths = letters.iter().filter_map(take).flatten();
        paths.map(PathBuf::from).collect()
    }
}
