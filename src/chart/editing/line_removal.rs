//! Deleting lines without moving those that hang on them.

use std::collections::HashSet;

use super::events::MOST_NEW_EVENTS;
use super::{ChartState, Refusal};
use crate::chart::edit::Edit;
use crate::chart::model::{Beat, Chart, Event, Lane, LineSettings, Link, Property, Value};
use crate::chart::playback::bake::{self, Piece};
use crate::chart::playback::{Playback, PlayedLine};
use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;
use crate::document::operation::measured;
use crate::tr;

/// How far a child may stray from where it was, in chart units and in degrees.
const PLACE_TOLERANCE: f64 = 0.25;
const ANGLE_TOLERANCE: f64 = 0.02;
/// What makes up a line's pose, each with its tolerance.
const MOTIONS: [(Property, f64); 3] = [
    (Property::MoveX, PLACE_TOLERANCE),
    (Property::MoveY, PLACE_TOLERANCE),
    (Property::Rotate, ANGLE_TOLERANCE),
];
/// Every grid up to 16 parts of a beat divides this, as do 32 and 64, so jumps keep their beats.
const EXACT_DIVISION: u32 = 2_882_880;
/// Following the motion that one event gives a child is about as much work as moving this many.
const SAMPLING_COST: usize = 30;

/// The edit that deletes some lines, and what goes with them.
pub struct LineRemoval {
    pub edit: Edit,
    /// What to tell the user.
    pub account: String,
}

impl LineRemoval {
    /// A child of a deleted line comes to hang on the nearest ancestor that is left, and takes the
    /// motion of those in between into its own events.
    pub fn of(chart: &Chart, playback: &Playback, lines: &[ObjectId]) -> Result<Self, Refusal> {
        let deleted: HashSet<&ObjectId> = lines.iter().collect();
        let is_deleted = |index: usize| deleted.contains(&chart.lines[index].id());
        let fathers = &playback.ancestry().fathers;
        let orphans: Vec<usize> = (0..chart.lines.len())
            .filter(|&index| !is_deleted(index) && fathers[index].is_some_and(is_deleted))
            .collect();
        let mut edits = Vec::new();
        let mut room = MOST_NEW_EVENTS;
        for &index in measured(0.85, &orphans) {
            let orphan = Orphan::new(playback, index, is_deleted);
            let too_many = || tr!("chart-too-much-to-keep", most = MOST_NEW_EVENTS);
            edits.append(&mut orphan.edits(&mut room).ok_or_else(too_many)?);
        }
        edits.push(Edit::remove_lines(lines.to_vec()));

        let gone: Vec<usize> = (0..chart.lines.len())
            .filter(|&at| is_deleted(at))
            .collect();
        let gone_lines = || gone.iter().map(|&index| &chart.lines[index]);
        let lists = gone_lines().flat_map(|line| line.lists());
        let mut account = tr!(
            "chart-lines-deleted",
            count = gone.len(),
            line = gone.first().copied().unwrap_or_default().to_string(),
            notes = gone_lines().map(|line| line.notes.len()).sum::<usize>(),
            events = lists.map(|(_, list)| list.events.len()).sum::<usize>()
        );
        if !orphans.is_empty() {
            account = tr!(
                "chart-children-kept",
                deleted = account,
                count = orphans.len()
            );
        }
        Ok(Self {
            edit: Edit::Batch(edits),
            account,
        })
    }
}

/// The size of the operation that deletes the selected lines.
pub(crate) fn removal_size(state: &ChartState) -> usize {
    let lines = &state.chart().lines;
    let is_deleted = |index: usize| state.is_line_selected(lines[index].id());
    let fathers = state.playback().ancestry().fathers.iter();
    let sampled = lines.iter().zip(fathers).filter_map(|(line, father)| {
        let father = father.filter(|&father| is_deleted(father))?;
        Some(line.object_count() + lines[father].object_count())
    });
    state.size_of_selected_lines() + sampled.sum::<usize>() * SAMPLING_COST
}

/// Rounded, so that a line at rest has one value and needs only one event.
fn tidy(number: f64) -> f64 {
    if number.is_nan() {
        0.0
    } else {
        (number.clamp(-1e12, 1e12) * 1e3).round() / 1e3 + 0.0
    }
}

/// A line whose father is being deleted.
struct Orphan<'a> {
    playback: &'a Playback,
    index: usize,
    new_father: Option<usize>,
    /// Whether it and all the deleted lines above it turn with their fathers.
    turns_with_new_father: bool,
}

impl<'a> Orphan<'a> {
    fn new(playback: &'a Playback, index: usize, is_deleted: impl Fn(usize) -> bool) -> Self {
        let fathers = &playback.ancestry().fathers;
        let turns = |line: usize| playback.lines()[line].line.settings.rotates_with_father;
        let mut turns_with_new_father = turns(index);
        let mut new_father = fathers[index];
        while let Some(father) = new_father.filter(|&father| is_deleted(father)) {
            turns_with_new_father &= turns(father);
            new_father = fathers[father];
        }
        Self {
            playback,
            index,
            new_father,
            turns_with_new_father,
        }
    }

