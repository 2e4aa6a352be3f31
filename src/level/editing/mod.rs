//! What the level editor's panels share, and every operation on it.

mod floating;
mod forecast;
mod frame;
mod guiding;
mod layers;
mod operating;
mod painting;
mod playtest;
mod selection;
mod shelf;
mod solver;
mod stamps;
mod tool;
mod wires;

use self::floating::Floating;
pub use self::layers::{Layers, Part, Switches};
pub(crate) use self::operating::cell_count;
pub(crate) use self::playtest::Playtest;
pub use self::selection::{CellSet, Combine, Selection};
pub(crate) use self::shelf::{STAMP_SLOTS, StampShelf};
use self::solver::BackgroundSolver;
pub(crate) use self::solver::Way;
pub use self::stamps::Copied;
use self::stamps::Stamps;
pub use self::tool::Tool;
pub(crate) use self::wires::{Grip, Handle, WireKind};
use super::model::tiles::FLOOR;
use super::model::{Area, Brush, Cell, Edit, Layer, Level};
use crate::document::job::Waker;
use crate::document::operation::{Agenda, Operable};
use crate::document::{Action, Document, ObjectId};
use crate::tr;

/// How an operation wants the view of the map to change. The map's panel owns the camera, and
/// carries these out in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ViewRequest {
    /// Scroll to the cell if it is out of view.
    Show(Cell),
    /// Also zoom in far enough to make the cell out.
    ShowClosely(Cell),
    /// Put this point, in cells, in the middle.
    CentreOn(glam::Vec2),
    /// The level's cells have all moved by this much; move with them.
    Follow {
        right: i32,
        down: i32,
    },
    FrameLevel,
    /// The map no longer covers this area. If that was all in view, so is the map now.
    FollowResize(Area),
}

/// The part of the level that the map shows, in cells and fractions of cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visible {
    pub min: glam::Vec2,
    pub max: glam::Vec2,
}

pub struct LevelState {
    pub document: Document<Level>,
    pub layers: Layers,
    selection: Selection,
    floating: Option<Floating>,
    is_opaque: bool,
    tool: Tool,
    /// The tool that letting go of a stamp goes back to.
    tool_before_stamp: Tool,
    brush: Brush,
    /// If the button on the brush is a switch, whether that can be pressed.
    switch_is_ready: Option<bool>,
    /// The group that painted switches join.
    pub switch_group: i32,
    has_chosen_a_switch: bool,
    /// Whether the brush has been chosen or used since the selection was.
    is_brush_latest: bool,
    /// Where a Shift+click draws its line from.
    pub(crate) last_painted: Option<Cell>,
    stamps: Stamps,
    playtest: Option<Playtest>,
    pub(crate) solver: BackgroundSolver,
    /// The action that the wire tool adds. With `None` it goes by the tiles at the wire's ends.
    pub(crate) wire_kind: Option<WireKind>,
    /// The cell under the pointer.
    pub(crate) hovered: Option<Cell>,
    /// `None` until the map has been drawn.
    pub(crate) visible: Option<Visible>,
    /// A message that has just been added, whose text field should take the keyboard.
    pub(crate) message_to_type: Option<ObjectId>,
    view_requests: Vec<ViewRequest>,
    /// Warnings that the user has yet to be shown.
    notices: Vec<String>,
    agenda: Agenda<Self>,
}

impl LevelState {
    pub fn new(document: Document<Level>) -> Self {
        let switch_group = document.model().unused_group();
        Self::with_switch_group(document, switch_group)
    }

    fn with_switch_group(document: Document<Level>, switch_group: i32) -> Self {
        Self {
            switch_group,
            document,
            layers: Layers::default(),
            selection: Selection::Nothing,
            floating: None,
            is_opaque: false,
            tool: Tool::Brush,
            tool_before_stamp: Tool::Brush,
            switch_is_ready: None,
            has_chosen_a_switch: false,
            is_brush_latest: true,
            last_painted: None,
            stamps: Stamps::default(),
            brush: Brush::new(Layer::Map, FLOOR),
            playtest: None,
            solver: BackgroundSolver::default(),
            wire_kind: None,
            hovered: None,
            visible: None,
            message_to_type: None,
            view_requests: Vec::new(),
            notices: Vec::new(),
            agenda: Agenda::default(),
        }
    }

    pub fn level(&self) -> &Level {
        self.document.model()
    }

    /// Catches up with what undo, redo, a reload or a script has done to the document. The solver
    /// starts a search only if `may_solve`.
    pub fn update(&mut self, waker: &Waker, may_solve: bool) {
        self.forget_missing_player();
        self.follow_undo_of_floating();
        self.update_playtest();
        self.solver.update(&self.document, waker, may_solve);
        self.update_guidance(waker);
    }

    /// Does what an inspector's field asks for, if anything. `step` is the Fluent key that names
    /// the undo step.
    pub(crate) fn perform<T>(
        &mut self,
        step: &str,
        action: Option<Action<T>>,
        to_edit: impl FnOnce(T) -> Edit,
    ) {
        if let Some(action) = action {
            self.document.perform(tr!(step), action.map(to_edit));
        }
    }

    /// What Escape does when there is no drag to cancel. Each press leaves one thing: the stamp,
    /// then the playtest, then the move of a floating selection, then the selection.
    pub fn back_out(&mut self) {
        if self.tool == Tool::Stamp {
            self.tool = self.tool_before_stamp;
        } else if self.playtest.is_some() {
            self.stop_playing();
        } else if self.is_floating() {
            self.operate(tr!("level-put-back"), self.selection_size(), Self::put_back);
        } else {
            self.select(Selection::Nothing);
        }
    }

    pub(crate) fn request_view(&mut self, request: ViewRequest) {
        self.view_requests.push(request);
    }

    pub(crate) fn take_view_requests(&mut self) -> Vec<ViewRequest> {
        std::mem::take(&mut self.view_requests)
    }

    pub(crate) fn warn(&mut self, notice: String) {
        if self.notices.last() != Some(&notice) {
            self.notices.push(notice);
        }
    }

    pub(crate) fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
