//! The texts in a lane: each event's values and easing number, and the ends of the scale. One that
//! would cover a handle or an earlier text is left out.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use super::axis::LaneView;
use super::orientation::Orientation;
use crate::chart::model::{Event, Value};
use crate::chart::playback::easing_index;
use crate::tr;
use crate::widgets::theme::Theme;
use crate::widgets::{fonts, icons};

const VALUE_SIZE: f32 = 10.0;
const SCALE_SIZE: f32 = 9.0;
/// How far texts keep from the middle of a handle, in points.
const HANDLE_CLEARANCE: f32 = 4.0;
/// No text fits into a shorter event, so none is laid out for it.
pub(crate) const LEAST_LENGTH: f32 = 18.0;
/// A lane must be this broad to show its scale.
const ROOM_FOR_SCALE: f32 = 48.0;

/// To about four digits.
pub(crate) fn brief(number: f64) -> String {
    let parts = match number.abs() {
        1e6.. => return format!("{number:.0e}"),
        10.0.. => 10.0,
        0.1.. => 100.0,
        _ => 1000.0,
    };
    // Adding 0 turns -0 into 0.
    ((number * parts).round() / parts + 0.0).to_string()
}

/// On one line, and no longer than a lane could show.
pub(crate) fn brief_value(value: &Value) -> String {
    match value {
        Value::Number(number) => brief(*number),
        Value::Colour([red, green, blue]) => format!("#{red:02X}{green:02X}{blue:02X}"),
        Value::Vector(numbers) => Vec::from_iter(numbers.iter().copied().map(brief)).join(" "),
        Value::Text(text) => text
            .chars()
            .take(200)
            .map(|character| if character == '\n' { ' ' } else { character })
            .collect(),
    }
}

/// An event as it is drawn on the flat plane.
pub(crate) struct DrawnEvent<'a> {
    pub event: &'a Event,
    pub ends: [Pos2; 2],
    pub is_selected: bool,
}

pub(crate) struct Labels<'a> {
    painter: &'a Painter,
    theme: &'static Theme,
    view: &'a LaneView,
    /// The room that handles and texts have taken, on the flat plane.
    taken: Vec<Rect>,
}

impl<'a> Labels<'a> {
    pub(crate) fn around(
        handles: impl Iterator<Item = Pos2>,
        painter: &'a Painter,
        theme: &'static Theme,
        view: &'a LaneView,
    ) -> Self {
        let room = |centre| Rect::from_center_size(centre, Vec2::splat(2.0 * HANDLE_CLEARANCE));
        Self {
            painter,
            theme,
            view,
            taken: handles.map(room).collect(),
        }
    }

    /// Where room is short, selected events come first, and then end values, easings and start
    /// values in that order.
    pub(crate) fn paint_events(&mut self, events: &[DrawnEvent], colour: Color32) {
        let is_numeric = self.view.is_numeric();
        for are_selected in [true, false] {
            let chosen = || {
                let all = events.iter().enumerate();
                all.filter(|(_, drawn)| drawn.is_selected == are_selected)
            };
            for (_, drawn) in chosen().filter(|_| is_numeric) {
                self.paint_value(drawn, true);
            }
            for (_, drawn) in chosen().filter(|_| is_numeric || self.view.lane.property.is_colour())
            {
                self.paint_easing(drawn, colour);
            }
            for (index, drawn) in chosen().filter(|_| is_numeric) {
                // A start that the event before ends on is already named there.
                let previous = events[..index].last();
                let is_named = previous.is_some_and(|previous| previous.ends[1] == drawn.ends[0]);
                if drawn.event.start != drawn.event.end && (drawn.is_selected || !is_named) {
                    self.paint_value(drawn, false);
                }
            }
            for (_, drawn) in chosen().filter(|(_, drawn)| drawn.event.link_group != 0) {
                let chain = icons::ICON_LINK.codepoint.to_owned();
                let text = self.lay_out(chain, fonts::icon(12.0), self.theme.text_weak);
                self.paint_at_edge(drawn, text, Color32::TRANSPARENT);
            }
        }
    }

    pub(crate) fn paint_scale(&mut self) {
        if !self.view.is_numeric() || self.view.rect.height() < ROOM_FOR_SCALE {
            return;
        }
        let inside = self.view.rect.shrink2(vec2(3.0, 1.0));
        for value in self.view.values {
            let font = FontId::proportional(SCALE_SIZE);
            let text = self.lay_out(brief(value), font, self.theme.text_weak);
            let size = self.room_for(&text);
            let y = if self.view.y(value) < inside.center().y {
                inside.top()
            } else {
                inside.bottom() - size.y
            };
            // At the end that is away from the header, whose value it could be mistaken for.
            let x = match self.view.orientation {
                Orientation::Rightward => inside.right() - size.x,
                Orientation::Upward => inside.left(),
            };
            self.paint_first_free(text, [pos2(x, y)], inside, self.backing());
        }
    }

