//! Approximates any curve over time by straight pieces.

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
    let mut pieces = Vec::new();
    for pair in corners.windows(2) {
        let values = [
            curve(pair[0]),
            curve((pair[1] - JUST_BEFORE_SECONDS).max(pair[0])),
        ];
        divide(
            Piece {
                seconds: [pair[0], pair[1]],
                values,
            },
            MAX_DEPTH,
            tolerance,
            &curve,
            &mut pieces,
        );
    }
    pieces
}

fn divide<const N: usize>(
    piece: Piece<N>,
    depth: u32,
    tolerance: f64,
    curve: &impl Fn(f64) -> [f64; N],
    out: &mut Vec<Piece<N>>,
) {
    let Piece {
        seconds: [start, end],
        values: [from, to],
    } = piece;
    let strays = |share: f64| {
        let actual = curve(start + (end - start) * share);
        (0..N).any(|axis| {
            (from[axis] + (to[axis] - from[axis]) * share - actual[axis]).abs() > tolerance
        })
    };
    if depth > 0 && end - start > SHORTEST_SECONDS && PROBES.into_iter().any(strays) {
        let middle = start.midpoint(end);
        let value = curve(middle);
        divide(
            Piece {
                seconds: [start, middle],
                values: [from, value],
            },
            depth - 1,
            tolerance,
            curve,
            out,
        );
        divide(
            Piece {
                seconds: [middle, end],
                values: [value, to],
            },
            depth - 1,
            tolerance,
            curve,
            out,
        );
        return;
    }
    match out.last_mut() {
        Some(last) if from == to && last.values == piece.values => last.seconds[1] = end,
        _ => out.push(piece),
    }
}
