//! njin's rules for arguments: a required one must have exactly its type, and an optional one of
//! another type silently takes its default. Trowel says when that happens.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;

use glam::{Vec2, Vec3};
use mlua::{Function, MultiValue, Table, Value};

use super::Vector;
use crate::stage::Entity;
use crate::stage::draw::Colour;
use crate::stage::spatial::{LARGEST_NUMBER, is_usable};
use crate::tr;

/// An error is the message to raise, without its place.
pub(in crate::stage) type Outcome<T> = Result<T, String>;

pub(in crate::stage) trait Argument: Sized {
    /// Lua's name for the type.
    const LUA_TYPE: &CStr;
    /// The Fluent key of what exactly is wanted.
    const WANTED: &str;
    fn read(value: &Value) -> Option<Self>;
}

macro_rules! arguments {
    ($($type:ty: $lua_type:literal, $wanted:literal, $read:expr;)*) => {$(
        impl Argument for $type {
            const LUA_TYPE: &CStr = $lua_type;
            const WANTED: &str = $wanted;

            fn read(value: &Value) -> Option<Self> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value)
            }
        }
    )*};
}

/// A vector of any size, or a table such as `{1, 2}` or `{x = 1, y = 2}`.
pub(super) struct Point {
    parts: [Option<f32>; 3],
}

/// A table, or a vector of just that size. The engine ignores one of the other size.
pub(super) struct Point2(pub Point);
pub(super) struct Point3(pub Point);

/// A table such as `{1, 0, 0}` or `{r = 1, g = 0, b = 0}`.
pub(super) struct Paint(pub Colour);

/// The same, where a missing part is not white.
pub(super) struct Tint(pub [Option<f32>; 4]);

impl Tint {
    pub fn or(&self, default: Colour) -> Colour {
        std::array::from_fn(|part| self.0[part].unwrap_or(default[part]))
    }
}

/// A callback, which may be nil and then does nothing.
pub(super) struct Callback(pub Option<Function>);

/// A name beats a position.
fn parts_of<const N: usize>(table: &Table, names: [&str; N]) -> [Option<f32>; N] {
    let number = |value: mlua::Result<Value>| f32::read(&value.ok()?);
    std::array::from_fn(|index| {
        number(table.get(names[index])).or_else(|| number(table.get(index + 1)))
    })
}

arguments! {
    f32: c"number", "script-wants-number", |it| it.as_number().or(it.as_integer().map(|number| number as f64)).map(|number| number as f32);
    i64: c"number", "script-wants-integer", Value::as_integer;
    Entity: c"number", "script-wants-entity", |it| it.as_integer().map(Entity);
    bool: c"boolean", "script-wants-boolean", Value::as_boolean;
    String: c"string", "script-wants-string", |it| it.as_string().map(mlua::LuaString::to_string_lossy);
    Table: c"table", "script-wants-table", |it| it.as_table().cloned();
    Vector<2>: c"userdata", "script-wants-vec2", Vector::of;
    Vector<3>: c"userdata", "script-wants-vec3", Vector::of;
    Vec2: c"userdata", "script-wants-vec2", |it| Vector::of(it).map(|vector| vector.0.into());
    Callback: c"function", "script-wants-function", |it| (it.is_nil() || it.is_function()).then(|| Callback(it.as_function().cloned()));
    Paint: c"table", "script-wants-colour", |it| Some(Paint(Tint::read(it)?.or([1.0; 4])));
    Tint: c"table", "script-wants-colour", |it| Some(Tint(parts_of(it.as_table()?, ["r", "g", "b", "a"])));
    Point2: c"userdata", "script-wants-point2", |it| Point::read(it).filter(|_| Vector::<3>::of(it).is_none()).map(Point2);
    Point3: c"userdata", "script-wants-point3", |it| Point::read(it).filter(|_| Vector::<2>::of(it).is_none()).map(Point3);
    Point: c"userdata", "script-wants-point", |it| {
        let flat = || Vector::of(it).map(|Vector([x, y])| [Some(x), Some(y), None]);
        let parts = it.as_table().map(|table| parts_of(table, ["x", "y", "z"])).or_else(flat);
        Some(Point { parts: parts.or_else(|| Some(Vector::of(it)?.0.map(Some)))? })
    };
}

impl Point {
    pub(crate) fn is_3d(&self) -> bool {
        self.parts[2].is_some()
    }

    pub fn or(&self, default: Vec3) -> Vec3 {
        std::array::from_fn(|part| self.parts[part].unwrap_or(default[part])).into()
    }
}

/// Positions count from 1, as in the messages.
pub(in crate::stage) struct Arguments {
    pub values: MultiValue,
    /// Where a quirk has bitten in this call.
    pub(super) advice: RefCell<Vec<String>>,
    pub(super) has_unusable: Cell<bool>,
}

impl Arguments {
    pub(crate) fn advise(&self, message: String) {
        self.advice.borrow_mut().push(message);
    }