    /// Beside the handle, on the side that the curve does not come from if there is room there.
    fn paint_value(&mut self, drawn: &DrawnEvent, is_end: bool) {
        let [start, end] = drawn.ends;
        let colour = if drawn.is_selected {
            self.theme.text_strong
        } else {
            self.theme.text
        };
        let (value, handle, other) = if is_end {
            (&drawn.event.end, end, start)
        } else {
            (&drawn.event.start, start, end)
        };
        let text = self.lay_out(brief_value(value), FontId::proportional(VALUE_SIZE), colour);
        let size = self.room_for(&text);
        let x_beyond = |gap: f32| {
            if is_end {
                handle.x - gap - size.x
            } else {
                handle.x + gap
            }
        };
        let gap = HANDLE_CLEARANCE + 0.5;
        let mut sides = [handle.y - gap - size.y, handle.y + gap];
        if other.y < handle.y {
            sides.reverse();
        }
        let body = self.body(drawn);
        let over_curve = (handle.y - size.y / 2.0)
            .min(body.bottom() - size.y)
            .max(body.top());
        let corners = [
            pos2(x_beyond(2.0), sides[0]),
            pos2(x_beyond(2.0), sides[1]),
            pos2(x_beyond(gap), over_curve),
        ];
        self.paint_first_free(text, corners, body, self.backing());
    }

    /// An easing does nothing to an event that keeps its value, so such a one shows it only while
    /// it is selected.
    fn paint_easing(&mut self, drawn: &DrawnEvent, colour: Color32) {
        let event = drawn.event;
        if event.start == event.end && !drawn.is_selected {
            return;
        }
        let number = if event.details().bezier == 0 {
            (easing_index(event.easing) + 1).to_string()
        } else {
            tr!("chart-bezier-mark")
        };
        let font = FontId::proportional(SCALE_SIZE);
        let text = self.lay_out(number, font, self.theme.text_on_hue);
        self.paint_at_edge(drawn, text, colour);
    }

    /// Near the middle of the event, at the edge of the lane that is further from its curve.
    fn paint_at_edge(&mut self, drawn: &DrawnEvent, text: Arc<Galley>, fill: Color32) {
        let body = self.body(drawn).shrink(2.0);
        let size = self.room_for(&text);
        let mut edges = [body.top(), body.bottom() - size.y];
        if drawn.ends[0].lerp(drawn.ends[1], 0.5).y < body.center().y {
            edges.reverse();
        }
        let corners = [body.center().x - size.x / 2.0, body.left()]
            .into_iter()
            .flat_map(|x| edges.map(|y| pos2(x, y)));
        self.paint_first_free(text, corners, body, fill);
    }

    /// As much of the event as is in view.
    fn body(&self, drawn: &DrawnEvent) -> Rect {
        let lane = self.view.rect;
        let span = Rangef::new(drawn.ends[0].x, drawn.ends[1].x).intersection(lane.x_range());
        Rect::from_x_y_ranges(span, lane.y_range().shrink(3.0))
    }

    fn backing(&self) -> Color32 {
        self.theme.canvas.gamma_multiply(0.7)
    }

    fn lay_out(&self, text: String, font: FontId, colour: Color32) -> Arc<Galley> {
        self.painter.layout_no_wrap(text, font, colour)
    }

    fn room_for(&self, text: &Galley) -> Vec2 {
        self.view
            .orientation
            .flat_size(text.size() + vec2(4.0, 0.0))
    }

    /// Paints the text from the first of these corners at which it lies `within` and covers
    /// nothing, if there is one.
    fn paint_first_free(
        &mut self,
        text: Arc<Galley>,
        corners: impl IntoIterator<Item = Pos2>,
        within: Rect,
        fill: Color32,
    ) {
        let size = self.room_for(&text);
        let is_free = |rect: &Rect| {
            within.expand(0.1).contains_rect(*rect)
                && !self.taken.iter().any(|taken| taken.intersects(*rect))
        };
        let mut rects = corners
            .into_iter()
            .map(|corner| Rect::from_min_size(corner, size));
        let Some(rect) = rects.find(is_free) else {
            return;
        };
        self.taken.push(rect);
        let rect = self.view.orientation.window_rect(rect);
        self.painter.rect_filled(rect, 3, fill);
        self.painter
            .galley(rect.min + vec2(2.0, 0.0), text, self.theme.text);
    }
}
