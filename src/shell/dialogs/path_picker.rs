//! Asks for a file or folder: with the system's dialog or, where there is none, with a typed path
//! over a list.

use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use egui::{Context, Frame, Id, Key, ScrollArea, TextEdit, Ui};

use super::{Outcome, buttons_ui, is_pressed, keep_focus, modal, title_ui};
use crate::commands::Command;
use crate::document::Format;
use crate::document::disk::{self, file_name};
use crate::document::job::{Derived, Job, Waker};
use crate::shell::panels::file_tree::{self, Entry};
use crate::shell::settings::PathSetting;
use crate::shell::tab::{Services, TabId};
use crate::tr;
use crate::widgets::controls::ListRow;
use crate::widgets::editor::Wanted;
use crate::widgets::theme::{ROW_HEIGHT, Theme};
use crate::widgets::{icons, property};

/// With no dialog installed, rfd answers at once as if cancelled. Nobody cancels a real one this
/// quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What to do with the path.
#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    /// This command makes a new document from the file, as a chart is made from a song.
    NewFrom(&'static Command),
    SaveAs(TabId),
    Export(TabId, &'static Format),
    NewProject(&'static crate::project::templates::Template),
    ExportProject,
    /// The settings come back afterwards.
    Setting(PathSetting),
    /// An editor asked, for this command of its own.
    Editor(TabId, &'static Command),
}

pub struct PathPicker {
    purpose: Purpose,
    wanted: Wanted,
    /// Gives no paths if the user cancelled, and `None` if no dialog appeared.
    native: Option<Job<Option<Vec<PathBuf>>>>,
    start_folder: PathBuf,
    typed: String,
    /// Characters of `typed` to select in the next frame.
    selection: Option<std::ops::Range<usize>>,
    listing: Derived<Vec<Entry>>,
    complaint: Option<String>,
    /// The existing file that the user has been warned about.
    warned_about: Option<PathBuf>,
}

impl PathPicker {
    pub fn new(purpose: Purpose, wanted: Wanted, folder: &Path, services: &Services) -> Self {
        let uses_native =
            services.environment.uses_native_dialogs && !matches!(wanted, Wanted::Typed);
        let mut picker = Self {
            native: uses_native.then(|| native_dialog(&wanted, folder, services)),
            purpose,
            wanted,
            start_folder: folder.to_owned(),
            typed: String::new(),
            selection: None,
            listing: Derived::default(),
            complaint: None,
            warned_about: None,
        };
        picker.go_to(folder);
        picker
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    pub(crate) fn is_listing(&self) -> bool {
        self.listing.is_working()
    }

    fn forget_warning(&mut self) {
        self.complaint = None;
        self.warned_about = None;
    }

    /// A save keeps its file name, selected so that typing replaces it.
    fn go_to(&mut self, folder: &Path) {
        let name = match &self.wanted {
            Wanted::NewFile { name, .. } => name.as_str(),
            _ => "",
        };
        self.typed = format!(
            "{}{MAIN_SEPARATOR}",
            folder.display().to_string().trim_end_matches(is_separator)
        );
        let start = self.typed.chars().count();
        self.typed.push_str(name);
        self.selection = Some(start..self.typed.chars().count());
    }

    /// As pasted from a file manager or typed in a shell: quotes, `~` and relative paths all work.
    fn resolve(&self, typed: &str) -> PathBuf {
        let typed = typed.trim().trim_matches('"');
        // A whole path typed after the folder that the field starts with.
        let start = self.start_folder.join("").display().to_string();
        let typed = typed
            .strip_prefix(&start)
            .map_or(typed, |rest| rest.trim_start_matches('"'));
        match (Path::new(typed).strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.start_folder.join(typed),
        }
    }

    pub fn show(&mut self, context: &Context, waker: &Waker) -> Outcome<Vec<PathBuf>> {
        if let Some(Ok(Some(paths))) = Job::take_finished(&mut self.native) {
            return if paths.is_empty() {
                Outcome::Cancelled
            } else {
                Outcome::Chosen(paths)
            };
        }
        if self.native.is_some() {
            return modal(context, "native dialog", 360.0, |ui| {
                ui.label(tr!("picker-waiting"));
                if ui.button(tr!("picker-type-instead")).clicked() {
                    self.native = None;
                }
                Outcome::StillOpen
            });
        }
        modal(context, "path picker", 560.0, |ui| self.typed_ui(ui, waker))
    }

    fn title(&self) -> String {
        match self.purpose {
            Purpose::Open if matches!(self.wanted, Wanted::Folder) => tr!("picker-open-folder"),
            Purpose::Open => tr!("picker-open"),
            Purpose::SaveAs(_) => tr!("picker-save"),
            Purpose::Export(_, format) => tr!("picker-export", format = format.name()),
            Purpose::NewProject(_) => tr!("picker-new-project"),
            Purpose::ExportProject => tr!("picker-export-project"),
            Purpose::Setting(setting) => setting.title(),
            Purpose::NewFrom(command) | Purpose::Editor(_, command) => {
                command.label().trim_end_matches('…').to_owned()
            }
        }
    }

    fn typed_ui(&mut self, ui: &mut Ui, waker: &Waker) -> Outcome<Vec<PathBuf>> {
        title_ui(ui, &self.title());
        let verb = match self.wanted {
            Wanted::NewFile { .. }
                if self.warned_about.as_ref().is_some_and(|path| path.exists()) =>
            {
                tr!("picker-replace-verb")
            }
            Wanted::NewFile { .. } => tr!("picker-save-verb"),
            _ if matches!(self.purpose, Purpose::ExportProject) => tr!("picker-export-verb"),
            _ => tr!("picker-open-verb"),
        };
        let mut is_confirmed = self.field_ui(ui);
        is_confirmed |= self.listing_ui(ui, waker);
        match &self.complaint {
            Some(complaint) => ui.colored_label(ui.visuals().warn_fg_color, complaint),
            None => ui.weak(tr!("picker-advice")),
        };
        match buttons_ui(
            ui,
            [
                (verb, Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ],
        ) {
            Outcome::Cancelled => Outcome::Cancelled,
            Outcome::StillOpen if !is_confirmed => Outcome::StillOpen,
            _ => self
                .confirm()
                .map_or(Outcome::StillOpen, |path| Outcome::Chosen(vec![path])),
        }
    }

    /// Returns whether Enter was pressed.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("typed path");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let is_entered = has_focus && is_pressed(ui, Key::Enter);
        if let Some(selection) = self.selection.take_if(|_| has_focus) {
            property::select(ui, id, selection);
        }
        let field = ui.add(
            TextEdit::singleline(&mut self.typed)
                .id(id)
                .margin(8)
                .desired_width(f32::INFINITY),
        );
        keep_focus(ui, &field, &tr!("picker-path"));
        if field.changed() {
            self.forget_warning();
        }
        is_entered
    }

    /// Returns whether a file was double-clicked.
    fn listing_ui(&mut self, ui: &mut Ui, waker: &Waker) -> bool {
        let (folder, name) = self.typed.split_at(
            self.typed
                .rfind(is_separator)
                .map_or(0, |separator| separator + 1),
        );
        let folder = self.resolve(folder);
        let prefix = if matches!(self.wanted, Wanted::NewFile { .. }) {
            String::new()
        } else {
            name.to_lowercase()
        };
        self.listing.update(Id::unique(&folder).value(), waker, || {
            let folder = folder.clone();
            move || file_tree::list(&folder)
        });
        let parent = folder.parent().map(|parent| Entry {
            format: None,
            path: parent.to_owned(),
            name: "..".into(),
            is_folder: true,
        });
        let entries = self
            .listing
            .latest()
            .and_then(Result::ok)
            .map(Vec::as_slice)
            .unwrap_or_default();
        let is_exact = entries
            .iter()
            .any(|entry| !entry.is_folder && entry.name == name);
        let shown = entries
            .iter()
            .filter(|entry| is_exact || entry.name.to_lowercase().starts_with(&prefix));
        let is_wanted = |entry: &&Entry| match &self.wanted {
            _ if entry.is_folder => true,
            Wanted::File(extensions) | Wanted::FileIn(_, extensions) => {
                extensions.is_empty() || disk::path_has_extension(&entry.path, extensions)
            }
            Wanted::Folder => false,
            _ => true,
        };
        let rows: Vec<&Entry> = parent.iter().chain(shown.filter(is_wanted)).collect();

        let theme = Theme::of(ui);
        let mut clicked = None;
        Frame::new()
            .fill(theme.canvas)
            .corner_radius(4)
            .inner_margin(4)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let height =
                    (ui.content_rect().height() - 240.0).clamp(3.0 * ROW_HEIGHT, 10.0 * ROW_HEIGHT);
                let area = ScrollArea::vertical()
                    .id_salt(&folder)
                    .auto_shrink(false)
                    .max_height(height)
                    .min_scrolled_height(height);
                area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
                    for entry in &rows[visible] {
                        let folder_icon = (icons::ICON_FOLDER.codepoint, theme.text_weak);
                        let icon = Some(if entry.is_folder {
                            folder_icon
                        } else {
                            entry.file_icon(theme)
                        });
                        let is_selected = entry.name == name;
                        let response = ListRow {
                            label: &entry.name,
                            icon,
                            is_selected,
                            ..Default::default()
                        }
                        .show(ui);
                        // The second click of a double click on a folder would land on whatever is
                        // inside it.
                        if response.clicked() && (is_selected || !response.double_clicked()) {
                            clicked = Some((
                                entry.path.clone(),
                                entry.is_folder,
                                response.double_clicked(),
                            ));
                        }
                    }
                });
            });
        let Some((path, is_folder, is_double)) = clicked else {
            return false;
        };
        self.forget_warning();
        if is_folder {
            self.go_to(&path);
        } else {
            self.typed = path.display().to_string();
        }
        is_double && !is_folder
    }

    /// The chosen path, unless the user has more to do first.
    fn confirm(&mut self) -> Option<PathBuf> {
        let mut path = self.resolve(&self.typed);
        let folder_is_answer = matches!(self.wanted, Wanted::Folder | Wanted::Typed);
        if path.is_dir() && !folder_is_answer {
            self.go_to(&path);
            return None;
        }
        if let Wanted::NewFile { extension, .. } = self.wanted
            && path.extension().is_none()
        {
            path.set_extension(extension);
        }
        let name = file_name(&path);
        self.complaint = Some(match self.wanted {
            Wanted::NewFile { .. }
                if let Some(folder) = path.parent().filter(|folder| !folder.is_dir()) =>
            {
                let is_confirmed = self.warned_about.replace(path.clone()).as_ref() == Some(&path);
                if is_confirmed {
                    match std::fs::create_dir_all(folder) {
                        Ok(()) => return Some(path),
                        Err(error) => error.to_string(),
                    }
                } else {
                    tr!("picker-new-folder")
                }
            }
            Wanted::NewFile { .. }
                if path.exists() && self.warned_about.as_ref() != Some(&path) =>
            {
                self.warned_about = Some(path);
                tr!("picker-exists", name = name)
            }
            Wanted::NewFile { .. } => return Some(path),
            Wanted::Folder if !path.is_dir() => tr!("picker-no-folder"),
            _ if !path.exists() => tr!("picker-no-file", name = name),
            _ => return Some(path),
        });
        None
    }
}

