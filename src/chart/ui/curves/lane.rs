//! Draws one lane. The work is bounded by its width, however many events are in view.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rangef, Rect, RichText, Shape, Stroke,
    StrokeKind, Ui, pos2, vec2,
};

use super::axis::{LaneView, TimeAxis};
use crate::chart::editing::selection::{ListId, Objects};
use crate::chart::model::{Event, Property, Value};
use crate::chart::playback::{Curve, PlayedLine, Segment, Track};
use crate::chart::ui::colours::colour_of;
use crate::tr;
use crate::widgets::controls::paint_truncated;
use crate::widgets::theme::{Hue, Theme};
use crate::widgets::{fonts, icons};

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

fn hue(property: Property) -> Hue {
    match property {
        Property::MoveX | Property::ScaleX => Hue::Red,
        Property::MoveY | Property::ScaleY => Hue::Green,
        Property::Rotate | Property::Incline => Hue::Blue,
        Property::Alpha | Property::Text => Hue::Violet,
        Property::Speed | Property::Paint => Hue::Orange,
        Property::Colour | Property::Gif | Property::Variable(_) => Hue::Teal,
    }
}

/// Short enough for a lane's header.
fn brief(number: f64) -> String {
    if number.abs() >= 1e6 {
        format!("{number:.0e}")
    } else {
        ((number * 10.0).round() / 10.0 + 0.0).to_string()
    }
}

/// As much of a text as a lane could show.
fn one_line(text: &str) -> String {
    text.chars()
        .take(200)
        .map(|character| if character == '\n' { ' ' } else { character })
        .collect()
}

