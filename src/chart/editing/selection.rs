//! The events and notes that commands act on, across any number of lines.

use std::collections::{BTreeMap, BTreeSet};

use crate::chart::edit::Edit;
use crate::chart::list_edit::{Identified, ListEdit, Timed};
use crate::chart::model::{Chart, Event, Lane, Note};
use crate::document::ObjectId;

/// One list of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListId {
    Events { line: ObjectId, lane: Lane },
    Notes { line: ObjectId },
}

/// Kept by list, so that working on a selection visits only the lists that it touches.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    lists: BTreeMap<ListId, BTreeSet<ObjectId>>,
    stamp: Option<ObjectId>,
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.lists == other.lists
    }
}

impl Selection {
    pub fn of(list: ListId, ids: impl IntoIterator<Item = ObjectId>) -> Self {
        let mut selection = Self::default();
        selection.extend(list, ids);
        selection
    }

    /// Differs after every change, so that what is worked out from a selection can be kept until
    /// then.
    pub fn stamp(&self) -> Option<ObjectId> {
        self.stamp
    }

    pub fn note_count(&self) -> usize {
        self.lists
            .iter()
            .filter(|(list, _)| matches!(list, ListId::Notes { .. }))
            .map(|(_, ids)| ids.len())
            .sum()
    }

    /// How many notes an edit of the selected ones rewrites: in a sorted list, those from the first
    /// to the last.
    pub fn note_reach(&self, chart: &Chart) -> usize {
        let reach = |(list, ids): (&ListId, &BTreeSet<ObjectId>)| {
            let ListId::Notes { line } = *list else {
                return None;
            };
            let (notes, is_selected) = (notes_of(chart, line), |note: &Note| {
                ids.contains(&note.id())
            });
            if !notes.is_sorted_by(|a, b| a.usual_order(b).is_le()) {
                return Some(notes.len());
            }
            Some(notes.iter().rposition(is_selected)? + 1 - notes.iter().position(is_selected)?)
        };
        self.lists.iter().filter_map(reach).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    pub fn len(&self) -> usize {
        self.lists.values().map(BTreeSet::len).sum()
    }

    pub fn contains(&self, list: ListId, id: ObjectId) -> bool {
        self.lists.get(&list).is_some_and(|ids| ids.contains(&id))
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn extend(&mut self, list: ListId, ids: impl IntoIterator<Item = ObjectId>) {
        self.stamp = Some(ObjectId::fresh());
        match self.lists.entry(list).or_default() {
            // Building a set at once is several times quicker than adding to it.
            own if own.is_empty() => *own = ids.into_iter().collect(),
            own => own.extend(ids),
        }
        self.lists.retain(|_, ids| !ids.is_empty());
    }

    pub fn toggle(&mut self, list: ListId, id: ObjectId) {
        let was_selected = self.lists.get_mut(&list).is_some_and(|ids| ids.remove(&id));
        self.extend(list, (!was_selected).then_some(id));
    }

    /// Forgets what the chart no longer holds.
    pub fn prune(&mut self, chart: &Chart) {
        self.stamp = Some(ObjectId::fresh());
        self.lists.retain(|list, ids| {
            *ids = match *list {
                ListId::Events { line, lane } => among(events_of(chart, line, lane), ids)
                    .map(Event::id)
                    .collect(),
                ListId::Notes { line } => among(notes_of(chart, line), ids).map(Note::id).collect(),
            };
            !ids.is_empty()
        });
    }

    /// Each with its line and lane.
    pub fn events<'a>(
        &'a self,
        chart: &'a Chart,
    ) -> impl Iterator<Item = (ObjectId, Lane, &'a Event)> {
        let lists = self
            .lists
            .iter()
            .filter_map(move |(list, ids)| match *list {
                ListId::Events { line, lane } => Some(
                    among(events_of(chart, line, lane), ids).map(move |event| (line, lane, event)),
                ),
                ListId::Notes { .. } => None,
            });
        lists.flatten()
    }

    /// Each with its line.
    pub fn notes<'a>(&'a self, chart: &'a Chart) -> impl Iterator<Item = (ObjectId, &'a Note)> {
        let lists = self
            .lists
            .iter()
            .filter_map(move |(list, ids)| match *list {
                ListId::Notes { line } => {
                    Some(among(notes_of(chart, line), ids).map(move |note| (line, note)))
                }
                ListId::Events { .. } => None,
            });
        lists.flatten()
    }

    /// Where the notes and the events are, as edit scripts count.
    pub fn positions(&self, chart: &Chart) -> [Vec<serde_json::Value>; 2] {
        let mut positions = [Vec::new(), Vec::new()];
        for (list, ids) in &self.lists {
            let (line, lane, all): (_, _, Vec<ObjectId>) = match *list {
                ListId::Notes { line } => (
                    line,
                    None,
                    notes_of(chart, line).iter().map(Note::id).collect(),
                ),
                ListId::Events { line, lane } => (
                    line,
                    Some(lane),
                    events_of(chart, line, lane).iter().map(Event::id).collect(),
                ),
            };
            let [line, layer] =
                [chart.line_index(line), lane.and_then(Lane::layer)].map(|index| Some(index? + 1));
            let key = lane.map(|lane| lane.property.key());
            let place = |(index, _)| serde_json::json!({ "line": line, "layer": layer, "key": key, "index": index });
            positions[usize::from(lane.is_some())].extend(
                (1..)
                    .zip(&all)
                    .filter(|(_, id)| ids.contains(id))
                    .map(place),
            );
        }
        positions
    }

    /// The edit that does the same to every selected event.
    pub fn change_events(&self, chart: &Chart, mut change: impl FnMut(Lane, &mut Event)) -> Edit {
        let edits = self.lists.iter().filter_map(|(list, ids)| {
            let ListId::Events { line, lane } = *list else {
                return None;
            };
            let mut events: Vec<Event> =
                among(events_of(chart, line, lane), ids).cloned().collect();
            events.iter_mut().for_each(|event| change(lane, event));
            Some(Edit::put_events(line, lane, events))
        });
        Edit::Batch(edits.collect())
    }

    /// The edit that deletes everything selected.
    pub fn removal(&self) -> Edit {
        let edits = self.lists.iter().map(|(list, ids)| {
            let ids = ids.iter().copied().collect();
            match *list {
                ListId::Events { line, lane } => Edit::Events {
                    line,
                    lane,
                    change: ListEdit::remove(ids),
                },
                ListId::Notes { line } => Edit::Notes {
                    line,
                    change: ListEdit::remove(ids),
                },
            }
        });
        Edit::Batch(edits.collect())
    }
}

fn events_of(chart: &Chart, line: ObjectId, lane: Lane) -> &[Event] {
    chart.line(line).map_or(&[], |line| line.events(lane))
}

fn notes_of(chart: &Chart, line: ObjectId) -> &[Note] {
    chart.line(line).map_or(&[], |line| &line.notes)
}

fn among<'a, T: Identified>(
    items: &'a [T],
    ids: &'a BTreeSet<ObjectId>,
) -> impl Iterator<Item = &'a T> {
    // Ids mostly rise along a list, so the next one is tried before the set is searched.
    let mut expected = ids.iter().peekable();
    items
        .iter()
        .filter(move |item| expected.next_if_eq(&&item.id()).is_some() || ids.contains(&item.id()))
        .take(ids.len())
}
