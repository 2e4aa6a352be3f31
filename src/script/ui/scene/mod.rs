//! A scene's tab: its entities in a list and on a canvas, beside the running game.

mod canvas;
pub mod commands;
mod form;
mod gestures;
mod gizmo;
mod inspector;
mod orbit;
mod outliner;
mod picture;
mod presets;
mod space;
mod units;

use std::cell::Ref;
use std::path::PathBuf;

use egui::{Context, Rect, Ui};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use self::commands::*;
use self::gestures::Gesture;
use super::commands::{COLLIDERS, NAVIGATION_OVERLAYS};
use super::errands::Errand;
use super::game::{GamePanel, SETTINGS_VERSION};
use crate::commands::{Command, CommandState};
use crate::document::job::Job;
use crate::document::json::{Change, Node};
use crate::document::{Action, AnyDocument, Document, ObjectId, Place, Problem, Severity, disk};
use crate::script::model::{SceneFile, edits};
use crate::script::playback::drafts::Content;
use crate::script::playback::session::{Finding, Session};
use crate::stage::assets::Assets;
use crate::stage::files::{Files, path_within};
use crate::stage::render::Textures;
use crate::stage::scene::Blueprint;
use crate::stage::world::{Still, tilemap};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::controls;
use crate::widgets::editor::{Editor, Host, Request};

const CLIPBOARD_KEY: &str = "trowel_entities";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tool {
    Select,
    /// Only in 3D, as is the next.
    Turn,
    Scale,
    Paint,
    Erase,
}

pub struct SceneEditor {
    document: Document<SceneFile>,
    panel: GamePanel,
    published_version: u64,
    /// With none, the inspector shows the scene's settings.
    selection: Option<ObjectId>,
    /// Of the game's scenes, the one whose entities are on the canvas.
    showing: String,
    tool: Tool,
    /// With its flips.
    tile: i32,
    gesture: Gesture,
    camera: Camera,
    space: space::Space,
    viewport: Option<Rect>,
    is_framed: bool,
    hovered: Option<Vec2>,
    still: Option<Still>,
    building: Option<Job<Still>>,
    /// The versions of the document and of the game's files, the scene, and whether navmeshes are
    /// baked, for the latest job.
    built_for: Option<(u64, u64, String, bool)>,
    textures: Textures,
    /// The value that a chosen file goes to.
    browsing_for: Vec<String>,
    wants_add_menu: bool,
    /// To be brought into view in the inspector.
    sought: Option<String>,
    findings: Vec<Finding>,
    problems: Vec<Problem>,
    notices: Vec<String>,
}

