//! A file in the state folder that is kept in step with a value, so that the value survives a crash
//! too.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::session::Session;
use crate::document::job::{Job, Waker};
use crate::document::stored::{self, ReadError};
use crate::settings::Settings;
use crate::tr;

pub trait Kept:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + 'static
{
    const FILE_NAME: &str;
    const FORMAT_VERSION: u32;
    /// Fluent keys.
    const UNREADABLE: &str;
    const NOT_SAVED: &str;

    /// For a state folder that has no such file yet.
    fn first(_state_folder: &Path) -> Self {
        Self::default()
    }
}

impl Kept for Session {
    const FILE_NAME: &str = "session.json";
    const FORMAT_VERSION: u32 = 1;
    const UNREADABLE: &str = "session-unreadable";
    const NOT_SAVED: &str = "session-not-saved";
}

impl Kept for Settings {
    const FILE_NAME: &str = "settings.json";
    const FORMAT_VERSION: u32 = 1;
    const UNREADABLE: &str = "settings-unreadable";
    const NOT_SAVED: &str = "settings-not-saved";

    /// A session of format 1 may hold the theme and the scale, under the same names.
    fn first(state_folder: &Path) -> Self {
        stored::read(&state_folder.join(Session::FILE_NAME), 1).unwrap_or_default()
    }
}

pub struct KeptFile<T> {
    /// `None` once writing has failed, or if the file is one that this Trowel must not replace.
    path: Option<PathBuf>,
    written: T,
    writing: Option<Job<io::Result<()>>>,
}

impl<T: Kept> KeptFile<T> {
    /// Also gives a message if the file cannot be used.
    pub fn load(state_folder: &Path) -> (Self, T, Option<String>) {
        let path = state_folder.join(T::FILE_NAME);
        let kept = |path, written| Self {
            path,
            written,
            writing: None,
        };
        match stored::read::<T>(&path, T::FORMAT_VERSION) {
            Ok(value) => (kept(Some(path), value.clone()), value, None),
            Err(ReadError::Missing) => {
                (kept(Some(path), T::default()), T::first(state_folder), None)
            }
            Err(error) => {
                let message = tr!(
                    T::UNREADABLE,
                    file = path.display().to_string(),
                    cause = error.to_string()
                );
                // It may be one typing mistake away from being whole.
                let is_set_aside = matches!(error, ReadError::Damaged(_))
                    && std::fs::copy(&path, path.with_extension("damaged.json")).is_ok();
                (
                    kept(is_set_aside.then_some(path), T::default()),
                    T::default(),
                    Some(message),
                )
            }
        }
    }

    /// Takes over what another window, or the user, has written meanwhile.
    pub fn read_again(&mut self, value: &mut T) {
        let path = self
            .path
            .as_ref()
            .filter(|_| self.writing.is_none() && self.written == *value);
        if let Some(newer) = path.and_then(|path| stored::read::<T>(path, T::FORMAT_VERSION).ok()) {
            (self.written, *value) = (newer.clone(), newer);
        }
    }

    /// Starts a write if `value` has changed. Gives a message, once, if writing fails.
    pub fn keep(&mut self, value: &T, waker: &Waker) -> Option<String> {
        if let Some(Ok(Err(error))) = Job::take_finished(&mut self.writing) {
            let file = self.path.take()?.display().to_string();
            return Some(tr!(T::NOT_SAVED, file = file, cause = error.to_string()));
        }
        if self.writing.is_none() && self.written != *value {
            self.written = value.clone();
            let (path, value) = (self.path.clone()?, value.clone());
            self.writing = Some(Job::spawn(waker, move |_| {
                stored::write(&path, T::FORMAT_VERSION, &value)
            }));
        }
        None
    }

    /// Returns once `value` is on disk. The window is going, so a failure has nowhere to show.
    pub fn flush(&mut self, value: &T) {
        self.writing.take().map(Job::wait);
        self.keep(value, &Waker::none());
        self.writing.take().map(Job::wait);
    }
}
