//! Reading a stranger's video.
//!
//! FFmpeg decides what a file is from its content, and some kinds, such as playlists, are lists of
//! other files and addresses to open. So it is given a copy under a name of ours, may use no
//! protocol but `file`, and may take the copy only for one of a few kinds that hold their own data.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Command};
use std::sync::Arc;

use super::process::Process;
use super::{Ffmpeg, FfmpegError, ScratchFile};

/// `mov` reads MP4 too, and `matroska` reads WebM. A QuickTime track can refer to another file,
/// which FFmpeg follows only with an option that is never given here.
const SELF_CONTAINED_DEMUXERS: &str = "mov,matroska,avi,flv,asf,ogg,gif";
pub(super) const MOST_SIDE_PIXELS: u32 = 8192;
const MOST_FRAMES_PER_SECOND: f64 = 120.0;

/// A video that FFmpeg can read. Clones share one temporary copy, which goes with the last of them.
///
/// Its frames are numbered from 0 at a steady rate, also where the file's own rate varies.
#[derive(Clone, Debug)]
pub struct Video {
    ffmpeg: Ffmpeg,
    copy: Arc<ScratchFile>,
    size: [u32; 2],
    seconds: f64,
    frames_per_second: f64,
}

pub struct Frame {
    pub index: u64,
    /// In pixels.
    pub size: [u32; 2],
    /// Rows from the top, with alpha not premultiplied.
    pub rgba: Vec<u8>,
}

impl Video {
    /// Takes the content of a video file. Blocks while FFmpeg reads through it once.
    pub fn open(ffmpeg: &Ffmpeg, bytes: &[u8]) -> Result<Self, FfmpegError> {
        // A pipe would not do: most MP4s have their index at the end, and scrubbing must seek.
        let copy = ScratchFile::near(&std::env::temp_dir())?;
        copy.file().write_all(bytes)?;

        let mut command = ffmpeg.command();
        read_guarded(&mut command, &copy);
        command.args(["-c", "copy", "-f", "framecrc", "pipe:1"]);
        let (mut process, output) = Process::start_piped(&mut command)?;
        let mut survey = Survey::default();
        for line in BufReader::new(output).lines() {
            survey.note(&line?);
        }
        process.finish().map_err(|error| match error {
            FfmpegError::Failed(cause) if !means_another_kind(&cause) => FfmpegError::Failed(cause),
            _ => FfmpegError::NotAVideo,
        })?;

        let seconds = survey.end_ticks as f64 * survey.seconds_per_tick;
        if survey.size.contains(&0) || !seconds.is_normal() {
            return Err(FfmpegError::NotAVideo);
        }
        if survey.size.iter().any(|&side| side > MOST_SIDE_PIXELS) {
            return Err(FfmpegError::TooLarge);
        }
        let shown_ticks = survey.end_ticks - survey.start_ticks.unwrap_or(0);
        let rate = survey.frame_count as f64 / (shown_ticks as f64 * survey.seconds_per_tick);
        Ok(Self {
            ffmpeg: ffmpeg.clone(),
            copy: Arc::new(copy),
            size: survey.size,
            seconds,
            frames_per_second: rate.clamp(1.0, MOST_FRAMES_PER_SECOND),
        })
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn duration_seconds(&self) -> f64 {
        self.seconds
    }

    pub fn frames_per_second(&self) -> f64 {
        self.frames_per_second
    }

    /// The frame that is nearest to a time, or `None` before the start and from the end on.
    pub fn frame_at(&self, seconds: f64) -> Option<u64> {
        let nearest = |seconds: f64| (seconds * self.frames_per_second).round() as u64;
        let last = nearest(self.seconds).saturating_sub(1);
        (0.0..self.seconds)
            .contains(&seconds)
            .then(|| nearest(seconds).min(last))
    }

    /// Starts decoding at a frame. A video larger than `most_size` is shrunk to fit it, and keeps
    /// its shape. Starting costs some tenths of a second, so read on where the wanted frame is
    /// near.
    pub fn frames_from(&self, index: u64, most_size: [u32; 2]) -> Result<Frames, FfmpegError> {
        let room = |axis: usize| f64::from(most_size[axis]) / f64::from(self.size[axis]);
        let scale = room(0).min(room(1)).min(1.0);
        let size = self
            .size
            .map(|side| ((f64::from(side) * scale).round() as u32).max(1));
        let [width, height] = size;
        let rate = self.frames_per_second;

        let mut command = self.ffmpeg.command();
        if index > 0 {
            // The `fps` filter drops the frames from the key frame on. FFmpeg's own trimming would
            // also drop one that began earlier and is still showing.
            let start = format!("{:.6}", index as f64 / rate);
            command.args(["-noaccurate_seek", "-ss", &start]);
        }
        read_guarded(&mut command, &self.copy);
        let filters = format!("fps={rate:.6}:start_time=0,scale={width}:{height}");
        command.args(["-vf", &filters]);
        command.args(["-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"]);
        let (process, output) = Process::start_piped(&mut command)?;
        Ok(Frames {
            process,
            output,
            size,
            next_index: index,
            has_ended: false,
            _copy: self.copy.clone(),
        })
    }
}

/// Frames in order. Each blocks until it is decoded, and FFmpeg waits while none is asked for.
/// Dropping this ends FFmpeg.
pub struct Frames {
    process: Process,
    output: ChildStdout,
    size: [u32; 2],
    next_index: u64,
    has_ended: bool,
    /// It comes after the process, since Windows cannot remove a file that is open.
    _copy: Arc<ScratchFile>,
}

impl Frames {
    pub fn next_index(&self) -> u64 {
        self.next_index
    }
}

impl Iterator for Frames {
    type Item = Result<Frame, FfmpegError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let [width, height] = self.size;
        let mut rgba = vec![0; width as usize * height as usize * 4];
        if let Err(error) = self.output.read_exact(&mut rgba) {
            self.has_ended = true;
            return match error.kind() {
                io::ErrorKind::UnexpectedEof => self.process.finish().err().map(Err),
                _ => Some(Err(error.into())),
            };
        }
        let index = self.next_index;
        self.next_index += 1;
        Some(Ok(Frame {
            index,
            size: self.size,
            rgba,
        }))
    }
}

