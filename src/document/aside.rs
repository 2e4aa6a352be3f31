//! A file's new content, written beside it and then renamed over it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

/// On Windows a virus scanner or the search index opens each new file for a moment, and nothing can
/// rename or remove it meanwhile. Together these make about a second.
const WAITS_MILLISECONDS: [u64; 7] = [5, 10, 25, 60, 150, 300, 500];

/// Whether Windows has refused because another program has the file open. It then says "access
/// denied", "sharing violation" or "lock violation".
pub(super) fn is_held_elsewhere(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries again for a moment while another program holds the file.
pub(crate) fn patiently<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for milliseconds in WAITS_MILLISECONDS {
        match operation() {
            Err(error) if is_held_elsewhere(&error) => {
                std::thread::sleep(Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    operation()
}

/// Sets the drive to work on what the file holds so far, and does not wait for it. The sync at the
/// end then has little left to do.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "writing back is asked for through libc")]
pub(super) fn start_writing_back(file: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and no pointer is passed. A failure shows in the sync.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
pub(super) fn start_writing_back(_: &File) {}

/// Dropping it leaves nothing behind.
#[cfg(unix)]
pub(super) struct Aside(atomic_write_file::AtomicWriteFile);

#[cfg(unix)]
impl Aside {
    /// It has the owner and the permissions of the file that it will replace.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        atomic_write_file::AtomicWriteFile::open(path).map(Self)
    }

    pub(super) fn file(&mut self) -> &mut File {
        self.0.as_file_mut()
    }

    pub(super) fn commit(self) -> io::Result<()> {
        self.0.commit()
    }
}

/// Dropping it leaves nothing behind. `atomic_write_file` would try its rename only once, and then
/// leave its copy there.
#[cfg(windows)]
pub(super) struct Aside {
    file: File,
    name: tempfile::TempPath,
    destination: std::path::PathBuf,
}

#[cfg(windows)]
impl Aside {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        // The crate's own way of making the file would mark it as temporary.
        let made = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let (file, name) = made.into_parts();
        Ok(Self {
            file,
            name,
            destination: path.to_owned(),
        })
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        self.file.sync_all()?;
        drop(self.file);
        patiently(|| std::fs::rename(&self.name, &self.destination))?;
        self.name.disable_cleanup(true);
        Ok(())
    }
}
