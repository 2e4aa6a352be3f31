//! What pressing, dragging and releasing do with each tool, in cells.

use std::sync::Arc;

use egui::Modifiers;

use crate::document::ObjectId;
use crate::document::list_edit::ListEdit;
use crate::document::operation::Operable;
use crate::level::editing::{
    Combine, Handle, LevelState, Part, Selection, Tool, WireKind, cell_count,
};
use crate::level::model::sides::Direction;
use crate::level::model::tiles::FLOATING;
use crate::level::model::{Area, Brush, Cell, Clip, Edit, Message, Region, Shape, Transform};
use crate::tr;

/// The drag under way. Those from `Figure` on are only drawn until the release, so that a drag over
/// a large map costs nothing.
#[derive(Clone, Debug)]
pub(super) enum Gesture {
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
    /// A fill, or a stamp too large to repeat, shows at once and becomes a step on release.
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
    /// With the right button. It becomes a stamp, unless it turns out to be a click.
    Capture {
        anchor: Cell,
        corner: Cell,
    },
    /// With Space held.
    Pan,
    Carry {
        clip: Arc<Clip>,
        /// Takes the clip to where it lay when the drag began.
        placing: Transform,
        from: Cell,
        at: Cell,
    },
    Wire {
        from: Cell,
        at: Cell,
    },
    /// A wire was released on a floating field, and the next click says where that goes.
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

/// Shift adds to the selected region, and Ctrl takes from it.
fn combine_for(modifiers: Modifiers) -> Combine {
    if modifiers.command {
        Combine::Remove
    } else if modifiers.shift {
        Combine::Add
    } else {
        Combine::Replace
    }
}

/// The part of the level that a tool changes, which must not be hidden or locked.
fn part_changed_by(tool: Tool, brush: Brush) -> Option<Part> {
    match tool {
        Tool::Wire => Some(Part::Wiring),
        Tool::Player => Some(Part::Players),
        Tool::Message => Some(Part::Intro),
        _ => (tool.uses_the_chosen_tile() || tool == Tool::Eraser).then_some(brush.layer.into()),
    }
}

/// Where a click with these keys held would draw a line from.
pub(super) fn line_start(state: &LevelState, modifiers: Modifiers) -> Option<Cell> {
    let draws_lines = matches!(
        state.tool(),
        Tool::Brush | Tool::Eraser | Tool::Path | Tool::Stamp
    );
    state
        .last_painted
        .filter(|_| modifiers.shift_only() && draws_lines && !state.is_pasting())
}

/// What the line, rectangle or ellipse tool paints between two cells.
pub(super) fn figure(tool: Tool, anchor: Cell, corner: Cell, is_hollow: bool) -> Shape {
    let area = Area::between(anchor, corner);
    let region = match tool {
        Tool::Line => return Shape::Line(anchor, corner),
        Tool::Ellipse => Region::ellipse(area),
        _ if is_hollow => Region::rectangle(area),
        _ => return Shape::Rectangle(area),
    };
    Shape::Region(if is_hollow { region.outline() } else { region }.into())
}

impl Gesture {
    pub(crate) fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// Begins a gesture that changes nothing yet. It opens an empty preview, so that undo takes
    /// back this drag rather than the step before.
    pub fn held(self, state: &mut LevelState) -> Self {
        state
            .document
            .preview(String::new(), Edit::Group(Vec::new()));
        self
    }

    pub fn press(&mut self, state: &mut LevelState, cell: Cell, modifiers: Modifiers) {
        let aim = match *self {
            Self::Aim { from, field } => Some((from, field)),
            _ => None,
        };
        self.finish(state);
        if let Some((from, field)) = aim {
            state.add_move(from, field, cell);
        } else if let Some(start) = line_start(state, modifiers) {
            self.draw_line(state, start, cell);
        } else if let Some(gesture) = Self::begin(state, cell, modifiers) {
            *self = gesture;
        }
    }

    /// Goes on from the cell painted last, as if the pointer had been dragged straight from there.
    fn draw_line(&mut self, state: &mut LevelState, start: Cell, end: Cell) {
        if state.tool() != Tool::Stamp {
            *self = Self::begin(state, start, Modifiers::NONE).unwrap_or(Self::Idle);
            self.drag_to(state, end, true);
            return;
        }
        *self = Self::Stamp {
            first: start,
            last: start,
        };
        for cell in start.line_to(end) {
            self.drag_to(state, cell, true);
        }
    }

    pub(super) fn carrying(state: &mut LevelState, from: Cell) -> Option<Self> {
        let (clip, placing) = state.carried_clip()?;
        let carry = Self::Carry {
            clip,
            placing,
            from,
            at: from,
        };
        Some(carry.held(state))
    }

