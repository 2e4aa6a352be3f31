//! njin Lua scripts.

mod model;
pub mod session;
pub mod ui;

pub use model::Script;

use crate::document::{Format, Signature};

pub static LUA: Format =
    Format { id: "lua", extension: "lua", signature: Signature::Text(looks_like_lua), open: Format::open_as::<Script> };

pub static FORMATS: &[&Format] = &[&LUA];

fn looks_like_lua(text: &str) -> bool {
    text.lines().take(200).any(|line| line.starts_with("local ") || line.starts_with("function "))
}
