//! A file in the state folder that is kept in step with a value, so that the value survives a crash
//! too.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::session::Session;
use super::tab::Services;
use crate::document::Severity;
use crate::document::job::{Job, Waker};
use crate::document::stored::{self, ReadError};
use crate::settings::Settings;
use crate::tr;

pub trait Kept:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + 'static
{
    const FILE_NAME: &str;
    const FORMAT_VERSION: u32;
    /// The Fluent key of the message for a file that cannot be read.
    const UNREADABLE: &str;
    /// The Fluent key of the message for a file that cannot be written.
    const NOT_SAVED: &str;

    /// For a state folder that has no such file yet.
    fn first(_state_folder: &Path) -> Self {
        Self::default()
    }

    /// The version that this value is written with.
    fn written_version(&self) -> u32 {
        Self::FORMAT_VERSION
    }
}

impl Kept for Session {
    const FILE_NAME: &str = "session.json";
    const FORMAT_VERSION: u32 = 1;
    const UNREADABLE: &str = "session-unreadable";
    const NOT_SAVED: &str = "session-not-saved";
}

impl Kept for Settings {
    const FILE_NAME: &str = Settings::FILE_NAME;
    const FORMAT_VERSION: u32 = Settings::FORMAT_VERSION;
    const UNREADABLE: &str = "settings-unreadable";
    const NOT_SAVED: &str = "settings-not-saved";

    /// A session of format 1 may hold the theme and the scale, under the same names.
    fn first(state_folder: &Path) -> Self {
        stored::read(&state_folder.join(Session::FILE_NAME), 1).unwrap_or_default()
    }

    fn written_version(&self) -> u32 {
        self.format_version()
    }
}

pub struct KeptFile<T> {
    /// `None` if the file is one that this Trowel must not replace.
    path: Option<PathBuf>,
    written: T,
    /// The file lacks what was last written. The next change, or quitting, tries again.
    has_failed: bool,
    writing: Option<Job<io::Result<()>>>,
}

impl<T: Kept> KeptFile<T> {
    /// Gives the file and the value in it. If it cannot be used, tells the user and gives the
    /// default.
    pub fn load(services: &mut Services) -> (Self, T) {
        let state_folder = &services.environment.state_folder;
        let path = state_folder.join(T::FILE_NAME);
        let kept = |path, written| Self {
            path,
            written,
            has_failed: false,
            writing: None,
        };
        match stored::read::<T>(&path, T::FORMAT_VERSION) {
            Ok(value) => (kept(Some(path), value.clone()), value),
            Err(ReadError::Missing) => (kept(Some(path), T::default()), T::first(state_folder)),
            Err(error) => {
                let message = tr!(
                    T::UNREADABLE,
                    file = path.display().to_string(),
                    cause = error.to_string()
                );
                // It may be one typing mistake away from being whole.
                let is_set_aside = matches!(error, ReadError::Damaged(_))
                    && std::fs::copy(&path, path.with_extension("damaged.json")).is_ok();
                services.toast(Severity::Warning, message);
                (
                    kept(is_set_aside.then_some(path), T::default()),
                    T::default(),
                )
            }
        }
    }

    /// Takes over what another window, or the user, has written meanwhile.
    pub(crate) fn read_again(&mut self, value: &mut T) {
        let path = self
            .path
            .as_ref()
            .filter(|_| self.writing.is_none() && !self.has_failed && self.written == *value);
        if let Some(newer) = path.and_then(|path| stored::read::<T>(path, T::FORMAT_VERSION).ok()) {
            self.written = newer.clone();
            *value = newer;
        }
    }

    /// Starts a write if `value` has changed. Tells the user when writing begins to fail.
    pub fn keep(&mut self, value: &T, services: &mut Services) {
        if let Some(Ok(outcome)) = Job::take_finished(&mut self.writing)
            && !std::mem::replace(&mut self.has_failed, outcome.is_err())
            && let (Err(error), Some(path)) = (outcome, &self.path)
        {
            let file = path.display().to_string();
            let message = tr!(T::NOT_SAVED, file = file, cause = error.to_string());
            services.toast(Severity::Warning, message);
        }
        if self.writing.is_none() && self.written != *value {
            self.write(value, &services.waker);
        }
    }

    fn write(&mut self, value: &T, waker: &Waker) {
        self.written = value.clone();
        if let Some(path) = self.path.clone() {
            let value = value.clone();
            let write = move |_: &_| stored::write(&path, value.written_version(), &value);
            self.writing = Some(Job::spawn(waker, write));
        }
    }

    /// Returns once `value` is on disk. The window is going, so a failure has nowhere to show.
    pub fn flush(&mut self, value: &T) {
        self.wait();
        if self.has_failed || self.written != *value {
            self.write(value, &Waker::none());
            self.wait();
        }
    }

    fn wait(&mut self) {
        if let Some(writing) = self.writing.take() {
            self.has_failed = !matches!(writing.wait(), Ok(Ok(())));
        }
    }
}
