//! Dragging the selected notes or events, with the pointer or by a field of the inspector, and
//! dragging a line in the preview.
//!
//! Each step of a drag is previewed in the document, so that every panel shows it. A drag is
//! *heavy* if a step would rewrite more than [`MOST_REWRITTEN`] objects. It then leaves the
//! document alone until the release, and the panels outline those of its objects that are in view.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::events::parts_of;
use super::picked::{Picked, end_of};
use super::selection::{ListId, Objects};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, Note};
use crate::document::ObjectId;
use crate::document::list_edit::{Identified, ListEdit, Ordered};

/// Rewriting more notes and events than this takes too long for every frame.
pub(crate) const MOST_REWRITTEN: usize = 3000;
/// Even copying more objects than this, as a drag does when it begins, would stall it.
const MOST_COPIED: usize = 50_000;
/// Adding to a list searches and shifts all of it. This many of its objects then cost about as much
/// as rewriting one.
const SHIFTED_PER_REWRITTEN: usize = 16;
/// How many of the objects that start before the view are asked whether they reach into it.
const MOST_LOOKED_BACK: usize = 64;

type EventChange = Arc<dyn Fn(Lane, &mut Event) + Send + Sync>;

/// What to do to each selected object of one kind.
#[derive(Clone)]
pub enum Change {
    Notes(Arc<dyn Fn(&mut Note) + Send + Sync>),
    Events(EventChange),
}

impl Change {
    pub fn notes(change: impl Fn(&mut Note) + Send + Sync + 'static) -> Self {
        Self::Notes(Arc::new(change))
    }

    pub fn events(change: impl Fn(Lane, &mut Event) + Send + Sync + 'static) -> Self {
        Self::Events(Arc::new(change))
    }

    /// Copies of the objects that it applies to.
    pub(super) fn pick(&self, selected: &Objects, chart: &Chart) -> Picked {
        match self {
            Self::Notes(_) => Picked::notes_of(selected, chart),
            Self::Events(_) => Picked::events_of(selected, chart),
        }
    }

    /// How many of these it applies to.
    fn count_among(&self, selected: &Objects) -> usize {
        match self {
            Self::Notes(_) => selected.note_count(),
            Self::Events(_) => selected.count() - selected.note_count(),
        }
    }

    pub(super) fn edit(&self, mut picked: Picked) -> Edit {
        match self {
            Self::Notes(change) => picked.notes_mut().for_each(&**change),
            Self::Events(change) => {
                for (lane, event) in picked.events_mut() {
                    change(lane, event);
                }
            }
        }
        picked.into_edit()
    }
}

/// Whether a drag is heavy. Once it is, it stays so.
#[derive(Clone, Default)]
pub(super) struct Weight {
    pub is_heavy: bool,
    /// How many objects the largest step so far has named. Linked events can add to a later step.
    most_named: usize,
}

impl Weight {
    /// Makes the drag heavy if this step is. Finding out costs a pass over its lists, so a step
    /// that names no more objects than an earlier one is taken to be no heavier.
    pub(super) fn weigh(&mut self, step: &Edit, chart: &Chart) {
        let lists = ids_put_by(step);
        let named = lists.values().map(Vec::len).sum();
        if named > self.most_named {
            self.most_named = named;
            let rewritten: usize = lists
                .into_iter()
                .map(|(list, ids)| count_rewritten(chart, list, ids))
                .sum();
            self.is_heavy |= rewritten > MOST_REWRITTEN;
        }
    }
}

/// The objects of a drag as they were before it. Every step is worked out from these.
#[derive(Clone)]
enum Before {
    /// Each list by start.
    Copied(Arc<Picked>),
    /// Too many to copy. Their drag is heavy, so it leaves them as they are in the chart.
    InChart(Arc<Chart>, Objects),
}

/// The objects of a drag, and how far it has taken them.
#[derive(Clone)]
pub(crate) struct DraggedObjects {
    before: Before,
    selection_stamp: u64,
    /// `None` while they are where they began.
    change: Option<Change>,
    weight: Weight,
}

