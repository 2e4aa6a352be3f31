//! Levels of indentation.

use ropey::Rope;

use super::motion::Navigate;

/// How many lines are looked at to learn the file's indentation.
const LINES_SURVEYED: usize = 500;

/// A tab, or the number of spaces by which lines most often step in.
pub fn detect_unit(rope: &Rope) -> Option<String> {
    // Index 0 counts steps by tab, the others steps by that many spaces.
    let mut votes = [0; 9];
    let mut previous = 0;
    for line in 0..rope.len_lines().min(LINES_SURVEYED) {
        let indentation = rope.indentation(line);
        if !rope.is_blank(line) {
            match indentation.len().saturating_sub(previous) {
                1.. if rope.byte(indentation.start) == b'\t' => votes[0] += 1,
                step @ 2..=8 => votes[step] += 1,
                _ => {}
            }
            previous = indentation.len();
        }
    }
    let commonest = (0..votes.len())
        .rev()
        .filter(|&step| votes[step] > 0)
        .max_by_key(|&step| votes[step])?;
    Some(if commonest == 0 {
        "\t".to_owned()
    } else {
        " ".repeat(commonest)
    })
}

/// How many bytes to take off the end of `indentation` to reach the level before.
pub fn last_level(indentation: &str, unit: &str, tab_columns: usize) -> usize {
    let spaces = indentation.len() - indentation.trim_end_matches(' ').len();
    let width = if unit == "\t" {
        tab_columns
    } else {
        unit.len()
    };
    if spaces == 0 {
        indentation.len().min(1)
    } else {
        (spaces - 1) % width + 1
    }
}
