//! njin Lua scripts, and the scenes that they run in.

mod abilities;
pub mod check;
pub mod edit_script;
pub(crate) mod editing;
mod format;
pub(crate) mod formatting;
pub mod level;
pub mod model;
pub mod playback;
mod scripting;
pub(crate) mod standalone;
pub mod ui;

pub use model::Script;

use crate::document::{Format, Signature};

pub static LUA: Format = Format {
    id: "lua",
    extension: "lua",
    signature: Signature::Text(looks_like_lua),
    open: Format::open_as::<Script>,
    abilities: &abilities::OF_SCRIPT,
};

pub static SCENE: Format = Format {
    id: "scene",
    extension: "scene",
    signature: Signature::JsonKeys(&[model::FORMAT_KEY]),
    open: Format::open_as::<model::SceneFile>,
    abilities: &abilities::OF_SCENE,
};
pub(crate) static FORMATS: &[&Format] = &[&LUA, &SCENE];

fn looks_like_lua(text: &str) -> bool {
    text.lines()
        .take(200)
        .any(|line| line.starts_with("local ") || line.starts_with("function "))
}
