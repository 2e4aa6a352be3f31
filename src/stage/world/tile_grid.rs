//! The tiles of a map. They are kept in square chunks, so that a map may be unbounded and sparse,
//! and still be copied, compared and gone through without a look-up for each cell.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use glam::{IVec2, ivec2};

pub const EMPTY: i32 = -1;

const SIDE_BITS: i32 = 3;
/// In cells.
const SIDE: i32 = 1 << SIDE_BITS;

/// Row by row.
type Chunk = [i32; (SIDE * SIDE) as usize];

const EMPTY_CHUNK: Chunk = [EMPTY; _];

/// No chunk is empty, so two grids with the same tiles are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileGrid {
    chunks: HashMap<IVec2, Box<Chunk>>,
    tile_count: usize,
}

/// The cell's chunk, and its index in that.
fn address_of(cell: IVec2) -> (IVec2, usize) {
    let inside = cell & (SIDE - 1);
    (cell >> SIDE_BITS, (inside.y * SIDE + inside.x) as usize)
}

fn cell_in(chunk: IVec2, index: i32) -> IVec2 {
    chunk * SIDE + ivec2(index % SIDE, index / SIDE)
}

fn tiles_in(at: IVec2, chunk: &Chunk) -> impl Iterator<Item = (IVec2, i32)> {
    let painted = chunk.iter().zip(0..).filter(|(tile, _)| **tile != EMPTY);
    painted.map(move |(tile, index)| (cell_in(at, index), *tile))
}

impl TileGrid {
    /// How many cells have a tile.
    pub fn len(&self) -> usize {
        self.tile_count
    }

    pub fn is_empty(&self) -> bool {
        self.tile_count == 0
    }

    /// How many tiles there is memory for. Scattered tiles take much more than they fill.
    pub(super) fn capacity(&self) -> usize {
        self.chunks.len() * EMPTY_CHUNK.len()
    }

    /// [`EMPTY`] if the cell has no tile.
    pub fn get(&self, cell: IVec2) -> i32 {
        let (chunk, index) = address_of(cell);
        self.chunks.get(&chunk).map_or(EMPTY, |chunk| chunk[index])
    }

    /// A negative tile empties the cell.
    pub fn set(&mut self, cell: IVec2, tile: i32) {
        let (chunk, index) = address_of(cell);
        let entry = self.chunks.entry(chunk);
        if tile >= 0 {
            let chunk = entry.or_insert_with(|| Box::new(EMPTY_CHUNK));
            self.tile_count += usize::from(chunk[index] == EMPTY);
            chunk[index] = tile;
        } else if let Entry::Occupied(mut chunk) = entry {
            self.tile_count -= usize::from(chunk.get()[index] != EMPTY);
            chunk.get_mut()[index] = EMPTY;
            if **chunk.get() == EMPTY_CHUNK {
                chunk.remove();
            }
        }
    }

    /// Each cell that has a tile, with that tile, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, i32)> {
        (self.chunks.iter()).flat_map(|(at, chunk)| tiles_in(*at, chunk))
    }

    /// The cells that have a tile, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.iter().map(|(cell, _)| cell)
    }

    /// The first and the last cell of the box around all tiles.
    pub fn extent(&self) -> Option<[IVec2; 2]> {
        let around = |[first, last]: [IVec2; 2], at: IVec2| [first.min(at), last.max(at)];
        let nothing = [IVec2::MAX, IVec2::MIN];
        let [first, last] = self.chunks.keys().copied().fold(nothing, around);
        let outermost =
            (self.chunks.iter()).filter(|(at, _)| at.cmpeq(first).any() || at.cmpeq(last).any());
        let tiles = outermost.flat_map(|(at, chunk)| tiles_in(*at, chunk));
        (!self.is_empty()).then(|| tiles.map(|(cell, _)| cell).fold(nothing, around))
    }

    /// Goes row by row through the tiles from `first` to `last`. It costs the chunks there or
    /// those of the whole map, whichever are fewer.
    pub fn visit(&self, first: IVec2, last: IVec2, mut visit: impl FnMut(IVec2, i32)) {
        if first.cmpgt(last).any() {
            return;
        }
        let chunks = self.chunks_between(first >> SIDE_BITS, last >> SIDE_BITS);
        for band in chunks.chunk_by(|(a, _), (b, _)| a.y == b.y) {
            let top = band[0].0.y * SIDE;
            for y in top.max(first.y)..=(top + (SIDE - 1)).min(last.y) {
                for (at, chunk) in band {
                    let left = at.x * SIDE;
                    for x in left.max(first.x)..=(left + (SIDE - 1)).min(last.x) {
                        let tile = chunk[address_of(ivec2(x, y)).1];
                        if tile != EMPTY {
                            visit(ivec2(x, y), tile);
                        }
                    }
                }
            }
        }
    }

    /// Row by row.
    fn chunks_between(&self, first: IVec2, last: IVec2) -> Vec<(IVec2, &Chunk)> {
        if (last - first + 1).as_dvec2().element_product() <= self.chunks.len() as f64 {
            let row = |y| (first.x..=last.x).map(move |x| ivec2(x, y));
            let places = (first.y..=last.y).flat_map(row);
            return places
                .filter_map(|at| Some((at, &**self.chunks.get(&at)?)))
                .collect();
        }
        let mut chunks: Vec<_> = (self.chunks.iter())
            .filter(|(at, _)| at.cmpge(first).all() && at.cmple(last).all())
            .map(|(at, chunk)| (*at, &**chunk))
            .collect();
        chunks.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        chunks
    }

    /// Takes the cells that differ between `old` and `new` from `new`, and keeps its own in the
    /// rest.
    pub(super) fn take_edit(&mut self, old: &Self, new: &Self) {
        if self.is_empty() && old.is_empty() {
            return self.clone_from(new);
        }
        let erased = old.chunks.keys().filter(|at| !new.chunks.contains_key(*at));
        for at in erased.chain(new.chunks.keys()) {
            let [before, after] =
                [old, new].map(|grid| grid.chunks.get(at).map_or(&EMPTY_CHUNK, |chunk| &**chunk));
            if before == after {
                continue;
            }
            for ((before, after), index) in before.iter().zip(after).zip(0..) {
                if before != after {
                    self.set(cell_in(*at, index), *after);
                }
            }
        }
    }
}

