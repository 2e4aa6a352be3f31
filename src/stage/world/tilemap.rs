//! Tilemaps: an unbounded grid of tile numbers, each with a shape.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::collision::Bounds;
use super::{Live, settings};
use crate::stage::draw::{Art, Colour};

pub(crate) const FLIP_X: i32 = 1 << 29;
pub(crate) const FLIP_Y: i32 = 1 << 30;
pub(crate) const NUMBER: i32 = FLIP_X - 1;
pub const EMPTY: i32 = -1;
/// In one map.
pub(crate) const MOST_TILES: usize = 16 << 20;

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
    }
}

pub(crate) fn parse_tile(word: &str) -> Option<i32> {
    let digits = word.trim_end_matches(['x', 'y']);
    let flip = |letter, bit| if word.contains(letter) { bit } else { 0 };
    match digits.parse::<i32>() {
        Ok(number @ 0..=NUMBER) => Some(number | flip('x', FLIP_X) | flip('y', FLIP_Y)),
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
    pub fn cells(&self) -> HashMap<IVec2, i32> {
        let words = self.rows.iter().zip(0..).flat_map(|(row, y)| {
            row.split_whitespace()
                .zip(0..)
                .map(move |(word, x)| (self.first_cell.saturating_add(ivec2(x, y)), word))
        });
        words
            .filter_map(|(cell, word)| Some((cell, parse_tile(word).filter(|tile| *tile >= 0)?)))
            .collect()
    }

    pub fn size(&self) -> Vec2 {
        self.tile_size.max(Vec2::splat(0.01))
    }

    /// `origin` is the map's position.
    pub(crate) fn cell_at(&self, origin: Vec2, point: Vec2) -> IVec2 {
        ((point - origin) / self.size()).floor().as_ivec2()
    }

    pub(crate) fn bounds_of(&self, origin: Vec2, cell: IVec2) -> Bounds {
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
    pub tiles: HashMap<IVec2, i32>,
    pub(super) art: Art,
}

impl Cells {
    /// A negative tile empties the cell.
    pub fn set(&mut self, cell: IVec2, tile: i32) -> Result<(), String> {
        if tile < 0 {
            self.tiles.remove(&cell);
        } else if self.tiles.len() < MOST_TILES || self.tiles.contains_key(&cell) {
            self.tiles.insert(cell, tile);
        } else {
            return Err(crate::tr!(
                "script-limit",
                what = "tile_set",
                limit = MOST_TILES
            ));
        }
        Ok(())
    }
}

impl Live<Tilemap, Cells> {
    pub fn tile(&self, cell: IVec2) -> i32 {
        self.state.tiles.get(&cell).copied().unwrap_or(EMPTY)
    }

    /// Costs the cells of `area` or the tiles of the map, whichever are fewer. The order is the
    /// same either way.
    pub(crate) fn visit(&self, origin: Vec2, area: Bounds, mut visit: impl FnMut(IVec2, i32)) {
        let [first, last] = [area.min, area.max].map(|corner| self.spec.cell_at(origin, corner));
        if (last.as_dvec2() - first.as_dvec2() + 1.0)
            .abs()
            .element_product()
            > 4.0 * self.state.tiles.len() as f64
        {
            let is_inside = |cell: &IVec2| cell.cmpge(first).all() && cell.cmple(last).all();
            let mut tiles: Vec<_> = self
                .state
                .tiles
                .iter()
                .filter(|(cell, _)| is_inside(cell))
                .collect();
            tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            for (cell, tile) in tiles {
                visit(*cell, *tile);
            }
            return;
        }
        for y in (first.y..=last.y).take_while(|_| first.x <= last.x) {
            let cells = (first.x..=last.x).map(|x| ivec2(x, y));
            for (cell, tile) in cells.filter_map(|cell| self.state.tiles.get_key_value(&cell)) {
                visit(*cell, *tile);
            }
        }
    }
}
