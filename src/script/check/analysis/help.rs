//! What can be told from a little of the text alone: words, names and colours.

use std::ops::Range;

use super::caret::{Caret, dotted};
use crate::stage::reference::{self, Parameter};

pub(crate) const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local",
    "not", "or", "repeat", "return", "then", "until", "while",
];

pub(crate) fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether a variable can be called this.
pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && word
            .chars()
            .all(|sign| sign.is_ascii() && is_word_part(sign))
        && !KEYWORDS.contains(&word)
        && !["true", "false", "nil"].contains(&word)
}

/// The bytes of the run of such characters that touches this byte.
pub(super) fn bytes_around(text: &str, at: usize, is_part: fn(char) -> bool) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    before.trim_end_matches(is_part).len()..text.len() - after.trim_start_matches(is_part).len()
}

/// The run of such characters that touches this byte.
pub fn around(text: &str, at: usize, is_part: fn(char) -> bool) -> &str {
    &text[bytes_around(text, at, is_part)]
}

/// The parameter of an njin function that is being given its argument at the end of this text.
fn njin_parameter(before: &str) -> Option<&'static Parameter> {
    let call = Caret::after(before).open_call()?;
    let name = dotted(&call.callee)?;
    reference::njin()
        .function(name.strip_prefix("njin.")?)?
        .parameters
        .get(call.argument)
}

/// The bytes of the three or four numbers of the first colour on a line.
pub fn colour_in(line: &str) -> Option<Vec<Range<usize>>> {
    let parts_from = |start: usize| {
        let end = start + line[start..].find([')', '}'])?;
        let part = |(text, letter): (&str, &str)| {
            let number = text
                .split_once('=')
                .map_or(Some(text), |(key, value)| {
                    (key.trim() == letter).then_some(value)
                })?
                .trim();
            let at = number.as_ptr() as usize - line.as_ptr() as usize;
            number
                .parse::<f32>()
                .is_ok_and(|part| (0.0..=1.0).contains(&part))
                .then(|| at..at + number.len())
        };
        let texts: Vec<&str> = line[start..end].split(',').collect();
        (3..=4).contains(&texts.len()).then(|| {
            texts
                .into_iter()
                .zip(["r", "g", "b", "a"])
                .map(part)
                .collect::<Option<_>>()
        })?
    };
    line.match_indices([',', '{']).find_map(|(at, sign)| {
        let parts: Vec<Range<usize>> = parts_from(at + 1)?;
        let parameter = njin_parameter(&line[..=at]);
        let name_end = line[..at].trim_end_matches([' ', '=']).len();
        let name = around(&line[..name_end], name_end, is_word_part).to_lowercase();
        let is_named_so = ["color", "colour", "tint", "ambient"]
            .iter()
            .any(|word| name.contains(word))
            || line[at..parts[0].start].contains('r');
        let is_colour = if sign == "," {
            parameter?.name == "r"
        } else {
            is_named_so || parameter.is_some_and(|parameter| parameter.kind == "Colour")
        };
        is_colour.then_some(parts)
    })
}
