//! Putting tiles, players and messages on the map. Painting adds to the undo step under way, which
//! the caller ends with `Document::commit`.

use super::{CellSet, LevelState, Part, Selection, Tool};
use crate::document::ObjectId;
use crate::document::json::Origin;
use crate::document::list_edit::ListEdit;
use crate::level::model::tiles::NOTHING;
use crate::level::model::wiring::Group;
use crate::level::model::{Brush, Cell, Edit, Message, Shape};
use crate::tr;

/// For one fill or figure. Each switch is an edit of its own.
const MOST_SWITCHES: usize = 10_000;

fn step_label(key: &str, brush: Brush) -> String {
    tr!(key, tile = brush.layer.name_of(brush.id))
}

impl LevelState {
    fn paint_with(&mut self, label: String, brush: Brush, shape: Shape) {
        let group = self.brush_group().filter(|_| brush == self.brush);
        let is_too_many = || {
            let cells = self.level().region(brush.layer, &shape);
            cells.cells().nth(MOST_SWITCHES).is_some()
        };
        if matches!(group, Some(Group::Switch { .. })) && is_too_many() {
            self.warn(tr!("level-too-many-switches", limit = MOST_SWITCHES));
            return;
        }
        self.is_brush_latest = true;
        if let Shape::Line(_, end) = shape {
            self.last_painted = Some(end);
        }
        if let Some(edit) = self.level().painting(brush, shape, group) {
            self.document.extend(label, edit);
        }
    }

    pub(crate) fn paint(&mut self, shape: Shape) {
        self.paint_with(
            step_label("level-step-paint", self.brush),
            self.brush,
            shape,
        );
    }

    /// The selection, if a fill that begins on this cell has to stay inside it. A mere click
    /// selects one cell, and that is not meant as a limit.
    pub(crate) fn limit_of_fill(&self, start: Cell) -> Option<&CellSet> {
        let selected = self.selection.region()?;
        (selected.bounds.first != selected.bounds.last && selected.cells.contains(start))
            .then_some(selected)
    }

    pub(crate) fn fill(&mut self, start: Cell, mut shape: Shape) {
        if let Some(limit) = self.limit_of_fill(start) {
            let cells = self.level().region(self.brush.layer, &shape);
            shape = Shape::Region(cells.intersection(&limit.cells).into());
        }
        self.paint_with(step_label("level-step-fill", self.brush), self.brush, shape);
    }

    pub fn stroke(&mut self, brush: Brush, from: Cell, to: Cell) {
        let label = if brush.id == NOTHING {
            tr!("level-step-erase")
        } else {
            step_label("level-step-paint", brush)
        };
        self.paint_with(label, brush, Shape::Line(from, to));
    }

    /// Paints the tile of the chosen family that joins the cells before and after `cell`.
    pub(crate) fn lay_path(&mut self, neighbours: [Option<Cell>; 2], cell: Cell) {
        let layer = self.brush.layer;
        let id = self
            .level()
            .path_tile(layer, self.brush.id, neighbours, cell);
        self.paint_with(
            tr!("level-step-path"),
            Brush::new(layer, id),
            Shape::Line(cell, cell),
        );
    }

    /// Puts down the stamp in hand, or else paints the selected cells, as one undo step.
    pub fn paint_selection(&mut self) {
        let Some(cell) = self.first_selected_cell() else {
            return;
        };
        if self.tool == Tool::Stamp {
            self.put_stamp(cell, true);
        } else if self.may_change(self.brush.layer.into()) {
            let region = self.selection.region().map(|region| region.cells.clone());
            self.paint(region.map_or(Shape::Line(cell, cell), Shape::Region));
        }
        self.document.commit();
    }

    /// Shows a new player on this cell, in place of any other preview, and selects them.
    pub(crate) fn preview_new_player(&mut self, at: Cell) {
        self.document.cancel();
        let (edit, id) = Edit::add_player(self.level(), at);
        self.document.preview(tr!("level-step-add-player"), edit);
        self.select(Selection::Player(id));
    }

    pub(crate) fn add_player_at_selection(&mut self) {
        if let Some(cell) = self.first_selected_cell()
            && self.may_change(Part::Players)
        {
            self.preview_new_player(self.level().map.area().nearest(cell));
            self.document.commit();
        }
    }

    pub(crate) fn remove_player(&mut self, id: ObjectId) {
        self.document.apply(
            tr!("level-step-remove-player"),
            Edit::Players(ListEdit::remove(vec![id])),
        );
    }

    pub(crate) fn add_message(&mut self, at: Cell) {
        let item = Message {
            origin: Origin::fresh(),
            x: at.x,
            y: at.y,
            text: String::new(),
        };
        self.message_to_type = Some(item.origin.id);
        let insertion = ListEdit::put(vec![item]);
        self.document
            .apply(tr!("level-add-message"), Edit::Intro(insertion));
    }

    pub(crate) fn add_message_at_selection(&mut self) {
        if let Some(cell) = self.first_selected_cell()
            && self.may_change(Part::Intro)
        {
            self.add_message(cell);
        }
    }
}
