//! The canvas in 2D: its view and its gestures. A `Vec2` here is in the world's pixels, and a `Pos2`
//! is on the screen.

use egui::{
    Context, CursorIcon, Event, Modifiers, Painter, PointerButton, Pos2, Rect, Response,
    StrokeKind, Ui,
};
use glam::Vec2;

use super::flat_entities::{self, entities_in, entity_at, extent_of, handle_at, paint_outlines};
use super::flat_lens::FlatLens;
use super::{REACH, SLACK, adds_to_selection, flat_tiles, has_pointer, paint_box};
use crate::document::job::Waker;
use crate::script::editing::SceneState;
use crate::script::editing::scene::Tool;
use crate::script::editing::scene::assets::{Asset, AssetKind, Target};
use crate::script::editing::scene::dragging::{Drag, Handle};
use crate::script::editing::scene::tiles::{Figure, TileStroke};
use crate::script::ui::points::{from_egui, rect_of};
use crate::script::ui::world::{Easel, WorldPainter};
use crate::stage::render;
use crate::stage::world::Overlays;
use crate::stage::world::collision::Bounds;
use crate::widgets::canvas::Camera;
use crate::widgets::theme::Theme;

/// What a press does to the selection if the pointer is released where it was.
#[derive(Clone, Copy)]
enum Click {
    Nothing,
    Select(Option<usize>),
    Toggle(usize),
}

enum Gesture {
    Idle,
    Drag {
        drag: Drag,
        click: Click,
        /// Once the pointer has moved: where to, and whether Shift was held.
        moved: Option<(Vec2, bool)>,
    },
    /// Selects on release, so Escape leaves the selection as it was.
    Box {
        from: Vec2,
        /// Once the pointer has moved.
        to: Option<Vec2>,
        adds: bool,
        click: Click,
    },
    Tiles(Box<TileStroke>),
}

pub(super) struct FlatView {
    camera: Camera,
    is_framed: bool,
    hovered: Option<Vec2>,
    gesture: Gesture,
    /// The number of the tile that the context menu was opened on.
    menu_tile: Option<i32>,
    world_painter: WorldPainter,
}

impl Default for FlatView {
    fn default() -> Self {
        Self {
            camera: Camera::new(2.0, 0.02..=64.0),
            is_framed: false,
            hovered: None,
            gesture: Gesture::Idle,
            menu_tile: None,
            world_painter: WorldPainter::default(),
        }
    }
}

fn game_screen(state: &SceneState) -> Bounds {
    Bounds::between(Vec2::ZERO, state.scene().screen_size().as_vec2())
}

impl FlatView {
    pub fn lens(&self, viewport: Rect) -> FlatLens {
        FlatLens {
            camera: self.camera,
            viewport,
        }
    }

    pub(crate) fn hovered(&self) -> Option<Vec2> {
        self.hovered
    }

    pub(crate) fn menu_tile(&self) -> Option<i32> {
        self.menu_tile
    }

    pub fn zoom(&self) -> f32 {
        self.camera.zoom
    }

    pub fn centre(&self) -> Vec2 {
        from_egui(self.camera.centre)
    }

    /// Fits all entities and tiles into the view, or the game's screen if none can be seen.
    pub fn frame(&mut self, state: &SceneState, viewport: Rect) {
        if state.world().is_some() {
            let seen = state.extents().whole.unwrap_or(game_screen(state));
            self.camera.frame(viewport, rect_of(seen), 4.0);
            self.is_framed = true;
        }
    }

    pub(crate) fn bring_into_view(&mut self, state: &SceneState, viewport: Rect, index: usize) {
        // The world does not have an entity that has just been added.
        let position = || {
            state.scene().entities[index].transform?;
            Some(Bounds::around(
                state.file().placed(Some(index)).position,
                Vec2::ONE,
            ))
        };
        if let Some(rect) =
            (extent_of(self.lens(viewport), state, index).or_else(position)).map(rect_of)
            && !self.camera.visible(viewport).intersects(rect)
        {
            self.camera.centre = rect.center();
        }
    }

    pub(crate) fn cancel_gesture(&mut self) {
        self.gesture = Gesture::Idle;
    }

    /// Call while the 3D view shows in its place.
    pub fn leave(&mut self, state: &mut SceneState, viewport: Rect) {
        self.release(state, self.lens(viewport));
        self.hovered = None;
        self.menu_tile = None;
    }

