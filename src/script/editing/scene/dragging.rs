//! Moving, turning and scaling the selected entities in 2D. Points are in the world's pixels.

use glam::Vec2;
use serde_json::json;

use super::{DragStep, EditedScene, SceneState};
use crate::document::json::Change;
use crate::document::operation::Operable;
use crate::script::model::edits::{in_entity, placing, set, short, snapped};
use crate::stage::world::Transform;
use crate::tr;

/// The steps that a drag snaps to with Shift held.
const COARSE_PIXELS: f32 = 8.0;
const COARSE_DEGREES: f32 = 15.0;
const SMALLEST_SCALE: f32 = 0.05;
/// The rounding of the entities that only follow the one that snaps.
const FOLLOWING_STEP: f32 = 0.01;
/// A drag of more entities is only outlined, and is made on release.
const MOST_PREVIEWED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    Move,
    Turn,
    Scale,
    /// The point of a path mover that has this index.
    Point(usize),
}

/// An entity as it was when the drag began.
#[derive(Clone, Copy)]
struct Member {
    index: usize,
    local: Transform,
    /// How its parent turns and scales it. The position is zero.
    parent: Transform,
}

impl Member {
    /// Its position after a move by this much in the world.
    fn moved_by(self, shift: Vec2) -> Vec2 {
        let local = Some(self.parent.to_local(shift)).filter(|local| local.is_finite());
        self.local.position + local.unwrap_or(shift)
    }
}

pub(crate) struct Drag {
    handle: Handle,
    from: Vec2,
    /// The entity that has the handles, and where it is in the world.
    holder: usize,
    pivot: Vec2,
    /// The first snaps, and the others change by as much. There is at least one.
    members: Vec<Member>,
}

impl Drag {
    /// Takes hold of the selected entities.
    pub fn begin(state: &SceneState, handle: Handle, from: Vec2) -> Option<Self> {
        let (file, world) = (state.file(), state.world()?);
        let holder = state.selected_index()?;
        let member = |index: usize| Member {
            index,
            local: state.scene().entities[index].transform.unwrap_or_default(),
            parent: Transform {
                position: Vec2::ZERO,
                ..file.placed(file.hierarchy().parent(index))
            },
        };
        let mut members: Vec<Member> = (state.selected_heads().into_iter())
            .filter(|index| world.transform(*index).is_some())
            .map(member)
            .collect();
        members.sort_by_key(|member| member.index != holder);
        (!members.is_empty()).then(|| Self {
            handle,
            from,
            holder,
            pivot: file.placed(Some(holder)).position,
            members,
        })
    }

    pub(crate) fn distance_to(&self, point: Vec2) -> f32 {
        self.from.distance(point)
    }

    pub(crate) fn is_only_outlined(&self) -> bool {
        self.members.len() > MOST_PREVIEWED
    }

    /// How far the entities move in the world with the pointer at this point.
    pub(crate) fn shift_to(&self, point: Vec2, is_coarse: bool) -> Vec2 {
        if self.handle != Handle::Move {
            return Vec2::ZERO;
        }
        let first = self.members[0];
        let to = snapped_point(first.moved_by(point - self.from), is_coarse);
        first.parent.to_world(to - first.local.position)
    }

    /// Lets go with the pointer at this point.
    pub(crate) fn finish(self, scene: &mut EditedScene, point: Vec2, is_coarse: bool) {
        scene.operate(tr!("scene-step-move"), self.members.len(), move |scene| {
            scene.preview(self.step_to(point, is_coarse));
            scene.document.commit();
        });
    }

    pub(crate) fn step_to(&self, point: Vec2, is_coarse: bool) -> DragStep {
        let step = |fine: f32, coarse: f32| if is_coarse { coarse } else { fine };
        let first = self.members[0].local;
        let (arm_before, arm) = (self.from - self.pivot, point - self.pivot);
        let for_each = |change: &dyn Fn(Member) -> Change| -> Vec<Change> {
            self.members.iter().copied().map(change).collect()
        };
        let setting = |member: Member, key: &str, value: f32| {
            let path = in_entity(member.index, ["transform", key]);
            set(path, short(snapped(value, FOLLOWING_STEP)))
        };
        match self.handle {
            Handle::Move => {
                let shift = self.shift_to(point, is_coarse);
                DragStep {
                    label: "scene-step-move",
                    changes: for_each(&|member| {
                        let to = member.moved_by(shift);
                        placing(
                            member.index,
                            to.map(|part| snapped(part, FOLLOWING_STEP) + 0.0),
                        )
                    }),
                }
            }
            Handle::Turn => {
                let degrees = first.rotation + arm_before.angle_to(arm).to_degrees();
                let turn = snapped(degrees, step(1.0, COARSE_DEGREES)) - first.rotation;
                DragStep {
                    label: "scene-step-turn",
                    changes: for_each(&|member| {
                        setting(member, "rotation", member.local.rotation + turn)
                    }),
                }
            }
            Handle::Scale => {
                let factor = arm.length() / arm_before.length();
                DragStep {
                    label: "scene-step-scale",
                    changes: for_each(&|member| {
                        let scale = snapped(member.local.scale * factor, step(0.05, 0.5));
                        setting(member, "scale", scale.max(SMALLEST_SCALE))
                    }),
                }
            }
            Handle::Point(number) => {
                let to = snapped_point(point, is_coarse);
                let path = in_entity(self.holder, ["path_mover", "points", &number.to_string()]);
                DragStep {
                    label: "scene-step-move",
                    changes: vec![set(path, json!([to.x, to.y]))],
                }
            }
        }
    }
}

fn snapped_point(point: Vec2, is_coarse: bool) -> Vec2 {
    point.map(|part| snapped(part, if is_coarse { COARSE_PIXELS } else { 1.0 }))
}
