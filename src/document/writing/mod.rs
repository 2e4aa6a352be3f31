//! The one way in which Trowel writes over a user's files.
//!
//! A [`Batch`] gathers files that belong together, such as a document, its side file and its song.
//! It refuses what may not be replaced, writes all of them or none, and keeps what it replaced as
//! an earlier version.

mod early_look;
mod history;
mod large;
mod transaction;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub use self::history::History;
pub use self::large::LargeFile;
use self::transaction::{Action, Change, Found};
use super::disk::{self, Fingerprint};
use super::versions::Versions;
use super::{Body, Bytes, Companion, Contents, Place, Problem, Snapshot, side_path};
use crate::tr;

/// What a write may replace. Where there is no file yet, every rule lets it go ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    /// The file is meant to be a new one.
    Nothing,
    /// The file as it was read. A document's fingerprint covers its side file.
    Unchanged(Fingerprint),
    /// What an earlier batch made from the same source, if nobody has edited it since. See
    /// [`Batch::made_from`].
    OwnOutput,
    /// Whatever the file holds, because the user has agreed. That does not extend to a document's
    /// companions.
    Chosen,
    /// Whatever the file and its companions hold, as with `--force`.
    Anything,
}

impl Replacing {
    /// For a path that has a file. `fingerprint` gives `None` if that cannot be read.
    fn permit(
        self,
        fingerprint: impl FnOnce() -> Option<Fingerprint>,
        is_own_output: impl FnOnce() -> bool,
    ) -> Result<(), Cause> {
        match self {
            Self::Chosen | Self::Anything => Ok(()),
            Self::Unchanged(expected) => {
                let is_unchanged = fingerprint() == Some(expected);
                is_unchanged.then_some(()).ok_or(Cause::ChangedOnDisk)
            }
            Self::Nothing => Err(Cause::ChangedOnDisk),
            Self::OwnOutput => is_own_output().then_some(()).ok_or(Cause::Unrelated),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("{}", tr!("save-changed-on-disk"))]
    ChangedOnDisk,
    /// The file is somebody's work, and only the user can agree to replace it.
    #[error("{}", tr!("save-unrelated"))]
    Unrelated,
    #[error(transparent)]
    Failed(Box<Problem>),
}

impl From<Problem> for Cause {
    fn from(problem: Problem) -> Self {
        Self::Failed(Box::new(problem))
    }
}

/// Why a batch wrote nothing.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct WriteError {
    /// The file that is to blame, which may be a side file or a companion.
    pub path: PathBuf,
    pub cause: Cause,
}

impl WriteError {
    fn at(path: &Path, cause: impl Into<Cause>) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.into(),
        }
    }

    /// For a report that already names `file`. It names the file to blame if that is another.
    pub(crate) fn into_problem_of(self, file: &Path) -> Problem {
        let is_of_file = self.path == disk::resolve(file);
        let problem = match self.cause {
            Cause::ChangedOnDisk => disk::whole_file("save-changed-on-disk"),
            Cause::Unrelated => disk::whole_file("save-unrelated"),
            Cause::Failed(problem) => *problem,
        };
        if is_of_file {
            return problem;
        }
        Problem {
            message: format!("{}: {}", self.path.display(), problem.message),
            ..problem
        }
    }
}

/// A file that changes together with a document, such as a translation with its source.
pub struct LinkedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Its fingerprint is that of the file alone.
    pub replacing: Replacing,
    /// Whether what it held is kept as an earlier version.
    pub is_document: bool,
}

/// Files that are written together. Adding one reads what is there and changes nothing. All of it
/// blocks.
pub struct Batch {
    history: History,
    makes_folders: bool,
    /// These go to disk first, so that a document never arrives without what it needs.
    companions: Vec<Change>,
    changes: Vec<Change>,
    /// What each path is to hold, so that two files cannot be given one name.
    claimed: HashMap<PathBuf, Bytes>,
    /// See [`Self::expecting`].
    expected: Option<Bytes>,
}

