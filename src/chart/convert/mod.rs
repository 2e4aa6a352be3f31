//! Imports PEC and the official format, and rewrites what Phira would play differently.

pub mod mending;
pub(super) mod official;
pub(super) mod pec;

use std::sync::Arc;

use super::file;
use super::model::{
    Beat, Chart, Event, Lane, Line, LineSettings, Note, Property, Surroundings, Tempo, Value,
};
use crate::document::json::{JsonError, Reader, Tracked};
use crate::document::{Model, Problem, Source};

pub const BLANK: &str = include_str!("../../../assets/samples/chart/blank.json");

/// An import with more events is written without white space. In RPE's own layout it takes more
/// than twice the memory and soon passes the largest file that can be saved, and RPE's seventeen
/// digits are slow to work out.
const MOST_INDENTED_EVENTS: usize = 200_000;

/// A chart in any of the text formats, which is told from its content.
pub(super) fn read_any(source: Source) -> Result<Chart, Problem> {
    if pec::is_pec(source.without_bom()) {
        pec::import(&source)
    } else if is_official(&source) {
        official::import(source)
    } else {
        file::read(source)
    }
}

/// Looks only as far as the first key that tells the two apart.
fn is_official(source: &Source) -> bool {
    let mut is_official = false;
    let _ = Reader::new(source).object(|reader, key| {
        is_official = key == "formatVersion";
        if is_official || key == "BPMList" {
            Err(JsonError::new(reader.offset(), "detected", String::new()))
        } else {
            Ok(())
        }
    });
    is_official
}

pub(super) fn blank() -> Result<Chart, Problem> {
    file::read(BLANK.into())
}

/// What an importer has found, in RPE's units.
#[derive(Default)]
struct Draft {
    offset_ms: f64,
    tempos: Vec<Tempo>,
    lines: Vec<DraftLine>,
    losses: Vec<String>,
}

#[derive(Default)]
struct DraftLine {
    /// In the order of [`Property::LAYERED`], each sorted.
    events: [Vec<Event>; 5],
    notes: Vec<Note>,
}

fn ramp(times: [Beat; 2], [start, end]: [f64; 2]) -> Event {
    Event::new(times[0], times[1], Value::Number(start), Value::Number(end))
}

impl Draft {
    fn finish(self) -> Result<Chart, Problem> {
        let event_count: usize = self
            .lines
            .iter()
            .flat_map(|line| &line.events)
            .map(Vec::len)
            .sum();
        // No string in the blank chart holds a space.
        let template = if event_count > MOST_INDENTED_EVENTS {
            BLANK.split_whitespace().collect()
        } else {
            BLANK.to_owned()
        };
        self.written_like(file::read(template.into())?)
    }

    /// By way of RPE's own text, so that the result is what a saved import opens as, ids included.
    fn written_like(self, mut chart: Chart) -> Result<Chart, Problem> {
        chart.meta.offset_ms = self.offset_ms.round();
        chart.tempos = self.tempos;
        chart.lines = self
            .lines
            .into_iter()
            .map(|line| Arc::new(line.finish()))
            .collect();
        let text = chart.write()?;
        drop(chart);
        Ok(Chart {
            import: Some(Arc::new(self.losses)),
            surroundings: Surroundings::default(),
            ..file::read(text.into())?
        })
    }
}

impl DraftLine {
    fn finish(mut self) -> Line {
        let mut line = Line::new(LineSettings::default());
        for (property, mut events) in Property::LAYERED.into_iter().zip(self.events) {
            if events.is_empty() {
                events.push(ramp([Beat::ZERO, Beat::whole(1)], [0.0; 2]));
            }
            if let Some(list) = line.list_mut(Lane::new(0, property)) {
                list.edit().events = events;
            }
        }
        self.notes
            .sort_by_key(|note| (note.is_hold(), note.start_time));
        line.notes = Tracked::new(self.notes);
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An eased event is laid out by itself, while straight ones share a stencil.
    #[test]
    fn a_run_of_straight_events_is_spelt_as_each_would_be_alone() {
        let values: [f64; 9] = [0.0, -0.0, 10.0, 255.0, -300.0, 0.1, 1.0 / 3.0, 1e20, 1e-9];
        let without_siblings = "{\n  \"BPMList\": [],\n  \"judgeLineList\": []\n}".to_owned();
        let compact: String = BLANK.split_whitespace().collect();
        for template in [BLANK.to_owned(), compact, without_siblings] {
            let [straight, eased] = [Event::LINEAR, 7_777_777].map(|easing: i32| {
                let event = |step: usize| {
                    let times = [step, step + 1].map(|step| Beat::ratio(step as i128, 3));
                    let mut event = ramp(times, [values[step % 9], values[step * 2 % 9]]);
                    event.easing = easing;
                    event
                };
                let mut draft = Draft::default();
                for _ in 0..2 {
                    let mut line = DraftLine::default();
                    // Speed is left out, as a straight speed event has no easing to spell.
                    for events in &mut line.events[..4] {
                        events.extend((0..12).map(event));
                    }
                    draft.lines.push(line);
                }
                let empty = file::read(template.as_str().into()).unwrap();
                draft.written_like(empty).unwrap().write().unwrap()
            });
            assert_eq!(eased.matches("7777777").count(), 2 * 4 * 12);
            assert_eq!(straight, eased.replace("7777777", "1"));
        }
    }

    #[test]
    fn an_import_has_the_same_content_and_ids_with_or_without_white_space() {
        let [indented, compact] =
            [BLANK.to_owned(), BLANK.split_whitespace().collect()].map(|template| {
                let mut line = DraftLine::default();
                line.events[0] = (0..3)
                    .map(|beat| ramp([beat, beat + 1].map(Beat::whole), [0.1, 1.0 / 3.0]))
                    .collect();
                let draft = Draft {
                    tempos: vec![Tempo::new(Beat::ZERO, 90.5)],
                    lines: vec![line],
                    ..Draft::default()
                };
                draft
                    .written_like(file::read(template.into()).unwrap())
                    .unwrap()
            });
        let ids = |chart: &Chart| {
            Vec::from_iter(
                chart.lines[0]
                    .lists()
                    .flat_map(|(_, list)| &list.events)
                    .map(|event| event.origin.id),
            )
        };
        assert_eq!((&compact, ids(&compact)), (&indented, ids(&indented)));
        assert!(!compact.write().unwrap().contains([' ', '\n']));
    }
}
