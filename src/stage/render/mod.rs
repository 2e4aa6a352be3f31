//! Turns a frame's draw list into pixels.

mod lighting;
mod pace;
mod shapes;
mod spatial;
mod text;

use std::sync::Arc;
use std::time::Instant;

use egui::{Color32, Rect, Ui};
use glam::UVec2;

use self::lighting::LightFilter;
pub use self::pace::Pace;
pub(crate) use self::shapes::pixels_of;
pub use self::shapes::{Textures, colour, paint_world};
pub use self::text::Typesetter;
use super::draw::{DrawList, Space};
use crate::document::job::guarded;
use crate::widgets::offscreen::{Offscreen, OffscreenError, Target};

/// The most pixels that a picture for the window has.
pub(crate) const MAX_PICTURE_PIXELS: usize = 3840 * 2160;

/// The size of a picture of the game that fills `room`, which is of about its shape.
pub(crate) fn picture_size(drawing: &DrawList, room: UVec2) -> UVec2 {
    within_pixel_limit(if drawing.is_pixelated {
        drawing.screen.min(room)
    } else {
        room
    })
}

/// Shrinks a size to the limit on pixels, keeping its shape.
pub(crate) fn within_pixel_limit(size: UVec2) -> UVec2 {
    let wanted = size.as_dvec2();
    let scale = (MAX_PICTURE_PIXELS as f64 / wanted.element_product())
        .sqrt()
        .min(1.0);
    (wanted * scale).as_uvec2().max(UVec2::ONE)
}

#[derive(Default)]
pub struct Renderer {
    /// Made for the first frame that draws anything.
    offscreen: Option<Offscreen>,
    light_filter: Option<LightFilter>,
    /// Made for the first 3D pass.
    painter: Option<spatial::Painter>,
    pace: Pace,
    textures: Textures,
    fonts: Vec<Option<Arc<Vec<u8>>>>,
}

impl Renderer {
    /// Fills `rgba`, which holds `size` pixels of four bytes each.
    pub fn render(
        &mut self,
        drawing: &DrawList,
        size: UVec2,
        rgba: &mut [u8],
    ) -> Result<(), OffscreenError> {
        self.render_scaled(drawing, size, 1.0, rgba)
    }

    /// For one of many pictures in a row. Returns whether its 3D had to be drawn at a lower
    /// resolution.
    pub fn render_in_time(
        &mut self,
        drawing: &DrawList,
        size: UVec2,
        rgba: &mut [u8],
    ) -> Result<bool, OffscreenError> {
        let compiled = |renderer: &Self| {
            renderer
                .painter
                .as_ref()
                .map(spatial::Painter::compiled_count)
        };
        let began = Instant::now();
        let scale = self.pace.scale(size.element_product());
        let compiled_before = compiled(self);
        self.render_scaled(drawing, size, scale, rgba)?;
        let has_3d = !drawing.passes.is_empty();
        if has_3d && compiled(self) == compiled_before {
            self.pace.note(scale, began.elapsed());
        }
        Ok(has_3d && scale < 1.0)
    }

    /// Once there is one.
    pub fn device(&self) -> Option<&eframe::wgpu::Device> {
        self.offscreen
            .as_ref()
            .map(|offscreen| offscreen.device().0)
    }

    /// After a failure, the next picture gets a new device.
    fn render_scaled(
        &mut self,
        drawing: &DrawList,
        size: UVec2,
        scale: f32,
        rgba: &mut [u8],
    ) -> Result<(), OffscreenError> {
        if drawing.is_bare() {
            rgba.as_chunks_mut()
                .0
                .fill(colour(drawing.clear_colour).to_opaque().to_array());
            return Ok(());
        }
        // egui's renderer panics on a device that is lost under its hands.
        let drawn =
            guarded(|| self.submit(drawing, size, scale)?.read(rgba)).unwrap_or_else(|crash| {
                self.offscreen
                    .iter()
                    .try_for_each(Offscreen::check)
                    .and(Err(OffscreenError(crash.message)))
            });
        drawn.inspect_err(|_| *self = Self::default())
    }

    /// Hands the frame to the device, with its 3D at `scale`, and does not wait for it.
    pub fn submit(
        &mut self,
        drawing: &DrawList,
        size: UVec2,
        scale: f32,
    ) -> Result<&Offscreen, OffscreenError> {
        let offscreen = match &mut self.offscreen {
            Some(offscreen) => offscreen,
            empty => empty.insert(Offscreen::new()?),
        };
        offscreen.check()?;
        if !text::are_same(&self.fonts, &drawing.fonts) {
            self.fonts.clone_from(&drawing.fonts);
            offscreen
                .context()
                .set_fonts(text::definitions(&self.fonts));
        }
        let screen =
            Rect::from_min_size(egui::Pos2::ZERO, drawing.screen.as_vec2().to_array().into());
        let background = colour(drawing.clear_colour).to_opaque();
        let target = Target {
            size: size.into(),
            pixels_per_point: size.x as f32 / screen.width(),
            background,
        };
        let unlit = |ui: &mut Ui| {
            paint_guides(ui.painter(), screen, drawing);
            shapes::paint_figures(
                ui.painter(),
                screen,
                drawing,
                &drawing.shapes,
                Space::Screen,
            );
            if drawing.darkness > 0.0 {
                ui.painter().rect_filled(
                    screen.expand(2.0),
                    0,
                    Color32::BLACK.gamma_multiply(drawing.darkness),
                );
            }
        };
        // The world's 2D shapes lie under, between and over the passes, in the order in which they
        // were drawn.
        let mut first_shape = 0;
        for (number, pass) in drawing.passes.iter().map(Some).chain([None]).enumerate() {
            let end = pass.map_or(drawing.shapes.len(), |pass| pass.shapes_below);
            let figures = &drawing.shapes[std::mem::replace(&mut first_shape, end)..end];
            offscreen.draw(target, number == 0, |ui| {
                if number == 0 {
                    paint_world(ui.painter(), screen, drawing, &mut self.textures);
                }
                shapes::paint_figures(ui.painter(), screen, drawing, figures, Space::World);
                if pass.is_none() && drawing.lit.is_none() {
                    unlit(ui);
                }
            })?;
            if let Some((pass, output)) = pass.zip(offscreen.texture()) {
                let (device, queue) = offscreen.device();
                let painter = self
                    .painter
                    .get_or_insert_with(|| spatial::Painter::new(device, queue));
                painter.draw(
                    number,
                    pass,
                    (size.as_vec2() * scale).ceil().as_uvec2(),
                    output,
                );
            }
        }
        if let Some(lit) = &drawing.lit {
            offscreen.filter(|pass| {
                let light_filter = self
                    .light_filter
                    .get_or_insert_with(|| LightFilter::new(pass.device));
                light_filter.shine(pass, lit, drawing.view, size, target.pixels_per_point);
            });
            offscreen.draw(target, false, unlit)?;
        }
        Ok(offscreen)
    }
}

/// The outlines of colliders and cameras.
pub(crate) fn paint_guides(painter: &egui::Painter, screen: Rect, drawing: &DrawList) {
    shapes::paint_figures(painter, screen, drawing, &drawing.guides, Space::World);
}
