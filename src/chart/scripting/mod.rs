//! A chart as tables. `binding.lua` is the other half.

mod commit;
mod fields;
mod shifting;

use std::sync::Arc;

use serde_json::{Map, Value, json};

pub use self::fields::REFERENCE;
use self::fields::{FROM, Fields, beat};
use crate::chart::edit::Edit;
use crate::chart::editing::events::{EventSubset, MOST_NEW_EVENTS, Rewrite};
use crate::chart::editing::passages::BeatShift;
use crate::chart::model::{Beat, Chart, Control, Event, Lane, Line, LineSettings, Property};
use crate::chart::playback::{Curve, Playback, TempoMap};
use crate::document::scripting::{Call, Subject, list};
use crate::document::{AnyDocument, Document, Model};
use crate::tr;

/// Stands for a line that the chart does not have yet.
const NEW_LINE: u64 = 0xF_FFFF;

/// Which list of a line. Layers come last, so that there may be any number.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Notes,
    Control(Control),
    Events(Lane),
}

/// Where an item was when the script began, as one integer: its line, its list and its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address(u64);

impl Address {
    fn new(line: u64, list: List, index: usize) -> Self {
        let list = match list {
            List::Notes => 0,
            List::Control(control) => 1 + control as u64,
            List::Events(lane) => {
                16 * (lane.layer().unwrap_or(0) as u64 + 1) + lane.property.index() as u64
            }
        };
        Self(line << 43 | (list & 0xFFFF) << 27 | index as u64)
    }

    fn of(table: &Value) -> Option<Self> {
        table[FROM].as_u64().map(Self)
    }

    fn line(self) -> u64 {
        self.0 >> 43
    }

    fn index(self) -> usize {
        (self.0 & ((1 << 27) - 1)) as usize
    }

    fn is_in(self, line: u64, list: List) -> bool {
        self == Self::new(line, list, self.index())
    }
}

fn line_at(chart: &Chart, index: u64) -> Arc<Line> {
    chart
        .lines
        .get(index as usize)
        .cloned()
        .unwrap_or_else(|| Line::new(LineSettings::for_new_line(&chart.meta)).into())
}

fn line_table(line: &Line, from: u64, [father, group]: [i32; 2]) -> Value {
    let mut table = line.settings.table(from);
    table["father"] = json!(father);
    table["Group"] = json!(group);
    table
}

fn tables<T: Fields>(items: &[T], line: u64, list: List) -> Vec<Value> {
    items
        .iter()
        .enumerate()
        .map(|(index, item)| item.table(Address::new(line, list, index).0))
        .collect()
}

fn numbered<T: Fields>(items: &[T]) -> Value {
    items
        .iter()
        .enumerate()
        .map(|(index, item)| item.table(index))
        .collect()
}

fn lists(line: &Line, from: u64, key: &str) -> Value {
    let layer = |index: usize, properties: &[Property]| -> Value {
        let lanes = properties
            .iter()
            .map(|property| Lane::new(index, *property));
        let list = |lane: Lane| {
            (
                lane.property.key().to_owned(),
                tables(line.events(lane), from, List::Events(lane)).into(),
            )
        };
        Map::from_iter(lanes.map(list)).into()
    };
    match (
        key,
        Control::ALL
            .into_iter()
            .find(|control| control.keys().0 == key),
    ) {
        ("notes", _) => tables(&line.notes, from, List::Notes).into(),
        ("eventLayers", _) => (0..line.layers.len())
            .map(|index| layer(index, &Property::LAYERED))
            .collect(),
        ("extended", _) => layer(0, &Property::EXTENDED),
        (_, Some(control)) => {
            let keys = &line.controls[control as usize];
            let mut tables = tables(keys, from, List::Control(control));
            for (table, key) in tables.iter_mut().zip(keys) {
                table[control.keys().1] = json!(key.value);
            }
            tables.into()
        }
        _ => Value::Null,
    }
}

pub struct Edited(pub Document<Chart>);

