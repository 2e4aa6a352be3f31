//! Inserting beats into the whole chart, and removing them.

use serde::{Deserialize, Serialize};

use super::strand::{Strand, difference};
use super::{Passage, Span, Trail, is_start_up};
use crate::chart::edit::Edit;
use crate::chart::editing::events::Cutter;
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::extra::remapped_beats;
use crate::chart::model::{Beat, Bookmark, Chart, Event, Line, Note, Property, Tempo};
use crate::chart::playback::TempoMap;
use crate::document::Action;
use crate::document::list_edit::ListEdit;
use crate::document::operation::measured;
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BeatShift {
    /// These beats become empty, and what was at their start comes at their end.
    Insert(Span),
    Remove(Span),
}

impl BeatShift {
    /// Refuses beats before 0, none at all, or more than a chart may have.
    pub fn checked(self) -> Result<Self, Refusal> {
        let (Self::Insert(span) | Self::Remove(span)) = self;
        span.checked().map(|_| self)
    }

    /// Where something that starts at `beat` will start. Removed beats all end up at the cut.
    pub fn start(self, beat: Beat) -> Beat {
        match self {
            Self::Insert(span) if beat >= span.start => beat + span.length(),
            Self::Remove(span) if beat >= span.end => beat - span.length(),
            Self::Remove(span) if beat > span.start => span.start,
            Self::Insert(_) | Self::Remove(_) => beat,
        }
    }

    /// The same for an end, which stays before beats that are inserted just there.
    pub fn end(self, beat: Beat) -> Beat {
        match self {
            Self::Insert(span) if beat == span.start => beat,
            Self::Insert(_) | Self::Remove(_) => self.start(beat),
        }
    }

    pub fn removes(self, beat: Beat) -> bool {
        matches!(self, Self::Remove(span) if span.contains(beat))
    }

    /// `None` if it goes. A hold that lies across the place grows or shrinks.
    pub fn note(self, note: &Note) -> Option<Note> {
        let start_time = self.start(note.start_time);
        let end_time = if note.end_time > note.start_time {
            self.end(note.end_time)
        } else if start_time == note.start_time {
            note.end_time
        } else {
            note.end_time + (start_time - note.start_time)
        };
        (!self.removes(note.start_time)).then(|| Note {
            start_time,
            end_time,
            ..note.clone()
        })
    }

    /// By start. An event that lies across the place is cut, and waits through inserted beats.
    pub fn events(self, property: Property, events: &[Event], cutter: &Cutter) -> Vec<Event> {
        let (old, new_end) = match self {
            Self::Insert(span) => (Span::starting_at(span.start, Beat::ZERO), span.end),
            Self::Remove(span) => (span, span.start),
        };
        let mut strand = Strand::new(property, events, cutter);
        strand.splice(old, Vec::new(), new_end);
        let mut shifted = strand.into_events();
        // The event that a lane starts with stays, instead of following a new one that says the
        // same.
        if let (Self::Insert(_), [first, ..], [_, moved, later @ ..]) = (self, events, &shifted[..])
            && is_start_up(first)
            && first.start_time == Beat::ZERO
            && first.end_time > Beat::ZERO
            && moved.origin.id == first.origin.id
            // One that hides a part of the next must go on doing so.
            && later.first().is_none_or(|next| next.start_time >= moved.end_time)
            && is_start_up(&shifted[0])
            && shifted[0].start == first.start
        {
            shifted.splice(..2, [first.clone()]);
        }
        shifted
    }

    /// Inserted beats have the tempo of the beat before them. Of the entries in removed beats the
    /// last is kept, so that what follows keeps its tempo.
    pub fn tempos(self, tempos: &[Tempo]) -> Vec<Tempo> {
        let mut sorted = tempos.to_vec();
        sorted.sort_by_key(|tempo| tempo.start_time);
        let mut shifted: Vec<Tempo> = Vec::new();
        let mut is_last_removed = false;
        for mut tempo in sorted {
            let old_start = tempo.start_time;
            // The first entry is where the chart's time begins.
            if !shifted.is_empty() || old_start > Beat::ZERO {
                tempo.start_time = self.start(old_start);
            }
            if is_last_removed {
                shifted.pop_if(|last| last.start_time == tempo.start_time);
            }
            is_last_removed = self.removes(old_start);
            shifted.push(tempo);
        }
        shifted
    }

