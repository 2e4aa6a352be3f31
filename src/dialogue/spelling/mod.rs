//! Checks spelling against a Hunspell dictionary and the project's own words.

pub(crate) mod dictionaries;
pub(crate) mod word_list;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellbook::Dictionary;
use unicode_segmentation::UnicodeSegmentation;

use super::locale::lines::{Line, cast_of};
use super::model::symbols::Use;
use crate::settings::Environment;

const MAX_SUGGESTIONS: usize = 6;
/// Anything longer is no word, and would take long to suggest for.
const MAX_WORD_BYTES: usize = 80;

/// All that it takes to check one dialogue.
#[derive(Default)]
pub(crate) struct Proofreader {
    /// The `.dic` files that the user can pick from.
    pub available: Vec<PathBuf>,
    pub chosen: Option<PathBuf>,
    dictionary: Option<Arc<Dictionary>>,
    pub own_words: BTreeSet<String>,
    /// Why the dictionary or the word list could not be read.
    pub faults: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Misspellings {
    /// In the order in which they first appear.
    pub list: Vec<Misspelling>,
    pub words: Arc<HashSet<String>>,
}

pub(crate) struct Misspelling {
    pub word: String,
    /// The texts and options that have it.
    pub places: Vec<Use>,
}

/// The words that can be misspelt, each with its first byte. Placeholders, tags such as `<b>`,
/// numbers and scripts that have no spelling are left out.
pub(crate) fn words_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut skipped_to = 0;
    text.split_word_bound_indices().filter(move |&(at, piece)| {
        let closing = match piece {
            "{" => Some('}'),
            "<" => Some('>'),
            _ => None,
        };
        if at >= skipped_to
            && let Some(closing) = closing
        {
            let mut near = text[at..].char_indices().take(MAX_WORD_BYTES);
            let end = near.find(|(_, character)| *character == closing);
            skipped_to = end.map_or(at, |(length, _)| at + length);
        }
        let is_letter = |character: char| character.is_alphabetic() && character < '\u{2e80}';
        at >= skipped_to
            && piece.len() <= MAX_WORD_BYTES
            && piece.starts_with(is_letter)
            && !piece
                .contains(|character: char| character.is_numeric() || "_.:".contains(character))
    })
}

impl Proofreader {
    /// Reads files, so it is for a background job. `dialogue` is `None` while that is untitled.
    pub(crate) fn for_dialogue(dialogue: Option<&Path>, environment: &Environment) -> Self {
        let available = dictionaries::available(environment);
        let mut reader = Self {
            chosen: dictionaries::chosen_for(dialogue, &available, environment),
            available,
            ..Self::default()
        };
        match reader.chosen.as_deref().map(dictionaries::load).transpose() {
            Ok(dictionary) => reader.dictionary = dictionary,
            Err(fault) => reader.faults.push(fault),
        }
        match dialogue.map(word_list::read).transpose() {
            Ok(words) => reader.own_words = words.unwrap_or_default(),
            Err(fault) => reader.faults.push(fault),
        }
        reader
    }

    /// No dictionary, and then each that can be picked.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Option<PathBuf>> {
        let available = self.available.iter().cloned().map(Some);
        [None].into_iter().chain(available)
    }

    pub(crate) fn is_checking(&self) -> bool {
        self.dictionary.is_some()
    }

    /// The names of speakers count as words, as do the project's own in any case and with `'s`.
    pub(crate) fn misspellings(&self, lines: &[Line]) -> Misspellings {
        let Some(dictionary) = &self.dictionary else {
            return Misspellings::default();
        };
        let cast = cast_of(lines);
        let speakers = lines.iter().map(|line| line.speaker_and_words(&cast).0);
        let names = speakers.flat_map(words_in).map(|(_, word)| word);
        let allowed = self.own_words.iter().map(String::as_str).chain(names);
        let plain = |word: &str| word.replace('’', "'");
        let allowed: HashSet<String> = allowed.map(|word| plain(word).to_lowercase()).collect();
        let is_known = |word: &str| {
            let word = plain(word);
            let lower = word.to_lowercase();
            allowed.contains(&lower)
                || allowed.contains(lower.trim_end_matches("'s"))
                || dictionary.check(&word)
        };
        let mut list: Vec<Misspelling> = Vec::new();
        // For each word met so far, its index in the list if it is misspelt.
        let mut verdicts: HashMap<&str, Option<usize>> = HashMap::new();
        for line in lines {
            for (_, word) in words_in(&line.text) {
                let verdict = verdicts.entry(word).or_insert_with(|| {
                    if is_known(word) {
                        return None;
                    }
                    list.push(Misspelling {
                        word: word.to_owned(),
                        places: Vec::new(),
                    });
                    Some(list.len() - 1)
                });
                if let Some(index) = *verdict
                    && list[index].places.last() != Some(&line.place())
                {
                    list[index].places.push(line.place());
                }
            }
        }
        Misspellings {
            words: Arc::new(list.iter().map(|found| found.word.clone()).collect()),
            list,
        }
    }

    /// The likeliest first. It can take a second.
    pub(crate) fn suggestions(&self, word: &str) -> Vec<String> {
        let mut found = Vec::new();
        if let Some(dictionary) = &self.dictionary {
            dictionary.suggest(word, &mut found);
        }
        // Two swapped letters are the commonest slip, yet "The" comes late for "Teh".
        let letters = |word: &str| {
            let mut letters = Vec::from_iter(word.to_lowercase().chars());
            letters.retain(|letter| letter.is_alphabetic());
            letters.sort_unstable();
            letters
        };
        found.sort_by_key(|suggestion| letters(suggestion) != letters(word));
        found.truncate(MAX_SUGGESTIONS);
        found
    }
}
