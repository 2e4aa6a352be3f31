//! What pressing, dragging and releasing do with each tool, in cells.

use std::sync::Arc;

use egui::Modifiers;

use super::layers::Part;
use super::wires::Handle;
use super::{LevelEditor, Selection, commands};
use crate::commands::Command;
use crate::document::ObjectId;
use crate::document::json::Origin;
use crate::level::sides::{Direction, Family};
use crate::level::tiles::{FLOOR, NOTHING};
use crate::level::{
    Area, Brush, Cell, Clip, Edit, Layer, ListEdit, Message, Region, Shape, Transform,
};
use crate::tr;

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
    pub fn uses_the_chosen_tile(self) -> bool {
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

/// Those from `Figure` on are only drawn until the release, so that a drag over a large map costs
/// nothing.
#[derive(Clone, Debug)]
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
    Path {
        before: Option<Cell>,
        last: Cell,
    },
    /// A fill shows at once and becomes a step on release.
    Fill,
    /// Stamps are put down side by side, counted from the first.
    Stamp {
        first: Cell,
        last: Cell,
    },
    NewPlayer {
        at: Cell,
    },
    MovePlayer {
        id: ObjectId,
        from: Cell,
        at: Cell,
    },
    MoveMessage {
        message: Message,
        at: Cell,
    },
    Handle {
        handle: Handle,
        from: Cell,
        at: Cell,
    },
    Figure {
        anchor: Cell,
        corner: Cell,
        is_hollow: bool,
    },
    Marquee {
        anchor: Cell,
        corner: Cell,
        modifiers: Modifiers,
    },
    Carry {
        clip: Arc<Clip>,
        from: Cell,
        at: Cell,
    },
    Wire {
        from: Cell,
        at: Cell,
    },
    /// After the release on a floating field: the next click says where that goes.
    Aim {
        from: Cell,
        field: Cell,
    },
    /// The map as it would be, and which of its sides follow the pointer.
    Resize {
        area: Area,
        sides: [Option<Direction>; 2],
    },
}

fn step_label(key: &str, brush: Brush) -> String {
    tr!(key, tile = brush.layer.name_of(brush.id))
}

impl LevelEditor {
    /// Alt makes any tool act as the picker.
    pub(super) fn press(&mut self, cell: Cell, modifiers: Modifiers) {
        if let Gesture::Aim { from, field } = self.gesture {
            return self.add_move(from, field, cell);
        }
        self.finish_gesture();
        let player = self
            .level()
            .player_at(cell)
            .map(|player| player.origin.id)
            .filter(|_| self.layers.is_open(Part::Players));
        let (tool, is_on_map) = (
            if modifiers.alt {
                Tool::Picker
            } else {
                self.tool
            },
            self.level().map.area().contains(cell),
        );
        let is_in_region = modifiers.is_none()
            && self
                .region
                .as_ref()
                .is_some_and(|own| own.cells.contains(cell));
        let part = match tool {
            Tool::Wire => Some(Part::Wiring),
            Tool::Player => Some(Part::Players),
            Tool::Message => Some(Part::Intro),
            _ => (tool.uses_the_chosen_tile() || tool == Tool::Eraser)
                .then_some(self.brush.layer.into()),
        };
        if part.is_some_and(|part| !self.may_change(part)) {
            return;
        }
        match (tool, player) {
            (Tool::Select | Tool::Wand | Tool::SelectAlike | Tool::SelectIsland, _)
                if is_in_region =>
            {
                self.begin_carrying(cell)
            }
            (Tool::Select | Tool::Player, Some(id)) if modifiers.is_none() => {
                self.select(Some(Selection::Player(id)));
                self.gesture = Gesture::MovePlayer {
                    id,
                    from: cell,
                    at: cell,
                };
            }
            (Tool::Select, _) => {
                self.gesture = Gesture::Marquee {
                    anchor: cell,
                    corner: cell,
                    modifiers,
                }
            }
            (Tool::Wand, _) => self.combine_region(
                self.level().region(self.brush.layer, &Shape::Flood(cell)),
                modifiers,
            ),
            (Tool::SelectAlike, _) => self.combine_region(
                self.level().region(self.brush.layer, &Shape::Alike(cell)),
                modifiers,
            ),
            (Tool::SelectIsland, _) => {
                self.combine_region(Region::island(&self.level().map, cell), modifiers)
            }
            (Tool::Player, _) if is_on_map => self.preview_new_player(cell),
            (Tool::Message, _) if is_on_map => self.take_up_message(cell),
            (Tool::Wire, _) if is_on_map => {
                self.select(Some(Selection::Cell(cell)));
                self.hold(Gesture::Wire {
                    from: cell,
                    at: cell,
                });
            }
            (Tool::Player | Tool::Message | Tool::Wire, _) => self.select(None),
            (Tool::Brush, _) => self.stroke(self.brush, cell, cell),
            (Tool::Path, _) => self.lay_path([None, None], cell),
            (Tool::Eraser, _) => self.stroke(self.eraser(), cell, cell),
            (Tool::Line | Tool::Rectangle | Tool::Ellipse, _) => self.hold(Gesture::Figure {
                anchor: cell,
                corner: cell,
                is_hollow: modifiers.shift,
            }),
            (Tool::Fill | Tool::Replace, _) => {
                self.paint(
                    step_label("level-step-fill", self.brush),
                    self.brush,
                    if tool == Tool::Fill {
                        Shape::Flood(cell)
                    } else {
                        Shape::Alike(cell)
                    },
                );
                self.gesture = Gesture::Fill;
            }
            (Tool::Stamp, _) => self.put_stamp(cell, cell),
            (Tool::Picker, _) => self.pick(cell),
        }
    }

