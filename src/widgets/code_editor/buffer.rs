//! The editor's copy of the text, and everything that keeps a place in it.
//!
//! Edits are applied to the copy at once, so that several keys in one frame see one another, and
//! are handed to the document as actions. Whatever else differs from the document at the next frame
//! is an undo or an outside change.

use std::ops::Range;

use ropey::Rope;

use super::breakpoints::Breakpoints;
use super::closers::{Closer, Closers};
use super::indentation;
use super::layout::Layout;
use super::marks::Marks;
use super::motion::Navigate;
use super::selections::{Selection, Selections};
use super::shift::{Overlap, Shift};
use super::syntax::{Cached, Highlighter, Syntax};
use super::trail::{Moment, Trail};
use crate::document::Action;
use crate::document::operation::measured;
use crate::document::text::{Splice, Text};
use crate::settings::CodeSettings;

/// How to scroll to a caret that is out of view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reveal {
    Nearest,
    Centred,
}

/// Edits of one kind in a row make one undo step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    Typing,
    Deleting,
    Tuning,
}

/// What a key does at one caret. Its places are those that the text would have if this were the
/// only change.
pub struct Change {
    /// In order, and all referring to the present text.
    pub splices: Vec<Splice>,
    pub selection: Selection,
    /// What it has typed for the user, to close something.
    pub closer: Option<Closer>,
}

impl Change {
    /// Leaves the caret after the new text.
    pub fn replace(bytes: Range<usize>, text: impl Into<String>) -> Self {
        let splice = Splice::new(bytes, text);
        Self {
            selection: Selection::at(splice.bytes.start + splice.text.len()),
            splices: vec![splice],
            closer: None,
        }
    }
}

/// The pair of brackets at the caret, kept until the text or the caret changes.
#[derive(Default)]
struct MatchedBrackets {
    pair: Option<[usize; 2]>,
    revision: u64,
    caret: usize,
}

/// A command that waits to become a [large edit](super::large_edit).
pub type Work = Box<dyn FnOnce(&mut Buffer) + Send>;

pub struct Buffer {
    text: Text,
    /// The document's version that the copy is known to equal.
    version: Option<u64>,
    /// Counts changes to the copy.
    pub revision: u64,
    selections: Selections,
    /// For each caret, the column that moving up and down tries to keep. Empty after any other move.
    pub goal_columns: Vec<usize>,
    pub reveal: Option<Reveal>,
    /// A byte in the first row in view, so that the view stays on its text through changes above.
    pub view_top: usize,
    pub settings: CodeSettings,
    /// One level of the file's indentation, once it has shown any.
    own_indent_unit: Option<String>,
    pub layout: Layout,
    pub syntax: Box<dyn Syntax>,
    pub marks: Marks,
    pub breakpoints: Breakpoints,
    pub closers: Closers,
    brackets: MatchedBrackets,
    trail: Trail,
    pub run: Option<Run>,
    run_id: u64,
    has_edited_the_start: bool,
    actions: Vec<Action<Vec<Splice>>>,
    /// The most lines or carets that a command may go through within a frame.
    pub most_at_once: usize,
    waiting: Vec<Work>,
}

impl Buffer {
    /// `first_run_id` keeps this editor's runs apart from those of other widgets on the same
    /// document.
    pub fn new(highlighter: impl Highlighter, first_run_id: u64) -> Self {
        Self {
            text: Text::new(&"".into()),
            version: None,
            revision: 0,
            selections: Selection::default().into(),
            goal_columns: Vec::new(),
            reveal: None,
            view_top: 0,
            settings: CodeSettings::default(),
            own_indent_unit: None,
            layout: Layout::default(),
            syntax: Box::new(Cached::new(highlighter)),
            marks: Marks::default(),
            breakpoints: Breakpoints::default(),
            closers: Closers::default(),
            brackets: MatchedBrackets::default(),
            trail: Trail::default(),
            run: None,
            run_id: first_run_id,
            has_edited_the_start: false,
            actions: Vec::new(),
            most_at_once: usize::MAX,
            waiting: Vec::new(),
        }
    }

    /// For another thread, without the actions and the commands that wait here.
    pub fn working_copy(&self) -> Self {
        Self {
            text: self.text.clone(),
            selections: self.selections.clone(),
            goal_columns: self.goal_columns.clone(),
            own_indent_unit: self.own_indent_unit.clone(),
            layout: self.layout.clone(),
            syntax: self.syntax.copied(),
            marks: self.marks.clone(),
            breakpoints: self.breakpoints.clone(),
            closers: self.closers.clone(),
            brackets: MatchedBrackets::default(),
            trail: self.trail.clone(),
            actions: Vec::new(),
            waiting: Vec::new(),
            ..*self
        }
    }

    /// Does `work` now if it goes through few lines or carets, and otherwise leaves it waiting. So
    /// whatever depends on the result belongs inside `work`.
    pub fn operate(&mut self, size: usize, work: impl FnOnce(&mut Self) + Send + 'static) {
        if size > self.most_at_once || self.has_waiting() {
            self.waiting.push(Box::new(work));
        } else {
            work(self);
        }
    }

