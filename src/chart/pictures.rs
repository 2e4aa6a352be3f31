//! A chart's background and textures, decoded to pixels. Every size is checked before anything is
//! allocated for it.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{
    AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, ImageFormat, ImageReader,
    Limits, RgbaImage, imageops,
};

use super::assets::Assets;
use super::playback::scene::GifTime;
use crate::document::job::Cancellation;
use crate::document::{Place, Problem};
use crate::tr;

/// In pixels, of a file that is read.
const LONGEST_SIDE_READ: u32 = 8192;
/// The longest side of a frame that is kept, in pixels. Every graphics device takes this size.
const LONGEST_SIDE_KEPT: u32 = 2048;
const LONGEST_GIF_SIDE_KEPT: u32 = 512;
const MOST_GIF_FRAMES: usize = 1000;
const BACKGROUND_SIDE: u32 = 256;
/// Phira's, as a standard deviation in the file's own pixels.
const BACKGROUND_BLUR: f32 = 50.0;
/// The memory that all the pictures of one chart may take.
pub(crate) const MOST_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// Small and blurred.
    Background,
    Texture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureKind {
    Still,
    /// Only this kind can follow gif events. A GIF whose frames take no time is still, as Phira
    /// hangs on playing it.
    Gif,
}

/// What kind of picture this is, or why Phira cannot decode it. It decodes the picture, so call it
/// in a job.
pub fn inspect(name: &str, bytes: &[u8]) -> Result<PictureKind, Problem> {
    let kind = || {
        // Phira has the library's own limit on memory, and none on the sides.
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let is_gif = reader.format() == Some(ImageFormat::Gif);
        reader.decode()?;
        if !is_gif {
            return Ok(PictureKind::Still);
        }
        // Phira crashes on a damaged frame, however late it comes.
        let mut takes_time = false;
        for frame in gif_frames(bytes)?.take(MOST_GIF_FRAMES) {
            takes_time |= !std::time::Duration::from(frame?.delay()).is_zero();
        }
        Ok(if takes_time {
            PictureKind::Gif
        } else {
            PictureKind::Still
        })
    };
    kind().map_err(|error| problem_of(name, error))
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE_READ);
    limits.max_image_height = Some(LONGEST_SIDE_READ);
    limits
}

fn gif_frames(bytes: &[u8]) -> Result<Frames<'_>, ImageError> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    decoder.set_limits(limits())?;
    Ok(decoder.into_frames())
}

fn problem_of(name: &str, error: ImageError) -> Problem {
    if let ImageError::Limits(_) = error {
        let megabytes = MOST_BYTES >> 20;
        let message = tr!(
            "chart-picture-too-large",
            name = name,
            side = LONGEST_SIDE_READ,
            frames = MOST_GIF_FRAMES,
            megabytes = megabytes
        );
        return Problem::warning("chart-picture-too-large", Place::WholeFile, message);
    }
    let message = tr!(
        "chart-picture-unreadable",
        name = name,
        cause = error.to_string()
    );
    Problem::warning("chart-picture-unreadable", Place::WholeFile, message)
}

pub struct Picture {
    /// In the file's own pixels, which the frames may have fewer of.
    pub size: [u32; 2],
    /// Never empty. Alpha is premultiplied.
    pub frames: Vec<RgbaImage>,
    /// When each frame gives way to the next, in seconds.
    ends: Vec<f64>,
}

impl Picture {
    /// Blocks, so call it in a job. `room` is what is left of [`MOST_BYTES`].
    pub fn read(
        assets: &Assets,
        name: &str,
        purpose: Purpose,
        room: usize,
        cancellation: &Cancellation,
    ) -> Result<Self, Problem> {
        Self::decode(&assets.read(name)?, purpose, room, cancellation)
            .map_err(|error| problem_of(name, error))
    }

    fn decode(
        bytes: &[u8],
        purpose: Purpose,
        room: usize,
        cancellation: &Cancellation,
    ) -> Result<Self, ImageError> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut picture = Self {
            size: [0; 2],
            frames: Vec::new(),
            ends: Vec::new(),
        };
        if purpose == Purpose::Texture && reader.format() == Some(ImageFormat::Gif) {
            for frame in gif_frames(bytes)?.take_while(|_| !cancellation.is_requested()) {
                let frame = frame?;
                // As browsers do, since many GIFs state no delay.
                let delay = std::time::Duration::from(frame.delay()).as_secs_f64();
                picture.push(
                    frame.into_buffer(),
                    if delay > 0.01 { delay } else { 0.1 },
                    LONGEST_GIF_SIDE_KEPT,
                    room,
                )?;
            }
        }
        if picture.frames.is_empty() {
            reader.limits(limits());
            let side = if purpose == Purpose::Background {
                BACKGROUND_SIDE
            } else {
                LONGEST_SIDE_KEPT
            };
            picture.push(reader.decode()?.into_rgba8(), 1.0, side, room)?;
        }
        if purpose == Purpose::Background {
            let frame = &picture.frames[0];
            let blur = BACKGROUND_BLUR * frame.width() as f32 / picture.size[0] as f32;
            picture.frames[0] = imageops::fast_blur(frame, blur.max(1.0));
        }
        Ok(picture)
    }

    fn push(
        &mut self,
        mut frame: RgbaImage,
        seconds: f64,
        side: u32,
        room: usize,
    ) -> Result<(), ImageError> {
        self.size = frame.dimensions().into();
        for pixel in frame
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .filter(|pixel| pixel[3] < 255)
        {
            let alpha = u16::from(pixel[3]);
            for channel in pixel[..3].iter_mut() {
                *channel = (u16::from(*channel) * alpha / 255) as u8;
            }
        }
        if self.size.iter().any(|length| *length > side) {
            frame = DynamicImage::from(frame).thumbnail(side, side).into_rgba8();
        }
        self.frames.push(frame);
        self.ends.push(self.ends.last().unwrap_or(&0.0) + seconds);
        if self.frames.len() > MOST_GIF_FRAMES || self.byte_count() > room || self.size.contains(&0)
        {
            return Err(ImageError::Limits(image::error::LimitError::from_kind(
                image::error::LimitErrorKind::DimensionError,
            )));
        }
        Ok(())
    }

    pub(crate) fn byte_count(&self) -> usize {
        self.frames.iter().map(|frame| frame.len()).sum()
    }

    /// An index into the frames.
    pub fn frame_at(&self, time: GifTime) -> usize {
        let length = self.ends[self.ends.len() - 1];
        let seconds = match time {
            GifTime::Share(share) => share * length,
            GifTime::Looping { share, seconds } => (share * length + seconds).rem_euclid(length),
        };
        self.ends
            .partition_point(|end| *end <= seconds)
            .min(self.ends.len() - 1)
    }
}
