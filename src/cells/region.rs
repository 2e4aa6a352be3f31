//! Any set of cells, at a bit a cell.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Area, Cell, MAX_SIDE};
use crate::document::operation::{measured, stop_if_cancelled};

pub(crate) const BITS: usize = u64::BITS as usize;

/// Holds only cells that a layer can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// Each as long as it needs to be, the lowest bit of a word leftmost.
    rows: Vec<Vec<u64>>,
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut region = Self::default();
        for cell in cells {
            region.insert(cell);
        }
        region
    }
}

impl Region {
    /// From a bit for each cell, the lowest bit of a word leftmost.
    pub(crate) fn of_bits(rows: Vec<Vec<u64>>) -> Self {
        Self { rows }
    }

    pub fn rectangle(area: Area) -> Self {
        let mut region = Self::default();
        for y in area.rows() {
            region.insert_run(y, area.columns());
        }
        region
    }

    /// The cells whose middles lie in the ellipse that touches the sides of `area`.
    pub fn ellipse(area: Area) -> Self {
        let middle_and_radius = |first: i32, last: i32| {
            (
                f64::from(first + last) / 2.0,
                f64::from(last - first + 1) / 2.0,
            )
        };
        let (x, across) = middle_and_radius(area.first.x, area.last.x);
        let (y, down) = middle_and_radius(area.first.y, area.last.y);
        let mut region = Self::default();
        for row in area.rows() {
            // A little short, or a small one would be a square.
            let reach = (across * (1.0 - ((row as f64 - y) / down).powi(2)).sqrt() - 0.2).max(0.5);
            region.insert_run(
                row,
                Area::between(
                    Cell::new((x - reach).ceil() as i32, 0),
                    Cell::new((x + reach).floor() as i32, 0),
                )
                .columns(),
            );
        }
        region
    }

    /// The cells of `bounds` that are joined to `start` by their sides, through cells for which
    /// `is_open` holds.
    pub fn flood_through(bounds: Area, start: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        Self::flood_where(bounds, start, |y| {
            let mut row = vec![0; bounds.columns().end.div_ceil(BITS)];
            for x in bounds.columns() {
                let cell = Cell::new(x as i32, y as i32);
                row[x / BITS] |= u64::from(bounds.contains(cell) && is_open(cell)) << (x % BITS);
            }
            row
        })
    }

    /// Like [`Self::flood_through`], for a caller that can give a whole row of bits at once. Only
    /// the rows that the flood reaches are asked for.
    pub(crate) fn flood_where(
        bounds: Area,
        start: Cell,
        alike: impl Fn(usize) -> Vec<u64>,
    ) -> Self {
        if !bounds.contains(start) {
            return Self::default();
        }
        let height = bounds.rows().end;
        let mut open = vec![Vec::new(); height];
        let mut rows = vec![Vec::new(); height];
        // Sweeps down and up in turn, so that a row has gathered most of its seeds by the time it
        // is filled.
        let mut seeds = Self::from_iter([start]);
        let mut is_downwards = true;
        let mut waiting = BTreeMap::from([(
            start.y as usize,
            start.x as usize / BITS..start.x as usize / BITS + 1,
        )]);
        let mut y = 0;
        while !waiting.is_empty() {
            stop_if_cancelled();
            let next = if is_downwards {
                waiting.range(y..).next()
            } else {
                waiting.range(..=y).next_back()
            };
            let Some((&row, _)) = next else {
                is_downwards ^= true;
                continue;
            };
            y = row;
            if open[y].is_empty() {
                open[y] = alike(y);
                rows[y] = vec![0; open[y].len()];
            }
            let Some(words) = fill_row(
                &open[y],
                &mut rows[y],
                &mut seeds.rows[y],
                waiting.remove(&y).unwrap_or_default(),
            ) else {
                continue;
            };
            for beside in [y.wrapping_sub(1), y + 1]
                .into_iter()
                .filter(|&beside| beside < height)
            {
                for word in words.clone().rev() {
                    *seeds.word_mut(beside, word) |= rows[y][word];
                }
                let known = waiting.entry(beside).or_insert(words.clone());
                *known = known.start.min(words.start)..known.end.max(words.end);
            }
        }
        Self { rows }
    }

