//! Develops the window's frames on a thread of its own.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use glam::DVec2;

use super::darkroom::{Darkroom, Shot};
use super::filters::Setting;
use crate::chart::playback::Shading;
use crate::chart::ui::preview::screen::Screen;
use crate::document::job::{Job, Waker};
use crate::document::{Place, Problem};
use crate::tr;
use crate::widgets::offscreen::{self, OffscreenError};

/// Once a frame has taken this long, the picture before it would mislead more than one with no
/// effects.
const PATIENCE: Duration = Duration::from_millis(500);

/// One frame, to be developed once with each list of shadings.
struct Order {
    shot: Shot,
    takes: Vec<Vec<Shading>>,
}

struct Prints {
    /// One for each take.
    images: Vec<ColorImage>,
    problems: Vec<Problem>,
}

/// All that decides how the prints of an order look.
#[derive(PartialEq)]
struct Description {
    shot: Option<(Vec<u64>, Setting)>,
    takes: Vec<Vec<Shading>>,
}

struct Connection {
    /// Lays out the frames. Its textures live on the thread's device.
    context: Context,
    orders: Sender<Order>,
    prints: Receiver<Result<Prints, OffscreenError>>,
    /// Comes after `orders`, since the thread ends only once that is dropped.
    _thread: Awaited,
}

/// A thread that is waited for, though not for long. If the process ended while the thread was
/// closing its device, the driver would be torn down twice.
struct Awaited(Option<Job<()>>);

impl Drop for Awaited {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            thread.wait_at_most(PATIENCE);
        }
    }
}

impl Connection {
    fn open(waker: &Waker) -> Self {
        let (orders, waiting) = mpsc::channel();
        let (finished, prints) = mpsc::channel();
        let waker_of_thread = waker.clone();
        let thread = Job::spawn(waker, move |_| {
            if let Err(error) = serve(&waiting, &finished, &waker_of_thread) {
                let _ = finished.send(Err(error));
            }
        });
        let context = offscreen::new_context();
        Self {
            context,
            orders,
            prints,
            _thread: Awaited(Some(thread)),
        }
    }
}

/// Ends when the other side lets go.
fn serve(
    orders: &Receiver<Order>,
    finished: &Sender<Result<Prints, OffscreenError>>,
    waker: &Waker,
) -> Result<(), OffscreenError> {
    let mut darkroom = Darkroom::new()?;
    for Order { mut shot, takes } in orders {
        let (mut images, mut problems) = (Vec::new(), Vec::new());
        for shadings in &takes {
            problems.extend(darkroom.develop(&mut shot, shadings)?);
            let size = shot.size().map(|side| side as usize);
            let image = images.push_mut(ColorImage::filled(size, Color32::BLACK));
            darkroom.offscreen().read(image.as_raw_mut())?;
        }
        let _ = finished.send(Ok(Prints { images, problems }));
        waker.wake();
    }
    Ok(())
}

/// It starts its thread and its device for the first frame that needs them, and has one frame under
/// way at a time.
#[derive(Default)]
pub(crate) struct Developer {
    connection: Option<Connection>,
    last_ordered: Option<Description>,
    waiting_since: Option<Instant>,
    /// The frame under way is of a moment that the preview has left.
    is_order_outdated: bool,
    textures: Vec<TextureHandle>,
    problems: Vec<Problem>,
    /// The custom shaders, with their texts, that were running when the device failed.
    suspects: Vec<Shading>,
    /// Why there will be no more pictures.
    failure: Option<Problem>,
}

