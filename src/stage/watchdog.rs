//! The time limit, and the hook that it shares with the debugger.
//!
//! A thread watches the clock, so that a callback costs no more than a counter; a hook in Lua
//! raises the error. Hooks do not run inside a C function or a finalizer, so the thread also
//! reports Lua that will not stop.
//!
//! Any hook slows every instruction down, so Lua's main thread has none until its time is up. Then
//! a signal sets it: `lua_sethook` walks the stack, which is safe in a signal's handler but not from
//! another thread. A coroutine always has the hook, since nothing tells which one is running, and
//! so does the main thread on a system without signals.

#![expect(unsafe_code, reason = "the time limit is a hook on Lua's C interface")]

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{io, ptr, thread};

use mlua::{Lua, ffi};

use super::interrupt::Interrupter;
use super::log::Log;
use super::{Fault, FaultKind, SourceLine};
use crate::document::locking::lock;
use crate::tr;

const TICK: Duration = Duration::from_millis(100);
/// How long after its time Lua may take to notice.
const GRACE: Duration = Duration::from_secs(1);
const INSTRUCTIONS_PER_CHECK: i32 = 1000;
const LINE_WORDS: usize = 64;
/// The registry's name for the function that the hook calls at a line.
pub(super) const ON_LINE: &std::ffi::CStr = c"trowel line";

thread_local! {
    /// Those of the innermost [`Watch`] on this thread, or null.
    static WATCHED: AtomicPtr<Signals> = const { AtomicPtr::new(ptr::null_mut()) };
}

/// A piece of script that the stage calls.
#[derive(Debug)]
pub(super) struct Activity {
    /// The callback's name, or the path for top-level code.
    pub name: String,
    /// The line to blame when Lua cannot say where it was.
    pub defined_at: Option<SourceLine>,
}

struct Signals {
    is_watching: AtomicBool,
    /// Changes whenever the allowance of time starts again.
    turn: AtomicU64,
    expired_turn: AtomicU64,
    activity: Mutex<Option<Arc<Activity>>>,
    /// A bit for each line number, modulo their count, that has a breakpoint in any file.
    lines: [AtomicU64; LINE_WORDS],
    has_breakpoints: AtomicBool,
    is_stepping: AtomicBool,
    /// Made ahead, as the hook leaves by a long jump and so can own nothing.
    stop_message: String,
    main_thread: AtomicPtr<ffi::lua_State>,
    interrupter: Option<Interrupter>,
}

impl Signals {
    fn has_expired(&self) -> bool {
        self.expired_turn.load(Relaxed) == self.turn.load(Relaxed)
    }

    fn word_of(&self, line: usize) -> (&AtomicU64, u64) {
        (&self.lines[line / 64 % LINE_WORDS], 1 << (line % 64))
    }

    /// Raising at every instruction gets out of a loop that catches errors and tries again.
    fn instructions_per_check(&self) -> i32 {
        if self.has_expired() {
            1
        } else {
            INSTRUCTIONS_PER_CHECK
        }
    }

    /// Gives a thread of Lua the hook that is wanted now, which may be none.
    ///
    /// # Safety
    /// `thread` belongs to the guarded state, which is open.
    unsafe fn set_hook(&self, thread: *mut ffi::lua_State) {
        let can_wait = self.interrupter.is_some() && thread == self.main_thread.load(Relaxed);
        let mut mask = 0;
        if !can_wait || self.has_expired() {
            mask |= ffi::LUA_MASKCOUNT;
        }
        if self.has_breakpoints.load(Relaxed) || self.is_stepping.load(Relaxed) {
            mask |= ffi::LUA_MASKLINE;
        }
        unsafe {
            ffi::lua_sethook(
                thread,
                Some(check_time),
                mask,
                self.instructions_per_check(),
            );
        }
    }

    fn next_turn(&self) {
        self.turn.store(self.turn.load(Relaxed) + 1, Relaxed);
    }
}

pub(super) struct Watchdog {
    signals: Arc<Signals>,
    /// Only compared, so that a thousand calls of one callback take the lock once.
    announced: Cell<*const Activity>,
}

/// Lua may run only while one of these lives.
pub(super) struct Watch<'a> {
    signals: &'a Signals,
    outer: *mut Signals,
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.signals.is_watching.store(false, Relaxed);
        WATCHED.with(|watched| watched.store(self.outer, Relaxed));
    }
}

