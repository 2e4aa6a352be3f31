//! What pressing, dragging and releasing do with each tool, in cells.

use super::{LevelEditor, Selection, commands};
use crate::commands::Command;
use crate::document::ObjectId;
use crate::level::tiles::{FLOOR, NOTHING};
use crate::level::{Area, Brush, Cell, Edit, Layer, ListEdit, Shape};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Brush,
    Eraser,
    Rectangle,
    Fill,
    Picker,
    Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Idle,
    /// `last` lets a fast stroke fill in the cells that the pointer skipped.
    Stroke {
        brush: Brush,
        last: Cell,
    },
    /// A stroke whose pointer has left the view. It goes on where the pointer comes back.
    LiftedStroke {
        brush: Brush,
    },
    /// Only drawn until the release, so that a drag over a large map costs nothing.
    Rectangle {
        anchor: Cell,
        corner: Cell,
    },
    /// A fill shows at once and becomes a step on release.
    Fill,
    NewPlayer {
        at: Cell,
    },
    MovePlayer {
        id: ObjectId,
        from: Cell,
        at: Cell,
    },
}

impl LevelEditor {
    /// `picks` makes any tool act as the picker.
    pub(super) fn press(&mut self, cell: Cell, picks: bool) {
        self.finish_gesture();
        let player = self.level().player_at(cell).map(|player| player.origin.id);
        match (if picks { Tool::Picker } else { self.tool }, player) {
            (Tool::Select | Tool::Player, Some(id)) => {
                self.selection = Some(Selection::Player(id));
                self.gesture = Gesture::MovePlayer { id, from: cell, at: cell };
            }
            (Tool::Select, None) => self.selection = Area::LIMIT.contains(cell).then_some(Selection::Cell(cell)),
            (Tool::Player, None) if self.level().map.area().contains(cell) => self.preview_new_player(cell),
            (Tool::Player, None) => self.selection = None,
            (Tool::Brush, _) => self.stroke(self.brush, cell, cell),
            (Tool::Eraser, _) => self.stroke(self.eraser(), cell, cell),
            (Tool::Rectangle, _) => {
                // An open gesture makes undo take back this drag rather than the step before it.
                self.document.preview(tr!("level-step-rectangle"), Edit::Group(Vec::new()));
                self.gesture = Gesture::Rectangle { anchor: cell, corner: cell };
            }
            (Tool::Fill, _) => {
                self.paint(tr!("level-step-fill"), self.brush, Shape::Flood(cell));
                self.gesture = Gesture::Fill;
            }
            (Tool::Picker, _) => self.pick(cell),
        }
    }

    /// For a pointer that is not in view, `cell` is the nearest one that is.
    pub(super) fn drag_to(&mut self, cell: Cell, is_in_view: bool) {
        let on_map = self.level().map.area().nearest(cell);
        match self.gesture {
            Gesture::Stroke { brush, last } if !is_in_view => {
                self.stroke(brush, last, cell);
                self.gesture = Gesture::LiftedStroke { brush };
            }
            Gesture::LiftedStroke { brush } if is_in_view => self.stroke(brush, cell, cell),
            Gesture::Stroke { brush, last } if last != cell => self.stroke(brush, last, cell),
            Gesture::Rectangle { anchor, .. } => self.gesture = Gesture::Rectangle { anchor, corner: cell },
            Gesture::NewPlayer { at } if at != on_map => self.preview_new_player(on_map),
            Gesture::MovePlayer { id, from, at } if at != cell => {
                self.document.cancel();
                if let Some(player) = self.level().player(id).filter(|_| cell != from && on_map != from) {
                    let edit = Edit::Players(ListEdit::Set(player.moved_to(on_map)));
                    self.document.preview(tr!("level-step-move-player"), edit);
                }
                self.gesture = Gesture::MovePlayer { id, from, at: cell };
            }
            _ => {}
        }
    }

