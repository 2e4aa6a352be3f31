//! What an operation wants the user to see next. It notes that here, and whichever part of the
//! window can show it takes the note.

use std::ops::Range;

use super::NodePart;
use crate::dialogue::model::symbols::Symbol;
use crate::document::{ObjectId, Severity};

#[derive(Default)]
pub(crate) struct Attention {
    pub view: Option<View>,
    /// A title or a row to bring into view on the graph.
    pub part: Option<(NodePart, Approach)>,
    pub typing: Option<TypingRequest>,
    /// All cards have been laid out, so the camera should show them all.
    pub is_board_new: bool,
    /// Nodes that the camera should show all of.
    pub framed: Vec<ObjectId>,
    /// The bytes to select in the source.
    pub source: Option<Range<usize>>,
    pub definition: Option<WantedDefinition>,
    /// A name whose uses are to be listed.
    pub uses: Option<Symbol>,
    /// A name that has just been changed, and what it is now.
    pub renamed: Option<(Symbol, String)>,
    /// The user is to type the code of a new language.
    pub is_adding_language: bool,
    /// The tab is to be saved, so that an import reaches the files of all languages.
    pub wants_save: bool,
    /// Messages for the user, such as why a change was refused.
    pub notices: Vec<(Severity, String)>,
}

impl Attention {
    pub fn tell(&mut self, severity: Severity, message: String) {
        self.notices.push((severity, message));
    }

    pub(crate) fn bring_into_view(&mut self, part: NodePart, approach: Approach) {
        self.part = Some((part, approach));
    }
}

/// What fills the tab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    Graph,
    Definitions,
    Languages,
    /// The source alone. It can also be shown beside any of the others.
    Source,
}

/// How far the camera goes to show something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Approach {
    /// It pans, and keeps its zoom.
    Pan,
    /// It comes closer only if rows cannot be seen at all.
    Type,
    /// It also comes close enough for reading.
    Read,
}

#[derive(Clone, Copy)]
pub(crate) struct TypingRequest {
    pub on: TypingOn,
    /// Whether the first key replaces the text, rather than adding to its end.
    pub selects_all: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum TypingOn {
    Part(NodePart),
    Comment(NodePart),
    SelectedPatch,
}

/// A definition to scroll to.
#[derive(Clone, Copy)]
pub(crate) struct WantedDefinition {
    pub id: ObjectId,
    /// It has just been added, so the user is to type its name.
    pub is_new: bool,
}
