//! Everything that is heard of a chart, and its playhead.

use std::sync::{Arc, LazyLock, Weak};

use super::score::{ChartScore, Hits};
use super::timing::bpm_list;
use crate::audio::tempo::Timing;
use crate::audio::{KIT, Onsets, Output, Sketch, Song, Transport};
use crate::chart::assets::Assets;
use crate::chart::model::{Chart, Note};
use crate::chart::playback::{Playback, TempoMap};
use crate::chart::resource_pack::ResourcePack;
use crate::document::Problem;
use crate::document::job::{Job, Waker};

pub struct Player {
    pub transport: Transport,
    pub has_metronome: bool,
    /// A tempo that is being tried out. The metronome follows it, and the notes, which do not yet,
    /// are silent.
    pub trial: Option<Timing>,
    /// Whether a moment of the song sounds when the playhead is dragged.
    pub is_scrub_audible: bool,
    /// Its hit sounds take the place of our own.
    pub pack: Option<Arc<ResourcePack>>,
    /// A note then sounds only when it is hit, and playback passes through the loop.
    is_played_by_hand: bool,
    offset_seconds: f64,
    /// In chart seconds.
    looped: Option<[f64; 2]>,
    /// The loop before the last change to it.
    last_loop: Option<[f64; 2]>,
    /// Where the playhead goes when playback stops, in chart seconds.
    return_to: Option<f64>,
    /// Where playback last began, in chart seconds.
    pub played_from: f64,
    jumps: u64,
    /// Where and by what name the song was last looked for.
    sought: Option<(Assets, String)>,
    loading: Option<Job<Result<Song, Problem>>>,
    sketch: Sketch,
    onsets: Option<Arc<Onsets>>,
    finding_onsets: Option<Job<Onsets>>,
    song_problem: Option<Problem>,
    /// The score that the transport was last given.
    score: Arc<ChartScore>,
    hits: Arc<Hits>,
    /// The timings of the notes that the hits were last asked for.
    heard_tracks: Vec<Weak<()>>,
    gathering: Option<Job<Hits>>,
    problems: Vec<Problem>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            transport: Transport::new(Output::None),
            has_metronome: false,
            trial: None,
            is_scrub_audible: true,
            pack: None,
            is_played_by_hand: false,
            offset_seconds: 0.0,
            looped: None,
            last_loop: None,
            return_to: None,
            played_from: 0.0,
            jumps: 0,
            sought: None,
            loading: None,
            sketch: Sketch::default(),
            onsets: None,
            finding_onsets: None,
            song_problem: None,
            score: Arc::default(),
            hits: Arc::default(),
            heard_tracks: Vec::new(),
            gathering: None,
            problems: Vec::new(),
        }
    }
}

impl Player {
    /// A silent one with the same playhead and loop, for a large operation.
    pub(super) fn working_copy(&self) -> Self {
        let mut copy = Self {
            offset_seconds: self.offset_seconds,
            onsets: self.onsets.clone(),
            ..Self::default()
        };
        copy.transport.seek(self.transport.position());
        copy.loop_transport(self.looped);
        copy
    }

    /// Moves the playhead and the loop, if the operation has moved those of its copy.
    pub(super) fn take_over(&mut self, copy: &Self) {
        if copy.looped != self.looped {
            self.set_loop_range(copy.looped);
        }
        if copy.jumps > 0 {
            self.go_to(copy.seconds());
        }
    }

    /// Once a frame: loads the sounds that the chart names, and takes up its offset, notes and
    /// tempo.
    pub fn follow(&mut self, chart: &Chart, playback: &Playback, assets: Assets, waker: &Waker) {
        self.offset_seconds = chart.offset_seconds();
        self.follow_song(&chart.meta.song, &assets, waker);
        self.follow_notes(playback, assets, waker);
        self.instruct_transport(playback.tempo());
    }

    /// Takes effect at once, so that no note sounds by itself meanwhile.
    pub(crate) fn set_played_by_hand(&mut self, is_by_hand: bool, tempo: &TempoMap) {
        self.is_played_by_hand = is_by_hand;
        self.instruct_transport(tempo);
    }