    /// Makes the gesture under way, if there is one, an undo step.
    pub(super) fn finish_gesture(&mut self) {
        match std::mem::replace(&mut self.gesture, Gesture::Idle) {
            Gesture::Idle => return,
            Gesture::Rectangle { anchor, corner } => {
                self.document.cancel();
                self.paint(tr!("level-step-rectangle"), self.brush, Shape::Rectangle(Area::between(anchor, corner)));
            }
            _ => {}
        }
        self.document.commit();
    }

    fn eraser(&self) -> Brush {
        Brush::new(self.brush.layer, NOTHING)
    }

    fn paint(&mut self, label: String, brush: Brush, shape: Shape) {
        if self.level().is_changed_by(brush, &shape) {
            self.document.extend(label, Edit::Paint { brush, shape });
        }
    }

    fn stroke(&mut self, brush: Brush, from: Cell, to: Cell) {
        let label = if brush.id == NOTHING { tr!("level-step-erase") } else { tr!("level-step-paint") };
        self.paint(label, brush, Shape::Line(from, to));
        self.gesture = Gesture::Stroke { brush, last: to };
    }

    fn preview_new_player(&mut self, at: Cell) {
        self.document.cancel();
        let (edit, id) = Edit::add_player(self.level(), at);
        self.document.preview(tr!("level-step-add-player"), edit);
        self.selection = Some(Selection::Player(id));
        self.gesture = Gesture::NewPlayer { at };
    }

    /// Takes the tile of the layer being painted or, if that has none there, of the other.
    fn pick(&mut self, cell: Cell) {
        let tiles = [self.brush.layer, Layer::Map, Layer::Decoration]
            .map(|layer| (layer, self.level().layer(layer).get(cell).top()));
        let (layer, id) = tiles.into_iter().find(|&(_, id)| id != NOTHING).unwrap_or(tiles[0]);
        self.choose(layer, id);
    }

    /// Also takes up the brush, unless the tool in hand already paints the chosen tile.
    pub(super) fn choose(&mut self, layer: Layer, id: i32) {
        self.brush = Brush { layer, id, ..self.brush };
        if !matches!(self.tool, Tool::Rectangle | Tool::Fill) {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn step_through_palette(&mut self, step: i32) {
        let count = self.brush.layer.listed_ids().end() + 1;
        self.choose(self.brush.layer, self.brush.id.saturating_add(step).rem_euclid(count));
    }

    pub(super) fn switch_layer(&mut self) {
        let layer = if self.brush.layer == Layer::Map { Layer::Decoration } else { Layer::Map };
        self.brush = Brush { layer, id: FLOOR, ..self.brush };
    }

    pub(super) fn move_selection(&mut self, right: i32, down: i32) {
        let from = self.selected_cell();
        let to = from.map_or(self.hovered.unwrap_or(Cell::new(0, 0)), |cell| cell.offset(right, down));
        if let Some(Selection::Player(id)) = self.selection {
            let to = self.level().map.area().nearest(to);
            if let Some(player) = self.level().player(id).filter(|_| Some(to) != from) {
                let edit = Edit::Players(ListEdit::Set(player.moved_to(to)));
                self.document.apply(tr!("level-step-move-player"), edit);
            }
        } else {
            self.selection = Some(Selection::Cell(Area::LIMIT.nearest(to)));
        }
        self.scroll_to(to);
    }

    pub(super) fn run_on_selection(&mut self, command: &Command) {
        let Some(cell) = self.selected_cell() else { return };
        match self.selection {
            Some(Selection::Player(id)) if *command == commands::DELETE => {
                self.document.apply(tr!("level-step-remove-player"), Edit::Players(ListEdit::Remove(id)));
            }
            _ if *command == commands::DELETE => self.stroke(self.eraser(), cell, cell),
            _ if *command == commands::PAINT_HERE => self.stroke(self.brush, cell, cell),
            _ if *command == commands::ADD_PLAYER => self.preview_new_player(self.level().map.area().nearest(cell)),
            _ if *command == commands::PICK_HERE => self.pick(cell),
            _ => {}
        }
        self.finish_gesture();
    }
}
