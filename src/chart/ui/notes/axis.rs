//! Where times and places along a line lie in the note field.

use egui::{Pos2, Rect, pos2, vec2};

use crate::chart::model::Note;

/// Half the game's screen, in chart units.
pub const HALF_SCREEN: f64 = 675.0;
/// Leaves room for a note on the screen's edge.
const HALF_FIELD: f64 = 770.0;
const NOTE_UNITS: f64 = 124.0;
pub const NOTE_HEIGHT: f32 = 8.0;
/// How far above the foot of the field the playhead stands.
const PLAYHEAD_RISE: f32 = 56.0;
pub const USUAL_ZOOM: f64 = 160.0;

/// Time runs upwards from a playhead that stands still.
#[derive(Clone, Copy, Debug)]
pub struct FieldAxis {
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
    pub fn playhead_y(&self) -> f32 {
        self.rect.bottom() - PLAYHEAD_RISE.min(self.rect.height() / 4.0)
    }

    pub fn y(&self, seconds: f64) -> f32 {
        self.playhead_y()
            - ((seconds - self.playhead_seconds) * self.points_per_second).clamp(-1e5, 1e5) as f32
    }

    pub fn seconds(&self, y: f32) -> f64 {
        self.playhead_seconds + f64::from(self.playhead_y() - y) / self.points_per_second
    }

    /// With room for a note that is half in view.
    pub fn visible(&self) -> [f64; 2] {
        [
            self.seconds(self.rect.bottom() + NOTE_HEIGHT),
            self.seconds(self.rect.top() - NOTE_HEIGHT),
        ]
    }

    fn points_per_unit(&self) -> f64 {
        f64::from(self.rect.width()) / (2.0 * HALF_FIELD)
    }

    /// A note beyond the field stays on its edge, where it can still be seen and taken.
    pub fn x(&self, units: f64) -> f32 {
        self.rect.center().x
            + (units.clamp(-HALF_FIELD, HALF_FIELD) * self.points_per_unit()) as f32
    }

    pub fn units(&self, x: f32) -> f64 {
        f64::from(x - self.rect.center().x) / self.points_per_unit()
    }

    pub fn point(&self, units: f64, seconds: f64) -> Pos2 {
        pos2(self.x(units), self.y(seconds))
    }

    /// Its head and, for a hold, everything up to its end.
    pub fn note_rect(&self, note: &Note, [hit, end]: [f64; 2]) -> Rect {
        let width = (NOTE_UNITS * note.size.abs().clamp(0.4, 6.0) * self.points_per_unit()) as f32;
        let head = Rect::from_center_size(self.point(note.x, hit), vec2(width, NOTE_HEIGHT));
        head.with_min_y(head.top().min(self.y(end)))
    }

    pub fn set_zoom(&mut self, points_per_second: f64) {
        self.points_per_second = points_per_second.clamp(4.0, 8000.0);
    }

    /// Zooms so that this long after the playhead is in view.
    pub fn fit(&mut self, seconds: f64) {
        self.set_zoom(f64::from(self.playhead_y() - self.rect.top() - 24.0) / seconds.max(0.5));
    }
}

/// Evenly spaced from one edge of the screen to the other. With fewer than two, nothing snaps.
#[derive(Clone, Copy, Debug)]
pub struct Lanes(pub u32);

impl Lanes {
    pub fn gap(self) -> Option<f64> {
        (self.0 >= 2).then(|| 2.0 * HALF_SCREEN / f64::from(self.0 - 1))
    }

    pub fn snap(self, units: f64) -> f64 {
        let on_lane = |gap: f64| ((units + HALF_SCREEN) / gap).round() * gap - HALF_SCREEN;
        crate::chart::editing::picked::tidy(self.gap().map_or(units.round(), |gap| {
            on_lane(gap).clamp(-HALF_SCREEN, HALF_SCREEN)
        }))
    }
}
