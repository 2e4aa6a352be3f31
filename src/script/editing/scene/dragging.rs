//! Moving, turning and scaling an entity in 2D. Points are in the world's pixels.

use glam::Vec2;
use serde_json::json;

use super::{DragStep, SceneState, Selected};
use crate::script::model::edits::{in_entity, placing, set, short, snapped};
use crate::stage::world::Transform;

/// The steps that a drag snaps to with Shift held.
const COARSE_PIXELS: f32 = 8.0;
const COARSE_DEGREES: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    Move,
    Turn,
    Scale,
    /// The point of a path mover that has this index.
    Point(usize),
}

pub(crate) struct Drag {
    handle: Handle,
    index: usize,
    from: Vec2,
    /// The transform that the file had when the drag began.
    local: Transform,
    /// Where that put the entity in the world.
    placed: Transform,
}

impl Drag {
    /// Takes hold of the selected entity.
    pub fn begin(state: &SceneState, handle: Handle, from: Vec2) -> Option<Self> {
        let Selected { index, entity } = state.selected()?;
        Some(Self {
            handle,
            index,
            from,
            local: entity.transform.unwrap_or_default(),
            placed: state.world()?.transform(index)?,
        })
    }

    pub(crate) fn distance_to(&self, point: Vec2) -> f32 {
        self.from.distance(point)
    }

    pub(crate) fn step_to(&self, point: Vec2, is_coarse: bool) -> DragStep {
        let Self {
            handle,
            index,
            from,
            local,
            placed,
        } = *self;
        let snap = |value: f32, fine: f32, coarse: f32| {
            snapped(value, if is_coarse { coarse } else { fine })
        };
        let arm_before = from - placed.position;
        let arm = point - placed.position;
        match handle {
            Handle::Move => {
                // A child's position is turned and scaled by its parent.
                let parent = Transform {
                    position: Vec2::ZERO,
                    rotation: placed.rotation - local.rotation,
                    scale: placed.scale / local.scale,
                };
                let moved = parent.to_local(point - from);
                let to = local.position
                    + if moved.is_finite() {
                        moved
                    } else {
                        point - from
                    };
                DragStep {
                    label: "scene-step-move",
                    change: placing(index, to.map(|part| snap(part, 1.0, COARSE_PIXELS))),
                }
            }
            Handle::Turn => {
                let degrees = local.rotation + arm_before.angle_to(arm).to_degrees();
                let degrees = snap(degrees, 1.0, COARSE_DEGREES);
                DragStep {
                    label: "scene-step-turn",
                    change: set(in_entity(index, ["transform", "rotation"]), short(degrees)),
                }
            }
            Handle::Scale => {
                let scale = local.scale * arm.length() / arm_before.length();
                let scale = snap(scale, 0.05, 0.5).max(0.05);
                DragStep {
                    label: "scene-step-scale",
                    change: set(in_entity(index, ["transform", "scale"]), short(scale)),
                }
            }
            Handle::Point(number) => {
                let to = point.map(|part| snap(part, 1.0, COARSE_PIXELS));
                let path = in_entity(index, ["path_mover", "points", &number.to_string()]);
                DragStep {
                    label: "scene-step-move",
                    change: set(path, json!([to.x, to.y])),
                }
            }
        }
    }
}