    /// What a file would be dropped on at this place, with the rectangle to mark. A picture becomes
    /// an entity of its own, also over another picture, unless `is_forced`.
    pub fn aim(
        &self,
        state: &SceneState,
        viewport: Rect,
        asset: &Asset,
        at: Pos2,
        is_forced: bool,
    ) -> (Target, Rect) {
        let lens = self.lens(viewport);
        let point = lens.point_at(at);
        let takes_it = |index: &usize| {
            let entity = &state.scene().entities[*index];
            is_forced
                || entity.tilemap.is_none()
                    && match asset.kind {
                        AssetKind::Picture => entity.sprite.is_none() && entity.camera.is_none(),
                        AssetKind::Script | AssetKind::Sheet { .. } => true,
                        AssetKind::Model | AssetKind::Level | AssetKind::Language => false,
                    }
        };
        let entity = entity_at(lens, state, point).filter(takes_it);
        match entity.and_then(|index| Some((index, extent_of(lens, state, index)?))) {
            Some((index, bounds)) => (Target::Entity(index), lens.on_screen(bounds).expand(3.0)),
            None if matches!(asset.kind, AssetKind::Level | AssetKind::Language) => {
                (Target::Settings, viewport)
            }
            None => (
                Target::World(point),
                Rect::from_center_size(at, egui::Vec2::splat(2.0 * REACH)),
            ),
        }
    }

    pub fn is_drawing(&self) -> bool {
        self.world_painter.is_drawing()
    }

    pub fn update(&mut self, context: &Context) {
        self.world_painter.update(context);
    }

    pub fn ui(&mut self, ui: &mut Ui, response: &Response, state: &mut SceneState, waker: &Waker) {
        let viewport = response.rect;
        if !self.is_framed {
            self.frame(state, viewport);
        }
        self.camera.navigate(ui, response);
        self.follow_pointer(ui, response, state);

        let (lens, painter) = (self.lens(viewport), ui.painter_at(viewport));
        self.paint_world(ui, &painter, state, viewport, waker);
        flat_entities::paint_markers(&painter, lens, state);
        if state.tool().is_for_tiles() {
            self.paint_tile_tool(ui, &painter, lens, state);
        } else {
            self.paint_selection(ui, &painter, lens, state);
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, state: &mut SceneState) {
        let lens = self.lens(response.rect);
        let is_ours = has_pointer(ui, response);
        let is_coarse = ui.input(|input| input.modifiers.shift);
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if is_ours
                    && lens.viewport.contains(pos)
                    && matches!(self.gesture, Gesture::Idle) =>
                {
                    let point = lens.point_at(pos);
                    if button == PointerButton::Secondary {
                        if state.tool() == Tool::Select {
                            let pointed = entity_at(lens, state, point);
                            state.select_for_menu(pointed);
                        }
                        self.menu_tile = state.tile_number_at(point);
                    } else if button == PointerButton::Primary {
                        self.gesture = if state.tool().is_for_tiles() {
                            begin_stroke(state, lens, point, modifiers).unwrap_or(Gesture::Idle)
                        } else {
                            begin_selecting(state, lens, point, modifiers)
                        };
                    }
                }
                Event::PointerMoved(pos) => {
                    self.drag_to(state, lens, lens.point_at(pos), is_coarse);
                }
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pressed: false,
                    ..
                } => self.release(state, lens),
                _ => {}
            }
        }
        if !ui.input(|input| input.pointer.primary_down()) {
            self.release(state, lens);
        }
        self.hovered = response.hover_pos().map(|at| lens.point_at(at));
    }

    fn drag_to(&mut self, state: &mut SceneState, lens: FlatLens, point: Vec2, is_coarse: bool) {
        let slack = lens.pixels_in(SLACK);
        match &mut self.gesture {
            Gesture::Idle => {}
            Gesture::Tiles(stroke) => {
                if let Some(cell) = state.selected_map().map(|map| map.cell_at(point)) {
                    stroke.extend_to(state, cell);
                }
            }
            Gesture::Box { from, to, .. } => {
                if to.is_some() || from.distance(point) > slack {
                    *to = Some(point);
                }
            }
            Gesture::Drag { drag, moved, .. } => {
                if moved.is_some() || drag.distance_to(point) > slack {
                    *moved = Some((point, is_coarse));
                    if !drag.is_only_outlined() {
                        state.preview(drag.step_to(point, is_coarse));
                    }
                }
            }
        }
    }

    fn release(&mut self, state: &mut SceneState, lens: FlatLens) {
        match std::mem::replace(&mut self.gesture, Gesture::Idle) {
            Gesture::Idle => {}
            Gesture::Tiles(stroke) => stroke.finish(state),
            Gesture::Drag {
                drag,
                moved: Some((point, is_coarse)),
                ..
            } => drag.finish(state, point, is_coarse),
            Gesture::Box {
                from,
                to: Some(to),
                adds,
                ..
            } => {
                let caught = entities_in(lens, state, Bounds::between(from, to));
                if adds {
                    state.select_also(&caught);
                } else {
                    state.select_each(&caught);
                }
            }
            Gesture::Drag { click, .. } | Gesture::Box { click, .. } => match click {
                Click::Nothing => {}
                Click::Select(index) => state.select(index),
                Click::Toggle(index) => state.toggle_selected(index),
            },
        }
    }

    fn paint_world(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        state: &mut SceneState,
        viewport: Rect,
        waker: &Waker,
    ) {
        let background = render::colour(state.scene().clear_color).to_opaque();
        painter.rect_filled(viewport, 0, background);
        let overlays = Overlays {
            camera: true,
            ..state.game.session().viewing.overlays
        };
        let easel = Easel {
            painter,
            viewport,
            camera: self.camera,
            waker,
        };
        let is_outlined = flat_tiles::outlined_maps(self.lens(viewport), state);
        if let Some(world) = state.world_mut() {
            (self.world_painter).paint(easel, world, overlays, is_outlined);
        }
        if (state.scene().entities.iter()).all(|entity| entity.camera.is_none()) {
            let screen = self.lens(viewport).on_screen(game_screen(state));
            let stroke = (1.0, Theme::of(ui).text_weak);
            painter.rect_stroke(screen, 0, stroke, StrokeKind::Outside);
        }
    }

    fn paint_tile_tool(&mut self, ui: &Ui, painter: &Painter, lens: FlatLens, state: &SceneState) {
        let Some(selected) = state.selected_map() else {
            return;
        };
        flat_tiles::paint_grid(painter, lens, selected);
        match (&self.gesture, self.hovered) {
            (Gesture::Tiles(stroke), _) => {
                if let Some(area) = stroke.span() {
                    flat_tiles::paint_cursor(ui, painter, lens, selected, area);
                }
            }
            (_, Some(point)) => {
                flat_tiles::paint_stamp(ui, painter, lens, state, point, &mut self.world_painter);
            }
            (_, None) => {}
        }
    }

    fn paint_selection(&self, ui: &Ui, painter: &Painter, lens: FlatLens, state: &SceneState) {
        let mut shift = Vec2::ZERO;
        match &self.gesture {
            Gesture::Idle => {
                if let Some(point) = self.hovered {
                    let pointed = entity_at(lens, state, point);
                    paint_outlines(ui, lens, state, pointed.as_slice(), 1.0, shift);
                    if handle_at(lens, state, point).is_some() {
                        ui.set_cursor_icon(CursorIcon::Grab);
                    }
                }
            }
            Gesture::Box {
                from, to: Some(to), ..
            } => {
                let area = Bounds::between(*from, *to);
                paint_outlines(ui, lens, state, &entities_in(lens, state, area), 1.0, shift);
                paint_box(ui, painter, lens.on_screen(area));
            }
            Gesture::Drag {
                drag,
                moved: Some((point, is_coarse)),
                ..
            } if drag.is_only_outlined() => shift = drag.shift_to(*point, *is_coarse),
            Gesture::Drag { .. } | Gesture::Box { .. } | Gesture::Tiles(_) => {}
        }
        paint_outlines(ui, lens, state, &state.selected_indices(), 2.0, shift);
        flat_entities::paint_handles(ui, painter, lens, state);
    }
}

