//! The handles that move, turn and scale an entity in 3D.

use std::f32::consts::TAU;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, StrokeKind, vec2};
use glam::{Quat, Vec2, Vec3};

use super::REACH;
use super::orbit::Orbit;
use crate::document::json::Change;
use crate::script::editing::SceneState;
use crate::script::editing::scene::{DragStep, Tool};
use crate::script::model::edits::{in_entity, placing_3d, set, snapped, spelled};
use crate::stage::world::Transform3d;
use crate::widgets::theme::DARK;

/// The length of an arrow, in points.
const LENGTH: f32 = 72.0;
const RING_SEGMENTS: u8 = 48;
/// Which of a ring's points has its letter.
const LETTER_POINT: usize = 6;
const SMALLEST_SCALE: f32 = 0.05;
/// Each axis has a letter, so that it is not told by colour alone.
const AXES: [(&str, Color32); 3] = [
    ("X", Color32::from_rgb(240, 84, 84)),
    ("Y", Color32::from_rgb(122, 208, 72)),
    ("Z", Color32::from_rgb(74, 144, 255)),
];

/// A line on the screen that can be taken hold of.
pub struct Grip {
    /// The grip without an axis moves over level ground, or scales all ways at once.
    pub axis: Option<usize>,
    pub points: Vec<Pos2>,
}

impl Grip {
    fn distance(&self, at: Pos2) -> f32 {
        let to_line = |&[from, to]: &[Pos2; 2]| {
            let along = (at - from).dot(to - from) / from.distance_sq(to).max(1e-6);
            at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        self.points
            .array_windows()
            .map(to_line)
            .fold(at.distance(self.points[0]), f32::min)
    }

    pub(super) fn paint(&self, painter: &Painter, tool: Tool, is_active: bool) {
        let (letter, colour) = self.axis.map_or(("", DARK.text_strong), |axis| AXES[axis]);
        let width = if is_active { 4.0 } else { 2.0 };
        let edge = egui::Stroke::new(1.0, DARK.canvas);
        let tip = self.points[self.points.len() - 1];
        let way = (tip - self.points[0]).normalized();
        painter.line(
            self.points.clone(),
            (width + 2.0, DARK.canvas.gamma_multiply(0.5)),
        );
        painter.line(self.points.clone(), (width, colour));
        if tool == Tool::Turn {
            return paint_letter(painter, self.points[LETTER_POINT], letter, colour);
        }
        if tool == Tool::Scale {
            let square = Rect::from_center_size(tip, egui::Vec2::splat(8.0 + width));
            painter.rect(square, 1, colour, edge, StrokeKind::Outside);
        } else if self.axis.is_none() {
            painter.circle(tip, 3.0 + width, colour, edge);
        } else {
            let base = tip - way * 5.0;
            let head = vec![
                tip + way * 9.0,
                base + way.rot90() * 6.0,
                base - way.rot90() * 6.0,
            ];
            painter.add(Shape::convex_polygon(head, colour, edge));
        }
        if self.axis.is_some() {
            paint_letter(painter, tip + way * 19.0, letter, colour);
        }
    }
}

/// The grips of the selected entity. The one in the middle comes first.
pub(super) fn grips(state: &SceneState, orbit: Orbit, viewport: Rect) -> Vec<Grip> {
    let Some(placed) = state
        .selected_index()
        .and_then(|index| state.world()?.transform3d(index))
    else {
        return Vec::new();
    };
    let metres = orbit.lens().height_at(placed.position) / viewport.height() * LENGTH;
    let grip = |axis: Option<usize>, offsets: &[Vec3]| {
        let to_screen =
            |offset: &Vec3| orbit.to_screen(viewport, placed.position + *offset * metres);
        let points = offsets.iter().map(to_screen).collect::<Option<_>>()?;
        Some(Grip { axis, points })
    };
    if state.tool() == Tool::Turn {
        return (0..3)
            .filter_map(|axis| grip(Some(axis), &ring_about(axis)))
            .collect();
    }
    let orientation = if state.tool() == Tool::Scale {
        placed.orientation()
    } else {
        Quat::IDENTITY
    };
    let arrow = |axis: usize| {
        let way = orientation * Vec3::AXES[axis];
        // One that points at the eye could not be dragged.
        grip(Some(axis), &[way * 0.2, way])
            .filter(|arrow| arrow.points[0].distance(arrow.points[1]) > REACH)
    };
    grip(None, &[Vec3::ZERO])
        .into_iter()
        .chain((0..3).filter_map(arrow))
        .collect()
}

fn ring_about(axis: usize) -> Vec<Vec3> {
    let [first, second] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
    (0..=RING_SEGMENTS)
        .map(|step| Vec2::from_angle(f32::from(step) * TAU / f32::from(RING_SEGMENTS)))
        .map(|on_rim| first * on_rim.x + second * on_rim.y)
        .collect()
}

pub(super) fn grip_at(grips: &[Grip], tool: Tool, at: Pos2) -> Option<&Grip> {
    // A ring's letter belongs to that ring, also where another crosses it.
    let has_letter_there =
        |grip: &&Grip| tool == Tool::Turn && grip.points[LETTER_POINT].distance(at) <= REACH;
    grips.iter().find(has_letter_there).or_else(|| {
        let near = grips.iter().filter(|grip| grip.distance(at) <= REACH);
        near.min_by(|first, second| first.distance(at).total_cmp(&second.distance(at)))
    })
}

pub(super) fn paint_compass(painter: &Painter, orbit: Orbit, centre: Pos2) {
    let lens = orbit.lens();
    let mut far_to_near = [0, 1, 2];
    far_to_near.sort_by(|a, b| lens.forward()[*b].total_cmp(&lens.forward()[*a]));
    painter.circle_filled(centre, 34.0, DARK.canvas.gamma_multiply(0.45));
    for axis in far_to_near {
        let tip = centre + vec2(lens.right()[axis], -lens.upward()[axis]) * 24.0;
        let (letter, colour) = AXES[axis];
        painter.line_segment([centre, tip], (2.0, colour));
        paint_letter(painter, tip, letter, colour);
    }
}

fn paint_letter(painter: &Painter, at: Pos2, letter: &str, colour: Color32) {
    painter.circle_filled(at, 7.0, colour);
    painter.text(
        at,
        Align2::CENTER_CENTER,
        letter,
        FontId::proportional(10.0),
        DARK.canvas,
    );
}

/// An entity as it was when the drag began.
#[derive(Clone)]
struct Member {
    index: usize,
    /// The transform that the file had.
    local: Transform3d,
    /// Where that put the entity in the world.
    placed: Transform3d,
    /// Where its parent is in the world.
    parent: Transform3d,
}

impl Member {
    /// Its position after a move by this much in the world.
    fn moved_by(&self, shift: Vec3, step_metres: f32) -> Option<Vec3> {
        let moved = self.parent.matrix().inverse().transform_vector3(shift);
        let to = (self.local.position + moved).map(|part| snapped(part, step_metres));
        // A coordinate that was not dragged keeps its number.
        let is_kept = moved.abs().cmplt(Vec3::splat(1e-5));
        (moved.is_finite()).then(|| Vec3::select(is_kept, self.local.position, to))
    }

