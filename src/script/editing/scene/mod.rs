//! An open scene: its file, what is selected, the tool in hand, and the world as it is at rest.

pub(crate) mod dragging;
pub(crate) mod presets;
mod rest;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use self::presets::{Preset, Viewpoint};
use self::rest::{Inputs, WorldAtRest};
use super::GameState;
use super::open_games::{TabContext, TabMessage};
use crate::document::json::{Change, Node};
use crate::document::{Action, AnyDocument, Document, ObjectId, Problem, disk};
use crate::script::model::SceneFile;
use crate::script::model::edits::{self, snapped};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::Finding;
use crate::stage::files::path_within;
use crate::stage::scene::{Blueprint, Scene};
use crate::stage::world::StaticScene;
use crate::tr;

const CLIPBOARD_KEY: &str = "trowel_entities";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Selection {
    /// The scene's own settings.
    Settings,
    /// An undo may take the entity away. The settings then count as selected until it is back.
    Entity(ObjectId),
}

#[derive(Clone, Copy)]
pub(crate) struct Selected<'a> {
    pub index: usize,
    pub entity: &'a Blueprint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Select,
    /// Only in 3D.
    Turn,
    /// Only in 3D.
    Scale,
    /// Only in 2D, with a tilemap selected.
    Paint,
    /// Only in 2D, with a tilemap selected.
    Erase,
}

/// One move of a drag, which is previewed until the button is released.
pub(crate) struct DragStep {
    /// The Fluent key of the undo step's name.
    pub label: &'static str,
    pub change: Change,
}

pub(crate) struct SceneState {
    pub document: Document<SceneFile>,
    pub game: GameState,
    /// The version of the document that games have been given.
    published_version: u64,
    selection: Selection,
    /// Of the game's scenes, the one whose entities are on the canvas.
    showing: String,
    /// Whether the 3D world is being edited, and not the 2D one.
    is_spatial: bool,
    tool: Tool,
    /// The tile that the brush lays: its number, and the bits that flip it.
    tile: i32,
    at_rest: WorldAtRest,
    /// The index of an entity that has yet to be brought into view.
    entity_to_show: Option<usize>,
    /// The name of a global or a host function that has yet to be brought into view.
    entry_to_show: Option<String>,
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
            selection: Selection::Settings,
            showing: String::new(),
            tool: Tool::Select,
            tile: 0,
            at_rest: WorldAtRest::default(),
            entity_to_show: None,
            entry_to_show: None,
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

    /// Grows each time that the world is rebuilt.
    pub(crate) fn world_version(&self) -> u64 {
        self.at_rest.version()
    }

