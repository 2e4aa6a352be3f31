//! `vec2` and `vec3`: userdata, as in the engine, since scripts can tell.
//!
//! Scripts make several for each entity in each frame, so they go through Lua's C interface: mlua's
//! own userdata costs several times as much. These functions leave by a long jump on an error, and
//! so own nothing that needs dropping.

#![expect(
    unsafe_code,
    reason = "vectors are made on Lua's C interface, for speed"
)]

use std::ffi::{CStr, CString, c_int, c_void};
use std::sync::LazyLock;
use std::{array, fmt};

use mlua::ffi::{self, lua_State};
use mlua::{IntoLua, IntoLuaMulti, Lua, Table, Value};

use super::Module;
use super::arguments::Argument;
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::stage) struct Vector<const N: usize>(pub [f32; N]);

/// Their addresses are the registry's keys of the metatables, by the number of parts.
static METATABLES: [u8; 4] = [0; 4];

fn metatable_key(parts: usize) -> *const c_void {
    (&raw const METATABLES[parts]).cast()
}

/// The first of the upvalues that are given to [`closure`].
pub(super) const FIRST_UPVALUE: c_int = 3;

/// A C function that can read and push vectors. Their metatables are its first two upvalues, where
/// they are found much sooner than in the registry.
pub(super) fn closure(
    lua: &Lua,
    function: ffi::lua_CFunction,
    upvalues: impl IntoLuaMulti,
) -> mlua::Result<Value> {
    // SAFETY: it turns all that is on the stack into one closure.
    unsafe {
        lua.exec_raw(upvalues, |state| {
            for parts in [3, 2] {
                ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, metatable_key(parts));
                ffi::lua_insert(state, 1);
            }
            ffi::lua_pushcclosure(state, function, ffi::lua_gettop(state));
        })
    }
}

impl<const N: usize> Vector<N> {
    /// Where a [`closure`] has the metatable.
    const METATABLE: c_int = ffi::lua_upvalueindex(N as c_int - 1);

    /// The memory of the vector at `index`, if that is one. Only the metatable tells, since other
    /// userdata may hold any bytes, or none. Scripts can neither get a vector's metatable nor set
    /// that of a userdata.
    ///
    /// # Safety
    /// `state` is running a C function, which has the vectors' metatable at `metatable`. The value
    /// must stay on the stack while the result is used.
    unsafe fn parts_at<'a>(
        state: *mut lua_State,
        index: c_int,
        metatable: c_int,
    ) -> Option<&'a mut [f32; N]> {
        // SAFETY: a C function has room for the value that is pushed, and only `push_with` sets
        // this metatable.
        unsafe {
            let memory = ffi::lua_touserdata(state, index);
            if memory.is_null() || ffi::lua_getmetatable(state, index) == 0 {
                return None;
            }
            let is_vector = ffi::lua_rawequal(state, -1, metatable) != 0;
            ffi::lua_pop(state, 1);
            if is_vector {
                memory.cast::<[f32; N]>().as_mut()
            } else {
                None
            }
        }
    }

    unsafe fn push_with(self, state: *mut lua_State, metatable: c_int) {
        unsafe {
            ffi::lua_newuserdatauv(state, size_of::<[f32; N]>(), 0)
                .cast::<[f32; N]>()
                .write(self.0);
            ffi::lua_pushvalue(state, metatable);
            ffi::lua_setmetatable(state, -2);
        }
    }

    pub fn of(value: &Value) -> Option<Self> {
        let lua = value.as_userdata()?.weak_lua().try_upgrade()?;
        let mut vector = None;
        // SAFETY: the closure runs as a C function whose one argument is the value, and raises no
        // error.
        unsafe {
            lua.exec_raw::<()>(value, |state| {
                ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, metatable_key(N));
                vector = Self::parts_at(state, 1, 2).map(|parts| Self(*parts));
            })
            .ok()?;
        };
        vector
    }

    /// # Safety
    /// As for all that follow: `state` is running a [`closure`].
    pub(crate) unsafe fn on_stack(state: *mut lua_State, index: c_int) -> Option<Self> {
        unsafe { Self::parts_at(state, index, Self::METATABLE).map(|parts| Self(*parts)) }
    }

    pub unsafe fn push(self, state: *mut lua_State) -> c_int {
        unsafe { self.push_with(state, Self::METATABLE) };
        1
    }

    /// The vector that is being indexed. It needs no check: scripts cannot get at `__index`, and
    /// Lua calls that only with the value in whose metatable it has found it.
    unsafe fn indexed(state: *mut lua_State, index: c_int) -> Self {
        unsafe { Self(ffi::lua_touserdata(state, index).cast::<[f32; N]>().read()) }
    }

    unsafe fn required(state: *mut lua_State, index: c_int) -> Self {
        unsafe { Self::on_stack(state, index).unwrap_or_else(|| refuse(state, index, N)) }
    }

    /// A vector, or a number that stands for each of its parts.
    unsafe fn factor(state: *mut lua_State, index: c_int) -> Self {
        unsafe {
            number(state, index)
                .map(|number| Self([number; N]))
                .or_else(|| Self::on_stack(state, index))
                .unwrap_or_else(|| refuse(state, index, 4))
        }
    }

    fn combine(self, other: Self, operation: fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|part| {
            operation(self.0[part], other.0[part])
        }))
    }

    fn dot(self, other: Self) -> f32 {
        self.combine(other, |a, b| a * b)
            .0
            .into_iter()
            .fold(0.0, |sum, part| sum + part)
    }

    fn normalized(self) -> Self {
        let length = self.dot(self).sqrt();
        Self(
            self.0
                .map(|part| if length > 0.0 { part / length } else { 0.0 }),
        )
    }

    /// Which part the key of an index names.
    unsafe fn part_named(state: *mut lua_State) -> Option<usize> {
        let mut length = 0;
        unsafe {
            let name = (ffi::lua_type(state, 2) == ffi::LUA_TSTRING)
                .then(|| ffi::lua_tolstring(state, 2, &mut length))?;
            Some(usize::from((*name as u8).wrapping_sub(b'x')))
                .filter(|part| length == 1 && *part < N)
        }
    }
}

