//! Rates a pack's levels in the background, and keeps the results from one run to the next.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::entry::{Content, ContentKey};
use crate::document::disk::Fingerprint;
use crate::document::job::{Cancellation, Job, Waker, guarded};
use crate::document::{Problem, stored};
use crate::level::check::study::flaw_of;
use crate::level::playback::rating::{Rating, rate};

const VERSION: u32 = 1;
/// Quick levels are rated in runs of this length, so that the file is not written for each one.
const ROUND: Duration = Duration::from_millis(200);
const MOST_IN_A_ROUND: usize = 64;

#[derive(Default, Serialize, Deserialize)]
struct Kept {
    /// Another release's solver may find something else.
    release: String,
    ratings: Vec<(ContentKey, Rating)>,
}

/// An error is a panic in the solver.
type Results = Vec<(ContentKey, Result<Rating, Problem>)>;

struct Round {
    job: Job<Results>,
    /// The levels that it was given.
    keys: Vec<ContentKey>,
}

pub(super) struct Ratings {
    file: PathBuf,
    known: HashMap<ContentKey, Result<Rating, Problem>>,
    round: Option<Round>,
}

impl Ratings {
    /// A file that cannot be read only means that the levels are rated again.
    pub(super) fn of(folder: &Path, state_folder: &Path) -> Self {
        let name = Fingerprint::of(folder.as_os_str().as_encoded_bytes()).value();
        let file = state_folder.join(format!("level-ratings/{name:016x}.json"));
        let kept: Kept = stored::read(&file, VERSION).unwrap_or_default();
        let is_current = kept.release == env!("CARGO_PKG_VERSION");
        let ratings = kept.ratings.into_iter().filter(|_| is_current);
        Self {
            file,
            known: ratings.map(|(key, rating)| (key, Ok(rating))).collect(),
            round: None,
        }
    }

    pub(super) fn get(&self, key: ContentKey) -> Option<&Result<Rating, Problem>> {
        self.known.get(&key)
    }

    pub(super) fn is_working(&self) -> bool {
        self.round.is_some()
    }

    /// Takes in what has been found. Returns whether more work can be given.
    pub(super) fn poll(&mut self) -> bool {
        if let Some(round) = &self.round
            && let Some(results) = round.job.poll()
        {
            let failed = |cause: Problem| {
                let keys = round.keys.iter();
                keys.map(|&key| (key, Err(cause.clone()))).collect()
            };
            let results = results.unwrap_or_else(failed);
            self.known.extend(results);
            self.round = None;
        }
        self.round.is_none()
    }

    /// Gives up the work under way if one of its levels has changed or gone.
    pub(super) fn keep_to(&mut self, levels: &[&Content]) {
        let wanted = HashSet::<_>::from_iter(levels.iter().map(|content| content.key));
        self.round
            .take_if(|round| !round.keys.iter().all(|key| wanted.contains(key)));
    }

    /// Begins on the first of `levels` that have no rating.
    pub(super) fn work_on(&mut self, levels: &[&Content], waker: &Waker) {
        let is_new = |content: &&&Content| !self.known.contains_key(&content.key);
        let waiting = levels.iter().filter(is_new).take(MOST_IN_A_ROUND);
        let waiting = Vec::from_iter(waiting.map(|&content| content.clone()));
        if waiting.is_empty() {
            return;
        }
        let rated = |content: &&Content| {
            let rating = self.get(content.key)?.as_ref().ok()?;
            Some((content.key, Rating::clone(rating)))
        };
        let kept = Kept {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            ratings: levels.iter().filter_map(rated).collect(),
        };
        let file = self.file.clone();
        self.round = Some(Round {
            keys: waiting.iter().map(|content| content.key).collect(),
            job: Job::spawn(waker, move |cancellation| {
                run_round(waiting, kept, &file, cancellation)
            }),
        });
    }
}

fn run_round(
    waiting: Vec<Content>,
    mut kept: Kept,
    file: &Path,
    cancellation: &Cancellation,
) -> Results {
    let start = Instant::now();
    let mut results = Results::new();
    for Content { level, key, .. } in waiting {
        let result = guarded(|| Rating {
            flaw: flaw_of(&level, cancellation),
            ..rate(&level, cancellation)
        });
        // A search that was cut short says that it gave up, which must not be kept.
        if cancellation.is_requested() {
            return results;
        }
        kept.ratings
            .extend(result.clone().map(|rating| (key, rating)));
        results.push((key, result));
        if start.elapsed() > ROUND {
            break;
        }
    }
    // If this fails, the levels are only rated again in the next run.
    let _ = stored::write(file, VERSION, &kept);
    results
}
