//! What a chart sounds like over its song: a hit for every real note, and the metronome.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use super::assets::Assets;
use super::model::{Note, NoteKind};
use super::playback::{NoteTrack, TempoMap};
use crate::audio::tempo::BEATS_PER_BAR;
use crate::audio::{Bus, KIT, Score, Song, Strike};
use crate::document::job::Cancellation;
use crate::document::{Place, Problem};
use crate::tr;

/// Of one line within a few milliseconds. More could not be told apart, and would hold up the audio thread.
const MAX_NOTES_AT_ONCE: usize = 256;
/// Faster beats than this would be a buzz, so they get no click.
const SHORTEST_BEAT_SECONDS: f64 = 0.03;
/// 256 MB for all of a chart's own hit sounds.
const MAX_HIT_SOUND_FRAMES: usize = 1 << 25;

/// Shares the notes with the chart's playback, so making one costs nothing for each note.
#[derive(Clone, Default)]
pub struct ChartScore {
    pub tracks: Vec<Arc<NoteTrack>>,
    pub own_sounds: Arc<OwnSounds>,
    pub metronome: Option<TempoMap>,
    /// Song time less chart time.
    pub offset_seconds: f64,
}

impl ChartScore {
    pub fn is_same_as(&self, other: &Self) -> bool {
        are_same(&self.tracks, &other.tracks)
            && Arc::ptr_eq(&self.own_sounds, &other.own_sounds)
            && (&self.metronome, self.offset_seconds) == (&other.metronome, other.offset_seconds)
    }

    fn sound_of(&self, note: &Note) -> &Arc<Song> {
        let own = note.hit_sound.as_deref().and_then(|name| built_in(name).or_else(|| self.own_sounds.get(name)));
        own.unwrap_or(match note.kind {
            NoteKind::Drag => &KIT.drag,
            NoteKind::Flick => &KIT.flick,
            NoteKind::Tap | NoteKind::Hold | NoteKind::Unknown(_) => &KIT.tap,
        })
    }
}

pub fn are_same(a: &[Arc<NoteTrack>], b: &[Arc<NoteTrack>]) -> bool {
    a.iter().map(Arc::as_ptr).eq(b.iter().map(Arc::as_ptr))
}

/// The names that Phira takes for its own sounds.
fn built_in(name: &str) -> Option<&'static Arc<Song>> {
    match name {
        "tap.mp3" => Some(&KIT.tap),
        "drag.mp3" => Some(&KIT.drag),
        "flick.mp3" => Some(&KIT.flick),
        _ => None,
    }
}

impl Score for ChartScore {
    fn strikes(&self, seconds: Range<f64>, play: &mut dyn FnMut(Strike)) {
        let span = seconds.start - self.offset_seconds..seconds.end - self.offset_seconds;
        for track in &self.tracks {
            let coming = &track.timed()[track.timed().partition_point(|timed| timed.hit < span.start)..];
            for timed in coming.iter().take_while(|timed| timed.hit < span.end).take(MAX_NOTES_AT_ONCE) {
                let note = track.note(timed);
                if note.fake == 0 {
                    play(Strike {
                        seconds: timed.hit + self.offset_seconds,
                        sound: self.sound_of(note),
                        bus: Bus::Hits,
                    });
                }
            }
        }
        let Some(tempo) = &self.metronome else { return };
        let first = tempo.beat_at(span.start).floor();
        for beat in [first, first + 1.0, first + 2.0] {
            let time = tempo.seconds_at(beat);
            if span.contains(&time) && tempo.seconds_at(beat + 1.0) - time >= SHORTEST_BEAT_SECONDS {
                let sound = if beat % BEATS_PER_BAR as f64 == 0.0 { &KIT.downbeat } else { &KIT.beat };
                play(Strike { seconds: time + self.offset_seconds, sound, bus: Bus::Metronome });
            }
        }
    }
}

/// The files that notes name as their `hitsound`. A note whose file cannot be played has its kind's sound.
#[derive(Default)]
pub struct OwnSounds(HashMap<String, Result<Arc<Song>, Problem>>);

impl OwnSounds {
    /// Blocks, so call it in a job. What `self` already holds is not read again.
    pub fn for_notes(&self, tracks: &[Arc<NoteTrack>], assets: &Assets, cancellation: &Cancellation) -> Self {
        let notes = tracks.iter().flat_map(|track| track.timed().iter().map(|timed| track.note(timed)));
        let names = notes.filter_map(|note| note.hit_sound.as_deref());
        let names: BTreeSet<&str> = names.filter(|name| !name.is_empty() && built_in(name).is_none()).collect();
        let mut frames = 0;
        let load = |name: &str| {
            let read = || Song::decode(name, &assets.read(name)?, cancellation).map(Arc::new);
            let has_room = frames <= MAX_HIT_SOUND_FRAMES;
            let sound = has_room.then(|| self.0.get(name).cloned().unwrap_or_else(read));
            frames += sound.iter().flatten().map(|sound| sound.frames().len()).sum::<usize>();
            let code = "audio-hit-sounds-too-long";
            let refusal = || Err(Problem::error(code, Place::WholeFile, tr!(code, name = name)));
            (name.to_owned(), sound.filter(|_| frames <= MAX_HIT_SOUND_FRAMES).unwrap_or_else(refusal))
        };
        Self(names.into_iter().map(load).collect())
    }

    fn get(&self, name: &str) -> Option<&Arc<Song>> {
        self.0.get(name)?.as_ref().ok()
    }

    /// Of the files that are there but cannot be played; the checker names those that are missing.
    pub fn problems(&self) -> Vec<Problem> {
        let problems = self.0.values().filter_map(|sound| sound.as_ref().err());
        let mut problems: Vec<Problem> =
            problems.filter(|problem| problem.code.starts_with("audio-")).cloned().collect();
        problems.sort_by(|a, b| a.message.cmp(&b.message));
        problems
    }
}
