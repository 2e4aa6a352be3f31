//! What happens after a panic: a report on disk, and a stand-in for the editor that keeps its
//! document usable.

use std::backtrace::Backtrace;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, panic};

use egui::{Context, Ui};

use super::commands::FileCommand;
use super::tab_page;
use crate::document::locking::lock;
use crate::document::{AnyDocument, Problem};
use crate::tr;
use crate::widgets::editor::{Editor, Host};

pub(crate) fn report_folder(state_folder: &Path) -> PathBuf {
    state_folder.join("crashes")
}

/// From now on a panic on any thread leaves a report. It is named by the place in the code, so they
/// cannot pile up.
pub fn keep_reports_in(state_folder: &Path) {
    let folder = report_folder(state_folder);
    let earlier_hook = panic::take_hook();
    let reported = Mutex::new(BTreeSet::new());
    panic::set_hook(Box::new(move |info| {
        earlier_hook(info);
        let name = info.location().map_or_else(String::new, |place| {
            format!(
                "{}-{}.txt",
                Path::new(place.file())
                    .file_stem()
                    .unwrap_or_default()
                    .display(),
                place.line()
            )
        });
        if lock(&reported).insert(name.clone()) {
            let version = env!("CARGO_PKG_VERSION");
            let system = std::env::consts::OS;
            let now = chrono::Local::now().to_rfc3339();
            let stack = Backtrace::force_capture();
            // There is nobody to tell if this fails too.
            let _ = fs::create_dir(&folder);
            let _ = fs::write(
                folder.join(name),
                format!("Trowel {version} on {system}, {now}\n{info}\n\n{stack}\n"),
            );
        }
    }));
}

/// Takes the place of an editor that has panicked. Saving, undo and recovery go on working.
pub struct Stopped {
    pub document: Box<dyn AnyDocument>,
    pub cause: Problem,
    pub is_restart_wanted: bool,
}

impl Editor for Stopped {
    fn document(&self) -> &dyn AnyDocument {
        self.document.as_ref()
    }

    fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.document.as_mut()
    }

    fn update(&mut self, _: &Context, _: &mut Host) {}

    fn main_ui(&mut self, ui: &mut Ui, host: &mut Host) {
        let folder = report_folder(&host.environment.state_folder)
            .display()
            .to_string();
        let lines = [
            self.cause.message.clone(),
            tr!("stopped-advice"),
            tr!("stopped-report", folder = folder),
        ];
        tab_page::error_page_ui(ui, &tr!("stopped-title"), &lines, |ui| {
            self.is_restart_wanted |= ui.button(tr!("stopped-restart")).clicked();
            for command in [FileCommand::Save, FileCommand::SaveAs] {
                if ui.button(command.command().label()).clicked() {
                    host.run(command);
                }
            }
        });
    }

    fn preview_ui(&mut self, _: &mut Ui, _: &mut Host) {}

    fn inspector_ui(&mut self, _: &mut Ui, _: &mut Host) {}
}