impl Batch {
    pub fn new(versions: &Versions) -> Self {
        Self {
            history: History::in_store(versions.clone()),
            ..Self::without_history()
        }
    }

    /// A batch that keeps no earlier versions, for a user who has no state folder.
    pub fn without_history() -> Self {
        Self {
            history: History::default(),
            makes_folders: false,
            companions: Vec::new(),
            changes: Vec::new(),
            claimed: HashMap::new(),
            expected: None,
        }
    }

    /// Says that the files are generated from `source`. That is noted in the state folder, never in
    /// the files, and is what [`Replacing::OwnOutput`] goes by.
    pub(crate) fn made_from(mut self, source: &Path) -> Self {
        self.history.source = Some(disk::resolve(source));
        self
    }

    /// Says what the file of the next document should still hold, which spares reading it now. The
    /// commit compares the two, and fails with [`Cause::ChangedOnDisk`] if they differ.
    pub fn expecting(self, expected: Option<Bytes>) -> Self {
        Self { expected, ..self }
    }

    /// Makes the folders that the files are to be in. A companion's are always made.
    pub(crate) fn making_folders(self) -> Self {
        Self {
            makes_folders: true,
            ..self
        }
    }

    /// Adds a file that has no side file. One that lies beside it is left alone.
    pub(crate) fn add_file(
        &mut self,
        path: &Path,
        bytes: Vec<u8>,
        replacing: Replacing,
    ) -> Result<(), WriteError> {
        self.add_shared(path, bytes.into(), replacing)
    }

    /// As [`Self::add_file`], for content that need not be in memory.
    pub(crate) fn add_shared(
        &mut self,
        path: &Path,
        bytes: Bytes,
        replacing: Replacing,
    ) -> Result<(), WriteError> {
        let path = disk::resolve(path);
        let change = self.plan_file(&path, &bytes, replacing)?;
        self.history.note_output(&path, &contents_of(&bytes, None));
        self.changes.extend(change.map(|change| Change {
            makes_folder: self.makes_folders,
            ..change
        }));
        Ok(())
    }

    /// Adds the new files that an export needs beside it.
    pub(crate) fn add_new_beside(
        &mut self,
        export: &Path,
        files: Vec<super::Companion>,
    ) -> Result<(), WriteError> {
        files.into_iter().try_for_each(|file| {
            self.add_file(
                &export.with_file_name(file.name),
                file.bytes,
                Replacing::Nothing,
            )
        })
    }

    /// Adds what has to change when `document` is saved over its own file at `path`.
    pub fn add_linked_to(
        &mut self,
        document: &dyn Snapshot,
        path: &Path,
    ) -> Result<(), WriteError> {
        let files = document.linked_files_at(path);
        self.add_linked(files.map_err(|problem| WriteError::at(&disk::resolve(path), problem))?)
    }

    /// Their folders are made if need be.
    pub(crate) fn add_linked(&mut self, files: Vec<LinkedFile>) -> Result<(), WriteError> {
        for file in files {
            let path = disk::resolve(&file.path);
            let bytes = Bytes::from(file.bytes);
            let found = Found::at(&path);
            let old = found.bytes().map(|old| contents_of(old, None));
            let new = contents_of(&bytes, None);
            self.claim(&path, &bytes)?;
            self.require_replaceable(&path, &found, old.as_ref(), &new, file.replacing)?;
            if file.is_document {
                let side = disk::read_side(&path).map(Bytes::from);
                let new = contents_of(&bytes, side.as_ref());
                if let Some(old) = old {
                    self.history
                        .note_replaced(&path, Contents { side, ..old }, &new);
                }
                self.history.note_document(&path, &new);
            }
            self.changes.push(Change {
                makes_folder: true,
                ..Change::new(&path, found, Action::Put(bytes))
            });
        }
        Ok(())
    }