impl Watchdog {
    pub fn start(
        limit: Duration,
        wait: Box<dyn FnMut(Duration) + Send>,
        log: Log,
        on_stuck: Box<dyn FnOnce() + Send>,
    ) -> io::Result<Self> {
        let signals = Arc::new(Signals {
            is_watching: AtomicBool::new(false),
            turn: AtomicU64::new(1),
            expired_turn: AtomicU64::new(0),
            activity: Mutex::default(),
            lines: std::array::from_fn(|_| AtomicU64::new(0)),
            has_breakpoints: AtomicBool::new(false),
            is_stepping: AtomicBool::new(false),
            stop_message: tr!("script-time-limit", seconds = limit.as_secs_f64()),
            main_thread: AtomicPtr::default(),
            // SAFETY: it is used only during a watch, and the one that never ends retires it.
            interrupter: unsafe { Interrupter::for_this_thread(hook_main_thread) },
        });
        let watched = Arc::downgrade(&signals);
        thread::Builder::new()
            .name("watchdog".to_owned())
            .spawn(move || {
                if let Some(signals) = wait_until_stuck(&watched, limit, wait) {
                    let activity = lock(&signals.activity).clone();
                    let name = activity.as_ref().map_or("__gc", |activity| &activity.name);
                    let cause = tr!("script-stuck", seconds = limit.as_secs_f64());
                    let stack = activity
                        .iter()
                        .filter_map(|activity| activity.defined_at.clone())
                        .collect::<Vec<_>>();
                    let place = stack
                        .first()
                        .map(|at| format!("{}:{}: ", at.path, at.line))
                        .unwrap_or_default();
                    let message = format!("script ({name}: {place}{cause})");
                    log.report(
                        &message,
                        Fault {
                            kind: FaultKind::Stopped,
                            cause,
                            stack,
                        },
                    );
                    on_stuck();
                }
            })?;
        Ok(Self {
            signals,
            announced: Cell::new(ptr::null()),
        })
    }

    /// # Safety
    /// This watchdog must outlive every call into `lua`, in which no code may be running. No
    /// [`Watch`] may come before this or outlive `lua`.
    pub unsafe fn guard(&self, lua: &Lua) -> mlua::Result<()> {
        // SAFETY: the extra space holds one pointer and is ours. Coroutines inherit it.
        unsafe {
            lua.exec_raw((), |state| {
                ffi::lua_getextraspace(state)
                    .cast::<*const Signals>()
                    .write(Arc::as_ptr(&self.signals));
                self.signals.main_thread.store(state, Relaxed);
                self.signals.set_hook(state);
            })
        }
    }

    pub fn watch(&self) -> Watch<'_> {
        self.announce(None);
        self.keep_watching()
    }

    /// Like [`Self::watch`], but whatever was running keeps the blame.
    pub(crate) fn keep_watching(&self) -> Watch<'_> {
        self.signals.next_turn();
        self.signals.is_watching.store(true, Relaxed);
        let address = Arc::as_ptr(&self.signals).cast_mut();
        Watch {
            signals: &self.signals,
            outer: WATCHED.with(|watched| watched.swap(address, Relaxed)),
        }
    }

    /// For the finalizers that run when the state closes. This watch ends with the watchdog itself,
    /// and sets no hook.
    pub(super) fn watch_closing(&self) {
        if let Some(interrupter) = &self.signals.interrupter {
            interrupter.retire();
        }
        drop(self.watch());
        self.signals.is_watching.store(true, Relaxed);
    }

    /// Gives `activity` a full allowance of time.
    pub fn begin(&self, activity: &Arc<Activity>) {
        self.announce(Some(activity));
        self.signals.next_turn();
    }

    /// Starts the allowance again, for long work that is not a script's.
    pub(crate) fn renew(&self) {
        self.signals.next_turn();
    }

    fn announce(&self, activity: Option<&Arc<Activity>>) {
        let address = activity.map_or(ptr::null(), Arc::as_ptr);
        if self.announced.replace(address) != address {
            *lock(&self.signals.activity) = activity.cloned();
        }
    }

    pub(crate) fn has_expired(&self) -> bool {
        self.signals.has_expired()
    }

    /// For time that is not a script's: the stage's own work, or a wait at a breakpoint.
    pub(crate) fn unwatched<R>(&self, work: impl FnOnce() -> R) -> R {
        let was_watching = self.signals.is_watching.swap(false, Relaxed);
        let result = work();
        self.signals.next_turn();
        self.signals.is_watching.store(was_watching, Relaxed);
        result
    }

    pub(crate) fn activity_name(&self) -> String {
        let activity = lock(&self.signals.activity);
        activity
            .as_ref()
            .map(|activity| activity.name.clone())
            .unwrap_or_default()
    }

    pub(crate) fn break_on(&self, lines: impl ExactSizeIterator<Item = usize>) {
        self.signals.has_breakpoints.store(lines.len() > 0, Relaxed);
        for word in &self.signals.lines {
            word.store(0, Relaxed);
        }
        for (word, bit) in lines.map(|line| self.signals.word_of(line)) {
            _ = word.fetch_or(bit, Relaxed);
        }
    }

    /// Returns whether it did before.
    pub(crate) fn break_on_every_line(&self, is_stepping: bool) -> bool {
        self.signals.is_stepping.swap(is_stepping, Relaxed)
    }
}

