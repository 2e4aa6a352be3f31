//! Draws one lane. The work is bounded by its width, however many events are in view.

use std::ops::Range;

use egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::axis::{LaneView, TimeAxis};
use super::labels::{self, DrawnEvent, Labels, brief_value};
use crate::chart::editing::selection::{ListId, Objects};
use crate::chart::model::{Beat, Event, Property};
use crate::chart::playback::{Curve, PlayedLine, Segment, Track};
use crate::chart::ui::colours::colour_of;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::{Hue, Theme};

/// Events that start closer together than this, in points, are drawn as one bar from their least to
/// greatest value.
const ENVELOPE_WIDTH: f32 = 2.0;
/// The boxes of narrower events would only stripe the lane.
const BODY_ROOM: f32 = 6.0;
/// Points between samples of the sum of the layers.
pub(crate) const SUM_STEP: f32 = 2.0;
/// An event narrower than this has no handles until it is selected.
const HANDLE_ROOM: f32 = 14.0;
/// How many events of one bar of the envelope are asked whether they are selected.
const MOST_PROBED: usize = 8;

/// Whether the ends of an event this wide can be dragged. Narrow events that are selected together
/// move only as wholes.
pub(crate) fn has_handles(width: f32, is_selected: bool, selection: &Objects) -> bool {
    width >= HANDLE_ROOM || is_selected && (width >= BODY_ROOM || selection.count() == 1)
}

pub(crate) fn hue(property: Property) -> Hue {
    match property {
        Property::MoveX | Property::ScaleX => Hue::Red,
        Property::MoveY | Property::ScaleY => Hue::Green,
        Property::Rotate | Property::Incline => Hue::Blue,
        Property::Alpha | Property::Text => Hue::Violet,
        Property::Speed | Property::Paint => Hue::Orange,
        Property::Colour | Property::Gif | Property::Variable(_) => Hue::Teal,
    }
}

/// Both ends of `span`, and places about two points apart between them.
fn columns(span: Rangef) -> impl Iterator<Item = f32> {
    let steps = (span.span() / 2.0).ceil().max(1.0);
    (0..=steps as u32).map(move |step| span.min + span.span() * step as f32 / steps)
}

/// What goes over all of a lane's curves, on the flat plane.
#[derive(Default)]
struct Marks<'a> {
    /// Each with whether its event is selected.
    handles: Vec<(Pos2, bool)>,
    bezier_handles: Vec<Pos2>,
    labelled: Vec<DrawnEvent<'a>>,
}

pub(crate) struct LanePainter<'a> {
    ui: &'a Ui,
    painter: Painter,
    theme: &'static Theme,
    colour: Color32,
    view: &'a LaneView,
    axis: &'a TimeAxis,
    played: &'a PlayedLine,
    selection: &'a Objects,
}

impl<'a> LanePainter<'a> {
    pub(crate) fn new(
        ui: &'a Ui,
        view: &'a LaneView,
        axis: &'a TimeAxis,
        played: &'a PlayedLine,
        selection: &'a Objects,
    ) -> Self {
        let theme = Theme::of(ui);
        let colour = theme.hue(hue(view.lane.property));
        Self {
            ui,
            painter: ui.painter_at(view.orientation.window_rect(view.rect)),
            theme,
            colour,
            view,
            axis,
            played,
            selection,
        }
    }

