//! Makes a busy thread stop where it is and call a function, by a signal.

#![cfg_attr(unix, expect(unsafe_code, reason = "signals are a C interface"))]

use std::ffi::c_int;

pub(super) use self::platform::Interrupter;

/// It runs between any two instructions, so it may neither lock nor allocate.
pub(super) type Handler = extern "C" fn(c_int);

#[cfg(unix)]
mod platform {
    use std::sync::Mutex;
    use std::{mem, ptr};

    use super::{Handler, c_int};

    /// It is ignored by default, debuggers pass it on, and nothing else in Trowel uses it.
    const SIGNAL: c_int = libc::SIGURG;

    /// `None` once it has been retired.
    pub struct Interrupter(Mutex<Option<libc::pthread_t>>);

    impl Interrupter {
        /// All threads share the handler that was given last.
        ///
        /// # Safety
        /// It must be retired, or else never be used again, before this thread ends.
        pub unsafe fn for_this_thread(handler: Handler) -> Option<Self> {
            // SAFETY: zeroes are a valid `sigaction`, and each pointer is to a local.
            unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                action.sa_sigaction = handler as libc::sighandler_t;
                action.sa_flags = libc::SA_RESTART;
                libc::sigemptyset(&raw mut action.sa_mask);
                libc::sigaddset(&raw mut action.sa_mask, SIGNAL);
                // Whoever started the process may have blocked the signal.
                let only_ours = &raw const action.sa_mask;
                let is_ready = libc::sigaction(SIGNAL, &raw const action, ptr::null_mut()) == 0
                    && libc::pthread_sigmask(libc::SIG_UNBLOCK, only_ours, ptr::null_mut()) == 0;
                is_ready.then(|| Self(Mutex::new(Some(libc::pthread_self()))))
            }
        }

        pub fn interrupt(&self) {
            if let Ok(thread) = self.0.lock()
                && let Some(thread) = *thread
            {
                // SAFETY: the thread cannot retire this, and so cannot end, while the lock is held.
                unsafe { libc::pthread_kill(thread, SIGNAL) };
            }
        }

        pub fn retire(&self) {
            if let Ok(mut thread) = self.0.lock() {
                *thread = None;
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use super::Handler;

    /// There is none, as the system has no signals.
    pub enum Interrupter {}

    impl Interrupter {
        /// # Safety
        /// As on other systems.
        #[expect(unsafe_code, reason = "it has one signature on all systems")]
        pub unsafe fn for_this_thread(_: Handler) -> Option<Self> {
            None
        }

        pub fn interrupt(&self) {
            match *self {}
        }

        pub fn retire(&self) {
            match *self {}
        }
    }
}
