//! Clicks and drags on the graph: selecting, moving, resizing, connecting and panning.

use std::collections::HashSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, vec2};

use super::dropping::Drop;
use super::hit::Hit;
use super::paint::Canvas;
use super::{GraphPanel, folds_of, paint, to_glam};
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::editing::wayfinding::{self, Way};
use crate::dialogue::editing::{Approach, DialogueState, Held, NodePart, folding, reshaping, rows};
use crate::document::ObjectId;

/// The strip along the edge of the view in which a drag pans, in screen points.
const EDGE_WIDTH: f32 = 16.0;
const EDGE_POINTS_PER_SECOND: f32 = 400.0;

/// Points are in the world.
pub(super) enum Gesture {
    Idle,
    Move {
        from: Pos2,
        held: Held,
    },
    /// `kept` were selected before, and stay so.
    Box {
        from: Pos2,
        kept: HashSet<ObjectId>,
    },
    /// The selected rows are on their way. Nothing changes until they are dropped.
    Rows,
    /// Only previewed until the button is released.
    Wire {
        node: ObjectId,
        exit: ObjectId,
    },
}

fn is_adding_to_selection(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

/// With rows selected, Shift and a click on another selects up to it, and Ctrl adds it alone.
/// Otherwise either adds a whole node.
fn add_to_selection(ui: &Ui, part: NodePart, state: &mut DialogueState) {
    if part.element.is_none() || state.selection().rows().is_empty() {
        state.toggle_selected(part.node);
    } else if ui.input(|input| input.modifiers.shift) {
        rows::extend_to(state, part);
    } else {
        rows::toggle(state, part);
    }
}

impl GraphPanel {
    pub(crate) fn cancel_gesture(&mut self, state: &mut DialogueState) {
        if let Gesture::Move { held, .. } = std::mem::replace(&mut self.gesture, Gesture::Idle) {
            state.cancel_drag(&held);
        }
    }

    pub(super) fn handle_clicks(
        &mut self,
        ui: &Ui,
        response: &Response,
        hovered: Option<Hit>,
        state: &mut DialogueState,
    ) {
        for (button, way) in [
            (PointerButton::Extra1, Way::Back),
            (PointerButton::Extra2, Way::Forward),
        ] {
            if response.clicked_by(button) {
                wayfinding::travel(state, way);
            }
        }
        let is_for_menu = response.secondary_clicked();
        let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || is_for_menu)
        else {
            return;
        };
        let spot = self.world_at(pointer);
        self.menu_spot = is_for_menu.then_some(spot);
        if let Some(Hit::FoldSwitch(index)) = hovered.filter(|_| !is_for_menu) {
            return folding::toggle(state, index);
        }
        if let Some(Hit::Patch(index) | Hit::PatchCorner(index) | Hit::FoldSwitch(index)) = hovered
        {
            state.select_patch(index);
            if response.double_clicked() {
                state.begin_typing_on_selection();
            }
            return;
        }
        let Some(part) = hovered.and_then(Hit::part) else {
            return self.click_between_cards(ui, response, pointer, state);
        };
        let selection = state.selection();
        let is_among_several = selection.node_count() > 1 && selection.has_node(part.node)
            || selection.rows().len() > 1 && selection.has_row(part.id());
        let is_neighbour = state.focus().is_some_and(|focus| focus.node != part.node);
        if response.clicked() && is_adding_to_selection(ui) {
            add_to_selection(ui, part, state);
        } else if response.double_clicked() && is_neighbour && part.element.is_none() {
            state.go_to(part, Approach::Pan);
        } else if response.double_clicked() && self.camera.zoom < paint::DETAIL_ZOOM {
            state.go_to(part, Approach::Read);
        } else if response.double_clicked() && matches!(hovered, Some(Hit::Comment(_))) {
            reshaping::begin_comment(state, part);
        } else if response.double_clicked() {
            state.begin_typing(part, false);
        } else if !(is_for_menu && is_among_several) {
            state.select(part);
        }
    }

    /// A click on a wire selects the row that it leaves. A double click adds a node, on the wire or
    /// in empty space.
    fn click_between_cards(
        &self,
        ui: &Ui,
        response: &Response,
        pointer: Pos2,
        state: &mut DialogueState,
    ) {
        let board = state.shown_board();
        let canvas = Canvas::new(
            ui,
            self.camera,
            self.viewport,
            folds_of(state, self.camera.zoom),
        );
        let exit = canvas.edge_at(board, pointer).map(|edge| {
            let from = &board.cards[edge.from];
            NodePart::row(from.id(), from.card.rows[edge.row].id)
        });
        match exit {
            Some(exit) => state.select(exit),
            None => state.select_nothing(),
        }
        if response.double_clicked() && exit.is_some() {
            reshaping::insert_node(state);
        } else if response.double_clicked() {
            let corner = self.world_at(pointer) - vec2(WIDTH, HEADER_HEIGHT) / 2.0;
            state.add_node(None, Some(to_glam(corner)));
        }
    }

    /// Where the selected rows would arrive if they were let go at this screen point.
    pub(super) fn drop_at(&self, pointer: Pos2, state: &DialogueState) -> Option<Drop> {
        let part = self.hit(state, pointer)?.part()?;
        let drop = Drop::on(state.shown_board().card(part.node)?, self.world_at(pointer));
        (self.viewport.contains(pointer) && rows::can_move_to(state, drop.node, drop.spot))
            .then_some(drop)
    }

    /// Pans while rows or a wire are held near the edge of the view, to reach a card beyond it.
    fn pan_at_edge(&mut self, ui: &Ui, pointer: Pos2) {
        let beyond = pointer - self.viewport.shrink(EDGE_WIDTH).clamp(pointer);
        if beyond != egui::Vec2::ZERO {
            let seconds = ui.input(|input| input.stable_dt.min(0.1));
            let push = (beyond / EDGE_WIDTH).clamp(vec2(-2.0, -2.0), vec2(2.0, 2.0));
            self.camera.centre += push * EDGE_POINTS_PER_SECOND * seconds / self.camera.zoom;
            ui.request_repaint();
        }
    }

    pub(super) fn handle_drags(&mut self, ui: &Ui, response: &Response, state: &mut DialogueState) {
        let Some(pointer) = response.interact_pointer_pos() else {
            return;
        };
        if response.dragged_by(PointerButton::Secondary) {
            self.camera.centre -= response.drag_delta() / self.camera.zoom;
            self.is_framing_all = false;
        }
        if response.drag_started_by(PointerButton::Primary) {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .unwrap_or(pointer);
            self.is_framing_all = false;
            self.gesture = self.begin_drag(origin, is_adding_to_selection(ui), state);
        }
        let is_released = response.drag_stopped();
        if is_released && ui.input(|input| input.key_pressed(Key::Escape)) {
            return self.cancel_gesture(state);
        }
        if matches!(self.gesture, Gesture::Rows | Gesture::Wire { .. }) && !is_released {
            self.pan_at_edge(ui, pointer);
        }
        let world = self.world_at(pointer);
        match &self.gesture {
            Gesture::Move { from, held } => {
                let by = to_glam(world) - to_glam(*from);
                if is_released {
                    state.finish_drag(held, by);
                } else {
                    state.preview_drag(held, by);
                }
            }
            Gesture::Box { from, kept } => {
                let area = Rect::from_two_pos(*from, world);
                let folds = folds_of(state, self.camera.zoom);
                let inside = paint::cards_in(state.shown_board(), area)
                    .filter(|placed| folds.hiding(placed).is_none());
                let nodes = inside.map(Placed::id).chain(kept.iter().copied()).collect();
                state.select_nodes(nodes);
            }
            &Gesture::Wire { node, exit } if is_released && response.rect.contains(pointer) => {
                self.drop_wire(node, exit, pointer, state);
            }
            Gesture::Rows if is_released => {
                if let Some(drop) = self.drop_at(pointer, state) {
                    rows::move_to(state, drop.node, drop.spot);
                }
            }
            Gesture::Wire { .. } | Gesture::Rows | Gesture::Idle => {}
        }
        if is_released {
            self.gesture = Gesture::Idle;
        }
    }

    fn begin_drag(&self, pressed_at: Pos2, is_adding: bool, state: &mut DialogueState) -> Gesture {
        let from = self.world_at(pressed_at);
        match self.hit(state, pressed_at) {
            None if is_adding => Gesture::Box {
                from,
                kept: state.selection().nodes(),
            },
            None => Gesture::Box {
                from,
                kept: HashSet::new(),
            },
            Some(Hit::Port { node, exit }) => Gesture::Wire { node, exit },
            Some(Hit::Card(part) | Hit::Comment(part))
                if part.element.is_some()
                    && !(state.selection().node_count() > 1
                        && state.selection().has_node(part.node)) =>
            {
                if !state.selection().has_row(part.id()) {
                    state.select(part);
                }
                Gesture::Rows
            }
            // The cards around a node in focus are placed for the moment only.
            Some(_) if state.focus().is_some() => Gesture::Idle,
            Some(Hit::Card(part) | Hit::Comment(part)) => {
                if !state.selection().has_node(part.node) {
                    state.select(NodePart::whole(part.node));
                }
                Gesture::Move {
                    from,
                    held: state.hold_selected_cards(),
                }
            }
            Some(hit @ (Hit::Patch(index) | Hit::PatchCorner(index) | Hit::FoldSwitch(index))) => {
                state.select_patch(index);
                let is_resizing = matches!(hit, Hit::PatchCorner(_));
                Gesture::Move {
                    from,
                    held: state.hold_patch(index, is_resizing),
                }
            }
        }
    }

    /// Connects the exit to the card under the pointer, or to a new one there.
    fn drop_wire(&self, node: ObjectId, exit: ObjectId, pointer: Pos2, state: &mut DialogueState) {
        let hit = self.hit(state, pointer);
        // A wire that is let go where it began means that the user has thought better of it.
        if matches!(hit, Some(Hit::Port { exit: under, .. }) if under == exit) {
            return;
        }
        if let Some(to) = hit.and_then(Hit::part) {
            state.connect(node, exit, to.node);
        } else {
            let corner = self.world_at(pointer) - vec2(0.0, HEADER_HEIGHT / 2.0);
            state.add_node(Some((node, exit)), Some(to_glam(corner)));
        }
    }
}
