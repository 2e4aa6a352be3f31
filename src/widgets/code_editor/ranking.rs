//! Which names fit the letters that have been typed, and how well.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization};
use nucleo_matcher::{Config, Matcher, Utf32Str};

/// Whether a part of the name, such as `rect` in `draw_rect` or `Up` in `isUp`, begins so.
fn has_part_beginning(name: &str, letter: char) -> bool {
    let before = std::iter::once(' ').chain(name.chars());
    before.zip(name.chars()).any(|(before, sign)| {
        let begins = !before.is_alphanumeric() || sign.is_uppercase() && !before.is_uppercase();
        begins && sign.eq_ignore_ascii_case(&letter)
    })
}

/// The indices of the names that begin with `typed`, in their order, and then of those that have
/// its letters in order, the closest first.
pub fn rank<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let Some(first) = typed.chars().next() else {
        return (0..names.count()).collect();
    };
    let letters = Atom::new(
        typed,
        CaseMatching::Ignore,
        Normalization::Smart,
        AtomKind::Fuzzy,
        false,
    );
    let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
    let mut ranked = Vec::new();
    for (index, name) in names.enumerate() {
        if name
            .get(..typed.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(typed))
        {
            ranked.push((u8::from(!name.starts_with(typed)), Reverse(0), index));
        } else if (has_part_beginning(name, first) || name.contains(typed))
            && let Some(score) = letters.score(Utf32Str::new(name, &mut buffer), &mut matcher)
        {
            ranked.push((2, Reverse(score), index));
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., index)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beginnings_come_before_scattered_letters() {
        let names = [
            "draw_rect_lines",
            "Drop",
            "draw_circle",
            "drop",
            "add_rope",
            "sounds/跳跃.wav",
        ];
        let found = |typed| -> Vec<&str> {
            rank(typed, names.into_iter())
                .into_iter()
                .map(|index| names[index])
                .collect()
        };
        assert_eq!(found("dro"), ["drop", "Drop"]);
        assert_eq!(found("drl"), ["draw_rect_lines", "draw_circle"]);
        assert_eq!(found("跳"), ["sounds/跳跃.wav"]);
        assert_eq!(found("").len(), names.len());
    }
}
