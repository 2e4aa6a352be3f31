//! Making, moving and trashing files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, TextEdit, Ui};

use super::opening::bare_project;
use super::review_move;
use crate::commands::CommandState;
use crate::document::disk::{self, file_name};
use crate::document::project::Project;
use crate::document::{Severity, side_path};
use crate::project::moving::{Move, send_to_trash};
use crate::shell::dialogs::{Dialog, Dialogs, keep_focus};
use crate::shell::workspace::Workspace;
use crate::shell::{external_editor, kinds, text_file};
use crate::tr;
use crate::widgets::dialog::{Outcome, buttons_ui, is_pressed, modal, title_ui};
use crate::widgets::editor::EditorKind;
use crate::widgets::property;
use crate::widgets::theme::Theme;

crate::commands! {
    /// These act on a file or a folder of the file tree.
    pub enum TreeCommand {
        [
            NewFile = ("files-new-file", [], ICON_NOTE_ADD),
            NewFolder = ("files-new-folder", [], ICON_CREATE_NEW_FOLDER),
            Rename = ("files-rename", [], ICON_DRIVE_FILE_RENAME_OUTLINE),
            Trash = ("files-trash", [], ICON_DELETE),
            OpenExternally = ("files-open-externally", [], ICON_OPEN_IN_NEW),
        ],
    }
}

/// What a [`NameDialog`] asks a name for.
#[derive(Clone)]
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
    pub(crate) fn naming(&self) -> Naming {
        self.naming.clone()
    }

    fn target(&self) -> Result<PathBuf, String> {
        let typed = self.typed.trim();
        let name = typed.rsplit(['/', '\\']).next().unwrap_or_default();
        // The project may be checked out on Windows.
        if name.is_empty() || name.ends_with('.') || !disk::windows_allows(typed) {
            return Err(tr!("files-bad-name"));
        }
        let mut path = self
            .root
            .path(&typed[..typed.len() - name.len()])
            .map_err(|problem| problem.message)?
            .join(name);
        match &self.naming {
            Naming::File(kind) if path.extension().is_none() => {
                path.set_extension(kind.formats[0].extension);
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
                let made =
                    kind_made(Path::new(self.typed.trim()), chosen).unwrap_or(&text_file::KIND);
                ui.horizontal(|ui| {
                    for kind in kinds::all().chain([&text_file::KIND]) {
                        if ui
                            .selectable_label(kind.name == made.name, tr!(kind.name))
                            .clicked()
                        {
                            *chosen = kind;
                        }
                    }
                });
            }
            let is_entered = ui.memory(|memory| memory.has_focus(Id::unique("file name")))
                && is_pressed(ui, Key::Enter);
            let is_untouched = self.field_ui(ui);
            let target = self.target();
            match &target {
                Err(cause) if !is_untouched => {
                    ui.colored_label(Theme::of(ui).severity_colour(Severity::Error), cause)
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

pub(crate) fn trash_ui(context: &Context, path: &Path) -> Outcome<()> {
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

impl TreeCommand {
    pub fn state(self, workspace: &Workspace) -> CommandState {
        CommandState::enabled_if(match self {
            Self::NewFile | Self::NewFolder => workspace.tree_root().is_some(),
            Self::Rename | Self::Trash => active_file_in_tree(workspace).is_some(),
            Self::OpenExternally => workspace.active().is_some_and(|tab| tab.path.is_some()),
        })
    }

    /// Acts on the file in front, or else on the root of the tree.
    pub fn run(self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        let path = match self {
            Self::OpenExternally => workspace.active().and_then(|tab| tab.path.as_deref()),
            Self::NewFile | Self::NewFolder | Self::Rename | Self::Trash => {
                active_file_in_tree(workspace).or(workspace.tree_root())
            }
        };
        if let Some(path) = path.map(Path::to_owned) {
            self.run_on(&path, workspace, dialogs);
        }
    }

    /// `path` is a file or a folder in the tree.
    pub(crate) fn run_on(self, path: &Path, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        let root = bare_project(workspace);
        let folder = if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let mut inside = root.name_of(folder);
        if !inside.is_empty() {
            inside.push('/');
        }
        let (naming, typed) = match self {
            Self::NewFile => (Naming::File(likeliest_kind(workspace)), inside),
            Self::NewFolder => (Naming::Folder, inside),
            Self::Rename => (Naming::Move(path.to_owned()), root.name_of(path)),
            Self::OpenExternally => return external_editor::open(path, workspace),
            Self::Trash => {
                dialogs.open(Dialog::Trash(path.to_owned()));
                return;
            }
        };
        workspace.session.folder = Some(root.root.clone());
        dialogs.open(Dialog::Name(Box::new(NameDialog {
            naming,
            root,
            typed,
            is_new: true,
        })));
    }
}

fn active_file_in_tree(workspace: &Workspace) -> Option<&Path> {
    let root = workspace.tree_root()?;
    workspace
        .active()
        .filter(|tab| tab.pack().is_none())?
        .path
        .as_deref()
        .filter(|path| path.starts_with(root))
}

/// The kind of the document in front, if one can make a new one of those, or else the first kind.
fn likeliest_kind(workspace: &Workspace) -> &'static EditorKind {
    let in_front = workspace.active_kind().map(|kind| kind.name);
    let same = kinds::all().find(|kind| Some(kind.name) == in_front);
    same.or(kinds::all().next()).expect("there are editors")
}

impl Naming {
    /// Makes the file or the folder, or goes on to review the move. Returns whether something has
    /// been made at `path`.
    pub(crate) fn carry_out(
        self,
        path: &Path,
        workspace: &mut Workspace,
        dialogs: &mut Dialogs,
    ) -> bool {
        let made = match self {
            Self::Move(from) => {
                let to = path.to_owned();
                review_move(Move { from, to }, workspace, dialogs);
                return false;
            }
            Self::Folder => fs::create_dir_all(path),
            Self::File(kind) => create_file(path, kind).map(|()| workspace.open(path)),
        };
        if let Err(error) = &made {
            workspace
                .services
                .toast(Severity::Error, format!("{}: {error}", file_name(path)));
        }
        made.is_ok()
    }
}

/// The extension counts for more than the `chosen` kind, which only settles what a `.json` is.
fn kind_made(path: &Path, chosen: &'static EditorKind) -> Option<&'static EditorKind> {
    let fits = |kind: &&EditorKind| disk::path_has_extension(path, &[kind.formats[0].extension]);
    if path.extension().is_none() || fits(&chosen) {
        Some(chosen)
    } else if disk::path_has_extension(path, &["json"]) {
        None
    } else {
        kinds::new_commands().map(|(kind, _)| kind).find(fits)
    }
}

fn create_file(path: &Path, chosen: &'static EditorKind) -> io::Result<()> {
    let blank = match kind_made(path, chosen) {
        Some(kind) => kind.blank,
        None if disk::path_has_extension(path, &["json"]) => "{}\n",
        None => "",
    };
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::File::create_new(path)?.write_all(blank.as_bytes())
}

/// Tabs with unsaved work stay, and say that their file is gone.
pub fn trash(path: PathBuf, workspace: &mut Workspace) {
    workspace.session.folder = workspace.tree_root().map(Path::to_owned);
    workspace.close_saved(|file| file.starts_with(&path) || side_path(file) == path);
    workspace.services.write_in_turn(move || {
        let cause = send_to_trash(&path).err()?;
        Some(format!("{}: {cause}", file_name(&path)))
    });
}
