//! What the level editor's panels share, and every operation on it.

mod frame;
mod layers;
mod painting;
mod playtest;
mod selection;
mod solver;
mod stamps;
mod tool;
mod wires;

pub use self::layers::{Layers, Part, Switches};
pub(crate) use self::playtest::{Playtest, Scene, SceneVersion};
pub use self::selection::{CellSet, Combine, Selection};
use self::solver::BackgroundSolver;
pub(crate) use self::stamps::STAMP_SLOTS;
use self::stamps::Stamps;
pub use self::tool::Tool;
pub(crate) use self::wires::{Grip, Handle, WireKind};
use super::model::tiles::FLOOR;
use super::model::{Brush, Cell, Edit, Layer, Level};
use crate::document::job::Waker;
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
    tool: Tool,
    brush: Brush,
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
}

impl LevelState {
    pub fn new(document: Document<Level>) -> Self {
        Self {
            stamps: Stamps::new(document.model()),
            document,
            layers: Layers::default(),
            selection: Selection::Nothing,
            tool: Tool::Brush,
            brush: Brush::new(Layer::Map, FLOOR),
            playtest: None,
            solver: BackgroundSolver::default(),
            wire_kind: None,
            hovered: None,
            visible: None,
            message_to_type: None,
            view_requests: Vec::new(),
            notices: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        self.document.model()
    }

    /// Catches up with what undo, redo, a reload or a script has done to the document. The solver
    /// starts a search only if `may_solve`.
    pub fn update(&mut self, waker: &Waker, may_solve: bool) {
        self.forget_missing_player();
        self.stamps.follow_reload(self.document.model());
        self.update_playtest();
        self.solver.update(&self.document, waker, may_solve);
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
    /// then the playtest, then the selection.
    pub fn back_out(&mut self) {
        if self.tool == Tool::Stamp {
            self.tool = Tool::Select;
        } else if self.playtest.is_some() {
            self.stop_playing();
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
