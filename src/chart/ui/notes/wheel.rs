//! Scrolling the playhead from one line of the grid to another.

use crate::chart::editing::ChartState;

/// After this long without scrolling, the next turn of the wheel starts afresh from the playhead.
const PAUSE_SECONDS: f64 = 0.25;

/// One turn of the wheel arrives over many frames, most of which move less than a step of the grid.
/// So they are added up here, and the playhead stands on the first line at or beyond their sum.
#[derive(Default)]
pub(super) struct Wheel {
    /// Where the playhead would be without the grid, in chart seconds.
    free_seconds: f64,
    is_forward: bool,
    /// When it last turned, on the window's clock.
    turned_at: Option<f64>,
}

impl Wheel {
    /// `now` is the window's clock. A playhead that is playing does not snap.
    pub(super) fn scroll(&mut self, by_seconds: f64, now: f64, state: &mut ChartState) {
        let playhead = state.player.seconds();
        if state.player.transport.is_playing() {
            return state.player.go_to(playhead + by_seconds);
        }
        let is_forward = by_seconds > 0.0;
        let goes_on = is_forward == self.is_forward
            && self.turned_at.is_some_and(|at| now - at < PAUSE_SECONDS);
        let from = if goes_on { self.free_seconds } else { playhead };
        *self = Self {
            free_seconds: from + by_seconds,
            is_forward,
            turned_at: Some(now),
        };
        let division = f64::from(state.grid.division);
        let steps = state.tempo().beat_at(self.free_seconds) * division;
        // The margin keeps a scroll of exactly so many steps from making one more.
        let steps = if is_forward {
            (steps - 1e-3).ceil()
        } else {
            (steps + 1e-3).floor()
        };
        let seconds = state.tempo().seconds_at(steps / division);
        state.player.go_to(seconds);
    }
}
