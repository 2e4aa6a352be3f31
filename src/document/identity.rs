use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

/// Names a line, note, event, node or player for as long as its document is open, wherever it
/// moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(u64);

impl ObjectId {
    /// For the `ordinal`th object read from a file. The same bytes give the same ids, which a
    /// journal relies on.
    pub fn loaded(ordinal: u64) -> Self {
        Self(ordinal)
    }

    /// A new id, for an object that the user makes.
    pub fn fresh() -> Self {
        // A random start keeps these apart from the ids in a journal that another run wrote.
        static NEXT: LazyLock<AtomicU64> =
            LazyLock::new(|| AtomicU64::new((1 << 63) | (RandomState::new().hash_one(()) >> 2)));
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
