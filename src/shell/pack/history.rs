//! Undo and redo for a pack's files. A step may stop halfway while its renames are reviewed.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::files;
use crate::document::Severity;
use crate::level::pack::{Change, Step};
use crate::shell::dialogs::Dialogs;
use crate::shell::saving::SaveQueue;
use crate::shell::workspace::Workspace;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

/// How far the first of the changes that are left has come, if it is a rename.
#[derive(Clone, Copy, PartialEq)]
enum Review {
    NotBegun,
    Open,
    Made,
}

struct Run {
    /// `None` for a new step.
    direction: Option<Direction>,
    left: VecDeque<Change>,
    /// What takes back the changes made so far.
    inverse: Step,
    review: Review,
}

#[derive(Default)]
pub(super) struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    run: Option<Run>,
}

impl History {
    pub(super) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Not while it waits for the user's answer.
    pub(super) fn is_making_changes(&self) -> bool {
        (self.run.as_ref()).is_some_and(|run| run.review != Review::Open)
    }

    pub(super) fn can_go(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            Direction::Redo => !self.redo.is_empty(),
        }
    }

    fn steps_mut(&mut self, direction: Direction) -> &mut Vec<Step> {
        match direction {
            Direction::Undo => &mut self.undo,
            Direction::Redo => &mut self.redo,
        }
    }

    pub(super) fn begin(&mut self, step: Step) {
        self.run.get_or_insert(Run {
            direction: None,
            left: step.into(),
            inverse: Step::new(),
            review: Review::NotBegun,
        });
    }

    pub(super) fn go(&mut self, direction: Direction) {
        if !self.is_running()
            && let Some(step) = self.steps_mut(direction).pop()
        {
            self.begin(step);
            if let Some(run) = &mut self.run {
                run.direction = Some(direction);
            }
        }
    }

    /// A file of the pack has been renamed. If that was done elsewhere, such as in the file tree,
    /// the steps so far would act on the wrong files.
    pub(super) fn notice_move(&mut self) {
        match &mut self.run {
            Some(run) if run.review != Review::NotBegun => run.review = Review::Made,
            _ => *self = Self::default(),
        }
    }

    /// Makes as many changes as it can without the user. Gives the path of a file that it created.
    pub(super) fn advance(
        &mut self,
        workspace: &mut Workspace,
        saves: &mut SaveQueue,
        dialogs: &mut Dialogs,
    ) -> Option<PathBuf> {
        let mut run = self.run.take()?;
        let mut created = None;
        while let Some(change) = run.left.front() {
            let made = match (change, run.review) {
                (Change::Rename(_), Review::Open) => break,
                (Change::Rename(renames), Review::NotBegun) => {
                    files::review(renames, workspace, dialogs);
                    run.review = Review::Open;
                    self.run = Some(run);
                    return created;
                }
                (Change::Rename(renames), Review::Made) => {
                    run.review = Review::NotBegun;
                    let back = renames.iter().map(|(from, to)| (to.clone(), from.clone()));
                    Ok(Change::Rename(back.collect()))
                }
                (Change::Create(path, level), _) => {
                    created = Some(path.clone());
                    files::create(path, level, workspace)
                }
                (Change::Remove(path, level), _) => files::remove(path, level, workspace),
                (Change::SetName(path, name), _) => {
                    files::set_name(path, name.clone(), workspace, saves)
                }
            };
            match made {
                Ok(inverse) => run.inverse.insert(0, inverse),
                Err(cause) => {
                    workspace.services.toast(Severity::Error, cause);
                    break;
                }
            }
            run.left.pop_front();
            // A tab that is being saved cannot be renamed.
            if !saves.is_empty() && !run.left.is_empty() {
                self.run = Some(run);
                return created;
            }
        }
        self.finish(run);
        created
    }

    /// What was cancelled or refused of an undo or a redo can be tried again.
    fn finish(&mut self, run: Run) {
        if let Some(direction) = run.direction.filter(|_| !run.left.is_empty()) {
            self.steps_mut(direction).push(run.left.into());
        }
        if run.inverse.is_empty() {
            return;
        }
        match run.direction {
            Some(Direction::Undo) => self.redo.push(run.inverse),
            Some(Direction::Redo) => self.undo.push(run.inverse),
            None => {
                self.undo.push(run.inverse);
                self.redo.clear();
            }
        }
    }
}
