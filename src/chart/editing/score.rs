//! What a chart sounds like over its song: a hit for every real note, and the metronome.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use crate::audio::tempo::BEATS_PER_BAR;
use crate::audio::{Bus, KIT, Score, Song, Strike};
use crate::chart::assets::{Assets, BUILT_IN_SOUNDS};
use crate::chart::model::{Note, NoteKind};
use crate::chart::playback::{NoteTrack, TempoMap};
use crate::chart::resource_pack::ResourcePack;
use crate::document::job::Cancellation;
use crate::document::{Place, Problem};
use crate::tr;

/// Within a few milliseconds. More could not be told apart, and would hold up the audio thread.
const MAX_HITS_AT_ONCE: usize = 64;
/// Faster beats than this would be a buzz, so they get no click.
const SHORTEST_BEAT_SECONDS: f64 = 0.03;
/// 256 MB for all of a chart's own hit sounds.
const MAX_HIT_SOUND_FRAMES: usize = 1 << 25;

#[derive(Default)]
pub struct ChartScore {
    pub hits: Option<Arc<Hits>>,
    /// Its sounds take the place of our own.
    pub pack: Option<Arc<ResourcePack>>,
    pub metronome: Option<TempoMap>,
    /// Song time less chart time.
    pub offset_seconds: f64,
}

impl ChartScore {
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.hits.as_ref().map(Arc::as_ptr) == other.hits.as_ref().map(Arc::as_ptr)
            && self.pack.as_ref().map(Arc::as_ptr) == other.pack.as_ref().map(Arc::as_ptr)
            && (&self.metronome, self.offset_seconds) == (&other.metronome, other.offset_seconds)
    }
}

impl Score for ChartScore {
    fn strikes(&self, seconds: Range<f64>, play: &mut dyn FnMut(Strike)) {
        let span = seconds.start - self.offset_seconds..seconds.end - self.offset_seconds;
        if let Some(Hits { hits, sounds, .. }) = self.hits.as_deref() {
            let coming = &hits[hits.partition_point(|hit| hit.seconds < span.start)..];
            for hit in coming
                .iter()
                .take_while(|hit| hit.seconds < span.end)
                .take(MAX_HITS_AT_ONCE)
            {
                let named = hit.named.and_then(|index| sounds[index as usize].as_ref());
                let sound = named.unwrap_or_else(|| plain_sound(hit.plain, self.pack.as_deref()));
                play(Strike {
                    seconds: hit.seconds + self.offset_seconds,
                    sound,
                    bus: Bus::Hits,
                });
            }
        }
        let Some(tempo) = &self.metronome else { return };
        let first = tempo.beat_at(span.start).floor();
        for beat in [first, first + 1.0, first + 2.0] {
            let time = tempo.seconds_at(beat);
            if span.contains(&time) && tempo.seconds_at(beat + 1.0) - time >= SHORTEST_BEAT_SECONDS
            {
                let sound = if beat % BEATS_PER_BAR as f64 == 0.0 {
                    &KIT.downbeat
                } else {
                    &KIT.beat
                };
                play(Strike {
                    seconds: time + self.offset_seconds,
                    sound,
                    bus: Bus::Metronome,
                });
            }
        }
    }
}

/// `index` counts into [`BUILT_IN_SOUNDS`].
fn plain_sound(index: u8, pack: Option<&ResourcePack>) -> &Arc<Song> {
    let index = usize::from(index);
    let of_pack = pack.and_then(|pack| pack.hit_sound(index));
    of_pack.unwrap_or([&KIT.tap, &KIT.drag, &KIT.flick][index])
}

/// The index of a note's sound in [`BUILT_IN_SOUNDS`], and the file that it asks for instead.
fn sound_wanted_by(note: &Note) -> (u8, Option<&str>) {
    let of_kind = match note.kind {
        NoteKind::Tap | NoteKind::Hold | NoteKind::Unknown(_) => 0,
        NoteKind::Drag => 1,
        NoteKind::Flick => 2,
    };
    let name = note.hit_sound.as_deref().filter(|name| !name.is_empty());
    match BUILT_IN_SOUNDS
        .iter()
        .position(|built_in| Some(*built_in) == name)
    {
        Some(index) => (index as u8, None),
        None => (of_kind, name),
    }
}

