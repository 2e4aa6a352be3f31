//! Draws a chart frame by frame into an MP4.
//!
//! Three things go on at once: this thread lays a frame out, the graphics device draws the one
//! before, and a second thread hands the one before that to FFmpeg, straight from the device's
//! buffer. A fixed set of buffers goes round between the two threads, so memory does not grow.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::chart::assets::Assets;
use crate::chart::check;
use crate::chart::model::Chart;
use crate::chart::resource_pack::ResourcePack;
use crate::chart::ui::preview::Studio;
use crate::chart::video::{Soundtrack, VideoPlan, whole_span};
use crate::document::Problem;
use crate::document::job::Cancellation;
use crate::document::writing::{LargeFile, WriteError};
use crate::ffmpeg::{Encoder, Ffmpeg, FfmpegError, ScratchFile, VideoFormat};
use crate::tr;
use crate::widgets::offscreen::OffscreenError;
use crate::widgets::readback::Readback;

const FRAMES_UNDER_WAY: usize = 3;
/// How soon a cancellation is noticed while FFmpeg takes nothing.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
pub enum VideoError {
    /// With these errors in the chart, any picture would be a guess.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Content(Vec<Problem>),
    /// The size, the rate or the times make no video.
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    Ffmpeg(#[from] FfmpegError),
    #[error(transparent)]
    Graphics(#[from] OffscreenError),
    #[error("{}", tr!("video-scratch-failed", cause = .0.to_string()))]
    Scratch(#[from] io::Error),
    #[error(transparent)]
    NotWritten(#[from] WriteError),
    #[error("{}", tr!("video-cancelled"))]
    Cancelled,
}

pub struct VideoExport<'a> {
    pub chart: &'a Chart,
    pub assets: Assets,
    pub pack: Option<Arc<ResourcePack>>,
    pub ffmpeg: Ffmpeg,
    pub format: VideoFormat,
    /// In chart seconds. Each defaults to that end of the whole chart.
    pub from: Option<f64>,
    pub to: Option<f64>,
}

pub struct Exported {
    /// Why pictures and sounds that the chart names are missing from the video.
    pub gaps: Vec<Problem>,
    /// Why what the video replaced could not be kept.
    pub warning: Option<String>,
}

impl VideoExport<'_> {
    /// Blocks. `report` is told the share of the frames that have been drawn. After an error,
    /// nothing on disk has changed.
    pub fn write(
        self,
        output: LargeFile,
        report: impl FnMut(f64),
        cancellation: &Cancellation,
    ) -> Result<Exported, VideoError> {
        let errors = check::undefined_playback(self.chart);
        if !errors.is_empty() {
            return Err(VideoError::Content(errors));
        }
        let mut studio = Studio::new(self.chart, &self.assets, self.format.size)?;
        studio.use_pack(self.pack.clone());
        studio.use_ffmpeg(self.ffmpeg.clone());
        let playback = studio.playback();
        let mut soundtrack =
            Soundtrack::read(self.chart, playback, &self.assets, self.pack, cancellation);
        let [start, end] = whole_span(self.chart, playback, soundtrack.song_seconds());
        let span = [self.from.unwrap_or(start), self.to.unwrap_or(end)];
        let plan = VideoPlan::new(self.format, span).map_err(VideoError::Impossible)?;

        let sound = ScratchFile::near(output.folder())?;
        soundtrack.write(&plan, sound.file(), cancellation)?;
        let sample_rate = soundtrack.sample_rate();
        let mut gaps = std::mem::take(&mut soundtrack.gaps);
        drop(soundtrack);
        stop_if_requested(cancellation)?;

        let video = ScratchFile::near(output.folder())?;
        let (encoder, pipe) =
            Encoder::start(&self.ffmpeg, self.format, &sound, sample_rate, &video)?;
        film(&mut studio, &plan, encoder, pipe, report, cancellation)?;
        stop_if_requested(cancellation)?;
        gaps.extend(studio.gaps());
        let warning = output.write(video.file())?;
        Ok(Exported { gaps, warning })
    }
}

fn stop_if_requested(cancellation: &Cancellation) -> Result<(), VideoError> {
    if cancellation.is_requested() {
        Err(VideoError::Cancelled)
    } else {
        Ok(())
    }
}

/// Returns once FFmpeg has written the whole video.
fn film(
    studio: &mut Studio,
    plan: &VideoPlan,
    mut encoder: Encoder,
    pipe: ChildStdin,
    report: impl FnMut(f64),
    cancellation: &Cancellation,
) -> Result<(), VideoError> {
    let (to_feeder, filled) = mpsc::channel();
    let (to_drawer, emptied) = mpsc::channel();
    let (device, _) = studio.offscreen().device();
    for _ in 0..FRAMES_UNDER_WAY {
        let _ = to_drawer.send(Readback::new(device, plan.format().size));
    }
    let fed = thread::scope(|scope| {
        let feeder = scope.spawn(move || feed(filled, to_drawer, pipe));
        let drawn = draw_frames(studio, plan, emptied, to_feeder, report, cancellation);
        if drawn.is_err() {
            encoder.stop();
        }
        let fed = feeder.join();
        drawn.map(|()| fed.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    // If the pipe broke, FFmpeg has the reason.
    encoder.finish()?;
    fed?;
    Ok(studio.offscreen().check()?)
}

/// It stops early, with no error of its own, if the feeder has stopped.
fn draw_frames(
    studio: &mut Studio,
    plan: &VideoPlan,
    emptied: Receiver<Readback>,
    to_feeder: Sender<Readback>,
    mut report: impl FnMut(f64),
    cancellation: &Cancellation,
) -> Result<(), VideoError> {
    for frame in 0..plan.frame_count() {
        report(frame as f64 / plan.frame_count() as f64);
        let mut readback = loop {
            stop_if_requested(cancellation)?;
            match emptied.recv_timeout(LONGEST_WAIT) {
                Ok(readback) => break readback,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        studio.draw(plan.seconds_of(frame))?;
        studio.offscreen().start_reading(&mut readback)?;
        let _ = to_feeder.send(readback);
    }
    Ok(())
}

fn feed(
    filled: Receiver<Readback>,
    to_drawer: Sender<Readback>,
    mut pipe: ChildStdin,
) -> Result<(), VideoError> {
    for mut readback in filled {
        let mut written = Ok(());
        readback.finish(|rows| {
            if written.is_ok() {
                written = pipe.write_all(rows);
            }
        })?;
        written.map_err(FfmpegError::from)?;
        let _ = to_drawer.send(readback);
    }
    Ok(())
}
