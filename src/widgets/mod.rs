//! The look of the window, and the pieces that more than one editor is built from.

pub mod canvas;
pub mod code_editor;
pub mod controls;
pub mod dialog;
pub mod editor;
pub mod fonts;
pub mod offscreen;
pub mod property;
pub mod shortcut;
pub mod theme;
pub mod typed;

pub use egui_material_icons::icons;