impl Edited {
    /// One of the editor's tools, on a list of the script's.
    fn rework(&self, call: &Call) -> Result<Value, String> {
        let key = call.value(4).as_str();
        let mut properties = Property::LAYERED.into_iter().chain(Property::EXTENDED);
        let lane = Lane::new(
            0,
            properties
                .find(|property| Some(property.key()) == key)
                .unwrap_or(Property::MoveX),
        );
        let given = list(call.value(0))?;
        let events = commit::each(given, |table| commit::event(None, table, lane))?;
        let froms: Map<_, _> = events
            .iter()
            .zip(given)
            .map(|(event, table)| (json!(event.origin.id).to_string(), table[FROM].clone()))
            .collect();

        let (mut trial, mut line) = (self.0.model().clone(), Line::new(LineSettings::default()));
        line.layers.clear();
        let id = line.id();
        trial.lines = vec![line.into()];
        trial.tempos = commit::tempos(self.0.model(), call.value(5))?;
        trial.apply(Edit::put_events(id, lane, events));
        let playback = Playback::new(&trial);
        let bound = |index: usize, unbounded| {
            Some(call.value(index))
                .filter(|value| !value.is_null())
                .map_or(Ok(unbounded), beat)
        };
        let range = bound(2, Beat::whole(i32::MIN))?..=bound(3, Beat::whole(i32::MAX))?;
        let is_chosen =
            |event: &Event| range.contains(&event.start_time) && range.contains(&event.end_time);
        if let Some(chosen) = EventSubset::such_that(&playback.lines()[0], lane, is_chosen) {
            let rewrite = match call.method() {
                "split" => chosen.split(beat(call.value(1))?),
                "bake" => {
                    let division = call.get::<std::num::NonZeroU16>(1)?.get().into();
                    (chosen.baked_count(division) <= MOST_NEW_EVENTS)
                        .then(|| chosen.bake(division))
                        .ok_or_else(|| tr!("edit-too-many-events"))?
                }
                "simplify" => chosen.simplify(call.get(1)?),
                "merge" => chosen.merge(),
                _ => chosen.stick(),
            };
            Rewrite::edit(vec![rewrite]).map(|edit| trial.apply(edit));
        }
        let from = |event: &Event| froms.get(&json!(event.origin.id).to_string()).cloned();
        Ok(trial.lines[0]
            .events(lane)
            .iter()
            .map(|event| event.table(from(event)))
            .collect())
    }
}

impl Subject for Edited {
    fn ask(&self, call: &Call) -> Result<Value, String> {
        let chart = self.0.model();
        let tempo = || commit::tempos(chart, call.value(0)).map(|tempos| TempoMap::new(&tempos));
        Ok(match call.method() {
            "fields" => json!({
                "lines": Value::from_iter((0..).zip(&chart.lines).zip(chart.link_indices()).map(|((at, line), links)| line_table(line, at, links))),
                "META": chart.meta.table(Value::Null),
                "BPMList": numbered(&chart.tempos),
                "bookmarks": numbered(&chart.bookmarks),
                "judgeLineGroup": Vec::from_iter(chart.groups.iter().map(|group| &group.name)),
            }),
            "lists" => lists(
                &line_at(chart, call.get(0)?),
                call.get(0)?,
                &call.get::<String>(1)?,
            ),
            "new_line" => line_table(&line_at(chart, NEW_LINE), NEW_LINE, [-1, 0]),
            "beats" => json!(beat(call.value(0))?.to_f64()),
            "seconds" => json!(tempo()?.seconds(beat(call.value(1))?)),
            "beat" => json!(tempo()?.beat_at(call.get(1)?)),
            "ease" => json!(Curve::numbered(call.get(0)?).at(call.get(1)?)),
            "insert_beats" => shifting::beats_asked_for(call, BeatShift::Insert)?,
            "remove_beats" => shifting::beats_asked_for(call, BeatShift::Remove)?,
            "shifted" => shifting::shifted_list(chart, call)?,
            _ => self.rework(call)?,
        })
    }

    fn change(&mut self, call: &Call) -> Result<Value, String> {
        let edit = crate::document::scripting::within(
            "chart",
            commit::edit(self.0.model(), call.value(0), call.value(1)),
        )?;
        if let Some(edit) = edit {
            self.0.apply(String::new(), edit);
        }
        Ok(Value::Null)
    }

    fn finish(self: Box<Self>) -> Box<dyn AnyDocument> {
        Box::new(self.0)
    }
}
