//! One picture of the whole level, with no window.

use image::RgbaImage;

use super::drawing::art::SPACE;
use super::drawing::board::Board;
use super::drawing::overlay;
use super::drawing::sprites::{self, Sprites};
use super::drawing::switches::paint_switches;
use super::drawing::view::{NORMAL_ZOOM, View, world_rect};
use crate::level::model::{Area, Level, Taken};
use crate::widgets::canvas::Camera;
use crate::widgets::offscreen::Target;
use crate::widgets::raster;
use crate::widgets::theme::DARK;

const MAX_SIDE_PIXELS: f32 = 4096.0;

/// Draws the level and its wiring, at 32 pixels a cell or as many as fit the limit.
pub(crate) fn render_picture(level: &Level) -> RgbaImage {
    let world = world_rect(level.extent().union(Area::of_size(1, 1)));
    let fit = (MAX_SIDE_PIXELS / world.size().max_elem()).min(NORMAL_ZOOM);
    let zoom = if fit > 1.0 { fit.floor() } else { fit };
    let target = Target {
        size: [world.width(), world.height()].map(|cells| (cells * zoom).ceil() as u32),
        pixels_per_point: 1.0,
        background: sprites::colour(SPACE),
    };
    let mut board = Board::default();
    let mut sprites = Sprites::default();
    raster::render(target, |ui| {
        let view = View::new(
            Camera {
                centre: world.center(),
                ..Camera::new(zoom, zoom..=zoom)
            },
            ui.max_rect(),
        )
        .unhurried();
        board.paint(ui.painter(), view, &mut sprites, level, Taken::ALL);
        overlay::paint_wiring(ui.painter(), view, &DARK, level, [None; 2]);
        paint_switches(ui.painter(), view, &DARK, &mut sprites, level, [None; 2]);
    })
}