    /// Begins a gesture that changes nothing yet. An open one makes undo take back this drag rather
    /// than the step before.
    pub(super) fn hold(&mut self, gesture: Gesture) {
        self.document
            .preview(String::new(), Edit::Group(Vec::new()));
        self.gesture = gesture;
    }

    /// For a pointer that is not in view, `cell` is the nearest one that is.
    pub(super) fn drag_to(&mut self, cell: Cell, is_in_view: bool) {
        let on_map = self.level().map.area().nearest(cell);
        match self.gesture.clone() {
            Gesture::Stroke { brush, last } if !is_in_view => {
                self.stroke(brush, last, cell);
                self.gesture = Gesture::LiftedStroke { brush };
            }
            Gesture::LiftedStroke { brush } if is_in_view => self.stroke(brush, cell, cell),
            Gesture::Stroke { brush, last } if last != cell => self.stroke(brush, last, cell),
            Gesture::Path { .. } if is_in_view => self.extend_path(cell),
            Gesture::Stamp { first, last } if is_in_view => self.repeat_stamp(first, last, cell),
            Gesture::NewPlayer { at } if at != on_map => self.preview_new_player(on_map),
            Gesture::MovePlayer { id, from, at } if at != cell => {
                self.document.cancel();
                if let Some(player) = self
                    .level()
                    .player(id)
                    .filter(|_| cell != from && on_map != from)
                {
                    let edit = Edit::Players(ListEdit::Set(player.moved_to(on_map)));
                    self.document.preview(tr!("level-step-move-player"), edit);
                }
                self.gesture = Gesture::MovePlayer { id, from, at: cell };
            }
            Gesture::MoveMessage { message, at } if at != on_map => {
                self.document.preview(
                    tr!("level-step-message"),
                    Edit::Intro(ListEdit::Set(message.moved_to(on_map))),
                );
                self.select(Some(Selection::Cell(on_map)));
                self.gesture = Gesture::MoveMessage {
                    message,
                    at: on_map,
                };
            }
            Gesture::Handle { handle, from, at } if at != on_map => {
                self.drag_handle(handle, from, on_map)
            }
            _ => {}
        }
        match &mut self.gesture {
            Gesture::Figure { corner: at, .. }
            | Gesture::Marquee { corner: at, .. }
            | Gesture::Carry { at, .. } => *at = cell,
            Gesture::Wire { at, .. } => *at = on_map,
            _ => {}
        }
    }

