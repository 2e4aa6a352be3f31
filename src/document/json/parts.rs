//! Lets a [`Writer`] give a large file without ever having all of its text in memory.
//!
//! A long unedited list is only pointed at in the source, and new text goes to disk as it piles up.

use std::mem;

use super::{Span, Writer};
use crate::document::Bytes;
use crate::document::bytes::{Insertion, LEAST_BYTES_ON_DISK, Part, interleaved};

/// Less is copied in about the time that it takes to note where it is.
const LEAST_POINTED_AT_BYTES: usize = 2 << 10;

#[derive(Default)]
pub(super) struct Parts {
    /// While this is false, all that is written goes into the writer's text and stays there.
    pub is_wanted: bool,
    /// All that comes before the writer's text.
    done: Vec<Part>,
    /// What is left out of that text, and where it belongs.
    left_out: Vec<Insertion>,
    /// The last place in the text before which something is missing, and the margin of the line
    /// there.
    last_gap: Option<(usize, String)>,
}

/// The white space that the text begins with.
fn margin_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// `None` if the text is all on one line.
fn margin_of_last_line(text: &str) -> Option<&str> {
    memchr::memrchr(b'\n', text.as_bytes()).map(|at| margin_of(&text[at + 1..]))
}

impl Writer<'_> {
    /// Of the line that is being written.
    pub(super) fn margin(&self) -> &str {
        let (start, margin_there) = match &self.parts.last_gap {
            Some((at, margin)) => (*at, margin.as_str()),
            None => (0, margin_of(&self.text)),
        };
        margin_of_last_line(&self.text[start..]).unwrap_or(margin_there)
    }

    /// As [`Self::copy`], for a whole value that may be long.
    pub(super) fn copy_value(&mut self, span: Span) {
        if !self.parts.is_wanted || span.range().len() < LEAST_POINTED_AT_BYTES {
            return self.copy(span);
        }
        let margin = margin_of_last_line(self.source(span)).unwrap_or_else(|| self.margin());
        let margin = margin.to_owned();
        if !self.extend_left_out(span) {
            self.parts.left_out.push((self.text.len(), span.range()));
        }
        self.parts.last_gap = Some((self.text.len(), margin));
    }

    /// If what was written since the last part is just what the source has between that and
    /// `span`, all three become one part. So there are about as many parts as edits.
    fn extend_left_out(&mut self, span: Span) -> bool {
        let Some((at, last)) = self.parts.left_out.last_mut() else {
            return false;
        };
        let between = self.file.source.get(last.end..span.range().start);
        let is_unchanged = between == Some(&self.text[*at..]);
        if is_unchanged {
            self.text.truncate(*at);
            last.end = span.range().end;
        }
        is_unchanged
    }

    /// All that `write` adds is in the text afterwards, for the caller to look at or take back.
    pub(super) fn in_one_piece(&mut self, write: impl FnOnce(&mut Self)) {
        let was_wanted = mem::replace(&mut self.parts.is_wanted, false);
        write(self);
        self.parts.is_wanted = was_wanted;
    }

    /// To be called straight after a value.
    pub(super) fn make_room(&mut self) {
        let length = self.text.len() as u64;
        if !self.parts.is_wanted || length < LEAST_BYTES_ON_DISK {
            return;
        }
        if let Ok(stored) = Bytes::written(length, |sink| sink.write_all(self.text.as_bytes())) {
            self.parts.last_gap = Some((0, self.margin().to_owned()));
            self.text.clear();
            self.add_parts(stored);
        }
    }

    /// `text` is what the writer's own text has held.
    fn add_parts(&mut self, text: Bytes) {
        let source = Bytes::from(self.file.source.clone());
        let left_out = mem::take(&mut self.parts.left_out);
        self.parts
            .done
            .extend(interleaved(&text, &source, left_out));
    }

    pub(super) fn into_bytes(mut self) -> Bytes {
        let mut rest = mem::take(&mut self.text).into_bytes();
        rest.shrink_to_fit();
        self.add_parts(rest.into());
        Bytes::joined(self.parts.done)
    }
}
