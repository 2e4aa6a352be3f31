//! What a player who misses nothing would see: combo, score, hit effects and the notes to hit
//! together.

use glam::DVec2;

use super::scene::NoteSprite;
use super::{Playback, TimedNote};
use crate::chart::model::{Note, Rgb};

/// How long a hit effect lasts, unless a resource pack says otherwise.
pub const EFFECT_SECONDS: f64 = 0.5;
/// Between the effects of a note that is held.
pub const HOLD_PULSE_SECONDS: f64 = 0.15;
/// More than this would hide the screen, so the oldest are left out.
pub const MOST_EFFECTS: usize = 64;
/// Times this close are the same beat, reached through different BPM factors or fractions.
const SAME_TIME_SECONDS: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// A hold counts when it ends, and a fake note never.
    pub combo: usize,
    pub total: usize,
}

impl Score {
    pub fn points(self) -> u32 {
        (1e6 * self.combo as f64 / self.total.max(1) as f64).round() as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitEffect {
    /// Where the note met the line. The effect stays there when the line moves on.
    pub position: DVec2,
    /// How its note was turned, clockwise.
    pub degrees: f64,
    /// From 0 to 1.
    pub progress: f64,
    /// The hit was a Good, and not a Perfect.
    pub is_good: bool,
    pub tint: Option<Rgb>,
    /// The same every time this hit is played, and different from its neighbours'.
    pub seed: u64,
}

impl Playback {
    pub fn score(&self, seconds: f64) -> Score {
        let counts = self.lines.iter().map(|played| played.notes.scored(seconds));
        counts.fold(Score::default(), |sum, [over, all]| Score {
            combo: sum.combo + over,
            total: sum.total + all,
        })
    }

    /// The hit effects that show on the lines with these indices, the oldest first.
    pub(super) fn hit_effects(
        &self,
        lines: &[usize],
        seconds: f64,
        stretch: f64,
        effect_seconds: f64,
    ) -> Vec<HitEffect> {
        let hits_of = |&index: &usize| {
            let notes = &self.lines[index].notes;
            let played = notes.played_between(seconds - effect_seconds, seconds);
            let real = played
                .map(|timed| (timed, notes.note(timed)))
                .filter(|(_, note)| note.fake == 0);
            real.take(MOST_EFFECTS).flat_map(move |(timed, note)| {
                pulses(timed, seconds, effect_seconds).map(move |at| (at, index, note))
            })
        };
        let mut hits: Vec<_> = lines.iter().flat_map(hits_of).collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let latest = &hits[hits.len().saturating_sub(MOST_EFFECTS)..];
        let effects = latest.iter().map(|&(at, index, note)| HitEffect {
            progress: (seconds - at) / effect_seconds,
            ..self.hit_effect(index, note, at, stretch)
        });
        effects.collect()
    }

    /// The effect that a Perfect on this note of the line with this index sets off, as it begins.
    pub(crate) fn hit_effect(
        &self,
        index: usize,
        note: &Note,
        seconds: f64,
        stretch: f64,
    ) -> HitEffect {
        let (side, turn) = if note.is_in_front() {
            (1.0, 0.0)
        } else {
            (-1.0, 180.0)
        };
        let on_line = DVec2::new(note.x * stretch, side * note.speed * note.y_offset);
        let pose = self.lineage(index).pose(seconds, stretch);
        HitEffect {
            position: pose.place(on_line),
            degrees: pose.degrees + turn,
            progress: 0.0,
            is_good: false,
            tint: note.hit_effect_tint,
            seed: seconds.to_bits() ^ note.x.to_bits().rotate_left(32),
        }
    }

    /// The other note of a pair may be off the screen, so every line is asked.
    pub(super) fn mark_multi_hits(&self, sprites: &mut [NoteSprite]) {
        let mut times: Vec<f64> = sprites.iter().map(|sprite| sprite.hit).collect();
        times.sort_unstable_by(f64::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier <= SAME_TIME_SECONDS);
        let first_from =
            |seconds: f64| times.partition_point(|time| *time < seconds - SAME_TIME_SECONDS);
        let mut counts = vec![0; times.len()];
        for played in &self.lines {
            // Each list skips to the other's next entry, so that the shorter one sets the cost.
            let (mut notes, mut next) = (played.notes.timed(), 0);
            while let Some(&time) = times.get(next) {
                notes =
                    &notes[notes.partition_point(|timed| timed.hit < time - SAME_TIME_SECONDS)..];
                let Some(first) = notes.first() else { break };
                counts[next] += notes
                    .iter()
                    .take(2)
                    .filter(|timed| timed.hit <= time + SAME_TIME_SECONDS)
                    .count();
                next = first_from(first.hit).max(next + 1);
            }
        }
        for sprite in sprites {
            sprite.is_multi_hit = counts
                .get(first_from(sprite.hit))
                .is_some_and(|count| *count > 1);
        }
    }
}

/// When the effects of this note that still show were set off.
fn pulses(
    timed: &TimedNote,
    seconds: f64,
    effect_seconds: f64,
) -> impl Iterator<Item = f64> + use<> {
    let last = ((seconds.min(timed.end) - timed.hit) / HOLD_PULSE_SECONDS) as u32;
    let hit = timed.hit;
    let times = (0..=last)
        .rev()
        .map(move |pulse| hit + f64::from(pulse) * HOLD_PULSE_SECONDS);
    times
        .take((effect_seconds / HOLD_PULSE_SECONDS) as usize + 1)
        .filter(move |at| seconds - at < effect_seconds)
}