    /// Makes the gesture under way, if there is one, an undo step.
    pub(super) fn finish_gesture(&mut self) {
        let gesture = std::mem::replace(&mut self.gesture, Gesture::Idle);
        if matches!(
            gesture,
            Gesture::Figure { .. }
                | Gesture::Carry { .. }
                | Gesture::Wire { .. }
                | Gesture::Aim { .. }
                | Gesture::Resize { .. }
        ) {
            self.document.cancel();
        }
        match gesture {
            Gesture::Idle => return,
            Gesture::Figure {
                anchor,
                corner,
                is_hollow,
            } => self.paint(
                step_label("level-step-paint", self.brush),
                self.brush,
                self.figure(anchor, corner, is_hollow),
            ),
            Gesture::Marquee {
                anchor,
                corner,
                modifiers,
            } if anchor == corner && modifiers.is_none() => self.select_at(anchor),
            Gesture::Marquee {
                anchor,
                corner,
                modifiers,
            } => self.combine_region(Region::rectangle(Area::between(anchor, corner)), modifiers),
            Gesture::Carry { from, at, .. } if from == at => self.select_at(at),
            Gesture::Carry { from, at, .. } => self.carry(
                "level-step-move",
                Transform::IDENTITY.shifted(at.x - from.x, at.y - from.y),
            ),
            Gesture::Wire { from, at } if from != at => return self.add_action(from, at),
            Gesture::Resize { area, .. } => self.resize(area),
            _ => {}
        }
        self.document.commit();
    }

    pub(super) fn figure(&self, anchor: Cell, corner: Cell, is_hollow: bool) -> Shape {
        let area = Area::between(anchor, corner);
        let region = match self.tool {
            Tool::Line => return Shape::Line(anchor, corner),
            Tool::Ellipse => Region::ellipse(area),
            _ if is_hollow => Region::rectangle(area),
            _ => return Shape::Rectangle(area),
        };
        Shape::Region(if is_hollow { region.outline() } else { region }.into())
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
        let label = if brush.id == NOTHING {
            tr!("level-step-erase")
        } else {
            step_label("level-step-paint", brush)
        };
        self.paint(label, brush, Shape::Line(from, to));
        self.gesture = Gesture::Stroke { brush, last: to };
    }

    fn lay_path(&mut self, neighbours: [Option<Cell>; 2], cell: Cell) {
        let id = self
            .level()
            .path_tile(self.brush.layer, self.brush.id, neighbours, cell);
        self.paint(
            tr!("level-step-path"),
            Brush::new(self.brush.layer, id),
            Shape::Line(cell, cell),
        );
        self.gesture = Gesture::Path {
            before: neighbours[0],
            last: cell,
        };
    }

    /// A side at a time, since no tile joins across a corner.
    fn extend_path(&mut self, to: Cell) {
        while let Gesture::Path { before, last } = self.gesture
            && last != to
        {
            let (right, down) = (to.x - last.x, to.y - last.y);
            let next = if right.abs() >= down.abs() {
                last.offset(right.signum(), 0)
            } else {
                last.offset(0, down.signum())
            };
            self.lay_path([before, Some(next)], last);
            self.lay_path([Some(last), None], next);
        }
    }

    fn preview_new_player(&mut self, at: Cell) {
        self.document.cancel();
        let (edit, id) = Edit::add_player(self.level(), at);
        self.document.preview(tr!("level-step-add-player"), edit);
        self.select(Some(Selection::Player(id)));
        self.gesture = Gesture::NewPlayer { at };
    }

    fn take_up_message(&mut self, at: Cell) {
        self.select(Some(Selection::Cell(at)));
        match self.level().intro.iter().rfind(|own| own.cell() == at) {
            Some(message) => {
                self.gesture = Gesture::MoveMessage {
                    message: message.clone(),
                    at,
                }
            }
            None => self.add_message(at),
        }
    }

    fn add_message(&mut self, at: Cell) {
        let item = Message {
            origin: Origin::fresh(),
            x: at.x,
            y: at.y,
            text: String::new(),
        };
        self.message_to_type = Some(item.origin.id);
        self.document.apply(
            tr!("level-add-message"),
            Edit::Intro(ListEdit::Insert {
                index: usize::MAX,
                item,
            }),
        );
    }

