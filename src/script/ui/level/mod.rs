//! The tab of a Tiled or LDtk level: the level as the engine would load it, and the way to a scene
//! around it. This file only lays out and routes.

mod canvas;
mod inspector;
mod offer;
mod state;

use egui::{Context, Ui};

use self::canvas::{Canvas, CanvasCommand};
use self::offer::{Offer, OfferCommand};
use self::state::ViewerState;
use crate::commands::{Command, CommandState, Menu};
use crate::document::{AnyDocument, Place, Severity};
use crate::script::level::{FORMATS, TILED_JSON};
use crate::script::playback::setting::Setting;
use crate::stage::scene::Scene;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host, Request};
use crate::widgets::{controls, icons};

crate::commands! {
    /// In the Scene menu.
    pub(super) enum SceneLevelCommand {
        [
            OpenLevel = ("scene-open-level", [], ICON_MAP),
            Export = ("scene-export-tiled", [], ICON_FILE_EXPORT),
        ],
    }
}

impl SceneLevelCommand {
    pub(super) fn state(self, scene: &Scene) -> CommandState {
        match self {
            Self::OpenLevel => CommandState::enabled_if(!scene.level.is_empty()),
            Self::Export => CommandState::enabled_if(!scene.entities.is_empty()),
        }
    }

    pub(super) fn run(self, scene: &Scene, setting: &Setting, host: &mut Host) {
        host.requests.push(match self {
            Self::Export => Request::Export(&TILED_JSON),
            Self::OpenLevel => match setting.file_at(&scene.level) {
                Some(file) => Request::Open(file),
                None => Request::Toast(
                    Severity::Warning,
                    tr!("script-missing-file", path = &scene.level),
                ),
            },
        });
    }
}

crate::command_routes! {
    enum ViewerRoute {
        Offer(OfferCommand),
        Canvas(CanvasCommand),
    }
}

static MENU: Menu = Menu {
    title: "map-menu",
    groups: &[OfferCommand::SECTIONS, CanvasCommand::SECTIONS],
};

/// Levels are made in Tiled and LDtk, so this is not among the kinds that offer a new document.
pub static KIND: EditorKind = EditorKind {
    formats: FORMATS,
    name: "map-kind",
    summary: "map-summary",
    manual_page: "njin-levels.md",
    icon: icons::ICON_MAP.codepoint,
    menus: &[&MENU],
    blank: "",
    sample: &[],
    side_fraction: 0.3,
    create: |document| {
        Box::new(LevelViewer {
            state: ViewerState::new(crate::document::abilities::typed(document)),
            canvas: Canvas::default(),
            offer: Offer::default(),
        })
    },
    ..super::KIND
};

pub struct LevelViewer {
    state: ViewerState,
    canvas: Canvas,
    offer: Offer,
}

impl LevelViewer {
    /// Where a point of the level is on the canvas, once that has been drawn.
    pub fn position_of(&self, point: glam::Vec2) -> Option<egui::Pos2> {
        self.canvas.position_of(point)
    }
}

impl Editor for LevelViewer {
    fn document(&self) -> &dyn AnyDocument {
        &self.state.document
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        &mut self.state.document
    }

    fn update(&mut self, context: &Context, host: &mut Host) {
        self.canvas.update(context);
        self.state.update(host.path, host.waker);
        self.offer.update(&mut self.state, host);
    }

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        controls::toolbar(ui, |ui| {
            controls::buttons_for(ui, host, OfferCommand::ALL, |_| {
                self.offer.command_state(&self.state)
            });
            controls::toolbar_separator(ui);
            controls::buttons_for(ui, host, CanvasCommand::ALL, |command| {
                self.canvas.command_state(command)
            });
        });
        let Some(response) = self
            .canvas
            .ui(ui, &mut self.state, host.problems, host.waker)
        else {
            return;
        };
        response.context_menu(|ui| {
            controls::menu_items_for(ui, host, OfferCommand::ALL, |_| {
                self.offer.command_state(&self.state)
            });
            ui.separator();
            controls::menu_items_for(ui, host, CanvasCommand::ALL, |command| {
                self.canvas.command_state(command)
            });
        });
    }

    fn preview_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        self.offer.ui(ui, &self.state, host);
    }

    fn inspector_ui(&mut self, ui: &mut Ui, _: &mut Host) {
        inspector::ui(ui, &mut self.state);
    }

    fn command_state(&self, command: &Command) -> CommandState {
        match ViewerRoute::of(command) {
            Some(ViewerRoute::Offer(_)) => self.offer.command_state(&self.state),
            Some(ViewerRoute::Canvas(command)) => self.canvas.command_state(command),
            None => CommandState::Disabled,
        }
    }

    fn run_command(&mut self, command: &Command, _: &Context, host: &mut Host) {
        match ViewerRoute::of(command) {
            Some(ViewerRoute::Offer(command)) => self.offer.run(command, &self.state, host),
            Some(ViewerRoute::Canvas(command)) => self.canvas.run(command),
            None => {}
        }
    }

    fn reveal(&mut self, place: &Place) {
        self.state.reveal(place);
    }

    fn folder_changed(&mut self) {
        self.state.read_again();
    }

    fn status(&self) -> Vec<String> {
        self.canvas.status(&self.state)
    }

    fn is_busy(&self) -> bool {
        self.state.is_busy() || self.canvas.is_drawing() || self.offer.is_busy()
    }
}
