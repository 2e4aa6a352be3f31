//! The regions that the tiles of a layer make up.

use super::grid::{Grid, Packed, SPILLED};
use super::tiles::Tile;
use super::{Area, Cell, Region, Transform};
use crate::cells::{BITS, below};
use crate::document::operation::measured;

impl Region {
    /// The cells whose code is not 0.
    pub fn filled<T: Packed>(grid: &Grid<T>) -> Self {
        let row = |y| bits_where(grid.codes(y), |code| code != 0);
        Self::of_bits((0..grid.height()).map(row).collect())
    }

    /// Every cell within `bounds` that looks like this one.
    pub fn alike(grid: &Grid<Tile>, bounds: Area, example: Cell) -> Self {
        let row = row_of_alike(grid, bounds, example);
        Self::of_bits(measured(0.2, 0..bounds.rows().end).map(row).collect())
    }

    /// Those of [`Self::alike`] that are joined to `start` by their sides. Looks only at the rows
    /// that it reaches.
    pub(crate) fn flood(grid: &Grid<Tile>, bounds: Area, start: Cell) -> Self {
        Self::flood_where(bounds, start, row_of_alike(grid, bounds, start))
    }

    /// The cells that hold any tile and are joined to `start` by their sides.
    pub(crate) fn island(grid: &Grid<Tile>, start: Cell) -> Self {
        let bounds = grid.area();
        let void = row_of_alike(grid, grid.area(), Cell::new(-1, -1));
        let solid = |(word, bits): (usize, u64)| !bits & below(bounds.columns().end, word);
        Self::flood_where(bounds, start, |y| {
            void(y).into_iter().enumerate().map(solid).collect()
        })
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        match transform.as_shift() {
            Some(shift) => self.shifted(shift),
            None => {
                let cells_in =
                    |y: usize| self.columns(y).map(move |x| Cell::new(x as i32, y as i32));
                let cells = self.measured_spans(0.2).flat_map(|(y, _)| cells_in(y));
                cells.map(|cell| transform.cell(cell)).collect()
            }
        }
    }

    /// Without the cells that `grid` does not spell out.
    pub fn within<T: Packed>(self, grid: &Grid<T>) -> Self {
        self.clipped(grid.height(), |y| grid.codes(y).len())
    }
}

/// A bit for each code. A simple `test` is made on many codes at once.
fn bits_where(codes: &[u8], test: impl Fn(u8) -> bool) -> Vec<u64> {
    let word = |chunk: &[u8; BITS]| {
        let mut flags = *chunk;
        for code in flags.iter_mut() {
            *code = u8::from(test(*code));
        }
        // The product gathers the lowest bit of each byte in its highest byte.
        let gathered =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        flags
            .as_chunks()
            .0
            .iter()
            .rev()
            .fold(0, |bits, eight| bits << 8 | gathered(eight))
    };
    let (chunks, rest) = codes.as_chunks();
    let last = (!rest.is_empty()).then(|| {
        rest.iter()
            .rev()
            .fold(0, |bits, &code| bits << 1 | u64::from(test(code)))
    });
    chunks.iter().map(word).chain(last).collect()
}

fn row_of_alike(grid: &Grid<Tile>, bounds: Area, example: Cell) -> impl Fn(usize) -> Vec<u64> {
    let wanted = grid.get(example);
    let width = bounds.columns().end;
    // At most two codes look alike: nothing and `null`.
    let like = (0..SPILLED).filter(|&code| Tile::from_code(code).ids() == wanted.ids());
    let like = like.clone().min().zip(like.max());
    move |y| {
        let codes = grid.codes(y);
        let mut row = like
            .map(|(a, b)| bits_where(codes, move |code| (code == a) | (code == b)))
            .unwrap_or_default();
        row.resize(width.div_ceil(BITS), 0);
        if wanted.ids().is_empty() {
            for (word, bits) in row.iter_mut().enumerate() {
                *bits |= below(width, word) & !below(codes.len(), word);
            }
        }
        let spilled = grid.spilled_in(Area::between(
            Cell::new(0, y as i32),
            Cell::new(bounds.last.x, y as i32),
        ));
        for (cell, _) in spilled.filter(|(_, tile)| tile.looks_like(&wanted)) {
            row[cell.x as usize / BITS] |= 1 << (cell.x as usize % BITS);
        }
        row
    }
}
