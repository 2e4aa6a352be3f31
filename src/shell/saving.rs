//! Saving and closing tabs, without dropping work unasked.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::dialogs::path_picker::Purpose;
use super::dialogs::{Dialog, Dialogs};
use super::open_document::{OpenDocument, Overwrite, SaveRequest};
use super::tab::{Tab, TabId};
use super::text_file;
use super::workspace::Workspace;
use crate::document::disk::file_name;
use crate::widgets::editor::Wanted;
use crate::{formats, tr};

/// Tabs that the user wants closed.
#[derive(Clone)]
pub struct Closing {
    pub tabs: Vec<TabId>,
    /// The window closes with them.
    pub quits: bool,
}

impl Closing {
    pub fn of(tabs: impl IntoIterator<Item = TabId>) -> Self {
        Self {
            tabs: tabs.into_iter().collect(),
            quits: false,
        }
    }
}

/// Saves that wait their turn, since an untitled document needs a dialog.
#[derive(Default)]
pub struct SaveQueue {
    tabs: VecDeque<TabId>,
    /// Goes ahead once the queue is done, if every save worked.
    closing: Option<Closing>,
    /// The tabs that have let those go first whose files they rewrite.
    preceded: Vec<TabId>,
    /// The tab that is told once the queue is done.
    waiting: Option<TabId>,
}

impl SaveQueue {
    pub fn is_empty(&self) -> bool {
        self.tabs.is_empty() && self.closing.is_none() && self.waiting.is_none()
    }

    pub fn add(&mut self, tabs: impl IntoIterator<Item = TabId>) {
        self.tabs.extend(tabs);
    }

    /// See [`Request::Save`](crate::widgets::editor::Request::Save).
    pub(crate) fn add_requested(&mut self, files: &[PathBuf], workspace: &Workspace) {
        self.waiting = workspace.services.active_tab;
        self.add(files.iter().filter_map(|file| workspace.tab_of(file)));
        self.add(self.waiting.filter(|_| files.is_empty()));
    }

    /// Drops the saves that have not begun, and keeps open the tabs that were to close.
    pub fn cancel(&mut self) {
        *self = Self {
            waiting: self.waiting,
            ..Self::default()
        };
    }

    /// Asks first if any of the tabs has work that is not being saved already.
    pub fn close(&mut self, closing: Closing, workspace: &Workspace, dialogs: &mut Dialogs) {
        let is_saving = |id: &TabId| workspace.tabs.get(id).is_some_and(Tab::is_saving);
        if workspace.unsaved_among(&closing.tabs).iter().all(is_saving) {
            self.closing = Some(closing);
        } else {
            dialogs.open(Dialog::Unsaved(closing));
        }
    }

    pub(crate) fn save_and_close(&mut self, closing: Closing, workspace: &Workspace) {
        self.add(workspace.unsaved_among(&closing.tabs));
        self.closing = Some(closing);
    }

    /// Starts saves until one needs a dialog. Tabs take turns, since one may write another's file, as
    /// a dialogue does its translations.
    pub fn advance(&mut self, workspace: &mut Workspace, dialogs: &mut Dialogs) {
        while !dialogs.is_open()
            && let Some(id) = self.tabs.pop_front_if(|id| {
                let mut tabs = workspace.tabs.values();
                !tabs.any(|other| other.id != *id && other.is_saving())
            })
        {
            if self.let_rewritten_tabs_go_first(id, workspace) {
                continue;
            }
            let Some(tab) = workspace.tabs.get_mut(&id) else {
                continue;
            };
            match (tab.path.clone(), tab.document_mut()) {
                (Some(path), Some(document)) if document.is_dirty() => {
                    let request = SaveRequest::in_place(path, Overwrite::OnlyIfUnchanged);
                    document.save(request, &workspace.services);
                }
                (None, Some(_)) => ask_where_to_save(id, workspace, dialogs),
                _ => {}
            }
        }
        if self.tabs.is_empty() && !dialogs.is_open() && !workspace.is_saving() {
            self.preceded.clear();
            if let Some(id) = self.waiting.take() {
                workspace.with_editor(id, |editor, host| editor.saves_ended(host));
            }
        }
    }

    /// Queues the unsaved tabs whose files this one's save rewrites, and then this one again. Their
    /// edits are then in the files that it reads, and cannot conflict with what it writes. Returns
    /// whether there were any.
    fn let_rewritten_tabs_go_first(&mut self, id: TabId, workspace: &Workspace) -> bool {
        let tab = workspace.tabs.get(&id).filter(|tab| tab.is_dirty());
        let Some((path, document)) = tab.and_then(|tab| tab.path.as_ref().zip(tab.document()))
        else {
            return false;
        };
        let is_rewritten = |other: &&Tab| {
            other.id != id
                && !self.preceded.contains(&other.id)
                && other.document().is_some_and(OpenDocument::has_edits)
                && (other.path.as_ref()).is_some_and(|file| document.editor.rewrites(path, file))
        };
        let others = workspace.tabs.values().filter(is_rewritten);
        let others = Vec::from_iter(others.map(|other| other.id));
        if others.is_empty() || self.preceded.contains(&id) {
            return false;
        }
        self.preceded.push(id);
        for next in [id].into_iter().chain(others) {
            self.tabs.push_front(next);
        }
        true
    }

    /// The tabs to close, once their saves have ended. If one failed, nothing closes and that tab
    /// comes forward, where its notice says what went wrong.
    pub(crate) fn take_ready_closing(&mut self, workspace: &mut Workspace) -> Option<Closing> {
        let is_done = self.tabs.is_empty() && !workspace.is_saving();
        let closing = self.closing.take_if(|_| is_done)?;
        if let Some(&failed) = workspace.unsaved_among(&closing.tabs).first() {
            workspace.activate(failed);
            return None;
        }
        Some(closing)
    }
}

pub(crate) fn ask_where_to_save(id: TabId, workspace: &mut Workspace, dialogs: &mut Dialogs) {
    workspace.activate(id);
    if let Some(tab) = workspace.active()
        && let Some(document) = tab.document()
    {
        let wanted = Wanted::NewFile {
            name: tab.title.clone(),
            extension: document.format.extension,
        };
        dialogs.pick_path(Purpose::SaveAs(id), wanted, workspace);
    }
}

/// The error says why the document may not be saved there.
pub(crate) fn save_as(id: TabId, path: PathBuf, workspace: &mut Workspace) -> Result<(), String> {
    let file = file_name(&path);
    if workspace.tab_of(&path).is_some_and(|other| other != id) {
        return Err(tr!("save-as-open-elsewhere", file = file));
    }
    let Some(tab) = workspace.tabs.get_mut(&id) else {
        return Ok(());
    };
    if tab.imported_from.as_ref() == Some(&path) {
        return Err(tr!("save-as-over-source", file = file));
    }
    let source = tab.source().map(Path::to_owned);
    let Some(document) = tab.document_mut() else {
        return Ok(());
    };
    let format = document.format;
    if !text_file::takes_any_content(format) && !formats::may_be_saved_as(format, &path) {
        return Err(tr!(
            "save-as-misnamed",
            file = file,
            extension = format.extension
        ));
    }
    let overwrite = Overwrite::Always;
    document.save(
        SaveRequest {
            source,
            path,
            overwrite,
        },
        &workspace.services,
    );
    Ok(())
}
