//! Work that runs off the UI thread.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{Place, Problem};
use crate::i18n::Language;
use crate::tr;

/// The Mortar compiler recurses deeply on input that is within our limits.
const STACK_BYTES: usize = 64 << 20;

/// Each thread may hold a large document, so more would cost more memory than they save time.
const MOST_THREADS: usize = 8;

/// Asks the window for a frame, from any thread. An idle window draws none.
#[derive(Clone)]
pub struct Waker(Arc<dyn Fn() + Send + Sync>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Arc::new(wake))
    }

    /// A waker that does nothing, for the command line and tests, which wait instead.
    pub fn none() -> Self {
        Self::new(|| {})
    }

    pub(crate) fn wake(&self) {
        (self.0)();
    }
}

/// Long work looks at this now and then, and gives up once nobody wants the result.
#[derive(Clone, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Turns a panic in `work` into a problem, so that one bad file cannot take the other tabs with it.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let cause = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        internal_error(cause.unwrap_or_default())
    })
}

fn internal_error(cause: &str) -> Problem {
    Problem::error(
        "internal-error",
        Place::WholeFile,
        tr!("job-crashed", cause = cause),
    )
}

/// Does `work` for each item, on this thread and on the other cores. The results are in the order of
/// the items.
pub(crate) fn map_on_all_cores<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            match items.get(index) {
                Some(item) => results.push((index, work(item))),
                None => return results,
            }
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut results = thread::scope(|scope| {
        let mut others = Vec::new();
        for _ in 1..cores.min(MOST_THREADS).min(items.len()) {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            others.extend(builder.spawn_scoped(scope, take_turns).ok());
        }
        let mut results = take_turns();
        for other in others {
            results.extend(
                other
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause)),
            );
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Dropping a job cancels it.
pub struct Job<T> {
    outcome: Receiver<Outcome>,
    cancellation: Cancellation,
    result_type: PhantomData<T>,
}

/// All jobs share one type of channel and thread. One of each for every type of result would add
/// megabytes to the program.
type Outcome = Result<Box<dyn Any + Send>, Problem>;
type Work = Box<dyn FnOnce() -> Box<dyn Any + Send> + Send>;

fn start(waker: &Waker, work: Work) -> Receiver<Outcome> {
    let (sender, outcome) = mpsc::channel();
    let (waker, failure) = (waker.clone(), sender.clone());
    let spawned = thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            if sender.send(guarded(work)).is_ok() {
                waker.wake();
            }
        });
    if let Err(error) = spawned {
        let _ = failure.send(Err(internal_error(&error.to_string())));
    }
    outcome
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Cancellation) -> T + Send + 'static) -> Self {
        let cancellation = Cancellation::default();
        let flag = cancellation.clone();
        Self {
            outcome: start(waker, Box::new(move || Box::new(work(&flag)))),
            cancellation,
            result_type: PhantomData,
        }
    }

    fn result_of(outcome: Outcome) -> Result<T, Problem> {
        outcome.map(|result| *result.downcast().expect("the work gives this type"))
    }

    /// The result, once. `Err` means that the work panicked.
    pub(crate) fn poll(&self) -> Option<Result<T, Problem>> {
        self.outcome.try_recv().ok().map(Self::result_of)
    }

    pub fn wait(self) -> Result<T, Problem> {
        let outcome = self.outcome.recv();
        Self::result_of(outcome.unwrap_or_else(|error| Err(internal_error(&error.to_string()))))
    }

    /// `None` if the work is still going on.
    pub(crate) fn wait_at_most(self, time: std::time::Duration) -> Option<Result<T, Problem>> {
        self.outcome.recv_timeout(time).ok().map(Self::result_of)
    }

    /// Empties `slot` and gives the result if the job in it has ended.
    pub(crate) fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, Problem>> {
        let result = slot.as_ref()?.poll()?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancellation.0.store(true, Ordering::Relaxed);
    }
}

/// Drops a value on another thread. Freeing 100,000 small things takes longer than a frame.
pub(crate) fn discard(value: impl Send + 'static) {
    static BIN: std::sync::LazyLock<mpsc::Sender<Box<dyn Send>>> = std::sync::LazyLock::new(|| {
        let (bin, contents) = mpsc::channel::<Box<dyn Send>>();
        let emptier = thread::Builder::new().stack_size(STACK_BYTES);
        // If there can be no thread, sending fails and the sender drops the value.
        let _ = emptier.spawn(move || {
            for discarded in contents {
                drop(discarded);
            }
        });
        bin
    });
    let _ = BIN.send(Box::new(value));
}

/// A value worked out in the background from something that keeps changing. One job runs at a time,
/// and the last result stays available until the next is ready.
pub struct Derived<T> {
    latest: Option<Result<T, Problem>>,
    job: Option<Job<T>>,
    /// The result may hold messages, so another language needs another job.
    started_for: Option<(u64, Language)>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self {
            latest: None,
            job: None,
            started_for: None,
        }
    }
}

impl<T: Send + 'static> Derived<T> {
    /// Call every frame. `prepare` runs on this thread, only when `version` needs a new job, and
    /// returns the work. Returns whether a new result has arrived.
    pub fn update<W>(&mut self, version: u64, waker: &Waker, prepare: impl FnOnce() -> W) -> bool
    where
        W: FnOnce() -> T + Send + 'static,
    {
        let finished = Job::take_finished(&mut self.job);
        let has_arrived = finished.is_some();
        if let Some(outdated) = finished.and_then(|result| self.latest.replace(result)) {
            discard(outdated);
        }
        if self.job.is_none() && self.started_for != Some((version, Language::current())) {
            self.started_for = Some((version, Language::current()));
            let work = prepare();
            self.job = Some(Job::spawn(waker, |_| work()));
        }
        has_arrived
    }

    pub fn latest(&self) -> Option<Result<&T, &Problem>> {
        self.latest.as_ref().map(Result::as_ref)
    }

    pub(crate) fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// Whether the latest result is that of `version`.
    pub fn is_current(&self, version: u64) -> bool {
        self.job.is_none() && self.started_for == Some((version, Language::current()))
    }

    /// Makes the next [`Self::update`] start a job even though the version is the same.
    pub(crate) fn invalidate(&mut self) {
        self.started_for = None;
    }
}