    /// Adds a document with its side file and its companions. `source` is where it is now.
    pub fn add_document(
        &mut self,
        document: &dyn Snapshot,
        source: Option<&Path>,
        destination: &Path,
        replacing: Replacing,
    ) -> Result<Added, WriteError> {
        let bytes = document
            .shared_bytes()
            .map_err(|problem| WriteError::at(&disk::resolve(destination), problem))?;
        let contents = self.add_with_side(document, bytes, destination, replacing)?;
        let copied = self.add_companions(document, source, destination, replacing)?;
        Ok(Added { contents, copied })
    }

    /// Adds `bytes` as the file of `document`, with its side file. Gives what the two will hold.
    pub(crate) fn add_with_side(
        &mut self,
        document: &dyn Snapshot,
        bytes: Bytes,
        path: &Path,
        replacing: Replacing,
    ) -> Result<Contents, WriteError> {
        let path = disk::resolve(path);
        let side_file = side_path(&path);
        bytes.hash_ahead();
        // A file that is not going to be replaced is not compared by the commit.
        let expected = self.expected.take().filter(|expected| *expected != bytes);
        let found = expected.map_or_else(|| Found::at(&path), Found::Bytes);
        let found_side = Found::at(&side_file);
        // It is damaged, or from a newer Trowel, or of another kind of document. It is never
        // destroyed.
        let is_foreign = found_side.exists()
            && !found_side
                .bytes()
                .is_some_and(|side| document.reads_side(side));
        let wanted_side = document.side().map(Bytes::from);
        let side = wanted_side
            .clone()
            .or_else(|| found_side.bytes().filter(|_| is_foreign).cloned());
        let old = found
            .bytes()
            .map(|old| contents_of(old, found_side.bytes()));
        let new = contents_of(&bytes, side.as_ref());
        self.claim(&path, &bytes)?;
        self.require_replaceable(&path, &found, old.as_ref(), &new, replacing)?;

        let mut changes = Vec::new();
        let side_change = |action| Change::new(&side_file, found_side.clone(), action);
        match wanted_side {
            Some(side) if found_side.bytes() != Some(&side) => {
                self.claim(&side_file, &side)?;
                if is_foreign {
                    changes.push(side_change(Action::MoveTo(
                        side_file.with_added_extension("unreadable"),
                    )));
                }
                changes.push(side_change(Action::Put(side)));
            }
            None if found_side.exists() && !is_foreign => changes.push(side_change(Action::Remove)),
            _ => {}
        }
        match (old, found_side.bytes()) {
            (Some(old), _) => self.history.note_replaced(&path, old, &new),
            // A side file whose document has gone has no version of that to be kept with.
            (None, Some(orphan)) if !changes.is_empty() => {
                self.history
                    .note_replaced(&side_file, contents_of(orphan, None), &new);
            }
            (None, _) => {}
        }
        if found.bytes() != Some(&bytes) {
            changes.push(Change::new(&path, found, Action::Put(bytes)));
        }
        self.changes
            .extend(changes.into_iter().map(|change| Change {
                makes_folder: self.makes_folders,
                ..change
            }));
        self.history.note_document(&path, &new);
        Ok(new)
    }

    /// Adds what `document` needs beside it at `destination`. Gives the names of the copies that
    /// are to be made.
    pub(crate) fn add_companions(
        &mut self,
        document: &dyn Snapshot,
        source: Option<&Path>,
        destination: &Path,
        replacing: Replacing,
    ) -> Result<Vec<String>, WriteError> {
        let source = source.map(disk::resolve);
        let destination = disk::resolve(destination);
        let folder = destination.parent().unwrap_or(&destination);
        let failed = |problem| WriteError::at(&destination, problem);
        let mut copied = Vec::new();
        for Companion {
            name,
            bytes,
            is_update,
        } in document
            .companions_at(source.as_deref(), &destination)
            .map_err(failed)?
        {
            let Some(path) = disk::named_within(folder, &name) else {
                let message = tr!("save-companion-outside", name = &name);
                return Err(failed(Problem::error(
                    "save-companion-outside",
                    Place::WholeFile,
                    message,
                )));
            };
            let is_forced = is_update || replacing == Replacing::Anything;
            let rule = if is_forced {
                Replacing::Anything
            } else {
                Replacing::OwnOutput
            };
            let bytes = Bytes::from(bytes);
            let Some(change) = self.plan_file(&path, &bytes, rule)? else {
                continue;
            };
            self.companions.push(Change {
                makes_folder: true,
                ..change
            });
            if !is_update {
                self.history.note_output(&path, &contents_of(&bytes, None));
                copied.push(name);
            }
        }
        Ok(copied)
    }

