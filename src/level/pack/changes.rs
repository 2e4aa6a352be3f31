//! Rearranging a pack, as data. The window makes the changes, since files and tabs are its own.

use std::path::{Path, PathBuf};

use super::catalogue::Catalogue;
use super::naming::{self, Renames};
use crate::document::Model;
use crate::level::BLANK;
use crate::level::model::Level;
use crate::tr;

pub enum Change {
    Rename(Renames),
    /// Writes a new file.
    Create(PathBuf, Box<Level>),
    /// Takes a `Create` back, if the file still holds just this level.
    Remove(PathBuf, Box<Level>),
    /// Sets the level's own name.
    SetName(PathBuf, Option<String>),
}

/// The changes of one undo step, in order.
pub type Step = Vec<Change>;

fn renaming(renames: Renames) -> Step {
    Vec::from_iter((!renames.is_empty()).then_some(Change::Rename(renames)))
}

impl Catalogue {
    /// `to` is the index that the level has afterwards.
    pub(crate) fn moving(&self, from: usize, to: usize) -> Step {
        let mut order = self.paths();
        let moved = order.remove(from);
        order.insert(to, moved);
        renaming(naming::renames_for(&order))
    }

    /// Easiest first. Levels with no solution go to the end, and equals keep their order.
    pub(crate) fn sorting_by_difficulty(&self) -> Step {
        let mut entries = Vec::from_iter(self.entries());
        entries.sort_by_key(|entry| {
            let rating = self.rating(entry).and_then(Result::ok);
            let measures = rating.and_then(|rating| rating.difficulty.zip(rating.length));
            (measures.is_none(), measures)
        });
        let order = Vec::from_iter(entries.into_iter().map(|entry| entry.path.clone()));
        renaming(naming::renames_for(&order))
    }

    /// The copy has any unsaved edits of the original.
    pub(crate) fn duplicating(&self, index: usize) -> Step {
        let Some(level) = self.entries()[index].level() else {
            return Step::new();
        };
        let suffix = tr!("level-pack-copy-suffix");
        let (renames, path) = naming::room_for_copy(&self.paths(), index, &suffix);
        let mut step = renaming(renames);
        let mut copy = level.clone();
        // Where the files are only numbered, nothing else tells the two apart.
        if let Some(name) = copy.name.as_mut().filter(|name| !name.is_empty()) {
            *name = format!("{name} {suffix}");
        }
        step.push(Change::Create(path, copy.into()));
        step
    }

    /// A blank level, by the author of the last one.
    pub(crate) fn adding(&self, path: PathBuf, name: String) -> Step {
        let mut level = Level::parse(BLANK.into()).expect("the blank level is valid");
        let mut levels = self.entries().iter().rev().filter_map(|it| it.level());
        let author = levels.find_map(|level| level.author.clone());
        level.author = author.or(level.author);
        level.name = Some(name);
        vec![Change::Create(path, level.into())]
    }

    pub(crate) fn naming(&self, from: &Path, to: PathBuf, name: String) -> Step {
        let is_moved = from != to;
        let mut step = renaming(Vec::from_iter(
            is_moved.then(|| (from.to_owned(), to.clone())),
        ));
        let entry = self.entries().iter().find(|entry| entry.path == from);
        if entry.is_some_and(|entry| entry.level().is_some() && entry.name() != name) {
            step.push(Change::SetName(to, Some(name)));
        }
        step
    }
}
