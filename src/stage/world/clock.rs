//! Time and chance.

pub const FIXED_STEP_SECONDS: f32 = 1.0 / 60.0;
const MAX_FIXED_STEPS: usize = 8;

#[derive(Default)]
pub struct Clock {
    /// Real seconds, whatever the scale.
    pub elapsed: f64,
    /// Scaled seconds of the frame, or of the fixed step during one.
    pub delta: f32,
    pub time_scale: f32,
    pub frame_count: u64,
    pub fixed_step: f32,
    /// Scaled seconds that no fixed step has used yet.
    backlog: f32,
}

impl Clock {
    pub fn new() -> Self {
        Self { time_scale: 1.0, fixed_step: FIXED_STEP_SECONDS, ..Self::default() }
    }

    /// Returns how many fixed steps the frame has.
    pub fn begin_frame(&mut self, real_seconds: f32) -> usize {
        self.frame_count += 1;
        self.elapsed += f64::from(real_seconds);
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

/// PCG32, the engine's generator.
pub struct Random(u64);

impl Random {
    const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
    const INCREMENT: u64 = 1_442_695_040_888_963_407;

    pub fn new(seed: u64) -> Self {
        let mut random = Self(seed.wrapping_add(Self::INCREMENT));
        random.bits();
        random
    }

    fn bits(&mut self) -> u32 {
        let state = self.0;
        self.0 = state.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// In [0, 1), with 24 bits.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.fraction();
        // Rounding can reach the open end.
        if low < high { value.min(high.next_down()) } else { value }
    }

    /// Both ends included.
    pub fn integer(&mut self, low: i64, high: i64) -> i64 {
        if high <= low {
            return low;
        }
        let bits = u128::from(self.bits()) << 32 | u128::from(self.bits());
        low.wrapping_add_unsigned((bits % (u128::from(high.abs_diff(low)) + 1)) as u64)
    }
}
