//! The names that fit at a place in the source.

use crate::dialogue::model::outline::{Category, Definition, DefinitionKind, Outline};
use crate::tr;
use crate::widgets::code_editor::Completion;

const STATEMENT_WORDS: &str = "text line choice if else run with events event node let const pub enum branch fn timeline wait now index action duration when true false";

/// `before` is the line up to the word that is being typed.
pub(super) fn candidates(outline: &Outline, before: &str) -> Vec<Completion> {
    let completion = |word: &str, detail: &str| Completion {
        word: word.to_owned(),
        detail: detail.to_owned(),
    };
    let words = |list: &str| {
        list.split(' ')
            .map(|word| completion(word, ""))
            .collect::<Vec<_>>()
    };
    let described = |definition: &Definition| match &definition.kind {
        DefinitionKind::Function(function) => completion(&definition.name, &function.to_string()),
        DefinitionKind::Variable { type_name, .. } | DefinitionKind::Constant { type_name, .. } => {
            completion(&definition.name, type_name)
        }
        other => completion(
            &definition.name,
            &tr!(&format!("dialogue-kind-{}", other.category().word())),
        ),
    };
    let defined = |categories: &[Category]| -> Vec<Completion> {
        let all = outline.definitions.iter();
        all.filter(|definition| categories.contains(&definition.kind.category()))
            .map(|definition| described(definition))
            .collect()
    };
    let before = before.trim();
    let last_word = before
        .trim_end_matches('.')
        .rsplit(|character: char| !character.is_ascii_alphanumeric() && character != '_')
        .next()
        .unwrap_or_default();
    let declares = |keywords: &[&str]| {
        keywords
            .iter()
            .any(|keyword| before.split(' ').next() == Some(keyword))
    };
    let variants = outline
        .definitions
        .iter()
        .find_map(|definition| match &definition.kind {
            DefinitionKind::Enum(variants) if definition.name == last_word => Some(variants),
            _ => None,
        });
    match last_word {
        _ if before.ends_with(").") => defined(&[Category::Function]),
        _ if before.ends_with('.') => variants
            .into_iter()
            .flatten()
            .map(|variant| completion(variant, last_word))
            .collect(),
        _ if (before.ends_with(':') || before.ends_with("->"))
            && declares(&["let", "const", "pub", "public", "fn", "function"]) =>
        {
            [
                words("String Number Bool branch"),
                defined(&[Category::Enum]),
            ]
            .concat()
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
        "run" => defined(&[Category::Event, Category::Timeline]),
        "with" => [
            words("events event run"),
            defined(&[Category::Event, Category::Variable]),
        ]
        .concat(),
        "when" => defined(&[Category::Function, Category::Variable]),
        _ => [
            words(STATEMENT_WORDS),
            defined(&[
                Category::Variable,
                Category::Constant,
                Category::Function,
                Category::Enum,
                Category::Event,
            ]),
        ]
        .concat(),
    }
}