    /// `None` if it goes.
    pub fn bookmark(self, bookmark: &Bookmark) -> Option<Bookmark> {
        (!self.removes(bookmark.beat)).then(|| Bookmark {
            beat: self.start(bookmark.beat),
            name: bookmark.name.clone(),
        })
    }

    /// An edit for each of the line's lists that changes.
    pub(crate) fn line_edits(self, line: &Line, cutter: &Cutter) -> Vec<Edit> {
        let (mut remove, mut put) = (Vec::new(), Vec::new());
        for note in line.notes.iter() {
            match self.note(note) {
                None => remove.push(note.origin.id),
                Some(moved) if moved != *note => put.push(moved),
                Some(_) => {}
            }
        }
        let notes = (!remove.is_empty() || !put.is_empty()).then(|| Edit::Notes {
            line: line.id(),
            change: ListEdit::Change { remove, put },
        });
        let events = line.lists().filter_map(|(lane, list)| {
            let shifted = self.events(lane.property, &list.events, cutter);
            Some(Edit::Events {
                line: line.id(),
                lane,
                change: difference(&list.events, &shifted)?,
            })
        });
        notes.into_iter().chain(events).collect()
    }

    /// For the effects and videos of `extra.json`.
    pub(crate) fn effect_edits(self, chart: &Chart) -> Vec<Edit> {
        remapped_beats(chart, |beat| self.start(beat), |beat| self.end(beat))
    }

    /// Makes one undo step of it. The loop and a selected passage follow, and the song does not.
    pub fn apply(self, state: &mut ChartState) -> Result<(), Refusal> {
        self.checked()?;
        Trail::record(state, |state| self.make_step(state));
        Ok(())
    }

    fn make_step(self, state: &mut ChartState) {
        let edits = self.edits(state.chart());
        let tempo = TempoMap::new(&state.chart().tempos);
        let looped = state.player.loop_range().map(|ends| {
            // A loop on the grid stays on it: every usual division is a part of this one.
            ends.map(|seconds| Beat::nearest(tempo.beat_at(seconds), 20_160))
        });
        if !edits.is_empty() {
            state.perform_on_named_lines(self.label(), Action::Apply(Edit::Batch(edits)));
        }
        if let Some([start, end]) = looped {
            let tempo = TempoMap::new(&state.chart().tempos);
            let ends = [self.start(start), self.end(end)].map(|beat| tempo.seconds(beat));
            state.player.set_loop_range(Some(ends));
        }
        if let Some(Passage { lines, span }) = state.selection().passage().cloned() {
            match Span::between(self.start(span.start), self.end(span.end)) {
                Some(span) => state.select_passage(Passage { lines, span }),
                None => state.clear_selection(),
            }
        }
    }

    fn edits(self, chart: &Chart) -> Vec<Edit> {
        let cutter = Cutter::of(chart);
        let lines = measured(0.3, &chart.lines);
        let mut edits: Vec<Edit> = lines
            .flat_map(|line| self.line_edits(line, &cutter))
            .collect();
        edits.extend(self.effect_edits(chart));
        let tempos = self.tempos(&chart.tempos);
        if tempos != chart.tempos {
            edits.push(Edit::Tempos(tempos));
        }
        let bookmarks = chart.bookmarks.iter();
        let bookmarks: Vec<Bookmark> = bookmarks.filter_map(|mark| self.bookmark(mark)).collect();
        if bookmarks != chart.bookmarks {
            edits.push(Edit::Bookmarks(bookmarks));
        }
        edits
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Insert(span) => tr!("chart-step-insert-beats", span = span.to_string()),
            Self::Remove(span) => tr!("chart-step-remove-beats", span = span.to_string()),
        }
    }
}
