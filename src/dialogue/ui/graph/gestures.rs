//! Clicks and drags on the graph: selecting, moving, resizing, connecting and panning.

use std::collections::HashSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, vec2};

use super::hit::Hit;
use super::{GraphPanel, paint, to_glam};
use crate::dialogue::board::Placed;
use crate::dialogue::board::card::{HEADER_HEIGHT, WIDTH};
use crate::dialogue::editing::{Approach, DialogueState, Held, NodePart};
use crate::document::ObjectId;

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
    /// Only previewed until the button is released.
    Wire {
        node: ObjectId,
        exit: ObjectId,
    },
}

fn is_adding_to_selection(ui: &Ui) -> bool {
    ui.input(|input| input.modifiers.shift || input.modifiers.command)
}

impl GraphPanel {
    pub fn cancel_gesture(&mut self, state: &mut DialogueState) {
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
        let is_for_menu = response.secondary_clicked();
        let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked() || is_for_menu)
        else {
            return;
        };
        let spot = self.world_at(pointer);
        self.menu_spot = is_for_menu.then_some(spot);
        if let Some(Hit::Patch(index) | Hit::PatchCorner(index)) = hovered {
            state.select_patch(index);
            if response.double_clicked() {
                state.begin_typing_on_selection();
            }
            return;
        }
        let Some(part) = hovered.and_then(Hit::part) else {
            state.select_nothing();
            if response.double_clicked() {
                state.add_node(None, Some(to_glam(spot - vec2(WIDTH, HEADER_HEIGHT) / 2.0)));
            }
            return;
        };
        let is_among_several =
            state.selection().node_count() > 1 && state.selection().has_node(part.node);
        if response.clicked() && is_adding_to_selection(ui) {
            state.toggle_selected(part.node);
        } else if response.double_clicked() && self.camera.zoom < paint::DETAIL_ZOOM {
            state.go_to(part, Approach::Read);
        } else if response.double_clicked() {
            state.begin_typing(part, false);
        } else if !(is_for_menu && is_among_several) {
            state.select(part);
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
                let inside = state
                    .board()
                    .cards
                    .iter()
                    .filter(|placed| paint::bounds(placed).intersects(area));
                let nodes = inside.map(Placed::id).chain(kept.iter().copied()).collect();
                state.select_nodes(nodes);
            }
            &Gesture::Wire { node, exit } if is_released && response.rect.contains(pointer) => {
                self.drop_wire(node, exit, pointer, state);
            }
            Gesture::Wire { .. } | Gesture::Idle => {}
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
            Some(Hit::Card(part)) => {
                if !state.selection().has_node(part.node) {
                    state.select(NodePart::whole(part.node));
                }
                Gesture::Move {
                    from,
                    held: state.hold_selected_cards(),
                }
            }
            Some(hit @ (Hit::Patch(index) | Hit::PatchCorner(index))) => {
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
