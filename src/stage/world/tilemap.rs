//! Tilemaps: an unbounded grid of tile numbers, each with a shape.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::collision::Bounds;
use super::lattice::Lattice;
pub use super::tile_grid::{EMPTY, TileGrid};
use super::{Live, settings};
use crate::stage::draw::{Art, Colour};

pub(crate) const FLIP_X: i32 = 1 << 29;
pub(crate) const FLIP_Y: i32 = 1 << 30;
pub(crate) const NUMBER: i32 = FLIP_X - 1;
/// In one map.
pub(crate) const MOST_TILES: usize = 16 << 20;
/// In tiles. It bounds the memory of a map whose tiles a script has scattered.
const MOST_CAPACITY: usize = 4 * MOST_TILES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TileShape {
    #[default]
    Solid,
    None,
    OneWay,
    SlopeR,
    SlopeL,
    SlopeRLow,
    SlopeRHigh,
    SlopeLLow,
    SlopeLHigh,
}

impl TileShape {
    /// The height of its surface at the left and at the right, in tiles.
    pub fn heights(self) -> [f32; 2] {
        match self {
            Self::Solid | Self::OneWay => [1.0; 2],
            Self::None => [0.0; 2],
            Self::SlopeR => [0.0, 1.0],
            Self::SlopeL => [1.0, 0.0],
            Self::SlopeRLow => [0.0, 0.5],
            Self::SlopeRHigh => [0.5, 1.0],
            Self::SlopeLLow => [0.5, 0.0],
            Self::SlopeLHigh => [1.0, 0.5],
        }
    }
}

settings! {
    Tilemap {
        tileset: String = String::new() => PICTURE_FILE,
        tile_size: Vec2 = Vec2::splat(16.0) => PIXELS,
        margin: f32 = 0.0 => PIXELS,
        spacing: f32 = 0.0 => PIXELS,
        layer: i32 = 0,
        tint: Colour = [1.0; 4] => COLOUR,
        visible: bool = true,
        /// The shape for each tile number. Tiles that are not listed are solid.
        shapes: BTreeMap<i32, TileShape> = BTreeMap::new() => PAINTED,
        /// Where `rows` begins.
        first_cell: IVec2 = IVec2::ZERO => PAINTED,
        /// Tile numbers between spaces. `.` is empty, and an `x` or a `y` after a number flips it.
        rows: Vec<String> = Vec::new() => PAINTED,
        #[serde(skip)]
        from_level: Option<FromLevel> = None => PAINTED,
    }
}

/// What a level's tilemap has in place of `rows`, and what no scene file can say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FromLevel {
    pub cells: Arc<TileGrid>,
    /// By tile number.
    pub animations: Arc<HashMap<i32, TileAnimation>>,
    /// `None` for a square map.
    pub lattice: Option<Lattice>,
    /// The tileset's picture is missing, so each tile is drawn as one of Trowel's with that shape.
    pub has_stand_ins: bool,
}

/// Each frame's tile number, and the millisecond of a round at which the frame ends.
#[derive(Debug, PartialEq, Eq)]
pub struct TileAnimation(Vec<(i32, u64)>);

impl TileAnimation {
    /// Each frame is a tile number and its milliseconds.
    pub(crate) fn new(frames: impl Iterator<Item = (i32, u32)>) -> Self {
        let mut end = 0;
        let ends = frames.map(|(number, milliseconds)| {
            end += u64::from(milliseconds.max(1));
            (number & NUMBER, end)
        });
        Self(ends.collect())
    }

    pub(crate) fn number_at(&self, seconds: f64) -> Option<i32> {
        let now = (seconds * 1000.0) as u64 % self.0.last()?.1;
        Some(self.0[self.0.partition_point(|(_, end)| *end <= now)].0)
    }
}

pub(crate) fn parse_tile(word: &str) -> Option<i32> {
    let digits = word.trim_end_matches(['x', 'y']);
    let flip = |letter: u8, bit| {
        if word.bytes().skip(digits.len()).any(|byte| byte == letter) {
            bit
        } else {
            0
        }
    };
    match digits.parse::<i32>() {
        Ok(number @ 0..=NUMBER) => Some(number | flip(b'x', FLIP_X) | flip(b'y', FLIP_Y)),
        Ok(..0) => Some(EMPTY),
        _ => (word == ".").then_some(EMPTY),
    }
}

pub(crate) fn spell_tile(tile: i32) -> String {
    let letter = |bit, letter| if tile & bit != 0 { letter } else { "" };
    if tile < 0 {
        ".".to_owned()
    } else {
        format!(
            "{}{}{}",
            tile & NUMBER,
            letter(FLIP_X, "x"),
            letter(FLIP_Y, "y")
        )
    }
}

