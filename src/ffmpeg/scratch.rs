//! Temporary files that FFmpeg opens by name.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// It goes when it is dropped. On Linux it is in no folder, so it also goes if Trowel is killed.
#[derive(Debug)]
pub struct ScratchFile {
    file: File,
    path: PathBuf,
    /// It comes after the file, since Windows cannot remove one that is open.
    _name: Option<TempPath>,
}

impl ScratchFile {
    /// It takes its room on the disk of `folder` where that can leave nothing behind in the folder,
    /// and otherwise among the system's temporary files.
    pub fn near(folder: &Path) -> io::Result<Self> {
        if let Some(unnamed) = Self::unnamed(folder) {
            return Ok(unnamed);
        }
        let named = tempfile::Builder::new().prefix("trowel-").tempfile()?;
        let (file, name) = named.into_parts();
        Ok(Self {
            file,
            path: name.to_path_buf(),
            _name: Some(name),
        })
    }

    #[cfg(target_os = "linux")]
    fn unnamed(folder: &Path) -> Option<Self> {
        use std::os::fd::AsRawFd;
        let file = tempfile::tempfile_in(folder).ok()?;
        // FFmpeg would take `self` to mean its own process.
        let process = dunce::canonicalize("/proc/self").ok()?;
        let path = process.join(format!("fd/{}", file.as_raw_fd()));
        File::open(&path).is_ok().then_some(Self {
            file,
            path,
            _name: None,
        })
    }

    #[cfg(not(target_os = "linux"))]
    fn unnamed(_folder: &Path) -> Option<Self> {
        None
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// With the protocol spelt out, so that no part of the path is taken for one.
    pub(super) fn address(&self) -> OsString {
        let mut address = OsString::from("file:");
        address.push(&self.path);
        address
    }
}
