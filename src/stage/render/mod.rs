//! Turns a frame's draw list into pixels.

use egui::emath::TSTransform;
use egui::{Color32, FontId, Painter, Pos2, Rect, Shape};

use super::SCREEN_SIZE;
use super::draw::{CLEAR_COLOUR, Colour, DrawList, Drawn, Figure};
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};

/// The line height of JetBrains Mono, in ems.
const LINE_HEIGHT_EMS: f32 = 1.32;
/// Larger text is stretched, so that no size can overflow the glyph atlas.
const MAX_GLYPH_PIXELS: f32 = 192.0;
/// Far off any screen, and still small enough to square.
const MAX_COORDINATE: f32 = 1e7;

/// The size of the picture at `scale` of its pixels to one of the game's.
pub fn picture_size(scale: f32) -> [u32; 2] {
    SCREEN_SIZE.map(|length| ((length as f32 * scale).round() as u32).max(1))
}

#[derive(Default)]
pub struct Renderer {
    /// Made for the first frame that draws anything.
    offscreen: Option<Offscreen>,
}

impl Renderer {
    /// Fills `rgba`, which holds [`picture_size`] pixels of four bytes each.
    pub fn render(&mut self, drawing: &DrawList, scale: f32, rgba: &mut [u8]) -> Result<(), OffscreenError> {
        let background = colour(CLEAR_COLOUR);
        if drawing.shapes.is_empty() {
            rgba.as_chunks_mut().0.fill(background.to_array());
            return Ok(());
        }
        let offscreen = match &mut self.offscreen {
            Some(offscreen) => offscreen,
            empty => empty.insert(Offscreen::new()?),
        };
        let target = Target { size: picture_size(scale), pixels_per_point: scale, background };
        offscreen.render(target, rgba, |ui| {
            let shapes: Vec<Shape> = drawing.shapes.iter().filter_map(|drawn| shape(ui.painter(), drawn)).collect();
            ui.painter().extend(shapes);
        })
    }
}

fn colour(parts: Colour) -> Color32 {
    let [red, green, blue, alpha] = parts.map(|part| (part * 255.0).round() as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn coordinate(value: f32) -> Option<f32> {
    value.is_finite().then(|| value.clamp(-MAX_COORDINATE, MAX_COORDINATE))
}

fn point([x, y]: [f32; 2]) -> Option<Pos2> {
    Some(Pos2::new(coordinate(x)?, coordinate(y)?))
}

fn extent(value: f32) -> Option<f32> {
    coordinate(value).filter(|value| *value > 0.0)
}

/// `None` for a figure with no size, or with a number that is not finite.
fn shape(painter: &Painter, drawn: &Drawn) -> Option<Shape> {
    let colour = colour(drawn.colour);
    Some(match drawn.figure {
        Figure::Rect { top_left: [left, top], size: [width, height] } => {
            let rect = Rect::from_min_max(point([left, top])?, point([left + width, top + height])?);
            rect.is_positive().then(|| Shape::rect_filled(rect, 0, colour))?
        }
        Figure::Circle { centre, radius } => Shape::circle_filled(point(centre)?, extent(radius)?, colour),
        Figure::Line { from, to, thickness } => {
            Shape::line_segment([point(from)?, point(to)?], (extent(thickness)?, colour))
        }
        Figure::Text { ref text, top_left, line_height } => {
            let (size, scale) = (extent(line_height)? / LINE_HEIGHT_EMS, painter.pixels_per_point());
            // Whole pixels, or text that grows smoothly would be rasterised anew in every frame.
            let glyph_size = (size * scale).round().clamp(1.0, MAX_GLYPH_PIXELS) / scale;
            let galley = painter.layout_no_wrap(text.clone(), FontId::monospace(glyph_size), colour);
            let mut shape = Shape::galley(Pos2::ZERO, galley, colour);
            shape.transform(TSTransform::new(point(top_left)?.to_vec2(), size / glyph_size));
            shape
        }
    })
}
