//! What a document is read from: its file, and the side file that holds Trowel's own data about it.

use std::path::{Path, PathBuf};

use super::disk::Fingerprint;
use super::{Bytes, Source};

#[derive(Clone, Debug)]
pub enum Body {
    Text(Source),
    /// A document is read from this only in a format with a binary signature, such as a package.
    Binary(Bytes),
}

impl Body {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(source) => source.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }

    /// For a pass over all of it. Nothing is copied.
    pub fn shared(&self) -> Bytes {
        match self {
            Self::Text(source) => source.clone().into(),
            Self::Binary(bytes) => bytes.clone(),
        }
    }
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Contents {
    pub body: Body,
    pub side: Option<Bytes>,
}

impl Contents {
    /// The contents of a file and its side file, before their kind has been looked at.
    pub fn of_bytes(bytes: Vec<u8>, side: Option<Vec<u8>>) -> Self {
        Self {
            body: Body::Binary(bytes.into()),
            side: side.map(Into::into),
        }
    }

    pub(crate) fn side_bytes(&self) -> Option<&[u8]> {
        self.side.as_deref()
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.body
            .shared()
            .fingerprint()
            .with_side(self.side_bytes())
    }
}

impl<T: Into<Source>> From<T> for Contents {
    fn from(text: T) -> Self {
        Self {
            body: Body::Text(text.into()),
            side: None,
        }
    }
}

/// `story.mortar` keeps its card positions in `story.mortar.trowel-data`.
pub fn side_path(path: &Path) -> PathBuf {
    path.with_added_extension("trowel-data")
}

/// `story.mortar` keeps the ids of its lines in `story.mortar.trowel-lines`. Unlike the side file,
/// that is no part of the document.
pub fn lines_path(path: &Path) -> PathBuf {
    path.with_added_extension("trowel-lines")
}

/// Trowel's own files about the one at `path`, which go wherever that goes.
pub fn side_paths(path: &Path) -> [PathBuf; 2] {
    [side_path(path), lines_path(path)]
}
