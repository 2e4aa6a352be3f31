//! What commands act on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::passages::Passage;
use crate::chart::edit::Edit;
use crate::chart::model::{Chart, Event, Lane, Note};
use crate::document::ObjectId;
use crate::document::list_edit::{Identified, ListEdit};

/// One list of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ListId {
    Events { line: ObjectId, lane: Lane },
    Notes { line: ObjectId },
}

impl ListId {
    pub(crate) fn is_of_effect(self) -> bool {
        matches!(self, Self::Events { lane, .. } if lane.uniform().is_some())
    }
}

/// Objects, lines or a passage are selected, never two of them.
#[derive(Clone, Debug, Default)]
pub enum Selection {
    #[default]
    Nothing,
    Objects {
        /// Never empty.
        objects: Objects,
        /// The lines that are [edited together](super::together), if there are several.
        lines: BTreeSet<ObjectId>,
    },
    /// Lines marked in the list, which commands act on along with the current one. Never empty.
    Lines(BTreeSet<ObjectId>),
    /// Its lines count as marked, and the current line is one of them.
    Passage(Passage),
}

impl Selection {
    pub(super) fn of_lines(lines: BTreeSet<ObjectId>) -> Self {
        if lines.is_empty() {
            Self::Nothing
        } else {
            Self::Lines(lines)
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    /// It is empty unless objects are selected.
    pub fn objects(&self) -> &Objects {
        static NONE: Objects = Objects {
            lists: BTreeMap::new(),
        };
        match self {
            Self::Objects { objects, .. } => objects,
            Self::Nothing | Self::Lines(_) | Self::Passage(_) => &NONE,
        }
    }

    /// It is empty unless lines are marked.
    pub fn lines(&self) -> &BTreeSet<ObjectId> {
        static NONE: BTreeSet<ObjectId> = BTreeSet::new();
        match self {
            Self::Lines(lines)
            | Self::Objects { lines, .. }
            | Self::Passage(Passage { lines, .. }) => lines,
            Self::Nothing => &NONE,
        }
    }

    /// The marked lines if there are several, and otherwise none.
    pub(super) fn lines_together(&self) -> BTreeSet<ObjectId> {
        match self {
            Self::Lines(lines) | Self::Objects { lines, .. } if lines.len() > 1 => lines.clone(),
            _ => BTreeSet::new(),
        }
    }

    /// Forgets the marked lines that the chart no longer holds.
    pub(super) fn forget_missing_lines(&mut self, chart: &Chart) {
        if let Self::Lines(lines)
        | Self::Objects { lines, .. }
        | Self::Passage(Passage { lines, .. }) = self
        {
            let all = chart.lines.iter().map(|line| line.id());
            *lines = all.filter(|id| lines.contains(id)).collect();
        }
        if matches!(self, Self::Lines(lines) if lines.is_empty()) {
            *self = Self::Nothing;
        }
    }

    pub fn passage(&self) -> Option<&Passage> {
        match self {
            Self::Passage(passage) => Some(passage),
            Self::Nothing | Self::Objects { .. } | Self::Lines(_) => None,
        }
    }

    pub(crate) fn has_line(&self, line: ObjectId) -> bool {
        self.lines().contains(&line)
    }

    /// Several marked lines stay marked. One alone does so unless the change selects an object.
    pub(super) fn change_objects(&mut self, change: impl FnOnce(&mut Objects)) {
        let lines = self.lines_together();
        let (mut objects, otherwise) = match std::mem::take(self) {
            Self::Objects { objects, lines } => (objects, Self::of_lines(lines)),
            other @ (Self::Nothing | Self::Lines(_) | Self::Passage(_)) => {
                (Objects::default(), other)
            }
        };
        change(&mut objects);
        *self = if objects.is_empty() {
            otherwise
        } else {
            Self::Objects { objects, lines }
        };
    }
}

/// Notes and events, on any number of lines and layers. They are kept by list, so that working on
/// them visits only the lists that they are in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Objects {
    /// None of the sets is empty. Clones share them.
    lists: BTreeMap<ListId, Arc<BTreeSet<ObjectId>>>,
}

impl Objects {
    pub fn of(list: ListId, ids: impl IntoIterator<Item = ObjectId>) -> Self {
        let mut objects = Self::default();
        objects.extend(list, ids);
        objects
    }

