//! An open scene: its file, what is selected, the tool in hand, and the world as it is at rest.

pub(crate) mod assets;
pub(crate) mod dragging;
mod entities;
mod fields;
mod host_functions;
pub(crate) mod presets;
mod rest;
mod selection;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

use std::sync::Arc;

use self::host_functions::HostAnalysis;
use self::rest::{Extents, Inputs, WorldAtRest};
pub(crate) use self::selection::Selected;
use self::selection::Selection;
use super::GameState;
use super::open_games::{TabContext, TabMessage};
use crate::document::json::Change;
use crate::document::{Action, AnyDocument, Document, ObjectId, Problem};
use crate::script::model::tiles::Stamp;
use crate::script::model::{SceneFile, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::Finding;
use crate::stage::HOST_PATH_PREFIX;
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::StaticScene;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    /// Only in 3D.
    Turn,
    /// Only in 3D.
    Scale,
    Paint,
    Erase,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Pick,
}

impl Tool {
    /// Such a tool works only in 2D, with a tilemap selected.
    pub(crate) fn is_for_tiles(self) -> bool {
        !matches!(self, Self::Select | Self::Turn | Self::Scale)
    }

    pub(crate) fn uses_the_stamp(self) -> bool {
        self.is_for_tiles() && !matches!(self, Self::Erase | Self::Pick)
    }
}

/// One move of a drag, which is previewed until the button is released.
pub(crate) struct DragStep {
    /// The Fluent key of the undo step's name.
    pub label: &'static str,
    pub changes: Vec<Change>,
}

pub(crate) struct SceneState {
    pub document: Document<SceneFile>,
    pub game: GameState,
    /// The version of the document that games have been given.
    published_version: u64,
    /// Tells this tab's entities from those of another, which may have the same ids.
    pub identity: ObjectId,
    selection: Selection,
    selection_version: u64,
    /// Of the game's scenes, the one whose entities are on the canvas.
    showing: String,
    /// Whether the 3D world is being edited, and not the 2D one.
    is_spatial: bool,
    tool: Tool,
    /// What the tools for tiles lay.
    stamp: Stamp,
    shows_tile_shapes: bool,
    at_rest: WorldAtRest,
    host_analysis: HostAnalysis,
    /// The index of an entity that has yet to be brought into view.
    entity_to_show: Option<usize>,
    /// The name of a global, or the key of a component, that has yet to be brought into view.
    entry_to_show: Option<String>,
    /// A line of the selected host function, from 1, that has yet to be brought into view.
    line_to_show: Option<usize>,
    /// The game's findings when `problems` was listed.
    findings: Vec<Finding>,
    problems: Vec<Problem>,
    /// Why edits were refused, which the user has yet to be told.
    refusals: Vec<String>,
}

impl SceneState {
    pub fn new(document: Document<SceneFile>) -> Self {
        let entities = &document.model().scene().entities;
        let count = |is_spatial| {
            entities
                .iter()
                .filter(|entity| entity.is_spatial() == Some(is_spatial))
                .count()
        };
        Self {
            is_spatial: count(true) > count(false),
            game: GameState::new(Content::Scene(document.model().clone().into())),
            published_version: document.version(),
            document,
            identity: ObjectId::fresh(),
            selection: Selection::Settings,
            selection_version: 0,
            showing: String::new(),
            tool: Tool::Select,
            stamp: Stamp::single(0),
            shows_tile_shapes: true,
            at_rest: WorldAtRest::default(),
            host_analysis: HostAnalysis::default(),
            entity_to_show: None,
            entry_to_show: None,
            line_to_show: None,
            findings: Vec::new(),
            problems: Vec::new(),
            refusals: Vec::new(),
        }
    }

    pub fn file(&self) -> &SceneFile {
        self.document.model()
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.file().scene()
    }

    /// The world as the scene sets it up. It is built in the background, so it may be a few edits
    /// behind.
    pub fn world(&self) -> Option<&StaticScene> {
        self.at_rest.world()
    }

    /// For drawing, which uses the world's own buffers.
    pub(crate) fn world_mut(&mut self) -> Option<&mut StaticScene> {
        self.at_rest.world_mut()
    }

    /// As far behind as [`Self::world`].
    pub(crate) fn extents(&self) -> &Extents {
        self.at_rest.extents()
    }

    /// Grows each time that the world is rebuilt.
    pub(crate) fn world_version(&self) -> u64 {
        self.at_rest.version()
    }

    /// What running the game has found.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn is_busy(&self) -> bool {
        self.at_rest.is_building()
            || self.host_analysis.is_working()
            || self.published_version != self.document.version()
    }

    pub(crate) fn take_entry_to_show(&mut self) -> Option<String> {
        self.entry_to_show.take()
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

    pub(crate) fn shows_tile_shapes(&self) -> bool {
        self.shows_tile_shapes
    }

    pub(crate) fn toggle_tile_shapes(&mut self) {
        self.shows_tile_shapes ^= true;
    }

    pub(crate) fn shows_navmesh(&self) -> bool {
        let is_part_of_one =
            |Selected { entity, .. }| entity.navmesh.is_some() || entity.nav_link.is_some();
        self.is_spatial
            && (self.game.session().viewing.overlays.navmesh
                || self.selected().is_some_and(is_part_of_one))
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

    /// Takes a message from another tab, gives games the scene as it stands if it `publishes`, and
    /// keeps it in the right game. Call before the game runs a frame.
    pub(crate) fn update_game(&mut self, publishes: bool, tab: &mut TabContext) {
        match tab.take_message() {
            Some(TabMessage::AddStandIn { name, is_function }) => {
                let stand_in = edits::stand_in(&name, is_function);
                self.document
                    .apply(tr!("lua-fix-stand-in", name = &name), vec![stand_in]);
                if is_function {
                    self.open_host_function(&name, None);
                } else {
                    self.select(None);
                    self.entry_to_show = Some(name);
                }
            }
            Some(TabMessage::ShowHostFunction(name, line)) => {
                self.open_host_function(&name, Some(line));
            }
            Some(TabMessage::ShowLine(_)) | None => {}
        }
        if publishes && self.published_version != self.document.version() {
            self.published_version = self.document.version();
            let before = self
                .game
                .publish(Content::Scene(self.file().clone().into()));
            if matches!(before, Content::Scene(old) if !old.scene().scripts().eq(self.scene().scripts()))
            {
                // An open script may have found its scene, or lost it.
                tab.games.settings_changed();
            }
        }
        if self.game.place(tab) {
            self.at_rest.invalidate();
        }
    }

    /// Catches up with the document and the game. Call after the game has run a frame.
    pub fn catch_up(&mut self, tab: &mut TabContext) {
        self.game.follow_links(tab);
        self.analyse_host_function(tab);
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
        let inputs = Inputs {
            scene_version: self.document.version(),
            files_version: self.game.game().files_version,
            showing: self.showing.clone(),
            bakes_navmeshes: self.shows_navmesh(),
        };
        let root = self.game.setting().root.as_deref();
        self.at_rest
            .update(inputs, self.document.model().scene(), root, tab.waker);
        if self.findings != self.game.session().findings {
            self.findings = self.game.session().findings.clone();
            // The scene's own check lists a host function that does not compile.
            let is_listed = |finding: &&Finding| {
                let place = finding.stack.first();
                finding.code == "lua-syntax"
                    && place.is_some_and(|place| place.path.starts_with(HOST_PATH_PREFIX))
            };
            let findings = self.findings.iter().filter(|finding| !is_listed(finding));
            self.problems = findings
                .map(|finding| self.game.foreign_problem(finding))
                .collect();
        }
    }
}
