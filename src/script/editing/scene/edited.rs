//! The part of an open scene that commands change. It knows nothing of the game, so a large
//! operation can take a copy of it to another thread.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use super::operating::HeldBack;
use super::selection_facts::SelectionFacts;
use super::{Selection, Tool};
use crate::document::json::Change;
use crate::document::operation::Agenda;
use crate::document::{Action, Document};
use crate::script::model::SceneFile;
use crate::script::model::tiles::Stamp;
use crate::stage::scene::{Blueprint, Scene};
use crate::tr;

/// One move of a drag, which is previewed until the button is released.
pub(crate) struct DragStep {
    /// The Fluent key of the undo step's name.
    pub label: &'static str,
    pub changes: Vec<Change>,
}

pub(crate) struct EditedScene {
    pub document: Document<SceneFile>,
    /// The folder that the scene's paths start from, once it has one.
    pub(super) root: Option<PathBuf>,
    pub(super) selection: Selection,
    pub(super) selection_version: u64,
    /// Of the game's scenes, the one whose entities are on the canvas.
    pub(super) showing: String,
    /// Whether the 3D world is being edited, and not the 2D one.
    pub(super) is_spatial: bool,
    pub(super) tool: Tool,
    /// What the tools for tiles lay.
    pub(super) stamp: Stamp,
    /// The index of an entity that has yet to be brought into view.
    pub(super) entity_to_show: Option<usize>,
    /// Why edits were refused, which the user has yet to be told.
    pub(super) refusals: Vec<String>,
    pub(super) selection_facts: RefCell<SelectionFacts>,
    pub(super) held_back: Option<HeldBack>,
    pub(super) agenda: Agenda<Self>,
}

impl EditedScene {
    pub(super) fn new(document: Document<SceneFile>) -> Self {
        let entities = &document.model().scene().entities;
        let count = |is_spatial| {
            entities
                .iter()
                .filter(|entity| entity.is_spatial() == Some(is_spatial))
                .count()
        };
        Self {
            is_spatial: count(true) > count(false),
            document,
            root: None,
            selection: Selection::Settings,
            selection_version: 0,
            showing: String::new(),
            tool: Tool::Select,
            stamp: Stamp::single(0),
            entity_to_show: None,
            refusals: Vec::new(),
            selection_facts: RefCell::default(),
            held_back: None,
            agenda: Agenda::default(),
        }
    }

    pub fn file(&self) -> &SceneFile {
        self.document.model()
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.file().scene()
    }

    pub fn showing(&self) -> &str {
        &self.showing
    }

    pub(crate) fn show_scene(&mut self, name: String) {
        self.showing = name;
    }

    pub(crate) fn is_spatial(&self) -> bool {
        self.is_spatial
    }

    pub(crate) fn toggle_spatial(&mut self) {
        self.is_spatial = !self.is_spatial;
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The selected map, or else the first one that is on the canvas.
    pub(crate) fn map_to_paint(&self) -> Option<usize> {
        if self.has_tilemap_selected() {
            return self.selected_index();
        }
        let is_shown_map =
            |entity: &Arc<Blueprint>| entity.tilemap.is_some() && entity.is_in(&self.showing);
        self.scene().entities.iter().position(is_shown_map)
    }

    /// A tool for tiles also selects the map to paint.
    pub(crate) fn choose_tool(&mut self, tool: Tool) {
        if tool.is_for_tiles() {
            self.select(self.map_to_paint());
        }
        self.tool = tool;
    }

    /// Tells the user why something was not done.
    pub fn refuse(&mut self, cause: String) {
        if self.refusals.last() != Some(&cause) {
            self.refusals.push(cause);
        }
    }

    pub(crate) fn has_refusals(&self) -> bool {
        !self.refusals.is_empty()
    }

    pub(crate) fn take_refusals(&mut self) -> Vec<String> {
        std::mem::take(&mut self.refusals)
    }

    /// Refuses an edit that would leave a file that cannot be opened.
    pub fn perform(&mut self, label: String, action: Action<Vec<Change>>) {
        let refusal = match &action {
            Action::Apply(edit) | Action::Preview(edit) | Action::Merge(_, edit) => {
                self.file().refusal(edit)
            }
            Action::Commit | Action::Cancel => None,
        };
        match refusal {
            Some(cause) => self.refuse(cause),
            None => self.document.perform(label, action),
        }
    }

    /// Makes one undo step of these changes if there are any, or tells why they cannot be made.
    pub fn apply(&mut self, label: String, changes: Result<Vec<Change>, String>) {
        match changes {
            Ok(changes) if changes.is_empty() => {}
            Ok(changes) => self.perform(label, Action::Apply(changes)),
            Err(cause) => self.refuse(cause),
        }
    }

    /// Does nothing if the file already says the same.
    pub fn preview(&mut self, DragStep { label, changes }: DragStep) {
        let is_same = |change: &Change| matches!(change, Change::Set(path, node) if self.file().root().at(path) == Some(node));
        if !changes.iter().all(is_same) {
            self.perform(tr!(label), Action::Preview(changes));
        }
    }

    /// Leaves a scene that the file no longer has, and a tool that has nothing to work on.
    pub(super) fn fit_view_to_scene(&mut self) {
        if !self.scene().scenes.contains(&self.showing) {
            self.showing = self.scene().scenes.first().cloned().unwrap_or_default();
        }
        let is_tool_usable = match self.tool {
            Tool::Select => true,
            Tool::Turn | Tool::Scale => self.is_spatial,
            _ => !self.is_spatial && self.has_tilemap_selected(),
        };
        if !is_tool_usable {
            self.tool = Tool::Select;
        }
    }
}
