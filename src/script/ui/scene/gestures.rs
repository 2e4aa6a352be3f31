//! What pressing and dragging do on the canvas, in the world's pixels.

use std::collections::HashMap;

use egui::Modifiers;
use glam::{IVec2, Vec2};
use serde_json::json;

use super::gizmo::{Grab, snapped};
use super::orbit::Orbit;
use super::{SceneEditor, Tool};
use crate::document::Action;
use crate::document::json::Change;
use crate::script::model::edits::{self, MOST_CELLS, in_entity, set, short};
use crate::stage::world::collision::Bounds;
use crate::stage::world::{Transform, heading};
use crate::tr;

/// In points on the screen.
pub const REACH: f32 = 9.0;
/// Before a press becomes a drag.
pub const SLACK: f32 = 3.0;
const HANDLE_DISTANCE: f32 = 56.0;
/// With Shift held.
const COARSE_PIXELS: f32 = 8.0;
const COARSE_DEGREES: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    Move,
    Turn,
    Scale,
    /// Of a path mover.
    Point(usize),
}

pub enum Gesture {
    Idle,
    /// `own` is the transform that the file had, and `placed` where that was in the world.
    Drag {
        handle: Handle,
        index: usize,
        from: Vec2,
        own: Transform,
        placed: Transform,
        has_moved: bool,
    },
    /// In 3D, as is the next. A press that never moves selects.
    Orbit {
        from: egui::Pos2,
        before: Orbit,
        has_moved: bool,
    },
    Grab {
        grab: Box<Grab>,
        has_moved: bool,
    },
    /// `tiles` is the map as the stroke has left it, or as a rectangle has found it.
    Tiles {
        index: usize,
        tiles: HashMap<IVec2, i32>,
        last: IVec2,
        anchor: Option<IVec2>,
    },
}

pub fn placing(index: usize, position: Vec2) -> Change {
    set(
        in_entity(index, ["transform", "position"]),
        json!([short(position.x), short(position.y)]),
    )
}

impl SceneEditor {
    /// Of the selected entity, with their places in the world.
    pub(super) fn handles(&self) -> Vec<(Handle, Vec2)> {
        let Some((index, own)) = self.selected().filter(|_| self.tool == Tool::Select) else {
            return Vec::new();
        };
        let Some(placed) = self.still.as_ref().and_then(|still| still.transform(index)) else {
            return Vec::new();
        };
        let out = |degrees: f32| {
            placed.position
                + heading(placed.rotation + degrees) * HANDLE_DISTANCE / self.camera.zoom
        };
        let turning = [(Handle::Turn, out(0.0)), (Handle::Scale, out(-90.0))]
            .into_iter()
            .filter(|_| own.tilemap.is_none());
        let points = own
            .path_mover
            .iter()
            .flat_map(|path| &path.points)
            .enumerate()
            .map(|(index, at)| (Handle::Point(index), *at));
        [(Handle::Move, placed.position)]
            .into_iter()
            .chain(turning)
            .chain(points)
            .collect()
    }

    pub(super) fn handle_at(&self, at: Vec2) -> Option<Handle> {
        self.handles()
            .into_iter()
            .find(|(_, place)| place.distance(at) * self.camera.zoom <= REACH)
            .map(|own| own.0)
    }

    /// The smallest, since a large one can be hit elsewhere.
    pub(super) fn entity_at(&self, at: Vec2) -> Option<usize> {
        let still = self.still.as_ref()?;
        let marker = |index| {
            Some(Bounds::around(
                still.transform(index)?.position,
                Vec2::splat(REACH / self.camera.zoom),
            ))
        };
        let all = (0..self.file().scene().entities.len())
            .rev()
            .filter_map(|index| Some((index, still.bounds(index).or_else(|| marker(index))?)));
        all.filter(|(_, own)| own.contains(at))
            .min_by(|a, b| {
                a.1.size()
                    .element_product()
                    .total_cmp(&b.1.size().element_product())
            })
            .map(|own| own.0)
    }

    pub(super) fn cell_at(&self, at: Vec2) -> Option<IVec2> {
        let (index, own) = self.selected()?;
        Some(
            own.tilemap
                .as_ref()?
                .cell_at(self.still.as_ref()?.transform(index)?.position, at),
        )
    }

    pub(super) fn press(&mut self, at: Vec2, modifiers: Modifiers) -> Option<()> {
        if self.tool != Tool::Select {
            let ((index, own), cell) = (self.selected()?, self.cell_at(at)?);
            let tiles = own.tilemap.as_ref()?.cells();
            if modifiers.alt {
                (self.tile, self.tool) = (*tiles.get(&cell)?, Tool::Paint);
                return None;
            }
            self.gesture = Gesture::Tiles {
                index,
                tiles,
                last: cell,
                anchor: modifiers.shift.then_some(cell),
            };
            return self.lay_tiles(cell);
        }
        let handle = self.handle_at(at);
        if handle.is_none() {
            self.select(self.entity_at(at));
        }
        // A map lies under everything, and would be moved by accident.
        let (index, own) = self
            .selected()
            .filter(|(_, own)| handle.is_some() || own.tilemap.is_none())?;
        let (own, placed) = (
            own.transform.unwrap_or_default(),
            self.still.as_ref()?.transform(index)?,
        );
        self.gesture = Gesture::Drag {
            handle: handle.unwrap_or(Handle::Move),
            index,
            from: at,
            own,
            placed,
            has_moved: false,
        };
        Some(())
    }

