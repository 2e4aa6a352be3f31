//! The canvas in 2D. A `Vec2` here is in the world's pixels, and a `Pos2` is on the screen.

use egui::{
    CursorIcon, Event, Modifiers, Painter, PointerButton, Pos2, Rect, Response, StrokeKind, Ui,
};
use glam::Vec2;

use super::marker::{MOST_MARKERS, paint_marker};
use super::{REACH, SLACK, has_pointer};
use crate::script::editing::SceneState;
use crate::script::editing::scene::dragging::{Drag, Handle};
use crate::script::editing::scene::tiles::{self, TileStroke};
use crate::script::editing::scene::{Selected, Tool};
use crate::stage::draw::View;
use crate::stage::render::{self, Textures};
use crate::stage::world::collision::Bounds;
use crate::stage::world::{Overlays, heading};
use crate::widgets::canvas::Camera;
use crate::widgets::theme::{self, DARK, Theme};

/// The grid is left out for tiles smaller than this, in points.
const SMALLEST_GRID: f32 = 8.0;
/// From an entity to the handles that turn and scale it, in points.
const HANDLE_DISTANCE: f32 = 56.0;

enum Gesture {
    Idle,
    Drag { drag: Drag, has_moved: bool },
    Tiles(TileStroke),
}

/// A handle of the selected entity, and where in the world it is.
#[derive(Clone, Copy)]
struct PlacedHandle {
    handle: Handle,
    point: Vec2,
}

pub(super) struct FlatView {
    camera: Camera,
    is_framed: bool,
    hovered: Option<Vec2>,
    gesture: Gesture,
    textures: Textures,
}

impl Default for FlatView {
    fn default() -> Self {
        Self {
            camera: Camera::new(2.0, 0.02..=64.0),
            is_framed: false,
            hovered: None,
            gesture: Gesture::Idle,
            textures: Textures::default(),
        }
    }
}

/// The camera speaks of the world in egui's types.
fn to_egui(point: Vec2) -> Pos2 {
    point.to_array().into()
}

