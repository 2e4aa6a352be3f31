//! The open project or folder: its index, and the commands that work on all of it.

mod exporting;
pub mod file_dialogs;
mod opening;
mod pages;
mod references;
pub mod review;
pub mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Ui;

pub use self::exporting::ExportCommand;
use self::exporting::ProjectExport;
pub use self::file_dialogs::{TreeCommand, trash};
pub use self::opening::{ask_where_to_create, in_opening_order, open_path};
pub use self::pages::cut_warning_ui;
use self::pages::{ProblemsPage, SearchPage};
use self::references::ReferencesPage;
pub use self::references::show_spot;
pub use self::review::review_move;
use self::review::{Approved, Review, RewrittenTabs};
use super::dialogs::palette::Palette;
use super::dialogs::path_picker::Purpose;
use super::dialogs::{Dialog, Dialogs};
use super::saving::SaveQueue;
use super::session::BottomPage;
use super::tab::{Services, Tab, TabId};
use super::workspace::Workspace;
use crate::commands::CommandState;
use crate::document::project::{self, Settings};
use crate::document::spot::Spot;
use crate::document::{Place, Severity};
use crate::project::index::Index;
use crate::project::templates::Template;
use crate::script::edit_script;
use crate::tr;
use crate::widgets::editor::{Request, Wanted};
use crate::widgets::{controls, icons};

crate::commands! {
    pub enum ProjectCommand {
        [
            New = ("project-new", [], ICON_CREATE_NEW_FOLDER),
            Open = ("project-open", [], ICON_FOLDER_SPECIAL),
            Showcase = ("project-showcase", [], ICON_STADIA_CONTROLLER),
            Settings = ("project-settings", [], ICON_SETTINGS),
            Close = ("project-close", []),
        ],
        [
            Start = ("project-start", [], ICON_PLAY_ARROW),
            QuickOpen = ("quick-open", ["Ctrl+Alt+O"], ICON_BOLT),
            Search = ("project-search", ["Ctrl+Shift+H"], ICON_MANAGE_SEARCH),
            Problems = ("project-problems", [], ICON_RULE),
        ],
    }
}

/// One state of the document in one tab.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TabVersion {
    tab: TabId,
    version: u64,
}

impl TabVersion {
    fn of(tab: &Tab) -> Option<Self> {
        let version = tab.document()?.editor.document().version();
        Some(Self {
            tab: tab.id,
            version,
        })
    }
}

#[derive(Default)]
pub struct ProjectState {
    /// A project is indexed from when it opens, and a plain folder from when that is first needed.
    index: Option<Index>,
    /// The folder that has been looked at for a project file.
    examined: Option<PathBuf>,
    /// The open documents that the index has in place of their files.
    drafted: BTreeMap<PathBuf, TabVersion>,
    /// The project's settings as the documents in tabs were last told them.
    inherited: Settings,
    search: SearchPage,
    problems: ProblemsPage,
    /// `None` until some have been asked for.
    references: Option<ReferencesPage>,
    export: ProjectExport,
    rewritten_tabs: RewrittenTabs,
    /// A name whose definition to go to once the index has caught up.
    sought: Option<String>,
}

impl ProjectState {
    pub fn index(&self) -> Option<&Index> {
        self.index.as_ref()
    }

    /// The next update makes a new one, if one is needed.
    pub(crate) fn forget_index(&mut self) {
        self.index = None;
        self.examined = None;
    }

    pub fn is_busy(&self) -> bool {
        self.index.as_ref().is_some_and(Index::is_busy)
            || self.export.is_busy()
            || !self.rewritten_tabs.is_empty()
            || self.sought.is_some()
            || self.search.is_busy()
    }

    pub(crate) fn background_work(&self) -> Option<String> {
        self.export.background_work().or_else(|| {
            let count = self.index.as_ref()?.files_left;
            (count > 0).then(|| tr!("project-reading", count = count))
        })
    }

    pub(crate) fn command_state(
        &self,
        command: ProjectCommand,
        workspace: &Workspace,
    ) -> CommandState {
        let indexed = self.index.as_ref().map(|index| &index.project);
        let project = indexed.filter(|project| project.file.is_some());
        CommandState::enabled_if(match command {
            ProjectCommand::New | ProjectCommand::Open | ProjectCommand::Showcase => true,
            ProjectCommand::Close => workspace.session.folder.is_some(),
            ProjectCommand::Settings => project.is_some(),
            ProjectCommand::Start => {
                project.is_some_and(|project| !project.settings.start_scene.is_empty())
            }
            ProjectCommand::QuickOpen | ProjectCommand::Search | ProjectCommand::Problems => {
                workspace.tree_root().is_some()
            }
        })
    }

