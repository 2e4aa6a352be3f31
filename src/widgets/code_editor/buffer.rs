//! The editor's copy of the text, and the selection in it.
//!
//! Edits are applied to the copy at once, so that several keys in one frame see one another, and
//! are handed to the document as actions. Whatever else differs from the document at the next frame
//! is an undo or an outside change.

use std::cell::LazyCell;
use std::ops::{Range, RangeInclusive};

use ropey::Rope;
use ropey::iter::Chunks;

use super::columns::Columns;
use super::folding::Folds;
use super::line_map::LineMap;
use super::marks::Marks;
use super::motion::Navigate;
use super::syntax::{Cached, Highlighter, Syntax};
use crate::document::Action;
use crate::document::text::{Splice, Text};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Selection {
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(caret: usize) -> Self {
        Self {
            anchor: caret,
            caret,
        }
    }

    pub fn of(bytes: Range<usize>) -> Self {
        Self {
            anchor: bytes.start,
            caret: bytes.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn map(self, moved: impl Fn(usize) -> usize) -> Self {
        Self {
            anchor: moved(self.anchor),
            caret: moved(self.caret),
        }
    }
}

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

pub struct Breakpoint {
    /// Any byte on its line.
    pub byte: usize,
    pub condition: String,
}

impl Breakpoint {
    pub fn line(&self, rope: &Rope) -> usize {
        rope.byte_to_line(rope.snap(self.byte))
    }
}

/// The pair of brackets at the caret, kept until the text or the caret changes.
#[derive(Default)]
struct MatchedBrackets {
    pair: Option<[usize; 2]>,
    revision: u64,
    caret: usize,
}

pub struct Buffer {
    text: Text,
    /// The document's version that the copy is known to equal.
    version: Option<u64>,
    /// Counts changes to the copy.
    pub revision: u64,
    pub selection: Selection,
    /// The column that moving up and down tries to keep.
    goal_column: Option<usize>,
    pub reveal: Option<Reveal>,
    /// One level of the file's indentation, once it has shown any.
    pub indent_unit: Option<String>,
    pub copied_line: Option<String>,
    pub columns: Columns,
    pub syntax: Box<dyn Syntax>,
    pub marks: Marks,
    pub folds: Folds,
    pub breakpoints: Vec<Breakpoint>,
    brackets: MatchedBrackets,
    pub run: Option<Run>,
    run_id: u64,
    has_edited_the_start: bool,
    actions: Vec<Action<Vec<Splice>>>,
}

impl Buffer {
    /// `first_run_id` keeps this editor's runs apart from those of other widgets on the same
    /// document.
    pub fn new(highlighter: impl Highlighter, first_run_id: u64) -> Self {
        Self {
            text: Text::new(&"".into()),
            version: None,
            revision: 0,
            selection: Selection::default(),
            goal_column: None,
            reveal: None,
            indent_unit: None,
            copied_line: None,
            columns: Columns::default(),
            syntax: Box::new(Cached::new(highlighter)),
            marks: Marks::default(),
            folds: Folds::default(),
            breakpoints: Vec::new(),
            brackets: MatchedBrackets::default(),
            run: None,
            run_id: first_run_id,
            has_edited_the_start: false,
            actions: Vec::new(),
        }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn rope(&self) -> &Rope {
        self.text.rope()
    }

    pub(crate) fn column_of(&mut self, byte: usize) -> usize {
        self.columns.column_of(self.text.rope(), byte)
    }

    pub(crate) fn byte_at(&mut self, line: usize, column: f64) -> usize {
        let rope = self.text.rope();
        if line < rope.len_lines() {
            self.columns.byte_at(rope, line, column)
        } else {
            rope.len_bytes()
        }
    }

    /// Whether the byte is outside strings and comments.
    pub(crate) fn is_code(&mut self, byte: usize) -> bool {
        self.syntax
            .is_code(self.text.rope(), self.text.rope().snap(byte))
    }

    pub(crate) fn brackets(&mut self) -> Option<[usize; 2]> {
        let revision = self.revision;
        let caret = self.selection.caret;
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

    /// A selection that ends at the start of a line leaves that line out.
    pub(crate) fn selected_lines(&self) -> RangeInclusive<usize> {
        let bytes = self.selection.range();
        self.rope().byte_to_line(bytes.start)
            ..=self
                .rope()
                .byte_to_line(bytes.end.saturating_sub(1).max(bytes.start))
    }

    /// Ends a run of typing. A place outside the text, or inside a character, is moved to a valid
    /// one.
    pub fn select(&mut self, selection: Selection) {
        self.place(selection);
        self.run = None;
    }

    /// Like [`Self::select`], as part of an edit.
    pub fn place(&mut self, selection: Selection) {
        self.selection = selection.map(|at| self.rope().snap(at));
        self.goal_column = None;
        self.reveal = self.reveal.or(Some(Reveal::Nearest));
    }

    pub fn move_to(&mut self, caret: usize, extends: bool) {
        self.select(Selection {
            anchor: if extends {
                self.selection.anchor
            } else {
                caret
            },
            caret,
        });
    }

    pub(crate) fn move_by_lines(&mut self, lines: isize, extends: bool) {
        let column = self
            .goal_column
            .unwrap_or_else(|| self.column_of(self.selection.caret));
        let hidden = self.hidden();
        let row = hidden.row_of(self.rope().byte_to_line(self.selection.caret));
        let line = row.checked_add_signed(lines).map(|row| hidden.line_in(row));
        let caret = line.map_or(0, |line| self.byte_at(line, column as f64));
        self.move_to(caret, extends);
        self.goal_column = Some(column);
    }

    /// `splices` are in order, do not overlap, and all refer to the present text. The selection
    /// moves with the text around it.
    pub fn edit(&mut self, mut splices: Vec<Splice>, run: Option<Run>) {
        splices
            .retain(|splice| self.rope().byte_slice(splice.bytes.clone()) != splice.text.as_str());
        let Some(start) = splices.first().map(|splice| splice.bytes.start) else {
            return;
        };
        let selection = self.selection.map(|at| moved(&splices, at));
        self.marks.shift(|at| moved(&splices, at));
        self.shift_anchors(|at| moved(&splices, at));
        splices.reverse();
        self.text.apply(splices.clone());
        self.forget_from(start);
        self.place(selection);
        self.version = None;
        self.has_edited_the_start |= start == 0;
        if std::mem::replace(&mut self.run, run) != run {
            self.run_id = self.run_id.wrapping_add(1);
        }
        self.actions.push(if run.is_some() {
            Action::Merge(self.run_id, splices)
        } else {
            Action::Apply(splices)
        });
    }

    fn shift_anchors(&mut self, moved: impl Fn(usize) -> usize) {
        for anchor in &mut self.folds.anchors {
            *anchor = moved(*anchor);
        }
        for breakpoint in &mut self.breakpoints {
            breakpoint.byte = moved(breakpoint.byte);
        }
    }

    pub(crate) fn take_actions(&mut self) -> Vec<Action<Vec<Splice>>> {
        std::mem::take(&mut self.actions)
    }

    fn forget_from(&mut self, byte: usize) {
        let line = self.rope().byte_to_line(byte);
        self.columns.forget_from(line, byte);
        self.syntax.forget_from(line);
        self.revision += 1;
    }

    /// Takes on the document's text. Returns how many lines a reload has added above `top_line`.
    pub fn sync(&mut self, text: &Text, version: u64, top_line: usize) -> isize {
        if self.version.replace(version) == Some(version) {
            return 0;
        }
        let old = std::mem::replace(&mut self.text, text.clone());
        let old = old.rope();
        let new = text.rope();
        let same_start = same_bytes(old.chunks(), new.chunks(), false);
        if same_start == old.len_bytes() && same_start == new.len_bytes() {
            return 0;
        }
        let is_first_text = self.revision == 0 && old.len_bytes() == 0;
        self.forget_from(same_start);
        self.run = None;
        if is_first_text {
            return 0;
        }

        let [old_chunks, new_chunks] = [old, new].map(|rope| {
            let (chunks, ..) = rope.chunks_at_byte(rope.len_bytes());
            chunks.reversed()
        });
        let same_end = same_bytes(old_chunks, new_chunks, true);
        // A freshly read text reports `0..0` as its last change. So does a deletion at the very
        // start, which must not be taken for a reload.
        let is_reload = text.last_change() == (0..0)
            && !(self.has_edited_the_start && same_end == new.len_bytes());
        let same_end = same_end.min(old.len_bytes().min(new.len_bytes()) - same_start);
        let old_end = old.len_bytes() - same_end;
        let new_end = new.len_bytes() - same_end;
        let line_map = LazyCell::new(|| LineMap::between(old, new, same_start, [old_end, new_end]));
        let moved = |at: usize| {
            if at <= same_start {
                return new.snap(at);
            } else if at >= old_end {
                return new.snap(at - old_end + new_end);
            }
            let line = old.byte_to_line(at);
            let new_line = if is_reload {
                line_map.new_line(line)
            } else {
                line
            };
            let new_line = new.line_range(new_line.min(new.len_lines() - 1));
            new.snap((new_line.start + at - old.line_to_byte(line)).min(new_line.end))
        };
        self.shift_anchors(moved);
        if !is_reload {
            self.marks.shift(moved);
            self.select(Selection::at(text.last_change().end));
            self.reveal = Some(Reveal::Centred);
            return 0;
        }
        self.marks.place(new);
        self.selection = self.selection.map(moved);
        self.indent_unit = None;
        if top_line > 0 {
            line_map.new_line(top_line) as isize - top_line as isize
        } else {
            0
        }
    }
}

/// Where `at` is after the splices. From within a replaced stretch it goes to the end of the new
/// text.
fn moved(splices: &[Splice], at: usize) -> usize {
    let earlier = splices
        .iter()
        .take_while(|splice| splice.bytes.start < at || splice.bytes.end == at);
    earlier.fold(at, |moved, Splice { bytes, text }| {
        moved + text.len() - (bytes.end.min(at) - bytes.start)
    })
}

/// How many bytes two texts share at their start, or at their end if the chunks come `backwards`.
fn same_bytes<'a>(mut ours: Chunks<'a>, mut theirs: Chunks<'a>, backwards: bool) -> usize {
    let (mut a, mut b, mut count): (&[u8], &[u8], usize) = (&[], &[], 0);
    loop {
        for (bytes, chunks) in [(&mut a, &mut ours), (&mut b, &mut theirs)] {
            if bytes.is_empty() {
                let Some(chunk) = chunks.next() else {
                    return count;
                };
                *bytes = chunk.as_bytes();
            }
        }
        let length = a.len().min(b.len());
        let [(near_a, rest_a), (near_b, rest_b)] = [a, b].map(|bytes| {
            if backwards {
                (
                    &bytes[bytes.len() - length..],
                    &bytes[..bytes.len() - length],
                )
            } else {
                bytes.split_at(length)
            }
        });
        // Versions of a rope share most of their chunks.
        if !std::ptr::eq(near_a, near_b) && near_a != near_b {
            let matches = near_a.iter().zip(near_b).map(|(a, b)| a == b);
            let run = if backwards {
                matches.rev().position(|same| !same)
            } else {
                { matches }.position(|same| !same)
            };
            return count + run.unwrap_or(length);
        }
        a = rest_a;
        b = rest_b;
        count += length;
    }
}
