//! The tiles of a map as a grid to paint on, and the stamps that are painted with.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use serde_json::json;

use super::edits::{in_entity, set};
use crate::cells::{Area, Cell};
use crate::document::json::Change;
use crate::document::operation::measured;
use crate::stage::world::tilemap::{
    EMPTY, FLIP_X, FLIP_Y, NUMBER, Tilemap, parse_tile, spell_tile,
};

/// The most cells in the rectangle around a map's tiles, which the file spells out in full.
pub(crate) const MOST_CELLS: i64 = 4 << 20;

/// Reporting progress takes longer than laying one tile.
const TILES_A_REPORT: usize = 4096;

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

/// A row of a map, with what would otherwise take a look at each of its tiles.
#[derive(Default)]
struct Row {
    tiles: Vec<i32>,
    /// The columns of its first and its last tile.
    span: Option<[usize; 2]>,
    /// The length of its longest word.
    word_width: usize,
    /// With the width of its words. Each move of a stroke writes all the rows that it has changed.
    spelling: OnceLock<(usize, String)>,
}

impl Row {
    fn new(tiles: Vec<i32>) -> Arc<Self> {
        let width_of = |tile: i32| {
            let flips = (tile & (FLIP_X | FLIP_Y)).count_ones();
            (tile & NUMBER).checked_ilog10().unwrap_or(0) + 1 + flips
        };
        let is_laid = |tile: &i32| *tile != EMPTY;
        let (first, last) = (
            tiles.iter().position(is_laid),
            tiles.iter().rposition(is_laid),
        );
        let widths = tiles.iter().copied().filter(is_laid).map(width_of);
        Arc::new(Self {
            span: first.zip(last).map(<[usize; 2]>::from),
            word_width: widths.max().unwrap_or(0) as usize,
            tiles,
            spelling: OnceLock::new(),
        })
    }

    /// Up to its last tile.
    fn trimmed(&self) -> &[i32] {
        &self.tiles[..self.span.map_or(0, |[_, last]| last + 1)]
    }
}

/// Spells rows with words of one width, so that the file's columns line up.
struct Speller {
    word_width: usize,
    words: HashMap<i32, String>,
}

impl Speller {
    fn spell_row(&mut self, row: &Row) -> String {
        let (width, text) =
            (row.spelling).get_or_init(|| (self.word_width, self.spell(row.trimmed())));
        if *width == self.word_width {
            text.clone()
        } else {
            self.spell(row.trimmed())
        }
    }

    fn spell(&mut self, tiles: &[i32]) -> String {
        let word_width = self.word_width;
        let mut text = String::with_capacity(tiles.len() * (word_width + 1));
        for &tile in tiles {
            let spell = || format!("{:word_width$} ", spell_tile(tile));
            text.push_str(self.words.entry(tile).or_insert_with(spell));
        }
        text.truncate(text.trim_end().len());
        text
    }
}

/// Rows differ in length, as in the file. Clones share them, so a stroke costs the rows that it
/// touches.
#[derive(Clone)]
pub(crate) struct TileGrid {
    first: Cell,
    rows: Vec<Arc<Row>>,
}

impl TileGrid {
    pub fn of(map: &Tilemap) -> Self {
        let row_of = |row: &String| {
            let tile_of = |word: &str| parse_tile(word).unwrap_or(EMPTY);
            // Splitting at bytes is several times as fast, and a map has millions of words.
            Row::new(if row.is_ascii() {
                row.split_ascii_whitespace().map(tile_of).collect()
            } else {
                row.split_whitespace().map(tile_of).collect()
            })
        };
        Self {
            first: Cell::new(map.first_cell.x, map.first_cell.y),
            rows: map.rows.iter().map(row_of).collect(),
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
            .and_then(|[x, y]| self.rows.get(y)?.tiles.get(x));
        tile.copied().unwrap_or(EMPTY)
    }

    /// The rectangle around its tiles, if it has any.
    pub fn bounds(&self) -> Option<Area> {
        let span = |(y, row): (usize, &Arc<Row>)| {
            let [first, last] = row.span?;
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
        let mut changed = HashMap::<usize, Vec<i32>>::default();
        for &(cell, tile) in measured(0.6, tiles.chunks(TILES_A_REPORT)).flatten() {
            if let Some([x, y]) = self.place_of(cell)
                && (self.tile(cell) != tile || changed.contains_key(&y))
            {
                let row = changed
                    .entry(y)
                    .or_insert_with(|| self.rows[y].tiles.clone());
                row.resize(row.len().max(x + 1), EMPTY);
                row[x] = tile;
            }
        }
        let has_changed = !changed.is_empty();
        for (y, tiles) in changed {
            self.rows[y] = Row::new(tiles);
        }
        Some(has_changed)
    }

    /// Gives it a row for each row of `area`, beginning no later than that.
    fn reach(&mut self, area: Area) -> Option<()> {
        let Some(bounds) = self.bounds() else {
            self.first = area.first;
            self.rows.clear();
            return is_within_limit(area)
                .then(|| self.rows.resize(area.size()[1] as usize, Arc::default()));
        };
        let whole = area.union(bounds).union(Area::of_cell(self.first));
        if !is_within_limit(whole) {
            return None;
        }
        let left = (self.first.x - whole.first.x) as usize;
        for row in self.rows.iter_mut().filter(|_| left > 0) {
            *row = Row::new([&vec![EMPTY; left][..], &row.tiles[..]].concat());
        }
        let above = (self.first.y - whole.first.y) as usize;
        self.rows
            .splice(..0, std::iter::repeat_n(Arc::default(), above));
        let height = self.rows.len().max(whole.size()[1] as usize);
        self.rows.resize(height, Arc::default());
        self.first = whole.first;
        Some(())
    }

    /// The length of its longest word.
    fn word_width(&self) -> usize {
        let widths = self.rows.iter().map(|row| row.word_width);
        widths.fold(1, usize::max)
    }

    /// The tiles from this cell, which is in one of its rows, to the last of that row.
    fn tiles_from(&self, cell: Cell) -> &[i32] {
        let place = self.place_of(cell);
        let tiles = place.and_then(|[x, y]| self.rows.get(y)?.trimmed().get(x..));
        tiles.unwrap_or_default()
    }

    /// Makes the map of the entity at `index`, which holds `before`, hold these tiles. While the
    /// map keeps its top, bottom and left, only the rows that differ are written.
    pub fn changes_from(&self, before: &Self, index: usize) -> Vec<Change> {
        let word_width = self.word_width();
        let mut speller = Speller {
            word_width,
            words: HashMap::default(),
        };
        let bounds = self.bounds();
        if let Some((new, old)) = bounds.zip(before.bounds())
            && (new.first, new.last.y, word_width) == (old.first, old.last.y, before.word_width())
            && self.first == before.first
        {
            let rewriting = |(y, (row, was)): (usize, (&Arc<Row>, &Arc<Row>))| {
                let differs = !Arc::ptr_eq(row, was) && row.trimmed() != was.trimmed();
                differs.then(|| {
                    let path = in_entity(index, ["tilemap", "rows", &y.to_string()]);
                    set(path, speller.spell_row(row))
                })
            };
            let rows = self.rows.iter().zip(&before.rows).enumerate();
            return rows.filter_map(rewriting).collect();
        }
        let Area { first, last } = bounds.unwrap_or(Area::of_size(0, 0));
        let rows: Vec<String> = (first.y..=last.y)
            .map(|y| speller.spell(self.tiles_from(Cell::new(first.x, y))))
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
