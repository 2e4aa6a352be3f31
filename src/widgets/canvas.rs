//! Panning and zooming, the same on every canvas: the wheel and a middle drag pan; Ctrl+wheel and a
//! pinch zoom about the pointer. Each editor binds F to [`Camera::frame`] or its like.

use egui::{CursorIcon, PointerButton, Pos2, Rangef, Rect, Response, Ui, Vec2};

/// What the user asked of a canvas this frame, in screen points.
#[derive(Clone, Copy, Debug)]
pub struct Navigation {
    /// How far the content should move.
    pub pan: Vec2,
    /// A factor; above 1 zooms in.
    pub zoom: f32,
    /// The point that stays put while zooming.
    pub anchor: Pos2,
}

impl Navigation {
    /// `response` must sense drags.
    pub fn of(ui: &Ui, response: &Response) -> Self {
        let anchor = ui
            .input(|input| input.pointer.hover_pos())
            .unwrap_or(response.rect.center());
        let mut navigation = Self {
            pan: Vec2::ZERO,
            zoom: 1.0,
            anchor,
        };
        if response.dragged_by(PointerButton::Middle) {
            navigation.pan += response.drag_delta();
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        if response.contains_pointer() {
            navigation.pan += ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta));
            navigation.zoom = ui.input(egui::InputState::zoom_delta);
        }
        navigation
    }
}

/// A view of a flat world. `viewport` is always the canvas's rectangle on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world point in the middle of the viewport.
    pub centre: Pos2,
    /// Screen points per world unit.
    pub zoom: f32,
    pub zoom_range: Rangef,
}

impl Camera {
    pub fn new(zoom: f32, zoom_range: impl Into<Rangef>) -> Self {
        Self {
            centre: Pos2::ZERO,
            zoom,
            zoom_range: zoom_range.into(),
        }
    }

    pub(crate) fn navigate(&mut self, ui: &Ui, response: &Response) {
        let Navigation { pan, zoom, anchor } = Navigation::of(ui, response);
        self.zoom_about(response.rect, anchor, zoom);
        self.centre -= pan / self.zoom;
    }

    pub(crate) fn zoom_about(&mut self, viewport: Rect, anchor: Pos2, factor: f32) {
        let before = self.zoom;
        self.zoom = self.zoom_range.clamp(before * factor);
        self.centre += (anchor - viewport.center()) * (1.0 / before - 1.0 / self.zoom);
    }

    /// Fits `world` into the viewport with a margin, but no closer than `max_zoom`.
    pub fn frame(&mut self, viewport: Rect, world: Rect, max_zoom: f32) {
        if world.is_finite() && !world.is_negative() {
            let room = (viewport.size() - Vec2::splat(48.0)).max(Vec2::splat(16.0));
            self.zoom = self
                .zoom_range
                .clamp((room / world.size()).min_elem().min(max_zoom));
            self.centre = world.center();
        }
    }

    pub(crate) fn to_screen(self, viewport: Rect, world: Pos2) -> Pos2 {
        viewport.center() + (world - self.centre) * self.zoom
    }

    pub(crate) fn to_world(self, viewport: Rect, screen: Pos2) -> Pos2 {
        self.centre + (screen - viewport.center()) / self.zoom
    }

    pub(crate) fn rect_to_screen(&self, viewport: Rect, world: Rect) -> Rect {
        Rect::from_min_max(
            self.to_screen(viewport, world.min),
            self.to_screen(viewport, world.max),
        )
    }

    /// The part of the world that is in view.
    pub fn visible(&self, viewport: Rect) -> Rect {
        Rect::from_center_size(self.centre, viewport.size() / self.zoom)
    }
}
