//! The selection, and moving, flipping, turning and deleting it.

use std::sync::Arc;

use super::{LevelState, Part, ViewRequest};
use crate::document::list_edit::ListEdit;
use crate::document::{ObjectId, Place};
use crate::level::model::sides::Direction;
use crate::level::model::{Area, Cell, Clip, Edit, Region, Transform};
use crate::tr;

/// A region that is not empty, with what is needed to draw it without going through it.
#[derive(Clone, Debug)]
pub struct CellSet {
    pub cells: Arc<Region>,
    pub bounds: Area,
    /// Differs between any two sets, so that a picture of one can be cached.
    pub(crate) id: ObjectId,
}

impl CellSet {
    pub(crate) fn of(cells: Region) -> Option<Self> {
        Some(Self {
            bounds: cells.bounds()?,
            cells: cells.into(),
            id: ObjectId::fresh(),
        })
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// What the inspector shows, and what the arrow keys and the clipboard act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Nothing,
    /// A cursor: the arrow keys move it, and leave the cell's contents behind.
    Cell(Cell),
    Player(ObjectId),
    /// One cell or more, whose contents move with it and float until they are put down.
    Region(CellSet),
}

impl Selection {
    pub(super) fn of_region(cells: Region) -> Self {
        CellSet::of(cells).map_or(Self::Nothing, Self::Region)
    }

    pub fn region(&self) -> Option<&CellSet> {
        match self {
            Self::Region(region) => Some(region),
            Self::Nothing | Self::Cell(_) | Self::Player(_) => None,
        }
    }

    pub(crate) fn region_contains(&self, cell: Cell) -> bool {
        self.region()
            .is_some_and(|region| region.cells.contains(cell))
    }

    /// The same cells, after the whole level has been moved by `shift`.
    pub(super) fn follow_shift(&mut self, shift: Transform) {
        match self {
            Self::Nothing | Self::Player(_) => {}
            Self::Cell(cell) => *cell = shift.cell(*cell),
            Self::Region(region) => *self = Self::of_region(region.cells.transformed(shift)),
        }
    }
}

/// What newly chosen cells do to those that are selected already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combine {
    Replace,
    Add,
    Remove,
}

impl LevelState {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub(crate) fn has_selection(&self) -> bool {
        self.selection != Selection::Nothing
    }

    /// Puts down whatever floats.
    pub fn select(&mut self, selection: Selection) {
        self.floating = None;
        self.is_brush_latest = false;
        self.selection = selection;
    }

    /// Selects the player on this cell, or else its contents. An empty cell gets the cursor.
    pub fn select_at(&mut self, cell: Cell) {
        let level = self.level();
        let has_tile = [&level.map, &level.decoration]
            .iter()
            .any(|grid| !grid.get(cell).ids().is_empty());
        self.select(match self.level().player_at(cell) {
            Some(player) => Selection::Player(player.origin.id),
            None if has_tile => Selection::of_region(Region::from_iter([cell])),
            None if Area::LIMIT.contains(cell) => Selection::Cell(cell),
            None => Selection::Nothing,
        });
    }

    pub fn select_region(&mut self, chosen: Region, combine: Combine) {
        let selected = || {
            self.selected_cells()
                .map(|set| Region::clone(&set.cells))
                .unwrap_or_default()
        };
        let region = match combine {
            Combine::Replace => chosen,
            Combine::Add => {
                let mut region = selected();
                region.add(&chosen);
                region
            }
            Combine::Remove => {
                let mut region = selected();
                region.remove(&chosen);
                region
            }
        };
        self.select(Selection::of_region(region));
    }

    /// Selects the place of a problem and brings it into view.
    pub(crate) fn reveal(&mut self, place: &Place) {
        self.select(match *place {
            Place::Cell { x, y } => Selection::Cell(Cell::new(x as i32, y as i32)),
            Place::Object { id, .. } => Selection::Player(id),
            Place::WholeFile | Place::Text { .. } => Selection::Nothing,
        });
        if let Some(cell) = self.selected_cell() {
            self.request_view(ViewRequest::ShowClosely(cell));
        }
    }

    /// An undo can take the selected player away.
    pub(super) fn forget_missing_player(&mut self) {
        if let Selection::Player(id) = self.selection
            && self.level().player(id).is_none()
        {
            self.select(Selection::Nothing);
        }
    }

