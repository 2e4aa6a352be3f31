//! Making, moving and trashing files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, TextEdit, Ui};

use super::{NEW_FILE, NEW_FOLDER, RENAME};
use crate::commands::Command;
use crate::document::disk::file_name;
use crate::document::project::Project;
use crate::document::{Severity, side_path};
use crate::project::moving::{Move, send_to_trash};
use crate::shell::dialogs::{Dialog, keep_focus};
use crate::shell::{App, kinds};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::editor::EditorKind;
use crate::widgets::property;
use crate::widgets::theme::Theme;

pub enum Naming {
    File(&'static EditorKind),
    Folder,
    Move(PathBuf),
}

/// Asks for a path within the tree.
pub struct NameDialog {
    naming: Naming,
    root: Project,
    typed: String,
    is_new: bool,
}

impl NameDialog {
    fn target(&self) -> Result<PathBuf, String> {
        let typed = self.typed.trim();
        let name = typed.rsplit(['/', '\\']).next().unwrap_or_default();
        // The project may be checked out on Windows.
        if name.is_empty()
            || name.ends_with('.')
            || typed.contains(|own: char| own.is_control() || "<>:\"|?*".contains(own))
        {
            return Err(tr!("files-bad-name"));
        }
        let mut path = self
            .root
            .path(&typed[..typed.len() - name.len()])
            .map_err(|problem| problem.message)?
            .join(name);
        match &self.naming {
            Naming::File(kind) if path.extension().is_none() => {
                drop(path.set_extension(kind.formats[0].extension))
            }
            Naming::Move(from) => {
                return Move {
                    from: from.clone(),
                    to: path.clone(),
                }
                .refusal()
                .map_or(Ok(path), Err);
            }
            _ => {}
        }
        path.symlink_metadata()
            .map_or(Ok(path), |_| Err(tr!("files-name-taken")))
    }

    pub fn show(&mut self, context: &Context) -> Outcome<PathBuf> {
        modal(context, "name", 460.0, |ui| {
            title_ui(
                ui,
                &match &self.naming {
                    Naming::File(_) => tr!("files-new-file-title"),
                    Naming::Folder => tr!("files-new-folder-title"),
                    Naming::Move(from) => tr!("files-rename-title", name = file_name(from)),
                },
            );
            if let Naming::File(chosen) = &mut self.naming {
                ui.horizontal(|ui| {
                    for kind in kinds::all() {
                        ui.selectable_label(kind.name == chosen.name, tr!(kind.name))
                            .clicked()
                            .then(|| *chosen = kind);
                    }
                });
            }
            let is_entered = ui.memory(|memory| memory.has_focus(Id::unique("file name")))
                && is_pressed(ui, Key::Enter);
            let is_untouched = self.field_ui(ui);
            let target = self.target();
            match &target {
                Err(cause) if !is_untouched => {
                    ui.colored_label(Theme::of(ui).severity(Severity::Error).1, cause)
                }
                _ => ui.weak(tr!(
                    "files-name-advice",
                    folder = file_name(&self.root.root)
                )),
            };
            let label = if matches!(self.naming, Naming::Move(_)) {
                tr!("files-rename-button")
            } else {
                tr!("files-create")
            };
            let answer = || target.clone().map_or(Outcome::StillOpen, Outcome::Chosen);
            let outcome = buttons_ui(ui, [(label, answer()), (tr!("cancel"), Outcome::Cancelled)]);
            if is_entered { answer() } else { outcome }
        })
    }

    /// Returns whether it still holds what it began with.
    fn field_ui(&mut self, ui: &mut Ui) -> bool {
        let id = Id::unique("file name");
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        let field = ui.add(
            TextEdit::singleline(&mut self.typed)
                .id(id)
                .margin(6)
                .desired_width(f32::INFINITY),
        );
        keep_focus(ui, &field, &tr!("files-path"));
        if self.is_new && !had_focus {
            // The name without its folder and its extension, to be typed over.
            let start = self.typed.rfind('/').map_or(0, |slash| slash + 1);
            let end = self.typed[start..]
                .rfind('.')
                .map_or(self.typed.len(), |dot| start + dot);
            let [start, end] = [start, end].map(|byte| self.typed[..byte].chars().count());
            property::select(ui, id, start..end);
        }
        self.is_new &= !field.changed();
        self.is_new
    }
}

pub fn trash_ui(context: &Context, path: &Path) -> Outcome<()> {
    modal(context, "trash", 420.0, |ui| {
        title_ui(ui, &tr!("files-trash-title", name = file_name(path)));
        ui.label(tr!("files-trash-advice"));
        buttons_ui(
            ui,
            [
                (tr!("files-trash-button"), Outcome::Chosen(())),
                (tr!("cancel"), Outcome::Cancelled),
            ],
        )
    })
}

impl App {
    /// `path` is a file or a folder in the tree.
    pub(in crate::shell) fn run_file_command(&mut self, command: &Command, path: &Path) {
        let root = Project {
            root: self.tree_root().map(Path::to_owned).unwrap_or_default(),
            ..Project::default()
        };
        let folder = root.name_of(if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        });
        let inside = if folder.is_empty() {
            folder
        } else {
            folder + "/"
        };
        let kind = self
            .active_kind()
            .and_then(|own| kinds::all().find(|kind| kind.name == own.name))
            .or(kinds::all().next());
        let (naming, typed) = match kind {
            Some(kind) if *command == NEW_FILE => (Naming::File(kind), inside),
            _ if *command == NEW_FOLDER => (Naming::Folder, inside),
            _ if *command == RENAME => (Naming::Move(path.to_owned()), root.name_of(path)),
            _ => return self.dialog = Some(Dialog::Trash(path.to_owned())),
        };
        self.session.folder = Some(root.root.clone());
        self.dialog = Some(Dialog::Name(Box::new(NameDialog {
            naming,
            root,
            typed,
            is_new: true,
        })));
    }

    pub(in crate::shell) fn use_name(&mut self, dialog: &NameDialog, path: PathBuf) {
        let create = |kind: &EditorKind| {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::File::create_new(&path)?.write_all(kind.blank.as_bytes())
        };
        let named = || {
            kinds::all().find(|kind| {
                path.extension()
                    .is_some_and(|own| own != "json" && own == kind.formats[0].extension)
            })
        };
        let made: io::Result<()> = match &dialog.naming {
            Naming::Move(from) => {
                return self.review_move(Move {
                    from: from.clone(),
                    to: path,
                });
            }
            Naming::Folder => fs::create_dir_all(&path),
            Naming::File(kind) => {
                create(named().unwrap_or(kind)).map(|()| self.workspace.open(&path))
            }
        };
        self.file_tree.unfold_to(&path);
        made.unwrap_or_else(|error| {
            self.toasts
                .add(Severity::Error, format!("{}: {error}", file_name(&path)))
        });
    }

    /// Tabs with unsaved work stay, and say that their file is gone.
    pub(in crate::shell) fn trash(&mut self, path: PathBuf) {
        self.session.folder = self.tree_root().map(Path::to_owned);
        self.workspace
            .close_saved(|own| own.starts_with(&path) || side_path(own) == path);
        self.workspace.services.write_in_turn(move || {
            send_to_trash(&path)
                .err()
                .map(|cause| format!("{}: {cause}", file_name(&path)))
        });
    }
}
