//! An open scene: its file, what is selected, the tool in hand, and the world as it is at rest.

pub(crate) mod assets;
pub(crate) mod dragging;
mod edited;
mod entities;
mod fields;
mod host_functions;
mod mixed;
mod operating;
pub(crate) mod presets;
mod rest;
mod selection;
mod selection_facts;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

use std::ops::{Deref, DerefMut};

pub(crate) use self::edited::{DragStep, EditedScene};
use self::host_functions::HostAnalysis;
use self::rest::{Extents, Inputs, WorldAtRest};
pub(crate) use self::selection::Selected;
use self::selection::Selection;
use super::GameState;
use super::open_games::{TabContext, TabMessage};
use crate::document::{AnyDocument, Document, ObjectId, Problem};
use crate::script::model::{SceneFile, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::Finding;
use crate::stage::HOST_PATH_PREFIX;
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

/// It also stands for its [`EditedScene`], whose methods can be called on it.
pub(crate) struct SceneState {
    edited: EditedScene,
    pub game: GameState,
    /// The version of the document that games have been given.
    published_version: u64,
    /// Tells this tab's entities from those of another, which may have the same ids.
    pub identity: ObjectId,
    shows_tile_shapes: bool,
    at_rest: WorldAtRest,
    host_analysis: HostAnalysis,
    /// The name of a global, or the key of a component, that has yet to be brought into view.
    entry_to_show: Option<String>,
    /// A line of the selected host function, from 1, that has yet to be brought into view.
    line_to_show: Option<usize>,
    /// The game's findings when `problems` was listed.
    findings: Vec<Finding>,
    problems: Vec<Problem>,
}

impl Deref for SceneState {
    type Target = EditedScene;

    fn deref(&self) -> &EditedScene {
        &self.edited
    }
}

impl DerefMut for SceneState {
    fn deref_mut(&mut self) -> &mut EditedScene {
        &mut self.edited
    }
}

impl SceneState {
    pub fn new(document: Document<SceneFile>) -> Self {
        Self {
            game: GameState::new(Content::Scene(document.model().clone().into())),
            published_version: document.version(),
            edited: EditedScene::new(document),
            identity: ObjectId::fresh(),
            shows_tile_shapes: true,
            at_rest: WorldAtRest::default(),
            host_analysis: HostAnalysis::default(),
            entry_to_show: None,
            line_to_show: None,
            findings: Vec::new(),
            problems: Vec::new(),
        }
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

    pub(crate) fn shows_tile_shapes(&self) -> bool {
        self.shows_tile_shapes
    }

    pub(crate) fn toggle_tile_shapes(&mut self) {
        self.shows_tile_shapes ^= true;
    }

    pub(crate) fn shows_navmesh(&self) -> bool {
        let is_part_of_one =
            |Selected { entity, .. }| entity.navmesh.is_some() || entity.nav_link.is_some();
        self.is_spatial()
            && (self.game.session().viewing.overlays.navmesh
                || self.selected().is_some_and(is_part_of_one))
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
            let content = Content::Scene(self.file().clone().into());
            let before = self.game.publish(content);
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
        self.edited.root.clone_from(&self.game.setting().root);
        self.edited.fit_view_to_scene();
        let inputs = Inputs {
            scene_version: self.document.version(),
            files_version: self.game.game().files_version,
            showing: self.showing.clone(),
            bakes_navmeshes: self.shows_navmesh(),
        };
        let root = self.game.setting().root.as_deref();
        self.at_rest
            .update(inputs, self.edited.scene(), root, tab.waker);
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
