//! Exporting a video: the dialog that asks for its times and its size, and the export itself.

mod dialog;
mod export;

use std::path::PathBuf;

use egui::Context;

use self::dialog::Choices;
pub use self::export::{Exported, VideoError, VideoExport};
use super::chosen_pack::ChosenPack;
use super::commands::StateCommand;
use crate::chart::assets::Assets;
use crate::chart::editing::ChartState;
use crate::commands::CommandState;
use crate::document::job::Job;
use crate::document::progress::Progress;
use crate::document::writing::{Batch, LargeFile, Replacing};
use crate::document::{AnyDocument as _, Severity, disk};
use crate::ffmpeg::{Ffmpeg, FfmpegError};
use crate::tr;
use crate::widgets::dialog::Outcome;
use crate::widgets::editor::{Host, Request, Wanted};
use crate::widgets::long_tasks::{LongTask, LongTasks, Messages};

pub(crate) const EXTENSION: &str = "mp4";
/// A chart with more faults than this has them listed in the problems panel.
const MOST_GAPS_TOLD: usize = 3;

crate::commands! {
    pub(crate) enum VideoCommand {
        [Export = ("chart-export-video", [], ICON_MOVIE)],
    }
}

impl StateCommand for VideoCommand {
    fn state(self, _: &ChartState) -> CommandState {
        match self {
            Self::Export => CommandState::Enabled,
        }
    }
}

#[derive(Default)]
pub(crate) struct VideoDialog {
    /// They last while the tab is open.
    choices: Choices,
    /// While the dialog is open, whether there is an FFmpeg to export with.
    search: Option<Result<Ffmpeg, FfmpegError>>,
}

impl VideoDialog {
    pub(crate) fn run(&mut self, command: VideoCommand, host: &Host) {
        match command {
            VideoCommand::Export => {
                self.search = Some(Ffmpeg::find(host.environment.ffmpeg.as_deref()));
            }
        }
    }

    pub(crate) fn show(&mut self, context: &Context, state: &ChartState, host: &mut Host) {
        let outcome = match &self.search {
            None => return,
            Some(Ok(_)) => self.choices.ask(context, state),
            Some(Err(error)) => dialog::explain(context, error),
        };
        match outcome {
            Outcome::StillOpen => return,
            Outcome::Cancelled => {}
            Outcome::Chosen(()) => {
                let file = host.path.map(|path| path.with_extension(EXTENSION));
                let untitled = || format!("{}.{EXTENSION}", tr!("video-untitled"));
                let wanted = Wanted::NewFile {
                    name: file.map_or_else(untitled, |file| disk::file_name(&file)),
                    extension: EXTENSION,
                };
                host.requests
                    .push(Request::Path(VideoCommand::Export.command(), wanted));
            }
        }
        self.search = None;
    }

    /// Exports the chart as it is now, in the background. The user has already agreed to replace
    /// whatever is at `path`.
    pub(crate) fn start(&self, path: PathBuf, state: &ChartState, host: &mut Host) {
        let file = disk::file_name(&path);
        if !disk::path_has_extension(&path, &[EXTENSION]) {
            return host.toast(Severity::Error, tr!("video-bad-name", file = file));
        }
        let mut batch = Batch::new(&host.versions());
        // Unsaved work is in no file, so the command line could not make this result again.
        if let Some(source) = host.path.filter(|_| !state.document().is_dirty()) {
            batch = batch.made_from(source);
        }
        let chart = state.chart().clone();
        let assets = Assets::of(&chart, host.path);
        let pack = host.shared.get::<ChosenPack>().pack();
        let named_ffmpeg = host.environment.ffmpeg.clone();
        let format = self.choices.format();
        let span = self.choices.chosen_span(state);
        let progress = Progress::default();
        let reached = progress.clone();
        let title = tr!("exporting", name = file.as_str());
        let job = Job::spawn(host.waker, move |cancellation| {
            let export = || {
                let export = VideoExport {
                    chart: &chart,
                    assets,
                    pack,
                    ffmpeg: Ffmpeg::find(named_ffmpeg.as_deref())?,
                    format,
                    from: span.map(|[from, _]| from),
                    to: span.map(|[_, to]| to),
                };
                let output = LargeFile::reserve(batch, &path, Replacing::Chosen)?;
                export.write(output, |share| reached.report(share), cancellation)
            };
            messages_about(&file, export())
        });
        host.shared.get::<LongTasks>().add(LongTask {
            title,
            progress,
            job,
        });
    }
}

fn messages_about(file: &str, result: Result<Exported, VideoError>) -> Messages {
    let Exported { gaps, warning } = match result {
        Ok(exported) => exported,
        Err(error) => {
            let message = tr!("video-failed", file = file, cause = error.to_string());
            return vec![(Severity::Error, message)];
        }
    };
    let gaps = gaps.into_iter().take(MOST_GAPS_TOLD);
    std::iter::once((Severity::Note, tr!("exported", file = file)))
        .chain(gaps.map(|gap| (Severity::Warning, gap.message)))
        .chain(warning.map(|warning| (Severity::Error, warning)))
        .collect()
}
