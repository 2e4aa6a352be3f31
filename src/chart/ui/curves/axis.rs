//! Where times and values lie on the [flat plane](super::orientation).

use egui::{Pos2, Rangef, Rect, pos2};

use super::orientation::Orientation;
use crate::chart::editing::{ChartState, effects};
use crate::chart::model::{Event, Lane, Property};
use crate::chart::playback::{Track, union};
use crate::chart::ui::upright::RisingTime;
use crate::widgets::canvas::Navigation;

/// Points kept clear before the first moment and around whatever is framed.
const MARGIN: f64 = 16.0;
/// Far enough outside any screen, and near enough for `f32` to stay exact.
const FAR: f64 = 1e6;

/// How far a [`TimeAxis`] is scrolled and zoomed.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct Scroll {
    left_seconds: f64,
    points_per_second: f64,
}

/// Chart seconds along x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeAxis {
    left_seconds: f64,
    points_per_second: f64,
    pub span: Rangef,
}

impl Default for TimeAxis {
    fn default() -> Self {
        Self {
            left_seconds: -MARGIN / 72.0,
            points_per_second: 72.0,
            span: Rangef::new(0.0, 480.0),
        }
    }
}

impl TimeAxis {
    /// The axis of upright lanes that cover this `span` of the flat plane.
    pub(crate) fn rising(time: RisingTime, span: Rangef) -> Self {
        let mut axis = Self {
            left_seconds: 0.0,
            points_per_second: time.points_per_second,
            span,
        };
        let playhead = Orientation::Upward.flat_point(pos2(0.0, time.playhead_y));
        axis.place(time.playhead_seconds, playhead.x);
        axis
    }

    pub(super) fn scroll(&self) -> Scroll {
        Scroll {
            left_seconds: self.left_seconds,
            points_per_second: self.points_per_second,
        }
    }

    pub(super) fn scroll_to(&mut self, scroll: Scroll) {
        self.left_seconds = scroll.left_seconds;
        self.set_zoom(scroll.points_per_second);
    }

    pub(crate) fn x(&self, seconds: f64) -> f32 {
        self.span.min
            + ((seconds - self.left_seconds) * self.points_per_second).clamp(-FAR, FAR) as f32
    }

    pub(crate) fn seconds(&self, x: f32) -> f64 {
        self.left_seconds + f64::from(x - self.span.min) / self.points_per_second
    }

    pub(crate) fn visible(&self) -> [f64; 2] {
        [self.left_seconds, self.seconds(self.span.max)]
    }

    /// Either direction of the wheel moves through time. `earliest` stays at or left of the margin.
    pub(crate) fn navigate(&mut self, Navigation { pan, zoom, anchor }: Navigation, earliest: f64) {
        let held = self.seconds(anchor.x);
        self.set_zoom(self.points_per_second * f64::from(zoom));
        self.place(
            held,
            anchor.x
                + if pan.x.abs() > pan.y.abs() {
                    pan.x
                } else {
                    pan.y
                },
        );
        self.pan(0.0, earliest);
    }

    /// Moves the content right by this many points, but no further than to show `earliest`.
    pub(crate) fn pan(&mut self, points: f32, earliest: f64) {
        let moved = self.left_seconds - f64::from(points) / self.points_per_second;
        self.left_seconds = moved.max(earliest - MARGIN / self.points_per_second);
    }

    /// Scrolls so that this time lies at `x`.
    pub(crate) fn place(&mut self, seconds: f64, x: f32) {
        self.left_seconds = seconds - f64::from(x - self.span.min) / self.points_per_second;
    }

    /// Scrolls only if this time is out of view.
    pub(crate) fn show(&mut self, seconds: f64) {
        if !self.span.shrink(4.0).contains(self.x(seconds)) {
            self.place(seconds, self.span.min + self.span.span() / 4.0);
        }
    }

    pub(crate) fn frame(&mut self, [start, end]: [f64; 2]) {
        self.set_zoom((f64::from(self.span.span()) - 2.0 * MARGIN) / (end - start).max(0.05));
        self.place(start, self.span.min + MARGIN as f32);
    }

    fn set_zoom(&mut self, points_per_second: f64) {
        self.points_per_second = points_per_second.clamp(0.05, 20_000.0);
    }
}

