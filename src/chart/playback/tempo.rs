use crate::chart::model::{Beat, Tempo};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    beat: f64,
    seconds: f64,
    seconds_per_beat: f64,
}

/// Turns beats into chart seconds and back. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct TempoMap(Vec<Stretch>);

impl TempoMap {
    /// Entries whose BPM is not positive are passed over.
    pub fn new(tempos: &[Tempo]) -> Self {
        let mut entries: Vec<(Beat, f64)> = tempos
            .iter()
            .filter(|tempo| tempo.bpm > 0.0)
            .map(|tempo| (tempo.start_time, tempo.bpm))
            .collect();
        entries.sort_by_key(|(beat, _)| *beat);
        if entries.is_empty() {
            entries.push((Beat::ZERO, Tempo::FALLBACK_BPM));
        }
        let mut stretches: Vec<Stretch> = Vec::new();
        for (beat, bpm) in entries {
            let beat = beat.to_f64();
            let seconds = stretches.last().map_or(0.0, |last| last.seconds_at(beat));
            stretches.push(Stretch {
                beat,
                seconds,
                seconds_per_beat: 60.0 / bpm.max(1e-9),
            });
        }
        Self(stretches)
    }

    /// The map of a line whose `bpmfactor` is `factor`. One that is not positive counts as 1.
    pub(crate) fn slowed_by(&self, factor: f64) -> Self {
        let factor = if factor > 0.0 {
            factor.clamp(1e-9, 1e9)
        } else {
            1.0
        };
        let slowed = |&Stretch {
                          beat,
                          seconds,
                          seconds_per_beat,
                      }| Stretch {
            beat,
            seconds: seconds * factor,
            seconds_per_beat: seconds_per_beat * factor,
        };
        Self(self.0.iter().map(slowed).collect())
    }

    pub fn seconds(&self, beat: Beat) -> f64 {
        self.seconds_at(beat.to_f64())
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        self.0[self
            .0
            .partition_point(|stretch| stretch.beat <= beat)
            .saturating_sub(1)]
        .seconds_at(beat)
    }

    /// The seconds and the BPM of the first entry that takes effect at this time or later.
    pub(crate) fn first_change_from(&self, seconds: f64) -> Option<(f64, f64)> {
        let next = self.0.partition_point(|stretch| stretch.seconds < seconds);
        let start = self.0.get(next)?.seconds;
        // Of several entries at one time, the last counts.
        let counting = self.0[self.0.partition_point(|stretch| stretch.seconds <= start) - 1];
        Some((start, 60.0 / counting.seconds_per_beat))
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let stretch = self.0[self
            .0
            .partition_point(|stretch| stretch.seconds <= seconds)
            .saturating_sub(1)];
        stretch.beat + (seconds - stretch.seconds) / stretch.seconds_per_beat
    }
}

impl Stretch {
    fn seconds_at(self, beat: f64) -> f64 {
        self.seconds + (beat - self.beat) * self.seconds_per_beat
    }
}
