//! A scene's tab: its entities in a list and on a canvas, beside the running game. This file only
//! lays out and routes.

mod canvas;
pub(super) mod commands;
mod drops;
mod host_code;
mod icon;
mod inspector;
mod outliner;
mod palette;
mod sheet;
mod toolbar;

use std::cell::Ref;
use std::path::{Path, PathBuf};

use egui::{Context, Frame, Pos2, Rangef, Ui};
use glam::{Vec2, Vec3};

use self::canvas::{Canvas, Grip};
use self::commands::{
    AddCommand, ArrangeCommand, EntityCommand, HostCommand, NudgeCommand, RenameCommand,
    ToolCommand, ViewCommand,
};
use self::host_code::HostCodePane;
use self::inspector::{FileCommand, Inspector};
use self::outliner::Outliner;
use self::palette::TilePalette;
use self::toolbar::{Toolbar, ToolbarChoice};
use super::game::{GameCommand, GamePanels, GameRoute, RunInspector, stage_ui};
use super::level::SceneLevelCommand;
use super::with_tab;
use crate::commands::{Command, CommandState};
use crate::document::operation::{AnyOperable, Operable, Report};
use crate::document::{AnyDocument, Document, Place, Problem, Severity};
use crate::script::SCENE;
use crate::script::check::scene::place_of_host_function;
use crate::script::editing::SceneState;
use crate::script::model::SceneFile;
use crate::script::playback::session::Session;
use crate::tr;
use crate::widgets::code_editor::CodeEditor;
use crate::widgets::controls;
use crate::widgets::editor::{ClipboardCommand, Editor, Host, Request};
use crate::widgets::panes::{Edge, Pane};
use crate::widgets::theme::Theme;

/// No entity takes much less of a clip's text than this.
const LEAST_ENTITY_BYTES: usize = 100;

crate::command_routes! {
    enum SceneRoute {
        Add(AddCommand),
        Rename(RenameCommand),
        Entity(EntityCommand),
        Arrange(ArrangeCommand),
        Host(HostCommand),
        Tool(ToolCommand),
        Nudge(NudgeCommand),
        View(ViewCommand),
        Level(SceneLevelCommand),
        Game(GameRoute),
    }
}

pub struct SceneEditor {
    state: SceneState,
    toolbar: Toolbar,
    outliner: Outliner,
    palette: TilePalette,
    canvas: Canvas,
    code: HostCodePane,
    inspector: Inspector,
    game: GamePanels,
}

impl SceneEditor {
    pub(super) fn new(document: Document<SceneFile>) -> Self {
        Self {
            state: SceneState::new(document),
            toolbar: Toolbar::default(),
            palette: TilePalette::default(),
            outliner: Outliner::default(),
            canvas: Canvas::default(),
            code: HostCodePane::default(),
            inspector: Inspector::default(),
            game: GamePanels::default(),
        }
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.state.game.session()
    }

    /// Where a point of the 2D world is on the canvas, once that has been drawn.
    pub fn position_of(&self, point: Vec2) -> Option<Pos2> {
        self.canvas.position_of(point)
    }

    /// Where a point of the 3D world is on the canvas, once that has been drawn.
    pub fn position_of_3d(&self, point: Vec3) -> Option<Pos2> {
        self.canvas.position_of_3d(point)
    }

    /// The 3D handles of the selected entity.
    pub fn grips(&self) -> Vec<Grip> {
        self.canvas.grips(&self.state)
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let game_state = |command| self.game.preview.command_state(command, &self.state.game);
        match self.toolbar.ui(ui, &self.state, host, game_state) {
            Some(ToolbarChoice::Preset(preset)) => self.canvas.add(&preset, &mut self.state),
            Some(ToolbarChoice::Scene(name)) => self.state.show_scene(name),
            None => {}
        }
    }

    fn sidebar_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.state.has_tilemap_selected() {
            let pane = Pane {
                edge: Edge::Bottom,
                layout: SCENE.id,
                name: "tiles",
                natural_size: (ui.available_height() * 0.45).min(260.0),
                range: Rangef::new(96.0, ui.available_height() - 72.0),
                frame: Frame::new(),
            };
            pane.show(ui, |ui| self.palette.ui(ui, &mut self.state));
        }
        self.outliner.ui(ui, &mut self.state, host);
    }
}

