//! What the parts of the window share: the open tabs, how they are arranged, and the session.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Context;
use egui_tiles::LinearDir;

use super::dock::Dock;
use super::kinds;
use super::media::{self, Media};
use super::open_document::OpenDocument;
use super::pack::PackTab;
use super::panels::Enlargement;
use super::session::{Layout, Session};
use super::tab::{Content, Services, Tab, TabId};
use crate::commands::Command;
use crate::document::disk::file_name;
use crate::document::job::guarded;
use crate::document::{Format, Place, Severity, disk};
use crate::level::ui::PACK_KIND;
use crate::project::moving::Move;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};

pub struct Workspace {
    pub tabs: BTreeMap<TabId, Tab>,
    pub dock: Dock,
    pub services: Services,
    pub session: Session,
    /// Set while the preview covers the panels.
    pub enlargement: Option<Enlargement>,
    /// A tab, and the tab whose game shows beside it from the first. Otherwise a game is offered only
    /// once it has run and read the file.
    pub promised_game: Option<(TabId, TabId)>,
    /// The files of closed tabs, latest last.
    closed: Vec<PathBuf>,
    next_id: u64,
}

impl Workspace {
    /// Opens the tabs of the session.
    pub fn new(services: Services, session: Session) -> Self {
        let layout = session.layout.clone();
        let active_file = session.active_file.clone();
        let mut workspace = Self {
            tabs: BTreeMap::new(),
            dock: Dock::default(),
            services,
            session: session.migrated(),
            enlargement: None,
            promised_game: None,
            closed: Vec::new(),
            next_id: 0,
        };
        if let Some(layout) = layout {
            workspace.restore(&layout, active_file.as_deref());
        }
        workspace
    }

    pub(crate) fn active(&self) -> Option<&Tab> {
        self.tabs.get(&self.services.active_tab?)
    }

    pub(crate) fn active_document(&self) -> Option<&OpenDocument> {
        self.active()?.document()
    }

    /// The tab in front, and what it needs to draw.
    pub(crate) fn active_mut(&mut self) -> Option<(&mut Tab, &mut Services)> {
        Some((
            self.tabs.get_mut(&self.services.active_tab?)?,
            &mut self.services,
        ))
    }

    pub(crate) fn active_document_mut(&mut self) -> Option<&mut OpenDocument> {
        self.active_mut()?.0.document_mut()
    }