impl DraggedObjects {
    pub(super) fn new(
        change: &Change,
        selected: &Objects,
        chart: &Chart,
        selection_stamp: u64,
    ) -> Self {
        let count = change.count_among(selected);
        let before = if count > MOST_COPIED {
            Before::InChart(Arc::new(chart.clone()), selected.clone())
        } else {
            let mut picked = change.pick(selected, chart);
            picked.sort_by_start();
            Before::Copied(Arc::new(picked))
        };
        Self {
            weight: Weight {
                is_heavy: count > MOST_REWRITTEN,
                most_named: 0,
            },
            before,
            selection_stamp,
            change: None,
        }
    }

    pub(super) fn is_of(&self, selection_stamp: u64) -> bool {
        self.selection_stamp == selection_stamp
    }

    pub(super) fn set_change(&mut self, change: Option<Change>) {
        self.change = change;
    }

    pub(super) fn is_heavy(&self) -> bool {
        self.weight.is_heavy
    }

    pub(super) fn edit_unless_heavy(&self) -> Option<Edit> {
        let change = self.change.as_ref().filter(|_| !self.weight.is_heavy)?;
        Some(change.edit(self.before()?.clone()))
    }

    /// The edit that a heavy drag makes on release.
    pub(super) fn into_held_back_edit(self) -> Option<Edit> {
        let change = self.change.filter(|_| self.weight.is_heavy)?;
        Some(change.edit(match self.before {
            Before::Copied(picked) => Arc::unwrap_or_clone(picked),
            Before::InChart(chart, selected) => change.pick(&selected, &chart),
        }))
    }

    pub(super) fn weigh(&mut self, step: &Edit, chart: &Chart) {
        self.weight.weigh(step, chart);
    }

    /// `None` if the chart itself still has them as they were.
    pub(super) fn before(&self) -> Option<&Picked> {
        match &self.before {
            Before::Copied(picked) => Some(picked),
            Before::InChart(..) => None,
        }
    }

    /// For an object of a list that has some of the dragged ones.
    fn is_dragged(&self, list: ListId, id: ObjectId) -> bool {
        match &self.before {
            Before::Copied(_) => true,
            Before::InChart(_, selected) => selected.contains(list, id),
        }
    }

    pub(super) fn moved_note(&self, note: &Note) -> Note {
        let mut note = note.clone();
        if let Some(Change::Notes(change)) = &self.change {
            change(&mut note);
        }
        note
    }

    pub(super) fn moved_event(&self, lane: Lane, event: &Event) -> Event {
        let mut event = event.clone();
        if let Some(Change::Events(change)) = &self.change {
            change(lane, &mut event);
        }
        event
    }

    /// About `most` of the notes that a heavy drag has taken to these beats of a line. It is empty
    /// for any other drag, which the document itself shows.
    pub(crate) fn notes_to_outline(
        &self,
        line: ObjectId,
        beats: [f64; 2],
        most: usize,
    ) -> Vec<Note> {
        let list: Option<&[Note]> = match (&self.before, &self.change) {
            (Before::Copied(picked), _) => {
                let list = picked.notes.iter().find(|list| list.line == line);
                list.map(|list| list.notes.as_slice())
            }
            (Before::InChart(chart, _), Some(Change::Notes(_))) => {
                chart.line(line).map(|line| line.notes.as_slice())
            }
            (Before::InChart(..), _) => None,
        };
        let Some(list) = list.filter(|_| self.weight.is_heavy) else {
            return Vec::new();
        };
        let moved = |note: &Note| self.moved_note(note);
        let span = |note: &Note| [note.start_time, end_of(note)];
        let mut notes = sample(list, moved, span, beats, most);
        notes.retain(|note| self.is_dragged(ListId::Notes { line }, note.id()));
        notes
    }

