//! The Lua state: no processes, files, bytecode or native code, and limits on time and memory.

#![expect(
    unsafe_code,
    reason = "mlua counts the debug library and C functions as unsafe"
)]

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value};

use super::log::Advice;
use super::{
    Fault, FaultKind, Runtime, SourceLine, api, debugger, fault, files, host, reload, watchdog,
};
use crate::tr;

pub(super) const MEMORY_LIMIT_MB: usize = 512;
/// The registry's name for the table of what our own Lua offers the stage.
const HELPERS: &str = "trowel helpers";

pub(super) fn helpers(lua: &Lua) -> mlua::Result<Table> {
    lua.named_registry_value(HELPERS)
}

pub(super) fn helper(lua: &Lua, name: &str) -> mlua::Result<Function> {
    helpers(lua)?.get(name)
}

/// Scripts get their whole allowance on top of `bytes_taken`.
pub(super) fn limit_memory(lua: &Lua, bytes_taken: usize) {
    // It fails only for a state that another program has made.
    let _ = lua.set_memory_limit(bytes_taken + (MEMORY_LIMIT_MB << 20));
}

/// Stripped of its lines, so that no error is ever placed in it and no step stops there.
pub(super) fn run_own(lua: &Lua, code: &str, arguments: impl IntoLuaMulti) -> mlua::Result<()> {
    lua.load(lua.load(code).into_function()?.dump(true))
        .set_mode(ChunkMode::Binary)
        .call(arguments)
}

pub(super) fn create(runtime: &Rc<Runtime>, seed: u64, allows_io: bool) -> mlua::Result<Lua> {
    let pure = StdLib::COROUTINE | StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
    let to_trim = StdLib::OS
        | StdLib::DEBUG
        | StdLib::PACKAGE
        | if allows_io { StdLib::IO } else { StdLib::NONE };
    // SAFETY: `sandbox.lua` and `io.lua` remove all that is unsafe in these before any script runs.
    let lua = unsafe { Lua::unsafe_new_with(pure | to_trim, LuaOptions::default()) };
    limit_memory(&lua, 0);
    // Vectors die young, and a busy frame takes a third less time this way.
    lua.gc_set_mode(mlua::state::GcMode::Generational(Default::default()));
    // SAFETY: a `Stage` drops its state before its runtime.
    unsafe { runtime.watchdog.guard(&lua)? };
    let copy_of = |name| {
        lua.create_table_from(
            lua.globals()
                .get::<Table>(name)?
                .pairs::<Value, Value>()
                .flatten(),
        )
    };
    let full_debug = copy_of("debug")?;
    let full_os = copy_of("os")?;
    let helpers = lua.create_table()?;
    lua.set_named_registry_value(HELPERS, &helpers)?;

    let stage = api::Module::new(&lua, runtime, "stage")?;
    let shared = runtime.clone();
    stage.table.set(
        "find_module",
        lua.create_function(move |lua, name: String| shared.find_module(lua, &name))?,
    )?;
    stage.bind("begin_loading", |lua, runtime, it| {
        it.required(1)
            .map(|path: String| runtime.begin_loading(lua, &path))
    })?;
    stage.bind("end_loading", |_, runtime, it| {
        it.required(1)
            .map(|went_well| runtime.end_loading(went_well))
    })?;
    stage.bind("note_required", |_, runtime, it| {
        Ok(it
            .probe(1)
            .map(|name| runtime.sources.borrow_mut().note_required(name))
            .is_some())
    })?;
    stage.bind("advise_of_load", |lua, runtime, _| {
        let advice = tr!("lua-load-without-globals");
        runtime.log.advise(Advice::Quirk, api::caller(lua), &advice);
        Ok(())
    })?;
    stage.bind("is_out_of_time", |_, runtime, _| {
        Ok(runtime.watchdog.has_expired())
    })?;
    let error_text = |lua: &Lua, problem: Value| match problem {
        Value::Error(error) => lua.pack(fault::message_of(&error)),
        other => Ok(other),
    };
    stage
        .table
        .set("error_text", lua.create_function(error_text)?)?;
    // SAFETY: it is a sound Lua function.
    stage.table.set("refresh_hook", unsafe {
        lua.create_c_function(watchdog::refresh_hook)?
    })?;
    run_own(
        &lua,
        include_str!("sandbox.lua"),
        (&helpers, &stage.table, seed.cast_signed()),
    )?;
    api::install(&lua, runtime)?;

    let host = api::Module::new(&lua, runtime, "host")?;
    host::bind(&host)?;
    super::level::hosting::bind(&host)?;
    run_own(&lua, include_str!("host.lua"), (host.table, &helpers))?;
    for part in reload::LUA_PARTS {
        run_own(&lua, part, (&helpers, &full_debug))?;
    }
    let (condition_at, pause) = debugger::callbacks(&lua, runtime)?;
    run_own(
        &lua,
        include_str!("debugger.lua"),
        (&helpers, full_debug, condition_at, pause),
    )?;
    lua.set_named_registry_value(
        &watchdog::ON_LINE.to_string_lossy(),
        helpers.get::<Function>("on_line")?,
    )?;
    if allows_io {
        stage.bind_world("place_inside", |world, it| {
            let path: String = it.required(1)?;
            let place = world
                .assets
                .files
                .root
                .as_ref()
                .and_then(|root| files::place_inside(root, &path));
            Ok(place.map_or_else(
                || (None, Some(tr!("script-outside-root", path = path))),
                |place| (Some(place), None),
            ))
        })?;
        stage.bind("read", |_, runtime, it| {
            let bytes = runtime.read_for_io(&it.required::<String>(1)?);
            Ok(bytes.map(mlua::BString::from))
        })?;
        stage.bind("note_written", |_, runtime, it| {
            it.required(1)
                .map(|path: String| runtime.note_written(&path))
        })?;
        run_own(
            &lua,
            include_str!("io.lua"),
            (&helpers, &stage.table, full_os),
        )?;
    }
    helpers.raw_set("standard_globals", copy_of("_G")?)?;
    Ok(lua)
}

