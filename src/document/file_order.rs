//! The order in which files are listed: as people count, so that `level2` comes before `level10`.

use std::cmp::Ordering;
use std::path::Path;

/// Folder by folder, with letter case ignored and each run of digits taken as a number. Only equal
/// paths compare equal.
pub fn compare(one: &Path, other: &Path) -> Ordering {
    let difference = one.iter().zip(other).find(|(one, other)| one != other);
    match difference {
        Some((one, other)) => {
            compare_names(&one.to_string_lossy(), &other.to_string_lossy()).then(one.cmp(other))
        }
        None => one.cmp(other),
    }
}

/// The extension counts last, which puts `a.json` before `a-copy.json`.
fn compare_names(one: &str, other: &str) -> Ordering {
    let [one, other] = [one, other].map(|name| name.rsplit_once('.').unwrap_or((name, "")));
    (parts(one.0).cmp(parts(other.0))).then_with(|| parts(one.1).cmp(parts(other.1)))
}

/// A letter, or a number without its leading zeros. Of two numbers the longer is the greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part<'a> {
    /// `0` for a number, which so takes the place of the digits among the other characters.
    letter: char,
    digit_count: usize,
    digits: &'a str,
}

fn parts(mut rest: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (digits, after) = split_digits(rest);
        let (letter, after) = match digits {
            "" => (first.to_lowercase().next()?, &rest[first.len_utf8()..]),
            _ => ('0', after),
        };
        rest = after;
        let digits = digits.trim_start_matches('0');
        Some(Part {
            letter,
            digit_count: digits.len(),
            digits,
        })
    })
}

/// The digits that `text` begins with, and what follows them.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
