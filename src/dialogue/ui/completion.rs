//! The names that fit at a place in the source.

use crate::dialogue::model::outline::{DefinitionKind, Outline};
use crate::tr;
use crate::widgets::code_editor::Completion;

const STATEMENT_WORDS: &str = "text line choice if else run with events event node let const pub enum branch fn timeline wait now index action duration when true false";

/// `before` is the line up to the word that is being typed.
pub(super) fn candidates(outline: &Outline, before: &str) -> Vec<Completion> {
    let completion = |word: &str, detail: &str| Completion {
        word: word.to_owned(),
        detail: detail.to_owned(),
        is_for_strings: false,
    };
    let words = |list: &str| {
        list.split(' ')
            .map(|word| completion(word, ""))
            .collect::<Vec<_>>()
    };
    let defined = |tables: &[&str]| -> Vec<Completion> {
        let named = outline
            .definitions
            .iter()
            .map(|own| (own, super::definitions::table_of(&own.kind)));
        let described = named
            .filter(|(_, table)| tables.contains(table))
            .map(|(own, table)| match &own.kind {
                DefinitionKind::Function(function) => completion(&own.name, &function.to_string()),
                DefinitionKind::Variable { type_name, .. }
                | DefinitionKind::Constant { type_name, .. } => completion(&own.name, type_name),
                _ => completion(&own.name, &tr!(&format!("dialogue-kind-{table}"))),
            });
        described.collect()
    };
    let before = before.trim();
    let last_word = before
        .trim_end_matches('.')
        .rsplit(|own: char| !own.is_ascii_alphanumeric() && own != '_')
        .next()
        .unwrap_or_default();
    let declares = |keywords: &[&str]| {
        keywords
            .iter()
            .any(|keyword| before.split(' ').next() == Some(keyword))
    };
    let variants = outline.definitions.iter().find_map(|own| match &own.kind {
        DefinitionKind::Enum(variants) if own.name == last_word => Some(variants),
        _ => None,
    });
    match last_word {
        _ if before.ends_with(").") => defined(&["function"]),
        _ if before.ends_with('.') => variants
            .into_iter()
            .flatten()
            .map(|variant| completion(variant, last_word))
            .collect(),
        _ if (before.ends_with(':') || before.ends_with("->"))
            && declares(&["let", "const", "pub", "public", "fn", "function"]) =>
        {
            [words("String Number Bool branch"), defined(&["enum"])].concat()
        }
        _ if before.ends_with("->") => outline
            .nodes
            .iter()
            .map(|node| completion(&node.name, ""))
            .chain(words("return break"))
            .collect(),
        // A name that is being declared is new.
        "node" | "nd" | "let" | "const" | "enum" | "fn" | "function" | "event" | "timeline"
        | "tl" => Vec::new(),
        "run" => defined(&["event", "timeline"]),
        "with" => [words("events event run"), defined(&["event", "variable"])].concat(),
        "when" => defined(&["function", "variable"]),
        _ => [
            words(STATEMENT_WORDS),
            defined(&["variable", "constant", "function", "enum", "event"]),
        ]
        .concat(),
    }
}