/// Adds the copy as the only input, and picks its first stream of moving pictures.
fn read_guarded(command: &mut Command, copy: &ScratchFile) {
    // Decoders pad their rows, and count the padding.
    let most_pixels = (MOST_SIDE_PIXELS + 128).pow(2).to_string();
    command
        .args(["-protocol_whitelist", "file"])
        .args(["-format_whitelist", SELF_CONTAINED_DEMUXERS])
        .args(["-max_pixels", &most_pixels])
        // Phira does not turn a video that was filmed upright.
        .arg("-noautorotate")
        .arg("-i")
        .arg(copy.address())
        .args(["-map", "0:V:0"]);
}

/// Whether FFmpeg's complaint is that the file is no video of an allowed kind. Its own words for
/// that would name the temporary copy and its options, which the user knows nothing of.
fn means_another_kind(cause: &str) -> bool {
    [
        "not on whitelist",
        "matches no streams",
        "Invalid data found",
    ]
    .iter()
    .any(|words| cause.contains(words))
}

/// What FFmpeg's `framecrc` listing says of a stream. The listing is a format made for programs,
/// which its log is not, and it gives a length also for a file whose header has none.
#[derive(Default)]
struct Survey {
    size: [u32; 2],
    seconds_per_tick: f64,
    frame_count: u64,
    start_ticks: Option<i64>,
    end_ticks: i64,
}

impl Survey {
    fn note(&mut self, line: &str) -> Option<()> {
        if let Some(fraction) = line.strip_prefix("#tb 0: ") {
            let (seconds, ticks) = fraction.split_once('/')?;
            self.seconds_per_tick = seconds.parse::<f64>().ok()? / ticks.parse::<f64>().ok()?;
        } else if let Some(size) = line.strip_prefix("#dimensions 0: ") {
            let (width, height) = size.split_once('x')?;
            self.size = [width.parse().ok()?, height.parse().ok()?];
        } else {
            let mut numbers = line.split(',').skip(1).map(|cell| cell.trim().parse());
            let mut next = || -> Option<i64> { numbers.next()?.ok() };
            let (decoded_at, shown_at, length) = (next()?, next()?, next()?);
            // AVI has no times of showing. A time below zero is a frame that an edit list hides.
            let start = if shown_at == i64::MIN {
                decoded_at
            } else {
                shown_at
            };
            if start >= 0 {
                self.frame_count += 1;
                self.start_ticks = Some(self.start_ticks.map_or(start, |first| first.min(start)));
                self.end_ticks = self.end_ticks.max(start.saturating_add(length.max(1)));
            }
        }
        Some(())
    }
}
