//! Who says a text. Mortar has no speakers, so writers begin a text with `Name:`.

const MAX_WORDS: usize = 3;
const MAX_CHARACTERS: usize = 24;
/// Chinese and Japanese have no spaces to count words by.
const MAX_WIDE_CHARACTERS: usize = 8;

/// The name before the colon that opens a text. It may be a placeholder, as in `{hero}: Hello.`
pub(crate) fn speaker_of(text: &str) -> Option<&str> {
    split_speaker(text).map(|(speaker, _)| speaker)
}

/// The speaker, and all that follows the colon.
pub(crate) fn split_speaker(text: &str) -> Option<(&str, &str)> {
    let is_wide = |character: char| character >= '\u{2e80}';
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
    use super::speaker_of;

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
            assert_eq!(speaker_of(text), speaker, "{text}");
        }
    }
}
