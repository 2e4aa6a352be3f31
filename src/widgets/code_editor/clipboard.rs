//! Cutting, copying and pasting, at any number of carets.

use std::ops::Range;
use std::sync::Arc;

use super::buffer::{Buffer, Change};
use super::motion::Navigate;
use super::selections::Selection;
use crate::document::text::Splice;

const USUAL_LINE_BYTES: usize = 40;

/// What was last copied here. The system's clipboard keeps only the text.
#[derive(Clone, Default)]
pub struct Copied {
    text: String,
    /// One for each caret, or for each line that had one.
    pieces: Vec<String>,
    /// Nothing was selected, so the carets' lines were taken, with their endings.
    is_lines: bool,
}

fn is_nothing_selected(buffer: &Buffer) -> bool {
    buffer
        .selections()
        .all()
        .iter()
        .all(|selection| selection.is_empty())
}

/// The selections or, if nothing is selected, the carets' lines.
fn copied_ranges(buffer: &Buffer) -> Vec<Range<usize>> {
    let rope = buffer.rope();
    let takes_lines = is_nothing_selected(buffer);
    let range = |selection: &Selection| {
        if takes_lines {
            rope.whole_line(rope.byte_to_line(selection.caret))
        } else {
            selection.range()
        }
    };
    let mut ranges: Vec<_> = buffer.selections().all().iter().map(range).collect();
    ranges.dedup();
    ranges
}

impl Copied {
    /// Returns the text for the clipboard.
    pub fn copy(&mut self, buffer: &Buffer) -> String {
        let piece = |bytes| buffer.rope().text(bytes).into_owned();
        self.pieces = copied_ranges(buffer).into_iter().map(piece).collect();
        self.is_lines = is_nothing_selected(buffer);
        let separator = if self.is_lines {
            ""
        } else {
            buffer.text().newline()
        };
        self.text = self.pieces.join(separator);
        self.text.clone()
    }

    pub fn cut(&mut self, buffer: &mut Buffer) -> String {
        let text = self.copy(buffer);
        buffer.operate_on_selection(|buffer| {
            let removals = copied_ranges(buffer)
                .into_iter()
                .map(|bytes| Splice::new(bytes, ""));
            buffer.edit(removals.collect(), None);
        });
        text
    }

    pub fn paste(self: Arc<Self>, buffer: &mut Buffer, text: String) {
        let size = buffer.selection_size() + text.len() / USUAL_LINE_BYTES;
        buffer.operate(size, move |buffer| self.insert(buffer, &text));
    }

    /// With as many pieces or lines as there are carets, each caret gets one. Lines that were copied
    /// with nothing selected go above the caret's line, not into the middle of it.
    fn insert(&self, buffer: &mut Buffer, text: &str) {
        let text = buffer.with_own_newlines(text);
        let is_ours = text == buffer.with_own_newlines(&self.text);
        let caret_count = buffer.selections().all().len();
        let goes_above =
            is_ours && self.is_lines && text.ends_with('\n') && is_nothing_selected(buffer);
        let pieces: Vec<&str> = if caret_count == 1 {
            vec![&text]
        } else if is_ours && self.pieces.len() == caret_count && (goes_above || !self.is_lines) {
            self.pieces.iter().map(String::as_str).collect()
        } else if !goes_above && text.lines().count() == caret_count {
            text.lines().collect()
        } else {
            vec![&text]
        };
        let mut pieces = pieces.into_iter().cycle();
        if goes_above {
            let above = copied_ranges(buffer).into_iter().zip(pieces);
            let splices = above.map(|(line, piece)| Splice::new(line.start..line.start, piece));
            return buffer.edit(splices.collect(), None);
        }
        buffer.change_each(None, |_, selection| {
            Change::replace(selection.range(), pieces.next().unwrap_or_default())
        });
    }
}
