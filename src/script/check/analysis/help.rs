//! Help while typing. It reads the text before the caret, since half-typed code does not parse.

use std::ops::Range;

use super::Analysis;
use crate::stage::reference::{self, Function};
use crate::stage::{CALLBACK_NAMES, standard_names};
use crate::tr;

pub(crate) const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local",
    "not", "or", "repeat", "return", "then", "until", "while",
];

/// The njin call whose brackets are open at the end of some text.
pub struct OpenCall {
    pub function: &'static Function,
    pub argument: usize,
    /// The innermost open bracket is that of a table.
    pub is_in_table: bool,
    pub is_in_string: bool,
}

pub(crate) fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Splits the word off the end of a text.
fn last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_word_part).len())
}

/// The run of such characters that touches this byte.
pub fn around(text: &str, at: usize, is_part: fn(char) -> bool) -> &str {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    &text[before.trim_end_matches(is_part).len()
        ..text.len() - after.trim_start_matches(is_part).len()]
}

/// The njin function whose name `text` ends with.
pub(crate) fn function_ending(text: &str) -> Option<&'static Function> {
    let (before, name) = last_word(text);
    reference::njin()
        .function(name)
        .filter(|_| before.ends_with("njin.") || name.starts_with("vec"))
}

/// A bracket that has not been closed.
struct Bracket {
    at: usize,
    /// How many commas stand directly inside it.
    commas: usize,
}

pub fn open_call(before: &str) -> Option<OpenCall> {
    let mut open: Vec<Bracket> = Vec::new();
    let mut quote = None;
    let mut characters = before.char_indices();
    while let Some((at, character)) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => _ = characters.next(),
            (Some(opening), _) => {
                quote = quote.filter(|_| character != opening && character != '\n');
            }
            (None, '"' | '\'') => quote = Some(character),
            (None, '-') if before[at..].starts_with("--") => {
                _ = characters.find(|(_, skipped)| *skipped == '\n')?;
            }
            (None, '(' | '{' | '[') => open.push(Bracket { at, commas: 0 }),
            (None, ')' | '}' | ']') => _ = open.pop(),
            (None, ',') => {
                if let Some(bracket) = open.last_mut() {
                    bracket.commas += 1;
                }
            }
            _ => {}
        }
    }
    let is_table = |bracket: &&Bracket| before[bracket.at..].starts_with('{');
    // `njin.f { ... }` is a call too.
    let callee = |at: usize| function_ending(before[..at].trim_end());
    let innermost = open
        .iter()
        .rfind(|bracket| !is_table(bracket) || callee(bracket.at).is_some())?;
    let at = innermost.at;
    let argument = if is_table(&innermost) {
        0
    } else {
        innermost.commas
    };
    // The body of a callback is not the place for the signature around it.
    let function = callee(at).filter(|_| {
        !before[at..]
            .split(|character| !is_word_part(character))
            .any(|word| word == "function")
    })?;
    Some(OpenCall {
        function,
        argument,
        is_in_table: open.last().filter(is_table).is_some(),
        is_in_string: quote.is_some(),
    })
}

pub(crate) fn callback_help(name: &str) -> Option<String> {
    CALLBACK_NAMES
        .contains(&name)
        .then(|| tr!(&format!("lua-help-{name}")))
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
        let parameter =
            open_call(&line[..=at]).and_then(|call| call.function.parameters.get(call.argument));
        let (_, name) = last_word(line[..at].trim_end_matches([' ', '=']));
        let name = name.to_lowercase();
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

/// The members of the `trowel` module, or of a `talk`, a `level` or a `chart` from it, as its page
/// lists them.
fn bridge_members(owner: &str) -> impl Iterator<Item = &'static str> {
    let rows = include_str!("../../../../docs/trowel-module.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| `"));
    rows.filter_map(move |row| {
        row.strip_prefix(owner)?
            .strip_prefix(['.', ':'])?
            .split('(')
            .next()
    })
}

