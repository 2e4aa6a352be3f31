//! Large operations on a document that is only text. Their size is a number of lines or splices.

use std::ops::{Deref, DerefMut};

use super::{Agenda, Operable};
use crate::document::text::Text;
use crate::document::{AnyDocument, Document, Model};

/// For an editor whose operations change nothing but the document, which this stands for.
pub struct TextDocument<M: Model> {
    document: Document<M>,
    agenda: Agenda<Self>,
}

impl<M: Model> From<Document<M>> for TextDocument<M> {
    fn from(document: Document<M>) -> Self {
        Self {
            document,
            agenda: Agenda::default(),
        }
    }
}

impl<M: Model> Deref for TextDocument<M> {
    type Target = Document<M>;

    fn deref(&self) -> &Document<M> {
        &self.document
    }
}

impl<M: Model> DerefMut for TextDocument<M> {
    fn deref_mut(&mut self) -> &mut Document<M> {
        &mut self.document
    }
}

impl<M: Model + AsRef<Text>> Operable for TextDocument<M> {
    const MOST_AT_ONCE: usize = 4000;

    fn agenda(&mut self) -> &mut Agenda<Self> {
        &mut self.agenda
    }

    fn any_document(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn whole_size(&self) -> usize {
        self.document.model().as_ref().rope().len_lines()
    }

    fn working_copy(&self) -> Self {
        Self::from(self.document.working_copy())
    }

    fn finish_work(&mut self) {}

    fn take_over(&mut self, copy: &mut Self) {
        self.document.take_over(&mut copy.document);
    }
}
