//! What `njin.random` draws from.

/// PCG32, the engine's generator.
#[derive(Clone)]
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
        self.0 = state
            .wrapping_mul(Self::MULTIPLIER)
            .wrapping_add(Self::INCREMENT);
        ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }

    /// A number in [0, 1), made of 24 random bits.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.fraction();
        // Rounding can reach the open end.
        if low < high {
            value.min(high.next_down())
        } else {
            value
        }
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
