//! The changes that a writer can ask for, and the open document that takes them.

use std::sync::Arc;

use mortar_compiler::Token;

use super::compiled::{Compiled, Pasted};
use super::outline::{Definition, Node, Outline, Target};
use super::planning::perform;
use super::script::Script;
use super::side::{self, WithSide};
use super::symbols::{Kind, Symbol};
use super::wording::sole_token;
use crate::document::{Action, AnyDocument, Document, ObjectId, Problem};
use crate::tr;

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
    /// Nodes and definitions. Whatever led to one of the nodes ends the dialogue instead.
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
    /// After that item, or else ahead of the choice that ends the node, or else last.
    AddText {
        node: ObjectId,
        after: Option<ObjectId>,
        text: String,
    },
    /// After that option, or else at the end of the node's last choice, which is made if need be.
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
    /// Of a text or an option, as typed.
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
    /// Its declaration and every use.
    RenameSymbol(Symbol, String),
    /// Source, for the end of a source file.
    Append(String),
    /// Adds compiled JSON to a compiled file, and then revises it to fit in.
    Paste(Pasted, Revision),
}

/// Nodes and definitions as they should be. One whose id the dialogue does not have is added.
#[derive(Clone, Debug)]
pub struct Revision {
    /// The Fluent key of the undo step.
    pub label: &'static str,
    pub nodes: Vec<Node>,
    pub definitions: Vec<Definition>,
}

impl Revision {
    pub fn new(label: &'static str) -> Self {
        Self {
            label,
            nodes: Vec::new(),
            definitions: Vec::new(),
        }
    }

    /// The copy of one of `outline`'s nodes that this revision will store.
    pub fn node_mut(&mut self, outline: &Outline, id: ObjectId) -> Option<&mut Node> {
        match self.nodes.iter().rposition(|node| node.id == id) {
            Some(index) => self.nodes.get_mut(index),
            None => Some(self.nodes.push_mut(Node::clone(outline.node(id)?))),
        }
    }

    pub fn definition_mut(&mut self, outline: &Outline, id: ObjectId) -> Option<&mut Definition> {
        match self
            .definitions
            .iter()
            .rposition(|definition| definition.id == id)
        {
            Some(index) => self.definitions.get_mut(index),
            None => Some(
                self.definitions
                    .push_mut(Definition::clone(outline.definition(id)?)),
            ),
        }
    }
}

/// An open dialogue of either format.
#[expect(clippy::large_enum_variant, reason = "there is one for each open file")]
pub enum Dialogue {
    Source(Document<WithSide<Script>>),
    Compiled(Document<WithSide<Compiled>>),
}

impl Dialogue {
    pub fn new(document: Box<dyn AnyDocument>) -> Option<Self> {
        document
            .into_typed()
            .map(Self::Source)
            .or_else(|other| other.into_typed().map(Self::Compiled))
            .ok()
    }

    pub fn document(&self) -> &dyn AnyDocument {
        match self {
            Self::Source(document) => document,
            Self::Compiled(document) => document,
        }
    }

    pub fn document_mut(&mut self) -> &mut dyn AnyDocument {
        match self {
            Self::Source(document) => document,
            Self::Compiled(document) => document,
        }
    }

    pub fn into_document(self) -> Box<dyn AnyDocument> {
        match self {
            Self::Source(document) => Box::new(document),
            Self::Compiled(document) => Box::new(document),
        }
    }

    /// After an edit it costs a pointer for each declaration.
    pub fn outline(&self) -> Arc<Outline> {
        match self {
            Self::Source(document) => document.model().shared_outline(),
            Self::Compiled(document) => document.model().shared_outline(),
        }
    }

    /// While there are any, the outline lacks whatever could not be read.
    pub fn syntax_errors(&self) -> Vec<Problem> {
        let Self::Source(document) = self else {
            return Vec::new();
        };
        let mut problems = super::compiler::compile(document.model().text()).problems;
        problems.retain(super::check::is_about_syntax);
        problems
    }

    /// Makes one undo step, or joins the last if that had the same `run`. A refusal gives its
    /// reason.
    pub fn apply(&mut self, change: &Change, run: Option<u64>) -> Result<(), String> {
        self.perform(side::action(change, run))
    }

    /// A change that has a run also keeps the saved playthroughs in step with it.
    pub fn perform(&mut self, action: Action<&Change>) -> Result<(), String> {
        let joining = match action {
            Action::Merge(run, change) if !self.side().playthroughs.is_empty() => {
                Some((run, change, self.outline()))
            }
            _ => None,
        };
        match self {
            Self::Source(document) => perform(document, action)?,
            Self::Compiled(document) => perform(document, action)?,
        }
        if let Some((run, change, before)) = joining {
            let entries = super::play::saved::following(
                &self.side().playthroughs,
                change,
                &before,
                &self.outline(),
            );
            self.edit_side(String::new(), entries, Some(run));
        }
        Ok(())
    }
}

/// Why a name cannot be declared.
pub fn check_name(outline: &Outline, kind: &Kind, name: &str) -> Result<(), String> {
    match sole_token(name) {
        Some(Token::Identifier(_))
            if (Symbol {
                kind: kind.clone(),
                name: name.to_owned(),
            })
            .is_declared(outline) =>
        {
            Err(tr!("dialogue-name-taken", name = name))
        }
        Some(Token::Identifier(_)) => Ok(()),
        Some(_) if name.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Err(tr!("dialogue-name-reserved", name = name))
        }
        _ => Err(tr!("dialogue-name-invalid")),
    }
}
