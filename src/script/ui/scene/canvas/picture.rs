//! The 3D canvas's picture, drawn on another thread and a device of its own so that the window
//! never waits for it.

use std::time::Duration;

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};

use crate::document::job::{Job, Waker};
use crate::stage::render::Renderer;
use crate::stage::world::{Look, StaticScene};

/// How long the view must rest before a picture that was drawn coarsely is drawn in full.
const SHARPEN_SECONDS: f64 = 0.25;

/// What a job gives back.
struct Drawn {
    renderer: Box<Renderer>,
    image: Result<ColorImage, String>,
    is_coarse: bool,
}

/// What the latest job was asked to draw.
#[derive(Clone, Copy)]
struct Order {
    look: Look,
    /// On the window's clock.
    time: f64,
}

#[derive(Default)]
pub(super) struct Picture {
    latest: Option<Result<TextureHandle, String>>,
    is_coarse: bool,
    /// `None` while a job has it.
    renderer: Option<Box<Renderer>>,
    job: Option<Job<Drawn>>,
    order: Option<Order>,
}

impl Picture {
    /// The picture, or why it could not be drawn. The next change tries again.
    pub fn latest(&self) -> Option<&Result<TextureHandle, String>> {
        self.latest.as_ref()
    }

    pub(crate) fn invalidate(&mut self) {
        self.order = None;
    }

    pub(crate) fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn collect(&mut self, context: &Context) {
        match Job::take_finished(&mut self.job) {
            Some(Ok(drawn)) => {
                let load = |image| context.load_texture("scene", image, TextureOptions::LINEAR);
                self.renderer = Some(drawn.renderer);
                self.is_coarse = drawn.is_coarse;
                self.latest = Some(drawn.image.map(load));
            }
            Some(Err(crash)) => {
                self.is_coarse = false;
                self.latest = Some(Err(crash.message));
            }
            None => {}
        }
    }

    /// Draws only if something has changed, or if a coarse picture can now be drawn in full.
    pub(crate) fn keep_current(
        &mut self,
        context: &Context,
        waker: &Waker,
        world: &mut StaticScene,
        look: Look,
    ) {
        if self.job.is_some() {
            return;
        }
        let now = context.input(|input| input.time);
        let same_order = self.order.filter(|order| order.look == look);
        if let Some(order) = same_order {
            if !self.is_coarse {
                return;
            }
            if now - order.time < SHARPEN_SECONDS {
                return context.request_repaint_after(Duration::from_secs_f64(SHARPEN_SECONDS));
            }
        }
        let sharpens = same_order.is_some();
        self.order = Some(Order { look, time: now });
        let mut renderer = self.renderer.take().unwrap_or_default();
        let drawing = world.draw3d(&look);
        self.job = Some(Job::spawn(waker, move |_| {
            let size = look.size.to_array().map(|side| side as usize);
            let mut image = ColorImage::filled(size, Color32::BLACK);
            let is_coarse = if sharpens {
                renderer
                    .render(&drawing, look.size, image.as_raw_mut())
                    .map(|()| false)
            } else {
                renderer.render_in_time(&drawing, look.size, image.as_raw_mut())
            };
            Drawn {
                renderer,
                is_coarse: matches!(is_coarse, Ok(true)),
                image: is_coarse.map(|_| image).map_err(|error| error.to_string()),
            }
        }));
    }
}