    /// Does what a press does with the tool in hand, and returns the drag that it begins, if any.
    /// Alt makes any tool act as the picker.
    fn begin(state: &mut LevelState, cell: Cell, modifiers: Modifiers) -> Option<Self> {
        let tool = if modifiers.alt {
            Tool::Picker
        } else {
            state.tool()
        };
        let brush = state.brush();
        if part_changed_by(tool, brush).is_some_and(|part| !state.may_change(part)) {
            return None;
        }
        let player = state.level().player_at(cell).map(|player| player.origin.id);
        let grabbed_player =
            player.filter(|_| modifiers.is_none() && state.layers.is_open(Part::Players));
        let grabs_region = modifiers.is_none() && state.selection().region_contains(cell);
        let is_on_map = state.level().map.area().contains(cell);
        match tool {
            _ if grabs_region && tool.selects() => Self::carrying(state, cell),
            Tool::Select | Tool::Player if let Some(id) = grabbed_player => {
                state.select(Selection::Player(id));
                Some(Self::MovePlayer {
                    id,
                    from: cell,
                    at: cell,
                })
            }
            Tool::Select => Some(Self::Marquee {
                anchor: cell,
                corner: cell,
                modifiers,
            }),
            Tool::Wand | Tool::SelectAlike | Tool::SelectIsland => {
                state.operate(tr!("level-selecting"), state.whole_size(), move |state| {
                    let level = state.level();
                    let region = match tool {
                        Tool::Wand => level.region(brush.layer, &Shape::Flood(cell)),
                        Tool::SelectAlike => level.region(brush.layer, &Shape::Alike(cell)),
                        _ => Region::island(&level.map, cell),
                    };
                    state.select_region(region, combine_for(modifiers));
                });
                None
            }
            Tool::Player | Tool::Message | Tool::Wire if !is_on_map => {
                state.select(Selection::Nothing);
                None
            }
            Tool::Player => {
                state.preview_new_player(cell);
                Some(Self::NewPlayer { at: cell })
            }
            Tool::Message => {
                state.select(Selection::Cell(cell));
                let message = state
                    .level()
                    .intro
                    .iter()
                    .rfind(|message| message.cell() == cell)
                    .cloned();
                if message.is_none() {
                    state.add_message(cell);
                }
                message.map(|message| Self::MoveMessage { message, at: cell })
            }
            Tool::Wire => {
                state.select(Selection::Cell(cell));
                Some(
                    Self::Wire {
                        from: cell,
                        at: cell,
                    }
                    .held(state),
                )
            }
            Tool::Brush | Tool::Eraser => {
                let brush = if tool == Tool::Eraser {
                    state.eraser()
                } else {
                    brush
                };
                state.stroke(brush, cell, cell);
                Some(Self::Stroke { brush, last: cell })
            }
            Tool::Path => {
                state.lay_path([None, None], cell);
                Some(Self::Path {
                    before: None,
                    last: cell,
                })
            }
            Tool::Line | Tool::Rectangle | Tool::Ellipse => Some(
                Self::Figure {
                    anchor: cell,
                    corner: cell,
                    is_hollow: modifiers.shift,
                }
                .held(state),
            ),
            Tool::Fill | Tool::Replace => {
                let shape = if tool == Tool::Fill {
                    Shape::Flood(cell)
                } else {
                    Shape::Alike(cell)
                };
                state.operate(tr!("level-painting"), state.whole_size(), move |state| {
                    state.fill(cell, shape);
                });
                Some(Self::Fill)
            }
            Tool::Stamp if state.stamp_size() > LevelState::MOST_AT_ONCE => {
                state.operate(tr!("paste"), state.stamp_size(), move |state| {
                    state.put_stamp(cell, true);
                });
                Some(Self::Fill)
            }
            Tool::Stamp => {
                let first = state.put_stamp(cell, true)?.cell(cell);
                Some(Self::Stamp { first, last: first })
            }
            Tool::Picker => {
                state.pick_tile(cell);
                None
            }
        }
    }

