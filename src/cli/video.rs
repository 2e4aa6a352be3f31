//! `trowel render CHART -o OUT.mp4`.

use std::io::{self, IsTerminal};
use std::path::Path;

use super::output::{self, Force};
use super::{Failure, refuse_over, sample, warn_of};
use crate::chart::assets::Assets;
use crate::chart::model::Chart;
use crate::chart::resource_pack::ResourcePack;
use crate::chart::ui::video::{Exported, VideoError, VideoExport};
use crate::chart::video::USUAL_FORMAT;
use crate::document::job::Cancellation;
use crate::document::progress::Progress;
use crate::document::writing::LargeFile;
use crate::ffmpeg::{Ffmpeg, VideoFormat};
use crate::tr;

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub struct VideoOptions {
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = sample::seconds, help = tr!("help-render-from"))]
    from: Option<f64>,
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = sample::seconds, help = tr!("help-render-to"))]
    to: Option<f64>,
    #[arg(long, value_name = "WxH", value_parser = size, help = tr!("help-render-size"))]
    size: Option<[u32; 2]>,
    #[arg(long, value_name = "N", help = tr!("help-render-fps"))]
    fps: Option<u32>,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
    };
    sides().ok_or_else(|| tr!("video-not-a-size"))
}

impl VideoOptions {
    pub(super) fn is_any_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn render(
        &self,
        chart: &Chart,
        file: &Path,
        output: &Path,
        force: &Force,
    ) -> Result<(), Failure> {
        let ffmpeg = Ffmpeg::of_this_user().map_err(Failure::unusable)?;
        let output = LargeFile::reserve(output::batch().made_from(file), output, force.rule())?;
        let pack = ResourcePack::of_this_user().unwrap_or_else(|problem| {
            warn_of(file, [problem]);
            None
        });
        let export = VideoExport {
            chart,
            assets: Assets::of(chart, Some(file)),
            pack,
            ffmpeg,
            format: VideoFormat {
                size: self.size.unwrap_or(USUAL_FORMAT.size),
                frames_per_second: self.fps.unwrap_or(USUAL_FORMAT.frames_per_second),
            },
            from: self.from,
            to: self.to,
        };
        let mut meter = Meter::default();
        let result = export.write(output, |share| meter.show(share), &Cancellation::default());
        drop(meter);
        match result {
            Ok(Exported { gaps, warning }) => {
                warn_of(file, gaps);
                if let Some(warning) = warning {
                    eprintln!("{warning}");
                }
                Ok(())
            }
            Err(VideoError::Content(errors)) => refuse_over(file, &errors),
            Err(VideoError::NotWritten(error)) => Err(error.into()),
            Err(other) => Err(Failure::unusable(other)),
        }
    }
}

/// Progress on one line of a terminal, which is blank again afterwards. A log gets none of it.
#[derive(Default)]
struct Meter {
    progress: Progress,
    shown: String,
}

impl Meter {
    /// Enough to cover any earlier text.
    const COLUMNS: usize = 32;

    fn show(&mut self, share: f64) {
        self.progress.report(share);
        let summary = self.progress.summary();
        if summary != self.shown && io::stderr().is_terminal() {
            eprint!("\r{summary:0$}", Self::COLUMNS);
            self.shown = summary;
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if !self.shown.is_empty() {
            eprint!("\r{}\r", " ".repeat(Self::COLUMNS));
        }
    }
}