#[derive(PartialEq)]
struct Hit {
    /// In chart seconds.
    seconds: f64,
    /// An index into [`BUILT_IN_SOUNDS`]. It also stands in for a named sound that cannot be
    /// played.
    plain: u8,
    /// An index into [`Hits::sounds`].
    named: Option<u32>,
}

/// The hits of all lines in order of time. It is a copy, since an edit would have to copy any list
/// of notes that the audio thread shared.
#[derive(Default)]
pub struct Hits {
    hits: Vec<Hit>,
    sounds: Vec<Option<Arc<Song>>>,
    /// By the name that notes give as their `hitsound`.
    files: BTreeMap<String, Result<Arc<Song>, Problem>>,
}

impl Hits {
    /// Blocks, so call it in a job. The files that `self` already holds are not read again.
    pub(crate) fn for_notes(
        &self,
        tracks: Vec<Arc<NoteTrack>>,
        assets: &Assets,
        cancellation: &Cancellation,
    ) -> Self {
        let (mut hits, names) = gather(tracks);
        hits.sort_by(|a, b| {
            a.seconds
                .total_cmp(&b.seconds)
                .then((a.plain, a.named).cmp(&(b.plain, b.named)))
        });
        hits.dedup();
        let mut frames = 0;
        let mut sounds = Vec::new();
        let mut files = BTreeMap::new();
        for name in names {
            let read = || Song::decode(&name, &assets.read(&name)?, cancellation).map(Arc::new);
            let sound = (frames <= MAX_HIT_SOUND_FRAMES)
                .then(|| self.files.get(&name).cloned().unwrap_or_else(read));
            frames += sound
                .iter()
                .flatten()
                .map(|sound| sound.frames().len())
                .sum::<usize>();
            let code = "audio-hit-sounds-too-long";
            let refusal = || {
                Err(Problem::error(
                    code,
                    Place::WholeFile,
                    tr!(code, name = name.as_str()),
                ))
            };
            let sound = sound
                .filter(|_| frames <= MAX_HIT_SOUND_FRAMES)
                .unwrap_or_else(refusal);
            sounds.push(sound.as_ref().ok().cloned());
            files.insert(name, sound);
        }
        Self {
            hits,
            sounds,
            files,
        }
    }

    pub fn sound_of<'a>(&'a self, note: &Note, pack: Option<&'a ResourcePack>) -> &'a Arc<Song> {
        let (plain, name) = sound_wanted_by(note);
        let named = name.and_then(|name| self.files.get(name)?.as_ref().ok());
        named.unwrap_or_else(|| plain_sound(plain, pack))
    }

    /// Why files that notes name are not heard.
    pub(crate) fn unplayable(&self) -> impl Iterator<Item = &Problem> {
        self.files.values().filter_map(|sound| sound.as_ref().err())
    }

    /// Of the files that are there but cannot be played; the checker names those that are missing.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.unplayable()
            .filter(|problem| problem.code.starts_with("audio-"))
    }
}

/// The hits, and the names that they count into. Takes the tracks so as to let go of each as early
/// as it can.
fn gather(tracks: Vec<Arc<NoteTrack>>) -> (Vec<Hit>, Vec<String>) {
    let mut hits = Vec::new();
    let mut names = Vec::new();
    let mut indices = HashMap::new();
    for track in tracks {
        for (timed, note) in track.timed().iter().map(|timed| (timed, track.note(timed))) {
            if note.fake != 0 {
                continue;
            }
            let (plain, name) = sound_wanted_by(note);
            let index_of = |name: &str| {
                *indices.entry(name.to_owned()).or_insert_with(|| {
                    names.push(name.to_owned());
                    names.len() as u32 - 1
                })
            };
            hits.push(Hit {
                seconds: timed.hit,
                plain,
                named: name.map(index_of),
            });
        }
    }
    (hits, names)
}