impl FromIterator<(IVec2, i32)> for TileGrid {
    fn from_iter<T: IntoIterator<Item = (IVec2, i32)>>(tiles: T) -> Self {
        let mut grid = Self::default();
        for (cell, tile) in tiles {
            grid.set(cell, tile);
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use fastrand::Rng;
    use glam::{IVec2, ivec2};

    use super::{EMPTY, TileGrid};

    /// By row, then column.
    type PlainGrid = BTreeMap<[i32; 2], i32>;

    fn any_cell(random: &mut Rng) -> IVec2 {
        let mut number = || match random.u8(..30) {
            0 => i32::MIN + random.i32(0..3),
            1 => i32::MAX - random.i32(0..3),
            _ => random.i32(-12..12),
        };
        ivec2(number(), number())
    }

    fn paint(random: &mut Rng, grid: &mut TileGrid, plain: &mut PlainGrid) {
        for _ in 0..random.usize(..300) {
            let (cell, tile) = (any_cell(random), random.i32(-3..3));
            grid.set(cell, tile);
            plain.insert([cell.y, cell.x], tile);
        }
        plain.retain(|_, tile| *tile >= 0);
    }

    fn listed(plain: &PlainGrid) -> impl Iterator<Item = (IVec2, i32)> {
        plain.iter().map(|([y, x], tile)| (ivec2(*x, *y), *tile))
    }

    #[test]
    fn a_grid_answers_as_a_plain_map_of_cells_does() {
        let random = &mut Rng::with_seed(1);
        for _ in 0..300 {
            let (mut grid, mut plain) = Default::default();
            paint(random, &mut grid, &mut plain);
            assert_eq!(grid, listed(&plain).collect::<TileGrid>());
            assert_eq!(
                (grid.len(), grid.iter().count()),
                (plain.len(), plain.len())
            );

            let cells = || listed(&plain).map(|(cell, _)| cell);
            let corners = cells().reduce(IVec2::min).zip(cells().reduce(IVec2::max));
            assert_eq!(grid.extent(), corners.map(<[IVec2; 2]>::from));

            let (first, last) = (any_cell(random), any_cell(random));
            let mut visited = Vec::new();
            grid.visit(first, last, |cell, tile| visited.push((cell, tile)));
            let inside = listed(&plain)
                .filter(|(cell, _)| cell.cmpge(first).all() && cell.cmple(last).all());
            assert_eq!(visited, inside.collect::<Vec<_>>());
            let tile = plain.get(&[first.y, first.x]).copied();
            assert_eq!(grid.get(first), tile.unwrap_or(EMPTY));
        }
    }

    #[test]
    fn an_edit_changes_only_the_cells_that_it_touched() {
        let random = &mut Rng::with_seed(2);
        for _ in 0..100 {
            let (mut old, mut plain_old) = Default::default();
            paint(random, &mut old, &mut plain_old);
            let [(new, plain_new), (mut live, mut expected)] = [(); 2].map(|()| {
                let (mut grid, mut plain) = (old.clone(), plain_old.clone());
                paint(random, &mut grid, &mut plain);
                (grid, plain)
            });
            for cell in plain_old.keys().chain(plain_new.keys()) {
                if plain_old.get(cell) != plain_new.get(cell) {
                    expected.insert(*cell, plain_new.get(cell).copied().unwrap_or(EMPTY));
                }
            }
            live.take_edit(&old, &new);
            assert_eq!(live, listed(&expected).collect::<TileGrid>());
        }
    }
}
