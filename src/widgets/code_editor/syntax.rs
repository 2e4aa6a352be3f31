//! What the editor knows of a language: colours, comments, blocks and brackets.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use egui::Color32;
use ropey::Rope;

use super::formatting::Formatter;
use super::motion::Navigate;
use crate::widgets::theme::{Hue, Theme};

/// Only this much of a line is coloured, and a longer line hands on the state that it was given.
const COLOURED_BYTES: usize = 4096;
/// After a jump far ahead, the states on the way are worked out over several frames, this much text
/// in each.
const CATCH_UP_BYTES: usize = 64 << 10;
const CACHED_LINES: usize = 2048;
/// How far to look for a bracket's partner.
const BRACKET_REACH_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    String,
    /// An escape or an interpolation within a string.
    Escape,
    Number,
    /// `true`, `nil` and the like.
    Constant,
    Comment,
    Function,
    /// A type, a module or a node.
    Type,
    Property,
    Operator,
    Punctuation,
}

impl Token {
    pub fn colour(self, theme: &Theme) -> Color32 {
        match self {
            Self::Keyword => theme.hue(Hue::Violet),
            Self::String => theme.hue(Hue::Green),
            Self::Escape => theme.hue(Hue::Pink),
            Self::Number | Self::Constant => theme.hue(Hue::Orange),
            Self::Function => theme.hue(Hue::Blue),
            Self::Type => theme.hue(Hue::Yellow),
            Self::Property => theme.hue(Hue::Teal),
            Self::Comment | Self::Punctuation => theme.text_weak,
            Self::Operator => theme.text,
        }
    }
}

/// Bytes of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub bytes: Range<usize>,
    pub token: Token,
}

/// The keywords of a language whose blocks all end in the same word.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub openers: &'static [&'static str],
    pub end: &'static str,
}

/// The constants of a [`Highlighter`].
#[derive(Clone, Copy)]
pub struct Rules {
    pub line_comment: &'static str,
    pub quotes: &'static str,
    pub blocks: Option<Blocks>,
    pub formatter: Option<Formatter>,
    pub has_definitions: bool,
}

/// A language, read one line at a time.
pub trait Highlighter: Send + Sync + 'static {
    /// What one line hands on to the next, such as being inside a long comment. The first gets the
    /// default.
    type State: Clone + Default + Send;

    /// Such as `--`.
    const LINE_COMMENT: &'static str;
    /// The ASCII signs that open and close a string.
    const QUOTES: &'static str = "\"";
    const BLOCKS: Option<Blocks> = None;
    const FORMATTER: Option<Formatter> = None;
    /// Whether there are definitions to go to, and an outline.
    const HAS_DEFINITIONS: bool = false;

    /// Pushes the line's spans in order, none overlapping; gaps are plain text. `line` has no line
    /// ending.
    fn highlight(&self, line: &str, state: &mut Self::State, spans: &mut Vec<Span>);

    /// Whether the line after this one is indented further. `code` is trimmed and has no comment at
    /// its end.
    fn opens_block(&self, code: &str) -> bool {
        code.ends_with(['{', '[', '('])
    }

    /// Whether this line belongs one level further out than the block before it. `code` is trimmed.
    fn closes_block(&self, code: &str) -> bool {
        code.starts_with(['}', ']', ')'])
    }

    /// The bytes of the three or four numbers, each from 0 to 1, of a colour on this line.
    fn colour_in(&self, _line: &str) -> Option<Vec<Range<usize>>> {
        None
    }
}

/// A [`Highlighter`] with its cache, whatever its type of state.
pub trait Syntax: Send {
    fn copied(&self) -> Box<dyn Syntax>;
    fn rules(&self) -> Rules;
    fn opens_block(&self, code: &str) -> bool;
    fn closes_block(&self, code: &str) -> bool;
    fn colour_in(&self, line: &str) -> Option<Vec<Range<usize>>>;
    /// The text has changed in this line, or from it on.
    fn forget_from(&mut self, line: usize);
    /// Does one frame's share of reading up to this line. Returns whether it got there.
    fn catch_up(&mut self, rope: &Rope, line: usize) -> bool;
    /// A good guess if [`Self::catch_up`] has not reached the line.
    fn spans(&mut self, rope: &Rope, line: usize) -> &[Span];
    /// The spans that the line would have with another text.
    fn spans_if(&self, line: usize, text: &str) -> Vec<Span>;
}

