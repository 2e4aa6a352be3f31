use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// An exact time, `[a, b, c]` for a + b/c. It keeps the parts it was read with and compares by
/// value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Beat(pub [i32; 3]);

impl Beat {
    pub const ZERO: Self = Self::whole(0);

    pub const fn whole(beats: i32) -> Self {
        Self([beats, 0, 1])
    }

    /// Reduced as RPE writes it. What does not fit the file's 32-bit parts is rounded to the
    /// nearest that does.
    pub fn ratio(numerator: i128, denominator: i128) -> Self {
        if denominator == 0 {
            return Self::ZERO;
        }
        let divisor =
            greatest_common_divisor(numerator.abs(), denominator.abs()) * denominator.signum();
        let (numerator, denominator) = (numerator / divisor, denominator / divisor);
        let Ok(parts) = i32::try_from(denominator) else {
            return Self::nearest(numerator as f64 / denominator as f64, 1 << 30);
        };
        let whole = numerator
            .div_euclid(denominator)
            .clamp(i32::MIN.into(), i32::MAX.into());
        Self([
            whole as i32,
            numerator.rem_euclid(denominator) as i32,
            parts,
        ])
    }

    /// The nearest line of a grid with `division` steps to a beat.
    pub fn nearest(beats: f64, division: u32) -> Self {
        Self::ratio(
            (beats * f64::from(division)).round() as i128,
            division.into(),
        )
    }

    /// Reads `3`, `3.25`, `13/4`, `3 1/4` or `3:1/4`.
    pub fn parse(text: &str) -> Option<Self> {
        let integer = |text: &str| text.trim().parse::<i32>().ok().map(i128::from);
        let Some((before, denominator)) = text.trim().split_once('/') else {
            let beats = text
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|beats| beats.abs() < f64::from(i32::MAX))?;
            return Some(Self::nearest(beats, 1_000_000));
        };
        let (whole, numerator) = before
            .trim()
            .split_once([' ', ':', '+'])
            .unwrap_or(("0", before));
        let denominator = integer(denominator).filter(|denominator| *denominator > 0)?;
        Some(Self::ratio(
            integer(whole)? * denominator + integer(numerator)?,
            denominator,
        ))
    }

    pub(crate) fn has_zero_denominator(self) -> bool {
        self.0[2] == 0
    }

    pub fn to_f64(self) -> f64 {
        let (numerator, denominator) = self.fraction();
        numerator as f64 / denominator as f64
    }

    /// The beat as one fraction with a positive denominator. If the file's denominator is zero,
    /// only the whole part counts.
    fn fraction(self) -> (i64, i64) {
        let [whole, part, parts] = self.0.map(i64::from);
        if parts == 0 {
            (whole, 1)
        } else {
            ((whole * parts + part) * parts.signum(), parts.abs())
        }
    }

    /// Both numerators over a common denominator, and that denominator.
    fn with_common_denominator(self, other: Self) -> (i128, i128, i128) {
        let ((a, b), (c, d)) = (self.fraction(), other.fraction());
        (
            i128::from(a) * i128::from(d),
            i128::from(c) * i128::from(b),
            i128::from(b) * i128::from(d),
        )
    }
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

impl Add for Beat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (left, right, denominator) = self.with_common_denominator(other);
        Self::ratio(left + right, denominator)
    }
}

impl Sub for Beat {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (left, right, denominator) = self.with_common_denominator(other);
        Self::ratio(left - right, denominator)
    }
}

impl Mul for Beat {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.fraction(), other.fraction());
        Self::ratio(i128::from(a) * i128::from(c), i128::from(b) * i128::from(d))
    }
}

impl Ord for Beat {
    fn cmp(&self, other: &Self) -> Ordering {
        let (left, right, _) = self.with_common_denominator(*other);
        left.cmp(&right)
    }
}

impl PartialOrd for Beat {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Beat {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Beat {}

impl fmt::Display for Beat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self + Self::ZERO).0 {
            [whole, 0, _] => write!(f, "{whole}"),
            [whole, part, parts] => write!(f, "{whole}:{part}/{parts}"),
        }
    }
}
