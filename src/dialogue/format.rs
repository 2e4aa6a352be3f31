//! The two formats as documents: the content of either, joined to the side file and the checks.

use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::check;
use super::file::compiled::Compiled;
use super::file::source::Script;
use super::file::{self, compiler, decompile};
use super::locale::{self, Body, Draft};
use super::model::content::Content;
use super::model::outline::Outline;
use super::model::side::{Entry, PerNode, Side};
use super::{COMPILED, SOURCE};
use crate::document::stored::ReadError;
use crate::document::text::Splice;
use crate::document::writing::LinkedFile;
use crate::document::{Export, Format, Model, Place, Problem, Source};

/// How many saved states are kept, to get past a run of saves with a syntax error.
const MAX_SAVED: usize = 16;

/// Content that can be exported in the other format.
pub trait Convertible: Content {
    /// Gives `None` unless `target` is the other format.
    fn convert(&self, target: &Format) -> Option<Result<Export, Vec<Problem>>>;

    fn into_body(self) -> Body;
}

impl Convertible for Script {
    fn into_body(self) -> Body {
        Body::Source(self)
    }

    fn convert(&self, target: &Format) -> Option<Result<Export, Vec<Problem>>> {
        if *target != COMPILED {
            return None;
        }
        let compilation = compiler::export(self.text());
        let json = compilation.json.ok_or(compilation.problems);
        Some(json.map(|json| Export {
            bytes: json.into_bytes().into(),
            losses: Vec::new(),
        }))
    }
}

impl Convertible for Compiled {
    fn into_body(self) -> Body {
        Body::Compiled(self)
    }

    fn convert(&self, target: &Format) -> Option<Result<Export, Vec<Problem>>> {
        if *target != SOURCE {
            return None;
        }
        Some(decompile::export(self).map_err(|problem| vec![problem]))
    }
}

/// The model of an open dialogue.
#[derive(Clone)]
pub struct WithSide<M> {
    content: M,
    side: Side,
    /// The outline of the content, worked out when it is first asked for.
    outline: OnceLock<Arc<Outline>>,
    /// See [`Draft::saved`].
    saved: Vec<Arc<Outline>>,
    /// The entry nodes as they were last read or saved.
    saved_entries: PerNode<()>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit<E> {
    Content(E),
    Side(Vec<Entry>),
}

impl<M> Deref for WithSide<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.content
    }
}

impl<M: Content> WithSide<M> {
    /// Gives the same `Arc` until the content is edited.
    pub(crate) fn shared_outline(&self) -> Arc<Outline> {
        let renew = || Arc::new(self.content.outline());
        self.outline.get_or_init(renew).clone()
    }

    pub fn side(&self) -> &Side {
        &self.side
    }

    /// Whether more than the look of the graph has been edited since the last save.
    pub(crate) fn has_story_changed(&self) -> bool {
        let is_current = |saved| Arc::ptr_eq(saved, &self.shared_outline());
        !self.saved.first().is_some_and(is_current)
            || !self.side.decisions.is_empty()
            || !self
                .side
                .entries
                .changed_since(&self.saved_entries)
                .is_empty()
    }
}

impl<M: Convertible> WithSide<M> {
    pub(crate) fn draft(&self) -> Draft {
        Draft {
            body: self.content.clone().into_body(),
            outline: self.shared_outline(),
            side: self.side.clone(),
            saved: self.saved.clone(),
        }
    }
}

impl<M: Convertible> Model for WithSide<M> {
    type Edit = Edit<M::Edit>;

    fn parse(source: Source) -> Result<Self, Problem> {
        let mut model = Self {
            content: M::parse(source)?,
            side: Side::default(),
            outline: OnceLock::new(),
            saved: Vec::new(),
            saved_entries: PerNode::default(),
        };
        model.note_saved();
        Ok(model)
    }

    fn note_saved(&mut self) {
        let outline = self.shared_outline();
        self.saved.retain(|saved| !Arc::ptr_eq(saved, &outline));
        self.saved.insert(0, outline);
        self.saved.truncate(MAX_SAVED);
        self.side.decisions = Default::default();
        self.saved_entries = self.side.entries.clone();
    }

    fn linked_files(&self, path: &Path) -> Result<Vec<LinkedFile>, Problem> {
        locale::saved_with(&self.draft(), path)
            .map_err(|cause| Problem::error("mortar-language-unwritten", Place::WholeFile, cause))
    }

    fn apply(&mut self, edit: Self::Edit) -> Self::Edit {
        match edit {
            Edit::Content(edit) => {
                self.outline.take();
                Edit::Content(self.content.apply(edit))
            }
            Edit::Side(entries) => {
                let mut inverses: Vec<_> = entries
                    .into_iter()
                    .filter_map(|entry| entry.apply(&mut self.side))
                    .collect();
                inverses.reverse();
                Edit::Side(inverses)
            }
        }
    }

    fn text_edit(splices: Vec<Splice>) -> Option<Self::Edit> {
        M::text_edit(splices).map(Edit::Content)
    }

    fn write(&self) -> Result<String, Problem> {
        self.content.write()
    }

    fn check(&self, path: Option<&Path>) -> Vec<Problem> {
        let of_languages = |path| locale::findings::of_draft(|| self.draft(), path);
        check::all(&self.content, &self.side, path, || {
            path.map(of_languages).unwrap_or_default()
        })
    }

    fn export(&self, target: &Format, _: Option<&Path>) -> Option<Result<Export, Vec<Problem>>> {
        if *target != super::NJIN_DIALOG {
            return self.content.convert(target);
        }
        let mut errors = check::all(&self.content, &self.side, None, Vec::new);
        errors.retain(|problem| problem.severity == crate::document::Severity::Error);
        Some(if errors.is_empty() {
            Ok(super::njin::export(&self.shared_outline()))
        } else {
            Err(errors)
        })
    }

    fn read_side(&mut self, bytes: &[u8]) -> Option<Result<(), ReadError>> {
        let read = file::side::read(bytes, &self.content.outline());
        Some(read.map(|side| {
            self.saved_entries = side.entries.clone();
            self.side = side;
        }))
    }

    fn write_side(&self) -> Option<Vec<u8>> {
        file::side::write(&self.side, &self.content.outline())
    }
}
