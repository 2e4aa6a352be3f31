//! Between a song's timing and a chart's BPM list and offset, and snapping to the song's onsets.

use super::ChartState;
use crate::audio::tempo::{Detection, Doubt, Section, Timing, whole_milliseconds};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Meta, Tempo};
use crate::chart::playback::TempoMap;

/// Two tempos are the same if they differ by less than this share: 0.05 in 200 BPM, and as much
/// again for a chart whose BPM was rounded.
const SAME_TEMPO: f64 = 0.0005;
/// Halving and shifting can leave a section on a fraction of a beat.
const FINEST_SECTION_DIVISION: u32 = 1024;
/// An onset draws the pointer from half a step of the grid away, or from this far if that is more.
const ONSET_REACH_SECONDS: f64 = 0.05;
/// A beat this near to an onset is heard as on it.
const ON_ONSET_SECONDS: f64 = 0.012;
/// The fractions of a beat that an onset off the grid is written in, the plainest first.
const ONSET_DIVISIONS: [u32; 10] = [2, 4, 3, 8, 6, 12, 16, 24, 32, 48];
const FINEST_ONSET_DIVISION: u32 = 192;

pub(crate) fn bpm_list(timing: &Timing) -> Vec<Tempo> {
    let entry = |section: &Section| {
        Tempo::new(
            Beat::nearest(section.beat, FINEST_SECTION_DIVISION),
            section.bpm,
        )
    };
    timing.sections().iter().map(entry).collect()
}

/// The part of the played offset that a package adds to the chart's own.
pub(crate) fn added_seconds(chart: &Chart) -> f64 {
    chart.offset_seconds() - chart.meta.offset_ms / 1000.0
}

/// The offset that the chart gets from this timing.
pub(crate) fn offset_ms(chart: &Chart, timing: &Timing) -> f64 {
    whole_milliseconds(timing.offset_seconds - added_seconds(chart))
}

/// Sets the offset and replaces the whole BPM list. An entry that is on the same beat as before
/// keeps its spelling.
pub(crate) fn edit(chart: &Chart, timing: &Timing) -> Edit {
    let mut tempos = bpm_list(timing);
    for (new, old) in tempos.iter_mut().zip(&chart.tempos) {
        new.origin = old.origin;
        if new.start_time == old.start_time && !old.start_time.has_zero_denominator() {
            new.start_time = old.start_time;
        }
    }
    let meta = Meta {
        offset_ms: offset_ms(chart, timing),
        ..chart.meta.clone()
    };
    Edit::Batch(vec![Edit::Meta(meta.into()), Edit::Tempos(tempos)])
}

/// Whether anything has been timed by the chart's present BPM list.
pub(crate) fn has_notes(chart: &Chart) -> bool {
    chart.lines.iter().any(|line| !line.notes.is_empty())
}

/// The farthest that any part of the chart would move in the song under this timing.
pub(crate) fn greatest_move_seconds(state: &ChartState, timing: &Timing) -> f64 {
    let tempo = state.playback().tempo();
    let last_beat = tempo.beat_at(state.playback().end());
    // Both run straight between their changes of tempo.
    let old_changes = state
        .chart()
        .tempos
        .iter()
        .map(|old| old.start_time.to_f64());
    let new_changes = timing.sections().iter().map(|new| new.beat);
    let offset = state.chart().offset_seconds();
    (old_changes.chain(new_changes).chain([last_beat]))
        .filter(|beat| (0.0..=last_beat).contains(beat))
        .map(|beat| (timing.seconds_at(beat) - tempo.seconds_at(beat) - offset).abs())
        .fold(0.0, f64::max)
}

/// If the song has the chart's own tempos but for halving or doubling, counts it as the chart does
/// and from the chart's beat 0, and returns `true`. The charter has already settled both.
pub(crate) fn count_as_chart(state: &ChartState, detection: &mut Detection) -> bool {
    let timing = &mut detection.timing;
    let (tempo, offset) = (state.playback().tempo(), state.chart().offset_seconds());
    let song_end = state.player.song_seconds(state.end_seconds());
    let ends = timing.starts().skip(1).chain([song_end]);
    let factors: Option<Vec<f64>> = (timing.starts().zip(ends).zip(timing.sections()))
        .map(|((start, end), section)| {
            let middle = start.midpoint(end) - offset;
            let chart_bpm = (tempo.beat_at(middle + 0.001) - tempo.beat_at(middle)) * 60_000.0;
            let factor = (chart_bpm / section.bpm)
                .log2()
                .round()
                .clamp(-2.0, 2.0)
                .exp2();
            ((section.bpm * factor / chart_bpm - 1.0).abs() < SAME_TEMPO).then_some(factor)
        })
        .collect();
    let Some(factors) = factors else {
        return false;
    };
    // In the shorter of the two beats, as the chart may have its own on either.
    let parts = factors[0].max(1.0);
    let lead = (timing.beat_at(offset + tempo.seconds_at(0.0)) * parts).round() / parts;
    timing.shift(lead);
    // The shift drops any sections that are over before the chart begins.
    let dropped = factors.len() - timing.sections().len();
    for (section, &factor) in factors[dropped..].iter().enumerate() {
        timing.scale(section, factor);
    }
    detection.runners_up.clear();
    detection.doubt = detection
        .doubt
        .filter(|doubt| *doubt == Doubt::Unsteady || *doubt == Doubt::OffBeat);
    true
}

/// The beat of `tempo` on the onset nearest to this time, if one is within reach. It is on the
/// grid where the onset is, and otherwise the plainest fraction that fits.
pub(super) fn beat_on_onset(state: &ChartState, tempo: &TempoMap, seconds: f64) -> Option<Beat> {
    let division = state.grid.division;
    let step_seconds =
        tempo.seconds_at(tempo.beat_at(seconds) + 1.0 / f64::from(division)) - seconds;
    let offset = state.player.song_seconds(0.0);
    let reach = ONSET_REACH_SECONDS.max(step_seconds / 2.0);
    let onset = state
        .player
        .onsets()?
        .nearest(seconds + offset, reach)?
        .seconds
        - offset;
    let in_parts = |parts: u32| Beat::nearest(tempo.beat_at(onset), parts);
    let fitting = (std::iter::once(division).chain(ONSET_DIVISIONS))
        .map(in_parts)
        .find(|beat| (tempo.seconds(*beat) - onset).abs() < ON_ONSET_SECONDS);
    Some(fitting.unwrap_or(in_parts(FINEST_ONSET_DIVISION)))
}