impl SceneEditor {
    pub(super) fn new(document: Document<SceneFile>) -> Self {
        let kinds = || {
            document
                .model()
                .scene()
                .entities
                .iter()
                .filter_map(|own| own.is_spatial())
        };
        let is_shown = 2 * kinds().filter(|is_spatial| *is_spatial).count() > kinds().count();
        Self {
            space: space::Space {
                is_shown,
                ..Default::default()
            },
            panel: GamePanel::new(Content::Scene(document.model().clone().into())),
            published_version: document.version(),
            document,
            selection: None,
            showing: String::new(),
            tool: Tool::Select,
            tile: 0,
            gesture: Gesture::Idle,
            camera: Camera::new(2.0, 0.02..=64.0),
            viewport: None,
            is_framed: false,
            hovered: None,
            still: None,
            building: None,
            built_for: None,
            textures: Textures::default(),
            browsing_for: Vec::new(),
            wants_add_menu: false,
            sought: None,
            findings: Vec::new(),
            problems: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.panel.session()
    }

    /// Where a point of the world is on the canvas, once that has been drawn.
    pub fn position_of(&self, point: Vec2) -> Option<egui::Pos2> {
        Some(
            self.camera
                .to_screen(self.viewport?, point.to_array().into()),
        )
    }

    fn file(&self) -> &SceneFile {
        self.document.model()
    }

    fn selected(&self) -> Option<(usize, &Blueprint)> {
        let index = self.file().index_of(self.selection?)?;
        Some((index, self.file().scene().entities.get(index)?))
    }

    fn select(&mut self, index: Option<usize>) {
        self.selection = index.and_then(|index| self.file().id_of(index));
        let owner = self
            .selected()
            .map(|(_, own)| own.scene.clone())
            .filter(|name| !name.is_empty());
        owner.into_iter().for_each(|name| self.showing = name);
        self.space.is_shown = self
            .selected()
            .and_then(|(_, own)| own.is_spatial())
            .unwrap_or(self.space.is_shown);
    }

    fn shows_navmesh(&self) -> bool {
        let is_its_own = |own: &Blueprint| own.navmesh.is_some() || own.nav_link.is_some();
        self.space.is_shown
            && (self.session().viewing.overlays.navmesh
                || self.selected().is_some_and(|(_, own)| is_its_own(own)))
    }

    fn is_news(&self, change: &Change) -> bool {
        !matches!(change, Change::Set(path, node) if self.file().root().at(path) == Some(node))
    }

    /// Refuses what would leave a file that cannot be opened.
    fn perform(&mut self, label: String, action: Action<Vec<Change>>) {
        let refusal =
            if let Action::Apply(edit) | Action::Preview(edit) | Action::Merge(_, edit) = &action {
                self.file().refusal(edit)
            } else {
                None
            };
        match refusal {
            Some(cause) => self.notices.push(cause),
            None => self.document.perform(label, action),
        }
    }

    fn add(&mut self, label: String, nodes: Vec<Node>) {
        let first = self.file().scene().entities.len();
        self.perform(label, Action::Apply(self.file().additions(nodes)));
        self.select(Some(first));
    }

    fn keep_still_current(&mut self, host: &Host) {
        if let Some(Ok(still)) = Job::take_finished(&mut self.building) {
            self.still = Some(still);
            self.space.picture.invalidate();
        }
        let wanted = (
            self.document.version(),
            self.panel.game().files_version,
            self.showing.clone(),
            self.shows_navmesh(),
        );
        if self.building.is_none() && self.built_for.as_ref() != Some(&wanted) {
            let has_same_files = self.built_for.as_ref().is_some_and(|own| own.1 == wanted.1);
            let kept = self
                .still
                .as_ref()
                .filter(|_| has_same_files)
                .map(|own| own.assets().clone());
            let assets = kept.unwrap_or_else(|| {
                Assets::new(
                    Files::new(self.panel.setting.root.as_deref()),
                    Default::default(),
                )
            });
            let (scene, showing) = (self.file().scene().clone(), self.showing.clone());
            let baked = wanted.3.then(|| {
                self.still
                    .as_ref()
                    .map(Still::navmeshes)
                    .unwrap_or_default()
            });
            self.building = Some(Job::spawn(host.waker, move |_| {
                let mut still = Still::new(&scene, &showing, assets);
                baked.into_iter().for_each(|earlier| still.bake(earlier));
                still
            }));
            self.built_for = Some(wanted);
        }
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.add_menu_ui(ui);
        for group in [
            ON_ENTITY,
            &[&SELECT],
            if self.space.is_shown { SHAPING } else { TILING },
            &[&FRAME, &SPATIAL],
        ] {
            controls::command_buttons(ui, host, self, group);
            (group[0] != &SELECT).then(|| controls::toolbar_separator(ui));
        }
        if self.space.is_shown {
            [&[&COLLIDERS], NAVIGATION_OVERLAYS]
                .into_iter()
                .for_each(|group| controls::command_buttons(ui, host, self, group));
        }
        let scene = self.file().scene().clone();
        if scene.scenes.len() > 1 {
            let list = egui::ComboBox::from_id_salt("showing").selected_text(&self.showing);
            list.show_ui(ui, |ui| {
                scene
                    .scenes
                    .iter()
                    .for_each(|name| _ = ui.selectable_value(&mut self.showing, name.clone(), name))
            })
            .response
            .on_hover_text(tr!("scene-showing"));
        }
    }

    fn copied_nodes(&self) -> Option<Vec<Node>> {
        Some(
            self.file()
                .family(self.selected()?.0)
                .into_iter()
                .map(|index| self.file().entity_nodes()[index].copied())
                .collect(),
        )
    }
}

impl Editor for SceneEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.document
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        match Errand::take(context, host) {
            Some(Errand::AddStandIn { name, is_function }) => {
                self.document.apply(
                    tr!("lua-fix-stand-in", name = &name),
                    vec![edits::stand_in(&name, is_function)],
                );
                (self.selection, self.sought) = (None, Some(name));
            }
            Some(Errand::ShowHostFunction(name)) => {
                (self.selection, self.sought) = (None, Some(name))
            }
            _ => {}
        }
        if std::mem::replace(&mut self.published_version, self.document.version())
            != self.published_version
        {
            let draft = &mut *self.panel.draft.borrow_mut();
            if matches!(draft.content(), Content::Scene(old) if !old.scene().scripts().eq(self.file().scene().scripts()))
            {
                // An open script may have found its scene, or lost it.
                SETTINGS_VERSION.set(SETTINGS_VERSION.get() + 1);
            }
            draft.set(Content::Scene(self.file().clone().into()));
        }
        if self.panel.place(host) {
            self.built_for = None;
        }
        self.panel.update(context, host);
        if !self.file().scene().scenes.contains(&self.showing) {
            self.showing = self
                .file()
                .scene()
                .scenes
                .first()
                .cloned()
                .unwrap_or_default();
        }
        let has_map = self
            .selected()
            .is_some_and(|(_, own)| own.tilemap.is_some());
        self.tool = match self.tool {
            Tool::Turn | Tool::Scale if self.space.is_shown => self.tool,
            Tool::Paint | Tool::Erase if !self.space.is_shown && has_map => self.tool,
            _ => Tool::Select,
        };
        self.space.picture.collect(context);
        self.keep_still_current(host);
        if self.findings != self.session().findings {
            let findings = self.session().findings.clone();
            self.problems = findings
                .iter()
                .map(|own| self.panel.foreign_problem(own))
                .collect();
            self.findings = findings;
        }
        self.notices.dedup();
        self.notices
            .drain(..)
            .for_each(|notice| host.toast(Severity::Warning, notice));
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.panel.is_large {
            self.panel.is_large = !self.panel.show(ui, host);
            return;
        }
        let before = self.document.version();
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        self.outliner_ui(ui, host);
        self.canvas_ui(ui, host);
        if before != self.document.version() || !self.notices.is_empty() {
            ui.request_repaint();
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.panel.preview_ui(ui, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.properties_ui(ui, host);
    }

    fn has_console(&self) -> bool {
        true
    }

    fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.panel.console_ui(ui, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        let selected = self.selected().map(|(_, own)| own);
        match command {
            _ if command == &SELECT => CommandState::Toggle(self.tool == Tool::Select),
            _ if command == &SPATIAL => CommandState::Toggle(self.space.is_shown),
            _ if SHAPING.contains(&command) && !self.space.is_shown => CommandState::Disabled,
            _ if command == &TURN => CommandState::Toggle(self.tool == Tool::Turn),
            _ if command == &SCALE => CommandState::Toggle(self.tool == Tool::Scale),
            _ if TILING.contains(&command)
                && self
                    .file()
                    .scene()
                    .entities
                    .iter()
                    .all(|own| own.tilemap.is_none()) =>
            {
                CommandState::Disabled
            }
            _ if command == &PAINT => CommandState::Toggle(self.tool == Tool::Paint),
            _ if command == &ERASE => CommandState::Toggle(self.tool == Tool::Erase),
            _ if command == &FLIP_X => CommandState::Toggle(self.tile & tilemap::FLIP_X != 0),
            _ if command == &FLIP_Y => CommandState::Toggle(self.tile & tilemap::FLIP_Y != 0),
            _ if command == &OPEN_SCRIPT => {
                CommandState::enabled_if(selected.is_some_and(|own| own.script.is_some()))
            }
            _ if ON_ENTITY.contains(&command) || NUDGES.contains(&command) => {
                CommandState::enabled_if(selected.is_some())
            }
            _ if command == &ADD || command == &FRAME => CommandState::Enabled,
            _ => self.panel.command_state(command),
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        match (
            command,
            self.selected().map(|(index, own)| (index, own.clone())),
        ) {
            (_, selected) if command == &PAINT || command == &ERASE => {
                let is_map = |own: &std::sync::Arc<Blueprint>| {
                    own.tilemap.is_some() && own.is_in(&self.showing)
                };
                let map = selected
                    .filter(|(_, own)| own.tilemap.is_some())
                    .map(|own| own.0);
                self.select(map.or_else(|| self.file().scene().entities.iter().position(is_map)));
                self.tool = if command == &PAINT {
                    Tool::Paint
                } else {
                    Tool::Erase
                };
            }
            _ if command == &SELECT => self.tool = Tool::Select,
            _ if command == &TURN => self.tool = Tool::Turn,
            _ if command == &SCALE => self.tool = Tool::Scale,
            _ if command == &SPATIAL => self.space.is_shown ^= true,
            _ if command == &FRAME && self.space.is_shown => self.frame_space(),
            _ if command == &FLIP_X => self.tile ^= tilemap::FLIP_X,
            _ if command == &FLIP_Y => self.tile ^= tilemap::FLIP_Y,
            _ if command == &ADD => self.wants_add_menu = true,
            _ if command == &FRAME => self.frame_all(),
            _ if command == &DELETE => self.delete_copied(host),
            _ if command == &DUPLICATE => {
                self.add(command.label(), self.copied_nodes().unwrap_or_default())
            }
            (_, Some((_, own))) if command == &OPEN_SCRIPT => host.requests.extend(
                own.script
                    .and_then(|own| self.panel.setting.file_at(&own.path))
                    .map(Request::Open),
            ),
            (_, Some((index, own)))
                if let Some(way) = NUDGES.iter().position(|own| *own == command) =>
            {
                let way = [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][way];
                let change = match own.transform3d.unwrap_or_default().position
                    + Vec3::new(way.x, 0.0, way.y) / 10.0
                {
                    to if self.space.is_shown => {
                        gizmo::placing(index, to.map(|own| gizmo::snapped(own, 0.001)))
                    }
                    _ => gestures::placing(index, own.transform.unwrap_or_default().position + way),
                };
                let run = egui::Id::unique(("nudge", index)).value();
                self.perform(tr!("scene-step-move"), Action::Merge(run, vec![change]));
            }
            _ => {}
        }
        self.panel.run_command(command, context, host);
    }

    fn cancel_gesture(&mut self) {
        if let Gesture::Orbit { before, .. } = std::mem::replace(&mut self.gesture, Gesture::Idle) {
            self.space.orbit = before;
        }
    }

    fn reveal(&mut self, place: &Place) {
        let Place::Object { id, .. } = *place else {
            return self.select(None);
        };
        match self.file().index_of(id) {
            Some(index) => {
                self.select(Some(index));
                self.bring_into_view(index);
            }
            None => self.panel.follow(id),
        }
    }

    fn can_copy(&self) -> bool {
        self.selected().is_some()
    }

    fn copy(&self) -> Option<String> {
        Some(json!({ CLIPBOARD_KEY: self.copied_nodes()?.iter().map(Node::to_value).collect::<Value>() }).to_string())
    }

    fn delete_copied(&mut self, _: &mut Host) {
        if let Some(edit) = self.selected().map(|(index, _)| self.file().removal(index)) {
            self.document.apply(DELETE.label(), edit);
        }
    }

    fn paste(&mut self, text: &str, context: &Context, _: &mut Host) {
        match serde_json::from_str::<Value>(text)
            .ok()
            .and_then(|own| own.get(CLIPBOARD_KEY)?.as_array().cloned())
        {
            Some(entities) => {
                self.add(tr!("paste"), entities.into_iter().map(Node::from).collect())
            }
            None => self.notices.push(tr!("scene-nothing-to-paste")),
        }
        context.request_repaint();
    }

    fn path_chosen(&mut self, command: &Command, file: PathBuf, host: &mut Host) {
        match self
            .panel
            .setting
            .root
            .as_ref()
            .and_then(|root| path_within(root, &disk::resolve(&file)))
        {
            _ if command != &BROWSE => self.panel.path_chosen(command, file, host),
            Some(path) => self.perform(
                tr!("scene-step-file"),
                Action::Apply(vec![edits::set(self.browsing_for.clone(), path)]),
            ),
            None => host.toast(
                Severity::Error,
                tr!("script-outside-root", path = file.display().to_string()),
            ),
        }
    }

    fn plays(&self, file: &std::path::Path) -> bool {
        self.panel.game().uses(file)
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let index = self
            .selection
            .and_then(|id| self.document.model().index_of(id));
        serde_json::json!({ "entity": index.map(|index| index + 1) })
    }

    fn status(&self) -> Vec<String> {
        let pointer = self.hovered.map(|at| format!("{:.0}, {:.0}", at.x, at.y));
        let count = tr!(
            "scene-entity-count",
            count = self.file().scene().entities.len()
        );
        let zoom = (!self.space.is_shown).then(|| format!("{:.0}%", self.camera.zoom * 100.0));
        pointer.into_iter().chain([count]).chain(zoom).collect()
    }

    fn live_problems(&self) -> &[Problem] {
        &self.problems
    }

    fn is_busy(&self) -> bool {
        self.building.is_some()
            || self.space.picture.is_working()
            || self.published_version != self.document.version()
            || self.panel.is_busy()
    }
}