    /// Plays the note's sound now.
    pub(crate) fn sound_hit(&mut self, note: &Note) {
        let sound = self.hits.sound_of(note, self.pack.as_deref());
        self.transport.strike_now(sound);
    }

    /// Plays the resource pack's music for the end of a play, if it has any.
    pub(crate) fn sound_ending(&mut self) {
        if let Some(ending) = self.pack.as_deref().and_then(ResourcePack::ending) {
            self.transport.strike_now(ending);
        }
    }

    pub(crate) fn end_long_sounds(&mut self) {
        // The mixer cuts them off at any jump.
        self.transport.seek(self.transport.position());
    }

    /// Gives the transport the loop, and what is to sound over the song.
    fn instruct_transport(&mut self, tempo: &TempoMap) {
        if self.is_played_by_hand {
            self.transport.set_loop(None);
        } else {
            self.loop_transport(self.looped);
        }
        let score = match &self.trial {
            Some(timing) => ChartScore {
                hits: None,
                pack: None,
                metronome: Some(TempoMap::new(&bpm_list(timing))),
                offset_seconds: timing.offset_seconds,
            },
            None => ChartScore {
                hits: (!self.is_played_by_hand).then(|| self.hits.clone()),
                pack: self.pack.clone(),
                metronome: self.has_metronome.then(|| tempo.clone()),
                offset_seconds: self.offset_seconds,
            },
        };
        if !score.is_same_as(&self.score) {
            // Here, or else the audio thread would have to make the sounds at the first note.
            LazyLock::force(&KIT);
            self.score = Arc::new(score);
            self.transport.set_score(self.score.clone());
        }
    }

    fn follow_song(&mut self, name: &str, assets: &Assets, waker: &Waker) {
        if self
            .sought
            .as_ref()
            .is_none_or(|(known, known_name)| known != assets || known_name != name)
        {
            if self
                .sought
                .as_ref()
                .is_none_or(|(known, _)| known != assets)
            {
                self.hits = Arc::default();
                self.heard_tracks.clear();
                self.gathering = None;
            }
            let (assets, name) = self
                .sought
                .insert((assets.clone(), name.to_owned()))
                .clone();
            self.transport.set_song(None);
            self.sketch = Sketch::default();
            self.onsets = None;
            self.finding_onsets = None;
            let sketch = self.sketch.clone();
            self.loading = (!name.is_empty()).then(|| {
                Job::spawn(waker, move |cancellation| {
                    Song::decode_showing(&name, &assets.read(&name)?, cancellation, &sketch)
                })
            });
            self.song_problem = None;
            self.list_problems();
        }
        if let Some(found) = Job::take_finished(&mut self.finding_onsets) {
            self.onsets = found.ok().map(Arc::new);
        }
        match Job::take_finished(&mut self.loading).map(Result::flatten) {
            Some(Ok(song)) => {
                let song = Arc::new(song);
                self.transport.set_song(Some(song.clone()));
                self.finding_onsets = Some(Job::spawn(waker, move |cancellation| {
                    Onsets::of(&song, cancellation)
                }));
            }
            Some(Err(problem)) => {
                self.song_problem = Some(problem);
                self.list_problems();
            }
            None => {}
        }
    }

    fn follow_notes(&mut self, playback: &Playback, assets: Assets, waker: &Waker) {
        if let Some(Ok(hits)) = Job::take_finished(&mut self.gathering) {
            self.hits = Arc::new(hits);
            self.list_problems();
        }
        let tracks = || {
            playback
                .lines()
                .iter()
                .map(|line| &line.notes)
                .filter(|notes| !notes.timed().is_empty())
        };
        let timings = || tracks().map(|notes| &notes.timing);
        if self.gathering.is_none()
            && !timings()
                .map(Arc::as_ptr)
                .eq(self.heard_tracks.iter().map(Weak::as_ptr))
        {
            self.heard_tracks = timings().map(Arc::downgrade).collect();
            let known = self.hits.clone();
            let tracks = tracks().cloned().collect();
            self.gathering = Some(Job::spawn(waker, move |cancellation| {
                known.for_notes(tracks, &assets, cancellation)
            }));
        }
    }

