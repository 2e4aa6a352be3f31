//! The tab of a level pack. Its view says what should happen to the files, and this does it.
//!
//! A pack is a folder and no document, so its tab belongs to the shell, which keeps the inverse of
//! each change for undo. Renames go through the same review as the file tree's.

mod files;
mod history;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Context, Ui};

use self::history::{Direction, History};
use super::commands::HistoryCommand;
use super::dialogs::Dialogs;
use super::project::TreeCommand;
use super::saving::SaveQueue;
use super::tab::{Services, Tab, TabId};
use super::workspace::Workspace;
use crate::commands::{Command, CommandState};
use crate::document::disk;
use crate::level::Level;
use crate::level::pack::Catalogue;
use crate::level::ui::{PACK_KIND, PackCommand, PackView, Wish};
use crate::project::moving::Move;
use crate::widgets::editor::Host;
use crate::widgets::theme;

pub struct PackTab {
    view: PackView,
    history: History,
    /// The unsaved levels as the catalogue was last told of them: each tab with its version.
    drafted: Vec<(TabId, u64)>,
    /// A pack that is out of view is neither read nor rated.
    is_visible: bool,
}

fn host_of(services: &mut Services, is_active: bool) -> Host<'_> {
    Host {
        environment: &services.environment,
        waker: &services.waker,
        path: None,
        problems: &[],
        is_active,
        has_keyboard: is_active && services.is_keyboard_free,
        requests: &mut services.requests,
        shared: &mut services.shared,
    }
}

impl PackTab {
    pub fn new(folder: PathBuf, services: &Services) -> Self {
        let catalogue = Catalogue::new(folder, &services.environment.state_folder);
        Self {
            view: PackView::new(catalogue),
            history: History::default(),
            drafted: Vec::new(),
            is_visible: true,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_visible && self.view.catalogue.is_busy()
            || self.view.wish.is_some()
            || self.history.is_making_changes()
    }

    pub(crate) fn notice_disk_change(&mut self) {
        self.view.catalogue.invalidate();
    }

    pub(crate) fn follow_move(&mut self, moved: &Move) {
        let folder = self.view.catalogue.folder();
        let is_inside = |path: &PathBuf| path.parent() == Some(folder);
        if folder.starts_with(&moved.from) || is_inside(&moved.from) || is_inside(&moved.to) {
            self.history.notice_move();
            self.view.catalogue.follow_move(&moved.from, &moved.to);
        }
    }

    /// `None` for a command that is not the pack's. Undo and Redo are, while it is in front.
    pub(crate) fn command_state(&self, command: &Command) -> Option<CommandState> {
        match direction_of(command) {
            Some(direction) => Some(CommandState::enabled_if(self.history.can_go(direction))),
            None => Some(self.view.command_state(PackCommand::of(command)?)),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, id: TabId, services: &mut Services) {
        let is_active = services.active_tab == Some(id);
        let host = &mut host_of(services, is_active);
        ui.push_id(id, |ui| {
            theme::in_accent(ui, PACK_KIND.accent, |ui| self.view.ui(ui, host));
        });
    }
}

fn direction_of(command: &Command) -> Option<Direction> {
    match HistoryCommand::of(command)? {
        HistoryCommand::Undo => Some(Direction::Undo),
        HistoryCommand::Redo => Some(Direction::Redo),
        HistoryCommand::Show => None,
    }
}

fn pack_in(workspace: &mut Workspace, id: TabId) -> Option<&mut PackTab> {
    workspace.tabs.get_mut(&id)?.pack_mut()
}

/// Shows the pack of a folder, or the one that a level is in, with that level selected.
pub fn open(path: &Path, workspace: &mut Workspace) {
    let path = disk::resolve(path);
    let folder = match path.parent() {
        Some(folder) if !path.is_dir() => folder,
        _ => &path,
    };
    workspace.open(folder);
    if let Some(pack) = workspace.tab_at_mut(folder).and_then(Tab::pack_mut) {
        pack.view.catalogue.select_when_read(path);
    }
}

/// Returns whether a pack is in front and the command is its own.
pub fn run(command: &Command, workspace: &mut Workspace) -> bool {
    let Some((tab, services)) = workspace.active_mut() else {
        return false;
    };
    match (
        tab.pack_mut(),
        direction_of(command),
        PackCommand::of(command),
    ) {
        (Some(pack), Some(direction), _) => pack.history.go(direction),
        (Some(pack), None, Some(command)) => pack.view.run(command, &mut host_of(services, true)),
        _ => return false,
    }
    true
}

/// Once a frame, after the dialogs have been answered.
pub fn update(
    workspace: &mut Workspace,
    saves: &mut SaveQueue,
    dialogs: &mut Dialogs,
    context: &Context,
) {
    let packs = workspace.tabs.values().filter(|tab| tab.pack().is_some());
    for id in Vec::from_iter(packs.map(|tab| tab.id)) {
        if change_files(id, workspace, saves, dialogs) == Some(true) {
            context.request_repaint();
        }
        follow_levels(id, workspace);
    }
}

/// Gives whether anything was done.
fn change_files(
    id: TabId,
    workspace: &mut Workspace,
    saves: &mut SaveQueue,
    dialogs: &mut Dialogs,
) -> Option<bool> {
    let pack = pack_in(workspace, id)?;
    let mut history = std::mem::take(&mut pack.history);
    match pack.view.wish.take() {
        Some(Wish::Step(step)) => history.begin(step),
        Some(Wish::Trash(path)) => TreeCommand::Trash.run_on(&path, workspace, dialogs),
        None => {}
    }
    let is_quiet = !dialogs.is_open()
        && saves.is_empty()
        && !workspace.is_saving()
        && !workspace.services.is_writing();
    let has_acted = is_quiet && history.is_running();
    let created = if has_acted {
        history.advance(workspace, saves, dialogs)
    } else {
        None
    };
    let pack = pack_in(workspace, id)?;
    pack.view.is_locked = history.is_running();
    pack.history = history;
    if let Some(path) = created {
        pack.view.catalogue.select_when_read(path);
    } else if has_acted {
        pack.view.catalogue.invalidate();
    }
    Some(has_acted)
}

/// Has the catalogue follow the folder, and the tabs in which its levels are being edited.
fn follow_levels(id: TabId, workspace: &mut Workspace) -> Option<()> {
    let is_visible = workspace.dock.visible().contains(&id);
    let folder = workspace.tabs.get(&id)?.path.as_deref();
    let mut versions = Vec::new();
    let mut drafts = Vec::new();
    for tab in workspace
        .tabs
        .values()
        .filter(|tab| is_visible && tab.is_dirty())
    {
        if let Some(path) = tab.path.as_ref().filter(|path| path.parent() == folder)
            && let Some(document) = tab.document().map(|open| open.editor.document())
            && let Some(level) = document.model::<Level>()
        {
            // A copy would make each frame of a stroke copy the rows that it paints.
            if document.is_mid_gesture() {
                return None;
            }
            versions.push((tab.id, document.version()));
            drafts.push((path.clone(), level.clone()));
        }
    }
    let pack = workspace.tabs.get_mut(&id)?.pack_mut()?;
    // A project's rules may have changed while the pack was out of view.
    let has_come_forward = !std::mem::replace(&mut pack.is_visible, is_visible);
    if is_visible {
        if has_come_forward || pack.drafted != versions {
            pack.drafted = versions;
            pack.view.catalogue.invalidate();
        }
        let waker = &workspace.services.waker;
        (pack.view.catalogue).update(waker, || HashMap::from_iter(drafts));
    }
    Some(())
}
