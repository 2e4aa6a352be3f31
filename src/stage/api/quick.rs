//! A few functions are called thousands of times in a frame, so their usual case skips mlua.
//!
//! Each has a twin that goes through mlua, and a test compares the two.

#![expect(unsafe_code, reason = "fast paths use Lua's C interface")]

use std::ffi::{CStr, c_int};
use std::rc::Rc;

use mlua::{LightUserData, Value, ffi};

use super::{Module, Vector, vector};
use crate::stage::{Entity, Runtime};

/// The upvalues of a fast path.
const USUAL_FUNCTION: c_int = vector::FIRST_UPVALUE;
const RUNTIME: c_int = USUAL_FUNCTION + 1;

/// Puts `quick`, which must go through [`run`], in front of the function of that name.
pub(super) fn install(module: &Module, name: &str, quick: ffi::lua_CFunction) -> mlua::Result<()> {
    let upvalues = (
        module.table.raw_get::<Value>(name)?,
        LightUserData(Rc::as_ptr(module.runtime).cast_mut().cast()),
    );
    // The usual function keeps the runtime alive.
    let closure = vector::closure(module.lua, quick, upvalues)?;
    module.table.raw_set(name, closure)
}

/// `quick` gives the number of results, or `None` to leave the call to the usual function.
pub(super) unsafe fn run(
    state: *mut ffi::lua_State,
    quick: impl FnOnce(&Runtime) -> Option<c_int>,
) -> c_int {
    // SAFETY: `install` made the upvalues. Nothing here needs dropping when an error jumps over it.
    unsafe {
        quick(&*ffi::lua_touserdata(state, ffi::lua_upvalueindex(RUNTIME)).cast::<Runtime>())
            .unwrap_or_else(|| {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(USUAL_FUNCTION));
                ffi::lua_insert(state, 1);
                ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
                ffi::lua_gettop(state)
            })
    }
}

pub(super) unsafe fn entity_on_stack(state: *mut ffi::lua_State, index: c_int) -> Option<Entity> {
    // SAFETY: it only reads.
    unsafe {
        (ffi::lua_isinteger(state, index) != 0).then(|| Entity(ffi::lua_tointeger(state, index)))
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

    /// Runs `code` on a stage with the entities 0 and 1, and many colliders. It is given the
    /// function that the fast path `njin.<name>` stands in for, which scripts cannot reach.
    fn run_with_slow_twin(name: &str, code: &str) {
        let entity = serde_json::json!({"transform": {"position": [3.5, -2]}});
        let random = &mut fastrand::Rng::with_seed(1);
        let mut entities = vec![entity; 2];
        entities.resize_with(200, || {
            let [position, size] = [300, 80].map(|most| [random.u32(..most), random.u32(..most)]);
            let shape = ["box", "circle"][random.usize(..2)];
            let collider = serde_json::json!({"shape": shape, "size": size});
            serde_json::json!({"transform": {"position": position}, "collider": collider})
        });
        let scene = serde_json::json!({"entities": entities});
        let mut stage = Stage::new(Default::default()).unwrap();
        stage.set_scene(serde_json::from_value(scene).unwrap());
        stage.advance(0.1);
        let lua = &stage.lua;
        let fast: Value = lua.load(format!("njin.{name}")).eval().unwrap();
        // SAFETY: it replaces the closure on the stack with one of its upvalues.
        let slow: Value = unsafe {
            lua.exec_raw(fast, |state| {
                ffi::lua_getupvalue(state, 1, super::USUAL_FUNCTION);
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
    fn a_ray_hits_the_same_by_both_paths() {
        let code = "
            local hits = 0
            local function point() return vec2(math.random(-200, 500), math.random(-200, 500)) end
            for round = 1, 500 do
                local from, to, ignored = point(), point(), round % 2 == 0 and math.random(200) or nil
                local fast, usual = njin.raycast2d(from, to, ignored), slow(from, to, ignored)
                assert((fast == nil) == (usual == nil))
                for key, value in pairs(usual or {}) do assert(fast[key] == value) end
                for key, value in pairs(fast or {}) do assert(usual[key] == value) end
                hits = hits + (fast and 1 or 0)
            end
            assert(hits > 100 and hits < 500)";
        run_with_slow_twin("raycast2d", code);
    }

    #[test]
    fn an_overlap_finds_the_same_by_both_paths() {
        let code = "
            local most = 0
            for _ = 1, 500 do
                local x, y = math.random(0, 300), math.random() * 300
                local width, height = math.random(-250, 250), math.random() * 250
                local usual = slow(x, y, width, height)
                assert(table.concat(njin.overlap_rect(x, y, width, height), ' ') == table.concat(usual, ' '))
                most = math.max(most, #usual)
            end
            assert(most > 64)";
        run_with_slow_twin("overlap_rect", code);
    }

    #[test]
    fn elapsed_is_the_same_by_both_paths() {
        run_with_slow_twin("elapsed", "assert(slow() > 0 and njin.elapsed() == slow())");
    }
}
