//! How hard the solver tries. Effort is counted in work and not in time, so that a level gets the
//! same answer on every machine.

use crate::document::job::Cancellation;
use crate::level::model::Level;

pub const DEFAULT_BUDGET_BYTES: usize = 256 << 20;

/// About as much as it takes to look at one cell: some ten nanoseconds.
pub type Work = u64;

const MILLION: Work = 1_000_000;
/// How many cells the boards of one round of questions may have between them.
const MOST_CELLS_GLANCED_AT: usize = 400_000;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub memory_bytes: usize,
    /// What the plain search, which is tried first, may take.
    pub plain_bytes: usize,
    /// What it may take on a level that is too large for any other.
    pub fallback_bytes: usize,
    /// For each of the two threads.
    pub finding: Work,
    /// For each of the two threads.
    pub shortening: Work,
    pub proving: Work,
    /// For each of the two threads, which look for a shorter solution once the proof has failed.
    pub polishing: Work,
}

impl Effort {
    /// For the verdict on a level.
    pub const FULL: Self = Self {
        memory_bytes: DEFAULT_BUDGET_BYTES,
        plain_bytes: 64 << 10,
        fallback_bytes: DEFAULT_BUDGET_BYTES,
        finding: 300 * MILLION,
        shortening: 15 * MILLION,
        proving: 350 * MILLION,
        polishing: 80 * MILLION,
    };
    /// For one level of many.
    pub const BRISK: Self = Self {
        fallback_bytes: 4 << 20,
        finding: 100 * MILLION,
        proving: 30 * MILLION,
        polishing: 0,
        ..Self::FULL
    };
    /// For each move of a playtest, where the verdict matters more than the length.
    pub const PROMPT: Self = Self {
        shortening: 3 * MILLION,
        proving: 5 * MILLION,
        ..Self::BRISK
    };
    /// For each of the many questions that are asked about one level.
    pub const GLANCE: Self = Self {
        plain_bytes: 4 << 10,
        fallback_bytes: 256 << 10,
        finding: 3 * MILLION,
        shortening: MILLION,
        proving: MILLION,
        ..Self::BRISK
    };

    /// How many of `wanted` glances a level of this size can be given.
    pub(crate) fn glances_at(level: &Level, wanted: usize) -> usize {
        wanted.min(MOST_CELLS_GLANCED_AT / (level.map.width() * level.map.height()).max(1))
    }

    /// [`Self::FULL`] with another amount of memory, and work in proportion.
    pub fn with_memory(memory_bytes: usize) -> Self {
        let scaled =
            |work: Work| work * (memory_bytes >> 20) as Work / (DEFAULT_BUDGET_BYTES >> 20) as Work;
        Self {
            memory_bytes,
            fallback_bytes: memory_bytes,
            finding: scaled(Self::FULL.finding),
            shortening: scaled(Self::FULL.shortening),
            proving: scaled(Self::FULL.proving),
            polishing: scaled(Self::FULL.polishing),
            ..Self::FULL
        }
    }
}

/// Counts one search's work against its limit.
pub(super) struct Meter<'a> {
    pub spent: Work,
    pub limit: Work,
    cancellation: &'a Cancellation,
}

impl<'a> Meter<'a> {
    pub fn new(limit: Work, cancellation: &'a Cancellation) -> Self {
        Self {
            spent: 0,
            limit,
            cancellation,
        }
    }

    /// For writing out a solution that has been found, which is never given up.
    pub fn without_limit(&self) -> Self {
        Self::new(Work::MAX, self.cancellation)
    }

    /// Runs `search` with at most `share` of the work that is left.
    pub fn lend<T>(&mut self, share: Work, search: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(share));
        let result = search(self);
        self.limit = limit;
        result
    }

    #[inline]
    pub fn add(&mut self, work: usize) {
        self.spent += work as Work;
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit || self.cancellation.is_requested()
    }
}