/// The words that could follow `before`, each with a note, and whether they belong inside a string.
pub fn candidates(before: &str, analysis: Option<&Analysis>) -> (Vec<(String, String)>, bool) {
    let call = open_call(before);
    let parameter = call
        .as_ref()
        .and_then(|call| call.function.parameters.get(call.argument));
    if call.as_ref().is_some_and(|call| call.is_in_string) {
        let names = parameter.and_then(|parameter| {
            analysis.map_or_else(
                || reference::fixed_names(parameter.kind),
                |all| all.names_of(parameter.kind),
            )
        });
        return (
            names
                .into_iter()
                .flatten()
                .map(|name| (name.to_owned(), String::new()))
                .collect(),
            true,
        );
    }
    let bare = |name: &String| (name.clone(), String::new());
    let host_names = analysis.into_iter().flat_map(Analysis::host_names);
    let names = analysis.map(|analysis| &analysis.names);
    let mut found: Vec<(String, String)> = match before
        .strip_suffix(['.', ':'])
        .filter(|rest| !rest.ends_with('.'))
        .map(last_word)
    {
        Some((_, owner)) if owner.starts_with(|first: char| first.is_ascii_digit()) => Vec::new(),
        Some((_, "njin")) => reference::njin()
            .functions
            .iter()
            .map(|function| (function.name.to_owned(), function.group.to_owned()))
            .collect(),
        Some((rest, owner))
            if !rest.trim_end().ends_with("function")
                && before.ends_with(':') != (owner == "trowel")
                && bridge_members(owner).next().is_some() =>
        {
            bridge_members(owner)
                .map(|name| (name.to_owned(), tr!("bridge-completion")))
                .collect()
        }
        Some((rest, _)) if rest.trim_end().ends_with("function") && before.ends_with(':') => {
            let parameter = |name: &str| if name.ends_with("update") { "dt" } else { "" };
            CALLBACK_NAMES
                .map(|name| {
                    (
                        format!("{name}({})", parameter(name)),
                        tr!("lua-kind-callback"),
                    )
                })
                .into()
        }
        Some((_, owner)) if standard_names().contains_key(owner) => {
            standard_names()[owner].iter().map(bare).collect()
        }
        Some((_, owner)) => {
            let hosted: Vec<_> = host_names
                .filter_map(|name| {
                    Some((
                        name.strip_prefix(owner)?.strip_prefix('.')?.to_owned(),
                        tr!("lua-kind-host"),
                    ))
                })
                .collect();
            let given = reference::njin()
                .tables
                .iter()
                .filter(|(_, fields)| owner != "self" && !fields[0].is_optional);
            let given = given.flat_map(|(name, fields)| {
                fields
                    .iter()
                    .map(|field| (field.name.to_owned(), (*name).to_owned()))
            });
            let members = names
                .into_iter()
                .flat_map(|names| names.members.keys())
                .map(bare)
                .chain([("entity".to_owned(), String::new())]);
            if hosted.is_empty() {
                members.chain(given).collect()
            } else {
                hosted
            }
        }
        None if ["local", "function", "for"]
            .contains(&last_word(before.trim_end_matches(' ')).1) =>
        {
            Vec::new()
        }
        None => {
            let wants_key = call.is_some_and(|call| call.is_in_table)
                && before.trim_end().ends_with(['{', ',']);
            let keys = parameter
                .filter(|_| wants_key)
                .and_then(|parameter| reference::njin().table(parameter.kind))
                .into_iter()
                .flatten();
            let known = names
                .into_iter()
                .flat_map(|names| names.locals.iter().chain(names.globals.keys()))
                .chain(standard_names().keys());
            let hosted = host_names.map(|name| {
                (
                    name.split('.').next().unwrap_or_default().to_owned(),
                    tr!("lua-kind-host"),
                )
            });
            let keywords = KEYWORDS
                .into_iter()
                .chain(["true", "false", "nil"])
                .map(|word| (word.to_owned(), String::new()));
            keys.map(|key| (key.name.to_owned(), key.kind.to_owned()))
                .chain(known.map(bare))
                .chain(hosted)
                .chain(keywords)
                .collect()
        }
    };
    let mut seen = std::collections::HashSet::new();
    found.retain(|(word, _)| seen.insert(word.clone()));
    (found, false)
}
