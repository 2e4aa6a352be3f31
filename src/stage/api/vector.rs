//! `vec2` and `vec3`: userdata, as in the engine, since scripts can tell.

use std::array;
use std::fmt;

use mlua::{IntoLuaMulti, MetaMethod, MultiValue, UserData, UserDataFields, UserDataMethods, Value};

use super::Module;
use super::arguments::{self, Arguments, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::stage) struct Vector<const N: usize>(pub [f32; N]);

impl<const N: usize> Vector<N> {
    pub fn of(value: &Value) -> Option<Self> {
        value.as_userdata()?.borrow_scoped(|vector: &Self| *vector).ok()
    }

    fn combine(self, other: Self, operation: fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|part| operation(self.0[part], other.0[part])))
    }

    fn dot(self, other: Self) -> f32 {
        self.combine(other, |a, b| a * b).0.into_iter().fold(0.0, |sum, part| sum + part)
    }

    fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    fn normalized(self) -> Self {
        let length = self.length();
        Self(self.0.map(|part| if length > 0.0 { part / length } else { 0.0 }))
    }

    /// A vector, or a number that stands for each of its parts.
    fn factor(arguments: &Arguments, position: usize) -> Outcome<Self> {
        arguments.optional(position).map_or_else(|| arguments.required(position), |number| Ok(Self([number; N])))
    }
}

impl<const N: usize> fmt::Display for Vector<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "vec{N}({})", self.0.map(|part| format_number(part.into())).join(", "))
    }
}

/// As C's `%g` writes it.
pub(in crate::stage) fn format_number(number: f64) -> String {
    let trim = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }.to_owned()
    };
    let scientific = format!("{number:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else { return scientific.to_lowercase() };
    match exponent.parse::<i32>().unwrap_or_default() {
        exponent @ -4..=5 => trim(&format!("{number:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

fn strict<R: IntoLuaMulti>(
    function: impl Fn(&Arguments) -> Outcome<R>,
) -> impl Fn(&mlua::Lua, MultiValue) -> mlua::Result<R> {
    move |lua, values| arguments::call(lua, values, &function)
}

impl<const N: usize> UserData for Vector<N> {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", format!("vec{N}"));
        for (part, name) in ["x", "y", "z"].into_iter().take(N).enumerate() {
            fields.add_field_method_get(name, move |_, vector| Ok(vector.0[part]));
            fields.add_field_method_set(name, move |lua, vector, value: Value| {
                vector.0[part] = arguments::call(lua, MultiValue::from_vec(vec![value]), |it| it.required(1))?;
                Ok(())
            });
        }
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        let first = |arguments: &Arguments| arguments.required::<Self>(1);
        methods.add_function("length", strict(move |it| Ok(first(it)?.length())));
        methods.add_function("normalized", strict(move |it| Ok(first(it)?.normalized())));
        methods.add_function("dot", strict(move |it| Ok(first(it)?.dot(it.required(2)?))));
        if N == 3 {
            let operand =
                |it: &Arguments, position| it.required(position).map(|Vector(parts)| glam::Vec3::from_array(parts));
            methods
                .add_function("cross", strict(move |it| Ok(Vector(operand(it, 1)?.cross(operand(it, 2)?).to_array()))));
        }
        let sum = move |it: &Arguments| Ok(first(it)?.combine(it.required(2)?, |a, b| a + b));
        let difference = move |it: &Arguments| Ok(first(it)?.combine(it.required(2)?, |a, b| a - b));
        let product = |it: &Arguments| Ok(Self::factor(it, 1)?.combine(Self::factor(it, 2)?, |a, b| a * b));
        let quotient = move |it: &Arguments| Ok(first(it)?.combine(Self::factor(it, 2)?, |a, b| a / b));
        methods.add_meta_function(MetaMethod::Add, strict(sum));
        methods.add_meta_function(MetaMethod::Sub, strict(difference));
        methods.add_meta_function(MetaMethod::Mul, strict(product));
        methods.add_meta_function(MetaMethod::Div, strict(quotient));
        methods.add_meta_function(MetaMethod::Unm, strict(move |it| Ok(Self(first(it)?.0.map(|part| -part)))));
        methods.add_meta_function(MetaMethod::Eq, strict(move |it| Ok(first(it)? == it.required(2)?)));
        methods.add_meta_function(MetaMethod::ToString, strict(move |it| Ok(first(it)?.to_string())));
        methods.add_meta_function(MetaMethod::Index, |_, ()| Ok(Value::Nil));
    }
}

pub(super) fn bind(module: &Module) -> mlua::Result<()> {
    bind_constructor::<2>(module)?;
    bind_constructor::<3>(module)
}

/// A callable table, in the module and as a global.
fn bind_constructor<const N: usize>(module: &Module) -> mlua::Result<()> {
    let lua = module.lua;
    // The first argument is the table itself.
    let construct = strict(|it| Ok(Vector::<N>(array::from_fn(|part| it.optional(part + 2).unwrap_or(0.0)))));
    let constructor = lua.create_table()?;
    constructor.set_metatable(Some(lua.create_table_from([("__call", lua.create_function(construct)?)])?))?;
    module.table.raw_set(format!("vec{N}"), &constructor)?;
    lua.globals().raw_set(format!("vec{N}"), constructor)
}