    /// The one selected cell, or that of the selected player.
    pub(crate) fn selected_cell(&self) -> Option<Cell> {
        match self.selection {
            Selection::Cell(cell) => Some(cell),
            Selection::Player(id) => Some(self.level().player(id)?.cell()),
            Selection::Region(CellSet { bounds, .. }) => {
                (bounds.first == bounds.last).then_some(bounds.first)
            }
            Selection::Nothing => None,
        }
    }

    /// Where a command that needs a single cell acts: for a region, its top left corner.
    pub(crate) fn first_selected_cell(&self) -> Option<Cell> {
        self.selected_cell()
            .or(self.selection.region().map(|region| region.bounds.first))
    }

    /// The region, or else the one selected cell.
    pub(crate) fn selected_cells(&self) -> Option<CellSet> {
        match self.selection.region() {
            Some(region) => Some(region.clone()),
            None => CellSet::of(self.selected_cell().into_iter().collect()),
        }
    }

    /// A copy of what the open layers hold on the selected cells.
    pub(crate) fn selected_clip(&self) -> Option<Clip> {
        self.level()
            .clip(&self.selected_cells()?.cells, self.layers.open())
    }

    /// Empties the selected cells on every open layer.
    pub(super) fn clear_selected_cells(&mut self) {
        if let Some(selected) = self.selected_cells() {
            let clearing = Edit::Clear {
                region: selected.cells,
                taken: self.layers.open(),
            };
            self.document.apply(tr!("level-step-erase"), clearing);
        }
    }

    /// The cell under the cursor loses only the tile of the layer being painted. What lies beneath a
    /// floating selection stays.
    pub fn delete_selection(&mut self) {
        self.take_back_floating();
        match self.selection {
            Selection::Nothing => {}
            Selection::Region(_) => self.clear_selected_cells(),
            Selection::Player(id) => {
                if self.may_change(Part::Players) {
                    self.remove_player(id);
                }
            }
            Selection::Cell(cell) => {
                if self.may_change(self.brush.layer.into()) {
                    self.stroke(self.eraser(), cell, cell);
                    self.document.commit();
                }
            }
        }
    }

    /// What an arrow key does. With nothing selected, it selects the cell under the pointer.
    pub fn nudge_selection(&mut self, direction: Direction) {
        let origin = Cell::new(0, 0);
        let from = self.selected_cell();
        let to = from.map_or(self.hovered.unwrap_or(origin), |cell| direction.step(cell));
        match self.selection {
            Selection::Region(_) => {
                let step = direction.step(origin);
                self.move_selection(step.x, step.y);
                return;
            }
            Selection::Player(id) => {
                let on_map = self.level().map.area().nearest(to);
                if self.may_change(Part::Players)
                    && Some(on_map) != from
                    && let Some(player) = self.level().player(id)
                {
                    let edit = Edit::Players(ListEdit::put(vec![player.moved_to(on_map)]));
                    self.document.apply(tr!("level-step-move-player"), edit);
                }
            }
            Selection::Nothing | Selection::Cell(_) => {
                self.select(Selection::Cell(Area::LIMIT.nearest(to)));
            }
        }
        self.request_view(ViewRequest::Show(to));
    }

    /// Flips or turns the stamp in hand, the tile on the brush or the selection, whichever was taken
    /// up last. With a selecting tool and no selection, it is the whole level. `step` is the Fluent
    /// key that names the undo step.
    pub fn reorient(&mut self, step: &str, orientation: Transform) {
        self.follow_undo_of_floating();
        let selected = self.selected_cells().map(|selected| selected.bounds);
        let turns_brush = self.tool.uses_the_chosen_tile()
            && self.has_tile_with_direction()
            && (self.is_brush_latest || selected.is_none());
        if self.stamp_in_hand().is_some() {
            self.stamps.reorient_held(orientation);
        } else if turns_brush {
            self.brush.id = orientation.id(self.brush.layer, self.brush.id);
        } else if let Some(bounds) = selected {
            // The region turns about its middle. Division rounds towards zero, which brings it back
            // to the same place after two turns.
            let [width, height] = bounds.size();
            let [new_width, new_height] = orientation.area(bounds).size();
            let corner = bounds
                .first
                .offset((width - new_width) / 2, (height - new_height) / 2);
            self.carry(step, orientation.placing(bounds, corner));
        } else if self.tool.selects() {
            self.reorient_level(step, orientation);
        } else {
            self.warn(tr!("level-nothing-to-turn"));
        }
    }
}
