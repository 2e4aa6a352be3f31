//! What can be done to the selected passage. Each is one undo step.

use super::{Draft, Excerpt, Passage, Span, Trail};
use crate::chart::editing::events::MOST_NEW_EVENTS;
use crate::chart::editing::{ChartState, Refusal};
use crate::chart::model::{Beat, Chart};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageChange {
    /// Leaves the time empty. Nothing after it moves.
    Delete,
    Mirror,
    FlipSide,
    Reverse,
    /// By this factor, from its start.
    Stretch(Beat),
    /// Adds so many copies after it.
    Repeat(u32),
    Move {
        beats: Beat,
        /// How much higher the lines' numbers become.
        lines: isize,
        /// The passage also stays where it was.
        is_copy: bool,
    },
}

impl PassageChange {
    pub fn later_by(beats: Beat) -> Self {
        Self::Move {
            beats,
            lines: 0,
            is_copy: false,
        }
    }

    /// Selects what comes of it. Returns how many notes and events from outside the passage that
    /// has taken the place of.
    pub fn apply(self, state: &mut ChartState) -> Result<usize, Refusal> {
        let Some(source) = state.selection().passage().cloned() else {
            return Ok(0);
        };
        let chart = state.chart();
        let lines = self.target_lines(chart, &source)?;
        let span = self.target_span(source.span).checked()?;
        let excerpt = self.excerpt(chart, &source)?;
        let edit = Draft::edit(chart, |draft| {
            if self.leaves_a_gap() {
                draft.clear(&source);
            }
            if let Some(excerpt) = excerpt {
                draft.lay(excerpt, &lines);
            }
        });
        let mut target = Passage::on_lines(chart, lines, span);
        let replaced = target.count_in_the_way(chart, Some(&source));
        if let Self::Repeat(_) = self {
            // With the last copy selected, another repeat carries on from there.
            target.span.start = span.end - source.span.length();
        }
        Trail::record(state, |state| {
            if let Some(edit) = edit {
                state.apply(self.label(), edit);
            }
            if let (Self::Move { lines, .. }, Some(current)) = (self, state.line()) {
                state.choose_line(current.index.saturating_add_signed(lines));
            }
            state.select_passage(target);
        });
        Ok(replaced)
    }

    fn leaves_a_gap(self) -> bool {
        match self {
            Self::Delete => true,
            Self::Stretch(factor) => factor < Beat::whole(1),
            Self::Move { is_copy, .. } => !is_copy,
            Self::Mirror | Self::FlipSide | Self::Reverse | Self::Repeat(_) => false,
        }
    }

    fn target_span(self, span: Span) -> Span {
        match self {
            Self::Delete | Self::Mirror | Self::FlipSide | Self::Reverse => span,
            Self::Stretch(factor) => Span::starting_at(span.start, span.length() * factor),
            Self::Repeat(count) => {
                Span::starting_at(span.end, span.length() * Beat::ratio(count.into(), 1))
            }
            Self::Move { beats, .. } => span.shifted(beats),
        }
    }

    fn target_lines(self, chart: &Chart, source: &Passage) -> Result<Vec<usize>, Refusal> {
        let indices = source.line_indices(chart);
        let Self::Move { lines, .. } = self else {
            return Ok(indices);
        };
        let moved = |index: usize| {
            let index = index.checked_add_signed(lines);
            index.filter(|index| *index < chart.lines.len())
        };
        let targets: Option<Vec<usize>> = indices.into_iter().map(moved).collect();
        Ok(targets.ok_or_else(|| tr!("chart-passage-too-few-lines"))?)
    }

    /// What is to be laid down.
    fn excerpt(self, chart: &Chart, source: &Passage) -> Result<Option<Excerpt>, Refusal> {
        let mut excerpt = Excerpt::of(chart, source);
        match self {
            Self::Delete => return Ok(None),
            Self::Mirror => excerpt.mirror(),
            Self::FlipSide => excerpt.flip_side(),
            Self::Reverse => excerpt.reverse(),
            Self::Stretch(factor) => excerpt.stretch(factor),
            Self::Repeat(count) => {
                if excerpt.count().max(1).saturating_mul(count as usize) > MOST_NEW_EVENTS {
                    return Err(tr!("chart-passage-too-many", limit = MOST_NEW_EVENTS).into());
                }
                excerpt = excerpt.repeats(count);
            }
            Self::Move { beats, is_copy, .. } => {
                excerpt.shift(beats);
                if is_copy {
                    excerpt.renew_within_file();
                }
            }
        }
        Ok(Some(excerpt))
    }

    fn label(self) -> String {
        tr!(match self {
            Self::Delete => "chart-step-delete-passage",
            Self::Mirror => "chart-step-mirror-passage",
            Self::FlipSide => "chart-step-flip-passage",
            Self::Reverse => "chart-step-reverse-passage",
            Self::Stretch(_) => "chart-step-stretch-passage",
            Self::Repeat(_) => "chart-step-repeat-passage",
            Self::Move { is_copy: true, .. } => "chart-step-copy-passage",
            Self::Move { is_copy: false, .. } => "chart-step-move-passage",
        })
    }
}
