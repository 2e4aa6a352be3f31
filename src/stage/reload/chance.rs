//! The state of both random generators. A file that runs again draws what it drew the first time,
//! so that chance is not taken for an edit.

#![expect(unsafe_code, reason = "Lua has no call that reads its generator")]

use mlua::{Function, Lua, ffi};

use crate::stage::world::Random;
use crate::stage::{Runtime, sandbox};

type LuaGenerator = [u8; 32];

#[derive(Clone)]
pub(super) struct Chance {
    engine: Random,
    lua: LuaGenerator,
}

fn with_lua_generator(lua: &Lua, use_it: impl FnOnce(&mut LuaGenerator)) -> mlua::Result<()> {
    let random: Function = sandbox::helper(lua, "random")?;
    // SAFETY: the one upvalue of `math.random` is a userdata that holds nothing but the state, for
    // which any bytes are valid. Its size is checked, and it stays on the stack while in use.
    unsafe {
        lua.exec_raw(random, |state| {
            ffi::lua_getupvalue(state, 1, 1);
            let memory = ffi::lua_touserdata(state, -1).cast::<LuaGenerator>();
            if !memory.is_null() && ffi::lua_rawlen(state, -1) == size_of::<LuaGenerator>() {
                use_it(&mut *memory);
            }
        })
    }
}

impl Chance {
    pub fn now(lua: &Lua, runtime: &Runtime) -> mlua::Result<Self> {
        let mut state = LuaGenerator::default();
        with_lua_generator(lua, |generator| state = *generator)?;
        Ok(Self {
            engine: runtime.world.borrow().random.clone(),
            lua: state,
        })
    }

    pub fn restore(&self, lua: &Lua, runtime: &Runtime) -> mlua::Result<()> {
        runtime.world.borrow_mut().random = self.engine.clone();
        with_lua_generator(lua, |generator| *generator = self.lua)
    }
}
