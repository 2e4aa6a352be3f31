//! What the system asks of the window by calling back, which can be at any time.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::document::job::Waker;
use crate::document::locking::lock;

static WAITING: Mutex<Vec<SystemRequest>> = Mutex::new(Vec::new());
static WAKER: OnceLock<Waker> = OnceLock::new();
static HAS_UNSAVED_WORK: AtomicBool = AtomicBool::new(false);

#[cfg_attr(
    not(target_os = "macos"),
    expect(dead_code, reason = "other systems ask for less, or for nothing")
)]
pub(super) enum SystemRequest {
    Open(PathBuf),
    Quit,
}

pub(super) fn wake_with(waker: Waker) {
    let _ = WAKER.set(waker);
}

pub(super) fn note_unsaved_work(has_any: bool) {
    HAS_UNSAVED_WORK.store(has_any, Ordering::Relaxed);
}

pub(super) fn take() -> Vec<SystemRequest> {
    std::mem::take(&mut lock(&WAITING))
}

#[cfg(any(windows, target_os = "macos"))]
pub(super) fn make(request: SystemRequest) {
    let mut waiting = lock(&WAITING);
    waiting.push(request);
    if let Some(waker) = WAKER.get() {
        waker.wake();
    }
}

/// The answer to a system that wants to end the process. If there is unsaved work it may not, and
/// the user is asked as by Quit.
#[cfg(any(windows, target_os = "macos"))]
pub(super) fn may_end_now() -> bool {
    let has_unsaved_work = HAS_UNSAVED_WORK.load(Ordering::Relaxed);
    if has_unsaved_work {
        make(SystemRequest::Quit);
    }
    !has_unsaved_work
}
