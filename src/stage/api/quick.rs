//! A few functions are called thousands of times in a frame, so their usual case skips mlua.

#![expect(unsafe_code, reason = "fast paths use Lua's C interface")]

use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::{LightUserData, Value, ffi};

use super::{Module, Vector};
use crate::stage::Runtime;

/// Puts `quick`, which must go through [`run`], in front of the function of that name.
pub(super) fn install(module: &Module, name: &str, quick: ffi::lua_CFunction) -> mlua::Result<()> {
    let upvalues = (
        module.table.raw_get::<Value>(name)?,
        LightUserData(Rc::as_ptr(module.runtime).cast_mut().cast()),
    );
    // SAFETY: the first upvalue keeps the runtime alive.
    let closure: Value = unsafe {
        module
            .lua
            .exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, quick, 2))?
    };
    module.table.raw_set(name, closure)
}

/// `quick` gives the number of results, or `None` to leave the call to the usual function.
pub(super) unsafe fn run(
    state: *mut ffi::lua_State,
    quick: impl FnOnce(&Runtime) -> Option<c_int>,
) -> c_int {
    // SAFETY: `install` made the upvalues. Nothing here needs dropping when an error jumps over it.
    unsafe {
        quick(&*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<Runtime>())
            .unwrap_or_else(|| {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
                ffi::lua_insert(state, 1);
                ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
                ffi::lua_gettop(state)
            })
    }
}

/// Reads the parts of nil, a vector or a table without a metatable, since reading those runs no
/// Lua. In a table, a named part wins over one given by position.
pub(super) unsafe fn parts_on_stack<const N: usize>(
    state: *mut ffi::lua_State,
    index: c_int,
    names: [&CStr; N],
    default: f32,
) -> Option<[f32; N]> {
    // SAFETY: a C function has room on its stack for the one value that is pushed, which is popped
    // again.
    unsafe {
        let popped = |kind| {
            let number = (kind == ffi::LUA_TNUMBER).then(|| ffi::lua_tonumber(state, -1) as f32);
            ffi::lua_pop(state, 1);
            number
        };
        match ffi::lua_type(state, index) {
            ffi::LUA_TNIL | ffi::LUA_TNONE => Some([default; N]),
            ffi::LUA_TTABLE if ffi::lua_getmetatable(state, index) != 0 => {
                popped(ffi::LUA_TTABLE).and(None)
            }
            ffi::LUA_TTABLE => Some(std::array::from_fn(|part| {
                let named = popped(ffi::lua_getfield(state, index, names[part].as_ptr()));
                named
                    .or_else(|| {
                        popped(ffi::lua_rawgeti(state, index, part as ffi::lua_Integer + 1))
                    })
                    .unwrap_or(default)
            })),
            _ => Vector::on_stack(state, index).map(|vector| vector.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use mlua::{Value, ffi};

    use crate::stage::Stage;

    /// Runs `code` on a stage with the entities 0 and 1. It is given the function that the fast
    /// path `njin.<name>` stands in for, which scripts cannot reach.
    fn run_with_slow_twin(name: &str, code: &str) {
        let entity = serde_json::json!({"transform": {"position": [3.5, -2]}});
        let scene = serde_json::json!({"entities": [entity, entity]});
        let mut stage = Stage::new(Default::default()).unwrap();
        stage.set_scene(serde_json::from_value(scene).unwrap());
        stage.advance(0.1);
        let lua = &stage.lua;
        let fast: Value = lua.load(format!("njin.{name}")).eval().unwrap();
        // SAFETY: it replaces the closure on the stack with its first upvalue.
        let slow: Value = unsafe {
            lua.exec_raw(fast, |state| {
                ffi::lua_getupvalue(state, 1, 1);
                ffi::lua_remove(state, 1);
            })
        }
        .unwrap();
        lua.load(format!("local slow = ... {code}"))
            .call::<()>(slow)
            .unwrap();
    }

    #[test]
    fn position_is_the_same_by_both_paths() {
        run_with_slow_twin(
            "position",
            "assert(slow(0) == vec2(3.5, -2) and njin.position(0) == slow(0))",
        );
    }

    #[test]
    fn set_position_does_the_same_by_both_paths() {
        let code = "
            for _, to in ipairs{vec2(1, 2), vec2(-0.1, 1e30)} do
                njin.set_position(0, to)
                slow(1, to)
                assert(njin.position(0) == to and njin.position(1) == to)
            end";
        run_with_slow_twin("set_position", code);
    }

    #[test]
    fn elapsed_is_the_same_by_both_paths() {
        run_with_slow_twin("elapsed", "assert(slow() > 0 and njin.elapsed() == slow())");
    }
}