    fn turned_by(&self, turn: Quat) -> Vec3 {
        let orientation = self.parent.orientation().inverse() * turn * self.placed.orientation();
        let rotation = self.local.with_orientation(orientation).rotation;
        rotation.map(|part| snapped(part, 0.1))
    }

    /// Along one axis, or with `None` all ways.
    fn scaled_by(&self, factor: f32, along: Option<usize>, step: f32) -> Vec3 {
        let mut scale = self.local.scale;
        for axis in (0..3).filter(|axis| along.is_none_or(|held| held == *axis)) {
            let size = snapped(scale[axis].abs() * factor, step).max(SMALLEST_SCALE);
            scale[axis] = size.copysign(scale[axis]);
        }
        scale
    }
}

/// A hold on a grip, or on a selected entity itself.
pub(super) struct Grab {
    pub axis: Option<usize>,
    pub from: Pos2,
    /// The point of the world that was taken hold of.
    held: Vec3,
    /// The origin of the entity that has the grips.
    pivot: Vec3,
    /// The first snaps, and the others move by as much.
    members: Vec<Member>,
}

impl Grab {
    /// Takes hold of the selected entities at the point `held`, or with `None` at the grips' origin.
    pub fn begin(
        state: &SceneState,
        axis: Option<usize>,
        from: Pos2,
        held: Option<Vec3>,
    ) -> Option<Self> {
        let (file, world) = (state.file(), state.world()?);
        let holder = state.selected_index()?;
        let pivot = world.transform3d(holder)?.position;
        let member = |index: usize| {
            Some(Member {
                index,
                local: state.scene().entities[index].transform3d?,
                placed: world.transform3d(index)?,
                parent: file.placed_3d(file.hierarchy().parent(index)),
            })
        };
        let mut members: Vec<Member> = state
            .selected_heads()
            .into_iter()
            .filter_map(member)
            .collect();
        members.sort_by_key(|member| member.index != holder);
        Some(Self {
            axis,
            from,
            held: held.unwrap_or(pivot),
            pivot,
            members,
        })
    }

