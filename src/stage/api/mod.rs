//! The `njin` module that scripts call.

mod arguments;
mod bodies;
mod draw2d;
mod draw3d;
mod entity;
mod input;
mod lights3d;
mod looks;
mod models;
mod navigation;
mod panels;
mod physics3d;
mod queries;
mod quick;
mod sound;
mod splines;
mod text;
mod timers;
mod vector;

use std::rc::Rc;

use mlua::{Function, IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use self::arguments::{Arguments, Outcome};
pub use self::timers::EASES;
pub(super) use self::vector::{Vector, format_number};
use super::log::{Advice, Level};
use super::world::World;
use super::{Entity, Runtime, SourceLine};

/// More than the log keeps of a message.
const MAX_LOGGED_BYTES: usize = 2048;
/// `load` lets a script name its code as it likes, and every line of the log holds a copy of the
/// name.
const MAX_PATH_BYTES: usize = 1024;

/// A table that is built only once the world is no longer borrowed.
struct Record<F>(F);

impl<F: FnOnce(&Table) -> mlua::Result<()>> IntoLua for Record<F> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let table = lua.create_table_with_capacity(0, 8)?;
        self.0(&table).map(|()| Value::Table(table))
    }
}

macro_rules! record {
    ($($key:ident = $value:expr,)*) => {{
        $(let $key = $value;)*
        super::Record(move |table: &mlua::Table| Ok::<_, mlua::Error>(())$(.and_then(|()| table.raw_set(stringify!($key), $key)))*)
    }};
}
use record;

impl IntoLua for Entity {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        Ok(Value::Integer(self.0))
    }
}

pub(super) struct Module<'a> {
    lua: &'a Lua,
    runtime: &'a Rc<Runtime>,
    name: &'static str,
    pub table: Table,
}

impl<'a> Module<'a> {
    pub fn new(lua: &'a Lua, runtime: &'a Rc<Runtime>, name: &'static str) -> mlua::Result<Self> {
        Ok(Self {
            lua,
            runtime,
            name,
            table: lua.create_table()?,
        })
    }

    /// The function's error is raised at the line of the script that called it.
    pub(crate) fn bind<R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &Runtime, &Arguments) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        let runtime = self.runtime.clone();
        let full_name = format!("{}.{name}", self.name);
        let bound = move |lua: &Lua, values| {
            let arguments = Arguments {
                values,
                advice: Default::default(),
                has_unusable: Default::default(),
            };
            let outcome = function(lua, &runtime, &arguments);
            conclude(lua, &runtime, &full_name, arguments, outcome.as_ref().err())?;
            outcome.map_err(mlua::Error::runtime)
        };
        self.table.raw_set(name, self.lua.create_function(bound)?)
    }

    /// For a function that needs only the world, and reads no table.
    pub(crate) fn bind_world<R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&mut World, &Arguments) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        self.bind(name, move |_, runtime, arguments| {
            function(&mut runtime.world.borrow_mut(), arguments)
        })
    }
}

fn conclude(
    lua: &Lua,
    runtime: &Runtime,
    name: &str,
    arguments: Arguments,
    error: Option<&String>,
) -> mlua::Result<()> {
    if let Some(message) = error {
        let place = caller(lua)
            .map(|at| format!("{}:{}: ", at.path, at.line))
            .unwrap_or_default();
        return Err(mlua::Error::runtime(place + message));
    }
    for advice in arguments.advice.into_inner() {
        runtime
            .log
            .advise(Advice::Quirk, caller(lua), &format!("{name}: {advice}"));
    }
    Ok(())
}

/// A warning that the engine gives too.
fn warn(lua: &Lua, runtime: &Runtime, message: &str) {
    runtime.log.write(Level::Warn, caller(lua), message);
}

pub(super) fn install(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<()> {
    let module = Module::new(lua, runtime, "njin")?;
    let core = [
        vector::bind,
        bind_time,
        bind_random,
        entity::bind,
        input::bind,
        timers::bind,
        sound::bind,
        bind_log,
    ];
    let flat = [
        draw2d::bind,
        bodies::bind,
        queries::bind,
        looks::bind,
        panels::bind,
        text::bind,
        splines::bind,
    ];
    let spatial = [
        draw3d::bind,
        models::bind,
        lights3d::bind,
        physics3d::bind,
        navigation::bind,
    ];
    core.iter()
        .chain(&flat)
        .chain(&spatial)
        .try_for_each(|bind| bind(&module))?;
    lua.globals().raw_set("njin", module.table)
}

/// The innermost line of a script file that is running.
pub(super) fn caller(lua: &Lua) -> Option<SourceLine> {
    let line_at = |level| {
        lua.inspect_stack(level, |frame| {
            let path = frame
                .source()
                .source?
                .strip_prefix('@')
                .filter(|path| path.len() <= MAX_PATH_BYTES)?
                .to_owned();
            Some(SourceLine {
                path,
                line: frame.current_line()?,
            })
        })
    };
    (1..).map_while(line_at).flatten().next()
}

fn bind_time(module: &Module) -> mlua::Result<()> {
    module.bind_world("delta", |world, _| Ok(world.clock.delta))?;
    module.bind_world("elapsed", |world, _| Ok(world.clock.elapsed as f32))?;
    quick::install(module, "elapsed", quick_elapsed)?;
    module.bind_world("time_scale", |world, _| Ok(world.clock.time_scale))?;
    module.bind_world("set_time_scale", |world, arguments| {
        world.clock.time_scale = arguments.required::<f32>(1)?.max(0.0);
        Ok(())
    })
}

/// Animations ask it for each thing that they draw.
#[expect(unsafe_code, reason = "a fast path on Lua's C interface")]
unsafe extern "C-unwind" fn quick_elapsed(state: *mut mlua::ffi::lua_State) -> std::ffi::c_int {
    // SAFETY: Lua calls it, and pushing a number allocates nothing.
    unsafe {
        quick::run(state, |runtime| {
            mlua::ffi::lua_pushnumber(state, (runtime.world.borrow().clock.elapsed as f32).into());
            Some(1)
        })
    }
}

fn bind_random(module: &Module) -> mlua::Result<()> {
    module.bind_world("random", |world, _| Ok(world.random.fraction()))?;
    module.bind_world("random_range", |world, it| {
        Ok(world.random.range(it.required(1)?, it.required(2)?))
    })?;
    module.bind_world("random_int", |world, it| {
        Ok(world.random.integer(it.required(1)?, it.required(2)?))
    })
}

fn bind_log(module: &Module) -> mlua::Result<()> {
    for (name, level) in [
        ("log", Level::Info),
        ("warn", Level::Warn),
        ("error", Level::Error),
    ] {
        let log = module.runtime.log.clone();
        let tostring = module.lua.globals().get::<Function>("tostring")?;
        let write = move |lua: &Lua, values: MultiValue| {
            let mut message = Vec::new();
            for (index, value) in values.into_iter().enumerate() {
                message.extend((index > 0).then_some(b'\t'));
                let text = tostring.call::<LuaString>(value)?.as_bytes();
                message.extend_from_slice(
                    &text[..text
                        .len()
                        .min(MAX_LOGGED_BYTES.saturating_sub(message.len()))],
                );
            }
            log.write(level, caller(lua), &String::from_utf8_lossy(&message));
            Ok(())
        };
        module
            .table
            .raw_set(name, module.lua.create_function(write)?)?;
    }
    module
        .lua
        .globals()
        .raw_set("print", module.table.raw_get::<Function>("log")?)
}
