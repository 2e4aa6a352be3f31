use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::stored::ReadError;
use super::text::Splice;
use super::writing::LinkedFile;
use super::{Bytes, Format, Place, Problem, Source};
use crate::tr;

/// The content of one kind of file.
///
/// A clone is taken on the UI thread for every background save and check, so large parts must be
/// shared ([`super::json::Tracked`], a rope).
pub trait Model: Clone + Send + Sync + 'static {
    /// Plain data. Recovery journals hold edits as JSON, so the names in this type are a stored
    /// format, and it may hold no NaN, no infinity and no map with keys other than strings or
    /// integers.
    type Edit: Clone + Send + Sync + Serialize + DeserializeOwned + 'static;

    /// The same source must give the same ids every time.
    fn parse(source: Source) -> Result<Self, Problem>;

    /// Applies the edit and returns the one that takes it back.
    fn apply(&mut self, edit: Self::Edit) -> Self::Edit;

    /// The edit as the history keeps it: with whatever else must change along with it, and with
    /// anything from outside the document's file that a journal needs to replay it.
    fn completed(&self, edit: Self::Edit) -> Self::Edit {
        edit
    }

    /// The file's text. Unedited, it is the source. Refuses content that [`Self::parse`] would
    /// refuse.
    fn write(&self) -> Result<String, Problem>;

    /// Runs in the background. `path` is the document's own file, which an untitled one lacks.
    fn check(&self, path: Option<&Path>) -> Vec<Problem>;

    /// For the command line: also what the model's editor would find by itself.
    fn check_alone(&self, path: &Path) -> Vec<Problem> {
        self.check(Some(path))
    }

    /// Only for a model that is plain text, into which outside changes can be merged.
    fn text_edit(_splices: Vec<Splice>) -> Option<Self::Edit> {
        None
    }

    /// Only for a model that has a format with a binary signature.
    fn parse_binary(_bytes: Bytes) -> Result<Self, Problem> {
        Err(Problem::error(
            "unknown-kind",
            Place::WholeFile,
            tr!("unknown-kind"),
        ))
    }

    /// The text for a script that cannot see the files around the document.
    fn write_for_scripts(&self) -> Result<String, Problem> {
        self.write()
    }

    /// The file's bytes, where they are more than [`Self::write`].
    fn write_bytes(&self) -> Result<Vec<u8>, Problem> {
        self.write().map(String::into_bytes)
    }

    /// The same as [`Self::write_bytes`], for a save. A model with large files inside keeps them out
    /// of memory here.
    fn write_shared(&self) -> Result<Bytes, Problem> {
        self.write_bytes().map(Bytes::from)
    }

    /// For content that was converted on reading: the format that it now has. It opens as an
    /// untitled document, so that it cannot replace its source.
    fn imported_as(&self) -> Option<&'static Format> {
        None
    }

    /// The content in another format, or the errors that stand in the way. `None` if there is no
    /// such route.
    fn export(
        &self,
        _target: &Format,
        _path: Option<&Path>,
    ) -> Option<Result<Export, Vec<Problem>>> {
        None
    }

    /// As [`Self::export`], for a result that names other files by their way from `destination`.
    /// The companions are new files that it needs beside it.
    fn export_to(
        &self,
        _target: &Format,
        _source: Option<&Path>,
        _destination: &Path,
    ) -> Option<PlacedExport> {
        None
    }

    /// Takes the defaults of the project that the file is in, and returns whether that changed
    /// anything.
    fn inherit(&mut self, _settings: &dyn Fn() -> Option<super::project::Settings>) -> bool {
        false
    }

    /// Takes in what lies beside the document's file, straight after opening it. It is no edit.
    fn locate(&mut self, _path: &Path) {}

    /// For content that was converted on reading: what it takes from the name and the folder of
    /// that file.
    fn import_step(&self, _source: &Path) -> Option<Self::Edit> {
        None
    }

    /// Takes in the side file, straight after parsing. Its data is part of the model from then on,
    /// so it is undone, journalled and saved with the rest. Use [`super::stored::parse`], and
    /// change nothing on an error. `None` for a model that keeps no side file.
    fn read_side(&mut self, _bytes: &[u8]) -> Option<Result<(), ReadError>> {
        None
    }

    /// The side file, from [`super::stored::to_bytes`]. `None` while there is nothing to keep, and
    /// no file is made.
    fn write_side(&self) -> Option<Vec<u8>> {
        None
    }

    /// Other files that have to change when the document is saved over its own file at `path`.
    fn linked_files(&self, _path: &Path) -> Result<Vec<LinkedFile>, Problem> {
        Ok(Vec::new())
    }

    /// Its file, and its linked files, now hold what it does. It is no edit.
    fn note_saved(&mut self) {}

    /// Files that belong beside the document once it is written to `destination`. `source` is where
    /// it is now.
    fn companions(
        &self,
        _source: Option<&Path>,
        _destination: &Path,
    ) -> Result<Vec<Companion>, Problem> {
        Ok(Vec::new())
    }
}

/// A file that is written together with a document, or not at all.
pub struct Companion {
    /// Relative to the destination's folder, with `/`. A name that leads out of the folder is
    /// refused.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether this is a new version of a file of the document's that is already there, which it
    /// replaces. Otherwise it is a copy that comes along, and a different file of that name stops
    /// the write.
    pub is_update: bool,
}

pub type PlacedExport = Result<(Export, Vec<Companion>), Vec<Problem>>;

pub struct Export {
    pub bytes: Bytes,
    /// What the target cannot hold, a sentence each.
    pub losses: Vec<String>,
}