pub struct Cached<H: Highlighter> {
    highlighter: Arc<H>,
    /// At the start of each line, as far as the text has been read. Never empty.
    states: Vec<H::State>,
    spans: BTreeMap<usize, Vec<Span>>,
}

impl<H: Highlighter> Cached<H> {
    pub fn new(highlighter: H) -> Self {
        Self {
            highlighter: Arc::new(highlighter),
            states: vec![H::State::default()],
            spans: BTreeMap::new(),
        }
    }

    /// Returns the state for the next line, and how many bytes were read.
    fn read(&self, rope: &Rope, line: usize, spans: &mut Vec<Span>) -> (H::State, usize) {
        let bytes = rope.line_range(line);
        let is_whole = bytes.len() <= COLOURED_BYTES;
        let text = rope.text(
            bytes.start..if is_whole {
                bytes.end
            } else {
                rope.snap(bytes.start + COLOURED_BYTES)
            },
        );
        let given = self.states.get(line).cloned().unwrap_or_default();
        let mut state = given.clone();
        self.highlighter.highlight(&text, &mut state, spans);
        (if is_whole { state } else { given }, text.len())
    }
}

impl<H: Highlighter> Syntax for Cached<H> {
    fn copied(&self) -> Box<dyn Syntax> {
        Box::new(Self {
            highlighter: self.highlighter.clone(),
            states: self.states.clone(),
            spans: BTreeMap::new(),
        })
    }

    fn rules(&self) -> Rules {
        Rules {
            line_comment: H::LINE_COMMENT,
            quotes: H::QUOTES,
            blocks: H::BLOCKS,
            formatter: H::FORMATTER,
            has_definitions: H::HAS_DEFINITIONS,
        }
    }

    fn opens_block(&self, code: &str) -> bool {
        self.highlighter.opens_block(code)
    }

    fn closes_block(&self, code: &str) -> bool {
        self.highlighter.closes_block(code)
    }

    fn colour_in(&self, line: &str) -> Option<Vec<Range<usize>>> {
        self.highlighter.colour_in(line)
    }

    fn forget_from(&mut self, line: usize) {
        self.states.truncate(line + 1);
        self.spans.split_off(&line);
    }

    fn catch_up(&mut self, rope: &Rope, line: usize) -> bool {
        /// What it costs to find a line, however short, counted as bytes.
        const LINE_COST: usize = 16;
        let mut spent = 0;
        let mut unused = Vec::new();
        while self.states.len() <= line && spent < CATCH_UP_BYTES {
            let (state, length) = self.read(rope, self.states.len() - 1, &mut unused);
            unused.clear();
            // Any spans for that line were a guess.
            self.spans.remove(&self.states.len());
            self.states.push(state);
            spent += length + LINE_COST;
        }
        self.states.len() > line
    }

    fn spans(&mut self, rope: &Rope, line: usize) -> &[Span] {
        if !self.spans.contains_key(&line) {
            if self.spans.len() >= CACHED_LINES {
                self.spans.clear();
            }
            let mut spans = Vec::new();
            let (next, _) = self.read(rope, line, &mut spans);
            if self.states.len() == line + 1 {
                self.spans.remove(&(line + 1));
                self.states.push(next);
            }
            self.spans.insert(line, spans);
        }
        &self.spans[&line]
    }

    fn spans_if(&self, line: usize, text: &str) -> Vec<Span> {
        let mut state = self.states.get(line).cloned().unwrap_or_default();
        let mut spans = Vec::new();
        self.highlighter.highlight(text, &mut state, &mut spans);
        spans
    }
}

pub(crate) fn token_at(spans: &[Span], byte: usize) -> Option<Token> {
    let span = spans.get(spans.partition_point(|span| span.bytes.end <= byte))?;
    span.bytes.contains(&byte).then_some(span.token)
}

