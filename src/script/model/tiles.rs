//! The tiles of a map as a grid to paint on, and the stamps that are painted with.

use serde_json::json;

use super::edits::{in_entity, set};
use crate::cells::{Area, Cell};
use crate::document::json::Change;
use crate::stage::world::tilemap::{
    EMPTY, FLIP_X, FLIP_Y, NUMBER, Tilemap, parse_tile, spell_tile,
};

/// The most cells in the rectangle around a map's tiles, which the file spells out in full.
pub(crate) const MOST_CELLS: i64 = 4 << 20;

pub(crate) fn is_within_limit(area: Area) -> bool {
    let [width, height] = area.size().map(i64::from);
    width * height <= MOST_CELLS
}

/// A map's cells are unbounded, unlike those of [`Area::cells`].
pub(crate) fn cells_of(area: Area) -> impl Iterator<Item = Cell> {
    (area.first.y..=area.last.y)
        .flat_map(move |y| (area.first.x..=area.last.x).map(move |x| Cell::new(x, y)))
}

/// A rectangle of tiles, some of which may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    width: i32,
    /// By rows. There is at least one.
    tiles: Vec<i32>,
    /// It has nothing but empty tiles, and so it erases. In any other stamp those are holes.
    is_eraser: bool,
}

impl Stamp {
    pub fn single(tile: i32) -> Self {
        Self::of_area(Area::of_size(1, 1), |_| tile)
    }

    pub fn of_area(area: Area, tile_in: impl Fn(Cell) -> i32) -> Self {
        let tiles: Vec<i32> = cells_of(area).map(tile_in).collect();
        Self {
            width: area.size()[0],
            is_eraser: tiles.iter().all(|tile| *tile == EMPTY),
            tiles,
        }
    }

    pub fn size(&self) -> [i32; 2] {
        [self.width, self.tiles.len() as i32 / self.width]
    }

    /// The cells that it covers with its middle on this one.
    pub fn area_at(&self, middle: Cell) -> Area {
        let [width, height] = self.size();
        let first = middle.offset(-(width - 1) / 2, -(height - 1) / 2);
        Area::between(first, first.offset(width - 1, height - 1))
    }

    /// What it lays in `cell` when it is repeated all ways from `corner`. `None` for a hole.
    pub fn tile_in(&self, corner: Cell, cell: Cell) -> Option<i32> {
        let [width, height] = self.size();
        let column = cell.x.wrapping_sub(corner.x).rem_euclid(width);
        let row = cell.y.wrapping_sub(corner.y).rem_euclid(height);
        let tile = self.tiles[(row * width + column) as usize];
        (tile != EMPTY || self.is_eraser).then_some(tile)
    }

    /// Those that are not empty, with their flips.
    pub fn tiles(&self) -> impl Iterator<Item = i32> {
        self.tiles.iter().copied().filter(|tile| *tile != EMPTY)
    }

    /// `bit` is one of [`FLIP_X`] and [`FLIP_Y`].
    pub fn flip(&mut self, bit: i32) {
        if bit == FLIP_Y {
            self.tiles.reverse();
        }
        for row in self.tiles.chunks_mut(self.width as usize) {
            row.reverse();
        }
        for tile in self.tiles.iter_mut().filter(|tile| **tile != EMPTY) {
            *tile ^= bit;
        }
    }
}

/// Rows differ in length, as in the file.
#[derive(Clone)]
pub(crate) struct TileGrid {
    first: Cell,
    rows: Vec<Vec<i32>>,
}

impl TileGrid {
    pub fn of(map: &Tilemap) -> Self {
        let tiles_of = |row: &String| {
            let words = row.split_whitespace();
            words
                .map(|word| parse_tile(word).unwrap_or(EMPTY))
                .collect()
        };
        Self {
            first: Cell::new(map.first_cell.x, map.first_cell.y),
            rows: map.rows.iter().map(tiles_of).collect(),
        }
    }

    /// The cell's column and row in `rows`, unless it lies before the first.
    fn place_of(&self, cell: Cell) -> Option<[usize; 2]> {
        let from = |first: i32, at: i32| usize::try_from(at.checked_sub(first)?).ok();
        Some([from(self.first.x, cell.x)?, from(self.first.y, cell.y)?])
    }

    pub fn tile(&self, cell: Cell) -> i32 {
        let tile = self
            .place_of(cell)
            .and_then(|[x, y]| self.rows.get(y)?.get(x));
        tile.copied().unwrap_or(EMPTY)
    }