/// For the stage's own Lua, which needs no time limit and takes twice as long under a hook.
pub(super) fn without_hook<R>(lua: &Lua, work: impl FnOnce() -> R) -> mlua::Result<R> {
    let (mut mask, mut count) = (0, 0);
    // SAFETY: neither call touches the stack, and the hook that is put back is the only one there is.
    unsafe {
        lua.exec_raw::<()>((), |state| {
            (mask, count) = (ffi::lua_gethookmask(state), ffi::lua_gethookcount(state));
            ffi::lua_sethook(state, None, 0, 0);
        })?;
    }
    let result = work();
    // SAFETY: as above.
    unsafe {
        lua.exec_raw::<()>((), |state| {
            ffi::lua_sethook(state, Some(check_time), mask, count);
        })?;
    }
    Ok(result)
}

/// `None` once the stage is gone. Counts ticks rather than reading a clock, so that a suspended
/// machine blames nobody.
fn wait_until_stuck(
    watched: &Weak<Signals>,
    limit: Duration,
    mut wait: impl FnMut(Duration),
) -> Option<Arc<Signals>> {
    let mut turn = 0;
    let mut spent = Duration::ZERO;
    loop {
        wait(TICK);
        let signals = watched.upgrade()?;
        let previous = std::mem::replace(&mut turn, signals.turn.load(Relaxed));
        spent = if previous == turn && signals.is_watching.load(Relaxed) {
            spent + TICK
        } else {
            Duration::ZERO
        };
        if spent >= limit + GRACE {
            return Some(signals);
        }
        if spent >= limit {
            signals.expired_turn.store(turn, Relaxed);
            // At each tick, since the hook may have been in the middle of being changed.
            if let Some(interrupter) = &signals.interrupter {
                interrupter.interrupt();
            }
        }
    }
}

/// A Lua function that gives the thread in its argument the hook that is wanted now.
pub(super) unsafe extern "C-unwind" fn refresh_hook(state: *mut ffi::lua_State) -> std::ffi::c_int {
    // SAFETY: `Watchdog::guard` stored the pointer, and only `sandbox.lua` calls this, with a
    // thread.
    unsafe {
        let signals = &*ffi::lua_getextraspace(state)
            .cast::<*const Signals>()
            .read();
        signals.set_hook(ffi::lua_tothread(state, 1));
    }
    0
}

extern "C" fn hook_main_thread(_signal: std::ffi::c_int) {
    // SAFETY: a watch borrows its signals, and the state does not close during one.
    unsafe {
        if let Some(signals) = WATCHED.with(|watched| watched.load(Relaxed)).as_ref()
            && signals.has_expired()
        {
            signals.set_hook(signals.main_thread.load(Relaxed));
        }
    }
}

unsafe extern "C-unwind" fn check_time(state: *mut ffi::lua_State, event: *mut ffi::lua_Debug) {
    // SAFETY: `Watchdog::guard` stored the pointer. A hook may raise an error, and this frame has
    // nothing to drop.
    unsafe {
        let signals = &*ffi::lua_getextraspace(state)
            .cast::<*const Signals>()
            .read();
        if (*event).event == ffi::LUA_HOOKLINE {
            let (word, bit) = signals.word_of((*event).currentline as usize);
            if (word.load(Relaxed) & bit != 0 || signals.is_stepping.load(Relaxed))
                && !signals.has_expired()
            {
                ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, ON_LINE.as_ptr());
                ffi::lua_pushinteger(state, (*event).currentline.into());
                ffi::lua_call(state, 1, 0);
            }
            return;
        }
        if ffi::lua_gethookcount(state) != signals.instructions_per_check() {
            signals.set_hook(state);
        }
        if signals.has_expired() {
            ffi::luaL_where(state, 0);
            ffi::lua_pushlstring(
                state,
                signals.stop_message.as_ptr().cast(),
                signals.stop_message.len(),
            );
            ffi::lua_concat(state, 2);
            ffi::lua_error(state);
        }
    }
}
