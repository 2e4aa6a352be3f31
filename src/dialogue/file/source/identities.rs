//! Source has no ids, so they are carried from one parse to the next: by place, or else by content.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Kind, Mark};
use crate::document::ObjectId;

#[derive(Clone, Default)]
pub(super) struct Identities {
    issued: u64,
    /// During a parse: the ids and fingerprints of what should start at each byte.
    expected: HashMap<(usize, Kind), (ObjectId, u64)>,
    /// Ids out of use, by fingerprint. A move, an undo or a mended syntax error takes them up
    /// again.
    retired: Arc<HashMap<u64, Vec<ObjectId>>>,
}

impl Identities {
    /// `start` is where the marked thing now begins, unless the edit removed that byte.
    pub fn release(&mut self, mark: &Mark, start: Option<usize>) {
        match start {
            Some(start) => {
                self.expected
                    .insert((start, mark.kind), (mark.id, mark.fingerprint));
            }
            None => Arc::make_mut(&mut self.retired)
                .entry(mark.fingerprint)
                .or_default()
                .push(mark.id),
        }
    }

    pub(crate) fn claim(&mut self, start: usize, kind: Kind, fingerprint: u64) -> ObjectId {
        if let Some((id, _)) = self.expected.remove(&(start, kind)) {
            return id;
        }
        if self
            .retired
            .get(&fingerprint)
            .is_some_and(|ids| !ids.is_empty())
            && let Some(id) = Arc::make_mut(&mut self.retired)
                .get_mut(&fingerprint)
                .and_then(Vec::pop)
        {
            return id;
        }
        self.issued += 1;
        ObjectId::loaded(self.issued)
    }

    pub(crate) fn retire_unclaimed(&mut self) {
        for (id, fingerprint) in std::mem::take(&mut self.expected).into_values() {
            Arc::make_mut(&mut self.retired)
                .entry(fingerprint)
                .or_default()
                .push(id);
        }
    }
}
