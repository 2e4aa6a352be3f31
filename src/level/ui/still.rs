//! One picture of the whole level, with no window.

use image::RgbaImage;

use super::board::{Board, View, world_rect};
use super::sprites::{self, Sprites};
use super::{NORMAL_ZOOM, overlay};
use crate::level::art::SPACE;
use crate::level::{Area, Level, Taken};
use crate::widgets::canvas::Camera;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};
use crate::widgets::theme::DARK;

const MAX_SIDE_PIXELS: f32 = 4096.0;

/// With its wiring, at 32 pixels a cell or as many as fit the limit.
pub fn still(level: &Level) -> Result<RgbaImage, OffscreenError> {
    let world = world_rect(level.extent().union(Area::of_size(1, 1)));
    let fit = (MAX_SIDE_PIXELS / world.size().max_elem()).min(NORMAL_ZOOM);
    let zoom = if fit > 1.0 { fit.floor() } else { fit };
    let mut picture = RgbaImage::new(
        (world.width() * zoom).ceil() as u32,
        (world.height() * zoom).ceil() as u32,
    );
    let target = Target {
        size: picture.dimensions().into(),
        pixels_per_point: 1.0,
        background: sprites::colour(SPACE),
    };
    let (mut board, mut sprites) = (Board::default(), Sprites::default());
    Offscreen::new()?.render(target, &mut picture, |ui| {
        let view = View::new(
            Camera {
                centre: world.center(),
                ..Camera::new(zoom, zoom..=zoom)
            },
            ui.max_rect(),
        )
        .unhurried();
        board.paint(ui.painter(), view, &mut sprites, (level, 0), Taken::ALL);
        overlay::paint_wiring(ui.painter(), view, &DARK, level, [None; 2]);
    })?;
    Ok(picture)
}
