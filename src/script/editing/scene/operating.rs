//! Large operations on a scene. Their size is the number of entities that they read again.

use std::mem::swap;

use super::EditedScene;
use crate::document::operation::{Agenda, Operable};
use crate::document::{AnyDocument, StateId};

/// Passing over this many entities that stay as they are is about as much work as changing one.
const PASSED_FOR_ONE: usize = 40;

/// The latest move of a gesture that is too large to be shown while it lasts.
pub(super) struct HeldBack {
    title: String,
    size: usize,
    /// It means nothing for any other state of the document.
    state: StateId,
    work: Box<dyn FnOnce(&mut EditedScene) + Send>,
}

impl EditedScene {
    /// The size of an operation that adds, changes or removes this many entities.
    pub(crate) fn size_of(&self, count: usize) -> usize {
        count + self.whole_size() / PASSED_FOR_ONE
    }

    /// The size of an operation on the selected entities and all below them.
    pub(crate) fn selection_size(&self) -> usize {
        let hierarchy = self.file().hierarchy();
        self.size_of(hierarchy.families(&self.selected_indices()).len())
    }

    /// One move of a gesture, which `work` describes from where the gesture began. A small one is
    /// previewed. A large one is held back for [`Self::end_gesture`], and then this returns true.
    pub(crate) fn move_gesture(
        &mut self,
        title: String,
        size: usize,
        work: impl FnOnce(&mut Self) + Send + 'static,
    ) -> bool {
        if size <= Self::MOST_AT_ONCE {
            self.held_back = None;
            work(self);
            return false;
        }
        self.document.cancel();
        self.held_back = Some(HeldBack {
            title,
            size,
            state: self.document.state(),
            work: Box::new(work),
        });
        true
    }

    /// Makes one undo step of the gesture.
    pub(crate) fn end_gesture(&mut self) {
        let state = self.document.state();
        match self.held_back.take().filter(|held| held.state == state) {
            Some(HeldBack {
                title, size, work, ..
            }) => self.operate(title, size, move |scene| {
                work(scene);
                scene.document.commit();
            }),
            None => self.document.commit(),
        }
    }

    pub(crate) fn is_holding_back(&self) -> bool {
        self.held_back.is_some()
    }

    pub(crate) fn drop_held_back(&mut self) {
        self.held_back = None;
    }
}

impl Operable for EditedScene {
    const MOST_AT_ONCE: usize = 400;

    fn agenda(&mut self) -> &mut Agenda<Self> {
        &mut self.agenda
    }

    fn any_document(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn whole_size(&self) -> usize {
        self.scene().entities.len()
    }

    fn working_copy(&self) -> Self {
        Self {
            root: self.root.clone(),
            selection: self.selection.clone(),
            selection_version: self.selection_version,
            showing: self.showing.clone(),
            is_spatial: self.is_spatial,
            tool: self.tool,
            ..Self::new(self.document.working_copy())
        }
    }

    fn finish_work(&mut self) {
        // The next frame would otherwise work these out.
        self.file().hierarchy();
        self.file().json();
        self.comparison();
    }

    fn take_over(&mut self, copy: &mut Self) {
        self.document.take_over(&mut copy.document);
        swap(&mut self.selection, &mut copy.selection);
        swap(&mut self.selection_facts, &mut copy.selection_facts);
        swap(&mut self.showing, &mut copy.showing);
        self.selection_version = copy.selection_version;
        self.is_spatial = copy.is_spatial;
        self.tool = copy.tool;
        self.refusals.append(&mut copy.refusals);
    }
}
