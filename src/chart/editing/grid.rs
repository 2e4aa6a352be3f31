//! What times and places along a line snap to.

use super::picked::tidy;
use crate::chart::model::Beat;

/// Half the width of the game's screen, in chart units.
pub(crate) const HALF_SCREEN: f64 = 675.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// Steps in a beat.
    pub division: u32,
    /// How many places notes snap to, evenly spaced from one edge of the screen to the other. With
    /// fewer than two, notes snap to whole units.
    pub note_lanes: u32,
    /// Whether a sound that begins near a time draws it away from the steps.
    pub snaps_to_onsets: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            division: 4,
            note_lanes: 11,
            snaps_to_onsets: false,
        }
    }
}

impl Grid {
    pub(crate) const FINEST_DIVISION: u32 = 192;
    /// One for each whole unit across the screen.
    pub(crate) const MOST_NOTE_LANES: u32 = 1351;

    pub fn step(self) -> Beat {
        Beat::ratio(1, self.division.into())
    }

    pub(crate) fn without_note_lanes(self) -> Self {
        Self {
            note_lanes: 0,
            ..self
        }
    }

    /// In chart units.
    pub(crate) fn note_lane_gap(self) -> Option<f64> {
        (self.note_lanes >= 2).then(|| 2.0 * HALF_SCREEN / f64::from(self.note_lanes - 1))
    }

    pub(crate) fn snap_x(self, x: f64) -> f64 {
        let Some(gap) = self.note_lane_gap() else {
            return tidy(x.round());
        };
        let on_lane = ((x + HALF_SCREEN) / gap).round() * gap - HALF_SCREEN;
        tidy(on_lane.clamp(-HALF_SCREEN, HALF_SCREEN))
    }
}
