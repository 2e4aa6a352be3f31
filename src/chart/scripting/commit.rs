//! Works out the edit that makes a chart what a script's tables say.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::Value;

use super::fields::{FROM, Fields};
use super::shifting::Shift;
use super::{Address, List, NEW_LINE, line_at};
use crate::chart::edit::Edit;
use crate::chart::editing::clip::copy_of;
use crate::chart::editing::events::{Links, number_for};
use crate::chart::editing::version::{Raise, too_new};
use crate::chart::model::{
    self, Beat, Bookmark, Chart, Control, ControlKey, Event, Group, Lane, Line, Link, Note,
    NoteKind, Property, Tempo,
};
use crate::chart::playback::Playback;
use crate::document::json::{Copying, Origin};
use crate::document::list_edit::{ListEdit, Ordered, Splice};
use crate::document::scripting::{list, typed, within};
use crate::document::{Model, ObjectId};
use crate::tr;

const MOST_LAYERS: usize = 256;
const IS_COPY: &str = "_is_copy";
const NOT_SETTINGS: [&str; 11] = [
    IS_COPY,
    "father",
    "Group",
    "notes",
    "eventLayers",
    "extended",
    "posControl",
    "sizeControl",
    "skewControl",
    "yControl",
    "alphaControl",
];

pub fn each<T>(
    tables: &[Value],
    mut read: impl FnMut(&Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    (1..)
        .zip(tables)
        .map(|(number, table): (usize, _)| within(format_args!("[{number}]"), read(table)))
        .collect()
}

fn require(table: &Value, keys: &[&str]) -> Result<(), String> {
    let missing = keys
        .iter()
        .find(|key| table.is_object() && table.get(key).is_none());
    missing.map_or(Ok(()), |key| Err(tr!("json-missing-key", key = *key)))
}

pub fn event(old: Option<&Event>, table: &Value, lane: Lane) -> Result<Event, String> {
    require(table, &["startTime", "endTime", "start", "end"])?;
    let neutral = lane.property.neutral();
    let mut blank = old
        .cloned()
        .unwrap_or_else(|| Event::new(Beat::ZERO, Beat::ZERO, neutral.clone(), neutral.clone()));
    blank.start = neutral.clone();
    blank.end = neutral;
    let mut event = blank.filled(table, &[])?;
    for (value, before) in [
        (&mut event.start, old.map(|old| &old.start)),
        (&mut event.end, old.map(|old| &old.end)),
    ] {
        if let model::Value::Number(number) = *value
            && before != Some(value)
        {
            *value = number_for(lane.property, number);
        }
    }
    Ok(event)
}

pub fn note(old: Option<&Note>, table: &Value) -> Result<Note, String> {
    require(table, &["startTime"])?;
    let mut note = old
        .cloned()
        .unwrap_or_else(|| Note::new(NoteKind::Tap, Beat::ZERO, 0.0))
        .filled(table, &[])?;
    let is_as_before = old.is_some_and(|old| {
        (old.kind, old.start_time, old.end_time) == (note.kind, note.start_time, note.end_time)
    });
    if !is_as_before && !note.is_hold() {
        note.end_time = note.start_time;
    }
    (is_as_before || note.end_time >= note.start_time)
        .then_some(note)
        .ok_or_else(|| tr!("edit-hold-ends-early"))
}

pub fn bookmark(table: &Value) -> Result<Bookmark, String> {
    let blank = Bookmark {
        beat: Beat::ZERO,
        name: String::new(),
    };
    blank.filled(table, &[])
}

pub fn tempos(chart: &Chart, tables: &Value) -> Result<Vec<Tempo>, String> {
    let mut seen = HashSet::new();
    each(list(tables)?, |table| {
        require(table, &["startTime", "bpm"])?;
        let old = table[FROM]
            .as_u64()
            .filter(|at| seen.insert(*at))
            .and_then(|at| chart.tempos.get(at as usize));
        old.cloned()
            .unwrap_or(Tempo::new(Beat::ZERO, 0.0))
            .filled(table, &[])
    })
}

/// The chart as it was, and as the edits so far leave it.
struct Commit<'a> {
    before: &'a Chart,
    after: Chart,
    edits: Vec<Edit>,
}

