//! The chart's song and its playhead.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::model::Meta;
use crate::audio::{Output, Song, Transport};
use crate::document::job::{Job, Waker};
use crate::document::{Place, Problem, disk};
use crate::tr;

/// The file that a chart at `chart_path` means by `name`. Charts come from strangers, so nothing outside the
/// chart's folder is given, whether by `..`, an absolute path or a link.
pub fn asset_path(chart_path: Option<&Path>, name: &str) -> Result<PathBuf, Problem> {
    let refusal = |code| Problem::error(code, Place::WholeFile, tr!(code, name = name));
    let chart_path = std::path::absolute(chart_path.ok_or_else(|| refusal("chart-asset-unsaved"))?);
    let folder = chart_path.ok().and_then(|path| path.parent().map(disk::resolve));
    // RPE runs on Windows.
    let relative = PathBuf::from(name.replace('\\', "/"));
    let leads_down = relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    folder
        .filter(|_| leads_down)
        .and_then(|folder| Some(disk::resolve(&folder.join(relative))).filter(|path| path.starts_with(folder)))
        .ok_or_else(|| refusal("chart-asset-outside"))
}

pub struct Player {
    pub transport: Transport,
    offset_seconds: f64,
    /// The chart's path and the song's name that the song was last looked for by.
    sought: Option<(Option<PathBuf>, String)>,
    loading: Option<Job<Result<Song, Problem>>>,
    problem: Option<Problem>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            transport: Transport::new(Output::None),
            offset_seconds: 0.0,
            sought: None,
            loading: None,
            problem: None,
        }
    }
}

impl Player {
    /// Before the first song is loaded, as the transport starts afresh.
    pub fn connect(&mut self, output: Output) {
        let position = self.transport.position();
        self.transport = Transport::new(output);
        self.transport.seek(position);
    }

    /// Once a frame: loads the song that the chart names, and takes up its offset.
    pub fn follow(&mut self, meta: &Meta, chart_path: Option<&Path>, waker: &Waker) {
        self.offset_seconds = meta.offset_ms / 1000.0;
        if self.sought.as_ref().is_none_or(|(path, name)| path.as_deref() != chart_path || *name != meta.song) {
            self.sought = Some((chart_path.map(Path::to_owned), meta.song.clone()));
            self.transport.set_song(None);
            (self.loading, self.problem) = match asset_path(chart_path, &meta.song) {
                _ if meta.song.is_empty() => (None, None),
                Ok(path) => (Some(Song::load_in_background(path, waker)), None),
                Err(problem) => (None, Some(problem)),
            };
        }
        match Job::take_finished(&mut self.loading).map(Result::flatten) {
            Some(Ok(song)) => self.transport.set_song(Some(Arc::new(song))),
            Some(Err(problem)) => self.problem = Some(problem),
            None => {}
        }
    }

    /// Makes the next [`Self::follow`] read the song again.
    pub fn forget_song(&mut self) {
        self.sought = None;
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Why there is no song, if the chart names one.
    pub fn problems(&self) -> &[Problem] {
        self.problem.as_slice()
    }

    /// The playhead in chart seconds.
    pub fn seconds(&self) -> f64 {
        self.transport.position() - self.offset_seconds
    }

    pub fn seek(&mut self, chart_seconds: f64) {
        self.transport.seek(self.song_seconds(chart_seconds));
    }

    pub fn song_seconds(&self, chart_seconds: f64) -> f64 {
        chart_seconds + self.offset_seconds
    }

    /// The earlier of the song's start and the chart's, in chart seconds.
    pub fn start(&self) -> f64 {
        (-self.offset_seconds).min(0.0)
    }

    /// In chart seconds.
    pub fn song_end(&self) -> Option<f64> {
        self.transport.song().map(|song| song.duration_seconds() - self.offset_seconds)
    }
}
