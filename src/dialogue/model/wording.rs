//! The words of a text: what the writer types, its placeholders, and where its cues go when it
//! changes.

use std::ops::Range;

use mortar_compiler::{Token, tokenize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording {
    /// Without this, braces are plain text.
    pub is_interpolated: bool,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Literal(String),
    /// What stands between the braces: a name or a call.
    Placeholder(String),
}

impl Wording {
    pub fn plain(text: &str) -> Self {
        Self {
            is_interpolated: false,
            parts: Vec::from_iter((!text.is_empty()).then(|| Part::Literal(text.to_owned()))),
        }
    }

    /// A brace that opens no well-formed placeholder is text, so that a half-typed one never breaks
    /// the file. A backslash makes text of a well-formed one.
    pub(crate) fn from_typed(text: &str, is_interpolated: bool) -> Self {
        let mut wording = Self {
            is_interpolated,
            parts: Vec::new(),
        };
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            if let Some(inner) = placeholder_at(rest).filter(|_| is_interpolated) {
                wording.parts.push(Part::Placeholder(inner.to_owned()));
                rest = &rest[inner.len() + 2..];
            } else if is_interpolated && character == '\\' && placeholder_at(&rest[1..]).is_some() {
                wording.push('{');
                rest = &rest[2..];
            } else {
                wording.push(character);
                rest = &rest[character.len_utf8()..];
            }
        }
        wording
    }

    pub(crate) fn push(&mut self, character: char) {
        match self.parts.last_mut() {
            Some(Part::Literal(text)) => text.push(character),
            _ => self.parts.push(Part::Literal(character.into())),
        }
    }

    /// The inverse of [`Self::from_typed`].
    pub fn typed(&self) -> String {
        let mut typed = String::new();
        for part in &self.parts {
            match part {
                Part::Placeholder(inner) => typed.extend(["{", inner, "}"]),
                Part::Literal(text) if !self.is_interpolated => typed.push_str(text),
                Part::Literal(text) => {
                    for (at, character) in text.char_indices() {
                        if placeholder_at(&text[at..]).is_some() {
                            typed.push('\\');
                        }
                        typed.push(character);
                    }
                }
            }
        }
        typed
    }

    /// Where each placeholder is in [`Self::typed`], with its braces.
    pub(crate) fn placeholder_bytes(&self) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        let mut start = 0;
        for part in self.parts.iter().filter(|_| self.is_interpolated) {
            let alone = Self {
                is_interpolated: true,
                parts: vec![part.clone()],
            };
            let end = start + alone.typed().len();
            found.extend(matches!(part, Part::Placeholder(_)).then_some(start..end));
            start = end;
        }
        found
    }

    /// The characters that a cue's index counts.
    pub(crate) fn counted(&self) -> Vec<char> {
        let literals = self.parts.iter().filter_map(|part| match part {
            Part::Literal(text) => Some(text.chars()),
            Part::Placeholder(_) => None,
        });
        literals.flatten().collect()
    }

    /// For each whole index from 0 to the end, how many characters of [`Self::typed`] come before
    /// it.
    pub(crate) fn cue_places(&self) -> Vec<usize> {
        let mut places = Vec::new();
        let mut typed = 0;
        for part in &self.parts {
            match part {
                Part::Placeholder(inner) => typed += inner.chars().count() + 2,
                Part::Literal(text) => {
                    for (at, _) in text.char_indices() {
                        places.push(typed);
                        typed += 1 + usize::from(
                            self.is_interpolated && placeholder_at(&text[at..]).is_some(),
                        );
                    }
                }
            }
        }
        places.push(typed);
        places
    }

    /// Maps a cue's index in this wording to the same character in `edited`. A cue at 0 fires as
    /// the text appears, and stays there.
    pub(crate) fn cue_mover(&self, edited: &Self) -> impl Fn(f64) -> f64 + use<> {
        let old = self.counted();
        let new = edited.counted();
        let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let tail = old[start..]
            .iter()
            .rev()
            .zip(new[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let old_end = (old.len() - tail) as f64;
        let new_end = (new.len() - tail) as f64;
        move |index| match index {
            _ if index <= 0.0 || old_end == new_end => index,
            // Rounded, or 4.2 + 1 would be written with sixteen digits.
            _ if index >= old_end => ((index + new_end - old_end) * 1e9).round() / 1e9,
            _ => index.min(new_end),
        }
    }
}

fn placeholder_at(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let end = rest.find(['{', '}', '\n'])?;
    let inner = &rest[..end];
    let is_valid = if inner.contains('(') {
        call_of(inner).is_some()
    } else {
        !inner.contains(['"', '\\'])
    };
    (rest[end..].starts_with('}') && is_valid).then_some(inner)
}

/// The function and the arguments, as written, of a call that the compiler can read inside a text.
pub(crate) fn call_of(inner: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = inner.trim().split_once('(')?;
    let list = rest.strip_suffix(')')?.trim();
    let arguments: Vec<&str> = list
        .split(',')
        .map(str::trim)
        .filter(|_| !list.is_empty())
        .collect();
    let is_argument = |argument: &&str| match sole_token(argument) {
        Some(Token::String(text)) => argument.starts_with('"') && !text.contains('\\'),
        Some(Token::Identifier(_) | Token::Number(_) | Token::True | Token::False) => true,
        _ => false,
    };
    let is_call = matches!(sole_token(name.trim()), Some(Token::Identifier(_)))
        && arguments.iter().all(is_argument);
    is_call.then_some((name.trim(), arguments))
}

/// The token that is all of `text`.
pub(crate) fn sole_token(text: &str) -> Option<Token<'_>> {
    tokenize(text)
        .pop()
        .filter(|token| token.text == text)
        .map(|token| token.token)
}