fn from_egui(point: Pos2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

fn rect_of(bounds: Bounds) -> Rect {
    Rect::from_min_max(to_egui(bounds.min), to_egui(bounds.max))
}

fn game_screen(state: &SceneState) -> Bounds {
    Bounds::between(Vec2::ZERO, state.scene().screen_size().as_vec2())
}

impl FlatView {
    pub fn position_of(&self, viewport: Rect, point: Vec2) -> Pos2 {
        self.camera.to_screen(viewport, to_egui(point))
    }

    fn on_screen(&self, viewport: Rect, bounds: Bounds) -> Rect {
        self.camera.rect_to_screen(viewport, rect_of(bounds))
    }

    pub(crate) fn hovered(&self) -> Option<Vec2> {
        self.hovered
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    pub fn centre(&self) -> Vec2 {
        from_egui(self.camera.centre)
    }

    /// Fits all entities into the view, or the game's screen if none can be seen.
    pub fn frame(&mut self, state: &SceneState, viewport: Rect) {
        let Some(world) = state.world() else { return };
        let indices = 0..state.scene().entities.len();
        let seen = indices
            .filter_map(|index| world.bounds(index))
            .reduce(Bounds::union);
        self.camera
            .frame(viewport, rect_of(seen.unwrap_or(game_screen(state))), 4.0);
        self.is_framed = true;
    }

    pub(crate) fn bring_into_view(&mut self, state: &SceneState, viewport: Rect, index: usize) {
        if let Some(rect) = extent_of(state, index, 1.0).map(rect_of)
            && !self.camera.visible(viewport).intersects(rect)
        {
            self.camera.centre = rect.center();
        }
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    /// Call while the 3D view shows in its place.
    pub fn leave(&mut self, state: &mut SceneState) {
        self.release(state);
        self.hovered = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, response: &Response, state: &mut SceneState) {
        let viewport = response.rect;
        if !self.is_framed {
            self.frame(state, viewport);
        }
        self.camera.navigate(ui, response);
        self.follow_pointer(ui, response, state);

        let painter = ui.painter_at(viewport);
        painter.rect_filled(
            viewport,
            0,
            render::colour(state.scene().clear_color).to_opaque(),
        );
        let overlays = Overlays {
            camera: true,
            ..state.game.session().viewing.overlays
        };
        let view = View {
            centre: self.centre(),
            zoom: self.camera.zoom,
        };
        if let Some(world) = state.world_mut() {
            let drawing = world.draw(
                view,
                Vec2::new(viewport.width(), viewport.height()),
                overlays,
            );
            render::paint_world(&painter, viewport, drawing, &mut self.textures);
            render::paint_guides(&painter, viewport, drawing);
        }
        self.paint_markers(ui, &painter, viewport, state);
        if matches!(state.tool(), Tool::Paint | Tool::Erase) {
            self.paint_grid(ui, &painter, viewport, state);
        } else {
            self.paint_outlines(ui, &painter, viewport, state);
            self.paint_handles(ui, &painter, viewport, state);
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, state: &mut SceneState) {
        let viewport = response.rect;
        let camera = self.camera;
        let in_world = |at: Pos2| from_egui(camera.to_world(viewport, viewport.clamp(at)));
        let is_ours = has_pointer(ui, response);
        let is_coarse = ui.input(|input| input.modifiers.shift);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if is_ours && viewport.contains(pos) => {
                    if button == PointerButton::Primary {
                        self.press(state, in_world(pos), modifiers);
                    } else if button == PointerButton::Secondary && state.tool() == Tool::Select {
                        state.select(self.entity_at(state, in_world(pos)));
                    }
                }
                Event::PointerMoved(pos) => self.drag_to(state, in_world(pos), is_coarse),
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(state),
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.release(state);
        }
        self.hovered = response.hover_pos().map(in_world);
    }

    fn press(&mut self, state: &mut SceneState, point: Vec2, modifiers: Modifiers) {
        if state.tool() != Tool::Select {
            let Some(cell) = tiles::cell_at(state, point) else {
                return;
            };
            if modifiers.alt {
                tiles::pick_tile(state, cell);
            } else if let Some(stroke) = TileStroke::begin(state, cell, modifiers.shift) {
                self.gesture = Gesture::Tiles(stroke);
            }
            return;
        }
        let handle = self.handle_at(state, point);
        if handle.is_none() {
            state.select(self.entity_at(state, point));
            // A map lies under everything, so only its handle moves it, lest that happen by
            // accident.
            if state.has_tilemap_selected() {
                return;
            }
        }
        if let Some(drag) = Drag::begin(state, handle.unwrap_or(Handle::Move), point) {
            self.gesture = Gesture::Drag {
                drag,
                has_moved: false,
            };
        }
    }

    fn drag_to(&mut self, state: &mut SceneState, point: Vec2, is_coarse: bool) {
        match &mut self.gesture {
            Gesture::Idle => {}
            Gesture::Tiles(stroke) => {
                if let Some(cell) = tiles::cell_at(state, point) {
                    stroke.extend_to(state, cell);
                }
            }
            Gesture::Drag { drag, has_moved } => {
                *has_moved |= drag.distance_to(point) * self.camera.zoom > SLACK;
                if *has_moved {
                    state.preview(drag.step_to(point, is_coarse));
                }
            }
        }
    }

    fn release(&mut self, state: &mut SceneState) {
        if !matches!(self.gesture, Gesture::Idle) {
            self.gesture = Gesture::Idle;
            state.document.commit();
        }
    }

    /// The handles of the selected entity. The one that moves it comes first.
    fn handles(&self, state: &SceneState) -> Vec<PlacedHandle> {
        let mut handles = Vec::new();
        if state.tool() == Tool::Select
            && let Some(Selected { index, entity }) = state.selected()
            && let Some(placed) = state.world().and_then(|world| world.transform(index))
        {
            let mut add = |handle, point| handles.push(PlacedHandle { handle, point });
            let arm = |degrees: f32| {
                heading(placed.rotation + degrees) * HANDLE_DISTANCE / self.camera.zoom
            };
            add(Handle::Move, placed.position);
            if entity.tilemap.is_none() {
                add(Handle::Turn, placed.position + arm(0.0));
                add(Handle::Scale, placed.position + arm(-90.0));
            }
            let points = entity.path_mover.iter().flat_map(|path| &path.points);
            for (number, &point) in points.enumerate() {
                add(Handle::Point(number), point);
            }
        }
        handles
    }

    fn handle_at(&self, state: &SceneState, point: Vec2) -> Option<Handle> {
        let is_near =
            |placed: &PlacedHandle| placed.point.distance(point) * self.camera.zoom <= REACH;
        Some(self.handles(state).into_iter().find(is_near)?.handle)
    }

    /// The smallest entity at this point, since a large one can be hit elsewhere.
    fn entity_at(&self, state: &SceneState, point: Vec2) -> Option<usize> {
        let area_if_hit = |index| {
            let bounds = extent_of(state, index, REACH / self.camera.zoom)?;
            bounds
                .contains(point)
                .then(|| (index, bounds.size().element_product()))
        };
        let hits = (0..state.scene().entities.len())
            .rev()
            .filter_map(area_if_hit);
        let (index, _) = hits.min_by(|(_, first), (_, second)| first.total_cmp(second))?;
        Some(index)
    }

    /// The point under the pointer, unless a gesture is under way.
    fn idly_hovered(&self) -> Option<Vec2> {
        self.hovered
            .filter(|_| matches!(self.gesture, Gesture::Idle))
    }

    /// Marks the entities that have nothing to see, and the game's screen if no camera does.
    fn paint_markers(&self, ui: &Ui, painter: &Painter, viewport: Rect, state: &SceneState) {
        let Some(world) = state.world() else { return };
        let entities = &state.scene().entities;
        let in_view = (0..entities.len())
            .filter(|&index| entities[index].sprite.is_none() && entities[index].tilemap.is_none())
            .filter_map(|index| {
                Some((
                    index,
                    self.position_of(viewport, world.transform(index)?.position),
                ))
            })
            .filter(|(_, at)| painter.clip_rect().contains(*at));
        for (index, at) in in_view.take(MOST_MARKERS) {
            if let Some(bounds) = world.bounds(index) {
                let rect = self.on_screen(viewport, bounds);
                let fill = DARK.raised.gamma_multiply(0.2);
                painter.rect(rect, 0, fill, (1.0, DARK.text_weak), StrokeKind::Inside);
            }
            paint_marker(painter, at, &entities[index]);
        }
        if entities.iter().all(|entity| entity.camera.is_none()) {
            let screen = self.on_screen(viewport, game_screen(state));
            painter.rect_stroke(
                screen,
                0,
                (1.0, Theme::of(ui).text_weak),
                StrokeKind::Outside,
            );
        }
    }

    fn paint_outlines(&self, ui: &Ui, painter: &Painter, viewport: Rect, state: &SceneState) {
        let pointed = self
            .idly_hovered()
            .and_then(|point| self.entity_at(state, point));
        for (index, width) in [(pointed, 1.0), (state.selected_index(), 2.0)] {
            if let Some(bounds) = index.and_then(|index| state.world()?.bounds(index)) {
                let rect = self.on_screen(viewport, bounds);
                let shadow = DARK.canvas.gamma_multiply(0.5);
                painter.rect_stroke(rect, 0, (width + 2.0, shadow), StrokeKind::Middle);
                painter.rect_stroke(rect, 0, (width, theme::accent(ui)), StrokeKind::Middle);
            }
        }
    }

    fn paint_handles(&self, ui: &Ui, painter: &Painter, viewport: Rect, state: &SceneState) {
        let accent = theme::accent(ui);
        let edge = egui::Stroke::new(1.5, DARK.canvas);
        let handles = self.handles(state);
        for (index, &PlacedHandle { handle, point }) in handles.iter().enumerate().rev() {
            // The points of a path are joined to one another, and all else to the entity.
            let joined = if matches!(handle, Handle::Point(1..)) {
                index - 1
            } else {
                0
            };
            let at = self.position_of(viewport, point);
            painter.line_segment(
                [self.position_of(viewport, handles[joined].point), at],
                (1.5, accent),
            );
            match handle {
                Handle::Scale => {
                    let square = Rect::from_center_size(at, egui::Vec2::splat(11.0));
                    painter.rect(square, 1, accent, edge, StrokeKind::Middle)
                }
                Handle::Turn => painter.circle(at, 6.0, accent, edge),
                Handle::Move | Handle::Point(_) => painter.circle(at, 4.0, DARK.text_strong, edge),
            };
        }
        if self
            .idly_hovered()
            .is_some_and(|point| self.handle_at(state, point).is_some())
        {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
    }

    fn paint_grid(&self, ui: &Ui, painter: &Painter, viewport: Rect, state: &SceneState) {
        let Some(Selected { index, entity }) = state.selected() else {
            return;
        };
        let transform = state.world().and_then(|world| world.transform(index));
        let (Some(map), Some(transform)) = (&entity.tilemap, transform) else {
            return;
        };
        let origin = transform.position;
        let rect_of_cell = |cell| self.on_screen(viewport, map.bounds_of(origin, cell));
        if map.size().min_element() * self.camera.zoom >= SMALLEST_GRID {
            let visible = self.camera.visible(viewport);
            let first = map.cell_at(origin, from_egui(visible.min));
            let last = map.cell_at(origin, from_egui(visible.max));
            let stroke = (1.0, DARK.canvas.gamma_multiply(0.2));
            for x in first.x..=last.x {
                painter.vline(
                    rect_of_cell(first.with_x(x)).left(),
                    viewport.y_range(),
                    stroke,
                );
            }
            for y in first.y..=last.y {
                painter.hline(
                    viewport.x_range(),
                    rect_of_cell(first.with_y(y)).top(),
                    stroke,
                );
            }
        }
        if let Some(point) = self.hovered {
            let accent = theme::accent(ui);
            let cell = rect_of_cell(map.cell_at(origin, point));
            painter.rect(
                cell,
                0,
                accent.gamma_multiply(0.25),
                (2.0, accent),
                StrokeKind::Outside,
            );
        }
    }
}

/// The box around what can be seen of an entity or, if nothing can, one of this size around it.
fn extent_of(state: &SceneState, index: usize, size: f32) -> Option<Bounds> {
    let world = state.world()?;
    world.bounds(index).or_else(|| {
        Some(Bounds::around(
            world.transform(index)?.position,
            Vec2::splat(size),
        ))
    })
}
