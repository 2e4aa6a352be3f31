//! The cells of maps that are not square.

use glam::{IVec2, Vec2, ivec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lattice {
    /// `cell` is the size of the box around one, here and below.
    Isometric { cell: Vec2 },
    /// Diamonds or hexagons, of which every other row or column is shifted by half a cell.
    Staggered {
        cell: Vec2,
        /// 0 if columns are shifted, and 1 if rows are.
        axis: usize,
        shifts_even: bool,
        /// The length of a hexagon's straight side. A diamond has none.
        side: f32,
    },
}

impl Lattice {
    pub(crate) fn cell_size(self) -> Vec2 {
        let (Self::Isometric { cell } | Self::Staggered { cell, .. }) = self;
        cell
    }

    /// The top left of the box around a cell.
    pub(crate) fn corner_of(self, at: IVec2) -> Vec2 {
        let place = at.as_vec2();
        match self {
            Self::Isometric { cell } => vec2(place.x - place.y, place.x + place.y) * cell / 2.0,
            Self::Staggered {
                cell,
                axis,
                shifts_even,
                side,
            } => {
                let mut corner = place * cell;
                corner[axis] = place[axis] * (cell[axis] + side) / 2.0;
                if (at[axis] & 1 == 0) == shifts_even {
                    corner[1 - axis] += cell[1 - axis] / 2.0;
                }
                corner
            }
        }
    }

    pub(crate) fn cell_at(self, point: Vec2) -> IVec2 {
        match self {
            Self::Isometric { cell } => {
                let from_top = (point - vec2(cell.x / 2.0, 0.0)) / cell;
                vec2(from_top.y + from_top.x, from_top.y - from_top.x)
                    .floor()
                    .as_ivec2()
            }
            Self::Staggered {
                cell, axis, side, ..
            } => {
                let mut pitch = cell;
                pitch[axis] = (cell[axis] + side) / 2.0;
                let guess = (point / pitch).floor().as_ivec2();
                let distance = |at: &IVec2| {
                    let away = point - self.corner_of(*at) - cell / 2.0;
                    if side > 0.0 {
                        away.length()
                    } else {
                        (away / cell).abs().element_sum()
                    }
                };
                let around =
                    (-1..=1).flat_map(|y| (-1..=1).map(move |x| guess.saturating_add(ivec2(x, y))));
                around
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    .unwrap_or(guess)
            }
        }
    }

    /// Of a map with this many columns and rows.
    pub(crate) fn size_of(self, counts: Vec2) -> Vec2 {
        match self {
            Self::Isometric { cell } => counts.element_sum() * cell / 2.0,
            Self::Staggered {
                cell, axis, side, ..
            } => {
                let mut size = (counts + 0.5) * cell;
                size[axis] = (counts[axis] * (cell[axis] + side) + cell[axis] - side) / 2.0;
                size
            }
        }
    }
}