    /// Where a point of the flat plane lies in the window.
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.view.orientation.window_point(pos2(x, y))
    }

    /// The same, for a stretch of time and one of values.
    fn area(&self, along: impl Into<Rangef>, across: impl Into<Rangef>) -> Rect {
        let flat = Rect::from_x_y_ranges(along, across);
        self.view.orientation.window_rect(flat)
    }

    /// A line of one value over a stretch of time.
    fn paint_level(&self, along: Rangef, value: f64, colour: Color32) {
        let ends = [along.min, along.max].map(|x| self.at(x, self.view.y(value)));
        self.painter.line_segment(ends, (1.0, colour));
    }

    /// Marks the beats that a new event is about to cover.
    pub(crate) fn paint_proposal(&self, span: [Beat; 2]) {
        let [start, end] = span.map(|beat| self.axis.x(self.played.tempo.seconds(beat)));
        self.painter.rect(
            self.area(start..=end, self.view.rect.y_range().shrink(3.0)),
            3,
            self.colour.gamma_multiply(0.15),
            (1.5, self.theme.text_strong),
            StrokeKind::Inside,
        );
    }

    /// The sum of the layers, from samples that are `SUM_STEP` apart.
    pub(crate) fn paint_sum(&self, sums: &[f64]) {
        let points: Vec<Pos2> = (0_u16..)
            .zip(sums)
            .map(|(step, sum)| {
                self.at(
                    self.view.rect.left() + f32::from(step) * SUM_STEP,
                    self.view.y(*sum),
                )
            })
            .collect();
        if points.len() > 1 {
            self.painter.line(
                points,
                Stroke::new(1.0, self.theme.text_weak.gamma_multiply(0.7)),
            );
        }
    }

    /// Draws the bare curves of these events, which are in order of their starts.
    pub(crate) fn paint_outlines(&self, events: &[Event]) {
        let stroke = Stroke::new(1.5, self.theme.text_strong);
        let mut free_from = f32::MIN;
        for event in events {
            let [left, right] = [event.start_time, event.end_time]
                .map(|beat| self.axis.x(self.played.tempo.seconds(beat)));
            let span = Rangef::new(left, right).intersection(self.view.rect.x_range());
            if right < free_from.max(self.view.rect.left()) || left > self.view.rect.right() {
                continue;
            }
            let start = event.start.number();
            let end = event.end.number();
            let curve = Curve::of(event);
            let point = |x: f32| {
                self.at(
                    x,
                    self.view.y(start
                        + (end - start) * curve.at(((x - left) / (right - left).max(1e-3)).into())),
                )
            };
            self.painter
                .line(columns(span).map(point).collect(), stroke);
            free_from = right + 1.0;
        }
    }

    pub(crate) fn paint(&self) {
        let Some(track) = self.played.track(self.view.lane) else {
            return;
        };
        let segments = track.segments();
        let [left, right] = self.axis.visible();
        let mut index = track.index_at(left);
        if self.view.is_numeric() {
            self.paint_level(self.view.rect.x_range(), 0.0, self.theme.grid_strong);
            self.paint_hold(left, segments[0].start, track.number(f64::NEG_INFINITY));
        }
        let mut marks = Marks::default();
        // The envelope's bars are too many, and too thin, to be worth smoothing.
        let mut envelope = Mesh::default();
        let bar_seconds = self.axis.seconds(ENVELOPE_WIDTH) - self.axis.seconds(0.0);
        let is_any_selected = self.selection.count_in(self.list()) > 0;
        let colour_of_bar = |indices: Range<usize>| {
            let mut probed = segments[indices].iter().take(MOST_PROBED);
            match is_any_selected && probed.any(|segment| self.is_selected(track, segment)) {
                true => self.theme.text_strong,
                false => self.colour,
            }
        };
        // After a crowd this is known without a look at the next segment, which would miss the cache.
        let mut next_start = None;
        while let Some(segment) = segments.get(index) {
            let start = match next_start.take() {
                Some(seconds) => seconds,
                None => segment.start,
            };
            if start > right {
                break;
            }
            let crowd = track.crowd(index, [start, start + bar_seconds]);
            if let Some(crowd) = crowd.filter(|crowd| crowd.end > index + 1) {
                let colour = colour_of_bar(index..crowd.end);
                let x = self.axis.x(start);
                self.add_bar(&mut envelope, x, crowd.values, colour, || {
                    track.event(segment)
                });
                (index, next_start) = (crowd.end, Some(crowd.until));
                continue;
            }
            let x = self.axis.x(segment.start);
            if self.axis.x(segment.end) - x < ENVELOPE_WIDTH {
                let values = track.extent(index..index + 1).unwrap_or_default();
                let colour = colour_of_bar(index..index + 1);
                self.add_bar(&mut envelope, x, values, colour, || track.event(segment));
            } else {
                self.paint_event(track, segment, &mut marks);
            }
            index += 1;
            let until = segments.get(index).map_or(right, |next| next.start);
            if self.view.is_numeric() && segment.end < until {
                self.paint_hold(segment.end, until, track.event(segment).end.number());
            }
        }
        self.painter.add(envelope);
        self.paint_marks(marks);
    }

    /// One bar of the envelope. A lane of colours shows the one that `first` starts with.
    fn add_bar(
        &self,
        envelope: &mut Mesh,
        x: f32,
        [low, high]: [f64; 2],
        colour: Color32,
        first: impl FnOnce() -> &'a Event,
    ) {
        let along = Rangef::new(x, x + ENVELOPE_WIDTH);
        let across = Rangef::new(self.view.y(high), self.view.y(low));
        envelope.add_colored_rect(self.area(along, across.as_positive().expand(0.75)), colour);
        if self.view.lane.property.is_colour() {
            let strip = self.area(along, self.view.rect.y_range().shrink(9.0));
            envelope.add_colored_rect(strip, colour_of(first().start.colour()));
        }
    }

    fn paint_marks(&self, mut marks: Marks) {
        let handles = marks.handles.iter().map(|(centre, _)| *centre);
        let handles = handles.chain(marks.bezier_handles);
        let mut labels = Labels::around(handles, &self.painter, self.theme, self.view);
        labels.paint_events(&marks.labelled, self.colour);
        labels.paint_scale();
        marks.handles.sort_by_key(|(_, is_selected)| *is_selected);
        for (centre, is_selected) in marks.handles {
            let (radius, fill) = if is_selected {
                (4.0, self.colour)
            } else {
                (2.5, self.theme.canvas)
            };
            self.painter.circle(
                self.at(centre.x, centre.y),
                radius,
                fill,
                (1.25, self.colour),
            );
        }
    }

    fn list(&self) -> ListId {
        ListId::Events {
            line: self.played.line.id(),
            lane: self.view.lane,
        }
    }

    fn is_selected(&self, track: &Track, segment: &Segment) -> bool {
        self.selection
            .contains(self.list(), track.event(segment).origin.id)
    }

    /// The value that lasts between events.
    pub(crate) fn paint_hold(&self, from: f64, to: f64, value: f64) {
        let span =
            Rangef::new(self.axis.x(from), self.axis.x(to)).intersection(self.view.rect.x_range());
        if span.span() > 0.5 {
            self.paint_level(span, value, self.colour.gamma_multiply(0.4));
        }
    }

    fn paint_event(&self, track: &'a Track, segment: &Segment, marks: &mut Marks<'a>) {
        let event = track.event(segment);
        let is_selected = self.is_selected(track, segment);
        let whole = Rangef::new(self.axis.x(segment.start), self.axis.x(segment.end));
        let span = whole.intersection(self.view.rect.x_range().expand(8.0));
        if span.span() <= 0.0 {
            return;
        }
        let across = self.view.rect.y_range().shrink(3.0);
        let body = self.area(span.shrink(0.5), across);
        let outline = Stroke::new(
            1.0,
            self.colour
                .gamma_multiply(if is_selected { 1.0 } else { 0.2 }),
        );
        let fill = self
            .colour
            .gamma_multiply(if is_selected { 0.2 } else { 0.07 });
        if is_selected || whole.span() >= 2.0 * HANDLE_ROOM {
            self.painter
                .rect(body, 3, fill, outline, StrokeKind::Inside);
        } else if whole.span() >= BODY_ROOM {
            // Hundreds of these can be in view, and rounded outlines would take most of the frame.
            self.painter
                .rect_filled(body, 0, self.colour.gamma_multiply(0.11));
        }
        let xs = columns(span);
        let progress = |x: f32| {
            ((self.axis.seconds(x) - segment.start) / (segment.end - segment.start)).clamp(0.0, 1.0)
        };
        match self.view.lane.property {
            property if property.is_colour() => {
                let mut mesh = Mesh::default();
                for x in xs {
                    let strip = self.area(x..=(x + 2.0).min(span.max), across.shrink(6.0));
                    mesh.add_colored_rect(
                        strip,
                        colour_of(track.value(self.axis.seconds(x + 0.01)).colour()),
                    );
                }
                self.painter.add(mesh);
            }
            property if !property.is_numeric() => {
                let along = span.intersection(self.view.rect.x_range()).shrink(8.0);
                let room = self.area(along, across.shrink(2.0));
                if along.span() > 16.0 {
                    let [start, end] = [&event.start, &event.end].map(brief_value);
                    let text = if start == end {
                        start
                    } else {
                        format!("{start} → {end}")
                    };
                    paint_truncated(self.ui, room, Align2::LEFT_CENTER, text, self.theme.text);
                }
            }
            _ => {
                let points = xs
                    .map(|x| self.at(x, self.view.y(track.number_in(segment, progress(x)))))
                    .collect();
                self.painter.line(
                    points,
                    Stroke::new(if is_selected { 2.0 } else { 1.5 }, self.colour),
                );
            }
        }
        let ends = [(whole.min, &event.start), (whole.max, &event.end)]
            .map(|(x, at)| pos2(x, self.view.y(at.number())));
        if has_handles(whole.span(), is_selected, self.selection) {
            marks.handles.extend(ends.map(|end| (end, is_selected)));
        }
        for (end, handle) in ends.into_iter().zip(
            self.view
                .bezier_handles(event, ends)
                .filter(|_| is_selected)
                .into_iter()
                .flatten(),
        ) {
            marks.bezier_handles.push(handle);
            let [end, handle] = [end, handle].map(|point| self.at(point.x, point.y));
            self.painter
                .line_segment([end, handle], (1.0, self.theme.text_weak));
            let diamond = [
                vec2(0.0, -4.5),
                vec2(4.5, 0.0),
                vec2(0.0, 4.5),
                vec2(-4.5, 0.0),
            ]
            .map(|corner| handle + corner);
            self.painter.add(Shape::convex_polygon(
                diamond.to_vec(),
                self.theme.text_strong,
                Stroke::NONE,
            ));
        }
        if span.span() >= labels::LEAST_LENGTH {
            marks.labelled.push(DrawnEvent {
                event,
                ends,
                is_selected,
            });
        }
    }
}
