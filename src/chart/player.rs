//! The chart's song and its playhead.

use std::sync::Arc;

use super::assets::Assets;
use super::model::Meta;
use crate::audio::{Output, Song, Transport};
use crate::document::Problem;
use crate::document::job::{Job, Waker};

pub struct Player {
    pub transport: Transport,
    offset_seconds: f64,
    /// Where and by what name the song was last looked for.
    sought: Option<(Assets, String)>,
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
    pub fn follow(&mut self, meta: &Meta, assets: Assets, waker: &Waker) {
        self.offset_seconds = meta.offset_ms / 1000.0;
        if self.sought.as_ref().is_none_or(|(known, name)| *known != assets || *name != meta.song) {
            self.sought = Some((assets.clone(), meta.song.clone()));
            self.transport.set_song(None);
            let name = meta.song.clone();
            let load =
                || Job::spawn(waker, move |cancellation| Song::decode(&name, &assets.read(&name)?, cancellation));
            (self.loading, self.problem) = ((!meta.song.is_empty()).then(load), None);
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