    pub fn of_lists(lists: impl IntoIterator<Item = (ListId, BTreeSet<ObjectId>)>) -> Self {
        let filled = lists.into_iter().filter(|(_, ids)| !ids.is_empty());
        Self {
            lists: filled.map(|(list, ids)| (list, Arc::new(ids))).collect(),
        }
    }

    /// How many of them are not among `others`.
    pub(crate) fn count_outside(&self, others: &Self) -> usize {
        let count = |(list, ids): (&ListId, &Arc<BTreeSet<ObjectId>>)| {
            let outside = ids.iter().filter(|id| !others.contains(*list, **id));
            outside.count()
        };
        self.lists.iter().map(count).sum()
    }

    pub fn note_count(&self) -> usize {
        self.lists
            .iter()
            .filter(|(list, _)| matches!(list, ListId::Notes { .. }))
            .map(|(_, ids)| ids.len())
            .sum()
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    pub fn count(&self) -> usize {
        self.lists.values().map(|ids| ids.len()).sum()
    }

    pub fn contains(&self, list: ListId, id: ObjectId) -> bool {
        self.lists.get(&list).is_some_and(|ids| ids.contains(&id))
    }

    /// How many of them are in this list.
    pub(crate) fn count_in(&self, list: ListId) -> usize {
        self.lists.get(&list).map_or(0, |ids| ids.len())
    }

    /// The lists that hold any of them.
    pub fn lists(&self) -> impl Iterator<Item = ListId> {
        self.lists.keys().copied()
    }

    pub fn extend(&mut self, list: ListId, ids: impl IntoIterator<Item = ObjectId>) {
        let selected = Arc::make_mut(self.lists.entry(list).or_default());
        if selected.is_empty() {
            // Building a set at once is several times quicker than adding to it.
            *selected = ids.into_iter().collect();
        } else {
            selected.extend(ids);
        }
        self.lists.retain(|_, ids| !ids.is_empty());
    }

    pub(crate) fn toggle(&mut self, list: ListId, id: ObjectId) {
        let selected = Arc::make_mut(self.lists.entry(list).or_default());
        if !selected.remove(&id) {
            selected.insert(id);
        }
        self.lists.retain(|_, ids| !ids.is_empty());
    }

    pub(super) fn forget_events_of(&mut self, is_forgotten: impl Fn(ObjectId) -> bool) {
        self.lists
            .retain(|list, _| !matches!(*list, ListId::Events { line, .. } if is_forgotten(line)));
    }

    pub(super) fn retain_lists(&mut self, is_kept: impl Fn(ListId) -> bool) {
        self.lists.retain(|list, _| is_kept(*list));
    }

    /// Forgets what the chart no longer holds.
    pub(super) fn forget_missing(&mut self, chart: &Chart) {
        self.lists.retain(|list, ids| {
            match *list {
                ListId::Events { line, lane } => keep_those_in(chart.events(line, lane), ids),
                ListId::Notes { line } => keep_those_in(notes_of(chart, line), ids),
            }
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
                ListId::Events { line, lane } => {
                    Some(among(chart.events(line, lane), ids).map(move |event| (line, lane, event)))
                }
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
        for (list, ids) in self.lists.iter().filter(|(list, _)| !list.is_of_effect()) {
            let (line, lane, all): (_, _, Vec<ObjectId>) = match *list {
                ListId::Notes { line } => (
                    line,
                    None,
                    notes_of(chart, line).iter().map(Note::id).collect(),
                ),
                ListId::Events { line, lane } => (
                    line,
                    Some(lane),
                    chart.events(line, lane).iter().map(Event::id).collect(),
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

fn notes_of(chart: &Chart, line: ObjectId) -> &[Note] {
    chart.line(line).map_or(&[], |line| &line.notes)
}

fn keep_those_in<T: Identified>(items: &[T], ids: &mut Arc<BTreeSet<ObjectId>>) {
    // Mostly all are there, and counting them is far quicker than building the set again.
    if among(items, ids).count() < ids.len() {
        let kept: BTreeSet<ObjectId> = among(items, ids).map(T::id).collect();
        *ids = Arc::new(kept);
    }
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
