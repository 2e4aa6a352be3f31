//! Painting the selected map, and giving its tiles their shapes.

use std::collections::BTreeSet;

use glam::Vec2;

use super::{EditedScene, Selected, Tool};
use crate::cells::{Area, Cell, MAX_SIDE, Region};
use crate::script::model::edits::{in_entity, set};
use crate::script::model::tiles::{MOST_CELLS, Stamp, TileGrid, cells_of, is_within_limit};
use crate::stage::world::tilemap::{EMPTY, NUMBER, TileShape, Tilemap};
use crate::tr;

/// Laying this many tiles is about as much work as changing one entity.
const TILES_FOR_AN_ENTITY: usize = 400;

/// The selected map, and where it is in the world.
#[derive(Clone, Copy)]
pub(crate) struct SelectedMap<'a> {
    pub index: usize,
    pub map: &'a Tilemap,
    pub origin: Vec2,
}

impl SelectedMap<'_> {
    pub fn cell_at(self, point: Vec2) -> Cell {
        let cell = self.map.cell_at(self.origin, point);
        Cell::new(cell.x, cell.y)
    }
}

impl EditedScene {
    pub(crate) fn selected_map(&self) -> Option<SelectedMap<'_>> {
        let Selected { index, entity } = self.selected()?;
        Some(SelectedMap {
            index,
            map: entity.tilemap.as_ref()?,
            origin: self.file().placed(Some(index)).position,
        })
    }

    /// The number of the selected map's tile at this point of the world, if there is one.
    pub(crate) fn tile_number_at(&self, point: Vec2) -> Option<i32> {
        let selected = self.selected_map()?;
        let tile = TileGrid::of(selected.map).tile(selected.cell_at(point));
        (tile != EMPTY).then_some(tile & NUMBER)
    }

    pub(crate) fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    /// Also takes up the brush, unless the tool in hand paints with a stamp.
    pub(crate) fn paint_with(&mut self, stamp: Stamp) {
        self.stamp = stamp;
        if !self.tool.uses_the_stamp() {
            self.tool = Tool::Paint;
        }
    }

    /// `bit` is one of the tilemap's `FLIP_X` and `FLIP_Y`.
    pub(crate) fn flip_stamp(&mut self, bit: i32) {
        self.stamp.flip(bit);
    }

    /// Sets the shape with which the selected map's tiles of these numbers collide.
    pub(crate) fn shape_tiles(&mut self, numbers: &BTreeSet<i32>, shape: TileShape) {
        let Some(SelectedMap { index, map, .. }) = self.selected_map() else {
            return;
        };
        let word = serde_json::to_value(shape).unwrap_or_default();
        let changes = (numbers.iter())
            .filter(|number| map.shape_of(**number) != shape)
            .map(|number| in_entity(index, ["tilemap", "shapes", &number.to_string()]))
            .map(|path| set(path, word.clone()))
            .collect();
        self.apply(tr!("scene-tile-shape"), Ok(changes));
    }
}

/// Which cells a stroke covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    /// Wherever the pointer goes.
    Freehand,
    Line,
    Rectangle {
        is_hollow: bool,
    },
    Ellipse {
        is_hollow: bool,
    },
    /// The cells that are like the first and joined to it. A map has no edge, so the fill stops at
    /// the rectangle around its tiles or, if it begins outside that, at the edge of the view.
    Fill {
        view: Area,
    },
    /// A rectangle that is not painted, but becomes the stamp.
    Pick,
}

/// Tiles that are being laid. They are only previewed until [`Self::finish`], and a large
/// figure is not laid at all before that.
#[derive(Clone)]
pub(crate) struct TileStroke {
    index: usize,
    figure: Figure,
    stamp: Stamp,
    /// The Fluent key of the undo step's name.
    label: &'static str,
    before: TileGrid,
    /// The map as the stroke has left it so far.
    painted: TileGrid,
    first: Cell,
    last: Cell,
}

impl TileStroke {
    /// Lays the first tiles. `None` unless a map is selected.
    pub fn begin(state: &mut EditedScene, cell: Cell, figure: Figure) -> Option<Self> {
        let SelectedMap { index, map, .. } = state.selected_map()?;
        let before = TileGrid::of(map);
        let (stamp, label) = match state.tool() {
            Tool::Erase => (Stamp::single(EMPTY), "scene-tool-erase"),
            Tool::Fill => (state.stamp.clone(), "scene-tool-fill"),
            _ => (state.stamp.clone(), "scene-tool-paint"),
        };
        let mut stroke = Self {
            index,
            figure,
            stamp,
            label,
            painted: before.clone(),
            before,
            first: cell,
            last: cell,
        };
        stroke.lay(state, cell);
        Some(stroke)
    }

    pub(crate) fn extend_to(&mut self, state: &mut EditedScene, cell: Cell) {
        if cell != self.last && !matches!(self.figure, Figure::Fill { .. }) {
            self.lay(state, cell);
        }
    }

