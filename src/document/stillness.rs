//! Lets the checks of thousands of files share what they find out about the folders around them.
//!
//! Each check asks for itself where its project is and what lies beside its file, as it must in a tab.
//! A pass over a whole project takes the disk to be still, and each such question is then put to the
//! system only once.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

use super::locking::lock;

type Answer = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

/// The answers of one pass, by question and path.
#[derive(Clone, Default)]
pub(crate) struct Stillness(Arc<Mutex<HashMap<&'static str, HashMap<OsString, Answer>>>>);

thread_local! {
    static ASSUMED: RefCell<Option<Stillness>> = const { RefCell::new(None) };
}

/// Puts back what was assumed before, also after a panic.
struct Restorer(Option<Stillness>);

impl Drop for Restorer {
    fn drop(&mut self) {
        ASSUMED.set(self.0.take());
    }
}

impl Stillness {
    /// Does `work` with this pass's answers. It must write no files.
    pub fn assume<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restorer = Restorer(ASSUMED.replace(Some(self.clone())));
        work()
    }

    fn answer(&self, question: &'static str, path: &Path) -> Answer {
        let mut questions = lock(&self.0);
        let answers = questions.entry(question).or_default();
        let known = answers.get(path.as_os_str()).cloned();
        known.unwrap_or_else(|| answers.entry(path.into()).or_default().clone())
    }
}

pub(crate) fn is_assumed() -> bool {
    ASSUMED.with_borrow(Option::is_some)
}

/// What `look` gives, or what it gave for the same question and path earlier in this pass.
pub(crate) fn once<T: Clone + Send + Sync + 'static>(
    question: &'static str,
    path: &Path,
    look: impl Fn() -> T,
) -> T {
    let answer = ASSUMED.with_borrow(|assumed| Some(assumed.as_ref()?.answer(question, path)));
    let known = answer.and_then(|answer| {
        let found = answer.get_or_init(|| Box::new(look()));
        found.downcast_ref::<T>().cloned()
    });
    known.unwrap_or_else(look)
}