    /// The rectangle around its tiles, if it has any.
    pub fn bounds(&self) -> Option<Area> {
        let span = |(y, row): (usize, &Vec<i32>)| {
            let first = row.iter().position(|tile| *tile != EMPTY)?;
            let last = row.iter().rposition(|tile| *tile != EMPTY)?;
            let cell = |x: usize| self.first.offset(x as i32, y as i32);
            Some(Area::between(cell(first), cell(last)))
        };
        let spans = self.rows.iter().enumerate().filter_map(span);
        spans.reduce(Area::union)
    }

    /// Lays these tiles, of which [`EMPTY`] erases. Returns whether any cell has changed, or `None`
    /// with nothing laid if the map would pass the limit.
    pub fn lay(&mut self, tiles: &[(Cell, i32)]) -> Option<bool> {
        let laid = tiles.iter().filter(|(_, tile)| *tile != EMPTY);
        if let Some(area) = laid
            .map(|(cell, _)| Area::of_cell(*cell))
            .reduce(Area::union)
        {
            self.reach(area)?;
        }
        let mut has_changed = false;
        for &(cell, tile) in tiles {
            if self.tile(cell) != tile
                && let Some([x, y]) = self.place_of(cell)
            {
                let row = &mut self.rows[y];
                row.resize(row.len().max(x + 1), EMPTY);
                row[x] = tile;
                has_changed = true;
            }
        }
        Some(has_changed)
    }

    /// Gives it a row for each row of `area`, beginning no later than that.
    fn reach(&mut self, area: Area) -> Option<()> {
        let Some(bounds) = self.bounds() else {
            self.first = area.first;
            self.rows.clear();
            return is_within_limit(area)
                .then(|| self.rows.resize(area.size()[1] as usize, Vec::new()));
        };
        let whole = area.union(bounds).union(Area::of_cell(self.first));
        if !is_within_limit(whole) {
            return None;
        }
        let left = (self.first.x - whole.first.x) as usize;
        for row in self.rows.iter_mut().filter(|_| left > 0) {
            row.splice(..0, std::iter::repeat_n(EMPTY, left));
        }
        let above = (self.first.y - whole.first.y) as usize;
        self.rows
            .splice(..0, std::iter::repeat_n(Vec::new(), above));
        let height = self.rows.len().max(whole.size()[1] as usize);
        self.rows.resize(height, Vec::new());
        self.first = whole.first;
        Some(())
    }

    /// The length of its longest word. All are padded to that, so that the file's columns line up.
    fn word_width(&self) -> usize {
        let width_of = |tile: i32| {
            let flips = (tile & (FLIP_X | FLIP_Y)).count_ones();
            (tile & NUMBER).checked_ilog10().unwrap_or(0) + 1 + flips
        };
        let tiles = self.rows.iter().flatten().filter(|tile| **tile != EMPTY);
        tiles.map(|tile| width_of(*tile)).max().unwrap_or(1) as usize
    }

    fn spell_row(&self, first: Cell, last_x: i32, word_width: usize) -> String {
        let mut text = String::new();
        // Tiles come in runs, so a word is spelt once for each.
        let mut word = (None, String::new());
        for x in first.x..=last_x {
            let tile = self.tile(Cell::new(x, first.y));
            if word.0 != Some(tile) {
                word = (Some(tile), format!("{:word_width$} ", spell_tile(tile)));
            }
            text.push_str(&word.1);
        }
        text.truncate(text.trim_end_matches([' ', '.']).len());
        text
    }

    /// Makes the map of the entity at `index`, which holds `before`, hold these tiles. While the
    /// map keeps its top, bottom and left, only the rows that differ are written.
    pub fn changes_from(&self, before: &Self, index: usize) -> Vec<Change> {
        let word_width = self.word_width();
        let bounds = self.bounds();
        if let Some((new, old)) = bounds.zip(before.bounds())
            && (new.first, new.last.y, word_width) == (old.first, old.last.y, before.word_width())
        {
            let last_x = new.last.x.max(old.last.x);
            let differs = |y: &i32| {
                let mut cells = (new.first.x..=last_x).map(|x| Cell::new(x, *y));
                cells.any(|cell| self.tile(cell) != before.tile(cell))
            };
            let rewriting = |y: i32| {
                let number = (y - before.first.y).to_string();
                let row = self.spell_row(Cell::new(before.first.x, y), last_x, word_width);
                set(in_entity(index, ["tilemap", "rows", &number]), row)
            };
            let rows = new.first.y..=new.last.y;
            return rows.filter(differs).map(rewriting).collect();
        }
        let Area { first, last } = bounds.unwrap_or(Area::of_size(0, 0));
        let rows: Vec<String> = (first.y..=last.y)
            .map(|y| self.spell_row(Cell::new(first.x, y), last.x, word_width))
            .collect();
        vec![
            set(
                in_entity(index, ["tilemap", "first_cell"]),
                json!([first.x, first.y]),
            ),
            set(in_entity(index, ["tilemap", "rows"]), rows),
        ]
    }
}