    pub(super) fn member_count(&self) -> usize {
        self.members.len()
    }

    /// Shows where a drag of too many entities will go.
    pub(super) fn of_leader_alone(&self) -> Self {
        Self {
            members: self.members.iter().take(1).cloned().collect(),
            ..*self
        }
    }

    /// What the drag does with the pointer at `at`. If `is_coarse`, it snaps to larger steps.
    pub(crate) fn step_to(
        &self,
        tool: Tool,
        orbit: Orbit,
        viewport: Rect,
        at: Pos2,
        is_coarse: bool,
    ) -> Option<DragStep> {
        let step = |fine: f32, coarse: f32| if is_coarse { coarse } else { fine };
        let setting = |key: &str, value_of: &dyn Fn(&Member) -> Vec3| -> Vec<Change> {
            let path = |member: &Member| in_entity(member.index, ["transform3d", key]);
            let members = self.members.iter();
            members
                .map(|member| set(path(member), spelled(value_of(member))))
                .collect()
        };
        let centre = orbit.to_screen(viewport, self.pivot);
        Some(match tool {
            Tool::Turn => {
                let turn = self.turn(orbit, centre?, at, step(1.0, 15.0))?;
                DragStep {
                    label: "scene-step-turn",
                    changes: setting("rotation", &|member| member.turned_by(turn)),
                }
            }
            Tool::Scale => {
                let factor = self.factor(centre?, at);
                let scaled = |member: &Member| member.scaled_by(factor, self.axis, step(0.05, 0.5));
                DragStep {
                    label: "scene-step-scale",
                    changes: setting("scale", &scaled),
                }
            }
            _ => DragStep {
                label: "scene-step-move",
                changes: self.moves(orbit, viewport, at, step(0.01, 0.5))?,
            },
        })
    }

    fn turn(&self, orbit: Orbit, centre: Pos2, at: Pos2, step_degrees: f32) -> Option<Quat> {
        let axis = Vec3::AXES[self.axis?];
        let facing = axis.dot(orbit.lens().position - self.pivot).signum();
        let swept = (self.from - centre).angle() - (at - centre).angle();
        let degrees = snapped(swept.to_degrees() * facing, step_degrees);
        Some(Quat::from_axis_angle(axis, degrees.to_radians()))
    }

    fn factor(&self, centre: Pos2, at: Pos2) -> f32 {
        let arm = self.from - centre;
        match self.axis {
            Some(_) => (at - centre).dot(arm) / arm.length_sq(),
            None => ((at - self.from).x / LENGTH).exp2(),
        }
    }

    fn moves(
        &self,
        orbit: Orbit,
        viewport: Rect,
        at: Pos2,
        step_metres: f32,
    ) -> Option<Vec<Change>> {
        let dragged = self.under(orbit, viewport, at)? - self.under(orbit, viewport, self.from)?;
        let first = self.members.first()?;
        let moved = first.moved_by(dragged, step_metres)? - first.local.position;
        let shift = first.parent.matrix().transform_vector3(moved);
        let moving =
            |member: &Member| Some(placing_3d(member.index, member.moved_by(shift, 0.001)?));
        Some(self.members.iter().filter_map(moving).collect())
    }

    /// The point of the axis, or of the level plane, that is under the pointer, relative to the
    /// point that was taken hold of.
    fn under(&self, orbit: Orbit, viewport: Rect, at: Pos2) -> Option<Vec3> {
        let ray = orbit.ray(viewport, at);
        let lens = orbit.lens();
        let way = self.axis.map(|axis| Vec3::AXES[axis]);
        let normal = way.map_or(Vec3::Y, |way| lens.forward().reject_from_normalized(way));
        let distance = (self.held - ray.origin).dot(normal) / ray.dir.dot(normal);
        if !(0.0..lens.far).contains(&distance) {
            return None;
        }
        let offset = ray.point_at(distance) - self.held;
        Some(way.map_or(offset.with_y(0.0), |way| {
            offset.project_onto_normalized(way)
        }))
    }
}
