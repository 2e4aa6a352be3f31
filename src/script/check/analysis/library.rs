//! njin's module and Lua's own functions, as one more annotated script of every game.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use super::chunk::Chunk;
use super::reading;
use crate::stage::reference::{self, ALIASES, Reference};

/// The tables that are globals. The others are only types.
const GLOBAL_TABLES: [&str; 9] = [
    "coroutine",
    "debug",
    "io",
    "math",
    "os",
    "package",
    "string",
    "table",
    "utf8",
];

pub(super) fn chunk() -> Arc<Chunk> {
    static CHUNK: LazyLock<Arc<Chunk>> =
        LazyLock::new(|| Arc::new(reading::read_sound(code().into())));
    CHUNK.clone()
}

fn code() -> String {
    let standard = Reference::parse(include_str!("../../../../assets/lua.txt"));
    let mut code = String::from("---@class njin\nnjin = {}\n");
    for (name, plain) in ALIASES {
        // One that can be a table has its keys in the description.
        if standard.table(name).is_none() {
            let _ = writeln!(code, "---@alias {name} {plain}\n");
        }
    }
    for (name, fields) in reference::njin().tables.iter().chain(&standard.tables) {
        let _ = writeln!(code, "---@class {name}");
        // The methods of vectors are described in full among the standard functions.
        for field in fields.iter().filter(|field| field.kind != "function") {
            let _ = writeln!(code, "---@field {}", field.label());
        }
        let scope = if GLOBAL_TABLES.contains(name) {
            ""
        } else {
            "local "
        };
        let _ = writeln!(code, "{scope}{name} = {{}}");
    }
    for (owner, described) in [("njin.", reference::njin()), ("", &standard)] {
        for function in &described.functions {
            code += &function.annotated(owner, |kind| kind);
        }
    }
    code + "_G.vec2, _G.vec3, _G._VERSION = njin.vec2, njin.vec3, ''\n"
}
