//! When a playing game is asked for its next frame: once for each refresh of the screen.
//!
//! Most windows are held to that rate anyway, and then no frame must be refused, however unevenly
//! the clock is read. One that draws in software is not, and must not run the game any faster.

#[derive(Default)]
pub struct Cadence {
    /// On the window's clock, in seconds.
    due_at: f64,
}

impl Cadence {
    /// The seconds until the next frame, or `None` if it is time for one, which is then counted.
    pub fn wait(&mut self, now: f64, refresh_seconds: f64) -> Option<f64> {
        let too_early_by = self.due_at - refresh_seconds * 0.75 - now;
        if too_early_by > 0.0 {
            return Some(too_early_by);
        }
        // A screen may be a little faster than it says, so a frame is due a little sooner.
        self.due_at = self.due_at.max(now - refresh_seconds * 0.25) + refresh_seconds * 0.98;
        None
    }
}
