//! Tells the tabs and the file tree what other programs have changed on disk.

use std::collections::BTreeSet;

use super::panels::file_tree::FileTree;
use super::tab::{Services, Tab};
use super::workspace::Workspace;
use crate::document::job::Waker;
use crate::document::watch::{Changes, FolderWatcher};
use crate::document::{Severity, side_path};
use crate::tr;

pub struct DiskWatch {
    /// `None` if the system would not give one.
    watcher: Option<FolderWatcher>,
}

impl DiskWatch {
    pub fn start(services: &mut Services) -> Self {
        let watcher = FolderWatcher::new(services.waker.clone()).inspect_err(|error| {
            let message = tr!("watching-failed", cause = error.to_string());
            services.toast(Severity::Error, message);
        });
        Self {
            watcher: watcher.ok(),
        }
    }

    /// With `suspects_all`, every document looks at its file, whatever has been reported.
    pub fn update(&mut self, workspace: &mut Workspace, tree: &mut FileTree, suspects_all: bool) {
        let changes = self.watcher.as_mut().map(FolderWatcher::take_changes);
        let changes = changes.unwrap_or_default();
        if suspects_all || !changes.is_empty() {
            for tab in workspace.tabs.values_mut() {
                tell_tab(tab, &changes, suspects_all, &workspace.services.waker);
            }
        }
        if let Some(watcher) = &mut self.watcher {
            tree.notice(&changes);
            let tabs = workspace.tabs.values();
            let beside_tabs = tabs.filter_map(Tab::folder);
            watcher.watch_only(&beside_tabs.chain(tree.folders()).collect::<BTreeSet<_>>());
        }
    }
}

fn tell_tab(tab: &mut Tab, changes: &Changes, suspects_all: bool, waker: &Waker) {
    let Some(path) = tab.path.clone() else {
        return;
    };
    let is_touched = changes.touch_file(&path) || changes.touch_file(&side_path(&path));
    let is_pack_touched = tab.pack().is_some() && (suspects_all || changes.touch_entries_of(&path));
    if is_touched || is_pack_touched || suspects_all && tab.document().is_some() {
        tab.notice_disk_change(waker);
    }
    let Some(document) = tab.document_mut() else {
        return;
    };
    document.notice_other_names(&path, changes);
    if suspects_all
        || path
            .parent()
            .is_some_and(|folder| changes.touch_entries_of(folder))
    {
        document.notice_folder_change();
    }
}
