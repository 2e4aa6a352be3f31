//! File names that put a pack's levels in a wanted order, in the style that the pack has.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::document::disk::file_name;
use crate::document::file_order::{self, split_digits};

/// Each old path with its new one. They take effect together, so two files may swap names.
pub type Renames = Vec<(PathBuf, PathBuf)>;

const EXTENSION: &str = ".json";

/// A name that follows its pack's numbering, such as `level` `03` `-ice.json`.
struct Numbered<'a> {
    digits: &'a str,
    number: u64,
    rest: &'a str,
}

/// What stands before the number in the names of a pack.
#[derive(Clone, Copy, Default)]
struct Numbering<'a> {
    prefix: &'a str,
}

impl<'a> Numbering<'a> {
    /// The one that more than half of the names follow, if there is one.
    fn of(names: &'a [String]) -> Option<Self> {
        let prefixes = BTreeSet::from_iter(names.iter().flat_map(|name| {
            let is_digit = |sign: char| sign.is_ascii_digit();
            let before_digits = name.match_indices(is_digit).map(move |(at, _)| &name[..at]);
            before_digits.filter(move |prefix| !prefix.ends_with(is_digit))
        }));
        let candidates = prefixes.into_iter().rev().map(|prefix| Self { prefix });
        candidates
            .map(|numbering| (numbering, numbering.numbers(names)))
            .filter(|(_, numbers)| numbers.len() * 2 > names.len())
            .max_by_key(|(_, numbers)| (numbers.len(), BTreeSet::from_iter(numbers).len()))
            .map(|(numbering, _)| numbering)
    }

    fn split(self, name: &str) -> Option<Numbered<'_>> {
        let (digits, rest) = split_digits(name.strip_prefix(self.prefix)?);
        Some(Numbered {
            digits,
            number: digits.parse::<u32>().ok()?.into(),
            rest,
        })
    }

    /// In rising order.
    fn numbers(self, names: &[String]) -> Vec<u64> {
        let numbered = names.iter().filter_map(|name| self.split(name));
        let mut numbers = Vec::from_iter(numbered.map(|name| name.number));
        numbers.sort_unstable();
        numbers
    }

    /// Gives `names` rising numbers. The pack keeps its first number and its gaps, so that as few
    /// names change as can.
    fn renumbered(self, names: &[String]) -> Vec<String> {
        let mut numbers = self.numbers(names);
        let widths = names.iter().filter_map(|name| self.split(name));
        let padded = widths.filter(|name| name.digits.len() > 1 && name.digits.starts_with('0'));
        let padding = padded.map(|name| name.digits.len()).max();
        let padding = padding.or(numbers.is_empty().then_some(2));
        let mut least = numbers.first().copied().unwrap_or(1);
        numbers.resize(names.len(), 0);
        for number in &mut numbers {
            *number = least.max(*number);
            least = *number + 1;
        }
        // A game may well sort by letters, so padded numbers stay as long as each other.
        let width = padding.map_or(0, |width| width.max((least - 1).to_string().len()));
        let prefix = self.prefix;
        let renamed = |(name, number): (&String, u64)| match self.split(name) {
            Some(Numbered { rest, .. }) => format!("{prefix}{number:0width$}{rest}"),
            None => format!("{prefix}{number:0width$}-{name}"),
        };
        names.iter().zip(numbers).map(renamed).collect()
    }
}

fn names_of(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| file_name(path)).collect()
}

fn renames_to(paths: &[PathBuf], names: Vec<String>) -> Renames {
    let pairs = paths.iter().zip(names);
    let changed = pairs.filter(|(path, name)| file_name(path) != *name);
    changed
        .map(|(path, name)| (path.clone(), path.with_file_name(name)))
        .collect()
}

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// After these renames the files are listed in this order.
pub fn renames_for(order: &[PathBuf]) -> Renames {
    let mut listed = order.to_vec();
    listed.sort_by(|one, other| file_order::compare(one, other));
    if listed == order {
        return Renames::new();
    }
    let names = names_of(order);
    let without_digits = |name: &String| name.replace(|sign: char| sign.is_ascii_digit(), "");
    // Names such as `1-1`, `1-2` and `2-1` say nothing but a place, so the levels trade them.
    if BTreeSet::from_iter(names.iter().map(without_digits)).len() == 1 {
        return renames_to(order, names_of(&listed));
    }
    let numbering = Numbering::of(&names).unwrap_or_default();
    renames_to(order, numbering.renumbered(&names))
}

