//! The window: tabs, menus, panels and dialogs around the four editors.

mod app;
mod automation;
mod clipboard;
pub mod commands;
pub mod crash;
mod dialogs;
mod difference_view;
mod dock;
mod exports;
mod games;
mod input_queue;
mod interrupted_focus;
mod kept_file;
mod keys;
pub mod kinds;
mod media;
mod notice;
mod open_document;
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
mod unparsed;
mod watching;
mod welcome;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

pub use app::App;

use crate::settings::Environment;
use crate::tr;

const ICON_PNG: &[u8] = include_bytes!("../../icons/trowel-256.png");

/// Shows the window until the user quits.
pub fn run(paths: Vec<PathBuf>) -> ExitCode {
    match show_window(paths) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let message = tr!("window-failed", cause = error.to_string());
            eprintln!("{message}");
            // After a double click there is no console to print to.
            if cfg!(windows) {
                rfd::MessageDialog::new()
                    .set_title("Trowel")
                    .set_description(message)
                    .show();
            }
            ExitCode::from(2)
        }
    }
}

fn show_window(paths: Vec<PathBuf>) -> Result<(), Box<dyn std::error::Error>> {
    let environment = Environment::of_this_user()?;
    crash::keep_reports_in(&environment.state_folder);
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("trowel")
        .with_icon(eframe::icon_data::from_png_bytes(ICON_PNG)?)
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([800.0, 480.0])
        .with_drag_and_drop(true);
    let persistence_path = Some(environment.state_folder.join("window.ron"));
    let options = eframe::NativeOptions {
        viewport,
        persistence_path,
        ..Default::default()
    };
    let create = move |creation: &eframe::CreationContext| {
        Ok(Box::new(App::new(&creation.egui_ctx, environment, &paths)) as Box<dyn eframe::App>)
    };
    Ok(eframe::run_native("Trowel", options, Box::new(create))?)
}
