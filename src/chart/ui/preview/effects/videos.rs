//! The chart's videos. FFmpeg decodes each on a thread, and the picture shows the latest frame that
//! has arrived.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use egui::{Color32, ColorImage, Context, Rect, TextureId, pos2, vec2};
use glam::DVec2;

use crate::chart::assets::Assets;
use crate::chart::model::{Chart, VideoScale};
use crate::chart::playback::{Playback, Pose, VideoSprite};
use crate::chart::ui::colours::colour_of;
use crate::chart::ui::preview::canvas::{Canvas, Placement, SmoothEdges};
use crate::chart::ui::preview::texture::Texture;
use crate::document::job::{self, Job, Waker};
use crate::document::{ObjectId, Place, Problem};
use crate::ffmpeg::{Ffmpeg, FfmpegError, Frames, Video};

/// Decoding on through this much of a video is quicker than starting again further on.
const MOST_SECONDS_READ_ON: f64 = 2.0;
/// Each is kept as a temporary file.
const MOST_FILES: usize = 64;

/// Whether a frame waits for its videos.
#[derive(Clone, Copy)]
pub(crate) enum Patience<'a> {
    Wait,
    /// It shows what there is, and this asks for another frame once there is more.
    Never(&'a Waker),
}

impl Patience<'_> {
    pub(super) fn waker(self) -> Waker {
        match self {
            Self::Wait => Waker::none(),
            Self::Never(waker) => waker.clone(),
        }
    }

    /// Empties `slot` and gives the result, if the job in it has ended or is worth waiting for.
    pub(super) fn finish<T: Send + 'static>(
        self,
        slot: &mut Option<Job<T>>,
    ) -> Option<Result<T, Problem>> {
        match self {
            Self::Wait => slot.take().map(Job::wait),
            Self::Never(_) => Job::take_finished(slot),
        }
    }
}

#[derive(Default)]
pub(crate) struct Videos {
    opened: BTreeMap<String, Result<Video, Problem>>,
    opening: Option<Job<(String, Result<Video, Problem>)>>,
    /// For each video that shows now.
    projectors: BTreeMap<ObjectId, Projector>,
}

fn unplayable(file: &str, error: &FfmpegError) -> Problem {
    Problem::warning(
        "chart-video-unplayable",
        Place::WholeFile,
        error.to_string(),
    )
    .within(file)
}

impl Videos {
    /// Opens the videos that the chart names, one after another, and forgets the rest. `ffmpeg` is
    /// asked for only if there is one to open.
    pub(crate) fn follow(
        &mut self,
        chart: &Chart,
        assets: &Assets,
        ffmpeg: impl Fn() -> Result<Ffmpeg, FfmpegError>,
        patience: Patience,
    ) {
        let videos = chart
            .extra
            .effects
            .iter()
            .filter(|effect| effect.is_video());
        let wanted: BTreeSet<String> = videos.filter_map(|video| video.file()).collect();
        self.opened.retain(|file, _| wanted.contains(file));
        for projector in self.projectors.values_mut() {
            projector.take(projector.images.try_recv().ok());
        }
        loop {
            self.opened
                .extend(patience.finish(&mut self.opening).and_then(Result::ok));
            let mut files = wanted.iter().take(MOST_FILES);
            let next = files.find(|file| !self.opened.contains_key(*file));
            let Some(file) = next.filter(|_| self.opening.is_none()).cloned() else {
                return;
            };
            let (assets, ffmpeg) = (assets.clone(), ffmpeg());
            self.opening = Some(Job::spawn(&patience.waker(), move |_| {
                let open = || {
                    let bytes = assets.read(&file)?;
                    let video = ffmpeg.and_then(|ffmpeg| Video::open(&ffmpeg, &bytes));
                    video.map_err(|error| unplayable(&file, &error))
                };
                let video = job::guarded(open).flatten();
                (file, video)
            }));
        }
    }

