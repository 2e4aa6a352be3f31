//! What to look for in a text, and what to put in its place.

use regex::{Captures, Regex, RegexBuilder};

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub matches_case: bool,
    pub is_whole_word: bool,
    pub is_pattern: bool,
}

impl Query {
    /// The error says what is wrong with the pattern.
    pub fn compile(&self) -> Result<Regex, String> {
        let pattern = if self.is_pattern {
            with_either_line_ending(&self.text)
        } else {
            regex::escape(&self.text)
        };
        let pattern = if self.is_whole_word {
            format!(r"\b{{start-half}}(?:{pattern})\b{{end-half}}")
        } else {
            pattern
        };
        let regex = RegexBuilder::new(&pattern)
            .case_insensitive(!self.matches_case)
            .multi_line(true)
            .crlf(true)
            .build();
        regex.map_err(|error| {
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or_default();
            cause.trim_start_matches("error: ").to_owned()
        })
    }

    /// What takes the place of one match of `regex`, the compiled query. For a pattern, `$1`, `\1` and
    /// `${name}` in `template` are groups, `$0` and `$&` the whole match, `\n` is `newline` and `\t` a
    /// tab, and `$$` and `\\` are those signs. Anything else, such as a group that the pattern does
    /// not have, stays as written.
    pub fn replacement(
        &self,
        template: &str,
        regex: &Regex,
        found: &Captures,
        newline: &str,
    ) -> String {
        let mut result = String::new();
        let mut rest = template;
        while let Some(at) = rest.find(['$', '\\']).filter(|_| self.is_pattern) {
            let (plain, special) = rest.split_at(at);
            let (text, length) =
                meaning(special, regex, found, newline).unwrap_or((&special[..1], 1));
            result.extend([plain, text]);
            rest = &special[length..];
        }
        result + rest
    }
}

/// What the start of `special` stands for, and how many of its bytes do.
fn meaning<'a>(
    special: &str,
    regex: &Regex,
    found: &Captures<'a>,
    newline: &'a str,
) -> Option<(&'a str, usize)> {
    // A group that took no part in the match is empty.
    let group = |name: &str| {
        let numbered = name.parse().ok().filter(|&number| number < found.len());
        let named = || regex.capture_names().position(|known| known == Some(name));
        let number = numbered.or_else(named)?;
        Some(found.get(number).map_or("", |group| group.as_str()))
    };
    match special.as_bytes() {
        [b'$', b'$', ..] => Some(("$", 2)),
        [b'\\', b'\\', ..] => Some(("\\", 2)),
        [b'\\', b'n', ..] => Some((newline, 2)),
        [b'\\', b't', ..] => Some(("\t", 2)),
        [b'$', b'&', ..] => Some((group("0")?, 2)),
        [b'$', b'{', ..] => {
            let (name, _) = special[2..].split_once('}')?;
            Some((group(name)?, name.len() + 3))
        }
        [_, b'0'..=b'9', ..] => [3, 2]
            .into_iter()
            .find_map(|length| Some((group(special.get(1..length)?)?, length))),
        [b'$', ..] => {
            let is_in_name = |sign: char| sign.is_alphanumeric() || sign == '_';
            let name = special[1..].split(|sign| !is_in_name(sign)).next()?;
            Some((group(name)?, name.len() + 1))
        }
        _ => None,
    }
}

/// Makes `\n` in a pattern stand for CRLF too.
fn with_either_line_ending(pattern: &str) -> String {
    let mut result = String::new();
    let mut open_classes = 0usize;
    let mut signs = pattern.chars();
    while let Some(sign) = signs.next() {
        let escaped = (sign == '\\').then(|| signs.next()).flatten();
        match (sign, escaped) {
            (_, Some('n')) if open_classes > 0 => result.push_str(r"\r\n"),
            (_, Some('n')) => result.push_str(r"(?:\r?\n)"),
            _ => result.extend([sign].into_iter().chain(escaped)),
        }
        match sign {
            '[' => open_classes += 1,
            ']' => open_classes = open_classes.saturating_sub(1),
            _ => {}
        }
    }
    result
}