impl Developer {
    /// Orders this frame if it differs from the last and the thread is free. Gives what
    /// [`Screen::paint`] does, if the frame was laid out.
    pub(crate) fn show(
        &mut self,
        window: &Context,
        waker: &Waker,
        screen: &Screen,
        size: [u32; 2],
        mut takes: Vec<Vec<Shading>>,
    ) -> Option<Vec<Option<DVec2>>> {
        if let Some(since) = self.waiting_since {
            match PATIENCE.checked_sub(since.elapsed()) {
                Some(left) => window.request_repaint_after(left),
                None => self.textures.clear(),
            }
            return None;
        }
        if self.failure.is_some() {
            return None;
        }
        for shadings in &mut takes {
            shadings.retain(|shading| {
                self.suspects
                    .iter()
                    .all(|suspect| suspect.custom != shading.custom)
            });
        }
        let connection = self
            .connection
            .get_or_insert_with(|| Connection::open(waker));
        let first = takes.first().map_or(&[][..], Vec::as_slice);
        let (shot, sizes) = Shot::record(&connection.context, screen, size, first);
        let description = Description {
            shot: shot.fingerprint(),
            takes: takes.clone(),
        };
        if description.shot.is_none() || self.last_ordered.as_ref() != Some(&description) {
            // If the thread has ended, the next call finds out why.
            let _ = connection.orders.send(Order { shot, takes });
            self.last_ordered = Some(description);
            self.waiting_since = Some(Instant::now());
            self.is_order_outdated = false;
        }
        Some(sizes)
    }

    /// For a frame that needs no developing. The next one that does must not show an old picture.
    pub(crate) fn rest(&mut self) {
        self.is_order_outdated = true;
        self.last_ordered.take_if(|_| self.waiting_since.is_none());
        self.textures.clear();
        self.problems.clear();
    }

    /// Once a frame: gives `window` the pictures that are finished.
    pub(crate) fn collect(&mut self, window: &Context) {
        let Some(connection) = &self.connection else {
            return;
        };
        let prints = match connection.prints.try_recv() {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => return self.recover(tr!("offscreen-device-lost")),
            Ok(Err(OffscreenError(cause))) => return self.recover(cause),
            Ok(Ok(prints)) => prints,
        };
        self.waiting_since = None;
        if self.is_order_outdated {
            self.last_ordered = None;
            return;
        }
        self.problems = prints.problems;
        self.textures.truncate(prints.images.len());
        for (index, image) in prints.images.into_iter().enumerate() {
            match self.textures.get_mut(index) {
                Some(texture) => texture.set(image, TextureOptions::LINEAR),
                None => self.textures.push(window.load_texture(
                    "effects",
                    image,
                    TextureOptions::LINEAR,
                )),
            }
        }
    }

    /// Starts again without the custom shaders that were running, or gives up if there were none.
    fn recover(&mut self, cause: String) {
        let takes = self
            .last_ordered
            .take()
            .map(|order| order.takes)
            .unwrap_or_default();
        let mut suspects: Vec<Shading> = takes.into_iter().flatten().collect();
        suspects.retain(|shading| shading.custom.is_some());
        let message = OffscreenError(cause).to_string();
        let failure = Problem::warning("offscreen-failed", Place::WholeFile, message);
        let failure = suspects.is_empty().then_some(failure);
        suspects.append(&mut self.suspects);
        *self = Self {
            suspects,
            failure,
            ..Self::default()
        };
    }

    /// The latest picture of this take, which is a frame or so behind.
    pub(crate) fn picture(&self, take: usize) -> Option<TextureId> {
        self.textures.get(take).map(TextureHandle::id)
    }

    pub(crate) fn is_working(&self) -> bool {
        self.waiting_since.is_some()
    }

    /// Why effects are missing from the picture.
    pub(crate) fn problems(&self) -> impl Iterator<Item = Problem> {
        let suspects = self.suspects.iter().map(|suspect| {
            let message = tr!(
                "chart-shader-unplayed",
                cause = tr!("offscreen-device-lost")
            );
            Problem::warning("chart-shader-unplayed", Place::WholeFile, message)
                .within(&suspect.name)
        });
        self.problems
            .iter()
            .chain(&self.failure)
            .cloned()
            .chain(suspects)
    }
}