    /// Writes the files, and gives a warning if their earlier versions could not be kept.
    pub fn write(mut self) -> Result<Option<String>, WriteError> {
        // This comes first so that a process that is ended half way has lost nothing.
        let warning = self.history.keep_replaced();
        Ok(self.commit()?.keep().or(warning))
    }

    /// Writes the files and leaves the history to be kept later, for a save that the user is
    /// waiting for.
    pub fn commit(mut self) -> Result<History, WriteError> {
        self.companions.append(&mut self.changes);
        self.history.replaced_files = transaction::carry_out(&self.companions)?;
        Ok(self.history)
    }

    /// Gives `None` if the file holds these bytes already, or is going to.
    fn plan_file(
        &mut self,
        path: &Path,
        bytes: &Bytes,
        replacing: Replacing,
    ) -> Result<Option<Change>, WriteError> {
        if self.claimed.get(path) == Some(bytes) {
            return Ok(None);
        }
        self.claim(path, bytes)?;
        let found = Found::at(path);
        let old = found.bytes().map(|old| contents_of(old, None));
        let new = contents_of(bytes, None);
        self.require_replaceable(path, &found, old.as_ref(), &new, replacing)?;
        if found.bytes() == Some(bytes) {
            return Ok(None);
        }
        if let Some(old) = old {
            self.history.note_replaced(path, old, &new);
        }
        Ok(Some(Change::new(path, found, Action::Put(bytes.clone()))))
    }

    fn claim(&mut self, path: &Path, bytes: &Bytes) -> Result<(), WriteError> {
        match self.claimed.insert(path.to_owned(), bytes.clone()) {
            None => Ok(()),
            Some(_) => Err(WriteError::at(path, disk::whole_file("save-name-twice"))),
        }
    }

    /// `old` is what could be read of the file that was `found`.
    fn require_replaceable(
        &self,
        path: &Path,
        found: &Found,
        old: Option<&Contents>,
        new: &Contents,
        replacing: Replacing,
    ) -> Result<(), WriteError> {
        // A folder or a device is refused as such, since no agreement would help.
        transaction::require_file_or_nothing(path)
            .map_err(|problem| WriteError::at(path, problem))?;
        let is_own_output = |old: &Contents| {
            is_covered_by(old, new) || self.history.is_own_output(path, old.fingerprint())
        };
        if !found.exists() {
            return Ok(());
        }
        replacing
            .permit(
                || old.map(Contents::fingerprint),
                || old.is_some_and(is_own_output),
            )
            .map_err(|cause| WriteError::at(path, cause))
    }
}

/// What [`Batch::add_document`] is going to write.
pub struct Added {
    pub contents: Contents,
    /// The names of the companions that are copied along.
    pub copied: Vec<String>,
}

fn contents_of(bytes: &Bytes, side: Option<&Bytes>) -> Contents {
    Contents {
        body: Body::Binary(bytes.clone()),
        side: side.cloned(),
    }
}

/// Whether `old` holds nothing that `new` lacks. An empty file is what `mktemp` hands to a command.
fn is_covered_by(old: &Contents, new: &Contents) -> bool {
    let body = old.body.shared();
    (body.is_empty() || body == new.body.shared()) && (old.side.is_none() || old.side == new.side)
}
