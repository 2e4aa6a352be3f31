//! `chart:insert_beats` and `chart:remove_beats`.
//!
//! The lists that a script holds are shifted in its tables at once. The rest are shifted when it
//! asks for them, or else in the chart when it ends, so a large chart never has to become tables.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::commit;
use super::fields::{FROM, Fields, beat};
use crate::chart::edit::Edit;
use crate::chart::editing::events::Cutter;
use crate::chart::editing::passages::{BeatShift, Span};
use crate::chart::model::{Beat, Chart, Lane, Line, Property};
use crate::document::ObjectId;
use crate::document::scripting::{Call, list, typed, within};

/// One call of the script's, with the BPM list as it was then.
pub struct Shift {
    pub beats: BeatShift,
    cutter: Cutter,
}

impl Shift {
    pub fn read(chart: &Chart, table: &Value) -> Result<Self, String> {
        let tempos = within("BPMList", commit::tempos(chart, &table["tempos"]))?;
        Ok(Self {
            beats: typed(&table["beats"])?,
            cutter: Cutter::at_tempos(chart, &tempos),
        })
    }

    /// For the lists of `line` that its `table` does not have.
    pub(crate) fn edits_for_unseen(&self, line: &Line, table: &Value) -> Vec<Edit> {
        let mut edits = self.beats.line_edits(line, &self.cutter);
        edits.retain(|edit| {
            let key = match edit {
                Edit::Events { lane, .. } if lane.layer().is_some() => "eventLayers",
                Edit::Events { .. } => "extended",
                _ => "notes",
            };
            table.get(key).is_none()
        });
        edits
    }
}

/// What the arguments of either method ask for. It is null for no beats at all.
pub(crate) fn beats_asked_for(call: &Call, shift: fn(Span) -> BeatShift) -> Result<Value, String> {
    let (start, count) = (beat(call.value(0))?, beat(call.value(1))?);
    if count == Beat::ZERO {
        return Ok(Value::Null);
    }
    let checked = shift(Span::starting_at(start, count)).checked();
    checked
        .map(|shift| json!(shift))
        .map_err(|_| crate::tr!("chart-bad-script-beats", method = call.method()))
}

/// A list of the script's after a shift. Each entry has an item's `fields` and, unless the item is
/// new, the index that it `was` at.
pub(crate) fn shifted_list(chart: &Chart, call: &Call) -> Result<Value, String> {
    let Shift { beats, cutter } = Shift::read(chart, call.value(0))?;
    let key: String = call.get(1)?;
    let given = list(call.value(2))?;
    let entry = |was: Option<usize>, item: &dyn Fn(Value) -> Value| {
        let from = was.map_or(Value::Null, |was| given[was][FROM].clone());
        json!({ "was": was.map(|was| was + 1), "fields": item(from) })
    };
    let places = |ids: &mut dyn Iterator<Item = ObjectId>| -> HashMap<ObjectId, usize> {
        ids.zip(0..).collect()
    };
    let mut properties = Property::LAYERED.into_iter().chain(Property::EXTENDED);
    let entries: Vec<Value> = if let Some(property) = properties.find(|known| known.key() == key) {
        let read = |table: &Value| commit::event(None, table, Lane::new(0, property));
        let events = within(&key, commit::each(given, read))?;
        let places = places(&mut events.iter().map(|event| event.origin.id));
        let shifted = beats.events(property, &events, &cutter).into_iter();
        shifted
            .map(|event| {
                entry(places.get(&event.origin.id).copied(), &|from| {
                    event.table(from)
                })
            })
            .collect()
    } else if key == "BPMList" {
        let tempos = commit::tempos(chart, call.value(2))?;
        let places = places(&mut tempos.iter().map(|tempo| tempo.origin.id));
        let shifted = beats.tempos(&tempos).into_iter();
        shifted
            .map(|tempo| {
                entry(places.get(&tempo.origin.id).copied(), &|from| {
                    tempo.table(from)
                })
            })
            .collect()
    } else if key == "bookmarks" {
        let bookmarks = within(&key, commit::each(given, commit::bookmark))?;
        let shifted = bookmarks.iter().map(|bookmark| beats.bookmark(bookmark));
        (shifted.zip(0..))
            .filter_map(|(kept, was)| kept.map(|kept| entry(Some(was), &|from| kept.table(from))))
            .collect()
    } else {
        let notes = within(&key, commit::each(given, |table| commit::note(None, table)))?;
        let shifted = notes.iter().map(|note| beats.note(note));
        (shifted.zip(0..))
            .filter_map(|(kept, was)| kept.map(|kept| entry(Some(was), &|from| kept.table(from))))
            .collect()
    };
    Ok(entries.into())
}