    fn list_problems(&mut self) {
        self.problems = self
            .song_problem
            .iter()
            .chain(self.hits.problems())
            .cloned()
            .collect();
    }

    /// Makes the next [`Self::follow`] read the song and the hit sounds again.
    pub(crate) fn forget_sounds(&mut self) {
        self.sought = None;
    }

    /// Whether the song is on its way.
    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// What has arrived of a song that is on its way.
    pub(crate) fn arriving_song(&self) -> Option<&Sketch> {
        self.is_loading().then_some(&self.sketch)
    }

    /// They arrive a moment after the song.
    pub fn onsets(&self) -> Option<&Onsets> {
        self.onsets.as_deref()
    }

    pub(crate) fn is_finding_onsets(&self) -> bool {
        self.finding_onsets.is_some()
    }

    /// Whether the song or the hit sounds are on their way.
    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.gathering.is_some()
    }

    /// Why a sound that the chart names is not heard.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The playhead in chart seconds.
    pub fn seconds(&self) -> f64 {
        self.transport.position() - self.offset_seconds
    }

    pub fn seek(&mut self, chart_seconds: f64) {
        self.transport.seek(self.song_seconds(chart_seconds));
    }

    /// Moves the playhead, and asks for it to be in view.
    pub fn go_to(&mut self, chart_seconds: f64) {
        self.seek(chart_seconds.max(self.start()));
        self.bring_into_view();
    }

    /// Moves the playhead as a drag does: a moment of the song sounds there. Playback waits for as
    /// long as this is called every frame.
    pub fn scrub_to(&mut self, chart_seconds: f64) {
        let song_seconds = self.song_seconds(chart_seconds.max(self.start()));
        self.transport.scrub(song_seconds, self.is_scrub_audible);
    }

    pub(crate) fn scrub_in_view(&mut self, chart_seconds: f64) {
        self.scrub_to(chart_seconds);
        self.bring_into_view();
    }

    pub(crate) fn bring_into_view(&mut self) {
        self.jumps += 1;
    }

    /// How often the playhead has been asked to be in view. A view that scrolls by itself shows the
    /// playhead whenever this has changed.
    pub fn jumps(&self) -> u64 {
        self.jumps
    }

    /// If it is playing, the next [`Self::pause`] brings the playhead back to where it is now.
    pub(crate) fn return_here_on_pause(&mut self) {
        self.return_to = self.transport.is_playing().then(|| self.seconds());
    }

    /// Pauses, and stays here even if [`Self::return_here_on_pause`] was called.
    pub(crate) fn pause_here(&mut self) {
        self.return_to = None;
        self.pause();
    }

    pub fn pause(&mut self) {
        self.transport.pause();
        if let Some(seconds) = self.return_to.take() {
            self.go_to(seconds);
        }
    }

    pub(crate) fn last_loop(&self) -> Option<[f64; 2]> {
        self.last_loop
    }

    /// The stretch that playback repeats, in chart seconds, the earlier first.
    pub fn loop_range(&self) -> Option<[f64; 2]> {
        self.looped
    }

    /// The ends may come in either order. A range too short to hear is the same as none.
    pub fn set_loop_range(&mut self, range: Option<[f64; 2]>) {
        self.last_loop = self.looped.or(self.last_loop);
        self.loop_transport(range);
    }

    fn loop_transport(&mut self, range: Option<[f64; 2]>) {
        let range = range.map(|[a, b]| [a.min(b), a.max(b)]);
        self.transport
            .set_loop(range.map(|ends| ends.map(|seconds| self.song_seconds(seconds))));
        self.looped = range.filter(|_| self.transport.looped().is_some());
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
        self.transport
            .song()
            .map(|song| song.duration_seconds() - self.offset_seconds)
    }
}