/// `None` if nothing differs. `shifts` are the beats that the script inserted and removed.
pub fn edit(chart: &Chart, fields: &Value, shifts: &Value) -> Result<Option<Edit>, String> {
    let mut commit = Commit {
        before: chart,
        after: chart.clone(),
        edits: Vec::new(),
    };
    commit.take_settings(fields)?;
    within(".lines", commit.take_lines(list(&fields["lines"])?))?;
    for shift in each(list(shifts)?, |table| Shift::read(chart, table))? {
        commit.take_shift(&shift, list(&fields["lines"])?);
    }
    if !commit.edits.is_empty() {
        commit
            .edits
            .extend(Links::restore_step(chart, &commit.after));
    }
    let Some(edit) = Some(commit.edits)
        .filter(|edits| !edits.is_empty())
        .map(Edit::Batch)
    else {
        return Ok(None);
    };
    // The editor would ask. A script that wants another version says so itself.
    let needs_raise = commit.after.meta.rpe_version == chart.meta.rpe_version
        && !too_new(chart, &edit).is_empty();
    let Some(Raise {
        edit: raised,
        version,
        ..
    }) = needs_raise
        .then(|| Raise::needed_by(chart, &Playback::new(chart), &edit))
        .flatten()
    else {
        return Ok(Some(edit));
    };
    let meta = model::Meta {
        rpe_version: Some(version),
        ..commit.after.meta
    };
    Ok(Some(Edit::Batch(vec![raised, Edit::Meta(meta.into())])))
}

