//! Finding and replacing.

use std::ops::Range;

use regex::{Captures, Regex};

use super::buffer::{Buffer, Reveal};
use super::selections::Selection;
use crate::document::operation::stop_if_cancelled;
use crate::document::query::Query;
use crate::document::text::Splice;

#[derive(Clone, Default)]
pub struct Search {
    pub query: Query,
    pub replacement: String,
    /// The query that was last looked for, and what became of it. `None` for an empty one.
    compiled: Option<(Query, Result<Regex, String>)>,
    matches: Vec<Range<usize>>,
    /// The buffer's revision that `matches` are for.
    searched_revision: Option<u64>,
}

/// A match that splits a CRLF takes the whole of it or none. `None` if that leaves nothing of it.
fn whole_line_endings(text: &str, found: Range<usize>) -> Option<Range<usize>> {
    let snap =
        |at: usize| at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'));
    let bytes = snap(found.start)..snap(found.end);
    (bytes == found || !bytes.is_empty()).then_some(bytes)
}

impl Search {
    fn pattern(&self) -> Option<&Regex> {
        self.compiled.as_ref()?.1.as_ref().ok()
    }

    /// What is wrong with the pattern that [`Self::matches`] last looked for.
    pub fn fault(&self) -> Option<&str> {
        Some(self.compiled.as_ref()?.1.as_ref().err()?)
    }

    /// In order. The text is searched only when it or the query has changed.
    pub fn matches(&mut self, buffer: &Buffer) -> &[Range<usize>] {
        let wanted = Some(&self.query).filter(|query| !query.text.is_empty());
        if self.compiled.as_ref().map(|(query, _)| query) != wanted {
            self.compiled = wanted.map(|query| (query.clone(), query.compile()));
            self.searched_revision = None;
        }
        if self.searched_revision.replace(buffer.revision) != Some(buffer.revision) {
            self.matches = self.pattern().map_or_else(Vec::new, |pattern| {
                let text = String::from(buffer.rope());
                let found = pattern.find_iter(&text);
                found
                    .filter_map(|found| whole_line_endings(&text, found.range()))
                    .collect()
            });
        }
        &self.matches
    }

    /// Which match is selected.
    pub fn current(&mut self, buffer: &Buffer) -> Option<usize> {
        let selected = buffer.selection().range();
        let ends = |bytes: &Range<usize>| (bytes.start, bytes.end);
        self.matches(buffer)
            .binary_search_by_key(&ends(&selected), ends)
            .ok()
    }

    /// Selects the first match from `at` on, or the last before it, going round the ends of the
    /// text.
    pub(crate) fn select_from(&mut self, buffer: &mut Buffer, at: usize, forwards: bool) {
        let matches = self.matches(buffer);
        let next = matches.partition_point(|found| found.start < at);
        let index = (next + matches.len()).saturating_sub(usize::from(!forwards));
        if let Some(index) = index.checked_rem(matches.len()) {
            buffer.select(Selection::of(matches[index].clone()));
            buffer.reveal = Some(Reveal::Centred);
        }
    }

    pub fn step(&mut self, buffer: &mut Buffer, forwards: bool) {
        let selected = buffer.selection().range();
        // A pattern such as `^` matches no text, and would be found at the caret again.
        let is_on_empty_match = selected.is_empty() && self.current(buffer).is_some();
        let at = if forwards {
            selected.end + usize::from(is_on_empty_match)
        } else {
            selected.start
        };
        self.select_from(buffer, at, forwards);
    }

    /// A splice for each match whose bytes are wanted.
    fn replacements(
        &mut self,
        buffer: &Buffer,
        is_wanted: impl Fn(&Range<usize>) -> bool,
    ) -> Vec<Splice> {
        self.matches(buffer);
        let Some(pattern) = self.pattern() else {
            return Vec::new();
        };
        let text = String::from(buffer.rope());
        let splice = |found: Captures| {
            stop_if_cancelled();
            let bytes = whole_line_endings(&text, found.get_match().range()).filter(&is_wanted)?;
            let new = (self.query).replacement(&self.replacement, pattern, &found, "\n");
            Some(Splice::new(bytes, buffer.with_own_newlines(&new)))
        };
        pattern.captures_iter(&text).filter_map(splice).collect()
    }

    /// Replaces the selection if it is a match, and goes on to the next.
    pub(crate) fn replace_current(&mut self, buffer: &mut Buffer) {
        // It passes over the other matches.
        let size = self.matches(buffer).len() / 8;
        let mut search = self.clone();
        buffer.operate(size, move |buffer| {
            let selected = buffer.selection().range();
            for Splice { bytes, text } in search.replacements(buffer, |bytes| *bytes == selected) {
                buffer.replace(bytes, &text, None);
            }
            search.step(buffer, true);
        });
    }

    pub(crate) fn replace_all(&mut self, buffer: &mut Buffer) {
        let size = self.matches(buffer).len();
        let mut search = self.clone();
        buffer.operate(size, move |buffer| {
            let splices = search.replacements(buffer, |_| true);
            buffer.edit(splices, None);
        });
    }
}