pub(super) fn compile(lua: &Lua, path: &str, code: &str) -> mlua::Result<Function> {
    lua.load(code)
        .set_name(format!("@{path}"))
        .set_mode(ChunkMode::Text)
        .into_function()
}

/// The engine hands Lua a file's bytes as they are, so a byte order mark is a syntax error there.
pub(super) fn advise_of_bom(runtime: &Runtime, path: &str) {
    let bytes = runtime.world.borrow_mut().assets.files.bytes(path);
    if bytes.is_ok_and(|bytes| bytes.starts_with("\u{feff}".as_bytes())) {
        let first_line = SourceLine {
            path: path.to_owned(),
            line: 1,
        };
        let advice = format!("{path}: {}", tr!("lua-bom"));
        runtime.log.advise(Advice::Quirk, Some(first_line), &advice);
    }
}

/// The globals that every script has, each with its members.
pub fn standard_names() -> &'static BTreeMap<String, Vec<String>> {
    static NAMES: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
        let members = |value: Value| {
            value
                .as_table()
                .into_iter()
                .flat_map(|table| table.pairs::<String, Value>().flatten())
                .map(|pair| pair.0)
                .collect::<BTreeSet<_>>()
        };
        let Ok(stage) = super::Stage::new(Default::default()) else {
            return BTreeMap::new();
        };
        stage
            .lua
            .globals()
            .pairs()
            .flatten()
            .map(|(name, value)| (name, members(value).into_iter().collect()))
            .collect()
    });
    &NAMES
}

/// Compiles `code` and runs none of it.
pub fn find_syntax_error(code: &str) -> Option<Fault> {
    let path = "script";
    let compiled = Lua::new_with(StdLib::NONE, LuaOptions::default()).and_then(|lua| {
        lua.set_memory_limit(MEMORY_LIMIT_MB << 20)?;
        compile(&lua, path, code).map(drop)
    });
    Some(Fault::read(
        FaultKind::Syntax,
        &mut fault::message_of(&compiled.err()?),
        &[path.to_owned()],
    ))
}
