//! The canvas in 3D: an orbit about the scene at rest, with markers and handles over its picture.

use std::sync::Arc;

use egui::{
    Color32, Context, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Ui, pos2,
    vec2,
};
use glam::Vec3;
use rapier3d::parry::query::Ray;

use super::gizmo::{self, Grab};
use super::marker::{MOST_MARKERS, paint_marker};
use super::orbit::Orbit;
use super::picture::Picture;
use super::{REACH, SLACK, adds_to_selection, has_pointer, paint_box};
use crate::document::job::Waker;
use crate::script::editing::SceneState;
use crate::script::editing::scene::assets::{Asset, AssetKind, Target};
use crate::script::editing::scene::{EditedScene, Tool};
use crate::stage::render::within_pixel_limit;
use crate::stage::spatial::Aabb;
use crate::stage::world::{Look, Overlays};
use crate::tr;
use crate::widgets::canvas::Navigation;
use crate::widgets::theme::{self, DARK, Theme};
use crate::widgets::{controls, icons};

/// From how high above a surface the top of a block is sought, in metres.
const DROP_HEIGHT: f32 = 2.5;

#[derive(Default)]
enum Gesture {
    #[default]
    Idle,
    /// A press that never moves selects.
    Orbit {
        from: Pos2,
        before: Orbit,
        has_moved: bool,
    },
    Grab {
        grab: Arc<Grab>,
        has_moved: bool,
    },
    /// Adds the entities whose origins it holds to the selection.
    Box {
        from: Pos2,
        to: Pos2,
    },
}

/// An entity under the pointer, and the point of it that is there.
struct Hit {
    index: usize,
    point: Vec3,
}

#[derive(Default)]
pub(super) struct SpaceView {
    orbit: Orbit,
    is_framed: bool,
    gesture: Gesture,
    picture: Picture,
    /// The version of the world that the picture is of.
    world_version: u64,
}

impl SpaceView {
    pub(crate) fn orbit(&self) -> Orbit {
        self.orbit
    }

    pub(crate) fn is_drawing(&self) -> bool {
        self.picture.is_working()
    }

    pub fn update(&mut self, state: &SceneState, context: &Context) {
        self.picture.collect(context);
        if self.world_version != state.world_version() {
            self.world_version = state.world_version();
            self.picture.invalidate();
        }
    }

    /// Fits the selected entities into the view, or else all of them.
    pub fn frame(&mut self, state: &SceneState, viewport: Rect) {
        let Some(world) = state.world() else { return };
        let corners_of = |indices: Vec<usize>| -> Vec<Vec3> {
            let boxes = indices
                .into_iter()
                .filter_map(|index| world.corners3d(index));
            boxes.flatten().collect()
        };
        let corners = Some(corners_of(state.selected_indices()))
            .filter(|corners| !corners.is_empty())
            .unwrap_or_else(|| corners_of((0..state.scene().entities.len()).collect()));
        if !corners.is_empty() {
            self.orbit.frame(viewport, Aabb::from_points(corners));
        }
        self.is_framed = true;
    }

    /// Has the scene framed when it is next drawn.
    pub(crate) fn frame_again(&mut self) {
        self.is_framed = false;
    }

    pub(crate) fn bring_into_view(&mut self, state: &SceneState, viewport: Rect, index: usize) {
        let Some(placed) = state.world().and_then(|world| world.transform3d(index)) else {
            return;
        };
        let on_screen = self.orbit.to_screen(viewport, placed.position);
        if on_screen.is_none_or(|at| !viewport.contains(at)) {
            self.orbit.target = placed.position;
        }
    }

    /// Where something that is added should stand. If the middle of the view is on the side of a
    /// block, that is on top of the block.
    pub(crate) fn surface_in_middle(&self, state: &SceneState, viewport: Rect) -> Option<Vec3> {
        let world = state.world()?;
        let ray = self.orbit.ray(viewport, viewport.center());
        let (_, distance) = world.pick(ray)?;
        let hit = ray.point_at(distance);
        let from_above = Ray::new(
            ray.point_at(distance + 0.1) + Vec3::Y * DROP_HEIGHT,
            Vec3::NEG_Y,
        );
        let top = world
            .pick(from_above)
            .map(|(_, drop)| from_above.point_at(drop));
        Some(top.filter(|top| top.y > hit.y + 0.05).unwrap_or(hit))
    }

    pub(crate) fn cancel_gesture(&mut self) {
        if let Gesture::Orbit { before, .. } = std::mem::take(&mut self.gesture) {
            self.orbit = before;
        }
    }

