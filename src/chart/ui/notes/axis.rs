//! Where times and places along a line lie in the note field.

use egui::{Pos2, Rect, pos2, vec2};

use crate::chart::model::Note;

/// Half the width of the field in chart units, which leaves room for a note on the screen's edge.
const HALF_FIELD: f64 = 770.0;
const NOTE_UNITS: f64 = 124.0;
pub(crate) const NOTE_HEIGHT: f32 = 8.0;
/// How far above the foot of the field the playhead stands.
const PLAYHEAD_RISE: f32 = 56.0;
pub(crate) const USUAL_ZOOM: f64 = 160.0;

/// A place in the field that, unlike a point of the window, survives scrolling.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// Along the line, in chart units.
    pub x: f64,
    pub seconds: f64,
}

/// Time runs upwards from a playhead that stands still.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldAxis {
    pub rect: Rect,
    pub playhead_seconds: f64,
    pub points_per_second: f64,
}

impl Default for FieldAxis {
    fn default() -> Self {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(200.0, 360.0));
        Self {
            rect,
            playhead_seconds: 0.0,
            points_per_second: USUAL_ZOOM,
        }
    }
}

impl FieldAxis {
    pub(crate) fn playhead_y(&self) -> f32 {
        self.rect.bottom() - PLAYHEAD_RISE.min(self.rect.height() / 4.0)
    }

    pub(crate) fn y(&self, seconds: f64) -> f32 {
        self.playhead_y()
            - ((seconds - self.playhead_seconds) * self.points_per_second).clamp(-1e5, 1e5) as f32
    }

    pub(crate) fn seconds(&self, y: f32) -> f64 {
        self.playhead_seconds + f64::from(self.playhead_y() - y) / self.points_per_second
    }

    /// The seconds in view, with room for a note that is only half in it.
    pub(crate) fn visible(&self) -> [f64; 2] {
        [
            self.seconds(self.rect.bottom() + NOTE_HEIGHT),
            self.seconds(self.rect.top() - NOTE_HEIGHT),
        ]
    }

    fn points_per_unit(&self) -> f64 {
        f64::from(self.rect.width()) / (2.0 * HALF_FIELD)
    }

    /// A note beyond the field stays on its edge, where it can still be seen and taken.
    pub(crate) fn x(&self, units: f64) -> f32 {
        self.rect.center().x
            + (units.clamp(-HALF_FIELD, HALF_FIELD) * self.points_per_unit()) as f32
    }

    pub(crate) fn spot(&self, point: Pos2) -> Spot {
        Spot {
            x: f64::from(point.x - self.rect.center().x) / self.points_per_unit(),
            seconds: self.seconds(point.y),
        }
    }

    pub(crate) fn point(&self, units: f64, seconds: f64) -> Pos2 {
        pos2(self.x(units), self.y(seconds))
    }

    /// Its head and, for a hold, everything up to its end.
    pub(crate) fn note_rect(&self, note: &Note, [hit, end]: [f64; 2]) -> Rect {
        let width = (NOTE_UNITS * note.size.abs().clamp(0.4, 6.0) * self.points_per_unit()) as f32;
        let head = Rect::from_center_size(self.point(note.x, hit), vec2(width, NOTE_HEIGHT));
        head.with_min_y(head.top().min(self.y(end)))
    }

    pub(crate) fn set_zoom(&mut self, points_per_second: f64) {
        self.points_per_second = points_per_second.clamp(4.0, 8000.0);
    }

    /// Zooms so that this long after the playhead is in view.
    pub(crate) fn fit(&mut self, seconds: f64) {
        self.set_zoom(f64::from(self.playhead_y() - self.rect.top() - 24.0) / seconds.max(0.5));
    }
}
