//! The level as the engine draws it, with its objects marked.

use std::time::Duration;

use egui::{
    Align2, Color32, Context, FontId, Painter, Pos2, Rect, Response, Role, Sense, Shape,
    StrokeKind, Ui, WidgetInfo, vec2,
};
use glam::Vec2;

use super::state::ViewerState;
use crate::commands::CommandState;
use crate::document::job::Waker;
use crate::document::{Problem, Severity};
use crate::script::ui::points::{from_egui, rect_of, to_egui};
use crate::script::ui::world::{Easel, WorldPainter};
use crate::stage::level::{Level, Object};
use crate::stage::render;
use crate::stage::world::{Overlays, Transform, heading};
use crate::tr;
use crate::widgets::canvas::Camera;
use crate::widgets::theme::{self, DARK, RADIUS, SMALL_TEXT_SIZE, Theme};
use crate::widgets::{controls, icons};

/// How near the pointer must be to an object's point, in points.
const REACH: f32 = 8.0;
const MOST_MARKED_OBJECTS: usize = 1000;
const MOST_LABELS: usize = 150;
/// The view of a large level stops zooming out where it would show more tiles than this.
const MOST_TILES_IN_VIEW: f32 = 1_000_000.0;
const ANIMATION_STEP: Duration = Duration::from_millis(100);

crate::commands! {
    pub(super) enum CanvasCommand {
        [
            Shapes = ("map-show-shapes", ["C"], ICON_SELECT_ALL),
            Objects = ("map-show-objects", ["O"], ICON_LABEL),
            Frame = ("map-frame", ["F"], ICON_FIT_SCREEN),
        ],
    }
}

impl CanvasCommand {
    pub(super) const ALL: &[Self] = &[Self::Shapes, Self::Objects, Self::Frame];
}

pub(super) struct Canvas {
    camera: Camera,
    /// Where it was last drawn.
    viewport: Option<Rect>,
    /// The name of the level that the view has been fitted to.
    framed: Option<String>,
    hovered: Option<Vec2>,
    shows_shapes: bool,
    shows_objects: bool,
    world_painter: WorldPainter,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            camera: Camera::new(1.0, 0.01..=64.0),
            viewport: None,
            framed: None,
            hovered: None,
            shows_shapes: false,
            shows_objects: true,
            world_painter: WorldPainter::default(),
        }
    }
}

/// The line around an object or along it, in the world. A point has none.
fn outline_of(object: &Object) -> Vec<Vec2> {
    let place = Transform {
        scale: 1.0,
        ..object.transform
    };
    let half = object.size / 2.0;
    let local: Vec<Vec2> = match () {
        () if !object.has_area() => object.points.clone(),
        () if object.is_ellipse => (0..32)
            .map(|step| heading(step as f32 * 360.0 / 32.0) * half)
            .collect(),
        () => vec![-half, half.with_y(-half.y), half, half.with_x(-half.x)],
    };
    local
        .into_iter()
        .map(|point| place.to_world(point))
        .collect()
}

fn least_zoom(level: &Level, viewport: Rect) -> f32 {
    let counts = level
        .maps()
        .filter_map(|map| Some(map.from_level.as_ref()?.cells.len()));
    let density = counts.sum::<usize>() as f32 / level.size.element_product().max(1.0);
    let is_large = density * level.size.element_product() > MOST_TILES_IN_VIEW;
    let least = if is_large {
        (density * viewport.area() / MOST_TILES_IN_VIEW).sqrt()
    } else {
        0.0
    };
    least.clamp(0.01, 1.0)
}

impl Canvas {
    pub fn position_of(&self, point: Vec2) -> Option<Pos2> {
        Some(self.camera.to_screen(self.viewport?, to_egui(point)))
    }

    pub fn command_state(&self, command: CanvasCommand) -> CommandState {
        match command {
            CanvasCommand::Shapes => CommandState::Toggle(self.shows_shapes),
            CanvasCommand::Objects => CommandState::Toggle(self.shows_objects),
            CanvasCommand::Frame => CommandState::Enabled,
        }
    }

