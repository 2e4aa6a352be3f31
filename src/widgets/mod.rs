//! The look of the window, and the pieces that more than one editor is built from.

pub(crate) mod adapters;
pub(crate) mod canvas;
pub mod code_editor;
pub mod controls;
pub(crate) mod dialog;
pub mod editor;
pub(crate) mod fonts;
pub(crate) mod input_method;
pub(crate) mod lessons;
pub(crate) mod long_tasks;
pub(crate) mod offscreen;
pub(crate) mod panes;
pub mod pictures;
pub mod property;
pub(crate) mod raster;
pub(crate) mod readback;
pub(crate) mod recording;
pub(crate) mod rough;
pub mod shortcut;
pub mod theme;
pub mod typed;

pub use egui_material_icons::icons;
