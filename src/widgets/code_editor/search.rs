//! Finding and replacing plain text.

use std::ops::Range;

use super::buffer::{Buffer, Reveal, Selection};
use super::motion::{Class, class_of};
use crate::document::text::Splice;

#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub text: String,
    pub matches_case: bool,
    pub is_whole_word: bool,
}

#[derive(Default)]
pub struct Search {
    pub query: Query,
    pub replacement: String,
    matches: Vec<Range<usize>>,
    /// The query that `matches` are for.
    searched_query: Query,
    /// The buffer's revision that `matches` are for.
    searched_revision: u64,
}

/// Lower case, with every character at the byte that it had.
fn fold_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower = |letter: char| {
        letter
            .to_lowercase()
            .next()
            .filter(|lower| lower.len_utf8() == letter.len_utf8())
    };
    text.chars()
        .map(|letter| lower(letter).unwrap_or(letter))
        .collect()
}

fn find_all(buffer: &Buffer, query: &Query) -> Vec<Range<usize>> {
    if query.text.is_empty() {
        return Vec::new();
    }
    let fold = |text: &str| {
        if query.matches_case {
            text.to_owned()
        } else {
            fold_case(text)
        }
    };
    let (text, needle): (String, _) = (
        buffer.rope().chunks().map(fold).collect(),
        fold(&query.text),
    );
    let stands_alone = |found: &Range<usize>| {
        let sides = [
            text[..found.start].chars().next_back(),
            text[found.end..].chars().next(),
        ];
        sides
            .into_iter()
            .flatten()
            .all(|side| class_of(side) != Class::Word)
    };
    let found = memchr::memmem::find_iter(text.as_bytes(), &needle)
        .map(|start| start..start + needle.len());
    found
        .filter(|found| !query.is_whole_word || stands_alone(found))
        .collect()
}

impl Search {
    /// In order. The text is searched only when it or the query has changed.
    pub fn matches(&mut self, buffer: &Buffer) -> &[Range<usize>] {
        if self.searched_query != self.query || self.searched_revision != buffer.revision {
            self.searched_query = self.query.clone();
            self.searched_revision = buffer.revision;
            self.matches = find_all(buffer, &self.query);
        }
        &self.matches
    }

    /// Which match is selected.
    pub fn current(&mut self, buffer: &Buffer) -> Option<usize> {
        let selected = buffer.selection.range();
        let matches = self.matches(buffer);
        matches
            .binary_search_by_key(&(selected.start, selected.end), |found| {
                (found.start, found.end)
            })
            .ok()
    }

    /// Selects the first match from `at` on, or the last before it, going round the ends of the
    /// text.
    pub(crate) fn select_from(&mut self, buffer: &mut Buffer, at: usize, forwards: bool) {
        let matches = self.matches(buffer);
        let next = matches.partition_point(|found| found.start < at);
        let index = if forwards {
            next + matches.len()
        } else {
            (next + matches.len()).saturating_sub(1)
        };
        if let Some(index) = index.checked_rem(matches.len()) {
            buffer.select(Selection::of(matches[index].clone()));
            buffer.reveal = Some(Reveal::Centred);
        }
    }

    pub fn step(&mut self, buffer: &mut Buffer, forwards: bool) {
        let selected = buffer.selection.range();
        self.select_from(
            buffer,
            if forwards {
                selected.end
            } else {
                selected.start
            },
            forwards,
        );
    }

    /// Replaces the selection if it is a match, and goes on to the next.
    pub(crate) fn replace_current(&mut self, buffer: &mut Buffer) {
        if self.current(buffer).is_some() {
            buffer.replace(buffer.selection.range(), &self.replacement, None);
        }
        self.step(buffer, true);
    }

    pub(crate) fn replace_all(&mut self, buffer: &mut Buffer) {
        let replacement = self.replacement.clone();
        let splices = self
            .matches(buffer)
            .iter()
            .map(|found| Splice::new(found.clone(), &replacement))
            .collect();
        buffer.edit(splices, None);
    }
}
