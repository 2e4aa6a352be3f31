//! Lowering the resolution of 3D while frames come too slowly, and raising it again.

use std::time::Duration;

/// The factors by which each side of the picture can be scaled.
const SCALES: [f32; 6] = [1.0, 0.8, 0.64, 0.5, 0.4, 0.3];
/// Fewer would save little, as the triangles then cost more than the pixels.
const LEAST_PIXELS: f32 = 384.0 * 216.0;
/// The time allowed for drawing one picture and reading it back.
const BUDGET: Duration = Duration::from_millis(28);
/// In a row, before the resolution changes. It comes back slowly, so that it does not swing.
const SLOW_FRAMES: i32 = 3;
const QUICK_FRAMES: i32 = 45;

#[derive(Default)]
pub struct Pace {
    level: usize,
    /// How many frames in a row have had time to spare or, below 0, have been late.
    streak: i32,
}

impl Pace {
    /// The factor to use for a picture of this many pixels.
    pub fn scale(&self, pixels: u32) -> f32 {
        SCALES[self.level]
            .max((LEAST_PIXELS / pixels as f32).sqrt())
            .min(1.0)
    }

    pub fn note(&mut self, scale: f32, spent: Duration) {
        let at = |level: usize| spent.mul_f32((SCALES[level] / scale).powi(2));
        self.streak = match () {
            () if spent > BUDGET => self.streak.min(0) - 1,
            () if self.level > 0 && at(self.level - 1) < BUDGET => self.streak.max(0) + 1,
            () => 0,
        };
        if self.streak <= -SLOW_FRAMES {
            let fitting = (self.level..SCALES.len()).find(|level| at(*level) <= BUDGET);
            self.level = fitting.unwrap_or(SCALES.len() - 1);
            self.streak = 0;
        } else if self.streak >= QUICK_FRAMES {
            self.level -= 1;
            self.streak = 0;
        }
    }
}
