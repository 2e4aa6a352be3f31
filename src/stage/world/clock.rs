//! The game's time.

pub const FIXED_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_FIXED_STEPS: usize = 8;

#[derive(Default)]
pub struct Clock {
    /// Real seconds, whatever the scale.
    pub elapsed: f64,
    /// Scaled seconds of the frame, or of the fixed step during one.
    pub delta: f32,
    /// Real seconds of the frame.
    pub real_delta: f32,
    pub time_scale: f32,
    pub frame_count: u64,
    pub fixed_step: f32,
    /// Scaled seconds that no fixed step has used yet.
    backlog: f32,
}

impl Clock {
    pub fn new() -> Self {
        Self {
            time_scale: 1.0,
            fixed_step: FIXED_STEP_SECONDS,
            ..Self::default()
        }
    }

    /// Returns how many fixed steps the frame has.
    pub(crate) fn begin_frame(&mut self, real_seconds: f32) -> usize {
        self.frame_count += 1;
        self.elapsed += f64::from(real_seconds);
        self.real_delta = real_seconds;
        self.delta = real_seconds * self.time_scale;
        self.backlog += self.delta;
        for steps in 0..MAX_FIXED_STEPS {
            if self.backlog < self.fixed_step {
                return steps;
            }
            self.backlog -= self.fixed_step;
        }
        self.backlog = 0.0;
        MAX_FIXED_STEPS
    }
}
