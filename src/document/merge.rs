//! Takes another program's changes to a text into one that has unsaved edits.

use similar::{MergeResolution, TextMerge};

use super::source::BOM;
use super::text::Splice;

/// What makes in `ours` the changes that led from `base` to `theirs`. `None` if both changed the
/// same or neighbouring lines differently, as in Git.
pub fn merge(base: &str, ours: &str, theirs: &str) -> Option<Vec<Splice>> {
    // No splice can add or remove a BOM.
    let keeps_bom = base.starts_with(BOM) == theirs.starts_with(BOM);
    let [base, ours, theirs] =
        [base, ours, theirs].map(|text| text.strip_prefix(BOM).unwrap_or(text));
    let merged = Some(TextMerge::from_lines(base, ours, theirs))
        .filter(|merged| keeps_bom && !merged.is_conflicted())?;
    let (mut splices, mut at) = (Vec::new(), 0);
    for region in merged.regions() {
        let length: usize = region
            .ours_range()
            .filter_map(|line| merged.ours_line(line))
            .map(str::len)
            .sum();
        if region.resolution() == MergeResolution::Theirs {
            let text: String = region
                .theirs_range()
                .filter_map(|line| merged.theirs_line(line))
                .collect();
            splices.push(Splice::new(at..at + length, text));
        }
        at += length;
    }
    // From the end, so that none shifts the next.
    splices.reverse();
    // This leaves the last change that a text has when just read, so an editor keeps its caret as
    // on a reload.
    splices.extend((!splices.is_empty()).then(|| Splice::new(0..0, "")));
    Some(splices)
}