    pub fn release(&mut self, state: &mut SceneState) {
        if let Gesture::Grab { .. } = std::mem::take(&mut self.gesture) {
            state.end_gesture();
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, response: &Response, state: &mut SceneState, waker: &Waker) {
        let viewport = response.rect;
        if !self.is_framed {
            self.frame(state, viewport);
        }
        self.orbit.navigate(viewport, Navigation::of(ui, response));
        self.follow_pointer(ui, response, state);

        let pixels = glam::vec2(viewport.width(), viewport.height()) * ui.pixels_per_point();
        let look = Look {
            lens: self.orbit.lens(),
            size: within_pixel_limit(pixels.round().as_uvec2()),
            overlays: Overlays {
                navmesh: state.shows_navmesh(),
                ..state.game.session().viewing.overlays
            },
            selected: state.selected_index(),
            background: DARK.raised.to_normalized_gamma_f32(),
        };
        if viewport.is_positive()
            && let Some(world) = state.world_mut()
        {
            self.picture.keep_current(ui, waker, world, look);
        }
        let painter = ui.painter_at(viewport);
        self.paint_picture(ui, &painter, viewport);
        for (index, at) in self.markers(state, viewport) {
            paint_marker(&painter, at, &state.scene().entities[index]);
        }
        self.paint_selection(ui, &painter, viewport, state);
        let grips = gizmo::grips(state, self.orbit, viewport);
        let active = match &self.gesture {
            Gesture::Grab { grab, .. } => Some(grab.axis),
            Gesture::Idle => response
                .hover_pos()
                .and_then(|at| Some(gizmo::grip_at(&grips, state.tool(), at)?.axis)),
            Gesture::Orbit { .. } | Gesture::Box { .. } => None,
        };
        if let Gesture::Box { from, to } = self.gesture {
            paint_box(ui, &painter, Rect::from_two_pos(from, to));
        }
        if active.is_some() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        for grip in &grips {
            grip.paint(&painter, state.tool(), active == Some(grip.axis));
        }
        gizmo::paint_compass(
            &painter,
            self.orbit,
            viewport.right_top() + vec2(-44.0, 44.0),
        );
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, state: &mut SceneState) {
        let viewport = response.rect;
        let is_coarse = ui.input(|input| input.modifiers.shift);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if matches!(self.gesture, Gesture::Idle)
                    && has_pointer(ui, response)
                    && viewport.contains(pos)
                    && button != PointerButton::Middle =>
                {
                    let may_grab = button == PointerButton::Primary && !modifiers.alt;
                    self.gesture = if may_grab && let Some(grab) = self.grab(state, viewport, pos) {
                        Gesture::Grab {
                            grab: grab.into(),
                            has_moved: false,
                        }
                    } else if may_grab && adds_to_selection(modifiers) {
                        Gesture::Box { from: pos, to: pos }
                    } else {
                        Gesture::Orbit {
                            from: pos,
                            before: self.orbit,
                            has_moved: false,
                        }
                    };
                }
                Event::PointerMoved(pos) => self.drag_to(state, viewport, pos, is_coarse),
                Event::PointerButton {
                    pos,
                    button,
                    pressed: false,
                    modifiers,
                } => {
                    self.select_at(state, viewport, pos, button, adds_to_selection(modifiers));
                    self.release(state);
                }
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.release(state);
        }
    }

    fn drag_to(&mut self, state: &mut SceneState, viewport: Rect, at: Pos2, is_coarse: bool) {
        match &mut self.gesture {
            Gesture::Idle => {}
            Gesture::Box { to, .. } => *to = at,
            Gesture::Orbit {
                from,
                before,
                has_moved,
            } => {
                *has_moved |= from.distance(at) > SLACK;
                self.orbit = *before;
                if *has_moved {
                    self.orbit.turn(at - *from);
                }
            }
            Gesture::Grab { grab, has_moved } => {
                *has_moved |= grab.from.distance(at) > SLACK;
                if !*has_moved {
                    return;
                }
                let (tool, orbit) = (state.tool(), self.orbit);
                let follow = move |grab: &Grab, scene: &mut EditedScene| {
                    if let Some(step) = grab.step_to(tool, orbit, viewport, at, is_coarse) {
                        scene.preview(step);
                    }
                };
                let whole = grab.clone();
                let work = move |scene: &mut EditedScene| follow(&whole, scene);
                if state.move_gesture(tr!("scene-step-move"), grab.member_count(), work) {
                    follow(&grab.of_leader_alone(), state);
                }
            }
        }
    }