    /// In seconds, by file, for the videos that can be played.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = (String, f64)> {
        self.opened
            .keys()
            .filter_map(|file| Some((file.clone(), self.length_of(file)?)))
    }

    fn length_of(&self, file: &str) -> Option<f64> {
        Some(self.opened.get(file)?.as_ref().ok()?.duration_seconds())
    }

    /// The frames that show at this time, the lowest first. `screen` is in pixels, and `stretch` is
    /// as for [`Playback::poses`].
    pub(crate) fn frames_at(
        &mut self,
        playback: &Playback,
        seconds: f64,
        stretch: f64,
        screen: [u32; 2],
        patience: Patience,
    ) -> Vec<VideoFrame> {
        let sprites = playback.videos(seconds, stretch, |file| self.length_of(file));
        self.projectors.retain(|id, projector| {
            sprites
                .iter()
                .any(|sprite| sprite.id == *id && sprite.file == projector.file)
        });
        let mut frames = Vec::new();
        for sprite in sprites {
            let Some(Ok(video)) = self.opened.get(&sprite.file) else {
                continue;
            };
            let projector = self
                .projectors
                .entry(sprite.id)
                .or_insert_with(|| Projector::start(&sprite.file, video.clone(), patience.waker()));
            let wish = Wish {
                index: video.frame_at(sprite.seconds).unwrap_or_default(),
                // Dragging the preview's edge must not start FFmpeg again for every pixel.
                most_side: screen[0].max(screen[1]).next_power_of_two(),
            };
            let size = video.size().map(f64::from).into();
            projector.show(wish, patience);
            if let Some(error) = &projector.failure {
                let problem = unplayable(&sprite.file, error);
                self.opened.insert(sprite.file, Err(problem));
            } else if let Some(still) = projector.still.clone() {
                frames.push(VideoFrame {
                    sprite,
                    size,
                    still,
                });
            }
        }
        frames
    }

    pub(crate) fn is_working(&self) -> bool {
        self.opening.is_some()
            || self
                .projectors
                .values()
                .any(|projector| projector.is_waiting)
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.opened
            .values()
            .filter_map(|video| video.as_ref().err())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Wish {
    index: u64,
    /// In pixels.
    most_side: u32,
}

/// `None` is a frame that the file promises and lacks.
type Decoded = Result<Option<ColorImage>, FfmpegError>;

/// Decodes one video, a frame for each wish.
struct Projector {
    file: String,
    wishes: Sender<Wish>,
    images: Receiver<Decoded>,
    last_wish: Option<Wish>,
    is_waiting: bool,
    still: Option<Rc<Still>>,
    failure: Option<FfmpegError>,
    _thread: Job<()>,
}

struct Still {
    image: Arc<ColorImage>,
    texture: Texture,
}

impl Projector {
    fn start(file: &str, video: Video, waker: Waker) -> Self {
        let (wishes, wished) = mpsc::channel();
        let (decoded, images) = mpsc::channel();
        let thread = Job::spawn(&Waker::none(), move |_| {
            let mut running = None;
            for wish in wished {
                let _ = decoded.send(decode(&video, &mut running, wish));
                waker.wake();
            }
        });
        Self {
            file: file.to_owned(),
            wishes,
            images,
            last_wish: None,
            is_waiting: false,
            still: None,
            failure: None,
            _thread: thread,
        }
    }

    /// Wishes that come while a frame is being decoded are dropped, so it never falls behind.
    fn show(&mut self, wish: Wish, patience: Patience) {
        if !self.is_waiting && self.last_wish.replace(wish) != Some(wish) {
            self.is_waiting = self.wishes.send(wish).is_ok();
        }
        if self.is_waiting && matches!(patience, Patience::Wait) {
            self.take(self.images.recv().ok());
        }
    }

    fn take(&mut self, arrived: Option<Decoded>) {
        self.is_waiting &= arrived.is_none();
        match arrived {
            Some(Ok(Some(image))) => {
                self.still = Some(Rc::new(Still {
                    image: Arc::new(image),
                    texture: Texture::default(),
                }));
            }
            Some(Err(error)) => self.failure = Some(error),
            Some(Ok(None)) | None => {}
        }
    }
}

/// `running` is the FFmpeg that was left by the last wish, with the size that it decodes to.
fn decode(
    video: &Video,
    running: &mut Option<(u32, Frames)>,
    Wish { index, most_side }: Wish,
) -> Decoded {
    let reach = (MOST_SECONDS_READ_ON * video.frames_per_second()) as u64;
    running.take_if(|(side, frames)| {
        *side != most_side || !(frames.next_index()..=frames.next_index() + reach).contains(&index)
    });
    let (_, frames) = match running {
        Some(running) => running,
        None => running.insert((most_side, video.frames_from(index, [most_side; 2])?)),
    };
    let skipped = (index - frames.next_index()) as usize;
    let frame = frames.take(skipped + 1).last().transpose()?;
    Ok(frame.map(|mut frame| {
        // Phira shows no transparency of the file's own.
        for [_, _, _, alpha] in frame.rgba.as_chunks_mut().0 {
            *alpha = u8::MAX;
        }
        let size = frame.size.map(|side| side as usize);
        ColorImage::new(size, bytemuck::pod_collect_to_vec(&frame.rgba))
    }))
}

/// A video as it shows at one moment.
pub(crate) struct VideoFrame {
    sprite: VideoSprite,
    /// Of the file, in pixels.
    size: DVec2,
    still: Rc<Still>,
}

impl VideoFrame {
    fn texture(&self, context: &Context) -> TextureId {
        self.still.texture.id(context, || self.still.image.clone())
    }

    /// `area` is the size of the play area.
    pub(crate) fn paint(&self, canvas: &Canvas, area: DVec2) {
        let sprite = &self.sprite;
        let placement = Placement::new(sprite.pose, DVec2::ONE, DVec2::splat(0.5));
        let room = area / self.size;
        let whole = match sprite.scale {
            VideoScale::CropCenter => self.size * room.max_element(),
            VideoScale::Inside => self.size * room.min_element(),
            VideoScale::Fit => area,
        };
        let shown = whole.min(area);
        let faded = |colour: Color32| colour.gamma_multiply(sprite.opacity as f32);
        // The bars lie beside the picture, so that a faint video is as faint as they are.
        let bar = (area - shown) / 2.0;
        let bar_size = DVec2::select(bar.cmpgt(DVec2::splat(1e-6)), bar, area);
        for anchor in [DVec2::ZERO, DVec2::ONE]
            .into_iter()
            .filter(|_| bar_size != area)
        {
            let pose = Pose {
                position: placement.at(area, anchor),
                ..sprite.pose
            };
            let corners = Placement::new(pose, DVec2::ONE, anchor).corners(bar_size);
            canvas.quad(corners, [faded(Color32::BLACK); 4], None);
        }
        let light = Color32::from_gray((sprite.light * 255.0).round() as u8);
        let colour = faded(sprite.colour.map_or(Color32::WHITE, colour_of) * light);
        let part = (shown / whole).as_vec2();
        let part = Rect::from_center_size(pos2(0.5, 0.5), vec2(part.x, part.y));
        let texture = self.texture(canvas.painter.ctx());
        canvas.picture(
            placement.corners(shown),
            texture,
            part,
            colour,
            SmoothEdges::None,
        );
    }
}
