//! The `njin` module that scripts call.

mod arguments;
mod draw2d;
mod entity;
mod input;
mod names;
mod vector;

use std::rc::Rc;

use mlua::{Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table};

pub(super) use vector::{Vector, format_number};

use super::log::Level;
use super::world::World;
use super::{Runtime, SourceLine};
use crate::tr;
use arguments::{Arguments, Outcome};

/// More than the log keeps of a message.
const MAX_LOGGED_BYTES: usize = 2048;
/// `load` lets a script name its code as it likes, and every line of the log holds a copy of the name.
const MAX_PATH_BYTES: usize = 1024;

struct Module<'a> {
    lua: &'a Lua,
    runtime: &'a Rc<Runtime>,
    table: Table,
}

impl Module<'_> {
    fn bind<R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&Lua, &Runtime, &Arguments) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        let runtime = self.runtime.clone();
        let bound = move |lua: &Lua, values| arguments::call(lua, values, |it| function(lua, &runtime, it));
        self.table.raw_set(name, self.lua.create_function(bound)?)
    }

    /// For a function that needs only the world.
    fn bind_world<R: IntoLuaMulti>(
        &self,
        name: &str,
        function: impl Fn(&mut World, &Arguments) -> Outcome<R> + 'static,
    ) -> mlua::Result<()> {
        self.bind(name, move |_, runtime, arguments| function(&mut runtime.world.borrow_mut(), arguments))
    }
}

pub(super) fn install(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<()> {
    let module = Module { lua, runtime, table: lua.create_table()? };
    let groups = [vector::bind, bind_time, bind_random, entity::bind, input::bind, draw2d::bind, bind_log];
    groups.iter().try_for_each(|bind| bind(&module))?;
    bind_missing(&module)?;
    lua.globals().raw_set("njin", module.table)
}

/// The innermost line of a script file that is running.
fn caller(lua: &Lua) -> Option<SourceLine> {
    let line_at = |level| {
        lua.inspect_stack(level, |frame| {
            let path = frame.source().source?.strip_prefix('@').filter(|path| path.len() <= MAX_PATH_BYTES)?.to_owned();
            Some(SourceLine { path, line: frame.current_line()? })
        })
    };
    (1..).map_while(line_at).flatten().next()
}

fn bind_time(module: &Module) -> mlua::Result<()> {
    module.bind_world("delta", |world, _| Ok(world.clock.delta))?;
    module.bind_world("elapsed", |world, _| Ok(world.clock.elapsed as f32))?;
    module.bind_world("time_scale", |world, _| Ok(world.clock.time_scale))?;
    module.bind_world("set_time_scale", |world, arguments| {
        world.clock.time_scale = arguments.required::<f32>(1)?.max(0.0);
        Ok(())
    })
}

fn bind_random(module: &Module) -> mlua::Result<()> {
    module.bind_world("random", |world, _| Ok(world.random.fraction()))?;
    module.bind_world("random_range", |world, it| Ok(world.random.range(it.required(1)?, it.required(2)?)))?;
    module.bind_world("random_int", |world, it| Ok(world.random.integer(it.required(1)?, it.required(2)?)))
}

fn bind_log(module: &Module) -> mlua::Result<()> {
    for (name, level) in [("log", Level::Info), ("warn", Level::Warn), ("error", Level::Error)] {
        let (log, tostring) = (module.runtime.log.clone(), module.lua.globals().get::<Function>("tostring")?);
        let write = move |lua: &Lua, values: MultiValue| {
            let mut message = Vec::new();
            for (index, value) in values.into_iter().enumerate() {
                message.extend((index > 0).then_some(b'\t'));
                let text = tostring.call::<LuaString>(value)?.as_bytes();
                message.extend_from_slice(&text[..text.len().min(MAX_LOGGED_BYTES.saturating_sub(message.len()))]);
            }
            log.write(level, caller(lua), &String::from_utf8_lossy(&message));
            Ok(())
        };
        module.table.raw_set(name, module.lua.create_function(write)?)?;
    }
    module.lua.globals().raw_set("print", module.table.raw_get::<Function>("log")?)
}

/// A real njin function that the stage lacks says so, rather than looking like a typing mistake.
fn bind_missing(module: &Module) -> mlua::Result<()> {
    for &(group, names) in names::GROUPS {
        for name in names.split(' ') {
            if !module.table.contains_key(name)? {
                module.bind::<()>(name, move |_, _, _| Err(tr!("script-not-built", name = name, group = group)))?;
            }
        }
    }
    Ok(())
}
