//! The current line's motion path, and the points on it at which its X and Y events start and end.

use std::ops::RangeInclusive;

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use crate::chart::editing::ChartState;
use crate::chart::editing::events::Part;
use crate::chart::editing::path::twin_lane;
use crate::chart::editing::selection::ListId;
use crate::chart::model::{Beat, Lane, Property};
use crate::widgets::theme::DARK;

/// How many beats the path shows on either side of the playhead.
const BEATS_AROUND: i64 = 4;
/// How many beats of the selected events it shows as well.
const MOST_SELECTED_BEATS: i64 = 16;
const STEPS_PER_BEAT: i64 = 24;
/// A longer step of the path, in chart units, is a jump and is dashed.
const JUMP_LENGTH: f64 = 150.0;
/// A stretch with more events in a lane has been baked, and its points could not be told apart.
const MOST_EVENTS: usize = 32;
/// An event's end lies this long before its beat, at which the next event may jump away.
const INSTANT_SECONDS: f64 = 1e-9;

/// One end of an X or Y event.
#[derive(Clone, Copy)]
pub(super) struct PathPoint {
    pub beat: Beat,
    pub part: Part,
    pub seconds: f64,
    /// In the scene.
    pub place: DVec2,
    pub is_selected: bool,
}

#[derive(Default)]
pub(super) struct MotionPath {
    /// It also shows while X and Y are linked.
    pub is_switched_on: bool,
    /// The stamp of the selection that `selected_beats` is of. Finding them costs a pass over its
    /// lists, which would be too much for every frame.
    followed: Option<u64>,
    selected_beats: Option<RangeInclusive<i64>>,
}

impl MotionPath {
    fn is_shown(&self, state: &ChartState) -> bool {
        self.is_switched_on || state.lane_options.links_x_and_y
    }

    /// Once a frame.
    pub(super) fn follow_selection(&mut self, state: &ChartState) {
        if !self.is_shown(state) || self.followed == Some(state.selection_stamp()) {
            return;
        }
        self.followed = Some(state.selection_stamp());
        let selected = state.objects().events(state.chart());
        let span = selected
            .filter(|(_, lane, _)| twin_lane(*lane).is_some())
            .map(|(.., event)| (event.start_time, event.end_time))
            .reduce(|(start, end), (other_start, other_end)| {
                (start.min(other_start), end.max(other_end))
            });
        self.selected_beats = span.map(|(start, end)| {
            let first = start.to_f64().floor() as i64;
            first..=(end.to_f64().ceil() as i64).min(first + MOST_SELECTED_BEATS)
        });
    }

    /// The stretches of whole beats that are drawn.
    fn stretches(&self, state: &ChartState) -> Vec<RangeInclusive<i64>> {
        if !self.is_shown(state) {
            return Vec::new();
        }
        let now = i64::from(state.tempo().beat_at(state.player.seconds()).round() as i32);
        let (first, last) = (now - BEATS_AROUND, now + BEATS_AROUND);
        match self.selected_beats.clone() {
            Some(selected) if *selected.start() <= last && first <= *selected.end() => {
                vec![first.min(*selected.start())..=last.max(*selected.end())]
            }
            selected => selected.into_iter().chain([first..=last]).collect(),
        }
    }

    /// The ends of the current layer's X and Y events that move the line or are selected. There are
    /// none while the chart plays.
    pub(super) fn points(&self, state: &ChartState, stretch: f64) -> Vec<PathPoint> {
        let mut points = Vec::new();
        let is_paused = !state.player.transport.is_playing();
        let Some((line, played)) = state.line().zip(state.played_line()).filter(|_| is_paused)
        else {
            return points;
        };
        let lineage = state.playback().lineage(line.index);
        let layer = state.lane_of_line().layer().unwrap_or(0);
        let lanes = [Property::MoveX, Property::MoveY].map(|property| Lane::new(layer, property));
        for beats in self.stretches(state) {
            let [from, to] =
                [beats.start(), beats.end()].map(|beat| played.tempo.seconds_at(*beat as f64));
            for lane in lanes {
                let Some(track) = played.track(lane) else {
                    continue;
                };
                let segments = &track.segments()[track.index_at(from)..=track.index_at(to)];
                for segment in segments.iter().filter(|_| segments.len() <= MOST_EVENTS) {
                    let event = track.event(segment);
                    let list = ListId::Events {
                        line: line.id,
                        lane,
                    };
                    let is_selected = state.objects().contains(list, event.origin.id);
                    if segment.start == segment.end || event.start == event.end && !is_selected {
                        continue;
                    }
                    for (part, beat, seconds) in [
                        (Part::Start, event.start_time, segment.start),
                        (Part::End, event.end_time, segment.end - INSTANT_SECONDS),
                    ] {
                        let place = lineage.pose(seconds, stretch).position;
                        if (from..=to).contains(&seconds) && place.is_finite() {
                            points.push(PathPoint {
                                beat,
                                part,
                                seconds,
                                place,
                                is_selected,
                            });
                        }
                    }
                }
            }
        }
        points
    }

    /// The path is faint behind the playhead, and has a dot on every beat. `index` is the line's.
    pub(super) fn paint(
        &self,
        state: &ChartState,
        canvas: &Canvas,
        index: usize,
        stretch: f64,
        accent: Color32,
    ) {
        let lineage = state.playback().lineage(index);
        let now = state.tempo().beat_at(state.player.seconds());
        let near = canvas.view.rect.expand(canvas.view.rect.width());
        for beats in self.stretches(state) {
            let mut last: Option<(DVec2, Pos2)> = None;
            for step in beats.start() * STEPS_PER_BEAT..=beats.end() * STEPS_PER_BEAT {
                let beat = step as f64 / STEPS_PER_BEAT as f64;
                let place = lineage
                    .pose(state.tempo().seconds_at(beat), stretch)
                    .position;
                if !place.is_finite() {
                    continue;
                }
                let point = canvas.view.point(place);
                let colour = accent.gamma_multiply(if beat <= now { 0.4 } else { 1.0 });
                match last.replace((place, point)) {
                    Some((before, from)) if before.distance(place) <= JUMP_LENGTH => {
                        canvas.painter.line_segment([from, point], (1.5, colour));
                    }
                    Some((_, from)) if near.contains(from) && near.contains(point) => {
                        let dashes = Shape::dashed_line(&[from, point], (1.0, colour), 4.0, 8.0);
                        canvas.painter.extend(dashes);
                    }
                    _ => {}
                }
                if step % STEPS_PER_BEAT == 0 {
                    canvas.painter.circle_filled(point, 2.5, colour);
                }
            }
        }
    }
}

impl PathPoint {
    /// A square, which is filled if its event is selected.
    pub(super) fn paint(self, canvas: &Canvas) {
        let square = Rect::from_center_size(canvas.view.point(self.place), Vec2::splat(8.0));
        let (fill, rim) = if self.is_selected {
            (DARK.text_strong, DARK.chrome)
        } else {
            (DARK.chrome, DARK.text_strong)
        };
        canvas
            .painter
            .rect(square, 1, fill, Stroke::new(1.25, rim), StrokeKind::Inside);
    }
}
