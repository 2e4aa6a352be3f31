//! The Lua state: no processes, files, bytecode or native code, and limits on time and memory.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Value};

use super::{Fault, FaultKind, Runtime, fault};
use crate::document::disk;

pub(super) const MEMORY_LIMIT_MB: usize = 512;

pub(super) fn create(runtime: &Rc<Runtime>, asset_root: Option<PathBuf>, seed: u64) -> mlua::Result<Lua> {
    let pure = StdLib::COROUTINE | StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
    let to_trim = StdLib::OS | StdLib::DEBUG | StdLib::PACKAGE;
    // SAFETY: `sandbox.lua` removes all that is unsafe in `debug` and `package` before any script runs.
    let lua = unsafe { Lua::unsafe_new_with(pure | to_trim, LuaOptions::default()) };
    lua.set_memory_limit(MEMORY_LIMIT_MB << 20)?;
    // SAFETY: a `Stage` drops its state before its runtime.
    unsafe { runtime.watchdog.guard(&lua)? };

    let (asset_root, shared) = (asset_root.map(|root| disk::resolve(&root)), runtime.clone());
    let searcher =
        lua.create_function(move |lua, name: String| find_module(lua, &shared, asset_root.as_deref(), &name));
    let error_text = lua.create_function(|lua, problem: Value| match problem {
        Value::Error(error) => lua.pack(fault::message_of(&error)),
        other => Ok(other),
    });
    let shared = runtime.clone();
    let is_out_of_time = lua.create_function(move |_, ()| Ok(shared.watchdog.has_expired()));
    // Stripped of its lines, so that no error is ever placed in it.
    let stripped = lua.load(include_str!("sandbox.lua")).into_function()?.dump(true);
    let trim = lua.load(stripped).set_mode(ChunkMode::Binary);
    trim.call::<()>((searcher?, error_text?, is_out_of_time?, seed.cast_signed()))?;
    Ok(lua)
}

pub(super) fn compile(lua: &Lua, path: &str, code: &str) -> mlua::Result<Function> {
    lua.load(code).set_name(format!("@{path}")).set_mode(ChunkMode::Text).into_function()
}

/// Compiles `code` and runs none of it.
pub fn find_syntax_error(code: &str) -> Option<Fault> {
    let path = "script";
    let compiled = Lua::new_with(StdLib::NONE, LuaOptions::default()).and_then(|lua| {
        lua.set_memory_limit(MEMORY_LIMIT_MB << 20)?;
        compile(&lua, path, code).map(drop)
    });
    Some(Fault::read(FaultKind::Syntax, &mut fault::message_of(&compiled.err()?), &[path.to_owned()]))
}

/// A searcher for `require`: gives a loader and its path, or says where it looked.
fn find_module(lua: &Lua, runtime: &Runtime, asset_root: Option<&Path>, name: &str) -> mlua::Result<MultiValue> {
    let stem = name.replace('.', "/");
    let candidates = [format!("{stem}.lua"), format!("{stem}/init.lua"), format!("scripts/{stem}.lua")];
    for path in &candidates {
        if let Some(file) = asset_root.and_then(|root| file_inside(root, path)) {
            let source =
                disk::read_source(&file).map_err(|problem| mlua::Error::runtime(format!("{path}: {problem}")))?;
            runtime.scripts.borrow_mut().note_path(path);
            return (compile(lua, path, source.without_bom())?, path.as_str()).into_lua_multi(lua);
        }
    }
    candidates.map(|path| format!("no script '{path}'")).join("\n\t").into_lua_multi(lua)
}

/// A file outside the root, reached by a link or an absolute path, is as good as absent.
pub fn file_inside(root: &Path, path: &str) -> Option<PathBuf> {
    // Tested before the disk is touched as well: on Windows, merely resolving a network path connects to its host.
    let named = Some(root.join(path)).filter(|named| named.starts_with(root))?;
    named.canonicalize().ok().filter(|file| file.starts_with(root) && file.is_file())
}