    /// The same as [`Self::notes_to_outline`], for the events of a lane.
    pub(crate) fn events_to_outline(
        &self,
        line: ObjectId,
        lane: Lane,
        beats: [f64; 2],
        most: usize,
    ) -> Vec<Event> {
        let list: Option<&[Event]> = match (&self.before, &self.change) {
            (Before::Copied(picked), _) => {
                let mut lists = picked.events.iter();
                let list = lists.find(|list| list.line == line && list.lane == lane);
                list.map(|list| list.events.as_slice())
            }
            (Before::InChart(chart, _), Some(Change::Events(_))) => Some(chart.events(line, lane)),
            (Before::InChart(..), _) => None,
        };
        let Some(list) = list.filter(|_| self.weight.is_heavy) else {
            return Vec::new();
        };
        let moved = |event: &Event| self.moved_event(lane, event);
        let span = |event: &Event| [event.start_time, event.end_time];
        let mut events = sample(list, moved, span, beats, most);
        events.retain(|event| self.is_dragged(ListId::Events { line, lane }, event.id()));
        events
    }
}

/// An even sample of the items that lie within these beats once they are moved. They are in order
/// of their starts, which a drag does not disturb.
fn sample<T>(
    items: &[T],
    moved: impl Fn(&T) -> T,
    span: impl Fn(&T) -> [Beat; 2],
    [from, to]: [f64; 2],
    most: usize,
) -> Vec<T> {
    let count_before = |beat| items.partition_point(|item| span(&moved(item))[0].to_f64() < beat);
    let first = count_before(from);
    let within = &items[first..count_before(to).max(first)];
    let earlier = &items[first.saturating_sub(MOST_LOOKED_BACK)..first];
    earlier
        .iter()
        .chain(within.iter().step_by(within.len().div_ceil(most).max(1)))
        .map(&moved)
        .filter(|item| span(item)[1].to_f64() >= from)
        .collect()
}

/// The notes and events that an edit adds or replaces, by list.
fn ids_put_by(edit: &Edit) -> BTreeMap<ListId, Vec<ObjectId>> {
    let mut lists: BTreeMap<ListId, Vec<ObjectId>> = BTreeMap::new();
    for part in parts_of(edit) {
        match *part {
            Edit::Notes {
                line,
                change: ListEdit::Change { ref put, .. },
            } => {
                let ids = lists.entry(ListId::Notes { line }).or_default();
                ids.extend(put.iter().map(Note::id));
            }
            Edit::Events {
                line,
                lane,
                change: ListEdit::Change { ref put, .. },
            } => {
                let ids = lists.entry(ListId::Events { line, lane }).or_default();
                ids.extend(put.iter().map(Event::id));
            }
            _ => {}
        }
    }
    lists
}

/// A list that is in order is patched from the first changed object to the last. Any other is laid
/// out again from end to end.
fn count_rewritten(chart: &Chart, list: ListId, changed: Vec<ObjectId>) -> usize {
    match list {
        ListId::Notes { line } => chart.line(line).map_or(0, |line| {
            if line.notes.is_sorted_by(|a, b| a.usual_order(b).is_le()) {
                stretch_length(&line.notes, changed)
            } else {
                line.notes.len()
            }
        }),
        ListId::Events { line, lane } => {
            let events = chart.events(line, lane);
            if events.is_sorted_by(|a, b| a.end_time <= b.start_time) {
                stretch_length(events, changed)
            } else {
                events.len()
            }
        }
    }
}

/// How many items of `list` lie from the first that has one of these ids to the last. If an id is
/// new to the list, the cost of making room for it is added.
fn stretch_length<T: Identified>(list: &[T], mut ids: Vec<ObjectId>) -> usize {
    ids.sort_unstable();
    let is_named = |index: &usize| ids.binary_search(&list[*index].id()).is_ok();
    let places: Vec<usize> = (0..list.len()).filter(is_named).take(ids.len()).collect();
    let stretch = places.first().zip(places.last());
    let shifted = if places.len() < ids.len() {
        list.len()
    } else {
        0
    };
    stretch.map_or(0, |(first, last)| last + 1 - first) + shifted / SHIFTED_PER_REWRITTEN
}
