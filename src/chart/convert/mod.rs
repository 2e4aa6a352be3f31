//! Imports PEC and the official format, and rewrites what Phira would play differently.
//!
//! An import has no source of its own: its model is built directly, and takes only the layout of
//! the blank chart. Its ids are those that its saved text would give, so that the journals of
//! earlier releases still replay.

pub mod mending;
pub(super) mod official;
pub(super) mod pec;

use std::ops::RangeFrom;
use std::sync::Arc;

use super::file;
use super::model::{
    Beat, Chart, Control, Event, Lane, Line, LineSettings, Link, Note, NoteTally, Property,
    Surroundings, Tempo, Value,
};
use crate::document::json::{JsonError, Origin, Reader, Tracked};
use crate::document::{Problem, Source, disk};

pub const BLANK: &str = include_str!("../../../assets/samples/chart/blank.json");

/// An import with more events is written without white space. In RPE's own layout it is more than
/// twice as long and soon passes the largest file that can be saved, and RPE's seventeen digits are
/// slow to work out.
const MOST_INDENTED_EVENTS: usize = 200_000;
/// What an event with long numbers takes without white space.
const EVENT_BYTES: u64 = 200;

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
        // Work on a chart that could not be saved would be lost.
        disk::require_size(event_count as u64 * EVENT_BYTES)?;
        // No string in the blank chart holds a space.
        let template = if event_count > MOST_INDENTED_EVENTS {
            BLANK.split_whitespace().collect()
        } else {
            BLANK.to_owned()
        };
        Ok(self.laid_out_like(file::read(template.into())?))
    }

    /// The result is what it would open as once saved, ids included, as recovery journals name its
    /// objects by those. So they are counted in the order of RPE's sorted keys.
    fn laid_out_like(mut self, blank: Chart) -> Chart {
        // The root comes before the tempos, and `META` after them.
        let mut ordinals = Ordinals(1..);
        for tempo in &mut self.tempos {
            tempo.origin = ordinals.take();
        }
        ordinals.take();
        let settings = LineSettings {
            group: blank
                .groups
                .first()
                .map_or(Link::Index(0), |group| Link::To(group.id)),
            ..LineSettings::default()
        };
        let lines = self
            .lines
            .into_iter()
            .map(|line| Arc::new(line.finish(settings.clone(), &mut ordinals)));
        let mut chart = Chart {
            tempos: self.tempos,
            lines: lines.collect(),
            import: Some(Arc::new(self.losses)),
            surroundings: Surroundings::default(),
            file: blank.file.clone().into_pattern(),
            ..blank
        };
        chart.meta.offset_ms = finite(self.offset_ms.round());
        chart
    }
}

struct Ordinals(RangeFrom<u64>);

impl Ordinals {
    fn take(&mut self) -> Origin {
        Origin::converted(self.0.next().unwrap_or_default())
    }
}

/// A change of units may overflow, and neither a file nor a journal can hold the result.
fn finite(number: f64) -> f64 {
    if number.is_nan() {
        0.0
    } else {
        number.clamp(f64::MIN, f64::MAX)
    }
}

impl DraftLine {
    fn finish(mut self, settings: LineSettings, ordinals: &mut Ordinals) -> Line {
        use Property::{Alpha, MoveX, MoveY, Rotate, Speed};
        let mut line = Line::new(settings);
        line.origin = ordinals.take();
        for key in &mut line.controls[Control::Alpha as usize] {
            key.origin = ordinals.take();
        }
        for layer in line.layers.iter_mut().flatten() {
            layer.origin = ordinals.take();
        }
        for property in [Alpha, MoveX, MoveY, Rotate, Speed] {
            let mut events = std::mem::take(&mut self.events[property.index()]);
            if events.is_empty() {
                events.push(ramp([Beat::ZERO, Beat::whole(1)], [0.0; 2]));
            }
            events.shrink_to_fit();
            for event in &mut events {
                event.origin = ordinals.take();
                for value in [&mut event.start, &mut event.end] {
                    if let Value::Number(number) = value {
                        *number = finite(*number);
                    }
                }
            }
            if let Some(list) = line.list_mut(Lane::new(0, property)) {
                list.edit().events = events;
            }
        }
        self.notes
            .sort_by_key(|note| (note.is_hold(), note.start_time));
        for note in &mut self.notes {
            note.origin = ordinals.take();
            for number in [&mut note.x, &mut note.speed, &mut note.size] {
                *number = finite(*number);
            }
        }
        line.notes = Tracked::new(self.notes);
        let counted = line.count_notes_but_holds();
        line.tally = NoteTally {
            stated: Some(counted as i32),
            counted,
        };
        for control in [
            Control::Position,
            Control::Size,
            Control::Skew,
            Control::Distance,
        ] {
            for key in &mut line.controls[control as usize] {
                key.origin = ordinals.take();
            }
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Model;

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
                draft.laid_out_like(empty).write().unwrap()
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
                draft.laid_out_like(file::read(template.into()).unwrap())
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
