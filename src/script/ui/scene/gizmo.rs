//! The handles that move, turn and scale an entity in 3D.

use egui::{Pos2, Rect};
use glam::{Quat, Vec2, Vec3};
use serde_json::Value;

use super::gestures::REACH;
use super::orbit::Orbit;
use super::{SceneEditor, Tool};
use crate::document::json::Change;
use crate::script::model::edits::{in_entity, set, short};
use crate::stage::world::Transform3d;

/// In points on the screen.
const LENGTH: f32 = 72.0;
/// The usual step, and that with Shift held.
const METRES: [f32; 2] = [0.01, 0.5];
const DEGREES: [f32; 2] = [1.0, 15.0];
const FACTORS: [f32; 2] = [0.05, 0.5];

/// A line on the screen that can be taken hold of.
pub struct Grip {
    /// With none, it moves over level ground, or scales all ways at once.
    pub axis: Option<usize>,
    pub points: Vec<Pos2>,
}

#[derive(Clone, Copy)]
pub struct Grab {
    pub index: usize,
    pub axis: Option<usize>,
    pub from: Pos2,
    /// The point of the world that was taken hold of.
    held: Vec3,
    /// The transform that the file had, where that was in the world, and its parent's.
    own: Transform3d,
    placed: Transform3d,
    parent: Transform3d,
}

pub fn spelled(vector: Vec3) -> Value {
    vector.to_array().map(|part| short(part + 0.0)).into()
}

pub fn snapped(value: f32, step: f32) -> f32 {
    (value / step).round() / step.recip()
}

pub fn placing(index: usize, position: Vec3) -> Change {
    set(
        in_entity(index, ["transform3d", "position"]),
        spelled(position),
    )
}

impl Grip {
    /// Of a ring.
    pub const LETTER_POINT: usize = 6;

    fn distance(&self, at: Pos2) -> f32 {
        let to_line = |&[from, to]: &[Pos2; 2]| {
            at.distance(from.lerp(
                to,
                ((at - from).dot(to - from) / from.distance_sq(to).max(1e-6)).clamp(0.0, 1.0),
            ))
        };
        self.points
            .array_windows()
            .map(to_line)
            .fold(at.distance(self.points[0]), f32::min)
    }
}

impl SceneEditor {
    /// Of the selected entity. That of the middle comes first.
    pub fn grips(&self) -> Vec<Grip> {
        let found = self
            .selected()
            .and_then(|(index, _)| self.still.as_ref()?.transform3d(index));
        let Some((placed, viewport)) = found.zip(self.viewport) else {
            return Vec::new();
        };
        let (orbit, centre) = (self.space.orbit, placed.position);
        let metres = orbit.lens().height_at(centre) / viewport.height() * LENGTH;
        let grip = |axis: Option<usize>, offsets: Vec<Vec3>| {
            let points: Option<Vec<Pos2>> = offsets
                .into_iter()
                .map(|own| orbit.to_screen(viewport, centre + own * metres))
                .collect();
            Some(Grip {
                axis,
                points: points?,
            })
        };
        let along = |axis: usize| match self.tool {
            Tool::Turn => {
                let on_rim =
                    |step: u8| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 48.0);
                let [first, second] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
                grip(
                    Some(axis),
                    (0..=48)
                        .map(on_rim)
                        .map(|own| first * own.x + second * own.y)
                        .collect(),
                )
            }
            _ => {
                let way = if self.tool == Tool::Scale {
                    placed.orientation()
                } else {
                    Quat::IDENTITY
                } * Vec3::AXES[axis];
                // One that points at the eye could not be dragged.
                grip(Some(axis), vec![way * 0.2, way])
                    .filter(|own| own.points[0].distance(own.points[1]) > REACH)
            }
        };
        grip(None, vec![Vec3::ZERO])
            .filter(|_| self.tool != Tool::Turn)
            .into_iter()
            .chain((0..3).filter_map(along))
            .collect()
    }

    pub(super) fn grip_at(&self, at: Pos2) -> Option<Option<usize>> {
        let near = self
            .grips()
            .into_iter()
            .map(|own| (own.axis, own.distance(at)))
            .filter(|own| own.1 <= REACH);
        // A ring's letter is that ring's, also where another crosses it.
        let is_lettered = |own: &Grip| {
            self.tool == Tool::Turn && own.points[Grip::LETTER_POINT].distance(at) <= REACH
        };
        let lettered = self
            .grips()
            .into_iter()
            .find(is_lettered)
            .map(|own| own.axis);
        lettered.or(near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|own| own.0))
    }

    /// Takes hold of a handle, or of the selected entity itself.
    pub(super) fn grab(&self, at: Pos2) -> Option<Grab> {
        let ((index, own), still) = (self.selected()?, self.still.as_ref()?);
        let placed = still.transform3d(index)?;
        let (axis, held) = match self.grip_at(at) {
            Some(axis) => (axis, placed.position),
            None => (
                None,
                self.solid_at(at)
                    .filter(|hit| hit.0 == index && self.tool == Tool::Select)?
                    .1,
            ),
        };
        let parent = self
            .file()
            .scene()
            .entities
            .iter()
            .position(|other| !own.parent.is_empty() && other.name == own.parent);
        let parent = parent
            .and_then(|index| still.transform3d(index))
            .unwrap_or_default();
        Some(Grab {
            index,
            axis,
            from: at,
            held,
            own: own.transform3d?,
            placed,
            parent,
        })
    }
}