    fn or_advise<T: Argument>(&self, value: &Value, what: impl FnOnce() -> String) -> Option<T> {
        let read = T::read(value);
        if read.is_none() && !value.is_nil() {
            self.advise(tr!(
                "script-ignored",
                what = what(),
                wanted = tr!(T::WANTED)
            ));
        }
        read
    }

    /// Tries one type, for an argument that may be of several.
    pub fn probe<T: Argument>(&self, position: usize) -> Option<T> {
        T::read(self.values.get(position - 1)?)
    }

    pub fn optional<T: Argument>(&self, position: usize) -> Option<T> {
        self.or_advise(self.values.get(position - 1)?, || {
            tr!("script-argument", position = position)
        })
    }

    pub fn required<T: Argument>(&self, position: usize) -> Outcome<T> {
        T::read(self.values.get(position - 1).unwrap_or(&Value::Nil)).ok_or_else(|| {
            let received = match self.values.get(position - 1) {
                None => "no value",
                Some(Value::Integer(_)) => "number",
                Some(value) => value.type_name(),
            };
            let expected = T::LUA_TYPE.to_string_lossy();
            format!(
                "stack index {position}, expected {expected}, received {received}: {}",
                tr!(T::WANTED)
            )
        })
    }

    /// `None`, with advice, if one is huge or not finite. 3D is strict about that, as one such
    /// number spoils all that it meets.
    pub fn usable<const N: usize>(&self, numbers: [f32; N]) -> Option<[f32; N]> {
        if !is_usable(&numbers) {
            self.has_unusable.set(true);
            self.advise(tr!(
                "script-not-finite",
                limit = format!("{LARGEST_NUMBER:e}")
            ));
        }
        is_usable(&numbers).then_some(numbers)
    }

    pub(crate) fn has_unusable(&self) -> bool {
        self.has_unusable.get()
    }

    /// It is required, and `None` if it is not usable.
    pub fn vec3(&self, position: usize) -> Outcome<Option<Vec3>> {
        Ok(self
            .usable(self.required::<Vector<3>>(position)?.0)
            .map(Vec3::from))
    }

    fn point_or(&self, point: Option<Point>, default: Vec3) -> Vec3 {
        point
            .and_then(|given| self.usable(given.or(default).into()))
            .map_or(default, Vec3::from)
    }

    pub fn point(&self, position: usize, default: Vec3) -> Vec3 {
        self.point_or(self.optional(position).map(|Point3(point)| point), default)
    }

    pub fn flat_point(&self, position: usize, default: Vec2) -> Vec2 {
        let given = self.optional(position).map(|Point2(point)| point);
        self.point_or(given, default.extend(0.0)).truncate()
    }

    /// Up to four loose numbers from `first` on.
    pub(crate) fn rgba(&self, first: usize) -> Colour {
        std::array::from_fn(|part| self.optional(first + part).unwrap_or(1.0))
    }

    pub(super) fn options(&self, table: Option<Table>) -> Options<'_> {
        Options {
            arguments: self,
            table,
        }
    }
}

/// Reading one can run a script's `__index`, so the world must not be borrowed meanwhile.
pub(super) struct Options<'a> {
    arguments: &'a Arguments,
    table: Option<Table>,
}

impl Options<'_> {
    pub fn get<T: Argument>(&self, key: &str) -> Option<T> {
        self.arguments
            .or_advise(&self.table.as_ref()?.get(key).ok()?, || format!("`{key}`"))
    }

    pub fn merge<T: Argument>(&self, key: &str, value: &mut T) {
        if let Some(new) = self.get(key) {
            *value = new;
        }
    }

    /// Tries one type, for a key whose value may be of several.
    pub fn probe<T: Argument>(&self, key: &str) -> Option<T> {
        T::read(&self.table.as_ref()?.get(key).ok()?)
    }

    /// Merges those that are usable, as do the next two.
    pub fn numbers<const N: usize>(&self, all: [(&str, &mut f32); N]) {
        for (key, value) in all {
            [*value] = self
                .get(key)
                .and_then(|new| self.arguments.usable([new]))
                .unwrap_or([*value]);
        }
    }

    pub fn points<const N: usize>(&self, all: [(&str, &mut Vec3); N]) {
        for (key, value) in all {
            let given = self.get(key).map(|Point3(point)| point);
            *value = self.arguments.point_or(given, *value);
        }
    }

    pub fn flat_point(&self, key: &str, default: Vec2) -> Vec2 {
        let given = self.get(key).map(|Point2(point)| point);
        self.arguments
            .point_or(given, default.extend(0.0))
            .truncate()
    }

    pub fn colour(&self, key: &str, value: &mut Colour) {
        *value = self
            .get::<Tint>(key)
            .and_then(|new| self.arguments.usable(new.or(*value)))
            .unwrap_or(*value);
    }
}
