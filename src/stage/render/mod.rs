//! Turns a frame's draw list into pixels.

mod lighting;
mod shapes;
mod text;

use std::sync::Arc;

use egui::{Color32, Rect, Ui};
use glam::UVec2;

use self::lighting::Lamps;
pub use self::shapes::{Textures, colour, paint_world};
pub use self::text::Typesetter;
use super::draw::{DrawList, Space};
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};

/// The most pixels that a picture for the window has.
pub const MAX_PICTURE_PIXELS: usize = 2560 * 1440;

/// The size of a picture of the game that fills `room`, which is of about its shape.
pub fn picture_size(drawing: &DrawList, room: UVec2) -> UVec2 {
    let wanted = if drawing.is_pixelated { drawing.screen.min(room) } else { room }.as_dvec2();
    let scale = (MAX_PICTURE_PIXELS as f64 / wanted.element_product()).sqrt().min(1.0);
    (wanted * scale).as_uvec2().max(UVec2::ONE)
}

#[derive(Default)]
pub struct Renderer {
    /// Made for the first frame that draws anything.
    offscreen: Option<Offscreen>,
    lamps: Option<Lamps>,
    textures: Textures,
    fonts: Vec<Option<Arc<Vec<u8>>>>,
}

impl Renderer {
    /// Fills `rgba`, which holds `size` pixels of four bytes each.
    pub fn render(&mut self, drawing: &DrawList, size: UVec2, rgba: &mut [u8]) -> Result<(), OffscreenError> {
        let background = colour(drawing.clear_colour).to_opaque();
        if drawing.is_bare() {
            rgba.as_chunks_mut().0.fill(background.to_array());
            return Ok(());
        }
        let offscreen = match &mut self.offscreen {
            Some(offscreen) => offscreen,
            empty => empty.insert(Offscreen::new()?),
        };
        if !text::are_same(&self.fonts, &drawing.fonts) {
            self.fonts.clone_from(&drawing.fonts);
            offscreen.context().set_fonts(text::definitions(&self.fonts));
        }
        let screen = Rect::from_min_size(egui::Pos2::ZERO, drawing.screen.as_vec2().to_array().into());
        let target = Target {
            size: size.into(),
            pixels_per_point: (size.as_vec2() / drawing.screen.as_vec2()).max_element(),
            background,
        };
        let mut world = |ui: &mut Ui| {
            paint_world(ui.painter(), screen, drawing, &mut self.textures);
            shapes::paint_figures(ui.painter(), screen, drawing, &drawing.shapes, Space::World);
        };
        let unlit = |ui: &mut Ui| {
            paint_guides(ui.painter(), screen, drawing);
            shapes::paint_figures(ui.painter(), screen, drawing, &drawing.shapes, Space::Screen);
            if drawing.darkness > 0.0 {
                ui.painter().rect_filled(screen.expand(2.0), 0, Color32::BLACK.gamma_multiply(drawing.darkness));
            }
        };
        let Some(lit) = &drawing.lit else {
            return offscreen.render(target, rgba, |ui| {
                world(ui);
                unlit(ui);
            });
        };
        offscreen.draw(target, true, world)?;
        offscreen.filter(|pass| {
            let lamps = self.lamps.get_or_insert_with(|| Lamps::new(pass.device));
            lamps.shine(pass, lit, drawing.view, size, target.pixels_per_point);
        });
        offscreen.draw(target, false, unlit)?;
        offscreen.read(rgba)
    }
}

/// The outlines of colliders and cameras.
pub fn paint_guides(painter: &egui::Painter, screen: Rect, drawing: &DrawList) {
    shapes::paint_figures(painter, screen, drawing, &drawing.guides, Space::World);
}