impl Editor for SceneEditor {
    fn document(&self) -> &dyn AnyDocument {
        &self.state.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.state.document
    }

    fn operable(&mut self) -> Option<&mut dyn AnyOperable> {
        Some(&mut *self.state)
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        let publishes = !self.code.is_being_typed_in(context);
        with_tab(host, |tab| self.state.update_game(publishes, tab));
        self.game
            .preview
            .update(&mut self.state.game, context, host);
        with_tab(host, |tab| self.state.catch_up(tab));
        self.canvas.update(&self.state, context);
        for cause in self.state.take_refusals() {
            host.toast(Severity::Warning, cause);
        }
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        if self.game.preview.is_large() {
            return self.game.preview.large_ui(ui, &mut self.state.game, host);
        }
        let version = self.state.document.version();
        controls::toolbar(ui, |ui| self.toolbar_ui(ui, host));
        let pane = Pane {
            edge: Edge::Left,
            layout: SCENE.id,
            name: "outliner",
            natural_size: (ui.available_width() * 0.18).clamp(196.0, 280.0),
            range: Rangef::new(140.0, 480.0),
            frame: Frame::new().fill(Theme::of(ui).panel).inner_margin(4),
        };
        pane.show(ui, |ui| self.sidebar_ui(ui, host));
        if self.code.update(&self.state, host.waker) {
            self.code.ui(ui, &mut self.state);
        } else {
            self.canvas.ui(ui, &mut self.state, host);
        }
        if version != self.state.document.version() || self.state.has_refusals() {
            ui.request_repaint();
        }
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.game.preview.panel_ui(ui, &mut self.state.game, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.inspector.ui(ui, &mut self.state, host);
        if self.state.selected().is_none() {
            let game = &mut self.state.game;
            stage_ui(ui, game, host, None);
            self.game.inspector.values_ui(ui, game);
            RunInspector::timings_ui(ui, game);
        }
    }

    fn enlarging_command(&self) -> Option<&'static Command> {
        Some(GameCommand::Large.command())
    }

    fn console_lines(&self) -> usize {
        self.state.game.session().console.len()
    }

    fn has_console(&self) -> bool {
        true
    }

