//! The open document, whichever format it has.

use std::sync::Arc;

use super::planning::perform;
use super::{Change, action};
use crate::dialogue::check::is_about_syntax;
use crate::dialogue::file::compiled::Compiled;
use crate::dialogue::file::compiler;
use crate::dialogue::file::source::Script;
use crate::dialogue::format::{Edit, WithSide};
use crate::dialogue::locale::Draft;
use crate::dialogue::model::outline::Outline;
use crate::dialogue::model::side::{Entry, Side};
use crate::dialogue::playback::saved;
use crate::document::{Action, AnyDocument, Contents, Document, Model, Problem};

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

    /// See [`Document::working_copy`].
    pub(crate) fn working_copy(&self) -> Self {
        match self {
            Self::Source(document) => Self::Source(document.working_copy()),
            Self::Compiled(document) => Self::Compiled(document.working_copy()),
        }
    }

    pub(crate) fn take_over(&mut self, copy: &mut Self) {
        match (self, copy) {
            (Self::Source(document), Self::Source(copy)) => document.take_over(copy),
            (Self::Compiled(document), Self::Compiled(copy)) => document.take_over(copy),
            // A dialogue never changes its format.
            _ => {}
        }
    }

    pub(crate) fn into_document(self) -> Box<dyn AnyDocument> {
        match self {
            Self::Source(document) => Box::new(document),
            Self::Compiled(document) => Box::new(document),
        }
    }

    pub fn outline(&self) -> Arc<Outline> {
        match self {
            Self::Source(document) => document.model().shared_outline(),
            Self::Compiled(document) => document.model().shared_outline(),
        }
    }

    /// The BOM is no part of the text that edits change, so this replaces the whole content.
    pub(crate) fn remove_bom(&mut self) {
        let Self::Source(document) = self else {
            return;
        };
        let contents = Contents {
            side: document.model().write_side().map(Into::into),
            ..document.model().text().rope().to_string().into()
        };
        if let Ok(without) = Document::<WithSide<Script>>::load(contents) {
            document.restore(Box::new(without));
        }
    }

    /// What its translations are compared with, on any thread.
    pub fn draft(&self) -> Draft {
        match self {
            Self::Source(document) => document.model().draft(),
            Self::Compiled(document) => document.model().draft(),
        }
    }

    /// While there are any, the outline lacks whatever could not be read.
    pub(crate) fn syntax_errors(&self) -> Vec<Problem> {
        let Self::Source(document) = self else {
            return Vec::new();
        };
        let mut problems = compiler::problems(document.model().text());
        problems.retain(is_about_syntax);
        problems
    }

    /// Makes one undo step, or joins the last if that had the same `run`. A refusal gives its
    /// reason.
    pub fn apply(&mut self, change: &Change, run: Option<u64>) -> Result<(), String> {
        self.perform(action(change, run))
    }

    /// A change that has a run also keeps the saved playthroughs in step with it.
    pub(crate) fn perform(&mut self, action: Action<&Change>) -> Result<(), String> {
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
            let renamed = match change {
                Change::RenameSymbol(symbol, name) => Some((symbol, name.as_str())),
                _ => None,
            };
            let entries =
                saved::following(&self.side().playthroughs, renamed, &before, &self.outline());
            self.edit_side(String::new(), entries, Some(run));
        }
        Ok(())
    }

    pub fn side(&self) -> &Side {
        match self {
            Self::Source(document) => document.model().side(),
            Self::Compiled(document) => document.model().side(),
        }
    }

    /// Makes one undo step, or joins the last if that had the same `run`.
    pub fn edit_side(&mut self, label: String, entries: Vec<Entry>, run: Option<u64>) {
        if !entries.is_empty() {
            self.perform_on_side(label, action(entries, run));
        }
    }

    /// Changes the side data with no undo step, for what only records how things already are.
    pub(crate) fn note_on_side(&mut self, entries: Vec<Entry>) {
        if entries.is_empty() {
            return;
        }
        match self {
            Self::Source(document) => document.apply_without_step(Edit::Side(entries)),
            Self::Compiled(document) => document.apply_without_step(Edit::Side(entries)),
        }
    }

    /// Whether it has unsaved changes that matter to its other languages.
    pub(crate) fn is_ahead_of_its_files(&self) -> bool {
        self.document().is_dirty()
            && match self {
                Self::Source(document) => document.model().has_story_changed(),
                Self::Compiled(document) => document.model().has_story_changed(),
            }
    }

    pub(crate) fn perform_on_side(&mut self, label: String, action: Action<Vec<Entry>>) {
        match self {
            Self::Source(document) => document.perform(label, action.map(Edit::Side)),
            Self::Compiled(document) => document.perform(label, action.map(Edit::Side)),
        }
    }
}
