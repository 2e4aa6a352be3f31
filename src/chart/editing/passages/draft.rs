//! Several changes to stretches of a chart, gathered into one edit.

use std::collections::BTreeMap;

use super::excerpt::Excerpt;
use super::strand::{Piece, Strand, difference};
use super::{Passage, Span};
use crate::chart::edit::Edit;
use crate::chart::editing::events::Cutter;
use crate::chart::editing::picked::{Picked, end_of};
use crate::chart::model::{Chart, Lane, Note};
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;

/// Lines are named by their index.
pub(in crate::chart::editing) struct Draft<'a> {
    chart: &'a Chart,
    cutter: &'a Cutter,
    strands: BTreeMap<(usize, Lane), Strand<'a>>,
    notes: BTreeMap<usize, NoteChange>,
}

#[derive(Default)]
struct NoteChange {
    remove: Vec<ObjectId>,
    put: Vec<Note>,
}

impl<'a> Draft<'a> {
    /// The edit that does what `work` does to a draft. `None` if that is nothing.
    pub fn edit(chart: &Chart, work: impl FnOnce(&mut Draft)) -> Option<Edit> {
        let cutter = Cutter::of(chart);
        let mut draft = Draft {
            chart,
            cutter: &cutter,
            strands: BTreeMap::new(),
            notes: BTreeMap::new(),
        };
        work(&mut draft);
        let edits = draft.into_edits();
        (!edits.is_empty()).then_some(Edit::Batch(edits))
    }

    /// Takes out its notes and events. Its lines rest at the values that they had before it.
    pub fn clear(&mut self, passage: &Passage) {
        let span = passage.span;
        for index in passage.line_indices(self.chart) {
            self.replace_notes(index, |note| span.contains(note.start_time), Vec::new());
            for lane in self.used_lanes(index) {
                self.strand(index, lane).splice(span, Vec::new(), span.end);
            }
        }
    }

    /// Makes these lines play the excerpt's, in place of what they had for as long as it lasts.
    pub fn lay(&mut self, excerpt: Excerpt, lines: &[usize]) {
        let span = excerpt.span;
        for (mut line, &index) in excerpt.lines.into_iter().zip(lines) {
            self.replace_notes(index, |note| span.contains(note.start_time), line.notes);
            for lane in self.used_lanes(index) {
                let neutral = || vec![Piece::neutral(lane.property, span)];
                line.lanes.entry(lane).or_insert_with(neutral);
            }
            for (lane, pieces) in line.lanes {
                self.strand(index, lane).splice(span, pieces, span.end);
            }
        }
    }

    /// Adds the objects. Each list first loses what it has from the first of its new ones to the
    /// last.
    pub(crate) fn overwrite(&mut self, mut picked: Picked) {
        picked.sort_by_start();
        for list in picked.notes {
            let (Some(index), Some(first), Some(last), Some(end)) = (
                self.chart.line_index(list.line),
                list.notes.first().map(|note| note.start_time),
                list.notes.last().map(|note| note.start_time),
                list.notes.iter().map(end_of).max(),
            ) else {
                continue;
            };
            let span = Span { start: first, end };
            let is_covered =
                |note: &Note| span.contains(note.start_time) || note.start_time == last;
            self.replace_notes(index, is_covered, list.notes);
        }
        for list in picked.events {
            if let Some(index) = self.chart.line_index(list.line)
                && let Some(start) = list.events.first().map(|event| event.start_time)
            {
                let ends = list.events.iter().map(|event| event.end_time);
                let end = ends.fold(start, Ord::max);
                self.strand(index, list.lane)
                    .overwrite(Span { start, end }, list.events);
            }
        }
    }

    fn replace_notes(&mut self, index: usize, goes: impl Fn(&Note) -> bool, mut new: Vec<Note>) {
        let old = self.chart.lines[index].notes.iter();
        let change = self.notes.entry(index).or_default();
        let gone = old.filter(|note| goes(note)).map(|note| note.origin.id);
        change.remove.extend(gone);
        change.put.append(&mut new);
    }

    fn used_lanes(&self, index: usize) -> Vec<Lane> {
        let lists = self.chart.lines[index].lists();
        let used = lists.filter(|(_, list)| !list.events.is_empty());
        used.map(|(lane, _)| lane).collect()
    }

    fn strand(&mut self, index: usize, lane: Lane) -> &mut Strand<'a> {
        let events = self.chart.lines[index].events(lane);
        self.strands
            .entry((index, lane))
            .or_insert_with(|| Strand::new(lane.property, events, self.cutter))
    }

    fn into_edits(self) -> Vec<Edit> {
        let lines = &self.chart.lines;
        let notes = self.notes.into_iter();
        let notes = notes
            .filter(|(_, change)| !change.remove.is_empty() || !change.put.is_empty())
            .map(|(index, NoteChange { remove, put })| Edit::Notes {
                line: lines[index].id(),
                change: ListEdit::Change { remove, put },
            });
        let events = self.strands.into_iter();
        let events = events.filter_map(|((index, lane), strand)| {
            Some(Edit::Events {
                line: lines[index].id(),
                lane,
                change: difference(lines[index].events(lane), &strand.into_events())?,
            })
        });
        notes.chain(events).collect()
    }
}
