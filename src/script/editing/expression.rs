//! Finds the expression that a word of code belongs to, such as `self.enemies[index].speed`.

use crate::script::check::analysis::help::{is_name, is_word_part};
use crate::stage::Key;

/// A variable, and the keys that lead on from it. Reading it calls nothing.
#[derive(Debug, PartialEq)]
pub(crate) struct Expression<'a> {
    pub code: &'a str,
    pub variable: &'a str,
    pub keys: Vec<Key>,
}

/// Whether the line ends outside any string or comment that begins on it.
fn ends_in_code(line: &str) -> bool {
    let mut quote = None;
    let mut signs = line.chars().peekable();
    while let Some(sign) = signs.next() {
        match (quote, sign) {
            (Some(_), '\\') => _ = signs.next(),
            (Some(open), _) if open == sign => quote = None,
            (None, '"' | '\'') => quote = Some(sign),
            (None, '-') if signs.peek() == Some(&'-') => return false,
            _ => {}
        }
    }
    quote.is_none()
}

/// Of what stands between square brackets.
fn key_in(code: &str) -> Option<Key> {
    let quoted = |quote| code.strip_prefix(quote)?.strip_suffix(quote);
    match quoted('"').or_else(|| quoted('\'')) {
        Some(text) if !text.contains(['\\', '"', '\'']) => Some(Key::Field(text.to_owned())),
        _ if is_name(code) => Some(Key::Variable(code.to_owned())),
        _ => code.parse().ok().map(Key::Number),
    }
}

impl<'a> Expression<'a> {
    /// The one with which `line` ends.
    pub fn ending(line: &'a str) -> Option<Self> {
        let mut rest = Some(line).filter(|line| ends_in_code(line))?;
        let mut keys = Vec::new();
        loop {
            if let Some(unclosed) = rest.strip_suffix(']') {
                let (owner, key) = unclosed.rsplit_once('[')?;
                keys.insert(0, key_in(key.trim())?);
                rest = owner;
                continue;
            }
            let (before, word) = rest.split_at(rest.trim_end_matches(is_word_part).len());
            if !is_name(word) || before.ends_with(':') {
                return None;
            }
            // Two dots join strings.
            let Some(owner) = before.strip_suffix('.').filter(|it| !it.ends_with('.')) else {
                return Some(Self {
                    code: &line[before.len()..],
                    variable: word,
                    keys,
                });
            };
            keys.insert(0, Key::Field(word.to_owned()));
            rest = owner;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Expression, Key};

    #[test]
    fn an_expression_reaches_back_over_fields_and_plain_keys_only() {
        let found = Expression::ending("  x = 1 + self.all[i]['a b'][2].hp").unwrap();
        let field = |name: &str| Key::Field(name.to_owned());
        let index = Key::Variable("i".to_owned());
        assert_eq!(found.variable, "self");
        assert_eq!(
            found.keys,
            [
                field("all"),
                index,
                field("a b"),
                Key::Number(2),
                field("hp")
            ]
        );
        for (line, code) in [
            ("print('it\\'s' ..name", Some("name")),
            ("all[index", Some("index")),
            ("find().x", None),
            ("all[i + 1].x", None),
            ("self:jump", None),
            ("x = 1.5", None),
            ("a = 1 -- speed", None),
            ("print(\"speed", None),
            ("好", None),
            ("", None),
        ] {
            let found = Expression::ending(line).map(|found| found.code);
            assert_eq!(found, code, "{line}");
        }
    }
}