    /// The rectangle that the stroke spans, if it is one that has two corners.
    pub(crate) fn span(&self) -> Option<Area> {
        let has_corners = !matches!(self.figure, Figure::Freehand | Figure::Fill { .. });
        has_corners.then(|| Area::between(self.first, self.last))
    }

    pub(crate) fn finish(self, state: &mut EditedScene) {
        let area = Area::between(self.first, self.last);
        if self.figure == Figure::Pick && is_within_limit(area) {
            state.paint_with(Stamp::of_area(area, |cell| self.before.tile(cell)));
        }
        state.end_gesture();
    }

    fn lay(&mut self, state: &mut EditedScene, to: Cell) {
        let from = std::mem::replace(&mut self.last, to);
        if self.figure == Figure::Freehand {
            let mut painted = self.painted.clone();
            self.lay_on(&mut painted, from, state);
            self.painted = painted;
            return;
        }
        let cell_count = match self.figure {
            Figure::Freehand | Figure::Line | Figure::Pick => 0,
            Figure::Rectangle { .. } | Figure::Ellipse { .. } | Figure::Fill { .. } => {
                let [width, height] = self.reach(self.first, to).size();
                (width.max(0) as usize).saturating_mul(height.max(0) as usize)
            }
        };
        let stroke = self.clone();
        state.move_gesture(
            tr!(self.label),
            cell_count / TILES_FOR_AN_ENTITY,
            move |scene| {
                stroke.lay_on(&mut stroke.before.clone(), stroke.first, scene);
            },
        );
    }

    /// Lays the tiles from this cell to the last, and previews the map as that leaves it.
    fn lay_on(&self, painted: &mut TileGrid, from: Cell, state: &mut EditedScene) {
        let tiles = self.tiles_between(from, self.last);
        match tiles.and_then(|tiles| painted.lay(&tiles)) {
            Some(true) => {
                let changes = painted.changes_from(&self.before, self.index);
                state.document.preview(tr!(self.label), changes);
            }
            Some(false) if self.figure == Figure::Freehand => {}
            Some(false) => state.document.cancel(),
            None => state.refuse(tr!("scene-map-limit", limit = MOST_CELLS, side = MAX_SIDE)),
        }
    }

    /// The rectangle that the figure lies within.
    fn reach(&self, from: Cell, to: Cell) -> Area {
        match self.figure {
            Figure::Fill { view } => match self.before.bounds() {
                Some(bounds) if bounds.contains(from) => bounds,
                Some(bounds) => bounds.union(view),
                None => view,
            },
            _ => Area::between(from, to),
        }
    }

    /// `None` past the limits.
    fn tiles_between(&self, from: Cell, to: Cell) -> Option<Vec<(Cell, i32)>> {
        let area = self.reach(from, to);
        let [width, height] = area.size();
        if !is_within_limit(area) || width.max(height) > MAX_SIDE {
            return None;
        }
        // A region has no negative cells, so these count from the corner of `area`.
        let within = Area::of_size(width, height);
        let on_map = |cell: Cell| area.first.offset(cell.x, cell.y);
        let hollowed =
            |region: Region, is_hollow| if is_hollow { region.outline() } else { region };
        let region = match self.figure {
            Figure::Freehand | Figure::Line => return Some(self.stamps_along(from, to)),
            Figure::Pick => Region::default(),
            Figure::Rectangle { is_hollow } => hollowed(Region::rectangle(within), is_hollow),
            Figure::Ellipse { is_hollow } => hollowed(Region::ellipse(within), is_hollow),
            Figure::Fill { .. } => {
                let start = Cell::new(from.x - area.first.x, from.y - area.first.y);
                let like = self.before.tile(from);
                Region::flood_through(within, start, |cell| self.before.tile(on_map(cell)) == like)
            }
        };
        Some(self.stamped(region.cells().map(on_map)))
    }

    /// Whole stamps, side by side from the first.
    fn stamps_along(&self, from: Cell, to: Cell) -> Vec<(Cell, i32)> {
        let place = |cell| self.first.tiled_towards(cell, self.stamp.size());
        let mut places: Vec<Cell> = from.line_to(to).map(place).collect();
        places.dedup();
        let areas = places.into_iter().map(|place| self.stamp.area_at(place));
        self.stamped(areas.flat_map(cells_of))
    }

    /// Each of these cells with the tile that it gets, the stamp repeating from where it was first.
    fn stamped(&self, cells: impl Iterator<Item = Cell>) -> Vec<(Cell, i32)> {
        let corner = match self.figure {
            Figure::Rectangle { .. } | Figure::Ellipse { .. } => {
                Area::between(self.first, self.last).first
            }
            _ => self.stamp.area_at(self.first).first,
        };
        cells
            .filter_map(|cell| Some((cell, self.stamp.tile_in(corner, cell)?)))
            .collect()
    }
}
