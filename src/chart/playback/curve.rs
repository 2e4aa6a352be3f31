//! How an event gets from its start value to its end value.

use std::sync::LazyLock;

use crate::chart::model::Event;
use crate::easing::Easing::{self, In, InOut, Linear, Out};
use crate::easing::Family::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};

/// RPE's easings, from number 1 on.
#[rustfmt::skip]
pub const EASINGS: [Easing; 29] = [
    Linear, Out(Sine), In(Sine), Out(Quad), In(Quad), InOut(Sine), InOut(Quad), Out(Cubic), In(Cubic), Out(Quart),
    In(Quart), InOut(Cubic), InOut(Quart), Out(Quint), In(Quint), Out(Expo), In(Expo), Out(Circ), In(Circ), Out(Back),
    In(Back), InOut(Circ), InOut(Back), Out(Elastic), In(Elastic), Out(Bounce), In(Bounce), InOut(Bounce), InOut(Elastic),
];

/// Where an easing's number is in [`EASINGS`]. An unknown number counts as linear.
pub fn easing_index(number: i32) -> usize {
    if (1..=29).contains(&number) {
        number as usize - 1
    } else {
        0
    }
}

/// Phira makes every In Out easing of two plain halves. The usual Back and Elastic have other
/// constants.
fn eased(index: usize, progress: f64) -> f64 {
    match EASINGS[index] {
        InOut(family) if progress < 0.5 => In(family).at(2.0 * progress) / 2.0,
        InOut(family) => 0.5 + Out(family).at(2.0 * progress - 1.0) / 2.0,
        easing => easing.at(progress),
    }
}

/// Runs from 0 to 1 as progress does, and may overshoot between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Straight,
    /// The stretch of an easing between two points of its progress, and its values there.
    Eased {
        index: usize,
        cut: [f64; 2],
        values: [f64; 2],
    },
    Bezier([f64; 4]),
}

impl Curve {
    pub fn of(event: &Event) -> Self {
        let details = event.details();
        if details.bezier != 0 {
            Self::Bezier(details.bezier_points)
        } else {
            Self::cut(event.easing, details.cut)
        }
    }

    pub fn numbered(easing: i32) -> Self {
        Self::cut(easing, [0.0, 1.0])
    }

    fn cut(easing: i32, cut: [f64; 2]) -> Self {
        let index = easing_index(easing);
        if index == 0 {
            return Self::Straight;
        }
        let [left, right] = cut.map(|point| point.clamp(0.0, 1.0));
        let cut = if left < right {
            [left, right]
        } else {
            [0.0, 1.0]
        };
        let values = cut.map(|point| eased(index, point));
        if (values[1] - values[0]).abs() < 1e-12 {
            Self::Straight
        } else {
            Self::Eased { index, cut, values }
        }
    }

    pub fn at(self, progress: f64) -> f64 {
        match self {
            _ if progress <= 0.0 => 0.0,
            _ if progress >= 1.0 => 1.0,
            Self::Straight => progress,
            Self::Eased {
                index,
                cut: [left, right],
                values: [low, high],
            } => (eased(index, left + (right - left) * progress) - low) / (high - low),
            Self::Bezier([x1, y1, x2, y2]) => {
                // With both x in 0..1 the curve never turns back, so halving finds the one
                // solution.
                let (x1, x2) = (x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0));
                let parameter = (2..42).fold(0.5, |guess: f64, halvings| {
                    guess
                        + 0.5_f64
                            .powi(halvings)
                            .copysign(progress - bezier(guess, x1, x2))
                });
                bezier(parameter, y1, y2)
            }
        }
    }

    /// The curve's formula carried on to a `progress` below 0.
    pub(crate) fn before_start(self, progress: f64) -> f64 {
        let Self::Eased {
            index,
            cut: [left, right],
            values: [low, high],
        } = self
        else {
            return progress;
        };
        let value = match (EASINGS[index], left + (right - left) * progress) {
            (_, point) if point >= 0.0 => eased(index, point),
            (InOut(family), point) => In(family).by_formula(2.0 * point) / 2.0,
            (easing, point) => easing.by_formula(point),
        };
        (value - low) / (high - low)
    }

    /// The area under the curve from 0 to `progress`.
    pub fn area(self, progress: f64) -> f64 {
        match self {
            Self::Straight => progress * progress / 2.0,
            Self::Eased {
                index,
                cut: [left, right],
                values: [low, high],
            } => {
                let area =
                    easing_area(index, left + (right - left) * progress) - easing_area(index, left);
                (area / (right - left) - low * progress) / (high - low)
            }
            Self::Bezier(_) => {
                let edge = |panel: u8| progress * f64::from(panel) / 8.0;
                (0..8)
                    .map(|panel| integrate(|x| self.at(x), edge(panel), edge(panel + 1)))
                    .sum()
            }
        }
    }

    pub(crate) fn slope(self, progress: f64) -> f64 {
        // Just inside the ends, where expo and elastic jump to exactly 0 and 1.
        const STEP: f64 = 1e-7;
        let before = (progress - STEP).clamp(STEP, 1.0 - 3.0 * STEP);
        (self.at(before + 2.0 * STEP) - self.at(before)) / (2.0 * STEP)
    }
}

fn bezier(parameter: f64, first: f64, second: f64) -> f64 {
    let rest = 1.0 - parameter;
    3.0 * rest * parameter * (rest * first + parameter * second) + parameter.powi(3)
}

/// A multiple of 22, so that every corner of the bounce curves falls on the edge of a panel.
const PANELS: usize = 352;

fn easing_area(index: usize, progress: f64) -> f64 {
    fn edge(panel: usize) -> f64 {
        panel as f64 / PANELS as f64
    }
    static AREAS: LazyLock<[Vec<f64>; 29]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let mut areas = vec![0.0];
            for panel in 0..PANELS {
                areas.push(
                    areas[panel] + integrate(|x| eased(index, x), edge(panel), edge(panel + 1)),
                );
            }
            areas
        })
    });
    let panel = ((progress * PANELS as f64) as usize).min(PANELS);
    AREAS[index][panel] + integrate(|x| eased(index, x), edge(panel), progress)
}

/// Three-point Gauss-Legendre: exact for polynomials up to the quintic.
fn integrate(function: impl Fn(f64) -> f64, from: f64, to: f64) -> f64 {
    let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
    let reach = half * 0.6_f64.sqrt();
    half * (5.0 * function(middle - reach)
        + 8.0 * function(middle)
        + 5.0 * function(middle + reach))
        / 9.0
}
