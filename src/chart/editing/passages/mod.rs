//! Passages: a stretch of time on some lines, with all that it holds in every layer.
//!
//! Whatever is done to a passage, the lines play as before outside it. A note belongs to the
//! passage in which it starts, and a hold is never cut. Events are cut at the edges.

mod beats;
mod changes;
mod draft;
mod excerpt;
mod reversal;
mod strand;
mod trail;

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::beats::BeatShift;
pub use self::changes::PassageChange;
pub(super) use self::draft::Draft;
pub(super) use self::excerpt::Excerpt;
pub(super) use self::reversal::reverse_picked;
pub(super) use self::trail::Trail;
use super::selection::{ListId, Objects};
use super::{ChartState, Refusal};
use crate::audio::tempo::BEATS_PER_BAR;
use crate::chart::model::{Beat, Chart, Event};
use crate::document::ObjectId;
use crate::tr;

/// No passage ends later than this, which is days into any song.
pub(crate) const LAST_BEAT: i32 = 1_000_000;
pub(crate) const BAR: Beat = Beat::whole(BEATS_PER_BAR as i32);

/// The beats from `start` up to `end`, which is itself outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: Beat,
    pub end: Beat,
}

impl Span {
    /// The ends may come in either order, and are kept within the beats that a passage may have.
    /// `None` if no time is left between them.
    pub fn between(a: Beat, b: Beat) -> Option<Self> {
        let [start, end] =
            [a.min(b), a.max(b)].map(|beat| beat.clamp(Beat::ZERO, Beat::whole(LAST_BEAT)));
        (start < end).then_some(Self { start, end })
    }

    pub fn starting_at(start: Beat, length: Beat) -> Self {
        let end = start + length;
        Self { start, end }
    }

    pub fn length(self) -> Beat {
        self.end - self.start
    }

    pub fn contains(self, beat: Beat) -> bool {
        self.start <= beat && beat < self.end
    }

    pub fn shifted(self, by: Beat) -> Self {
        Self::starting_at(self.start + by, self.length())
    }

    /// Refuses one that no passage may have.
    pub(super) fn checked(self) -> Result<Self, Refusal> {
        if self.start < Beat::ZERO {
            Err(tr!("chart-before-start").into())
        } else if self.end > Beat::whole(LAST_BEAT) || self.end <= self.start {
            Err(tr!("chart-passage-out-of-range", limit = LAST_BEAT).into())
        } else {
            Ok(self)
        }
    }

    fn meets(self, event: &Event) -> bool {
        self.contains(event.start_time)
            || event.start_time < self.start && self.start < event.end_time
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}–{}", self.start, self.end)
    }
}

/// Its beats are each line's own, whatever that line's BPM factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub lines: BTreeSet<ObjectId>,
    pub span: Span,
}

impl Passage {
    /// An index that names no line is passed over.
    pub fn on_lines(chart: &Chart, indices: impl IntoIterator<Item = usize>, span: Span) -> Self {
        let lines = indices
            .into_iter()
            .filter_map(|index| Some(chart.lines.get(index)?.id()))
            .collect();
        Self { lines, span }
    }

    /// In ascending order.
    pub fn line_indices(&self, chart: &Chart) -> Vec<usize> {
        (0..chart.lines.len())
            .filter(|&index| self.lines.contains(&chart.lines[index].id()))
            .collect()
    }

    /// The notes that start in it, and the events that lie in it at least in part.
    pub fn objects(&self, chart: &Chart) -> Objects {
        self.objects_but(chart, |_| false)
    }

    /// How many notes and events would be lost if something took its place, other than those of
    /// `spared`. An event that only keeps a value as it is does not count.
    pub(super) fn count_in_the_way(&self, chart: &Chart, spared: Option<&Self>) -> usize {
        let is_idle = |event: &Event| {
            let covers = event.start_time <= self.span.start && self.span.end <= event.end_time;
            // A change of the passage before this one leaves such an event, to put a value back.
            let is_keeper = event.start_time == self.span.start
                && event.end_time <= event.start_time + Beat::whole(1);
            is_start_up(event) || (covers || is_keeper) && event.start == event.end
        };
        let spared = spared.map(|passage| passage.objects(chart));
        self.objects_but(chart, is_idle)
            .count_outside(&spared.unwrap_or_default())
    }

    fn objects_but(&self, chart: &Chart, is_left_out: impl Fn(&Event) -> bool) -> Objects {
        let mut lists = Vec::new();
        for index in self.line_indices(chart) {
            let content = &chart.lines[index];
            let line = content.id();
            let notes = content.notes.iter();
            let notes = notes.filter(|note| self.span.contains(note.start_time));
            let ids = notes.map(|note| note.origin.id).collect();
            lists.push((ListId::Notes { line }, ids));
            for (lane, list) in content.lists() {
                let events = list.events.iter();
                let events = events.filter(|event| self.span.meets(event) && !is_left_out(event));
                let ids = events.map(|event| event.origin.id).collect();
                lists.push((ListId::Events { line, lane }, ids));
            }
        }
        Objects::of_lists(lists)
    }
}

/// Whether it only gives a line the value that it begins with, as those of a new line do.
pub(super) fn is_start_up(event: &Event) -> bool {
    event.start_time <= Beat::ZERO && event.start == event.end
}

/// Whole bars from beat 0 to past the chart's last note and change.
pub(crate) fn whole_chart(state: &ChartState) -> Option<Span> {
    let playback = state.playback();
    let last = playback.tempo().beat_at(playback.end());
    let bars = ((last + 1e-6) / BAR.to_f64()).floor() + 1.0;
    Span::between(Beat::ZERO, Beat::nearest(bars, 1) * BAR)
}

/// Selects this stretch of the lines that commands already act on.
pub(crate) fn select_span(state: &mut ChartState, span: Span) {
    let lines = state.selected_lines().into_iter().collect();
    state.select_passage(Passage { lines, span });
}
