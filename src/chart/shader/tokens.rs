//! Splits a shader into words, numbers and symbols, and drops its comments.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// One character.
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub bytes: Range<usize>,
    pub starts_line: bool,
    /// It is on a line of the preprocessor's, which starts with `#`.
    pub is_in_directive: bool,
}

impl Token<'_> {
    /// 1 for a bracket of any kind that opens, and -1 for one that closes.
    pub(crate) fn depth_change(&self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// The kind and the length in bytes of the token that `rest` starts with.
pub(crate) fn first_in(rest: &str) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let is_in_number = |at: &usize| match bytes[*at] {
                b'+' | b'-' => bytes[at - 1].eq_ignore_ascii_case(&b'e') && !rest.starts_with("0x"),
                byte => is_in_word(byte) || byte == b'.',
            };
            let length = 1 + (1..bytes.len()).take_while(is_in_number).count();
            (Kind::Number, length)
        }
        [first, ..] if is_in_word(*first) => {
            let length = bytes.iter().take_while(|byte| is_in_word(**byte)).count();
            (Kind::Word, length)
        }
        _ => (Kind::Symbol, rest.chars().next().map_or(0, char::len_utf8)),
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut at, mut starts_line, mut is_in_directive) = (0, true, false);
    while at < text.len() {
        let rest = &text[at..];
        at += match rest.as_bytes() {
            [b'\n', ..] => {
                (starts_line, is_in_directive) = (true, false);
                1
            }
            [b'\\', b'\n', ..] => 2,
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            [byte, ..] if byte.is_ascii_whitespace() => 1,
            _ => {
                let (kind, length) = first_in(rest);
                is_in_directive |= starts_line && rest.starts_with('#');
                tokens.push(Token {
                    kind,
                    text: &rest[..length],
                    bytes: at..at + length,
                    starts_line: std::mem::take(&mut starts_line),
                    is_in_directive,
                });
                length
            }
        };
    }
    tokens
}

/// The preprocessor's lines, each with its `#`.
pub(super) fn directives<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    let lines = tokens.chunk_by(|_, next| !next.starts_line);
    lines.filter(|line| line[0].is_in_directive)
}

/// What stands outside all functions: a directive, a declaration with its `;`, or a whole function.
pub(super) fn statements<'a, 'b>(mut rest: &'a [Token<'b>]) -> Vec<&'a [Token<'b>]> {
    let mut statements = Vec::new();
    while let Some(first) = rest.first() {
        let (mut depth, mut is_function) = (0, false);
        let is_last = |index: &usize| {
            let token = &rest[*index];
            if first.is_in_directive {
                return rest.get(index + 1).is_some_and(|next| next.starts_line);
            }
            if token.is_in_directive {
                return false;
            }
            depth += token.depth_change();
            is_function |=
                depth == 1 && token.text == "{" && *index > 0 && rest[index - 1].text == ")";
            depth <= 0 && (token.text == ";" || is_function)
        };
        let length = (0..rest.len())
            .find(is_last)
            .map_or(rest.len(), |last| last + 1);
        let (statement, later) = rest.split_at(length);
        statements.push(statement);
        rest = later;
    }
    statements
}

/// A declaration of global variables, such as `uniform lowp float a, b;`.
pub(super) struct Declaration<'a, 'b> {
    /// `uniform`, `varying` or `const`, if it has one.
    pub storage: Option<&'b str>,
    pub type_name: &'a Token<'b>,
    /// Each starts with its name, and may go on with a size or with `=` and a value.
    pub declarators: Vec<&'a [Token<'b>]>,
}

pub(super) const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

impl<'a, 'b> Declaration<'a, 'b> {
    pub fn of(statement: &'a [Token<'b>]) -> Option<Self> {
        let (last, mut rest) = statement.split_last()?;
        if last.text != ";" || statement.iter().any(|token| token.is_in_directive) {
            return None;
        }
        let mut storage = None;
        let type_name = loop {
            let first = rest.split_off_first()?;
            match first.text {
                "uniform" | "varying" | "const" => storage = Some(first.text),
                "struct" | "precision" => return None,
                word if word == "invariant" || PRECISIONS.contains(&word) => {}
                _ => break first,
            }
        };
        let mut depth = 0;
        let declarators: Vec<_> = rest
            .split(|token| {
                depth += token.depth_change();
                depth == 0 && token.text == ","
            })
            .collect();
        let is_variable = |declarator: &&[Token]| match declarator {
            [name] => name.kind == Kind::Word,
            [name, next, ..] => name.kind == Kind::Word && ["[", "="].contains(&next.text),
            [] => false,
        };
        declarators.iter().all(is_variable).then_some(Self {
            storage,
            type_name,
            declarators,
        })
    }
}
