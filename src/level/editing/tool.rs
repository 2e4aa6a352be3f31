//! The tool in hand, and the tile that it paints.

use super::LevelState;
use crate::level::model::sides::Family;
use crate::level::model::tiles::{BUTTON, FLOOR, NOTHING, OUTSIZED};
use crate::level::model::wiring::Group;
use crate::level::model::{Area, Brush, Cell, Layer};

/// What the path tool takes up if the chosen tile has no direction.
const FIRST_CONVEYOR: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Wand,
    SelectAlike,
    SelectIsland,
    Brush,
    Path,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Replace,
    Picker,
    Wire,
    Player,
    Message,
    /// Puts down a stamp, or what was pasted.
    Stamp,
}

impl Tool {
    pub(crate) fn selects(self) -> bool {
        matches!(
            self,
            Self::Select | Self::Wand | Self::SelectAlike | Self::SelectIsland
        )
    }

    pub(crate) fn uses_the_chosen_tile(self) -> bool {
        matches!(
            self,
            Self::Brush
                | Self::Path
                | Self::Line
                | Self::Rectangle
                | Self::Ellipse
                | Self::Fill
                | Self::Replace
        )
    }
}

impl LevelState {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn brush(&self) -> Brush {
        self.brush
    }

    pub(crate) fn eraser(&self) -> Brush {
        Brush::new(self.brush.layer, NOTHING)
    }

    pub(super) fn has_tile_with_direction(&self) -> bool {
        Family::of(self.brush.layer, self.brush.id).is_some()
    }

    /// What the brush makes of a cell, if it paints buttons or switches.
    pub fn brush_group(&self) -> Option<Group> {
        let switch = |is_ready| Group::Switch {
            number: self.switch_group,
            is_ready,
        };
        ((self.brush.layer, self.brush.id) == (Layer::Map, BUTTON))
            .then(|| self.switch_is_ready.map_or(Group::Button, switch))
    }

    /// The first switch begins a new group, whatever has been pasted since the level was opened.
    pub fn choose_switch(&mut self, is_ready: bool) {
        if !std::mem::replace(&mut self.has_chosen_a_switch, true) {
            self.switch_group = self.level().unused_group();
        }
        self.choose_tile(Layer::Map, BUTTON);
        self.switch_is_ready = Some(is_ready);
    }

    pub fn take_up(&mut self, tool: Tool) {
        self.is_brush_latest |= tool.uses_the_chosen_tile();
        if tool == Tool::Path && !self.has_tile_with_direction() {
            self.choose_tile(Layer::Map, FIRST_CONVEYOR);
        }
        self.tool = tool;
    }

    /// Also takes up the brush, unless the tool in hand can paint this tile.
    pub fn choose_tile(&mut self, layer: Layer, id: i32) {
        self.brush.layer = layer;
        self.brush.id = id;
        self.switch_is_ready = None;
        self.is_brush_latest = true;
        if !self.tool.uses_the_chosen_tile()
            || self.tool == Tool::Path && Family::of(layer, id).is_none()
        {
            self.tool = Tool::Brush;
        }
    }

    /// Chooses the tile that the layer being painted has on this cell or, if it has none there,
    /// that of the other layer.
    pub(crate) fn pick_tile(&mut self, cell: Cell) {
        let tiles = [self.brush.layer, Layer::Map, Layer::Decoration]
            .map(|layer| (layer, self.level().layer(layer).get(cell).top()));
        let (layer, id) = tiles
            .into_iter()
            .find(|&(_, id)| id != NOTHING)
            .unwrap_or(tiles[0]);
        match self.level().data.get(cell).map(|trigger| trigger.group) {
            // A brush cannot hold such an ID, but a stamp can.
            _ if id == OUTSIZED => self.capture_stamp(Area::of_cell(cell)),
            Some(Group::Switch { number, is_ready }) if (layer, id) == (Layer::Map, BUTTON) => {
                self.choose_switch(is_ready);
                self.switch_group = number;
            }
            _ => self.choose_tile(layer, id),
        }
    }

    pub(crate) fn step_through_palette(&mut self, step: i32) {
        let count = self.brush.layer.listed_ids().end() + 1;
        self.choose_tile(
            self.brush.layer,
            self.brush.id.saturating_add(step).rem_euclid(count),
        );
    }

    pub(crate) fn switch_layer(&mut self) {
        self.brush.layer = match self.brush.layer {
            Layer::Map => Layer::Decoration,
            Layer::Decoration => Layer::Map,
        };
        self.brush.id = FLOOR;
    }

    pub(crate) fn toggle_stacking(&mut self) {
        self.brush.stacks ^= true;
    }
}