    /// What running the game has found.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn is_busy(&self) -> bool {
        self.at_rest.is_building() || self.published_version != self.document.version()
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn selected(&self) -> Option<Selected<'_>> {
        let Selection::Entity(id) = self.selection else {
            return None;
        };
        let index = self.file().index_of(id)?;
        Some(Selected {
            index,
            entity: self.scene().entities.get(index)?,
        })
    }

    pub(crate) fn selected_index(&self) -> Option<usize> {
        Some(self.selected()?.index)
    }

    pub(crate) fn has_tilemap_selected(&self) -> bool {
        self.selected()
            .is_some_and(|selected| selected.entity.tilemap.is_some())
    }

    /// Selects an entity, or with `None` the settings. The canvas turns to the entity's scene, and
    /// to 2D or 3D as suits it.
    pub fn select(&mut self, index: Option<usize>) {
        let id = index.and_then(|index| self.file().id_of(index));
        self.selection = id.map_or(Selection::Settings, Selection::Entity);
        let Some(Selected { entity, .. }) = self.selected() else {
            return;
        };
        let owner = entity.scene.clone();
        self.is_spatial = entity.is_spatial().unwrap_or(self.is_spatial);
        if !owner.is_empty() {
            self.showing = owner;
        }
    }

    /// Selects an entity, and has it brought into view.
    pub fn reveal(&mut self, index: usize) {
        self.select(Some(index));
        self.entity_to_show = Some(index);
    }

    pub(crate) fn take_entity_to_show(&mut self) -> Option<usize> {
        self.entity_to_show.take()
    }

    fn reveal_entry(&mut self, name: String) {
        self.selection = Selection::Settings;
        self.entry_to_show = Some(name);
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

    /// A tool for tiles also selects a tilemap, unless one is selected.
    pub(crate) fn choose_tool(&mut self, tool: Tool) {
        if matches!(tool, Tool::Paint | Tool::Erase) {
            let is_shown_map =
                |entity: &Arc<Blueprint>| entity.tilemap.is_some() && entity.is_in(&self.showing);
            let map = if self.has_tilemap_selected() {
                self.selected_index()
            } else {
                self.scene().entities.iter().position(is_shown_map)
            };
            self.select(map);
        }
        self.tool = tool;
    }

    pub fn tile(&self) -> i32 {
        self.tile
    }

    pub(crate) fn paint_with(&mut self, tile: i32) {
        self.tile = tile;
        self.tool = Tool::Paint;
    }

    /// `bit` is one of the tilemap's `FLIP_X` and `FLIP_Y`.
    pub(crate) fn flip_tile(&mut self, bit: i32) {
        self.tile ^= bit;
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

    /// Does nothing if the file already says the same.
    pub fn preview(&mut self, DragStep { label, change }: DragStep) {
        let is_same =
            matches!(&change, Change::Set(path, node) if self.file().root().at(path) == Some(node));
        if !is_same {
            self.perform(tr!(label), Action::Preview(vec![change]));
        }
    }

    /// Adds entities, and selects the first.
    fn add(&mut self, label: String, nodes: Vec<Node>) {
        let first = self.scene().entities.len();
        self.perform(label, Action::Apply(self.file().additions(nodes)));
        self.select(Some(first));
    }

    pub(crate) fn add_preset(&mut self, preset: &Preset, viewpoint: &Viewpoint) {
        let mut entity = preset.entity(viewpoint);
        if !self.showing.is_empty() {
            entity["scene"] = self.showing.clone().into();
        }
        self.tool = if entity.get("tilemap").is_some() {
            Tool::Paint
        } else {
            Tool::Select
        };
        self.add(tr!("scene-add"), vec![entity.into()]);
        self.is_spatial = preset.is_spatial;
    }

    /// Copies of the selected entity and of all below it.
    fn copied_family(&self) -> Option<Vec<Node>> {
        let family = self.file().family(self.selected_index()?);
        let nodes = self.file().entity_nodes();
        Some(
            family
                .into_iter()
                .map(|index| nodes[index].copied())
                .collect(),
        )
    }

    pub(crate) fn duplicate_selected(&mut self) {
        if let Some(nodes) = self.copied_family() {
            self.add(tr!("scene-duplicate"), nodes);
        }
    }

    pub(crate) fn delete_selected(&mut self) {
        if let Some(index) = self.selected_index() {
            let removal = self.file().removal(index);
            self.document.apply(tr!("scene-delete"), removal);
        }
    }

    /// The selected entity and all below it, as text for the clipboard.
    pub fn copy(&self) -> Option<String> {
        let entities: Value = self.copied_family()?.iter().map(Node::to_value).collect();
        Some(json!({ CLIPBOARD_KEY: entities }).to_string())
    }

    pub fn paste(&mut self, text: &str) {
        let pasted: Value = serde_json::from_str(text).unwrap_or_default();
        match pasted[CLIPBOARD_KEY].as_array() {
            Some(entities) => self.add(
                tr!("paste"),
                entities.iter().cloned().map(Node::from).collect(),
            ),
            None => self.refuse(tr!("scene-nothing-to-paste")),
        }
    }

    /// Moves the selected entity by a pixel, or in 3D by a tenth of a metre over the ground. A run
    /// of nudges is one undo step.
    pub(crate) fn nudge(&mut self, direction: Vec2) {
        let Some(Selected { index, entity }) = self.selected() else {
            return;
        };
        let change = if self.is_spatial {
            let step = Vec3::new(direction.x, 0.0, direction.y) / 10.0;
            let to = entity.transform3d.unwrap_or_default().position + step;
            edits::placing_3d(index, to.map(|part| snapped(part, 0.001)))
        } else {
            edits::placing(
                index,
                entity.transform.unwrap_or_default().position + direction,
            )
        };
        // The ids of other runs are hashes, so they will not meet one of these small numbers.
        let run = index as u64;
        self.perform(tr!("scene-step-move"), Action::Merge(run, vec![change]));
    }

    /// The file of the selected entity's script.
    pub(crate) fn selected_script(&self) -> Option<PathBuf> {
        let script = self.selected()?.entity.script.as_ref()?;
        self.game.setting().file_at(&script.path)
    }

    /// Makes the field at `path` name a file. Fails for a file outside the asset root.
    pub(crate) fn set_file(&mut self, path: Vec<String>, file: &Path) -> Result<(), String> {
        let root = self.game.setting().root.as_ref();
        let name = root
            .and_then(|root| path_within(root, &disk::resolve(file)))
            .ok_or_else(|| tr!("script-outside-root", path = file.display().to_string()))?;
        self.perform(
            tr!("scene-step-file"),
            Action::Apply(vec![edits::set(path, name)]),
        );
        Ok(())
    }

    /// Takes a message from another tab, gives games the scene as it stands, and keeps it in the
    /// right game. Call before the game runs a frame.
    pub(crate) fn update_game(&mut self, tab: &mut TabContext) {
        match tab.take_message() {
            Some(TabMessage::AddStandIn { name, is_function }) => {
                let stand_in = edits::stand_in(&name, is_function);
                self.document
                    .apply(tr!("lua-fix-stand-in", name = &name), vec![stand_in]);
                self.reveal_entry(name);
            }
            Some(TabMessage::ShowHostFunction(name)) => self.reveal_entry(name),
            Some(TabMessage::ShowLine(_)) | None => {}
        }
        if self.published_version != self.document.version() {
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
        if !self.scene().scenes.contains(&self.showing) {
            self.showing = self.scene().scenes.first().cloned().unwrap_or_default();
        }
        let is_tool_usable = match self.tool {
            Tool::Select => true,
            Tool::Turn | Tool::Scale => self.is_spatial,
            Tool::Paint | Tool::Erase => !self.is_spatial && self.has_tilemap_selected(),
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
            let findings = self.findings.iter();
            self.problems = findings
                .map(|finding| self.game.foreign_problem(finding))
                .collect();
        }
    }
}
