//! The window: tabs, menus, panels and dialogs around the four editors.

mod app;
mod automation;
mod clipboard;
mod code_commands;
pub mod commands;
pub mod crash;
mod dialogs;
mod difference_view;
mod dock;
mod exports;
mod external_editor;
mod file_icon;
mod games;
mod glance;
mod help;
mod input_queue;
mod interrupted_focus;
mod kept_file;
mod keys;
pub mod kinds;
mod layouts;
mod loading;
mod media;
pub mod native;
mod notice;
mod open_document;
mod pack;
mod panels;
mod plain_text;
mod project;
pub mod recovery;
mod saving;
mod session;
mod settings;
mod tab;
mod tab_bar;
mod tab_page;
mod text_file;
mod thumbnails;
mod unparsed;
mod watching;
mod welcome;
mod workspace;

pub use app::App;

static ICON_PNG: &[u8] = include_bytes!("../../icons/trowel-256.png");