    /// Like [`Self::operate`], for work on each selected line.
    pub fn operate_on_selection(&mut self, work: impl FnOnce(&mut Self) + Send + 'static) {
        self.operate(self.selection_size(), work);
    }

    /// How many lines are selected or have a caret. Past what fits in a frame, it stops counting.
    pub fn selection_size(&self) -> usize {
        let counted = self
            .selections
            .all()
            .iter()
            .take(self.most_at_once.saturating_add(1));
        let line_count = |selection: &Selection| {
            let lines = selection.lines(self.rope());
            lines.end() - lines.start() + 1
        };
        counted.map(line_count).sum()
    }

    /// The size of a search through the whole text, which passes over most lines.
    pub fn size_of_search(&self) -> usize {
        self.rope().len_lines() / 8
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn take_waiting(&mut self) -> Vec<Work> {
        std::mem::take(&mut self.waiting)
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn rope(&self) -> &Rope {
        self.text.rope()
    }

    /// The primary one.
    pub fn selection(&self) -> Selection {
        self.selections.primary()
    }

    pub fn selections(&self) -> &Selections {
        &self.selections
    }

    /// One level of indentation.
    pub(crate) fn indent_unit(&mut self) -> String {
        if !self.settings.follows_files_indentation {
            return self.settings.indent_unit();
        }
        if self.own_indent_unit.is_none() {
            self.own_indent_unit = indentation::detect_unit(self.rope());
        }
        let of_file = self.own_indent_unit.clone();
        of_file.unwrap_or_else(|| self.settings.indent_unit())
    }

    pub(crate) fn with_own_newlines(&self, text: &str) -> String {
        text.replace("\r\n", "\n")
            .replace(['\r', '\n'], self.text.newline())
    }

    /// Whether the byte is outside strings and comments.
    pub(crate) fn is_code(&mut self, byte: usize) -> bool {
        self.syntax
            .is_code(self.text.rope(), self.text.rope().snap(byte))
    }

    /// Whether a word typed at this place would be outside strings and comments.
    pub(crate) fn would_be_code(&mut self, at: usize) -> bool {
        self.syntax.would_be_code(self.text.rope(), at)
    }

    pub(crate) fn brackets(&mut self) -> Option<[usize; 2]> {
        let revision = self.revision;
        let caret = self.selection().caret;
        if self.brackets.revision != revision || self.brackets.caret != caret {
            let pair = self.syntax.brackets_at(self.text.rope(), caret);
            self.brackets = MatchedBrackets {
                pair,
                revision,
                caret,
            };
        }
        self.brackets.pair
    }

    /// Ends a run of typing. A place outside the text, or inside a character, is moved to a valid
    /// one.
    pub fn select(&mut self, selections: impl Into<Selections>) {
        self.place(&selections.into());
        self.run = None;
    }

    fn place(&mut self, selections: &Selections) {
        self.place_exactly(selections.map(|selection| selection.map(|at| self.rope().snap(at))));
    }

    /// For selections that are known to be valid in this text.
    fn place_exactly(&mut self, selections: Selections) {
        self.selections = selections;
        self.closers.forget_those_left(&self.selections);
        self.goal_columns.clear();
        self.reveal = self.reveal.or(Some(Reveal::Nearest));
    }

    /// Leaves one caret.
    pub fn move_to(&mut self, caret: usize, extends: bool) {
        self.select(self.selection().moved_to(caret, extends));
    }

    /// Leaves one caret, after the new text.
    pub fn replace(&mut self, bytes: Range<usize>, text: &str, run: Option<Run>) {
        let change = Change::replace(bytes, self.with_own_newlines(text));
        self.edit_and_select(change.splices, &change.selection.into(), run);
    }

    /// Replaces bytes around the primary caret, and the same text around each of the others. At a
    /// caret that has something else around it, `text` is just typed.
    pub fn replace_around_carets(&mut self, bytes: Range<usize>, text: &str) {
        let replaced = self.rope().text(bytes.clone()).into_owned();
        let before_caret = self.selection().caret.saturating_sub(bytes.start);
        let text = self.with_own_newlines(text);
        self.change_each(None, |buffer, selection| {
            let start = selection.caret.saturating_sub(before_caret);
            let around = start..start + replaced.len();
            let there = buffer.rope().get_byte_slice(around.clone());
            let is_alike = there.is_some_and(|there| there == replaced.as_str());
            Change::replace(if is_alike { around } else { selection.range() }, &text)
        });
    }

    /// Makes one edit of what `change_at` gives for each caret, which it is asked in order.
    pub fn change_each(
        &mut self,
        run: Option<Run>,
        mut change_at: impl FnMut(&mut Self, Selection) -> Change,
    ) {
        let before = self.selections.clone();
        let (mut splices, mut selections, mut closers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut reached, mut added, mut removed) = (0, 0, 0);
        for &selection in measured(0.3, before.all()) {
            let change = change_at(self, selection);
            let (added_before, removed_before) = (added, removed);
            let moved = |at: usize| (at + added_before).saturating_sub(removed_before);
            let mut is_clipped = false;
            for Splice { bytes, text } in change.splices {
                // Two carets in one word may both want to delete it.
                is_clipped |= bytes.start < reached;
                let bytes = bytes.start.max(reached)..bytes.end.max(reached);
                reached = bytes.end;
                added += text.len();
                removed += bytes.len();
                splices.push(Splice { bytes, text });
            }
            if is_clipped {
                selections.push(Selection::at(reached + added - removed));
            } else {
                selections.push(change.selection.map(moved));
                closers.extend(change.closer.map(|closer| closer.map(moved)));
            }
        }
        let selections = Selections::new(selections, before.primary_index());
        self.edit_and_select(splices, &selections, run);
        self.closers.add(closers);
    }

    /// `splices` are in order, do not overlap, and all refer to the present text. The selections
    /// move with the text around them.
    pub fn edit(&mut self, splices: Vec<Splice>, run: Option<Run>) {
        let splices = self.without_idle(splices);
        if !splices.is_empty() {
            let shift = Shift::new(&splices);
            let selections = self.selections.map(|old| old.map(|at| shift.after(at)));
            self.edit_and_select(splices, &selections, run);
        }
    }

    /// Like [`Self::edit`], with the selections that the new text is to have.
    pub fn edit_and_select(
        &mut self,
        splices: Vec<Splice>,
        selections: &Selections,
        run: Option<Run>,
    ) {
        let splices = self.without_idle(splices);
        let shift = Shift::new(&splices);
        self.rearrange(&splices, |at| shift.after(at), selections, run);
    }

    /// For splices that take text elsewhere. `moved` says where breakpoints, folds and problems go.
    pub fn rearrange(
        &mut self,
        splices: &[Splice],
        moved: impl Fn(usize) -> usize,
        selections: &Selections,
        run: Option<Run>,
    ) {
        let Some(start) = splices.first().map(|splice| splice.bytes.start) else {
            return self.place(selections);
        };
        let before = self.moment();
        let shift = Shift::new(splices);
        self.closers.shift(&shift);
        self.view_top = shift.before(self.view_top);
        self.marks.shift(&moved);
        let last_first: Vec<Splice> = splices.iter().rev().cloned().collect();
        self.text.apply(last_first.clone());
        self.follow_change(start, moved);
        self.place(selections);
        self.version = None;
        self.has_edited_the_start |= start == 0;

        let continues_step = std::mem::replace(&mut self.run, run) == run && run.is_some();
        if !continues_step {
            self.run_id = self.run_id.wrapping_add(1);
        }
        // A colour is picked away from the caret, and its undo should show the colour.
        if run != Some(Run::Tuning) {
            let after = self.moment();
            self.trail.record(before, after, continues_step);
        }
        self.actions.push(if run.is_some() {
            Action::Merge(self.run_id, last_first)
        } else {
            Action::Apply(last_first)
        });
    }

    fn without_idle(&self, mut splices: Vec<Splice>) -> Vec<Splice> {
        splices.retain(|Splice { bytes, text }| {
            bytes.len() != text.len() || self.rope().byte_slice(bytes.clone()) != text.as_str()
        });
        splices
    }

    fn moment(&self) -> Moment {
        Moment {
            rope: self.rope().clone(),
            selections: self.selections.clone(),
        }
    }

    /// The text has changed from this byte on.
    fn follow_change(&mut self, byte: usize, moved: impl Fn(usize) -> usize) {
        let rope = self.text.rope();
        self.breakpoints.shift(&moved);
        self.layout.follow_change(rope, byte, &moved);
        self.syntax.forget_from(rope.byte_to_line(byte));
        self.revision += 1;
    }

    pub(crate) fn take_actions(&mut self) -> Vec<Action<Vec<Splice>>> {
        std::mem::take(&mut self.actions)
    }

    /// Takes on the document's text.
    pub fn sync(&mut self, text: &Text, version: u64) {
        if self.version.replace(version) == Some(version) {
            return;
        }
        let old = std::mem::replace(&mut self.text, text.clone());
        let (old, new) = (old.rope(), text.rope());
        let Some(overlap) = Overlap::of(old, new) else {
            return;
        };
        self.run = None;
        self.closers = Closers::default();
        if self.revision == 0 && old.len_bytes() == 0 {
            return self.follow_change(0, |at| at);
        }

        // A freshly read text reports `0..0` as its last change. So does a deletion at the very
        // start, which must not be taken for a reload.
        let remembered = self.trail.selections_after(old, new);
        let is_reload = remembered.is_none()
            && text.last_change() == (0..0)
            && !(self.has_edited_the_start && overlap.end == new.len_bytes());
        let moved = overlap.shift(old, new);
        self.follow_change(overlap.start, &moved);
        self.view_top = moved(self.view_top);
        if is_reload {
            self.marks.place(new);
            self.selections = self.selections.map(|selection| selection.map(&moved));
            self.own_indent_unit = None;
        } else {
            self.marks.shift(&moved);
            match remembered {
                Some(selections) => self.place_exactly(selections),
                None => self.select(Selection::at(text.last_change().end)),
            }
            self.reveal = Some(Reveal::Centred);
        }
    }
}