impl Tilemap {
    pub fn cells(&self) -> TileGrid {
        if let Some(from_level) = &self.from_level {
            return TileGrid::clone(&from_level.cells);
        }
        let words = self.rows.iter().zip(0..).flat_map(|(row, y)| {
            row.split_whitespace()
                .zip(0..)
                .map(move |(word, x)| (self.first_cell.saturating_add(ivec2(x, y)), word))
        });
        words
            .filter_map(|(cell, word)| Some((cell, parse_tile(word)?)))
            .collect()
    }

    pub fn size(&self) -> Vec2 {
        self.tile_size.max(Vec2::splat(0.01))
    }

    pub(crate) fn lattice(&self) -> Option<Lattice> {
        self.from_level.as_ref()?.lattice
    }

    /// `origin` is the map's position.
    pub(crate) fn cell_at(&self, origin: Vec2, point: Vec2) -> IVec2 {
        if let Some(lattice) = self.lattice() {
            return lattice.cell_at(point - origin);
        }
        ((point - origin) / self.size()).floor().as_ivec2()
    }

    pub(crate) fn bounds_of(&self, origin: Vec2, cell: IVec2) -> Bounds {
        if let Some(lattice) = self.lattice() {
            // A tile that is taller than its cell stands on the cell's lower edge.
            let foot = origin + lattice.corner_of(cell) + lattice.cell_size().with_x(0.0);
            return Bounds::between(foot, foot + self.size() * Vec2::new(1.0, -1.0));
        }
        let corner = |cell: Vec2| origin + cell * self.size();
        Bounds {
            min: corner(cell.as_vec2()),
            max: corner(cell.as_vec2() + 1.0),
        }
    }

    pub(crate) fn shape_of(&self, tile: i32) -> TileShape {
        if tile < 0 {
            TileShape::None
        } else {
            self.shapes
                .get(&(tile & NUMBER))
                .copied()
                .unwrap_or_default()
        }
    }

    /// How many columns and rows of tiles a tileset of this size holds.
    pub(crate) fn grid_in(&self, texture_size: Vec2) -> IVec2 {
        let pitch = (self.size() + self.spacing).max(Vec2::ONE);
        ((texture_size - 2.0 * self.margin + self.spacing) / pitch)
            .as_ivec2()
            .clamp(IVec2::ONE, IVec2::splat(8192))
    }

    /// Left, top, width and height in the tileset.
    pub(crate) fn source_of(&self, tile: i32, texture_size: Vec2) -> [f32; 4] {
        let number = tile & NUMBER;
        let columns = self.grid_in(texture_size).x;
        let corner = ivec2(number % columns, number / columns).as_vec2()
            * (self.size() + self.spacing)
            + self.margin;
        [corner.x, corner.y, self.size().x, self.size().y]
    }
}

#[derive(Clone, Default)]
pub(in crate::stage) struct Cells {
    pub tiles: TileGrid,
    pub(super) art: Art,
}

impl Cells {
    /// A negative tile empties the cell.
    pub fn set(&mut self, cell: IVec2, tile: i32) -> Result<(), String> {
        let is_full = self.tiles.len() >= MOST_TILES || self.tiles.capacity() >= MOST_CAPACITY;
        if is_full && tile >= 0 && self.tiles.get(cell) == EMPTY {
            return Err(crate::tr!(
                "script-limit",
                what = "tile_set",
                limit = MOST_TILES
            ));
        }
        self.tiles.set(cell, tile);
        Ok(())
    }
}

impl Live<Tilemap, Cells> {
    pub fn tile(&self, cell: IVec2) -> i32 {
        self.state.tiles.get(cell)
    }

    /// Goes back to front through the tiles that may reach into `area`.
    pub(crate) fn visit(&self, origin: Vec2, area: Bounds, mut visit: impl FnMut(IVec2, i32)) {
        let cell_at = |point| self.spec.cell_at(origin, point);
        let Some(lattice) = self.spec.lattice() else {
            return self
                .state
                .tiles
                .visit(cell_at(area.min), cell_at(area.max), visit);
        };
        let reach = self.spec.size() + lattice.cell_size();
        let (min, max) = (area.min - reach, area.max + reach);
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)].map(cell_at);
        let first = corners.into_iter().fold(IVec2::MAX, IVec2::min);
        let last = corners.into_iter().fold(IVec2::MIN, IVec2::max);
        let mut tiles = Vec::new();
        self.state.tiles.visit(first, last, |cell, tile| {
            tiles.push((lattice.corner_of(cell), cell, tile));
        });
        tiles.sort_by(|(a, ..), (b, ..)| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        for (_, cell, tile) in tiles {
            visit(cell, tile);
        }
    }

    /// The box around its tiles.
    pub(crate) fn bounds(&self, origin: Vec2) -> Option<Bounds> {
        let bounds_of = |cell| self.spec.bounds_of(origin, cell);
        if self.spec.lattice().is_some() {
            return self
                .state
                .tiles
                .cells()
                .map(bounds_of)
                .reduce(Bounds::union);
        }
        let [first, last] = self.state.tiles.extent()?;
        Some(bounds_of(first).union(bounds_of(last)))
    }
}