/// The values that a lane spans at least. A variable's default tells how large its values are.
pub(crate) fn usual_values(state: &ChartState, lane: Lane) -> [f64; 2] {
    match lane.property {
        Property::MoveX | Property::MoveY => [-100.0, 100.0],
        Property::Rotate => [-10.0, 10.0],
        Property::Alpha => [0.0, 255.0],
        Property::Speed | Property::Incline | Property::Paint => [0.0, 10.0],
        Property::Variable(uniform) => {
            let declared = state.open_effect().and_then(|open| open.declared(uniform));
            let default = declared.map_or(0.0, |declared| declared.default[0].clamp(-1e9, 1e9));
            let is_share = default == 1.0 || default.abs() < 1e-9;
            let usual = union([0.0; 2], [if is_share { 1.0 } else { 2.0 * default }; 2]);
            effects::resting_value(state, lane)
                .map_or(usual, |value| union(usual, [value.number(); 2]))
        }
        _ => [0.0, 1.0],
    }
}

/// One lane's rectangle and the values that it spans.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneView {
    pub lane: Lane,
    pub orientation: Orientation,
    pub rect: Rect,
    pub values: [f64; 2],
}

impl LaneView {
    /// Fits the events in view and the sum of the layers, to round numbers so that the scale seldom
    /// changes while scrolling.
    pub(crate) fn fitted(
        lane: Lane,
        least: [f64; 2],
        orientation: Orientation,
        rect: Rect,
        track: Option<&Track>,
        sums: &[f64],
        axis: &TimeAxis,
    ) -> Self {
        let [left, right] = axis.visible();
        let extent = track.and_then(|track| {
            let in_view = track.index_at(left)..track.index_at(right) + 1;
            // Back, elastic and bezier curves overshoot their ends, which shows only while events
            // are wide.
            let wide = track
                .segments()
                .get(in_view.clone())
                .filter(|segments| segments.len() <= 48)
                .unwrap_or_default();
            let inner = wide.iter().flat_map(|segment| {
                (1..16).map(|step| track.number_in(segment, f64::from(step) / 16.0))
            });
            track
                .extent(in_view)
                .map(|ends| inner.map(|value| [value; 2]).fold(ends, union))
        });
        let [low, high] = sums
            .iter()
            .map(|sum| [*sum; 2])
            .chain(extent)
            .fold(least, union)
            .map(|value| value.clamp(-1e15, 1e15));
        let step = 10_f64.powf((high - low).log10().floor()) / 2.0;
        let round = |value: f64, least: f64| {
            if value == least {
                least
            } else {
                (value.abs() / step).ceil().copysign(value) * step
            }
        };
        Self {
            lane,
            orientation,
            rect,
            values: [round(low, least[0]), round(high, least[1])],
        }
    }

    pub(crate) fn is_numeric(&self) -> bool {
        self.lane.property.is_numeric()
    }

    pub(crate) fn value_per_point(&self) -> f64 {
        (self.values[1] - self.values[0]) / f64::from((self.rect.height() - 20.0).max(1.0))
    }

    pub(crate) fn y(&self, value: f64) -> f32 {
        if !self.is_numeric() {
            return self.rect.center().y;
        }
        let [low, high] = self.values;
        let from_middle = ((value - low.midpoint(high)) / self.value_per_point()).clamp(-1e4, 1e4);
        self.rect.center().y + self.orientation.value_sign() * from_middle as f32
    }

    /// The bezier handles of an event drawn between `ends`, if it has any. One that overshoots the
    /// lane stays at its edge.
    pub(crate) fn bezier_handles(
        &self,
        event: &Event,
        [start, end]: [Pos2; 2],
    ) -> Option<[Pos2; 2]> {
        let points = event
            .details()
            .bezier_points
            .map(|share| share.clamp(-1e3, 1e3) as f32);
        let handle = |x: usize| {
            let free = start + (end - start) * egui::vec2(points[x].clamp(0.0, 1.0), points[x + 1]);
            pos2(
                free.x,
                free.y
                    .min(self.rect.bottom() - 4.0)
                    .max(self.rect.top() + 4.0),
            )
        };
        (event.details().bezier != 0 && self.is_numeric() && end.x - start.x >= 24.0)
            .then(|| [0, 2].map(handle))
    }

    pub(crate) fn point(&self, axis: &TimeAxis, seconds: f64, value: f64) -> Pos2 {
        pos2(axis.x(seconds), self.y(value))
    }
}