impl Grab {
    /// The point of the axis, or of the level plane, that is under the pointer.
    fn under(&self, orbit: &Orbit, viewport: Rect, at: Pos2) -> Option<Vec3> {
        let (ray, forward) = (orbit.ray(viewport, at), orbit.lens().forward());
        let way = self.axis.map(|axis| Vec3::AXES[axis]);
        let normal = way.map_or(Vec3::Y, |way| forward.reject_from_normalized(way));
        let distance = (self.held - ray.origin).dot(normal) / ray.dir.dot(normal);
        let offset = ray.point_at(distance) - self.held;
        (0.0..orbit.lens().far).contains(&distance).then(|| {
            way.map_or(offset.with_y(0.0), |way| {
                offset.project_onto_normalized(way)
            })
        })
    }

    /// The key of the step's name, and its change.
    pub fn drag(
        &self,
        tool: Tool,
        orbit: &Orbit,
        viewport: Rect,
        at: Pos2,
        is_coarse: bool,
    ) -> Option<(&'static str, Change)> {
        let (step, centre) = (
            |steps: [f32; 2]| steps[usize::from(is_coarse)],
            orbit.to_screen(viewport, self.placed.position),
        );
        let path = |key| in_entity(self.index, ["transform3d", key]);
        Some(match tool {
            Tool::Turn => {
                let (axis, centre) = (Vec3::AXES[self.axis?], centre?);
                let facing = axis
                    .dot(orbit.lens().position - self.placed.position)
                    .signum();
                let degrees = snapped(
                    ((self.from - centre).angle() - (at - centre).angle()).to_degrees() * facing,
                    step(DEGREES),
                );
                let turned = self.parent.orientation().inverse()
                    * Quat::from_axis_angle(axis, degrees.to_radians())
                    * self.placed.orientation();
                (
                    "scene-step-turn",
                    set(
                        path("rotation"),
                        spelled(
                            self.own
                                .with_orientation(turned)
                                .rotation
                                .map(|own| snapped(own, 0.1)),
                        ),
                    ),
                )
            }
            Tool::Scale => {
                let (out, mut scale) = (self.from - centre?, self.own.scale);
                let factor = self.axis.map_or(((at - self.from).x / LENGTH).exp2(), |_| {
                    (at - centre.unwrap_or(at)).dot(out) / out.length_sq()
                });
                for axis in (0..3).filter(|axis| self.axis.is_none_or(|own| own == *axis)) {
                    scale[axis] = snapped(scale[axis].abs() * factor, step(FACTORS))
                        .max(FACTORS[0])
                        .copysign(scale[axis]);
                }
                ("scene-step-scale", set(path("scale"), spelled(scale)))
            }
            _ => {
                let moved =
                    self.under(orbit, viewport, at)? - self.under(orbit, viewport, self.from)?;
                let moved = Some(self.parent.matrix().inverse().transform_vector3(moved))
                    .filter(|own| own.is_finite())?;
                let to = (self.own.position + moved).map(|own| snapped(own, step(METRES)));
                // What was not dragged keeps its number.
                (
                    "scene-step-move",
                    placing(
                        self.index,
                        Vec3::select(moved.abs().cmplt(Vec3::splat(1e-5)), self.own.position, to),
                    ),
                )
            }
        })
    }
}
