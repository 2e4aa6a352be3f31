//! Selecting notes, events or lines by what they are.

use std::collections::BTreeSet;

use super::ChartState;
use super::batch::Subject;
use super::grid::HALF_SCREEN;
use super::selection::{ListId, Objects};
use crate::chart::model::{Note, NoteKind, Property};
use crate::document::ObjectId;

/// An empty list, or `None`, lets everything through.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub subject: Subject,
    /// Whether it narrows the selection. If not, it looks at the notes of the selected lines, the
    /// events of the current layer, or all lines.
    pub is_within_selection: bool,
    pub kinds: Vec<NoteKind>,
    pub is_in_front: Option<bool>,
    pub is_fake: Option<bool>,
    /// Counted from 1 at the left. A note is in the lane that is nearest to it.
    pub note_lanes: Vec<usize>,
    pub properties: Vec<Property>,
    /// Of what passes the rest, it keeps one in this many. Each list is counted apart.
    pub every: usize,
    /// The first that is kept, counted from 1.
    pub first: usize,
}

impl Filter {
    pub fn of_all(subject: Subject) -> Self {
        Self {
            subject,
            is_within_selection: false,
            kinds: Vec::new(),
            is_in_front: None,
            is_fake: None,
            note_lanes: Vec::new(),
            properties: Vec::new(),
            every: 1,
            first: 1,
        }
    }

    /// Selects what passes, and says how many those are. If no line does, the selection stays.
    pub fn select(&self, state: &mut ChartState) -> usize {
        let objects = match self.subject {
            Subject::Notes => self.notes(state),
            Subject::Events => self.events(state),
            Subject::Lines => return self.select_lines(state),
        };
        let count = objects.count();
        state.select(objects);
        count
    }

    fn thinned<T>(&self, passed: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let later = passed.into_iter().skip(self.first.saturating_sub(1));
        later.step_by(self.every.max(1))
    }

    fn passes(&self, note: &Note, lane_gap: Option<f64>) -> bool {
        let is_in_lane = |gap: f64| {
            let lane = ((note.x + HALF_SCREEN) / gap).round() + 1.0;
            self.note_lanes.iter().any(|wanted| *wanted as f64 == lane)
        };
        (self.kinds.is_empty() || self.kinds.contains(&note.kind))
            && self
                .is_in_front
                .is_none_or(|wanted| wanted == note.is_in_front())
            && self.is_fake.is_none_or(|wanted| wanted == (note.fake != 0))
            && (self.note_lanes.is_empty() || lane_gap.is_some_and(is_in_lane))
    }

    fn notes(&self, state: &ChartState) -> Objects {
        let mut found = Objects::default();
        let lane_gap = state.grid.note_lane_gap();
        for line in &state.chart().lines {
            if !self.is_within_selection && !state.is_line_selected(line.id()) {
                continue;
            }
            let list = ListId::Notes { line: line.id() };
            let is_offered = |id| !self.is_within_selection || state.objects().contains(list, id);
            let all = line.notes.iter();
            let mut passed: Vec<&Note> = all
                .filter(|note| is_offered(note.origin.id) && self.passes(note, lane_gap))
                .collect();
            passed.sort_by(|a, b| a.start_time.cmp(&b.start_time).then(a.x.total_cmp(&b.x)));
            found.extend(list, self.thinned(passed).map(|note| note.origin.id));
        }
        found
    }

    fn events(&self, state: &ChartState) -> Objects {
        let mut found = Objects::default();
        let shown = state.lanes();
        let current = state.lane_owner().map(|played| played.line.id());
        let effect = state.played_effect().map(|played| &played.line);
        for line in state.chart().lines.iter().chain(effect) {
            let is_current = current == Some(line.id());
            for (lane, events) in line.lists() {
                let is_looked_at = self.is_within_selection || is_current && shown.contains(&lane);
                if !is_looked_at
                    || !(self.properties.is_empty() || self.properties.contains(&lane.property))
                {
                    continue;
                }
                let list = ListId::Events {
                    line: line.id(),
                    lane,
                };
                let is_offered =
                    |id| !self.is_within_selection || state.objects().contains(list, id);
                let all = events.events.iter();
                let mut passed: Vec<_> = all.filter(|event| is_offered(event.origin.id)).collect();
                passed.sort_by_key(|event| event.start_time);
                found.extend(list, self.thinned(passed).map(|event| event.origin.id));
            }
        }
        found
    }

    fn select_lines(&self, state: &mut ChartState) -> usize {
        let all = state.chart().lines.iter().map(|line| line.id()).enumerate();
        let offered =
            all.filter(|(_, id)| !self.is_within_selection || state.is_line_selected(*id));
        let found: Vec<(usize, ObjectId)> = self.thinned(offered).collect();
        let Some(&(first, _)) = found.first() else {
            return 0;
        };
        let ids: BTreeSet<ObjectId> = found.iter().map(|(_, id)| *id).collect();
        if state
            .line()
            .is_none_or(|current| !ids.contains(&current.id))
        {
            state.choose_line(first);
        }
        state.mark_lines(ids);
        found.len()
    }
}
