//! What the panels of the editor share, and every operation on it. None of this needs a window.

mod adding;
mod arranging;
mod attention;
mod changing;
pub(crate) mod correcting;
mod draft;
mod dragging;
pub(crate) mod finding;
pub(crate) mod folding;
mod navigating;
mod operating;
mod pasting;
mod reading;
pub(crate) mod reshaping;
pub(crate) mod rows;
mod selection;
pub(crate) mod stand_ins;
pub(crate) mod survey;
mod translating;
pub(crate) mod wayfinding;

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Weak};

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
use self::stand_ins::StandIns;
use self::survey::Survey;
pub(crate) use self::translating::Copied;
use self::translating::Locales;
use self::wayfinding::{Focus, Trail};
use super::Dialogue;
use super::board::Board;
use super::board::card::{HEADER_HEIGHT, WIDTH};
use super::board::chapters::LEAST_NODES;
use super::file::source::Script;
use super::model::outline::Outline;
use super::model::side::{Patch, Side};
use crate::document::job::{Derived, Job, Waker};
use crate::document::operation::Agenda;
use crate::document::{AnyDocument, ObjectId, Severity};

/// An open dialogue, with its cards, the selection and the place that the preview has reached.
pub struct DialogueState {
    dialogue: Dialogue,
    /// The version of the document that `outline`, `board` and `reading` show.
    version: u64,
    outline: Arc<Outline>,
    board: Board,
    arranging: Option<Job<Arranged>>,
    /// This is a working copy, and its original was laying the cards out when it was made.
    is_arranged_elsewhere: bool,
    /// What the dialogue said when all cards were last laid out.
    arranged_from: Weak<Outline>,
    /// That had a syntax error, so the layout lacks whatever could not be read.
    is_layout_in_doubt: bool,
    selection: Selection,
    /// The way out that was last followed by keyboard.
    came_from: Option<NodePart>,
    trail: Trail,
    focus: Option<Focus>,
    reading: Reading,
    survey: Derived<Survey>,
    stand_ins: StandIns,
    runs_begun: u64,
    /// `None` until the first [`Self::update`].
    waker: Option<Waker>,
    /// The world point for the corner of a new card that has no better place. The graph keeps it
    /// in view.
    pub(crate) free_spot: Vec2,
    /// The nodes that hold a result of the search.
    pub(crate) found: Arc<HashSet<ObjectId>>,
    /// The words that the spelling check does not know.
    pub(crate) misspelt: Arc<HashSet<String>>,
    /// The speaker whose lines stand out. The empty name stands for the texts that name nobody.
    pub(crate) speaker_filter: Option<String>,
    pub(crate) attention: Attention,
    pub(crate) locales: Locales,
    /// The editor has yet to look up the translations of this.
    pub(crate) just_copied: Option<Copied>,
    agenda: Agenda<Self>,
}

/// A board that was laid out in the background.
struct Arranged {
    board: Board,
    /// Whether its places replace those in the side file.
    is_afresh: bool,
}

impl DialogueState {
    pub fn new(dialogue: Dialogue) -> Self {
        let is_source = matches!(dialogue, Dialogue::Source(_));
        let reading = Reading::new(&dialogue.outline(), is_source);
        Self::with_reading(dialogue, reading)
    }

    fn with_reading(dialogue: Dialogue, reading: Reading) -> Self {
        let outline = dialogue.outline();
        Self {
            version: dialogue.document().version(),
            reading,
            dialogue,
            outline,
            board: Board::default(),
            arranging: None,
            is_arranged_elsewhere: false,
            arranged_from: Weak::new(),
            is_layout_in_doubt: false,
            selection: Selection::Nothing,
            came_from: None,
            trail: Trail::default(),
            focus: None,
            survey: Derived::default(),
            stand_ins: StandIns::default(),
            misspelt: Arc::default(),
            speaker_filter: None,
            runs_begun: 0,
            waker: None,
            free_spot: -vec2(WIDTH / 2.0, HEADER_HEIGHT),
            found: Arc::default(),
            attention: Attention::default(),
            locales: Locales::default(),
            just_copied: None,
            agenda: Agenda::default(),
        }
    }

