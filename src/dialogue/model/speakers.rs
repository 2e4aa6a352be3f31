//! Who says a text. Mortar has no speakers, so writers begin a text with `Name:`.

use std::collections::HashSet;

const MAX_WORDS: usize = 3;
const MAX_CHARACTERS: usize = 24;
/// Chinese and Japanese have no spaces to count words by.
const MAX_WIDE_CHARACTERS: usize = 8;
/// Anything longer may as well be a clause.
const MAX_SURE_WIDE_CHARACTERS: usize = 4;

/// Tells the speakers of one story from other words before a colon. `Old man` reads just like
/// `Behind the cat`, so such a phrase counts only if it opens several texts.
pub(crate) struct Cast {
    recurring: HashSet<String>,
}

impl Cast {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = HashSet::new();
        let names = texts.filter_map(split_opening).map(|(name, _)| name);
        let recurring = names.filter(|name| !is_surely_a_name(name) && !seen.insert(*name));
        Self {
            recurring: recurring.map(str::to_owned).collect(),
        }
    }

    /// The speaker of a text, and all that follows the colon.
    pub fn split<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        split_opening(text)
            .filter(|(name, _)| is_surely_a_name(name) || self.recurring.contains(*name))
    }
}

fn is_wide(character: char) -> bool {
    character >= '\u{2e80}'
}

fn is_surely_a_name(name: &str) -> bool {
    let mut words = name.split_whitespace();
    !words.any(|word| word.starts_with(char::is_lowercase))
        && name.matches(is_wide).count() <= MAX_SURE_WIDE_CHARACTERS
        && !name.contains(['的', 'の'])
}

/// What may be a name before the colon that opens a text, and all that follows that colon. It may
/// be a placeholder, as in `{hero}: Hello.`
pub(crate) fn split_opening(text: &str) -> Option<(&str, &str)> {
    let mut opening = text.char_indices().take(MAX_CHARACTERS + 1);
    let (at, colon) = opening.find(|(_, character)| matches!(character, ':' | '：'))?;
    let name = text[..at].trim_end();
    let said = &text[at + colon.len_utf8()..];
    // A colon inside a time or an address has no space after it.
    let is_set_off = colon == '：'
        || said
            .chars()
            .next()
            .is_none_or(|next| next.is_whitespace() || is_wide(next));
    let is_name = name.starts_with(|first: char| {
        matches!(first, '{' | '?' | '？') || first.is_alphabetic() && !first.is_lowercase()
    }) && name
        .chars()
        .all(|character| character.is_alphanumeric() || " .'’-_·・{}()（）?？".contains(character));
    let is_short = name.split_whitespace().count() <= MAX_WORDS
        && name.chars().filter(|&letter| is_wide(letter)).count() <= MAX_WIDE_CHARACTERS;
    (is_set_off && is_name && is_short).then_some((name, said))
}

#[cfg(test)]
mod tests {
    use super::Cast;

    #[test]
    fn a_short_name_before_a_colon_is_the_speaker() {
        for (text, speaker) in [
            ("Mara: Hello.", Some("Mara")),
            ("Dr. Old Tom : Oui.", Some("Dr. Old Tom")),
            ("守塔人：灯灭了。", Some("守塔人")),
            ("{hero}: Here.", Some("{hero}")),
            ("???: Who, me?", Some("???")),
            ("At 12:30 it sails.", None),
            ("There was only one thing left: run.", None),
            ("Well, listen: no.", None),
            ("他沉默了很久才终于开口说：不。", None),
            (": Nobody.", None),
        ] {
            let split = Cast::of([text].into_iter()).split(text);
            assert_eq!(split.map(|(name, _)| name), speaker, "{text}");
        }
    }
}
