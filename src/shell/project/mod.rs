//! The open project or folder: its index, and the commands that work on all of it.

mod exporting;
pub mod file_dialogs;
mod pages;
pub mod review;
pub mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::exporting::Exporting;
pub use self::pages::cut_warning_ui;
use self::pages::{ProblemsPage, SearchPage};
use super::App;
use super::dialogs::Dialog;
use super::dialogs::palette::Palette;
use super::dialogs::path_picker::Purpose;
use super::session::BottomPage;
use super::tab::TabId;
use crate::commands::{Command, CommandState, Menu};
use crate::document::disk::file_name;
use crate::document::project::{self, Project, Settings};
use crate::document::{Problem, Severity, StateId, disk};
use crate::project::index::Index;
use crate::project::templates::{GAME, Template};
use crate::tr;
use crate::widgets::editor::{Request, Wanted};
use crate::widgets::icons::*;

pub static NEW: Command = Command::new("project-new", ICON_CREATE_NEW_FOLDER.codepoint, &[]);
pub static OPEN: Command = Command::new("project-open", ICON_FOLDER_SPECIAL.codepoint, &[]);
pub static SHOWCASE: Command =
    Command::new("project-showcase", ICON_STADIA_CONTROLLER.codepoint, &[]);
pub static CLOSE: Command = Command::new("project-close", "", &[]);
pub static SETTINGS: Command = Command::new("project-settings", ICON_SETTINGS.codepoint, &[]);
pub static START: Command = Command::new("project-start", ICON_PLAY_ARROW.codepoint, &[]);
pub static QUICK_OPEN: Command = Command::new("quick-open", ICON_BOLT.codepoint, &["Ctrl+Alt+O"]);
pub static SEARCH: Command = Command::new(
    "project-search",
    ICON_MANAGE_SEARCH.codepoint,
    &["Ctrl+Shift+H"],
);
pub static PROBLEMS: Command = Command::new("project-problems", ICON_RULE.codepoint, &[]);
pub static EXPORT: Command = Command::new("project-export", ICON_OUTPUT.codepoint, &[]);
pub static EXPORT_TO: Command = Command::new("project-export-to", "", &[]);
pub static STOP_EXPORT: Command = Command::new("project-stop-export", "", &[]);
pub static NEW_FILE: Command = Command::new("files-new-file", ICON_NOTE_ADD.codepoint, &[]);
pub static NEW_FOLDER: Command =
    Command::new("files-new-folder", ICON_CREATE_NEW_FOLDER.codepoint, &[]);
pub static RENAME: Command = Command::new(
    "files-rename",
    ICON_DRIVE_FILE_RENAME_OUTLINE.codepoint,
    &[],
);
pub static TRASH: Command = Command::new("files-trash", ICON_DELETE.codepoint, &[]);

pub static MENU: Menu = Menu {
    title: "menu-project",
    groups: &[&[
        &[&NEW, &OPEN, &SHOWCASE, &SETTINGS, &CLOSE],
        &[&START, &QUICK_OPEN, &SEARCH, &PROBLEMS],
        &[&NEW_FILE, &NEW_FOLDER, &RENAME, &TRASH],
        &[&EXPORT, &EXPORT_TO, &STOP_EXPORT],
    ]],
};

#[derive(Default)]
pub struct ProjectState {
    /// Of a project from when it opens, and of a plain folder from when it is first needed.
    pub index: Option<Index>,
    /// The folder that has been looked at for a project file.
    pub examined: Option<PathBuf>,
    /// The tab and the version of each document that the index has in place of its file.
    drafted: BTreeMap<PathBuf, (TabId, u64)>,
    /// What the levels in tabs were last told.
    inherited: Settings,
    search: SearchPage,
    problems: ProblemsPage,
    export: Option<Exporting>,
    /// Those that a rename or a replacement has changed and is yet to save, each with the state
    /// that it left them in.
    rewritten_tabs: Vec<(TabId, StateId)>,
    /// Whether a page about the whole project has been chosen since the folder was opened.
    has_shown_page: bool,
    /// A name to go to once the index has caught up.
    pub sought: Option<String>,
}

impl ProjectState {
    pub fn is_busy(&self) -> bool {
        self.index.as_ref().is_some_and(Index::is_busy)
            || self.export.is_some()
            || !self.rewritten_tabs.is_empty()
            || self.sought.is_some()
            || self.search.is_busy()
    }

    pub fn background_work(&self) -> Option<String> {
        let exporting = match &self.export {
            Some(Exporting::Running(folder, _)) => Some(tr!("exporting", name = file_name(folder))),
            _ => None,
        };
        let left = self
            .index
            .as_ref()
            .map(|index| index.files_left)
            .filter(|left| *left > 0);
        exporting.or(left.map(|count| tr!("project-reading", count = count)))
    }
}

