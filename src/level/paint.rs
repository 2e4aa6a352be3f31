//! Painting: which cells a shape covers, and what a brush does to them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::grid::{Grid, Packed, Patch, SPILLED};
use super::tiles::{BUTTON, NOTHING, Tile};
use super::wiring::{BARE_BUTTON, Group, Trigger};
use super::{Area, Cell, Edit, Level};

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
        Self { layer, id, stacks: false }
    }

    /// A cell that already looks right keeps its spelling.
    fn applied_to(self, tile: Tile) -> Tile {
        let painted = Tile::Id(self.id);
        match tile.ids() {
            ids if ids == painted.ids() => tile,
            ids @ [_, ..] if self.stacks && self.layer == Layer::Decoration && self.id != NOTHING => {
                if ids.contains(&self.id) { tile } else { Tile::Stack([ids, &[self.id]].concat()) }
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
}

/// Runs of columns, by row. No run is empty and no two overlap.
type Region = BTreeMap<usize, Vec<Range<usize>>>;

impl Level {
    /// Whether painting would change anything. A gesture that does not should leave no undo step.
    pub fn is_changed_by(&self, brush: Brush, shape: &Shape) -> bool {
        let changes = |cell| {
            let tile = self.layer(brush.layer).get(cell);
            brush.applied_to(tile.clone()) != tile || (brush.places_buttons() && self.lacks_group(cell))
        };
        match *shape {
            Shape::Line(from, to) => from.line_to(to).filter(|&cell| Area::LIMIT.contains(cell)).any(changes),
            Shape::Rectangle(area) if brush.id == NOTHING => area.intersection(self.extent()).cells().any(changes),
            Shape::Rectangle(area) => area.cells().any(changes),
            Shape::Flood(cell) => self.flood_bounds(brush.layer).contains(cell) && changes(cell),
        }
    }

    pub fn lacks_group(&self, cell: Cell) -> bool {
        self.data.get(cell).is_none_or(|trigger| trigger.group == Group::Absent)
    }

    fn flood_bounds(&self, layer: Layer) -> Area {
        match layer {
            Layer::Map => self.map.area(),
            Layer::Decoration => self.extent(),
        }
    }

    fn region(&self, brush: Brush, shape: &Shape) -> Region {
        let grid = self.layer(brush.layer);
        let mut region = Region::new();
        match *shape {
            Shape::Line(from, to) => {
                for cell in from.line_to(to).filter(|&cell| Area::LIMIT.contains(cell)) {
                    region.entry(cell.y as usize).or_default().push(Area::of_cell(cell).columns());
                }
            }
            Shape::Rectangle(area) => region.extend(area.rows().map(|y| (y, vec![area.columns()]))),
            Shape::Flood(cell) => region = flood(grid, self.flood_bounds(brush.layer), cell),
        }
        region.retain(|&y, runs| {
            // A missing cell is already nothing, so erasing never grows a layer.
            let limit = if brush.id == NOTHING { grid.codes(y).len() } else { usize::MAX };
            runs.retain_mut(|run| {
                run.end = run.end.min(limit);
                run.start < run.end
            });
            !runs.is_empty()
        });
        region
    }

    pub(super) fn paint(&mut self, brush: Brush, shape: &Shape) -> Edit {
        let region = self.region(brush, shape);
        let (mut tiles, mut data) = (Vec::new(), Vec::new());
        let width = region.values().map(|runs| hull(runs).end).max().unwrap_or(0);
        let height = region.last_key_value().map_or(0, |(y, _)| y + 1);
        let grid = self.layer_mut(brush.layer);
        grid.reach(width, height, &mut tiles);
        recode(grid, &region, &mut tiles, |tile| brush.applied_to(tile));
        if brush.places_buttons() {
            self.give_groups(&region, &mut data);
        } else if brush.layer == Layer::Map {
            self.drop_bare_groups(region, &mut data);
        }
        Edit::Patch { layer: brush.layer, tiles, data }
    }

    fn give_groups(&mut self, region: &Region, undo: &mut Vec<Patch<Option<Trigger>>>) {
        if let Some((&last_row, _)) = region.last_key_value().filter(|&(&y, _)| y >= self.data.height()) {
            self.data.set_height(last_row + 1, 1, undo);
        }
        recode(&mut self.data, region, undo, |trigger| match trigger {
            Some(trigger) if trigger.group != Group::Absent => Some(trigger),
            Some(trigger) => Some(Trigger { group: Group::Button, ..trigger }),
            None => Some(Trigger::button()),
        });
    }

    /// Painting over a new button takes its `group` away again. Actions stay: they run whatever the cell's ID.
    fn drop_bare_groups(&mut self, mut region: Region, undo: &mut Vec<Patch<Option<Trigger>>>) {
        region.retain(|&y, runs| {
            let codes = self.data.codes(y);
            runs.retain_mut(|run| {
                run.end = run.end.min(codes.len());
                codes.get(run.clone()).is_some_and(|codes| codes.contains(&BARE_BUTTON))
            });
            !runs.is_empty()
        });
        recode(&mut self.data, &region, undo, |trigger| if trigger.code() == BARE_BUTTON { None } else { trigger });
    }
}

fn hull(runs: &[Range<usize>]) -> Range<usize> {
    runs.iter().cloned().reduce(|hull, run| hull.start.min(run.start)..hull.end.max(run.end)).unwrap_or(0..0)
}

fn recode<T: Packed>(grid: &mut Grid<T>, region: &Region, undo: &mut Vec<Patch<T>>, change: impl Fn(T) -> T) {
    let mut table = [SPILLED; 256];
    for code in 0..SPILLED {
        table[usize::from(code)] = change(T::from_code(code)).code();
    }
    for (&y, runs) in region {
        grid.change_row(y, hull(runs), undo, |cells, start| {
            runs.iter().for_each(|run| cells.recode(run.start - start..run.end - start, &table, &change));
        });
    }
}

/// Fills a whole run of a row at a time, and looks only at the rows that it reaches.
fn flood(grid: &Grid<Tile>, bounds: Area, start: Cell) -> Region {
    if !bounds.contains(start) {
        return Region::new();
    }
    let (width, height) = (bounds.columns().end, bounds.rows().end);
    let wanted = grid.get(start);
    let is_like: [bool; 256] = std::array::from_fn(|code| Tile::from_code(code as u8).ids() == wanted.ids());
    let open_cells_of = |y: usize| {
        let mut open: Vec<bool> = grid.codes(y).iter().map(|&code| is_like[usize::from(code)]).collect();
        open.resize(width, wanted.ids().is_empty());
        for (cell, tile) in grid.spilled_in(Area::between(Cell::new(0, y as i32), Cell::new(bounds.last.x, y as i32))) {
            open[cell.x as usize] = tile.ids() == wanted.ids();
        }
        open
    };
    let mut open_rows: Vec<Option<Vec<bool>>> = vec![None; height];
    let mut runs = vec![Vec::new(); height];
    let mut pending = vec![(start.y as usize, Area::of_cell(start).columns())];
    while let Some((y, columns)) = pending.pop() {
        let open = open_rows[y].get_or_insert_with(|| open_cells_of(y));
        let mut x = columns.start;
        while x < columns.end {
            if open[x] {
                let first = open[..x].iter().rposition(|&is_open| !is_open).map_or(0, |wall| wall + 1);
                x = open[x..].iter().position(|&is_open| !is_open).map_or(width, |wall| x + wall);
                open[first..x].fill(false);
                runs[y].push(first..x);
                pending.extend([y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height).map(|y| (y, first..x)));
            }
            x += 1;
        }
    }
    runs.into_iter().enumerate().collect()
}