    pub(crate) fn active_kind(&self) -> Option<&'static EditorKind> {
        let of_pack = || self.active()?.pack().map(|_| &PACK_KIND);
        self.active_document()
            .map(|open| open.kind)
            .or_else(of_pack)
    }

    /// The script or scene whose game shows beside the tab in front.
    pub(crate) fn shown_game(&self) -> Option<&OpenDocument> {
        self.tabs.get(&self.services.shown_game?)?.document()
    }

    /// The tab in front, or else that of the game beside it, if its editor has this command.
    pub(crate) fn tab_that_runs(&self, command: &Command) -> Option<TabId> {
        let has_command = |id: &TabId| {
            let document = self.tabs.get(id).and_then(Tab::document);
            document.is_some_and(|document| document.kind.has_command(command))
        };
        let candidates = [self.services.active_tab, self.services.shown_game];
        candidates.into_iter().flatten().find(has_command)
    }

    pub(crate) fn with_editor(
        &mut self,
        id: TabId,
        use_editor: impl FnOnce(&mut dyn Editor, &mut Host),
    ) {
        if let Some(tab) = self.tabs.get_mut(&id) {
            tab.with_editor(&mut self.services, use_editor);
        }
    }

    pub(crate) fn with_active_editor(
        &mut self,
        use_editor: impl FnOnce(&mut dyn Editor, &mut Host),
    ) {
        if let Some(id) = self.services.active_tab {
            self.with_editor(id, use_editor);
        }
    }

    pub(crate) fn tab_at(&self, path: &Path) -> Option<&Tab> {
        self.tabs
            .values()
            .find(|tab| tab.path.as_deref() == Some(path))
    }

    pub(crate) fn tab_at_mut(&mut self, path: &Path) -> Option<&mut Tab> {
        self.tabs
            .values_mut()
            .find(|tab| tab.path.as_deref() == Some(path))
    }

    pub(crate) fn tab_of(&self, path: &Path) -> Option<TabId> {
        Some(self.tab_at(path)?.id)
    }

    pub(crate) fn unsaved_among(&self, tabs: &[TabId]) -> Vec<TabId> {
        let is_unsaved = |id: &TabId| self.tabs.get(id).is_some_and(Tab::is_dirty);
        tabs.iter().copied().filter(is_unsaved).collect()
    }

    pub(crate) fn is_saving(&self) -> bool {
        self.tabs.values().any(Tab::is_saving)
    }

    pub fn is_busy(&self) -> bool {
        self.services.is_writing() || self.tabs.values().any(Tab::is_busy)
    }

    /// What the status bar says while a tab is being opened or saved.
    pub(crate) fn background_work(&self) -> Option<String> {
        self.tabs.values().find_map(|tab| {
            if matches!(tab.content, Content::Loading(_)) {
                Some(tr!("opening", name = &tab.title))
            } else {
                tab.is_saving().then(|| tr!("saving", name = &tab.title))
            }
        })
    }

    /// The root of the file tree: the folder that the user chose, or else that of the first open
    /// file.
    pub(crate) fn tree_root(&self) -> Option<&Path> {
        let beside_tab = || {
            let tab = self.tabs.values().find(|tab| tab.path.is_some())?;
            let (file, folder) = (tab.path.as_deref()?, tab.folder()?);
            let is_part = |path: &&Path| kinds::all().any(|kind| (kind.is_in_subfolder)(path));
            let steps_up = file.ancestors().take_while(is_part).count();
            folder.ancestors().nth(steps_up).or(Some(folder))
        };
        self.session.folder.as_deref().or_else(beside_tab)
    }

    pub(crate) fn activate(&mut self, id: TabId) {
        if self.services.active_tab != Some(id) {
            if let Some(document) = self.active_document_mut() {
                document.cancel_gesture();
            }
            self.services.active_tab = Some(id);
        }
        self.dock.bring_forward(id);
    }

    fn register(&mut self, title: String, path: Option<PathBuf>, content: Content) -> TabId {
        let id = TabId(self.next_id);
        self.next_id += 1;
        let mut tab = Tab {
            id,
            title,
            path,
            imported_from: None,
            is_new_from_file: false,
            content,
            wanted_place: None,
        };
        tab.update_recovery_header(&self.services);
        self.tabs.insert(id, tab);
        id
    }

    fn register_file(&mut self, path: PathBuf) -> TabId {
        let content = if path.is_dir() {
            Content::Pack(PackTab::new(path.clone(), &self.services).into())
        } else {
            Content::load(&path, &self.services.waker)
        };
        self.register(file_name(&path), Some(path), content)
    }

    /// Adds a tab beside the one in front, and brings it forward. The welcome page makes way for
    /// it.
    pub fn add(&mut self, title: String, path: Option<PathBuf>, content: Content) {
        let id = self.register(title, path, content);
        self.place(id);
    }

    fn place(&mut self, id: TabId) {
        let welcome = self
            .active()
            .filter(|tab| tab.is_welcome())
            .map(|tab| tab.id);
        self.dock.add(id, self.services.active_tab);
        self.activate(id);
        if let Some(welcome) = welcome {
            self.close(welcome);
        }
    }

    pub fn open(&mut self, path: &Path) {
        let path = disk::resolve(path);
        // A sound that is opened, and not just previewed, becomes a chart.
        match self.tab_of(&path).filter(|_| !media::is_sound(&path)) {
            Some(id) => self.activate(id),
            None => {
                let id = self.register_file(path);
                self.place(id);
            }
        }
    }

    /// Like [`Self::open`], but a sound is only played.
    pub fn reveal(&mut self, path: &Path, place: Place) {
        let path = disk::resolve(path);
        match self.tab_of(&path) {
            Some(id) => self.activate(id),
            None if media::is_sound(&path) => {
                self.add(
                    file_name(&path),
                    Some(path.clone()),
                    Content::Media(Media::load(&path, &self.services.waker)),
                );
            }
            None => self.open(&path),
        }
        if let Some((tab, _)) = self.active_mut() {
            tab.wanted_place = (place != Place::WholeFile).then_some(place);
        }
    }

    pub(crate) fn follow_move(&mut self, moved: &Move) {
        for pack in self.tabs.values_mut().filter_map(Tab::pack_mut) {
            pack.follow_move(moved);
        }
        for tab in self
            .tabs
            .values_mut()
            .filter(|tab| tab.is_below(&moved.from))
        {
            tab.path = tab.path.as_deref().map(|path| moved.applied_to(path));
            tab.title = tab.path.as_deref().map(file_name).unwrap_or_default();
            tab.update_recovery_header(&self.services);
            tab.notice_disk_change(&self.services.waker);
        }
    }

    /// Brings back a project's tabs: as they were arranged if no other is open, and otherwise
    /// beside those.
    pub fn reopen(&mut self, layout: Option<&Layout>, active: Option<&Path>) {
        let Some(layout) = layout else { return };
        if self.tabs.values().all(Tab::is_welcome) {
            self.tabs.clear();
            self.services.active_tab = None;
            self.restore(layout, active);
            return;
        }
        for path in layout.files().into_iter().chain(active) {
            if path.is_file() {
                self.open(path);
            }
        }
    }

    pub(crate) fn can_reopen_tab(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Opens the file of the tab that was closed last.
    pub(crate) fn reopen_tab(&mut self) {
        if let Some(path) = self.closed.pop() {
            self.open(&path);
        }
    }

    /// After a change of language.
    pub(crate) fn translate_titles(&mut self) {
        for tab in self.tabs.values_mut().filter(|tab| tab.is_welcome()) {
            tab.title = tr!("welcome");
        }
    }

    pub(crate) fn show_welcome(&mut self) {
        match self.tabs.values().find(|tab| tab.is_welcome()) {
            Some(tab) => self.activate(tab.id),
            None => self.add(tr!("welcome"), None, Content::Welcome),
        }
    }

    pub(crate) fn new_document(&mut self, kind: &'static EditorKind) {
        let format = kind.formats[0];
        let content = match (format.open)(kind.blank.into()) {
            Ok(document) => Content::Document(Box::new(OpenDocument::new(format, document, None))),
            Err(problem) => Content::Failed(problem),
        };
        self.add(self.untitled_name(format), None, content);
    }

    pub(crate) fn untitled_name(&self, format: &Format) -> String {
        let mut titles = (1..).map(|number: u32| {
            format!("{}.{}", tr!("untitled", number = number), format.extension)
        });
        titles
            .find(|title| self.tabs.values().all(|tab| tab.title != *title))
            .unwrap_or_default()
    }

    /// Opens a copy of the sample. One that the user has changed is theirs, so a fresh copy is made
    /// beside it.
    pub fn open_sample(&mut self, kind: &EditorKind) {
        let samples = self.services.environment.state_folder.join("samples");
        let id = kind.formats[0].id;
        let (main_file, main_bytes) = kind.sample[0];
        let is_unchanged = |folder: &PathBuf| {
            std::fs::read(folder.join(main_file)).map_or(true, |copy| copy == main_bytes)
        };
        let mut folders = (1..).map(|number: u32| {
            samples.join(if number == 1 {
                id.to_owned()
            } else {
                format!("{id}-{number}")
            })
        });
        let folder = folders.find(is_unchanged).unwrap_or_default();
        let copied = kind.sample.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            path.parent().map(std::fs::create_dir_all).transpose()?;
            if path.exists() {
                Ok(())
            } else {
                disk::replace(&path, bytes)
            }
        });
        match copied {
            Ok(()) => self.open(&folder.join(main_file)),
            Err(error) => {
                let message = tr!(
                    "sample-failed",
                    folder = folder.display().to_string(),
                    cause = error.to_string()
                );
                self.services.toast(Severity::Error, message);
            }
        }
    }

    /// Asks nothing: whatever is unsaved is dropped.
    pub fn close(&mut self, id: TabId) {
        let Some(mut tab) = self.tabs.remove(&id) else {
            return;
        };
        tab.keep_viewpoint(&mut self.session);
        if let Some(document) = tab.document_mut() {
            document.editor.document_mut().journal().discard();
            self.closed.extend(tab.path);
        }
        let neighbour = self.dock.remove(id);
        if self.services.active_tab == Some(id) {
            self.services.active_tab = None;
            if let Some(neighbour) = neighbour {
                self.activate(neighbour);
            }
        }
    }

    /// Closes the tabs of these files, but for those with unsaved work.
    pub(crate) fn close_saved(&mut self, is_meant: impl Fn(&Path) -> bool) {
        let saved = self.tabs.values().filter(|tab| {
            !tab.is_dirty() && !tab.is_saving() && tab.path.as_deref().is_some_and(&is_meant)
        });
        for id in Vec::from_iter(saved.map(|tab| tab.id)) {
            self.close(id);
        }
    }

    /// Moves the tab in front into a group of its own.
    pub(crate) fn split_off_active(&mut self, direction: LinearDir) {
        if let Some(tab) = self.services.active_tab {
            self.dock.split(tab, direction);
        }
    }

    pub(crate) fn join_splits(&mut self) {
        self.dock.join_all();
        if let Some(tab) = self.services.active_tab {
            self.activate(tab);
        }
    }

    /// Brings the next (1) or previous (-1) tab forward.
    pub fn cycle(&mut self, direction: isize) {
        let order = self.dock.in_order();
        if let Some(index) = order
            .iter()
            .position(|&id| Some(id) == self.services.active_tab)
        {
            self.activate(
                order[(index as isize + direction).rem_euclid(order.len() as isize) as usize],
            );
        }
    }

    /// Once a frame, before anything is drawn. The tab `left_alone` takes in nothing.
    pub fn update(&mut self, context: &Context, left_alone: Option<TabId>) {
        if self.tabs.is_empty() {
            self.show_welcome();
        }
        self.services.poll_writes();
        for tab in self
            .tabs
            .values_mut()
            .filter(|tab| Some(tab.id) != left_alone)
        {
            let update = || {
                let has_used_file = tab.update(context, &mut self.services);
                tab.return_to_viewpoint(&self.session);
                has_used_file
            };
            match guarded(update) {
                Ok(has_used_file) => {
                    if has_used_file && let Some(file) = tab.material() {
                        self.session.remember_material(file);
                    } else if has_used_file && let Some(file) = tab.source() {
                        self.session.remember(file.to_owned());
                        tab.keep_viewpoint(&mut self.session);
                    }
                }
                Err(cause) => tab.stop_editor(cause, &mut self.services),
            }
        }
    }

    /// Notes in the session where the user is in each tab. That changes in every frame of playback,
    /// so it is otherwise noted only when a tab is saved or closed.
    pub(crate) fn record_viewpoints(&mut self) {
        for tab in self.tabs.values() {
            tab.keep_viewpoint(&mut self.session);
        }
    }

    /// Notes in the session how the tabs are arranged now.
    pub(crate) fn record_layout(&mut self) {
        self.session.layout = self.layout();
        let active_file = self.active().and_then(|tab| tab.path.clone());
        self.session.active_file = active_file.filter(|path| path.to_str().is_some());
    }

    fn layout(&self) -> Option<Layout> {
        // JSON cannot hold a path that is not Unicode.
        self.dock.layout(&|id| {
            self.tabs
                .get(&id)?
                .path
                .clone()
                .filter(|path| path.to_str().is_some() && !media::is_sound(path))
        })
    }

    /// Files that have gone since are left out.
    fn restore(&mut self, layout: &Layout, active: Option<&Path>) {
        self.dock = Dock::restore(layout, &mut |path| {
            if !(path.is_file() || path.is_dir()) || self.tab_of(path).is_some() {
                return None;
            }
            Some(self.register_file(path.to_owned()))
        });
        if let Some(id) =
            active
                .and_then(|path| self.tab_of(path))
                .or(self.dock.visible().first().copied())
        {
            self.activate(id);
        }
    }
}