    #[inline]
    fn word_mut(&mut self, y: usize, word: usize) -> &mut u64 {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, Vec::new());
        }
        if self.rows[y].len() <= word {
            self.rows[y].resize(word + 1, 0);
        }
        &mut self.rows[y][word]
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if Area::LIMIT.contains(cell) {
            *self.word_mut(cell.y as usize, cell.x as usize / BITS) |=
                1 << (cell.x as usize % BITS);
        }
    }

    fn insert_run(&mut self, y: usize, columns: Range<usize>) {
        for word in (columns.start / BITS..columns.end.div_ceil(BITS)).rev() {
            *self.word_mut(y, word) |= below(columns.end, word) & !below(columns.start, word);
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.row(cell.y as usize)(cell.x as usize)
    }

    /// Whether it holds every cell of the area.
    pub(crate) fn covers(&self, area: Area) -> bool {
        self.contains(area.first)
            && self.contains(area.last)
            && area.cells().all(|cell| self.contains(cell))
    }

    /// Whether it holds each column of this row.
    #[inline]
    pub fn row(&self, y: usize) -> impl Fn(usize) -> bool {
        let words = self.rows.get(y).map_or(&[][..], Vec::as_slice);
        move |x| {
            words
                .get(x / BITS)
                .is_some_and(|word| word >> (x % BITS) & 1 == 1)
        }
    }

    pub(crate) fn shifted(&self, shift: Cell) -> Self {
        let mut region = Self::default();
        let side = i64::from(MAX_SIDE);
        let words = i64::from(shift.x.div_euclid(BITS as i32));
        let bits = shift.x.rem_euclid(BITS as i32);
        for (row, y) in self
            .rows
            .iter()
            .zip(i64::from(shift.y)..)
            .filter(|(_, y)| (0..side).contains(y))
        {
            for (index, &source) in row.iter().enumerate().rev() {
                let (both, word) = (u128::from(source) << bits, index as i64 + words);
                for (part, word) in [((both >> BITS) as u64, word + 1), (both as u64, word)] {
                    if part != 0 && (0..side / BITS as i64).contains(&word) {
                        *region.word_mut(y as usize, word as usize) |= part;
                    }
                }
            }
        }
        region
    }

    pub fn add(&mut self, other: &Self) {
        for (y, row) in other.rows.iter().enumerate() {
            for (word, bits) in row.iter().enumerate().rev() {
                *self.word_mut(y, word) |= bits;
            }
        }
    }

    pub fn remove(&mut self, other: &Self) {
        let words = self
            .rows
            .iter_mut()
            .zip(&other.rows)
            .flat_map(|(mine, other)| mine.iter_mut().zip(other));
        for (mine, other) in words {
            *mine &= !other;
        }
    }

    pub fn intersection(mut self, other: &Self) -> Self {
        let mut outside = self.clone();
        outside.remove(other);
        self.remove(&outside);
        self
    }

    /// Its cells that have a neighbour outside it.
    pub fn outline(&self) -> Self {
        let word = |y: usize, word: usize| {
            self.rows
                .get(y)
                .and_then(|row| row.get(word))
                .copied()
                .unwrap_or(0)
        };
        let edge = |y: usize, at: usize| {
            let left = word(y, at) << 1 | word(y, at.wrapping_sub(1)) >> (BITS - 1);
            let right = word(y, at) >> 1 | word(y, at + 1) << (BITS - 1);
            word(y, at) & !(left & right & word(y.wrapping_sub(1), at) & word(y + 1, at))
        };
        Self {
            rows: self
                .rows
                .iter()
                .enumerate()
                .map(|(y, row)| (0..row.len()).map(|at| edge(y, at)).collect())
                .collect(),
        }
    }

    /// Without the cells that lie past the end of their row, or below `height`.
    pub(crate) fn clipped(mut self, height: usize, length_of_row: impl Fn(usize) -> usize) -> Self {
        self.rows.truncate(height);
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (word, bits) in row.iter_mut().enumerate() {
                *bits &= below(length_of_row(y), word);
            }
        }
        self
    }

    /// Each row that has a cell, with the columns from its first to its last.
    pub fn spans(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = self.rows.iter().enumerate();
        rows.filter_map(|(y, row)| Some((y, span_of(row)?)))
    }

    /// [`Self::spans`] for a long loop, which is then [`measured`].
    pub(crate) fn measured_spans(
        &self,
        portion: f64,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = measured(portion, &self.rows).enumerate();
        rows.filter_map(|(y, row)| Some((y, span_of(row)?)))
    }

    #[inline]
    pub fn columns(&self, y: usize) -> impl Iterator<Item = usize> {
        self.rows[y].iter().enumerate().flat_map(|(word, &bits)| {
            let mut rest = bits;
            std::iter::from_fn(move || {
                let lowest = (rest != 0).then(|| word * BITS + rest.trailing_zeros() as usize);
                rest &= rest.wrapping_sub(1);
                lowest
            })
        })
    }

    /// The stretches of a row's cells that lie side by side.
    pub fn runs(&self, y: usize) -> impl Iterator<Item = Range<usize>> {
        let row = &self.rows[y];
        let mut end = 0;
        let next = |from: usize, flip: u64| {
            let mut words = (from / BITS..row.len())
                .map(|word| (word, (row[word] ^ flip) & !below(from, word)));
            words
                .find(|(_, bits)| *bits != 0)
                .map(|(word, bits)| word * BITS + bits.trailing_zeros() as usize)
        };
        std::iter::from_fn(move || {
            let start = next(end, 0)?;
            end = next(start, u64::MAX).unwrap_or(row.len() * BITS);
            Some(start..end)
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows.len())
            .flat_map(move |y| self.columns(y).map(move |x| Cell::new(x as i32, y as i32)))
    }

    /// `None` if it is empty.
    pub fn bounds(&self) -> Option<Area> {
        let row = |(y, span): (usize, Range<usize>)| {
            Area::between(
                Cell::new(span.start as i32, y as i32),
                Cell::new(span.end as i32 - 1, y as i32),
            )
        };
        self.spans().map(row).reduce(Area::union)
    }
}

