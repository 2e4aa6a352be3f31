//! njin's rules for arguments: a required one must have exactly its type, and an optional one of another type
//! silently takes its default.

use mlua::{Lua, MultiValue, Value};

use super::{Vector, caller};
use crate::stage::Entity;
use crate::stage::draw::Colour;
use crate::tr;

/// An error is the message to raise, without its place.
pub(super) type Outcome<T> = Result<T, String>;

pub(super) trait Argument: Sized {
    /// Lua's name for the type.
    const LUA_TYPE: &str;
    /// The Fluent key of what exactly is wanted.
    const WANTED: &str;

    fn read(value: &Value) -> Option<Self>;
}

impl Argument for f32 {
    const LUA_TYPE: &str = "number";
    const WANTED: &str = "script-wants-number";

    fn read(value: &Value) -> Option<Self> {
        value.as_number().or(value.as_integer().map(|integer| integer as f64)).map(|number| number as Self)
    }
}

impl Argument for i64 {
    const LUA_TYPE: &str = "number";
    const WANTED: &str = "script-wants-integer";

    fn read(value: &Value) -> Option<Self> {
        value.as_integer()
    }
}

impl Argument for Entity {
    const LUA_TYPE: &str = "number";
    const WANTED: &str = "script-wants-entity";

    fn read(value: &Value) -> Option<Self> {
        value.as_integer().map(Self)
    }
}

impl Argument for String {
    const LUA_TYPE: &str = "string";
    const WANTED: &str = "script-wants-string";

    fn read(value: &Value) -> Option<Self> {
        value.as_string().map(mlua::LuaString::to_string_lossy)
    }
}

impl<const N: usize> Argument for Vector<N> {
    const LUA_TYPE: &str = "userdata";
    const WANTED: &str = if N == 2 { "script-wants-vec2" } else { "script-wants-vec3" };

    fn read(value: &Value) -> Option<Self> {
        Self::of(value)
    }
}

/// Positions count from 1, as in the messages.
pub(super) struct Arguments(MultiValue);

impl Arguments {
    pub fn optional<T: Argument>(&self, position: usize) -> Option<T> {
        T::read(self.0.get(position - 1)?)
    }

    pub fn required<T: Argument>(&self, position: usize) -> Outcome<T> {
        self.optional(position).ok_or_else(|| {
            let received = match self.0.get(position - 1) {
                None => "no value",
                Some(Value::Integer(_)) => "number",
                Some(value) => value.type_name(),
            };
            format!("stack index {position}, expected {}, received {received}: {}", T::LUA_TYPE, tr!(T::WANTED))
        })
    }

    /// Up to four loose numbers from `first` on.
    pub fn rgba(&self, first: usize) -> Colour {
        std::array::from_fn(|part| self.optional(first + part).unwrap_or(1.0))
    }
}

/// Runs a function of the module, and raises its error at the line of the script that called it.
pub(super) fn call<R>(
    lua: &Lua,
    values: MultiValue,
    function: impl FnOnce(&Arguments) -> Outcome<R>,
) -> mlua::Result<R> {
    function(&Arguments(values)).map_err(|message| {
        let place = caller(lua).map(|at| format!("{}:{}: ", at.path, at.line)).unwrap_or_default();
        mlua::Error::runtime(place + &message)
    })
}