/// Both ends of `span`, and places about two points apart between them.
fn columns(span: Rangef) -> impl Iterator<Item = f32> {
    let steps = (span.span() / 2.0).ceil().max(1.0);
    (0..=steps as u32).map(move |step| span.min + span.span() * step as f32 / steps)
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
            painter: ui.painter_at(view.rect),
            theme,
            colour,
            view,
            axis,
            played,
            selection,
        }
    }

    /// The lane's name and its value at the playhead.
    pub(crate) fn paint_header(&self, rect: Rect, seconds: f64, is_current: bool) {
        let painter = self.ui.painter_at(rect);
        if is_current {
            painter.rect_filled(rect, 0, self.theme.control);
            painter.rect_filled(rect.with_max_x(rect.left() + 2.0), 0, self.colour);
        }
        let value = self
            .played
            .track(self.view.lane)
            .map(|track| track.value(seconds))
            .filter(|_| rect.height() >= 36.0);
        let inside = rect
            .with_min_x(rect.left() + 8.0)
            .with_max_x(rect.right() - 2.0);
        let (upper, lower) = inside.split_top_bottom_at_y(inside.center().y);
        let (name, align) = if value.is_some() {
            (upper, Align2::LEFT_BOTTOM)
        } else {
            (inside, Align2::LEFT_CENTER)
        };
        paint_truncated(
            self.ui,
            name,
            align,
            self.view.lane.property.label(),
            self.colour,
        );
        let text = match value {
            Some(Value::Number(number)) => brief(number),
            Some(Value::Colour([red, green, blue])) => format!("#{red:02X}{green:02X}{blue:02X}"),
            Some(Value::Text(text)) => one_line(&text),
            Some(Value::Vector(_)) | None => return,
        };
        paint_truncated(
            self.ui,
            lower,
            Align2::LEFT_TOP,
            RichText::new(text).small(),
            self.theme.text_weak,
        );
    }

    /// The sum of the layers, from samples that are `SUM_STEP` apart.
    pub(crate) fn paint_sum(&self, sums: &[f64]) {
        let points: Vec<Pos2> = (0_u16..)
            .zip(sums)
            .map(|(step, sum)| {
                pos2(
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
                pos2(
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

    pub(crate) fn paint(&self, is_current: bool) {
        let Some(track) = self.played.track(self.view.lane) else {
            if is_current {
                let hint = RichText::new(tr!("chart-empty-lane")).small();
                paint_truncated(
                    self.ui,
                    self.view.rect.shrink(8.0),
                    Align2::CENTER_CENTER,
                    hint,
                    self.theme.text_weak,
                );
            }
            return;
        };
        let segments = track.segments();
        let [left, right] = self.axis.visible();
        let mut index = track.index_at(left);
        if self.view.is_numeric() {
            self.painter.hline(
                self.view.rect.x_range(),
                self.view.y(0.0),
                (1.0, self.theme.grid_strong),
            );
            self.paint_hold(left, segments[0].start, track.number(f64::NEG_INFINITY));
        }
        // The envelope's bars are too many, and too thin, to be worth smoothing.
        let mut handles = Vec::new();
        let mut envelope = Mesh::default();
        while let Some(segment) = segments.get(index).filter(|segment| segment.start <= right) {
            let x = self.axis.x(segment.start);
            let next = track
                .index_at(self.axis.seconds(x + ENVELOPE_WIDTH))
                .max(index + 1);
            if next > index + 1 || self.axis.x(segment.end) - x < ENVELOPE_WIDTH {
                let [low, high] = track.extent(index..next).unwrap_or_default();
                let bar = Rect::from_x_y_ranges(
                    x..=x + ENVELOPE_WIDTH,
                    self.view.y(high) - 0.75..=self.view.y(low) + 0.75,
                );
                let mut probed = segments[index..next]
                    .iter()
                    .take(if self.selection.is_empty() {
                        0
                    } else {
                        MOST_PROBED
                    });
                let colour = if probed.any(|segment| self.is_selected(track, segment)) {
                    self.theme.text_strong
                } else {
                    self.colour
                };
                envelope.add_colored_rect(bar, colour);
                if self.view.lane.property == Property::Colour {
                    let strip =
                        Rect::from_x_y_ranges(bar.x_range(), self.view.rect.y_range().shrink(9.0));
                    envelope
                        .add_colored_rect(strip, colour_of(track.event(segment).start.colour()));
                }
            } else {
                self.paint_event(track, segment, &mut handles);
            }
            let last = &segments[next - 1];
            let until = segments.get(next).map_or(right, |next| next.start);
            if self.view.is_numeric() {
                self.paint_hold(last.end, until, track.event(last).end.number());
            }
            index = next;
        }
        self.painter.add(envelope);
        handles.sort_by_key(|(_, is_selected)| *is_selected);
        for (centre, is_selected) in handles {
            let (radius, fill) = if is_selected {
                (4.0, self.colour)
            } else {
                (2.5, self.theme.canvas)
            };
            self.painter
                .circle(centre, radius, fill, (1.25, self.colour));
        }
        self.paint_scale();
    }

    fn is_selected(&self, track: &Track, segment: &Segment) -> bool {
        let list = ListId::Events {
            line: self.played.line.id(),
            lane: self.view.lane,
        };
        self.selection
            .contains(list, track.event(segment).origin.id)
    }

    /// The value that lasts between events.
    fn paint_hold(&self, from: f64, to: f64, value: f64) {
        let span =
            Rangef::new(self.axis.x(from), self.axis.x(to)).intersection(self.view.rect.x_range());
        if span.span() > 0.5 {
            self.painter.hline(
                span,
                self.view.y(value),
                (1.0, self.colour.gamma_multiply(0.4)),
            );
        }
    }

    fn paint_event(&self, track: &Track, segment: &Segment, handles: &mut Vec<(Pos2, bool)>) {
        let event = track.event(segment);
        let is_selected = self.is_selected(track, segment);
        let whole = Rangef::new(self.axis.x(segment.start), self.axis.x(segment.end));
        let span = whole.intersection(self.view.rect.x_range().expand(8.0));
        if span.span() <= 0.0 {
            return;
        }
        let body = Rect::from_x_y_ranges(span.shrink(0.5), self.view.rect.y_range().shrink(3.0));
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
            Property::Colour => {
                let mut mesh = Mesh::default();
                for x in xs {
                    let strip = Rect::from_x_y_ranges(
                        x..=(x + 2.0).min(span.max),
                        body.y_range().shrink(6.0),
                    );
                    mesh.add_colored_rect(
                        strip,
                        colour_of(track.value(self.axis.seconds(x + 0.01)).colour()),
                    );
                }
                self.painter.add(mesh);
            }
            Property::Text => {
                let room = body.intersect(self.view.rect).shrink2(vec2(8.0, 0.0));
                let start = event.start.text();
                let end = event.end.text();
                if room.width() > 16.0 {
                    let text = if start == end {
                        one_line(start)
                    } else {
                        format!("{} → {}", one_line(start), one_line(end))
                    };
                    paint_truncated(self.ui, room, Align2::LEFT_CENTER, text, self.theme.text);
                }
            }
            _ => {
                let points = xs
                    .map(|x| pos2(x, self.view.y(track.number_in(segment, progress(x)))))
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
            handles.extend(ends.map(|end| (end, is_selected)));
        }
        for (end, handle) in ends.into_iter().zip(
            self.view
                .bezier_handles(event, ends)
                .filter(|_| is_selected)
                .into_iter()
                .flatten(),
        ) {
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
        if event.link_group != 0 && span.span() >= 32.0 {
            let corner = pos2(span.min.max(self.view.rect.left()) + 6.0, body.top() + 1.0);
            self.painter.text(
                corner,
                Align2::LEFT_TOP,
                icons::ICON_LINK.codepoint,
                fonts::icon(12.0),
                self.theme.text_weak,
            );
        }
    }

    fn paint_scale(&self) {
        if self.view.is_numeric() && self.view.rect.height() >= 48.0 {
            let inside = self.view.rect.shrink2(vec2(4.0, 2.0));
            for (align, value) in [Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP]
                .into_iter()
                .zip(self.view.values)
            {
                let label = self.painter.layout_no_wrap(
                    brief(value),
                    FontId::proportional(9.0),
                    self.theme.text_weak,
                );
                let rect = align.align_size_within_rect(label.size(), inside);
                self.painter.rect_filled(
                    rect.expand2(vec2(2.0, 0.0)),
                    2,
                    self.theme.canvas.gamma_multiply(0.85),
                );
                self.painter.galley(rect.min, label, self.theme.text_weak);
            }
        }
    }
}
