//! The graph of cards: its camera, and what is drawn over it.

mod commands;
mod dropping;
mod folds;
mod gestures;
mod hit;
mod minimap;
mod paint;
mod picture;
mod revising;
mod typing;

use std::collections::HashSet;

use egui::{CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

pub(super) use self::commands::{AddCommand, CanvasCommand, EditCommand, SelectCommand};
use self::folds::Folds;
use self::gestures::Gesture;
use self::hit::Hit;
use self::minimap::Minimap;
use self::paint::{Canvas, Lettering, Marks};
pub use self::picture::picture;
pub(super) use self::revising::{ShapeCommand, WayCommand};
use self::typing::CardField;
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::editing::{Approach, DialogueState, NodePart, wayfinding};
use crate::document::{ObjectId, Place, Problem, Severity};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::theme::{RADIUS, Theme};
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
    lettering: Lettering,
    marked: Marked,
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
            lettering: Lettering::default(),
            marked: Marked::default(),
        }
    }
}

/// A world point as the state takes it.
fn to_glam(point: Pos2) -> glam::Vec2 {
    glam::vec2(point.x, point.y)
}

fn folds_of(state: &DialogueState, zoom: f32) -> Folds {
    let selection = state.selection();
    let selected = selection.part().or(selection.rows().first().copied());
    let card = selected.and_then(|part| state.shown_board().card(part.node));
    Folds::new(state.shown_patches(), card, zoom)
}

/// Says that only a part of the graph is shown, with the way back to all of it.
fn focus_banner_ui(ui: &mut Ui, viewport: Rect, state: &mut DialogueState) {
    let Some(focus) = state.focus() else {
        return;
    };
    let name = &focus.board.cards[0].card.node.name;
    let title = tr!("dialogue-focus-on", name = name);
    let theme = Theme::of(ui);
    let frame = egui::Frame::new()
        .fill(theme.panel)
        .stroke((1.0, theme.border_strong))
        .corner_radius(RADIUS)
        .inner_margin(egui::Margin::symmetric(8, 4));
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(viewport.shrink(8.0)));
    frame.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(title);
            if ui.button(tr!("dialogue-focus-end")).clicked() {
                wayfinding::toggle_focus(state);
            }
        });
    });
}

impl GraphPanel {
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    pub fn is_busy(&self) -> bool {
        self.lettering.is_behind()
    }

    pub fn update(&mut self, state: &DialogueState, problems: &[Problem]) {
        self.marked.follow(problems, state);
        self.lettering.reset_progress();
    }

    pub fn screen_rect(&self, placed: &Placed, row: Option<ObjectId>) -> Rect {
        self.camera
            .rect_to_screen(self.viewport, paint::row_bounds(placed, row))
    }

    pub(crate) fn forget_menu_spot(&mut self) {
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

        self.marked.follow(problems, state);
        self.paint(ui, hovered, state);
        if state.board().cards.is_empty() {
            let advice = if state.is_arranging() {
                tr!("dialogue-arranging")
            } else {
                tr!("dialogue-no-nodes")
            };
            ui.style_mut().interaction.selectable_labels = false;
            controls::empty_state(ui, icons::ICON_ACCOUNT_TREE.codepoint, &advice);
        } else if state.focus().is_some() {
            focus_banner_ui(ui, self.viewport, state);
        } else if !self.is_framing_all {
            self.minimap
                .show(ui, &mut self.camera, self.viewport, state);
        }
        if state.focus().is_none() {
            state.free_spot = to_glam(self.camera.centre - vec2(WIDTH / 2.0, HEADER_HEIGHT));
        }
        self.field.show(ui, self.camera, self.viewport, state);
        response
    }

    /// Moves the camera to whatever is to be seen.
    fn aim(&mut self, state: &mut DialogueState) {
        let framed = std::mem::take(&mut state.attention.framed);
        if !framed.is_empty() {
            let cards = framed.iter().filter_map(|&node| state.board().card(node));
            let world = cards.map(paint::bounds).fold(Rect::NOTHING, Rect::union);
            self.is_framing_all = false;
            self.camera.frame(self.viewport, world, 1.0);
        }
        if self.is_framing_all {
            self.camera.frame(
                self.viewport,
                paint::everything(state.shown_board(), state.shown_patches()),
                1.0,
            );
        }
        let Some((part, approach)) = state.attention.part.take() else {
            return;
        };
        let Some(placed) = state.shown_board().card(part.node) else {
            return;
        };
        let wanted = paint::row_bounds(placed, part.element).expand(16.0);
        if approach != Approach::Pan {
            // The neighbours are the point of a focus, so they stay in view if they can be read.
            let least_zoom = if approach == Approach::Read && state.focus().is_none() {
                READABLE_ZOOM
            } else {
                paint::DETAIL_ZOOM
            };
            self.is_framing_all = false;
            if self.camera.zoom < least_zoom {
                self.camera.zoom = 1.0;
                // The view is another one anyway, so the card takes the middle of it.
                self.camera.centre = paint::bounds(placed).center();
            }
        }
        let view = self.camera.visible(self.viewport);
        if view.intersects(wanted) {
            self.camera.centre +=
                (wanted.max - view.max).max(Vec2::ZERO) + (wanted.min - view.min).min(Vec2::ZERO);
        } else {
            self.camera.centre = wanted.center();
        }
        if !self.is_framing_all && state.focus().is_none() {
            self.clear_of_minimap(paint::bounds(placed), wanted);
        }
    }

