//! What the panels of the editor share, and every operation on it. None of this needs a window.

mod adding;
mod arranging;
mod attention;
mod changing;
mod draft;
mod dragging;
pub(crate) mod finding;
mod navigating;
mod pasting;
mod reading;
mod selection;

use std::collections::HashSet;
use std::sync::Arc;

use glam::{Vec2, vec2};

pub(crate) use self::adding::NewItem;
pub(crate) use self::arranging::Alignment;
pub(crate) use self::attention::{
    Approach, Attention, TypingOn, TypingRequest, View, WantedDefinition,
};
pub(crate) use self::draft::{Candidate, Draft};
pub(crate) use self::dragging::Held;
pub(crate) use self::reading::Reading;
pub use self::selection::{NodePart, Selection};
use super::Dialogue;
use super::board::Board;
use super::board::card::{HEADER_HEIGHT, WIDTH};
use super::file::source::Script;
use super::model::outline::Outline;
use super::model::side::Side;
use crate::document::job::{Job, Waker};
use crate::document::{AnyDocument, ObjectId, Severity};

/// An open dialogue, with its cards, the selection and the place that the preview has reached.
pub struct DialogueState {
    dialogue: Dialogue,
    /// The version of the document that `outline`, `board` and `reading` show.
    version: u64,
    outline: Arc<Outline>,
    board: Board,
    arranging: Option<Job<Arranged>>,
    selection: Selection,
    /// The way out that was last followed by keyboard.
    came_from: Option<NodePart>,
    reading: Reading,
    runs_begun: u64,
    /// `None` until the first [`Self::update`].
    waker: Option<Waker>,
    /// The world point for the corner of a new card that has no better place. The graph keeps it
    /// in view.
    pub(crate) free_spot: Vec2,
    /// The nodes that hold a result of the search.
    pub(crate) found: Arc<HashSet<ObjectId>>,
    pub(crate) attention: Attention,
}

/// A board that was laid out in the background.
struct Arranged {
    board: Board,
    /// Whether its places replace those in the side file.
    is_afresh: bool,
}

impl DialogueState {
    pub fn new(dialogue: Dialogue) -> Self {
        let outline = dialogue.outline();
        Self {
            version: dialogue.document().version(),
            reading: Reading::new(&outline, matches!(dialogue, Dialogue::Source(_))),
            dialogue,
            outline,
            board: Board::default(),
            arranging: None,
            selection: Selection::Nothing,
            came_from: None,
            runs_begun: 0,
            waker: None,
            free_spot: -vec2(WIDTH / 2.0, HEADER_HEIGHT),
            found: Arc::default(),
            attention: Attention::default(),
        }
    }

    pub fn document(&self) -> &dyn AnyDocument {
        self.dialogue.document()
    }

    /// Follow a change that is made through this with [`Self::catch_up`].
    pub fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.dialogue.document_mut()
    }

    pub fn outline(&self) -> &Arc<Outline> {
        &self.outline
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn side(&self) -> &Side {
        self.dialogue.side()
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// The source, unless this is a compiled file.
    pub(crate) fn script(&self) -> Option<&Script> {
        match &self.dialogue {
            Dialogue::Source(document) => Some(document.model()),
            Dialogue::Compiled(_) => None,
        }
    }

    pub(crate) fn is_source(&self) -> bool {
        self.script().is_some()
    }

    /// Whether the cards are still being laid out.
    pub fn is_arranging(&self) -> bool {
        self.waker.is_none() || self.arranging.is_some()
    }

    /// Call once a frame. The first call starts laying out the cards, and a later one takes the
    /// result.
    pub fn update(&mut self, waker: &Waker) {
        if self.waker.is_none() {
            self.waker = Some(waker.clone());
            self.start_arranging(false);
        }
        self.catch_up();
        match Job::take_finished(&mut self.arranging) {
            Some(Ok(arranged)) => self.take_board(arranged),
            Some(Err(problem)) => self.attention.tell(Severity::Error, problem.message),
            None => {}
        }
    }

    /// Brings everything that is derived from the document up to date.
    pub fn catch_up(&mut self) {
        let version = self.dialogue.document().version();
        if std::mem::replace(&mut self.version, version) == version {
            return;
        }
        let outline = self.dialogue.outline();
        if !Arc::ptr_eq(&outline, &self.outline) {
            self.outline = outline;
            self.reading.follow(&self.outline);
            self.follow_outline();
        }
        self.board.follow_looks(&self.dialogue.side().cards);
        if let Some(waker) = &self.waker {
            waker.wake();
        }
    }

    /// Lays all cards out again, wherever the user has put them.
    pub(crate) fn arrange_afresh(&mut self) {
        self.start_arranging(true);
    }

    fn start_arranging(&mut self, is_afresh: bool) {
        let Some(waker) = &self.waker else {
            return;
        };
        let outline = self.outline.clone();
        let looks = self.side().cards.clone();
        self.arranging = Some(Job::spawn(waker, move |_| {
            let board = if is_afresh {
                Board::rearranged(&outline, &looks)
            } else {
                Board::as_stored(&outline, &looks)
            };
            Arranged { board, is_afresh }
        }));
    }

    fn take_board(&mut self, arranged: Arranged) {
        self.board = arranged.board;
        self.attention.is_board_new = true;
        self.follow_outline();
        if arranged.is_afresh && !self.side().cards.is_empty() {
            self.store_cards("dialogue-arrange", Vec::new(), None);
        }
        self.board.follow_looks(&self.dialogue.side().cards);
    }

    fn follow_outline(&mut self) {
        if self.arranging.is_none() && !self.board.follow(&self.outline, self.free_spot) {
            self.start_arranging(false);
        }
        self.deselect_what_is_gone();
    }
}
