//! Drags on the graph: moving, resizing, connecting, selecting and panning.

use std::collections::HashSet;

use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, Vec2, vec2};

use super::arranging::patch_at;
use super::graph::Hit;
use super::{DialogueEditor, Selection, paint};
use crate::dialogue::Change;
use crate::dialogue::board::card::HEADER_HEIGHT;
use crate::dialogue::model::outline::Target;
use crate::dialogue::model::side::{Entry, ListChange, PatchKind};
use crate::document::{Action, ObjectId};
use crate::tr;
use crate::widgets::editor::Host;

const LEAST_PATCH: Vec2 = vec2(96.0, 48.0);

/// Points are in the world.
pub(super) enum Gesture {
    Idle,
    /// Each card and patch with where it lay.
    Move {
        from: Pos2,
        cards: Vec<(ObjectId, glam::Vec2)>,
        patches: Vec<(usize, Rect)>,
        is_resizing: bool,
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

impl DialogueEditor {
    pub(super) fn cancel_drag(&mut self) {
        if let Gesture::Move { cards, .. } =
            std::mem::replace(&mut self.graph.gesture, Gesture::Idle)
        {
            self.dialogue.document_mut().cancel_gesture();
            self.move_cards(&cards, Vec2::ZERO);
        }
    }

    fn move_cards(&mut self, cards: &[(ObjectId, glam::Vec2)], by: Vec2) {
        for (node, origin) in cards {
            if let Some(index) = self.board.index_of(*node) {
                self.board.cards[index].position = (origin + glam::vec2(by.x, by.y)).round();
            }
        }
    }

    fn begin_drag(&mut self, pressed_at: Pos2, is_adding: bool) -> Gesture {
        let from = self.graph.camera.to_world(self.viewport(), pressed_at);
        let (cards, patches, is_resizing) = match self.hit(pressed_at) {
            None => {
                return Gesture::Box {
                    from,
                    kept: if is_adding {
                        self.selected.clone()
                    } else {
                        HashSet::new()
                    },
                };
            }
            Some(Hit::Port { node, exit }) => return Gesture::Wire { node, exit },
            Some(Hit::Card(Selection { node, .. })) => {
                if !self.selected.contains(&node) {
                    self.select(Some(Selection {
                        node,
                        element: None,
                    }));
                }
                (self.selected_cards(), Vec::new(), false)
            }
            Some(hit @ (Hit::Patch(index) | Hit::PatchCorner(index))) => {
                self.select_patch(index);
                let (all, is_resizing) = (
                    &self.dialogue.side().patches,
                    matches!(hit, Hit::PatchCorner(_)),
                );
                let holds = |rect: Rect| {
                    !is_resizing
                        && all[index].kind == PatchKind::Group
                        && paint::patch_bounds(&all[index]).contains_rect(rect)
                };
                let cards = (0..self.board.cards.len()).filter(|&card| {
                    holds(Rect::from_pos(
                        paint::bounds(&self.board.cards[card]).center(),
                    ))
                });
                let patches = all
                    .iter()
                    .map(|patch| paint::patch_bounds(patch))
                    .enumerate();
                (
                    cards.collect(),
                    patches
                        .filter(|&(own, rect)| own == index || holds(rect))
                        .collect(),
                    is_resizing,
                )
            }
        };
        let cards = cards
            .into_iter()
            .map(|index| {
                (
                    self.board.cards[index].id(),
                    self.board.cards[index].position,
                )
            })
            .collect();
        Gesture::Move {
            from,
            cards,
            patches,
            is_resizing,
        }
    }

    pub(super) fn handle_drags(&mut self, ui: &Ui, response: &Response, host: &mut Host) {
        let Some(pointer) = response.interact_pointer_pos() else {
            return;
        };
        if response.dragged_by(PointerButton::Secondary) {
            self.graph.camera.centre -= response.drag_delta() / self.graph.camera.zoom;
            self.graph.is_framing_all = false;
        }
        if response.drag_started_by(PointerButton::Primary) {
            let (origin, is_adding) = ui.input(|input| {
                (
                    input.pointer.press_origin(),
                    input.modifiers.shift || input.modifiers.command,
                )
            });
            self.graph.is_framing_all = false;
            self.graph.gesture = self.begin_drag(origin.unwrap_or(pointer), is_adding);
        }
        if response.drag_stopped() && ui.input(|input| input.key_pressed(Key::Escape)) {
            return self.cancel_drag();
        }
        let (world, is_released) = (
            self.graph.camera.to_world(response.rect, pointer),
            response.drag_stopped(),
        );
        let gesture = std::mem::replace(&mut self.graph.gesture, Gesture::Idle);
        match &gesture {
            Gesture::Move {
                from,
                cards,
                patches,
                is_resizing,
            } => {
                let by = world - *from;
                self.move_cards(cards, by);
                let moved = patches.iter().filter_map(|&(index, rect)| {
                    let resized =
                        Rect::from_min_size(rect.min, (rect.size() + by).max(LEAST_PATCH));
                    let patch = patch_at(
                        if *is_resizing {
                            resized
                        } else {
                            rect.translate(by)
                        },
                        self.dialogue.side().patches.get(index)?,
                    );
                    Some(Entry::Patch(ListChange::Replace(index, patch)))
                });
                let entries: Vec<Entry> = moved.collect();
                if is_released {
                    self.dialogue.document_mut().cancel_gesture();
                    self.store_cards("dialogue-step-move", entries, None);
                } else if !entries.is_empty() {
                    self.dialogue
                        .perform_on_side(tr!("dialogue-step-move"), Action::Preview(entries));
                }
            }
            Gesture::Box { from, kept } => {
                let area = Rect::from_two_pos(*from, world);
                let inside = self
                    .board
                    .cards
                    .iter()
                    .filter(|placed| paint::bounds(placed).intersects(area));
                self.select_nodes(
                    inside
                        .map(|placed| placed.id())
                        .chain(kept.iter().copied())
                        .collect(),
                );
            }
            &Gesture::Wire { node, exit } if is_released && response.rect.contains(pointer) => {
                match self.hit(pointer) {
                    // Let go where it began: the user has thought better of it.
                    Some(Hit::Port { exit: same, .. }) if same == exit => {}
                    hit => match hit.and_then(Hit::selection) {
                        Some(to) => self.connect(node, exit, to.node, host),
                        None => self.add_node(
                            Some((node, exit)),
                            Some(world - vec2(0.0, HEADER_HEIGHT / 2.0)),
                            host,
                        ),
                    },
                }
            }
            Gesture::Wire { .. } | Gesture::Idle => {}
        }
        if !is_released {
            self.graph.gesture = gesture;
        }
    }

    fn connect(&mut self, node: ObjectId, exit: ObjectId, to: ObjectId, host: &mut Host) {
        let Some(target) = self
            .outline
            .node(to)
            .map(|to| Target::Node(to.name.clone()))
        else {
            return;
        };
        let old = self
            .board
            .card(node)
            .and_then(|placed| placed.card.row(exit)?.target.as_ref());
        if old != Some(&target) {
            self.change(&Change::Connect { node, exit, target }, None, host);
        }
    }
}
