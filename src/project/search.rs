//! Finds and replaces words across a project.

use std::ops::Range;
use std::path::PathBuf;

use regex::Captures;

use super::index::Texts;
use super::plan::{Drafts, Plan};
use crate::document::job::Cancellation;
pub use crate::document::query::Query;
use crate::document::{Place, newline_of};
use crate::formats;

pub(crate) const MOST_HITS: usize = 5000;
const CONTEXT_BYTES: usize = 48;

pub struct Hit {
    pub path: PathBuf,
    pub place: Place,
    /// The match with some of its line.
    pub excerpt: String,
    pub within: Range<usize>,
}

impl Hit {
    /// `text` is the whole of the file.
    pub(crate) fn in_text(path: PathBuf, text: &str, bytes: Range<usize>) -> Self {
        let (excerpt, within) = excerpt(text, bytes.clone());
        Self {
            path,
            place: Place::in_text(text, bytes),
            excerpt,
            within,
        }
    }
}

impl Query {
    /// The first [`MOST_HITS`].
    pub fn find(&self, files: &[(PathBuf, Texts)]) -> Result<Vec<Hit>, String> {
        let regex = &self.compile()?;
        let texts = files
            .iter()
            .flat_map(|(path, texts)| texts.iter().map(move |(place, text)| (path, place, text)));
        let hits = texts.flat_map(|(path, place, text)| {
            regex
                .find_iter(text)
                .filter(|found| !found.is_empty())
                .map(move |found| {
                    let place = if *place == Place::WholeFile {
                        Place::in_text(text, found.range())
                    } else {
                        place.clone()
                    };
                    let (excerpt, within) = excerpt(text, found.range());
                    Hit {
                        path: path.clone(),
                        place,
                        excerpt,
                        within,
                    }
                })
        });
        Ok(hits.take(MOST_HITS).collect())
    }

    /// `files` are those that may match.
    pub fn replacing(
        &self,
        replacement: &str,
        files: &[(PathBuf, Texts)],
        mut drafts: Drafts,
        cancellation: &Cancellation,
    ) -> Result<Plan, String> {
        let (regex, mut plan) = (self.compile()?, Plan::default());
        let matching = files
            .iter()
            .filter(|(_, texts)| texts.iter().any(|(_, text)| regex.is_match(text)));
        for (path, _) in matching.take_while(|_| !cancellation.is_requested()) {
            plan.rewrite(path, &mut drafts, |document, changes| {
                (formats::abilities_of(&*document).visit_texts)(document, &mut |_, text| {
                    let newline = newline_of(text);
                    let replaced =
                        |found: &Captures| self.replacement(replacement, &regex, found, newline);
                    let new = regex.replace_all(text, replaced).into_owned();
                    let lines = text
                        .lines()
                        .zip(new.lines())
                        .filter(|(old, new)| old != new);
                    match text.lines().count() == new.lines().count() {
                        true => changes.extend(
                            lines.map(|(old, new)| [old, new].map(|line| line.trim().to_owned())),
                        ),
                        false => changes.extend(
                            regex
                                .find_iter(text)
                                .map(|found| [found.as_str(), replacement].map(str::to_owned)),
                        ),
                    }
                    *text = new;
                })
            });
        }
        Ok(plan)
    }
}

fn excerpt(text: &str, found: Range<usize>) -> (String, Range<usize>) {
    let before =
        &text[text.floor_char_boundary(found.start.saturating_sub(CONTEXT_BYTES))..found.start];
    let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let rest = &text[found.start..text.floor_char_boundary(found.start + 4 * CONTEXT_BYTES)];
    let rest = rest.split(['\r', '\n']).next().unwrap_or_default();
    (
        [before, rest].concat(),
        before.len()..before.len() + found.len().min(rest.len()),
    )
}
