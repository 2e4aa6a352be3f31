//! Keeps the effects in time with the chart.

use std::sync::Arc;

use crate::chart::edit::{Edit, ExtraEdit};
use crate::chart::model::{Beat, Chart, Effect, EffectKind, Tempo};
use crate::chart::playback::TempoMap;
use crate::document::json::Origin;

/// Whether a beat of `extra.json` is the same moment as that beat of the chart.
pub fn follows_tempo(chart: &Chart) -> bool {
    let tempos = chart.extra_tempos();
    let (of_chart, of_effects) = (TempoMap::new(&chart.tempos), TempoMap::new(tempos));
    let starts = chart
        .tempos
        .iter()
        .chain(tempos)
        .map(|tempo| tempo.start_time.to_f64());
    let mut probes = starts.flat_map(|beat| [beat, beat + 256.0]);
    probes.all(|beat| (of_chart.seconds_at(beat) - of_effects.seconds_at(beat)).abs() <= 0.005)
}

/// A file that has a BPM of its own keeps it, and so does one that Phira plays with another chart.
pub(super) fn should_follow(chart: &Chart) -> bool {
    !chart.extra.tempos.is_empty()
        && chart.surroundings.found.played_instead.is_none()
        && follows_tempo(chart)
}

/// The edit that gives `extra.json` these tempos of the chart's.
pub fn with_tempos_of(chart: &Chart, tempos: &[Tempo]) -> Edit {
    let origins = chart.extra.tempos.iter().map(|old| old.origin);
    let tempos = tempos
        .iter()
        .zip(origins.chain(std::iter::repeat_with(Origin::fresh)))
        .map(|(tempo, origin)| Tempo {
            origin,
            ..tempo.clone()
        });
    ExtraEdit::Tempos(tempos.collect()).into()
}

/// The edits that move the effects, the videos and their events along with the chart's beats, as
/// when beats are inserted or removed. `start` gives the new beat of something that starts at a
/// beat, and `end` of something that ends there. An effect or an event that is left with no length
/// goes. The file's BPM follows the chart's without help.
pub fn remapped_beats(
    chart: &Chart,
    start: impl Fn(Beat) -> Beat,
    end: impl Fn(Beat) -> Beat,
) -> Vec<Edit> {
    let (of_chart, of_effects) = (
        TempoMap::new(&chart.tempos),
        TempoMap::new(chart.extra_tempos()),
    );
    let has_same_beats = follows_tempo(chart);
    // A file with a BPM of its own moves by as many seconds as the chart does there.
    let moved = |beat: Beat, map: &dyn Fn(Beat) -> Beat| {
        const FINE_DIVISION: u32 = 9600;
        let convert = |beat, from: &TempoMap, to: &TempoMap| {
            if has_same_beats {
                beat
            } else {
                Beat::nearest(to.beat_at(from.seconds(beat)), FINE_DIVISION)
            }
        };
        let in_chart = convert(beat, &of_effects, &of_chart);
        // A beat that stays keeps its spelling.
        match map(in_chart) {
            new if new == in_chart => beat,
            new => convert(new, &of_chart, &of_effects),
        }
    };
    let span = |[from, to]: [Beat; 2]| {
        let new_from = moved(from, &start);
        let new_to = moved(to, &end);
        if from < to {
            (new_from < new_to).then_some([new_from, new_to])
        } else {
            Some([new_from, moved(to, &start)])
        }
    };
    let edit = |effect: &Arc<Effect>| match remapped(effect, &span) {
        None => Some(ExtraEdit::remove(effect.id())),
        Some(new) => (new != **effect).then(|| ExtraEdit::Put(new.into()).into()),
    };
    chart.extra.effects.iter().filter_map(edit).collect()
}

fn remapped(effect: &Effect, span: &impl Fn([Beat; 2]) -> Option<[Beat; 2]>) -> Option<Effect> {
    let mut effect = effect.clone();
    let [new_start, new_end] = span([effect.start, effect.end().unwrap_or(effect.start)])?;
    effect.start = new_start;
    if let EffectKind::Shader { end, .. } = &mut effect.kind {
        *end = new_end;
    }
    for variable in &mut effect.variables {
        let mut events = variable.list.events.clone();
        events.retain_mut(|event| {
            let times = span([event.start_time, event.end_time]);
            if let Some(times) = times {
                [event.start_time, event.end_time] = times;
            }
            times.is_some()
        });
        if events.is_empty()
            && let Some(last) = variable.list.events.last()
        {
            variable.constant = Some(last.end.clone());
        }
        if events != variable.list.events {
            variable.list.edit().events = events;
        }
    }
    Some(effect)
}
