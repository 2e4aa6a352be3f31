//! Places and edits in a text that may have changed since they were worked out.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::text::Splice;

/// A stretch of a text, with that text, so that it can be found again after edits.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// Without its BOM.
    pub text: Arc<str>,
    pub bytes: Range<usize>,
}

impl Spot {
    /// Where it is in a later version of its text. If its own line has been edited too, that is
    /// only the start of the line with the same number.
    pub fn bytes_in(&self, now: &str) -> Range<usize> {
        let Range { start, end } = self.bytes;
        let moved_to = |start: usize| start..start + self.bytes.len();
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[end..]
            .find('\n')
            .map_or(self.text.len(), |at| end + at);
        if now.starts_with(&self.text[..line_end]) {
            return self.bytes.clone();
        } else if now.ends_with(&self.text[line_start..]) {
            return moved_to(now.len() - (self.text.len() - start));
        }
        let same_lines = now.match_indices(&self.text[line_start..line_end]);
        if let Some((at, _)) = same_lines.min_by_key(|(at, _)| at.abs_diff(line_start)) {
            return moved_to(at + start - line_start);
        }
        let lines_above = self.text[..start].matches('\n').count();
        let at = now
            .split_inclusive('\n')
            .take(lines_above)
            .map(str::len)
            .sum();
        at..at
    }
}

/// Edits of several files that belong together, as those of a rename do.
pub struct Rewriting {
    /// Of the dialog that shows them, and of the undo step in each tab.
    pub title: String,
    pub files: Vec<RewrittenFile>,
    /// What is left as it is though it may need the change too, and why.
    pub remarks: Vec<(PathBuf, String)>,
}

pub struct RewrittenFile {
    pub path: PathBuf,
    /// What it must still hold, without its BOM.
    pub text: Arc<str>,
    /// The last in the text comes first, so that none moves another.
    pub splices: Vec<Splice>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spot_follows_its_line_through_edits_around_it() {
        let spot = Spot {
            text: "a\nx = né\nb\n".into(),
            bytes: 6..9,
        };
        for (now, expected) in [
            ("a\nx = né\nmore\n", 6..9),
            ("more\nx = né\nb\n", 9..12),
            ("1\n2\nx = né\n3", 8..11),
            ("ab\nx = no\n", 3..3),
            ("", 0..0),
        ] {
            assert_eq!(spot.bytes_in(now), expected, "{now:?}");
        }
    }
}