    fn played(&self) -> &'a PlayedLine {
        &self.playback.lines()[self.index]
    }

    /// `None` if it would make more events than there is `room` for.
    fn edits(&self, room: &mut usize) -> Option<Vec<Edit>> {
        let line = &self.played().line;
        let father = self
            .new_father
            .map(|at| self.playback.lines()[at].line.id());
        let settings = Box::new(LineSettings {
            father: father.map_or(Link::NO_FATHER, Link::To),
            rotates_with_father: match father {
                Some(_) => self.turns_with_new_father,
                None => line.settings.rotates_with_father,
            },
            ..line.settings.clone()
        });
        let mut edits = vec![Edit::LineSettings {
            line: line.id(),
            settings,
        }];
        let corners = self.corners();
        if corners.len() > *room {
            return None;
        }
        let above = self.new_father.map(|father| self.playback.lineage(father));
        let above = above.unwrap_or_default();
        let below = self.playback.lineage(self.index).below(&above);
        let needed = |seconds: f64| {
            let father = above.pose(seconds, 1.0);
            let pose = below.pose_under(father, seconds, 1.0);
            let place = father.local(pose.position);
            let degrees = if self.turns_with_new_father {
                pose.degrees - father.degrees
            } else {
                pose.degrees
            };
            [place.x, place.y, degrees]
        };
        // A motion that keeps its own events is never divided, as it may stray without limit.
        let tolerances: [f64; 3] = std::array::from_fn(|motion| {
            let (property, tolerance) = MOTIONS[motion];
            let lack = |seconds: f64| {
                [tidy(
                    needed(seconds)[motion] - self.played().sum(property, seconds),
                )]
            };
            let lacks_nothing = |stretch: &[f64]| {
                let pieces = bake::pieces(stretch, tolerance, lack);
                pieces.iter().all(|piece| piece.values == [[0.0]; 2])
            };
            if measured(0.05, corners.windows(2)).all(lacks_nothing) {
                f64::INFINITY
            } else {
                tolerance
            }
        });
        let baked = bake::pieces_of_each(&corners, tolerances, |seconds| {
            let [x, y, degrees] = needed(seconds);
            [[tidy(x)], [tidy(y)], [tidy(degrees)]]
        });
        for (motion, pieces) in baked.iter().enumerate() {
            if tolerances[motion].is_finite() {
                let events = self.events_along(pieces);
                *room = room.checked_sub(events.len())?;
                edits.append(&mut self.replacement(MOTIONS[motion].0, events));
            }
        }
        Some(edits)
    }

    /// The times at which the line or one of its ancestors may jump or bend, and one after all.
    fn corners(&self) -> Vec<f64> {
        let fathers = &self.playback.ancestry().fathers;
        let mut corners = vec![0.0];
        for index in std::iter::successors(Some(self.index), |&line| fathers[line]) {
            let played = &self.playback.lines()[index];
            let lanes = played.line.lists().map(|(lane, _)| lane);
            for lane in lanes.filter(|lane| lane.property <= Property::Rotate) {
                let segments = played
                    .track(lane)
                    .into_iter()
                    .flat_map(|track| track.segments());
                corners.extend(segments.flat_map(|segment| [segment.start, segment.end]));
            }
        }
        corners.retain(|seconds| seconds.is_finite() && *seconds >= 0.0);
        corners.sort_by(f64::total_cmp);
        corners.dedup();
        corners.extend(corners.last().map(|last| last + 1.0));
        corners
    }

    /// The pieces must follow one another without gaps.
    fn events_along(&self, pieces: &[Piece<1>]) -> Vec<Event> {
        let tempo = &self.played().tempo;
        let beat = |seconds: f64| Beat::nearest(tempo.beat_at(seconds), EXACT_DIVISION);
        let mut reached = beat(pieces.first().map_or(0.0, |first| first.seconds[0]));
        let event = |piece: &Piece<1>| {
            let end = beat(piece.seconds[1]);
            let start = std::mem::replace(&mut reached, end);
            let [from, to] = piece.values.map(|[number]| Value::Number(number));
            (start < end).then(|| Event::new(start, end, from, to))
        };
        pieces.iter().filter_map(event).collect()
    }

    /// Puts `events` in the first layer, in place of the property's events in all layers.
    fn replacement(&self, property: Property, events: Vec<Event>) -> Vec<Edit> {
        let line = &self.played().line;
        let lists = line.lists();
        let old = lists.filter(|(lane, list)| lane.property == property && !list.events.is_empty());
        let removals = old.map(|(lane, list)| Edit::Events {
            line: line.id(),
            lane,
            change: ListEdit::remove(list.events.iter().map(|event| event.origin.id).collect()),
        });
        let addition = Edit::put_events(line.id(), Lane::new(0, property), events);
        removals.chain([addition]).collect()
    }
}