/// The columns from the first bit of a row that is set to its last.
fn span_of(row: &[u64]) -> Option<Range<usize>> {
    let first = row.iter().position(|&bits| bits != 0)?;
    let last = row.iter().rposition(|&bits| bits != 0)?;
    let start = first * BITS + row[first].trailing_zeros() as usize;
    Some(start..(last + 1) * BITS - row[last].leading_zeros() as usize)
}

/// Adds to `filled` the runs of `open` that have a seed in these words. Returns the words that have
/// changed.
fn fill_row(
    open: &[u64],
    filled: &mut [u64],
    seeds: &mut [u64],
    words: Range<usize>,
) -> Option<Range<usize>> {
    // Adding a seed to a run of ones carries through to the run's end.
    let spread = |free: u64, seed: u64| ((free.wrapping_add(seed) ^ free) | seed) & free;
    let mut changed: Option<Range<usize>> = None;
    for first in words {
        // What spills over the edge of a word goes on in that direction.
        let mut fill = |word: usize, seed: u64| {
            let free = open.get(word)? & !filled[word];
            let seed = Some(seed & free).filter(|&seed| seed != 0)?;
            let new = spread(free, seed)
                | spread(free.reverse_bits(), seed.reverse_bits()).reverse_bits();
            filled[word] |= new;
            changed = Some(changed.take().map_or(word..word + 1, |known| {
                known.start.min(word)..known.end.max(word + 1)
            }));
            Some(new)
        };
        let Some(new) = fill(first, std::mem::take(&mut seeds[first])) else {
            continue;
        };
        (first + 1..).try_fold(new, |before, word| fill(word, before >> (BITS - 1)));
        (0..first)
            .rev()
            .try_fold(new, |before, word| fill(word, before << (BITS - 1)));
    }
    changed
}

/// The bits of this word for the columns before `column`.
pub(crate) fn below(column: usize, word: usize) -> u64 {
    !u64::MAX.unbounded_shl(column.saturating_sub(word * BITS) as u32)
}
