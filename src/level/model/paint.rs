//! Painting: which cells a shape covers, and what a brush does to them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Packed, Patch, SPILLED, code_table};
use super::tiles::{BUTTON, NOTHING, Tile};
use super::wiring::{BARE_BUTTON, Group, Trigger};
use super::{Area, Cell, Edit, Level, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Map,
    Decoration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brush {
    pub layer: Layer,
    pub id: i32,
    /// Puts a decoration on top of those in the cell rather than in their place.
    pub stacks: bool,
}

impl Brush {
    pub const fn new(layer: Layer, id: i32) -> Self {
        Self {
            layer,
            id,
            stacks: false,
        }
    }

    /// A cell that already looks right keeps its spelling.
    fn applied_to(self, tile: Tile) -> Tile {
        let painted = Tile::Id(self.id);
        match tile.ids() {
            ids if ids == painted.ids() => tile,
            ids @ [_, ..]
                if self.stacks && self.layer == Layer::Decoration && self.id != NOTHING =>
            {
                if ids.contains(&self.id) {
                    tile
                } else {
                    Tile::of_exact(tile.exact_ids().into_iter().chain([self.id.into()]), true)
                }
            }
            _ => painted,
        }
    }

    fn places_buttons(self) -> bool {
        (self.layer, self.id) == (Layer::Map, BUTTON)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Both ends included.
    Line(Cell, Cell),
    Rectangle(Area),
    /// The cells that look like this one and are joined to it by their sides.
    Flood(Cell),
    /// All the cells that look like this one.
    Alike(Cell),
    Region(Arc<Region>),
}

impl Level {
    /// Whether painting would change anything. A gesture that does not should leave no undo step.
    pub fn is_changed_by(&self, brush: Brush, shape: &Shape) -> bool {
        let changes = |cell| {
            let tile = self.layer(brush.layer).get(cell);
            brush.applied_to(tile.clone()) != tile
                || (brush.places_buttons() && self.lacks_group(cell))
        };
        match *shape {
            Shape::Line(from, to) => from
                .line_to(to)
                .filter(|&cell| Area::LIMIT.contains(cell))
                .any(changes),
            Shape::Rectangle(area) if brush.id == NOTHING => {
                area.intersection(self.extent()).cells().any(changes)
            }
            Shape::Rectangle(area) => area.cells().any(changes),
            Shape::Flood(cell) | Shape::Alike(cell) => {
                self.flood_bounds(brush.layer).contains(cell) && changes(cell)
            }
            Shape::Region(ref region) => region.cells().any(changes),
        }
    }

    pub(crate) fn lacks_group(&self, cell: Cell) -> bool {
        self.data
            .get(cell)
            .is_none_or(|trigger| trigger.group == Group::Absent)
    }

    fn flood_bounds(&self, layer: Layer) -> Area {
        match layer {
            Layer::Map => self.map.area(),
            Layer::Decoration => self.extent(),
        }
    }

    pub fn region(&self, layer: Layer, shape: &Shape) -> Region {
        let grid = self.layer(layer);
        let bounds = self.flood_bounds(layer);
        match *shape {
            Shape::Line(from, to) => from.line_to(to).collect(),
            Shape::Rectangle(area) => Region::rectangle(area),
            Shape::Flood(cell) | Shape::Alike(cell) if !bounds.contains(cell) => Region::default(),
            Shape::Flood(cell) => Region::flood(grid, bounds, cell),
            Shape::Alike(cell) => Region::alike(grid, bounds, cell),
            Shape::Region(ref region) => Region::clone(region),
        }
    }

    pub(super) fn paint(&mut self, brush: Brush, shape: &Shape) -> Edit {
        if let Shape::Line(cell, end) = *shape
            && cell == end
            && self.layer(brush.layer).has(cell)
        {
            return self.paint_cell(brush, cell);
        }
        let region = self.region(brush.layer, shape);
        let mut tiles = Vec::new();
        let mut data = Vec::new();
        let grid = self.layer_mut(brush.layer);
        // A missing cell is already nothing, so erasing never grows a layer.
        let region = if brush.id == NOTHING {
            region.within(grid)
        } else {
            region
        };
        let [width, height] = region
            .bounds()
            .map_or([0; 2], |area| [area.columns().end, area.rows().end]);
        grid.reach(width, height, &mut tiles);
        recode(grid, &region, &mut tiles, |tile| brush.applied_to(tile));
        if brush.places_buttons() {
            if height > self.data.height() {
                self.data.set_height(height, 1, &mut data);
            }
            recode(&mut self.data, &region, &mut data, with_group);
        } else if brush.layer == Layer::Map {
            // Painting over a new button takes its `group` away again. Actions stay: they run
            // whatever the cell's ID.
            let bare = region.spans().flat_map(|(y, _)| {
                memchr::memchr_iter(BARE_BUTTON, self.data.codes(y))
                    .map(move |x| Cell::new(x as i32, y as i32))
            });
            let bare: Region = bare.filter(|&cell| region.contains(cell)).collect();
            recode(&mut self.data, &bare, &mut data, |_| None);
        }
        Edit::Patch {
            layer: brush.layer,
            tiles,
            data,
        }
    }

    /// For a cell that the layer has. A script paints millions of these, and a region costs every
    /// row above its own.
    fn paint_cell(&mut self, brush: Brush, cell: Cell) -> Edit {
        let grid = self.layer_mut(brush.layer);
        let mut tiles = Vec::new();
        let mut data = Vec::new();
        grid.set(cell, brush.applied_to(grid.get(cell)), &mut tiles);
        if brush.places_buttons() {
            self.data
                .set(cell, with_group(self.data.get(cell)), &mut data);
        } else if brush.layer == Layer::Map && self.data.get(cell).code() == BARE_BUTTON {
            self.data.set(cell, None, &mut data);
        }
        Edit::Patch {
            layer: brush.layer,
            tiles,
            data,
        }
    }
}

fn with_group(trigger: Option<Trigger>) -> Option<Trigger> {
    Some(match trigger {
        Some(trigger) if trigger.group != Group::Absent => trigger,
        Some(trigger) => Trigger {
            group: Group::Button,
            ..trigger
        },
        None => Trigger::button(),
    })
}

fn recode<T: Packed>(
    grid: &mut Grid<T>,
    region: &Region,
    undo: &mut Vec<Patch<T>>,
    change: impl Fn(T) -> T,
) {
    // A table pays only where there are more cells than codes.
    let table = if region.cells().nth(usize::from(SPILLED)).is_some() {
        code_table(&change)
    } else {
        [SPILLED; 256]
    };
    for (y, span) in region.measured_spans(0.8) {
        let holds = region.row(y);
        grid.change_row(y, span, undo, |cells, start| {
            cells.recode(|x| holds(start + x), &table, &change);
        });
    }
}
