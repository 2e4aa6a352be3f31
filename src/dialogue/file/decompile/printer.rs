//! What the parts of the decompiler share: the names of the file, and the spelling of tokens.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use mortar_compiler::Token;
use serde_json::Value;

use crate::dialogue::model::condition::is_name;
use crate::dialogue::model::wording::sole_token;

/// What has to be added or changed for the source to compile, by the names that the source uses.
#[derive(Default)]
pub(super) struct Mends {
    pub nodes: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    /// Function and parameter. An argument such as `-3` can be written only as a string; the game
    /// reads it the same.
    pub string_parameters: HashSet<(String, String)>,
}

pub(super) struct Printer<'a> {
    pub file: &'a Value,
    pub mends: Mends,
    pub functions: HashMap<&'a str, &'a Value>,
    /// The type of every variable and constant.
    pub variables: HashMap<&'a str, &'a str>,
    /// The first call of each function: how many arguments it had, and whether an option depends on
    /// it.
    pub calls: HashMap<String, (usize, bool)>,
    /// The whole chain of each named event that a cue with a variable index goes through.
    pub chains: BTreeMap<String, &'a [Value]>,
}

impl<'a> Printer<'a> {
    pub fn new(file: &'a Value, mends: Mends) -> Self {
        let variables = variables_of(file).chain(list(&file["constants"]));
        Self {
            file,
            mends,
            functions: list(&file["functions"])
                .iter()
                .map(|function| (text(&function["name"]), function))
                .collect(),
            variables: variables
                .map(|variable| (text(&variable["name"]), text(&variable["type"])))
                .collect(),
            calls: HashMap::new(),
            chains: BTreeMap::new(),
        }
    }
}

/// The variables of the file and of its nodes. Source can declare them only at the top.
pub(super) fn variables_of(file: &Value) -> impl Iterator<Item = &Value> {
    list(&file["variables"]).iter().chain(
        list(&file["nodes"])
            .iter()
            .flat_map(|node| list(&node["variables"])),
    )
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A string's content, or the JSON of anything else.
pub(super) fn spelling(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

pub(super) fn is_number(word: &str) -> bool {
    matches!(sole_token(word), Some(Token::Number(_)))
}

/// A number or a Boolean that the compiler would write back in these very characters.
pub(super) fn is_exact_literal(word: &str) -> bool {
    let is_shortest = || {
        word.parse::<f64>()
            .is_ok_and(|number| number.to_string() == word)
    };
    matches!(word, "true" | "false") || (is_number(word) && is_shortest())
}

/// The word itself if source allows it as a name. Otherwise a stand-in, the same at every use.
pub(super) fn name(word: &str) -> String {
    if is_name(word) {
        return word.to_owned();
    }
    let spell = |character: char| match character {
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        _ if character.is_ascii() => "_".to_owned(),
        _ => format!("U{:X}", u32::from(character)),
    };
    let spelled: String = word.chars().map(spell).collect();
    [spelled.clone(), format!("{spelled}_")]
        .into_iter()
        .find(|name| is_name(name))
        .unwrap_or(format!("_{spelled}"))
}

pub(super) fn member(word: &str) -> String {
    word.splitn(2, '.').map(name).collect::<Vec<_>>().join(".")
}

/// An index or a duration. Source has no negative numbers.
pub(super) fn amount(value: &Value) -> String {
    value
        .as_f64()
        .filter(|number| *number > 0.0)
        .unwrap_or(0.0)
        .to_string()
}

pub(super) fn escaped(text: &str) -> String {
    [
        ("\\", "\\\\"),
        ("\"", "\\\""),
        ("\n", "\\n"),
        ("\r", "\\r"),
        ("\t", "\\t"),
        ("\0", "\\0"),
    ]
    .iter()
    .fold(text.to_owned(), |text, (raw, escape)| {
        text.replace(raw, escape)
    })
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

/// `open`, the entries indented on lines of their own, and `close`.
pub(super) fn block(open: &str, entries: &[String], separator: &str, close: &str) -> String {
    if entries.is_empty() {
        return format!("{open}{close}");
    }
    let body = entries.join(&format!("{separator}\n"));
    let lines: Vec<_> = body.split('\n').map(|line| format!("    {line}")).collect();
    format!("{open}\n{}\n{close}", lines.join("\n"))
}