    pub fn into_dialogue(self) -> Dialogue {
        self.dialogue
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

    pub(crate) fn focus(&self) -> Option<&Focus> {
        self.focus.as_ref()
    }

    /// The whole board, or else the node that is in focus with its neighbours.
    pub fn shown_board(&self) -> &Board {
        self.focus().map_or(&self.board, |focus| &focus.board)
    }

    /// The groups and notes that go with [`Self::shown_board`].
    pub(crate) fn shown_patches(&self) -> &[Arc<Patch>] {
        match self.focus {
            Some(_) => &[],
            None => &self.side().patches,
        }
    }

    /// It may be a few edits behind.
    pub(crate) fn survey(&self) -> &Survey {
        static NONE_YET: LazyLock<Survey> = LazyLock::new(Survey::default);
        let latest = self.survey.latest().and_then(Result::ok);
        latest.unwrap_or(&NONE_YET)
    }

    pub(crate) fn is_surveying(&self) -> bool {
        self.survey.is_working()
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
        self.waker.is_none() || self.has_layout_coming()
    }

    fn has_layout_coming(&self) -> bool {
        self.arranging.is_some() || self.is_arranged_elsewhere
    }

    /// Call once a frame. The first call starts laying out the cards, and a later one takes the
    /// result.
    pub fn update(&mut self, waker: &Waker) {
        if self.waker.is_none() {
            self.waker = Some(waker.clone());
            self.start_arranging(false);
        }
        self.catch_up();
        self.survey.update(self.version, waker, || {
            let (outline, side) = (self.outline.clone(), self.dialogue.side().clone());
            move || Survey::of(&outline, &side)
        });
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
            let has_grown = outline.nodes.len() > self.outline.nodes.len();
            self.outline = outline;
            let link_count = self.board.link_count;
            self.follow_outline();
            if !self.has_layout_coming() && self.board.link_count == link_count {
                self.reading.follow_from_same_start(&self.outline);
            } else {
                self.reading.follow(&self.outline);
            }
            if has_grown && self.is_best_laid_out_as_on_opening() {
                self.start_arranging(false);
            }
        }
        self.board.follow_looks(&self.dialogue.side().cards);
        wayfinding::refresh_focus(self);
        if let Some(waker) = &self.waker {
            waker.wake();
        }
    }

    /// Whether the file has just been read again, as a translation is after its source's save, and
    /// nobody has placed its cards. A long story stays as it is, or its reader would be lost.
    fn is_best_laid_out_as_on_opening(&self) -> bool {
        let document = self.document();
        let is_reloaded = !document.is_dirty() && document.steps_done() == document.step_count();
        is_reloaded && self.side().cards.is_empty() && self.outline.nodes.len() < LEAST_NODES
    }

    /// Lays all cards out again, wherever the user has put them.
    pub(crate) fn arrange_afresh(&mut self) {
        self.start_arranging(true);
    }

    /// Takes the latest check's verdict. Cards that were laid out around a syntax error are laid out
    /// again once that is mended.
    pub(crate) fn follow_syntax(&mut self, has_error: bool) {
        if has_error {
            self.is_layout_in_doubt |= self.arranged_from.as_ptr() == Arc::as_ptr(&self.outline);
        } else if std::mem::take(&mut self.is_layout_in_doubt) {
            self.start_arranging(false);
        }
    }

    fn start_arranging(&mut self, is_afresh: bool) {
        let Some(waker) = &self.waker else {
            return;
        };
        let outline = self.outline.clone();
        self.arranged_from = Arc::downgrade(&outline);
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
        let link_count = self.board.link_count + 1;
        self.board = arranged.board;
        self.board.link_count = link_count;
        self.focus = None;
        self.attention.is_board_new = true;
        self.follow_outline();
        if arranged.is_afresh && !self.side().cards.is_empty() {
            self.store_cards("dialogue-arrange", Vec::new(), None);
        }
        self.board.follow_looks(&self.dialogue.side().cards);
    }

    fn follow_outline(&mut self) {
        if !self.has_layout_coming() && !self.board.follow(&self.outline, self.free_spot) {
            self.start_arranging(false);
        }
        self.deselect_what_is_gone();
    }
}
