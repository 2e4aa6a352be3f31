//! The memory of a game's Lua: its limit, and a pool for vectors.
//!
//! A frame makes and drops tens of thousands of vectors. The system's allocator puts them into
//! whatever holes the heap has, where they miss the caches, and a busy frame then takes twice as
//! long. The pool keeps them side by side. It passes all else on to mlua's allocator, which keeps to
//! the limit.

#![expect(unsafe_code, reason = "an allocator on Lua's C interface")]

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;
use std::rc::Rc;

use mlua::{Lua, ffi};

/// The pool is outside the limit. Further vectors are allocated as anything else is.
const SLOT_COUNT: usize = 1 << 17;

/// Room for a userdata of three numbers. One that is free holds the address of the next.
#[repr(align(16))]
struct Slot {
    _bytes: [u8; 48],
}

struct Pool {
    state: *mut ffi::lua_State,
    /// mlua's allocator, and its first argument.
    fallback: (ffi::lua_Alloc, *mut c_void),
    slots: *mut [MaybeUninit<Slot>],
    /// How many slots have ever been given out. The memory of the rest is untouched.
    used_count: Cell<usize>,
    /// The slot that was freed last, or null.
    first_free: Cell<*mut c_void>,
}

impl Drop for Pool {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and mlua drops its app data only once the state has closed.
        drop(unsafe { Box::from_raw(self.slots) });
    }
}

impl Pool {
    fn slot(&self, index: usize) -> *mut c_void {
        self.slots.cast::<Slot>().wrapping_add(index).cast()
    }

    fn take(&self) -> Option<*mut c_void> {
        let free = self.first_free.get();
        if !free.is_null() {
            // SAFETY: `allocate` wrote that address when the slot was freed.
            self.first_free
                .set(unsafe { free.cast::<*mut c_void>().read() });
            return Some(free);
        }
        let index = Some(self.used_count.get()).filter(|count| *count < SLOT_COUNT)?;
        self.used_count.set(index + 1);
        Some(self.slot(index))
    }

    fn take_over(&self) {
        // SAFETY: the pool lives in an `Rc` that outlasts the state.
        unsafe { ffi::lua_setallocf(self.state, allocate, ptr::from_ref(self).cast_mut().cast()) };
    }
}

/// For a new block, `old_size` is the kind of object that it is for.
unsafe extern "C" fn allocate(
    pool: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    // SAFETY: `take_over` gave Lua the pool's address. Lua never resizes a userdata, so it comes
    // back with a slot only to free it.
    unsafe {
        let pool = &*pool.cast::<Pool>();
        if (pool.slot(0)..pool.slot(SLOT_COUNT)).contains(&block) {
            let next = pool.first_free.replace(block);
            block.cast::<*mut c_void>().write(next);
            return ptr::null_mut();
        }
        let is_userdata = block.is_null() && old_size == ffi::LUA_TUSERDATA as usize;
        if is_userdata
            && (1..=size_of::<Slot>()).contains(&new_size)
            && let Some(slot) = pool.take()
        {
            return slot;
        }
        let (fallback, its_data) = pool.fallback;
        fallback(its_data, block, old_size, new_size)
    }
}

/// For a state in which no code is running.
pub(super) fn pool_vectors(lua: &Lua) -> mlua::Result<()> {
    let (mut state, mut its_data) = (ptr::null_mut(), ptr::null_mut());
    // SAFETY: with no code running this is the main thread, which lives as long as the state.
    let fallback = unsafe {
        lua.exec_raw::<()>((), |main| state = main)?;
        ffi::lua_getallocf(state, &raw mut its_data)
    };
    let pool = Rc::new(Pool {
        state,
        fallback: (fallback, its_data),
        slots: Box::into_raw(Box::<[Slot]>::new_uninit_slice(SLOT_COUNT)),
        used_count: Cell::new(0),
        first_free: Cell::new(ptr::null_mut()),
    });
    pool.take_over();
    lua.set_app_data(pool);
    Ok(())
}

/// `None` lifts it.
pub(super) fn set_limit(lua: &Lua, bytes: Option<usize>) {
    let pool = lua.app_data_ref::<Rc<Pool>>();
    if let Some(pool) = &pool {
        // SAFETY: mlua finds its books only through its own allocator, and frees nothing before the
        // pool is back.
        unsafe { ffi::lua_setallocf(pool.state, pool.fallback.0, pool.fallback.1) };
    }
    // It fails only for a state that another program has made.
    let _ = lua.set_memory_limit(bytes.unwrap_or(0));
    if let Some(pool) = &pool {
        pool.take_over();
    }
}