    pub(super) fn drag_to(&mut self, at: Vec2, is_coarse: bool) -> Option<()> {
        let cell = self.cell_at(at);
        match &mut self.gesture {
            Gesture::Idle | Gesture::Orbit { .. } | Gesture::Grab { .. } => None,
            Gesture::Tiles { last, .. } => cell
                .filter(|cell| cell != last)
                .and_then(|cell| self.lay_tiles(cell)),
            Gesture::Drag {
                handle,
                index,
                from,
                own,
                placed,
                has_moved,
            } => {
                *has_moved |= from.distance(at) * self.camera.zoom > SLACK;
                let snap = |value: f32, fine: f32, coarse: f32| {
                    snapped(value, if is_coarse { coarse } else { fine })
                };
                let (before, now) = (*from - placed.position, at - placed.position);
                let (label, change) = match *handle {
                    Handle::Move => {
                        // A child's own position is turned and scaled by its parent.
                        let parent = Transform {
                            position: Vec2::ZERO,
                            rotation: placed.rotation - own.rotation,
                            scale: placed.scale / own.scale,
                        };
                        let moved = Some(parent.to_local(at - *from))
                            .filter(|own| own.is_finite())
                            .unwrap_or(at - *from);
                        (
                            "scene-step-move",
                            placing(
                                *index,
                                (own.position + moved).map(|part| snap(part, 1.0, COARSE_PIXELS)),
                            ),
                        )
                    }
                    Handle::Turn => {
                        let degrees = snap(
                            own.rotation + before.angle_to(now).to_degrees(),
                            1.0,
                            COARSE_DEGREES,
                        );
                        (
                            "scene-step-turn",
                            set(in_entity(*index, ["transform", "rotation"]), short(degrees)),
                        )
                    }
                    Handle::Scale => {
                        let scale =
                            snap(own.scale * now.length() / before.length(), 0.05, 0.5).max(0.05);
                        (
                            "scene-step-scale",
                            set(in_entity(*index, ["transform", "scale"]), short(scale)),
                        )
                    }
                    Handle::Point(point) => {
                        let to = at.map(|part| snap(part, 1.0, COARSE_PIXELS));
                        (
                            "scene-step-move",
                            set(
                                in_entity(*index, ["path_mover", "points", &point.to_string()]),
                                json!([to.x, to.y]),
                            ),
                        )
                    }
                };
                has_moved.then_some(())?;
                self.is_news(&change)
                    .then(|| self.perform(tr!(label), Action::Preview(vec![change])))
            }
        }
    }

    fn lay_tiles(&mut self, to: IVec2) -> Option<()> {
        let Gesture::Tiles {
            index,
            tiles,
            last,
            anchor,
        } = &mut self.gesture
        else {
            return None;
        };
        let (from, tile) = (
            std::mem::replace(last, to),
            Some(self.tile).filter(|_| self.tool == Tool::Paint),
        );
        let (low, high) = (
            anchor.unwrap_or(from).min(to),
            anchor.unwrap_or(from).max(to),
        );
        let (mut boxed, size) = (
            anchor.map(|_| tiles.clone()),
            high.as_dvec2() - low.as_dvec2() + 1.0,
        );
        let edit = (size.element_product() <= MOST_CELLS as f64).then(|| {
            let steps = size.max_element() as i32;
            let line = (0..=steps).map(|step| {
                from.as_dvec2()
                    .lerp(to.as_dvec2(), f64::from(step) / f64::from(steps))
                    .round()
                    .as_ivec2()
            });
            let rectangle =
                (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
            let cells: Vec<IVec2> = if anchor.is_some() {
                rectangle.collect()
            } else {
                line.collect()
            };
            let tiles = boxed.as_mut().unwrap_or(tiles);
            let is_changed = |cell: &IVec2| {
                tile.map(|tile| tiles.insert(*cell, tile))
                    .unwrap_or_else(|| tiles.remove(cell))
                    != tile
            };
            (
                cells.into_iter().filter(is_changed).count() > 0 || anchor.is_some(),
                edits::tiling(*index, tiles),
            )
        });
        match edit {
            Some((false, _)) => {}
            Some((true, Some(edit))) => self.document.preview(
                tr!(if tile.is_some() {
                    "scene-tool-paint"
                } else {
                    "scene-tool-erase"
                }),
                edit,
            ),
            _ => self
                .notices
                .push(tr!("scene-map-limit", limit = MOST_CELLS)),
        }
        Some(())
    }

    pub(super) fn release(&mut self) {
        if !matches!(
            std::mem::replace(&mut self.gesture, Gesture::Idle),
            Gesture::Idle | Gesture::Orbit { .. }
        ) {
            self.document.commit();
        }
    }
}
