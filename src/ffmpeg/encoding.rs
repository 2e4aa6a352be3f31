//! Making an MP4, in H.264 and AAC, of frames and samples of our own.

use std::io::{self, Read};
use std::process::{ChildStdin, Stdio};

use super::process::Process;
use super::{Ffmpeg, FfmpegError, ScratchFile};

/// Players take a video of this size to be BT.709, but FFmpeg converts with BT.601 unless it is
/// told otherwise. Newer versions take the tags from the frames, and older ones from the options.
const COLOUR_FILTERS: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
const COLOUR_TAGS: &str =
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
/// For an encoder that has no constant quality. It makes 15 Mbit/s at 1920x1080 and 60 frames.
const BITS_PER_PIXEL: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VideoFormat {
    /// In pixels. Both must be even.
    pub size: [u32; 2],
    pub frames_per_second: u32,
}

/// A running FFmpeg that is fed with frames. Dropping this ends it.
pub struct Encoder(Process);

impl Encoder {
    /// `sound` holds the whole soundtrack, as pairs of little-endian `f32`. Write the frames to the
    /// pipe as rows of RGBA from the top, and then drop it.
    pub fn start(
        ffmpeg: &Ffmpeg,
        format: VideoFormat,
        sound: &ScratchFile,
        sample_rate: u32,
        output: &ScratchFile,
    ) -> Result<(Self, ChildStdin), FfmpegError> {
        let [width, height] = format.size;
        let rate = format.frames_per_second;
        let frames = format!(
            "-f rawvideo -pixel_format rgba -video_size {width}x{height} -framerate {rate}"
        );
        let mut command = ffmpeg.command();
        command
            .args(frames.split(' '))
            .args(["-i", "pipe:0"])
            .args([
                "-f",
                "f32le",
                "-ac",
                "2",
                "-ar",
                &sample_rate.to_string(),
                "-i",
            ])
            .arg(sound.address())
            .args(["-vf", COLOUR_FILTERS])
            .args(COLOUR_TAGS.split(' '))
            .args(h264_options(ffmpeg, format)?.split(' '))
            .args(["-c:a", "aac", "-b:a", "256k"])
            // With its index first, a video plays while it is still being downloaded.
            .args(["-movflags", "+faststart", "-f", "mp4", "-y"])
            .arg(output.address())
            .stdin(Stdio::piped());
        let mut process = Process::start(&mut command)?;
        let pipe = process.child.stdin.take();
        let pipe = pipe.ok_or_else(|| io::Error::from(io::ErrorKind::BrokenPipe))?;
        Ok((Self(process), pipe))
    }

    /// Ends FFmpeg at once, which also frees a thread that waits on the pipe.
    pub fn stop(&mut self) {
        let _ = self.0.child.kill();
    }

    /// Waits until the file is whole. If the pipe broke, this gives the reason.
    pub fn finish(mut self) -> Result<(), FfmpegError> {
        self.0.finish()
    }
}

/// Some systems, such as Fedora, build FFmpeg without x264.
fn h264_options(ffmpeg: &Ffmpeg, format: VideoFormat) -> Result<String, FfmpegError> {
    let (mut process, mut output) = Process::start_piped(ffmpeg.command().arg("-encoders"))?;
    let mut listing = Vec::new();
    output.read_to_end(&mut listing)?;
    process.finish()?;
    let listing = String::from_utf8_lossy(&listing);
    let has = |encoder: &str| listing.split_whitespace().any(|word| word == encoder);
    if has("libx264") {
        Ok("-c:v libx264 -preset veryfast -crf 18".to_owned())
    } else if has("libopenh264") {
        let [width, height] = format.size.map(f64::from);
        let bits = width * height * f64::from(format.frames_per_second) * BITS_PER_PIXEL;
        Ok(format!("-c:v libopenh264 -b:v {bits:.0}"))
    } else {
        Err(FfmpegError::NoEncoder)
    }
}
