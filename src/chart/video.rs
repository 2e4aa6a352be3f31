//! Which frames a video of a chart has, and what it sounds like. [`super::ui::video`] draws it.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::assets::Assets;
use super::editing::score::{ChartScore, Hits};
use super::model::Chart;
use super::playback::Playback;
use super::resource_pack::ResourcePack;
use crate::audio::{Bus, Mixdown, Song};
use crate::document::Problem;
use crate::document::job::Cancellation;
use crate::ffmpeg::VideoFormat;
use crate::tr;

pub const USUAL_FORMAT: VideoFormat = VideoFormat {
    size: [1920, 1080],
    frames_per_second: 60,
};
pub(crate) const SIDES: RangeInclusive<u32> = 16..=8192;
pub(crate) const FRAME_RATES: RangeInclusive<u32> = 1..=240;
const MOST_HOURS: f64 = 3.0;
/// The hit effect of the last note shows for this long.
const AFTER_LAST_NOTE_SECONDS: f64 = 0.5;
/// A song at one of these keeps its rate. Any other is mixed at the first.
const SAMPLE_RATES: [u32; 2] = [48_000, 44_100];
/// A loud song leaves room for the hits.
const SONG_VOLUME: f32 = 0.7;
const HITS_VOLUME: f32 = 0.55;

/// From the start of the song or the chart to the end of the song and its notes, in chart seconds.
/// With no song, it ends when the lines stop moving.
pub(crate) fn whole_span(
    chart: &Chart,
    playback: &Playback,
    song_seconds: Option<f64>,
) -> [f64; 2] {
    let offset = chart.offset_seconds();
    let end = match song_seconds {
        Some(length) => (length - offset).max(playback.last_note_end() + AFTER_LAST_NOTE_SECONDS),
        None => playback.end() + AFTER_LAST_NOTE_SECONDS,
    };
    [(0.0 - offset).min(0.0), end]
}

/// A video that can be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoPlan {
    format: VideoFormat,
    from_seconds: f64,
    frame_count: u64,
}

impl VideoPlan {
    /// The times are in chart seconds. The error says what to change, in the user's language.
    pub fn new(format: VideoFormat, [from, to]: [f64; 2]) -> Result<Self, String> {
        let is_possible = |side: &u32| SIDES.contains(side) && side.is_multiple_of(2);
        if !format.size.iter().all(is_possible) {
            let (least, most) = SIDES.into_inner();
            return Err(tr!("video-bad-size", least = least, most = most));
        }
        if !FRAME_RATES.contains(&format.frames_per_second) {
            let (least, most) = FRAME_RATES.into_inner();
            return Err(tr!("video-bad-rate", least = least, most = most));
        }
        let seconds = to - from;
        if seconds.is_nan() || seconds <= 0.0 {
            let [from, to] = [from, to].map(|time| format!("{time:.3}"));
            return Err(tr!("video-empty", from = from, to = to));
        }
        if seconds > MOST_HOURS * 3600.0 {
            return Err(tr!("video-too-long", hours = MOST_HOURS));
        }
        let frames = (seconds * f64::from(format.frames_per_second)).round();
        Ok(Self {
            format,
            from_seconds: from,
            frame_count: (frames as u64).max(1),
        })
    }

    pub fn format(&self) -> VideoFormat {
        self.format
    }

    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    /// The chart seconds that a frame shows.
    pub fn seconds_of(&self, frame: u64) -> f64 {
        self.from_seconds + frame as f64 / f64::from(self.format.frames_per_second)
    }

    pub fn duration_seconds(&self) -> f64 {
        self.frame_count as f64 / f64::from(self.format.frames_per_second)
    }
}

/// The song, and a hit for every real note.
pub struct Soundtrack {
    song: Option<Arc<Song>>,
    score: Arc<ChartScore>,
    /// Why sounds that the chart names are not heard.
    pub gaps: Vec<Problem>,
}

impl Soundtrack {
    /// Blocks while the sounds are decoded.
    pub fn read(
        chart: &Chart,
        playback: &Playback,
        assets: &Assets,
        pack: Option<Arc<ResourcePack>>,
        cancellation: &Cancellation,
    ) -> Self {
        let name = &chart.meta.song;
        let decode = || Song::decode(name, &assets.read(name)?, cancellation).map(Arc::new);
        let song = (!name.is_empty()).then(decode).transpose();
        let tracks = playback.lines().iter().map(|line| line.notes.clone());
        let hits = Hits::default().for_notes(tracks.collect(), assets, cancellation);
        let gaps = song.as_ref().err().into_iter().chain(hits.unplayable());
        Self {
            gaps: gaps.cloned().collect(),
            song: song.unwrap_or_default(),
            score: Arc::new(ChartScore {
                hits: Some(Arc::new(hits)),
                pack,
                metronome: None,
                offset_seconds: chart.offset_seconds(),
            }),
        }
    }

    pub fn song_seconds(&self) -> Option<f64> {
        self.song.as_deref().map(Song::duration_seconds)
    }

    pub fn sample_rate(&self) -> u32 {
        let of_song = self.song.as_deref().map(Song::sample_rate);
        of_song
            .filter(|rate| SAMPLE_RATES.contains(rate))
            .unwrap_or(SAMPLE_RATES[0])
    }

    /// Writes exactly as much sound as the video has frames for, as pairs of little-endian `f32`.
    /// It stops short if it is cancelled.
    pub fn write(
        &self,
        plan: &VideoPlan,
        mut output: impl Write,
        cancellation: &Cancellation,
    ) -> io::Result<()> {
        let rate = self.sample_rate();
        let start = plan.seconds_of(0) + self.score.offset_seconds;
        let volume_of = |bus| match bus {
            Bus::Song => SONG_VOLUME,
            Bus::Hits | Bus::Metronome => HITS_VOLUME,
        };
        let mut mixdown = Mixdown::new(
            self.song.clone(),
            self.score.clone(),
            start,
            rate,
            volume_of,
        );
        let mut frames_left = (plan.duration_seconds() * f64::from(rate)).round() as usize;
        while frames_left > 0 && !cancellation.is_requested() {
            let frames = mixdown.render(frames_left.min(rate as usize));
            let bytes: Vec<_> = frames
                .as_flattened()
                .iter()
                .map(|sample| sample.to_le_bytes())
                .collect();
            output.write_all(bytes.as_flattened())?;
            frames_left -= frames.len();
        }
        Ok(())
    }
}
