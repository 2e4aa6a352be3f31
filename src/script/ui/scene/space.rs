//! The canvas in 3D: an orbit about the scene at rest, with markers and handles over its picture.

use egui::{
    Align2, Color32, CursorIcon, Event, FontId, Painter, PointerButton, Pos2, Rect, Response,
    Shape, Ui, pos2, vec2,
};
use glam::Vec3;

use super::gestures::{Gesture, REACH, SLACK};
use super::orbit::Orbit;
use super::picture::Picture;
use super::{SceneEditor, Tool, canvas};
use crate::document::Action;
use crate::stage::render::within_pixel_limit;
use crate::stage::spatial::Aabb;
use crate::stage::world::{Look, Overlays};
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::editor::Host;
use crate::widgets::theme::{self, DARK};
use crate::widgets::{controls, icons};

/// Each has its letter too.
const AXES: [(&str, Color32); 3] = [
    ("X", Color32::from_rgb(240, 84, 84)),
    ("Y", Color32::from_rgb(122, 208, 72)),
    ("Z", Color32::from_rgb(74, 144, 255)),
];

#[derive(Default)]
pub struct Space {
    pub is_shown: bool,
    pub is_framed: bool,
    pub orbit: Orbit,
    pub picture: Picture,
}

impl SceneEditor {
    /// Where a point of the 3D world is on the canvas, once that has been drawn.
    pub fn position_of_3d(&self, point: Vec3) -> Option<Pos2> {
        self.space.orbit.to_screen(self.viewport?, point)
    }

    /// The selected entity, or else all.
    pub(super) fn frame_space(&mut self) {
        let Some((still, viewport)) = self.still.as_ref().zip(self.viewport) else {
            return;
        };
        let of_all = || {
            (0..self.file().scene().entities.len())
                .filter_map(|index| still.corners3d(index))
                .flatten()
                .collect()
        };
        let corners: Vec<Vec3> = self
            .selected()
            .and_then(|(index, _)| still.corners3d(index))
            .map_or_else(of_all, Vec::from);
        (!corners.is_empty()).then(|| self.space.orbit.frame(viewport, Aabb::from_points(corners)));
        self.space.is_framed = true;
    }

    /// The entities that have nothing to see, with their places on the canvas.
    fn markers(&self) -> impl Iterator<Item = (usize, Pos2)> {
        let marker = |index| {
            let still = self.still.as_ref().filter(|still| !still.is_solid(index))?;
            Some((
                index,
                self.position_of_3d(still.transform3d(index)?.position)?,
            ))
        };
        (0..self.file().scene().entities.len())
            .filter_map(marker)
            .take(canvas::MOST_MARKERS)
    }

    /// The entity under the pointer, and the point of it.
    pub(super) fn solid_at(&self, at: Pos2) -> Option<(usize, Vec3)> {
        let (still, ray) = (
            self.still.as_ref()?,
            self.space.orbit.ray(self.viewport?, at),
        );
        let marked = self.markers().find(|(_, own)| own.distance(at) <= REACH);
        let marked =
            marked.and_then(|(index, _)| Some((index, still.transform3d(index)?.position)));
        let picked = || {
            still
                .pick(ray)
                .map(|(index, distance)| (index, ray.point_at(distance)))
        };
        marked
            .or_else(picked)
            .filter(|(index, _)| *index < self.file().scene().entities.len())
    }

