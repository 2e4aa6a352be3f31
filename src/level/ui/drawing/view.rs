//! Converts between cells and places on the screen.

use egui::{Pos2, Rect, Vec2, pos2};

use crate::level::model::{Area, Cell, MAX_SIDE};
use crate::widgets::canvas::Camera;

/// The side of a cell at 100%, in points.
pub(crate) const NORMAL_ZOOM: f32 = 32.0;
/// In points. A smaller cell is drawn as one colour.
const SMALLEST_SPRITE: f32 = 6.0;
const MOST_SPRITES: f32 = 30_000.0;

pub(crate) fn world_rect(area: Area) -> Rect {
    let corner = |cell: Cell| pos2(cell.x as f32, cell.y as f32);
    Rect::from_min_max(corner(area.first), corner(area.last) + Vec2::splat(1.0))
}

/// A camera and the rectangle of the screen that it fills.
#[derive(Clone, Copy)]
pub struct View {
    camera: Camera,
    pub viewport: Rect,
    /// How much drawing it may take, as a multiple of what one frame of the window may.
    pub(super) patience: f32,
}

impl View {
    pub fn new(camera: Camera, viewport: Rect) -> Self {
        Self {
            camera,
            viewport,
            patience: 1.0,
        }
    }

    /// Shows all of `world` in the middle of `viewport`.
    pub(crate) fn fitting(world: Rect, viewport: Rect, largest_cell: f32) -> Self {
        let fit = (viewport.size() / world.size())
            .min_elem()
            .min(largest_cell);
        // With a whole number of points to a cell, all cells are drawn the same size.
        let zoom = if fit > SMALLEST_SPRITE {
            fit.floor()
        } else {
            fit
        };
        let camera = Camera {
            centre: world.center(),
            ..Camera::new(zoom, zoom..=zoom)
        };
        Self::new(camera, viewport)
    }

    /// For a picture that is drawn once, and so can have all the detail.
    pub(crate) fn unhurried(self) -> Self {
        Self {
            patience: 100.0,
            ..self
        }
    }

    /// The side of a cell, in points.
    pub fn cell_size(self) -> f32 {
        self.camera.zoom
    }

    pub(crate) fn area_rect(self, area: Area) -> Rect {
        self.camera.rect_to_screen(self.viewport, world_rect(area))
    }

    pub(crate) fn cell_rect(self, cell: Cell) -> Rect {
        self.area_rect(Area::of_cell(cell))
    }

    /// The result is never much further out than a layer can reach, however far the view has been panned.
    pub(crate) fn cell_at(self, position: Pos2) -> Cell {
        let world = self.camera.to_world(self.viewport, position).floor();
        let limited = |coordinate: f32| (coordinate as i32).clamp(-MAX_SIDE, 2 * MAX_SIDE);
        Cell::new(limited(world.x), limited(world.y))
    }

    pub fn visible(self) -> Area {
        Area::between(
            self.cell_at(self.viewport.min),
            self.cell_at(self.viewport.max),
        )
    }

    pub(crate) fn shows_sprites(self) -> bool {
        self.cell_size() >= SMALLEST_SPRITE
            && self.viewport.area() / self.cell_size().powi(2) <= MOST_SPRITES * self.patience
    }
}