fn begin_stroke(
    state: &mut SceneState,
    lens: FlatLens,
    point: Vec2,
    held: Modifiers,
) -> Option<Gesture> {
    let selected = state.selected_map()?;
    let is_hollow = held.shift;
    let figure = match state.tool() {
        _ if held.alt => Figure::Pick,
        Tool::Pick => Figure::Pick,
        Tool::Line => Figure::Line,
        Tool::Rectangle => Figure::Rectangle { is_hollow },
        Tool::Ellipse => Figure::Ellipse { is_hollow },
        Tool::Fill => Figure::Fill {
            view: flat_tiles::visible_cells(lens, selected),
        },
        _ if held.shift => Figure::Rectangle { is_hollow: false },
        _ => Figure::Freehand,
    };
    let cell = selected.cell_at(point);
    Some(Gesture::Tiles(
        TileStroke::begin(state, cell, figure)?.into(),
    ))
}

fn begin_selecting(
    state: &mut SceneState,
    lens: FlatLens,
    point: Vec2,
    held: Modifiers,
) -> Gesture {
    let adds = adds_to_selection(held);
    let hit = entity_at(lens, state, point);
    let click = match hit {
        Some(index) if adds => Click::Toggle(index),
        None if adds => Click::Nothing,
        _ => Click::Select(hit),
    };
    // A map lies under everything, so only its handle moves it, lest that happen by accident.
    let movable = hit.filter(|index| state.scene().entities[*index].tilemap.is_none());
    let (handle, click) = match (handle_at(lens, state, point), movable) {
        _ if held.alt => (None, click),
        (Some(Handle::Move), Some(_)) if hit == state.selected_index() => {
            (Some(Handle::Move), click)
        }
        (Some(handle), _) => (Some(handle), Click::Nothing),
        (None, Some(index)) if state.is_selected(index) => (Some(Handle::Move), click),
        (None, Some(index)) => {
            if adds {
                state.select_also(&[index]);
            } else {
                state.select(Some(index));
            }
            (Some(Handle::Move), Click::Nothing)
        }
        (None, None) => (None, click),
    };
    match handle.and_then(|handle| Drag::begin(state, handle, point)) {
        Some(drag) => Gesture::Drag {
            drag,
            click,
            moved: None,
        },
        None => Gesture::Box {
            from: point,
            to: None,
            adds,
            click,
        },
    }
}
