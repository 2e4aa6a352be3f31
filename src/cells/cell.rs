//! Places on a grid.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::Place;

/// The most cells that a layer may have along either side.
pub const MAX_SIDE: i32 = 8192;

/// Counted from (0, 0) at the top left. A file may name cells that lie outside its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, right: i32, down: i32) -> Self {
        Self::new(self.x.saturating_add(right), self.y.saturating_add(down))
    }

    pub fn place(self) -> Place {
        Place::Cell {
            x: self.x.into(),
            y: self.y.into(),
        }
    }

    /// The cell nearest to `pointer` that is a whole number of stamps of this size away, so that
    /// the stamps of a drag lie side by side.
    pub(crate) fn tiled_towards(self, pointer: Self, [width, height]: [i32; 2]) -> Self {
        let snapped = |to: i32, from: i32, side: i32| {
            let away = to.saturating_sub(from).saturating_add(side / 2);
            away.div_euclid(side).saturating_mul(side)
        };
        self.offset(
            snapped(pointer.x, self.x, width),
            snapped(pointer.y, self.y, height),
        )
    }

    /// The cells of a straight line, both ends included, each touching the one before.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let across = f64::from(end.x) - f64::from(self.x);
        let down = f64::from(end.y) - f64::from(self.y);
        let steps = across.abs().max(down.abs());
        (0..=steps as u32).map(move |step| {
            let progress = f64::from(step) / steps.max(1.0);
            self.offset(
                (across * progress).round() as i32,
                (down * progress).round() as i32,
            )
        })
    }
}

/// A rectangle of cells, both corners included. It is empty if `last` lies before `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    /// Every cell that a layer can hold.
    pub const LIMIT: Self = Self::of_size(MAX_SIDE, MAX_SIDE);

    pub const fn of_size(width: i32, height: i32) -> Self {
        Self {
            first: Cell::new(0, 0),
            last: Cell::new(width - 1, height - 1),
        }
    }

    /// The corners may come in either order.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            last: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub fn of_cell(cell: Cell) -> Self {
        Self {
            first: cell,
            last: cell,
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            first: Cell::new(
                self.first.x.max(other.first.x),
                self.first.y.max(other.first.y),
            ),
            last: Cell::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y)),
        }
    }

    /// Whether the two have a cell in common.
    pub(crate) fn meets(self, other: Self) -> bool {
        let Self { first, last } = self.intersection(other);
        first.x <= last.x && first.y <= last.y
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            first: Cell::new(
                self.first.x.min(other.first.x),
                self.first.y.min(other.first.y),
            ),
            last: Cell::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    /// Its width and height.
    pub fn size(self) -> [i32; 2] {
        [
            self.last.x.saturating_sub(self.first.x),
            self.last.y.saturating_sub(self.first.y),
        ]
        .map(|side| side.saturating_add(1))
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// The cell of this area that is nearest to `cell`.
    pub(crate) fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.x.min(self.last.x).max(self.first.x),
            cell.y.min(self.last.y).max(self.first.y),
        )
    }

    /// Those that a layer can hold, as indices.
    pub fn columns(self) -> Range<usize> {
        indices(self.first.x, self.last.x)
    }

    /// Those that a layer can hold, as indices.
    pub fn rows(self) -> Range<usize> {
        indices(self.first.y, self.last.y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| Cell::new(x as i32, y as i32)))
    }
}

fn indices(first: i32, last: i32) -> Range<usize> {
    let start = first.clamp(0, MAX_SIDE);
    start as usize..last.saturating_add(1).clamp(start, MAX_SIDE) as usize
}
