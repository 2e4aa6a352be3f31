//! Trowel: a desktop editor for Mortar dialogue, smilie# levels, Re:PhiEdit charts and njin Lua
//! scripts.
//!
//! `docs/architecture.md` maps the modules and gives the direction of their imports.

pub mod audio;
pub mod automation;
pub mod bridge;
pub mod cells;
pub mod chart;
pub mod cli;
pub mod commands;
pub mod dialogue;
pub mod document;
pub mod easing;
pub mod ffmpeg;
pub mod formats;
pub mod i18n;
pub mod level;
pub mod project;
pub mod script;
pub mod settings;
pub mod shell;
pub mod stage;
pub mod widgets;