impl App {
    /// Starts it if need be.
    pub(super) fn index(&mut self) -> Option<&mut Index> {
        let root = self.tree_root()?.to_owned();
        if self
            .project
            .index
            .as_ref()
            .is_none_or(|index| index.project.root != root)
        {
            (self.project.index, self.project.drafted) = (
                Some(Index::start(&root, &self.workspace.services.waker)),
                BTreeMap::new(),
            );
        }
        self.project.index.as_mut()
    }

    /// Whether the bottom panel shows although no document does. It stays while the user looks at
    /// its other pages.
    pub(super) fn wants_bottom_panel_alone(&self) -> bool {
        self.tree_root().is_some() && self.project.has_shown_page
    }

    /// As its file is now.
    fn read_project(&mut self) -> Option<Project> {
        let root = self.tree_root()?.to_owned();
        let refuse = |problem: Problem| {
            format!(
                "{}: {problem}",
                file_name(&project::file_in(&root).unwrap_or_default())
            )
        };
        Project::open(&root)
            .map_err(|problem| self.toasts.add(Severity::Error, refuse(problem)))
            .ok()
    }

    /// Returns false if the file is to open as a tab instead: to show its settings, or why it
    /// cannot be read.
    pub(super) fn open_project(&mut self, file: &Path) -> bool {
        let Some(project) = Project::open(file)
            .ok()
            .filter(|own| self.session.folder.as_ref() != Some(&own.root))
        else {
            return false;
        };
        self.close_project();
        self.session.folder = Some(project.root.clone());
        self.session.panels.hides_files = false;
        let file = disk::resolve(file);
        let (layout, active) = self.session.remember_project(&file);
        self.workspace.reopen(layout.as_ref(), active.as_deref());
        if !self.workspace.tabs.values().any(|tab| {
            tab.path
                .as_ref()
                .is_some_and(|path| path.starts_with(&project.root))
        }) {
            self.workspace
                .open(&project.start_scene().unwrap_or(file.clone()));
        }
        if crate::formats::open(&file)
            .is_ok_and(|own| !own.document.snapshot().problems(Some(&file)).is_empty())
        {
            self.show_bottom(BottomPage::ProjectProblems);
        }
        true
    }

    /// Tabs with unsaved work stay.
    fn close_project(&mut self) {
        let Some(root) = self.session.folder.take() else {
            return;
        };
        self.record_layout();
        if project::file_in(&root).is_some_and(|file| self.session.keep_project_layout(&file)) {
            self.workspace.close_saved(|path| path.starts_with(&root));
        }
    }

    pub(super) fn ask_where_to_create(&mut self, template: &'static Template) {
        let name = format!(
            "{}.{}",
            tr!("project-default-name"),
            project::FORMAT.extension
        );
        self.pick_path(
            Purpose::NewProject(template),
            Wanted::NewFile {
                name,
                extension: project::FORMAT.extension,
            },
        );
    }

    pub(super) fn create_project(
        &mut self,
        template: &Template,
        chosen: &Path,
    ) -> Result<(), String> {
        let file = template.create(chosen).map_err(|error| error.to_string())?;
        self.project.examined = None;
        self.open(&file);
        Ok(())
    }

    pub(super) fn project_command_state(&self, command: &Command) -> CommandState {
        let project = self
            .project
            .index
            .as_ref()
            .map(|index| &index.project)
            .filter(|own| own.file.is_some());
        CommandState::enabled_if(match command.id {
            "project-new" | "project-open" | "project-showcase" => true,
            "project-close" => self.session.folder.is_some(),
            "project-settings" => project.is_some(),
            "project-start" => project.is_some_and(|own| !own.settings.start_scene.is_empty()),
            "project-stop-export" => self.project.export.is_some(),
            "project-export" | "project-export-to" => {
                self.tree_root().is_some() && self.project.export.is_none()
            }
            "files-rename" | "files-trash" => self.active_file_in_tree().is_some(),
            _ => self.tree_root().is_some(),
        })
    }

    fn active_file_in_tree(&self) -> Option<PathBuf> {
        self.workspace
            .active()?
            .path
            .clone()
            .filter(|path| self.tree_root().is_some_and(|root| path.starts_with(root)))
    }

