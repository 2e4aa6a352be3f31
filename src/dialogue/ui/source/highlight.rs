//! Colours Mortar source. The compiler's lexer needs whole strings and comments, so those are
//! followed here from line to line, and it is given what lies between them.

use mortar_compiler::{Token as Lexeme, tokenize};

use crate::widgets::code_editor::{Highlighter, Span, Token};

pub struct Mortar;

/// Each opener with its closer, the longer of two alike first.
const DELIMITERS: [(&str, &str); 6] = [
    ("//", "\n"),
    ("/*", "*/"),
    ("\"\"\"", "\"\"\""),
    ("$\"", "\""),
    ("\"", "\""),
    ("'", "'"),
];

impl Highlighter for Mortar {
    /// The delimiters of the string or comment that is still open.
    type State = Option<(&'static str, &'static str)>;

    const LINE_COMMENT: &'static str = "//";
    const HAS_DEFINITIONS: bool = true;

    fn highlight(&self, line: &str, open: &mut Self::State, spans: &mut Vec<Span>) {
        let mut at = 0;
        while at < line.len() {
            let mut inside = at;
            if open.is_none() {
                let opener = |at: usize| {
                    DELIMITERS
                        .into_iter()
                        .find(|(opener, _)| line[at..].starts_with(opener))
                };
                let found = line[at..]
                    .char_indices()
                    .find_map(|(offset, _)| Some((at + offset, opener(at + offset)?)));
                let end = found.map_or(line.len(), |(start, _)| start);
                code(&line[at..end], at, spans);
                let Some((start, delimiters)) = found else {
                    break;
                };
                at = start;
                inside = start + delimiters.0.len();
                *open = Some(delimiters);
            }
            at = enclosed(line, at, inside, open, spans);
        }
        open.take_if(|(opener, _)| *opener == "//");
    }
}

/// Colours a string or a comment from `start`, looking for its end from `at`. Returns where it
/// stopped.
fn enclosed(
    line: &str,
    mut start: usize,
    mut at: usize,
    open: &mut Option<(&str, &str)>,
    spans: &mut Vec<Span>,
) -> usize {
    let Some((opener, closer)) = *open else {
        return line.len();
    };
    let token = if opener.starts_with('/') {
        Token::Comment
    } else {
        Token::String
    };
    let mut push = |bytes: std::ops::Range<usize>, token| {
        spans.extend((!bytes.is_empty()).then_some(Span { bytes, token }));
    };
    while let Some(character) = line[at..].chars().next() {
        if line[at..].starts_with(closer) {
            at += closer.len();
            *open = None;
            break;
        }
        let special = match character {
            '\\' if token == Token::String => {
                Some(line[at..].chars().take(2).map(char::len_utf8).sum())
            }
            '{' if opener == "$\"" => line[at..].find('}').map(|end| end + 1),
            _ => None,
        };
        if let Some(length) = special {
            push(start..at, token);
            push(at..at + length, Token::Escape);
            start = at + length;
        }
        at += special.unwrap_or(character.len_utf8());
    }
    push(start..at, token);
    at
}

fn code(text: &str, offset: usize, spans: &mut Vec<Span>) {
    for info in tokenize(text) {
        let token = match info.token {
            Lexeme::Identifier(_) if text[info.end..].starts_with('(') => Token::Function,
            Lexeme::Identifier(name) if name.starts_with(char::is_uppercase) => Token::Type,
            Lexeme::Identifier(_) | Lexeme::Error => continue,
            Lexeme::Number(_) => Token::Number,
            Lexeme::True | Lexeme::False => Token::Constant,
            Lexeme::StringType | Lexeme::NumberType | Lexeme::BooleanType => Token::Type,
            _ if info.text.starts_with(char::is_alphabetic) => Token::Keyword,
            _ if info.text.starts_with(['-', '=', '<', '>', '!', '&', '|']) => Token::Operator,
            _ => Token::Punctuation,
        };
        spans.push(Span {
            bytes: offset + info.start..offset + info.end,
            token,
        });
    }
}