/// macOS needs the dialog to be made on this thread; only the waiting happens on another.
fn native_dialog(wanted: &Wanted, folder: &Path, services: &Services) -> Job<Option<Vec<PathBuf>>> {
    let waker = &services.waker;
    let dialog = || services.file_dialog.clone().set_directory(folder);
    let filtered = |extensions: &[&str]| {
        if extensions.is_empty() {
            return dialog();
        }
        dialog()
            .add_filter(tr!("picker-supported"), extensions)
            .add_filter(tr!("picker-all"), &["*"])
    };
    match wanted {
        Wanted::Folder | Wanted::Typed => {
            wait_for(dialog().pick_folder(), waker, |folder| vec![folder])
        }
        Wanted::File(extensions) | Wanted::FileIn(_, extensions) => {
            wait_for(filtered(extensions).pick_file(), waker, |file| vec![file])
        }
        Wanted::Files(extensions) => {
            wait_for(filtered(extensions).pick_files(), waker, |files| files)
        }
        Wanted::NewFile { name, extension } => wait_for(
            filtered(&[extension]).set_file_name(name).save_file(),
            waker,
            |file| vec![file],
        ),
    }
}

fn wait_for<T: 'static>(
    answer: impl Future<Output = Option<T>> + Send + 'static,
    waker: &Waker,
    handles: fn(T) -> Vec<rfd::FileHandle>,
) -> Job<Option<Vec<PathBuf>>> {
    let started = Instant::now();
    Job::spawn(waker, move |_| match pollster::block_on(answer) {
        Some(chosen) => Some(
            handles(chosen)
                .iter()
                .map(|handle| handle.path().to_owned())
                .collect(),
        ),
        None => (started.elapsed() > QUICKEST_CANCEL).then(Vec::new),
    })
}
