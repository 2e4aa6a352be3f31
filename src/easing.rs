//! The Penner easing curves, shared by chart events and script tweens.

use std::f64::consts::{FRAC_PI_2, TAU};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Easing {
    Linear,
    In(Family),
    Out(Family),
    InOut(Family),
}

const BACK_OVERSHOOT: f64 = 1.70158;
const IN_OUT_BACK_OVERSHOOT: f64 = BACK_OVERSHOOT * 1.525;
const ELASTIC_PERIOD: f64 = 0.3;
const IN_OUT_ELASTIC_PERIOD: f64 = ELASTIC_PERIOD * 1.5;

impl Easing {
    /// Exactly 0 at or before progress 0 and exactly 1 from 1 on. Back and elastic overshoot in
    /// between.
    pub fn at(self, progress: f64) -> f64 {
        if progress <= 0.0 {
            return 0.0;
        }
        if progress >= 1.0 {
            return 1.0;
        }
        self.by_formula(progress)
    }

    /// As [`Self::at`] between 0 and 1. Outside, it is whatever the formula gives, which may be no
    /// number.
    pub fn by_formula(self, progress: f64) -> f64 {
        match self {
            Self::Linear => progress,
            Self::In(family) => family.ease_in(progress),
            Self::Out(family) => 1.0 - family.ease_in(1.0 - progress),
            Self::InOut(family) if progress < 0.5 => family.half_of_in_out(2.0 * progress) / 2.0,
            Self::InOut(family) => 1.0 - family.half_of_in_out(2.0 - 2.0 * progress) / 2.0,
        }
    }
}

impl Family {
    fn ease_in(self, x: f64) -> f64 {
        match self {
            Self::Sine => 1.0 - (x * FRAC_PI_2).cos(),
            Self::Quad => x.powi(2),
            Self::Cubic => x.powi(3),
            Self::Quart => x.powi(4),
            Self::Quint => x.powi(5),
            Self::Expo => (10.0 * x - 10.0).exp2(),
            Self::Circ => 1.0 - (1.0 - x * x).sqrt(),
            Self::Back => back(x, BACK_OVERSHOOT),
            Self::Elastic => elastic(x, ELASTIC_PERIOD),
            Self::Bounce => 1.0 - bounce_out(1.0 - x),
        }
    }

    fn half_of_in_out(self, x: f64) -> f64 {
        match self {
            Self::Back => back(x, IN_OUT_BACK_OVERSHOOT),
            Self::Elastic => elastic(x, IN_OUT_ELASTIC_PERIOD),
            _ => self.ease_in(x),
        }
    }
}

fn back(x: f64, overshoot: f64) -> f64 {
    x * x * ((overshoot + 1.0) * x - overshoot)
}

fn elastic(x: f64, period: f64) -> f64 {
    -(10.0 * x - 10.0).exp2() * ((x - 1.0 - period / 4.0) * TAU / period).sin()
}

fn bounce_out(x: f64) -> f64 {
    let (centre, floor) = match x * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    7.5625 * (x - centre / 2.75).powi(2) + floor
}

#[cfg(test)]
mod tests {
    use super::{Easing::*, Family::*};

    #[test]
    fn curves_meet_values_worked_out_from_their_formulas() {
        let cases = [
            (Out(Quad), 0.5, 0.75),
            (InOut(Cubic), 0.25, 0.0625),
            (InOut(Back), 0.25, -0.0997),
            (Out(Bounce), 0.5, 0.7656),
            (Out(Elastic), 0.5, 1.0156),
            (InOut(Elastic), 0.25, 0.0120),
            (In(Expo), 0.0, 0.0),
            (Out(Expo), 1.0, 1.0),
        ];
        for (easing, progress, expected) in cases {
            assert!(
                (easing.at(progress) - expected).abs() < 1e-4,
                "{easing:?} gave {}",
                easing.at(progress)
            );
        }
    }
}
