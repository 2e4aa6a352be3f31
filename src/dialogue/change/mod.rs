//! The changes that a writer can ask for, and the open document that takes them.

mod clipboard;
mod dialogue;
mod planning;
mod restructuring;
mod rows;

pub use self::dialogue::Dialogue;
pub use self::restructuring::Restructuring;
pub use self::rows::CopiedRows;
use super::file::compiled::Pasted;
use super::model::outline::Target;
use super::model::revise::Revision;
use super::model::symbols::Symbol;
use crate::document::{Action, ObjectId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

/// An `exit` is an option's id or, for a node's `next`, the node's own.
#[derive(Clone, Debug)]
pub enum Change {
    /// `from` is a node and its exit, to be connected to the new node.
    AddNode {
        name: String,
        from: Option<(ObjectId, ObjectId)>,
    },
    /// Removes nodes and definitions. Whatever led to one of the nodes ends the dialogue instead.
    RemoveAll(Vec<ObjectId>),
    Rename {
        node: ObjectId,
        name: String,
    },
    Connect {
        node: ObjectId,
        exit: ObjectId,
        target: Target,
    },
    /// Adds a text after that item, or else ahead of the choice that ends the node, or else last.
    AddText {
        node: ObjectId,
        after: Option<ObjectId>,
        text: String,
    },
    /// Adds an option after that one, or else at the end of the node's last choice, which is made
    /// if need be.
    AddOption {
        node: ObjectId,
        after: Option<ObjectId>,
        text: String,
    },
    /// Makes an option open a list, whose one option leads where it did.
    Nest {
        node: ObjectId,
        option: ObjectId,
        text: String,
    },
    /// Sets the words of a text or an option, as the writer types them.
    SetText {
        node: ObjectId,
        element: ObjectId,
        text: String,
    },
    SetInterpolated {
        node: ObjectId,
        item: ObjectId,
        is_on: bool,
    },
    Remove {
        node: ObjectId,
        element: ObjectId,
    },
    Move {
        node: ObjectId,
        element: ObjectId,
        direction: Direction,
    },
    Revise(Revision),
    Restructure(Restructuring),
    /// Renames its declaration and every use.
    RenameSymbol(Symbol, String),
    /// Adds this source at the end of a source file.
    Append(String),
    /// Adds compiled JSON to a compiled file, and then revises it to fit in.
    Paste(Pasted, Revision),
}

/// Makes `edit` an undo step of its own, or a part of the step that has this `run`.
pub(super) fn action<T>(edit: T, run: Option<u64>) -> Action<T> {
    match run {
        Some(run) => Action::Merge(run, edit),
        None => Action::Apply(edit),
    }
}