impl Commit<'_> {
    fn apply_if(&mut self, differs: bool, edit: Edit) {
        if differs {
            self.after.apply(edit.clone());
            self.edits.push(edit);
        }
    }

    /// Shifts what the script has not shifted in its own `tables`, which are those of the lines.
    fn take_shift(&mut self, shift: &Shift, tables: &[Value]) {
        let lines = self.after.lines.iter().zip(tables);
        let edits = lines.flat_map(|(line, table)| shift.edits_for_unseen(line, table));
        let mut edits: Vec<Edit> = edits.collect();
        // The effects' own BPM list follows the chart's only once the whole edit is made.
        let mut timed_as_before = self.before.clone();
        timed_as_before.extra = self.after.extra.clone();
        edits.extend(shift.beats.effect_edits(&timed_as_before));
        self.apply_if(!edits.is_empty(), Edit::Batch(edits));
    }

    fn take_settings(&mut self, fields: &Value) -> Result<(), String> {
        let chart = self.before;
        let meta = within(".META", chart.meta.clone().filled(&fields["META"], &[]))?;
        self.apply_if(meta != chart.meta, Edit::Meta(meta.into()));
        let tempos = within(".BPMList", tempos(chart, &fields["BPMList"]))?;
        self.apply_if(tempos != chart.tempos, Edit::tempos(tempos));
        let mut bookmarks = within(
            ".bookmarks",
            list(&fields["bookmarks"]).and_then(|tables| each(tables, bookmark)),
        )?;
        bookmarks.sort_by_key(|bookmark| bookmark.beat);
        self.apply_if(bookmarks != chart.bookmarks, Edit::Bookmarks(bookmarks));

        let names: Vec<String> = within(".judgeLineGroup", typed(&fields["judgeLineGroup"]))?;
        let mut unclaimed: Vec<&Group> = chart.groups.iter().collect();
        let mut claim = |index: usize, name: &String| {
            // A group keeps its lines when it moves, and also when it is renamed in place.
            let is_renamed = |group: &&Group| {
                chart.groups.get(index) == Some(group) && !names.contains(&group.name)
            };
            let at = unclaimed
                .iter()
                .position(|group| group.name == *name)
                .or(unclaimed.iter().position(is_renamed));
            Group {
                id: at.map_or_else(ObjectId::fresh, |at| unclaimed.remove(at).id),
                name: name.clone(),
            }
        };
        let groups: Vec<Group> = names
            .iter()
            .enumerate()
            .map(|(index, name)| claim(index, name))
            .collect();
        self.apply_if(groups != chart.groups, Edit::Groups(groups));
        Ok(())
    }

    fn take_lines(&mut self, tables: &[Value]) -> Result<(), String> {
        let (chart, mut seen) = (self.before, HashSet::new());
        let froms: Vec<u64> = tables
            .iter()
            .map(|table| table[FROM].as_u64().unwrap_or(NEW_LINE))
            .collect();
        let is_kept = |(&from, table): (&u64, &Value)| {
            from < chart.lines.len() as u64 && table[IS_COPY] != true && seen.insert(from)
        };
        let is_kept: Vec<bool> = froms.iter().zip(tables).map(is_kept).collect();
        let line = |(&from, &is_kept)| {
            if is_kept {
                line_at(chart, from)
            } else {
                Arc::new(copy_of(&line_at(chart, from), Copying::WithinFile))
            }
        };
        let lines: Vec<Arc<Line>> = froms.iter().zip(&is_kept).map(line).collect();

        let gone = (0..)
            .zip(&chart.lines)
            .filter(|(index, _)| !seen.contains(index))
            .map(|(_, line)| line.id());
        let new = lines
            .iter()
            .cloned()
            .enumerate()
            .filter(|(index, _)| !is_kept[*index]);
        let splice = Splice {
            remove: gone.collect(),
            insert: new.collect(),
        };
        self.apply_if(
            !(splice.remove.is_empty() && splice.insert.is_empty()),
            Edit::Lines(splice),
        );
        let order: Vec<ObjectId> = lines.iter().map(|line| line.id()).collect();
        self.apply_if(
            self.after
                .lines
                .iter()
                .map(|line| line.id())
                .ne(order.iter().copied()),
            Edit::OrderLines(order.clone()),
        );

        let (links, mut rest) = (chart.link_indices(), lines.iter().zip(froms));
        each(tables, |table| {
            let Some((line, from)) = rest.next() else {
                return Ok(());
            };
            let mut settings = line.settings.clone().filled(table, &NOT_SETTINGS)?;
            let groups: Vec<ObjectId> = self.after.groups.iter().map(|group| group.id).collect();
            let shown = links.get(from as usize).copied().unwrap_or([-1, 0]);
            let sides = [
                ("father", &mut settings.father, &order),
                ("Group", &mut settings.group, &groups),
            ];
            // An index that the script left alone goes on naming the same thing, wherever that has
            // moved.
            for ((key, link, targets), shown) in sides
                .into_iter()
                .zip(shown)
                .filter(|((key, ..), shown)| table[key] != *shown)
            {
                let value =
                    Some(table[key].get(0).unwrap_or(&table[key])).filter(|value| !value.is_null());
                let index =
                    value.map_or(Ok(if key == "father" { -1 } else { shown }), typed::<i32>);
                let index = within(format_args!(".{key}"), index)?;
                *link = targets
                    .get(index as usize)
                    .map_or(Link::Index(index), |id| Link::To(*id));
            }
            self.apply_if(
                settings != line.settings,
                Edit::LineSettings {
                    line: line.id(),
                    settings: settings.into(),
                },
            );
            self.take_lists(line, from, table)
        })
        .map(drop)
    }

    fn take_lists(&mut self, line: &Line, from: u64, table: &Value) -> Result<(), String> {
        let (id, chart) = (line.id(), self.before);
        if let Some(tables) = table.get("notes") {
            let elsewhere = |at: Address| {
                let old = chart
                    .lines
                    .get(at.line() as usize)
                    .filter(|_| at.is_in(at.line(), List::Notes))?
                    .notes
                    .get(at.index())?;
                Some(Note {
                    origin: old.origin.copied(),
                    ..old.clone()
                })
            };
            let change = within(
                ".notes",
                list_edit(&line.notes, tables, (from, List::Notes), elsewhere, note),
            )?;
            if let Some(change) = change {
                self.apply_if(true, Edit::Notes { line: id, change });
            }
        }
        if let Some(layers) = table.get("eventLayers") {
            let layers = within(".eventLayers", list(layers))?;
            if layers.len() > MOST_LAYERS.max(line.layers.len()) {
                return Err(tr!("edit-too-many-layers", limit = MOST_LAYERS));
            }
            let kept = line.layers.iter().take(layers.len()).cloned().collect();
            self.apply_if(
                layers.len() < line.layers.len(),
                Edit::Layers {
                    line: id,
                    layers: kept,
                    extended: line.extended.clone(),
                },
            );
            let mut index = 0..;
            let take = |layer: &Value| {
                self.take_layer(
                    line,
                    from,
                    layer,
                    index.next().unwrap_or(0),
                    &Property::LAYERED,
                )
            };
            within(".eventLayers", each(layers, take))?;
        }
        if let Some(layer) = table.get("extended") {
            within(
                ".extended",
                self.take_layer(line, from, layer, 0, &Property::EXTENDED),
            )?;
        }
        for (control, tables) in Control::ALL
            .into_iter()
            .filter_map(|control| Some((control, table.get(control.keys().0)?)))
        {
            let (old, (name, value_key), mut seen) = (
                &line.controls[control as usize],
                control.keys(),
                HashSet::new(),
            );
            let key = |table: &Value| {
                require(table, &["x", value_key])?;
                let at = Address::of(table)
                    .filter(|at| at.is_in(from, List::Control(control)) && seen.insert(*at));
                let origin = at
                    .and_then(|at| old.get(at.index()))
                    .map_or_else(Origin::fresh, |key| key.origin);
                let value = within(format_args!(".{value_key}"), typed(&table[value_key]))?;
                ControlKey {
                    origin,
                    distance: 0.0,
                    easing: Event::LINEAR,
                    value,
                }
                .filled(table, &[value_key])
            };
            let keys = within(
                format_args!(".{name}"),
                list(tables).and_then(|tables| each(tables, key)),
            )?;
            self.apply_if(
                keys != *old,
                Edit::Control {
                    line: id,
                    control,
                    keys,
                },
            );
        }
        Ok(())
    }

    fn take_layer(
        &mut self,
        line: &Line,
        from: u64,
        table: &Value,
        index: usize,
        properties: &[Property],
    ) -> Result<(), String> {
        let keys = table
            .as_object()
            .ok_or_else(|| tr!("edit-not-a-table"))?
            .keys();
        if let Some(key) = keys
            .into_iter()
            .find(|key| properties.iter().all(|property| property.key() != *key))
        {
            return Err(tr!("edit-unknown-field", name = key));
        }
        let (chart, empty) = (self.before, Value::Array(Vec::new()));
        for lane in properties
            .iter()
            .map(|property| Lane::new(index, *property))
        {
            let elsewhere = |at: Address| {
                let mut lists = chart.lines.get(at.line() as usize)?.lists();
                let is_source = |other: &Lane| {
                    other.property == lane.property && at.is_in(at.line(), List::Events(*other))
                };
                let mut old = lists
                    .find(|(other, _)| is_source(other))?
                    .1
                    .events
                    .get(at.index())?
                    .clone();
                old.origin = old.origin.copied();
                Some(old)
            };
            let (key, place) = (lane.property.key(), (from, List::Events(lane)));
            let read = |old: Option<&Event>, table: &Value| event(old, table, lane);
            let change = list_edit(
                line.events(lane),
                table.get(key).unwrap_or(&empty),
                place,
                elsewhere,
                read,
            );
            if let Some(change) = within(format_args!(".{key}"), change)? {
                self.apply_if(
                    true,
                    Edit::Events {
                        line: line.id(),
                        lane,
                        change,
                    },
                );
            }
        }
        Ok(())
    }
}

