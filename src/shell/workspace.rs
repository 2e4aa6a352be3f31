//! The open tabs and how they are arranged.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::Context;

use super::dock::Dock;
use super::media::{self, Media};
use super::open_document::OpenDocument;
use super::session::Layout;
use super::tab::{Content, Services, Tab, TabId};
use crate::document::disk::file_name;
use crate::document::job::{Job, guarded};
use crate::document::{Format, Place, Severity, disk};
use crate::project::moving::Move;
use crate::tr;
use crate::widgets::editor::{Editor, EditorKind, Host};

pub struct Workspace {
    pub tabs: BTreeMap<TabId, Tab>,
    pub dock: Dock,
    pub services: Services,
    /// The files of closed tabs, latest last.
    pub closed: Vec<PathBuf>,
    next_id: u64,
}

impl Workspace {
    pub fn new(services: Services) -> Self {
        Self {
            tabs: BTreeMap::new(),
            dock: Dock::default(),
            services,
            closed: Vec::new(),
            next_id: 0,
        }
    }

    pub fn active(&self) -> Option<&Tab> {
        self.tabs.get(&self.services.active_tab?)
    }

    pub fn active_document(&self) -> Option<&OpenDocument> {
        self.active()?.document()
    }

    /// The tab in front, and what it needs to draw.
    pub fn active_mut(&mut self) -> Option<(&mut Tab, &mut Services)> {
        Some((
            self.tabs.get_mut(&self.services.active_tab?)?,
            &mut self.services,
        ))
    }

    pub fn active_document_mut(&mut self) -> Option<&mut OpenDocument> {
        self.active_mut()?.0.document_mut()
    }

    pub fn with_active_editor(&mut self, use_editor: impl FnOnce(&mut dyn Editor, &mut Host)) {
        if let Some((tab, services)) = self.active_mut() {
            tab.with_editor(services, use_editor);
        }
    }

    pub fn tab_of(&self, path: &Path) -> Option<TabId> {
        self.tabs
            .values()
            .find(|tab| tab.path.as_deref() == Some(path))
            .map(|tab| tab.id)
    }

    pub fn activate(&mut self, id: TabId) {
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
            content,
            wanted_place: None,
        };
        tab.update_recovery_header(&self.services);
        self.tabs.insert(id, tab);
        id
    }

    fn register_file(&mut self, path: PathBuf) -> TabId {
        let content = Content::load(&path, &self.services.waker);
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
            .filter(|tab| matches!(tab.content, Content::Welcome))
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
        self.active_mut().into_iter().for_each(|(tab, _)| {
            tab.wanted_place = Some(place.clone()).filter(|own| *own != Place::WholeFile)
        });
    }

    pub fn follow_move(&mut self, moved: &Move) {
        for tab in self.tabs.values_mut().filter(|tab| {
            tab.path
                .as_ref()
                .is_some_and(|path| path.starts_with(&moved.from))
        }) {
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
        if self
            .tabs
            .values()
            .all(|tab| matches!(tab.content, Content::Welcome))
        {
            (self.tabs, self.services.active_tab) = (BTreeMap::new(), None);
            return self.restore(layout, active);
        }
        layout
            .files()
            .into_iter()
            .chain(active)
            .filter(|path| path.is_file())
            .for_each(|path| self.open(path));
    }

    pub fn show_welcome(&mut self) {
        match self
            .tabs
            .values()
            .find(|tab| matches!(tab.content, Content::Welcome))
        {
            Some(tab) => self.activate(tab.id),
            None => self.add(tr!("welcome"), None, Content::Welcome),
        }
    }

    pub fn new_document(&mut self, kind: &'static EditorKind) {
        let format = kind.formats[0];
        let content = match (format.open)(kind.blank.into()) {
            Ok(document) => Content::Document(Box::new(OpenDocument::new(format, document, None))),
            Err(problem) => Content::Failed(problem),
        };
        self.add(self.untitled_name(format), None, content);
    }

    pub fn untitled_name(&self, format: &Format) -> String {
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
        let (samples, id) = (
            self.services.environment.state_folder.join("samples"),
            kind.formats[0].id,
        );
        let is_unchanged = |folder: &PathBuf| {
            let (name, bytes) = kind.sample[0];
            std::fs::read(folder.join(name)).map_or(true, |copy| copy == bytes)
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
            Ok(()) => self.open(&folder.join(kind.sample[0].0)),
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
        if let Some(document) = tab.document_mut() {
            document.editor.document_mut().journal().discard();
            self.closed.extend(tab.path);
        }
        let neighbour = self.dock.remove(id);
        if self.services.active_tab == Some(id) {
            self.services.active_tab = None;
            neighbour
                .into_iter()
                .for_each(|neighbour| self.activate(neighbour));
        }
    }

    /// Closes the tabs of these files, but for those with unsaved work.
    pub fn close_saved(&mut self, is_meant: impl Fn(&Path) -> bool) {
        let saved = self
            .tabs
            .values()
            .filter(|tab| !tab.is_dirty() && tab.path.as_deref().is_some_and(&is_meant));
        for id in Vec::from_iter(saved.map(|tab| tab.id)) {
            self.close(id);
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

    /// Returns the files that have just been opened or saved.
    pub fn update(&mut self, context: &Context) -> Vec<PathBuf> {
        if self.tabs.is_empty() {
            self.show_welcome();
        }
        if let Some(Ok(Some(failure))) = Job::take_finished(&mut self.services.writing) {
            self.services.toast(Severity::Warning, failure);
        }
        let used = self.tabs.values_mut().filter_map(|tab| {
            let outcome = guarded(|| tab.update(context, &mut self.services));
            let has_used_file = outcome
                .map_err(|cause| tab.stop_editor(cause, &mut self.services))
                .ok()?;
            has_used_file.then(|| tab.path.clone().or(tab.imported_from.clone()))?
        });
        used.collect()
    }

    pub fn layout(&self) -> Option<Layout> {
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
    pub fn restore(&mut self, layout: &Layout, active: Option<&Path>) {
        self.dock = Dock::restore(layout, &mut |path| {
            (path.is_file() && self.tab_of(path).is_none())
                .then(|| self.register_file(path.to_owned()))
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
