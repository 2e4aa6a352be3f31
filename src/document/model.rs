use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Problem, Source};

/// The content of one kind of file.
///
/// A clone is taken on the UI thread for every background save and check, so large parts must be shared
/// ([`super::json::Tracked`], a rope).
pub trait Model: Clone + Send + 'static {
    /// Plain data. Recovery journals hold edits as JSON, so the names in this type are a stored format, and it may
    /// hold no NaN, no infinity and no map with keys other than strings or integers.
    type Edit: Clone + Send + Serialize + DeserializeOwned + 'static;

    /// The same source must give the same ids every time.
    fn parse(source: Source) -> Result<Self, Problem>;

    /// Applies the edit and returns the one that takes it back.
    fn apply(&mut self, edit: Self::Edit) -> Self::Edit;

    /// The file's text. Unedited, it is the source. Refuses content that [`Self::parse`] would refuse.
    fn write(&self) -> Result<String, Problem>;

    /// Runs in the background. `path` is the document's own file, which an untitled one lacks.
    fn check(&self, path: Option<&Path>) -> Vec<Problem>;
}
