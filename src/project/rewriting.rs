//! Plans the edits that an editor has worked out for several files.

use super::plan::{Drafts, Plan};
use crate::document::Source;
use crate::document::disk::file_name;
use crate::document::spot::{Rewriting, RewrittenFile};
use crate::tr;

/// Refuses the whole if any file cannot be changed, since a part of a rename breaks the game.
pub fn plan(rewriting: Rewriting, mut drafts: Drafts) -> Result<Plan, String> {
    let mut plan = Plan::default();
    for (
        index,
        RewrittenFile {
            path,
            text,
            splices,
        },
    ) in rewriting.files.into_iter().enumerate()
    {
        let outdated = || tr!("review-outdated");
        plan.rewrite(&path, &mut drafts, |mut document, lines| {
            let now = document
                .snapshot()
                .text()
                .map_err(|problem| problem.to_string())?;
            if Source::from(now).without_bom() != &*text {
                return Err(outdated());
            }
            let mut new = text.to_string();
            for splice in &splices {
                new.replace_range(splice.bytes.clone(), &splice.text);
            }
            let changed = text
                .lines()
                .zip(new.lines())
                .filter(|(old, new)| old != new);
            lines.extend(changed.map(|(old, new)| [old, new].map(|line| line.trim().to_owned())));
            document.splice(String::new(), splices);
            Ok(document)
        });
        if plan.changes.len() == index {
            let cause = plan.remarks.pop().map_or_else(outdated, |(_, cause)| cause);
            return Err(format!("{}: {cause}", file_name(&path)));
        }
    }
    plan.remarks = rewriting.remarks;
    Ok(plan)
}