    pub fn run(&mut self, command: CanvasCommand) {
        match command {
            CanvasCommand::Shapes => self.shows_shapes = !self.shows_shapes,
            CanvasCommand::Objects => self.shows_objects = !self.shows_objects,
            CanvasCommand::Frame => self.framed = None,
        }
    }

    pub fn status(&self, state: &ViewerState) -> Vec<String> {
        let mut parts = Vec::from_iter(
            self.hovered
                .map(|point| format!("{:.0}, {:.0}", point.x, point.y)),
        );
        parts.extend(
            state
                .level()
                .map(|level| tr!("map-object-count", count = level.objects().count())),
        );
        parts.push(tr!("percent", percent = (self.camera.zoom * 100.0).round()));
        parts
    }

    pub fn is_drawing(&self) -> bool {
        self.world_painter.is_drawing()
    }

    pub fn update(&mut self, context: &Context) {
        self.world_painter.update(context);
    }

    /// `None` while there is no level to show.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut ViewerState,
        problems: &[Problem],
        waker: &Waker,
    ) -> Option<Response> {
        let Some(level) = state.level().cloned() else {
            if let Some(error) = problems
                .iter()
                .find(|problem| problem.severity == Severity::Error)
            {
                controls::empty_state(
                    ui,
                    icons::ICON_ERROR.codepoint,
                    &tr!("map-cannot-show", cause = error.to_string()),
                );
            }
            return None;
        };
        let viewport = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(viewport, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("map-canvas")));
        self.viewport = Some(viewport);
        self.navigate(ui, &response, state, &level);

        let painter = ui.painter_at(viewport);
        let declared = self.camera.rect_to_screen(
            viewport,
            Rect::from_min_max(Pos2::ZERO, to_egui(level.size)),
        );
        let backdrop = level.background.map_or(Theme::of(ui).control, |colour| {
            render::colour(colour).to_opaque()
        });
        painter.rect_filled(viewport, 0, Theme::of(ui).canvas);
        painter.rect(
            declared,
            0,
            backdrop,
            (1.0, Theme::of(ui).border_strong),
            StrokeKind::Outside,
        );
        if let Some(shown) = &mut state.shown {
            let easel = Easel {
                painter: &painter,
                viewport,
                camera: self.camera,
                waker,
            };
            let overlays = Overlays {
                colliders: self.shows_shapes,
                ..Overlays::default()
            };
            // An idle window draws nothing, so tiles are animated only under the pointer.
            let is_animated = level
                .maps()
                .filter_map(|map| map.from_level.as_ref())
                .any(|map| !map.has_stand_ins && !map.animations.is_empty());
            if is_animated && response.hovered() {
                shown.world.set_time(ui.input(|input| input.time));
                ui.request_repaint_after(ANIMATION_STEP);
            }
            (self.world_painter).paint(easel, &mut shown.world, overlays, |map| {
                overlays.colliders && map.blocks
            });
        }
        if let Some(cell) = state.marked {
            let rect = self.camera.rect_to_screen(viewport, rect_of(cell));
            painter.rect_stroke(rect, 0, (2.0, theme::accent(ui)), StrokeKind::Outside);
        }
        if self.shows_objects {
            self.paint_objects(
                &painter,
                viewport,
                &level,
                state.selected_object(),
                theme::accent(ui),
            );
        }
        Some(response)
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, state: &mut ViewerState, level: &Level) {
        let viewport = response.rect;
        self.camera.zoom_range.min = least_zoom(level, viewport);
        if !state.is_busy() && self.framed.as_ref() != Some(&state.level_name) {
            self.framed = Some(state.level_name.clone());
            // An IntGrid without rules has nothing to show but what blocks.
            self.shows_shapes |=
                level.maps().next().is_some() && level.maps().all(|map| !map.visible);
            self.camera.frame(
                viewport,
                Rect::from_min_max(Pos2::ZERO, to_egui(level.size)),
                4.0,
            );
        }
        if let Some(point) = state.point_to_show.take() {
            self.camera.centre = to_egui(point);
        }
        self.camera.navigate(ui, response);
        if response.dragged_by(egui::PointerButton::Primary) {
            self.camera.centre -= response.drag_delta() / self.camera.zoom;
        }
        self.hovered = response
            .hover_pos()
            .map(|at| from_egui(self.camera.to_world(viewport, at)));
        if let Some(point) = self.hovered.filter(|_| response.clicked()) {
            state.selected = self.object_at(level, point).map(|object| object.id.clone());
            state.marked = None;
        }
    }

    /// The smallest, since a large one can be hit elsewhere.
    fn object_at<'a>(&self, level: &'a Level, point: Vec2) -> Option<&'a Object> {
        let reach = Vec2::splat(REACH / self.camera.zoom);
        let is_hit = |object: &&Object| {
            let local = Transform {
                scale: 1.0,
                ..object.transform
            }
            .to_local(point);
            let half = if object.has_area() {
                object.size / 2.0
            } else {
                Vec2::ZERO
            };
            local.abs().cmple(half.max(reach)).all()
        };
        level.objects().filter(is_hit).min_by(|a, b| {
            a.size
                .element_product()
                .total_cmp(&b.size.element_product())
        })
    }

    fn paint_objects(
        &self,
        painter: &Painter,
        viewport: Rect,
        level: &Level,
        selected: Option<&Object>,
        accent: Color32,
    ) {
        let on_screen = |point: Vec2| self.camera.to_screen(viewport, to_egui(point));
        let is_in_view = |object: &&Object| {
            let reach = object
                .points
                .iter()
                .map(|point| point.length())
                .fold(object.size.length(), f32::max);
            viewport
                .expand(reach * self.camera.zoom + REACH)
                .contains(on_screen(object.transform.position))
        };
        let in_view: Vec<&Object> = level
            .objects()
            .filter(is_in_view)
            .take(MOST_MARKED_OBJECTS)
            .collect();
        for (object, colour) in in_view
            .iter()
            .map(|object| (*object, DARK.text_strong))
            .chain(selected.zip(Some(accent)))
        {
            let points: Vec<Pos2> = outline_of(object).into_iter().map(on_screen).collect();
            let line = if object.has_area() || object.is_closed {
                Shape::closed_line
            } else {
                Shape::line
            };
            painter.add(line(
                points.clone(),
                egui::Stroke::new(3.0, DARK.canvas.gamma_multiply(0.6)),
            ));
            painter.add(line(points, egui::Stroke::new(1.5, colour)));
            if !object.has_area() {
                painter.circle(
                    on_screen(object.transform.position),
                    3.5,
                    colour,
                    (1.5, DARK.canvas),
                );
            }
        }
        // A label that would cover another is left out.
        let mut labelled: Vec<Rect> = Vec::new();
        for object in selected.into_iter().chain(in_view).take(MOST_LABELS) {
            let text = if object.type_name.is_empty() {
                &object.name
            } else {
                &object.type_name
            };
            let galley = painter.layout_no_wrap(
                text.clone(),
                FontId::proportional(SMALL_TEXT_SIZE),
                DARK.text,
            );
            let half_height = if object.has_area() {
                object.size.y / 2.0 * self.camera.zoom
            } else {
                0.0
            };
            let foot = on_screen(object.transform.position) - vec2(0.0, half_height + 7.0);
            let place = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size());
            let card = place.expand2(vec2(3.0, 1.0));
            if !text.is_empty()
                && viewport.contains_rect(card)
                && !labelled.iter().any(|other| other.intersects(card))
            {
                painter.rect_filled(card, RADIUS, DARK.raised.gamma_multiply(0.85));
                painter.galley(place.min, galley, DARK.text);
                labelled.push(card);
            }
        }
    }
}
