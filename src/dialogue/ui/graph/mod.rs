//! The graph of cards: its camera, and what is drawn over it.

mod commands;
mod gestures;
mod hit;
mod minimap;
mod paint;
mod picture;
mod typing;

use std::collections::HashSet;

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

pub(super) use self::commands::{AddCommand, CanvasCommand, EditCommand, SelectCommand};
use self::gestures::Gesture;
use self::hit::Hit;
use self::minimap::Minimap;
use self::paint::{Canvas, Marks};
pub use self::picture::picture;
use self::typing::CardField;
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::editing::{Approach, DialogueState, NodePart};
use crate::document::{ObjectId, Place, Problem, Severity};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::{controls, icons};

/// Only so many problems are marked on the cards.
const MAX_PROBLEMS_MARKED: usize = 200;
/// From this zoom on, the camera need not come closer for a card to be read.
const READABLE_ZOOM: f32 = 0.9;

pub(super) struct GraphPanel {
    camera: Camera,
    /// Everything stays in view, whatever the size of the tab, until the user moves the camera or
    /// acts on a card.
    is_framing_all: bool,
    viewport: Rect,
    /// The world point at which the context menu was opened.
    menu_spot: Option<Pos2>,
    gesture: Gesture,
    field: CardField,
    minimap: Minimap,
}

impl Default for GraphPanel {
    fn default() -> Self {
        Self {
            camera: Camera::new(1.0, 0.0001..=2.5),
            is_framing_all: true,
            viewport: Rect::NOTHING,
            menu_spot: None,
            gesture: Gesture::Idle,
            field: CardField::default(),
            minimap: Minimap::default(),
        }
    }
}

/// A world point as the state takes it.
fn to_glam(point: Pos2) -> glam::Vec2 {
    glam::vec2(point.x, point.y)
}

impl GraphPanel {
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    pub fn screen_rect(&self, placed: &Placed, row: Option<ObjectId>) -> Rect {
        self.camera
            .rect_to_screen(self.viewport, paint::row_bounds(placed, row))
    }

    pub fn forget_menu_spot(&mut self) {
        self.menu_spot = None;
    }

    fn world_at(&self, screen: Pos2) -> Pos2 {
        self.camera.to_world(self.viewport, screen)
    }

    fn hit(&self, state: &DialogueState, screen: Pos2) -> Option<Hit> {
        Hit::at(self.world_at(screen), self.camera.zoom, state)
    }

    /// Returns the response of the canvas, for a context menu.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &mut DialogueState,
        problems: &[Problem],
    ) -> Response {
        if std::mem::take(&mut state.attention.is_board_new) {
            self.is_framing_all = true;
            self.minimap = Minimap::default();
        }
        self.viewport = ui.available_rect_before_wrap();
        ui.shrink_clip_rect(self.viewport);
        let response = ui.interact(
            self.viewport,
            ui.scope_id().with("graph"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("dialogue-graph")));
        let before = self.camera;
        self.camera.navigate(ui, &response);
        self.is_framing_all &= self.camera == before;

        let hovered = response
            .hover_pos()
            .and_then(|position| self.hit(state, position));
        self.handle_clicks(ui, &response, hovered, state);
        self.handle_drags(ui, &response, state);
        self.aim(state);

        self.paint(ui, hovered, state, problems);
        if state.board().cards.is_empty() {
            let advice = if state.is_arranging() {
                tr!("dialogue-arranging")
            } else {
                tr!("dialogue-no-nodes")
            };
            ui.style_mut().interaction.selectable_labels = false;
            controls::empty_state(ui, icons::ICON_ACCOUNT_TREE.codepoint, &advice);
        } else if !self.is_framing_all {
            self.minimap
                .show(ui, &mut self.camera, self.viewport, state);
        }
        state.free_spot = to_glam(self.camera.centre - vec2(WIDTH / 2.0, HEADER_HEIGHT));
        self.field.show(ui, self.camera, self.viewport, state);
        response
    }

    /// Moves the camera to whatever is to be seen.
    fn aim(&mut self, state: &mut DialogueState) {
        if self.is_framing_all {
            self.camera.frame(
                self.viewport,
                paint::everything(state.board(), state.side()),
                1.0,
            );
        }
        let Some((part, approach)) = state.attention.part.take() else {
            return;
        };
        let Some(placed) = state.board().card(part.node) else {
            return;
        };
        let wanted = paint::row_bounds(placed, part.element).expand(16.0);
        if approach == Approach::Read {
            self.is_framing_all = false;
            if self.camera.zoom < READABLE_ZOOM {
                let anchor = self.camera.to_screen(self.viewport, wanted.center());
                self.camera
                    .zoom_about(self.viewport, anchor, 1.0 / self.camera.zoom);
            }
        }
        let view = self.camera.visible(self.viewport);
        if view.intersects(wanted) {
            self.camera.centre +=
                (wanted.max - view.max).max(Vec2::ZERO) + (wanted.min - view.min).min(Vec2::ZERO);
        } else {
            self.camera.centre = wanted.center();
        }
    }

    fn paint(&self, ui: &Ui, hovered: Option<Hit>, state: &DialogueState, problems: &[Problem]) {
        let canvas = Canvas::new(ui, self.camera, self.viewport);
        let pointer = ui
            .input(|input| input.pointer.latest_pos())
            .unwrap_or_default();
        let is_wiring = matches!(self.gesture, Gesture::Wire { .. });
        let aimed_at = if is_wiring {
            self.hit(state, pointer).and_then(Hit::part)
        } else {
            None
        };
        let marks = Marks {
            selection: state.selection(),
            hovered: aimed_at
                .map(|part| NodePart::whole(part.node))
                .or(hovered.and_then(Hit::part)),
            playing: state.playing(),
            path: state.reading().path(),
            exits: state.scene().exits(),
            found: &state.found,
            faults: &marked(problems, Severity::Error, state, |part| Some(part.node)),
            warned: &marked(problems, Severity::Warning, state, |part| part.element),
        };
        canvas.board(state.board(), state.side(), &marks);
        match self.gesture {
            Gesture::Wire { node, exit } => canvas.wire(state.board(), node, exit, pointer),
            Gesture::Box { from, .. } => canvas.selection_box(from, pointer),
            Gesture::Idle | Gesture::Move { .. } => {}
        }
        if is_wiring || matches!(hovered, Some(Hit::Port { .. })) {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        } else if matches!(hovered, Some(Hit::PatchCorner(_))) {
            ui.set_cursor_icon(CursorIcon::ResizeNwSe);
        }
    }
}

/// The things that have a problem of this severity. For a place in the source, `choose` says
/// whether its node or its row is meant.
fn marked(
    problems: &[Problem],
    severity: Severity,
    state: &DialogueState,
    choose: fn(NodePart) -> Option<ObjectId>,
) -> HashSet<ObjectId> {
    let first = problems.iter().take(MAX_PROBLEMS_MARKED);
    let ids = first
        .filter(|problem| problem.severity == severity)
        .filter_map(|problem| match &problem.place {
            Place::Text { bytes, .. } => choose(state.part_at(bytes.start)?),
            Place::Object { id, .. } => Some(*id),
            _ => None,
        });
    ids.collect()
}