/// A path for a copy of `levels[index]` that is listed after it, and the renames that make room.
pub fn room_for_copy(levels: &[PathBuf], index: usize, suffix: &str) -> (Renames, PathBuf) {
    let mut names = names_of(levels);
    let (original, name) = (&levels[index], names[index].clone());
    let plain = free_path(original, &format!("{}-{suffix}", stem_of(&name)));
    let known = names.clone();
    let is_rising = |numbering: &Numbering| numbering.numbers(&known).is_sorted_by(|a, b| a < b);
    let numbering = Numbering::of(&known).filter(is_rising);
    let Some((numbering, numbered)) = numbering.zip(numbering.and_then(|it| it.split(&name)))
    else {
        return (Renames::new(), plain);
    };
    let is_bare = stem_of(numbered.rest).is_empty();
    let copy = if is_bare {
        name.clone()
    } else {
        file_name(&plain)
    };
    names.insert(index + 1, copy);
    let mut renamed = numbering.renumbered(&names);
    let copy = original.with_file_name(renamed.remove(index + 1));
    (renames_to(levels, renamed), copy)
}

/// `stem.json` beside `neighbour`, with a number added if that is taken.
fn free_path(neighbour: &Path, stem: &str) -> PathBuf {
    let mut path = neighbour.with_file_name(format!("{stem}{EXTENSION}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path.set_file_name(format!("{stem}-{number}{EXTENSION}"));
    }
    path
}

/// `Thin Ice!` gives `thin-ice`.
fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let is_gap = |sign: char| sign.is_whitespace() || sign.is_ascii_punctuation();
    let words = title.split(is_gap).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-")
}

/// Makes a file's name, without its extension, from the level's own name.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// The number, and what stands before it. Without a title it is the whole name.
    start: String,
    /// What stands between that and the title. `None` if the title has no part in the name.
    joint: Option<String>,
}

impl Pattern {
    /// For a level that is added after `levels`.
    pub fn after(levels: &[PathBuf]) -> Self {
        let names = names_of(levels);
        let numbering = Numbering::of(&names);
        let numbered = names.iter().filter_map(|name| numbering?.split(name));
        let Some((last, numbering)) = numbered.max_by_key(|name| name.number).zip(numbering) else {
            let (start, joint) = if levels.is_empty() {
                ("01", "-")
            } else {
                ("", "")
            };
            return Self {
                start: start.to_owned(),
                joint: Some(joint.to_owned()),
            };
        };
        let (number, width) = (last.number + 1, last.digits.len());
        let rest = stem_of(last.rest);
        let words = rest.trim_start_matches(|sign: char| !sign.is_alphanumeric());
        Self {
            start: format!("{}{number:0width$}", numbering.prefix),
            joint: (!words.is_empty()).then(|| rest[..rest.len() - words.len()].to_owned()),
        }
    }

    /// For a file that is there. Its name follows the title only if it was made from that.
    pub fn of(path: &Path, title: &str) -> Self {
        let name = file_name(path);
        let (stem, words) = (stem_of(&name), slug(title));
        // A number that gives the level its place must stay.
        let is_title_at = |&at: &usize| {
            let (before, after) = (&stem[..at], &stem[at + words.len()..]);
            let has_digits = |text: &str| text.contains(|sign: char| sign.is_ascii_digit());
            let is_in_word =
                before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
            !is_in_word && (has_digits(before) || !has_digits(stem))
        };
        let found = stem.find(&words).filter(|_| !words.is_empty());
        let Some(at) = found.filter(is_title_at) else {
            return Self {
                start: stem.to_owned(),
                joint: None,
            };
        };
        let start = stem[..at].trim_end_matches(|sign: char| !sign.is_alphanumeric());
        Self {
            start: start.to_owned(),
            joint: Some(stem[start.len()..at].to_owned()),
        }
    }

    pub fn stem_for(&self, title: &str) -> String {
        match (&self.joint, slug(title)) {
            (Some(joint), words) if !words.is_empty() => format!("{}{joint}{words}", self.start),
            _ => self.start.clone(),
        }
    }
}
