//! How two versions of a document differ, for a person to read: text by its lines, JSON by its
//! values.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde_json::Value;
use serde_json::value::RawValue;
use similar::{ChangeTag, DiffTag, group_diff_ops};

use super::source::BOM;
use super::{Problem, Snapshot};
use crate::document::alignment::align;
use crate::tr;

const MAX_ROWS: usize = 2000;
const MAX_ROW_BYTES: usize = 400;
const CONTEXT_LINES: usize = 2;
/// For one comparison of lines or items. Past it the result is still right, but longer than it need
/// be.
const TIME_ALLOWED: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Says where the rows below are.
    Heading,
    Same,
    OnlyOld,
    OnlyNew,
}

#[derive(Clone, Default)]
pub struct Difference {
    pub rows: Vec<(Mark, String)>,
}

impl Difference {
    /// Never empty. Blocks.
    pub fn between(old: &dyn Snapshot, new: &dyn Snapshot, is_text: bool) -> Result<Self, Problem> {
        let (mut difference, texts) = (Self::default(), [old.text()?, new.text()?]);
        let [old_text, new_text] = texts
            .each_ref()
            .map(|text| text.strip_prefix(BOM).unwrap_or(text));
        if is_text {
            difference.add_lines(old_text, new_text);
        } else {
            difference.add_json("", old_text.as_bytes(), new_text.as_bytes());
        }
        let [old_side, new_side] =
            [old, new].map(|snapshot| snapshot.side().unwrap_or_else(|| b"{}".into()));
        difference.add_json(&tr!("difference-side"), &old_side, &new_side);
        if difference.is_full() {
            difference
                .rows
                .push((Mark::Heading, tr!("difference-more")));
        } else if difference.rows.is_empty() {
            difference.add(Mark::Heading, &tr!("difference-unseen"));
        }
        Ok(difference)
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= MAX_ROWS
    }

    fn add(&mut self, mark: Mark, text: &str) {
        if !self.is_full() {
            self.rows.push((
                mark,
                text[..text.floor_char_boundary(MAX_ROW_BYTES)]
                    .trim_end()
                    .replace('\t', "    "),
            ));
        }
    }

    fn add_lines(&mut self, old: &str, new: &str) {
        let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
        let runs = align(&old, &new, Some(Instant::now() + TIME_ALLOWED));
        for group in group_diff_ops(runs, CONTEXT_LINES) {
            let first = group
                .iter()
                .find(|run| run.tag() != DiffTag::Equal)
                .map_or(0, |run| run.old_range().start);
            self.add(Mark::Heading, &tr!("difference-line", line = first + 1));
            for change in group.iter().flat_map(|run| run.iter_changes(&old, &new)) {
                let mark = match change.tag() {
                    ChangeTag::Equal => Mark::Same,
                    ChangeTag::Delete => Mark::OnlyOld,
                    ChangeTag::Insert => Mark::OnlyNew,
                };
                self.add(mark, change.value());
            }
        }
    }

    fn add_json(&mut self, path: &str, old: &[u8], new: &[u8]) {
        self.add_values(
            path,
            serde_json::from_slice(old).ok(),
            serde_json::from_slice(new).ok(),
        );
    }

    /// Takes apart only what is spelt differently, so that a large chart needs no tree.
    fn add_values(&mut self, path: &str, old: Option<&RawValue>, new: Option<&RawValue>) {
        let [old, new] = [old, new].map(|value| value.map(RawValue::get));
        if old == new || self.is_full() {
            return;
        }
        let below = |step: &str| {
            if path.is_empty() {
                step.to_owned()
            } else {
                format!("{path} › {step}")
            }
        };
        if let Some([old, new]) = both::<BTreeMap<String, &RawValue>>(old, new) {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                self.add_values(&below(key), old.get(key).copied(), new.get(key).copied());
            }
        } else if let Some([old, new]) = both::<Vec<&RawValue>>(old, new) {
            let [old_texts, new_texts] =
                [&old, &new].map(|items| Vec::from_iter(items.iter().map(|item| item.get())));
            let deadline = Some(Instant::now() + TIME_ALLOWED);
            // Lists of one length are taken to be the same things, as the cells of a row are.
            let runs = if old.len() == new.len() {
                vec![(DiffTag::Replace, 0..old.len(), 0..new.len())]
            } else {
                let runs = align(&old_texts, &new_texts, deadline);
                runs.iter().map(|run| run.as_tag_tuple()).collect()
            };
            for (_, old_run, new_run) in runs.into_iter().filter(|(tag, ..)| *tag != DiffTag::Equal)
            {
                for offset in 0..old_run.len().max(new_run.len()) {
                    let [old_index, new_index] =
                        [&old_run, &new_run].map(|run| run.clone().nth(offset));
                    let path = below(&old_index.or(new_index).unwrap_or_default().to_string());
                    self.add_values(
                        &path,
                        old_index.map(|at| old[at]),
                        new_index.map(|at| new[at]),
                    );
                }
            }
        } else if !both(old, new).is_some_and(|[old, new]: [Value; 2]| is_same_scalar(&old, &new)) {
            self.add(
                Mark::Heading,
                &if path.is_empty() {
                    tr!("difference-whole")
                } else {
                    path.to_owned()
                },
            );
            for (mark, value) in [(Mark::OnlyOld, old), (Mark::OnlyNew, new)] {
                let lines = value
                    .iter()
                    .flat_map(|value| value.lines().take(MAX_ROW_BYTES).map(str::trim));
                if value.is_some() {
                    self.add(mark, &lines.collect::<Vec<_>>().join(" "));
                }
            }
        }
    }
}

fn both<'a, T: serde::Deserialize<'a>>(
    old: Option<&'a str>,
    new: Option<&'a str>,
) -> Option<[T; 2]> {
    Some([
        serde_json::from_str(old?).ok()?,
        serde_json::from_str(new?).ok()?,
    ])
}

fn is_same_scalar(old: &Value, new: &Value) -> bool {
    old == new || old.is_number() && old.as_f64() == new.as_f64()
}