    pub fn run(
        &mut self,
        command: ProjectCommand,
        workspace: &mut Workspace,
        dialogs: &mut Dialogs,
    ) {
        match command {
            ProjectCommand::New => dialogs.open(Dialog::Palette(Palette::of_templates())),
            ProjectCommand::Open => {
                let wanted = Wanted::File(vec![project::FORMAT.extension]);
                dialogs.pick_path(Purpose::Open, wanted, workspace);
            }
            ProjectCommand::Showcase => opening::open_showcase(workspace),
            ProjectCommand::Close => opening::close_project(workspace),
            ProjectCommand::Settings => {
                if let Some(file) =
                    opening::read_project(workspace).and_then(|project| project.file)
                {
                    workspace.open(&file);
                }
            }
            ProjectCommand::Start => opening::open_start_scene(workspace),
            ProjectCommand::QuickOpen => {
                self.start_index(workspace);
                if let Some(index) = &self.index {
                    dialogs.open(Dialog::Palette(Palette::of_files(index)));
                }
            }
            ProjectCommand::Search => {
                workspace.session.panels.show_page(BottomPage::Search);
                self.search.focus();
            }
            ProjectCommand::Problems => workspace
                .session
                .panels
                .show_page(BottomPage::ProjectProblems),
        }
    }

    pub(crate) fn export_state(
        &self,
        command: ExportCommand,
        workspace: &Workspace,
    ) -> CommandState {
        self.export.command_state(command, workspace)
    }

    pub(crate) fn run_export(
        &mut self,
        command: ExportCommand,
        workspace: &Workspace,
        saves: &mut SaveQueue,
        dialogs: &mut Dialogs,
    ) {
        self.export.run(command, workspace, saves, dialogs);
    }

    pub(crate) fn export_to(
        &mut self,
        folder: PathBuf,
        workspace: &Workspace,
        saves: &mut SaveQueue,
    ) {
        self.export.begin(Some(folder), workspace, saves);
    }

    /// Makes a project from a template, and opens it.
    pub fn create(
        &mut self,
        template: &Template,
        chosen: &Path,
        workspace: &mut Workspace,
    ) -> Result<(), String> {
        let file = template.create(chosen).map_err(|error| error.to_string())?;
        self.examined = None;
        open_path(workspace, &file);
        Ok(())
    }

    /// Makes a reviewed change. If that moves a file or a folder, gives its new path.
    pub(crate) fn carry_out(
        &mut self,
        approved: Approved,
        workspace: &mut Workspace,
    ) -> Option<PathBuf> {
        approved.carry_out(workspace, &mut self.rewritten_tabs)
    }

    /// Goes to where another file of the project defines this name.
    pub(crate) fn go_to_definition(&mut self, name: String) {
        self.sought = Some(name);
    }

    /// Gives a replacement to review, if the user has asked for one.
    pub(crate) fn search_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Option<Review> {
        let Some(index) = &self.index else {
            no_project_ui(ui);
            return None;
        };
        self.search.show(ui, index, workspace)
    }

    pub(crate) fn list_references(
        &mut self,
        name: &str,
        places: Vec<(Option<PathBuf>, Spot)>,
        workspace: &mut Workspace,
    ) {
        self.references = Some(ReferencesPage::new(name, places, workspace));
        workspace.session.panels.show_page(BottomPage::References);
    }

    pub(crate) fn has_references(&self) -> bool {
        self.references.is_some()
    }