    fn console_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.game.console_ui(ui, &mut self.state.game, host);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        let state = &self.state;
        match SceneRoute::of(command) {
            Some(SceneRoute::Add(_)) => CommandState::Enabled,
            Some(SceneRoute::Entity(command)) => command.state(state),
            Some(SceneRoute::Tool(command)) => command.state(state),
            Some(SceneRoute::Arrange(command)) => command.state(state),
            Some(SceneRoute::Host(command)) => command.state(state),
            Some(SceneRoute::Nudge(_) | SceneRoute::Rename(_)) => {
                CommandState::enabled_if(state.selected().is_some())
            }
            Some(SceneRoute::View(command)) => command.state(state),
            Some(SceneRoute::Level(command)) => command.state(state.scene()),
            Some(SceneRoute::Game(command)) => self.game.command_state(command, &state.game),
            // It is one of the script editor's, which shares these menus.
            None => CommandState::Disabled,
        }
    }

    fn run_command(&mut self, command: &Command, context: &Context, host: &mut Host) {
        let Some(route) = SceneRoute::of(command) else {
            return;
        };
        let state = &mut self.state;
        match route {
            SceneRoute::Add(command) => self.toolbar.run(command),
            SceneRoute::Entity(command) => command.run(state, host),
            SceneRoute::Rename(command) => self.outliner.run(command, state),
            SceneRoute::Arrange(command) => command.run(state),
            SceneRoute::Host(command) => command.run(state),
            SceneRoute::Tool(command) => command.run(state),
            SceneRoute::Nudge(command) => command.run(state),
            SceneRoute::View(command) => self.canvas.run(command, state),
            // Here the current scene is the one on the canvas.
            SceneRoute::Game(GameRoute::Game(GameCommand::StartInScene)) => {
                let scene = state.showing().to_owned();
                (state.game.game_mut()).start_in(scene, host.environment, host.waker);
            }
            SceneRoute::Level(command) => command.run(state.scene(), state.game.setting(), host),
            SceneRoute::Game(command) => self.game.run(command, &mut state.game, context, host),
        }
    }

    fn code_editor(&mut self) -> Option<&mut CodeEditor> {
        let is_shown = !self.game.preview.is_large();
        self.code.editor_mut().filter(|_| is_shown)
    }

    fn cancel_gesture(&mut self) {
        self.canvas.cancel_gesture();
        self.palette.cancel_gesture();
        self.code.cancel_gesture();
        self.inspector.cancel_gesture();
        self.state.drop_held_back();
    }

    fn reveal(&mut self, place: &Place) {
        let id = match *place {
            Place::Object { id, .. } if *place != Place::of_document_fields() => id,
            _ => return self.state.select(None),
        };
        let file = self.state.file();
        let mut functions = file.scene().host_functions.keys();
        if let Some(name) = functions.find(|name| place_of_host_function(file, name) == *place) {
            return self.state.open_host_function(&name.clone(), None);
        }
        match file.index_of(id) {
            Some(index) => self.state.reveal(index),
            None => self.state.game.go_to_problem(id),
        }
    }

    fn can_copy(&self) -> bool {
        self.state.selected().is_some()
    }

    fn copy_selection(&mut self, command: ClipboardCommand, _: &Context) {
        let (title, size) = (command.command().label(), self.state.selection_size());
        self.state.operate(title, size, move |scene| {
            let copied = scene.copy();
            if copied.is_some() && command == ClipboardCommand::Cut {
                scene.delete_selected();
            }
            Report::copying(copied)
        });
    }

    fn paste(&mut self, text: String, context: &Context, _: &mut Host) {
        let size = self.state.size_of(text.len() / LEAST_ENTITY_BYTES);
        self.state
            .operate(tr!("paste"), size, move |scene| scene.paste(&text));
        context.request_repaint();
    }

    fn path_chosen(&mut self, command: &Command, path: PathBuf, host: &mut Host) {
        if let Some(FileCommand::Browse) = FileCommand::of(command) {
            self.inspector.file_chosen(&path, &mut self.state);
        } else if let Some(EntityCommand::NewScript) = EntityCommand::of(command) {
            match self.state.attach_script(&path, &host.versions()) {
                Ok(()) => host.requests.push(Request::Open(path)),
                Err(cause) => self.state.refuse(cause),
            }
        } else if let Some(command) = GameRoute::of(command) {
            GamePanels::path_chosen(command, &path, &self.state.game, host);
        }
    }

    fn plays(&self, file: &Path) -> bool {
        self.state.game.game().uses(file)
    }

    fn selection_for_scripts(&self) -> serde_json::Value {
        let from_one = |index: usize| index + 1;
        let all: Vec<usize> = self
            .state
            .selected_indices()
            .into_iter()
            .map(from_one)
            .collect();
        serde_json::json!({ "entity": self.state.selected_index().map(from_one), "entities": all })
    }

    fn status(&self) -> Vec<String> {
        if let Some(editor) = self.code.editor() {
            return editor.status();
        }
        let mut parts = Vec::new();
        if let Some(point) = self.canvas.hovered() {
            parts.push(format!("{:.0}, {:.0}", point.x, point.y));
        }
        parts.push(tr!(
            "scene-entity-count",
            count = self.state.scene().entities.len()
        ));
        let selected = self.state.selected_indices().len();
        if selected > 1 {
            parts.push(tr!("scene-selected-count", count = selected));
        }
        if !self.state.is_spatial() {
            parts.push(tr!(
                "percent",
                percent = (self.canvas.zoom() * 100.0).round()
            ));
        }
        parts
    }

    fn live_problems(&self) -> &[Problem] {
        self.state.problems()
    }

    fn is_busy(&self) -> bool {
        self.state.is_busy()
            || self.canvas.is_busy()
            || self.code.is_busy()
            || self.game.is_busy(&self.state.game)
    }
}
