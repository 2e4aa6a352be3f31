//! Approximates any curve over time by straight pieces.

use crate::document::operation::measured;

/// A jump is drawn by the piece before it ending on the value that the curve had this much earlier.
const JUST_BEFORE_SECONDS: f64 = 1e-7;
/// Far less than a frame of any screen.
const SHORTEST_SECONDS: f64 = 0.001;
/// At most 4,096 pieces between two corners, so that an event of absurd size cannot run away.
const MAX_DEPTH: u32 = 12;
/// Uneven, so that no bouncing easing passes through all of them.
const PROBES: [f64; 7] = [0.07, 0.21, 0.37, 0.5, 0.66, 0.81, 0.94];

#[derive(Clone, Copy, Debug)]
pub struct Piece<const N: usize> {
    pub seconds: [f64; 2],
    pub values: [[f64; N]; 2],
}

/// Covers the time from the first of `corners` to the last without gaps. The curve may jump or bend
/// only at those.
pub fn pieces<const N: usize>(
    corners: &[f64],
    tolerance: f64,
    curve: impl Fn(f64) -> [f64; N],
) -> Vec<Piece<N>> {
    let [pieces] = pieces_of_each(corners, [tolerance], |seconds| [curve(seconds)]);
    pieces
}

/// The same as [`pieces`] gives for each of several curves, which are worked out together.
pub fn pieces_of_each<const N: usize, const CURVES: usize>(
    corners: &[f64],
    tolerances: [f64; CURVES],
    curves: impl Fn(f64) -> [[f64; N]; CURVES],
) -> [Vec<Piece<N>>; CURVES] {
    let mut divider = Divider {
        tolerances,
        curves: &curves,
        pieces: std::array::from_fn(|_| Vec::new()),
    };
    for pair in measured(0.9, corners.windows(2)) {
        let ends = [
            curves(pair[0]),
            curves((pair[1] - JUST_BEFORE_SECONDS).max(pair[0])),
        ];
        divider.divide([pair[0], pair[1]], ends, [true; CURVES], MAX_DEPTH);
    }
    divider.pieces
}

struct Divider<'a, const N: usize, const CURVES: usize> {
    tolerances: [f64; CURVES],
    curves: &'a dyn Fn(f64) -> [[f64; N]; CURVES],
    pieces: [Vec<Piece<N>>; CURVES],
}

impl<const N: usize, const CURVES: usize> Divider<'_, N, CURVES> {
    /// `is_open` says which of the curves have no piece for this time yet.
    fn divide(
        &mut self,
        seconds: [f64; 2],
        [from, to]: [[[f64; N]; CURVES]; 2],
        is_open: [bool; CURVES],
        depth: u32,
    ) {
        let [start, end] = seconds;
        let strays = if depth > 0 && end - start > SHORTEST_SECONDS {
            self.straying(seconds, [from, to], is_open)
        } else {
            [false; CURVES]
        };
        for (curve, pieces) in self.pieces.iter_mut().enumerate() {
            if !is_open[curve] || strays[curve] {
                continue;
            }
            let values = [from[curve], to[curve]];
            match pieces.last_mut() {
                Some(last) if values[0] == values[1] && last.values == values => {
                    last.seconds[1] = end;
                }
                _ => pieces.push(Piece { seconds, values }),
            }
        }
        if strays.contains(&true) {
            let middle = start.midpoint(end);
            let values = (self.curves)(middle);
            self.divide([start, middle], [from, values], strays, depth - 1);
            self.divide([middle, end], [values, to], strays, depth - 1);
        }
    }

    /// Which of the open curves a straight piece would not follow.
    fn straying(
        &self,
        [start, end]: [f64; 2],
        [from, to]: [[[f64; N]; CURVES]; 2],
        is_open: [bool; CURVES],
    ) -> [bool; CURVES] {
        let mut strays = [false; CURVES];
        for share in PROBES {
            let actual = (self.curves)(start + (end - start) * share);
            for (curve, strays) in strays.iter_mut().enumerate() {
                let is_off = |axis: usize| {
                    let (from, to) = (from[curve][axis], to[curve][axis]);
                    (from + (to - from) * share - actual[curve][axis]).abs()
                        > self.tolerances[curve]
                };
                *strays = *strays || is_open[curve] && (0..N).any(is_off);
            }
            if strays == is_open {
                break;
            }
        }
        strays
    }
}
