//! Opening and closing a project or a folder.

use std::path::{Path, PathBuf};

use crate::document::Severity;
use crate::document::disk::{self, file_name};
use crate::document::project::{self, Project};
use crate::project::templates::{GAME, Template};
use crate::shell::dialogs::Dialogs;
use crate::shell::dialogs::path_picker::Purpose;
use crate::shell::session::BottomPage;
use crate::shell::workspace::Workspace;
use crate::widgets::editor::Wanted;
use crate::{formats, tr};

/// Folders and projects come first, since opening one closes the tabs outside it.
pub fn in_opening_order(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort_by_cached_key(|path| !(path.is_dir() || project::is_project_file(path)));
    paths
}

/// Opens a project, a file, or a folder, which becomes the root of the file tree.
pub fn open_path(workspace: &mut Workspace, path: &Path) {
    let project_file = if project::is_project_file(path) {
        Some(path.to_owned())
    } else {
        project::file_in(path)
    };
    if project_file.is_some_and(|file| open_project(workspace, &file)) {
        return;
    }
    if path.is_dir() {
        let folder = disk::resolve(path);
        if workspace.session.folder.as_ref() != Some(&folder) {
            leave_for(workspace, &folder);
        }
        workspace.session.folder = Some(folder);
        workspace.session.panels.reveal_files();
    } else {
        workspace.open(path);
    }
}

/// Returns false if the file is to open as a tab instead: to show its settings, or why it cannot be
/// read.
fn open_project(workspace: &mut Workspace, file: &Path) -> bool {
    let Ok(project) = Project::open(file) else {
        return false;
    };
    if workspace.session.folder.as_ref() == Some(&project.root) {
        return false;
    }
    leave_for(workspace, &project.root);
    workspace.session.folder = Some(project.root.clone());
    workspace.session.panels.reveal_files();
    let file = disk::resolve(file);
    let recent = workspace.session.remember_project(&file);
    workspace.reopen(recent.layout.as_ref(), recent.active_file.as_deref());
    if !workspace
        .tabs
        .values()
        .any(|tab| tab.is_below(&project.root))
    {
        workspace.open(&project.start_scene().unwrap_or(file.clone()));
    }
    if let Ok(opened) = formats::open(&file)
        && !opened.document.snapshot().problems(Some(&file)).is_empty()
    {
        workspace
            .session
            .panels
            .show_page(BottomPage::ProjectProblems);
    }
    true
}

/// Closes the tabs that do not belong in the new root, but for those with unsaved work. The running
/// games of the old one end with their tabs.
fn leave_for(workspace: &mut Workspace, root: &Path) {
    close_project(workspace);
    workspace.close_saved(|path| !path.starts_with(root));
}

/// Tabs with unsaved work stay.
pub(crate) fn close_project(workspace: &mut Workspace) {
    let Some(root) = workspace.session.folder.take() else {
        return;
    };
    workspace.record_layout();
    if project::file_in(&root).is_some_and(|file| workspace.session.keep_project_layout(&file)) {
        workspace.close_saved(|path| path.starts_with(&root));
    }
}

/// The project at the root of the file tree, as its file is now. Tells the user if that cannot be
/// read.
pub(crate) fn read_project(workspace: &mut Workspace) -> Option<Project> {
    let root = workspace.tree_root()?;
    match Project::open(root) {
        Ok(project) => Some(project),
        Err(problem) => {
            let file = file_name(&project::file_in(root).unwrap_or_default());
            workspace
                .services
                .toast(Severity::Error, format!("{file}: {problem}"));
            None
        }
    }
}

/// The root of the file tree with no settings, for naming the paths within it.
pub(crate) fn bare_project(workspace: &Workspace) -> Project {
    Project {
        root: workspace
            .tree_root()
            .map(Path::to_owned)
            .unwrap_or_default(),
        ..Project::default()
    }
}

pub(crate) fn open_start_scene(workspace: &mut Workspace) {
    if let Some(project) = read_project(workspace)
        && let Some(file) = project.start_scene().or(project.file)
    {
        workspace.open(&file);
    }
}

/// The showcase is made once and is the user's from then on. New Project makes a fresh one.
pub(crate) fn open_showcase(workspace: &mut Workspace) {
    let state_folder = &workspace.services.environment.state_folder;
    let file = state_folder.join("samples/showcase/Showcase.trowel");
    let made = if file.exists() {
        Ok(file)
    } else {
        GAME.create(&file)
    };
    match made {
        Ok(file) => {
            open_project(workspace, &file);
            open_start_scene(workspace);
            open_content_beside_game(workspace, &file);
        }
        Err(error) => workspace.services.toast(Severity::Error, error.to_string()),
    }
}

/// The showcase's scene is nearly bare, since its scripts build the yard from a level. So that level
/// comes to the front, with the game beside it.
fn open_content_beside_game(workspace: &mut Workspace, project_file: &Path) {
    let game = workspace.services.active_tab;
    let files = [
        "dialogue/keeper.mortar",
        "music/dance.json",
        "levels/yard.json",
    ];
    for path in files.map(|name| project_file.with_file_name(name)) {
        if path.exists() {
            workspace.open(&path);
        }
    }
    let content = workspace.services.active_tab;
    workspace.promised_game = content.zip(game).filter(|(content, game)| content != game);
}

pub fn ask_where_to_create(
    template: &'static Template,
    workspace: &Workspace,
    dialogs: &mut Dialogs,
) {
    let extension = project::FORMAT.extension;
    let name = format!("{}.{extension}", tr!("project-default-name"));
    dialogs.pick_path(
        Purpose::NewProject(template),
        Wanted::NewFile { name, extension },
        workspace,
    );
}