    pub(super) fn run_project_command(&mut self, command: &Command) -> Option<()> {
        match command.id {
            "project-new" => self.dialog = Some(Dialog::Palette(Palette::of_templates())),
            "project-open" => {
                self.pick_path(Purpose::Open, Wanted::File(vec![project::FORMAT.extension]))
            }
            "project-showcase" => {
                let file = self
                    .workspace
                    .services
                    .environment
                    .state_folder
                    .join("samples/showcase/Showcase.trowel");
                // It is the user's from the first time on. New Project makes a fresh one.
                let made = if file.exists() {
                    Ok(file)
                } else {
                    GAME.create(&file)
                };
                let file = made
                    .map_err(|error| self.toasts.add(Severity::Error, error.to_string()))
                    .ok()?;
                self.open_project(&file);
                self.run_project_command(&START);
            }
            "project-close" => self.close_project(),
            "project-settings" => {
                let file = self.read_project()?.file?;
                self.workspace.open(&file);
            }
            "project-start" => {
                let project = self.read_project()?;
                self.workspace
                    .open(&project.start_scene().or(project.file)?);
            }
            "quick-open" => self.dialog = Some(Dialog::Palette(Palette::of_files(self.index()?))),
            "project-search" => {
                self.show_bottom(BottomPage::Search);
                self.project.search.wants_focus = true;
            }
            "project-problems" => self.show_bottom(BottomPage::ProjectProblems),
            "project-export" => self.export_project(None),
            "project-export-to" => self.pick_path(Purpose::ExportProject, Wanted::Folder),
            "project-stop-export" => self.project.export = None,
            _ => self.run_file_command(
                command,
                &self
                    .active_file_in_tree()
                    .or(self.tree_root().map(Path::to_owned))?,
            ),
        }
        Some(())
    }

    pub(super) fn update_project(&mut self) {
        self.save_rewritten_tabs();
        self.update_export();
        let root = self.tree_root().map(Path::to_owned);
        self.project
            .index
            .take_if(|index| Some(&index.project.root) != root.as_ref());
        let page =
            Some(self.session.panels.bottom_page).filter(|_| !self.session.panels.hides_bottom);
        let is_looked_at = matches!(page, Some(BottomPage::Search | BottomPage::ProjectProblems));
        self.project.has_shown_page =
            is_looked_at || self.project.has_shown_page && root == self.project.examined;
        let has_edit_script = self.workspace.tabs.values().any(|tab| {
            tab.path.is_some()
                && tab
                    .document()
                    .is_some_and(|own| *own.format == crate::script::edit_script::FORMAT)
        });
        let is_looked_at = is_looked_at
            || self.project.sought.is_some()
            || has_edit_script
            || page == Some(BottomPage::Automate) && self.session.folder.is_some();
        let is_new = std::mem::replace(&mut self.project.examined, root.clone()) != root;
        if is_looked_at || is_new && root.is_some_and(|root| project::file_in(&root).is_some()) {
            self.index();
        }
        self.follow_index(page, is_looked_at);
        self.go_to_sought();
    }

    fn go_to_sought(&mut self) {
        let index = self.project.index.as_ref();
        let Some(name) = self
            .project
            .sought
            .take_if(|_| index.is_none_or(|own| !own.is_busy()))
        else {
            return;
        };
        let here = self.workspace.active().and_then(|tab| tab.path.as_ref());
        let others = index
            .iter()
            .flat_map(|own| &own.entries)
            .filter(|(path, _)| Some(*path) != here);
        let found = others.filter_map(|(path, entry)| {
            Some((
                path.clone(),
                entry
                    .definitions
                    .iter()
                    .find(|(own, _)| *own == name)?
                    .1
                    .clone(),
            ))
        });
        match (&Vec::from_iter(found)[..], index) {
            ([(path, place)], _) => self
                .workspace
                .services
                .requests
                .push(Request::Reveal(path.clone(), place.clone())),
            (places @ [_, ..], Some(index)) => {
                self.dialog = Some(Dialog::Palette(Palette::of_places(index, places)))
            }
            _ => self.toasts.add(Severity::Note, tr!("code-no-definition")),
        }
    }

    fn follow_index(&mut self, page: Option<BottomPage>, is_looked_at: bool) {
        let Some(index) = &mut self.project.index else {
            return;
        };
        index.update();
        index.set_checking(page == Some(BottomPage::ProjectProblems));
        if self.project.inherited != index.project.settings {
            self.project.inherited = index.project.settings.clone();
            let inside = self.workspace.tabs.values_mut().filter(|tab| {
                tab.path
                    .as_ref()
                    .is_some_and(|path| path.starts_with(&index.project.root))
            });
            inside.filter_map(|tab| tab.document_mut()).for_each(|own| {
                own.editor
                    .document_mut()
                    .inherit(&|| Some(index.project.settings.clone()))
            });
        }
        if !is_looked_at {
            return;
        }
        let open = self.workspace.tabs.values().filter_map(|tab| {
            let path = tab
                .path
                .as_ref()
                .filter(|path| path.starts_with(&index.project.root))?;
            Some((path, (tab.id, tab.document()?.editor.document())))
        });
        let open: BTreeMap<_, _> = open.collect();
        self.project
            .drafted
            .extract_if(.., |path, _| !open.contains_key(path))
            .for_each(|(path, _)| index.set_draft(&path, None));
        for (path, (tab, document)) in open
            .into_iter()
            .filter(|(_, (_, document))| !document.is_mid_gesture())
        {
            if self
                .project
                .drafted
                .insert(path.clone(), (tab, document.version()))
                != Some((tab, document.version()))
            {
                index.set_draft(path, Some(document));
            }
        }
    }
}