    /// Pans the shorter way that takes a card from under the minimap, and keeps `row` in view.
    fn clear_of_minimap(&mut self, card: Rect, row: Rect) {
        let [card, row] = [card, row].map(|world| self.camera.rect_to_screen(self.viewport, world));
        let map = minimap::frame_in(self.viewport).map(|map| map.expand(8.0));
        let Some(map) = map.filter(|map| map.intersects(card)) else {
            return;
        };
        let shifts = [
            vec2(card.right() - map.left(), 0.0),
            vec2(0.0, card.bottom() - map.top()),
            vec2(0.0, (row.bottom() - map.top()).max(0.0)),
        ];
        let keeps_row = |shift: &&Vec2| self.viewport.contains_rect(row.translate(-**shift));
        let whole = shifts[..2].iter().filter(keeps_row);
        let shortest = whole.min_by(|a, b| a.length().total_cmp(&b.length()));
        self.camera.centre += *shortest.unwrap_or(&shifts[2]) / self.camera.zoom;
    }

    fn paint(&mut self, ui: &Ui, hovered: Option<Hit>, state: &DialogueState) {
        let folds = folds_of(state, self.camera.zoom);
        let canvas = Canvas::new(ui, self.camera, self.viewport, folds);
        let filter = state.speaker_filter.as_deref();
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
            rows: &state
                .selection()
                .rows()
                .iter()
                .map(|row| row.id())
                .collect(),
            hovered: aimed_at
                .map(|part| NodePart::whole(part.node))
                .or(hovered.and_then(Hit::part)),
            playing: state.playing(),
            path: state.reading().path(),
            exits: state.scene().exits(),
            whole_board: state.board(),
            found: &state.found,
            faults: &self.marked.faults,
            warned: &self.marked.warned,
            side: state.side(),
            patches: state.shown_patches(),
            survey: state.survey(),
            misspelt: &state.misspelt,
            speaker: filter.and_then(|name| state.survey().speaker(name)),
        };
        (self.lettering).begin_frame(self.camera.zoom, ui.input(|input| input.time));
        canvas.board(state.shown_board(), &marks, &mut self.lettering);
        if self.lettering.is_behind() {
            ui.request_repaint();
        }
        match self.gesture {
            Gesture::Wire { node, exit } => canvas.wire(state.shown_board(), node, exit, pointer),
            Gesture::Box { from, .. } => canvas.selection_box(from, pointer),
            Gesture::Rows => {
                let drop = self.drop_at(pointer, state);
                let mark = drop.as_ref().and_then(|drop| {
                    let card = paint::bounds(state.shown_board().card(drop.node)?);
                    Some([drop.mark, egui::pos2(card.right(), drop.mark.y)])
                });
                canvas.rows_on_their_way(state.selection().rows().len(), pointer, mark);
                ui.set_cursor_icon(CursorIcon::Grabbing);
            }
            Gesture::Idle | Gesture::Move { .. } => {}
        }
        if is_wiring || matches!(hovered, Some(Hit::Port { .. })) {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        } else if matches!(hovered, Some(Hit::PatchCorner(_))) {
            ui.set_cursor_icon(CursorIcon::ResizeNwSe);
        } else if matches!(hovered, Some(Hit::FoldSwitch(_))) {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }
    }
}

/// What the latest check has found fault with. Ids outlast edits, so they are looked up only once.
#[derive(Default)]
struct Marked {
    /// Stands for the list of problems. A check makes its own while the last one still exists.
    address: usize,
    faults: HashSet<ObjectId>,
    warned: HashSet<ObjectId>,
}

impl Marked {
    /// Call in every frame, so that no list is missed.
    fn follow(&mut self, problems: &[Problem], state: &DialogueState) {
        let address = problems.as_ptr().addr();
        if std::mem::replace(&mut self.address, address) != address {
            self.faults = marked(problems, Severity::Error, state, |part| Some(part.node));
            self.warned = marked(problems, Severity::Warning, state, |part| part.element);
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
