//! What each dialogue's tab knows of the others: which have unsaved changes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use egui::Ui;

use super::banner_ui;
use crate::dialogue::editing::DialogueState;
use crate::dialogue::locale::Project;
use crate::document::disk::file_name;
use crate::tr;
use crate::widgets::controls;
use crate::widgets::editor::{Host, Request};

#[derive(PartialEq)]
struct Unsaved {
    path: PathBuf,
    /// See [`DialogueState::is_ahead_of_its_files`].
    is_ahead: bool,
}

/// The window has one, in [`Shared`](crate::widgets::editor::Shared). Each entry belongs to its tab,
/// and so goes when that is closed.
#[derive(Default)]
struct UnsavedDialogues(Vec<Weak<Unsaved>>);

/// One tab's entry, while it has unsaved changes.
#[derive(Default)]
pub(super) struct Announcement(Option<Arc<Unsaved>>);

impl Announcement {
    pub fn update(&mut self, state: &DialogueState, host: &mut Host) {
        let path = host.path.filter(|_| state.document().is_dirty());
        let now = path.map(|path| Unsaved {
            path: path.to_owned(),
            is_ahead: state.is_ahead_of_its_files(),
        });
        if self.0.as_deref() != now.as_ref() {
            self.0 = now.map(Arc::new);
            let all = &mut host.shared.get::<UnsavedDialogues>().0;
            all.retain(|entry| entry.strong_count() > 0);
            all.extend(self.0.as_ref().map(Arc::downgrade));
            host.waker.wake();
        }
    }
}

fn in_other_tabs(host: &mut Host) -> Vec<Arc<Unsaved>> {
    let all = host.shared.get::<UnsavedDialogues>().0.iter();
    let all = all.filter_map(Weak::upgrade);
    all.filter(|entry| Some(&*entry.path) != host.path)
        .collect()
}

/// The files in all the languages around `path`, the tab's own, that have unsaved changes.
pub(super) fn around(path: &Path, state: &DialogueState, host: &mut Host) -> Vec<PathBuf> {
    let project = Project::around(path);
    let others = in_other_tabs(host).into_iter();
    let others = others.filter(|entry| project.holds(&entry.path));
    let this_tab = state.document().is_dirty().then(|| path.to_owned());
    others
        .map(|entry| entry.path.clone())
        .chain(this_tab)
        .collect()
}

/// Says so if this tab shows another language that has moved on in its own tab, or follows one.
pub(super) fn other_languages_ui(
    ui: &mut Ui,
    shows_all: bool,
    state: &DialogueState,
    host: &mut Host,
) {
    let locales = &state.locales;
    for entry in in_other_tabs(host).iter().filter(|entry| entry.is_ahead) {
        let Some(index) = locales.files.iter().position(|file| *file == entry.path) else {
            continue;
        };
        let file = format!("{}/{}", locales.all[index], file_name(&entry.path));
        let (message, button) = match index {
            0 => ("locale-source-unsaved", "locale-save-and-follow"),
            _ if shows_all || locales.played_index() == index => {
                ("locale-translation-unsaved", "locale-save-it")
            }
            _ => continue,
        };
        banner_ui(ui, |ui| {
            ui.label(tr!(message, file = file));
            if controls::primary_button(ui, &tr!(button)).clicked() {
                host.requests.push(Request::Save(vec![entry.path.clone()]));
            }
        });
    }
}
