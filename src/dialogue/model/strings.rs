//! String literals: reading one, and writing new words in the style of the old.

use mortar_compiler::Token;
use mortar_compiler::escape::{process_triple_quoted_string, unescape};

use super::wording::{Part, Wording, sole_token};

const TRIPLE: &str = "\"\"\"";

pub(crate) fn read(token: &Token) -> Option<Wording> {
    match *token {
        Token::String(raw) if !raw.contains('\\') => Some(Wording::plain(raw)),
        Token::String(raw) => Some(Wording::plain(&unescape(raw))),
        Token::TripleQuotedString(raw) if can_dedent(raw) => {
            Some(Wording::plain(&process_triple_quoted_string(raw)))
        }
        Token::TripleQuotedString(raw) => Some(Wording::plain(&unescape(raw.trim()))),
        Token::InterpolatedString(raw) => Some(read_interpolated(raw)),
        _ => None,
    }
}

/// A string literal that says `text`.
pub fn quoted(text: &str) -> String {
    literal(&Wording::plain(text))
}

pub(crate) fn literal(wording: &Wording) -> String {
    write(wording, "")
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn common_indent(raw: &str) -> &str {
    raw.lines()
        .filter(|line| !line.trim().is_empty())
        .map(indent_of)
        .min_by_key(|indent| indent.len())
        .unwrap_or("")
}

/// The compiler panics if the common indent ends inside a character.
fn can_dedent(raw: &str) -> bool {
    let width = common_indent(raw).len();
    raw.lines()
        .all(|line| line.len() < width || line.is_char_boundary(width))
}

fn read_interpolated(raw: &str) -> Wording {
    let mut wording = Wording {
        is_interpolated: true,
        parts: Vec::new(),
    };
    let mut characters = raw.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some(brace @ ('{' | '}')) => wording.push(brace),
                next => {
                    let escape = String::from_iter(['\\'].into_iter().chain(next));
                    for meant in unescape(&escape).chars() {
                        wording.push(meant);
                    }
                }
            },
            '{' => {
                let mut depth = 1;
                let mut is_quoted = false;
                let mut is_escaped = false;
                let inner = characters.by_ref().take_while(|&character| {
                    match character {
                        _ if is_escaped => {}
                        '"' => is_quoted = !is_quoted,
                        '{' if !is_quoted => depth += 1,
                        '}' if !is_quoted => depth -= 1,
                        _ => {}
                    }
                    is_escaped = character == '\\' && !is_escaped;
                    depth > 0
                });
                wording.parts.push(Part::Placeholder(inner.collect()));
            }
            _ => wording.push(character),
        }
    }
    wording
}

/// `old` is the literal being replaced, quotes included, or empty.
pub(crate) fn write(wording: &Wording, old: &str) -> String {
    if let Some(block) = as_block(wording, old) {
        return block;
    }
    let quote = if old.starts_with('\'') && !wording.is_interpolated {
        '\''
    } else {
        '"'
    };
    let has_raw_breaks = old.contains('\n') && !old.starts_with(TRIPLE);
    let mut literal = String::from(if wording.is_interpolated { "$" } else { "" });
    literal.push(quote);
    for part in &wording.parts {
        match part {
            Part::Placeholder(inner) => literal.extend(["{", inner, "}"]),
            Part::Literal(text) => {
                for character in text.chars() {
                    match character {
                        '\n' | '\r' if has_raw_breaks => literal.push(character),
                        '\t' if old.contains('\t') => literal.push(character),
                        '\n' => literal.push_str("\\n"),
                        '\r' => literal.push_str("\\r"),
                        '\t' => literal.push_str("\\t"),
                        '\0' => literal.push_str("\\0"),
                        '{' | '}' if wording.is_interpolated => literal.extend(['\\', character]),
                        _ if character == quote || character == '\\' => {
                            literal.extend(['\\', character]);
                        }
                        _ => literal.push(character),
                    }
                }
            }
        }
    }
    literal.push(quote);
    let respelled = keeping_spelling(&literal, old);
    if sole_token(&respelled)
        .and_then(|token| read(&token))
        .as_ref()
        == Some(wording)
    {
        respelled
    } else {
        literal
    }
}

/// `new`, with its unchanged start and end spelled as in `old`: `\'` and `'`, for one, say the
/// same.
fn keeping_spelling(new: &str, old: &str) -> String {
    let new = spellings(new);
    let old = spellings(old);
    let says_the_same = |(a, b): &(&&str, &&str)| unescape(a) == unescape(b);
    let head = new.iter().zip(&old).take_while(says_the_same).count();
    let tail = new[head..]
        .iter()
        .rev()
        .zip(old[head..].iter().rev())
        .take_while(says_the_same)
        .count();
    [
        &old[..head],
        &new[head..new.len() - tail],
        &old[old.len() - tail..],
    ]
    .concat()
    .concat()
}

/// The source of each character in turn.
fn spellings(mut rest: &str) -> Vec<&str> {
    let next = || {
        let first = rest.chars().next()?;
        let is_escape =
            first == '\\' && rest[1..].starts_with(['n', 't', 'r', '0', '\\', '"', '\'']);
        let (spelling, after) = rest.split_at(if is_escape { 2 } else { first.len_utf8() });
        rest = after;
        Some(spelling)
    };
    std::iter::from_fn(next).collect()
}

/// As a `"""` string laid out like `old`, if that was one and such a string can say this.
fn as_block(wording: &Wording, old: &str) -> Option<String> {
    let raw = old
        .strip_prefix(TRIPLE)?
        .strip_suffix(TRIPLE)
        .filter(|_| !wording.is_interpolated)?;
    let head = &raw[..indent_of(raw).rfind('\n').map_or(0, |newline| newline + 1)];
    let trailing = &raw[raw.trim_end().len()..];
    let tail = &trailing[trailing.find(['\r', '\n']).unwrap_or(trailing.len())..];
    let indent = common_indent(raw);
    let newline = if raw.contains("\r\n") { "\r\n" } else { "\n" };
    let text = wording.typed().replace('\\', "\\\\");
    // Typing passes through texts that end in a line break or a quote; escapes keep those in the
    // block.
    let escaped_end = text.trim_end_matches('\n').to_owned()
        + &"\\n".repeat(text.len() - text.trim_end_matches('\n').len());
    [text.clone(), escaped_end, text.replace('"', "\\\"")]
        .into_iter()
        .find_map(|text| {
            let lines = text.split('\n').map(|line| {
                if line.is_empty() {
                    String::new()
                } else {
                    format!("{indent}{line}")
                }
            });
            let block = format!(
                "{TRIPLE}{head}{}{tail}{TRIPLE}",
                lines.collect::<Vec<_>>().join(newline)
            );
            let is_sound =
                |token: &Token| matches!(token, Token::TripleQuotedString(raw) if can_dedent(raw));
            let says = sole_token(&block)
                .filter(is_sound)
                .and_then(|token| read(&token));
            (says.as_ref() == Some(wording)).then_some(block)
        })
}
