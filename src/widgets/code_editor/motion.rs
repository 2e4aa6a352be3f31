//! Finding places in a rope: lines, graphemes and words. Every place is a byte offset.

use std::borrow::Cow;
use std::ops::Range;

use ropey::Rope;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

/// How far to look for the edge of a grapheme. Real ones are far shorter.
const GRAPHEME_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    Blank,
    LineEnd,
    Other,
}

pub(crate) fn class_of(character: char) -> Class {
    match character {
        '\r' | '\n' => Class::LineEnd,
        _ if character.is_whitespace() => Class::Blank,
        // A combining accent has no width.
        _ if character.is_alphanumeric() || character == '_' || character.width() == Some(0) => {
            Class::Word
        }
        _ => Class::Other,
    }
}

fn bytes_while(characters: impl Iterator<Item = char>, class: Class) -> usize {
    characters
        .take_while(|&character| class_of(character) == class)
        .map(char::len_utf8)
        .sum()
}

pub trait Navigate {
    fn text(&self, bytes: Range<usize>) -> Cow<'_, str>;
    /// The nearest place at or before `at` that is in the text and splits neither a character nor a
    /// CRLF.
    fn snap(&self, at: usize) -> usize;
    /// Without its line ending.
    fn line_range(&self, line: usize) -> Range<usize>;
    /// With its line ending. Past the last line it is empty.
    fn whole_line(&self, line: usize) -> Range<usize>;
    fn indentation(&self, line: usize) -> Range<usize>;
    /// Whether the line has nothing but its indentation.
    fn is_blank(&self, line: usize) -> bool {
        self.indentation(line).end >= self.line_range(line).end
    }
    fn after(&self, at: usize) -> impl Iterator<Item = char>;
    fn before(&self, at: usize) -> impl Iterator<Item = char>;
    fn next_grapheme(&self, at: usize) -> usize;
    fn previous_grapheme(&self, at: usize) -> usize;
    fn next_word(&self, at: usize) -> usize;
    fn previous_word(&self, at: usize) -> usize;
    /// The word that touches `at`, or else the run of blanks or signs there.
    fn word_at(&self, at: usize) -> Range<usize>;
}

impl Navigate for Rope {
    fn text(&self, bytes: Range<usize>) -> Cow<'_, str> {
        self.byte_slice(bytes).into()
    }

    fn snap(&self, at: usize) -> usize {
        // A chunk never ends inside a character or a CRLF.
        let (chunk, start, ..) = self.chunk_at_byte(at.min(self.len_bytes()));
        let (before, after) = chunk.split_at(chunk.floor_char_boundary(at - start));
        start + before.len() - usize::from(before.ends_with('\r') && after.starts_with('\n'))
    }

    fn line_range(&self, line: usize) -> Range<usize> {
        let whole = self.whole_line(line);
        if line + 1 < self.len_lines() {
            whole.start..self.snap(whole.end - 1)
        } else {
            whole
        }
    }

    fn whole_line(&self, line: usize) -> Range<usize> {
        let start = |line: usize| self.line_to_byte(line.min(self.len_lines()));
        start(line)..start(line + 1)
    }

    fn indentation(&self, line: usize) -> Range<usize> {
        let start = self.line_to_byte(line);
        start
            ..start
                + self
                    .bytes_at(start)
                    .take_while(|byte| matches!(byte, b' ' | b'\t'))
                    .count()
    }

    fn after(&self, at: usize) -> impl Iterator<Item = char> {
        self.chars_at(self.byte_to_char(at))
    }

    fn before(&self, at: usize) -> impl Iterator<Item = char> {
        self.chars_at(self.byte_to_char(at)).reversed()
    }

    fn next_grapheme(&self, at: usize) -> usize {
        at + self
            .text(at..self.snap(at + GRAPHEME_BYTES))
            .graphemes(true)
            .next()
            .map_or(0, str::len)
    }

    fn previous_grapheme(&self, at: usize) -> usize {
        let nearby = self.text(self.snap(at.saturating_sub(GRAPHEME_BYTES))..at);
        at - nearby.graphemes(true).next_back().map_or(0, str::len)
    }

    fn next_word(&self, at: usize) -> usize {
        let start = at + bytes_while(self.after(at), Class::Blank);
        match self.after(start).next().map(class_of) {
            None | Some(Class::LineEnd) if start > at => start,
            None | Some(Class::LineEnd) => self.next_grapheme(at),
            Some(class) => start + bytes_while(self.after(start), class),
        }
    }

    fn previous_word(&self, at: usize) -> usize {
        let end = at - bytes_while(self.before(at), Class::Blank);
        match self.before(end).next().map(class_of) {
            None | Some(Class::LineEnd) if end < at => end,
            None | Some(Class::LineEnd) => self.previous_grapheme(at),
            Some(class) => end - bytes_while(self.before(end), class),
        }
    }

    fn word_at(&self, at: usize) -> Range<usize> {
        let sides = [self.after(at).next(), self.before(at).next()].map(|side| side.map(class_of));
        let class = match sides {
            _ if sides.contains(&Some(Class::Word)) => Class::Word,
            [None | Some(Class::LineEnd), None | Some(Class::LineEnd)] => return at..at,
            [None | Some(Class::LineEnd), Some(class)] | [Some(class), _] => class,
        };
        at - bytes_while(self.before(at), class)..at + bytes_while(self.after(at), class)
    }
}