    /// Takes the tile of the layer being painted or, if that has none there, of the other.
    fn pick(&mut self, cell: Cell) {
        let tiles = [self.brush.layer, Layer::Map, Layer::Decoration]
            .map(|layer| (layer, self.level().layer(layer).get(cell).top()));
        let (layer, id) = tiles
            .into_iter()
            .find(|&(_, id)| id != NOTHING)
            .unwrap_or(tiles[0]);
        self.choose(layer, id);
    }

    /// Also takes up the brush, unless the tool in hand can paint the chosen tile.
    pub(super) fn choose(&mut self, layer: Layer, id: i32) {
        self.brush = Brush {
            layer,
            id,
            ..self.brush
        };
        if !self.tool.uses_the_chosen_tile()
            || self.tool == Tool::Path && Family::of(layer, id).is_none()
        {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn step_through_palette(&mut self, step: i32) {
        let count = self.brush.layer.listed_ids().end() + 1;
        self.choose(
            self.brush.layer,
            self.brush.id.saturating_add(step).rem_euclid(count),
        );
    }

    pub(super) fn switch_layer(&mut self) {
        let layer = if self.brush.layer == Layer::Map {
            Layer::Decoration
        } else {
            Layer::Map
        };
        self.brush = Brush {
            layer,
            id: FLOOR,
            ..self.brush
        };
    }

    pub(super) fn move_selection(&mut self, direction: Direction) {
        if self.region.is_some() {
            let step = direction.step(Cell::new(0, 0));
            return self.carry(
                "level-step-move",
                Transform::IDENTITY.shifted(step.x, step.y),
            );
        }
        let from = self.selected_cell();
        let to = from.map_or(self.hovered.unwrap_or(Cell::new(0, 0)), |cell| {
            direction.step(cell)
        });
        if let Some(Selection::Player(id)) = self.selection {
            let (to, may) = (
                self.level().map.area().nearest(to),
                self.may_change(Part::Players),
            );
            if let Some(player) = self.level().player(id).filter(|_| may && Some(to) != from) {
                let edit = Edit::Players(ListEdit::Set(player.moved_to(to)));
                self.document.apply(tr!("level-step-move-player"), edit);
            }
        } else {
            self.selection = Some(Selection::Cell(Area::LIMIT.nearest(to)));
        }
        self.scroll_to(to);
    }

    pub(super) fn run_on_selection(&mut self, command: &Command) {
        let Some(cell) = self
            .selected_cell()
            .or(self.region.as_ref().map(|own| own.bounds.first))
        else {
            return;
        };
        let (layer, region) = (
            Part::from(self.brush.layer),
            self.region.as_ref().map(|own| own.cells.clone()),
        );
        match (self.selection, region) {
            (_, Some(_)) if *command == commands::DELETE => self.clear_selection(),
            (Some(Selection::Player(id)), _) if *command == commands::DELETE => {
                let edit = self
                    .may_change(Part::Players)
                    .then_some(Edit::Players(ListEdit::Remove(id)));
                edit.into_iter()
                    .for_each(|edit| self.document.apply(tr!("level-step-remove-player"), edit));
            }
            _ if *command == commands::DELETE && self.may_change(layer) => {
                self.stroke(self.eraser(), cell, cell)
            }
            _ if *command == commands::PAINT_HERE && self.tool == Tool::Stamp => {
                self.put_stamp(cell, cell)
            }
            (_, region) if *command == commands::PAINT_HERE && self.may_change(layer) => {
                self.paint(
                    step_label("level-step-paint", self.brush),
                    self.brush,
                    region.map_or(Shape::Line(cell, cell), Shape::Region),
                );
                self.gesture = Gesture::Fill;
            }
            _ if *command == commands::ADD_PLAYER && self.may_change(Part::Players) => {
                self.preview_new_player(self.level().map.area().nearest(cell))
            }
            _ if *command == commands::ADD_MESSAGE && self.may_change(Part::Intro) => {
                self.add_message(cell)
            }
            _ if *command == commands::PICK_HERE => self.pick(cell),
            _ => {}
        }
        self.finish_gesture();
    }
}