    pub(super) fn space_ui(&mut self, ui: &mut Ui, response: &Response, host: &Host) {
        let viewport = response.rect;
        (!self.space.is_framed).then(|| self.frame_space());
        self.space
            .orbit
            .navigate(viewport, Navigation::of(ui, response));
        self.follow_pointer_in_space(ui, response);

        let pixels = glam::vec2(viewport.width(), viewport.height()) * ui.pixels_per_point();
        let look = Look {
            lens: self.space.orbit.lens(),
            size: within_pixel_limit(pixels.round().as_uvec2()),
            overlays: Overlays {
                navmesh: self.shows_navmesh(),
                ..self.session().viewing.overlays
            },
            selected: self.selected().map(|own| own.0),
            background: DARK.raised.to_normalized_gamma_f32(),
        };
        if let Some(still) = self.still.as_mut().filter(|_| viewport.is_positive()) {
            self.space.picture.keep_current(ui, host.waker, still, look);
        }
        let painter = ui.painter_at(viewport);
        painter.rect_filled(viewport, 0, DARK.raised);
        if let Some(texture) = &self.space.picture.texture {
            painter.image(
                texture.id(),
                viewport,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if let Some(failure) = &self.space.picture.failure {
            painter.rect_filled(viewport, 0, theme::Theme::of(ui).canvas);
            controls::empty_state(
                &mut ui.new_child(egui::UiBuilder::new().max_rect(viewport)),
                icons::ICON_ERROR.codepoint,
                failure,
            );
        }
        self.markers().for_each(|(index, at)| {
            canvas::paint_marker(&painter, at, &self.file().scene().entities[index])
        });
        self.paint_selection(ui, &painter);
        self.paint_grips(ui, &painter, response.hover_pos());
        self.paint_compass(&painter, viewport.right_top() + vec2(-44.0, 44.0));
    }

    fn follow_pointer_in_space(&mut self, ui: &Ui, response: &Response) {
        let viewport = response.rect;
        let (events, held, is_down) = ui.input(|input| {
            (
                input.events.clone(),
                input.modifiers,
                input.pointer.any_down(),
            )
        });
        for event in events {
            match (event, &mut self.gesture) {
                (
                    Event::PointerButton {
                        pos,
                        button,
                        pressed: true,
                        modifiers,
                    },
                    Gesture::Idle,
                ) if canvas::has_pointer(ui, response)
                    && viewport.contains(pos)
                    && button != PointerButton::Middle =>
                {
                    let grab = (button == PointerButton::Primary && !modifiers.alt)
                        .then(|| self.grab(pos))
                        .flatten();
                    let orbiting = Gesture::Orbit {
                        from: pos,
                        before: self.space.orbit,
                        has_moved: false,
                    };
                    self.gesture = grab.map_or(orbiting, |grab| Gesture::Grab {
                        grab: grab.into(),
                        has_moved: false,
                    });
                }
                (
                    Event::PointerMoved(pos),
                    Gesture::Orbit {
                        from,
                        before,
                        has_moved,
                    },
                ) => {
                    *has_moved |= from.distance(pos) > SLACK;
                    self.space.orbit = *before;
                    has_moved.then(|| self.space.orbit.turn(pos - *from));
                }
                (Event::PointerMoved(pos), Gesture::Grab { grab, has_moved }) => {
                    *has_moved |= grab.from.distance(pos) > SLACK;
                    let dragged = grab
                        .drag(self.tool, &self.space.orbit, viewport, pos, held.shift)
                        .filter(|_| *has_moved);
                    if let Some((label, change)) =
                        dragged.filter(|(_, change)| self.is_news(change))
                    {
                        self.perform(tr!(label), Action::Preview(vec![change]));
                    }
                }
                (
                    Event::PointerButton {
                        pos,
                        pressed: false,
                        ..
                    },
                    gesture,
                ) => {
                    if matches!(
                        gesture,
                        Gesture::Orbit {
                            has_moved: false,
                            ..
                        }
                    ) {
                        self.select(self.solid_at(pos).map(|own| own.0));
                    }
                    self.release();
                }
                _ => {}
            }
        }
        (!is_down).then(|| self.release());
        self.hovered = None;
    }

    fn paint_selection(&self, ui: &Ui, painter: &Painter) -> Option<()> {
        let corners = self
            .still
            .as_ref()?
            .corners3d(self.selected()?.0)?
            .map(|own| self.position_of_3d(own));
        for ends in Aabb::EDGES_VERTEX_IDS
            .iter()
            .filter_map(|&(from, to)| Some([corners[from]?, corners[to]?]))
        {
            painter.line_segment(ends, (1.5, theme::accent(ui)));
        }
        Some(())
    }

    fn paint_grips(&self, ui: &Ui, painter: &Painter, pointer: Option<Pos2>) {
        let active = match &self.gesture {
            Gesture::Grab { grab, .. } => Some(grab.axis),
            Gesture::Idle => pointer.and_then(|at| self.grip_at(at)),
            _ => None,
        };
        active.inspect(|_| ui.set_cursor_icon(CursorIcon::Grab));
        let edge = egui::Stroke::new(1.0, DARK.canvas);
        for grip in self.grips() {
            let (letter, colour) = grip.axis.map_or(("", DARK.text_strong), |axis| AXES[axis]);
            let (width, tip) = (
                if active == Some(grip.axis) { 4.0 } else { 2.0 },
                grip.points[grip.points.len() - 1],
            );
            let way = (tip - grip.points[0]).normalized();
            painter.line(
                grip.points.clone(),
                (width + 2.0, DARK.canvas.gamma_multiply(0.5)),
            );
            painter.line(grip.points.clone(), (width, colour));
            painter.add(match self.tool {
                Tool::Turn => Shape::Noop,
                Tool::Scale => egui::epaint::RectShape::new(
                    Rect::from_center_size(tip, egui::Vec2::splat(8.0 + width)),
                    1,
                    colour,
                    edge,
                    egui::StrokeKind::Outside,
                )
                .into(),
                _ if grip.axis.is_none() => egui::epaint::CircleShape {
                    center: tip,
                    radius: 3.0 + width,
                    fill: colour,
                    stroke: edge,
                }
                .into(),
                _ => Shape::convex_polygon(
                    vec![
                        tip + way * 9.0,
                        tip - way * 5.0 + way.rot90() * 6.0,
                        tip - way * 5.0 - way.rot90() * 6.0,
                    ],
                    colour,
                    edge,
                ),
            });
            if !letter.is_empty() {
                paint_letter(
                    painter,
                    if self.tool == Tool::Turn {
                        grip.points[super::gizmo::Grip::LETTER_POINT]
                    } else {
                        tip + way * 19.0
                    },
                    letter,
                    colour,
                );
            }
        }
    }

    fn paint_compass(&self, painter: &Painter, centre: Pos2) {
        let lens = self.space.orbit.lens();
        let (right, up) = (lens.right(), lens.upward());
        let mut order = [0, 1, 2];
        order.sort_by(|a, b| lens.forward()[*b].total_cmp(&lens.forward()[*a]));
        painter.circle_filled(centre, 34.0, DARK.canvas.gamma_multiply(0.45));
        for axis in order {
            let (tip, (letter, colour)) =
                (centre + vec2(right[axis], -up[axis]) * 24.0, AXES[axis]);
            painter.line_segment([centre, tip], (2.0, colour));
            paint_letter(painter, tip, letter, colour);
        }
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
