//! The 3D canvas's picture, drawn on another thread and a device of its own so that the window
//! never waits for it.

use std::time::Duration;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use crate::document::job::{Job, Waker};
use crate::stage::render::Renderer;
use crate::stage::world::{Look, Still};

/// Of rest, before a picture that was drawn coarsely is drawn in full.
const SHARPEN_SECONDS: f64 = 0.25;

/// The renderer comes back with the picture, and whether that is coarse.
type Drawn = (Box<Renderer>, Result<(ColorImage, bool), String>);

#[derive(Default)]
pub struct Picture {
    pub texture: Option<TextureHandle>,
    /// Why there is none. The next change tries again.
    pub failure: Option<String>,
    renderer: Option<Box<Renderer>>,
    job: Option<Job<Drawn>>,
    /// What the latest job was for, and when it began.
    shown: Option<(Look, f64)>,
    is_coarse: bool,
}

impl Picture {
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn collect(&mut self, context: &Context) {
        let Some(finished) = Job::take_finished(&mut self.job) else {
            return;
        };
        let drawn = finished
            .map_err(|crash| crash.message)
            .and_then(|(renderer, drawn)| {
                self.renderer = Some(renderer);
                drawn
            });
        (self.failure, self.is_coarse) = (
            drawn.as_ref().err().cloned(),
            drawn.as_ref().is_ok_and(|own| own.1),
        );
        self.texture = drawn
            .ok()
            .map(|(image, _)| context.load_texture("scene", image, TextureOptions::LINEAR));
    }

    /// Draws only if something has changed.
    pub fn keep_current(
        &mut self,
        context: &Context,
        waker: &Waker,
        still: &mut Still,
        look: Look,
    ) {
        let now = context.input(|input| input.time);
        let rested = self
            .shown
            .filter(|(own, _)| *own == look)
            .map(|(_, then)| now - then);
        match rested {
            _ if self.job.is_some() => return,
            Some(_) if !self.is_coarse => return,
            Some(seconds) if seconds < SHARPEN_SECONDS => {
                return context.request_repaint_after(Duration::from_secs_f64(SHARPEN_SECONDS));
            }
            _ => self.shown = Some((look, now)),
        }
        let (mut renderer, drawing) = (
            self.renderer.take().unwrap_or_default(),
            still.draw3d(&look),
        );
        self.job = Some(Job::spawn(waker, move |_| {
            let mut image = ColorImage::filled(
                look.size.to_array().map(|side| side as usize),
                egui::Color32::BLACK,
            );
            let drawn = match rested {
                Some(_) => renderer
                    .render(&drawing, look.size, image.as_raw_mut())
                    .map(|()| false),
                None => renderer.render_in_time(&drawing, look.size, image.as_raw_mut()),
            };
            (
                renderer,
                drawn
                    .map(|is_coarse| (image, is_coarse))
                    .map_err(|error| error.to_string()),
            )
        }));
    }
}