/// A table that began in another list, or is there twice, becomes a copy that keeps its unknown
/// keys.
fn list_edit<T: Ordered + PartialEq>(
    old: &[T],
    tables: &Value,
    (line, own_list): (u64, List),
    elsewhere: impl Fn(Address) -> Option<T>,
    read: impl Fn(Option<&T>, &Value) -> Result<T, String>,
) -> Result<Option<ListEdit<T>>, String> {
    let mut is_kept = vec![false; old.len()];
    let changed = each(list(tables)?, |table| {
        let at = Address::of(table);
        let unclaimed = at
            .filter(|at| at.is_in(line, own_list))
            .map(Address::index)
            .filter(|index| is_kept.get(*index) == Some(&false));
        let Some(index) = unclaimed else {
            return read(at.and_then(&elsewhere).as_ref(), table).map(Some);
        };
        is_kept[index] = true;
        read(Some(&old[index]), table).map(|new| (new != old[index]).then_some(new))
    })?;
    let remove: Vec<ObjectId> = old
        .iter()
        .zip(is_kept)
        .filter(|(_, is_kept)| !is_kept)
        .map(|(item, _)| item.id())
        .collect();
    let put: Vec<T> = changed.into_iter().flatten().collect();
    Ok((!(remove.is_empty() && put.is_empty())).then_some(ListEdit::Change { remove, put }))
}
