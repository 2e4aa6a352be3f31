//! Lua 5.4 for the code editor.

use crate::script::check::analysis::help::{self, KEYWORDS, is_word_part};
use crate::script::formatting;
use crate::widgets::code_editor::{Blocks, Formatter, Highlighter, Span, Token, Unformatted};

const LIBRARIES: [&str; 9] = [
    "njin",
    "coroutine",
    "debug",
    "math",
    "os",
    "package",
    "string",
    "table",
    "utf8",
];

pub struct Lua;

/// What is still open at the end of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Open {
    #[default]
    Nothing,
    /// A long string or comment, with the number of `=` in its brackets.
    Long(Token, usize),
    /// A string whose line ended with a backslash, with its quote.
    Quoted(char),
}

struct Lexer<'a> {
    line: &'a str,
    at: usize,
    spans: &'a mut Vec<Span>,
}

/// The level of the long bracket that `text` starts with.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let rest = inside.trim_start_matches('=');
    rest.starts_with('[').then_some(inside.len() - rest.len())
}

fn length_while(text: &str, belongs: impl FnMut(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    fn take(&mut self, length: usize, token: Option<Token>) {
        let bytes = self.at..self.at + length;
        self.at = bytes.end;
        match (self.spans.last_mut(), token.filter(|_| length > 0)) {
            (Some(last), Some(token)) if last.token == token && last.bytes.end == bytes.start => {
                last.bytes.end = bytes.end;
            }
            (_, token) => self.spans.extend(token.map(|token| Span { bytes, token })),
        }
    }

    fn long(&mut self, token: Token, level: usize) -> Open {
        let end = self.rest().find(&format!("]{}]", "=".repeat(level)));
        self.take(
            end.map_or(self.rest().len(), |end| end + level + 2),
            Some(token),
        );
        if end.is_some() {
            Open::Nothing
        } else {
            Open::Long(token, level)
        }
    }

    fn quoted(&mut self, quote: char) -> Open {
        loop {
            self.take(
                length_while(self.rest(), |next| next != quote && next != '\\'),
                Some(Token::String),
            );
            let Some(escaped) = self.rest().strip_prefix('\\') else {
                self.take(self.rest().len().min(1), Some(Token::String));
                return Open::Nothing;
            };
            let length = match escaped.chars().next() {
                None => 0,
                Some('0'..='9') => length_while(escaped, |next| next.is_ascii_digit()).min(3),
                Some('x') => {
                    1 + length_while(&escaped[1..], |next| next.is_ascii_hexdigit()).min(2)
                }
                Some('u') if escaped.starts_with("u{") => {
                    let digits = 2 + length_while(&escaped[2..], |next| next.is_ascii_hexdigit());
                    digits + usize::from(escaped[digits..].starts_with('}'))
                }
                Some(other) => other.len_utf8(),
            };
            self.take(1 + length, Some(Token::Escape));
            if matches!(escaped.trim_end(), "" | "z") {
                self.take(self.rest().len(), Some(Token::String));
                return Open::Quoted(quote);
            }
        }
    }

    fn number(&mut self) {
        let exponent = if self.rest().starts_with("0x") || self.rest().starts_with("0X") {
            'p'
        } else {
            'e'
        };
        let mut previous = ' ';
        let length = length_while(self.rest(), |next| {
            let follows_exponent =
                std::mem::replace(&mut previous, next).to_ascii_lowercase() == exponent;
            next.is_ascii_alphanumeric()
                || next == '.'
                || (follows_exponent && matches!(next, '+' | '-'))
        });
        self.take(length, Some(Token::Number));
    }

    fn word(&mut self) {
        let (word, after) = self
            .rest()
            .split_at(length_while(self.rest(), is_word_part));
        let before = &self.line[..self.at];
        let is_member = before.ends_with('.') && !before.ends_with("..");
        let token = match word {
            _ if KEYWORDS.contains(&word) => Some(Token::Keyword),
            "true" | "false" | "nil" => Some(Token::Constant),
            _ if after.trim_start().starts_with(['(', '{', '"', '\'']) => Some(Token::Function),
            _ if is_member => Some(Token::Property),
            "self" => Some(Token::Keyword),
            _ => LIBRARIES.contains(&word).then_some(Token::Type),
        };
        self.take(word.len(), token);
    }

    /// Reads one token, or the opening of one.
    fn code(&mut self, first: char) -> Open {
        let rest = self.rest();
        let comment = rest.strip_prefix("--");
        if let Some(level) = long_bracket(comment.unwrap_or(rest)) {
            let token = if comment.is_some() {
                Token::Comment
            } else {
                Token::String
            };
            self.take(comment.map_or(0, |_| 2) + level + 2, Some(token));
            return Open::Long(token, level);
        }
        match first {
            _ if comment.is_some() => self.take(rest.len(), Some(Token::Comment)),
            '"' | '\'' => {
                self.take(1, Some(Token::String));
                return self.quoted(first);
            }
            '.' if rest.starts_with("..") => self.take(
                length_while(rest, |next| next == '.'),
                Some(Token::Operator),
            ),
            '.' if rest[1..].starts_with(|next: char| next.is_ascii_digit()) => self.number(),
            '0'..='9' => self.number(),
            _ if is_word_part(first) => self.word(),
            _ if "()[]{},;.:".contains(first) => self.take(1, Some(Token::Punctuation)),
            _ => self.take(
                first.len_utf8(),
                first.is_ascii_punctuation().then_some(Token::Operator),
            ),
        }
        Open::Nothing
    }
}

impl Highlighter for Lua {
    type State = Open;

    const LINE_COMMENT: &'static str = "--";
    const QUOTES: &'static str = "\"'";
    const BLOCKS: Option<Blocks> = Some(Blocks {
        openers: &["function", "if", "do"],
        end: "end",
    });
    const FORMATTER: Option<Formatter> = Some(|source, cancellation| {
        let Unformatted {
            code,
            file,
            indent_unit,
            executable,
        } = *source;
        formatting::format(code, file, indent_unit, executable, cancellation)
    });
    const HAS_DEFINITIONS: bool = true;

    fn highlight(&self, line: &str, state: &mut Open, spans: &mut Vec<Span>) {
        let mut lexer = Lexer { line, at: 0, spans };
        while let Some(first) = lexer.rest().chars().next() {
            *state = match *state {
                Open::Nothing => lexer.code(first),
                Open::Long(token, level) => lexer.long(token, level),
                Open::Quoted(quote) => lexer.quoted(quote),
            };
        }
    }

    fn opens_block(&self, code: &str) -> bool {
        let mut spans = Vec::new();
        self.highlight(code, &mut Open::Nothing, &mut spans);
        let keywords = spans
            .into_iter()
            .filter(|span| span.token == Token::Keyword)
            .map(|span| &code[span.bytes]);
        let opened = keywords.fold(0usize, |depth, keyword| match keyword {
            "function" | "then" | "do" | "repeat" => depth + 1,
            "else" => depth.max(1),
            "end" | "until" | "elseif" => depth.saturating_sub(1),
            _ => depth,
        });
        opened > 0 || code.ends_with(['{', '('])
    }

    fn colour_in(&self, line: &str) -> Option<Vec<std::ops::Range<usize>>> {
        help::colour_in(line)
    }

    fn closes_block(&self, code: &str) -> bool {
        let first_word = &code[..length_while(code, is_word_part)];
        matches!(first_word, "end" | "else" | "elseif" | "until") || code.starts_with(['}', ')'])
    }
}