pub(super) unsafe fn number(state: *mut lua_State, index: c_int) -> Option<f32> {
    unsafe {
        (ffi::lua_type(state, index) == ffi::LUA_TNUMBER)
            .then(|| ffi::lua_tonumber(state, index) as f32)
    }
}

unsafe fn push_number(state: *mut lua_State, number: f32) -> c_int {
    unsafe { ffi::lua_pushnumber(state, number.into()) };
    1
}

/// `parts` is 1 if a number was wanted, 0 if the name of a part was, and 4 if a factor was.
unsafe fn refuse(state: *mut lua_State, index: c_int, parts: usize) -> ! {
    static WANTED: LazyLock<[(&CStr, CString); 5]> = LazyLock::new(|| {
        let kinds = [
            (c"string", "script-wants-part"),
            (f32::LUA_TYPE, f32::WANTED),
            (c"userdata", Vector::<2>::WANTED),
            (c"userdata", Vector::<3>::WANTED),
            (c"userdata", "script-wants-factor"),
        ];
        kinds.map(|(name, key)| (name, CString::new(tr!(key)).unwrap_or_default()))
    });
    let ((expected, wanted), format) = (
        &WANTED[parts],
        c"stack index %d, expected %s, received %s: %s",
    );
    unsafe {
        let received = ffi::luaL_typename(state, index);
        ffi::luaL_where(state, 1);
        ffi::lua_pushfstring(
            state,
            format.as_ptr(),
            index,
            expected.as_ptr(),
            received,
            wanted.as_ptr(),
        );
        ffi::lua_concat(state, 2);
        ffi::lua_error(state)
    }
}

impl<const N: usize> IntoLua for Vector<N> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        // SAFETY: it leaves only the vector on the stack.
        unsafe {
            lua.exec_raw((), |state| {
                ffi::lua_rawgetp(state, ffi::LUA_REGISTRYINDEX, metatable_key(N));
                self.push_with(state, 1);
                ffi::lua_remove(state, 1);
            })
        }
    }
}

