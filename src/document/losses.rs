//! What an export leaves out, gathered by kind so that each kind is said once.

use std::collections::{BTreeMap, BTreeSet};

use crate::tr;

const MOST_NAMES_LISTED: usize = 12;

/// For each Fluent key, the names that its sentence lists as `$names`.
#[derive(Default)]
pub(crate) struct Losses(BTreeMap<&'static str, BTreeSet<String>>);

impl Losses {
    pub fn add(&mut self, key: &'static str, name: impl Into<String>) {
        self.0.entry(key).or_default().insert(name.into());
    }

    pub fn into_sentences(self) -> Vec<String> {
        let sentence = |(key, names): (&str, BTreeSet<String>)| {
            let more = (names.len() > MOST_NAMES_LISTED).then(|| "…".to_owned());
            let listed = names.into_iter().take(MOST_NAMES_LISTED).chain(more);
            tr!(key, names = listed.collect::<Vec<_>>().join(", "))
        };
        self.0.into_iter().map(sentence).collect()
    }
}