    /// For a pointer that is not in view, `cell` is the nearest one that is.
    pub(crate) fn drag_to(&mut self, state: &mut LevelState, cell: Cell, is_in_view: bool) {
        let on_map = state.level().map.area().nearest(cell);
        match self {
            Self::Stroke { brush, last } if !is_in_view => {
                state.stroke(*brush, *last, cell);
                *self = Self::LiftedStroke { brush: *brush };
            }
            Self::Stroke { brush, last } if *last != cell => {
                state.stroke(*brush, *last, cell);
                *last = cell;
            }
            Self::LiftedStroke { brush } if is_in_view => {
                state.stroke(*brush, cell, cell);
                *self = Self::Stroke {
                    brush: *brush,
                    last: cell,
                };
            }
            Self::Path { before, last } if is_in_view => {
                while *last != cell {
                    let next = step_towards(*last, cell);
                    state.lay_path([*before, Some(next)], *last);
                    state.lay_path([Some(*last), None], next);
                    *before = Some(*last);
                    *last = next;
                }
            }
            Self::Stamp { first, last } if is_in_view => {
                if let Some(next) = next_stamp_place(state, *first, cell)
                    && next != *last
                    && let Some(shift) = state.put_stamp(next, next == *first)
                {
                    *first = shift.cell(*first);
                    *last = shift.cell(next);
                }
            }
            Self::NewPlayer { at } if *at != on_map => {
                *at = on_map;
                state.preview_new_player(on_map);
            }
            Self::MovePlayer { id, from, at } if *at != cell => {
                *at = cell;
                state.document.cancel();
                if cell != *from
                    && on_map != *from
                    && let Some(player) = state.level().player(*id)
                {
                    let edit = Edit::Players(ListEdit::put(vec![player.moved_to(on_map)]));
                    state.document.preview(tr!("level-step-move-player"), edit);
                }
            }
            Self::MoveMessage { message, at } if *at != on_map => {
                *at = on_map;
                let edit = Edit::Intro(ListEdit::put(vec![message.moved_to(on_map)]));
                state.document.preview(tr!("level-step-message"), edit);
                state.select(Selection::Cell(on_map));
            }
            Self::Handle { handle, from, at } if *at != on_map => {
                *at = on_map;
                state.preview_handle(*handle, *from, on_map);
            }
            Self::Figure { corner, .. }
            | Self::Marquee { corner, .. }
            | Self::Capture { corner, .. } => *corner = cell,
            Self::Carry { at, .. } => *at = cell,
            Self::Wire { at, .. } => *at = on_map,
            _ => {}
        }
    }

    /// Makes the gesture under way, if there is one, an undo step. A wire that ends on a floating
    /// field goes on as `Aim`.
    pub fn finish(&mut self, state: &mut LevelState) {
        let gesture = std::mem::replace(self, Self::Idle);
        let was_held = matches!(
            gesture,
            Self::Figure { .. }
                | Self::Carry { .. }
                | Self::Wire { .. }
                | Self::Aim { .. }
                | Self::Resize { .. }
        );
        if was_held {
            state.document.cancel();
        }
        match gesture {
            Self::Idle => return,
            Self::Figure {
                anchor,
                corner,
                is_hollow,
            } => {
                let size = cell_count(Area::between(anchor, corner));
                state.operate(tr!("level-painting"), size, move |state| {
                    state.paint(figure(state.tool(), anchor, corner, is_hollow));
                });
            }
            Self::Marquee {
                anchor,
                corner,
                modifiers,
            } => {
                if anchor == corner && modifiers.is_none() {
                    state.select_at(anchor);
                } else {
                    state.select_region(
                        Region::rectangle(Area::between(anchor, corner)),
                        combine_for(modifiers),
                    );
                }
            }
            Self::Carry { from, at, .. } if from == at => {}
            Self::Carry { from, at, .. } => state.move_selection(at.x - from.x, at.y - from.y),
            Self::Wire { from, at } if from != at => match state.wire_kind_for(from, at) {
                WireKind::Move if state.level().map.get(at).top() == FLOATING => {
                    *self = Self::Aim { from, field: at }.held(state);
                    return;
                }
                WireKind::Move => state.warn(tr!("level-wire-needs-field")),
                kind => state.add_wire(kind, from, at),
            },
            Self::Resize { area, .. } => {
                let size = cell_count(area).max(state.whole_size());
                state.operate(tr!("level-step-resize"), size, move |state| {
                    state.resize(area);
                });
            }
            _ => {}
        }
        // This waits its turn behind a large operation that the gesture has asked for.
        state.operate(String::new(), 0, |state| state.document.commit());
    }
}

/// The neighbour across a side of `from`, since no path tile joins across a corner.
fn step_towards(from: Cell, to: Cell) -> Cell {
    let right = to.x - from.x;
    let down = to.y - from.y;
    if right.abs() >= down.abs() {
        from.offset(right.signum(), 0)
    } else {
        from.offset(0, down.signum())
    }
}

/// The place nearest to the pointer that is a whole number of stamps away from the first.
fn next_stamp_place(state: &LevelState, first: Cell, pointer: Cell) -> Option<Cell> {
    let stamp = state.stamp_in_hand()?;
    let place = first.tiled_towards(pointer, stamp.size());
    Area::LIMIT
        .contains(stamp.landing_at(place).first)
        .then_some(place)
}
