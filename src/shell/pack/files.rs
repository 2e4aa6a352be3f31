//! Makes one change to a pack's files, with any tab that has them open. Each gives its inverse.

use std::any::Any;
use std::path::Path;

use crate::document::disk::{self, file_name};
use crate::document::writing::{Batch, Replacing};
use crate::document::{AnyDocument, Document, Model, side_path};
use crate::level::pack::Change;
use crate::level::pack::naming::Renames;
use crate::level::{Edit, Level};
use crate::project::moving::{Move, Moves};
use crate::project::plan::{FileChange, Rewrite};
use crate::shell::dialogs::Dialogs;
use crate::shell::project::review::review_moves;
use crate::shell::saving::SaveQueue;
use crate::shell::tab::Tab;
use crate::shell::workspace::Workspace;
use crate::{formats, tr};

fn about(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", file_name(path))
}

/// The user is asked only if a script or a scene names one of the files.
pub(super) fn review(renames: &Renames, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    let moves = renames.iter().cloned().map(|(from, to)| Move { from, to });
    review_moves(Moves(moves.collect()), workspace, dialogs);
}

pub(super) fn create(path: &Path, level: &Level, workspace: &Workspace) -> Result<Change, String> {
    let mut batch = Batch::new(&workspace.services.versions());
    let added = batch.add_document(level, None, path, Replacing::Nothing);
    added
        .and_then(|_| batch.write())
        .map_err(|error| about(path, error.into_problem_of(path)))?;
    Ok(Change::Remove(path.to_owned(), level.clone().into()))
}

/// Redo writes the same bytes again, so nothing is lost as long as the level is as it was made.
pub(super) fn remove(
    path: &Path,
    level: &Level,
    workspace: &mut Workspace,
) -> Result<Change, String> {
    let inverse = Change::Create(path.to_owned(), level.clone().into());
    if path.symlink_metadata().is_err() {
        return Ok(inverse);
    }
    let side = disk::read_side(path);
    let is_unchanged = disk::read_bytes(path).ok() == level.write_bytes().ok()
        && side == level.write_side()
        && !workspace.tab_at(path).is_some_and(Tab::is_dirty);
    if !is_unchanged {
        return Err(tr!("level-pack-edited", name = file_name(path)));
    }
    workspace.close_saved(|file| file == path);
    disk::remove(path)
        .and_then(|()| disk::remove(&side_path(path)))
        .map_err(|error| about(path, error))?;
    Ok(inverse)
}

/// A tab with no unsaved work is saved, as its file would have been. The user's own work is theirs
/// to save.
pub(super) fn set_name(
    path: &Path,
    name: Option<String>,
    workspace: &mut Workspace,
    saves: &mut SaveQueue,
) -> Result<Change, String> {
    let rename = |document: &mut dyn AnyDocument| -> Result<Change, String> {
        let document = (document as &mut dyn Any).downcast_mut::<Document<Level>>();
        let document = document.ok_or_else(|| about(path, tr!("level-pack-damaged")))?;
        let inverse = Change::SetName(path.to_owned(), document.model().name.clone());
        document.apply(tr!("level-step-name"), Edit::SetName(name));
        Ok(inverse)
    };
    if let Some(tab) = workspace.tab_at_mut(path)
        && let (id, was_clean) = (tab.id, !tab.is_dirty())
        && let Some(open) = tab.document_mut()
    {
        saves.add(was_clean.then_some(id));
        return rename(open.editor.document_mut());
    }
    let mut opened = formats::open(path).map_err(|problem| about(path, problem))?;
    let inverse = rename(opened.document.as_mut())?;
    let change = FileChange {
        path: path.to_owned(),
        lines: Vec::new(),
        rewrite: Rewrite::Closed(opened.document, opened.fingerprint),
    };
    change.write(&workspace.services.versions())?;
    Ok(inverse)
}