impl From<glam::Vec2> for Vector<2> {
    fn from(vector: glam::Vec2) -> Self {
        Self(vector.into())
    }
}

impl<const N: usize> fmt::Display for Vector<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "vec{N}({})",
            self.0.map(|part| format_number(part.into())).join(", ")
        )
    }
}

/// Writes a number as C's `%g` does.
pub(in crate::stage) fn format_number(number: f64) -> String {
    let trim = |digits: &str| {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
        .to_owned()
    };
    let scientific = format!("{number:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific.to_lowercase();
    };
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent @ -4..=5 => trim(&format!("{number:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

/// A C function for vectors of `N` parts, with `$first` as its first argument.
macro_rules! method {
    ($state:ident, $first:ident = $read:ident => $body:expr) => {{
        unsafe extern "C-unwind" fn run<const N: usize>($state: *mut lua_State) -> c_int {
            // SAFETY: Lua calls it, with room on the stack for what it pushes.
            unsafe {
                let $first = Vector::<N>::$read($state, 1);
                $body
            }
        }
        run::<N> as ffi::lua_CFunction
    }};
}

fn functions<const N: usize>() -> Vec<(&'static str, ffi::lua_CFunction)> {
    let mut functions = vec![
        (
            "__add",
            method!(state, this = required => this.combine(Vector::required(state, 2), |a, b| a + b).push(state)),
        ),
        (
            "__sub",
            method!(state, this = required => this.combine(Vector::required(state, 2), |a, b| a - b).push(state)),
        ),
        (
            "__mul",
            method!(state, this = factor => this.combine(Vector::factor(state, 2), |a, b| a * b).push(state)),
        ),
        (
            "__div",
            method!(state, this = required => this.combine(Vector::factor(state, 2), |a, b| a / b).push(state)),
        ),
        (
            "__unm",
            method!(state, this = required => Vector(this.0.map(|part| -part)).push(state)),
        ),
        (
            "length",
            method!(state, this = required => push_number(state, this.dot(this).sqrt())),
        ),
        (
            "normalized",
            method!(state, this = required => this.normalized().push(state)),
        ),
        (
            "dot",
            method!(state, this = required => push_number(state, this.dot(Vector::required(state, 2)))),
        ),
        (
            "__eq",
            method!(state, this = required => {
                ffi::lua_pushboolean(state, (this == Vector::required(state, 2)).into());
                1
            }),
        ),
        (
            "__newindex",
            method!(state, _this = required => {
                let part = Vector::<N>::part_named(state).unwrap_or_else(|| refuse(state, 2, 0));
                let value = number(state, 3).unwrap_or_else(|| refuse(state, 3, 1));
                if let Some(parts) = Vector::<N>::parts_at(state, 1, Vector::<N>::METATABLE) {
                    parts[part] = value;
                }
                0
            }),
        ),
        (
            "__index",
            method!(state, this = indexed => Vector::<N>::part_named(state).map_or_else(
                || {
                    ffi::lua_settop(state, 2);
                    ffi::lua_rawget(state, ffi::lua_upvalueindex(FIRST_UPVALUE));
                    1
                },
                |part| push_number(state, this.0[part]),
            )),
        ),
        // Its first argument is the callable table.
        (
            "__call",
            method!(state, _table = on_stack => {
                Vector::<N>(array::from_fn(|part| number(state, part as c_int + 2).unwrap_or(0.0))).push(state)
            }),
        ),
    ];
    let cross = method!(state, _this = required => {
        let [a, b] = [1, 2].map(|index| glam::Vec3::from(Vector::required(state, index).0));
        Vector(a.cross(b).into()).push(state)
    });
    functions.extend((N == 3).then_some(("cross", cross)));
    functions
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    let [flat, spatial] = [2, 3].map(|parts| {
        let metatable = module.lua.create_table()?;
        // SAFETY: it pops the one argument.
        let registered = unsafe {
            module.lua.exec_raw::<()>(&metatable, |state| {
                ffi::lua_rawsetp(state, ffi::LUA_REGISTRYINDEX, metatable_key(parts));
            })
        };
        registered.map(|()| metatable)
    });
    bind_type::<2>(module, flat?)?;
    bind_type::<3>(module, spatial?)
}

/// The constructor is a callable table, in the module and as a global.
fn bind_type<const N: usize>(module: &Module, metatable: Table) -> mlua::Result<()> {
    let lua = module.lua;
    let name = format!("vec{N}");
    let [methods, constructor, callable] = [(); 3].map(|()| lua.create_table());
    let methods = methods?;
    let constructor = constructor?;
    let callable = callable?;
    for (key, function) in functions::<N>() {
        let owner = if key == "__call" {
            &callable
        } else if key.starts_with("__") {
            &metatable
        } else {
            &methods
        };
        owner.raw_set(key, closure(lua, function, &methods)?)?;
    }
    metatable.raw_set("__name", name.as_str())?;
    metatable.raw_set("__metatable", false)?;
    let spell =
        |_: &Lua, value: Value| Ok(Vector::<N>::of(&value).map(|vector| vector.to_string()));
    metatable.raw_set("__tostring", lua.create_function(spell)?)?;
    constructor.set_metatable(Some(callable))?;
    module.table.raw_set(name.as_str(), &constructor)?;
    lua.globals().raw_set(name, constructor)
}

impl From<glam::Vec3> for Vector<3> {
    fn from(vector: glam::Vec3) -> Self {
        Self(vector.into())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::stage::Stage;

    #[test]
    fn userdata_with_the_bytes_of_a_vector_or_with_none_is_not_a_vector() {
        let stage = Stage::new(Default::default()).unwrap();
        let lua = &stage.lua;
        let vector: Value = lua.load("vec2(1, 2)").eval().unwrap();
        // SAFETY: it copies a userdata's own length into a new one of that length, and leaves two
        // results.
        let impostors: (Value, Value) = unsafe {
            lua.exec_raw(&vector, |state| {
                let length = ffi::lua_rawlen(state, 1);
                let twin = ffi::lua_newuserdatauv(state, length, 0).cast::<u8>();
                twin.copy_from(ffi::lua_touserdata(state, 1).cast(), length);
                ffi::lua_newtable(state);
                ffi::lua_setmetatable(state, -2);
                ffi::lua_newuserdatauv(state, 0, 0);
                ffi::lua_remove(state, 1);
            })
        }
        .unwrap();
        assert!(
            Vector::<2>::of(&vector) == Some(Vector([1.0, 2.0]))
                && Vector::<3>::of(&vector).is_none()
        );
        for impostor in <[Value; 2]>::from(impostors) {
            assert!(Vector::<2>::of(&impostor).is_none());
            let refusal = lua
                .load("return vec2(1, 2) + ...")
                .call::<Value>(impostor)
                .unwrap_err();
            assert!(
                refusal.to_string().contains("expected userdata"),
                "{refusal}"
            );
        }
    }

    #[test]
    fn vectors_give_what_safe_arithmetic_gives() {
        let stage = Stage::new(Default::default()).unwrap();
        let code = "local a, b, k = ...
            local copy = vec3(a.x, a.y, a.z)
            copy.y = k
            return { a + b, a - b, a * b, k * a, a / b, a / k, -a, a:cross(b), a:normalized(), copy,
                vec3(a:dot(b), a:length(), 0) }";
        let calculate = stage.lua.load(code).into_function().unwrap();
        let mut random = fastrand::Rng::with_seed(17);
        for _ in 0..200 {
            let [a, b] =
                [(); 2].map(|()| Vec3::from([(); 3].map(|()| random.f32() * 200.0 - 99.0)));
            let k = random.f32() + 0.5;
            let arguments = (Vector(a.to_array()), Vector(b.to_array()), k);
            let results: Vec<mlua::Value> = calculate.call(arguments).unwrap();
            let results = results
                .iter()
                .map(|value| Vec3::from(Vector::of(value).unwrap().0));
            let expected = [
                a + b,
                a - b,
                a * b,
                k * a,
                a / b,
                a / k,
                -a,
                a.cross(b),
                a / a.length(),
                a.with_y(k),
                Vec3::new(a.dot(b), a.length(), 0.0),
            ];
            assert_eq!(results.collect::<Vec<_>>(), expected);
        }
    }
}