    pub(crate) fn references_ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(page) = &mut self.references {
            page.show(ui, workspace);
        }
    }

    pub(crate) fn problems_ui(&mut self, ui: &mut Ui, services: &mut Services) {
        match &self.index {
            Some(index) => self.problems.show(ui, index, services),
            None => no_project_ui(ui),
        }
    }

    /// Once a frame, before anything is drawn.
    pub fn update(
        &mut self,
        workspace: &mut Workspace,
        saves: &mut SaveQueue,
        dialogs: &mut Dialogs,
    ) {
        self.rewritten_tabs.save_when_ready(workspace, saves);
        if saves.is_empty() && !workspace.is_saving() && !dialogs.is_open() {
            self.export.update(workspace, dialogs);
        }
        let root = workspace.tree_root().map(Path::to_owned);
        self.index
            .take_if(|index| Some(&index.project.root) != root.as_ref());
        let is_new_root = self.examined != root;
        let page = workspace.session.panels.shown_page();
        let shows_project_page =
            matches!(page, Some(BottomPage::Search | BottomPage::ProjectProblems));
        let is_index_used =
            shows_project_page || self.sought.is_some() || lists_edit_scripts(workspace);
        let is_new_project = is_new_root && root.as_deref().and_then(project::file_in).is_some();
        self.examined = root;
        if is_index_used || is_new_project {
            self.start_index(workspace);
        }
        if let Some(index) = &mut self.index {
            index.update();
            index.set_checking(page == Some(BottomPage::ProjectProblems));
        }
        self.hand_down_settings(workspace);
        if is_index_used {
            self.publish_drafts(workspace);
        }
        self.go_to_sought(workspace, dialogs);
    }

    /// Does nothing if the root of the file tree is indexed already.
    fn start_index(&mut self, workspace: &Workspace) {
        if let Some(root) = workspace.tree_root()
            && self
                .index
                .as_ref()
                .is_none_or(|index| index.project.root != root)
        {
            self.index = Some(Index::start(root, &workspace.services.waker));
            self.drafted.clear();
        }
    }

    /// Tells the project's open documents when its settings have changed.
    fn hand_down_settings(&mut self, workspace: &mut Workspace) {
        let Some(project) = self.index.as_ref().map(|index| &index.project) else {
            return;
        };
        if self.inherited == project.settings {
            return;
        }
        self.inherited = project.settings.clone();
        let inside = workspace
            .tabs
            .values_mut()
            .filter(|tab| tab.is_below(&project.root));
        for open in inside.filter_map(Tab::document_mut) {
            open.editor
                .document_mut()
                .inherit(&|| Some(project.settings.clone()));
        }
    }

    /// Gives the index the open documents in place of their files.
    fn publish_drafts(&mut self, workspace: &Workspace) {
        let Some(index) = &mut self.index else {
            return;
        };
        let is_closed = |path: &PathBuf| workspace.tab_at(path).and_then(Tab::document).is_none();
        for (path, _) in self.drafted.extract_if(.., |path, _| is_closed(path)) {
            index.set_draft(&path, None);
        }
        for tab in workspace.tabs.values() {
            if tab.is_below(&index.project.root)
                && let (Some(path), Some(open)) = (&tab.path, tab.document())
                && !open.editor.document().is_mid_gesture()
                && let Some(version) = TabVersion::of(tab)
                && self.drafted.insert(path.clone(), version) != Some(version)
            {
                index.set_draft(path, Some(open.editor.document()));
            }
        }
    }

    fn go_to_sought(&mut self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        let index = self.index.as_ref();
        let Some(name) = self.sought.take_if(|_| !index.is_some_and(Index::is_busy)) else {
            return;
        };
        let here = workspace.active().and_then(|tab| tab.path.as_deref());
        let places = index.map_or_else(Vec::new, |index| definitions_of(&name, index, here));
        match (&places[..], index) {
            ([(path, place)], _) => {
                workspace
                    .services
                    .requests
                    .push(Request::Reveal(path.clone(), place.clone()));
            }
            ([_, ..], Some(index)) => {
                dialogs.open(Dialog::Palette(Palette::of_places(index, &places)));
            }
            _ => workspace
                .services
                .toast(Severity::Note, tr!("code-no-definition")),
        }
    }
}

/// Where the files of the project, other than `except`, define this name.
fn definitions_of(name: &str, index: &Index, except: Option<&Path>) -> Vec<(PathBuf, Place)> {
    let others = index
        .in_order()
        .into_iter()
        .filter(|(path, _)| Some(path.as_path()) != except);
    let places = others.filter_map(|(path, entry)| {
        let (_, place) = entry
            .definitions
            .iter()
            .find(|(defined, _)| defined == name)?;
        Some((path.clone(), place.clone()))
    });
    places.collect()
}

/// Whether the user is working with edit scripts, which the palette then lists from the index.
fn lists_edit_scripts(workspace: &Workspace) -> bool {
    let is_edit_script = |tab: &Tab| {
        tab.path.is_some()
            && tab
                .document()
                .is_some_and(|open| *open.format == edit_script::FORMAT)
    };
    let session = &workspace.session;
    workspace.tabs.values().any(is_edit_script)
        || session.panels.shown_page() == Some(BottomPage::Automate) && session.folder.is_some()
}

fn no_project_ui(ui: &mut Ui) {
    controls::empty_state(ui, icons::ICON_FOLDER_OPEN.codepoint, &tr!("project-none"));
}
