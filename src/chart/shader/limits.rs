//! Refuses a shader that would take the compiler too long or too deep.

use std::collections::HashMap;

use super::Fault;
use super::dialect::OWN_PREFIX;
use super::tokens::{Token, directives};
use crate::tr;

pub(super) const MOST_BYTES: usize = 128 << 10;
/// These count tokens once macros are expanded.
const MOST_TOKENS: u64 = 30_000;
const MOST_TOKENS_IN_STATEMENT: u64 = 2_000;
const MOST_DEPTH: i32 = 48;
const MOST_MACRO_DEPTH: usize = 16;

pub(super) fn too_large() -> Fault {
    Fault::beyond_preview(0..0, tr!("chart-shader-too-large"))
}

pub(super) fn check(tokens: &[Token]) -> Result<(), Fault> {
    let mut macros = Macros::of(tokens);
    let (mut total, mut in_statement, mut depth) = (0_u64, 0_u64, 0);
    for (index, token) in tokens.iter().enumerate() {
        let refusal = |key: &str| Fault::beyond_preview(token.bytes.clone(), tr!(key));
        if token.text.starts_with(OWN_PREFIX) {
            return Err(refusal("chart-shader-reserved"));
        }
        let is_only_named = token.is_in_directive
            && ["define", "undef", "ifdef", "ifndef"].contains(&tokens[index.max(1) - 1].text);
        let size = if is_only_named {
            1
        } else {
            macros.size_at(&tokens[index..], 0)
        };
        total = total.saturating_add(size);
        in_statement = match token.text {
            ";" | "#" => 0,
            _ => in_statement.saturating_add(size),
        };
        depth = (depth + token.depth_change()).max(0);
        if total > MOST_TOKENS || in_statement > MOST_TOKENS_IN_STATEMENT || depth > MOST_DEPTH {
            return Err(refusal("chart-shader-too-large"));
        }
    }
    Ok(())
}

/// Works out how many tokens a macro can become at most, without expanding it.
struct Macros<'a, 'b> {
    definitions: HashMap<&'b str, Vec<Definition<'a, 'b>>>,
    known: HashMap<&'b str, Growth>,
}

#[derive(Clone, Copy)]
struct Definition<'a, 'b> {
    /// What follows the name.
    tokens: &'a [Token<'b>],
    has_parameters: bool,
}

#[derive(Clone, Copy)]
struct Growth {
    /// With arguments of one token each.
    size: u64,
    /// How many times it may repeat an argument.
    copies: u64,
}

impl<'a, 'b> Macros<'a, 'b> {
    fn of(tokens: &'a [Token<'b>]) -> Self {
        let mut definitions: HashMap<_, Vec<_>> = HashMap::new();
        for line in directives(tokens) {
            if let [_, keyword, name, rest @ ..] = line
                && keyword.text == "define"
            {
                // A bracket after a space begins the body, not a list of parameters.
                let touches = |next: &Token| next.bytes.start == name.bytes.end;
                let definition = Definition {
                    tokens: rest,
                    has_parameters: rest
                        .first()
                        .is_some_and(|next| next.text == "(" && touches(next)),
                };
                definitions.entry(name.text).or_default().push(definition);
            }
        }
        Self {
            definitions,
            known: HashMap::new(),
        }
    }

    /// What the first of these tokens becomes, with the further copies of any arguments after it.
    fn size_at(&mut self, tokens: &[Token<'b>], depth: usize) -> u64 {
        let Some(growth) = self.growth(tokens[0].text, depth) else {
            return 1;
        };
        if growth.copies <= 1 {
            return growth.size;
        }
        // It may be handed to another macro, which then calls it on anything.
        if tokens.get(1).is_none_or(|next| next.text != "(") {
            return u64::MAX;
        }
        let mut open = 0;
        let inside = tokens[1..].iter().take_while(|token| {
            open += token.depth_change();
            open > 0
        });
        let arguments = &tokens[1..][..inside.count()];
        let size = self.size_of(arguments, depth + 1);
        growth
            .size
            .saturating_add(size.saturating_mul(growth.copies - 1))
    }

    fn size_of(&mut self, tokens: &[Token<'b>], depth: usize) -> u64 {
        let mut size = 0_u64;
        for index in 0..tokens.len() {
            if depth > MOST_MACRO_DEPTH || size > MOST_TOKENS {
                return u64::MAX;
            }
            size = size.saturating_add(self.size_at(&tokens[index..], depth));
        }
        size
    }

    /// `None` if it is no macro.
    fn growth(&mut self, name: &'b str, depth: usize) -> Option<Growth> {
        if let Some(known) = self.known.get(name) {
            return Some(*known);
        }
        let definitions = self.definitions.get(name)?.clone();
        // A macro that names itself is not expanded again.
        let mut growth = Growth { size: 1, copies: 1 };
        self.known.insert(name, growth);
        for definition in definitions {
            growth.size = growth.size.max(self.size_of(definition.tokens, depth + 1));
            if definition.has_parameters {
                growth.copies = growth.copies.max(self.copies_in(definition.tokens));
            }
        }
        self.known.insert(name, growth);
        Some(growth)
    }

    /// Counts each use of a parameter as if every macro in the definition repeated it.
    fn copies_in(&self, definition: &[Token<'b>]) -> u64 {
        let Some(end) = definition.iter().position(|token| token.text == ")") else {
            return 1;
        };
        let (parameters, body) = definition.split_at(end);
        let mut uses: HashMap<&str, u64> = HashMap::new();
        uses.extend(
            parameters
                .iter()
                .skip(1)
                .step_by(2)
                .map(|name| (name.text, 0)),
        );
        let mut repeats = 1_u64;
        for token in body {
            uses.entry(token.text).and_modify(|count| *count += 1);
            repeats =
                repeats.saturating_mul(self.known.get(token.text).map_or(1, |inner| inner.copies));
        }
        uses.into_values()
            .max()
            .unwrap_or(1)
            .saturating_mul(repeats)
    }
}