fn is_code_in(spans: &[Span], byte: usize) -> bool {
    let token = token_at(spans, byte);
    !matches!(token, Some(Token::String | Token::Escape | Token::Comment))
}

impl dyn Syntax {
    pub(super) fn is_code(&mut self, rope: &Rope, byte: usize) -> bool {
        self.catch_up(rope, rope.byte_to_line(byte));
        self.is_code_as_far_as_read(rope, byte)
    }

    fn is_code_as_far_as_read(&mut self, rope: &Rope, byte: usize) -> bool {
        let line = rope.byte_to_line(byte);
        is_code_in(self.spans(rope, line), byte - rope.line_to_byte(line))
    }

    pub(super) fn would_be_code(&mut self, rope: &Rope, at: usize) -> bool {
        let line = rope.byte_to_line(at);
        let start = rope.line_to_byte(line);
        if at - start > COLOURED_BYTES {
            return true;
        }
        self.catch_up(rope, line);
        let with_word = format!("{}x", rope.text(start..at));
        is_code_in(&self.spans_if(line, &with_word), at - start)
    }

    /// For each word of the line that opens a block 1, and for each that ends one -1.
    pub(super) fn block_steps(&mut self, rope: &Rope, line: usize) -> Vec<isize> {
        let Some(blocks) = self.rules().blocks else {
            return Vec::new();
        };
        self.catch_up(rope, line);
        let start = rope.line_to_byte(line);
        let step = |span: &Span| {
            let word = rope.text(start + span.bytes.start..start + span.bytes.end);
            let opening = blocks.openers.contains(&&*word).then_some(1);
            opening.or((word == blocks.end).then_some(-1))
        };
        let spans = self.spans(rope, line).iter();
        let keywords = spans.filter(|span| span.token == Token::Keyword);
        keywords.filter_map(step).collect()
    }

    /// Whether the line that holds `end`, read up to there, opens a block.
    pub(crate) fn opens_block_at(&mut self, rope: &Rope, end: usize) -> bool {
        let line = rope.byte_to_line(end);
        let start = rope.line_to_byte(line);
        self.catch_up(rope, line);
        let spans = self.spans(rope, line);
        let last = spans.iter().rfind(|span| start + span.bytes.start < end);
        let end = match last.filter(|span| start + span.bytes.end >= end) {
            Some(Span {
                bytes,
                token: Token::Comment,
            }) => rope.snap(start + bytes.start),
            Some(Span {
                bytes,
                token: Token::String,
            }) if start + bytes.end > end => return false,
            _ => end,
        };
        end - start <= COLOURED_BYTES && self.opens_block(rope.text(start..end).trim())
    }

    /// A bracket that touches the caret, then its partner. Those in strings and comments do not
    /// count.
    pub(crate) fn brackets_at(&mut self, rope: &Rope, caret: usize) -> Option<[usize; 2]> {
        [caret, caret.saturating_sub(1)]
            .into_iter()
            .find_map(|at| Some([at, self.partner(rope, at)?]))
    }

    fn partner(&mut self, rope: &Rope, at: usize) -> Option<usize> {
        const PAIRS: &[u8] = b"()[]{}";
        let found = rope.get_byte(at)?;
        let index = PAIRS.iter().position(|&bracket| bracket == found)?;
        // Catch up once here, or each bracket on the way would spend a frame's share of reading.
        self.catch_up(
            rope,
            rope.byte_to_line((at + BRACKET_REACH_BYTES).min(rope.len_bytes())),
        );
        self.is_code_as_far_as_read(rope, at).then_some(())?;
        let other = PAIRS[index ^ 1];
        let is_opening = index % 2 == 0;
        let bytes = if is_opening {
            rope.bytes_at(at + 1)
        } else {
            rope.bytes_at(at).reversed()
        };
        let mut depth = 1;
        for (distance, byte) in (1..BRACKET_REACH_BYTES).zip(bytes) {
            let here = if is_opening {
                at + distance
            } else {
                at - distance
            };
            if (byte == found || byte == other) && self.is_code_as_far_as_read(rope, here) {
                depth += if byte == found { 1 } else { -1 };
                if depth == 0 {
                    return Some(here);
                }
            }
        }
        None
    }
}