    /// Changes the selection if the gesture that ends at `at` was a click or a box.
    fn select_at(
        &self,
        state: &mut SceneState,
        viewport: Rect,
        at: Pos2,
        button: PointerButton,
        adds: bool,
    ) {
        match self.gesture {
            Gesture::Box { from, to } if from.distance(to) > SLACK => {
                let is_caught = |index: &usize| {
                    let placed = state.world().and_then(|world| world.transform3d(*index));
                    let origin =
                        placed.and_then(|placed| self.orbit.to_screen(viewport, placed.position));
                    origin.is_some_and(|origin| Rect::from_two_pos(from, to).contains(origin))
                };
                let caught: Vec<usize> = (0..state.scene().entities.len())
                    .filter(is_caught)
                    .collect();
                return state.select_also(&caught);
            }
            Gesture::Box { .. }
            | Gesture::Orbit {
                has_moved: false, ..
            } => {}
            Gesture::Grab {
                has_moved: false,
                ref grab,
            } if grab.axis.is_none() => {}
            Gesture::Idle | Gesture::Orbit { .. } | Gesture::Grab { .. } => return,
        }
        match self.hit_at(state, viewport, at).map(|hit| hit.index) {
            hit if button == PointerButton::Secondary => state.select_for_menu(hit),
            Some(index) if adds => state.toggle_selected(index),
            None if adds => {}
            hit => state.select(hit),
        }
    }

    /// What a file would be dropped on at this place, with the rectangle to mark. A model becomes an
    /// entity of its own, on the surface that is there, unless `is_forced`.
    pub fn aim(
        &self,
        state: &SceneState,
        viewport: Rect,
        asset: &Asset,
        at: Pos2,
        is_forced: bool,
    ) -> (Target, Rect) {
        let target = match self.hit_at(state, viewport, at) {
            Some(hit) if is_forced || matches!(asset.kind, AssetKind::Script) => {
                Target::Entity(hit.index)
            }
            Some(hit) => Target::Space(hit.point),
            None => {
                let ray = self.orbit.ray(viewport, at);
                let to_ground = -ray.origin.y / ray.dir.y;
                let is_in_sight = (0.0..self.orbit.lens().far).contains(&to_ground);
                Target::Space(if is_in_sight {
                    ray.point_at(to_ground)
                } else {
                    self.orbit.target
                })
            }
        };
        (
            target,
            Rect::from_center_size(at, egui::Vec2::splat(2.0 * REACH)),
        )
    }

    /// Takes hold of a handle, or of a selected entity itself.
    fn grab(&self, state: &SceneState, viewport: Rect, at: Pos2) -> Option<Grab> {
        let grips = gizmo::grips(state, self.orbit, viewport);
        if let Some(grip) = gizmo::grip_at(&grips, state.tool(), at) {
            return Grab::begin(state, grip.axis, at, None);
        }
        let hit = self.hit_at(state, viewport, at)?;
        if state.tool() != Tool::Select || !state.is_selected(hit.index) {
            return None;
        }
        Grab::begin(state, None, at, Some(hit.point))
    }

    /// The indices of the entities that have nothing to see, with their places on the canvas.
    fn markers(&self, state: &SceneState, viewport: Rect) -> impl Iterator<Item = (usize, Pos2)> {
        let marker = move |index| {
            let world = state.world().filter(|world| !world.is_solid(index))?;
            Some((
                index,
                self.orbit
                    .to_screen(viewport, world.transform3d(index)?.position)?,
            ))
        };
        (0..state.scene().entities.len())
            .filter_map(marker)
            .take(MOST_MARKERS)
    }

    fn hit_at(&self, state: &SceneState, viewport: Rect, at: Pos2) -> Option<Hit> {
        let world = state.world()?;
        if let Some((index, _)) = self
            .markers(state, viewport)
            .find(|(_, marker)| marker.distance(at) <= REACH)
        {
            return Some(Hit {
                index,
                point: world.transform3d(index)?.position,
            });
        }
        let ray = self.orbit.ray(viewport, at);
        let (index, distance) = world.pick(ray)?;
        // The world may still hold an entity that has just been deleted.
        (index < state.scene().entities.len()).then(|| Hit {
            index,
            point: ray.point_at(distance),
        })
    }

    fn paint_picture(&self, ui: &mut Ui, painter: &Painter, viewport: Rect) {
        painter.rect_filled(viewport, 0, DARK.raised);
        match self.picture.latest() {
            Some(Ok(texture)) => {
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), viewport, whole, Color32::WHITE);
            }
            Some(Err(cause)) => {
                painter.rect_filled(viewport, 0, Theme::of(ui).canvas);
                let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(viewport));
                controls::empty_state(&mut ui, icons::ICON_ERROR.codepoint, cause);
            }
            None => {}
        }
    }

    fn paint_selection(&self, ui: &Ui, painter: &Painter, viewport: Rect, state: &SceneState) {
        let Some(world) = state.world() else { return };
        let boxes =
            (state.selected_indices().into_iter()).filter_map(|index| world.corners3d(index));
        for corners in boxes.take(MOST_MARKERS) {
            let corners = corners.map(|corner| self.orbit.to_screen(viewport, corner));
            for (from, to) in Aabb::EDGES_VERTEX_IDS {
                if let (Some(from), Some(to)) = (corners[from], corners[to]) {
                    painter.line_segment([from, to], (1.5, theme::accent(ui)));
                }
            }
        }
    }
}
